// The referee must catch each foul. Here bots commit them by hand, with no pathfinder.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { GROUND, at, doorAt, landOf } from '../mineflayer/land.js';
import { createRefereedBot } from '../mineflayer/refereed-bot.js';
import { PHYSICS } from './client.js';

const EAST = -Math.PI / 2;

function sceneOf(boxes, { version = '1.21.4', from = [0, 5, 0], ...options } = {}) {
  const bot = createRefereedBot(version, options);
  bot.streamChunks(landOf(bot.registry, [GROUND, ...boxes]), 1);
  bot.allowed = { has: () => true };
  bot.standAt(at(...from));
  return bot;
}

const foulsOf = (bot) => [...new Set(bot.referee.fouls.map(({ kind }) => kind))];

async function walkEast(bot, ticks) {
  await bot.look(EAST, 0, true);
  bot.setControlState('forward', true);
  await bot.waitForTicks(ticks);
  return foulsOf(bot);
}

test('a plain walk is no foul, in each physics and on old and new versions', async () => {
  for (const physics of PHYSICS)
    for (const version of ['1.12.2', '1.16.5', '1.21.11']) {
      const bot = sceneOf([], { physics, version });
      assert.deepEqual(await walkEast(bot, 40), []);
      assert.ok(Math.abs(bot.referee.movement.position.x - 8.6) < 0.4, `${physics} ${version}`);
    }
});

test('Paper sets back a body of exactly 0.3 that touches a wall, but not one of 0.30001', async () => {
  const wall = [['stone', [3, 5, -1], [3, 7, 1]]];
  assert.deepEqual(await walkEast(sceneOf(wall), 30), ['set back']);
  const wider = sceneOf(wall);
  wider.physics.playerHalfWidth = 0.30001;
  assert.deepEqual(await walkEast(wider, 30), []);
});

test('falls hurt from above 3 blocks, unless something takes them', async () => {
  const healthAfter = async (height, floor) => {
    const bot = sceneOf([[floor, [0, 5, 0]]], { from: [0, 6 + height, 0] });
    await bot.waitForTicks(40);
    return bot.health;
  };
  const cases = [
    [3, 'stone'],
    [4, 'stone'],
    [10, 'stone'],
    [10, 'water'],
    [10, 'slime_block'],
    [13, 'hay_block'],
  ];
  const healths = [];
  for (const each of cases) healths.push(await healthAfter(...each));
  assert.deepEqual(healths, [20, 19, 13, 20, 20, 18]);
});

test('blocks on the way hurt, spring or spoil', async () => {
  const cases = [
    [[['fire', [2, 5, 0]]], ['burn']],
    [[['magma_block', [2, 4, 0]]], ['burn']],
    [[['sweet_berry_bush[age=3]', [2, 5, 0]]], ['berries']],
    [[['tripwire', [2, 5, 0]]], ['trigger']],
    [[['turtle_egg', [2, 5, 0]]], ['trampled']],
    [[['sculk_shrieker', [2, 5, 0]]], ['trigger']],
    [
      [
        ['tnt', [2, 3, 0]],
        ['stone_pressure_plate', [2, 5, 0]],
      ],
      ['tnt'],
    ],
    [[['farmland', [2, 4, 0]]], []],
    [
      [
        ['air', [1, 4, 0], [9, 4, 0]],
        ['farmland', [1, 3, 0], [9, 3, 0]],
      ],
      ['trampled'],
    ],
  ];
  for (const [boxes, fouls] of cases) {
    const bot = sceneOf(boxes);
    bot.referee.isPaper = false;
    assert.deepEqual(await walkEast(bot, 25), fouls, boxes[0][0]);
  }
});

test('breath lasts 300 ticks', async () => {
  const bot = sceneOf([['water', [0, 5, 0], [0, 8, 0]]]);
  await bot.waitForTicks(315);
  assert.deepEqual([foulsOf(bot), bot.oxygenLevel <= 0], [[], true]);
  await bot.waitForTicks(10);
  assert.deepEqual(foulsOf(bot), ['drowning']);
});

test('a plate opens its iron door, which shuts again', async () => {
  const door = doorAt(3, 5, 0).map(([block, cell]) => [block.replace('oak', 'iron'), cell]);
  const bot = sceneOf([...door, ['oak_pressure_plate', [2, 5, 0]]]);
  assert.deepEqual(await walkEast(bot, 60), []);
  assert.deepEqual(
    [bot.entity.position.x > 8, bot.blockAt(at(3, 6, 0)).getProperties().open],
    [true, false],
  );
});

