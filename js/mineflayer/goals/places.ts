// Goals that are a matter of coordinates alone.
import type { Bot } from '../bot.js';
import type { XYZCoordinates } from '../move.js';
import { Goal, heightApart, levelDistance } from './goal.js';

const distanceSquared = (a: XYZCoordinates, b: XYZCoordinates) =>
  (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2;

/** `Math.floor` would take null for 0. NaN is refused once the goal is used. */
const whole = (value: number) => Math.floor(value ?? NaN);

abstract class GoalAtColumn extends Goal {
  x: number;
  z: number;

  constructor(x: number, z: number) {
    super();
    this.x = whole(x);
    this.z = whole(z);
  }

  override heuristic(node: XYZCoordinates): number {
    return levelDistance(node.x - this.x, node.z - this.z);
  }
}

abstract class GoalAtCell extends GoalAtColumn {
  y: number;

  constructor(x: number, y: number, z: number) {
    super(x, z);
    this.y = whole(y);
  }

  override heuristic(node: XYZCoordinates): number {
    return super.heuristic(node) + Math.abs(node.y - this.y);
  }
}

/** With the feet in one block. */
export class GoalBlock extends GoalAtCell {
  override isEnd(node: XYZCoordinates): boolean {
    return distanceSquared(node, this) === 0;
  }
}

/** Within `range` of a block, in a straight line. */
export class GoalNear extends GoalAtCell {
  rangeSq: number;

  constructor(x: number, y: number, z: number, range = 0) {
    super(x, y, z);
    this.rangeSq = range * range;
  }

  override isEnd(node: XYZCoordinates): boolean {
    return distanceSquared(node, this) <= this.rangeSq;
  }
}

/** Within `range` of an entity, wherever it goes. */
export class GoalFollow<
  Entity extends { position: XYZCoordinates } = Bot['entity'],
> extends GoalNear {
  constructor(
    public entity: Entity,
    range = 0,
  ) {
    super(entity.position.x, entity.position.y, entity.position.z, range);
  }

  override hasChanged(): boolean {
    const { x, y, z } = this.entity.position;
    const now = { x: whole(x), y: whole(y), z: whole(z) };
    if (distanceSquared(now, this) <= this.rangeSq) return false;
    Object.assign(this, now);
    return true;
  }

  override isValid(): boolean {
    return Boolean(this.entity);
  }
}

/** Beside, on or under a block, as to open a chest. */
export class GoalGetToBlock extends GoalAtCell {
  override heuristic(node: XYZCoordinates): number {
    return levelDistance(node.x - this.x, node.z - this.z) + heightApart(node, this);
  }

  override isEnd(node: XYZCoordinates): boolean {
    return Math.abs(node.x - this.x) + Math.abs(node.z - this.z) + heightApart(node, this) === 1;
  }
}

/** In one column, at any height. */
export class GoalXZ extends GoalAtColumn {
  override isEnd(node: XYZCoordinates): boolean {
    return node.x === this.x && node.z === this.z;
  }
}

/** Within `range` of a column, at any height. */
export class GoalNearXZ extends GoalAtColumn {
  rangeSq: number;

  constructor(x: number, z: number, range = 0) {
    super(x, z);
    this.rangeSq = range * range;
  }

  override isEnd(node: XYZCoordinates): boolean {
    return (node.x - this.x) ** 2 + (node.z - this.z) ** 2 <= this.rangeSq;
  }
}

/** Anywhere at one height. */
export class GoalY extends Goal {
  y: number;

  constructor(y: number) {
    super();
    this.y = whole(y);
  }

  override heuristic(node: XYZCoordinates): number {
    return Math.abs(node.y - this.y);
  }

  override isEnd(node: XYZCoordinates): boolean {
    return node.y === this.y;
  }
}
