// How long the plugin holds the event loop for goals of every kind, from a cold start, with a bot
// that may dig and build. Prints one JSON object for each goal.
//
//   node bench/bot_lag.js SAVE VERSION X Z
import { setTimeout } from 'node:timers/promises';

import { openWorld } from 'wendway';
import { Movements, goals, pathfinder } from 'wendway/mineflayer';

import { at } from '../tests/js/mineflayer/land.js';
import { createRefereedBot, realNow, useRealClock } from '../tests/js/mineflayer/refereed-bot.js';
import { saveReader } from '../tests/js/scenes.js';

const VIEW = 8; // chunks each way
const TICKS = 120; // more than a search may take
const PAUSE_MS = 5; // between ticks: enough for each to get its whole slice

const [folder, version, ...column] = process.argv.slice(2);
const world = openWorld(folder);
const [x, z] = column.map(Number);
const surface = (dx, dz) => at(...world.surface(x + dx, z + dz));
const [home, near, far] = [surface(0, 0), surface(12, 9), surface(40, 30)];

const bot = createRefereedBot(version);
const below = (cell, depth) => cell.offset(0, -depth, 0);
const block = (cell) => new goals.GoalBlock(...cell.toArray());
const walksOnly = { canDig: false, scafoldingBlocks: [] };
const ores = Array.from({ length: 100 }, (_, i) => far.offset(3 * (i % 10), -25, (i / 10) * 3));
const CASES = {
  'a block 50 away': [block(far)],
  'the same, with an exclusion callback': [
    block(far),
    { exclusionAreasStep: [({ name }) => (name === 'sand' ? 100 : 0)] },
  ],
  'beyond the loaded chunks': [new goals.GoalXZ(x + 3000, z)],
  'buried 25 deep': [block(below(near, 25))],
  'the same, without digging': [block(below(near, 25)), walksOnly],
  'in sight of a block buried 12 deep': [new goals.GoalLookAtBlock(below(near, 12), bot.world)],
  'any of 100 buried blocks': [
    new goals.GoalCompositeAny(ores.map((ore) => new goals.GoalGetToBlock(...ore.toArray()))),
  ],
  'a height 100 below': [new goals.GoalY(home.y - 100)],
  "a user's goal that is never met": [
    { isEnd: () => false, heuristic: (node) => node.distanceTo(far) },
    walksOnly,
  ],
};

function timed(work) {
  const began = realNow();
  work();
  return realNow() - began;
}

async function sendChunks() {
  const save = saveReader(folder, version);
  let longestMs = 0;
  for (let chunkX = (x >> 4) - VIEW; chunkX <= (x >> 4) + VIEW; chunkX++)
    for (let chunkZ = (z >> 4) - VIEW; chunkZ <= (z >> 4) + VIEW; chunkZ++) {
      if (world.block([16 * chunkX, 0, 16 * chunkZ]) === 'unknown') continue;
      const chunk = await save.chunkAt(chunkX, chunkZ);
      const took = timed(() => bot.world.setColumn(chunkX, chunkZ, chunk));
      longestMs = Math.max(longestMs, took);
    }
  await save.close();
  return { longestMs };
}

async function pursue(goal, settings) {
  let [ticks, movedAt] = [0, undefined];
  bot.arrange((referee) => referee.reset());
  bot.standAt(home);
  bot.pathfinder.setMovements(Object.assign(new Movements(bot), settings));
  let longestMs = timed(() => bot.pathfinder.setGoal(goal));
  while (ticks++ < TICKS) {
    longestMs = Math.max(
      longestMs,
      timed(() => bot.tick()),
    );
    if (bot.pathfinder.isMoving() || bot.pathfinder.isMining()) movedAt ??= ticks;
    await setTimeout(PAUSE_MS);
  }
  bot.pathfinder.setGoal(null);
  return { longestMs, movedAt };
}

useRealClock();
pathfinder(bot);
bot.give('diamond_pickaxe');
bot.give('dirt', 64);
console.log(JSON.stringify({ name: 'none: a chunk arrives', ...(await sendChunks()) }));
for (const [name, [goal, settings]] of Object.entries(CASES))
  console.log(JSON.stringify({ name, ...(await pursue(goal, settings)) }));
