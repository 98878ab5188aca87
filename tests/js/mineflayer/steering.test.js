// The follower's steering and work, under the referee, in both physics. Any foul fails a test.
import assert from 'node:assert/strict';

import { Movements, goals } from 'wendway/mineflayer';

import { at, corridor, doorAt } from './land.js';
import { botAmong, cellOf, eventsOf, physics, test, walk } from './setup.js';

const VOID = ['air', [-32, 4, -32], [31, 4, 31]];
const PAD = ['stone', [0, 4, 0]];

/** Goes to a cell, and gives the ticks that it took. */
async function goTo(bot, cell) {
  const began = bot.ticks;
  assert.deepEqual(await walk(bot, new goals.GoalBlock(...cell)), cell);
  return bot.ticks - began;
}

function allow(bot, settings) {
  bot.pathfinder.setMovements(Object.assign(new Movements(bot), settings));
}

/** Goes to a cell with no digging and without planning again. */
async function crossOnce(boxes, cell, settings = {}, start = null) {
  const bot = botAmong(boxes);
  if (start) bot.standAt(at(...start));
  allow(bot, { canDig: false, ...settings });
  const events = eventsOf(bot);
  await goTo(bot, cell);
  assert.deepEqual(
    events.filter((event) => event.startsWith('path_reset')),
    [],
  );
  return bot;
}

// ---- Working as a person would

test('a hatch over a ladder is opened from below, with an item in hand', async () => {
  // Only prismarine-physics climbs a hatch that opens on the ladder's side.
  for (const facing of physics === 'prismarine' ? ['east', 'west'] : ['east']) {
    const shaft = [
      ['bedrock', [-1, 5, -1], [1, 9, 1]],
      ['ladder[facing=west]', [0, 5, 0], [0, 8, 0]],
      [`oak_trapdoor[facing=${facing},half=bottom]`, [0, 9, 0]],
    ];
    const bot = botAmong(shaft, '1.18.2');
    bot.give('cobblestone', 8, { slot: 36 });
    allow(bot, { scafoldingBlocks: [] });
    await goTo(bot, [1, 10, 0]);
  }
});

test('a door that a plate opens is not clicked', async () => {
  for (const kind of ['oak', 'iron']) {
    const door = doorAt(5, 5, 0).map(([block, cell]) => [block.replace('oak', kind), cell]);
    const plates = [4, 6].map((x) => ['stone_pressure_plate', [x, 5, 0]]);
    const bot = botAmong([...corridor(9), ['bedrock', [0, 7, 0], [9, 7, 0]], ...door, ...plates]);
    bot.activateBlock = () => assert.fail('it clicked');
    await goTo(bot, [9, 5, 0]);
    await bot.waitForTicks(45);
    await goTo(bot, [0, 5, 0]);
  }
});

test('a bridge is built from the edge, at any ping', async () => {
  for (const ping of [0, 100, 500]) {
    const bot = botAmong([VOID, PAD, ['stone', [7, 4, 3]]], '1.21.4', { ping });
    bot.give('cobblestone', 16);
    allow(bot, { allowParkour: false });
    const ticks = await goTo(bot, [7, 5, 3]);
    assert.ok(ticks < bot.referee.hands.placed.length * (24 + ping / 50), `${ticks} ticks`);
  }
});

test('a pillar is built and, though digging is off, taken down again', async () => {
  for (const [version, ping] of [
    ['1.21.4', 0],
    ['1.21.4', 100],
    ['1.21.4', 400],
    ['1.16.5', 300],
  ]) {
    const bot = botAmong([], version, { ping });
    bot.give('cobblestone', 6);
    bot.give('iron_pickaxe');
    allow(bot, { canDig: false });
    await goTo(bot, [0, 11, 0]);
    await goTo(bot, [3, 5, 0]);
  }
});

test('in creative mode jump is never tapped twice', async () => {
  const bot = botAmong([
    ['stone', [3, 5, -1], [14, 9, 1]],
    ['ladder[facing=west]', [2, 5, 0], [2, 9, 0]],
    ['water', [5, 7, 0], [12, 9, 0]],
  ]);
  bot.arrange((referee) => referee.setGameMode('creative'));
  allow(bot, { canDig: false, allowFlying: false });
  for (const cell of [
    [2, 8, 0],
    [9, 9, 0],
    [11, 7, 0],
    [14, 10, 0],
  ])
    await goTo(bot, cell);
});

// ---- Protected land

test('protected land is gone round after a few refusals', async () => {
  const bot = botAmong([['dirt', [5, 5, -32], [5, 9, 31]]]);
  bot.give('diamond_shovel');
  bot.referee.isProtected = ({ z }) => Math.abs(z) <= 8;
  bot.allowed.add('set back'); // the client takes the block for gone
  await goTo(bot, [9, 5, 0]);
  assert.ok(bot.referee.hands.refusals <= 6, `${bot.referee.hands.refusals} refusals`);
});

