// The attributes that a server sends, such as the movement speed.
import { effectLevel, usesPhysicsUtil, type Bot } from './bot.js';

const PLAIN = { speed: 0.1, jump: 0.42, gravity: 0.08, stepHeight: 0.6, safeFall: 3 };
const SPEED_FACTOR_ID = 'wendway:speed_factor';
const SPRINTING_IDS = ['662a6b8d-da3e-4c1c-8813-96ea6097278d', 'minecraft:sprinting'];

const POTION_ID = /^91aeaa56-|^7107de5e-|effect\.(speed|slowness)$/i;

interface Attribute {
  value: number;
  modifiers: { uuid: string; amount: number; operation: number }[];
}

/** The parts of prismarine-physics and of the entity that their types leave out. */
interface Mover {
  physics: {
    movementSpeedAttribute: string;
    playerSpeed: number;
    gravity: number;
    stepHeight: number;
  };
  entity: { attributes?: Record<string, Attribute> };
}

/** "minecraft:generic.movement_speed" and "generic.movementSpeed" are both "movement_speed". */
const plainName = (key: string) =>
  key.replace(/^.*[.:]/, '').replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

const withoutSprinting = ({ modifiers }: Attribute) =>
  modifiers.filter(({ uuid }) => !SPRINTING_IDS.includes(uuid));

function valueOf(attribute: Attribute): number {
  const amounts = (operation: number) =>
    withoutSprinting(attribute)
      .filter((one) => one.operation === operation)
      .map((one) => one.amount);
  const added = amounts(0).reduce((total, amount) => total + amount, attribute.value);
  const scale = amounts(1).reduce((total, amount) => total + amount, 1);
  return amounts(2).reduce((total, amount) => total * (1 + amount), added * scale);
}

function find(bot: Bot, name: string, exceptKey?: string): Attribute | undefined {
  const { attributes = {} } = (bot as unknown as Mover).entity;
  for (const key in attributes)
    if (key !== exceptKey && plainName(key) === name) return attributes[key];
  return undefined;
}

/** With its modifiers; undefined if the server has not sent it. */
export function attributeValue(bot: Bot, name: string): number | undefined {
  const attribute = find(bot, name);
  return attribute && valueOf(attribute);
}

/** mineflayer-physics-util works out the potions' share of the speed itself, from the effects. */
const physicsModifiers = (bot: Bot, attribute: Attribute) =>
  withoutSprinting(attribute).filter(({ uuid }) => !(usesPhysicsUtil(bot) && POTION_ID.test(uuid)));

/** The multiple of a plain walk's speed at which the bot's physics moves it. */
function speedOf(bot: Bot): number {
  const { physics, entity } = bot as unknown as Mover;
  const attribute = entity.attributes?.[physics.movementSpeedAttribute];
  const speed = attribute
    ? valueOf({ ...attribute, modifiers: physicsModifiers(bot, attribute) })
    : physics.playerSpeed;
  const potions = (1 + 0.2 * effectLevel(bot, 'Speed')) * (1 - 0.15 * effectLevel(bot, 'Slowness'));
  return (speed / PLAIN.speed) * (usesPhysicsUtil(bot) ? potions : 1);
}

/** Gives the bot's physics the server's speed, times `factor`. In most versions the physics looks
 * for it under another key than the one that it arrives with. */
export function applySpeed(bot: Bot, factor: number): void {
  const { physics, entity } = bot as unknown as Mover;
  const key = physics.movementSpeedAttribute;
  const sent = find(bot, 'movement_speed', key) ?? entity.attributes?.[key];
  if (!sent && factor === 1) return;
  const modifiers = (sent ? physicsModifiers(bot, sent) : []).filter(
    ({ uuid }) => uuid !== SPEED_FACTOR_ID,
  );
  if (factor !== 1) modifiers.push({ uuid: SPEED_FACTOR_ID, amount: factor - 1, operation: 2 });
  (entity.attributes ??= {})[key] = { value: sent?.value ?? physics.playerSpeed, modifiers };
}

/** Where mineflayer-physics-util looks for an attribute. minecraft-data's types are wrong here. */
const physicsKey = (bot: Bot, name: string) =>
  (bot.registry.attributesByName[name] as unknown as { resource: string } | undefined)?.resource ??
  '';

/** Passes the server's attributes on, to each physics those that it can heed. */
export function applyAttributes(bot: Bot): void {
  const { physics, entity } = bot as unknown as Mover;
  applySpeed(bot, 1);
  // mineflayer's own creative flight sets the gravity to 0.
  if (physics.gravity !== 0) physics.gravity = attributeValue(bot, 'gravity') ?? physics.gravity;
  physics.stepHeight = attributeValue(bot, 'step_height') ?? physics.stepHeight;
  for (const name of ['jumpStrength', 'stepHeight']) {
    const key = physicsKey(bot, name);
    const sent = key && find(bot, plainName(name), key);
    if (sent && entity.attributes) entity.attributes[key] = { value: valueOf(sent), modifiers: [] };
  }
}

/** What the attributes do to the bot in its own physics, within the ranges of a ww_effects. */
export function attributeEffects(bot: Bot) {
  const { physics, entity } = bot as unknown as Mover;
  const heeded = (name: string) => entity.attributes?.[physicsKey(bot, name)]?.value;
  const { jump, gravity, stepHeight }: Partial<typeof PLAIN> = usesPhysicsUtil(bot)
    ? { jump: heeded('jumpStrength'), stepHeight: heeded('stepHeight') }
    : physics;
  const excess = (value: number | undefined, plain: number, most: number) =>
    Math.min(Math.max((value ?? plain) - plain, -1), most);
  return {
    extraSpeed: excess(speedOf(bot), 1, 100),
    extraJump: excess(jump, PLAIN.jump, 2),
    extraGravity: excess(gravity, PLAIN.gravity, 2),
    extraStepHeight: excess(stepHeight, PLAIN.stepHeight, 10),
    extraSafeFall: (attributeValue(bot, 'safe_fall_distance') ?? PLAIN.safeFall) - PLAIN.safeFall,
  };
}
