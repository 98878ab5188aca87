// From goal objects to the planner's goals. The objects may be of this package, of
// mineflayer-pathfinder or of the user, so classes are told by name.
import { Out, c, constants, keep, keepAll, read, refuse } from '../binding/index.js';
import type { Arena, C } from '../binding/index.js';
import * as goals from './goals/index.js';
import { moveAt, type XYZCoordinates } from './move.js';
import type { WorldCopy } from './world-copy.js';

const { Goal, GoalGetToBlock } = goals;
type Goal = goals.Goal;

/** A goal of the planner's, whose callbacks are still functions. */
export type PlannerGoal = Omit<C.ww_goal_in, 'reached' | 'estimate'> & {
  reached?: (cell: C.ww_cell) => boolean;
  estimate?: (cell: C.ww_cell) => number;
};

/** Every field that one of the standard goals has. */
type AnyGoal = Goal &
  XYZCoordinates & {
    rangeSq: number;
    pos: XYZCoordinates;
    reach: number;
    options: { range: number };
    goal: AnyGoal;
    goals: AnyGoal[];
  };

/** A goal in the planner's own terms, as `bot.wendway.goTo` makes. */
export class GoalWithin extends Goal {
  constructor(
    public x: number,
    public y: number,
    public z: number,
    public tolerance: number,
    public minDistance: number,
    public minDistanceXZ: number,
  ) {
    super();
  }

  override isEnd(node: XYZCoordinates): boolean {
    const across = Math.abs(node.x - this.x) + Math.abs(node.z - this.z);
    const distance = across + Math.abs(node.y - this.y);
    return (
      distance <= this.tolerance && distance >= this.minDistance && across >= this.minDistanceXZ
    );
  }
}

/** Beside, on or under any block of some kinds. Only the planner can tell where that is. */
export class GoalBesideBlock extends Goal {
  constructor(public blocks: number[]) {
    super();
  }

  override isEnd(): boolean {
    return false;
  }
}

/** The class whose `method` an object uses; none if it has one of its own. */
export function classDefining(object: object, method: string): { name: string } | undefined {
  let owner: object | null = object;
  while (owner && !Object.hasOwn(owner, method)) owner = Object.getPrototypeOf(owner);
  return owner && owner !== object ? owner.constructor : undefined;
}

const OWN_CLASSES = new Set<unknown>([...Object.values(goals), GoalWithin]);

/** The standard class whose `method` a goal uses. A user's own may have the same name as one. */
function kindOf(goal: Goal, method: 'isEnd' | 'hasChanged'): string {
  const owner = classDefining(goal, method);
  return owner && (OWN_CLASSES.has(owner) || !(goal instanceof Goal)) ? owner.name : '';
}

export function checkedCell(place: XYZCoordinates, name: string): XYZCoordinates {
  const checked = (axis: 'x' | 'y' | 'z', limit: number) => {
    const value = place?.[axis];
    if (typeof value !== 'number' || !(Math.abs(value) <= limit))
      refuse(`${axis} of ${name}`, `a number from -${limit} to ${limit}`, value);
    return Math.floor(value);
  };
  const { WW_WORLD_MAX_XZ: across, WW_WORLD_MAX_Y: up } = constants;
  return { x: checked('x', across), y: checked('y', up), z: checked('z', across) };
}

/** The Manhattan distance that covers a ball in so many dimensions. */
function covering(rangeSq: number, dimensions: number): number {
  if (!(rangeSq >= 0)) refuse('the range of the goal', 'a number', rangeSq);
  return Math.min(
    Math.floor(Math.sqrt(dimensions * Math.floor(rangeSq))),
    constants.WW_WORLD_MAX_XZ,
  );
}

type Bounds = { cell: XYZCoordinates; tolerance: number; kind?: 'column' };

const around = (place: XYZCoordinates, tolerance: number): Bounds => ({
  cell: checkedCell(place, 'the goal'),
  tolerance,
});
const aroundColumn = ({ x, z }: AnyGoal, tolerance: number): Bounds => ({
  ...around({ x, y: 0, z }, tolerance),
  kind: 'column',
});
const inReach = (place: XYZCoordinates, reach: number) =>
  around(place, covering((reach + 1) ** 2, 3) + 2);

