// The entry `wendway/2d`. It never names the full module, so a bundler leaves that out.
import type { InitOptions } from './api-2d.js';
import { loadOnce } from './browser/load.js';

export * from './api-2d.js';

export const init = ({ url }: InitOptions = {}): Promise<void> =>
  loadOnce(url ?? new URL('./wendway-2d.wasm', import.meta.url));
