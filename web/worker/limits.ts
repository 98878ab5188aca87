import { number } from '../shell/text.js';

/** The page keeps a few pictures with a pixel for each cell. The library itself takes far more. */
export const LONGEST_SIDE = 8193;
const MOST_CELLS = 4097 * 4097;

export function checkSize(width: number, height: number): void {
  if (Math.max(width, height) > LONGEST_SIDE || width * height > MOST_CELLS)
    throw new Error(
      `${number(width)} by ${number(height)} cells is more than the playground shows: ` +
        `${number(LONGEST_SIDE)} a side and ${number(MOST_CELLS)} in all`,
    );
}
