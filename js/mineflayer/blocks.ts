// From the numbers that one game version gives its blocks to Wendway's own.
import { c, type Pointer } from '../binding/index.js';
import type { Bot } from './bot.js';
import { PathError } from './errors.js';

type Registry = Bot['registry'];

const OLDEST_RELEASE = 8;
const FIRST_WITH_NAMES = 13;
const LAST_NUMERIC_STATE = 0xffff;

/** 16 for 1.16.5, and 26 for 26.1. */
export function releaseOf(bot: Bot): number {
  const [, major, release] = /^(1\.(\d+)|[2-9]\d\.\d+)/.exec(bot.version) ?? [];
  const known = bot.registry?.version;
  if (known?.type !== 'pc' || known.majorVersion !== major || Number(release) < OLDEST_RELEASE)
    throw new PathError('UnknownVersion', `the game version "${bot.version}" is unknown`);
  return parseInt(release ?? major, 10);
}

/** A state's number counts through its block's properties, the last one fastest. */
function stateText(registry: Registry, state: number): string {
  const block = registry.blocksByStateId[state];
  if (!block) return `unnamed:${state}`;
  let rest = state - block.minStateId;
  const properties = [...(block.states ?? [])].reverse().map((property) => {
    const index = rest % property.num_values;
    rest = Math.floor(rest / property.num_values);
    const value = property.type === 'bool' ? index === 0 : (property.values?.[index] ?? index);
    return `${property.name}=${value}`;
  });
  return properties.length ? `${block.name}[${properties.join()}]` : block.name;
}

export class BlockTable {
  /** Whether states are `id * 16 + data`, which leaves out how a block joins its neighbours. */
  readonly numeric: boolean;
  readonly #known = new Map<number, number>();

  constructor(
    private readonly bot: Bot,
    private readonly world: Pointer<'ww_world'>,
  ) {
    this.numeric = releaseOf(bot) < FIRST_WITH_NAMES;
  }

  ofState(state: number): number {
    let block = this.#known.get(state);
    if (block === undefined) {
      block = this.#translate(state);
      this.#known.set(state, block);
    }
    return block;
  }

  /** A chunk that was misread may hold any number. One that is no block's counts as a mod's. */
  #translate(state: number): number {
    const isNumeric = this.numeric && state >= 0 && state <= LAST_NUMERIC_STATE;
    return isNumeric
      ? c.ww_world_numeric_block(this.world, state)
      : c.ww_world_parse_block(this.world, stateText(this.bot.registry, state));
  }

  /** A ww_block_set of the registry's block ids. A numeric id covers several of today's names. */
  setOf(ids: Iterable<number>) {
    const states = [...ids].flatMap((id) => {
      const block = this.bot.registry.blocks[id];
      if (!block) return [];
      if (!this.numeric) return [block.defaultState];
      return [0, ...(block.variations ?? []).map(({ metadata }) => metadata)].map(
        (data) => id * 16 + data,
      );
    });
    const blocks = Uint16Array.from(states, (state) => this.ofState(state));
    return { blocks, count: blocks.length };
  }
}
