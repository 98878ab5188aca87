import type { Engine } from '../worker/engine.js';
import { button } from './controls.js';
import { h } from './dom.js';

/** Work that ends sooner than this is not worth a progress bar. */
const PATIENCE_MS = 300;

/** Shows the progress of the engines' long work in `element`, with a way to cancel it. */
export function showWorkOf(engines: Engine<unknown>[], element: HTMLElement): void {
  const bar = h('progress', { ariaLabel: 'Progress' });
  const busy = () => engines.filter((engine) => engine.work);
  element.append(
    'Working',
    bar,
    button('Cancel', () => busy().forEach((engine) => engine.cancel())),
  );

  let timer = 0;
  const update = () => {
    const work = busy()[0]?.work;
    const wait = work ? work.began + PATIENCE_MS - performance.now() : Infinity;
    element.hidden = wait > 0;
    clearTimeout(timer);
    if (!work) return;
    if (wait > 0) timer = window.setTimeout(update, wait);
    if (work.done < 0) bar.removeAttribute('value');
    else bar.value = work.done;
  };
  for (const engine of engines) engine.onActivity = update;
}