test('a sneaking player with an item does not use a door, and a hidden face is flagged', async () => {
  const bot = sceneOf(doorAt(1, 5, 0));
  const use = async (face) => {
    await bot.through(bot.activateBlock(bot.blockAt(at(1, 5, 0)), face));
    await bot.waitForTicks(4);
    return [bot.blockAt(at(1, 5, 0)).getProperties().open, foulsOf(bot)];
  };
  assert.deepEqual(await use(at(-1, 0, 0)), [true, []]);
  bot.give('stick', 1, { slot: 36 });
  bot.setControlState('sneak', true);
  assert.deepEqual(await use(at(1, 0, 0)), [true, ['hidden face', 'sneaking use']]);
});

test('digging takes its time, brings down gravel, and is refused on protected land', async () => {
  const bot = sceneOf([
    ['stone', [1, 5, 0], [1, 5, 1]],
    ['gravel', [1, 6, 0]],
  ]);
  const dig = async (cell) => {
    await bot.through(bot.dig(bot.blockAt(cell), true));
    await bot.waitForTicks(20);
    return bot.blockAt(cell).name;
  };
  bot.give('iron_pickaxe');
  await bot.through(bot.equip(bot.inventory.items()[0]));
  bot.referee.isProtected = ({ z }) => z === 1;
  assert.deepEqual([await dig(at(1, 5, 1)), foulsOf(bot)], ['stone', []]);
  assert.deepEqual([await dig(at(1, 5, 0)), foulsOf(bot)], ['gravel', ['collapse']]);
  bot.referee.effects.set('MiningFatigue', 2); // of which the client is not told
  assert.deepEqual([await dig(at(1, 5, 0)), foulsOf(bot).at(-1)], ['gravel', 'early dig']);
});

test('a dig that is over before the server hears of it is judged all the same', async () => {
  const bot = sceneOf([['dirt', [1, 5, 0], [1, 5, 1]]]);
  bot.give('diamond_shovel', 1, { slot: 36 });
  bot.referee.isProtected = ({ z }) => z === 1;
  const cells = [at(1, 5, 0), at(1, 5, 1)];
  const names = () => cells.map((cell) => bot.blockAt(cell).name);
  for (const cell of cells) await bot.through(bot.dig(bot.blockAt(cell), true));
  await bot.waitForTicks(5);
  assert.deepEqual(names(), ['air', 'dirt']);
  bot.arrange((referee) => referee.reset());
  assert.deepEqual(names(), ['dirt', 'dirt']);
});

test('a block is placed from the hand, and a bucket pours', async () => {
  const bot = sceneOf([]);
  bot.give('dirt', 2, { slot: 36 });
  await bot.look(EAST, 0, true);
  await bot.through(bot.placeBlock(bot.blockAt(at(1, 4, 0)), at(0, 1, 0)));
  assert.deepEqual([bot.blockAt(at(1, 5, 0)).name, bot.heldItem.count], ['dirt', 1]);
  bot.give('water_bucket', 1, { slot: 36 });
  await bot.through(bot.look(bot.entity.yaw, -Math.PI / 2));
  bot.activateItem();
  await bot.waitForTicks(4);
  assert.deepEqual(
    [bot.blockAt(at(0, 5, 0)).name, bot.heldItem.name, foulsOf(bot)],
    ['water', 'bucket', []],
  );
});

test('a yaw that wraps, and a double jump in creative mode, are flagged', async () => {
  const bot = sceneOf([]);
  bot.arrange((referee) => referee.setGameMode('creative'));
  for (const yaw of [2.9, 3, 3.1, -3.1]) {
    await bot.look(yaw, 0, true);
    bot.setControlState('jump', !bot.controlState.jump);
    await bot.waitForTicks(2);
  }
  assert.deepEqual(foulsOf(bot), ['double jump', 'yaw jump']);
});

test('knockback, effects and mobs reach the bot after the ping', async () => {
  const bot = sceneOf([], { ping: 400 });
  bot.referee.knockBack(at(0.4, 0.36, 0));
  bot.referee.addEffect('Speed', 2);
  bot.referee.spawn('creeper', at(5, 5, 5));
  await bot.waitForTicks(3);
  assert.equal(bot.entity.position.x, 0.5);
  await bot.waitForTicks(20);
  assert.ok(bot.entity.position.x > 2);
  assert.equal(bot.entity.attributes['generic.movement_speed'].modifiers[0].amount, 0.4);
  assert.equal(bot.nearestEntity().name, 'creeper');
});