test('a protected wall with no way round is given up soon', async () => {
  const bot = botAmong([...corridor(9), ['dirt', [5, 5, 0], [5, 12, 0]]]);
  bot.referee.isProtected = () => true;
  bot.allowed.add('set back');
  await assert.rejects(goTo(bot, [9, 5, 0]), { name: 'NoPath' });
  assert.ok(bot.referee.hands.refusals <= 4, `${bot.referee.hands.refusals} refusals`);
});

test('a bridge is built elsewhere when the server refuses its blocks', async () => {
  const banks = [-1, 7].map((x) => ['bedrock', [x, 4, -20], [x + 1, 4, 20]]);
  const bot = botAmong([VOID, ...banks]);
  bot.give('cobblestone', 16);
  allow(bot, { allowParkour: false });
  bot.referee.isProtected = ({ z }) => Math.abs(z) <= 8;
  await goTo(bot, [7, 5, 0]);
  assert.ok(bot.referee.hands.refusals <= 6, `${bot.referee.hands.refusals} refusals`);
});

// ---- Doing no harm

test('no shortcut crosses a trigger or lands on farmland', async () => {
  const things = [
    ['stone_pressure_plate', 5],
    ['tripwire', 5],
    ['turtle_egg', 5],
    ['sculk_shrieker', 4],
    ['farmland', 4],
  ];
  for (const [block, y] of things) {
    const scattered = [];
    for (let i = 0; i < 40; i++)
      scattered.push([block, [2 + ((i * 7) % 22), y, ((i * 5) % 13) - 2]]);
    await crossOnce(scattered, [26, 5, 9]);
  }
});

test('a plate over TNT is not trodden on, even where it is the only way', async () => {
  const low = [...corridor(8), ['bedrock', [0, 7, 0], [8, 7, 0]]];
  const trap = [
    ['tnt', [4, 3, 0]],
    ['stone_pressure_plate', [4, 5, 0]],
  ];
  await assert.rejects(crossOnce([...low, ...trap], [8, 5, 0]), { name: 'NoPath' });
});

test('neither a log cabin nor what holds up the gravel underfoot is dug', async () => {
  const cabin = botAmong([
    ['oak_log', [-3, 5, -3], [3, 8, 3]],
    ['air', [-2, 5, -2], [2, 7, 2]],
  ]);
  await assert.rejects(goTo(cabin, [9, 5, 0]), { name: 'NoPath' });
  const ledge = botAmong([VOID, ['gravel', [0, 4, 0], [2, 4, 0]], ['dirt', [3, 2, 0], [4, 4, 0]]]);
  await goTo(ledge, [4, 3, 0]);
  assert.ok(ledge.referee.hands.dug.every(({ x }) => x === 4));
});

test('an icy path above the void is walked round its corners', async () => {
  for (const ice of ['ice', 'blue_ice']) {
    const corners = [
      [0, 4, 0],
      [9, 4, 0],
      [9, 4, 7],
      [12, 4, 7],
      [12, 4, 12],
    ];
    const sides = corners.slice(1).map((corner, i) => [ice, corners[i], corner]);
    await crossOnce([VOID, ...sides], [12, 5, 12], { allowParkour: false });
  }
});

test('no shortcut leans on a chunk that is not loaded', async () => {
  const bot = botAmong();
  bot.wendway.memoryBudget = 0;
  bot.world.unloadColumn(0, 0);
  for (let z = -9; z < -1; z++) {
    bot.standAt(at(20, 5, z));
    await goTo(bot, [-1, 5, 12]);
  }
});

// ---- Getting out of trouble

test('harm is left at once, even when the goal is out of reach', async () => {
  for (const [block, most] of [
    ['fire', 15],
    ['sweet_berry_bush[age=3]', 40],
    ['powder_snow', 30],
    ['lava', 60],
  ]) {
    const bot = botAmong([[block, [-1, 5, -1], [2, 5, 1]]]);
    for (const kind of ['burn', 'berries']) bot.allowed.add(kind);
    bot.pathfinder.setGoal(new goals.GoalBlock(9, 30, 0));
    await bot.until(() => !block.startsWith(bot.blockAt(bot.entity.position).name), most);
  }
});

test('magma is sneaked off unhurt', async () => {
  const bot = botAmong([['magma_block', [-3, 4, -3], [3, 4, 3]]]);
  bot.setControlState('sneak', true);
  bot.arrange(({ movement }) => (movement.sneaking = true));
  await goTo(bot, [9, 5, 0]);
});

