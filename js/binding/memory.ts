// Structs and bytes that stay in the module's memory between calls.
import type { StructInputs, Structs, ww_sink_in } from '../generated/api.js';
import { withArena, type Arena } from './arena.js';
import { c } from './functions.js';
import { decodeText, marshalFor, store } from './marshal.js';
import { bytes, bytesAt, view } from './module.js';
import type { Pointer } from './schema.js';

type Name = keyof Structs;

export function read<T extends Name>(type: T, address: Pointer<T>): Structs[T] {
  return marshalFor(type).read(address) as Structs[T];
}

export function readArray<T extends Name>(type: T, first: number, count: number): Structs[T][] {
  const { read, size } = marshalFor(type);
  const items = new Array<Structs[T]>(count);
  for (let i = 0; i < count; i++) items[i] = read(first + i * size) as Structs[T];
  return items;
}

/** Changes the fields that `value` has. Whatever they point to goes into `arena`. */
export function write<T extends Name>(
  type: T,
  address: Pointer<T>,
  value: StructInputs[T],
  arena: Arena,
): void {
  marshalFor(type).write(address, value, arena, type);
}

/** Makes a struct anew in place, from a value that points to nothing. */
export function overwrite<T extends Name>(
  type: T,
  address: Pointer<T>,
  value: StructInputs[T],
): void {
  withArena((arena) => {
    const made = keep(type, value, arena);
    bytes().copyWithin(address, made, made + sizeOf(type));
  });
}

/** A struct that lasts, with its arrays and callbacks, as long as `arena`. */
export function keep<T extends Name>(type: T, value: StructInputs[T], arena: Arena): Pointer<T> {
  return store(marshalFor(type), [value], arena, type) as Pointer<T>;
}

/** The same for several, side by side. */
export function keepAll<T extends Name>(type: T, values: StructInputs[T][], arena: Arena) {
  return store(marshalFor(type), values, arena, type) as Pointer<T>;
}

/** Runs `fill` on an empty ww_buffer, and `take` on the bytes that it leaves there. */
function throughBuffer<T>(
  fill: (buffer: Pointer<'ww_buffer'>) => void,
  take: (address: number, size: number) => T,
): T {
  return withArena((arena) => {
    const buffer = keep('ww_buffer', {}, arena);
    arena.defer(() => c.ww_buffer_release(buffer));
    fill(buffer);
    const { bytes: first, size } = read('ww_buffer', buffer);
    return take(first, size);
  });
}

/** The structs that `fill` appends to a ww_buffer. */
export function collect<T extends Name>(type: T, fill: (buffer: Pointer<'ww_buffer'>) => void) {
  return throughBuffer(fill, (first, size) => readArray(type, first, size / marshalFor(type).size));
}

/** The bytes that `send` writes to a sink. */
export function writtenBytes(send: (sink: ww_sink_in) => void): Uint8Array<ArrayBuffer> {
  return throughBuffer(
    (buffer) => send(c.ww_buffer_sink(buffer)),
    (address, size) => bytesAt(address, size).slice(),
  );
}

export function writtenText(send: (sink: ww_sink_in) => void): string {
  return decodeText(writtenBytes(send));
}

/** The text that `fill` leaves in a char array of `size`. */
export function filledText(size: number, fill: (text: Uint8Array) => void): string {
  const text = new Uint8Array(size);
  fill(text);
  return decodeText(text.subarray(0, text.indexOf(0)));
}

export function sizeOf(type: Name): number {
  return marshalFor(type).size;
}

/** The size_t that a callback is given a pointer to. */
export function readSize(address: Pointer<'u32'>): number {
  return view().getUint32(address, true);
}

export function writeSize(address: Pointer<'u32'>, size: number): void {
  view().setUint32(address, size, true);
}
