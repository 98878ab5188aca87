// What a real server asks of a bot, beyond finding the way.
import assert from 'node:assert/strict';

import { goals } from 'wendway/mineflayer';

import { at, corridor } from './land.js';
import { botAmong, test, walk } from './setup.js';

const END = new goals.GoalBlock(6, 5, 0);
const wallOf = (block) => [...corridor(6), [block, [3, 5, 0], [3, 12, 0]]];

async function ticksTo(bot, goal, most) {
  const before = bot.ticks;
  await bot.through(bot.pathfinder.goto(goal), most);
  return bot.ticks - before;
}

test('a bot that the server puts against a wall does not walk into it', async () => {
  const bot = botAmong([['bedrock', [1, 5, -9], [1, 8, 9]]]);
  bot.arrange(({ movement }) => movement.teleport(at(1 - Math.fround(0.6) / 2, 5, 0.5)));
  await bot.look(-Math.PI / 2, 0, true);
  bot.setControlState('forward', true);
  await bot.waitForTicks(10);
  assert.ok(bot.entity.position.x < 0.7);
});

test('the yaw does not wrap, however often the bot goes round', async () => {
  const bot = botAmong();
  for (let lap = 0; lap < 2; lap++)
    for (const [x, z] of [
      [4, 0],
      [4, 4],
      [0, 4],
      [0, 0],
    ])
      await walk(bot, new goals.GoalXZ(x, z));
  assert.deepEqual(bot.referee.fouls, []);
});

test('ores are dug in their real time, and with enchanted tools', async () => {
  const ticksWith = (enchantments) => {
    const bot = botAmong(wallOf('deepslate_diamond_ore'));
    bot.give('iron_pickaxe', 1, enchantments);
    return ticksTo(bot, END);
  };
  const [plain, enchanted] = [await ticksWith({}), await ticksWith({ efficiency: 5 })];
  assert.ok(plain < 130 && enchanted < plain - 30, `${plain} and ${enchanted}`);
});

test('an error from the client is the cause of the rejection', async () => {
  const bot = botAmong(wallOf('dirt'));
  const [cause, heard] = [new Error('no hands'), []];
  bot.dig = () => Promise.reject(cause);
  bot.on('path_reset', (reason, error) => heard.push(`${reason} ${error?.cause}`));
  const message = /digging at 3,\d+,0 failed: no hands$/;
  await assert.rejects(walk(bot, END), { message, cause });
  assert.equal(heard[0], 'dig_error Error: no hands');
});

test('a door is passed in each of its states on 1.12.2', async () => {
  const DOOR = 64 * 16;
  const bot = botAmong([...wallOf('bedrock')], '1.12.2');
  for (const hinge of [8, 9])
    for (let facingAndOpen = 0; facingAndOpen < 8; facingAndOpen++) {
      bot.setBlock(at(3, 5, 0), DOOR + facingAndOpen);
      bot.setBlock(at(3, 6, 0), DOOR + hinge);
      bot.standAt(at(0, 5, 0));
      assert.deepEqual(await walk(bot, END), [6, 5, 0]);
    }
});

for (const version of ['1.12.2', '1.16.5', '1.21.11'])
  test(`a potion changes the speed on ${version}`, async () => {
    const ticksWith = (effect) => {
      const bot = botAmong([], version);
      bot.pathfinder.movements.allowSprintJumps = false;
      if (effect) bot.arrange((referee) => referee.addEffect(effect, 2));
      return ticksTo(bot, new goals.GoalBlock(30, 5, 0));
    };
    const plain = await ticksWith();
    assert.ok(Math.abs(plain / (await ticksWith('Speed')) - 1.4) < 0.12);
    assert.ok(Math.abs(plain / (await ticksWith('Slowness')) - 0.7) < 0.06);
  });

test('a dig is not given up while Mining Fatigue makes it slow', async () => {
  const bot = botAmong(wallOf('stone'));
  bot.give('iron_pickaxe');
  bot.arrange((referee) => referee.addEffect('MiningFatigue', 2));
  bot.on('diggingAborted', () => assert.fail('a dig was aborted'));
  assert.ok((await ticksTo(bot, END)) > 2 * 80);
});

test('protected land is gone round after a few refusals, or else named as the cause', async () => {
  const bot = botAmong([['dirt', [3, 5, -32], [3, 9, 31]]]);
  bot.referee.isProtected = ({ z }) => Math.abs(z) < 6;
  bot.allowed.add('set back'); // the bot steps into the hole before it hears of the refusal
  assert.deepEqual(await walk(bot, END), [6, 5, 0]);
  assert.ok(bot.referee.hands.refusals <= 8, `${bot.referee.hands.refusals} refusals`);
  const shut = botAmong(wallOf('dirt'));
  Object.assign(shut, { allowed: bot.allowed }).referee.isProtected = () => true;
  await assert.rejects(walk(shut, END), { message: /digging at .* the server did not allow it/ });
});

