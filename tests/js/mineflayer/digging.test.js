// Digging on the move, which must be quick and yet pass the server's checks.
import assert from 'node:assert/strict';

import { goals } from 'wendway/mineflayer';

import { at } from './land.js';
import { botAmong, test, walk } from './setup.js';

const DEPTH = 20;
const STONE_TICKS = 6; // with a diamond pickaxe

function atShaft(block, enchantments) {
  const bot = botAmong([
    ['bedrock', [-1, 5, -1], [1, 6 + DEPTH, 1]],
    [block, [0, 5, 0], [0, 4 + DEPTH, 0]],
    ['air', [0, 5 + DEPTH, 0], [0, 6 + DEPTH, 0]],
  ]);
  bot.give('diamond_pickaxe', 1, enchantments);
  bot.standAt(at(0, 5 + DEPTH, 0));
  return bot;
}

async function ticksWithoutSetback(bot, cell) {
  bot.on('path_reset', (reason) => assert.fail(reason));
  bot.on('diggingAborted', () => assert.fail('a dig was aborted'));
  assert.deepEqual(await walk(bot, new goals.GoalBlock(...cell)), cell);
  return bot.ticks;
}

test('the next block of a shaft is begun during the fall', async () => {
  const AIRBORNE_TICKS = 4; // of which one counts
  const ticks = await ticksWithoutSetback(atShaft('stone'), [0, 5, 0]);
  assert.ok(ticks <= DEPTH * (STONE_TICKS + AIRBORNE_TICKS - 1) + 5, `${ticks} ticks`);
});

test('a bot that has dropped down a shaft is at rest as it lands', async () => {
  const bot = atShaft('stone');
  bot.standAt(at(0.12, 5 + DEPTH, -0.07));
  let landed;
  bot.on('physicsTick', () => bot.entity.position.y === 5 && (landed ??= bot.ticks));
  assert.equal(await ticksWithoutSetback(bot, [0, 5, 0]), landed);
});

test('a floor that breaks at a blow is landed on first', async () => {
  for (const block of ['stone', 'netherrack']) {
    const bot = atShaft(block, { efficiency: 5 });
    bot.on('physicsTick', () => assert.ok(bot.entity.velocity.y > -0.5, `falls through ${block}`));
    await ticksWithoutSetback(bot, [0, 5, 0]);
  }
});

test('a dig that ends in a landing is not ahead of the server', async () => {
  const bot = atShaft('dirt');
  bot.give('diamond_shovel');
  const { dig } = bot;
  let lift = 0.15; // each dig begins with a hop that is a little longer
  bot.dig = (...block) => {
    bot.entity.velocity.y = lift += 0.02;
    return dig(...block);
  };
  assert.deepEqual(await walk(bot, new goals.GoalBlock(0, 22, 0)), [0, 22, 0]);
});

test('a tunnel takes little more than its digging', async () => {
  const bot = botAmong([
    ['bedrock', [-1, 5, -1], [DEPTH + 1, 7, 1]],
    ['stone', [1, 5, 0], [DEPTH, 6, 0]],
    ['air', [0, 5, 0], [0, 6, 0]],
  ]);
  bot.give('diamond_pickaxe');
  const ticks = await ticksWithoutSetback(bot, [DEPTH, 5, 0]);
  assert.equal(bot.referee.hands.digTicks, 2 * DEPTH * STONE_TICKS);
  assert.ok(ticks <= bot.referee.hands.digTicks + 15, `${ticks} ticks`);
});

test('a dig begins within ten ticks, though its tool takes five to come to hand', async () => {
  const bot = botAmong([['stone', [-32, 5, -32], [31, 44, 31]]]);
  // As before 1.17, where mineflayer would also leave a real timer of 20 seconds behind.
  const { equip, clock } = bot;
  bot.equip = (...item) =>
    new Promise((resolve) => clock.setTimeout(resolve, 250)).then(() => equip(...item));
  bot.give('diamond_pickaxe');
  bot.standAt(at(0, 45, 0));
  bot.pathfinder.setGoal(new goals.GoalY(8));
  await bot.until(() => bot.targetDigBlock, 10);
  bot.pathfinder.setGoal(null);
  assert.equal(bot.heldItem.name, 'diamond_pickaxe');
});

test('digs that a lagging server undoes do not shut the bot in its shaft', async () => {
  const bot = atShaft('stone');
  const undone = new Set([20, 15, 10]);
  bot.referee.isProtected = ({ y }) => undone.delete(y);
  bot.allowed.add('set back');
  assert.deepEqual(await walk(bot, new goals.GoalBlock(0, 5, 0)), [0, 5, 0]);
  assert.equal(bot.referee.hands.refusals, 3);
});
