// Corrections to the physics that moves the bot, where a server would refuse what it does.
import { applyAttributes } from './attributes.js';
import { usesPhysicsUtil, type Bot } from './bot.js';
import type { Block } from './movements.js';
import type { WorldCopy } from './world-copy.js';

/** The game's player is 0.6 wide as a float, which is a little more than 0.6. Paper sets back a
 * player who overlaps a block by that much, as one of exactly 0.6 does who touches it. */
const BODY = { playerHalfWidth: 0.30001, playerHeight: 1.80001 };
const PRISMARINE_BODY = { playerHalfWidth: 0.3, playerHeight: 1.8 };
/** The sides of collision boxes lie on a grid of 32nds. */
const GRID = 32;
/** Covers the widening, and rounding. */
const LARGEST_OVERLAP = 2e-5;
const CLEARANCE = 1e-9;

/** Blocks whose shape depended on their neighbours while ids were numbers. */
const JOINS_NEIGHBOURS = /(door|fence|wall|pane|bars|stairs)$/;

/** prismarine-physics lets a body pass through a wall that it already overlaps. The widened body does
 * overlap one when the server puts the bot against it, so it is moved out. */
function leaveWalls(bot: Bot): void {
  const { position } = bot.entity;
  const { playerHalfWidth } = bot.physics as unknown as typeof BODY;
  if (playerHalfWidth !== BODY.playerHalfWidth || usesPhysicsUtil(bot)) return;
  for (const axis of ['x', 'z'] as const)
    for (const side of [-1, 1]) {
      const edge = position[axis] + side * playerHalfWidth;
      const overlap = side * (edge - Math.round(edge * GRID) / GRID);
      if (overlap > 0 && overlap < LARGEST_OVERLAP) position[axis] -= side * (overlap + CLEARANCE);
    }
}

/** A size that the user has set stays. */
function widenBody(bot: Bot): void {
  const physics = bot.physics as unknown as typeof BODY;
  for (const name of ['playerHalfWidth', 'playerHeight'] as const)
    if (physics[name] === PRISMARINE_BODY[name]) physics[name] = BODY[name];
}

/** Before 1.13 prismarine-block shapes a block by its own number alone, so that the upper half of a
 * door stands across the open doorway. The copy of the world knows the real shapes. */
function correctShapes({ world }: Bot, currentCopy: () => WorldCopy | undefined): void {
  const getBlock = world.getBlock.bind(world);
  world.getBlock = (position) => {
    const block: Block | null = getBlock(position);
    if (block && JOINS_NEIGHBOURS.test(block.name))
      block.shapes = currentCopy()?.shapesAt(block.position) ?? block.shapes;
    return block;
  };
}

const awaitedBlocks = new WeakMap<Bot['world'], Set<Block['position']>>();

function awaitedBlocksOf(world: Bot['world']): Set<Block['position']> {
  const known = awaitedBlocks.get(world);
  if (known) return known;
  const cells = new Set<Block['position']>();
  const getBlock = world.getBlock.bind(world);
  world.getBlock = (position) => {
    const block: Block | null = getBlock(position);
    for (const cell of cells) if (block?.position.equals(cell)) block.shapes = [[0, 0, 0, 1, 1, 1]];
    return block;
  };
  awaitedBlocks.set(world, cells);
  return cells;
}

/** The game's client stands on a block as soon as it has set it. mineflayer waits for the server's
 * word, and at a long ping would fall into the block first. So the cell is solid until `answer`. */
export function predictBlock(
  bot: Bot,
  cell: Block['position'],
  answer: Promise<void>,
): Promise<void> {
  const cells = awaitedBlocksOf(bot.world);
  cells.add(cell);
  return answer.finally(() => cells.delete(cell));
}

export function correctPhysics(bot: Bot, currentCopy: () => WorldCopy | undefined): void {
  widenBody(bot);
  const leave = () => bot.entity?.position && leaveWalls(bot);
  leave();
  // Rounding, too, can leave an overlap after a tick.
  bot.prependListener('physicsTick', leave);
  bot.on('forcedMove', leave);
  if (bot.entity) applyAttributes(bot);
  bot.on('entityAttributes', (entity) => void (entity === bot.entity && applyAttributes(bot)));
  if (!currentCopy()?.table.numeric) return;
  if (bot.world) correctShapes(bot, currentCopy);
  else bot.once('chunkColumnLoad', () => correctShapes(bot, currentCopy));
}
