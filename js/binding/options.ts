// Users' flat options, sorted into the nested structs that C declares (wendway/options.h).
import { BadArgumentError } from '../errors.js';
import { declaredOptions, schema, type StructInputs } from '../generated/api.js';
import { progress } from './handle.js';
import { refuse } from './scalars.js';

type Options = Record<string, unknown>;

/** For each C type of a list's items, what turns a user's list into a list or typed array of them. */
export type ListReaders = Record<string, (list: never) => { length: number }>;

interface Setting {
  /** The groups that lead to it. */
  path: string[];
  store(target: Options, value: unknown, readers: ListReaders): void;
}

type Struct = keyof typeof declaredOptions;
type Row = { kind: string; key: string; member: string; type: string };

function storer(struct: Struct, { kind, member, type }: Row): Setting['store'] {
  if (kind === 'progress') return (target, value) => (target[member] = progress(value as never));
  if (kind !== 'list' && kind !== 'blocks') return (target, value) => (target[member] = value);
  const { fields } = schema.structs[struct];
  const count = fields[fields.findIndex(({ name }) => name === member) + 1]?.name;
  return (target, value, readers) => {
    const items = readers[type](value as never);
    if (kind === 'blocks') target[member] = { blocks: items, count: items.length };
    else Object.assign(target, { [member]: items, [count]: items.length });
  };
}

function listSettings(struct: Struct, path: string[]): [string, Setting][] {
  return (declaredOptions[struct] as Row[]).flatMap((row): [string, Setting][] =>
    row.kind === 'group'
      ? listSettings(row.type as Struct, [...path, row.member])
      : [[row.key, { path, store: storer(struct, row) }]],
  );
}

const known = new Map<Struct, Map<string, Setting>>();

function settingsOf(struct: Struct): Map<string, Setting> {
  if (!known.has(struct)) known.set(struct, new Map(listSettings(struct, [])));
  return known.get(struct) as Map<string, Setting>;
}

/** The C form of `options`. One that `struct` does not declare is refused. */
export function nest<T extends Struct>(
  struct: T,
  options: object,
  readers: ListReaders = {},
): StructInputs[T] & object {
  if (typeof options !== 'object' || !options) refuse('the options', 'an object', options);
  const settings = settingsOf(struct);
  const nested: Options = {};
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined) continue;
    const setting = settings.get(key);
    if (!setting) throw new BadArgumentError(`there is no "${key}" in options`);
    let target = nested;
    for (const group of setting.path) target = (target[group] ??= {}) as Options;
    setting.store(target, value, readers);
  }
  return nested;
}

/** Splits options into those that `struct` declares, and the rest. */
export function takeOptions(struct: Struct, options: object): [own: Options, rest: Options] {
  const [settings, own, rest] = [settingsOf(struct), {} as Options, {} as Options];
  for (const [key, value] of Object.entries(options)) (settings.has(key) ? own : rest)[key] = value;
  return [own, rest];
}
