import {
  Arena,
  Handle,
  Out,
  building,
  c,
  collect,
  constants,
  filledText,
  host,
  keep,
  nest,
  owning,
  progress,
  read,
  readArray,
  takeOptions,
  withArena,
  writtenBytes,
  writtenText,
  type C,
  type Pointer,
  type ProgressOption,
} from '../binding/index.js';
import { traceContour, type Contour, type ContourOptions } from '../contours.js';
import { BadArgumentError } from '../errors.js';
import type { WarningOption } from '../formats.js';
import { asBytes, asElements, asList, asRows, type Contents, type Numbers } from '../input.js';
import { finishPicture, type PictureOptions, type Pixels } from '../pictures.js';
import { asItinerary, type Itinerary, type TourOptions } from '../tours.js';
import { asCFolder, type Folder } from './folder.js';
import {
  WORLD_LISTS,
  asCArea,
  asCSteps,
  asCell,
  asPlan,
  asStep,
  asWalk,
  blockSet,
  floored,
  knownBlock,
} from './plans.js';
import type {
  Abilities,
  Box,
  Cell,
  CellLike,
  Goal,
  Place,
  Plan,
  PlanOptions,
  Step,
  WalkOption,
  WorldBatchOptions,
} from './types.js';

export interface SaveOptions extends WarningOption {
  /** Default: the first of these that the save has. */
  dimension?: 'overworld' | 'nether' | 'end';
}

export interface FolderOptions extends SaveOptions {
  /** The folder's own name: beside "world", the nether may lie in "world_nether". */
  name?: string;
  /** Open just this region file of the folder. */
  regionFile?: string;
}

type Places = Place | readonly Place[];

/** A world of Minecraft blocks. */
export class World extends Handle {
  readonly #pointer: Pointer<'ww_world'>;
  readonly #planner: Pointer<'ww_planner'>;
  readonly #warning: Pointer<'ww_error'>;
  readonly #onWarning: (message: string) => void;

  /** Takes over `world`. `arena` may hold what its callbacks need.
   * @internal */
  constructor(world: Pointer<'ww_world'>, options: WarningOption = {}, arena = new Arena()) {
    super(owning(world, c.ww_world_destroy, arena));
    this.#pointer = world;
    this.#planner = c.ww_planner_create(world);
    owning(this.#planner, c.ww_planner_destroy, arena);
    this.#warning = keep('ww_error', {}, arena);
    this.#onWarning = options.onWarning ?? console.warn;
    this.#passOnWarnings();
  }

  /** @internal */
  get pointer(): Pointer<'ww_world'> {
    return this.live(this.#pointer);
  }

  /** An empty world, with air all round or with unknown ground. */
  static create({ surround = 'air' }: { surround?: C.ww_surround } = {}): World {
    return new World(c.ww_world_create(host(), surround));
  }

  /** Stone where `solid[(y * depth + z) * width + x]` is not 0, with air all round. */
  static from(solid: Numbers, [width, height, depth]: readonly number[]): World {
    if (solid.length !== width * height * depth)
      throw new BadArgumentError(`${solid.length} items do not fill ${width}x${height}x${depth}`);
    const { data, element, stride } = asElements(solid);
    const strides = [stride, stride * width * depth, stride * width];
    const volume = { data, element, size: [width, height, depth], strides };
    return new World(c.ww_world_from_array(host(), volume));
  }

  /** Reads a .schem, .litematic, structure .nbt or .schematic, or one region file. */
  static read(contents: Contents, options: WarningOption = {}): World {
    const bytes = asBytes(contents);
    return new World(c.ww_world_read(host(), bytes, bytes.length), options);
  }

  /** Opens a save in any store, and reads from it a chunk at a time as they are needed. */
  static fromFolder(folder: Folder, options: FolderOptions = {}): World {
    const { name = null, dimension = null, regionFile } = options;
    return building((arena) => {
      const store = keep('ww_folder', asCFolder(folder), arena);
      const world = regionFile
        ? c.ww_world_from_region(host(), store, regionFile)
        : c.ww_world_from_folder(host(), store, name, dimension);
      return new World(world, options, arena);
    });
  }

  // ---- Blocks ----

  /** Such as "minecraft:oak_door[facing=east,...]", or "unknown" where nothing is generated. */
  block(cell: CellLike): string {
    return this.#use((world) => {
      const block = c.ww_world_read_block(world, floored(cell));
      return filledText(constants.WW_BLOCK_TEXT_SIZE, (text) =>
        c.ww_world_block_text(world, block, text),
      );
    });
  }

  /** Takes a name of any game version, with or without properties. */
  setBlock(cell: CellLike, block: string): void {
    this.#use((world) => c.ww_world_set_block(world, floored(cell), knownBlock(block)));
  }

