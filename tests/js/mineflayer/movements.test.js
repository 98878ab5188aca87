import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';

import peer from 'mineflayer-pathfinder';
import { Movements, goals } from 'wendway/mineflayer';

import { at, corridor, doorAt } from './land.js';
import { registryOf } from './refereed-bot.js';
import { botAmong, eventsOf, physics, test, walk } from './setup.js';

const END = new goals.GoalBlock(10, 5, 0);
const wallOf = (block) => [...corridor(10), [block, [5, 5, 0], [5, 12, 0]]];
const idOf = (name) => registryOf('1.21.4').blocksByName[name].id;
const ledge = (height) => [...corridor(10, 20), ['bedrock', [0, 5, 0], [4, 4 + height, 0]]];
const PIT = [...corridor(10), ['lava', [4, 4, 0], [5, 4, 0]]];

function pathWith(bot, settings, goal = END) {
  bot.pathfinder.tickTimeout = Infinity;
  return bot.pathfinder.getPathTo(Object.assign(new Movements(bot), settings), goal);
}

/** Checks that the way is open with `allowing` and closed with `refusing`. */
function decides(bot, allowing, refusing, goal) {
  const statuses = [allowing, refusing].map((settings) => pathWith(bot, settings, goal).status);
  assert.deepEqual(statuses, ['success', 'noPath'], `${Object.keys({ ...allowing, ...refusing })}`);
}

test('Movements has every field of the peer, also when made before the version is known', () => {
  const bot = botAmong();
  const early = new Movements(new EventEmitter());
  Object.assign(early.bot, { registry: bot.registry }).emit('inject_allowed');
  const [ours, theirs] = [new Movements(bot), new peer.Movements(bot)];
  for (const [name, value] of Object.entries(theirs)) {
    if (typeof value === 'object') assert.equal(ours[name].constructor, value.constructor, name);
    else if (name !== 'canOpenDoors') assert.equal(ours[name], value, name);
    if (name !== 'bot') assert.deepEqual(early[name], ours[name]);
  }
});

test('settings open and close ways', () => {
  decides(botAmong(wallOf('dirt')), {}, { canDig: false });
  decides(botAmong(wallOf('dirt')), {}, { blocksCantBreak: new Set([idOf('dirt')]) });
  decides(botAmong(wallOf('dirt')), {}, { exclusionAreasBreak: [() => 100] });
  decides(botAmong(wallOf('oak_planks')), { canDigBuilt: true }, {});
  decides(botAmong([...wallOf('bedrock'), ...doorAt(5, 5, 0)]), {}, { canOpenDoors: false });
  decides(botAmong(PIT), {}, { allowParkour: false });
  decides(
    botAmong(PIT),
    {},
    { exclusionAreasStep: [({ position }) => (position.x === 5 ? 100 : 0)] },
  );
  const sand = [...corridor(10), ['sand', [2, 4, 0], [8, 4, 0]]];
  decides(botAmong(sand), {}, { canDig: false, blocksToAvoid: new Set([idOf('sand')]) });
  const high = botAmong(ledge(3));
  high.standAt(at(0, 8, 0));
  decides(high, {}, { maxDropDown: 3 });
});

test('blocks are set only if the bot has them and may', () => {
  const bot = botAmong(ledge(3));
  const top = new goals.GoalBlock(0, 8, 0);
  bot.standAt(at(10, 5, 0));
  bot.give('cobblestone', 2);
  decides(bot, {}, { allow1by1towers: false }, top);
  decides(bot, {}, { scafoldingBlocks: [] }, top);
  decides(bot, {}, { exclusionAreasPlace: [() => 100] }, top);
  assert.equal(pathWith(bot, {}, top).path.at(-1).remainingBlocks, 0);
  bot.game.gameMode = 'adventure';
  assert.equal(pathWith(bot, {}, top).status, 'noPath');
});

test('costs send a path another way', () => {
  const bot = botAmong([['dirt', [5, 5, -29], [5, 9, 29]]]);
  bot.give('diamond_shovel');
  const digs = (settings) => pathWith(bot, settings).path.flatMap((move) => move.toBreak).length;
  assert.deepEqual([digs({}), digs({ digCost: 50 })], [2, 0]);
  const wet = botAmong([['water', [5, 5, -9], [5, 6, 9]]]);
  const wades = (settings) => pathWith(wet, settings).path.some((move) => move.hash === '5,5,0');
  assert.deepEqual([wades({}), wades({ liquidCost: 50 })], [true, false]);
});

test('entities to avoid are gone round', () => {
  const bot = botAmong();
  bot.entities[1] = { name: 'creeper', position: at(5.5, 5, 0.5), width: 0.6, height: 1.7 };
  const passes = (settings) => pathWith(bot, settings).path.some((move) => move.hash === '5,5,0');
  const entitiesToAvoid = new Set(['creeper']);
  assert.deepEqual([passes({}), passes({ entitiesToAvoid })], [true, false]);
  assert.ok(passes({ entitiesToAvoid, allowEntityDetection: false }));
});

