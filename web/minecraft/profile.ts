import type { Step } from 'wendway';

import { h } from '../shell/dom.js';
import { number } from '../shell/text.js';
import { along } from '../stage/painter.js';
import { onPaletteChange, palette } from '../stage/palette.js';

const LABELS_WIDTH = 44;
const PADDING = 9;
/** A flat route must not look like a mountain. */
const LEAST_HEIGHT_RANGE = 6;

/** A chart of a route's height against time. */
export class Profile {
  readonly #canvas = h('canvas', { role: 'img' });
  readonly element = h('div', { className: 'profile card', hidden: true }, this.#canvas);
  #path: Step[] = [];
  #position = 0;

  constructor() {
    new ResizeObserver(() => this.#draw()).observe(this.#canvas);
    onPaletteChange(() => this.#draw());
  }

  /** `position` counts steps along the path. */
  show(path: Step[], position: number): void {
    this.#path = path;
    this.#position = position;
    this.#draw();
  }

  #draw(): void {
    const [canvas, path] = [this.#canvas, this.#path];
    const { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const context = canvas.getContext('2d');
    if (!context) return;
    context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(context, {
      font: '11px system-ui, sans-serif',
      textBaseline: 'middle',
      fillStyle: palette.faint,
    });
    if (path.length < 2) {
      canvas.ariaLabel = 'A route’s height over time will show here.';
      return context.fillText(canvas.ariaLabel, 0, height / 2);
    }

    const [lowest, highest] = [Math.min, Math.max].map((pick) =>
      path.reduce((y, step) => pick(y, step.y), path[0].y),
    );
    const range = Math.max(highest + 1 - lowest, LEAST_HEIGHT_RANGE);
    const level = (y: number) =>
      height - 2 * PADDING - ((y - lowest) / range) * (height - 3 * PADDING);
    const perTick = (width - LABELS_WIDTH - PADDING) / path[path.length - 1].cost;
    const line = path.flatMap(({ cost, feet }) => [LABELS_WIDTH + cost * perTick, level(feet)]);
    canvas.ariaLabel = `The route's height over time, between y ${lowest} and y ${highest}`;

    for (const y of new Set([lowest, highest - lowest > 1 ? highest : lowest])) {
      context.fillStyle = palette.faint;
      context.fillText(`y ${number(y)}`, 0, level(y));
      context.fillStyle = palette.edge;
      context.fillRect(LABELS_WIDTH, Math.round(level(y)), width - LABELS_WIDTH - PADDING, 1);
    }
    this.#drawCurve(context, line, height);
  }

  #drawCurve(context: CanvasRenderingContext2D, line: number[], floor: number): void {
    const curve = new Path2D();
    for (let i = 0; i < line.length; i += 2) curve.lineTo(line[i], line[i + 1]);
    const under = new Path2D(curve);
    under.lineTo(line[line.length - 2], floor);
    under.lineTo(line[0], floor);
    Object.assign(context, {
      fillStyle: palette.route,
      strokeStyle: palette.route,
      globalAlpha: 0.14,
    });
    context.fill(under);
    Object.assign(context, {
      fillStyle: palette.ink,
      globalAlpha: 1,
      lineWidth: 2,
      lineJoin: 'round',
    });
    context.stroke(curve);
    context.beginPath();
    context.arc(...along(line, Math.min(this.#position, line.length / 2 - 1)), 4, 0, 2 * Math.PI);
    context.fill();
  }
}
