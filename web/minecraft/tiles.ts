import type { Area, Camera } from '../stage/camera.js';
import type { Painter } from '../stage/painter.js';
import { Raster } from '../stage/raster.js';
import { worlds } from '../worker/engines.js';
import type { Overview } from './opening.js';

/** In blocks: small enough that a click never waits long behind one. */
const TILE = 64;
const CHUNKS_A_TILE = TILE / 16;
const MOST_KEPT = 4000;

const keyOf = ({ x, y }: Area) => `${x},${y}`;
const tileAt = (x: number, y: number): Area => ({
  x: x * TILE,
  y: y * TILE,
  width: TILE,
  height: TILE,
});

export interface TileEvents {
  onTile(warnings: string[]): void;
  onFailure(error: unknown): void;
}

/** The shaded map, fetched from the worker a tile at a time, from the middle of the view outward. */
export class Tiles {
  /** The height that the map is seen from. Tiles of another stay on show until they are replaced. */
  eye: number;
  readonly #withBlocks: Set<string>;
  readonly #kept = new Map<string, { eye: number; raster?: Raster }>();
  readonly #events: TileEvents;
  #fetching = false;

  constructor({ chunks, eye }: Overview, events: TileEvents) {
    const tileOf = (chunk: number) => Math.floor(chunk / CHUNKS_A_TILE);
    this.eye = eye;
    this.#withBlocks = new Set(chunks.map(([x, z]) => keyOf(tileAt(tileOf(x), tileOf(z)))));
    this.#events = events;
  }

  draw(painter: Painter): void {
    const tiles = this.#tilesInView(painter.camera);
    for (const tile of tiles) {
      const raster = this.#kept.get(keyOf(tile))?.raster;
      if (raster) painter.raster(raster, tile);
    }
    if (!this.#fetching) void this.#fetch(painter.camera);
  }

  #tilesInView({ visible: { x, y, width, height } }: Camera): Area[] {
    const tiles: Area[] = [];
    for (let row = Math.floor(y / TILE); row * TILE < y + height; row++)
      for (let column = Math.floor(x / TILE); column * TILE < x + width; column++)
        tiles.push(tileAt(column, row));
    const fromMiddle = (tile: Area) =>
      Math.hypot(tile.x - x - (width - TILE) / 2, tile.y - y - (height - TILE) / 2);
    return tiles
      .filter((tile) => this.#withBlocks.has(keyOf(tile)))
      .sort((a, b) => fromMiddle(a) - fromMiddle(b));
  }

  async #fetch(camera: Camera): Promise<void> {
    const { eye } = this;
    const tile = this.#tilesInView(camera).find((each) => this.#kept.get(keyOf(each))?.eye !== eye);
    if (!tile) return;
    if (this.#kept.size >= MOST_KEPT) this.#kept.clear();
    this.#fetching = true;
    try {
      const { pixels, warnings } = await worlds.call('tile', tile, eye);
      this.#kept.set(keyOf(tile), { eye, raster: Raster.from(pixels) });
      this.#events.onTile(warnings);
    } catch (error) {
      this.#events.onFailure(error);
    }
    this.#fetching = false;
  }
}
