// Writes a function for each struct of results that reads it into an object literal. V8 builds
// those many times faster than objects that a loop over the schema fills.

/** @import { Schema, Type } from '../binding/schema.js' */

/** @type {Record<string, string>} */
const GETTERS = { i: 'Int', u: 'Uint', f: 'Float' };

/** An expression that reads a value from the DataView `v`, or undefined if that takes more.
 * @param {Omit<Schema, 'functions'>} schema @param {Type} type @param {number} offset
 * @returns {string | undefined} */
function reading(schema, type, offset) {
  const at = `at + ${offset}`;
  if (typeof type !== 'string') {
    const isAddress = 'pointer' in type && (type.pointer !== 'char' || type.writable);
    return isAddress ? `v.getUint32(${at}, true)` : undefined;
  }
  if (type === 'bool') return `v.getUint8(${at}) !== 0`;
  if (type === 'u64' || type === 'i64')
    return `v.get${GETTERS[type[0]]}32(${at} + 4, true) * 2 ** 32 + v.getUint32(${at}, true)`;
  if (/^[iuf]\d+$/.test(type))
    return `v.get${GETTERS[type[0]]}${type.slice(1)}(${at}${type.endsWith('8') ? '' : ', true'})`;
  if (type in schema.enums) return `enumNames.${type}[v.getInt32(${at}, true)]`;
  const struct = schema.structs[type];
  if (!struct || struct.defaults) return undefined;
  const fields = struct.fields.map((field) => [
    field.name,
    reading(schema, field.type, offset + field.offset),
  ]);
  return fields.every(([, value]) => value)
    ? `{ ${fields.map((pair) => pair.join(': ')).join(', ')} }`
    : undefined;
}

/** @param {Omit<Schema, 'functions'>} schema */
export function writeReaders(schema) {
  // Where two names share a value, the first stands for it.
  const names = Object.entries(schema.enums).map(([type, values]) => [
    type,
    Object.fromEntries(
      Object.entries(values)
        .reverse()
        .map((pair) => pair.reverse()),
    ),
  ]);
  const readers = Object.keys(schema.structs).flatMap((type) => {
    const literal = reading(schema, type, 0);
    return literal ? `  ${type}: (v, at) => (${literal}),` : [];
  });
  return `const enumNames: Record<string, Record<number, string>> = ${JSON.stringify(Object.fromEntries(names))};
export const readers: Record<string, ((v: DataView, at: number) => unknown) | undefined> = {
${readers.join('\n')}
};`;
}
