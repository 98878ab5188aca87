// Routes beside two npm packages, for bench_js.py:  node js_peers.js MAP SCENARIO
// Prints the mean microseconds of each as JSON. The peers' graphs are made outside their times.
import { readFileSync } from 'node:fs';

import createGraph from 'ngraph.graph';
import ngraph from 'ngraph.path';
import PF from 'pathfinding';
import { Grid } from 'wendway';

const lines = (file) => readFileSync(file, 'utf8').trim().split('\n');
const [map, scenario] = process.argv.slice(2);
const walls = lines(map)
  .slice(4)
  .map((row) => [...row.trim()].map((symbol) => Number(symbol !== '.')));
const queries = lines(scenario)
  .slice(1)
  .map((line) => line.split(/\s+/).slice(4).map(Number));

const isFloor = (x, y) => walls[y]?.[x] === 0;
const distance = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
const lengthOf = (path) => path.slice(1).reduce((sum, to, i) => sum + distance(path[i], to), 0);

function octile({ data: [x, y] }, { data: [u, v] }) {
  const [across, down] = [Math.abs(x - u), Math.abs(y - v)];
  return Math.max(across, down) + (Math.SQRT2 - 1) * Math.min(across, down);
}

// Each of these gives a function that readies one query, and returns the search to be timed.

function wendway() {
  const grid = Grid.read(readFileSync(map));
  return (x, y, u, v) => () => grid.route([x, y], [u, v]).path;
}

function pathfinding() {
  const diagonalMovement = PF.DiagonalMovement.OnlyWhenNoObstacles;
  const finder = new PF.JumpPointFinder({ diagonalMovement, heuristic: PF.Heuristic.octile });
  return (...ends) => {
    const grid = new PF.Grid(walls); // a search uses one up
    return () => finder.findPath(...ends, grid);
  };
}

function ngraphPath() {
  const graph = createGraph();
  const id = (x, y) => y * walls[0].length + x;
  const floors = walls.flatMap((row, y) => row.flatMap((wall, x) => (wall ? [] : [[x, y]])));
  for (const [x, y] of floors) graph.addNode(id(x, y), [x, y]);
  for (const [x, y] of floors)
    for (const [u, v] of [[x + 1, y], ...[-1, 0, 1].map((dx) => [x + dx, y + 1])])
      if (isFloor(u, v) && isFloor(x, v) && isFloor(u, y)) graph.addLink(id(x, y), id(u, v));
  const finder = ngraph.nba(graph, { distance: octile, heuristic: octile });
  return (x, y, u, v) => () => finder.find(id(x, y), id(u, v)).map((node) => node.data);
}

function passUs(ready) {
  let spent = 0;
  for (const [x, y, u, v, length] of queries) {
    const search = ready(x, y, u, v);
    const began = performance.now();
    const path = search();
    spent += performance.now() - began;
    if (Math.abs(lengthOf(path) - length) > 0.01) throw new Error(`a wrong route from ${x},${y}`);
  }
  return (spent * 1e3) / queries.length;
}

/** The best pass of as many as fit a second, so that the code has been optimised. */
function bestUs(ready) {
  let best = Infinity;
  for (const start = performance.now(); performance.now() - start < 1000;)
    best = Math.min(best, passUs(ready));
  return best;
}

console.log(JSON.stringify([wendway, pathfinding, ngraphPath].map((make) => bestUs(make()))));
