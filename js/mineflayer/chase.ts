// When to heed a goal that moves. Planning afresh at its every move would let no long search end.
import type { C } from '../binding/index.js';

/** For which searches may keep failing to reach a moving goal. */
const PATIENCE_TICKS = 200;

export class Chase {
  /** Since the goal last moved. */
  #ticks = 0;
  #searchTicks = 0;
  #hasPlanned = false;
  /** Ticks after a move in which the goal is not asked, to search and then to walk a while. */
  #grace = 0;
  /** Since the first of the failed searches in a row. */
  #lostTicks?: number;

  get isInGrace(): boolean {
    return this.#ticks < this.#grace;
  }

  get isHopeless(): boolean {
    return (this.#lostTicks ?? 0) > PATIENCE_TICKS;
  }

  noteTick(isSearching: boolean): void {
    this.#ticks++;
    if (isSearching) this.#searchTicks++;
    if (this.#lostTicks !== undefined) this.#lostTicks++;
  }

  notePlan(outcome: C.ww_plan['outcome']): void {
    this.#hasPlanned = true;
    this.#grace = Math.min(this.#grace, 2 * this.#searchTicks);
    this.#lostTicks = ['found', 'unloaded'].includes(outcome) ? undefined : (this.#lostTicks ?? 0);
  }

  /** A search that is cut short gives the next one four times as long. */
  noteMove(): void {
    if (!this.#hasPlanned) this.#grace = 4 * this.#searchTicks;
    this.#ticks = this.#searchTicks = 0;
    this.#hasPlanned = false;
  }

  endGrace(): void {
    this.#ticks = Infinity;
  }
}
