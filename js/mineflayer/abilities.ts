// From a Movements object, of this package or of mineflayer-pathfinder, to the planner's options.
import { Out, c, refuse, type C } from '../binding/index.js';
import { enchantmentLevel, waterBucket } from './bot-state.js';
import { usesPhysicsUtil, type Bot } from './bot.js';
import { digSpeed } from './dig-time.js';
import { entityBoxes, indexEntities } from './entities.js';
import { mayFly } from './flight.js';
import type { XYZCoordinates } from './move.js';
import { FORBIDDEN, TICKS_PER_BLOCK, type Item, type Movements } from './movements.js';
import { classDefining } from './planner-goals.js';
import type { WorldCopy } from './world-copy.js';

const MOST_BLOCKS = 65535;
const HARMLESS_FALL = 3;
const TOOL = /(axe|shovel|hoe|sword|shears)$/;

type CellCost = (cell: XYZCoordinates) => number;

const asTicks = (blocks: number) => (blocks < FORBIDDEN ? blocks * TICKS_PER_BLOCK : Infinity);
const mayEdit = (bot: Bot) => !['adventure', 'spectator'].includes(bot.game?.gameMode);
const toolItems = (bot: Bot) => bot.inventory.items().filter(({ name }) => TOOL.test(name));

function asTools(item: Item, bot: Bot): C.ww_tool[] {
  const tool = new Out<C.ww_tool>();
  if (!c.ww_tool_parse(item.name, tool)) return [];
  return [{ ...tool.value, efficiency: enchantmentLevel(bot, item, 'efficiency') }];
}

/** A search asks about each cell many times, and looking at a block is slow. */
function memoized(cost: CellCost): CellCost {
  let costs = new Map<string, number>();
  return (cell) => {
    const key = `${cell.x},${cell.y},${cell.z}`;
    // The answers last for one slice of a search, since the user's may change.
    if (costs.size === 0) queueMicrotask(() => (costs = new Map()));
    if (!costs.has(key)) costs.set(key, cost(cell));
    return costs.get(key) as number;
  };
}

const isOverridden = (movements: Movements, method: keyof Movements) =>
  classDefining(movements, method)?.name !== 'Movements';

function cellCost(movements: Movements, countsEntities: boolean): C.ww_extra_costs_in['cell'] {
  const { entityCost, liquidCost } = movements;
  const weighsEntities = countsEntities && Object.keys(movements.entityIntersections).length > 0;
  const weighsBlocks =
    movements.exclusionAreasStep.length > 0 ||
    isOverridden(movements, 'exclusionStep') ||
    liquidCost > 1;
  if (!weighsBlocks && !weighsEntities) return undefined;
  const ofBlock = memoized((cell) => {
    const block = movements.getBlock(cell, 0, 0, 0);
    if (!block.position) return 0;
    return movements.exclusionStep(block) + (block.liquid ? Math.max(liquidCost - 1, 0) / 2 : 0);
  });
  return (_, cell) =>
    asTicks(
      (weighsBlocks ? ofBlock(cell) : 0) +
        (weighsEntities ? movements.getNumEntitiesAt(cell, 0, 0, 0) * entityCost : 0),
    );
}

function digCost(movements: Movements, tools: C.ww_tool[]): C.ww_extra_costs_in['dig'] {
  const hasRules =
    movements.exclusionAreasBreak.length > 0 ||
    isOverridden(movements, 'exclusionBreak') ||
    isOverridden(movements, 'safeToBreak');
  const surcharge = Math.max(movements.digCost - 1, 0);
  if (!hasRules && !surcharge) return undefined;
  const ofRules = memoized((cell) => {
    const block = movements.getBlock(cell, 0, 0, 0);
    return movements.safeToBreak(block) ? asTicks(movements.exclusionBreak(block)) : Infinity;
  });
  const ticks = new Map<number, number>();
  return (_, cell, block) => {
    if (!ticks.has(block)) ticks.set(block, c.ww_dig_ticks(block, tools, tools.length, null));
    const labour = surcharge * (TICKS_PER_BLOCK + (ticks.get(block) as number));
    return labour + (hasRules ? ofRules(cell) : 0);
  };
}

function placeCost(movements: Movements): C.ww_extra_costs_in['place'] {
  const hasRules =
    movements.exclusionAreasPlace.length > 0 || isOverridden(movements, 'exclusionPlace');
  const surcharge = Math.max(movements.placeCost - 1, 0);
  if (!hasRules && !surcharge) return undefined;
  const ofRules = memoized((cell) => {
    const block = movements.getBlock(cell, 0, 0, 0);
    return block.position ? movements.exclusionPlace(block) : 0;
  });
  return (_, cell) => asTicks(surcharge + (hasRules ? ofRules(cell) : 0));
}

