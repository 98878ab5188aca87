import {
  Handle,
  Out,
  building,
  c,
  decodeText,
  host,
  keep,
  nest,
  owning,
  read,
  readArray,
  refuse,
  sizeOf,
  withArena,
  writtenBytes,
  type Arena,
  type Pointer,
} from '../binding/index.js';
import { traceContour, type Contour, type ContourOptions } from '../contours.js';
import { BadArgumentError, BadDataError } from '../errors.js';
import type { ReadOptions, WarningOption } from '../formats.js';
import {
  asBytes,
  asElements,
  asList,
  asRows,
  flatten,
  type Contents,
  type Numbers,
} from '../input.js';
import { finishPicture, type PictureOptions, type Pixels } from '../pictures.js';
import { asItinerary, type Itinerary, type TourOptions } from '../tours.js';
import { DirectRoute } from './direct-route.js';
import { Field } from './field.js';
import { ownMap, readMap } from './reading.js';
import { asPoint, readPoints, readRoute, routeLayers } from './routes.js';
import { Search } from './search.js';
import type {
  BatchOptions,
  FieldOptions,
  IndexSummary,
  Legend,
  Link,
  MatrixOptions,
  Movement,
  Point,
  PointLike,
  PrepareOptions,
  Route,
  RouteOptions,
} from './types.js';

type Points = PointLike | readonly PointLike[];

const isTextRows = (rows: unknown): rows is readonly string[] =>
  Array.isArray(rows) && typeof rows[0] === 'string';

function gridOf(costs: Numbers, width: number): Pointer<'ww_grid'> {
  if (costs.length % width !== 0)
    throw new BadArgumentError(`${costs.length} costs do not make rows of ${width}`);
  const { data, element, stride } = asElements(costs);
  const shape = { width, height: costs.length / width, xStride: stride, yStride: stride * width };
  return c.ww_grid_from_array(host(), { data, element, ...shape });
}

const LISTS = { ww_point: asList<PointLike> };

/** A 2D map of squares, each a wall or a floor with a cost. A cost of 0 or Infinity is a wall. A
 * step costs its length times the cost of the cell that it enters. */
export class Grid extends Handle {
  /** In points: cells, or rooms where `rooms` is set. */
  readonly width: number;
  readonly height: number;
  /** Whether points count rooms, as in levels and post-and-wall mazes. Room (x, y) is then cell
   * (2x+1, 2y+1), and the cells between rooms are doors or walls. */
  readonly rooms: boolean;
  /** The default for searches: 8 on Moving AI maps, else 4. */
  readonly neighbors: 4 | 8;
  readonly format: string;

  readonly #map: Pointer<'ww_map'>;
  readonly #cells: Pointer<'ww_grid'>;
  readonly #route: Pointer<'ww_route'>;
  /** The grid owns every search's scratch memory, so that none can outlive it. */
  readonly #idleSearches: Pointer<'ww_search'>[] = [];
  #direct?: DirectRoute;

  private constructor(map: Pointer<'ww_map'>, arena: Arena) {
    super(arena);
    const { grid, width, height, rooms, neighbors, format } = read('ww_map', map);
    if (!grid) throw new BadDataError(`this is a world in ${format} format: use World.read`);
    this.#map = map;
    this.#cells = grid;
    this.#route = keep('ww_route', {}, arena);
    this.width = width;
    this.height = height;
    this.rooms = rooms;
    this.neighbors = neighbors as 4 | 8;
    this.format = format;
  }

  /** Takes over a grid of the C library.
   * @internal */
  static adopt(cells: Pointer<'ww_grid'>): Grid {
    const map = c.ww_map_from_grid(host(), cells);
    return new Grid(map, owning(map, c.ww_map_destroy));
  }

  /** A grid in which every cell costs the same. */
  static create(width: number, height: number, cost = 1): Grid {
    return Grid.adopt(c.ww_grid_create(host(), width, height, cost));
  }

  /** A copy of `rows[y][x]`, or of `costs[y * width + x]`. True is a floor and false a wall.
   * A list of strings is read as the rows of a text maze. */
  static from(rows: readonly string[]): Grid;
  static from(rows: ArrayLike<Numbers>): Grid;
  static from(costs: Numbers, width: number): Grid;
  static from(costs: ArrayLike<Numbers> | Numbers | readonly string[], width?: number): Grid {
    if (isTextRows(costs)) return Grid.read(costs);
    if (typeof costs !== 'object' || !costs?.length)
      refuse('the costs', 'a list with items', costs);
    if (width === undefined) {
      if (typeof costs[0] !== 'object')
        refuse('each row', 'a list, unless a width is given', costs[0]);
      return Grid.from(flatten(costs as ArrayLike<Numbers>, 'the costs'), costs[0].length);
    }
    return Grid.adopt(gridOf(costs as Numbers, width));
  }

