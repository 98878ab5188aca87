// What the follower needs to know of the bot's body.
import type { Bot } from 'mineflayer';

import type { C } from '../binding/index.js';
import type { Item } from './movements.js';

const BOOTS_SLOT = 8;
const PLAIN_SPEED = 0.1;
const TOO_HUNGRY_TO_SPRINT = 6;
const SPEED_FACTOR_ID = 'wendway:speed_factor';

interface Attribute {
  value: number;
  modifiers: { uuid: string; amount: number; operation: number }[];
}

/** The parts of prismarine-physics and of the entity that their types leave out. */
interface Mover {
  physics: { movementSpeedAttribute: string; sprintingUUID: string; playerSpeed: number };
  entity: { attributes?: Record<string, Attribute> };
}

/** From 1.20.5 prismarine-item passes on the protocol's own form. */
type Enchantments = Item['enchants'] | { enchantments: { id: number; level: number }[] };

export function enchantmentLevel(bot: Bot, item: Item | null | undefined, name: string): number {
  const all = (item?.enchants ?? []) as Enchantments;
  if (Array.isArray(all)) return all.find((one) => one.name === name)?.lvl ?? 0;
  const id = bot.registry.enchantmentsByName[name]?.id;
  return all.enchantments.find((one) => one.id === id)?.level ?? 0;
}

function effectLevel(bot: Bot, name: string): number {
  const effect = bot.entity.effects[bot.registry.effectsByName[name]?.id];
  return effect ? Math.min(Math.max(effect.amplifier + 1, 0), 255) : 0;
}

/** The multiple of a plain walk's speed. Potions act through the attribute. */
function speedOf(bot: Bot): number {
  const { physics, entity } = bot as unknown as Mover;
  const attribute = entity.attributes?.[physics.movementSpeedAttribute];
  if (!attribute) return physics.playerSpeed / PLAIN_SPEED;
  const amounts = (operation: number) =>
    attribute.modifiers
      .filter((one) => one.operation === operation && one.uuid !== physics.sprintingUUID)
      .map((one) => one.amount);
  const added = amounts(0).reduce((total, amount) => total + amount, attribute.value);
  const scale = amounts(1).reduce((total, amount) => total + amount, 1);
  return amounts(2).reduce((total, amount) => total * (1 + amount), added * scale) / PLAIN_SPEED;
}

/** Scales the bot's own walking speed, until it is called with 1 or the server resets it. */
export function setSpeedFactor(bot: Bot, factor: number): void {
  const { physics, entity } = bot as unknown as Mover;
  const key = physics.movementSpeedAttribute;
  if (factor === 1 && !entity.attributes?.[key]) return;
  const attributes = (entity.attributes ??= {});
  const attribute = (attributes[key] ??= { value: physics.playerSpeed, modifiers: [] });
  attribute.modifiers = attribute.modifiers.filter(({ uuid }) => uuid !== SPEED_FACTOR_ID);
  if (factor !== 1)
    attribute.modifiers.push({ uuid: SPEED_FACTOR_ID, amount: factor - 1, operation: 2 });
}

export function effectsOf(bot: Bot): C.ww_effects {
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
