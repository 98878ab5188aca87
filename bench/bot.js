// Seeded trips through a save, under the tests' referee, by the plugin and by its peers with the same
// abilities. A trip counts if the plugin or mineflayer-pathfinder finds a way. Prints one JSON object
// a trip. mineflayer-pathfinder searches for seconds whenever it digs, so it mines only in the first
// physics, and is asked for a plan alone only if the plugin has none.
//
//   node bench/bot.js SAVE VERSION [--trips 100] [--first 0] [--peer-every 10] [--seed N]
//                     [--physics prismarine,botcraft] [--mine BLOCK] [--ping MS]
//                     [--baritone-every 0]
import { setImmediate } from 'node:timers/promises';
import { parseArgs } from 'node:util';

import { openWorld } from 'wendway';

import { at } from '../tests/js/mineflayer/land.js';
import { createRefereedBot, realNow, useRealClock } from '../tests/js/mineflayer/refereed-bot.js';
import { randomFrom } from '../tests/js/prismarine.js';
import { PHYSICS } from '../tests/js/referee/client.js';
import { saveReader } from '../tests/js/scenes.js';
import { Baritone, Pathfinder, Wendway } from './bot_entrants.js';

const [SHORTEST, LONGEST] = [20, 100];
const MOST_TICKS = 6000;
const STUCK_TICKS = 600; // without getting two blocks further
const TURNS_PER_TICK = 13; // of the event loop, which fill the default `tickTimeout`
const VIEW = 4; // chunks beyond a trip's ends
const ORE_RANGE = 24;
/** What an anti-cheat plugin would flag. These hurt nobody, so they are counted apart. */
const FLAGS = new Set(['yaw jump', 'hidden face', 'fast dig', 'set back']);

const defaults = {
  trips: 100,
  first: 0,
  'peer-every': 10,
  'baritone-every': 0,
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
    if (
      !blocks.some((block) => /\b(water|lava|vine)\b|kelp|seagrass|magma|berry|powder/.test(block))
    )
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

function entrantOf(Entrant, physics) {
  const bot = createRefereedBot(version, { physics, ping: +settings.ping });
  if (settings.mine) for (const tool of ['pickaxe', 'shovel']) bot.give(`diamond_${tool}`);
  return new Entrant(bot, { digs: Boolean(settings.mine) });
}

/** A walk leads to the far place, and a mining trip to the nearest ore under the start. */
function targetOf(bot, { from, to }) {
  if (!settings.mine) return at(to.x, Math.ceil(feetOf(bot, to).y), to.z);
  const matching = bot.registry.blocksByName[settings.mine].id;
  return bot.findBlocks({ point: from.offset(0, -10, 0), matching, maxDistance: ORE_RANGE })[0];
}

function feetOf(bot, cell) {
  const tops = [0, -1].flatMap((dy) =>
    bot.referee.level.boxesAt(cell.offset(0, dy, 0)).map((box) => box[4]),
  );
  return at(cell.x, Math.max(cell.y, ...tops.filter((top) => top < cell.y + 1)), cell.z);
}

/** Sends the chunks anew, so that the plugin forgets what it has worked out of the ground. */
async function begin({ bot }, trip) {
  const old = bot.world.getColumns();
  for (const { chunkX, chunkZ } of old) bot.world.unloadColumn(+chunkX, +chunkZ);
  for (const column of trip.columns) bot.world.setColumn(...column);
  for (let turn = 0; turn < old.length; turn++) await setImmediate(); // it drops one in each
  bot.standAt(feetOf(bot, trip.from));
}

/** By the clock, since CPU time would count Node's compiler and collector on their own threads. */
async function plan(entrant, target) {
  const search = entrant.searchFor(target);
  const began = realNow();
  const planned = await search();
  return { planMs: realNow() - began, planned };
}

/** Simulated ticks follow at once, but the plugin searches between ticks, a slice in each turn. */
async function betweenTicks() {
  for (let turn = 0; turn < TURNS_PER_TICK; turn++) await setImmediate();
}

async function travel(entrant, target) {
  const { bot } = entrant;
  let [ticks, end, longestMs] = [0, undefined, 0];
  let mark = { position: bot.entity.position.clone(), ticks };
  entrant.goTo(target).then(
    () => (end ??= 'done'),
    (error) => (end ??= error.name),
  );
  for (; !end; ticks++, await betweenTicks()) {
    const began = realNow();
    bot.tick();
    longestMs = Math.max(longestMs, realNow() - began);
    const { position } = bot.referee.movement;
    if (position.distanceTo(mark.position) > 2) mark = { position, ticks };
    if (ticks - mark.ticks > STUCK_TICKS || ticks > MOST_TICKS) end = 'no progress';
  }
  entrant.stop();
  // A fall may still be under way, and work that is undone soon would look like protected land.
  for (let i = 0; i < (settings.mine ? 70 : 10); i++) bot.tick();
  return { ticks, end, longestMs, ...verdictOn(bot, Pathfinder.goalAt(target, settings.mine)) };
}

/** By where the server has the player, not by what the plugin says. */
function verdictOn(bot, goal) {
  const { movement, hands, fouls } = bot.referee;
  const cells = [0, 0.99].map((lift) => movement.position.offset(0, lift, 0).floored());
  const verdict = {
    arrived: cells.some((cell) => goal.isEnd(cell)),
    hurt: fouls.some(({ kind }) => !FLAGS.has(kind)),
    flagged: fouls.some(({ kind }) => FLAGS.has(kind)),
    digTicks: hands.digTicks,
    at: movement.position,
    fouls: fouls.slice(0, 3),
  };
  bot.arrange((referee) => referee.reset());
  return verdict;
}

const physicses = settings.physics.split(',');
const teamOf = (Entrant, names = physicses) => names.map((name) => entrantOf(Entrant, name));

async function attempt(team, trip, planning) {
  const trips = {};
  for (const [i, entrant] of team.entries()) {
    await begin(entrant, trip);
    trips[physicses[i]] = await entrant.perform(() => travel(entrant, trip.target));
  }
  return { ...planning, trips };
}

async function planAfresh([entrant], trip) {
  await begin(entrant, trip);
  return entrant.perform(() => plan(entrant, trip.target));
}

useRealClock();
const ours = teamOf(Wendway);
const peer = teamOf(Pathfinder, settings.mine ? physicses.slice(0, 1) : physicses);
const baritone = settings['baritone-every'] > 0 && teamOf(Baritone);
for (let number = +settings.first, done = 0; done < settings.trips; number++) {
  const [from, to] = placesOf(number);
  const trip = { from, to, columns: await columnsAround(from, settings.mine ? from : to) };
  await begin(ours[0], trip);
  trip.target = targetOf(ours[0].bot, trip);
  if (!trip.target) continue;
  const isTurnOf = (name) => done % settings[`${name}-every`] === 0;
  const ourPlan = await plan(ours[0], trip.target);
  const isAsked = !ourPlan.planned || (isTurnOf('peer') && !settings.mine);
  const theirPlan = isAsked ? await planAfresh(peer, trip) : {};
  if (!ourPlan.planned && !theirPlan.planned) continue;
  const results = { ours: await attempt(ours, trip, ourPlan) };
  if (isAsked || isTurnOf('peer')) results.peer = await attempt(peer, trip, theirPlan);
  if (isTurnOf('baritone'))
    results.baritone = await attempt(baritone, trip, await planAfresh(baritone, trip));
  console.log(JSON.stringify({ number, from, to: trip.target, ...results }));
  done++;
}
await save.close();
