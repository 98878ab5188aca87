import type { Bot } from './bot.js';
import { asVec3, type XYZCoordinates } from './move.js';

export type Block = NonNullable<ReturnType<Bot['blockAt']>>;
export type Item = NonNullable<Bot['heldItem']>;

/** A block, with what the `Movements` sets say of it. */
export interface SafeBlock extends Block {
  safe: boolean;
  physical: boolean;
  liquid: boolean;
  replaceable: boolean;
  climbable: boolean;
  openable: boolean;
  canFall: boolean;
  /** The y of its top. */
  height: number;
}

/** Gives a block's extra cost in blocks walked, if it has one. */
export type Exclusion = (block: SafeBlock) => number | undefined;

/** Each step within `radius` blocks of a mob costs up to `cost` blocks more, the most right at it. */
export interface KeepAway {
  radius: number;
  cost: number;
}

/** An extra cost from this up forbids a move.
 * @internal */
export const FORBIDDEN = 100;
/** Movements count costs in blocks, and the planner in ticks.
 * @internal */
export const TICKS_PER_BLOCK = 20 / 5.612;

const INTERACTABLE =
  /(door|gate|button|bed|chest|furnace|table|anvil|shulker_box|sign|repeater|comparator)$|^(barrel|beacon|bell|brewing_stand|dispenser|dropper|hopper|lever|note_block|smoker|stonecutter)$/;
const PASSABLE =
  /^(item|item_frame|painting|leash_knot|falling_block|tnt|area_effect_cloud|end_crystal|experience_orb|lightning_bolt|fishing_bobber|evoker_fangs|xp_orb|marker)$/i;
const LIQUID = /^(flowing_)?(water|lava)$/;

const sum = (areas: Exclusion[], block: SafeBlock) =>
  areas.reduce((total, area) => total + (area(block) ?? 0), 0);

/** What the bot may do on its way. Changes take effect at once, even in the middle of a path. */
export class Movements {
  canDig = true;
  /** Also dig blocks that are no part of natural terrain, such as planks. */
  canDigBuilt = false;
  canOpenDoors = true;
  allow1by1towers = true;
  allowParkour = true;
  allowSprinting = true;
  /** Jump while sprinting, which is faster and costs more food. */
  allowSprintJumps = true;
  /** Make jumps that need exact timing, such as over a gap of 4. */
  allowExactJumps = false;
  /** Break a long fall with a bucket of water, if the bot has one. */
  allowWaterBucket = false;
  /** Fly in creative mode, if the server allows it. */
  allowFlying = true;
  allowEntityDetection = true;
  /** From the feet to the block landed on, so 4 is a fall of 3. More allows falls that hurt. */
  maxDropDown = 4;
  infiniteLiquidDropdownDistance = true;

  digCost = 1;
  placeCost = 1;
  liquidCost = 1;
  entityCost = 1;

  blocksCantBreak = new Set<number>();
  blocksToAvoid = new Set<number>();
  /** The ids of the items to bridge and pillar with, in order of preference. */
  scafoldingBlocks: number[] = [];
  entitiesToAvoid = new Set<string>();
  /** By the mob's name. A kind in `entitiesToAvoid` has a radius of 6 and a cost of 20 by default. */
  keepAway: Record<string, Partial<KeepAway>> = {};
  passableEntities = new Set<string>();
  /** How many entities are in each cell, by "x,y,z". */
  entityIntersections: Record<string, number> = {};

  exclusionAreasStep: Exclusion[] = [];
  exclusionAreasBreak: Exclusion[] = [];
  exclusionAreasPlace: Exclusion[] = [];

  // The rest serve getBlock and safeToBreak. Paths follow the blocks' real shapes and behaviour.
  allowFreeMotion = false;
  dontCreateFlow = true;
  dontMineUnderFallingBlock = true;
  interactableBlocks = new Set<string>();
  liquids = new Set<number>();
  gravityBlocks = new Set<number>();
  climbables = new Set<number>();
  emptyBlocks = new Set<number>();
  replaceables = new Set<number>();
  fences = new Set<number>();
  carpets = new Set<number>();
  openable = new Set<number>();

