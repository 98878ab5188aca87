// Seeded trips through a save, under the tests' referee, by the plugin and by mineflayer-pathfinder
// with the same abilities. A trip counts if either planner finds a way. Prints one JSON object a trip.
//
//   node bench/bot.js SAVE VERSION [--trips 100] [--first 0] [--peer-every 10] [--seed N]
//                     [--physics prismarine,botcraft] [--mine BLOCK] [--ping MS]
import { setImmediate } from 'node:timers/promises';
import { parseArgs } from 'node:util';

import peer from 'mineflayer-pathfinder';
import { openWorld } from 'wendway';
import * as ours from 'wendway/mineflayer';

import { at } from '../tests/js/mineflayer/land.js';
import { createPuppet, realNow } from '../tests/js/mineflayer/puppet.js';
import { randomFrom } from '../tests/js/prismarine.js';
import { PHYSICS } from '../tests/js/referee/client.js';
import { saveReader } from '../tests/js/scenes.js';

const [SHORTEST, LONGEST] = [20, 100];
const MOST_TICKS = 6000;
const STUCK_TICKS = 600; // without getting two blocks further
const THINK_MS = 5000; // the default of both
const VIEW = 4; // chunks beyond a trip's ends
const ORE_RANGE = 24;
/** What an anti-cheat plugin would flag. These hurt nobody, so they are counted apart. */
const FLAGS = new Set(['yaw jump', 'hidden face', 'set back']);

const defaults = {
  trips: 100,
  first: 0,
  'peer-every': 10,
  seed: 1,
  physics: PHYSICS,
  mine: '',
  ping: 100,
};
const { values: settings, positionals } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [
      name,
      { type: 'string', default: `${value}` },
    ]),
  ),
});
const [folder, version] = positionals;
const world = openWorld(folder);
const save = saveReader(folder, version);
const columns = new Map();

/** Two places on the surface where a player can stay, dry and unhurt. They depend on the seed and
 * the trip's number alone. */
function placesOf(trip) {
  const random = randomFrom((((settings.seed * 1_000_003 + trip) * 48271) % 0x7ffffffe) + 1);
  const { min, max } = world.summary().extent;
  const between = (low, high) => low + random() * (high - low);
  for (;;) {
    const [x, z] = [between(min[0], max[0]), between(min[2], max[2])];
    const [length, angle] = [between(SHORTEST, LONGEST), between(0, 2 * Math.PI)];
    const ends = [at(x, 0, z), at(x + length * Math.cos(angle), 0, z + length * Math.sin(angle))];
    if (ends.some((end) => world.block(end) === 'unknown')) continue;
    const cells = ends.map((end) => at(...world.surface(end.x, end.z)));
    const blocks = cells.flatMap((cell) => [world.block(cell), world.block(cell.offset(0, -1, 0))]);
    if (!blocks.some((block) => /\b(water|lava|vine)\b|kelp|seagrass|magma/.test(block)))
      return cells;
  }
}

async function columnsAround(from, to) {
  const [low, high, found] = [from.min(to), from.max(to), []];
  for (let x = (low.x >> 4) - VIEW; x <= (high.x >> 4) + VIEW; x++)
    for (let z = (low.z >> 4) - VIEW; z <= (high.z >> 4) + VIEW; z++) {
      if (world.block([16 * x, 0, 16 * z]) === 'unknown') continue;
      if (!columns.has(`${x},${z}`)) columns.set(`${x},${z}`, await save.chunkAt(x, z));
      found.push([x, z, columns.get(`${x},${z}`)]);
    }
  return found;
}

function entrant(plugin, physics) {
  const bot = Object.assign(createPuppet(version, { physics, ping: +settings.ping }), { plugin });
  plugin.pathfinder(bot);
  // Paper would set the peer back at every wall, so it gets the cure that its users apply by hand.
  if (plugin === peer)
    Object.assign(bot.physics, { playerHalfWidth: 0.30001, playerHeight: 1.80001 });
  // Each trip has only its own chunks, and a route over those of an earlier one would lead off them.
  else bot.wendway.memoryBudget = 0;
  if (settings.mine) for (const tool of ['pickaxe', 'shovel']) bot.give(`diamond_${tool}`);
  return bot;
}

const movementsOf = (bot) =>
  Object.assign(new bot.plugin.Movements(bot), { canDig: !!settings.mine });

