// Real bots on a real server. The scenes run side by side, since each runs in real time.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, test } from 'node:test';

import collectBlock from 'mineflayer-collectblock';
import pvp from 'mineflayer-pvp';
import { goals } from 'wendway/mineflayer';

import { KEYS } from '../prismarine.js';
import { saveReader } from '../scenes.js';
import { conformance, data, root } from '../support.js';
import { GROUND, at, corridor, doorAt } from './land.js';
import { openScene, until } from './server.js';

const [OLD, NEW] = ['1.16.5', '1.21.4'];
const START = [0, 5, 0];

const pressed = (bot) => KEYS.filter((key) => bot.getControlState(key));
const distance = (a, b) => a.entity.position.distanceTo(b.entity.position);

/** Goes to a cell, and checks that the server too sees the bot at its centre. */
async function arrive(scene, bot, [x, y, z]) {
  await bot.pathfinder.goto(new goals.GoalBlock(x, y, z));
  const centre = at(x + 0.5, y, z + 0.5);
  assert.ok(bot.entity.position.distanceTo(centre) < 0.25, `at ${bot.entity.position}`);
  assert.deepEqual(pressed(bot), []);
  await until(() => scene.playerOf(bot).position.distanceTo(centre) < 0.3);
}

/** Has `upset` happen to a bot that is under way. */
async function interrupted(t, name, upset) {
  const scene = await openScene(t, OLD, [GROUND]);
  const bot = await scene.join(START);
  const refused = assert.rejects(bot.pathfinder.goto(new goals.GoalXZ(5000, 0)), { name });
  await until(() => bot.entity.position.x > 2 && pressed(bot).length > 0);
  await upset(scene.playerOf(bot), scene.server);
  await refused;
  assert.deepEqual(pressed(bot), []);
  assert.equal(bot.pathfinder.goal, null);
  return { scene, bot };
}

