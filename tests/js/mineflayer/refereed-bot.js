// A real mineflayer bot under the referee, ticking as fast as it can, with a few methods for tests.
import assert from 'node:assert/strict';
import { setImmediate } from 'node:timers/promises';

import prismarineRegistry from 'prismarine-registry';

import { Clock, TICK_MS, createClient } from '../referee/client.js';
import { Referee } from '../referee/referee.js';
import { at } from './land.js';

const DOUBLE_TAP_TICKS = 7;
const registries = new Map();

// Plugins tell by the clock how long they have tried. It moves on with each simulated tick, and by
// about the work between two readings, so that a busy machine changes no outcome.
const READING_MS = 0.02;
let skipped = 0;
export const realNow = performance.now.bind(performance);
performance.now = () => (skipped += READING_MS);

/** For benchmarks: work takes the time that it really does. */
export function useRealClock() {
  performance.now = () => realNow() + skipped;
}

export function registryOf(version) {
  if (!registries.has(version)) registries.set(version, prismarineRegistry(version));
  return registries.get(version);
}

/** Packets on their way in one direction. */
class Wire {
  #queue = [];
  ticks = 0;

  constructor(delay, deliver) {
    Object.assign(this, { delay, deliver });
  }

  send = (name, packet) =>
    this.#queue.push({ name, packet: { ...packet }, due: this.ticks + this.delay });

  flush(until = Infinity) {
    while (this.#queue[0]?.due <= until) {
      const { name, packet } = this.#queue.shift();
      this.deliver(name, packet);
    }
  }

  tick() {
    this.flush(this.ticks++);
  }
}

/** In creative mode the game's client takes a second jump soon after the first for a wish to fly. */
function watchJumps(bot) {
  let [wasHeld, last] = [false, -Infinity];
  bot.prependListener('physicsTick', () => {
    const { jump } = bot.controlState;
    if (jump && !wasHeld) {
      if (bot.referee.mayFly && bot.ticks - last <= DOUBLE_TAP_TICKS)
        bot.referee.foul('double jump');
      last = bot.ticks;
    }
    wasHeld = jump;
  });
}

const methods = {
  /** Does something on the server that the bot hears of at once. */
  arrange(work) {
    this.wires.up.flush();
    const result = work(this.referee);
    for (const wire of [this.wires.down, this.wires.up]) wire.flush();
    return result;
  },

  standAt(cell) {
    this.arrange(({ movement }) => movement.teleport(cell.offset(0.5, 0, 0.5)));
    Object.assign(this.entity, { velocity: at(0, -0.0784, 0), onGround: true });
  },

  give(...item) {
    this.arrange(({ inventory }) => inventory.give(...item));
  },

  setBlock(cell, block) {
    this.arrange((referee) => referee.setBlock(cell, block));
  },

  /** Keeps `chunkAt(x, z)` loaded within `radius` chunks of the bot, and unloads the rest. */
  streamChunks(chunkAt, radius) {
    const stream = () => {
      const [x, z] = [this.entity.position.x >> 4, this.entity.position.z >> 4];
      if (this.viewCentre === `${x},${z}`) return;
      this.viewCentre = `${x},${z}`;
      for (const { chunkX, chunkZ } of this.world.getColumns())
        if (Math.max(Math.abs(chunkX - x), Math.abs(chunkZ - z)) > radius)
          this.world.unloadColumn(+chunkX, +chunkZ);
      for (let i = x - radius; i <= x + radius; i++)
        for (let j = z - radius; j <= z + radius; j++) {
          const column = this.world.getColumn(i, j)
            ? null
            : (this.referee.level.column(i, j) ?? chunkAt(i, j));
          if (column) this.world.setColumn(i, j, column);
        }
    };
    stream();
    this.on('move', stream);
  },

  /** One tick of the client and then of the server. */
  tick() {
    this.ticks++;
    skipped += TICK_MS;
    this.clock.advance(TICK_MS);
    this.wires.up.tick();
    this.referee.tick();
    this.wires.down.tick();
  },

  /** Fails for any foul whose kind is not in `allowed`. */
  checkFouls() {
    const fouls = this.referee.fouls.filter(({ kind }) => !this.allowed.has(kind));
    const lines = fouls.map(
      ({ kind, detail, tick, position }) => `${kind}: ${detail}, at ${position} in tick ${tick}`,
    );
    assert.ok(lines.length === 0, lines.slice(0, 5).join('\n'));
  },

  /** Ticks until `isDone`, which must come within `most` ticks and with no foul. */
  async until(isDone, most = 3000) {
    this.isTicking = true;
    try {
      for (const last = this.ticks + most; !isDone(); await setImmediate()) {
        if (this.ticks === last) throw new Error(`not done, at ${this.entity.position}`);
        this.tick();
        this.checkFouls();
      }
    } finally {
      this.isTicking = false;
    }
  },

  /** Ticks until `promise` settles, and the server has heard everything up to then. */
  async through(promise, most) {
    let isSettled = false;
    promise.catch(() => {}).then(() => (isSettled = true));
    await this.until(() => isSettled, most);
    this.wires.up.flush();
    this.checkFouls();
    return promise;
  },
};

/** A bot at 0,5,0 with no chunks yet. `ping` is the time there and back, in milliseconds. */
export function createRefereedBot(version, { physics = 'prismarine', ping = 100 } = {}) {
  const [clock, delay] = [new Clock(), ping / TICK_MS / 2];
  const up = new Wire(Math.floor(delay), (name, packet) => referee.receive(name, packet));
  const down = new Wire(Math.ceil(delay), (name, packet) => bot._client.emit(name, packet));
  const referee = new Referee(registryOf(version), down.send);
  const bot = createClient({ version, physics, clock, write: up.send });
  const { waitForTicks } = bot;
  Object.assign(bot, methods, {
    referee,
    clock,
    wires: { up, down },
    ticks: 0,
    allowed: new Set(),
  });
  bot.waitForTicks = (count) => {
    const last = bot.ticks + count;
    return bot.isTicking ? waitForTicks(count) : bot.until(() => bot.ticks === last);
  };
  bot.prependListener('chunkColumnLoad', ({ x, z }) =>
    referee.level.setColumn(x >> 4, z >> 4, bot.world.getColumn(x >> 4, z >> 4)),
  );
  bot.prependListener('blockUpdate', (old) => old && referee.level.keep(old.position, old.stateId));
  watchJumps(bot);
  referee.vitals.report();
  bot.standAt(at(0, 5, 0));
  return bot;
}
