import assert from 'node:assert/strict';
import { createRequire } from 'node:module';

import peer from 'mineflayer-pathfinder';
import * as plugin from 'wendway/mineflayer';

import { at, cellsOf } from './land.js';
import { botAmong, cellOf, test, walk } from './setup.js';

const { goals } = plugin;
const STONE = ['stone', [12, 5, 7]];

const examples = (from, world) => {
  const [near, column] = [new from.GoalNear(9, 6, 4, 3.5), new from.GoalNearXZ(11, 6, 2)];
  return [
    new from.GoalBlock(9.7, 5.2, -4.1),
    near,
    column,
    new from.GoalXZ(-7, 3),
    new from.GoalY(6),
    new from.GoalGetToBlock(12, 5, 7),
    new from.GoalFollow({ position: at(-9.5, 5, 2.5) }, 2),
    new from.GoalCompositeAny([near, new from.GoalXZ(20, 20)]),
    new from.GoalCompositeAll([near, column]),
    new from.GoalInvert(new from.GoalNear(0, 5, 0, 6)),
    new from.GoalPlaceBlock(at(12, 6, 7), world, {}),
    new from.GoalPlaceBlock(at(11, 5, 7), world, { half: 'top', facing: 'west', range: 4 }),
  ];
};

test('require and import give the same objects, and every class of the peer', () => {
  const required = createRequire(import.meta.url)('wendway/mineflayer');
  for (const name of Object.keys(peer)) assert.equal(required[name], plugin[name]);
  for (const name of Object.keys(peer.goals)) assert.equal(goals[name].name, name);
});

test('goals have the fields and ends of mineflayer-pathfinder', () => {
  const { world } = botAmong([STONE]);
  const theirs = examples(peer.goals, world);
  for (const [i, goal] of examples(goals, world).entries()) {
    assert.deepEqual(Object.keys(goal).sort(), Object.keys(theirs[i]).sort());
    for (const cell of cellsOf([-12, 5, -6], [14, 7, 8])) {
      const place = `${goal.constructor.name} ${i} at ${cell}`;
      assert.equal(goal.isEnd(cell), theirs[i].isEnd(cell), place);
      assert.ok(Math.abs(goal.heuristic(cell) - theirs[i].heuristic(cell)) < 1e-9, place);
    }
  }
});

for (const [owner, from] of Object.entries({ ours: goals, "mineflayer-pathfinder's": peer.goals }))
  test(`a bot reaches each kind of goal: ${owner}`, async () => {
    const bot = botAmong([STONE]);
    const lookAt = new from.GoalLookAtBlock(at(12, 5, 7), bot.world);
    for (const goal of [...examples(from, bot.world), lookAt]) {
      bot.standAt(at(0, 5, 0));
      assert.ok(goal.isEnd(at(...(await walk(bot, goal)))), goal.constructor.name);
    }
    bot.standAt(at(0, 5, 0));
    assert.ok(lookAt.isEnd(at(...(await walk(bot, new from.GoalBreakBlock(12, 5, 7, bot.world))))));
  });

test('a path to a standard goal costs the same as when only its isEnd is known', () => {
  const bot = botAmong([STONE, ['bedrock', [5, 5, -3], [5, 7, 6]]]);
  const cost = (goal) => bot.pathfinder.getPathTo(bot.pathfinder.movements, goal).cost;
  bot.pathfinder.tickTimeout = Infinity;
  for (const goal of [
    ...examples(goals, bot.world),
    new goals.GoalLookAtBlock(at(12, 5, 7), bot.world),
  ])
    assert.equal(cost(goal), cost({ isEnd: (node) => goal.isEnd(node), heuristic: () => 0 }));
});

