import assert from 'node:assert/strict';

import { goals, pathfinder } from 'wendway/mineflayer';

import { at } from './land.js';
import { createRefereedBot } from './refereed-bot.js';
import { botAmong, cellOf, eventsOf, pressed, test, walk } from './setup.js';

const { GoalBlock, GoalNear, GoalXZ, GoalY } = goals;
const CELL = [
  ['bedrock', [9, 5, -1], [11, 7, 1]],
  ['air', [10, 5, 0], [10, 6, 0]],
];

/** A bot at speed, and the promise of its goal. */
async function underWay() {
  const bot = botAmong();
  const [events, promise] = [eventsOf(bot), bot.pathfinder.goto(new GoalBlock(30, 5, 0))];
  promise.catch(() => {});
  await bot.until(() => bot.entity.position.x > 3);
  assert.ok(bot.pathfinder.isMoving() && pressed(bot).length > 0);
  return { bot, events, promise };
}

test('goto tells of its progress and ends at rest', async () => {
  const { bot, events, promise } = await underWay();
  await bot.through(promise);
  assert.deepEqual(events, ['goal_updated', 'path_update success', 'goal_reached']);
  assert.ok(bot.entity.position.distanceTo(at(30.5, 5, 0.5)) < 0.2);
  assert.deepEqual(
    [pressed(bot), bot.pathfinder.goal, bot.pathfinder.isMoving()],
    [[], null, false],
  );
});

test('a new goal rejects the old one', async () => {
  const { bot, events, promise } = await underWay();
  assert.deepEqual(await walk(bot, new GoalBlock(0, 5, 9)), [0, 5, 9]);
  await assert.rejects(promise, { name: 'GoalChanged' });
  assert.deepEqual(events.slice(2, 4), ['goal_updated', 'path_reset goal_updated']);
});

test('a listener to goal_reached may set the next goal', async () => {
  const bot = botAmong();
  bot.once('goal_reached', () => bot.pathfinder.setGoal(new GoalBlock(4, 5, 6)));
  await walk(bot, new GoalBlock(4, 5, 0));
  await bot.until(() => !bot.pathfinder.goal);
  assert.deepEqual(cellOf(bot), [4, 5, 6]);
});

test('goto resolves though its goal is made dynamic', async () => {
  const { bot, promise } = await underWay();
  bot.pathfinder.setGoal(bot.pathfinder.goal, true);
  await bot.through(promise);
  assert.deepEqual([cellOf(bot), bot.pathfinder.goal?.x], [[30, 5, 0], 30]);
});

test('a bot may look about whenever isMoving is false', async () => {
  const bot = botAmong();
  bot.entity.position.x += 0.3;
  bot.on('physicsTick', () => {
    if (!bot.pathfinder.isMoving()) assert.deepEqual(pressed(bot), []);
  });
  assert.deepEqual(await walk(bot, new GoalNear(0, 5, 0, 2)), [0, 5, 0]);
});

test('stop comes to rest first, and setGoal(null) does not wait', async () => {
  const { bot, events, promise } = await underWay();
  bot.pathfinder.stop();
  await assert.rejects(bot.through(promise), { name: 'PathStopped' });
  assert.deepEqual([events.at(-1), bot.entity.onGround, pressed(bot)], ['path_stop', true, []]);
  const other = await underWay();
  other.bot.pathfinder.setGoal(null);
  assert.deepEqual(pressed(other.bot), []);
  await assert.rejects(other.promise, { name: 'GoalChanged' });
});

test('a stop with no goal does not spoil the next one', async () => {
  const bot = botAmong();
  bot.pathfinder.stop();
  assert.deepEqual(await walk(bot, new GoalBlock(4, 5, 0)), [4, 5, 0]);
});

test('a sealed goal is NoPath for goto, and for setGoal is tried again when it opens', async () => {
  const bot = botAmong(CELL);
  for (const goal of [new GoalBlock(10, 5, 0), new GoalBlock(10, 7, 0), new GoalNear(10, 5, 0, 1)])
    await assert.rejects(walk(bot, goal), { name: 'NoPath' });
  assert.deepEqual(cellOf(bot), [0, 5, 0]);
  bot.pathfinder.setGoal(new GoalBlock(10, 5, 0));
  await bot.waitForTicks(80);
  assert.deepEqual(cellOf(bot), [8, 5, 0]);
  for (const y of [5, 6]) bot.setBlock(at(9, y, 0), 'air');
  await bot.until(() => !bot.pathfinder.goal);
  assert.deepEqual(cellOf(bot), [10, 5, 0]);
});