test('a bot that floats in a shaft digs or builds its way out', async () => {
  for (const wall of ['dirt', 'bedrock']) {
    const bot = botAmong([
      [wall, [-2, 5, -2], [2, 8, 2]],
      ['air', [0, 5, 0], [0, 8, 0]],
      ['water', [0, 5, 0], [0, 6, 0]],
    ]);
    if (wall === 'bedrock') bot.give('cobblestone', 2);
    bot.on('path_reset', (reason) => assert.fail(`${wall}: ${reason}`));
    assert.deepEqual(await walk(bot, new goals.GoalBlock(2, 9, 0)), [2, 9, 0]);
  }
});

function botAtGap(block) {
  const bot = botAmong([
    [block, [0, 20, 0]],
    ['bedrock', [6, 20, 0]],
  ]);
  bot.give('cobblestone', 8);
  bot.standAt(at(0, 21, 0));
  return bot;
}

test('a bridge from a low block is begun on a face that can be seen', async () => {
  for (const block of ['stone_slab[type=bottom]', 'dirt_path', 'oak_stairs[facing=west]']) {
    const bot = botAtGap(block);
    bot.on('path_reset', (reason) => assert.fail(`${block}: ${reason}`));
    assert.deepEqual(await walk(bot, new goals.GoalBlock(6, 21, 0)), [6, 21, 0]);
  }
});

test('a bot whose block is refused lands on its slab again', async () => {
  const bot = botAtGap('stone_slab[type=bottom]');
  bot.referee.isProtected = () => true;
  await assert.rejects(walk(bot, new goals.GoalBlock(6, 21, 0)), { message: /placing a block/ });
  assert.equal(bot.entity.position.y, 20.5);
});

test('a goal inside a rising bubble column is reached on the way through', async () => {
  for (const y of [5, 8]) {
    const bot = botAmong([
      ['bedrock', [-2, 5, -2], [3, 10, 2]],
      ['water', [-1, 5, -1], [1, 10, 1]],
      ['soul_sand', [0, 4, 0]],
      ['bubble_column[drag=false]', [0, 5, 0], [0, 10, 0]],
    ]);
    bot.standAt(at(3, 11, 0));
    assert.deepEqual(await walk(bot, new goals.GoalBlock(0, y, 0)), [0, y, 0]);
  }
});

test('a bot treads water for as long as it has a goal', async () => {
  const lake = [['water', [-32, 5, -32], [31, 10, 31]]];
  const near = new goals.GoalFollow({ position: at(4, 10, 0) }, 1);
  for (const goal of [near, new goals.GoalBlock(4, 20, 0)]) {
    const bot = botAmong(lake);
    bot.standAt(at(0, 10, 0));
    bot.pathfinder.setGoal(goal, true);
    await bot.waitForTicks(500);
    assert.ok(bot.entity.position.y > 9 && bot.health === 20);
  }
});

test('a bot whose live goal is under water goes for air in time, and comes back', async () => {
  const lake = ['water', [-16, 5, -16], [15, 10, 15]];
  const roof = ['bedrock', [1, 10, -16], [15, 10, 15]];
  for (const [boxes, depth, pace] of [
    [[lake], 4, 0],
    [[lake, roof], 2, 0],
    [[lake, roof], 2, 0.02],
  ]) {
    const bot = botAmong(boxes);
    const diver = { position: at(5.5, 10 - depth, -8) };
    const isNear = () => bot.entity.position.distanceTo(diver.position) < 2;
    bot.standAt(at(-1, 10, -8));
    bot.on('physicsTick', () => (diver.position.z += pace));
    bot.pathfinder.setGoal(new goals.GoalFollow(diver, 1), true);
    await bot.waitForTicks(500);
    await bot.until(isNear, 500);
  }
});

test("the server's step height, gravity and jump strength are heeded", async () => {
  const steps = [1, 2, 3].map((up) => ['bedrock', [2 * up - 1, 5, 0], [6, 4 + up, 0]]);
  for (const attribute of [
    ['step_height', 1.1],
    ['gravity', 0.04],
    ['jump_strength', 0.6],
  ]) {
    const bot = botAmong([...corridor(6, 20), ...steps]);
    bot.arrange((referee) => referee.setAttribute(...attribute));
    bot.on('path_reset', (reason) => assert.fail(`${attribute}: ${reason}`));
    assert.deepEqual(await walk(bot, new goals.GoalBlock(6, 8, 0)), [6, 8, 0]);
  }
});
