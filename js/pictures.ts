import { c, writtenText, type C, type Pointer } from './binding/index.js';

export interface PictureOptions {
  /** Default "text". "terminal" adds ANSI colours. */
  format?: 'text' | 'terminal' | 'svg';
  /** Pixels a cell in SVG. Default: to suit the size. */
  scale?: number;
  /** Draw a grid's cells as hexes in this layout. */
  hex?: C.ww_hex;
}

/** Red, green, blue and alpha for each pixel, as in an ImageData. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** Writes a picture and destroys it.
 * @internal */
export function finishPicture(picture: Pointer<'ww_picture'>, options: PictureOptions): string {
  try {
    return writtenText((sink) => c.ww_picture_write(picture, options, sink));
  } finally {
    c.ww_picture_destroy(picture);
  }
}
