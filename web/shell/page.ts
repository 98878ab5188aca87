import { Cancelled } from '../worker/engine.js';
import { formatAddress, parseAddress } from './address.js';
import { button, iconButton } from './controls.js';
import { byId, h, takesKeys, takesText } from './dom.js';
import { download, droppedFiles, pickFiles, type Picked, type SaveChoice } from './files.js';
import { icon, type Icon } from './icons.js';
import { Autosave } from './autosave.js';
import { messageOf } from './text.js';
import type { Address, View } from './view.js';

/** Browsers limit how often the address may change, so only an edit is written at once. */
const ADDRESS_DELAY_MS = 150;
const COPIED_MS = 1500;

function action(name: Icon, label: string, onclick: () => void): HTMLButtonElement {
  const element = button('', onclick);
  element.ariaLabel = label;
  element.append(icon(name), h('span', {}, label));
  return element;
}

/** A field tells of its change when it loses focus, which a tap on a button does not always cause. */
function commitTyping(view: View): Promise<void> {
  if (takesText(document.activeElement)) (document.activeElement as HTMLElement).blur();
  return view.changesMade();
}

/** The frame round the views: tabs, the status line, the address, undo, and files in and out. */
export class Page {
  readonly #views: View[];
  readonly #viewFor: (files: Picked[]) => Promise<View>;
  readonly #tabs = new Map<View, HTMLButtonElement>();
  readonly #autosaves = new Map<View, Autosave>();
  readonly #undo = iconButton('undo', 'Undo', () => this.#view.history.undo());
  readonly #redo = iconButton('redo', 'Redo', () => this.#view.history.redo());
  readonly #saveMenu = h('div', { className: 'menu card', popover: 'auto' });
  readonly #share = action('link', 'Copy link', () => this.#view.attempt(() => this.#copyLink()));
  #view: View;
  #addressTimer = 0;
  #keptRevision = 0;

