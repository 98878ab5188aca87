import { Arena } from './arena.js';
import { codecs, type Deflate } from './codecs.js';
import { keep } from './memory.js';
import type { Pointer } from './schema.js';

let shared = 0 as Pointer<'ww_host'>;

/** Call it once the module has started. */
export function setUpHost(deflate: Deflate): void {
  shared = keep(
    'ww_host',
    { nowMs: () => performance.now(), codecs: codecs(deflate) },
    new Arena(),
  );
}

/** The ww_host of every object: a clock and compression, on one thread. */
export const host = () => shared;
