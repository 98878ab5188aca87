import { Grid, generateMaze, type Algorithm, type RouteOptions } from 'wendway';

import type { XY } from '../stage/camera.js';
import { borrow, flatLine, timed } from '../worker/calls.js';
import { checkSize } from '../worker/limits.js';
import { onProgress } from '../worker/serve.js';
import type { Board, Link, MazeRecipe } from './board.js';
import { DragField } from './dragging.js';
import { asBoard, readBoard, writeMap } from './files.js';

export type Rules = Pick<RouteOptions, 'neighbors' | 'corners' | 'hex' | 'smooth'>;

/** The board on show, which the page keeps in step. */
let current: Grid;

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
  const shown = traced ? current.route(start, goals, { ...options, trace: true }) : undefined;
  return {
    status,
    cost,
    moves: path.length - 1,
    line: flatLine(points),
    // A walled-in goal needs no search, but the one that is traced for show is made all the same.
    work: { expanded: expanded || (shown?.expanded ?? 0), ms },
    trace: shown?.trace,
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

function setLinks(grid: Grid, links: Link[]): void {
  for (const { from, to } of grid.links()) grid.unlink(from, to);
  for (const [from, to] of links) grid.link(from, to, 1);
}

export const gridService = {
  readBoard,

  generateBoard(recipe: MazeRecipe): Board {
    checkSize(2 * recipe.width + 1, 2 * recipe.height + 1);
    return { ...borrow(generateMaze({ ...recipe, onProgress }), asBoard), recipe };
  },

  useBoard({ costs, width, links = [] }: Board) {
    const grid = Grid.from(costs, width);
    setLinks(grid, links);
    endDrag();
    current?.free();
    current = grid;
  },

  setCosts(changes: [cell: XY, cost: number][]) {
    for (const [cell, cost] of changes) current.setCost(cell, cost);
  },

  setLinks: (links: Link[]) => setLinks(current, links),
  search,
  follow,
  endDrag,

  field: (start: XY, { neighbors, corners, hex }: Rules) =>
    borrow(current.field(start, { neighbors, corners, hex, onProgress }), (field) => ({
      costs: new Float32Array(field.costs()),
      farthest: field.farthest,
    })),

  writeMap: (ends: XY[], format: string) => writeMap(current, ends, format),

  writeRoute([start, ...goals]: XY[], options: RouteOptions, format: 'json' | 'svg') {
    const route = current.route(start, goals, { ...options, onProgress });
    current.mark(start, goals);
    if (format === 'svg') return current.draw({ format, route });
    const { status, cost, expanded, path } = route;
    return JSON.stringify({ status, cost, expanded, path });
  },
};
