import { building, c, host, keep, owning, type Arena, type Pointer } from '../binding/index.js';
import { respelled, type ReadOptions } from '../formats.js';

/** A map, and the arena that destroys it. */
type OwnedMap = [Pointer<'ww_map'>, Arena];

/** Runs one of the C library's readers, and passes on its warnings. */
export function ownMap(
  { onWarning = console.warn, ...options }: ReadOptions,
  reader: (options: Pointer<'ww_read_options'>) => Pointer<'ww_map'>,
): OwnedMap {
  const warn = (_: number, message: string) => onWarning(respelled(message));
  return building((arena) => {
    const map = reader(keep('ww_read_options', { ...options, warn }, arena));
    return [map, owning(map, c.ww_map_destroy, arena)];
  });
}

export function readMap(bytes: Uint8Array, options: ReadOptions): OwnedMap {
  return ownMap(options, (kept) => c.ww_map_read(host(), bytes, bytes.length, kept));
}
