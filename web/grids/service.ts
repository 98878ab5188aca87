import { Grid, WendwayError, generateMaze, type Algorithm, type RouteOptions } from 'wendway';

import type { XY } from '../stage/camera.js';
import { borrow, flatLine, timed } from '../worker/calls.js';
import { checkSize } from '../worker/limits.js';
import { onProgress } from '../worker/serve.js';
import { WALL, type Board, type MazeRecipe } from './board.js';
import { DragField } from './dragging.js';

export type Rules = Pick<RouteOptions, 'neighbors' | 'corners' | 'smooth'>;

/** The board on show, which the page keeps in step. */
let current: Grid;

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

function endsOf(grid: Grid): XY[] {
  try {
    const { start, goals } = grid.ends();
    return [start, ...goals].map(([x, y]) => (grid.rooms ? [2 * x + 1, 2 * y + 1] : [x, y]));
  } catch (error) {
    if (!(error instanceof WendwayError)) throw error;
    const { costs, width } = grid.costs();
    return borrow(Grid.from(costs, width), distantEnds);
  }
}

function asBoard(grid: Grid): Board {
  checkSize(grid.width, grid.height);
  return { ...grid.costs(), ends: endsOf(grid) };
}

/** The small module has no PNG reader, so the browser decodes pictures. */
async function pictureAsGrid(file: File): Promise<Grid> {
  const picture = await createImageBitmap(file);
  const { width, height } = picture;
  checkSize(width, height);
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(picture, 0, 0);
  return Grid.fromPixels(context.getImageData(0, 0, width, height));
}

export interface Found {
  status: string;
  cost: number;
  moves: number;
  line: Int32Array;
  /** What a search took, where there was one. */
  work?: { expanded: number; ms: number };
  trace?: Int32Array;
}

function search(
  [start, ...goals]: XY[],
  algorithm: Algorithm,
  rules: Rules,
  traced: boolean,
): Found {
  const options = { ...rules, algorithm, onProgress };
  const [{ status, cost, expanded, points, path }, ms] = timed(() =>
    current.route(start, goals, options),
  );
  const trace = traced ? current.route(start, goals, { ...options, trace: true }).trace : undefined;
  return {
    status,
    cost,
    moves: path.length - 1,
    line: flatLine(points),
    work: { expanded, ms },
    trace,
  };
}

/** A search that takes longer than this cannot keep up with the screen. */
const FRAME_MS = 8;
let dragField: DragField | undefined;

/** The route while end number `moving` is dragged, or with -1 while cells are painted. */
function follow(ends: XY[], moving: number, rules: Rules): Found {
  if (dragField) return dragField.route(ends);
  const found = search(ends, 'auto', rules, false);
  const fieldServes = !rules.smooth && (moving === 0 || (moving === 1 && ends.length === 2));
  if (fieldServes && (found.work?.ms ?? 0) > FRAME_MS)
    dragField = new DragField(current, ends, moving === 0, rules);
  return found;
}

function endDrag(): void {
  dragField?.free();
  dragField = undefined;
}

export const gridService = {
  async readBoard(file: File) {
    const grid = file.type.startsWith('image/')
      ? await pictureAsGrid(file)
      : Grid.read(await file.arrayBuffer());
    return borrow(grid, () => ({ board: asBoard(grid), neighbors: grid.neighbors }));
  },

  generateBoard(recipe: MazeRecipe): Board {
    checkSize(2 * recipe.width + 1, 2 * recipe.height + 1);
    return { ...borrow(generateMaze({ ...recipe, onProgress }), asBoard), recipe };
  },

  useBoard(costs: Float64Array, width: number) {
    const grid = Grid.from(costs, width);
    endDrag();
    current?.free();
    current = grid;
  },

  setCosts(changes: [cell: XY, cost: number][]) {
    for (const [cell, cost] of changes) current.setCost(cell, cost);
  },

  search,
  follow,
  endDrag,

  field: (start: XY, { neighbors, corners }: Rules) =>
    borrow(current.field(start, { neighbors, corners, onProgress }), (field) => ({
      costs: new Float32Array(field.costs()),
      farthest: field.farthest,
    })),

  writeBoard([start, ...goals]: XY[], rules: Rules, format: string) {
    current.mark(start, goals);
    if (format !== 'svg' && format !== 'json') return current.write(format);
    const route = current.route(start, goals, rules);
    if (format === 'svg') return current.draw({ format, route });
    const { status, cost, expanded, path } = route;
    return JSON.stringify({ status, cost, expanded, path });
  },
};
