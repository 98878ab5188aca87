// A copy of the bot's world for the planner and the physics, kept in step with it. It also
// remembers the chunks that the bot has unloaded.
import {
  Arena,
  Out,
  c,
  constants,
  host,
  keep,
  read,
  readArray,
  type C,
  type Pointer,
} from '../binding/index.js';
import type { World } from '../worlds/world.js';
import { BlockTable, releaseOf } from './blocks.js';
import type { Bot } from './bot.js';
import type { XYZCoordinates } from './move.js';
import type { Block } from './movements.js';
import { PlannerPool } from './planner-pool.js';
import { hasBlocks, sectionsOf, type Column } from './sections.js';
import type { Wendway } from './types.js';

/** A floor this far up its cell, such as a slab, is one that the player stands on top of. */
const RAISED = 0.1;
const LARGEST_BUDGET = 2 ** 31;
const CHUNK_AND_NEIGHBOURS = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

const keyOf = ({ x, z }: C.ww_chunk_pos) => `${x},${z}`;
const chunkOf = ({ x, z }: XYZCoordinates) => ({ x: x >> 4, z: z >> 4 });

export class WorldCopy {
  readonly world: Pointer<'ww_world'>;
  readonly table: BlockTable;
  readonly planners: PlannerPool;
  readonly release: number;
  /** What must be freed before the world is. */
  readonly dependents = new Set<Arena>();
  /** Whether any chunk has come to it. */
  hasChunks = false;
  readonly #arena = new Arena();
  readonly #unjoined = new Map<string, C.ww_chunk_pos>();

  /** Chunks that the bot has unloaded, and that are still to be archived. */
  readonly #unloaded = new Map<string, C.ww_chunk_pos>();
  #archiving?: NodeJS.Immediate;

  /** Takes over `save`, over which the bot's own chunks are laid. Chunks are copied as they arrive.
   * With no save, those that the bot has already are copied one in each turn of the event loop, or
   * sooner if they are needed. */
  constructor(
    readonly bot: Bot,
    readonly settings: Pick<Wendway, 'memoryBudget' | 'exploreRadius'>,
    save?: World,
  ) {
    this.release = releaseOf(bot);
    this.world = save?.pointer ?? this.#createWorld();
    this.#arena.defer(() => save?.free());
    this.#arena.defer(() => clearImmediate(this.#archiving));
    this.planners = new PlannerPool(this.world);
    this.#arena.defer(() => this.planners.free());
    this.table = new BlockTable(bot, this.world);
    this.#listen('chunkColumnLoad', (corner: XYZCoordinates) => this.#copyChunk(chunkOf(corner)));
    this.#listen('chunkColumnUnload', (corner: XYZCoordinates) => this.#archive(chunkOf(corner)));
    this.#listen('blockUpdate', (_: unknown, block: Block | null) => this.#update(block));
    if (save) for (const at of this.#loadedChunks()) this.#copyChunk(at);
    else this.#copyInBackground(this.#loadedChunks());
  }

  #createWorld(): Pointer<'ww_world'> {
    const load = (_: number, at: C.ww_chunk_pos, draft: Pointer<'ww_chunk_draft'>) => {
      for (const { y, blocks } of this.#sectionsAt(at)) c.ww_draft_set_section(draft, y, blocks);
      this.#noteChange(at);
      return 'ok' as const;
    };
    const world = c.ww_world_from_source(host(), keep('ww_chunk_source', { load }, this.#arena));
    this.#arena.defer(() => c.ww_world_destroy(world));
    return world;
  }

  free(): void {
    for (const arena of this.dependents) arena.release();
    this.#arena.release();
  }

  /** Ahead of the user's own listeners, which may ask for a path. */
  #listen(event: string, listener: (...values: never[]) => void): void {
    const emitter = this.bot as NodeJS.EventEmitter;
    emitter.prependListener(event, listener as () => void);
    this.#arena.defer(() => emitter.off(event, listener as () => void));
  }

  #loadedChunks(): C.ww_chunk_pos[] {
    const columns = this.bot.world?.getColumns?.() ?? [];
    return columns.map(({ chunkX, chunkZ }) => ({ x: Number(chunkX), z: Number(chunkZ) }));
  }

  #copyInBackground(chunks: C.ww_chunk_pos[]): void {
    const copyOne = () => {
      const at = chunks.pop();
      if (!at) return;
      this.isKnown({ x: 16 * at.x, y: 0, z: 16 * at.z });
      next = setImmediate(copyOne);
    };
    let next = setImmediate(copyOne);
    this.#arena.defer(() => clearImmediate(next));
  }