test('a search that leads nowhere in its time is a Timeout', async () => {
  const bot = botAmong();
  bot.pathfinder.thinkTimeout = 1;
  await assert.rejects(walk(bot, { isEnd: () => false, heuristic: () => 0 }), { name: 'Timeout' });
});

test('goto settles even when the ticks have stopped', async (t) => {
  t.mock.timers.enable({ apis: ['setInterval'] });
  const promise = botAmong().pathfinder.goto(new GoalBlock(4, 5, 0));
  t.mock.timers.tick(10_000);
  await assert.rejects(promise, { name: 'Timeout' });
});

test('bad input is a named error, and releases every key', async () => {
  const orders = [
    (bot) => bot.pathfinder.goto(new GoalBlock(NaN, 5, 0)),
    (bot) => bot.pathfinder.goto(new GoalBlock(1, 5)),
    (bot) => bot.pathfinder.goto(new GoalXZ(null, 5)),
    (bot) => bot.pathfinder.goto(new GoalY(undefined)),
    (bot) => bot.pathfinder.goto(new goals.GoalInvert(new GoalXZ(NaN, 0))),
    (bot) => bot.pathfinder.goto(),
    (bot) => bot.wendway.goTo({ x: 1, z: 2 }),
    (bot) => bot.wendway.goTo([1e9, 5, 0]),
    (bot) => bot.wendway.goTo([1, 5, 0], { tolerance: 1, minDistance: 2 }),
    (bot) => bot.wendway.goTo([1, 5, 0], { speedFactor: 0 }),
    (bot) => bot.wendway.goTo([1, 5, 0], { tolerence: 1 }),
  ];
  for (const order of orders) {
    const { bot } = await underWay();
    await assert.rejects(order(bot), { name: 'BadArgumentError' }, `${order}`);
    assert.deepEqual([pressed(bot), bot.pathfinder.goal], [[], null]);
  }
});

test('a position that turns to NaN rejects once, and the bot can go on', async () => {
  const { bot, promise } = await underWay();
  bot.entity.position.x = NaN;
  for (let i = 0; i < 2; i++) bot.emit('physicsTick');
  await assert.rejects(promise, { name: 'BadArgumentError' });
  assert.deepEqual(pressed(bot), []);
  bot.standAt(at(0, 5, 0));
  assert.deepEqual(await walk(bot, new GoalBlock(4, 5, 0)), [4, 5, 0]);
});

test("what a user's goal throws rejects its promise", async () => {
  const isEnd = (node) => node.x > 3 && assert.fail(new RangeError('too far'));
  await assert.rejects(walk(botAmong(), { isEnd, heuristic: () => 0 }), RangeError);
});

test('an unknown game version is refused when a goal is given', async () => {
  for (const version of ['1.99', '0.30c', undefined]) {
    const bot = Object.assign(createRefereedBot('1.21.4'), { version });
    pathfinder(bot);
    await assert.rejects(bot.pathfinder.goto(new GoalXZ(1, 1)), { name: 'UnknownVersion' });
  }
});

test('getPathTo gives each kind of result', () => {
  const { pathfinder } = botAmong(CELL);
  const search = (...rest) => pathfinder.getPathTo(pathfinder.movements, ...rest);
  pathfinder.tickTimeout = Infinity;
  const { status, cost, path, visitedNodes } = search(new GoalBlock(0, 5, 8));
  assert.deepEqual([status, path.length, path[7].toArray()], ['success', 8, [0.5, 5, 8.5]]);
  assert.deepEqual([path[7].hash, path[7].toBreak, path[7].toPlace], ['0,5,8', [], []]);
  assert.ok(Math.abs(cost - 8) < 0.1 && visitedNodes >= 8);
  assert.equal(search(new GoalBlock(10, 5, 0)).status, 'noPath');
  assert.equal(search(new GoalBlock(10, 5, 0)).path.at(-1).hash, '8,5,0');
  assert.equal(search(new GoalY(99), 0).status, 'timeout');
  pathfinder.searchRadius = 5;
  assert.equal(search(new GoalBlock(0, 5, 8)).status, 'noPath');
});

test('getPathFromTo yields partial paths, and searches may be interleaved', () => {
  const { pathfinder } = botAmong();
  const searches = [20, -20].map((x) => {
    const goal = { isEnd: (node) => node.x === x && node.z === 3, heuristic: () => 0 };
    const options = { tickTimeout: 0, optimizePath: false };
    return pathfinder.getPathFromTo(pathfinder.movements, at(0, 5, 3), goal, options);
  });
  for (const search of searches) assert.equal(search.next().value.result.status, 'partial');
  const ends = searches.map((search) => [...search].at(-1).result.path.at(-1).toArray());
  assert.deepEqual(ends, [
    [20, 5, 3],
    [-20, 5, 3],
  ]);
});
