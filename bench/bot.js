// A race between the plugin and mineflayer-pathfinder over seeded routes in a save, with
// prismarine-physics moving both. Prints one JSON object for each route.
//
//   node bench/bot.js SAVE VERSION ROUTES EVERY     (the peer takes one route in EVERY)
import peer from 'mineflayer-pathfinder';
import { openWorld } from 'wendway';
import * as ours from 'wendway/mineflayer';

import { isHurt } from '../tests/js/judge.js';
import { at } from '../tests/js/mineflayer/land.js';
import { Puppet } from '../tests/js/mineflayer/puppet.js';
import { randomFrom } from '../tests/js/prismarine.js';
import { saveReader } from '../tests/js/scenes.js';

const [SHORTEST, LONGEST] = [20, 100];
const MOST_TICKS = 3000;
const STUCK_TICKS = 200; // without getting two blocks further
const THINK_MS = 15_000;
const BREATH = 300;
const TICK_MS = 50;
const AROUND = 3; // chunks beyond a route's ends that are sent anew

const [folder, version, routes, every] = process.argv.slice(2);
const world = openWorld(folder);

// The peer tells by the clock that it is stuck, so each simulated tick must move the clock on.
let skipped = 0;
const realNow = performance.now.bind(performance);
performance.now = () => realNow() + skipped;

/** Pairs of places on the surface with a way between them that needs no digging. */
function* pairs(random) {
  const { min, max } = world.summary().extent;
  const between = (low, high) => low + random() * (high - low);
  for (;;) {
    const [x, z] = [between(min[0], max[0]), between(min[2], max[2])];
    const [length, angle] = [between(SHORTEST, LONGEST), between(0, 2 * Math.PI)];
    const columns = [
      at(x, 0, z),
      at(x + length * Math.cos(angle), 0, z + length * Math.sin(angle)),
    ];
    if (columns.some((column) => world.block(column) === 'unknown')) continue;
    const ends = columns.map((column) => world.surface(column.x, column.z));
    const isAfloat = (cell) => /water|kelp|seagrass/.test(world.block(cell));
    if (ends.some(isAfloat)) continue;
    const { status, path } = world.route(...ends, { allClimbables: false, maxNodes: 200_000 });
    if (status === 'found') yield [path[0], path.at(-1)].map(({ x, feet, z }) => at(x, feet, z));
  }
}

async function entrants() {
  const save = saveReader(folder, version);
  const bots = [ours, peer].map((plugin) => Object.assign(new Puppet(version), { plugin }));
  for (const bot of bots) bot.plugin.pathfinder(bot);
  const { min, max } = world.summary().extent;
  for (let x = min[0] >> 4; x <= max[0] >> 4; x++)
    for (let z = min[2] >> 4; z <= max[2] >> 4; z++) {
      if (world.block([16 * x, 0, 16 * z]) === 'unknown') continue;
      const column = await save.chunkAt(x, z);
      for (const bot of bots) bot.world.setColumn(x, z, column);
    }
  await save.close();
  return bots;
}

/** CPU milliseconds, which other processes disturb less than they do the clock. */
function timed(work) {
  const before = process.cpuUsage();
  const value = work();
  const { user, system } = process.cpuUsage(before);
  return [(user + system) / 1000, value];
}

/** Makes the plugin forget what it has worked out of the ground. Gives the time for each chunk. */
function resend(bot, from, to) {
  const [low, high] = [from.min(to), from.max(to)];
  const columns = [];
  for (let x = (low.x >> 4) - AROUND; x <= (high.x >> 4) + AROUND; x++)
    for (let z = (low.z >> 4) - AROUND; z <= (high.z >> 4) + AROUND; z++)
      if (bot.world.getColumn(x, z)) columns.push([x, z, bot.world.getColumn(x, z)]);
  return (
    timed(() => columns.forEach((column) => bot.world.setColumn(...column)))[0] / columns.length
  );
}

/** With default movements, on ground that the bot has not searched before. */
function plan(bot, from, to) {
  const { Movements, goals } = bot.plugin;
  const [movements, goal] = [new Movements(bot), new goals.GoalBlock(to.x, Math.ceil(to.y), to.z)];
  const chunkMs = resend(bot, from, to);
  bot.standAt(from);
  Object.assign(bot.pathfinder, { tickTimeout: Infinity, thinkTimeout: THINK_MS });
  const [planMs, { status }] = timed(() => bot.pathfinder.getPathTo(movements, goal));
  return { chunkMs, planMs, planned: status === 'success' };
}

/** Neither bot digs, so that the world stays the same for both. */
function walk(bot, from, to) {
  const { Movements, goals } = bot.plugin;
  const body = { breath: BREATH };
  let mark = { pos: from, ticks: 0 };
  let [ticks, arrived, hurt, gaveUp, longestMs] = [0, false, false, false, 0];
  bot.standAt(from);
  bot.removeAllListeners('goal_reached').on('goal_reached', () => (arrived = true));
  bot
    .removeAllListeners('path_update')
    .on('path_update', ({ status }) => (gaveUp = status !== 'success'));
  bot.pathfinder.setMovements(Object.assign(new Movements(bot), { canDig: false }));
  bot.pathfinder.setGoal(new goals.GoalBlock(to.x, Math.ceil(to.y), to.z));
  for (; ticks < MOST_TICKS && !arrived && !gaveUp; ticks++, skipped += TICK_MS) {
    const height = bot.entity.position.y;
    const began = realNow(); // not CPU time, which counts threads that leave the event loop free
    bot.emit('physicsTick');
    longestMs = Math.max(longestMs, realNow() - began);
    bot.move();
    const { position: pos, onGround } = bot.entity;
    if (pos.distanceTo(mark.pos) > 2) mark = { pos, ticks };
    gaveUp ||= ticks - mark.ticks > STUCK_TICKS;
    const isUnder = /water|kelp|seagrass/.test(bot.getBlock(pos.offset(0, 1.62, 0))?.name);
    body.breath = isUnder ? body.breath - 1 : Math.min(body.breath + 4, BREATH);
    const stage = { getBlock: (cell) => bot.getBlock(cell) ?? {} };
    hurt ||=
      isHurt(stage, Object.assign(body, { pos, onGround }), height - pos.y) || body.breath < 0;
  }
  bot.pathfinder.setGoal(null);
  return { ticks, arrived, hurt, longestMs };
}

const bots = await entrants();
const places = pairs(randomFrom(20270102));
for (let i = 0; i < routes; i++) {
  const [from, to] = places.next().value;
  const isRace = i % every === 0;
  const [mine, theirs] = bots
    .slice(0, isRace ? 2 : 1)
    .map((bot) => ({ ...(isRace && plan(bot, from, to)), ...walk(bot, from, to) }));
  console.log(JSON.stringify({ from, to, ours: mine, peer: theirs }));
}