test('a walk stays out of an excluded area, also under a subclass or the peer', async () => {
  const isInside = ({ x, z }) => x >= 4 && x < 8 && z >= -3 && z < 4;
  const area = (block) => (isInside(block.position) ? 100 : 0);
  class Wary extends Movements {
    exclusionStep(block) {
      return area(block);
    }
  }
  for (const Kind of [Movements, peer.Movements, Wary]) {
    const bot = botAmong();
    bot.pathfinder.setMovements(new Kind(bot));
    if (Kind !== Wary) bot.pathfinder.movements.exclusionAreasStep.push(area);
    bot.on('physicsTick', () => assert.ok(!isInside(bot.entity.position)));
    assert.deepEqual(await walk(bot, END), [10, 5, 0]);
  }
});

test('an exclusion callback may return nothing for a block with no extra cost', async () => {
  const bot = botAmong();
  bot.pathfinder.movements.exclusionAreasStep.push(({ position }) => {
    if (position.x === 5 && position.z === 0) return 100;
  });
  assert.deepEqual(await walk(bot, new goals.GoalBlock(9, 5, 0)), [9, 5, 0]);
});

test('a change to the movements takes effect on the way', async () => {
  const bot = botAmong();
  const [events, promise] = [eventsOf(bot), bot.pathfinder.goto(new goals.GoalBlock(30, 5, 0))];
  await bot.until(() => bot.controlState.sprint);
  bot.pathfinder.movements.allowSprinting = false;
  await bot.waitForTicks(20);
  bot.on('physicsTick', () => assert.ok(!bot.controlState.sprint));
  await bot.through(promise);
  assert.ok(events.includes('path_reset movements_updated'));
});

test('the best tool is taken in hand to dig', async () => {
  const bot = botAmong(wallOf('stone'));
  assert.equal(bot.pathfinder.bestHarvestTool(bot.blockAt(at(5, 5, 0))), null);
  for (const name of ['diamond_shovel', 'iron_pickaxe', 'wooden_pickaxe']) bot.give(name);
  await walk(bot, END);
  assert.equal(bot.heldItem.name, 'iron_pickaxe');
});

test('in creative mode no fall is too long', () => {
  const bot = botAmong(ledge(10));
  bot.standAt(at(0, 15, 0));
  bot.health = 1;
  assert.equal(pathWith(bot, { maxDropDown: Infinity }).status, 'noPath');
  bot.game.gameMode = 'creative';
  assert.equal(pathWith(bot, { maxDropDown: Infinity }).status, 'success');
});

test('a raised maxDropDown allows falls that hurt, but none that kill', async () => {
  const bot = botAmong(ledge(10));
  bot.standAt(at(0, 15, 0));
  decides(bot, { maxDropDown: 11 }, {});
  decides(bot, { maxDropDown: 11 }, { maxDropDown: 10 });
  bot.pathfinder.movements.maxDropDown = Infinity;
  bot.allowed.add('fall');
  assert.deepEqual(await walk(bot, END), [10, 5, 0]);
  await bot.waitForTicks(3);
  bot.standAt(at(0, 15, 0));
  await walk(bot, END);
  await bot.waitForTicks(3);
  assert.equal(bot.health, 6);
  bot.standAt(at(0, 15, 0));
  await assert.rejects(walk(bot, END), { name: 'NoPath' });
});

test('a water bucket breaks a long fall, if the bot has one and may', async () => {
  const bot = botAmong([...corridor(10, 40), ['bedrock', [0, 5, 0], [4, 29, 0]]]);
  bot.standAt(at(0, 30, 0));
  assert.equal(pathWith(bot, { allowWaterBucket: true }).status, 'noPath');
  bot.give('water_bucket');
  decides(bot, { allowWaterBucket: true }, {});
  bot.pathfinder.movements.allowWaterBucket = true;
  assert.deepEqual(await walk(bot, END), [10, 5, 0]);
  assert.deepEqual(
    bot.inventory.items().map(({ name }) => name),
    ['water_bucket'],
  );
});

test('a gap of 4 is jumped only on request', async () => {
  const bot = botAmong([...corridor(10), ['lava', [4, 4, 0], [7, 4, 0]]]);
  decides(bot, { allowExactJumps: true }, {});
  bot.pathfinder.movements.allowExactJumps = true;
  assert.deepEqual(await walk(bot, END), [10, 5, 0]);
});

test("a path takes only the climbs and crawls that the bot's physics has", async () => {
  const hatch = [
    ...corridor(10),
    ['bedrock', [0, 8, 0], [10, 8, 0]],
    ['ladder[facing=east]', [0, 5, 0], [0, 7, 0]],
    ['oak_trapdoor[facing=east,half=top]', [0, 8, 0]],
  ];
  const low = [
    ...corridor(10),
    ['bedrock', [5, 7, 0], [5, 12, 0]],
    ['stone_brick_slab[type=top]', [5, 6, 0]],
  ];
  const endOf = (bot, goal) => {
    bot.pathfinder.movements.canDig = false;
    bot.on('path_reset', (reason) => assert.notEqual(reason, 'stuck'));
    return walk(bot, goal).then(
      () => 'arrived',
      ({ name }) => name,
    );
  };
  const top = new goals.GoalBlock(3, 9, 0);
  const ends = [
    await endOf(botAmong(hatch, '1.16.5'), top),
    await endOf(botAmong(hatch), top),
    await endOf(botAmong(low), END),
  ];
  const expected = {
    prismarine: ['arrived', 'NoPath', 'NoPath'],
    botcraft: ['NoPath', 'NoPath', 'arrived'],
  };
  assert.deepEqual(ends, expected[physics]);
});
