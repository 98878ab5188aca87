import { c, host, refuse } from '../binding/index.js';
import { BadArgumentError } from '../errors.js';
import { asElements, asList, flatten, type Contents, type Numbers } from '../input.js';
import type { Itinerary, TourOptions } from '../tours.js';
import type { Field } from './field.js';
import { Grid } from './grid.js';
import type {
  BatchOptions,
  FieldOptions,
  IndexSummary,
  Legend,
  MatrixOptions,
  Movement,
  Point,
  PrepareOptions,
  Route,
  RouteOptions,
} from './types.js';

export type Voxel = [x: number, y: number, z: number];
export type VoxelLike = readonly number[] | { x: number; y: number; z: number };
type Voxels = VoxelLike | readonly VoxelLike[];

export interface VolumeRoute extends Pick<Route, 'status' | 'optimal' | 'cost' | 'expanded'> {
  path: Voxel[];
}

type InVolume<Options> = Omit<Options, 'avoid' | 'trace'> & { avoid?: readonly VoxelLike[] };

/** A 3D array of costs, searched with 6 (default), 18 or 26 neighbours. Its methods are those of a
 * Grid. To the C library it is a grid whose layers lie one below another. */
export class Volume {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly #grid: Grid;

  private constructor(grid: Grid) {
    this.#grid = grid;
    this.width = grid.width;
    this.depth = c.ww_grid_depth(grid.cells);
    this.height = grid.height / this.depth;
  }

  /** A copy of `layers[z][y][x]`, or of `costs[(z * height + y) * width + x]`. */
  static from(layers: ArrayLike<ArrayLike<Numbers>>): Volume;
  static from(costs: Numbers, size: readonly number[]): Volume;
  static from(costs: ArrayLike<ArrayLike<Numbers>> | Numbers, size?: readonly number[]): Volume {
    if (!size) {
      const layers = Array.from(costs as ArrayLike<ArrayLike<Numbers>>);
      const height = layers[0]?.length;
      if (!height || layers.some((layer) => layer?.length !== height))
        refuse('the layers', 'lists of equally many rows', costs);
      const rows = layers.flatMap((layer) => Array.from(layer));
      return Volume.from(flatten(rows, 'the costs'), [rows[0].length, height, layers.length]);
    }
    if (size.length !== 3) refuse('the size', '[width, height, depth]', size);
    const [width, height, depth] = size;
    if (!costs.length || costs.length !== width * height * depth)
      throw new BadArgumentError(`${costs.length} costs do not fill ${width}x${height}x${depth}`);
    const { data, element, stride } = asElements(costs as Numbers);
    const layer = { data, element, width, height, xStride: stride, yStride: stride * width };
    const raster = { layer, depth, zStride: stride * width * height };
    return new Volume(Grid.adopt(c.ww_grid_from_raster(host(), raster)));
  }

  free(): void {
    this.#grid.free();
  }

  cost(cell: VoxelLike): number {
    return this.#grid.cost(this.#point(cell));
  }

  setCost(cell: VoxelLike, cost: number): void {
    this.#grid.setCost(this.#point(cell), cost);
  }

  withLegend(legend: Legend): Volume {
    return new Volume(this.#grid.withLegend(legend));
  }

  link(from: VoxelLike, to: VoxelLike, cost: number): void {
    this.#grid.link(this.#point(from), this.#point(to), cost);
  }

  unlink(from: VoxelLike, to: VoxelLike): void {
    this.#grid.unlink(this.#point(from), this.#point(to));
  }

  route(from: VoxelLike, to: Voxels, options: InVolume<RouteOptions> = {}): VolumeRoute {
    return this.#route(this.#grid.route(this.#point(from), this.#points(to), this.#flat(options)));
  }

  batch(
    pairs: readonly (readonly [VoxelLike, VoxelLike])[],
    options: InVolume<BatchOptions> = {},
  ): VolumeRoute[] {
    const queries = pairs.map(([from, to]) => [this.#point(from), this.#point(to)] as const);
    return this.#grid.batch(queries, this.#flat(options)).map((route) => this.#route(route));
  }

  costMatrix(from: readonly VoxelLike[], to = from, options: MatrixOptions = {}): number[][] {
    return this.#grid.costMatrix(this.#points(from), this.#points(to), options);
  }

  /** The field's point for a cell is `[x, y + z * height]`, so `costs()` has the order of `from`. */
  field(sources: Voxels, options: InVolume<FieldOptions> = {}): Field {
    return this.#grid.field(this.#points(sources), this.#flat(options));
  }

  tour(stops: readonly VoxelLike[], options: TourOptions & Movement = {}): Itinerary<Voxel> {
    const tour = this.#grid.tour(this.#points(stops), options);
    return { ...tour, path: this.#voxels(tour.path) };
  }

  lineOfSight(from: VoxelLike, to: VoxelLike): boolean {
    return this.#grid.lineOfSight(this.#point(from), this.#point(to));
  }

  prepare(options: PrepareOptions = {}): IndexSummary {
    return this.#grid.prepare(options);
  }

  saveIndex(): Uint8Array {
    return this.#grid.saveIndex();
  }

  loadIndex(saved: Contents): void {
    this.#grid.loadIndex(saved);
  }

  #point(cell: VoxelLike): Point {
    const isObject = typeof cell === 'object' && cell;
    const at = !isObject ? [] : 'x' in cell ? [cell.x, cell.y, cell.z] : Array.from(cell);
    if (at.length !== 3 || !at.every(Number.isInteger))
      refuse('a cell', 'whole numbers [x, y, z] or {x, y, z}', cell);
    const size = [this.width, this.height, this.depth];
    if (at.some((value, axis) => value < 0 || value >= size[axis]))
      throw new BadArgumentError(`${at} is outside the volume, which is ${size.join('x')}`);
    return [at[0], at[1] + at[2] * this.height];
  }

  #points(cells: Voxels): Point[] {
    return asList<VoxelLike>(cells).map((cell) => this.#point(cell));
  }

  #voxels(points: Point[]): Voxel[] {
    return points.map(([x, y]) => [x, y % this.height, Math.floor(y / this.height)]);
  }

  #flat<Options extends { avoid?: readonly VoxelLike[] }>(options: Options) {
    return { ...options, avoid: options.avoid && this.#points(options.avoid) };
  }

  #route({ status, optimal, cost, expanded, path }: Route): VolumeRoute {
    return { status, optimal, cost, expanded, path: this.#voxels(path) };
  }
}
