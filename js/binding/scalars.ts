// Numbers, booleans and enums on their way into and out of the module.
import { BadArgumentError } from '../errors.js';
import type { Arena } from './arena.js';
import { ValueType } from './callbacks.js';
import { view, type Raw } from './module.js';

/** Converts the values of one C type. `name` says what a value is, for error messages. */
export interface Marshal {
  size: number;
  /** How it travels as an argument or result. A struct travels as the address of a copy. */
  valueType: number;
  lower(value: unknown, arena: Arena, name: string): Raw;
  lift(raw: Raw): unknown;
  read(address: number): unknown;
  write(address: number, value: unknown, arena: Arena, name: string): void;
  /** Puts the library's defaults into zeroed memory. */
  prefill?(address: number): void;
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value ? 'an object' : String(value);
}

export function refuse(name: string, wanted: string, value: unknown): never {
  throw new BadArgumentError(`${name} must be ${wanted}, not ${describe(value)}`);
}

type Storage = [size: number, get: (at: number) => Raw, set: (at: number, raw: Raw) => void];

// prettier-ignore
const STORAGE: Record<string, Storage> = {
  i8: [1, (at) => view().getInt8(at), (at, raw) => view().setInt8(at, Number(raw))],
  u8: [1, (at) => view().getUint8(at), (at, raw) => view().setUint8(at, Number(raw))],
  i16: [2, (at) => view().getInt16(at, true), (at, raw) => view().setInt16(at, Number(raw), true)],
  u16: [2, (at) => view().getUint16(at, true), (at, raw) => view().setUint16(at, Number(raw), true)],
  i32: [4, (at) => view().getInt32(at, true), (at, raw) => view().setInt32(at, Number(raw), true)],
  u32: [4, (at) => view().getUint32(at, true), (at, raw) => view().setUint32(at, Number(raw), true)],
  i64: [8, (at) => view().getBigInt64(at, true), (at, raw) => view().setBigInt64(at, BigInt(raw), true)],
  u64: [8, (at) => view().getBigUint64(at, true), (at, raw) => view().setBigUint64(at, BigInt(raw), true)],
  f32: [4, (at) => view().getFloat32(at, true), (at, raw) => view().setFloat32(at, Number(raw), true)],
  f64: [8, (at) => view().getFloat64(at, true), (at, raw) => view().setFloat64(at, Number(raw), true)],
};

/** A type that is kept in memory as the number type `storedAs`. */
export function scalar(storedAs: string, lower: Marshal['lower'], lift: Marshal['lift']): Marshal {
  const [size, get, set] = STORAGE[storedAs];
  return {
    size,
    valueType: ValueType[storedAs.replace('u', 'i') as keyof typeof ValueType] ?? ValueType.i32,
    lower,
    lift,
    read: (address) => lift(get(address)),
    write: (address, value, arena, name) => set(address, lower(value, arena, name)),
  };
}

/** WebAssembly hands every integer over as signed. */
export const unsigned = (raw: Raw) =>
  Number(typeof raw === 'bigint' ? BigInt.asUintN(64, raw) : raw >>> 0);

/** 64-bit integers may be given as bigints, and come back as numbers. */
function integer(type: string): Marshal {
  const bits = Number(type.slice(1));
  const least = type.startsWith('u') ? 0 : -(2 ** (bits - 1));
  const past = least + 2 ** bits;
  const lower = (value: unknown, _: Arena, name: string) => {
    if (!Number.isInteger(value) && typeof value !== 'bigint')
      refuse(name, 'a whole number', value);
    const whole = value as Raw;
    if (whole < least || whole >= past)
      refuse(name, `from ${BigInt(least)} to ${BigInt(past) - 1n}`, value);
    return bits === 64 ? BigInt(whole) : Number(whole);
  };
  return scalar(type, lower, least ? Number : unsigned);
}

function float(type: string): Marshal {
  const lower = (value: unknown, _: Arena, name: string) =>
    typeof value === 'number' ? value : refuse(name, 'a number', value);
  return scalar(type, lower, Number);
}

function boolean(): Marshal {
  const lower = (value: unknown, _: Arena, name: string) =>
    typeof value === 'boolean' ? Number(value) : refuse(name, 'true or false', value);
  return scalar('u8', lower, Boolean);
}

export function enumeration(values: Record<string, number>): Marshal {
  const numbers = new Map<unknown, number>(Object.entries(values));
  const names = new Map(
    Object.entries(values)
      .map(([name, number]) => [number, name])
      .reverse() as [number, string][],
  );
  const lower = (value: unknown, _: Arena, name: string) =>
    numbers.get(value) ?? refuse(name, `one of ${Object.keys(values).join(', ')}`, value);
  return scalar('i32', lower, (raw) => names.get(Number(raw)));
}

/** Undefined for any type but a number or boolean. */
export function primitive(type: string): Marshal | undefined {
  if (type === 'bool') return boolean();
  if (type === 'char') return integer('i8');
  if (!(type in STORAGE)) return undefined;
  return type.startsWith('f') ? float(type) : integer(type);
}
