// Routes and points on their way out of the module.
import { bytesAt, c, read, sizeOf, withArena, type C, type Pointer } from '../binding/index.js';
import { asList } from '../input.js';
import type { Point, Route } from './types.js';

export const asPoint = ({ x, y }: C.ww_point): Point => [x, y];

/** The coordinates of `count` structs that hold nothing else, not copied. */
function coordinates(type: 'ww_point' | 'ww_discovery', first: number, count: number): Int32Array {
  const { buffer, length } = bytesAt(first, count * sizeOf(type));
  return new Int32Array(buffer, first, length / Int32Array.BYTES_PER_ELEMENT);
}

export function readPoints(first: number, count: number): Point[] {
  const flat = coordinates('ww_point', first, first ? count : 0);
  const points = new Array<Point>(flat.length / 2);
  for (let i = 0; i < points.length; i++) points[i] = [flat[2 * i], flat[2 * i + 1]];
  return points;
}

function readCells(route: Pointer<'ww_route'>): Point[] {
  const count = c.ww_route_cells(route, null, 0);
  return withArena((arena) => {
    const cells = arena.allocate(count * sizeOf('ww_point')) as Pointer<'ww_point'>;
    c.ww_route_cells(route, cells, count);
    return readPoints(cells, count);
  });
}

export function readRoute(address: Pointer<'ww_route'>): Route {
  const { outcome, cost, expanded, points, count, smoothed, ...rest } = read('ww_route', address);
  const route: Route = {
    status: outcome,
    optimal: rest.optimal,
    cost,
    expanded,
    path: points ? readCells(address) : [],
    points: readPoints(points, count),
    smoothed,
  };
  if (rest.everyCell) route.everyCell = true;
  if (rest.trace) route.trace = coordinates('ww_discovery', rest.trace, rest.traceCount).slice();
  return route;
}

/** The way back in, for drawing a route and, if it was found, its ends. */
export function routeLayers({
  status,
  cost,
  smoothed,
  everyCell,
  trace,
  ...route
}: Route): C.ww_map_layers_in {
  const points = asList<Point>(route.points);
  const traceCount = (trace?.byteLength ?? 0) / sizeOf('ww_discovery');
  const ends = { hasStart: true, start: points[0], goals: points.slice(-1), goalCount: 1 };
  return {
    route: {
      outcome: status,
      cost,
      points,
      count: points.length,
      smoothed,
      everyCell,
      trace,
      traceCount,
    },
    ends: status === 'found' && points.length ? ends : null,
  };
}