test("a user's subclass decides where to end, when to plan again and when to give up", async () => {
  class Diagonal extends goals.GoalBlock {
    isEnd = (node) => node.x === this.x && node.z === this.x;
    hasChanged = () => this.x === 20 && bot.ticks > 5 && Boolean((this.x = -6));
    isValid = () => bot.health === 20;
  }
  const bot = botAmong();
  assert.deepEqual(await walk(bot, new Diagonal(20, 5, 0)), [-6, 5, -6]);
  bot.health = 19;
  await assert.rejects(walk(bot, new Diagonal(9, 5, 0)), { name: 'PathStopped' });
});

test('a goal on a slab may name its cell or the one above', async () => {
  const bot = botAmong([['oak_slab', [6, 5, 0]]]);
  for (const y of [5, 6]) {
    bot.standAt(at(0, 5, 0));
    await walk(bot, new goals.GoalBlock(6, y, 0));
    assert.equal(bot.entity.position.y, 5.5);
  }
});

test('a height is reached by digging or by building', async () => {
  const bot = botAmong([['dirt', [-9, 0, -9], [9, 4, 9]]]);
  bot.give('dirt', 9);
  for (const y of [2, 10]) assert.equal((await walk(bot, new goals.GoalY(y)))[1], y);
});

test('a buried block is dug toward until it is in reach', async () => {
  const bot = botAmong([['dirt', [4, 5, -8], [20, 12, 8]]]);
  const end = await walk(bot, new peer.goals.GoalLookAtBlock(at(9, 6, 0), bot.world));
  assert.ok(new goals.GoalLookAtBlock(at(9, 6, 0), bot.world).isEnd(at(...end)));
});

test('a deep goal is set out for within ten ticks, and dug to by a shaft', async () => {
  const ore = at(9, 8, -7);
  for (const goalFor of [
    () => new goals.GoalY(8),
    () => new goals.GoalGetToBlock(...ore.toArray()),
    (bot) => new goals.GoalLookAtBlock(ore, bot.world),
    () => ({ block: 'iron_ore' }),
  ]) {
    const bot = botAmong([
      ['stone', [-16, 5, -16], [15, 34, 15]],
      ['iron_ore', ore.toArray()],
    ]);
    bot.standAt(at(-3, 35, 4));
    bot.give('diamond_pickaxe');
    const arrival = bot.wendway.goTo(goalFor(bot));
    await bot.until(() => bot.controlState.forward || bot.pathfinder.isMining(), 10);
    await bot.through(arrival);
    assert.ok(bot.referee.hands.dug.length < 32, `${bot.referee.hands.dug.length} blocks dug`);
  }
});

test('an item in mid-air is followed to the place under it', async () => {
  const goal = new goals.GoalFollow({ position: at(6.5, 6.2, 3.5) }, 0);
  assert.deepEqual(await walk(botAmong(), goal), [6, 5, 3]);
});

test('an entity out of reach is given a while to come down', async () => {
  const [bot, entity] = [botAmong(), { position: at(0, 15, 0) }];
  await assert.rejects(walk(bot, new goals.GoalFollow(entity, 1)), { name: 'NoPath' });
  const landing = bot.ticks + 20;
  bot.on('physicsTick', () => bot.ticks === landing && entity.position.set(5, 5, 0));
  assert.deepEqual(await walk(bot, new goals.GoalFollow(entity, 1)), [4, 5, 0]);
});

test('an entity that keeps moving out of reach is given up', async () => {
  const [bot, entity] = [botAmong(), { position: at(0, 15, 0) }];
  bot.on('physicsTick', () => (entity.position.x = 9 * Math.sin(bot.ticks / 20)));
  await assert.rejects(walk(bot, new goals.GoalFollow(entity, 1)), { name: 'NoPath' });
});

test('a goal that always says it has moved still lets a long search end', async () => {
  const bot = botAmong();
  Object.assign(bot.pathfinder, { tickTimeout: 0, thinkTimeout: 1e6 });
  const isEnd = (node) => node.x === 20 && node.z === 0;
  const goal = { isEnd, heuristic: () => 0, hasChanged: () => true };
  assert.deepEqual(await walk(bot, goal), [20, 5, 0]);
});

