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
  owning,
  progress,
  read,
  readArray,
  withArena,
  writtenBytes,
  type C,
  type Pointer,
  type ProgressOption,
} from '../binding/index.js';
import { BadArgumentError } from '../errors.js';
import type { WarningOption } from '../formats.js';
import { asBytes, asElements, asList, asRows, type Contents, type Numbers } from '../input.js';
import { asCFolder, type Folder } from './folder.js';
import {
  asCBox,
  asCell,
  asPlan,
  blockSet,
  floored,
  knownBlock,
  splitPlanOptions,
} from './plans.js';
import type { Abilities, Box, Cell, CellLike, Place, Plan, PlanOptions } from './types.js';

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
      const block = c.ww_world_block(world, floored(cell));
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
    const { blocks, count } = blockSet([names].flat());
    const find = (cells: Pointer<'ww_buffer'>) =>
      this.#use((world) => c.ww_world_find_blocks(world, asCBox(area), blocks, count, cells));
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
    this.#use((world) => c.ww_world_preload(world, asCBox(area), 1, progress(onProgress) ?? null));
  }

  // ---- Searching ----

  /** The quickest route that a player can walk to `to`, or to the quickest of several. */
  route(from: Place, to: Places, options: PlanOptions = {}): Plan {
    const { goal, plan } = splitPlanOptions(options);
    const start = this.#cellAt(from);
    const goals = this.#cellsAt(to).map((cell) => ({ ...goal, cell }));
    return this.#use(() =>
      asPlan(c.ww_world_route(this.#planner, start, goals, goals.length, plan)),
    );
  }

  /** The least ticks from `from[i]` to `to[j]`, at `[i][j]`. */
  costMatrix(
    from: readonly Place[],
    to = from,
    options: Abilities & ProgressOption = {},
  ): number[][] {
    const [starts, ends] = [this.#cellsAt(from), this.#cellsAt(to)];
    const costs = new Float64Array(starts.length * ends.length);
    const { plan } = splitPlanOptions(options);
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
    const { abilities, progress } = splitPlanOptions(options).plan;
    const settings = { abilities, maxCost, progress };
    return withArena((arena) => {
      const field = this.#use((world) =>
        c.ww_world_cost_field(world, starts, starts.length, settings),
      );
      owning(field, c.ww_world_field_destroy, arena);
      const count = new Out<number>();
      const cells = readArray('ww_reached_cell', c.ww_world_field_cells(field, count), count.value);
      return cells.map(({ cell, cost }) => ({ cell: asCell(cell), cost }));
    });
  }

  // ---- Output ----

  /** The world, or an area of it, as a Sponge schematic. */
  write(area?: Box<CellLike>): Uint8Array<ArrayBuffer> {
    return this.#use((world) =>
      writtenBytes((sink) => c.ww_world_write_schem(world, asCBox(area), sink)),
    );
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
