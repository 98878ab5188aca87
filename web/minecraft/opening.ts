// In the worker: from what the user picked to a world, and the part of it to show first.
import { World, generateCave, type Cell, type SaveOptions } from 'wendway';

import type { Picked } from '../shell/files.js';
import type { Area, XY } from '../stage/camera.js';
import { onProgress } from '../worker/serve.js';
import { pickedFolder, zippedFolder } from './folders.js';

export type Source =
  | { kind: 'sample' }
  | { kind: 'cave'; seed: number }
  | { kind: 'files'; files: Picked[]; dimension?: SaveOptions['dimension'] };

export interface Overview {
  name: string;
  /** Along x and z: all there is, and what to show first. */
  bounds: Area;
  home: Area;
  heights: [lowest: number, highest: number];
  /** The height to look down from at first, and two places to join. */
  eye: number;
  ends: Cell[];
  chunks: XY[];
  /** Whether it is a save, which may have other dimensions, and is too large to write whole. */
  isSave: boolean;
}

const CHUNK = 16;
const GAME_HEIGHTS: Overview['heights'] = [-64, 319];
/** The first view of a save reaches this many chunks from its middle. */
const HOME_CHUNKS = 14;
const CAVE = { width: 128, height: 32, depth: 96, openness: 0.1 };
/** Inside the sample's hut, and the column of its summit. */
const SAMPLE = { hut: [24, 39, 88] as Cell, summit: [170, 28] as const };

class NothingToShow extends Error {}

function areaOf(chunks: XY[]): Area {
  const range = (axis: number) =>
    [Math.min, Math.max].map((pick) =>
      chunks.reduce((best, chunk) => pick(best, chunk[axis]), chunks[0][axis]),
    );
  const [[left, right], [top, bottom]] = [range(0), range(1)];
  return {
    x: left * CHUNK,
    y: top * CHUNK,
    width: (right - left + 1) * CHUNK,
    height: (bottom - top + 1) * CHUNK,
  };
}

function saveOverview(world: World, name: string): Overview {
  const chunks = world.chunks();
  const isKnown = ([x, z]: XY) => world.block([x * CHUNK, 0, z * CHUNK]) !== 'unknown';
  const apart = (a: XY, b: XY) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));
  const median = (axis: number) =>
    Int32Array.from(chunks, (chunk) => chunk[axis]).sort()[chunks.length >> 1];
  const middle: XY = [median(0), median(1)];
  const centre = chunks.toSorted((a, b) => apart(a, middle) - apart(b, middle)).find(isKnown);
  if (!centre) throw new NothingToShow('no chunk in it is fully generated');
  // Each test decodes a chunk, so only the centre's row and column are looked at.
  const isInLine = ([x, z]: XY) => x === centre[0] || z === centre[1];
  const near = chunks.filter((chunk) => isInLine(chunk) && apart(chunk, centre) <= HOME_CHUNKS);
  const home = areaOf(near.filter(isKnown));
  return {
    name,
    chunks,
    home,
    bounds: areaOf(chunks),
    heights: GAME_HEIGHTS,
    eye: GAME_HEIGHTS[1],
    isSave: true,
    ends: [],
  };
}

function buildOverview(world: World, name: string): Overview {
  const { min, max } = world.summary({ onProgress }).extent;
  const bounds = { x: min[0], y: min[2], width: max[0] - min[0] + 1, height: max[2] - min[2] + 1 };
  const eye = max[1] + 2;
  return {
    name,
    chunks: world.chunks(),
    bounds,
    home: bounds,
    heights: [min[1], eye],
    isSave: false,
    eye,
    ends: [],
  };
}

/** Frees the world if it turns out to have nothing to show. */
function surveyed(world: World, survey: (world: World) => Overview) {
  try {
    return { world, overview: survey(world) };
  } catch (error) {
    world.free();
    throw error;
  }
}

async function openFiles(files: Picked[], options: SaveOptions) {
  const [name, ...below] = files[0].path.split('/');
  if (below.length || files.length > 1) {
    const save = World.fromFolder(pickedFolder(files, below.length ? `${name}/` : ''), options);
    return surveyed(save, (world) =>
      saveOverview(world, below.length ? name : `${files.length} files`),
    );
  }
  if (/\.zip$/i.test(name)) {
    const folder = zippedFolder(new Uint8Array(await files[0].file.arrayBuffer()));
    return surveyed(World.fromFolder(folder, options), (world) => saveOverview(world, name));
  }
  if (/\.mca$/i.test(name)) {
    const region = World.fromFolder(pickedFolder(files, ''), { ...options, regionFile: name });
    return surveyed(region, (world) => saveOverview(world, name));
  }
  return surveyed(World.read(await files[0].file.arrayBuffer(), options), (world) =>
    buildOverview(world, name),
  );
}

async function openSource(source: Source, onWarning: (message: string) => void) {
  if (source.kind === 'files')
    return openFiles(source.files, { dimension: source.dimension, onWarning });
  if (source.kind === 'cave') {
    const { world, from, to } = generateCave({ ...CAVE, seed: source.seed, onProgress });
    const overview = buildOverview(world, `Cave ${source.seed}`);
    return { world, overview: { ...overview, eye: CAVE.height - 1, ends: [from, to] } };
  }
  const world = World.read(await (await fetch('sample.schem')).arrayBuffer());
  const ends = [SAMPLE.hut, world.surface(...SAMPLE.summit)];
  return { world, overview: { ...buildOverview(world, 'Sample'), ends } };
}

/** `warnings` fills as chunks are read. Where none could be, the first warning says why. */
export async function openWorld(source: Source) {
  const warnings: string[] = [];
  try {
    return { ...(await openSource(source, (message) => warnings.push(message))), warnings };
  } catch (error) {
    throw error instanceof NothingToShow && warnings.length ? new Error(warnings[0]) : error;
  }
}
