// Structs, arrays, pointers and callbacks on their way into and out of the module.
import { BadArgumentError } from '../errors.js';
import { enums, readers, schema } from '../generated/api.js';
import type { Arena } from './arena.js';
import { ValueType, functionPointer, guarded } from './callbacks.js';
import { bytes, bytesAt, view, type Raw } from './module.js';
import { enumeration, primitive, refuse, scalar, unsigned, type Marshal } from './scalars.js';
import { Out, type Signature, type Type } from './schema.js';

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const encodeText = (text: string): Uint8Array => encoder.encode(text);
export const decodeText = (utf8: Uint8Array): string => decoder.decode(utf8);

function readText(address: number): string {
  return decodeText(bytes().subarray(address, bytes().indexOf(0, address)));
}

/** Copies `values` into the arena, side by side. */
export function store(item: Marshal, values: readonly unknown[], arena: Arena, name: string) {
  const first = arena.allocate(item.size * values.length);
  for (let i = 0; i < values.length; i++) {
    item.prefill?.(first + i * item.size);
    item.write(first + i * item.size, values[i], arena, name);
  }
  return first;
}

/** A type that lives in memory, and travels as the address of a copy. */
function compound(parts: Pick<Marshal, 'size' | 'read' | 'write' | 'prefill'>): Marshal {
  const marshal: Marshal = {
    ...parts,
    valueType: ValueType.i32,
    lower: (value, arena, name) => store(marshal, [value], arena, name),
    lift: (raw) => parts.read(unsigned(raw)),
  };
  return marshal;
}

/** A place needs every coordinate, and may be a list. Any other struct keeps its defaults where a
 * field is left out, and refuses a field that it lacks. */
function struct(type: string): Marshal {
  const { size, fields: declared, defaults, place } = schema.structs[type];
  const fields = declared.map((field) => ({ ...field, marshal: marshalFor(field.type) }));
  const byName = new Map(fields.map((field) => [field.name, field]));
  const shape = `[${[...byName.keys()].join(', ')}] or {${[...byName.keys()].join(', ')}}`;

  const writePlace: Marshal['write'] = (address, value, arena, name) => {
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    const given = value as Record<string | number, unknown>;
    if (typeof value !== 'object' || !value || (isList && given.length !== fields.length))
      refuse(name, shape, value);
    fields.forEach(({ name: axis, offset, marshal }, i) =>
      marshal.write(address + offset, given[isList ? i : axis], arena, `${axis} of ${name}`),
    );
  };
  const writeFields: Marshal['write'] = (address, value, arena, name) => {
    if (typeof value !== 'object' || !value) refuse(name, 'an object', value);
    for (const key of Object.keys(value)) {
      const field = byName.get(key);
      const item = (value as Record<string, unknown>)[key];
      if (item === undefined) continue;
      if (!field) throw new BadArgumentError(`there is no "${key}" in ${name}`);
      field.marshal.write(address + field.offset, item, arena, key);
    }
  };
  const generated = readers[type];
  const read = (address: number) => {
    if (generated) return generated(view(), address);
    const value: Record<string, unknown> = {};
    for (const { name, offset, marshal } of fields) value[name] = marshal.read(address + offset);
    return value;
  };
  const initial = defaults && Uint8Array.from(defaults);
  const prefill = (address: number) => {
    if (initial) bytes().set(initial, address);
    else for (const { offset, marshal } of fields) marshal.prefill?.(address + offset);
  };
  return compound({ size, read, prefill, write: place ? writePlace : writeFields });
}

function array(item: Marshal, length: number): Marshal {
  return compound({
    size: item.size * length,
    read: (address) => Array.from({ length }, (_, i) => item.read(address + i * item.size)),
    write(address, value, arena, name) {
      const items = value as ArrayLike<unknown> | undefined;
      if (!items || !(items.length <= length)) refuse(name, `a list of ${length}`, value);
      for (let i = 0; i < items.length; i++)
        item.write(address + i * item.size, items[i], arena, name);
    },
  });
}

function fixedText(size: number): Marshal {
  return compound({
    size,
    read: readText,
    write(address, value) {
      encoder.encodeInto(String(value), bytesAt(address, size).fill(0).subarray(0, -1));
    },
  });
}

/** With `copyBack`, what C wrote reaches `data` when the arena is released. */
function lend(data: ArrayBufferView, arena: Arena, copyBack: boolean): number {
  const own = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  const address = arena.allocate(own.length);
  bytes().set(own, address);
  if (copyBack) arena.defer(() => own.set(bytesAt(address, own.length)));
  return address;
}

function lendOut(out: Out<unknown>, target: Marshal, arena: Arena, name: string): number {
  const given = out.value !== undefined;
  const address = given ? store(target, [out.value], arena, name) : arena.allocate(target.size);
  arena.defer(() => (out.value = target.read(address)));
  return address;
}

function pointer(to: Type, writable: boolean): Marshal {
  const isText = to === 'char' && !writable;
  const isPlace = typeof to === 'string' && schema.structs[to]?.place;
  const lower = (value: unknown, arena: Arena, name: string): number => {
    if (value === null) return 0;
    if (ArrayBuffer.isView(value)) return lend(value, arena, writable);
    if (isText) {
      if (typeof value !== 'string' || value.includes('\0')) refuse(name, 'text', value);
      return lend(encodeText(`${value}\0`), arena, false);
    }
    if (typeof value === 'number') return value;
    if (value instanceof Out) return lendOut(value, marshalFor(to), arena, name);
    const isList = Array.isArray(value) && !(isPlace && typeof value[0] === 'number');
    return store(marshalFor(to), isList ? value : [value], arena, name);
  };
  return scalar('u32', lower, isText ? (raw) => (raw ? readText(unsigned(raw)) : '') : unsigned);
}

function callback({ parameters, result }: Signature): Marshal {
  const lower = (target: unknown, arena: Arena, name: string): number => {
    if (target === null || typeof target === 'number') return target ?? 0;
    if (typeof target !== 'function') refuse(name, 'a function', target);
    const inputs = parameters.map(marshalFor);
    const output = result === 'void' ? undefined : marshalFor(result);
    const answerName = `the result of ${name}`;
    const call = (...raw: Raw[]) => {
      const answer = target(...inputs.map((input, i) => input.lift(raw[i])));
      return output ? output.lower(answer, arena, answerName) : 0;
    };
    const zero = output?.valueType === ValueType.i64 ? 0n : 0;
    return functionPointer(
      guarded(call, result === 'ww_status' ? enums.ww_status.cancelled : zero),
      inputs.map((input) => input.valueType),
      output ? [output.valueType] : [],
      arena,
    );
  };
  return scalar('u32', lower, unsigned);
}

const named = new Map<string, Marshal>();

function namedType(name: string): Marshal {
  if (name in schema.structs) return struct(name);
  if (name in schema.enums) return enumeration(schema.enums[name]);
  const marshal = primitive(name);
  if (!marshal) throw new BadArgumentError(`expected a pointer to ${name}`);
  return marshal;
}

export function marshalFor(type: Type): Marshal {
  if (typeof type === 'string') {
    if (!named.has(type)) named.set(type, namedType(type));
    return named.get(type) as Marshal;
  }
  if ('pointer' in type) return pointer(type.pointer, type.writable);
  if ('result' in type) return callback(type);
  return type.array === 'char'
    ? fixedText(type.length)
    : array(marshalFor(type.array), type.length);
}
