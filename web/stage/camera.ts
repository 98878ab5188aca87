export type XY = readonly [x: number, y: number];

/** In cells. Cell (x, y) covers x to x + 1 and y to y + 1. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const cellAt = ([x, y]: XY): XY => [Math.floor(x), Math.floor(y)];
export const sameCell = (a: XY, b: XY) => a[0] === b[0] && a[1] === b[1];
export const contains = (area: Area, [x, y]: XY) =>
  x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;

/** How near a pointer must be to a mark to take hold of it. */
export const GRIP_PIXELS = 10;
const MARGIN_PIXELS = 14;
const LARGEST_CELL_PIXELS = 160;

const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

/** Which part of a map is on show. Stages side by side share one. */
export class Camera {
  readonly listeners: (() => void)[] = [];
  /** The whole map. */
  bounds: Area = { x: 0, y: 0, width: 0, height: 0 };
  /** Pixels a cell. */
  scale = 1;
  /** Whether the cells are hexes, with the odd rows shifted half a cell to the right. */
  isHex = false;
  #centre: XY = [0, 0];
  #viewport: XY = [1, 1];
  /** What to keep in view as the stage changes size, until the user moves the camera. */
  #framed?: Area;
  #home = this.bounds;

  /** Shows `home`, which is where `reset` returns to. */
  show(bounds: Area, home = bounds): void {
    this.bounds = bounds;
    this.#home = home;
    this.reset();
  }

  /** The same for a map that starts at 0,0; but the view stays if the size does. */
  showSize(width: number, height: number, rim = 0): void {
    if (width !== this.bounds.width || height !== this.bounds.height)
      this.show(
        { x: 0, y: 0, width, height },
        { x: -rim, y: -rim, width: width + 2 * rim, height: height + 2 * rim },
      );
  }

  reset(): void {
    this.frame(this.#home);
  }

  frame(area: Area): void {
    this.#framed = area;
    this.#moveTo([area.x + area.width / 2, area.y + area.height / 2], this.#scaleToFit(area));
  }

  resize(viewport: XY): void {
    this.#viewport = viewport;
    if (this.#framed) this.frame(this.#framed);
  }

  pan(dx: number, dy: number): void {
    this.#framed = undefined;
    this.#moveTo(this.toMap([this.#viewport[0] / 2 - dx, this.#viewport[1] / 2 - dy]), this.scale);
  }

  /** Keeps what lies under the pixel `about` in place. */
  zoom(factor: number, about: XY = [this.#viewport[0] / 2, this.#viewport[1] / 2]): void {
    const place = this.toMap(about);
    const least = Math.min(this.#scaleToFit(this.#home), this.#scaleToFit(this.bounds)) / 2;
    this.scale = clamp(this.scale * factor, least, LARGEST_CELL_PIXELS);
    const [x, y] = this.toScreen(place);
    this.pan(about[0] - x, about[1] - y);
  }

  /** Pans just enough to bring a cell into view. */
  reveal([x, y]: XY): void {
    const [dx, dy] = this.toScreen([x + 0.5, y + 0.5]).map(
      (at, axis) => clamp(at, this.scale / 2, this.#viewport[axis] - this.scale / 2) - at,
    );
    if (dx || dy) this.pan(dx, dy);
  }

  /** Whether a pointer at `place` is on the mark of `cell`, which is never drawn very small. */
  touches([x, y]: XY, cell: XY, pixels = GRIP_PIXELS): boolean {
    const reach = Math.max(0.5, pixels / this.scale);
    return Math.abs(cell[0] + 0.5 - x) <= reach && Math.abs(cell[1] + 0.5 - y) <= reach;
  }

  toScreen([x, y]: XY): XY {
    return [
      (x - this.#centre[0]) * this.scale + this.#viewport[0] / 2,
      (y - this.#centre[1]) * this.scale + this.#viewport[1] / 2,
    ];
  }

  toMap([x, y]: XY): XY {
    return [
      (x - this.#viewport[0] / 2) / this.scale + this.#centre[0],
      (y - this.#viewport[1] / 2) / this.scale + this.#centre[1],
    ];
  }

  /** How far the cells of row `y` are drawn to the right. */
  shiftOf(y: number): number {
    return this.isHex ? (y & 1) / 2 : 0;
  }

  /** The place that a pointer means: on hexes, the middle of the nearest one. */
  placeAt(pixel: XY): XY {
    const [x, y] = this.toMap(pixel);
    if (!this.isHex) return [x, y];
    const [above, below] = [y - 0.5, y + 0.5].map(Math.floor).map((row) => {
      const across = x - this.shiftOf(row);
      const place: XY = [Math.floor(across) + 0.5, row + 0.5];
      return { place, apart: (across - place[0]) ** 2 + 0.75 * (y - place[1]) ** 2 };
    });
    return (above.apart < below.apart ? above : below).place;
  }

  /** The whole cells of the map that are at least partly on show. */
  get visible(): Area {
    const { bounds } = this;
    const [left, top] = cellAt(this.toMap([0, 0]));
    const [right, bottom] = cellAt(this.toMap(this.#viewport));
    const [x, y] = [Math.max(left, bounds.x), Math.max(top, bounds.y)];
    const width = Math.min(right + 1, bounds.x + bounds.width) - x;
    return { x, y, width, height: Math.min(bottom + 1, bounds.y + bounds.height) - y };
  }

  #scaleToFit({ width, height }: Area): number {
    const [across, down] = this.#viewport.map((side) => Math.max(side - 2 * MARGIN_PIXELS, 1));
    return Math.min(across / width, down / height, LARGEST_CELL_PIXELS);
  }

  #moveTo([x, y]: XY, scale: number): void {
    const { bounds } = this;
    this.#centre = [
      clamp(x, bounds.x, bounds.x + bounds.width),
      clamp(y, bounds.y, bounds.y + bounds.height),
    ];
    this.scale = scale;
    for (const listener of this.listeners) listener();
  }
}
