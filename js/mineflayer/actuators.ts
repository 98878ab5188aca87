// Carrying out the follower's commands with mineflayer's keys and hands.
import type { Bot } from 'mineflayer';

import type { C } from '../binding/index.js';
import { asVec3, type XYZCoordinates } from './move.js';
import type { Block, Item, Movements } from './movements.js';
import { enchantmentLevel } from './bot-state.js';

const KEYS = ['forward', 'back', 'left', 'right', 'jump', 'sprint', 'sneak'] as const;

/** mineflayer's types may name another release of vec3. */
const asPoint = (at: XYZCoordinates) => asVec3(at) as Block['position'];

function digTime(bot: Bot, block: Block, item: Item | null): number {
  const enchantments = [{ name: 'efficiency', lvl: enchantmentLevel(bot, item, 'efficiency') }];
  return block.digTime(item?.type ?? null, false, false, false, enchantments, bot.entity.effects);
}

/** Of items that are equally fast, the one in hand. */
export function bestHarvestTool(bot: Bot, block: Block): Item | null {
  let [best, least] = [null as Item | null, Infinity];
  for (const item of bot.inventory.items()) {
    const time = digTime(bot, block, item);
    if (time < least || (time === least && best && item === bot.heldItem))
      [best, least] = [item, time];
  }
  return best;
}

export class Actuators {
  holdsKeys = false;
  #job?: C.ww_action;

  constructor(private readonly bot: Bot) {}

  get work(): C.ww_action['kind'] {
    return this.#job?.kind ?? 'none';
  }

  apply({ controls, action }: C.ww_command, movements: Movements): void {
    const { x, y, z } = controls.look;
    void this.bot.look(Math.atan2(-x, -z), Math.atan2(y, Math.hypot(x, z)), true);
    for (const key of KEYS) this.bot.setControlState(key, controls[key]);
    this.holdsKeys = KEYS.some((key) => controls[key]);
    if (action.kind === 'none' || action.begin) this.#dropJob();
    if (!action.begin) return;
    this.#job = action;
    // A job that fails leaves its block unchanged, which is how the follower hears of it.
    this.#work(action, movements).catch(() => {});
  }

  release(): void {
    this.#dropJob();
    this.holdsKeys = false;
    this.bot.clearControlStates();
  }

  #dropJob(): void {
    const job = this.#job;
    this.#job = undefined;
    if (job?.kind === 'dig' && this.bot.targetDigBlock?.position.equals(asPoint(job.cell)))
      this.bot.stopDigging();
  }

  async #work(job: C.ww_action, movements: Movements): Promise<void> {
    const { bot } = this;
    const [block, face] = [bot.blockAt(asPoint(job.clicked)), asPoint(job.face)];
    if (!block) return;
    if (job.kind === 'use') return bot.activateBlock(block, face);
    const item = job.kind === 'dig' ? this.#toolFor(block) : movements.getScaffoldingItem();
    if (item && item !== bot.heldItem) await bot.equip(item, 'hand');
    if (this.#job !== job) return;
    if (job.kind === 'dig') await bot.dig(block, true, face);
    else if (item) await bot.placeBlock(block, face);
  }

  /** In creative mode any item breaks a block at once, except a sword, which breaks none. */
  #toolFor(block: Block): Item | null {
    const { bot } = this;
    if (bot.game.gameMode !== 'creative') return bestHarvestTool(bot, block);
    const breaksBlocks = (item: Item | null) => !item?.name.endsWith('sword');
    return breaksBlocks(bot.heldItem) ? null : (bot.inventory.items().find(breaksBlocks) ?? null);
  }
}
