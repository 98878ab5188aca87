import type { Cell, ContourState, Direction } from 'wendway';

import { h } from '../shell/dom.js';
import { Camera, cellAt, contains, type Area, type XY } from '../stage/camera.js';
import { along, type Painter } from '../stage/painter.js';
import { palette } from '../stage/palette.js';
import { Raster } from '../stage/raster.js';
import { Stage, pane } from '../stage/stage.js';
import type { Slice } from './service.js';

/** In a slice's picture, x and z rise to the right and y rises upward. */
const STEPS: Record<Direction, XY> = {
  east: [1, 0],
  south: [1, 0],
  west: [-1, 0],
  north: [-1, 0],
  up: [0, -1],
  down: [0, 1],
};

/** The walker's line runs this far from a cell's centre toward the surface that it stands on. */
const LEAN = 0.3;
/** Blocks to show round the walk. */
const RIM = 26;
const POINTS_A_CHOICE = 2;

/** The side view in which the Cavewalk walker goes round. */
export class SlicePane {
  readonly #camera = new Camera();
  readonly #caption = h('figcaption', { className: 'result' });
  readonly stage: Stage;
  readonly element: HTMLElement;
  #shown?: { slice: Slice; raster: Raster; line: number[] };

  constructor(position: () => number, onPick: (cell: Cell) => void) {
    this.stage = new Stage(this.#camera, {
      label: 'A slice of the world. Arrow keys move a cursor, and Enter starts the walker there.',
      draw: (painter) => this.#draw(painter, position()),
      hover: () => 'crosshair',
      describe: ([across, down]) => `${this.#shown?.slice.axis} ${across}, y ${-down}`,
      tap: (place) => {
        if (!this.#shown || !contains(this.#camera.bounds, place)) return;
        const [{ start, axis }, [across, down]] = [this.#shown.slice, cellAt(place)];
        onPick(axis === 'x' ? [across, -down, start[2]] : [start[0], -down, across]);
      },
    });
    this.element = pane(this.stage, this.#caption);
    this.element.hidden = true;
  }

  show(slice: Slice): void {
    const { axis, start, area, pixels } = slice;
    const line = trail(slice);
    this.#shown = { slice, line, raster: Raster.from(pixels) };
    this.#camera.show(area, surroundings(line, area));
    const plane = axis === 'x' ? `z ${start[2]}` : `x ${start[0]}`;
    this.#caption.replaceChildren(h('b', {}, `Slice at ${plane}`), 'Click any hollow to walk it');
  }

  clear(): void {
    this.#shown = undefined;
    this.#caption.replaceChildren();
    this.stage.redraw();
  }

  get steps(): number {
    return this.#shown ? (this.#shown.line.length / 2 - 1) / POINTS_A_CHOICE : 0;
  }

  #draw(painter: Painter, wanted: number): void {
    if (!this.#shown) return;
    const { slice, raster, line } = this.#shown;
    const position = Math.min(wanted, this.steps);
    const walker = along(line, position * POINTS_A_CHOICE);
    const { facing } = slice.contour.path[Math.round(position) % slice.contour.path.length];
    painter.fill(slice.area, palette.floor);
    painter.raster(raster);
    painter.rule();
    painter.route(
      [...line.slice(0, 2 * Math.floor(position * POINTS_A_CHOICE) + 2), ...walker],
      palette.route,
      0.22,
    );
    painter.mark(walker, 'play', palette.goal, 1.2, Math.atan2(STEPS[facing][1], STEPS[facing][0]));
  }
}

/** The walker's line. Between two states it goes by way of a corner, so that it keeps to the rock. */
function trail({ axis, contour: { path, status } }: Slice): number[] {
  const place = (state: ContourState) =>
    [state[axis], -state.y].map((value, i) => value + LEAN * STEPS[state.surface][i]);
  const states = status === 'closed' ? [...path, path[0]] : path;
  const legs = states.slice(1).flatMap((state, i) => {
    const [from, to] = [place(states[i]), place(state)];
    const corner = STEPS[states[i].facing][0] ? [to[0], from[1]] : [from[0], to[1]];
    return [...(state.facing === states[i].facing ? along([...from, ...to], 0.5) : corner), ...to];
  });
  return [...place(path[0]), ...legs];
}

/** The part of `area` that a line passes through. */
function surroundings(line: number[], area: Area): Area {
  const range = (axis: number, from: number, length: number) => {
    const values = Float64Array.from(line.filter((_, i) => i % 2 === axis)).sort();
    const least = Math.max(values[0] - RIM, from);
    return [least, Math.min(values[values.length - 1] + RIM, from + length) - least];
  };
  const [[x, width], [y, height]] = [range(0, area.x, area.width), range(1, area.y, area.height)];
  return { x, y, width, height };
}
