// The strokes that change a board: paint, links, and dragging its ends.
import type { History } from '../shell/history.js';
import { brush } from '../stage/brush.js';
import { GRIP_PIXELS, cellAt, contains, sameCell, type Camera, type XY } from '../stage/camera.js';
import type { Stroke } from '../stage/gestures.js';
import { flat } from '../worker/engines.js';
import { WALL, indexOf, type Board, type Link } from './board.js';
import { TOOL_COSTS, type Tool } from './panel.js';

/** Under a tool that paints, a mark is only this large, so that the cells beside it can be painted. */
const NARROW_GRIP_PIXELS = 1;

type Costs = [cell: XY, cost: number][];

/** What the editor needs of its view. */
export interface EditorContext {
  camera: Camera;
  history: History;
  board(): Board;
  tool(): Tool;
  /** The cost of the cell with this index has changed. */
  onCell(index: number): void;
  onChange(): void;
}

export class Editor {
  /** During a stroke: the end that it moves, or -1 if it changes the map. */
  moving?: number;
  readonly #context: EditorContext;

  constructor(context: EditorContext) {
    this.#context = context;
  }

  get #board(): Board {
    return this.#context.board();
  }

  endAt(place: XY): number {
    const grip = this.#context.tool() in TOOL_COSTS ? NARROW_GRIP_PIXELS : GRIP_PIXELS;
    const { ends } = this.#board;
    const exact = ends.findIndex((end) => sameCell(end, cellAt(place)));
    return exact >= 0
      ? exact
      : ends.findIndex((end) => this.#context.camera.touches(place, end, grip));
  }

  press(place: XY): Stroke | undefined {
    const tool = this.#context.tool();
    const grabbed = this.endAt(place);
    if (tool === 'link') return this.#dragLink(cellAt(place));
    const placed = ['start', 'goal'].indexOf(tool);
    const isOnEnd = grabbed >= 0 && sameCell(cellAt(place), this.#board.ends[grabbed]);
    if (isOnEnd || (grabbed >= 0 && placed < 0)) return this.#dragEnd(grabbed);
    if (!contains(this.#context.camera.bounds, place)) return undefined;
    if (placed >= 0) return this.#dragEnd(placed, place);
    const cost = TOOL_COSTS[tool];
    if (cost === undefined) return undefined;
    // A stroke that starts on the tool's own ground clears it.
    return this.#paint(
      place,
      this.#board.costs[indexOf(this.#board, cellAt(place))] === cost ? 1 : cost,
    );
  }

  /** `finish` gives the change that the stroke has made, if any. */
  #stroke(move: Stroke['move'], undo: () => void, finish: () => (() => void) | undefined): Stroke {
    const settle = (work: () => void) => () => {
      this.moving = undefined;
      flat.send('endDrag');
      work();
      this.#context.onChange();
    };
    const record = () => {
      const redo = finish();
      if (redo) this.#context.history.record({ undo, redo });
    };
    return { move, end: settle(record), abandon: settle(undo) };
  }

  #dragEnd(which: number, to?: XY): Stroke {
    const before = this.#board.ends;
    this.moving = which;
    const move = (place: XY) => {
      const [board, cell] = [this.#board, cellAt(place)];
      if (this.#isFloor(cell) && !sameCell(cell, board.ends[which]))
        this.#setEnds(board.ends.with(which, cell));
    };
    const stroke = this.#stroke(
      move,
      () => this.#setEnds(before),
      () => {
        const after = this.#board.ends;
        return after === before ? undefined : () => this.#setEnds(after);
      },
    );
    if (to) move(to);
    return stroke;
  }

  #isFloor(cell: XY): boolean {
    return (
      contains(this.#context.camera.bounds, cell) &&
      this.#board.costs[indexOf(this.#board, cell)] !== WALL
    );
  }

  /** It takes the place of any link from that cell, so one that leads nowhere removes it. */
  #dragLink(from: XY): Stroke | undefined {
    if (!this.#isFloor(from)) return undefined;
    const before = this.#board.links ?? [];
    const others = before.filter(([tail]) => !sameCell(tail, from));
    const move = (place: XY) => {
      const to = cellAt(place);
      this.#setLinks(this.#isFloor(to) && !sameCell(to, from) ? [...others, [from, to]] : others);
    };
    const finish = () => {
      const after = this.#board.links ?? [];
      return String(after) === String(before) ? undefined : () => this.#setLinks(after);
    };
    this.moving = -1;
    this.#setLinks(others);
    return this.#stroke(move, () => this.#setLinks(before), finish);
  }

  #paint(from: XY, cost: number): Stroke {
    const board = this.#board;
    const before: Costs = [];
    const repainted = (cells: XY[]): Costs => cells.map((cell) => [cell, cost]);
    const fixed = [...board.ends, ...(board.links ?? []).flat()];
    const changes = (cell: XY) =>
      board.costs[indexOf(board, cell)] !== cost && !fixed.some((other) => sameCell(other, cell));
    const paint = (cells: XY[]) => {
      const changed = cells.filter(changes);
      for (const cell of changed) before.push([cell, board.costs[indexOf(board, cell)]]);
      if (changed.length) this.#setCosts(repainted(changed));
    };
    this.moving = -1;
    return this.#stroke(
      brush(from, this.#context.camera.bounds, paint),
      () => this.#setCosts(before),
      () =>
        before.length ? () => this.#setCosts(repainted(before.map(([cell]) => cell))) : undefined,
    );
  }

  #setEnds(ends: XY[]): void {
    this.#board.ends = ends;
    this.#context.onChange();
  }

  #setLinks(links: Link[]): void {
    Object.assign(this.#board, { links, rooms: undefined });
    flat.send('setLinks', links);
    this.#context.onChange();
  }

  #setCosts(costs: Costs): void {
    const board = this.#board;
    board.recipe = board.rooms = undefined;
    for (const [cell, cost] of costs) {
      board.costs[indexOf(board, cell)] = cost;
      this.#context.onCell(indexOf(board, cell));
    }
    flat.send('setCosts', costs);
    this.#context.onChange();
  }
}
