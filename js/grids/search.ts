import { Handle, c, keep, type Arena, type Pointer } from '../binding/index.js';
import type { Grid } from './grid.js';
import { readRoute } from './routes.js';
import type { Route } from './types.js';

/** A route that is searched in slices, for a game loop. Only an edit that matters restarts it. */
export class Search extends Handle {
  readonly #grid: Grid;
  readonly #search: Pointer<'ww_search'>;
  readonly #route: Pointer<'ww_route'>;

  /** @internal */
  constructor(grid: Grid, search: Pointer<'ww_search'>, arena: Arena) {
    super(arena);
    this.#grid = grid;
    this.#search = search;
    this.#route = keep('ww_route', {}, arena);
  }

  /** Expands about `nodes` more nodes. The status is "searching" until there is an answer. */
  step(nodes = 1000): Route {
    c.ww_grid_route_continue(this.#grid.live(this.live(this.#search)), nodes, this.#route);
    return readRoute(this.#route);
  }
}
