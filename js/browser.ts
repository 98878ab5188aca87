import type { InitOptions } from './api.js';
import { setUpHost } from './binding/host.js';
import { start } from './binding/module.js';
import { deflate } from './browser/deflate.js';
import { IoError } from './errors.js';

export * from './api.js';

let loading: Promise<void> | undefined;

async function load({ worlds = true, url }: InitOptions): Promise<void> {
  // Bundlers find the files by these two spellings.
  url ??= worlds
    ? new URL('./wendway.wasm', import.meta.url)
    : new URL('./wendway-2d.wasm', import.meta.url);
  const response = await fetch(url);
  if (!response.ok) throw new IoError(`${url}: the server answered ${response.status}`);
  await start(await WebAssembly.compile(await response.arrayBuffer()));
  setUpHost(deflate);
}

/** Loads the WebAssembly module, once. Await it before anything else. */
export function init(options: InitOptions = {}): Promise<void> {
  return (loading ??= load(options).catch((error) => {
    loading = undefined;
    throw error;
  }));
}
