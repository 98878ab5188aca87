// Reading prismarine-chunk's sections whole, which is far faster than asking for each block.
import { constants } from '../binding/index.js';
import type { BlockTable } from './blocks.js';

/** Without a palette, `data` holds the states themselves. */
interface Packed {
  palette?: number[] | null;
  data: { get(index: number): number };
}

/** As in 1.8; from 1.9; and the two kinds from 1.18. */
type Section = { data: Buffer } | Packed | { data: Packed } | { data: { value: number } };

export interface Column {
  minY?: number;
  sections: (Section | null)[];
}

const CELLS = constants.WW_SECTION_CELLS;
const indices = new Uint16Array(CELLS);

/** Fills `indices`, and gives their palette of states. */
function gather(stateAt: (index: number) => number): number[] {
  const places = new Map<number, number>();
  for (let i = 0, last = -1, place = 0; i < CELLS; i++) {
    const state = stateAt(i);
    if (state !== last) places.set((last = state), (place = places.get(state) ?? places.size));
    indices[i] = place;
  }
  return [...places.keys()];
}

function unpack({ palette, data }: Packed): number[] {
  if (!palette) return gather((i) => data.get(i));
  if (palette.length <= 1) return [palette[0] ?? 0];
  let highest = 0;
  for (let i = 0; i < CELLS; i++) highest = Math.max(highest, (indices[i] = data.get(i)));
  // A chunk that was misread points past its palette, where mineflayer sees air.
  return highest < palette.length ? palette : gather((i) => palette[data.get(i)] ?? 0);
}

function statesOf(section: Section | null): number[] {
  if (!section) return [0];
  const { data } = section;
  if (Buffer.isBuffer(data)) return gather((i) => data.readUInt16LE(2 * i));
  if ('value' in data) return [data.value];
  return unpack(('valueMask' in data ? section : data) as Packed);
}

/** A column that has none is one whose light came before its blocks. */
export const hasBlocks = (column?: Column): column is Column =>
  Boolean(column?.sections.some(Boolean));

/** Each section's y and ww_section_blocks, which last until the next is taken. */
export function* sectionsOf(column: Column | undefined, table: BlockTable) {
  if (!hasBlocks(column)) return;
  for (const [level, section] of column.sections.entries()) {
    const palette = Uint16Array.from(statesOf(section), (state) => table.ofState(state));
    const isUniform = palette.length === 1;
    if (isUniform && palette[0] === constants.WW_BLOCK_AIR && level > 0) continue;
    const blocks = { palette, paletteSize: palette.length, indices: isUniform ? null : indices };
    yield { y: ((column.minY ?? 0) >> 4) + level, blocks };
  }
}
