// What the follower needs to know of the bot's body.
import type { C } from '../binding/index.js';
import { speedOf } from './attributes.js';
import { effectLevel, type Bot } from './bot.js';
import type { Item } from './movements.js';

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

export function effectsOf(bot: Bot): C.ww_effects_in {
  const creative = ['creative', 'spectator'].includes(bot.game?.gameMode);
  // prismarine-physics heeds only the enchantments that an item has in its NBT.
  const boots = bot.inventory.slots[BOOTS_SLOT];
  return {
    extraSpeed: Math.min(Math.max(speedOf(bot) - 1, -1), 100),
    jumpBoost: effectLevel(bot, 'JumpBoost'),
    levitation: effectLevel(bot, 'Levitation'),
    depthStrider: boots?.nbt ? enchantmentLevel(bot, boots, 'depth_strider') : 0,
    slowFalling: effectLevel(bot, 'SlowFalling') > 0,
    dolphinsGrace: effectLevel(bot, 'DolphinsGrace') > 0,
    waterBreathing: effectLevel(bot, 'WaterBreathing') > 0,
    hungry: !creative && bot.food <= TOO_HUNGRY_TO_SPRINT,
    creative,
  };
}
