// Asks clang what the public C headers declare, and how wasm32 lays it out.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** @import { Field, Signature, Type } from '../binding/schema.js' */
/**
 * @typedef {{ kind: string, name?: string, type: { qualType: string }, inner?: Node[],
 *   storageClass?: string, completeDefinition?: boolean }} Node A node of clang's syntax tree.
 * @typedef {object} Api
 * @property {Record<string, { size: number, fields: Field[], defaults?: number[] }>} structs
 * @property {Record<string, string[]>} enums The constants of each.
 * @property {Record<string, Signature & { names: string[] }>} functions
 * @property {Record<string, number>} constants Enumerators and numeric macros.
 */

/** @type {Record<string, string>} */
const SCALARS = {
  _Bool: 'bool',
  'signed char': 'i8',
  'unsigned char': 'u8',
  short: 'i16',
  'unsigned short': 'u16',
  int: 'i32',
  'unsigned int': 'u32',
  long: 'i32',
  'unsigned long': 'u32',
  'long long': 'i64',
  'unsigned long long': 'u64',
  float: 'f32',
  double: 'f64',
};

/** Splits a parameter list at the commas that lie outside any brackets.
 * @param {string} list */
function splitParameters(list) {
  return list === 'void' ? [] : (list.match(/(?:[^,(]|\([^)]*\))+/g) ?? []);
}

/** Reads a type as clang prints it.
 * @param {string} spelling
 * @param {Map<string, string>} typedefs
 * @returns {Type} */
function parseType(spelling, typedefs) {
  const parse = (/** @type {string} */ part) => parseType(part, typedefs);
  const text = spelling.trim().replace(/\*\s*(const|restrict)$/, '*');
  const call = /^([^(]*)(?:\(\*\))?\((.*)\)$/.exec(text);
  if (call) return { result: parse(call[1]), parameters: splitParameters(call[2]).map(parse) };
  const array = /^([^[]*)\[(\d+)\](.*)$/.exec(text);
  if (array) return { array: parse(array[1] + array[3]), length: Number(array[2]) };
  if (text.endsWith('*')) {
    const target = text.slice(0, -1).trim();
    const pointer = parse(target);
    if (typeof pointer === 'object' && 'result' in pointer) return pointer;
    return { pointer, writable: !/^const [^*]*$|const$/.test(target) };
  }
  const name = text.replace(/\b(const|struct|union|enum) /g, '');
  const alias = typedefs.get(name);
  return SCALARS[name] ?? (alias && !alias.endsWith(` ${name}`) ? parse(alias) : name);
}

/** @param {Node} node @param {string} kind */
function children(node, kind) {
  const found = (node.inner ?? []).filter((child) => child.kind === kind && child.name);
  return found.map((child) => ({ ...child, name: String(child.name) }));
}

/** The declarations, with every number still to be measured.
 * @param {Node} unit
 * @returns {Api} */
function declarations(unit) {
  const typedefs = new Map(children(unit, 'TypedefDecl').map((n) => [n.name, n.type.qualType]));
  const typeOf = (/** @type {Node} */ node) => parseType(node.type.qualType, typedefs);
  const ours = (/** @type {string} */ kind) =>
    children(unit, kind).filter((node) => node.name.startsWith('ww_'));
  /** @type {Api} */
  const api = { structs: {}, enums: {}, functions: {}, constants: {} };

  for (const node of ours('RecordDecl').filter((record) => record.completeDefinition)) {
    const members = children(node, 'FieldDecl');
    const fields = members.map((field) => ({ name: field.name, type: typeOf(field), offset: 0 }));
    api.structs[node.name] = { size: 0, fields };
  }
  for (const node of (unit.inner ?? []).filter(({ kind }) => kind === 'EnumDecl')) {
    const names = children(node, 'EnumConstantDecl').map(({ name }) => name);
    if (node.name) api.enums[node.name] = names;
    for (const name of names.filter((each) => each.startsWith('WW_'))) api.constants[name] = 0;
  }
  for (const node of ours('FunctionDecl').filter(({ storageClass }) => storageClass !== 'static')) {
    const signature = /** @type {Signature} */ (typeOf(node));
    const names = children(node, 'ParmVarDecl').map(({ name }) => name);
    api.functions[node.name] = { ...signature, names };
  }
  return api;
}

/** Reads the API.
 * @param {string[]} compiler The command and flags that the library is compiled with.
 * @param {string} scratch A folder for a temporary module. */
export function readHeaders([command, ...flags], scratch) {
  const clang = (/** @type {string[]} */ more, source = '') =>
    execFileSync(command, [...flags, ...more, '-xc', '-'], {
      input: `#include "wendway/internal/faces.h"\n${source}`,
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
  const unit = JSON.parse(clang(['-fsyntax-only', '-Xclang', '-ast-dump=json']));
  const api = declarations(unit);
  for (const [, name] of clang(['-dM', '-E']).matchAll(/^#define (WW_\w+) [-(]*(?:\d|WW_MAX)/gm))
    api.constants[name] = 0;

  /** @type {[expression: string, store: (value: number) => void][]} */
  const probes = Object.keys(api.constants).map((name) => [name, (n) => (api.constants[name] = n)]);
  for (const [name, struct] of Object.entries(api.structs)) {
    probes.push([`sizeof(${name})`, (size) => (struct.size = size)]);
    for (const field of struct.fields)
      probes.push([`offsetof(${name}, ${field.name})`, (offset) => (field.offset = offset)]);
  }
  const makers = children(unit, 'FunctionDecl').filter(({ name }) => /^ww_.*_defaults$/.test(name));
  const made = makers.map(({ name, type }) => ({ name, struct: type.qualType.split(' ')[0] }));
  const file = join(scratch, 'probe.wasm');
  clang(
    ['-O0', '-mbulk-memory', '-nostdlib', '-Wl,--no-entry,--export-all', '-o', file],
    `static const double values[] = {${probes.map(([expression]) => `(double)(${expression})`)}};
     double probe(int i) { return values[i]; }
     ${made.map(({ name, struct }) => `void *of_${struct}(void) { static ${struct} made; made = ${name}(); return &made; }`).join('\n')}`,
  );
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(file)));
  const run = (/** @type {string} */ name, index = 0) =>
    /** @type {(index: number) => number} */ (exports[name])(index);
  probes.forEach(([, store], index) => store(run('probe', index)));
  const { buffer } = /** @type {WebAssembly.Memory} */ (exports.memory);
  for (const { struct } of made) {
    const bytes = new Uint8Array(buffer, run(`of_${struct}`), api.structs[struct].size);
    api.structs[struct].defaults = [...bytes];
  }
  return api;
}
