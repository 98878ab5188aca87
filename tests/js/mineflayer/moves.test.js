// The rarer moves, under the referee, in both physics.
import assert from 'node:assert/strict';

import { Movements, goals } from 'wendway/mineflayer';

import { at } from './land.js';
import { botAmong, eventsOf, physics, test, walk } from './setup.js';

const VOID = ['air', [-32, 4, -32], [31, 4, 31]];
const block = (x, y, z) => ['stone', [x, y, z]];
const wall = (x, z) => ['stone', [x, 4, z], [x, 12, z]];
const ladder = (top) => [wall(-1, 0), ['ladder[facing=east]', [0, 5, 0], [0, top, 0]]];

/** Goes from 0,5,0, or from `start`, with no digging and without planning again. */
async function cross(boxes, cell, start = null) {
  const bot = botAmong([VOID, block(0, 4, 0), ...boxes]);
  if (start) bot.standAt(at(...start));
  bot.pathfinder.setMovements(Object.assign(new Movements(bot), { canDig: false }));
  const events = eventsOf(bot);
  assert.deepEqual(await walk(bot, new goals.GoalBlock(...cell)), cell);
  assert.ok(!events.some((event) => event.startsWith('path_reset')), `${events}`);
}

test('a jump takes off from the top edge of a ladder', async () => {
  await cross([...ladder(7), block(3, 7, 0)], [3, 8, 0]);
  await cross([...ladder(7), block(2, 8, 1)], [2, 9, 1]);
});

test('a leap off a ladder goes round its wall', () =>
  cross([...ladder(12), block(-1, 8, 1)], [-1, 9, 1]));

test('a jump swerves past a corner, or in under a roof', async () => {
  await cross([wall(0, 1), wall(1, 1), block(3, 5, 1)], [3, 6, 1]);
  await cross([wall(1, 0), block(1, 3, 1), ['stone', [1, 6, 1], [1, 8, 1]]], [1, 4, 1]);
});

test('a jump lands on the low half of a stair', () =>
  cross(
    [
      ['stone_slab', [0, 5, 1]],
      ['stone_stairs[facing=east]', [2, 6, 1]],
    ],
    [2, 7, 1],
  ));

const shaft = (filling) => [
  ['bedrock', [-1, 2, -1], [5, 24, 1]],
  [filling, [1, 4, 0], [1, 24, 0]],
  ['oak_sign', [2, 5, 0], [2, 6, 0]],
  ['air', [3, 5, 0], [4, 6, 0]],
];

test('a whirlpool is ridden down, and left above its magma', () =>
  cross([...shaft('bubble_column[drag=true]'), ['magma_block', [1, 3, 0]]], [4, 5, 0], [0, 25, 0]));

test('a deep dive is made only where sneaking sinks', async () => {
  const dive = cross(shaft('water'), [4, 5, 0], [0, 25, 0]);
  await (physics === 'prismarine' ? assert.rejects(dive, { name: 'NoPath' }) : dive);
});
