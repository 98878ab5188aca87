// The map that the user paints, and its form in a link.
import type { MazeOptions } from 'wendway';

import { LONGEST_STATE, parseNumbers } from '../shell/address.js';
import type { Address } from '../shell/view.js';
import { contains, type XY } from '../stage/camera.js';
import { checkSize } from '../worker/limits.js';

export const WALL = 0;

export type MazeRecipe = Required<Pick<MazeOptions, 'algorithm' | 'width' | 'height' | 'braid'>> & {
  seed: number;
};

/** A one-way step between two floors, which costs 1 however far it leads. */
export type Link = [from: XY, to: XY];

export interface Board {
  width: number;
  height: number;
  /** Row after row. */
  costs: Float64Array;
  /** The start, then the goals. */
  ends: XY[];
  links?: Link[];
  /** Whether it is a maze of rooms and doors, whose routes count rooms, until a cell changes. */
  rooms?: boolean;
  /** What generated it, as long as no cell has changed. */
  recipe?: MazeRecipe;
}

export const indexOf = ({ width }: Board, [x, y]: XY) => y * width + x;

export function blankBoard(width: number, height: number): Board {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0))
    throw new Error(`a map cannot be ${width} by ${height} cells`);
  checkSize(width, height);
  const [inset, y] = [Math.floor(width / 10), Math.floor(height / 2)];
  return {
    width,
    height,
    costs: new Float64Array(width * height).fill(1),
    ends: [
      [inset, y],
      [width - 1 - inset, y],
    ],
  };
}

/** Version 1 of a link holds `size`, the distinct `costs`, and `cells`: runs such as "a12ba3", whose
 * letters stand for those costs. A generated maze has its recipe in place of all three. */
const LINK_VERSION = '1';
const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

function encodeCells({ costs }: Board): Address | undefined {
  const legend: number[] = [];
  let cells = '';
  for (let at = 0, end = 0; at < costs.length; at = end) {
    while (costs[end] === costs[at]) end++;
    if (!legend.includes(costs[at])) legend.push(costs[at]);
    if (legend.length > LETTERS.length || cells.length > LONGEST_STATE) return undefined;
    cells += LETTERS[legend.indexOf(costs[at])] + (end - at > 1 ? end - at : '');
  }
  return { costs: String(legend), cells };
}

/** Undefined if the board is too intricate for a link. */
export function boardAddress(board: Board): Address | undefined {
  const common = {
    grid: LINK_VERSION,
    ends: String(board.ends),
    rooms: board.rooms ? '1' : undefined,
    links: String(board.links ?? '') || undefined,
  };
  if (board.recipe) {
    const { algorithm, width, height, braid, seed } = board.recipe;
    return { ...common, maze: algorithm, recipe: String([width, height, braid, seed]) };
  }
  const cells = encodeCells(board);
  return cells && { ...common, size: String([board.width, board.height]), ...cells };
}

function decodeCells({ size = '', costs = '', cells = '' }: Address): Board {
  const [width, height] = parseNumbers(size, 'size', 2);
  const board = blankBoard(width, height);
  const legend = parseNumbers(costs, 'costs');
  let at = 0;
  for (const [, letter, length] of cells.matchAll(/(\D)(\d*)/g)) {
    const cost = legend[LETTERS.indexOf(letter)];
    if (cost === undefined) throw new Error(`the link gives no cost for "${letter}"`);
    board.costs.fill(Number.isFinite(cost) ? cost : WALL, at, (at += Number(length || 1)));
  }
  if (at !== width * height)
    throw new Error(`the link holds ${at} of the ${width * height} cells of its map`);
  return board;
}

/** At least two cells. */
function decodeCellList(text: string, name: string, { width, height }: Board): XY[] {
  const numbers = parseNumbers(text, name);
  const cells = Array.from({ length: Math.ceil(numbers.length / 2) }, (_, i): XY => [
    numbers[2 * i],
    numbers[2 * i + 1],
  ]);
  const fits = (cell: XY) =>
    cell.every(Number.isInteger) && contains({ x: 0, y: 0, width, height }, cell);
  if (cells.length < 2 || !cells.every(fits))
    throw new Error(`the link's "${name}" must be two or more cells on the map`);
  return cells;
}

export async function boardOf(
  address: Address,
  generate: (recipe: MazeRecipe) => Promise<Board>,
): Promise<Board> {
  if (address.grid !== LINK_VERSION)
    throw new Error(`this page reads grid links of version ${LINK_VERSION} only`);
  const [width, height, braid, seed] = address.maze
    ? parseNumbers(address.recipe ?? '', 'recipe', 4)
    : [];
  const algorithm = address.maze as MazeRecipe['algorithm'];
  const board = algorithm
    ? await generate({ algorithm, width, height, braid, seed })
    : decodeCells(address);
  const ends = address.ends ? decodeCellList(address.ends, 'ends', board) : board.ends;
  const cells = address.links ? decodeCellList(address.links, 'links', board) : [];
  if (cells.length % 2) throw new Error(`the link's "links" must be pairs of cells`);
  const links = cells.flatMap((cell, i): Link[] => (i % 2 ? [[cells[i - 1], cell]] : []));
  return { ...board, ends, links, rooms: address.rooms === '1' };
}

/** Walls, a marsh and some rough ground, to show what the searches make of them. */
export function firstBoard(): Board {
  const board = blankBoard(48, 32);
  const paint = (cost: number, inside: (x: number, y: number) => boolean) =>
    board.costs.forEach(
      (_, i) => inside(i % board.width, Math.floor(i / board.width)) && (board.costs[i] = cost),
    );
  const blob = (cost: number, x0: number, y0: number, radius: number) =>
    paint(
      cost,
      (x, y) => Math.hypot(x - x0, y - y0) < radius + Math.sin(x * 0.9) * Math.cos(y * 0.7),
    );
  const wall = (left: number, top: number, right: number, bottom: number) =>
    paint(WALL, (x, y) => x >= left && x <= right && y >= top && y <= bottom);
  blob(3, 25, 22, 5.5);
  blob(8, 25, 22, 3);
  blob(3, 6, 4, 3.5);
  blob(3, 43, 4, 4);
  wall(16, 11, 16, 22);
  wall(11, 11, 16, 11);
  wall(11, 22, 16, 22);
  wall(25, 0, 25, 11);
  wall(35, 14, 35, 27);
  wall(35, 27, 43, 27);
  return {
    ...board,
    ends: [
      [6, 17],
      [42, 20],
    ],
  };
}
