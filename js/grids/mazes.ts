import { c, enums, host, withProgress, type C, type ProgressOption } from '../binding/index.js';
import { seeded, type SeedOption } from '../input.js';
import { Grid } from './grid.js';

export type MazeAlgorithm = C.ww_maze_algorithm;

export const mazeAlgorithms = Object.keys(enums.ww_maze_algorithm) as readonly MazeAlgorithm[];

export interface MazeOptions extends SeedOption, ProgressOption {
  /** In rooms. Default 10 by 10. */
  width?: number;
  height?: number;
  /** Default "backtracker". */
  algorithm?: MazeAlgorithm;
  /** The chance, from 0 (default) to 1, that a dead end gets a second door. */
  braid?: number;
}

/** A maze of 2 * width + 1 by 2 * height + 1 cells, with an opening at the top and the bottom. */
export function generateMaze(options: MazeOptions = {}): Grid {
  return Grid.adopt(c.ww_maze_generate(host(), withProgress(seeded(options))));
}
