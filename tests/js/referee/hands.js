// Digging, using and placing, as `ServerPlayerGameMode` and Grim's checks judge them.
import { Vec3 } from 'vec3';

import { DOWN, FACES, UP, isDoor, isReplaceable, isWater, moved, overlaps } from './level.js';
import { swings } from './mechanisms.js';

const [START, ABORT, FINISH] = [0, 1, 2];
const REACH = 4.5;
const REACH_SLACK = 1;
const ENOUGH_PROGRESS = 0.7;
const HONEST_PROGRESS = 0.97;
const FATIGUE = [1, 0.3, 0.09, 0.0027, 0.00081];
const CUBE = [0, 0, 0, 1, 1, 1];
const HAS_A_USE =
  /(chest|barrel|furnace|smoker|_table|anvil|bed|button|lever|shulker_box|hopper|dispenser|dropper|note_?block|beacon|loom|stonecutter|grindstone|brewing_stand)$/;

const cellOf = ({ x, y, z }) => new Vec3(x, y, z);

export class Hands {
  /** The cells that the player has broken, and filled. */
  dug = [];
  placed = [];
  /** What breaking those takes at the least, on dry ground with the tools that were used. */
  digTicks = 0;
  /** How often protected land has refused work. */
  refusals = 0;
  #digging;

  constructor(referee) {
    this.referee = referee;
    this.level = referee.level;
    this.body = referee.movement;
  }

