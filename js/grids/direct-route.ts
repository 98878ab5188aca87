// The usual call, one point to another with the options of the last call, without the general
// binding. On a prepared grid that binding would take several times as long as the search.
import { exported, keep, overwrite, view, type RawFunction } from '../binding/index.js';
import type { Arena, C, Pointer } from '../binding/index.js';
import { POINT_SIZE } from './routes.js';

const isPair = (point: unknown): point is [number, number] =>
  Array.isArray(point) &&
  point.length === 2 &&
  typeof point[0] === 'number' &&
  typeof point[1] === 'number' &&
  (point[0] | 0) === point[0] &&
  (point[1] | 0) === point[1];

const isPlain = (value: unknown) => typeof value !== 'object' && typeof value !== 'function';

export class DirectRoute {
  readonly #call: RawFunction = exported('ww_grid_route_any');
  readonly #ends: number;
  readonly #options: Pointer<'ww_route_options'>;
  readonly #convert: (options: object) => C.ww_route_options_in;
  /** The keys and values, by turns, that `#options` was made from. */
  #given?: unknown[];

  constructor(arena: Arena, convert: (options: object) => C.ww_route_options_in) {
    this.#ends = arena.allocate(2 * POINT_SIZE);
    this.#options = keep('ww_route_options', {}, arena);
    this.#convert = convert;
  }

  /** Fills in `route`. False if the call is of another kind or fails: the general one says why. */
  run(search: number, from: unknown, to: unknown, options: object, route: number): boolean {
    if (!isPair(from) || !isPair(to) || !(this.#hasOptions(options) || this.#setOptions(options)))
      return false;
    const [memory, ends] = [view(), this.#ends];
    memory.setInt32(ends, from[0], true);
    memory.setInt32(ends + 4, from[1], true);
    memory.setInt32(ends + POINT_SIZE, to[0], true);
    memory.setInt32(ends + POINT_SIZE + 4, to[1], true);
    return this.#call(search, ends, ends + POINT_SIZE, 1, this.#options, route, 0) === 0;
  }

  #hasOptions(options: object): boolean {
    const given = this.#given;
    if (!given || typeof options !== 'object' || !options) return false;
    let at = 0;
    for (const key in options)
      if (given[at++] !== key || given[at++] !== options[key as keyof object]) return false;
    return at === given.length;
  }

  /** Only plain values are kept, since a list or a function would need memory of its own. */
  #setOptions(options: object): boolean {
    if (typeof options !== 'object' || !options || !Object.values(options).every(isPlain))
      return false;
    this.#given = undefined;
    overwrite('ww_route_options', this.#options, this.#convert(options));
    this.#given = Object.entries(options).flat();
    return true;
  }
}
