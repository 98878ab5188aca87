export interface Change {
  undo(): unknown;
  redo(): unknown;
  /** The memory that it holds on to, where that is much. */
  bytes?: number;
}

const MOST_CHANGES = 100;
const MOST_BYTES = 500e6;

export class History {
  /** Rises with every change, undo and redo. */
  revision = 0;
  #done: Change[] = [];
  #undone: Change[] = [];
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** Notes a change that has just been made. */
  record(change: Change): void {
    this.#done = [...this.#done, change].slice(-MOST_CHANGES);
    while (this.#done.reduce((sum, { bytes = 0 }) => sum + bytes, 0) > MOST_BYTES)
      this.#done.shift();
    this.#undone = [];
    this.#changed();
  }

  /** Notes that `show` went from one state to another. */
  recordStates<T>(before: T | undefined, after: T, show: (state: T) => unknown, bytes = 0): void {
    if (before !== undefined)
      this.record({ undo: () => show(before), redo: () => show(after), bytes });
  }

  undo(): void {
    this.#move(this.#done, this.#undone, 'undo');
  }

  redo(): void {
    this.#move(this.#undone, this.#done, 'redo');
  }

  #move(from: Change[], to: Change[], way: 'undo' | 'redo'): void {
    const change = from.pop();
    if (!change) return;
    to.push(change);
    change[way]();
    this.#changed();
  }

  #changed(): void {
    this.revision++;
    this.#onChange();
  }
}
