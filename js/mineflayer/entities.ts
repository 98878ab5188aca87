// What other entities mean for a route: blocks that cannot be set or dug, and mobs to keep away from.
import { refuse, type C } from '../binding/index.js';
import type { Bot } from './bot.js';
import type { XYZCoordinates } from './move.js';
import { FORBIDDEN, TICKS_PER_BLOCK, type KeepAway, type Movements } from './movements.js';

/** For a kind that is in `entitiesToAvoid` but not in `keepAway`. */
const DEFAULT_KEEP_AWAY: KeepAway = { radius: 6, cost: 20 };
/** Entities farther off will have moved by the time that the bot is there. */
const NEAR = 48;
const MOST_CELLS = 128;

const distance = (a: XYZCoordinates, b: XYZCoordinates) =>
  Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

export function indexEntities(movements: Movements, reset = true): void {
  if (reset) movements.clearCollisionIndex();
  if (movements.allowEntityDetection) movements.updateCollisionIndex();
}

/** From `entityIntersections`: no block is set in an entity or dug from under it, and no route
 * enters one of `entitiesToAvoid`. */
export function entityBoxes(movements: Movements, from: XYZCoordinates) {
  const entries = movements.allowEntityDetection ? movements.entityIntersections : {};
  const cells = Object.entries(entries)
    .map(([key, count]) => {
      const [x, y, z] = key.split(',').map(Number);
      return { cell: { x, y, z }, count, away: distance({ x, y, z }, from) };
    })
    .filter(({ count, away }) => count > 0 && away < NEAR)
    .sort((a, b) => a.away - b.away)
    .slice(0, MOST_CELLS);
  const under = movements.dontMineUnderFallingBlock ? 1 : 0;
  const noWorkBoxes: C.ww_box[] = cells.map(({ cell }) => ({
    min: { ...cell, y: cell.y - under },
    max: cell,
  }));
  const avoidBoxes: C.ww_box[] = cells
    .filter(({ count }) => count * movements.entityCost >= FORBIDDEN)
    .map(({ cell }) => ({ min: cell, max: cell }));
  return {
    noWorkBoxes,
    noWorkBoxCount: noWorkBoxes.length,
    avoidBoxes,
    avoidBoxCount: avoidBoxes.length,
  };
}

/** mineflayer-pathfinder's own Movements has no `keepAway`. */
function ruleFor(movements: Movements, name: string): KeepAway | undefined {
  if (!Object.hasOwn(movements.keepAway ?? {}, name))
    return movements.entitiesToAvoid.has(name) ? DEFAULT_KEEP_AWAY : undefined;
  const rule = { ...DEFAULT_KEEP_AWAY, ...movements.keepAway[name] };
  for (const field of ['radius', 'cost'] as const)
    if (!(Number.isFinite(rule[field]) && rule[field] >= 0))
      refuse(`the ${field} for ${name}`, 'a number from 0', rule[field]);
  return rule;
}

/** Before 1.11 a `cave_spider` is called `CaveSpider`, and either name will do. */
const keepAwayFrom = (movements: Movements, name: string) =>
  ruleFor(movements, name) ?? ruleFor(movements, name.replace(/\B[A-Z]/g, '_$&').toLowerCase());

/** The entity that a goal follows is no threat. */
export function mobsNear(movements: Movements, bot: Bot, from: XYZCoordinates, goal: object) {
  const mobs: C.ww_mob[] = [];
  for (const entity of movements.allowEntityDetection ? Object.values(bot.entities) : []) {
    if (entity === bot.entity || ('entity' in goal && entity === goal.entity)) continue;
    const rule = keepAwayFrom(movements, entity.name ?? '');
    if (!rule) continue;
    const { x, y, z } = entity.position;
    const threat = { x, y, z, radius: rule.radius, cost: rule.cost * TICKS_PER_BLOCK };
    if (distance(threat, from) < NEAR + rule.radius) mobs.push({ id: entity.id, threat });
  }
  return mobs;
}