test('powder snow that cannot be waded out of is dug away before it hurts', async () => {
  await goTo(
    botAmong([
      ['stone', [-5, 5, -5], [5, 6, 5]],
      ['powder_snow', [-1, 5, -1], [1, 6, 1]],
    ]),
    [4, 7, 0],
  );
});

test('a puddle in a pit is left by digging, or by building', async () => {
  for (const [rock, item] of [
    ['stone', ['iron_pickaxe']],
    ['bedrock', ['dirt', 9]],
  ]) {
    const pit = [
      [rock, [-6, 5, -6], [6, 9, 6]],
      ['air', [0, 6, 0], [0, 9, 0]],
      ['water', [0, 5, 0]],
    ];
    const bot = botAmong(pit);
    bot.give(...item);
    await goTo(bot, [3, 10, 0]);
  }
});

test('a buried bot digs itself free', async () => {
  const bot = botAmong([['sand', [-2, 5, -2], [2, 6, 2]]]);
  bot.allowed.add('suffocation');
  await goTo(bot, [6, 5, 0]);
  assert.ok(bot.health > 15, `${bot.health} health`);
});

test('a blow is recovered from, wherever it comes on a narrow walk', async () => {
  for (let moment = 3; moment < 40; moment += 6) {
    const bot = botAmong([VOID, ['stone', [0, 4, -2], [24, 4, 2]]]);
    const arrival = bot.pathfinder.goto(new goals.GoalBlock(24, 5, 0));
    await bot.waitForTicks(moment);
    bot.referee.knockBack(at(-0.1, 0.36, moment % 4 === 1 ? 0.39 : -0.39));
    await bot.through(arrival);
    assert.deepEqual(cellOf(bot), [24, 5, 0]);
  }
});

// ---- Moves

test('a corner with no floor beside it is rounded, up, level and down', async () => {
  for (const rise of [1, 0, -1])
    for (const [x, z] of [
      [1, 0],
      [0, 1],
    ])
      await crossOnce(
        [VOID, PAD, ['stone', [x, 2, z], [x, 9, z]], ['stone', [1, 4 + rise, 1]]],
        [1, 5 + rise, 1],
      );
});

test('gaps are jumped at any angle', async () => {
  const jumps = [
    [2, 0, 1],
    [2, 0, -2],
    [-3, 0, 1],
    [3, 0, 2],
    [3, 0, 3],
    [1, 0, -4],
    [4, 0, 2],
    [3, 1, 1],
    [2, 1, 2],
    [4, -1, 2],
  ];
  for (const [x, y, z] of jumps)
    await crossOnce([VOID, PAD, ['stone', [x, 4 + y, z]]], [x, 5 + y, z]);
});

test('exact jumps are made on request: long, high, in a row and round a pillar', async () => {
  const exact = { allowExactJumps: true };
  for (const [x, y, z] of [
    [0, 0, -5],
    [5, 0, 1],
    [4, 1, 0],
    [4, 0, 4],
    [-5, -1, 2],
  ])
    await crossOnce([VOID, PAD, ['stone', [x, 4 + y, z]]], [x, 5 + y, z], exact);
  await crossOnce([VOID, PAD, ...[5, 10, 15].map((x) => ['stone', [x, 4, 0]])], [15, 5, 0], exact);
  const pillar = ['stone', [1, 4, 0], [1, 9, 0]];
  await crossOnce([VOID, PAD, pillar, ['stone', [2, 4, 0]]], [2, 5, 0], exact);
});

test('a gap is run off, and jumped into water and onto a ladder', async () => {
  await crossOnce([VOID, PAD, ['stone', [2, 1, 0]]], [2, 2, 0]);
  const pool = [
    ['stone', [2, -6, -1], [4, -4, 1]],
    ['water', [3, -5, 0], [3, -4, 0]],
  ];
  await crossOnce([VOID, PAD, ...pool], [4, -3, 0]);
  const ladder = [
    ['stone', [4, 2, 0], [4, 8, 0]],
    ['ladder[facing=west]', [3, 2, 0], [3, 8, 0]],
  ];
  await crossOnce([VOID, PAD, ...ladder], [4, 9, 0]);
});

test('slime and cobwebs take a long fall', async () => {
  const tower = ['stone', [0, 5, 0], [0, 29, 0]];
  for (const cushion of [
    ['slime_block', [1, 4, 0]],
    ['cobweb', [1, 5, 0], [1, 6, 0]],
  ])
    await crossOnce(
      [tower, cushion],
      [5, 5, 0],
      { maxDropDown: 30, blocksToAvoid: new Set() },
      [0, 30, 0],
    );
});