describe('a bot on a server', { concurrency: 6, timeout: 300_000 }, () => {
  test('crosses real terrain', conformance, async (t) => {
    const save = saveReader(join(data, 'minecraft/worlds/ow-1.16.5'), OLD);
    const scene = await openScene(t, OLD, save.chunkAt);
    const bot = await scene.join([-181, 66, 133]);
    bot.pathfinder.movements.canDig = false;
    await arrive(scene, bot, [-156, 64, 116]);
  });

  test("runs the manual's first example", async (t) => {
    const scene = await openScene(t, OLD, [GROUND]);
    const player = await scene.join(START);
    const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(root, 'docs/mineflayer.md')));
    const program = `${example.replace('25565', scene.server.listeningPort)}; return bot;`;
    const bot = scene.adopt(new Function('require', program)(createRequire(import.meta.url)));
    await once(bot, 'spawn');
    const heard = [];
    player.on('chat', (_, message) => heard.push(message));
    player.chat('go 9 -8');
    await until(() => heard.some((message) => message !== 'go 9 -8'));
    assert.match(heard.at(-1), /^I am at/);
    assert.ok(bot.entity.position.xzDistanceTo(at(9.5, 5, -7.5)) < 1.1);
  });

  test('walks on over hills as chunks arrive', async (t) => {
    const hills = [8, 24, 40].flatMap((x) =>
      [0, 1, 2].map((up) => ['stone', [x + up, 5, -99], [x + 8 - up, 5 + up, 99]]),
    );
    const scene = await openScene(t, NEW, [GROUND, ...hills], { 'view-distance': 3 });
    const bot = await scene.join(START);
    assert.equal(bot.blockAt(at(70, 5, 3)), null);
    await arrive(scene, bot, [70, 5, 3]);
  });

  test('opens a door, climbs a ladder and swims', async (t) => {
    const scene = await openScene(t, NEW, [
      ...corridor(16, 14),
      ...doorAt(3, 5, 0),
      ['bedrock', [3, 7, 0], [3, 14, 0]],
      ['bedrock', [7, 5, 0], [16, 9, 0]],
      ['ladder[facing=west]', [6, 5, 0], [6, 9, 0]],
      ['water', [9, 7, 0], [14, 9, 0]],
    ]);
    scene.addDoors();
    await arrive(scene, await scene.join(START), [16, 10, 0]);
  });

  for (const version of ['1.8.8', OLD, NEW])
    test(`bridges a pit, digs a wall and pillars up in ${version}`, async (t) => {
      const scene = await openScene(t, version, [
        ...corridor(12, 20),
        ['bedrock', [0, 5, 0], [12, 12, 0]],
        ['air', [2, 5, 0], [6, 12, 0]],
        ['bedrock', [9, 15, 0], [9, 20, 0]],
        ['dirt', [9, 13, 0], [9, 14, 0]],
        ['bedrock', [12, 13, 0], [12, 15, 0]],
      ]);
      const bot = await scene.join([0, 13, 0], { items: { cobblestone: 12 } });
      const seen = new Set();
      bot.on('physicsTick', () => {
        if (bot.pathfinder.isMining()) seen.add('mining');
        if (bot.pathfinder.isBuilding()) seen.add('building');
      });
      await arrive(scene, bot, [12, 16, 0]);
      assert.deepEqual([...seen].sort(), ['building', 'mining']);
      assert.equal(await scene.nameAt(9, 13, 0), 'air');
      assert.notEqual(await scene.nameAt(11, 13, 0), 'air');
    });

  test('follows a moving player', async (t) => {
    const scene = await openScene(t, NEW, [GROUND]);
    const [bot, leader] = [await scene.join(START), await scene.join([4, 5, 0])];
    await until(() => bot.entities[leader.entity.id]);
    bot.pathfinder.setGoal(new goals.GoalFollow(bot.entities[leader.entity.id], 1), true);
    for (const stop of [at(14, 5, 0), at(14, 5, 12)]) {
      await leader.wendway.goTo(stop, { sprint: false });
      await until(() => distance(bot, leader) < 3.5);
    }
    assert.ok(bot.entity.position.z > 8);
  });

  test('gets round a wall that is built in its way', async (t) => {
    const scene = await openScene(t, NEW, [GROUND]);
    const bot = await scene.join(START);
    const resets = [];
    bot.on('path_reset', (reason) => resets.push(reason));
    bot.once('path_update', () => scene.fill('bedrock', [10, 5, -3], [10, 7, 3]));
    await arrive(scene, bot, [14, 5, 0]);
    assert.ok(resets.includes('block_updated'), `${resets}`);
  });

  test('collects a block with mineflayer-collectblock', async (t) => {
    const scene = await openScene(t, OLD, [GROUND, ['dirt', [12, 5, 2]]]);
    // When flying-squid is short of time, its physics lifts a dropped item out of reach.
    scene.server.on('newEntity', (entity) => {
      entity.calculatePhysics = async () => ({ position: entity.position, onGround: true });
    });
    const bot = await scene.join(START, { plugins: [collectBlock.plugin] });
    await bot.collectBlock.collect(bot.blockAt(at(12, 5, 2)));
    assert.equal(await scene.nameAt(12, 5, 2), 'air');
    await until(() => bot.inventory.items().some(({ name }) => name === 'dirt'));
  });

  test('chases and hits a player with mineflayer-pvp', async (t) => {
    const scene = await openScene(t, NEW, [GROUND]);
    const bot = await scene.join(START, { plugins: [pvp.plugin] });
    const victim = await scene.join([12, 5, 5]);
    await until(() => bot.entities[victim.entity.id]);
    await bot.pvp.attack(bot.entities[victim.entity.id]);
    await until(() => victim.health < 20);
    await Promise.all([once(bot, 'path_stop'), bot.pvp.stop()]);
    assert.deepEqual(pressed(bot), []);
  });

  test('rejects on death, and walks again afterwards', async (t) => {
    const { scene, bot } = await interrupted(t, 'Died', (player) => player.updateHealth(0));
    // The two packages name this packet's field differently, so the bot's own request is lost.
    scene.playerOf(bot)._client.emit('client_command', { payload: 0, actionId: 0 });
    await until(() => bot.health > 0);
    // mineflayer drops its chunks on a respawn, and flying-squid does not send them again.
    scene.playerOf(bot).emit('playerChangeRenderDistance', 2, true);
    await arrive(scene, bot, [3, 5, 3]);
  });

  test('rejects on a change of dimension', (t) =>
    interrupted(t, 'DimensionChanged', (player, server) =>
      player.changeWorld(server.netherworld, { dimension: -1 }),
    ));

  test('rejects on a disconnect, and from then on', async (t) => {
    const { bot } = await interrupted(t, 'Disconnected', (player) => player.kick('enough'));
    await assert.rejects(bot.wendway.goTo(START), { name: 'Disconnected' });
  });
});
