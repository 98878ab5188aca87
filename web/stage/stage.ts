import { iconButton } from '../shell/controls.js';
import { box, h } from '../shell/dom.js';
import { cellAt, contains, type Camera, type XY } from './camera.js';
import { Gestures, type Handlers, type Stroke } from './gestures.js';
import { Painter } from './painter.js';
import { onPaletteChange, palette } from './palette.js';

export const ARROWS: Record<string, XY | undefined> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

const ZOOM_STEP = 1.5;
/** An arrow key moves the cursor at least this far on the screen. */
const CURSOR_STEP_PIXELS = 4;

export interface StageOptions extends Handlers {
  label: string;
  draw(painter: Painter): void;
  /** The view has its own use for the arrow keys, so there is no cursor. */
  ownsArrows?: boolean;
  /** Names the cell under the pointer or the cursor. By default as "3, 4". */
  describe?(cell: XY): string;
}

/** A canvas that pans and zooms. By keyboard, the arrows move a cursor and Enter or Space clicks. */
export class Stage {
  readonly element: HTMLElement;
  readonly #canvas: HTMLCanvasElement;
  readonly #camera: Camera;
  readonly #options: StageOptions;
  readonly #readout = h('span', { className: 'readout' });
  #cursor?: XY;
  /** The drag that lasts while Shift is held. */
  #stroke?: Stroke;
  #frame = 0;

  constructor(camera: Camera, options: StageOptions) {
    const canvas = h('canvas', { tabIndex: 0, role: 'application', ariaLabel: options.label });
    const zoom = box(
      'zoom',
      iconButton('minus', 'Zoom out', () => camera.zoom(1 / ZOOM_STEP)),
      iconButton('plus', 'Zoom in', () => camera.zoom(ZOOM_STEP)),
      iconButton('fit', 'Fit to view', () => camera.reset()),
    );
    this.element = box('stage', canvas, this.#readout, zoom);
    this.#canvas = canvas;
    this.#camera = camera;
    this.#options = options;

    new Gestures(canvas, camera, options);
    new ResizeObserver(() => this.#resize()).observe(canvas);
    canvas.addEventListener('keydown', (event) => this.#onKey(event) && event.preventDefault());
    canvas.addEventListener('keyup', ({ shiftKey }) => shiftKey || this.#endStroke());
    for (const type of ['blur', 'pointerdown'])
      canvas.addEventListener(type, () => this.#endStroke());
    canvas.addEventListener('pointermove', ({ offsetX, offsetY }) =>
      this.#describe(cellAt(camera.placeAt([offsetX, offsetY]))),
    );
    camera.listeners.push(() => this.redraw());
    onPaletteChange(() => this.redraw());
  }

  redraw(): void {
    if (!this.#frame) this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #describe(cell: XY): void {
    const { describe = (each: XY) => each.join(', ') } = this.#options;
    this.#readout.textContent = contains(this.#camera.bounds, cell) ? describe(cell) : '';
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.#canvas;
    if (!clientWidth || !clientHeight) return;
    this.#canvas.width = Math.round(clientWidth * devicePixelRatio);
    this.#canvas.height = Math.round(clientHeight * devicePixelRatio);
    this.#camera.resize([clientWidth, clientHeight]);
    this.#draw();
  }

  #draw(): void {
    this.#frame = 0;
    const context = this.#canvas.getContext('2d', { alpha: false });
    if (!context || !this.#canvas.clientWidth) return;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.fillStyle = palette.panel;
    context.fillRect(0, 0, this.#canvas.clientWidth + 1, this.#canvas.clientHeight + 1);
    const painter = new Painter(context, this.#camera);
    this.#options.draw(painter);
    if (!this.#cursor || document.activeElement !== this.#canvas) return;
    const [x, y] = this.#cursor;
    const cell = { x: x + this.#camera.shiftOf(y), y, width: 1, height: 1 };
    painter.outline(cell, palette['on-mark'], 6);
    painter.outline(cell, palette.ink, 3);
  }

  /** Returns whether the key was used. */
  #onKey({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    const arrow = ARROWS[key];
    if (!shiftKey || (!arrow && key !== 'Shift')) this.#endStroke();
    if (ctrlKey || metaKey || altKey) return false;
    if (key === '+' || key === '=') this.#camera.zoom(ZOOM_STEP);
    else if (key === '-') this.#camera.zoom(1 / ZOOM_STEP);
    else if (key === '0') this.#camera.reset();
    else if (this.#options.ownsArrows) return false;
    else if (arrow) this.#moveCursor(arrow, shiftKey);
    else if (key === 'Enter' || key === ' ') this.#click(this.#cursorCell());
    else return false;
    this.redraw();
    return true;
  }

  #cursorCell(): XY {
    const area = this.#camera.visible;
    if (!this.#cursor || !contains(area, this.#cursor))
      this.#cursor = cellAt([area.x + area.width / 2, area.y + area.height / 2]);
    return this.#cursor;
  }

  #moveCursor([dx, dy]: XY, dragging: boolean): void {
    const from = this.#cursorCell();
    const cells = Math.ceil(CURSOR_STEP_PIXELS / this.#camera.scale);
    const to: XY = [from[0] + dx * cells, from[1] + dy * cells];
    if (!contains(this.#camera.bounds, to)) return;
    this.#cursor = to;
    this.#camera.reveal(to);
    this.#describe(to);
    if (dragging) (this.#stroke ??= this.#options.press?.(middleOf(from)))?.move(middleOf(to));
  }

  #endStroke(): void {
    this.#stroke?.end();
    this.#stroke = undefined;
    this.redraw();
  }

  #click(cell: XY): void {
    const stroke = this.#options.press?.(middleOf(cell));
    if (stroke && !stroke.yieldsToTap) return stroke.end();
    stroke?.abandon();
    this.#options.tap?.(middleOf(cell));
  }
}

const middleOf = ([x, y]: XY): XY => [x + 0.5, y + 0.5];

/** A card with a stage, under a caption if there is one. */
export function pane(stage: Stage, caption?: HTMLElement): HTMLElement {
  return h('figure', { className: 'pane card' }, caption, stage.element);
}
