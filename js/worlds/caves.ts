import { c, host, withProgress, type ProgressOption } from '../binding/index.js';
import { seeded, type SeedOption } from '../input.js';
import { asCell } from './plans.js';
import type { Cell } from './types.js';
import { World } from './world.js';

export interface CaveOptions extends SeedOption, ProgressOption {
  /** Blocks along x, y and z. Default 64 by 32 by 64. */
  width?: number;
  height?: number;
  depth?: number;
  /** From 0, tunnels only, to 1, one great hall. Default 0.3. */
  openness?: number;
}

/** A box of stone with one hollow in it, and the ends of a trail that a player can walk. */
export function generateCave(options: CaveOptions = {}): { world: World; from: Cell; to: Cell } {
  const { world, from, to } = c.ww_cave_generate(host(), withProgress(seeded(options)));
  return { world: new World(world), from: asCell(from), to: asCell(to) };
}
