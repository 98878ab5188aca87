// How js/tools/generate.js describes the C API, and the two kinds of reference that callers meet.

/** A scalar such as "u16" or "bool", the name of a struct or enum, or a type built on another. */
export type Type =
  string | { pointer: Type; writable: boolean } | { array: Type; length: number } | Signature;

export interface Signature {
  result: Type;
  parameters: Type[];
}

export interface Field {
  name: string;
  type: Type;
  offset: number;
}

export interface Struct {
  size: number;
  fields: Field[];
  /** Its bytes when it holds the defaults. */
  defaults?: number[];
  /** It holds only coordinates. */
  place: boolean;
}

export interface Schema {
  enums: Record<string, Record<string, number>>;
  structs: Record<string, Struct>;
  functions: Record<string, Signature & { names: string[]; canFail: boolean }>;
}

/** An address in the module's memory; 0 is NULL. */
export type Pointer<Target extends string> = number & { readonly target: Target };

/** Stands for a pointer that C writes through. A value given beforehand is passed in. */
export class Out<T> {
  value: T;

  constructor(value?: T) {
    this.value = value as T;
  }
}
