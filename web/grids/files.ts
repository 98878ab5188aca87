// In the worker: from a file to a board, and back.
import { Grid, WendwayError, type Contents, type ReadOptions } from 'wendway';

import type { XY } from '../stage/camera.js';
import { borrow, notedIn } from '../worker/calls.js';
import { checkSize } from '../worker/limits.js';
import { WALL, type Board } from './board.js';

/** For a map that names no ends: the floor farthest from one near the middle, and from there again. */
function distantEnds(grid: Grid): XY[] {
  const { width, costs } = grid.costs();
  const cellOf = (index: number): XY => [index % width, Math.floor(index / width)];
  const farthest = (from: XY) =>
    borrow(grid.field(from), (field) => cellOf(field.costs().indexOf(field.farthest)));
  const floor = [costs.length / 2, 0]
    .map((least) => costs.findIndex((cost, i) => i >= least && cost !== WALL))
    .find((i) => i >= 0);
  if (floor === undefined) throw new Error('the map has no floor');
  const start = farthest(cellOf(floor));
  return [start, farthest(start)];
}

/** In cells. Undefined if the map has neither marks nor openings that tell them. */
function ownEnds(grid: Grid): XY[] | undefined {
  try {
    const { start, goals } = grid.ends();
    return [start, ...goals].map(([x, y]) => (grid.rooms ? [2 * x + 1, 2 * y + 1] : [x, y]));
  } catch (error) {
    if (error instanceof WendwayError) return undefined;
    throw error;
  }
}

export function asBoard(grid: Grid): Board {
  checkSize(grid.width, grid.height);
  const cells = grid.costs();
  return {
    ...cells,
    ends: ownEnds(grid) ?? borrow(Grid.from(cells.costs, cells.width), distantEnds),
  };
}

/** The small module has no PNG reader, so the browser decodes pictures. */
async function pictureAsGrid(file: File, options: ReadOptions): Promise<Grid> {
  const picture = await createImageBitmap(file);
  const { width, height } = picture;
  checkSize(width, height);
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(picture, 0, 0);
  return Grid.fromPixels(context.getImageData(0, 0, width, height), options);
}

/** `notes` say what was skipped or made up in reading. */
export async function readBoard(file: File, costs?: ReadOptions['costs']) {
  const notes: string[] = [];
  const grid = file.type.startsWith('image/')
    ? await pictureAsGrid(file, notedIn(notes))
    : Grid.read(await file.arrayBuffer(), { costs, ...notedIn(notes) });
  return borrow(grid, () => {
    if (!ownEnds(grid)) notes.push('it marks no start and goal, so two distant cells were picked');
    return { board: { ...asBoard(grid), rooms: grid.rooms }, notes };
  });
}

const ENDS = 'the start and goal';

/** What of `grid` and its ends would not come back from `contents`. */
function lossesIn(contents: Contents, grid: Grid, ends: XY[]): string[] {
  const { costs, width } = grid.costs();
  return borrow(Grid.read(contents, { onWarning: () => {} }), (copy) => {
    const kept = copy.costs().costs;
    const isEnd = (index: number) => ends.some(([x, y]) => y * width + x === index);
    const differs = (index: number) => kept[index] !== costs[index];
    const losses = {
      'the weights': costs.some((_, i) => differs(i) && !isEnd(i)),
      'the weight under the start or goal': ends.some(([x, y]) => differs(y * width + x)),
      [ENDS]: String(ownEnds(copy)?.toSorted()) !== String(ends.toSorted()),
      'the links': grid.links().length > 0,
    };
    return Object.entries(losses).flatMap(([name, isLost]) => (isLost ? [name] : []));
  });
}

/** A mark in a file stands in place of its cell's weight, and the mark matters more. */
export function writeMap(grid: Grid, ends: XY[], format: string) {
  const { costs, width } = grid.costs();
  const write = (plainEnds: XY[]) =>
    borrow(Grid.from(costs, width), (copy) => {
      for (const end of plainEnds) copy.setCost(end, 1);
      copy.mark(ends[0], ends.slice(1));
      const contents = copy.write(format);
      return { contents, losses: lossesIn(contents, grid, ends) };
    });
  const marked = write(ends);
  return marked.losses.includes(ENDS) ? write([]) : marked;
}
