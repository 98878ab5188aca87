import { Cancelled } from '../worker/engine.js';
import { Notice } from './controls.js';
import type { Picked, SaveChoice } from './files.js';
import { History } from './history.js';
import type { Icon } from './icons.js';
import { messageOf } from './text.js';

/** What the address holds after its "#". */
export type Address = Record<string, string | undefined>;

/** One tab of the playground. The page shows its parts, and is told through `onChange`. */
export abstract class View {
  abstract readonly title: string;
  abstract readonly icon: Icon;
  /** The key that marks an address as this view's. */
  abstract readonly key: string;
  abstract readonly board: HTMLElement[];
  abstract readonly panel: HTMLElement[];
  abstract readonly saveChoices: SaveChoice[];

  onChange = () => {};
  status = { headline: 'Loading…', detail: '' };
  readonly notice = new Notice();
  readonly history = new History(() => this.onChange());
  #lastTurn = Promise.resolve();

  /** Whether there is anything on show yet. */
  abstract get started(): boolean;
  /** The state as an address, and why it is incomplete if it is. */
  abstract address(): { address: Address; lacks?: string };
  /** Shows what an address holds; with an empty one, a first example. Like `open`, it leaves the
   * current work in place if it throws. */
  abstract restore(address: Address): Promise<void>;
  abstract open(files: Picked[]): Promise<void>;

  /** A key that no control has taken. */
  onKey?(event: KeyboardEvent): void;

  protected announce(headline: string, ...details: (string | false | undefined)[]): void {
    this.status = { headline, detail: details.filter(Boolean).join(' · ') };
    this.onChange();
  }

  /** Does what the user asked for, and shows why if it fails. Returns whether it worked. */
  async attempt(work: () => unknown, notice = this.notice): Promise<boolean> {
    notice.clear();
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof Cancelled)) notice.show(messageOf(error));
      return false;
    }
  }

  /** Runs `work` after all that was given here before, so that it starts from their result. */
  protected inTurn(work: () => unknown): Promise<void> {
    const turn = this.#lastTurn.then(async () => void (await work()));
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }

  /** Wraps work that only needs to reflect the latest state: requests made while it runs become
   * one further run. */
  protected following(work: () => Promise<void>): () => void {
    let [running, wanted] = [false, false];
    const run = async () => {
      for (running = true; wanted;) {
        wanted = false;
        await work().catch((error) => {
          if (error instanceof Cancelled) wanted = false;
          this.announce(error instanceof Cancelled ? 'Cancelled' : 'No route', messageOf(error));
        });
      }
      running = false;
    };
    return () => {
      wanted = true;
      if (!running) void run();
    };
  }
}
