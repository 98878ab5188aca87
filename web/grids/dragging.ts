// In the worker: routes for an end that is being dragged across a large map.
import type { Field, Grid } from 'wendway';

import type { XY } from '../stage/camera.js';
import { flatLine } from '../worker/calls.js';
import type { Rules } from './service.js';

/** One cost field from the end that stays holds the route from wherever the other end goes. */
export class DragField {
  readonly #field: Field;
  readonly #movesStart: boolean;

  constructor(
    grid: Grid,
    [start, ...goals]: XY[],
    movesStart: boolean,
    { neighbors, corners, hex }: Rules,
  ) {
    this.#field = grid.field(movesStart ? goals : start, {
      neighbors,
      corners,
      hex,
      toward: movesStart,
    });
    this.#movesStart = movesStart;
  }

  route([start, goal]: XY[]) {
    const moved = this.#movesStart ? start : goal;
    const cost = this.#field.cost(moved);
    const path = this.#field.path(moved);
    return {
      status: path.length ? 'found' : 'unreachable',
      cost,
      moves: path.length - 1,
      line: flatLine(path),
    };
  }

  free(): void {
    this.#field.free();
  }
}
