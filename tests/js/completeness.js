// Looks for places that prismarine-physics reaches and the planner does not. It takes every cell
// that the planner reaches, and searches key presses from there to each place nearby that it lacks.
import pathfinder from 'mineflayer-pathfinder';
import { Vec3 } from 'vec3';

import { easeOfMove, isHurt } from './judge.js';
import { playerAt } from './prismarine.js';
import { wendway } from './support.js';

const REACH = 5.8;
const STICKY = /^(honey_block|soul_sand)$/;
const SHIFTING = /pointed_dripstone|bamboo|big_dripleaf/; // they stand where the client says, or give way
const HOLDS = /^(water|ladder|vine)$/;
// The command's default player has all of the game's physics.
const AS_PRISMARINE = [
  '--no-all-climbables',
  '--no-crouches',
  '--no-climbs-trapdoors',
  '--no-sprint-swims',
];

const keyOf = ({ x, y, z }) => `${Math.floor(x)},${Math.floor(y)},${Math.floor(z)}`;

/** The heights of the solids that a body at the centre of a column would meet. */
function solidsAtCentre(stage, cell) {
  return stage
    .getBlock(cell)
    .shapes.filter(([x0, , z0, x1, , z1]) => x0 < 0.8 && x1 > 0.2 && z0 < 0.8 && z1 > 0.2)
    .map(([, low, , , high]) => [cell.y + low, cell.y + high]);
}

/** Where the feet can stay unhurt at the centre of a cell, if anywhere. */
function placeIn(stage, cell) {
  const solids = [-1, 0, 1, 2].flatMap((dy) => solidsAtCentre(stage, cell.offset(0, dy, 0)));
  const tops = solids.map(([, high]) => high).filter((high) => Math.floor(high) === cell.y);
  if (!tops.length && !HOLDS.test(stage.getBlock(cell).name)) return undefined;
  if (SHIFTING.test(stage.getBlock(cell.offset(0, -1, 0)).name + stage.getBlock(cell).name))
    return undefined;
  const feet = Math.max(cell.y, ...tops);
  const player = playerAt(cell.x + 0.5, feet, cell.z + 0.5, tops.length > 0);
  const fits = solids.every(([low, high]) => high <= feet || low >= feet + 1.8);
  return fits && !isHurt(stage, player, 0) ? player.pos : undefined;
}

/** Every place to stay in a scene, by its cell. */
export function placesOf(scene) {
  const [stage, places] = [scene.stage(), new Map()];
  for (let y = 0; y <= scene.size.y; y++)
    for (let z = 0; z < scene.size.z; z++)
      for (let x = 0; x < scene.size.x; x++) {
        const place = placeIn(stage, new Vec3(x, y, z));
        if (place) places.set(keyOf(place), place);
      }
  return places;
}

/** A box of exactly 0.3 passes through some walls, by rounding. */
function stageOf(scene) {
  const stage = scene.stage();
  stage.physics.playerHalfWidth = 0.30001;
  return stage;
}

function reachedFrom(scene, start, ...options) {
  const query = ['--from', start, '--no-doors', ...AS_PRISMARINE, ...options];
  return new Set(wendway('field', scene.file, ...query).cells.map(({ at }) => at.join(',')));
}

// How long a breath lasts is not the physics' to say.
const hasAir = (stage, place) => stage.getBlock(place.offset(0, 1.62, 0)).name !== 'water';

const isInReach = (from, to) =>
  to.y - from.y <= 2.3 && Math.hypot(to.x - from.x, to.z - from.z) <= REACH;

/**
 * The moves out of what the planner reaches from `start`. Each is 'plain' if a straight run makes it
 * with no exact timing, and else 'hard'; those are looked for only if `thorough`.
 */
export function missedMoves(scene, places, start, { thorough = false, options = [] } = {}) {
  const stage = stageOf(scene);
  const reached = reachedFrom(scene, start, ...options);
  const withExact = reachedFrom(scene, start, ...options, '--exact-jumps');
  // prismarine-physics jumps from honey and soul sand as from stone, which the game does not.
  const sources = [...places]
    .filter(([key, place]) => reached.has(key) && !STICKY.test(stage.getBlock(place).name))
    .map(([, place]) => place);
  const missed = [];
  let tried = 0;
  for (const [key, to] of places) {
    if (reached.has(key) || !hasAir(stage, to)) continue;
    const nearest = sources.filter((from) => isInReach(from, to));
    nearest.sort((a, b) => a.distanceTo(to) - b.distanceTo(to));
    for (const from of nearest.slice(0, thorough ? 12 : 4)) {
      const ease = easeOfMove(stage, from, to, thorough && !withExact.has(key));
      tried++;
      if (!ease || (ease === 'hard' && withExact.has(key))) continue;
      missed.push({ from: keyOf(from), to: key, ease });
      break;
    }
  }
  return { missed, tried };
}

/** The moves out of what the planner reaches that mineflayer-pathfinder offers and physics confirms. */
export function missedPeerMoves(scene, places, start) {
  const stage = stageOf(scene);
  const { registry } = stage;
  const bot = {
    registry,
    version: registry.version.minecraftVersion,
    game: { minY: -1 },
    blockAt: (at) => stage.getBlock(at),
  };
  const movements = Object.assign(new pathfinder.Movements(bot), { canDig: false });
  const reached = reachedFrom(scene, start);
  const missed = [];
  let offered = 0;
  for (const [key, from] of places) {
    if (!reached.has(key) || STICKY.test(stage.getBlock(from).name)) continue;
    // The peer names a place on a slab by the cell above it.
    const node = { ...from.offset(0, 0.999, 0).floored(), remainingBlocks: 0 };
    for (const move of movements.getNeighbors(node)) {
      const to = places.get(keyOf(move)) ?? places.get(keyOf(move.offset(0, -1, 0)));
      offered++;
      if (to && !reached.has(keyOf(to)) && hasAir(stage, to) && easeOfMove(stage, from, to, true))
        missed.push({ from: key, to: keyOf(to), ease: 'peer' });
    }
  }
  return { missed, offered };
}
