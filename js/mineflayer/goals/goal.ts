import type { XYZCoordinates } from '../move.js';

/** Extend it for a goal of your own. */
export class Goal {
  /** The blocks still to walk from `node`. It should never overstate them. */
  heuristic(node: XYZCoordinates): number;
  heuristic(): number {
    return 0;
  }

  /** Whether a bot with its feet in `node` has arrived. */
  isEnd(node: XYZCoordinates): boolean;
  isEnd(): boolean {
    return true;
  }

  /** Asked every tick, as a rule. True has the path planned again. */
  hasChanged(): boolean {
    return false;
  }

  /** Asked every tick. False stops the bot. */
  isValid(): boolean {
    return true;
  }
}

/** With diagonal steps.
 * @internal */
export function levelDistance(dx: number, dz: number): number {
  const [a, b] = [Math.abs(dx), Math.abs(dz)];
  return Math.max(a, b) + (Math.SQRT2 - 1) * Math.min(a, b);
}

/** The cells of height between `block` and the nearer of the feet and the head.
 * @internal */
export function heightApart(feet: XYZCoordinates, block: XYZCoordinates): number {
  return feet.y >= block.y ? feet.y - block.y : block.y - feet.y - 1;
}