/** What each standard goal lies within. Knowing that, the planner can tell early that a goal is
 * sealed or not yet loaded, and asks the goal about few places. */
const BOUNDS: Record<string, (goal: AnyGoal) => Bounds> = {
  GoalBlock: (goal) => around(goal, 0),
  GoalNear: (goal) => around(goal, covering(goal.rangeSq, 3)),
  GoalFollow: (goal) => around(goal, covering(goal.rangeSq, 3)),
  GoalGetToBlock: (goal) => around(goal, 2),
  GoalXZ: (goal) => aroundColumn(goal, 0),
  GoalNearXZ: (goal) => aroundColumn(goal, covering(goal.rangeSq, 2)),
  GoalLookAtBlock: (goal) => inReach(goal.pos, goal.reach),
  GoalPlaceBlock: (goal) => inReach(goal.pos, goal.options.range),
  GoalWithin: (goal) => around(goal, (goal as Goal as GoalWithin).tolerance),
};

const shifted = ({ x, y, z }: XYZCoordinates, up: number) => ({ x, y: y + up, z });

/** A dropped item may lie where no player fits, or be picked up in mid-air. To follow it with no
 * range is then to stand beside it. */
function placeBeside(goal: AnyGoal, { world }: WorldCopy): C.ww_cell | undefined {
  if (goal.rangeSq !== 0 || kindOf(goal, 'hasChanged') !== 'GoalFollow') return undefined;
  const place = new Out<C.ww_cell>();
  return c.ww_world_nearest_stand(world, goal, 1, place) ? place.value : undefined;
}

/** A buried block is out of sight from everywhere, yet will be seen from a cell dug beside it. */
function isTouching(goal: AnyGoal, cell: XYZCoordinates): boolean {
  if (!goal.pos || kindOf(goal, 'isEnd') !== 'GoalLookAtBlock') return false;
  return new GoalGetToBlock(goal.pos.x, goal.pos.y, goal.pos.z).isEnd(cell);
}

/** Whether a player in `cell` meets the goal. */
export function meets(goal: Goal, cell: XYZCoordinates, copy: WorldCopy): boolean {
  if (goal instanceof GoalBesideBlock) return endsIn(goal, cell, copy);
  if (goal.isEnd(moveAt(cell))) return true;
  const beside = placeBeside(goal as AnyGoal, copy);
  if (beside && moveAt(beside).equals(moveAt(cell))) return true;
  if (isTouching(goal as AnyGoal, cell)) return true;
  // Least distances hold for the cell of the feet alone.
  if (goal instanceof GoalWithin && goal.minDistance > 0) return false;
  // Casting rays is slower than looking at the floor, and any other goal's test is quicker.
  if ('world' in goal && !copy.isRaised(cell)) return false;
  return Boolean(goal.isEnd(moveAt(shifted(cell, 1)))) && copy.isRaised(cell);
}

export const placeOf = ({ bot }: WorldCopy) =>
  checkedCell(bot.entity?.position ?? { x: 0, y: 0, z: 0 }, 'the bot');

/** The heuristic of an inverted goal is below 0, where the planner's estimates end. Out of a range,
 * the way that is left can be told instead. */
function heuristicOf(goal: AnyGoal): Goal['heuristic'] {
  const inner = kindOf(goal, 'isEnd') === 'GoalInvert' ? goal.goal : undefined;
  if (!inner || !/^Goal(Near|NearXZ|Follow)$/.test(kindOf(inner, 'isEnd')))
    return (node) => goal.heuristic(node);
  return ({ x, y, z }) =>
    Math.sqrt(inner.rangeSq || 0) - Math.hypot(x - inner.x, y - (inner.y ?? y), z - inner.z);
}

