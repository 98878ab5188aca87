// Plans in the shape of mineflayer-pathfinder's results.
import { readArray, type C } from '../binding/index.js';
import { TICKS_PER_BLOCK } from './movements.js';
import { asVec3, moveAt, type Move, type Placement, type XYZCoordinates } from './move.js';

export interface PartiallyComputedPath {
  status: 'success' | 'partial' | 'timeout' | 'noPath';
  /** In blocks sprinted. */
  cost: number;
  /** In milliseconds. */
  time: number;
  visitedNodes: number;
  generatedNodes: number;
  /** Without the start. Unless `status` is 'success', it leads as close to the goal as it can. */
  path: Move[];
}

export type ComputedPath = PartiallyComputedPath;

const STATUSES: Record<C.ww_plan['outcome'], ComputedPath['status']> = {
  found: 'success',
  searching: 'partial',
  budget: 'timeout',
  unreachable: 'noPath',
  unloaded: 'noPath',
};

/** A pillar's block is set on the one below, and a bridge's against the one behind. */
function placement(at: XYZCoordinates, step: C.ww_step, from: XYZCoordinates): Placement {
  const jump = step.move === 'pillar';
  const [dx, dy, dz] = jump ? [0, 1, 0] : [at.x - from.x, 0, at.z - from.z];
  return { x: at.x - dx, y: at.y - dy, z: at.z - dz, dx, dy, dz, jump };
}

function asMove(step: C.ww_step, before: C.ww_step): Move {
  const move = moveAt(step.cell);
  move.cost = (step.cost - before.cost) / TICKS_PER_BLOCK;
  move.parkour = step.move === 'gap';
  move.toBreak = readArray('ww_cell', step.dig, step.digCount).map(asVec3);
  for (const at of readArray('ww_cell', step.use, step.useCount))
    move.toPlace.push({ ...at, dx: 0, dy: 0, dz: 0, useOne: true });
  for (const at of readArray('ww_cell', step.place, step.placeCount))
    move.toPlace.push(placement(at, step, before.cell));
  return move;
}

const isPlainWalk = (step: C.ww_step) => step.move === 'walk' && !step.useCount && !step.digCount;

/** Joins two steps round a corner into one diagonal, as mineflayer-pathfinder lists them. */
function cutCorners(steps: C.ww_step[]): C.ww_step[] {
  const kept = steps.slice(0, 1);
  for (let i = 1; i < steps.length; i++) {
    const [{ cell: from }, corner, to] = [steps[i - 1], steps[i], steps[i + 1]];
    const isDiagonal =
      to && Math.abs(to.cell.x - from.x) === 1 && Math.abs(to.cell.z - from.z) === 1;
    kept.push(isDiagonal && isPlainWalk(corner) && isPlainWalk(to) ? steps[++i] : corner);
  }
  return kept;
}

/** With `centred`, each node is where the feet will be, and corners are cut; otherwise it is a cell.
 * @internal */
export function asPath(
  plan: C.ww_plan,
  { blocks, time, centred }: { blocks: number; time: number; centred: boolean },
): ComputedPath {
  const cells = readArray('ww_step', plan.steps, plan.count);
  const steps = centred ? cutCorners(cells) : cells;
  const path = steps.slice(1).map((step, i) => {
    const move = asMove(step, steps[i]);
    move.remainingBlocks = blocks -= step.placeCount;
    return centred ? move.set(move.x + 0.5, step.feet, move.z + 0.5) : move;
  });
  const [status, cost] = [STATUSES[plan.outcome], path.length ? plan.cost / TICKS_PER_BLOCK : 0];
  return { status, cost, time, visitedNodes: plan.expanded, generatedNodes: plan.expanded, path };
}