  constructor(public bot: Bot) {
    // A bot that asks the server for its version has no registry until the answer comes.
    if (bot.registry) this.#addDefaults();
    else bot.once('inject_allowed', () => this.#addDefaults());
  }

  #addDefaults(): void {
    const { blocksArray, entitiesArray, itemsByName } = this.bot.registry;
    const byName: [Set<number>, RegExp][] = [
      [this.blocksCantBreak, /chest$/],
      [this.blocksToAvoid, /^(fire|lava|web|cobweb)$/],
      [this.liquids, LIQUID],
      [this.gravityBlocks, /^(sand|red_sand|gravel)$|concrete_powder$/],
      [this.climbables, /^(ladder|vine)$/],
      [this.replaceables, /^(\w+_)?air$|^(flowing_)?(water|lava)$/],
      [this.fences, /(fence|gate|wall)$/],
      [this.carpets, /carpet$/],
      [this.openable, /^(?!iron).*(door|gate)$/],
    ];
    for (const { id, name, diggable, boundingBox } of blocksArray) {
      for (const [set, pattern] of byName) if (pattern.test(name)) set.add(id);
      if (!diggable) this.blocksCantBreak.add(id);
      if (boundingBox === 'empty') this.emptyBlocks.add(id);
      if (INTERACTABLE.test(name)) this.interactableBlocks.add(name);
    }
    for (const { name, type, category } of entitiesArray)
      if (type === 'projectile' || category === 'Projectiles' || PASSABLE.test(name))
        this.passableEntities.add(name);
    this.scafoldingBlocks.unshift(itemsByName.dirt.id, itemsByName.cobblestone.id);
  }

  exclusionStep(block: SafeBlock): number {
    return sum(this.exclusionAreasStep, block);
  }

  exclusionBreak(block: SafeBlock): number {
    return sum(this.exclusionAreasBreak, block);
  }

  exclusionPlace(block: SafeBlock): number {
    return sum(this.exclusionAreasPlace, block);
  }

  #scaffolding(): Item[] {
    const items = this.bot.inventory.items();
    return [...new Set(this.scafoldingBlocks)].flatMap((id) =>
      items.filter((item) => item.type === id),
    );
  }

  countScaffoldingItems(): number {
    return this.#scaffolding().reduce((count, item) => count + item.count, 0);
  }

  getScaffoldingItem(): Item | null {
    return this.#scaffolding()[0] ?? null;
  }

  clearCollisionIndex(): void {
    this.entityIntersections = {};
  }

  /** Adds the entities that are not passable to `entityIntersections`. */
  updateCollisionIndex(): void {
    const counts = this.entityIntersections;
    for (const entity of Object.values(this.bot.entities)) {
      const { name = '', position: at, width, height } = entity;
      const avoided = this.entitiesToAvoid.has(name);
      if (entity === this.bot.entity || (!avoided && this.passableEntities.has(name))) continue;
      for (let y = Math.floor(at.y); y < at.y + height; y++)
        for (let z = Math.floor(at.z - width / 2); z < at.z + width / 2; z++)
          for (let x = Math.floor(at.x - width / 2); x < at.x + width / 2; x++) {
            const key = `${x},${y},${z}`;
            counts[key] = (counts[key] ?? 0) + (avoided ? FORBIDDEN : 1);
          }
    }
  }

  getNumEntitiesAt(pos: XYZCoordinates, dx: number, dy: number, dz: number): number {
    if (!this.allowEntityDetection) return 0;
    return this.entityIntersections[`${pos.x + dx},${pos.y + dy},${pos.z + dz}`] ?? 0;
  }

  /** In a chunk that is not loaded, the result has only the `SafeBlock` fields, each false. */
  getBlock(pos: XYZCoordinates, dx: number, dy: number, dz: number): SafeBlock {
    const at = asVec3(pos).translate(dx, dy, dz);
    const block = this.bot.blockAt(at as Block['position'], false) ?? ({} as Block);
    const { type, boundingBox, shapes = [] } = block;
    const climbable = this.climbables.has(type);
    const passable = boundingBox === 'empty' || climbable || this.carpets.has(type);
    return Object.assign(block, {
      safe: passable && !this.blocksToAvoid.has(type),
      physical: boundingBox === 'block' && !this.fences.has(type),
      liquid: this.liquids.has(type),
      replaceable: this.replaceables.has(type),
      climbable,
      openable: this.openable.has(type),
      canFall: this.gravityBlocks.has(type),
      height: at.y + shapes.reduce((top, box) => Math.max(top, box[4]), 0),
    });
  }

  /** Whether these settings let the bot break `block`. Other plugins ask before they mine. */
  safeToBreak(block: Block): boolean {
    const at = block.position;
    if (!this.canDig || !block.type || this.blocksCantBreak.has(block.type)) return false;
    const above = this.getBlock(at, 0, 1, 0);
    const isWet = (way: number) =>
      this.getBlock(at, way, 0, 0).liquid || this.getBlock(at, 0, 0, way).liquid;
    if (this.dontCreateFlow && (above.liquid || isWet(1) || isWet(-1))) return false;
    if (this.dontMineUnderFallingBlock && (above.canFall || this.getNumEntitiesAt(at, 0, 1, 0) > 0))
      return false;
    return this.exclusionBreak(this.getBlock(at, 0, 0, 0)) < FORBIDDEN;
  }
}
