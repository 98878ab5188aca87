// What the follower needs to know of the bot's body.
import type { C } from '../binding/index.js';
import { attributeEffects } from './attributes.js';
import { effectLevel, usesPhysicsUtil, type Bot } from './bot.js';
import { mayFly } from './flight.js';
import type { Item } from './movements.js';
import type { WorldCopy } from './world-copy.js';

const BOOTS_SLOT = 8;
const TOO_HUNGRY_TO_SPRINT = 6;

/** From 1.20.5 prismarine-item passes on the protocol's own form. */
type Enchantments = Item['enchants'] | { enchantments: { id: number; level: number }[] };

export function enchantmentLevel(bot: Bot, item: Item | null | undefined, name: string): number {
  const all = (item?.enchants ?? []) as Enchantments;
  if (Array.isArray(all)) return all.find((one) => one.name === name)?.lvl ?? 0;
  const id = bot.registry.enchantmentsByName[name]?.id;
  return all.enchantments.find((one) => one.id === id)?.level ?? 0;
}

export const waterBucket = (bot: Bot): Item | undefined =>
  bot.inventory.items().find(({ name }) => name === 'water_bucket');

export function rulesOf({ bot, release }: WorldCopy): C.ww_rules {
  return { version: release, prismarine: true, physicsUtil: usesPhysicsUtil(bot) };
}

export function effectsOf(bot: Bot): C.ww_effects_in {
  const creative = ['creative', 'spectator'].includes(bot.game?.gameMode);
  // prismarine-physics heeds only the enchantments that an item has in its NBT.
  const boots = bot.inventory.slots[BOOTS_SLOT];
  return {
    ...attributeEffects(bot),
    jumpBoost: effectLevel(bot, 'JumpBoost'),
    levitation: effectLevel(bot, 'Levitation'),
    depthStrider: boots?.nbt ? enchantmentLevel(bot, boots, 'depth_strider') : 0,
    slowFalling: effectLevel(bot, 'SlowFalling') > 0,
    dolphinsGrace: effectLevel(bot, 'DolphinsGrace') > 0,
    waterBreathing: effectLevel(bot, 'WaterBreathing') > 0,
    hungry: !creative && bot.food <= TOO_HUNGRY_TO_SPRINT,
    creative,
    mayFly: mayFly(bot),
  };
}
