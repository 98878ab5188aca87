// "Unreachable" is true: no plain run or jump, and no move of mineflayer-pathfinder's that physics
// confirms, leads out of what the planner reaches.
// WENDWAY_SWEEP=N tries N times as many scenes, and also lists the hard moves that are missed.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { missedMoves, missedPeerMoves, placesOf } from './completeness.js';
import { randomFrom } from './prismarine.js';
import { caveOf, obstacleCourse, readTable } from './scenes.js';
import { conformance, data } from './support.js';

const sweep = Number(process.env.WENDWAY_SWEEP ?? 0);

/** Returns how many moves were tried. */
function assertComplete(t, scene, seed, label) {
  const places = placesOf(scene);
  const start = [...places.keys()][Math.floor(randomFrom(seed * 7919)() * places.size)];
  const { missed, tried } = missedMoves(scene, places, start, { thorough: sweep > 0 });
  for (const { from, to, ease } of missed) t.diagnostic(`${label}: ${ease}, ${from} to ${to}`);
  const plain = missed.filter(({ ease }) => ease === 'plain');
  assert.deepEqual(plain, [], `${label} from ${start}`);
  assert.deepEqual(missedPeerMoves(scene, places, start).missed, [], `${label} from ${start}`);
  return tried;
}

test('no plain move is missed on obstacle courses', async (t) => {
  let tried = 0;
  for (let seed = 1; seed <= 16 * (sweep || 1); seed++)
    tried += assertComplete(t, await obstacleCourse(seed), seed, `course ${seed}`);
  assert.ok(tried > 60, `only ${tried} moves were tried`);
});

test('nor in real caves', conformance, async (t) => {
  const rows = readTable(join(data, 'minecraft/worlds/routes.tsv'));
  const own = rows.filter(({ world }) => world === 'ow-1.18.1');
  let tried = 0;
  for (let seed = 1; seed <= 2 * (sweep || 1); seed++) {
    const { world, version, from } = own[seed % own.length];
    const scene = await caveOf(join(data, 'minecraft/worlds', world), version, from, seed);
    tried += assertComplete(t, scene, seed, `cave ${seed}`);
  }
  assert.ok(tried > 20, `only ${tried} moves were tried`);
});
