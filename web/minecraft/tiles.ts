import type { Area, Camera } from '../stage/camera.js';
import type { Painter } from '../stage/painter.js';
import { palette } from '../stage/palette.js';
import { Raster } from '../stage/raster.js';
import { Cancelled } from '../worker/engine.js';
import { worlds } from '../worker/engines.js';
import type { Overview } from './opening.js';

/** From near to far: the blocks along a tile's side and for each of its pixels, and the least
 * pixels a block at which it is used. No tile reads more than 256 chunks, so none takes long. */
const LEVELS = [
  { side: 64, step: 1, leastScale: 0.6 },
  { side: 256, step: 4, leastScale: 0.1 },
  { side: 1024, step: 64, leastScale: 0 },
];
const CHUNK = 16;
const MOST_KEPT = 4000;

interface Tile extends Area {
  step: number;
  /** The height that it was seen from. */
  eye?: number;
  raster?: Raster;
}

export interface TileEvents {
  onTile(warnings: string[]): void;
  onFailure(error: unknown): void;
}

/** The tiles of one level that hold any of `chunks`. */
function tilesOver(chunks: Overview['chunks'], side: number, step: number): Tile[] {
  const tiles = new Map<string, Tile>();
  for (const chunk of chunks) {
    const [x, y] = chunk.map((value) => Math.floor((value * CHUNK) / side) * side);
    if (!tiles.has(`${x},${y}`)) tiles.set(`${x},${y}`, { x, y, width: side, height: side, step });
  }
  return [...tiles.values()];
}

const meets = (a: Area, b: Area) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** The shaded map, fetched from the worker a tile at a time, from the middle of the view outward. */
export class Tiles {
  /** The height that the map is seen from. Tiles of another stay on show until they are replaced. */
  eye: number;
  readonly #levels: Tile[][];
  /** Those with a raster, the oldest first. */
  readonly #kept = new Set<Tile>();
  readonly #events: TileEvents;
  #isFetching = false;

  constructor({ chunks, eye }: Overview, events: TileEvents) {
    this.eye = eye;
    this.#levels = LEVELS.map(({ side, step }) => tilesOver(chunks, side, step));
    this.#events = events;
  }

  /** A tile that has not come yet shows as a plain square, under whatever other levels have of it. */
  draw(painter: Painter): void {
    const { visible, scale } = painter.camera;
    const level = this.#levels[LEVELS.findIndex(({ leastScale }) => scale >= leastScale)];
    const wanted = level.filter((tile) => meets(tile, visible));
    const missing = wanted.filter((tile) => !tile.raster);
    for (const tile of missing) painter.fill(tile, palette.edge);
    const standIns = missing.length
      ? [...this.#kept].filter((tile) => tile.step !== missing[0].step)
      : [];
    for (const tile of [...standIns.sort((a, b) => b.step - a.step), ...wanted])
      if (tile.raster && meets(tile, visible)) painter.raster(tile.raster, tile);
    if (!this.#isFetching) void this.#fetch(wanted, painter.camera);
  }

  async #fetch(wanted: Tile[], { visible }: Camera): Promise<void> {
    const { eye } = this;
    const fromMiddle = ({ x, y, width, height }: Area) =>
      Math.hypot(
        x - visible.x + (width - visible.width) / 2,
        y - visible.y + (height - visible.height) / 2,
      );
    const [tile] = wanted
      .filter((each) => each.eye !== eye)
      .sort((a, b) => fromMiddle(a) - fromMiddle(b));
    if (!tile) return;
    this.#isFetching = true;
    const { x, y, width, height, step } = tile;
    try {
      const { pixels, warnings } = await worlds.query('tile', { x, y, width, height }, eye, step);
      this.#keep(Object.assign(tile, { eye, raster: Raster.from(pixels) }), wanted.length);
      this.#events.onTile(warnings);
    } catch (error) {
      if (!(error instanceof Cancelled)) tile.eye = eye;
      this.#events.onFailure(error);
    }
    this.#isFetching = false;
  }

  #keep(tile: Tile, inView: number): void {
    this.#kept.delete(tile);
    this.#kept.add(tile);
    if (this.#kept.size <= Math.max(MOST_KEPT, inView)) return;
    const [oldest] = this.#kept;
    this.#kept.delete(oldest);
    oldest.raster = oldest.eye = undefined;
  }
}