  /** The first of `views` is shown by default. `viewFor` picks the one that can open some files. */
  constructor(views: View[], viewFor: (files: Picked[]) => Promise<View>) {
    this.#views = views;
    this.#viewFor = viewFor;
    this.#view = views[0];
    for (const view of views) {
      const tab = button(view.title, () => this.#visit(view));
      tab.prepend(icon(view.icon));
      this.#tabs.set(view, tab);
      this.#autosaves.set(view, new Autosave(view));
      view.onChange = () => view === this.#view && this.#refresh();
    }
    const open = action('open', 'Open', () => pickFiles((files) => this.open(files)));
    const save = action('save', 'Save', () => {});
    save.popoverTargetElement = this.#saveMenu;
    byId('views').append(...this.#tabs.values());
    byId('actions').append(this.#undo, this.#redo, open, save, this.#saveMenu, this.#share);

    this.#acceptDrops();
    addEventListener('keydown', (event) => this.#onKey(event));
    // By the time of this event, a timer may have written the old work back to `location`.
    addEventListener('hashchange', ({ newURL }) => this.#followAddress(new URL(newURL)));
    void this.#followAddress(location);
  }

  async open(picked: Picked[] | Promise<Picked[]>): Promise<void> {
    await this.#view.attempt(async () => {
      const files = await picked;
      if (!files.length) throw new Error('there is no file in that');
      const view = await this.#viewFor(files);
      view.notice.clear();
      await this.#autosaves.get(view)?.open(files);
      this.#show(view);
    });
  }

  async #visit(view: View): Promise<void> {
    this.#show(view);
    if (!view.started) await view.attempt(() => this.#autosaves.get(view)?.start({}));
  }

  async #followAddress({ hash }: { hash: string }): Promise<void> {
    clearTimeout(this.#addressTimer);
    const address = parseAddress(hash);
    const view = this.#views.find(({ key }) => key in address);
    const failure = view && (await this.#tryAddress(view, address));
    if (view && !failure) return;
    await this.#visit(this.#view);
    const problem =
      failure ?? (Object.keys(address).length && 'it names no level, grid, quest or world');
    if (problem) this.#view.notice.showError(`This link cannot be opened: ${problem}`);
  }

  /** Returns what is wrong with the address, if anything. Work on show stays until it has opened. */
  async #tryAddress(view: View, address: Address): Promise<string | undefined> {
    if (!this.#view.started) this.#show(view);
    view.notice.clear();
    try {
      await this.#autosaves.get(view)?.start(address);
    } catch (error) {
      if (!(error instanceof Cancelled)) return messageOf(error);
      if (!view.started) view.announceEmpty();
      return undefined;
    }
    this.#show(view);
    return undefined;
  }

  #show(view: View): void {
    this.#autosaves.get(this.#view)?.keep();
    this.#view = view;
    this.#keptRevision = -1;
    for (const [each, tab] of this.#tabs) tab.ariaCurrent = String(each === view);
    byId('board').replaceChildren(view.notice.element, ...view.board);
    byId('panel').replaceChildren(...view.panel);
    const choices = view.saveChoices.map((choice) =>
      button(choice.label, () => {
        this.#saveMenu.hidePopover();
        void view.attempt(() => this.#save(choice));
      }),
    );
    this.#saveMenu.replaceChildren(...choices);
    this.#refresh();
  }

  #refresh(): void {
    const { status, history, isStale } = this.#view;
    document.body.classList.toggle('stale', isStale);
    byId('status').replaceChildren(
      h('strong', {}, status.headline),
      ' ',
      h('span', {}, status.detail),
    );
    this.#undo.disabled = !history.canUndo;
    this.#redo.disabled = !history.canRedo;
    clearTimeout(this.#addressTimer);
    const delay = history.revision === this.#keptRevision ? ADDRESS_DELAY_MS : 0;
    this.#addressTimer = window.setTimeout(() => this.#keep(), delay);
  }

  /** Writes the work to the address and to the browser's storage. */
  #keep(): void {
    const view = this.#view;
    if (!view.started) return;
    this.#keptRevision = view.history.revision;
    history.replaceState(null, '', formatAddress(view.address().address));
    this.#autosaves.get(view)?.keep();
  }

  async #save(choice: SaveChoice): Promise<void> {
    const view = this.#view;
    await commitTyping(view);
    if (choice.needsAnswer) await view.answered();
    await download(choice);
  }

  async #copyLink(): Promise<void> {
    await commitTyping(this.#view);
    const { lacks } = this.#view.address();
    if (lacks) throw new Error(lacks);
    this.#keep();
    try {
      await navigator.clipboard.writeText(location.href);
    } catch (cause) {
      // A page that is served without HTTPS has no clipboard at all.
      throw new Error('the browser keeps its clipboard shut: copy the address bar instead', {
        cause,
      });
    }
    const label = (name: Icon, text: string) =>
      this.#share.replaceChildren(icon(name), h('span', {}, text));
    label('check', 'Copied');
    setTimeout(() => label('link', 'Copy link'), COPIED_MS);
  }

  #onKey(event: KeyboardEvent): void {
    const { history } = this.#view;
    const key = event.key.toLowerCase();
    if (!event.ctrlKey && !event.metaKey) {
      if (!event.altKey && !takesKeys(event.target)) this.#view.onKey?.(event);
    } else if ((key === 'z' || key === 'y') && !takesText(event.target)) {
      event.preventDefault();
      if (key === 'y' || event.shiftKey) history.redo();
      else history.undo();
    }
  }

  #acceptDrops(): void {
    const highlight = (on: boolean) => document.body.classList.toggle('dropping', on);
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');
    addEventListener('dragover', (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      highlight(true);
    });
    addEventListener('dragleave', () => highlight(false));
    addEventListener('drop', (event) => {
      if (!event.dataTransfer || !hasFiles(event)) return;
      event.preventDefault();
      highlight(false);
      void this.open(droppedFiles(event.dataTransfer));
    });
  }
}