export function checkMovements(movements: Movements): void {
  if (typeof movements?.countScaffoldingItems !== 'function')
    refuse('the movements', 'a Movements', movements);
}

export function blocksLeft(movements: Movements, bot: Bot): number {
  const count = mayEdit(bot) ? movements.countScaffoldingItems() : 0;
  return count > 0 && bot.game?.gameMode === 'creative' ? MOST_BLOCKS : count;
}

const dropOf = ({ maxDropDown }: Movements) =>
  Math.min(Math.max(Math.floor(maxDropDown) - 1, 1), MOST_BLOCKS);

/** Falls may hurt only if `maxDropDown` has been raised, and all together they leave the bot alive. */
const maxDamage = (movements: Movements, { health = 20 }: Bot) =>
  dropOf(movements) > HARMLESS_FALL ? Math.min(Math.max(Math.floor(health) - 1, 0), 255) : 0;

function fallLimits(movements: Movements, bot: Bot): C.ww_abilities_in {
  const drop = dropOf(movements);
  // Water boils away in the Nether.
  const mayPour = movements.allowWaterBucket && mayEdit(bot) && !/nether/.test(bot.game?.dimension);
  const pours = Boolean(mayPour && waterBucket(bot));
  return {
    // By default safety alone sets the limit: the count of cells overstates a fall from a thin
    // layer, or one that ends on a vine.
    maxDrop: drop !== HARMLESS_FALL || bot.game?.gameMode === 'creative' ? drop : 0,
    maxWaterDrop: movements.infiniteLiquidDropdownDistance ? 0 : drop + 1,
    maxDamage: maxDamage(movements, bot),
    waterBucket: pours,
  };
}

/** What is particular to one search. */
export interface Situation {
  from: XYZCoordinates;
  threats?: C.ww_threat[];
  /** Whether `entityIntersections` may hold entries of the user's own. */
  keepsEntries?: boolean;
}

export function abilitiesOf(
  movements: Movements,
  { bot, table }: WorldCopy,
  { from, threats = [], keepsEntries = false }: Situation,
): C.ww_abilities_in {
  indexEntities(movements, !keepsEntries);
  const tools = toolItems(bot).flatMap((item) => asTools(item, bot));
  const dig = Boolean(movements.canDig) && mayEdit(bot);
  return {
    sprint: Boolean(movements.allowSprinting),
    gapJumps: Boolean(movements.allowParkour),
    doors: Boolean(movements.canOpenDoors),
    exactJumps: Boolean(movements.allowExactJumps),
    fly: Boolean(movements.allowFlying ?? true),
    ...fallLimits(movements, bot),
    avoid: table.setOf(movements.blocksToAvoid),
    dig,
    digBuilt: dig && Boolean(movements.canDigBuilt),
    keep: table.setOf(dig ? movements.blocksCantBreak : []),
    tools,
    toolCount: tools.length,
    digSpeed: digSpeed(bot),
    place: MOST_BLOCKS,
    pillars: Boolean(movements.allow1by1towers),
    ...entityBoxes(movements, from),
    threats,
    threatCount: threats.length,
    // Entities do not block a player, and a callback slows every step, so they cost only on request.
    extra: {
      cell: cellCost(movements, keepsEntries || movements.entityCost > 1),
      dig: digCost(movements, tools),
      place: placeCost(movements),
    },
  };
}

/** Changes when `abilitiesOf` would, or what the follower makes of them. */
export function fingerprint(movements: Movements, bot: Bot): string {
  const { blocksToAvoid, blocksCantBreak, entitiesToAvoid } = movements;
  const { exclusionAreasStep, exclusionAreasBreak, exclusionAreasPlace } = movements;
  return [
    Object.values(movements).filter((value) => typeof value !== 'object'),
    [blocksToAvoid, blocksCantBreak, entitiesToAvoid].map((set) => [...set]),
    [exclusionAreasStep, exclusionAreasBreak, exclusionAreasPlace].map((areas) => areas.length),
    toolItems(bot)
      .map(({ name }) => name)
      .sort(),
    bot.game?.gameMode,
    usesPhysicsUtil(bot),
    mayFly(bot),
    maxDamage(movements, bot),
    digSpeed(bot),
    JSON.stringify(movements.keepAway),
  ].join(';');
}
