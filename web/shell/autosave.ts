// Keeps a view's work in the browser's storage, and starts the view from there.
import { Cancelled } from '../worker/engine.js';
import { formatAddress } from './address.js';
import type { Picked } from './files.js';
import { keepWork, loadWork, type Kept } from './storage.js';
import { messageOf } from './text.js';
import type { Address, View } from './view.js';

export class Autosave {
  readonly #view: View;
  #hasKept = false;
  #lastKept = '';
  /** While the view shows a link that the user has not changed, their own work stays stored. */
  #linkRevision?: number;

  constructor(view: View) {
    this.#view = view;
  }

  /** Shows `address`, or the stored work if the address is its own or names only the view. */
  async start(address: Address): Promise<void> {
    const view = this.#view;
    const kept = await this.#unshownWork();
    const isBare = Object.values(address).every((value) => !value);
    if (kept && (isBare || formatAddress(address) === kept.link))
      return view.resume(kept.state).catch((error) => this.#startAfresh(error));
    await view.restore(address);
    this.#offerUndo(kept);
    this.#linkRevision = this.#hasKept ? view.history.revision : undefined;
  }

  async open(files: Picked[]): Promise<void> {
    const kept = await this.#unshownWork();
    await this.#view.open(files).catch((error) => {
      error.message = `${files[0].path.split('/')[0]}: ${messageOf(error)}`;
      throw error;
    });
    this.#offerUndo(kept);
  }

  keep(): void {
    const view = this.#view;
    if (!view.started || view.history.revision === this.#linkRevision) return;
    const link = formatAddress(view.address().address);
    const mark = `${view.history.revision} ${link}`;
    if (mark === this.#lastKept) return;
    [this.#lastKept, this.#hasKept] = [mark, true];
    keepWork(view.key, { link, state: view.snapshot() }).catch(() =>
      view.notice.showNote('The browser cannot keep this work for your next visit: save it.'),
    );
  }

  async #unshownWork(): Promise<Kept | undefined> {
    const kept = this.#view.started ? undefined : await loadWork(this.#view.key);
    this.#hasKept ||= kept !== undefined;
    return kept;
  }

  /** Undo leads back to the stored work that a link or a file has taken the place of. */
  #offerUndo(kept?: Kept): void {
    const view = this.#view;
    const show = (state: unknown) => view.attempt(() => view.resume(state));
    view.history.recordStates(kept?.state, view.snapshot(), show);
  }

  /** Stored work may rest on files that have since changed or gone. */
  async #startAfresh(error: unknown): Promise<void> {
    if (error instanceof Cancelled) throw error;
    await this.#view.restore({});
    this.#view.notice.showError(`Your last work here cannot be opened: ${messageOf(error)}`);
  }
}
