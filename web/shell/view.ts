import { Cancelled, Interrupted, type Engine } from '../worker/engine.js';
import { FieldError } from './controls.js';
import type { Picked, SaveChoice } from './files.js';
import { History } from './history.js';
import type { Icon } from './icons.js';
import { Notice, lastUsedControl } from './notice.js';
import { messageOf } from './text.js';

/** What the address holds after its "#". */
export type Address = Record<string, string | undefined>;

/** An answer that comes sooner than this replaces the last one before that looks out of date. */
const STALE_MS = 150;
/** After an interruption, whatever caused it gets this long to ask for its next step. */
const RETRY_MS = 100;

/** One tab of the playground. The page shows its parts, and is told through `onChange`. */
export abstract class View<State = unknown> {
  abstract readonly title: string;
  abstract readonly icon: Icon;
  /** The key that marks an address as this view's. */
  abstract readonly key: string;
  abstract readonly board: HTMLElement[];
  abstract readonly panel: HTMLElement[];
  abstract readonly saveChoices: SaveChoice[];

  onChange = () => {};
  status = { headline: 'Loading…', detail: '' };
  /** Whether the answer on show belongs to an earlier question. */
  isStale = false;
  readonly notice = new Notice();
  readonly history = new History(() => this.onChange());
  #lastTurn = Promise.resolve();
  #answering?: Promise<void>;

  /** Whether there is anything on show yet. */
  abstract get started(): boolean;
  /** The state as an address, and why it is incomplete if it is. */
  abstract address(): { address: Address; lacks?: string };
  /** Shows what an address holds; with an empty one, a first example. Like `open`, it leaves the
   * current work in place if it throws. */
  abstract restore(address: Address): Promise<void>;
  abstract open(files: Picked[]): Promise<void>;
  /** The whole work, in a form that the browser can store, and the way back to it. */
  abstract snapshot(): State;
  abstract resume(state: State): Promise<void>;
  protected abstract redraw(): void;

  /** A key that no control has taken. */
  onKey?(event: KeyboardEvent): void;

  announce(headline: string, ...details: (string | false | undefined)[]): void {
    this.status = { headline, detail: details.filter(Boolean).join(' · ') };
    this.onChange();
  }

  announceEmpty(): void {
    this.announce('Nothing is open', 'open a file, or pick this tab again');
  }

  /** Tells what was skipped or made up in reading a file. */
  protected showNotes({ name }: File, notes: string[]): void {
    if (notes.length) this.notice.showNote(`${name}: ${notes.join('; ')}`);
  }

  /** Does what the user asked for. If it fails, says why beside the control that was used.
   * Returns whether it worked. */
  async attempt(work: () => unknown): Promise<boolean> {
    const control = lastUsedControl();
    this.notice.clear();
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof Cancelled)) this.notice.showError(error, control);
      if (!this.started) this.announceEmpty();
      return false;
    }
  }

  /** Resolves once every change that the user has asked for is made. */
  changesMade(): Promise<void> {
    return this.#lastTurn;
  }

  /** Resolves once the answer on show is the current one, or has been cancelled. */
  async answered(): Promise<void> {
    await this.#lastTurn;
    await this.#answering;
  }

  /** Runs `work` after all that was given here before, so that it starts from their result. */
  protected inTurn(work: () => unknown): Promise<void> {
    const turn = this.#lastTurn.then(async () => void (await work()));
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }

  /** Wraps the work that answers the view's current question through queries to `engine`. Asking
   * again replaces a slow answer, and follows a quick one. */
  protected answering(engine: Engine<unknown>, answer: () => Promise<void>): () => void {
    let isWanted = false;
    const run = async () => {
      while (isWanted) {
        isWanted = false;
        isWanted = (await this.#tryAnswer(answer)) || isWanted;
      }
      this.#answering = undefined;
    };
    return () => {
      isWanted = true;
      if (this.#answering) engine.interruptQueries();
      else this.#answering = run();
    };
  }

  /** Returns whether it must be tried again. */
  async #tryAnswer(answer: () => Promise<void>): Promise<boolean> {
    const control = lastUsedControl();
    const timer = setTimeout(() => {
      this.#setStale(true);
      this.announce('Searching…');
    }, STALE_MS);
    try {
      await answer();
      this.#setStale(false);
    } catch (error) {
      this.#setStale(true);
      if (error instanceof Interrupted) {
        await new Promise((done) => setTimeout(done, RETRY_MS));
        return true;
      }
      this.announce(error instanceof Cancelled ? 'Cancelled' : 'No answer', messageOf(error));
      if (!(error instanceof Cancelled) && (control || error instanceof FieldError))
        this.notice.showError(error, control);
    } finally {
      clearTimeout(timer);
    }
    return false;
  }

  #setStale(isStale: boolean): void {
    if (isStale === this.isStale) return;
    this.isStale = isStale;
    this.redraw();
    this.onChange();
  }
}
