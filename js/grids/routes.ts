// Routes and points on their way out of the module.
import {
  bytesAt,
  c,
  keep,
  read,
  sizeOf,
  view,
  withArena,
  type C,
  type Pointer,
} from '../binding/index.js';
import { asList } from '../input.js';
import type { Point, Route } from './types.js';

export const POINT_SIZE = sizeOf('ww_point');

export const asPoint = ({ x, y }: C.ww_point): Point => [x, y];

function readTrace({ trace, traceCount }: C.ww_route): Int32Array {
  return new Int32Array(bytesAt(trace, traceCount * sizeOf('ww_discovery')).slice().buffer);
}

/** With `flat`, also copies the coordinates into that. */
export function readPoints(first: number, count: number, flat?: number[]): Point[] {
  const [memory, points] = [view(), new Array<Point>(first ? count : 0)];
  for (let i = 0, at = first; i < points.length; i++, at += POINT_SIZE) {
    const x = memory.getInt32(at, true);
    const y = memory.getInt32(at + 4, true);
    points[i] = [x, y];
    if (!flat) continue;
    flat[2 * i] = x;
    flat[2 * i + 1] = y;
  }
  return points;
}

/** What a route's cells follow from. It is a copy, since the user may change `points`. */
interface Shape {
  flat: number[];
  smoothed: boolean;
  everyCell: boolean;
}

function cellsOf({ flat, ...kind }: Shape): Point[] {
  return withArena((arena) => {
    const route = keep(
      'ww_route',
      { ...kind, points: Int32Array.from(flat), count: flat.length / 2 },
      arena,
    );
    const count = c.ww_route_cells(route, null, 0);
    const cells = arena.allocate(count * POINT_SIZE) as Pointer<'ww_point'>;
    c.ww_route_cells(route, cells, count);
    return readPoints(cells, count);
  });
}

const SHAPE = Symbol('shape');

/** An array for each cell takes far longer than a search, so a long path is made when first read. */
const LAZY_PATH = {
  enumerable: true,
  configurable: true,
  get(this: { [SHAPE]: Shape }): Point[] {
    const path = cellsOf(this[SHAPE]);
    LAZY_PATH.set.call(this, path);
    return path;
  },
  set(value: Point[]): void {
    Reflect.defineProperty(this, 'path', { value, writable: true });
  },
};

/** A route that costs no more than this has its path at once, so that it prints in full. */
const SHORT_COST = 32;

export function readRoute(address: Pointer<'ww_route'>): Route {
  const found = read('ww_route', address);
  const { outcome: status, optimal, cost, expanded, smoothed, everyCell } = found;
  const shape = {
    flat: new Array<number>(found.points ? 2 * found.count : 0),
    smoothed,
    everyCell,
  };
  const points = readPoints(found.points, found.count, shape.flat);
  const route = { status, optimal, cost, expanded, points, smoothed } as Route;
  if (!points.length) route.path = [];
  else if (cost <= SHORT_COST) route.path = cellsOf(shape);
  else
    Object.defineProperty(Object.defineProperty(route, SHAPE, { value: shape }), 'path', LAZY_PATH);
  if (everyCell) route.everyCell = true;
  if (found.trace) route.trace = readTrace(found);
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