  /** The cells that hold a block with one of these names. */
  find(names: string | readonly string[], area?: Box<CellLike>): Cell[] {
    const { blocks, count } = blockSet(names);
    const find = (cells: Pointer<'ww_buffer'>) =>
      this.#use((world) => c.ww_world_find_blocks(world, asCArea(area), blocks, count, cells));
    return collect('ww_cell', find).map(asCell);
  }

  /** The highest place to stand in a column, but under trees and under the Nether's roof. */
  surface(x: number, z: number): Cell {
    return asCell(this.#use((world) => c.ww_world_surface(world, Math.floor(x), Math.floor(z))));
  }

  /** The closest harmless place to stand, within `radius` on each axis. */
  nearestStand(cell: CellLike, radius = 8): Cell | undefined {
    const found = new Out<C.ww_cell>();
    const exists = this.#use((world) =>
      c.ww_world_nearest_stand(world, floored(cell), radius, found),
    );
    return exists ? asCell(found.value) : undefined;
  }

  /** The place of each chunk that may hold blocks. It decodes none. */
  chunks(): [x: number, z: number][] {
    const list = (buffer: Pointer<'ww_buffer'>) =>
      this.#use((world) => c.ww_world_list_chunks(world, buffer));
    return collect('ww_chunk_pos', list).map(({ x, z }) => [x, z]);
  }

