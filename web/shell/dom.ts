// Builds elements. Text is only ever added as text, never as markup.

export type Child = Node | string | false | undefined;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export const box = (className: string, ...children: Child[]) =>
  h('div', { className }, ...children);

export const byId = (id: string) => document.getElementById(id) as HTMLElement;

/** Whether keys that are pressed here belong to a form control. */
export const takesKeys = (target: EventTarget | null) =>
  target instanceof Element && target.matches('input:not([type=checkbox]), textarea, select');

/** Whether it is one with an undo of its own. */
export const takesText = (target: EventTarget | null) =>
  target instanceof Element && target.matches('input:is([type=number], [type=text]), textarea');
