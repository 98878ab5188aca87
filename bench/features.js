// The JavaScript column of bench_features.py:  node features.js FEATURE FILE NUMBER...
// Prints the best of a few runs in milliseconds, and the answer.
import { readFileSync } from 'node:fs';

import { Grid, Quest, generateCave, generateMaze, openWorld } from 'wendway';

const ENOUGH_MS = 400;

const [name, file, ...words] = process.argv.slice(2);
const numbers = words.map(Number);
const groups = (items, size) =>
  Array.from({ length: items.length / size }, (_, i) => items.slice(size * i, size * (i + 1)));
const points = groups(numbers, 2);
const [side, seed] = numbers;
const grid = () => Grid.read(readFileSync(file));

const features = {
  route: () => grid().route(...points).cost,
  prepare: () => void grid().prepare(),
  batch: () => grid().batch(groups(points, 2)).at(-1).cost,
  field: () => grid().field(points[0]).cost(points[1]),
  tour: () => grid().tour(points).cost,
  quest: () => Quest.read(readFileSync(file)).solve().time,
  contour: () => grid().contour([1, 1], { facing: 'south', surface: 'west' }).path.length,
  draw: () => void grid().draw({ format: 'svg' }),
  convert: () => void grid().write('movingai'),
  world: () => openWorld(file).route(...groups(numbers, 3)).cost,
  maze: () => void generateMaze({ width: side, height: side, seed }),
  cave: () => void generateCave({ width: side, height: side, depth: side, seed }),
};

let [best, answer] = [Infinity, 0];
for (const start = performance.now(); performance.now() - start < ENOUGH_MS;) {
  const began = performance.now();
  answer = features[name]() ?? 0;
  best = Math.min(best, performance.now() - began);
  await new Promise(setImmediate); // lets the dropped maps be freed
}
console.log(best, answer);
