import assert from 'node:assert/strict';

import peer from 'mineflayer-pathfinder';
import { goals } from 'wendway/mineflayer';

import { at, corridor } from './land.js';
import { botAmong, test, walk } from './setup.js';

const END = new goals.GoalBlock(28, 5, 0);
const spawn = (bot, name, place) => bot.arrange((referee) => referee.spawn(name, place));

/** The least distance to a mob on the way to END. `move` is called in each tick. */
async function closestPass(bot, mob, move = () => {}) {
  let least = Infinity;
  const watch = () => {
    move();
    least = Math.min(least, bot.entity.position.distanceTo(bot.entities[mob.id].position));
  };
  bot.on('physicsTick', watch);
  assert.deepEqual(await walk(bot, END), [28, 5, 0]);
  bot.off('physicsTick', watch);
  return least;
}

test('each kind of mob is passed at its own distance', async () => {
  const passAt = (name, Kind) => {
    const bot = botAmong();
    if (Kind) bot.pathfinder.setMovements(new Kind(bot));
    else bot.pathfinder.movements.keepAway.skeleton = { radius: 10, cost: 30 };
    bot.pathfinder.movements.entitiesToAvoid.add('creeper');
    return closestPass(bot, spawn(bot, name, at(14.5, 5, 0.5)));
  };
  const distances = [
    await passAt('cow'),
    await passAt('creeper'),
    await passAt('creeper', peer.Movements),
    await passAt('skeleton'),
  ];
  assert.ok(
    [0, 6, 6, 10].every((radius, i) => Math.abs(distances[i] - radius) < (radius ? 1 : 2)),
    `${distances}`,
  );
});

test("a mob's name from before 1.11 counts as today's", async () => {
  const bot = botAmong();
  bot.pathfinder.movements.keepAway.cave_spider = { radius: 6, cost: 30 };
  const mob = spawn(bot, 'cave_spider', at(14.5, 5, 0.5));
  bot.entities[mob.id].name = 'CaveSpider';
  assert.ok((await closestPass(bot, mob)) > 5);
});

test('a mob that walks into the way, or appears there, is gone round', async () => {
  for (const speed of [0.2, 30]) {
    const bot = botAmong();
    bot.pathfinder.movements.entitiesToAvoid.add('creeper');
    const mob = spawn(bot, 'creeper', at(18.5, 5, 10.5));
    const move = () => mob.moveTo(at(18.5, 5, Math.max(10.5 - speed * bot.ticks, 0.5)));
    const least = await closestPass(bot, mob, move);
    assert.ok(least > 3, `${least}`); // where a creeper lights its fuse
  }
});

test('a mob that crosses the way or circles on it is kept at its radius', async () => {
  const tracks = [
    (tick) => [16.5, 0.1 * (tick - 55)],
    (tick) => [16.5, 0.2 * (tick - 55)],
    (tick) => [16.5 + 0.1 * (tick - 45), 0.2 * (45 - tick)],
    (tick) => [15 + 5 * Math.cos(tick / 20), 5 * Math.sin(tick / 20)],
  ];
  const bot = botAmong();
  bot.pathfinder.movements.entitiesToAvoid.add('creeper');
  const mob = spawn(bot, 'creeper', at(16.5, 5, -9));
  for (const track of tracks) {
    bot.standAt(at(0, 5, 0));
    const start = bot.ticks;
    const least = await closestPass(bot, mob, () => {
      const [x, z] = track(bot.ticks - start);
      if (bot.ticks % 3 === 0) mob.moveTo(at(x, 5, z)); // as often as a server tells
    });
    assert.ok(least > 5, `${track}: ${least}`);
  }
});

test('a mob that always blocks the way does not hold the bot up for ever', async () => {
  const bot = botAmong();
  bot.pathfinder.movements.keepAway.zombie = {};
  const mob = spawn(bot, 'zombie', at(14.5, 5, 0.5));
  await closestPass(bot, mob, () => mob.moveTo(at(14.5, 5, bot.entity.position.z)));
  assert.ok(bot.ticks < 400, `${bot.ticks} ticks`);
});

test('a mob that is followed, or that there is no way round, is no obstacle', async () => {
  const bot = botAmong(corridor(28));
  bot.pathfinder.movements.keepAway.zombie = {};
  const { id } = spawn(bot, 'zombie', at(14.5, 5, 0.5));
  assert.deepEqual(await walk(bot, END), [28, 5, 0]);
  assert.deepEqual(await walk(bot, new goals.GoalFollow(bot.entities[id], 2)), [16, 5, 0]);
  bot.pathfinder.movements.keepAway.zombie.radius = 'far';
  await assert.rejects(walk(bot, END), { name: 'BadArgumentError' });
});

test('no block is set in an entity, or dug from under one', () => {
  const statusOf = ({ pathfinder }, goal, settings) =>
    pathfinder.getPathTo(Object.assign(pathfinder.movements, settings), goal).status;
  const shaft = botAmong(corridor(0));
  shaft.give('dirt', 4);
  spawn(shaft, 'cow', at(0.5, 5, 0.5));
  const lid = botAmong([...corridor(1), ['dirt', [1, 5, 0], [1, 6, 0]]]);
  spawn(lid, 'chicken', at(1.5, 7, 0.5));
  const [up, along] = [new goals.GoalBlock(0, 7, 0), new goals.GoalBlock(1, 5, 0)];
  for (const bot of [shaft, lid]) bot.pathfinder.tickTimeout = Infinity;
  const statuses = [
    statusOf(shaft, up),
    statusOf(shaft, up, { allowEntityDetection: false }),
    statusOf(lid, along),
    statusOf(lid, along, { dontMineUnderFallingBlock: false }),
  ];
  assert.deepEqual(statuses, ['noPath', 'success', 'noPath', 'success']);
});
