// The C API, for the rest of this package. functions.ts gives the calling rules.
export { constants, enums } from '../generated/api.js';
export type * as C from '../generated/api.js';
export type * as Declared from '../generated/options.js';
export { Arena, building, withArena } from './arena.js';
export { c } from './functions.js';
export { Handle, owning, progress, type ProgressOption } from './handle.js';
export { host } from './host.js';
export { decodeText, encodeText } from './marshal.js';
export * from './memory.js';
export { bytesAt, view, type RawFunction } from './module.js';
/** @internal */
export { exported } from './module.js';
export { nest, takeOptions, type ListReaders } from './options.js';
export { refuse } from './scalars.js';
export { Out, type Pointer } from './schema.js';
