import {
  WendwayError,
  World,
  type Abilities,
  type Cell,
  type Goal,
  type Pixels,
  type Plan,
} from 'wendway';

import type { Area, XY } from '../stage/camera.js';
import { borrow, timed } from '../worker/calls.js';
import { onProgress } from '../worker/serve.js';
import { openWorld, type Overview, type Source } from './opening.js';

/** An upright slice runs along x or along z. */
export type Axis = 'x' | 'z';

/** How far a slice reaches from its place, sideways and up or down. */
const SLICE_REACH = [96, 48];
const CAVE_REACH = 40;
const MOST_CHOICES = 50_000;
/** A click means the nearest safe place within this many blocks. */
const CLICK_REACH = 8;
const NETHER_ROOF = 127;

let world: World;
let overview: Overview;
let warnings: string[];

/** Every place to stand in a column, from the height `top` down. */
function* placesIn([x, z]: XY, top: number): Generator<Cell> {
  for (let y = top; y >= overview.heights[0]; y--)
    if (world.nearestStand([x, y, z], 0)) yield [x, y, z];
}

function boxOf({ x, y: z, width, height }: Area, top: number) {
  return {
    min: [x, overview.heights[0], z] as Cell,
    max: [x + width - 1, top, z + height - 1] as Cell,
  };
}

/** The safe place that someone who looks down from `eye` sees in a column, if there is one. */
function placeIn([x, z]: XY, eye: number): Cell | undefined {
  if (world.block([x, 0, z]) === 'unknown') return undefined;
  if (eye < overview.heights[1]) return placesIn([x, z], eye).next().value;
  const top = world.block([x, NETHER_ROOF, z]) === 'minecraft:bedrock' ? NETHER_ROOF : Infinity;
  try {
    const place = world.surface(x, z);
    return place[1] < top ? world.nearestStand(place, 0) : undefined;
  } catch (error) {
    if (error instanceof WendwayError) return undefined; // the column is empty
    throw error;
  }
}

const NEARBY = Array.from({ length: (2 * CLICK_REACH + 1) ** 2 }, (_, i): XY => [
  (i % (2 * CLICK_REACH + 1)) - CLICK_REACH,
  Math.floor(i / (2 * CLICK_REACH + 1)) - CLICK_REACH,
]).sort((a, b) => Math.hypot(...a) - Math.hypot(...b));

function placeAt([x, z]: XY, eye: number): Cell {
  if (world.block([x, 0, z]) === 'unknown')
    throw new Error(`the ground at ${x}, ${z} is not generated`);
  for (const [dx, dz] of NEARBY) {
    const place = placeIn([x + dx, z + dz], eye);
    if (place) return place;
  }
  const below = eye < overview.heights[1] ? `, below y ${eye}` : '';
  throw new Error(
    `there is no safe place to stand within ${CLICK_REACH} blocks of ${x}, ${z}${below}: only lava, solid rock or a void`,
  );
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

/** Walks round the hollow at `start`. `enclosing` leaves an island for the wall of its cave. */
function walkFrom(start: Cell, axis: Axis, enclosing: boolean) {
  const facing = axis === 'x' ? 'east' : 'south';
  const options = { facing, surface: 'down', seekSurface: true, maxSteps: MOST_CHOICES } as const;
  const first = world.contour(start, options);
  const leaves = first.island && enclosing;
  return {
    onIsland: first.island,
    contour: leaves ? world.contour(start, { ...options, enclosing }) : first,
  };
}

/** Its pictures count across and down: a block at height y lies in row -y. */
function slice(start: Cell, axis: Axis, enclosing: boolean) {
  const { contour, onIsland } = walkFrom(start, axis, enclosing);
  const across = axis === 'x' ? 0 : 2;
  const { x, y: z, width, height } = overview.bounds;
  const limits = [
    axis === 'x' ? [x - 1, x + width] : [z - 1, z + height],
    [overview.heights[0] - 1, overview.heights[1]],
  ];
  const [min, max] = [[...start] as Cell, [...start] as Cell];
  [across, 1].forEach((index, i) => {
    const passed = Int32Array.from(contour.path, (state) => (i ? state.y : state[axis])).sort();
    min[index] = Math.min(Math.max(start[index] - SLICE_REACH[i], limits[i][0]), passed[0] - 2);
    max[index] = Math.max(
      Math.min(start[index] + SLICE_REACH[i], limits[i][1]),
      passed[passed.length - 1] + 2,
    );
  });
  const pixels = withClearAir(world.shadeSlice({ min, max }));
  const area: Area = { x: min[across], y: -max[1], width: pixels.width, height: pixels.height };
  return { start, axis, area, pixels, contour, onIsland };
}

/** A map of `area` with a pixel for every `step` blocks. Far out, most chunks are never read. */
function shade(area: Area, eye: number, step: number): Pixels {
  if (step === 1) return world.shade(boxOf(area, eye));
  const [width, height] = [area.width / step, area.height / step];
  const data = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++) {
    const [x, y] = [area.x + (i % width) * step, area.y + Math.floor(i / width) * step];
    data.set(world.shade(boxOf({ x: x + 1, y: y + 1, width: 1, height: 1 }, eye)).data, 4 * i);
  }
  return { width, height, data };
}

export type Slice = ReturnType<typeof slice>;

export const worldService = {
  async open(source: Source): Promise<Overview> {
    const opened = await openWorld(source);
    world?.free();
    ({ world, overview, warnings } = opened);
    return overview;
  },

  tile: (area: Area, eye: number, step: number) => ({
    pixels: shade(area, eye, step),
    warnings: warnings.splice(0),
  }),

  placeAt,
  caveNear,
  slice,

  route(from: Cell, to: Goal, abilities: Abilities) {
    const [plan, ms] = timed(() => world.route(from, to, { ...abilities, onProgress }));
    return { plan, ms };
  },

  writeFunction: (plan: Plan) => world.toFunction(plan),
  writeSchematic: (area?: Area) => world.write(area && boxOf(area, overview.heights[1])),
};
