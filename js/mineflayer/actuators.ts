// Carrying out the follower's commands with mineflayer's keys and hands.
import type { C } from '../binding/index.js';
import type { Bot } from './bot.js';
import { bestHarvestTool, digTime } from './dig-time.js';
import { asVec3, type XYZCoordinates } from './move.js';
import type { Block, Item, Movements } from './movements.js';

const KEYS = ['forward', 'back', 'left', 'right', 'jump', 'sprint', 'sneak'] as const;
const TURN = 2 * Math.PI;

/** mineflayer's types may name another release of vec3. */
const asPoint = (at: XYZCoordinates) => asVec3(at) as Block['position'];

/** One action, and how the client is getting on with it. */
interface Job {
  action: C.ww_action;
  state: 'running' | 'done' | 'failed';
}

export class Actuators {
  holdsKeys = false;
  /** The job that was begun last, even if it has been dropped. */
  lastJob?: Job;
  #job?: Job;

  constructor(
    private readonly bot: Bot,
    private readonly onError: (action: C.ww_action, error: unknown) => void,
  ) {}

  get work(): C.ww_action['kind'] {
    return this.#job?.action.kind ?? 'none';
  }

  get workState(): Job['state'] | undefined {
    return this.#job?.state;
  }

  apply({ controls, action }: C.ww_command, movements: Movements): void {
    this.#look(controls.look);
    for (const key of KEYS) this.bot.setControlState(key, controls[key]);
    this.holdsKeys = KEYS.some((key) => controls[key]);
    if (action.kind === 'none' || action.begin) this.#dropJob();
    if (!action.begin) return;
    this.#job = this.lastJob = { action, state: 'running' };
    void this.#run(this.#job, movements);
  }

  release(): void {
    this.#dropJob();
    this.holdsKeys = false;
    this.bot.clearControlStates();
  }

  /** Turns the short way round. A player's yaw never wraps, and anti-cheat plugins flag one that does. */
  #look({ x, y, z }: XYZCoordinates): void {
    const yaw = Math.atan2(-x, -z);
    const turns = Math.round((this.bot.entity.yaw - yaw) / TURN) || 0;
    void this.bot.look(yaw + turns * TURN, Math.atan2(y, Math.hypot(x, z)), true);
  }

  #dropJob(): void {
    const action = this.#job?.action;
    this.#job = undefined;
    if (action?.kind === 'dig' && this.bot.targetDigBlock?.position.equals(asPoint(action.cell)))
      this.bot.stopDigging();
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
    const { kind, clicked } = job.action;
    const [block, face] = [bot.blockAt(asPoint(clicked)), asPoint(job.action.face)];
    if (!block) throw new Error('its chunk is not loaded');
    if (kind === 'use') return this.#click(() => bot.activateBlock(block, face));
    const item = kind === 'dig' ? this.#toolFor(block) : movements.getScaffoldingItem();
    if (!item && kind === 'place') throw new Error('there is no block to place');
    if (item && item !== bot.heldItem) await bot.equip(item, 'hand');
    if (this.#job !== job) return;
    await this.#click(() =>
      kind === 'dig' ? bot.dig(block, true, face) : bot.placeBlock(block, face),
    );
  }

  /** mineflayer's calls begin by asking the bot to look at the block, which would wrap the yaw, and
   * how long a dig takes. The follower has aimed already, so both are answered here. */
  #click(call: () => Promise<void>): Promise<void> {
    const { bot } = this;
    const own = { lookAt: bot.lookAt, digTime: bot.digTime };
    Object.assign(bot, { lookAt: async () => {}, digTime: (block: Block) => digTime(bot, block) });
    try {
      return call();
    } finally {
      Object.assign(bot, own);
    }
  }

  /** In creative mode any item breaks a block at once, except a sword, which breaks none. */
  #toolFor(block: Block): Item | null {
    const { bot } = this;
    if (bot.game.gameMode !== 'creative') return bestHarvestTool(bot, block);
    const breaksBlocks = (item: Item | null) => !/(sword|trident|mace)$/.test(item?.name ?? '');
    return breaksBlocks(bot.heldItem) ? null : (bot.inventory.items().find(breaksBlocks) ?? null);
  }
}
