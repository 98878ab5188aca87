// One dig. mineflayer fixes its time at the start, so one begun in the air would take five times as
// long. The game's client adds up the progress of each tick, and so does this.
import { TICK_MS, withMembers, type Bot } from './bot.js';
import { digRate } from './dig-time.js';
import type { Block } from './movements.js';

const FINISHED = 2;
/** The longest that a timer can wait. */
const NEVER_MS = 2 ** 31 - 1;
const WHOLE = 1 - 1e-6;

export class Dig {
  readonly #began = performance.now();
  #ticks = 0;
  #progress = 0;
  /** Where the server has the bot, which is a tick behind. */
  #sentRate: number;

  constructor(
    private readonly bot: Bot,
    private readonly block: Block,
  ) {
    this.#sentRate = digRate(bot, block);
  }

  get #isUnderWay(): boolean {
    return this.bot.targetDigBlock === this.block;
  }

  /** Settles when the block is gone, or the dig is stopped. */
  begin(face: Block['position']): Promise<void> {
    const rate = this.#sentRate;
    const digTime = () => (rate >= 1 ? 0 : rate > 0 ? NEVER_MS : Infinity);
    return withMembers(this.bot, { digTime }, () => this.bot.dig(this.block, true, face));
  }

  /** Call it in each tick. Those that a bot runs to catch up take no time, and so do no work. */
  advance(): void {
    if (!this.#isUnderWay) return;
    const [rate, sentRate] = [digRate(this.bot, this.block), this.#sentRate];
    this.#sentRate = rate;
    if (this.#ticks * TICK_MS > performance.now() - this.#began) return;
    this.#ticks++;
    this.#progress += rate;
    // The server has yet to hear of a landing in this tick.
    const heardProgress = this.#progress - Math.max(rate - sentRate, 0);
    // It reckons the whole dig at the speed of its last tick, and counts both ends.
    if (heardProgress >= WHOLE && sentRate * (this.#ticks + 1) >= WHOLE) this.#finish();
  }

  stop(): void {
    if (this.#isUnderWay) this.bot.stopDigging();
  }

  /** As mineflayer's timer would. It ends its own task on seeing the air. */
  #finish(): void {
    const { bot, block } = this;
    const { targetDigFace: face } = bot as unknown as { targetDigFace: number };
    bot._client.write('block_dig', { status: FINISHED, location: block.position, face });
    bot.world.setBlockStateId(block.position, 0);
  }
}