test('a passage 1.5 high is sneaked through where the physics can', async () => {
  const low = [
    ...corridor(8),
    ['bedrock', [3, 7, 0], [5, 12, 0]],
    ['stone_slab[type=top]', [3, 6, 0], [5, 6, 0]],
  ];
  if (physics === 'botcraft') await crossOnce(low, [8, 5, 0]);
  else await assert.rejects(crossOnce(low, [8, 5, 0]), { name: 'NoPath' });
});

test('a bubble column is ridden up, and a flooded tunnel is swum', async () => {
  const rock = ['bedrock', [1, 5, -1], [16, 24, 1]];
  const tunnel = ['water', [1, 5, 0], [14, 6, 0]];
  await crossOnce(
    [rock, tunnel, ['bubble_column[drag=false]', [15, 5, 0], [15, 24, 0]]],
    [16, 25, 0],
  );
});

test('a flooded tunnel is sprinted through where the physics can', async () => {
  const tunnel = [
    ...corridor(22),
    ['bedrock', [1, 7, 0], [20, 12, 0]],
    ['water', [1, 5, 0], [20, 6, 0]],
  ];
  const { ticks } = await crossOnce(tunnel, [22, 5, 0]);
  assert.ok(ticks < (physics === 'botcraft' ? 140 : 240), `${ticks} ticks`);
});

test('a long fall ends in water from the bucket, which is scooped up again', async () => {
  for (const height of [8, 23, 50]) {
    const bot = botAmong([['bedrock', [0, 5, 0], [0, 4 + height, 0]]]);
    bot.standAt(at(0, 5 + height, 0));
    bot.give('stone_pickaxe');
    bot.give('water_bucket');
    allow(bot, { allowWaterBucket: true });
    await goTo(bot, [9, 5, 0]);
    assert.ok(bot.inventory.items().some(({ name }) => name === 'water_bucket'));
  }
});

test('the water stays until the bot has landed, however soon the server answers', async () => {
  for (let top = 25; top < 33; top++) {
    const bot = botAmong([['bedrock', [0, top, 0]]], '1.21.4', { ping: 0 });
    bot.standAt(at(0, top + 1, 0));
    bot.give('water_bucket');
    allow(bot, { allowWaterBucket: true });
    let [landedTicks, beforeScoop] = [0, 0];
    bot.on('physicsTick', () => (landedTicks += bot.entity.onGround && bot.entity.position.y < 6));
    bot.on('blockUpdate', (old) => old.name === 'water' && (beforeScoop = landedTicks));
    await goTo(bot, [5, 5, 0]);
    assert.ok(beforeScoop >= 2, `from ${top}`);
  }
});

test('a scoop that fails is made again from afloat, and the current does not take the bot', async () => {
  const bot = botAmong([['bedrock', [0, 5, 0], [0, 12, 0]]]);
  bot.standAt(at(0, 13, 0));
  bot.give('water_bucket');
  allow(bot, { allowWaterBucket: true });
  const { hands, movement, inventory } = bot.referee;
  const useItem = hands.useItem.bind(hands);
  hands.useItem = (packet) => {
    if (inventory.held.name === 'water_bucket' || movement.eyes.y >= 7) return useItem(packet);
    for (const x of [1, 2, 3])
      bot.referee.change(movement.position.floored().offset(x, 0, 0), `water[level=${x}]`);
  };
  await goTo(bot, [9, 5, 0]);
  assert.equal(inventory.held.name, 'water_bucket');
});

test('a bucket is not poured on leaves, and one that is refused does not slow the bot', async () => {
  const tower = ['bedrock', [0, 5, 0], [0, 12, 0]];
  const leaves = [
    ['oak_leaves', [-1, 4, -1], [1, 4, 1]],
    ['bedrock', [-1, 4, 0]],
  ];
  for (const isProtected of [false, true]) {
    const bot = botAmong([tower, ...leaves]);
    bot.standAt(at(0, 13, 0));
    bot.give('water_bucket');
    bot.referee.isProtected = () => isProtected;
    if (isProtected) bot.allowed.add('fall');
    allow(bot, { allowWaterBucket: true });
    assert.ok((await goTo(bot, [9, 5, 0])) < 130);
  }
});

test('a creative bot flies over a wall, hovers at its goal, and lands again', async () => {
  const bot = botAmong([['bedrock', [8, 5, -32], [8, 30, 31]]]);
  bot.arrange((referee) => referee.setGameMode('creative'));
  allow(bot, { canDig: false });
  assert.ok((await goTo(bot, [25, 20, 9])) < 200);
  await bot.waitForTicks(20);
  assert.deepEqual(cellOf(bot), [25, 20, 9]);
  await goTo(bot, [-20, 5, -9]);
});