/** The goal of a walk is the far place. That of a mining trip is the nearest ore under the start. */
function goalOf(bot, { from, to }) {
  const { GoalBlock, GoalGetToBlock } = bot.plugin.goals;
  if (!settings.mine) return new GoalBlock(to.x, Math.ceil(feetOf(bot, to).y), to.z);
  const matching = bot.registry.blocksByName[settings.mine].id;
  const [ore] = bot.findBlocks({ point: from.offset(0, -10, 0), matching, maxDistance: ORE_RANGE });
  return ore && new GoalGetToBlock(ore.x, ore.y, ore.z);
}

function feetOf(bot, cell) {
  const tops = [0, -1].flatMap((dy) =>
    bot.referee.level.boxesAt(cell.offset(0, dy, 0)).map((box) => box[4]),
  );
  return at(cell.x, Math.max(cell.y, ...tops.filter((top) => top < cell.y + 1)), cell.z);
}

/** Sends the chunks anew, so that the plugin forgets what it has worked out of the ground. */
function begin(bot, trip) {
  for (const { chunkX, chunkZ } of bot.world.getColumns()) bot.world.unloadColumn(+chunkX, +chunkZ);
  for (const column of trip.columns) bot.world.setColumn(...column);
  bot.standAt(feetOf(bot, trip.from));
  return goalOf(bot, trip);
}

/** In CPU milliseconds, which other processes disturb less than they do the clock. */
function plan(bot, goal) {
  const [movements, { tickTimeout }] = [movementsOf(bot), bot.pathfinder];
  bot.pathfinder.tickTimeout = Infinity;
  const before = process.cpuUsage();
  const { status } = bot.pathfinder.getPathTo(movements, goal, THINK_MS);
  const { user, system } = process.cpuUsage(before);
  bot.pathfinder.tickTimeout = tickTimeout;
  return { planMs: (user + system) / 1000, planned: status === 'success' };
}

async function travel(bot, goal) {
  let [ticks, end, longestMs, mark] = [
    0,
    undefined,
    0,
    { position: bot.entity.position.clone(), ticks: 0 },
  ];
  bot.pathfinder.setMovements(movementsOf(bot));
  bot.pathfinder.goto(goal).then(
    () => (end ??= 'done'),
    (error) => (end ??= error.name),
  );
  for (; !end; ticks++, await setImmediate()) {
    const began = realNow(); // not CPU time, which counts threads that leave the event loop free
    bot.tick();
    longestMs = Math.max(longestMs, realNow() - began);
    const { position } = bot.referee.movement;
    if (position.distanceTo(mark.position) > 2) mark = { position, ticks };
    if (ticks - mark.ticks > STUCK_TICKS || ticks > MOST_TICKS) end = 'no progress';
  }
  bot.pathfinder.setGoal(null);
  for (let i = 0; i < 10; i++) bot.tick(); // a fall may still be under way
  return { ticks, end, longestMs, ...verdictOn(bot, goal) };
}

/** By where the server has the player, not by what the plugin says. */
function verdictOn(bot, goal) {
  const { movement, fouls } = bot.referee;
  const cells = [0, 0.99].map((lift) => movement.position.offset(0, lift, 0).floored());
  const verdict = {
    arrived: cells.some((cell) => goal.isEnd(cell)),
    hurt: fouls.some(({ kind }) => !FLAGS.has(kind)),
    flagged: fouls.some(({ kind }) => FLAGS.has(kind)),
    at: movement.position,
    fouls: fouls.slice(0, 3),
  };
  bot.arrange((referee) => referee.reset());
  return verdict;
}

const physicses = settings.physics.split(',');
const [mine, theirs] = [ours, peer].map((plugin) => physicses.map((name) => entrant(plugin, name)));

async function attempt(bots, trip, planning) {
  const trips = {};
  for (const [i, bot] of bots.entries()) trips[physicses[i]] = await travel(bot, begin(bot, trip));
  return { ...planning, trips };
}

for (let number = +settings.first, done = 0; done < settings.trips; number++) {
  const [from, to] = placesOf(number);
  const trip = { from, to, columns: await columnsAround(from, settings.mine ? from : to) };
  const goal = begin(mine[0], trip);
  if (!goal) continue;
  const isRace = settings['peer-every'] > 0 && done % settings['peer-every'] === 0;
  const ourPlan = plan(mine[0], goal);
  const theirPlan = (isRace || !ourPlan.planned) && plan(theirs[0], begin(theirs[0], trip));
  if (!ourPlan.planned && !theirPlan.planned) continue;
  const results = { ours: await attempt(mine, trip, ourPlan) };
  if (isRace || !ourPlan.planned) results.peer = await attempt(theirs, trip, theirPlan);
  console.log(JSON.stringify({ number, from, to: at(goal.x, goal.y, goal.z), ...results }));
  done++;
}
await save.close();
