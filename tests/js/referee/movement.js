// Which moves the server accepts: Paper's `handleMovePlayer` and `hasNewCollision`.
import { Vec3 } from 'vec3';

import { cellsIn, isWater, overlaps } from './level.js';

const HALF_WIDTH = Math.fround(0.6) / 2;
const POSES = {
  standing: { height: Math.fround(1.8), eyes: 1.62 },
  crouching: { height: 1.5, eyes: 1.27 },
  swimming: { height: Math.fround(0.6), eyes: 0.4 },
};
const EPSILON = 1e-7;
const OLD_TOLERANCE = 0.0625; // servers before 1.13 shrink the player by this much
const LONGEST_MOVE = 10;
const MOST_FLOATING_TICKS = 80;
const YAW_JUMP = 320; // Grim's AimModulo360

export class Movement {
  position = new Vec3(0, 0, 0);
  yaw = 0;
  pitch = 0;
  onGround = true;
  sneaking = false;
  sprinting = false;
  flying = false;
  pose = POSES.standing;
  #teleportId = 0;
  #awaitsTeleport = false;
  #isFloating = false;
  #floatingTicks = 0;
  #uncheckedTurns = 0;

  constructor(referee) {
    this.referee = referee;
    this.level = referee.level;
  }

  boxAt({ x, y, z } = this.position, { height } = this.pose) {
    return [x - HALF_WIDTH, y, z - HALF_WIDTH, x + HALF_WIDTH, y + height, z + HALF_WIDTH];
  }

  get eyes() {
    return this.position.offset(0, this.pose.eyes, 0);
  }

  get direction() {
    const [yaw, pitch] = [this.yaw, this.pitch].map((degrees) => (degrees * Math.PI) / 180);
    return new Vec3(
      -Math.sin(yaw) * Math.cos(pitch),
      -Math.sin(pitch),
      Math.cos(yaw) * Math.cos(pitch),
    );
  }

  teleport(position) {
    const { yaw, pitch } = this;
    this.position = position.clone();
    this.#awaitsTeleport = true;
    this.#uncheckedTurns = 2; // mineflayer echoes the yaw and then wraps it, which no plugin can help
    this.referee.send('position', {
      ...position,
      yaw,
      pitch,
      flags: 0,
      teleportId: ++this.#teleportId,
    });
  }

  confirmTeleport({ teleportId }) {
    if (teleportId === this.#teleportId) this.#awaitsTeleport = false;
  }

  turn({ yaw, pitch }) {
    if (this.#awaitsTeleport) return;
    if (this.#uncheckedTurns-- <= 0 && Math.abs(yaw - this.yaw) > YAW_JUMP)
      this.referee.foul('yaw jump', `from ${this.yaw} to ${yaw}`);
    if (Math.abs(pitch) > 90.001) this.referee.foul('bad pitch', pitch);
    Object.assign(this, { yaw, pitch });
  }

  /** `packet` has `onGround`, and a position unless the player has not moved. */
  move(packet) {
    const from = this.position;
    const to = packet.x === undefined ? from : new Vec3(packet.x, packet.y, packet.z);
    // Before 1.9 a client confirms a teleport by repeating the position.
    if (this.referee.registry.isOlderThan('1.9') && to.equals(from)) this.#awaitsTeleport = false;
    if (this.#awaitsTeleport) return;
    if (to.distanceTo(from) > LONGEST_MOVE || this.#hasNewCollision(from, to)) {
      this.referee.foul('set back', `on the way to ${to}`);
      return this.teleport(from);
    }
    this.#isFloating = to.y - from.y >= -0.03125 && this.#hasNoBlocksAround(to);
    Object.assign(this, { position: to, onGround: packet.onGround });
    this.referee.vitals.move(to.minus(from));
  }

  /** A shape of one box has no tolerance where the player goes, but has where the player was. */
  #hasNewCollision(from, to) {
    if (from.equals(to)) return false;
    const [before, after] = [this.boxAt(from), this.boxAt(to)];
    const tolerance = this.level.isNumeric ? OLD_TOLERANCE : this.referee.isPaper ? 0 : 1e-5;
    for (const { cell, boxes } of this.level.solidsNear(after)) {
      if (this.level.blockAt(cell).name === 'scaffolding') continue; // solid only from above
      const slack = Math.max(tolerance, boxes.length > 1 ? EPSILON : 0);
      const touches = (box, by) => boxes.some((solid) => overlaps(box, solid, by));
      if (touches(after, slack) && !touches(before, Math.max(slack, EPSILON))) return true;
    }
    return false;
  }

  #hasNoBlocksAround(position) {
    const box = this.boxAt(position);
    box[1] -= 0.55;
    return [...cellsIn(box, 0.0625)].every((cell) => this.level.blockAt(cell).name.endsWith('air'));
  }

  /** The cell of the block that carries the player, nearest the centre of the feet. */
  get support() {
    const sole = this.boxAt()
      .with(4, this.position.y)
      .with(1, this.position.y - 1e-6);
    const distance = (cell) => cell.offset(0.5, 0.5, 0.5).distanceTo(this.position);
    const cells = [...this.level.solidsNear(sole)]
      .filter(({ boxes }) => boxes.some((solid) => overlaps(sole, solid, EPSILON)))
      .map(({ cell }) => cell);
    return cells.sort((a, b) => distance(a) - distance(b))[0];
  }

  tick() {
    const { referee } = this;
    const mayFloat = referee.mayFly || referee.effects.has('Levitation');
    this.#floatingTicks = this.#isFloating && !mayFloat ? this.#floatingTicks + 1 : 0;
    if (this.#floatingTicks === MOST_FLOATING_TICKS) referee.foul('floating');
    if (!referee.registry.isOlderThan('1.14')) this.pose = this.#choosePose();
  }

  /** A player who does not fit crouches, or else crawls. */
  #choosePose() {
    const { standing, crouching, swimming } = POSES;
    const wetPoint = this.pose === swimming ? this.position : this.eyes;
    const swims = this.sprinting && !this.flying && isWater(this.level.blockAt(wetPoint));
    const wanted = swims ? swimming : this.sneaking && !this.flying ? crouching : standing;
    const fits = (pose) => !this.level.collides(this.boxAt(this.position, pose));
    return [wanted, crouching, swimming].find(fits) ?? this.pose;
  }
}
