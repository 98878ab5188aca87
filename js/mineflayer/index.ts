// A mineflayer plugin with the interface of mineflayer-pathfinder.
import '../node.js';
import { warmUp } from './warm-up.js';

export { PathError, type PathErrorName } from './errors.js';
export * as goals from './goals/index.js';
export type { Move, Placement, XYZCoordinates } from './move.js';
export { Movements, type Exclusion, type KeepAway, type SafeBlock } from './movements.js';
export type { ComputedPath, PartiallyComputedPath } from './paths.js';
export { pathfinder } from './plugin.js';
export type { SearchOptions } from './path-query.js';
export type * from './types.js';

warmUp();
