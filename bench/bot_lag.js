// How long the plugin holds the event loop for goals of every kind, and how soon it sets out, from a
// cold start, with a bot that may dig and build. Prints one JSON object for each goal and start.
//
//   node bench/bot_lag.js SAVE VERSION X Z [STARTS]
import { setImmediate } from 'node:timers/promises';

import { openWorld } from 'wendway';
import { Movements, goals, pathfinder } from 'wendway/mineflayer';

import { at } from '../tests/js/mineflayer/land.js';
import { createRefereedBot, realNow, useRealClock } from '../tests/js/mineflayer/refereed-bot.js';
import { saveReader } from '../tests/js/scenes.js';

const VIEW = 8; // chunks each way
const TICKS = 30;
const TURNS_PER_TICK = 13; // of the event loop, which fill the default `tickTimeout`
const SPACING = 17; // blocks between starts

const [folder, version, ...numbers] = process.argv.slice(2);
const world = openWorld(folder);
const [x, z, starts = 1] = numbers.map(Number);
const surface = (dx, dz) => at(...world.surface(x + dx, z + dz));

const bot = createRefereedBot(version);
const below = (cell, depth) => cell.offset(0, -depth, 0);
const block = (cell) => new goals.GoalBlock(...cell.toArray());
const walksOnly = { canDig: false, scafoldingBlocks: [] };
const oresUnder = (cell) =>
  Array.from({ length: 100 }, (_, i) => cell.offset(3 * (i % 10), -25, (i / 10) * 3));
const casesOf = (home, near, far) => ({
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
    new goals.GoalCompositeAny(
      oresUnder(far).map((ore) => new goals.GoalGetToBlock(...ore.toArray())),
    ),
  ],
  'a height 100 below': [new goals.GoalY(home.y - 100)],
  'the cheapest diamond ore': [{ block: ['diamond_ore', 'deepslate_diamond_ore'] }],
  'the same, in creative flight': [
    { block: ['diamond_ore', 'deepslate_diamond_ore'] },
    {},
    'creative',
  ],
  "a user's goal that is never met": [
    { isEnd: () => false, heuristic: (node) => node.distanceTo(far) },
    walksOnly,
  ],
});

function timed(work) {
  const began = realNow();
  work();
  return realNow() - began;
}

/** The plugin searches between ticks too, a slice in each turn of the event loop. */
async function longestTurnOfTick() {
  let longestMs = timed(() => bot.tick());
  for (let turn = 0; turn < TURNS_PER_TICK; turn++) {
    const began = realNow();
    await setImmediate();
    longestMs = Math.max(longestMs, realNow() - began);
  }
  return longestMs;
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

async function pursue(home, goal, settings, mode = 'survival') {
  let [ticks, movedAt] = [0, undefined];
  bot.arrange((referee) => referee.reset());
  bot.arrange((referee) => referee.setGameMode(mode));
  bot.standAt(home);
  bot.pathfinder.setMovements(Object.assign(new Movements(bot), settings));
  bot.tick();
  let longestMs = timed(() => bot.wendway.goTo(goal).catch(() => {}));
  while (ticks++ < TICKS) {
    longestMs = Math.max(longestMs, await longestTurnOfTick());
    if (bot.pathfinder.isMoving() || bot.pathfinder.isMining()) movedAt ??= ticks;
  }
  bot.pathfinder.setGoal(null);
  // Work that is undone soon would look like protected land.
  for (let i = 0; i < 70; i++) bot.tick();
  return { longestMs, movedAt };
}

useRealClock();
pathfinder(bot);
bot.give('diamond_pickaxe');
bot.give('dirt', 64);
console.log(JSON.stringify({ name: 'none: a chunk arrives', ...(await sendChunks()) }));
for (let start = 0; start < starts; start++) {
  const [dx, dz] = [start % 3, Math.floor(start / 3)].map((place) => -SPACING * place);
  const places = [surface(dx, dz), surface(dx + 12, dz + 9), surface(dx + 40, dz + 30)];
  for (const [name, trip] of Object.entries(casesOf(...places)))
    console.log(JSON.stringify({ name, ...(await pursue(places[0], ...trip)) }));
}