/** A goal that must meet all of its parts lies within the tightest of their bounds. */
function boundsOf(goal: AnyGoal): Bounds | undefined {
  // mineflayer-pathfinder's own goals have this when they were given no range.
  if (Number.isNaN(goal.rangeSq)) goal.rangeSq = 0;
  const kind = kindOf(goal, 'isEnd');
  if (Object.hasOwn(BOUNDS, kind)) return BOUNDS[kind](goal);
  const parts =
    kind === 'GoalCompositeAll' ? goal.goals.flatMap((part) => boundsOf(part) ?? []) : [];
  const [tightest] = parts.sort((a, b) => a.tolerance - b.tolerance);
  // With no tolerance the planner would not ask the other parts.
  return tightest && { ...tightest, tolerance: Math.max(tightest.tolerance, 1) };
}

function unbounded(goal: AnyGoal, copy: WorldCopy): PlannerGoal {
  const heuristic = heuristicOf(goal);
  const estimate = (cell: C.ww_cell) => {
    const blocks = heuristic(moveAt(cell));
    if (typeof blocks !== 'number' || Number.isNaN(blocks))
      refuse("the goal's heuristic", 'a number', blocks);
    return Math.max(blocks, 0);
  };
  estimate(placeOf(copy));
  return { kind: 'custom', reached: (cell) => meets(goal, cell, copy), estimate };
}

function bounded(goal: Goal, bounds: Bounds, copy: WorldCopy): PlannerGoal[] {
  const reached = (cell: C.ww_cell) => meets(goal, cell, copy);
  if (bounds.kind === 'column') return [bounds.tolerance ? { ...bounds, reached } : bounds];
  if (bounds.tolerance > 0) return [{ ...bounds, tolerance: bounds.tolerance + 1, reached }];
  const below = shifted(bounds.cell, -1);
  const mayBeRaised = !copy.isKnown(below) || copy.isRaised(below);
  const beside = placeBeside(goal as AnyGoal, copy);
  return [bounds, mayBeRaised && { cell: below, reached }, beside && { cell: beside }].filter(
    (target) => !!target,
  );
}

export function plannerGoalsOf(given: Goal, copy: WorldCopy): PlannerGoal[] {
  if (typeof given?.isEnd !== 'function') refuse('the goal', 'a Goal', given);
  if (given instanceof GoalBesideBlock) {
    copy.finishCopying();
    return given.blocks.map((block) => ({ kind: 'block', block }));
  }
  const goal = given as AnyGoal;
  const kind = kindOf(goal, 'isEnd');
  if (kind === 'GoalBreakBlock') return plannerGoalsOf(goal.goal, copy);
  if (kind === 'GoalCompositeAny' && goal.goals.length > 0)
    return goal.goals.flatMap((part) => plannerGoalsOf(part, copy));
  const bounds = boundsOf(goal);
  if (bounds) return bounded(goal, bounds, copy);
  if (kind === 'GoalY') return [{ kind: 'level', ...around({ x: 0, y: goal.y, z: 0 }, 0) }];
  return [unbounded(goal, copy)];
}

/** Whether a search for `goal` that began now could end in `cell`. */
export function endsIn(goal: Goal, cell: C.ww_cell, copy: WorldCopy): boolean {
  return plannerGoalsOf(goal, copy).some(
    ({ reached, kind, cell: centre, tolerance, block }) =>
      (kind === 'custom' ||
        c.ww_goal_is_met(copy.world, { kind, cell: centre, tolerance, block }, cell)) &&
      (reached?.(cell) ?? true),
  );
}

/** A function pointer is slow to make, so all targets share a pair, and `user` tells them apart. */
export function keepGoals(targets: PlannerGoal[], arena: Arena) {
  const dispatchers: C.ww_goal_in = {};
  if (targets.some(({ reached }) => reached))
    dispatchers.reached = (user, cell) => targets[user].reached?.(cell) ?? true;
  if (targets.some(({ estimate }) => estimate))
    dispatchers.estimate = (user, cell) => targets[user].estimate?.(cell) ?? 0;
  const shared = read('ww_goal', keep('ww_goal', dispatchers, arena));
  const kept = targets.map((target, user) => ({
    ...target,
    user,
    reached: target.reached && shared.reached,
    estimate: target.estimate && shared.estimate,
  }));
  return keepAll('ww_goal', kept, arena);
}
