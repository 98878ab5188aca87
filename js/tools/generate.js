// Writes the C API as TypeScript: a schema for the binding layer and types for its callers.
//   node generate.js OUTPUT SCRATCH_FOLDER COMPILER [FLAG...]
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import { readHeaders } from './headers.js';
import { camelCase, readOptions } from './options.js';
import { writeReaders } from './readers.js';

/** @import { Signature, Type } from '../binding/schema.js' */

const [output, scratch, ...compiler] = process.argv.slice(2);
const api = readHeaders(compiler, scratch);
const options = readOptions(compiler);

/** An enum's values by short name: WW_CORNERS_NEVER is "never".
 * @param {string[]} constants */
function shortNames(constants) {
  const words = constants.map((name) => name.toLowerCase().split('_'));
  let shared = 0;
  while (words.every((own) => own.length > shared + 1 && own[shared] === words[0][shared]))
    shared++;
  return Object.fromEntries(
    words.map((own, i) => [own.slice(shared).join('-'), api.constants[constants[i]]]),
  );
}

/** @param {Type} type */
const isNumber = (type) => typeof type === 'string' && /^([iuf]\d+|char)$/.test(type);

/** @param {Type} type */
const isOpaque = (type) =>
  typeof type === 'string' &&
  !(isNumber(type) || type === 'bool' || type in api.structs || type in api.enums);

/** @param {string} struct */
const isPlace = (struct) => api.structs[struct].fields.every(({ name }) => /^[xyz]$/.test(name));

/** What JavaScript gets from C.
 * @param {Type} type
 * @returns {string} */
function received(type) {
  if (typeof type === 'string') {
    if (isNumber(type)) return 'number';
    if (type === 'bool') return 'boolean';
    return isOpaque(type) && type !== 'void' ? 'unknown' : type;
  }
  if ('array' in type) return type.array === 'char' ? 'string' : `${received(type.array)}[]`;
  if ('result' in type) return 'number';
  if (type.pointer === 'char' && !type.writable) return 'string';
  return `Pointer<'${typeof type.pointer === 'string' ? type.pointer : 'void'}'>`;
}

/** What C takes from JavaScript.
 * @param {Type} type
 * @returns {string} */
function given(type) {
  if (type === 'i64' || type === 'u64') return '(number | bigint)';
  if (typeof type === 'string') return type in api.structs ? `${type}_in` : received(type);
  if ('array' in type) return type.array === 'char' ? 'string' : `ArrayLike<${given(type.array)}>`;
  if ('result' in type) {
    const parameters = type.parameters.map((parameter, i) => `p${i}: ${received(parameter)}`);
    return `(((${parameters}) => ${given(type.result)}) | number | null)`;
  }
  const { pointer, writable } = type;
  if (pointer === 'void') return '(number | ArrayBufferView | null)';
  if (pointer === 'char' && !writable) return '(string | ArrayBufferView | null)';
  if (isOpaque(pointer)) return `(${received(type)} | null)`;
  const value = writable
    ? `Out<${received(pointer)}>`
    : `${given(pointer)} | readonly ${given(pointer)}[]`;
  return `(${received(type)} | ${value} | ArrayBufferView | null)`;
}

/** Whether a function reports failure through a status and a last ww_error.
 * @param {Signature} signature */
function canFail({ result, parameters }) {
  const last = parameters.at(-1);
  return result === 'ww_status' && last && received(last) === "Pointer<'ww_error'>";
}

/** @param {[string, Signature & { names: string[] }]} entry */
function method([name, signature]) {
  const parameters = signature.parameters.map(
    (type, i) => `_${signature.names[i]}: ${given(type)}`,
  );
  if (!canFail(signature)) return `${name}(${parameters}): ${received(signature.result)};`;
  const whole = `${name}(${parameters.slice(0, -1)}): void;`;
  const last = signature.parameters.at(-2);
  if (typeof last !== 'object' || !('pointer' in last) || !last.writable) return whole;
  if (isOpaque(last.pointer)) return whole;
  return `${whole}\n${name}(${parameters.slice(0, -2)}): ${received(last.pointer)};`;
}

/** @param {string} name */
function structTypes(name) {
  const { fields } = api.structs[name];
  const list = (/** @type {typeof given} */ spell, mark = '') =>
    fields.map((field) => `${camelCase(field.name)}${mark}: ${spell(field.type)}`).join('; ');
  const input = isPlace(name)
    ? `{ ${list(given)} } | readonly number[]`
    : `{ ${list(given, '?')} }`;
  return `export interface ${name} { ${list(received)} }\nexport type ${name}_in = ${input};`;
}

/** @template T, U @param {Record<string, T>} record @param {(value: T, key: string) => U} change */
const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

const enums = mapValues(api.enums, shortNames);
const structs = mapValues(api.structs, (struct, name) => ({
  ...struct,
  place: isPlace(name),
  fields: struct.fields.map((field) => ({ ...field, name: camelCase(field.name) })),
}));
const functions = mapValues(api.functions, (signature) => ({
  ...signature,
  names: signature.names.map(camelCase),
  canFail: Boolean(canFail(signature)),
}));
const structNames = Object.keys(structs);

writeFileSync(join(dirname(output), 'options.ts'), options.types);
writeFileSync(
  output,
  `// Generated from include/wendway/ by js/tools/generate.js. Do not edit.
import type { Out, Pointer, Schema } from '../binding/schema.js';
export const constants = ${JSON.stringify(api.constants)} as const;
export const enums = ${JSON.stringify(enums)} as const;
export const declaredOptions = ${JSON.stringify(options.table)};
export const schema: Schema = { enums, ...${JSON.stringify({ structs, functions })} };
${writeReaders({ enums, structs })}
${Object.keys(enums)
  .map((name) => `export type ${name} = keyof typeof enums.${name};`)
  .join('\n')}
${structNames.map(structTypes).join('\n')}
export interface Structs { ${structNames.map((name) => `${name}: ${name}`).join('; ')} }
export interface StructInputs { ${structNames.map((name) => `${name}: ${name}_in`).join('; ')} }
export interface Functions {
${Object.entries(api.functions).map(method).join('\n')}
}
`,
);