  /** How many chunks are fully generated, and where they lie. It reads every one. */
  summary({ onProgress }: ProgressOption = {}): { chunks: number; extent: Box } {
    const { chunks, extent } = this.#use((world) =>
      c.ww_world_summarize(world, progress(onProgress) ?? null),
    );
    return { chunks, extent: { min: asCell(extent.min), max: asCell(extent.max) } };
  }

  /** Decodes chunks now that would otherwise be decoded when they are first needed. */
  preload({ area, onProgress }: ProgressOption & { area?: Box<CellLike> } = {}): void {
    this.#use((world) => c.ww_world_preload(world, asCArea(area), 1, progress(onProgress) ?? null));
  }

  // ---- Searching ----

  /** The quickest route that a player can walk to `to`, or to the quickest of several. */
  route(
    from: Place,
    to: Goal | readonly Goal[],
    { walk, ...options }: PlanOptions & WalkOption = {},
  ): Plan {
    const [goal, rest] = takeOptions('ww_goal', options);
    const plan = nest('ww_plan_options', rest, WORLD_LISTS);
    const start = this.#cellAt(from);
    const goals = asList<Goal>(to).map((end) => this.#goalAt(end, goal));
    return this.#use((world) => {
      const found = c.ww_world_route(this.#planner, start, goals, goals.length, plan);
      if (!walk || !found.count) return asPlan(found);
      const walked = c.ww_world_walk(host(), world, found, { plan });
      return { ...asPlan(found), walk: asWalk(walked, found) };
    });
  }

  /** A route for each pair. One that starts or ends in a block is "unreachable". */
  batch(
    pairs: readonly (readonly [Place, Goal])[],
    { prepare = 'auto', ...options }: WorldBatchOptions = {},
  ): Plan[] {
    const [goal, rest] = takeOptions('ww_goal', options);
    const queries = pairs.map(([from, to]) => ({
      from: this.#cellAt(from),
      goal: this.#goalAt(to, goal),
    }));
    const settings = { ...nest('ww_world_batch_options', rest, WORLD_LISTS), keepSteps: true };
    return withArena((arena) => {
      const batch = keep('ww_world_batch', {}, arena);
      owning(batch, c.ww_world_batch_release, arena);
      this.#use((world) => {
        c.ww_world_prepare_for_batch(world, queries, queries.length, settings, prepare);
        c.ww_world_route_batch(world, queries, queries.length, settings, batch);
      });
      return readArray('ww_plan', read('ww_world_batch', batch).plans, queries.length).map(asPlan);
    });
  }

  /** The least ticks from `from[i]` to `to[j]`, at `[i][j]`. */
  costMatrix(
    from: readonly Place[],
    to = from,
    options: Abilities & ProgressOption = {},
  ): number[][] {
    const [starts, ends] = [this.#cellsAt(from), this.#cellsAt(to)];
    const costs = new Float64Array(starts.length * ends.length);
    const plan = nest('ww_plan_options', options, WORLD_LISTS);
    this.#use((world) =>
      c.ww_world_cost_matrix(world, starts, starts.length, ends, ends.length, { plan }, costs),
    );
    return asRows(costs, starts.length);
  }

  /** Every cell that can be reached from a source within `maxCost` ticks, quickest first. */
  reach(
    sources: Places,
    maxCost: number,
    options: Abilities & ProgressOption = {},
  ): { cell: Cell; cost: number }[] {
    const starts = this.#cellsAt(sources);
    const settings = nest('ww_world_field_options', { ...options, maxCost }, WORLD_LISTS);
    return withArena((arena) => {
      const field = keep('ww_world_field', {}, arena);
      owning(field, c.ww_world_field_release, arena);
      this.#use((world) => c.ww_world_cost_field(world, starts, starts.length, settings, field));
      const found = read('ww_world_field', field);
      const cells = readArray('ww_reached_cell', found.cells, found.count);
      return cells.map(({ cell, cost }) => ({ cell: asCell(cell), cost }));
    });
  }

  /** The quickest walk from `stops[0]` that visits all the others. */
  tour(stops: readonly Place[], options: TourOptions & Abilities = {}): Itinerary<Step> {
    const cells = this.#cellsAt(stops);
    const settings = nest('ww_world_tour_options', options, WORLD_LISTS);
    return withArena((arena) => {
      const itinerary = keep('ww_world_itinerary', {}, arena);
      this.#use((world) => c.ww_world_tour(world, cells, cells.length, settings, itinerary));
      owning(itinerary, c.ww_world_itinerary_release, arena);
      const found = read('ww_world_itinerary', itinerary);
      const steps = readArray('ww_step', found.steps, found.stepCount).map(asStep);
      return asItinerary(found.tour, readArray('ww_tour_leg', found.legs, found.legCount), steps);
    });
  }

  /** The outline of a cave in one slice, traced by a walker that keeps to its wall. */
  contour(from: CellLike, { to, ...options }: ContourOptions<CellLike>): Contour {
    return this.#use((world) =>
      traceContour(floored(from), { ...options, to: to && floored(to) }, (...rest) =>
        c.ww_world_contour(world, ...rest),
      ),
    );
  }

  // ---- Output ----

  /** The world, or an area of it, as a Sponge schematic. */
  write(area?: Box<CellLike>): Uint8Array<ArrayBuffer> {
    return this.#use((world) =>
      writtenBytes((sink) => c.ww_world_write_schem(world, asCArea(area), sink)),
    );
  }

  /** A route and the ground round it, from the top (default) or the side. */
  draw(
    { path }: Plan,
    { view = 'top', ...picture }: PictureOptions & { view?: C.ww_view } = {},
  ): string {
    const steps = asCSteps(path);
    return finishPicture(
      this.#use((world) => c.ww_world_draw_route(world, steps, steps.length, view)),
      picture,
    );
  }

  /** An .mcfunction that shows a route in the game. */
  toFunction({ path }: Plan): string {
    const steps = asCSteps(path);
    return this.#use((world) =>
      writtenText((sink) => c.ww_world_write_route_function(world, steps, steps.length, sink)),
    );
  }

  /** A shaded map with a pixel for each column of `area`, as seen from the top of that area. */
  shade(area: Box<Cell>): Pixels {
    const [width, , height] = sides(area);
    const data = new Uint8ClampedArray(width * height * 4);
    this.#use((world) => c.ww_world_shade(world, area, data));
    return { width, height, data };
  }

  /** The same for an `area` that is one block thick. An upright one has up at the top. */
  shadeSlice(area: Box<Cell>): Pixels {
    const [x, y, z] = sides(area);
    if (Math.min(x, y, z) !== 1) throw new BadArgumentError('a slice must be one block thick');
    const [width, height] = z === 1 ? [x, y] : x === 1 ? [z, y] : [x, z];
    const data = new Uint8ClampedArray(width * height * 4);
    this.#use((world) => c.ww_world_shade_slice(world, area, data));
    return { width, height, data };
  }

  /** Any work may decode chunks, and so earn warnings. */
  #use<T>(work: (world: Pointer<'ww_world'>) => T): T {
    const world = this.live(this.#pointer);
    try {
      return work(world);
    } finally {
      this.#passOnWarnings();
    }
  }

  #passOnWarnings(): void {
    while (c.ww_world_take_warning(this.live(this.#pointer), this.#warning))
      this.#onWarning(read('ww_error', this.#warning).message);
  }

  #goalAt(goal: Goal, distances: C.ww_goal_in): C.ww_goal_in {
    if (typeof goal === 'object' && goal && 'block' in goal)
      return { kind: 'block', block: knownBlock(goal.block) };
    return { ...distances, cell: this.#cellAt(goal) };
  }

  #cellsAt(places: Places): CellLike[] {
    return asList<Place>(places).map((place) => this.#cellAt(place));
  }

  #cellAt(place: Place): CellLike {
    if (Array.isArray(place) && place.length === 2) return this.surface(place[0], place[1]);
    if (typeof place === 'object' && place && 'z' in place && !('y' in place))
      return this.surface(place.x, place.z);
    return floored(place as CellLike);
  }
}

function sides({ min, max }: Box<Cell>): number[] {
  const lengths = [0, 1, 2].map((axis) => max[axis] - min[axis] + 1);
  if (!lengths.every((length) => length >= 1))
    throw new BadArgumentError(`the area from ${min} to ${max} holds no block`);
  return lengths;
}
