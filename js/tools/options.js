// The options that the C headers declare, as a table for binding/options.ts and as users' types.
import { execFileSync } from 'node:child_process';

/** @typedef {{ kind: string, name: string, type: string, default: string, help: string }} Row */

/** An underscore starts a word, and "xz" is two axes.
 * @param {string} name */
export const camelCase = (name) => name.replace(/_(xz$|.)/g, (_, letters) => letters.toUpperCase());

/** What users may give for a list, by the C type of its items.
 * @type {Record<string, string>} */
const LISTS = {
  ww_block: 'string | readonly string[]',
  ww_tool: 'readonly (string | Tool)[]',
  ww_box: 'readonly Box<CellLike>[]',
  ww_point: 'readonly PointLike[]',
};

/** @param {Row} row */
function userType({ kind, name, type }) {
  if (kind === 'list' || kind === 'blocks') return LISTS[type];
  if (kind === 'number') return name === 'seed' ? 'number | bigint' : 'number';
  if (kind === 'flag') return 'boolean';
  return type.includes('|') ? `'${type.replaceAll('|', "' | '")}'` : 'string';
}

/** @param {Row} row */
function member(row) {
  const isOn = row.kind === 'flag' && ['1', 'true'].includes(row.default);
  const initial = isOn ? 'true' : /^[\d.]*[1-9]\d*$/.exec(row.default)?.[0];
  const help = `${row.help[0].toUpperCase()}${row.help.slice(1)}.`;
  const note = initial ? `${help} Default ${initial}.` : help;
  return `  /** ${note} */\n  ${camelCase(row.name)}?: ${userType(row)};\n`;
}

/** @param {string} struct */
const typeName = (struct) => camelCase(struct.slice('ww'.length));

/** @param {[string, ...Row[]]} declaration */
function userInterface([struct, ...rows]) {
  const bases = rows.flatMap(({ kind, type }) =>
    kind === 'group' ? [typeName(type)] : kind === 'progress' ? ['ProgressOption'] : [],
  );
  const heritage = bases.length ? ` extends ${bases.join(', ')}` : '';
  const members = rows.filter(({ help }) => help).map(member);
  return `export interface ${typeName(struct)}${heritage} {\n${members.join('')}}\n`;
}

/** @param {Row} row */
function tableRow({ kind, name, type }) {
  const key = kind === 'progress' ? 'onProgress' : camelCase(name);
  return { kind, key, member: camelCase(name), type: type.startsWith('ww_') ? type : '' };
}

/** @param {string[]} compiler The command and flags that the library is compiled with. */
export function readOptions([command, ...flags]) {
  const source = ['-E', '-P', '-xc', 'scripts/options.json.in'];
  const text = execFileSync(command, [...flags, ...source], { encoding: 'utf8' });
  /** @type {[string, ...Row[]][]} */
  const structs = JSON.parse(text.split('JSON_BEGINS')[1].replace(/"\s+"/g, '')).slice(1);
  return {
    table: Object.fromEntries(structs.map(([struct, ...rows]) => [struct, rows.map(tableRow)])),
    types: `// Generated from include/wendway/ by js/tools/generate.js. Do not edit.
import type { ProgressOption } from '../binding/handle.js';
import type { PointLike } from '../grids/types.js';
import type { Box, CellLike, Tool } from '../worlds/types.js';
export type { PointLike };
${structs.map(userInterface).join('')}`,
  };
}
