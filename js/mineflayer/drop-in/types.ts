// The declarations of index.ts, whose getters the compiler cannot see.
export * from '../../node.js';
export { Movements, goals, pathfinder } from '../index.js';
export type {
  ComputedPath,
  PartiallyComputedPath,
  Pathfinder,
  SafeBlock,
  XYZCoordinates,
} from '../index.js';
export type { GoalPlaceBlockOptions } from '../goals/index.js';
