// All of the package that needs no Minecraft blocks.
export type { Contour, ContourOptions, ContourState, Direction, Outline } from './contours.js';
export * from './errors.js';
export { detectFormat, formats, type Format, type ReadOptions } from './formats.js';
export type { Contents } from './input.js';
export type { PictureOptions, Pixels } from './pictures.js';
export { solveTour, type Effort, type Itinerary, type Tour, type TourOptions } from './tours.js';

export { Field } from './grids/field.js';
export { Grid } from './grids/grid.js';
export * from './grids/level.js';
export * from './grids/mazes.js';
export * from './grids/quest.js';
export { Search } from './grids/search.js';
export type * from './grids/types.js';
export * from './grids/volume.js';

export interface InitOptions {
  /** False loads a much smaller module, without Minecraft's blocks. Default true. */
  worlds?: boolean;
  /** Where the .wasm file is, if it does not lie beside the script. */
  url?: string | URL;
}
