// The plugin's copy of the bot's world.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import prismarineBlock from 'prismarine-block';
import { goals, pathfinder } from 'wendway/mineflayer';

import { filledText, c } from '../../../dist/node/binding/index.js';
import { WorldCopy } from '../../../dist/node/mineflayer/world-copy.js';
import { randomFrom } from '../prismarine.js';
import { GROUND, at, cellsOf, corridor, landOf } from './land.js';
import { createRefereedBot } from './refereed-bot.js';
import { botAmong, eventsOf, walk } from './setup.js';

const textAt = ({ world }, cell) =>
  filledText(256, (text) => c.ww_world_block_text(world, c.ww_world_block(world, cell), text));

for (const version of ['1.8.8', '1.12.2', '1.13.2', '1.16.5', '1.21.4'])
  test(`sections of every palette size are copied block for block in ${version}`, () => {
    const [bot, random] = [createRefereedBot(version), randomFrom(7)];
    const column = landOf(bot.registry, [])(0, 0);
    const states = bot.registry.blocksArray.map(({ id, defaultState = id * 16 }) => defaultState);
    const cells = [...cellsOf([0, 0, 0], [15, 47, 15])];
    for (const cell of cells) {
      const kinds = Math.min([2, 40, 600][cell.y >> 4], states.length);
      column.setBlockStateId(cell, states[Math.floor(random() * kinds)]);
    }
    const early = new WorldCopy(bot, {});
    bot.world.setColumn(-1, 2, column);
    for (const { world, table } of [early, new WorldCopy(bot, {})])
      for (const cell of cells) {
        const copied = c.ww_world_block(world, cell.offset(-16, 0, 32));
        assert.equal(copied, table.ofState(column.getBlockStateId(cell)));
      }
  });

test('a section that points past its palette has air there, as it has for mineflayer', () => {
  for (const [kept, names] of [
    [0, 'minecraft:air,minecraft:air'],
    [2, 'minecraft:stone,minecraft:air'],
  ]) {
    const bot = createRefereedBot('1.16.5');
    const column = landOf(bot.registry, [
      ['stone', [0, 0, 0]],
      ['dirt', [1, 0, 0]],
    ])(0, 0);
    column.sections[0].palette.length = kept;
    const copy = new WorldCopy(bot, {});
    bot.world.setColumn(0, 0, column);
    assert.equal(`${[0, 1].map((x) => textAt(copy, at(x, 0, 0)))}`, names);
  }
});

for (const version of ['1.12.2', '1.16.5'])
  test(`a number that is no block's is copied as a foreign block in ${version}`, () => {
    for (const state of [67584, 2 ** 31, -5]) {
      const bot = createRefereedBot(version);
      const column = landOf(bot.registry, [['stone', [0, 0, 0]]])(0, 0);
      column.sections[0].palette[1] = state;
      const copy = new WorldCopy(bot, {});
      bot.world.setColumn(0, 0, column);
      assert.equal(textAt(copy, at(0, 0, 0)), `unnamed:${state}`);
    }
  });

for (const version of ['1.13.2', '1.16.5', '1.21.4'])
  test(`properties are read as prismarine-block reads them in ${version}`, () => {
    const bot = botAmong([], version);
    const [copy, Block] = [new WorldCopy(bot, {}), prismarineBlock(bot.registry)];
    for (const name of ['snow', 'water', 'oak_door', 'oak_stairs', 'oak_fence']) {
      const { minStateId, maxStateId } = bot.registry.blocksByName[name];
      for (let state = minStateId; state <= maxStateId; state++) {
        bot.setBlock(at(1, 9, 1), state);
        const text = textAt(copy, at(1, 9, 1));
        for (const pair of Object.entries(Block.fromStateId(state, 0).getProperties()))
          assert.ok(text.includes(pair.join('=')), `${text} lacks ${pair}`);
      }
    }
  });

test('numeric fences join up, across chunks and after updates', () => {
  const bot = botAmong([['fence', [15, 5, 0], [16, 5, 0]]], '1.12.2');
  const copy = new WorldCopy(bot, {});
  const joinsEast = () => (copy.joinBlocks(), textAt(copy, at(15, 5, 0)).includes('east=true'));
  assert.ok(copy.isKnown(at(15, 5, 0)) && copy.isKnown(at(16, 5, 0)));
  assert.ok(joinsEast());
  bot.setBlock(at(16, 5, 0), 'air');
  assert.ok(!joinsEast());
});

test('a plugin that is loaded late sees the chunks that came before', async () => {
  const bot = createRefereedBot('1.16.5');
  bot.world.setColumn(0, 0, landOf(bot.registry, [GROUND])(0, 0));
  pathfinder(bot);
  assert.deepEqual(await walk(bot, new goals.GoalBlock(9, 5, 9)), [9, 5, 9]);
});

test('an unloaded chunk is remembered within the budget, and replaced when it comes again', async () => {
  const bot = botAmong(corridor(20));
  const { pathfinder } = bot;
  pathfinder.tickTimeout = Infinity;
  const status = () => pathfinder.getPathTo(pathfinder.movements, new goals.GoalXZ(20, 0)).status;
  bot.world.unloadColumn(1, 0);
  await bot.waitForTicks(2);
  assert.equal(status(), 'success');
  bot.wendway.memoryBudget = 0;
  bot.world.unloadColumn(1, 1);
  await bot.waitForTicks(2);
  assert.equal(status(), 'noPath');
  bot.world.setColumn(1, 0, bot.chunkAt(1, 0));
  assert.equal(status(), 'success');
});

const FAR_GOALS = {
  'a block': new goals.GoalBlock(100, 5, 0),
  'a wide column': new goals.GoalNearXZ(140, 0, 40),
  "a user's goal": { isEnd: ({ x }) => x === 100, heuristic: ({ x }) => Math.abs(100 - x) },
};

for (const [name, goal] of Object.entries(FAR_GOALS))
  test(`${name} beyond the loaded chunks is reached as they arrive`, async () => {
    const bot = botAmong();
    bot.on('physicsTick', () => {
      const ahead = (bot.entity.position.x >> 4) + 2;
      if (!bot.world.getColumn(ahead, 0)) bot.world.setColumn(ahead, 0, bot.chunkAt(ahead, 0));
    });
    const events = eventsOf(bot);
    assert.equal((await walk(bot, goal))[0], 100);
    assert.ok(events.includes('path_update partial'));
  });

test('chunks that never come are NoPath', async () => {
  await assert.rejects(walk(botAmong(), FAR_GOALS['a block']), { name: 'NoPath' });
});
