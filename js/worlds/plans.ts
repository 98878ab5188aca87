// Cells, options and plans on their way into and out of the module.
import { Out, c, readArray, refuse, type C, type ListReaders } from '../binding/index.js';
import { BadArgumentError } from '../errors.js';

import type { Box, Cell, CellLike, Plan, Step, Tool, Walk } from './types.js';

export const asCell = ({ x, y, z }: C.ww_cell): Cell => [x, y, z];

/** Anything but a number is left for the binding layer to refuse. */
const floor = (value: number) => (typeof value === 'number' ? Math.floor(value) : value);

export function floored(cell: CellLike): CellLike {
  if (typeof cell !== 'object' || !cell) return cell;
  if ('length' in cell) return Array.from(cell, floor);
  return { x: floor(cell.x), y: floor(cell.y), z: floor(cell.z) };
}

export function knownBlock(name: string): number {
  const block = new Out<number>();
  c.ww_check_block_properties(name);
  if (!c.ww_block_parse(name, block)) throw new BadArgumentError(`there is no block "${name}"`);
  return block.value;
}

export function blockSet(names: string | readonly string[]) {
  const blocks = Uint16Array.from([names].flat(), knownBlock);
  return { blocks, count: blocks.length };
}

function knownTool(tool: string | Tool): Tool {
  if (typeof tool !== 'string') return tool;
  const parsed = new Out<C.ww_tool>();
  if (!c.ww_tool_parse(tool, parsed)) throw new BadArgumentError(`there is no tool "${tool}"`);
  return parsed.value;
}

export const WORLD_LISTS: ListReaders = {
  ww_block: (names: string | readonly string[]) => blockSet(names).blocks,
  ww_box: (boxes: readonly Box<CellLike>[]) => [boxes].flat().map(asCBox),
  ww_tool: (tools: readonly (string | Tool)[]) => [tools].flat().map(knownTool),
};

const readCells = (first: number, count: number) => readArray('ww_cell', first, count).map(asCell);

export function asStep(step: C.ww_step): Step {
  const { cell, feet, move, cost } = step;
  const entry: Step = { x: cell.x, y: cell.y, z: cell.z, feet, move, cost };
  if (step.useCount) entry.use = readCells(step.use, step.useCount);
  if (step.digCount) entry.dig = readCells(step.dig, step.digCount);
  if (step.placeCount) entry.place = readCells(step.place, step.placeCount);
  return entry;
}

export function asPlan(plan: C.ww_plan): Plan {
  const { outcome, cost, penalty, optimal, absent, expanded, steps, count } = plan;
  const path = readArray('ww_step', steps, count).map(asStep);
  const rare = { ...(penalty > 0 && { penalty }), ...(absent && { absent }) };
  return { status: outcome, cost, optimal, ...rare, expanded, path };
}

export function asWalk({ end, ticks, damage, position }: C.ww_walk, plan: C.ww_plan): Walk {
  const arrived = plan.outcome === 'found' && end === 'arrived';
  return { arrived, ticks, damage, position: asCell(position) };
}

/** The way back in, for drawing. */
export const asCSteps = (path: Step[]): C.ww_step_in[] =>
  path.map(({ x, y, z, move, feet, cost }) => ({ cell: { x, y, z }, move, feet, cost }));

export function asCBox(box: Box<CellLike>) {
  if (!box?.min || !box.max) refuse('a box', '{min, max}', box);
  return { min: floored(box.min), max: floored(box.max) };
}

/** No area means the whole world. */
export const asCArea = (area?: Box<CellLike>) => (area ? asCBox(area) : null);
