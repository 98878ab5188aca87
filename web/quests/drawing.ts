import type { XY } from '../stage/camera.js';
import { along, type Painter } from '../stage/painter.js';
import { palette, pixel } from '../stage/palette.js';
import { Raster } from '../stage/raster.js';
import type { QuestScene, Solved } from './service.js';

/** Bushes also get a tuft, so that colour is not all that tells them from road. */
const SMALLEST_TUFTED_CELL_PIXELS = 12;

export class QuestDrawing {
  readonly #quest: QuestScene;
  readonly #ground: Raster;
  readonly #things: [cell: XY, letter: string][] = [];

  constructor(quest: QuestScene) {
    const letters = quest.rows.join('');
    const colors: Record<string, number> = { N: pixel(palette.wall), H: pixel(palette.bush) };
    const road = pixel(palette.floor);
    this.#quest = quest;
    this.#ground = Raster.of(quest.width, quest.height, (i) => colors[letters[i]] ?? road);
    for (const { 0: letter, index } of letters.matchAll(/[^CHN]/g))
      this.#things.push([[index % quest.width, Math.floor(index / quest.width)], letter]);
  }

  /** `position` counts the knight's steps along the solution. */
  draw(painter: Painter, solved: Solved | undefined, position: number, isStale: boolean): void {
    painter.raster(this.#ground);
    painter.rule();
    if (painter.camera.scale >= SMALLEST_TUFTED_CELL_PIXELS) this.#drawTufts(painter);
    const walking = solved && position < solved.line.length / 2 - 1;
    if (solved?.line.length)
      painter.answer(isStale, () => drawWalk(painter, solved.line, position));
    for (const [cell, letter] of this.#things) drawThing(painter, cell, letter);
    if (solved) painter.answer(isStale, () => drawOutcomes(painter, solved, position));
    painter.mark(walking ? along(solved.line, position) : [0, 0], 'knight', palette.start, 0.85);
  }

  #drawTufts(painter: Painter): void {
    const { context, camera } = painter;
    const area = camera.visible;
    context.beginPath();
    for (let y = area.y; y < area.y + area.height; y++) {
      for (let x = area.x; x < area.x + area.width; x++) {
        if (this.#quest.rows[y][x] !== 'H') continue;
        for (const lean of [-1, 0, 1]) {
          context.moveTo(...painter.centre([x + lean * 0.06, y + 0.12]));
          context.lineTo(...painter.centre([x + lean * 0.17, y - 0.14 + Math.abs(lean) * 0.08]));
        }
      }
    }
    context.globalAlpha = 0.45;
    painter.stroke(palette.start, 1.25);
    context.globalAlpha = 1;
  }
}

/** Numbers the princesses who are saved, and crosses out whoever cannot be reached. */
function drawOutcomes(painter: Painter, { legs, line, stranded }: Solved, position: number): void {
  legs
    .filter(({ letter, end }) => letter === 'P' && end <= position)
    .forEach(({ end }, i) => drawBadge(painter, along(line, end), String(i + 1)));
  for (const cell of stranded) painter.mark(cell, 'cross', palette.danger, 0.7);
}

/** Walked stretches are solid, and jumps between teleports dashed. */
function drawWalk(painter: Painter, path: Int32Array, position: number): void {
  const line = [...path.subarray(0, 2 * Math.floor(position) + 2), ...along(path, position)];
  let from = 0;
  for (let at = 2; at < line.length; at += 2) {
    if (Math.abs(line[at] - line[at - 2]) + Math.abs(line[at + 1] - line[at - 1]) <= 1) continue;
    painter.route(line.slice(from, at), palette.route, 0.16);
    painter.context.setLineDash([1, 9]);
    painter.route(line.slice(at - 2, at + 2), palette.goal, 0.08);
    painter.context.setLineDash([]);
    from = at;
  }
  painter.route(line.slice(from), palette.route, 0.16);
}

function drawThing(painter: Painter, cell: XY, letter: string): void {
  if (letter === 'D') painter.mark(cell, 'dragon', palette.ink, 1);
  else if (letter === 'P') painter.mark(cell, 'princess', palette.stop, 0.85);
  else if (letter === 'G') painter.mark(cell, 'generator', palette.goal, 0.8);
  else {
    painter.mark(cell, 'teleport', palette.goal, 0.8);
    painter.label([cell[0], cell[1] + 0.02], letter, palette.goal, 0.42);
  }
}

function drawBadge(painter: Painter, [x, y]: XY, text: string): void {
  if (painter.camera.scale < 2 * SMALLEST_TUFTED_CELL_PIXELS) return;
  painter.fill({ x: x + 0.62, y: y - 0.12, width: 0.5, height: 0.5 }, palette.ink, 0.25);
  painter.label([x + 0.37, y - 0.36], text, palette['on-mark'], 0.32);
}
