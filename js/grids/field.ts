import {
  Handle,
  Out,
  c,
  keep,
  read,
  withArena,
  type Arena,
  type C,
  type Pointer,
} from '../binding/index.js';
import { asPoint } from './routes.js';
import type { Point, PointLike } from './types.js';

/** Every cell's cost and next step, from one search. It ignores later edits of its grid. */
export class Field extends Handle {
  readonly width: number;
  readonly height: number;
  /** How many cells have a finite cost, and the greatest such cost. */
  readonly reached: number;
  readonly farthest: number;
  readonly #field: Pointer<'ww_field'>;

  /** @internal */
  constructor(field: Pointer<'ww_field'>, arena: Arena) {
    super(arena);
    this.#field = field;
    const summary = c.ww_field_summarize(field);
    this.width = summary.width;
    this.height = summary.height;
    this.reached = summary.reached;
    this.farthest = summary.farthest;
  }

  /** @internal */
  get field() {
    return this.live(this.#field);
  }

  /** Infinity for walls, unreached cells and anywhere outside. */
  cost(point: PointLike): number {
    return c.ww_field_cost(this.field, point);
  }

  /** The neighbour that is one step nearer a source; undefined at a source or where unreached. */
  next(point: PointLike): Point | undefined {
    const next = new Out<C.ww_point>();
    const exists = c.ww_field_next(this.field, point, next);
    return exists ? asPoint(next.value) : undefined;
  }

  /** The points from `point` to its source, by `next`; none where unreached. */
  path(point: PointLike): Point[] {
    if (this.cost(point) === Infinity) return [];
    const path: Point[] = ['x' in point ? [point.x, point.y] : [point[0], point[1]]];
    withArena((arena) => {
      const at = keep('ww_point', point, arena);
      while (c.ww_field_next(this.field, path[path.length - 1], at))
        path.push(asPoint(read('ww_point', at)));
    });
    return path;
  }

  /** For each cell, at `y * width + x`, the number of its cheapest source from 0, or else -1. */
  sources(): Int32Array {
    const winners = new Int32Array(this.width * this.height);
    c.ww_field_sources(this.field, winners);
    return winners;
  }

  /** Every cost, at `y * width + x`. */
  costs(): Float64Array {
    const costs = new Float64Array(this.width * this.height);
    for (let y = 0; y < this.height; y++) {
      const row = costs.subarray(y * this.width, (y + 1) * this.width);
      c.ww_field_row_costs(this.field, y, row);
    }
    return costs;
  }
}
