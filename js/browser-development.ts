// The entry for development servers, with the module inside it. Vite's moves a package's script
// away from the files beside it.
import embedded from '../dist/wendway.wasm';
import type { InitOptions } from './api.js';
import { loadOnce } from './browser/load.js';

export * from './api.js';

export const init = ({ url }: InitOptions = {}): Promise<void> => loadOnce(url ?? embedded);
