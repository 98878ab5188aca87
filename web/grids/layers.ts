// What is drawn of a board: its ground, a cost field and a search.
import type { Painter } from '../stage/painter.js';
import { palette, pixel, ramp } from '../stage/palette.js';
import { Raster } from '../stage/raster.js';
import { WALL, type Board } from './board.js';

/** Costs from 2 up to this darken the ground. */
const HEAVIEST_COST = 12;
/** Viridis, which reads the same way to every kind of colour vision. */
const HEAT = ['#fde725', '#7ad151', '#22a884', '#2a788e', '#414487', '#440154'];
const HEAT_BANDS = 24;
const SMALLEST_DETAILED_CELL_PIXELS = 9;
const SMALLEST_NUMBERED_CELL_PIXELS = 26;
/** A trace has x, y and the cell that it came from. */
const TRACE_STRIDE = 4;

export const traceLength = (trace?: Int32Array) => (trace?.length ?? 0) / TRACE_STRIDE;

export class Ground {
  readonly #board: Board;
  readonly #raster: Raster;
  readonly #weights = ramp([palette['light-ground'], palette['heavy-ground']]);
  readonly #plain = [pixel(palette.wall), pixel(palette.floor)];

  constructor(board: Board) {
    this.#board = board;
    this.#raster = Raster.of(board.width, board.height, (i) => this.#color(board.costs[i]));
  }

  refresh(index: number): void {
    this.#raster.pixels[index] = this.#color(this.#board.costs[index]);
    this.#raster.touch();
  }

  draw(painter: Painter): void {
    painter.raster(this.#raster);
  }

  #color(cost: number): number {
    if (cost === WALL || cost === 1) return this.#plain[cost];
    return this.#weights(Math.max(cost - 2, 0) / (HEAVIEST_COST - 2));
  }
}

export interface CostField {
  costs: Float32Array;
  farthest: number;
}

export class Heat {
  readonly #field: CostField;
  readonly #raster: Raster;

  constructor({ width, height }: Board, field: CostField) {
    const color = ramp(HEAT, 0.8);
    const band = (cost: number) =>
      Math.round((cost / (field.farthest || 1)) * HEAT_BANDS) / HEAT_BANDS;
    this.#field = field;
    this.#raster = Raster.of(width, height, (i) =>
      field.costs[i] < Infinity ? color(band(field.costs[i])) : 0,
    );
  }

  draw(painter: Painter): void {
    const { visible, bounds, scale } = painter.camera;
    painter.raster(this.#raster);
    if (scale < SMALLEST_NUMBERED_CELL_PIXELS) return;
    for (let y = visible.y; y < visible.y + visible.height; y++) {
      for (let x = visible.x; x < visible.x + visible.width; x++) {
        const cost = this.#field.costs[y * bounds.width + x];
        const ink = cost < this.#field.farthest / 2 ? '#10141b' : '#ffffff';
        if (cost < Infinity) painter.label([x, y], cost.toFixed(0), ink, 0.38);
      }
    }
  }
}

/** The cells that a search has discovered, deeper in colour the later they came. */
export class Explored {
  readonly #board: Board;
  readonly #trace: Int32Array;
  readonly #raster: Raster;
  #painted?: { steps: number; colors: typeof palette };

  constructor(board: Board, trace: Int32Array) {
    this.#board = board;
    this.#trace = trace;
    this.#raster = new Raster(board.width, board.height);
  }

  draw(painter: Painter, step: number): void {
    const steps = Math.min(step, traceLength(this.#trace));
    if (this.#painted?.steps !== steps || this.#painted.colors !== palette) this.#paint(steps);
    painter.raster(this.#raster);
    if (painter.camera.scale >= SMALLEST_DETAILED_CELL_PIXELS) this.#drawTree(painter, steps);
  }

  #paint(steps: number): void {
    const [trace, { width, costs }, { pixels }] = [this.#trace, this.#board, this.#raster];
    const total = traceLength(trace);
    const stops = [palette['explored-first'], palette['explored-last']];
    // Weighted ground must still show through.
    const [onFloor, onWeight, front] = [ramp(stops), ramp(stops, 0.45), pixel(palette.front)];
    const frontFrom = steps < total ? steps - Math.ceil(Math.sqrt(steps) / 2) : total;
    pixels.fill(0);
    for (let i = 0; i < steps; i++) {
      const index = trace[i * TRACE_STRIDE + 1] * width + trace[i * TRACE_STRIDE];
      if (costs[index] !== WALL)
        pixels[index] =
          i >= frontFrom ? front : (costs[index] === 1 ? onFloor : onWeight)(i / total);
    }
    this.#raster.touch();
    this.#painted = { steps, colors: palette };
  }

  /** A line from each cell to the one that it was found from. */
  #drawTree(painter: Painter, steps: number): void {
    const { context, camera } = painter;
    const { x: left, y: top, width, height } = camera.visible;
    context.beginPath();
    for (let at = 0; at < steps * TRACE_STRIDE; at += TRACE_STRIDE) {
      const [x, y] = [this.#trace[at], this.#trace[at + 1]];
      if (x < left - 1 || y < top - 1 || x > left + width || y > top + height) continue;
      context.moveTo(...painter.centre([x, y]));
      context.lineTo(...painter.centre([this.#trace[at + 2], this.#trace[at + 3]]));
    }
    context.globalAlpha = 0.3;
    painter.stroke(palette.goal, 1);
    context.globalAlpha = 1;
  }
}
