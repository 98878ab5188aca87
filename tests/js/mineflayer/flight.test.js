import assert from 'node:assert/strict';

import { goals } from 'wendway/mineflayer';

import { at } from './land.js';
import { botAmong, cellOf, test, walk } from './setup.js';

const WALL = ['bedrock', [10, 5, -32], [10, 20, 31]];
const BEYOND = new goals.GoalBlock(24, 5, 3);

function creativeBot(mayFly, version) {
  const bot = botAmong([WALL], version);
  bot.arrange((referee) => referee.setGameMode('creative', mayFly));
  return bot;
}

test('a bot flies over a wall and lands, and tells the server of both', async () => {
  const [bot, told] = [creativeBot(true), new Set()];
  bot.on('physicsTick', () => bot.entity.position.y > 10 && told.add(bot.referee.movement.flying));
  assert.deepEqual(await walk(bot, BEYOND), [24, 5, 3]);
  assert.deepEqual([...told, bot.referee.movement.flying], [true, false]);
  assert.ok(bot.ticks < 150, `${bot.ticks} ticks`);
});

test('a bot hovers at a goal in mid-air until it has another, or setGoal(null)', async () => {
  const bot = creativeBot(true, '1.12.2');
  for (const x of [4, -9]) {
    await walk(bot, new goals.GoalBlock(x, 14, 2));
    await bot.waitForTicks(30);
    assert.deepEqual(cellOf(bot), [x, 14, 2]);
  }
  bot.pathfinder.setGoal(null);
  await bot.waitForTicks(30);
  assert.deepEqual([cellOf(bot), bot.referee.movement.flying], [[-9, 5, 2], false]);
});

test('a bot that may no longer fly drops and walks, except over the void', async () => {
  const bot = creativeBot(true);
  const { movements } = bot.pathfinder;
  const walkFromHover = async (floor) => {
    movements.allowFlying = true;
    await walk(bot, new goals.GoalBlock(5, 12, 5));
    bot.setBlock(at(5, 4, 5), floor);
    movements.allowFlying = false;
    return walk(bot, new goals.GoalBlock(-3, 5, 5));
  };
  assert.deepEqual(await walkFromHover('bedrock'), [-3, 5, 5]);
  await assert.rejects(walkFromHover('air'), { name: 'NoPath' });
  await bot.waitForTicks(10);
  assert.deepEqual(cellOf(bot), [5, 12, 5]);
});

test('a goal that is set in a long, slow fall is walked to after the landing', async () => {
  const bot = botAmong();
  bot.standAt(at(0, 105, 0));
  bot.arrange((referee) => referee.addEffect('SlowFalling'));
  assert.deepEqual(await walk(bot, new goals.GoalBlock(4, 5, 0)), [4, 5, 0]);
  assert.ok(bot.ticks > 200, `${bot.ticks} ticks`);
});

test('a bot does not fly unless both the server and its movements allow it', () => {
  const statusOf = ({ pathfinder }, allowFlying) => {
    pathfinder.tickTimeout = Infinity;
    return pathfinder.getPathTo(Object.assign(pathfinder.movements, { allowFlying }), BEYOND)
      .status;
  };
  const [allowed, refused] = [creativeBot(true), creativeBot(false)];
  const statuses = [statusOf(allowed, true), statusOf(allowed, false), statusOf(refused, true)];
  assert.deepEqual(statuses, ['success', 'noPath', 'noPath']);
});

test('a bot that leaves creative mode cannot fly, even if the server does not say so', async () => {
  const bot = creativeBot(true);
  bot.arrange((referee) => {
    Object.assign(referee, { gameMode: 'survival', mayFly: false });
    referee.send('game_state_change', { reason: 3, gameMode: 0 });
  });
  // One who may fly is not hurt by falls, and would leave these stairs by the side.
  for (let y = 5; y < 12; y++) bot.setBlock(at(0, y, 11 - y), 'bedrock');
  bot.standAt(at(0, 12, 0));
  assert.deepEqual(await walk(bot, new goals.GoalBlock(6, 5, 2)), [6, 5, 2]);
});