  /** A maze of 2W+1 by 2H+1 cells, as `from` takes them, whose searches count its W by H rooms. */
  static ofRooms(costs: Numbers, width: number): Grid {
    const cells = gridOf(costs, width);
    try {
      c.ww_grid_use_rooms(cells);
    } catch (error) {
      c.ww_grid_destroy(cells);
      throw error;
    }
    return Grid.adopt(cells);
  }

  /** A maze from a picture's pixels, such as an ImageData. Dark is wall, and so is the paper round
   * a maze with two openings. */
  static fromPixels({ width, height, data }: Pixels, options: ReadOptions = {}): Grid {
    const rgba = asBytes(data);
    if (rgba.length !== 4 * width * height)
      throw new BadArgumentError(`${rgba.length} bytes are not ${width}x${height} RGBA pixels`);
    return new Grid(
      ...ownMap(options, (kept) => c.ww_map_read_pixels(host(), width, height, rgba, kept)),
    );
  }

  /** Reads a map's file, or a list of a maze's rows. */
  static read(contents: Contents | readonly string[], options: ReadOptions = {}): Grid {
    const bytes = asBytes(isTextRows(contents) ? JSON.stringify(contents, null, 1) : contents);
    return new Grid(...readMap(bytes, options));
  }

  /** @internal */
  get map() {
    return this.live(this.#map);
  }

  /** @internal */
  get cells() {
    return this.live(this.#cells);
  }

  // ---- Cells ----

  /** The cost of entering a cell: 0 for a wall, and anywhere outside. */
  cost(cell: PointLike): number {
    return c.ww_grid_cost(this.cells, cell);
  }

  setCost(cell: PointLike, cost: number): void {
    c.ww_grid_set_cost(this.cells, cell, cost);
  }

  /** Every cell's cost, row after row. */
  costs(): { width: number; height: number; costs: Float64Array } {
    const [width, height] = [c.ww_grid_width(this.cells), c.ww_grid_height(this.cells)];
    const costs = new Float64Array(width * height);
    for (let y = 0; y < height; y++)
      c.ww_grid_row_costs(this.cells, y, costs.subarray(y * width, (y + 1) * width));
    return { width, height, costs };
  }

  /** Takes this grid's costs as terrain ids, and makes a grid for one kind of unit, in which a cell
   * costs `legend[id]`. Later edits of this grid reach it. */
  withLegend(legend: Legend): Grid {
    if (typeof legend !== 'object' || !legend) refuse('the legend', 'a list or an object', legend);
    const costs = new Float64Array(256).fill(NaN);
    for (const [id, cost] of legend instanceof Map ? legend : Object.entries(legend)) {
      if (!Object.hasOwn(costs, id)) refuse('a terrain id', 'a whole number from 0 to 255', id);
      if (typeof cost !== 'number') refuse(`the cost of terrain ${id}`, 'a number', cost);
      costs[Number(id)] = cost;
    }
    return Grid.adopt(c.ww_grid_with_legend(this.cells, costs));
  }

  // ---- Links and step costs ----

  /** Sets the whole cost of the one-way step between two floors, neighbours or not. Infinity
   * forbids it. */
  link(from: PointLike, to: PointLike, cost: number): void {
    c.ww_grid_link(this.cells, from, to, cost);
  }

  unlink(from: PointLike, to: PointLike): void {
    c.ww_grid_unlink(this.cells, from, to);
  }

  links(): Link[] {
    const count = c.ww_grid_links(this.cells, null, 0);
    return withArena((arena) => {
      const first = arena.allocate(count * sizeOf('ww_link')) as Pointer<'ww_link'>;
      c.ww_grid_links(this.cells, first, count);
      const links = readArray('ww_link', first, count);
      return links.map(({ from, to, cost }) => ({ from: asPoint(from), to: asPoint(to), cost }));
    });
  }

  /** Gives each cell, row after row, 4 or 8 factors: for leaving it east, south, west and north,
   * then south-east, south-west, north-west and north-east. 0 forbids a step; null removes them. */
  setStepCosts(factors: Numbers | null): void {
    if (factors === null) return c.ww_grid_set_step_costs(this.cells, null);
    const { width, height } = this;
    const depth = factors?.length / (width * height);
    if (depth !== 4 && depth !== 8)
      refuse('the step costs', `4 or 8 numbers for each of ${width * height} cells`, factors);
    const { data, element, stride } = asElements(factors);
    const strides = { xStride: stride * depth, yStride: stride * depth * width };
    const layer = { data, element, width, height, ...strides };
    c.ww_grid_set_step_costs(this.cells, { layer, depth, zStride: stride });
  }

  // ---- Marks ----

  /** Where a route runs by default: between the map's marks, else the openings in its border. An
   * end that the map does not tell is a BadArgumentError. */
  ends(from?: PointLike, to?: Points): { start: Point; goals: Point[] } {
    return withArena((arena) => {
      const given = to === undefined ? [] : asList<PointLike>(to);
      const start = { hasStart: from !== undefined, start: from };
      const ends = keep('ww_ends', { ...start, goals: given, goalCount: given.length }, arena);
      c.ww_map_ends(this.map, ends);
      const found = read('ww_ends', ends);
      return { start: asPoint(found.start), goals: readPoints(found.goals, found.goalCount) };
    });
  }

  /** Sets the marks that `ends`, `write` and `draw` use. */
  mark(start: PointLike, goals: Points): void {
    for (const goal of asList<PointLike>(goals)) c.ww_map_check_point(this.map, goal, 'the goal');
    c.ww_map_set_start(this.map, start);
    c.ww_map_clear_goals(this.map);
    for (const goal of asList<PointLike>(goals)) c.ww_map_add_goal(this.map, goal);
  }

  // ---- Searching ----

  /** The cheapest route to `to`, or to the cheapest of several. Missing ends come from `ends`. */
  route(from?: PointLike, to?: Points, options: RouteOptions = {}): Route {
    const search = this.#takeSearch();
    try {
      this.#direct ??= this.#newDirectRoute();
      if (!this.#direct.run(search, from, to, options, this.#route)) {
        const { start, goals } = this.#ends(from, to);
        const settings = this.#options('ww_route_options', options);
        c.ww_grid_route_any(search, start, goals, goals.length, settings, this.#route);
      }
      return readRoute(this.#route);
    } finally {
      this.#idleSearches.push(search);
    }
  }

  /** The same as `route`, to be run in slices. */
  search(from?: PointLike, to?: Points, options: Omit<RouteOptions, 'onProgress'> = {}): Search {
    const { start, goals } = this.#ends(from, to);
    return building((arena) => {
      const search = this.#takeSearch();
      owning(search, Array.prototype.push.bind(this.#idleSearches), arena);
      const kept = keep('ww_route_options', this.#options('ww_route_options', options), arena);
      c.ww_grid_route_begin(search, start, goals, goals.length, kept);
      return new Search(this, search, arena);
    });
  }

  /** A route for each pair. One that starts or ends in a wall is "unreachable". */
  batch(pairs: readonly (readonly [PointLike, PointLike])[], options: BatchOptions = {}): Route[] {
    const { prepare = 'auto', ...rest } = options;
    const queries = pairs.map(([from, to]) => ({ from, to }));
    const batch = { ...this.#options('ww_batch_options', rest), keepPoints: !rest.costOnly };
    c.ww_grid_prepare_for_batch(this.cells, queries, queries.length, batch, prepare);
    return withArena((arena) => {
      const answers = keep('ww_batch', {}, arena);
      c.ww_grid_route_batch(this.cells, queries, queries.length, batch, answers);
      owning(answers, c.ww_batch_release, arena);
      const { routes } = read('ww_batch', answers);
      return queries.map((_, i) => readRoute((routes + i * sizeOf('ww_route')) as typeof routes));
    });
  }

  /** The least cost from `from[i]` to `to[j]`, at `[i][j]`. */
  costMatrix(from: readonly PointLike[], to = from, options: MatrixOptions = {}): number[][] {
    const [starts, ends] = [asList<PointLike>(from), asList<PointLike>(to)];
    const costs = new Float64Array(starts.length * ends.length);
    c.ww_grid_cost_matrix(
      this.cells,
      starts,
      starts.length,
      ends,
      ends.length,
      this.#options('ww_matrix_options', options),
      costs,
    );
    return asRows(costs, starts.length);
  }

  /** The cost of reaching every cell from the cheapest source. */
  field(sources: Points, { mask, ...options }: FieldOptions = {}): Field {
    const list = asList<PointLike>(sources);
    return building((arena) => {
      const field = keep('ww_field', {}, arena);
      const sourceMask = mask && this.#mask(mask);
      const settings = { ...this.#options('ww_field_options', options), sourceMask };
      c.ww_grid_cost_field(this.cells, list, list.length, settings, field);
      return new Field(field, owning(field, c.ww_field_release, arena));
    });
  }

  /** Whether the straight line between the centres of two cells touches no wall. */
  lineOfSight(from: PointLike, to: PointLike, options: Movement = {}): boolean {
    const isVisible = new Out<boolean>();
    c.ww_grid_line_of_sight(this.cells, from, to, this.#options('ww_movement', options), isVisible);
    return isVisible.value;
  }

  /** The cheapest walk from `stops[0]` that visits all the others. */
  tour(stops: readonly PointLike[], options: TourOptions & Movement = {}): Itinerary<Point> {
    const list = asList<PointLike>(stops);
    return withArena((arena) => {
      const itinerary = keep('ww_grid_itinerary', {}, arena);
      c.ww_grid_tour(
        this.cells,
        list,
        list.length,
        this.#options('ww_grid_tour_options', options),
        itinerary,
      );
      owning(itinerary, c.ww_grid_itinerary_release, arena);
      const found = read('ww_grid_itinerary', itinerary);
      const legs = readArray('ww_tour_leg', found.legs, found.legCount);
      return asItinerary(found.tour, legs, readPoints(found.path, found.pathCount));
    });
  }

  /** The outline of the walls, traced by a walker that keeps to them. It counts cells, with z 0. */
  contour(from: PointLike, { to, ...options }: ContourOptions<PointLike>): Contour {
    const asCell = (point: PointLike) => ('x' in point ? [point.x, point.y, 0] : [...point, 0]);
    return traceContour(asCell(from), { ...options, to: to && asCell(to) }, (...rest) =>
      c.ww_grid_contour(host(), this.cells, ...rest),
    );
  }

  // ---- The index ----

  /** Builds an index that makes later routes with this movement faster, until the next edit. */
  prepare(options: PrepareOptions = {}): IndexSummary {
    c.ww_grid_prepare(this.cells, this.#options('ww_prepare_options', options));
    return this.index;
  }

  get index(): IndexSummary {
    const { kind, bytes } = c.ww_grid_index_summary(this.cells);
    return { kind, bytes };
  }

  saveIndex(): Uint8Array {
    return writtenBytes((sink) => c.ww_grid_save_index(this.cells, sink));
  }

  /** Takes what `saveIndex` gave for a grid with the same cells. */
  loadIndex(saved: Contents): void {
    const bytes = asBytes(saved);
    c.ww_grid_load_index(this.cells, bytes, bytes.length);
  }

  // ---- Output ----

  /** The map as a file in one of `formats()`, such as "text", "movingai" or "code". Only "schem"
   * comes as bytes. A format that drops the start and goal marks earns a warning. */
  write(format: 'schem', options?: WarningOption): Uint8Array;
  write(format?: string, options?: WarningOption): string;
  write(format = 'text', { onWarning = console.warn }: WarningOption = {}): string | Uint8Array {
    const bytes = writtenBytes((sink) => c.ww_map_write(this.map, format, sink));
    const loss = c.ww_map_write_loss(this.map, format);
    if (loss) onWarning(`${format}: ${loss}`);
    return format === 'schem' ? bytes : decodeText(bytes);
  }

  draw({
    route,
    field,
    ...picture
  }: PictureOptions & { route?: Route; field?: Field } = {}): string {
    const layers = { ...(route && routeLayers(route)), field: field?.field };
    return finishPicture(c.ww_map_draw(this.map, layers), picture);
  }

  #ends(from?: PointLike, to?: Points) {
    if (from === undefined || to === undefined) return this.ends(from, to);
    return { start: from, goals: asList<PointLike>(to) };
  }

  #options<T extends Parameters<typeof nest>[0]>(struct: T, { spacing, ...options }: Movement) {
    if (spacing !== undefined) {
      if (![2, 3].includes(spacing?.length) || spacing.includes(0))
        refuse('spacing', '[x, y] or [x, y, z], all positive', spacing);
      [options.spacingX, options.spacingY, options.spacingZ] = spacing;
    }
    if (this.neighbors === 8 && (options.hex ?? 'none') === 'none') options.neighbors ??= 8;
    return nest(struct, options, LISTS);
  }

  #mask(mask: Numbers) {
    const { width } = this;
    if (mask.length !== width * this.height)
      refuse('the mask', `a number for each of ${width * this.height} cells`, mask);
    const depth = c.ww_grid_depth(this.cells);
    const height = this.height / (depth || 1);
    const { data, element, stride } = asElements(mask);
    const layer = { data, element, width, height, xStride: stride, yStride: stride * width };
    return { layer, depth, zStride: stride * width * height };
  }

  #newDirectRoute(): DirectRoute {
    return new DirectRoute(this.arena, (options) => this.#options('ww_route_options', options));
  }

  #takeSearch(): Pointer<'ww_search'> {
    const idle = this.live(this.#idleSearches).pop();
    if (idle) return idle;
    const search = c.ww_search_create(this.cells);
    owning(search, c.ww_search_destroy, this.arena);
    return search;
  }
}
