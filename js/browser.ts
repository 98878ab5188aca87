import type { InitOptions } from './api.js';
import { loadOnce } from './browser/load.js';

export * from './api.js';

/** Loads the WebAssembly module, once. Await it before anything else. */
export function init({ worlds = true, url }: InitOptions = {}): Promise<void> {
  // Bundlers find the files by these two spellings.
  const own = worlds
    ? new URL('./wendway.wasm', import.meta.url)
    : new URL('./wendway-2d.wasm', import.meta.url);
  return loadOnce(url ?? own);
}
