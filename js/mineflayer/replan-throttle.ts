// Limits how often a moving goal is planned for. Planning at its every move would let no long
// search end.
import type { C } from '../binding/index.js';

/** How long searches may keep failing to reach a moving goal. */
const MAX_FAILING_TICKS = 200;

export class ReplanThrottle {
  /** Since the goal last moved. */
  #ticks = 0;
  #searchTicks = 0;
  #hasPlanned = false;
  /** Ticks after a move in which the goal is not asked, to search and then to walk a while. */
  #pause = 0;
  /** Since the first of the failed searches in a row. */
  #failingTicks?: number;

  get isThrottled(): boolean {
    return this.#ticks < this.#pause;
  }

  get hasFailedTooLong(): boolean {
    return (this.#failingTicks ?? 0) > MAX_FAILING_TICKS;
  }

  noteTick(isSearching: boolean): void {
    this.#ticks++;
    if (isSearching) this.#searchTicks++;
    if (this.#failingTicks !== undefined) this.#failingTicks++;
  }

  notePlan(outcome: C.ww_plan['outcome']): void {
    this.#hasPlanned = true;
    this.#pause = Math.min(this.#pause, 2 * this.#searchTicks);
    this.#failingTicks = ['found', 'unloaded'].includes(outcome)
      ? undefined
      : (this.#failingTicks ?? 0);
  }

  /** A search that is cut short gives the next one four times as long. */
  noteMove(): void {
    if (!this.#hasPlanned) this.#pause = 4 * this.#searchTicks;
    this.#ticks = this.#searchTicks = 0;
    this.#hasPlanned = false;
  }

  lift(): void {
    this.#ticks = Infinity;
  }
}
