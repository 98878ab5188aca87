// Users' arrays, files and seeds in the forms that C takes.
import { encodeText, enums, refuse, type C } from './binding/index.js';

/** A file's contents. */
export type Contents = string | ArrayBuffer | ArrayBufferView;

export function asBytes(contents: Contents): Uint8Array {
  if (typeof contents === 'string') return encodeText(contents);
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  if (!ArrayBuffer.isView(contents)) refuse('the contents', 'text or bytes', contents);
  return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
}

export type Numbers = ArrayLike<number | boolean>;

/** Numbers side by side. A typed array is passed on as it is. */
export function asElements(values: Numbers) {
  const element = /^(?:Big)?(.*?)(?:Clamped)?Array$/.exec(tagOf(values))?.[1].toLowerCase();
  if (ArrayBuffer.isView(values) && element && element in enums.ww_element) {
    const stride = values.byteLength / values.length || 0;
    return { data: values, element: element as C.ww_element, stride };
  }
  return { data: flatten([values], 'the array'), element: 'float64' as const, stride: 8 };
}

function tagOf(values: object): string {
  return String(Reflect.get(values, Symbol.toStringTag));
}

/** Rows of equal length, one after another. */
export function flatten(rows: ArrayLike<Numbers>, name: string): Float64Array {
  const width = rows[0]?.length ?? 0;
  const flat = new Float64Array(width * rows.length);
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y];
    if (row?.length !== width) refuse(`row ${y} of ${name}`, `a list of ${width}`, row);
    for (let x = 0; x < width; x++) {
      const item = row[x];
      if (typeof item !== 'number' && typeof item !== 'boolean')
        refuse(`item ${x} of row ${y} of ${name}`, 'a number', item);
      flat[y * width + x] = Number(item);
    }
  }
  return flat;
}

/** Cuts a flat table into rows. */
export function asRows(flat: Float64Array, rows: number): number[][] {
  const width = flat.length / rows;
  return Array.from({ length: rows }, (_, y) => [...flat.subarray(y * width, (y + 1) * width)]);
}

/** One item or a list of them, as a list. The binding layer would take a bare number for an
 * address, so every list from a user goes through here. */
export function asList<Place>(places: Place | readonly Place[]): readonly Place[] {
  if (places instanceof Set) return [...places];
  const isList = Array.isArray(places) && (!places.length || typeof places[0] === 'object');
  return isList ? places : [places as Place];
}

export interface SeedOption {
  /** The same seed gives the same result on every platform. Default: a random one. */
  seed?: number | bigint;
}

export function seeded<T extends SeedOption>(options: T): T {
  return { ...options, seed: options.seed ?? Math.floor(Math.random() * 2 ** 53) };
}
