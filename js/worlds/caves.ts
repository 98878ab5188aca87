import { c, host, nest, type Declared } from '../binding/index.js';
import { seeded } from '../input.js';
import { asCell } from './plans.js';
import type { Cell } from './types.js';
import { World } from './world.js';

export type CaveOptions = Declared.CaveOptions;

/** A box of stone with one hollow in it, and the ends of a trail that a player can walk. */
export function generateCave(options: CaveOptions = {}): { world: World; from: Cell; to: Cell } {
  const { world, from, to } = c.ww_cave_generate(host(), nest('ww_cave_options', seeded(options)));
  return { world: new World(world), from: asCell(from), to: asCell(to) };
}
