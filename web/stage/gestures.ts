// Mouse, touch and wheel on a canvas: strokes and taps go to the view, the rest moves the camera.
import type { Camera, XY } from './camera.js';

/** Places count cells, with fractions. */
export interface Stroke {
  move(place: XY): void;
  end(): void;
  /** A second finger came down: the first was the start of a pinch. */
  abandon(): void;
  /** If given, a press that hardly moves is abandoned and counts as a tap. */
  yieldsToTap?: boolean;
}

export interface Handlers {
  /** Without a stroke, a drag pans and anything shorter is a tap. */
  press?(place: XY): Stroke | undefined;
  tap?(place: XY): void;
  /** Returns the CSS cursor. The place is undefined once the pointer has left. */
  hover?(place: XY | undefined): string;
}

const TAP_PIXELS = 6;
const WHEEL_PIXELS_TO_DOUBLE = 350;

const distance = (a: XY, b: XY) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Gestures {
  readonly #canvas: HTMLCanvasElement;
  readonly #camera: Camera;
  readonly #handlers: Handlers;
  readonly #pointers = new Map<number, XY>();
  #stroke?: Stroke;
  #tapAt?: XY;

  constructor(canvas: HTMLCanvasElement, camera: Camera, handlers: Handlers) {
    this.#canvas = canvas;
    this.#camera = camera;
    this.#handlers = handlers;
    canvas.onpointerdown = (event) => this.#down(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#up(event);
    canvas.onpointerleave = () => handlers.hover?.(undefined);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
  }

  #pixel({ clientX, clientY }: MouseEvent): XY {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  #down(event: PointerEvent): void {
    const pixel = this.#pixel(event);
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pixel);
    this.#stroke?.abandon();
    const isMain = this.#pointers.size === 1 && event.button === 0;
    this.#stroke = isMain ? this.#handlers.press?.(this.#camera.placeAt(pixel)) : undefined;
    this.#tapAt = isMain && (this.#stroke?.yieldsToTap ?? !this.#stroke) ? pixel : undefined;
  }

  #move(event: PointerEvent): void {
    const [before, pixel] = [this.#pointers.get(event.pointerId), this.#pixel(event)];
    if (!before) {
      this.#canvas.style.cursor = this.#handlers.hover?.(this.#camera.placeAt(pixel)) ?? '';
      return;
    }
    if (this.#tapAt && distance(this.#tapAt, pixel) < TAP_PIXELS) return;
    this.#tapAt = undefined;
    this.#pointers.set(event.pointerId, pixel);
    if (this.#stroke) return this.#stroke.move(this.#camera.placeAt(pixel));

    // One finger of two moves the point between them half as far.
    const other = [...this.#pointers.values()].find((pointer) => pointer !== pixel);
    const share = other ? 0.5 : 1;
    this.#camera.pan((pixel[0] - before[0]) * share, (pixel[1] - before[1]) * share);
    if (!other) return;
    const between: XY = [(pixel[0] + other[0]) / 2, (pixel[1] + other[1]) / 2];
    this.#camera.zoom(distance(pixel, other) / (distance(before, other) || 1), between);
  }

  #up(event: PointerEvent): void {
    this.#pointers.delete(event.pointerId);
    this.#stroke?.[this.#tapAt ? 'abandon' : 'end']();
    if (this.#tapAt && event.type === 'pointerup')
      this.#handlers.tap?.(this.#camera.placeAt(this.#tapAt));
    this.#stroke = this.#tapAt = undefined;
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    this.#camera.zoom(2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE), this.#pixel(event));
  }
}
