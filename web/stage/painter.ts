import { glyphPath, glyphSilhouette, type Glyph } from '../shell/icons.js';
import type { Area, Camera, XY } from './camera.js';
import { cssColor, palette } from './palette.js';
import type { Raster } from './raster.js';

/** Coordinates side by side: x, y, x, y and so on. */
export type Line = ArrayLike<number>;

const GLYPH_BOX = 24;
const SMALLEST_MARK_PIXELS = 16;
const SMALLEST_RULED_CELL_PIXELS = 7;
const STALE_OPACITY = 0.25;
/** A hex is a cell wide, and its rows are a cell apart. */
const HEX_CORNERS = [0, -2 / 3, 0.5, -1 / 3, 0.5, 1 / 3, 0, 2 / 3, -0.5, 1 / 3, -0.5, -1 / 3];

/** The place `position` steps along a line, between two of its points if need be. */
export function along(line: Line, position: number): XY {
  const [from, to] = [Math.floor(position), Math.ceil(position)];
  const between = (axis: number) =>
    line[2 * from + axis] + (line[2 * to + axis] - line[2 * from + axis]) * (position % 1);
  return [between(0), between(1)];
}

/** Draws in a map's own cells. Lines, marks and labels go through cells' centres. */
export class Painter {
  readonly context: CanvasRenderingContext2D;
  readonly camera: Camera;

  constructor(context: CanvasRenderingContext2D, camera: Camera) {
    this.context = context;
    this.camera = camera;
  }

  centre([x, y]: XY): XY {
    return this.camera.toScreen([x + 0.5 + this.camera.shiftOf(y), y + 0.5]);
  }

  /** Draws an answer, faintly if it is out of date. */
  answer(isStale: boolean, draw: () => void): void {
    this.context.globalAlpha = isStale ? STALE_OPACITY : 1;
    draw();
    this.context.globalAlpha = 1;
  }

  /** Runs `draw` with the opacity scaled. */
  faintly(opacity: number, draw: () => void): void {
    const before = this.context.globalAlpha;
    this.context.globalAlpha *= opacity;
    draw();
    this.context.globalAlpha = before;
  }

