// How long the server takes to break a block. mineflayer's own answer is wrong from 1.20.5.
import { attributeValue } from './attributes.js';
import { enchantmentLevel } from './bot-state.js';
import { TICK_MS, effectLevel, type Bot } from './bot.js';
import type { Block, Item } from './movements.js';

const HELMET_SLOT = 5;
const HARDER = 1024;
const EYE_HEIGHT = 1.62;
const FATIGUED_SPEEDS = [1, 0.3, 0.09, 0.0027, 0.00081];

/** minecraft-data files the blocks that need a better pickaxe than a wooden one, such as ores, under
 * a material that no tool digs quickly. */
const withRealMaterial = (block: Block): Block =>
  block.material?.startsWith('incorrect_for_')
    ? Object.assign(Object.create(block), { material: 'mineable/pickaxe' })
    : block;

/** In milliseconds. */
function timeWith(bot: Bot, block: Block, item: Item | null, inWater = false, inAir = false) {
  const helmet = bot.inventory.slots[HELMET_SLOT];
  const enchantments = [
    { name: 'efficiency', lvl: enchantmentLevel(bot, item, 'efficiency') },
    { name: 'aqua_affinity', lvl: enchantmentLevel(bot, helmet, 'aqua_affinity') },
  ];
  const [tool, { effects }] = [item?.type ?? null, bot.entity];
  return withRealMaterial(block).digTime(tool, false, inWater, inAir, enchantments, effects);
}

function hasEyesInWater(bot: Bot): boolean {
  const block = bot.blockAt(bot.entity.position.offset(0, EYE_HEIGHT, 0));
  const isWater = /^((flowing_)?water|kelp(_plant)?|(tall_)?seagrass)$/.test(block?.name ?? '');
  return isWater || Boolean(block?.isWaterlogged);
}

/** The share of a block that a tick of digging breaks, with the item in hand and from where the bot
 * is. prismarine-block rounds up to whole ticks, so it is asked about a far harder block. */
export function digRate(bot: Bot, block: Block): number {
  if (bot.game.gameMode === 'creative') return Infinity;
  if (block.hardness < 0) return 0;
  const harder = Object.assign(Object.create(block), { hardness: block.hardness * HARDER });
  const time = timeWith(bot, harder, bot.heldItem, hasEyesInWater(bot), !bot.entity.onGround);
  return ((HARDER * TICK_MS) / time) * (attributeValue(bot, 'block_break_speed') ?? 1);
}

/** What effects and attributes do to the speed of every dig, for the planner. */
export function digSpeed(bot: Bot): number {
  if (!bot.entity) return 1;
  const haste = Math.max(effectLevel(bot, 'Haste'), effectLevel(bot, 'ConduitPower'));
  const fatigued = FATIGUED_SPEEDS[Math.min(effectLevel(bot, 'MiningFatigue'), 4)];
  const speed = (1 + 0.2 * haste) * fatigued * (attributeValue(bot, 'block_break_speed') ?? 1);
  return Math.min(Math.max(speed, 0.0001), 1000);
}

/** Of items that are equally fast, the one in hand. */
export function bestHarvestTool(bot: Bot, block: Block): Item | null {
  let [best, least] = [null as Item | null, Infinity];
  for (const item of bot.inventory.items()) {
    const time = timeWith(bot, block, item);
    if (time < least || (time === least && best && item === bot.heldItem))
      [best, least] = [item, time];
  }
  return best;
}
