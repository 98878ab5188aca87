// Times the npm package, and prints JSON for bench_js.py.
//   node js.js start | routes MAP SCENARIO | world FOLDER QUERIES
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

function milliseconds(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

let wendway;
const start = milliseconds(() => (wendway = createRequire(import.meta.url)('wendway')));

const lines = (file) => readFileSync(file, 'utf8').trim().split('\n');
const numbers = (line) => line.split(/\s+/).map(Number);
const pairOf = (row) => [row.slice(0, row.length / 2), row.slice(row.length / 2)];

/** Microseconds a call, in the best of several passes: the first ones run before the code is optimised. */
function eachUs(pairs, route, passes = 8) {
  const pass = () => milliseconds(() => pairs.forEach((pair) => route(...pair)));
  return (Math.min(...Array.from({ length: passes }, pass)) * 1e3) / pairs.length;
}

const timings = {
  start: () => ({ start }),

  routes(map, scenario) {
    const grid = wendway.Grid.read(readFileSync(map));
    const pairs = lines(scenario)
      .slice(1)
      .map((line) => pairOf(numbers(line).slice(4, 8)));
    const online = eachUs(pairs, (from, to) => grid.route(from, to));
    const prepare = milliseconds(() => grid.prepare());
    const prepared = eachUs(pairs, (from, to) => grid.route(from, to), 30);
    return {
      online,
      prepare,
      prepared,
      path: eachUs(pairs, (from, to) => grid.route(from, to).path),
    };
  },

  world(folder, queries) {
    const world = wendway.openWorld(folder);
    const pairs = lines(queries).map((line) => pairOf(numbers(line)));
    const decode = milliseconds(() => world.preload());
    const [first, again] = [1, 8].map((passes) =>
      eachUs(pairs, (from, to) => world.route(from, to), passes),
    );
    return { decode, first, again };
  },
};

const [name, ...files] = process.argv.slice(2);
console.log(JSON.stringify(timings[name](...files)));
