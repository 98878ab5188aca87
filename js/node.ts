// Node loads the module as the package is imported.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import type { InitOptions } from './api.js';
import { setUpHost } from './binding/host.js';
import { startNow } from './binding/module.js';
import { deflate } from './node/deflate.js';

export * from './api.js';
export { openWorld } from './node/disk.js';

startNow(new WebAssembly.Module(readFileSync(join(__dirname, '../wendway.wasm'))));
setUpHost(deflate);

/** Loads the WebAssembly module. A browser must await it before anything else; Node need not. */
export const init: (options?: InitOptions) => Promise<void> = async () => {};
