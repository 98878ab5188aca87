// Reading the arguments of `bot.wendway.goTo`.
import { refuse } from '../binding/index.js';
import { BadArgumentError } from '../errors.js';
import { knownBlock } from '../worlds/plans.js';
import type { GoalSettings } from './active-goal.js';
import type { Goal } from './goals/goal.js';
import type { XYZCoordinates } from './move.js';
import { GoalBesideBlock, GoalWithin, checkedCell } from './planner-goals.js';
import type { GoToOptions, Wendway } from './types.js';

type Destination = Parameters<Wendway['goTo']>[0];

function goalAt(
  place: Destination,
  { tolerance, minDistance = 0, minDistanceXZ = 0 }: GoToOptions,
) {
  const least = Math.max(minDistance, minDistanceXZ);
  tolerance ??= least;
  for (const [name, value] of Object.entries({ minDistance, minDistanceXZ, tolerance }))
    if (!Number.isInteger(value) || value < 0) refuse(name, 'a whole number from 0', value);
  if (least > tolerance)
    throw new BadArgumentError(
      `the least distance, ${least}, is above the tolerance, ${tolerance}`,
    );
  const named = Array.isArray(place) ? { x: place[0], y: place[1], z: place[2] } : place;
  const { x, y, z } = checkedCell(named as XYZCoordinates, 'the goal');
  return new GoalWithin(x, y, z, tolerance, minDistance, minDistanceXZ);
}

function goalBeside(names: unknown): Goal {
  const list = [names].flat();
  if (!list.length || !list.every((name) => typeof name === 'string'))
    refuse('block', 'a name or a list of names', names);
  return new GoalBesideBlock((list as string[]).map(knownBlock));
}

export function readGoTo(destination: Destination, options: GoToOptions): [Goal, GoalSettings] {
  const { gapJumps, sprint, speedFactor = 1, ...distances } = options;
  const isGoal = typeof (destination as Goal)?.isEnd === 'function';
  const isBlock = !isGoal && Object.hasOwn(Object(destination), 'block');
  const allowed = isGoal || isBlock ? [] : ['tolerance', 'minDistance', 'minDistanceXZ'];
  for (const [name, value] of Object.entries(distances))
    if (value !== undefined && !allowed.includes(name))
      throw new BadArgumentError(
        `there is no option "${name}" for a ${isGoal ? 'Goal' : isBlock ? 'block' : 'position'}`,
      );
  if (typeof speedFactor !== 'number' || !(speedFactor >= 0.05 && speedFactor <= 20))
    refuse('speedFactor', 'a number from 0.05 to 20', speedFactor);
  const goal = isGoal
    ? (destination as Goal)
    : isBlock
      ? goalBeside((destination as { block: unknown }).block)
      : goalAt(destination, distances);
  return [goal, { gapJumps, sprint, speedFactor }];
}
