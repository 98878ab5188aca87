// The package in mineflayer-pathfinder's place.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { test } from 'node:test';

import peer from 'mineflayer-pathfinder';
import { Movements, goals, pathfinder } from 'wendway';
import * as plugin from 'wendway/mineflayer';

import { root } from '../support.js';
import { at } from './land.js';
import { botAmong, walk } from './setup.js';

const require = createRequire(import.meta.url);

test("the main entry and the paths under lib give the plugin's own classes", () => {
  for (const ending of ['', '.js']) {
    const [Move, PeerMove] = ['wendway', 'mineflayer-pathfinder'].map((name) =>
      require(`${name}/lib/move${ending}`),
    );
    const fields = [1.5, 2, -3.5, 4, 5, [at(1, 1, 1)], [], true];
    const move = new Move(...fields);
    assert.deepEqual({ ...move, hash: move.hash }, { ...new PeerMove(...fields) });
    assert.equal(require(`wendway/lib/goals${ending}`).GoalNear, plugin.goals.GoalNear);
    assert.equal(require(`wendway/lib/movements${ending}`), plugin.Movements);
  }
  assert.deepEqual([Movements, goals.GoalY], [plugin.Movements, plugin.goals.GoalY]);
});

test('the main entry loads none of the plugin until it is used', () => {
  const program = "require('wendway'); console.log(Object.keys(require.cache).join('\\n'))";
  const loaded = execFileSync(process.execPath, ['-e', program], { cwd: root, encoding: 'utf8' });
  assert.deepEqual(loaded.match(/(mineflayer|vec3)\/.*/g), ['mineflayer/drop-in/index.js']);
});

test('a bot that loads the plugin under two names has it once', () => {
  const bot = botAmong();
  const first = bot.pathfinder;
  pathfinder(bot);
  assert.equal(bot.pathfinder, first);
});

test('a goal with no range has a range of 0', async () => {
  const bot = botAmong();
  for (const from of [goals, peer.goals]) {
    assert.deepEqual(await walk(bot, new from.GoalNear(3, 5, 0)), [3, 5, 0]);
    assert.deepEqual(await walk(bot, new from.GoalNearXZ(3, 3)), [3, 5, 3]);
    assert.deepEqual(await walk(bot, new from.GoalFollow({ position: at(0, 5, 0) })), [0, 5, 0]);
  }
});
