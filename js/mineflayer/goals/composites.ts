// Goals made of other goals.
import type { XYZCoordinates } from '../move.js';
import { Goal } from './goal.js';

abstract class GoalComposite<Part extends Goal> extends Goal {
  constructor(public goals: Part[] = []) {
    super();
  }

  push(goal: Part): void {
    this.goals.push(goal);
  }

  override hasChanged(): boolean {
    // Each part must be asked, since that is when it moves.
    return this.goals.filter((goal) => goal.hasChanged()).length > 0;
  }

  override isValid(): boolean {
    return this.goals.every((goal) => goal.isValid());
  }
}

/** Whichever of the goals is cheapest to reach. */
export class GoalCompositeAny<Part extends Goal = Goal> extends GoalComposite<Part> {
  override heuristic(node: XYZCoordinates): number {
    return this.goals.reduce((least, goal) => Math.min(least, goal.heuristic(node)), Infinity);
  }

  override isEnd(node: XYZCoordinates): boolean {
    return this.goals.some((goal) => goal.isEnd(node));
  }
}

/** A place that meets all of the goals at once. */
export class GoalCompositeAll<Part extends Goal = Goal> extends GoalComposite<Part> {
  override heuristic(node: XYZCoordinates): number {
    return this.goals.reduce((most, goal) => Math.max(most, goal.heuristic(node)), 0);
  }

  override isEnd(node: XYZCoordinates): boolean {
    return this.goals.every((goal) => goal.isEnd(node));
  }
}

/** Anywhere that does not meet `goal`. */
export class GoalInvert extends Goal {
  constructor(public goal: Goal) {
    super();
  }

  override heuristic(node: XYZCoordinates): number {
    return -this.goal.heuristic(node);
  }

  override isEnd(node: XYZCoordinates): boolean {
    return !this.goal.isEnd(node);
  }

  override hasChanged(): boolean {
    return this.goal.hasChanged();
  }

  override isValid(): boolean {
    return this.goal.isValid();
  }
}