  /** For a search that looks through every chunk. */
  finishCopying(): void {
    for (const { x, z } of this.#loadedChunks()) this.isKnown({ x: 16 * x, y: 0, z: 16 * z });
  }

  /** Chunks unload by the row, and each takes a millisecond to compress, so they take turns. */
  #archive(at: C.ww_chunk_pos): void {
    const archiveOne = () => {
      const [first] = this.#unloaded.values();
      this.#archiving = first && setImmediate(archiveOne);
      if (!first) return;
      this.#unloaded.delete(keyOf(first));
      const budget = Math.min(Math.max(this.settings.memoryBudget, 0) || 0, LARGEST_BUDGET);
      c.ww_world_archive_chunk(this.world, first, Math.floor(budget));
    };
    this.#unloaded.set(keyOf(at), at);
    this.#archiving ??= setImmediate(archiveOne);
  }

  #columnAt({ x, z }: C.ww_chunk_pos) {
    return this.bot.world?.getColumn(x, z) as unknown as Column | undefined;
  }

  #sectionsAt(at: C.ww_chunk_pos) {
    return sectionsOf(this.#columnAt(at), this.table);
  }

  #copyChunk(at: C.ww_chunk_pos): void {
    if (!hasBlocks(this.#columnAt(at))) return;
    this.hasChunks = true;
    this.#unloaded.delete(keyOf(at));
    c.ww_world_unload_chunk(this.world, at);
    for (const { y, blocks } of this.#sectionsAt(at))
      c.ww_world_set_section(this.world, { ...at, y }, blocks);
    this.#noteChange(at);
  }

  #update(block: Block | null): void {
    const at = block?.position?.floored();
    if (!block || !at || at.y < constants.WW_WORLD_MIN_Y || at.y > constants.WW_WORLD_MAX_Y) return;
    c.ww_world_set_block(this.world, at, this.table.ofState(block.stateId));
    this.#noteChange(chunkOf(at));
  }

  #noteChange({ x, z }: C.ww_chunk_pos): void {
    if (!this.table.numeric) return;
    for (const [dx, dz] of CHUNK_AND_NEIGHBOURS) {
      const at = { x: x + dx, z: z + dz };
      this.#unjoined.set(keyOf(at), at);
    }
  }

  /** Works out the shapes that numeric ids leave out. Call it before each search or tick. */
  joinBlocks(): void {
    for (const at of this.#unjoined.values())
      if (this.#columnAt(at)) c.ww_world_join_numeric(this.world, at);
    this.#unjoined.clear();
  }

  isKnown(cell: XYZCoordinates): boolean {
    return c.ww_world_block(this.world, cell) !== constants.WW_BLOCK_UNKNOWN;
  }

  /** A block's collision boxes in prismarine-block's form; undefined if its chunk is unknown. */
  shapesAt(cell: XYZCoordinates): Block['shapes'] | undefined {
    this.joinBlocks();
    const block = c.ww_world_block(this.world, cell);
    if (block === constants.WW_BLOCK_UNKNOWN) return undefined;
    const form = c.ww_block_form_of(block);
    const { boxCount } = read('ww_block_form', form);
    return readArray('ww_shape_box', c.ww_block_boxes(form), boxCount).map(
      ({ min, max }) =>
        [...min, ...max].map((side) => side / constants.WW_SHAPE_UNITS) as Block['shapes'][0],
    );
  }

  /** Whether a player in `cell` stands on a block in it. Goals may then name the cell above. */
  isRaised(cell: XYZCoordinates): boolean {
    const feet = new Out<number>();
    return c.ww_world_can_stand(this.world, cell, feet) && feet.value - cell.y > RAISED;
  }
}