  get #showsHexes(): boolean {
    return this.camera.isHex && this.camera.scale >= SMALLEST_RULED_CELL_PIXELS;
  }

  /** Adds each hex on show to the path that `pathFor` gives for its index. */
  #traceHexes(pathFor: (index: number) => Path2D): void {
    const { visible, bounds, scale } = this.camera;
    const bottom = Math.min(visible.y + visible.height + 1, bounds.height);
    for (let y = Math.max(visible.y - 1, 0); y < bottom; y++) {
      for (let x = Math.max(visible.x - 1, 0); x < visible.x + visible.width; x++) {
        const [path, [across, down]] = [pathFor(y * bounds.width + x), this.centre([x, y])];
        for (let i = 0; i <= HEX_CORNERS.length; i += 2) {
          const [dx, dy] = [HEX_CORNERS[i % 12], HEX_CORNERS[(i + 1) % 12]];
          path[i ? 'lineTo' : 'moveTo'](across + dx * scale, down + dy * scale);
        }
      }
    }
  }

  #fillHexes({ pixels }: Raster): void {
    const paths = new Map<number, Path2D>();
    this.#traceHexes((index) => {
      if (!paths.has(pixels[index])) paths.set(pixels[index], new Path2D());
      return paths.get(pixels[index]) as Path2D;
    });
    for (const [color, path] of paths) {
      this.context.fillStyle = cssColor(color);
      this.context.fill(path);
    }
  }

  /** Snapped to whole pixels, so that neighbours leave no seam. */
  #rectangle({ x, y, width, height }: Area): [number, number, number, number] {
    const [left, top] = this.camera.toScreen([x, y]).map(Math.round);
    const [right, bottom] = this.camera.toScreen([x + width, y + height]).map(Math.round);
    return [left, top, right - left, bottom - top];
  }

  /** `radius` counts cells. */
  fill(area: Area, color: string, radius = 0): void {
    this.context.fillStyle = color;
    this.context.beginPath();
    this.context.roundRect(...this.#rectangle(area), radius * this.camera.scale);
    this.context.fill();
  }

  outline(area: Area, color: string, width = 2): void {
    this.context.beginPath();
    this.context.rect(...this.#rectangle(area));
    this.stroke(color, width);
  }

  raster(raster: Raster, area = this.camera.bounds): void {
    if (this.#showsHexes) return this.#fillHexes(raster);
    const target = this.#rectangle(area);
    const [width, height] = target.slice(2).map((side) => Math.ceil(side * devicePixelRatio) || 1);
    this.context.imageSmoothingEnabled = false;
    this.context.drawImage(
      width < raster.image.width ? raster.shrunkTo(width, height) : raster.image,
      ...target,
    );
  }

  /** Faint lines between the cells, where they are large enough, and round the map. */
  rule(): void {
    const { context, camera } = this;
    if (this.#showsHexes) {
      const edges = new Path2D();
      this.#traceHexes(() => edges);
      Object.assign(context, { strokeStyle: palette.ink, lineWidth: 1 });
      return this.faintly(0.1, () => context.stroke(edges));
    }
    this.outline(camera.bounds, palette.edge, 1);
    if (camera.scale < SMALLEST_RULED_CELL_PIXELS) return;
    const area = camera.visible;
    const [left, top, width, height] = this.#rectangle(area);
    context.fillStyle = palette.ink;
    context.globalAlpha = 0.07;
    for (let x = 1; x < area.width; x++)
      context.fillRect(Math.round(camera.toScreen([area.x + x, 0])[0]), top, 1, height);
    for (let y = 1; y < area.height; y++)
      context.fillRect(left, Math.round(camera.toScreen([0, area.y + y])[1]), width, 1);
    context.globalAlpha = 1;
  }

  stroke(color: string, width: number): void {
    Object.assign(this.context, { strokeStyle: color, lineWidth: width });
    this.context.stroke();
  }

  /** A route with a rim, so that it shows on any ground. `weight` is its width in cells. */
  route(line: Line, color = palette.route, weight = 0.28): void {
    const { context, camera } = this;
    const width = Math.min(Math.max(camera.scale * weight, 3), 9);
    const [originX, originY] = this.centre([0, 0]);
    let [lastX, lastY] = [Infinity, Infinity];
    context.beginPath();
    for (let i = 0; i < line.length; i += 2) {
      const x = originX + (line[i] + camera.shiftOf(line[i + 1])) * camera.scale;
      const y = originY + line[i + 1] * camera.scale;
      // Turns that the line's own width would hide are only work.
      if (Math.abs(x - lastX) + Math.abs(y - lastY) < width && i + 2 < line.length) continue;
      context.lineTo((lastX = x), (lastY = y));
    }
    context.lineCap = context.lineJoin = 'round';
    this.stroke(palette['on-mark'], width + 2.5);
    this.stroke(color, width);
  }

  /** A dashed arrow from one cell to another. */
  arrow(from: XY, to: XY, color: string): void {
    const [[fromX, fromY], [toX, toY]] = [this.centre(from), this.centre(to)];
    this.context.beginPath();
    this.context.moveTo(fromX, fromY);
    this.context.lineTo(toX, toY);
    this.context.setLineDash([2, 5]);
    this.stroke(color, 2);
    this.context.setLineDash([]);
    this.mark(from, 'teleport', color, 0.8);
    this.mark(to, 'play', color, 0.8, Math.atan2(toY - fromY, toX - fromX));
  }

  /** A symbol that stays visible however far out the camera is. `size` counts cells. */
  mark(place: XY, glyph: Glyph, color: string, size = 1, angle = 0): void {
    const { context } = this;
    const pixels = Math.max(this.camera.scale * size, SMALLEST_MARK_PIXELS * Math.max(size, 1));
    const [x, y] = this.centre(place);
    const path = glyphPath(glyph);
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    context.translate(-pixels / 2, -pixels / 2);
    context.scale(pixels / GLYPH_BOX, pixels / GLYPH_BOX);
    Object.assign(context, { lineJoin: 'round', lineWidth: 3.5 });
    context.strokeStyle = context.fillStyle = palette['on-mark'];
    context.stroke(path);
    context.fill(glyphSilhouette(glyph));
    context.fillStyle = color;
    context.fill(path, 'evenodd');
    context.restore();
  }

  /** `size` counts cells. Text that would be too small to read is left out. */
  label(place: XY, text: string, color: string, size = 0.5): void {
    const pixels = this.camera.scale * size;
    if (pixels < 7) return;
    const font = `600 ${pixels}px system-ui, sans-serif`;
    Object.assign(this.context, {
      font,
      fillStyle: color,
      textAlign: 'center',
      textBaseline: 'middle',
    });
    this.context.fillText(text, ...this.centre(place));
  }
}
