// Carrying out the follower's commands with mineflayer's keys and hands.
import type { C } from '../binding/index.js';
import { waterBucket } from './bot-state.js';
import { withMembers, type Bot } from './bot.js';
import { predictBlock } from './client-physics.js';
import { bestHarvestTool } from './dig-time.js';
import { Dig } from './dig.js';
import { asVec3, type XYZCoordinates } from './move.js';
import type { Block, Item, Movements } from './movements.js';

const KEYS = ['forward', 'back', 'left', 'right', 'jump', 'sprint', 'sneak'] as const;
const DEGREES = 180 / Math.PI;

/** From mineflayer's yaw, which is in radians and turns the other way. */
export const asGameYaw = (yaw: number) => 180 - yaw * DEGREES;

/** mineflayer's types may name another release of vec3. */
type Point = Block['position'];
const asPoint = (at: XYZCoordinates) => asVec3(at) as Point;

export type JobState = 'running' | 'done' | 'failed';

/** One action, and how the client is getting on with it. */
interface Job {
  action: C.ww_action;
  state: JobState;
  dig?: Dig;
}

/** `placeBlock` always clicks the middle of the face. */
function placeAt(bot: Bot, block: Block, face: Point, delta: Point): Promise<void> {
  const { _placeBlockWithOptions: place } = bot as unknown as {
    _placeBlockWithOptions?: (block: Block, face: Point, options: object) => Promise<void>;
  };
  const answer = place?.(block, face, { delta, swingArm: 'right' }) ?? bot.placeBlock(block, face);
  return predictBlock(bot, block.position.plus(face), answer);
}

export class Actuators {
  holdsKeys = false;
  /** The job that was begun last, even if it has been dropped. */
  lastJob?: Job;
  #job?: Job;
  /** While a tool is being taken in hand ahead of its dig. */
  #equipping?: Promise<void>;

  constructor(
    private readonly bot: Bot,
    private readonly onError: (action: C.ww_action, error: unknown) => void,
  ) {}

  get work(): C.ww_action['kind'] {
    return this.#job?.action.kind ?? 'none';
  }

  /** An item that is being taken in hand leaves the inventory for a moment. */
  get mayBeEquipping(): boolean {
    return Boolean(this.#job ?? this.#equipping);
  }

  get workState(): JobState | undefined {
    return this.#job?.state;
  }

  apply(command: C.ww_command, movements: Movements): void {
    const { action } = command;
    this.#look(command);
    this.#press(command.controls);
    if (action.kind === 'none' || action.begin) this.#dropJob();
    if (command.upcoming.kind === 'dig') this.#equipAhead(command.upcoming.cell);
    if (!action.begin) return;
    this.#job = this.lastJob = { action, state: 'running' };
    void this.#run(this.#job, movements);
  }

  /** Before the follower's tick, which then sees a block that has broken. */
  advanceDig(): void {
    this.#job?.dig?.advance();
  }

  /** While a goal stands that is reached or out of reach. On dry land the user has the keys. */
  treadWater(command: C.ww_command): void {
    const { controls } = command;
    if (controls.forward || controls.back || controls.left || controls.right) this.#look(command);
    if (this.holdsKeys || KEYS.some((key) => controls[key])) this.#press(controls);
  }

  release(): void {
    this.#dropJob();
    this.holdsKeys = false;
    this.bot.clearControlStates();
  }

  #look({ yaw, pitch }: C.ww_command): void {
    void this.bot.look((180 - yaw) / DEGREES, -pitch / DEGREES, true);
  }

  #press(controls: C.ww_controls): void {
    for (const key of KEYS) this.bot.setControlState(key, controls[key]);
    this.holdsKeys = KEYS.some((key) => controls[key]);
  }

  #dropJob(): void {
    const dig = this.#job?.dig;
    this.#job = undefined;
    dig?.stop();
  }

  /** Before 1.17 that waits for the server. If it fails, the dig tries again and reports why. */
  #equipAhead(cell: XYZCoordinates): void {
    const block = this.mayBeEquipping ? null : this.bot.blockAt(asPoint(cell));
    const item = block && this.#toolFor(block);
    if (!item || item === this.bot.heldItem) return;
    const done = () => void (this.#equipping = undefined);
    this.#equipping = this.bot.equip(item, 'hand').then(done, done);
  }

  async #run(job: Job, movements: Movements): Promise<void> {
    try {
      await this.#perform(job, movements);
      job.state = 'done';
    } catch (error) {
      const wasStoppedHere = job !== this.#job && job.action.kind === 'dig';
      job.state = wasStoppedHere ? 'done' : 'failed';
      if (!wasStoppedHere) this.onError(job.action, error);
    }
  }

  async #perform(job: Job, movements: Movements): Promise<void> {
    const { bot } = this;
    const { kind, clicked, point } = job.action;
    if (this.#equipping) {
      await this.#equipping;
      if (this.#job !== job) return;
    }
    if (kind === 'hold-bucket' || kind === 'pour' || kind === 'scoop') return this.#useBucket(kind);
    const [block, face] = [bot.blockAt(asPoint(clicked)), asPoint(job.action.face)];
    if (!block) throw new Error('its chunk is not loaded');
    const cursor = asPoint(point).minus(block.position);
    if (kind === 'use') return this.#click(() => bot.activateBlock(block, face, cursor));
    const item = kind === 'dig' ? this.#toolFor(block) : movements.getScaffoldingItem();
    if (!item && kind === 'place') throw new Error('there is no block to place');
    if (item && item !== bot.heldItem) await bot.equip(item, 'hand');
    if (this.#job !== job) return;
    // Before 1.17 equipping waits for the server, and a jump may be over by then. The follower
    // tries again, whereas a refused click would look like protected land.
    if (kind === 'place' && bot.entity.position.floored().equals(asPoint(job.action.cell))) return;
    const dig = (job.dig = kind === 'dig' ? new Dig(bot, block) : undefined);
    await this.#click(() => dig?.begin(face) ?? placeAt(bot, block, face, cursor));
  }

  async #useBucket(kind: C.ww_action['kind']): Promise<void> {
    const { bot } = this;
    if (kind !== 'hold-bucket') {
      await Promise.resolve(); // until mineflayer has sent this tick's position and look
      bot.activateItem();
      // A bucket acts at once, and physics-util slows a bot for as long as this is set.
      bot.usingHeldItem = false;
      return;
    }
    const bucket = waterBucket(bot);
    if (!bucket) throw new Error('there is no water bucket');
    if (bucket !== bot.heldItem) await bot.equip(bucket, 'hand');
  }

  /** mineflayer's calls begin by asking the bot to look at the block, which would wrap the yaw. The
   * follower has aimed already. */
  #click(call: () => Promise<void>): Promise<void> {
    return withMembers(this.bot, { lookAt: async () => {} }, call);
  }

  /** In creative mode any item breaks a block at once, except a sword, which breaks none. */
  #toolFor(block: Block): Item | null {
    const { bot } = this;
    if (bot.game.gameMode !== 'creative') return bestHarvestTool(bot, block);
    const breaksBlocks = (item: Item | null) => !/(sword|trident|mace)$/.test(item?.name ?? '');
    return breaksBlocks(bot.heldItem) ? null : (bot.inventory.items().find(breaksBlocks) ?? null);
  }
}
