import { World, type Abilities, type Cell, type Pixels, type Plan } from 'wendway';

import type { Area, XY } from '../stage/camera.js';
import { borrow, timed } from '../worker/calls.js';
import { onProgress } from '../worker/serve.js';
import { openSource, type Overview, type Source } from './opening.js';

/** An upright slice runs along x or along z. */
export type Axis = 'x' | 'z';

/** How far a slice reaches from its place, sideways and up or down. */
const SLICE_REACH = [96, 48];
const CAVE_REACH = 40;
const MOST_CHOICES = 5000;

let world: World;
let overview: Overview;
const warnings: string[] = [];

/** Every place to stand in a column, from the height `top` down. */
function* placesIn([x, z]: XY, top: number): Generator<Cell> {
  for (let y = top; y >= overview.heights[0]; y--)
    if (world.nearestStand([x, y, z], 0)) yield [x, y, z];
}

/** The place that someone who looks down from `eye` means by a column. */
function placeAt(column: XY, eye: number): Cell {
  const [place] = eye < overview.heights[1] ? placesIn(column, eye) : [world.surface(...column)];
  if (!place) throw new Error(`there is nowhere to stand at ${column.join(', ')} below y ${eye}`);
  return world.nearestStand(place, 3) ?? place;
}

/** A place under rock in the slice through a column, as near to it as may be; else on the ground. */
function caveNear([x, z]: XY, axis: Axis, eye: number): Cell {
  const isUnderRock = ([x, y, z]: Cell) =>
    /air/.test(world.block([x, y, z])) &&
    Array.from({ length: 12 }, (_, up) => world.block([x, y + up, z])).some((block) =>
      /stone|deepslate|netherrack/.test(block),
    );
  for (let step = 0; step <= 2 * CAVE_REACH; step++) {
    const offset = step % 2 ? (step + 1) / 2 : -step / 2;
    for (const place of placesIn(axis === 'x' ? [x + offset, z] : [x, z + offset], eye))
      if (isUnderRock(place)) return place;
  }
  return placeAt([x, z], eye);
}

/** So that the page's own background, light or dark, shows through. */
function withClearAir(pixels: Pixels): Pixels {
  const words = ({ data }: Pixels) => new Uint32Array(data.buffer);
  const [air] = words(
    borrow(World.create(), (empty) => empty.shadeSlice({ min: [0, 0, 0], max: [0, 0, 0] })),
  );
  words(pixels).forEach((word, i, all) => (all[i] = word === air ? 0 : word));
  return pixels;
}

/** Its pictures count across and down: a block at height y lies in row -y. */
function slice(start: Cell, axis: Axis) {
  const across = axis === 'x' ? 0 : 2;
  const { x, y: z, width, height } = overview.bounds;
  const [least, most] = axis === 'x' ? [x, x + width - 1] : [z, z + height - 1];
  const min = start.with(across, Math.max(start[across] - SLICE_REACH[0], least - 1)) as Cell;
  const max = start.with(across, Math.min(start[across] + SLICE_REACH[0], most + 1)) as Cell;
  min[1] = Math.max(start[1] - SLICE_REACH[1], overview.heights[0] - 1);
  max[1] = Math.min(start[1] + SLICE_REACH[1], overview.heights[1]);
  const facing = axis === 'x' ? 'east' : 'south';
  const contour = world.contour(start, {
    facing,
    surface: 'down',
    seekSurface: true,
    maxSteps: MOST_CHOICES,
  });
  const pixels = withClearAir(world.shadeSlice({ min, max }));
  const area: Area = { x: min[across], y: -max[1], width: pixels.width, height: pixels.height };
  return { start, axis, area, pixels, contour };
}

export type Slice = ReturnType<typeof slice>;

export const worldService = {
  async open(source: Source): Promise<Overview> {
    const opened = await openSource(source, (message) => warnings.push(message));
    world?.free();
    ({ world, overview } = opened);
    return overview;
  },

  tile({ x, y: z, width, height }: Area, eye: number) {
    const pixels = world.shade({
      min: [x, overview.heights[0], z],
      max: [x + width - 1, eye, z + height - 1],
    });
    return { pixels, warnings: warnings.splice(0) };
  },

  placeAt,
  caveNear,
  slice,

  route(from: Cell, to: Cell, abilities: Abilities) {
    const [plan, ms] = timed(() => world.route(from, to, { ...abilities, onProgress }));
    return { plan, ms };
  },

  writeFunction: (plan: Plan) => world.toFunction(plan),
  writeSchematic: () => world.write(),
};