test('a goal whose fields are changed on the way is reached where it now is', async () => {
  const [bot, goal] = [botAmong(), new goals.GoalBlock(8, 5, 0)];
  bot.once('path_update', () => (goal.z = 6));
  assert.deepEqual(await walk(bot, goal), [8, 5, 6]);
});

test("a user's class may have the name of a standard one", async () => {
  class GoalBlock extends goals.GoalBlock {
    isEnd(node) {
      return node.x === this.x + 2 && node.z === this.z;
    }
  }
  assert.deepEqual(await walk(botAmong(), new GoalBlock(5, 5, 5)), [7, 5, 5]);
});

test('each part of a large composite is asked about its own places', async () => {
  const near = (z) => new goals.GoalNear(20, 5, z, 1);
  const own = new goals.GoalInvert(new goals.GoalNear(0, 5, 0, 25));
  const parts = [own, ...Array.from({ length: 300 }, (_, i) => near(-30 + (i % 9))), near(0)];
  assert.deepEqual(await walk(botAmong(), new goals.GoalCompositeAny(parts)), [19, 5, 0]);
});

test('a dynamic goal stays, and is walked to again after it moves or the bot is moved', async () => {
  const bot = botAmong();
  const entity = { position: at(8, 5, 0) };
  const isClose = () =>
    !bot.pathfinder.isMoving() && at(...cellOf(bot)).distanceTo(entity.position) <= 1;
  bot.on('goal_reached', () => assert.fail('a dynamic goal is never reached for good'));
  bot.pathfinder.setGoal(new goals.GoalFollow(entity, 1), true);
  await bot.until(isClose);
  entity.position = at(8, 5, 9);
  await bot.until(isClose);
  bot.standAt(at(-5, 5, 0));
  await bot.until(isClose);
});

test('goTo keeps its distances', async () => {
  const bot = botAmong([STONE]);
  const goTo = (...order) => bot.through(bot.wendway.goTo(...order)).then(() => cellOf(bot));
  assert.deepEqual(await goTo([10, 5, 0], { tolerance: 3 }), [7, 5, 0]);
  const away = await goTo(at(8.5, 5, 0.5), { minDistance: 2 });
  assert.equal(at(...away).manhattanDistanceTo(at(8, 5, 0)), 2);
  const [x, y, z] = await goTo(at(12, 5, 7), { tolerance: 1, minDistanceXZ: 1 });
  assert.deepEqual([Math.abs(x - 12) + Math.abs(z - 7), y], [1, 5]);
});

test('goTo changes the pace for one goal only', async () => {
  const bot = botAmong();
  const ticks = async (options) => {
    bot.standAt(at(0, 5, 0));
    const before = bot.ticks;
    await bot.through(bot.wendway.goTo([28, 5, 0], options));
    return bot.ticks - before;
  };
  const walking = await ticks({ sprint: false });
  const halved = await ticks({ sprint: false, speedFactor: 0.5 });
  assert.ok(Math.abs(halved / walking - 2) < 0.2, `${halved} and ${walking}`);
  assert.ok((await ticks()) < 0.8 * walking);
});

test('goTo finds the cheapest block of some kinds, or says that there is none', async () => {
  const bot = botAmong([
    ['dirt', [-32, 5, 3], [31, 12, 31]],
    ['iron_ore', [0, 5, 9]],
    ['deepslate_iron_ore', [-14, 5, 4]],
  ]);
  const goTo = (block) => bot.through(bot.wendway.goTo({ block })).then(() => cellOf(bot));
  assert.deepEqual(await goTo(['iron_ore', 'deepslate_iron_ore']), [-14, 5, 3]);
  await assert.rejects(goTo('beacon'), { name: 'NoPath', message: /no such block/ });
  for (const bad of ['no_such_ore', [], 5])
    await assert.rejects(goTo(bad), { name: 'BadArgumentError' });
});
