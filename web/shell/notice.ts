// Messages, and where they appear.
import { FieldError, iconButton } from './controls.js';
import { byId, h } from './dom.js';
import { messageOf } from './text.js';

let lastUsed: Element | undefined;

for (const type of ['pointerdown', 'keydown', 'click', 'input', 'change', 'drop', 'hashchange'])
  addEventListener(
    type,
    ({ target }) => (lastUsed = target instanceof Element ? target : undefined),
    { capture: true },
  );

/** The control in the panel that the user has just used, if that is what they used. */
export const lastUsedControl = () => (lastUsed?.closest('#panel .group') ? lastUsed : undefined);

export class Notice {
  readonly #text = h('span');
  readonly element = h(
    'div',
    { className: 'notice', role: 'alert', hidden: true },
    this.#text,
    iconButton('close', 'Dismiss', () => this.clear()),
  );
  #invalid?: Element;

  /** Shows a message where the notice already lies. */
  show(message: string, tone: 'error' | 'note' = 'error'): void {
    this.#text.textContent = message;
    this.element.classList.toggle('note', tone === 'note');
    this.element.hidden = false;
  }

  /** Something that the user should know, though the work was done. It shows over the map. */
  showNote(message: string): void {
    this.#place();
    this.show(message, 'note');
    this.element.scrollIntoView({ block: 'nearest' });
  }

  /** Under the field at fault, else under `control`, else over the map. */
  showError(error: unknown, control?: Element): void {
    const field = error instanceof FieldError ? error.field : undefined;
    this.#place(field ?? control);
    this.#invalid = field;
    field?.setAttribute('aria-invalid', 'true');
    this.show(messageOf(error));
    this.element.scrollIntoView({ block: 'nearest' });
  }

  clear(): void {
    this.#invalid?.removeAttribute('aria-invalid');
    this.#text.textContent = '';
    this.element.hidden = true;
  }

  /** A notice of a view that is not on show waits until the page puts it back. */
  #place(control?: Element): void {
    if (!this.element.isConnected) return;
    const row = control?.closest('.group > *');
    if (row && row !== this.element) row.after(this.element);
    else byId('board').prepend(this.element);
  }
}

/** Asks a question that has no safe default. Resolves with the label chosen, or with nothing. */
export function ask<Label extends string>(question: string, labels: Label[]): Promise<Label | ''> {
  const buttons = labels.map((label) => h('button', { value: label }, label));
  const form = h(
    'form',
    { method: 'dialog', className: 'row' },
    ...buttons,
    h('button', {}, 'Cancel'),
  );
  const dialog = h(
    'dialog',
    { className: 'card', ariaLabel: question },
    h('p', {}, question),
    form,
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue as Label);
    };
  });
}
