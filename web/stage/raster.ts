import type { Pixels } from 'wendway';

/** A picture with one pixel for each cell. */
export class Raster {
  readonly pixels: Uint32Array;
  readonly #image: ImageData;
  readonly #canvas: OffscreenCanvas;
  #shrunk?: OffscreenCanvas;
  #stale = true;

  constructor(width: number, height: number) {
    this.#image = new ImageData(width, height);
    this.#canvas = new OffscreenCanvas(width, height);
    this.pixels = new Uint32Array(this.#image.data.buffer);
  }

  /** A raster whose pixel `i` is `color(i)`. */
  static of(width: number, height: number, color: (index: number) => number): Raster {
    const raster = new Raster(width, height);
    for (let i = 0; i < raster.pixels.length; i++) raster.pixels[i] = color(i);
    return raster;
  }

  static from({ width, height, data }: Pixels): Raster {
    const raster = new Raster(width, height);
    raster.#image.data.set(data);
    return raster;
  }

  /** Call it after changing `pixels`. */
  touch(): void {
    this.#stale = true;
  }

  get image(): OffscreenCanvas {
    if (this.#stale) {
      this.#canvas.getContext('2d')?.putImageData(this.#image, 0, 0);
      this.#shrunk = undefined;
    }
    this.#stale = false;
    return this.#canvas;
  }

  /** A smaller copy. The last one is kept, since smoothing a large map takes most of a frame. */
  shrunkTo(width: number, height: number): OffscreenCanvas {
    const { image } = this;
    if (this.#shrunk?.width !== width || this.#shrunk.height !== height) {
      this.#shrunk = new OffscreenCanvas(width, height);
      this.#shrunk.getContext('2d')?.drawImage(image, 0, 0, width, height);
    }
    return this.#shrunk;
  }
}
