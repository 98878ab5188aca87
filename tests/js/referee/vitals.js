// What hurts the player, and what the player's feet spoil.
import { DOWN, cellsIn, isLava, isWater } from './level.js';

const FULL_AIR = 300;
const FREEZING_TICKS = 140;
const IMMUNE_TICKS = 10;
const SAFE_FALL = 3;
const CLIMBABLE = /^(ladder|vine|scaffolding|(weeping|twisting|cave)_vines(_plant)?)$/;
const STICKY = /^((cob)?web|sweet_berry_bush|powder_snow)$/;
const BURNING = /^(soul_)?fire$/;

export class Vitals {
  health = 20;
  food = 20;
  air = FULL_AIR;
  #fall = 0;
  #fireTicks = 0;
  #frozenTicks = 0;
  #immuneTicks = 0;
  #hasMoved = false;

  constructor(referee) {
    this.referee = referee;
    this.level = referee.level;
    this.body = referee.movement;
  }

  report() {
    this.referee.send('update_health', { health: this.health, food: this.food, foodSaturation: 5 });
  }

  hurt(cause, halfHearts) {
    const { referee } = this;
    const isSpared = referee.gameMode === 'creative' && cause !== 'void';
    if (halfHearts <= 0 || isSpared || this.#immuneTicks > 0 || this.health <= 0) return;
    this.health = Math.max(this.health - halfHearts, 0);
    this.#immuneTicks = IMMUNE_TICKS;
    referee.foul(cause, `${halfHearts} half hearts`);
    this.report();
  }

  /** The cells that the body is in. */
  #cells() {
    return [...cellsIn(this.body.boxAt(), -1e-5)];
  }

  #isIn(isFluid) {
    return this.#cells().some((cell) => this.level.surfaceAt(cell, isFluid) > this.body.position.y);
  }

  #isClimbing() {
    const block = this.level.blockAt(this.body.position);
    if (CLIMBABLE.test(block.name)) return true;
    const below = this.level.blockAt(this.body.position.plus(DOWN));
    const [hatch, ladder] = [block.getProperties(), below.getProperties()];
    const isOpen = block.name.endsWith('trapdoor') && `${hatch.open}` === 'true';
    return isOpen && below.name === 'ladder' && hatch.facing === ladder.facing;
  }

  /** After each move that the server accepts. */
  move(step) {
    const { body, level, referee } = this;
    this.#hasMoved ||= Math.max(Math.abs(step.x), Math.abs(step.z)) >= 0.003;
    const isHeld =
      this.#isIn(isWater) ||
      this.#cells().some((cell) => STICKY.test(level.blockAt(cell).name)) ||
      referee.effects.has('SlowFalling') ||
      body.flying;
    this.#fall = isHeld || step.y > 0 ? 0 : this.#fall - step.y;
    if (body.onGround && this.#fall > 0) this.#land(this.#fall);
    if (body.onGround || this.#isClimbing()) this.#fall = 0;
  }

  #land(fall) {
    const { body, level, referee } = this;
    const cell = body.support?.clone();
    if (!cell) return;
    // A block under a carpet or thin snow still takes the fall.
    cell.y = Math.min(cell.y, Math.floor(body.position.y - 0.2));
    const block = level.blockAt(cell);
    if (block.name === 'farmland' && fall > 0.5) {
      referee.foul('trampled', `farmland at ${cell}`);
      referee.setBlock(cell, 'dirt');
    }
    this.hurt('fall', this.#fallDamage(block, fall));
  }

  #fallDamage(block, fall) {
    const { referee } = this;
    const safe = SAFE_FALL + (referee.effects.get('JumpBoost') ?? 0) + 1e-6;
    if (/^slime(_block)?$/.test(block.name) && !this.body.sneaking) return 0;
    if (/(^|_)bed$/.test(block.name)) return Math.ceil(fall / 2 - safe);
    const { thickness, vertical_direction: direction } = block.getProperties();
    if (thickness === 'tip' && direction === 'up') return Math.ceil(2 * (fall + 2 - safe));
    if (!/^(hay|honey)_block$/.test(block.name)) return Math.ceil(fall - safe);
    const round = referee.registry.isOlderThan('1.21.5') ? Math.ceil : Math.floor;
    return round(0.2 * (fall - safe));
  }

  tick() {
    this.#immuneTicks--;
    const blocks = this.#cells().map((cell) => this.level.blockAt(cell));
    this.#burn(blocks);
    this.#touch(blocks);
    this.#breathe();
    if (this.body.onGround) this.#tread();
    if (this.body.position.y < this.referee.bottom - 64) this.hurt('void', 4);
    this.#hasMoved = false;
  }

  #burn(blocks) {
    if (this.referee.effects.has('FireResistance')) return;
    const isLit = (block) => block.name.endsWith('campfire') && block.getProperties().lit;
    if (this.#isIn(isLava)) {
      this.#fireTicks = 300;
      this.hurt('burn', 4);
    } else if (blocks.some((block) => BURNING.test(block.name))) {
      // A player catches fire after a second in it.
      this.#fireTicks = this.#fireTicks > 0 || this.#fireTicks <= -20 ? 160 : this.#fireTicks - 1;
      this.hurt('burn', 1);
    } else if (blocks.some(isLit)) this.hurt('burn', 1);
    else if (this.#fireTicks <= 0 || this.#isIn(isWater)) this.#fireTicks = 0;
    else if (this.#fireTicks-- % 20 === 0) this.hurt('burn', 1);
  }

  #touch(blocks) {
    const has = (name) => blocks.find((block) => block.name === name);
    if (has('cactus')) this.hurt('cactus', 1);
    if (has('wither_rose')) this.hurt('wither', 1);
    if (this.#hasMoved && has('sweet_berry_bush')?.getProperties().age > 0) this.hurt('berries', 1);
    this.#frozenTicks = has('powder_snow')
      ? this.#frozenTicks + 1
      : Math.max(this.#frozenTicks - 2, 0);
    if (this.#frozenTicks >= FREEZING_TICKS && this.referee.ticks % 40 === 0)
      this.hurt('frozen', 1);
  }

  #breathe() {
    const { level, referee } = this;
    const { eyes } = this.body;
    const block = level.blockAt(eyes);
    if (`${block.shapes}` === '0,0,0,1,1,1' && !block.transparent) this.hurt('suffocation', 1);
    const isUnder =
      level.surfaceAt(eyes.floored(), isWater) > eyes.y && block.name !== 'bubble_column';
    const needsAir = referee.gameMode !== 'creative' && !referee.effects.has('WaterBreathing');
    const before = this.air;
    this.air = isUnder && needsAir ? this.air - 1 : Math.min(this.air + 4, FULL_AIR);
    if (this.air === -20) {
      this.air = 0;
      this.hurt('drowning', 2);
    }
    const metadata = [{ key: 1, type: 1, value: this.air }];
    if (this.air !== before)
      referee.send('entity_metadata', { entityId: referee.playerId, metadata });
  }

  #tread() {
    const { body, referee } = this;
    const cell = body.support;
    const name = cell ? this.level.blockAt(cell).name : '';
    if (/sculk_(shrieker|sensor)$/.test(name)) referee.foul('trigger', `${name} at ${cell}`);
    if (body.sneaking) return;
    if (name === 'turtle_egg') referee.foul('trampled', `${name} at ${cell}`);
    if (/^magma(_block)?$/.test(name) && !referee.effects.has('FireResistance'))
      this.hurt('burn', 1);
  }
}
