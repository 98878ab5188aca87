// Writes the playground's sample world: hills, a lake, woods and a hut, over a generated cave.
//   node sample.js OUTPUT
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** @type {typeof import('../../js/node.js')} */
const { generateCave } = createRequire(import.meta.url)('wendway');

const [WIDTH, DEPTH] = [208, 112];
const CAVE_HEIGHT = 26;
const SEA_LEVEL = 34;
const HUT = { x: 24, z: 88, floor: 38 };

const { world } = generateCave({
  width: WIDTH,
  height: CAVE_HEIGHT,
  depth: DEPTH,
  openness: 0.22,
  seed: 7,
});

/** A number from 0 to 1 that looks random.
 * @param {number} x @param {number} z */
function scatter(x, z) {
  const mixed = Math.imul(x * 374761393 + z * 668265263, 1274126177);
  return (Math.imul(mixed ^ (mixed >>> 13), 1103515245) >>> 0) / 2 ** 32;
}

/** The same, but smooth over `size` blocks.
 * @param {number} x @param {number} z @param {number} size */
function noise(x, z, size) {
  const [column, row] = [Math.floor(x / size), Math.floor(z / size)];
  const [across, down] = [x, z].map((at) => (1 - Math.cos(((at % size) / size) * Math.PI)) / 2);
  const [near, far] = [row, row + 1].map(
    (r) => scatter(column, r) * (1 - across) + scatter(column + 1, r) * across,
  );
  return near * (1 - down) + far * down;
}

/** @param {number} x @param {number} z */
function groundHeight(x, z) {
  const bump = (/** @type {number[]} */ [x0, z0, radius]) =>
    Math.exp(-((x - x0) ** 2 + (z - z0) ** 2) / radius ** 2);
  const rolling = 33 + 7 * noise(x, z, 26) + 3.5 * noise(x, z, 9);
  const mountains =
    (24 * bump([170, 28, 30]) + 17 * bump([50, 20, 22])) * (0.75 + noise(x, z, 7) / 2.5);
  const land = rolling + mountains - 13 * bump([98, 56, 27]) - 10 * bump([140, 96, 24]);
  const level = Math.min(2 * bump([HUT.x, HUT.z, 9]), 1);
  return Math.max(Math.round(land * (1 - level) + HUT.floor * level), CAVE_HEIGHT + 1);
}

/** @param {number[]} from @param {number[]} to @param {string} block */
function fill([x0, y0, z0], [x1, y1, z1], block) {
  for (let x = x0; x <= x1; x++)
    for (let y = y0; y <= y1; y++) for (let z = z0; z <= z1; z++) world.setBlock([x, y, z], block);
}

/** @param {number} height */
function topsoil(height) {
  if (height <= SEA_LEVEL + 1) return 'sand';
  if (height >= 58) return 'snow_block';
  return height >= 51 ? 'stone' : 'grass_block';
}

/** @param {number} x @param {number} y @param {number} z */
function plantTree(x, y, z) {
  const kind = y > 44 ? 'spruce' : 'oak';
  fill([x - 2, y + 4, z - 1], [x + 2, y + 5, z + 1], `${kind}_leaves`);
  fill([x - 1, y + 4, z - 2], [x + 1, y + 5, z + 2], `${kind}_leaves`);
  fill([x - 1, y + 6, z - 1], [x + 1, y + 6, z + 1], `${kind}_leaves`);
  fill([x, y + 1, z], [x, y + 5, z], `${kind}_log`);
}

function buildHut({ x, z, floor } = HUT) {
  fill([x - 3, floor, z - 3], [x + 3, floor + 3, z + 3], 'oak_planks');
  fill([x - 2, floor + 1, z - 2], [x + 2, floor + 3, z + 2], 'air');
  for (let step = 0; step <= 3; step++)
    fill(
      [x - 4, floor + 4 + step, z - 4 + step],
      [x + 4, floor + 4 + step, z + 4 - step],
      'bricks',
    );
  world.setBlock([x + 3, floor + 1, z], 'oak_door[facing=west,half=lower]');
  world.setBlock([x + 3, floor + 2, z], 'oak_door[facing=west,half=upper]');
}

for (let x = 0; x < WIDTH; x++) {
  for (let z = 0; z < DEPTH; z++) {
    const y = groundHeight(x, z);
    const top = topsoil(y);
    fill([x, CAVE_HEIGHT, z], [x, y - 1, z], 'stone');
    if (top === 'grass_block') fill([x, y - 2, z], [x, y - 1, z], 'dirt');
    world.setBlock([x, y, z], top);
    fill([x, y + 1, z], [x, SEA_LEVEL, z], 'water');
    const hasRoom =
      Math.min(x, z, WIDTH - 1 - x, DEPTH - 1 - z) > 2 && Math.hypot(x - HUT.x, z - HUT.z) > 10;
    if (top === 'grass_block' && hasRoom && scatter(x + 500, z) < 0.05 * noise(x + 40, z, 20) ** 2)
      plantTree(x, y, z);
  }
}
buildHut();
writeFileSync(process.argv[2], world.write());