  #reaches(cell) {
    const { eyes } = this.body;
    const nearest = eyes.max(cell).min(cell.offset(1, 1, 1));
    if (nearest.distanceTo(eyes) <= REACH + REACH_SLACK) return true;
    this.referee.foul('out of reach', cell);
    return false;
  }

  #mayChange(cell) {
    const { referee } = this;
    if (referee.gameMode !== 'adventure' && !referee.isProtected(cell)) return true;
    this.refusals++;
    return false;
  }

  /** The share of a block that one tick of digging breaks. */
  #progressOn(block, slowdown = this.#slowdown()) {
    const { registry, effects, inventory, gameMode } = this.referee;
    const { held } = inventory;
    if (gameMode === 'creative') return held?.name.endsWith('sword') ? 0 : 1;
    if (block.hardness === null || block.hardness < 0) return 0;
    // minecraft-data files ores under the tools that are wrong for them, and loses their speeds.
    const material = block.material?.startsWith('incorrect_for')
      ? 'mineable/pickaxe'
      : block.material;
    let speed = registry.materials[material]?.[held?.type] ?? 1;
    if (speed > 1 && held.efficiency) speed += held.efficiency ** 2 + 1;
    speed *= 1 + 0.2 * (effects.get('Haste') ?? 0);
    speed *= FATIGUE[Math.min(effects.get('MiningFatigue') ?? 0, 4)];
    const harvests = !block.harvestTools || block.harvestTools[held?.type];
    return speed / slowdown / block.hardness / (harvests ? 30 : 100);
  }

  #slowdown() {
    const { eyes, onGround } = this.body;
    return (this.level.surfaceAt(eyes.floored(), isWater) > eyes.y ? 5 : 1) * (onGround ? 1 : 5);
  }

  tick() {
    const digging = this.#digging;
    if (digging) digging.progress += this.#progressOn(this.level.blockAt(digging.cell));
  }

  dig({ status, location }) {
    const { level, referee } = this;
    const cell = cellOf(location);
    if (status === ABORT) this.#digging = undefined;
    if (status !== START && status !== FINISH) return;
    const block = level.blockAt(cell);
    if (block.name.endsWith('air')) return;
    if (!this.#reaches(cell) || (status === START && !this.#mayChange(cell)))
      return referee.resend(cell);
    const progress = this.#progressOn(block);
    if (status === START) {
      this.#digging = { cell, since: referee.ticks, progress: 0 };
      if (progress >= 1) this.#break(cell);
    } else if (!this.#digging?.cell.equals(cell) || progress === 0) referee.resend(cell);
    else this.#finish(cell, progress, referee.ticks - this.#digging.since + 1);
  }

  /** A client that finishes early gets the block back until its time has come. The game's server
   * takes the last tick's speed for them all, but Cuberite's check adds them up as a client does. */
  #finish(cell, progress, ticks) {
    const { referee } = this;
    if (this.#digging.progress + progress < HONEST_PROGRESS) referee.foul('fast dig', cell);
    if (progress * ticks >= ENOUGH_PROGRESS) return this.#break(cell);
    referee.foul('early dig', `${this.level.blockAt(cell).name} at ${cell}`);
    referee.resend(cell);
    referee.after(Math.ceil(1 / progress) - ticks, () => this.#break(cell));
  }

  #break(cell) {
    const { level, referee } = this;
    const block = level.blockAt(cell);
    this.#digging = undefined;
    this.dug.push(cell);
    const progress = this.#progressOn(block, 1);
    if (progress < 1) this.digTicks += Math.ceil(1 / progress - 1e-6);
    referee.change(cell, isWater(block) ? 'water' : 'air');
    if (isDoor(block))
      referee.change(cell.plus(block.getProperties().half === 'upper' ? DOWN : UP), 'air');
  }

  /** Grim's PositionPlace: the eyes must not be behind the plane of the face. */
  #sees(cell, face) {
    const boxes = this.level.boxesAt(cell);
    const axis = face.toArray().findIndex(Boolean);
    const sides = (boxes.length ? boxes : [moved(CUBE, cell)]).flatMap((box) => [
      box[axis],
      box[axis + 3],
    ]);
    const eye = this.body.eyes.toArray()[axis];
    const isInside = boxes.some((box) =>
      overlaps(box, moved([0, 0, 0, 0, 0, 0], this.body.eyes), -0.03),
    );
    return (
      isInside || (face.toArray()[axis] > 0 ? eye >= Math.max(...sides) : eye <= Math.min(...sides))
    );
  }

  click({ location, direction }) {
    const { level, referee } = this;
    if (direction < 0) return this.useItem({}); // before 1.9
    const [cell, face] = [cellOf(location), FACES[direction]];
    const block = level.blockAt(cell);
    if (!this.#reaches(cell)) return;
    if (!this.#sees(cell, face)) referee.foul('hidden face', `${face} of ${block.name} at ${cell}`);
    const byHand = swings(block) && !block.name.startsWith('iron');
    const skipsUse = this.body.sneaking && referee.inventory.held;
    if (byHand && skipsUse) referee.foul('sneaking use', `${block.name} at ${cell}`);
    if (byHand && !skipsUse) {
      if (referee.isProtected(cell)) this.refusals++;
      else referee.mechanisms.swing(cell);
    } else if (HAS_A_USE.test(block.name) && !skipsUse)
      referee.foul('opened', `${block.name} at ${cell}`);
    else if (!block.name.endsWith('air'))
      this.#place(isReplaceable(block) ? cell : cell.plus(face));
    for (const answered of [cell, cell.plus(face)]) referee.resend(answered);
  }

  #place(cell) {
    const { level, referee } = this;
    const name = referee.inventory.held?.name;
    if (!referee.registry.blocksByName[name] || !isReplaceable(level.blockAt(cell))) return;
    if (overlaps(moved(CUBE, cell), this.body.boxAt(), 1e-7) || !this.#mayChange(cell)) return;
    this.placed.push(cell);
    level.setState(cell, referee.stateOf(name));
    referee.mechanisms.wake(cell);
    referee.inventory.spendHeld();
  }

  /** Buckets act along the line of sight, which from 1.21 comes with the packet. */
  useItem({ rotation }) {
    const { body, level, referee } = this;
    if (rotation && !referee.registry.isOlderThan('1.21'))
      body.turn({ yaw: rotation.x, pitch: rotation.y });
    const name = referee.inventory.held?.name;
    if (name !== 'bucket' && name !== 'water_bucket') return;
    let before = body.eyes.floored();
    for (let along = 0; along <= REACH; along += 0.01) {
      const point = body.eyes.plus(body.direction.scaled(along));
      const [cell, block] = [point.floored(), level.blockAt(point)];
      if (name === 'bucket' && block.name === 'water' && block.metadata === 0)
        return this.#useBucket(cell, 'air', 'water_bucket');
      if (level.boxesAt(cell).some((box) => overlaps(box, moved([0, 0, 0, 0, 0, 0], point))))
        return name === 'bucket' ? undefined : this.#pour(cell, before);
      before = cell;
    }
  }

  /** A block that can hold water takes it in. */
  #pour(cell, before) {
    const { level } = this;
    const block = level.blockAt(cell);
    if (block.isWaterlogged === false && block.getProperties().type !== 'double')
      this.#useBucket(cell, level.withProperties(block, { waterlogged: true }), 'bucket');
    else if (isReplaceable(level.blockAt(before))) this.#useBucket(before, 'water', 'bucket');
  }

  #useBucket(cell, block, bucket) {
    if (!this.#mayChange(cell)) return;
    this.referee.change(cell, block);
    this.referee.inventory.replaceHeld(bucket);
  }
}
