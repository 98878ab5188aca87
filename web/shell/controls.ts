// Form controls. Each has an `element` to place and a `value` to read or set.
import { box, h, type Child } from './dom.js';
import { icon, type Icon } from './icons.js';
import { number } from './text.js';

export interface Control<T> {
  element: HTMLElement;
  value: T;
}

type Changed = () => void;
let lastId = 0;
const newId = () => `control-${++lastId}`;

export const group = (title: string, ...children: Child[]) =>
  h('section', { className: 'group' }, h('h2', {}, title), ...children);

export const row = (...items: (Control<unknown> | HTMLElement)[]) =>
  box('row', ...items.map((item) => (item instanceof HTMLElement ? item : item.element)));

export const hint = (text: string) => h('p', { className: 'hint' }, text);

export function button(label: string, onclick: () => void, className = '') {
  return h('button', { type: 'button', className, onclick: () => onclick() }, label);
}

export function iconButton(name: Icon, label: string, onclick: () => void) {
  const element = button('', onclick, 'icon');
  element.title = element.ariaLabel = label;
  element.append(icon(name));
  return element;
}

export function labelled(label: string, input: HTMLElement): HTMLElement {
  input.id = newId();
  return box('field', h('label', { htmlFor: input.id }, label), input);
}

function control<T>(element: HTMLElement, get: () => T, set: (value: T) => void): Control<T> {
  return Object.defineProperty({ element }, 'value', { get, set }) as Control<T>;
}

/** What is typed in a field will not do. The message names the field by its label. */
export class FieldError extends Error {
  readonly field: HTMLElement;

  constructor(field: HTMLElement, message: string) {
    super(message);
    this.field = field;
  }
}

export interface NumberField extends Control<number | undefined> {
  /** The value, which may not be left out. */
  required(): number;
}

/** A whole number, or undefined if the field is empty. Reading anything else is a FieldError. */
export function numberField(
  label: string,
  settings: { value?: number; min?: number; max?: number; placeholder?: string },
  onchange?: Changed,
): NumberField {
  const { min, max } = settings;
  const input = h('input', { type: 'number', onchange });
  for (const [name, value] of Object.entries(settings)) input.setAttribute(name, String(value));
  const refuse = (): never => {
    const range =
      min === undefined
        ? ''
        : max === undefined
          ? `${number(min)} or more`
          : `from ${number(min)} to ${number(max)}`;
    const { rangeOverflow, rangeUnderflow } = input.validity;
    const kind = rangeOverflow || rangeUnderflow ? '' : 'a whole number';
    throw new FieldError(input, `${label} must be ${[kind, range].filter(Boolean).join(', ')}`);
  };
  const get = () =>
    !input.validity.valid ? refuse() : input.value ? input.valueAsNumber : undefined;
  const set = (value?: number) => (input.value = String(value ?? ''));
  return Object.assign(control(labelled(label, input), get, set), {
    required: () => get() ?? refuse(),
  });
}

export function textField(label: string, placeholder: string, onchange: Changed): Control<string> {
  const input = h('input', {
    type: 'text',
    placeholder,
    onchange,
    spellcheck: false,
    autocapitalize: 'off',
  });
  return control(
    labelled(label, input),
    () => input.value.trim(),
    (value) => (input.value = value),
  );
}

export function toggle(label: string, checked: boolean, onchange: Changed): Control<boolean> {
  const input = h('input', { type: 'checkbox', checked, onchange });
  const element = h('label', { className: 'toggle' }, input, label);
  return control(
    element,
    () => input.checked,
    (value) => (input.checked = value),
  );
}

/** `labels` is keyed by value. Setting a value that it lacks does nothing. */
export function select<T extends string>(
  label: string,
  labels: Record<T, string>,
  onchange?: Changed,
): Control<T> {
  const options = Object.entries<string>(labels).map(([value, text]) => new Option(text, value));
  const input = h('select', { onchange }, ...options);
  const set = (value: T) => Object.hasOwn(labels, value) && (input.value = value);
  return control(labelled(label, input), () => input.value as T, set);
}

export interface Choice {
  label: string;
  icon?: Icon;
  color?: string;
}

/** Radio buttons, with the first one chosen. Setting a value that they lack does nothing. */
export function choices<T extends string>(
  label: string,
  items: Record<T, Choice>,
  onchange?: Changed,
): Control<T> {
  const name = newId();
  const element = h('div', { className: 'choices', role: 'radiogroup', ariaLabel: label });
  const inputs = Object.entries<Choice>(items).map(([value, item], i) => {
    const input = h('input', { type: 'radio', name, value, checked: i === 0, onchange });
    element.append(h('label', {}, input, item.icon && icon(item.icon, item.color), item.label));
    element.classList.toggle('tiles', Boolean(item.icon));
    return input;
  });
  const get = () => inputs.find((input) => input.checked)?.value as T;
  const set = (value: T) => {
    const chosen = inputs.find((input) => input.value === value);
    if (chosen) chosen.checked = true;
  };
  return control(element, get, set);
}

/** A table of names and values. */
export class Facts {
  readonly element = h('dl', { className: 'facts result' });

  show(rows: [name: string, value: string][]): void {
    const cells = rows.flatMap(([name, value]) => [h('dt', {}, name), h('dd', {}, value)]);
    this.element.replaceChildren(...cells);
  }
}
