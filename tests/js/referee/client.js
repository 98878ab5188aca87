// A real mineflayer bot whose connection is in memory and whose timers run on a simulated clock.
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';

import physicsUtil from '@nxg-org/mineflayer-physics-util';
import mineflayer from 'mineflayer';
import { Physics, PlayerState } from 'prismarine-physics';

export const TICK_MS = 50;
/** prismarine-physics, which comes with mineflayer, and @nxg-org/mineflayer-physics-util. */
export const PHYSICS = ['prismarine', 'botcraft'];

const PLUGINS = `blocks breath creative entities game health inventory simple_inventory place_block
  generic_place ray_trace`.split(/\s+/);
const TIMER_FUNCTIONS = ['setTimeout', 'setInterval', 'clearTimeout', 'clearInterval'];

export class Clock {
  #now = 0;
  #timers = new Set();

  #add(work, delay, period) {
    const timer = { work, due: this.#now + delay, period };
    this.#timers.add(timer);
    return timer;
  }

  // A tick is a hair over 50 ms to mineflayer, lest rounding make it skip one.
  now = () => this.#now * (1 + 1e-9);
  setTimeout = (work, delay) => this.#add(work, delay);
  setInterval = (work, period) => this.#add(work, period, period);
  clearTimeout = (timer) => this.#timers.delete(timer);
  clearInterval = this.clearTimeout;

  advance(milliseconds) {
    this.#now += milliseconds;
    for (const timer of [...this.#timers]) {
      if (timer.due > this.#now || !this.#timers.has(timer)) continue;
      if (timer.period) timer.due += timer.period;
      else this.#timers.delete(timer);
      timer.work();
    }
  }
}

/** Tells the bot's own ticks from those that a plugin only tries out. */
class BotState extends PlayerState {}

/** One of mineflayer's own plugins, unchanged, but with `clock` for its timers. */
function pluginOn(clock, name) {
  const filename = createRequire(import.meta.url).resolve(`mineflayer/lib/plugins/${name}.js`);
  const [require, module] = [createRequire(filename), {}];
  const standIns = {
    perf_hooks: { performance: clock },
    'prismarine-physics': { Physics, PlayerState: BotState },
  };
  const load = (id) => standIns[id] ?? require(id);
  const parameters = ['require', 'module', ...TIMER_FUNCTIONS];
  const run = compileFunction(readFileSync(filename, 'utf8'), parameters, { filename });
  run(load, module, ...TIMER_FUNCTIONS.map((timer) => clock[timer]));
  return module.exports;
}

function logIn(client, registry) {
  const { dimensionCodec: codec, ...login } = registry.loginPacket ?? { dimension: 0 };
  if (registry.supportFeature('segmentedRegistryCodecData'))
    client.emit('registry_data', codec['minecraft:dimension_type']);
  else login.dimensionCodec = codec;
  const worldState = login.worldState && { ...login.worldState, gamemode: 'survival' };
  client.emit('login', { ...login, worldState, entityId: 1, gameMode: 0 });
  client.emit('held_item_slot', { slot: 0 });
}

/** The same blocks as `bot.blockAt` gives, many times faster, since each state is made once. */
function cachedWorld(bot) {
  // A numeric id does not tell a block's whole shape, which a plugin may fill in.
  if (bot.registry.isOlderThan('1.13')) return { getBlock: (point) => bot.blockAt(point, false) };
  const blocks = new Map();
  return {
    getBlock(point) {
      // A block that the server has yet to confirm has a shape and no state.
      if (bot.pathfinder?.isBuilding()) return bot.blockAt(point, false);
      const position = point.floored();
      if (!bot.world.getColumnAt(position)) return null;
      const state = bot.world.getBlockStateId(position);
      if (!blocks.has(state)) blocks.set(state, bot.blockAt(position));
      return Object.assign(Object.create(blocks.get(state)), { position });
    },
  };
}

/** Bots install the second physics by replacing `simulatePlayer`, and so does this. */
function installPhysics(bot, name) {
  const [world, { simulatePlayer }] = [cachedWorld(bot), bot.physics];
  let engine, context;
  bot.physics.simulatePlayer = (state, itsWorld) => {
    if (!(state instanceof BotState)) return simulatePlayer(state, itsWorld);
    if (name === 'prismarine') return simulatePlayer(state, world);
    physicsUtil.initSetup(bot.registry);
    engine ??= new physicsUtil.BotcraftPhysics(bot.registry);
    context ??= physicsUtil.EPhysicsCtx.FROM_BOT(engine, bot);
    context.state.update(bot);
    return engine.simulate(context, world);
  };
}

/** A bot that has logged in. `write(name, packet)` gets what it sends; `bot._client` takes replies. */
export function createClient({ version, physics, clock, write }) {
  const ignore = () => {};
  const client = Object.assign(new EventEmitter(), {
    version,
    state: 'play',
    username: 'bot',
    write,
  });
  Object.assign(client, { registerChannel: ignore, writeChannel: ignore, end: ignore });
  const plugins = Object.fromEntries(PLUGINS.map((name) => [name, true]));
  for (const name of ['physics', 'digging']) plugins[name] = pluginOn(clock, name);
  const bot = mineflayer.createBot({ client, plugins, loadInternalPlugins: false, respawn: false });
  bot.emit('inject_allowed');
  logIn(client, bot.registry);
  installPhysics(bot, physics);
  return bot;
}
