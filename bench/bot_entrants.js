// The plugins that bench/bot.js races, behind one interface. A target is a cell to stand in, or for
// an entrant that digs, a block to get beside.
import { createRequire } from 'node:module';

import peer from 'mineflayer-pathfinder';
import * as wendway from 'wendway/mineflayer';

import { TICK_MS } from '../tests/js/referee/client.js';

const THINK_MS = 5000; // mineflayer-pathfinder's default, and Wendway's

/** Paper would set a peer back at every wall, so it gets the cure that its users apply by hand. */
const widenBody = (bot) =>
  Object.assign(bot.physics, { playerHalfWidth: 0.30001, playerHeight: 1.80001 });

export class Pathfinder {
  static goalAt({ x, y, z }, digs, { goals } = peer) {
    return new (digs ? goals.GoalGetToBlock : goals.GoalBlock)(x, y, z);
  }

  constructor(bot, { digs }, plugin = peer) {
    Object.assign(this, { bot, digs, plugin });
    plugin.pathfinder(bot);
    if (plugin === peer) widenBody(bot);
    bot.pathfinder.setMovements(Object.assign(new plugin.Movements(bot), { canDig: digs }));
  }

  /** Every search and trip is made within this. */
  perform(work) {
    return work();
  }

  /** Gives a function that searches in one piece, and tells whether it found a way. */
  searchFor(target) {
    const { pathfinder } = this.bot;
    const goal = Pathfinder.goalAt(target, this.digs, this.plugin);
    return () => {
      const { tickTimeout, movements } = pathfinder;
      pathfinder.tickTimeout = Infinity;
      const { status } = pathfinder.getPathTo(movements, goal, THINK_MS);
      pathfinder.tickTimeout = tickTimeout;
      return status === 'success';
    };
  }

  goTo(target) {
    return this.bot.pathfinder.goto(Pathfinder.goalAt(target, this.digs, this.plugin));
  }

  stop() {
    this.bot.pathfinder.setGoal(null);
  }
}

export class Wendway extends Pathfinder {
  constructor(bot, abilities) {
    super(bot, abilities, wendway);
    // Each trip has only its own chunks, and a route over those of an earlier one would lead off them.
    bot.wendway.memoryBudget = 0;
  }
}

/** @miner-org/mineflayer-baritone steers from a timer and tells time by the date. So while it works,
 * both follow the bot's simulated clock. */
export class Baritone {
  #plugin = createRequire(import.meta.url)('@miner-org/mineflayer-baritone');
  #real = { setTimeout, clearTimeout, now: Date.now };

  constructor(bot, { digs }) {
    Object.assign(this, { bot, digs });
    widenBody(bot);
    this.#plugin.loader(bot, {});
    Object.assign(bot.ashfinder.config, { breakBlocks: digs, thinkTimeout: THINK_MS });
    this.#useBotsClock();
    bot.emit('spawn');
    this.#useClock(this.#real);
  }

  #useClock({ setTimeout, clearTimeout, now }) {
    Object.assign(globalThis, { setTimeout, clearTimeout });
    Date.now = now;
  }

  /** Its search pauses with a timer of 0, which must not last until the next tick. */
  #useBotsClock() {
    const { clock } = this.bot;
    const setTimeout = (work, ms) => (ms ? clock.setTimeout(work, ms) : setImmediate(work));
    this.#useClock({ ...clock, setTimeout });
  }

  /** A search outlives `stop`, so it is then given the time to run out. */
  async perform(work) {
    this.#useBotsClock();
    const result = await work();
    for (let ms = 0; ms <= THINK_MS; ms += TICK_MS, await new Promise(setImmediate)) {
      this.stop();
      this.bot.tick();
    }
    this.bot.arrange((referee) => referee.reset());
    this.#useClock(this.#real);
    return result;
  }

  #goalAt(target) {
    const { GoalExact, GoalNear } = this.#plugin.goals;
    return this.digs ? new GoalNear(target, 1) : new GoalExact(target);
  }

  searchFor(target) {
    return async () => {
      const { status } = await this.bot.ashfinder.generatePath(this.#goalAt(target));
      return status === 'found';
    };
  }

  async goTo(target) {
    const { status, error } = await this.bot.ashfinder.goto(this.#goalAt(target));
    if (status !== 'success') throw error ?? new Error(status);
  }

  stop() {
    this.bot.ashfinder.stop();
  }
}
