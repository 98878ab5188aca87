import { c, enums, host, nest, type Declared, type C } from '../binding/index.js';
import { seeded } from '../input.js';
import { Grid } from './grid.js';

export type MazeAlgorithm = C.ww_maze_algorithm;

export const mazeAlgorithms = Object.keys(enums.ww_maze_algorithm) as readonly MazeAlgorithm[];

export type MazeOptions = Declared.MazeOptions;

/** A maze of 2 * width + 1 by 2 * height + 1 cells, with an opening at the top and the bottom. */
export function generateMaze(options: MazeOptions = {}): Grid {
  return Grid.adopt(c.ww_maze_generate(host(), nest('ww_maze_options', seeded(options))));
}
