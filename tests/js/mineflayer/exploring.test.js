// Ground that the bot cannot see.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { goals, pathfinder } from 'wendway/mineflayer';

import { regionOf } from '../regions.js';
import { scratchFolder } from '../support.js';
import { GROUND, at, landOf } from './land.js';
import { createRefereedBot } from './refereed-bot.js';
import { botAmong, physics, test, walk } from './setup.js';

/** A bot that sees one chunk each way round its own. */
function shortSighted(boxes) {
  const bot = createRefereedBot('1.21.4', { physics });
  pathfinder(bot);
  bot.streamChunks(landOf(bot.registry, [GROUND, ...boxes]), 1);
  return bot;
}

function statusOf({ pathfinder }, from, to) {
  const goal = new goals.GoalBlock(...to);
  const results = [...pathfinder.getPathFromTo(pathfinder.movements, at(...from), goal)];
  return results.at(-1).result.status;
}

test('a block that has left the view is still gone to', async () => {
  const bot = shortSighted([['diamond_ore', [-5, 5, 3]]]);
  await walk(bot, new goals.GoalXZ(50, 0));
  assert.equal(bot.blockAt(at(-5, 5, 3)), null);
  await bot.through(bot.wendway.goTo({ block: 'diamond_ore' }));
  assert.ok(bot.entity.position.distanceTo(at(-4.5, 5, 3.5)) < 1.3);
});

test('what is remembered outlasts a death, but not a change of world', async () => {
  const bot = botAmong();
  bot.world.unloadColumn(1, 0);
  await bot.waitForTicks(2);
  const statuses = [['death', 'respawn'], ['respawn']].map((events) => {
    events.forEach((event) => bot.emit(event));
    return statusOf(bot, [0, 5, 0], [20, 5, 8]);
  });
  assert.deepEqual(statuses, ['success', 'noPath']);
});

test('a save is planned on wherever the bot has not seen the world', () => {
  const save = scratchFolder();
  mkdirSync(join(save, 'region'));
  writeFileSync(join(save, 'region/r.0.0.mca'), regionOf('minecraft:stone'));
  const bot = createRefereedBot('1.21.4', { physics });
  pathfinder(bot);
  const plateau = landOf(bot.registry, [['stone', [-16, 15, 0], [15, 15, 15]]]);
  bot.world.setColumn(-1, 0, plateau(-1, 0));
  const status = () => statusOf(bot, [-3, 16, 3], [9, 16, 3]);
  assert.equal(status(), 'noPath');
  bot.wendway.useSave(save);
  assert.equal(status(), 'success');
  bot.world.setColumn(0, 0, landOf(bot.registry, [GROUND])(0, 0));
  assert.equal(status(), 'noPath');
  assert.throws(() => bot.wendway.useSave(join(save, 'absent')), { name: 'IoError' });
});

const WALL = ['bedrock', [10, 5, -50], [10, 8, 50]];

test('a wall that is wider than the view is gone round, unless exploring is off', async () => {
  const [bot, goal] = [shortSighted([WALL]), new goals.GoalBlock(20, 5, 0)];
  bot.wendway.exploreRadius = 0;
  await assert.rejects(walk(bot, goal), { name: 'NoPath' });
  bot.wendway.exploreRadius = 512;
  assert.deepEqual(await walk(bot, goal), [20, 5, 0]);
  assert.ok(bot.ticks < 900, `${bot.ticks} ticks`);
});

test('a known block and a goal of several parts are explored toward too', async () => {
  const near = (range) => new goals.GoalNear(20, 5, 0, range);
  const ring = new goals.GoalCompositeAll([new goals.GoalInvert(near(1)), near(2)]);
  for (const goal of [ring, { block: 'diamond_ore' }]) {
    const bot = shortSighted([WALL, ['diamond_ore', [20, 5, 0]]]);
    await bot.through(bot.wendway.goTo(goal));
    assert.ok(bot.entity.position.distanceTo(at(20.5, 5, 0.5)) < 2.1);
  }
});

test("a height and a user's goal are explored for too", async () => {
  const isPast = { isEnd: ({ x }) => x >= 20, heuristic: ({ x }) => 20 - x };
  assert.equal((await walk(shortSighted([WALL]), isPast))[0], 20);
  const bot = shortSighted([['stone', [-50, 5, 20]]]);
  bot.wendway.exploreRadius = 60;
  assert.deepEqual(await walk(bot, new goals.GoalY(6)), [-50, 6, 20]);
  await assert.rejects(walk(bot, new goals.GoalY(9)), { name: 'NoPath' });
});

test('a bot flees farther than it can see', async () => {
  const bot = shortSighted([]);
  const [x, , z] = await walk(bot, new goals.GoalInvert(new goals.GoalNear(0, 5, 0, 50)));
  assert.ok(Math.hypot(x, z) > 50);
});

test('a bot in a pen that is larger than its view gives up once it has seen the walls', async () => {
  const bot = shortSighted([
    ['bedrock', [-36, 5, -36], [36, 8, 36]],
    ['air', [-35, 5, -35], [35, 8, 35]],
  ]);
  await assert.rejects(walk(bot, new goals.GoalXZ(200, 0)), { message: /no path/ });
});
