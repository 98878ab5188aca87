// What blocks do by themselves: doors, plates and wires, falling sand and flowing fluids.
import {
  DOWN,
  SIDES,
  UP,
  cellsIn,
  depthOf,
  isDoor,
  isLava,
  isReplaceable,
  isWater,
  moved,
  neighboursOf,
  overlaps,
} from './level.js';

const SWINGS = /(door|gate)$/;
const FALLS = /^((red_|suspicious_)?sand|(suspicious_)?gravel|\w*concrete_powder|\w*anvil)$/;
const PLATE = [1 / 16, 0, 1 / 16, 15 / 16, 0.25, 15 / 16];
const WIRE = [0, 1 / 16, 0, 1, 2.5 / 16, 1];
const HOLD_TICKS = 20;
const DUST_REACH = 15;
const LONGEST_WIRE = 40;
const FLUIDS = [
  { name: 'water', isFluid: isWater, ticks: 5, drop: 1 },
  { name: 'lava', isFluid: isLava, ticks: 30, drop: 2 },
];

export const swings = (block) => SWINGS.test(block.name);

export class Mechanisms {
  #pressed = new Set();

  constructor(referee) {
    this.referee = referee;
    this.level = referee.level;
  }

  /** Opens or shuts a door, gate or trapdoor. Without `open` it does the opposite of how it stands. */
  swing(cell, open) {
    const { level, referee } = this;
    const block = level.blockAt(cell);
    const foot = isDoor(block) && block.getProperties().half === 'upper' ? cell.plus(DOWN) : cell;
    if (level.isNumeric) {
      const state = level.stateAt(foot);
      return referee.setBlock(foot, (open ?? !(state & 4)) ? state | 4 : state & ~4);
    }
    const changes = { open: open ?? !block.getProperties().open };
    for (const half of isDoor(block) ? [foot, foot.plus(UP)] : [foot])
      if (level.blockAt(half).name === block.name)
        referee.setBlock(half, level.withProperties(level.blockAt(half), changes));
  }

  #isTouched(cell) {
    const { name } = this.level.blockAt(cell);
    const area = name.endsWith('pressure_plate') ? PLATE : name === 'tripwire' ? WIRE : null;
    return area && overlaps(moved(area, cell), this.referee.movement.boxAt());
  }

  tick() {
    for (const cell of cellsIn(this.referee.movement.boxAt()))
      if (this.#isTouched(cell) && !this.#pressed.has(`${cell}`)) this.#press(cell);
  }

  /** A plate that only opens a door is meant to be trodden on. */
  #press(cell) {
    const { level, referee } = this;
    const { name } = level.blockAt(cell);
    const powered = this.#poweredBy(name === 'tripwire' ? this.#hooksOf(cell) : [cell]);
    const doors = powered.filter((at) => swings(level.blockAt(at)));
    if (powered.some((at) => level.blockAt(at).name === 'tnt'))
      referee.foul('tnt', `by ${name} at ${cell}`);
    else if (!doors.length) referee.foul('trigger', `${name} at ${cell}`);
    const setPower = (on) => {
      const block = level.blockAt(cell);
      if (!level.isNumeric && 'powered' in block.getProperties())
        referee.setBlock(cell, level.withProperties(block, { powered: on }));
      for (const door of doors) this.swing(door, on);
    };
    const release = () => {
      if (this.#isTouched(cell)) return referee.after(HOLD_TICKS, release);
      this.#pressed.delete(`${cell}`);
      setPower(false);
    };
    this.#pressed.add(`${cell}`);
    setPower(true);
    referee.after(HOLD_TICKS, release);
  }

  #hooksOf(wire) {
    return SIDES.flatMap((side) => {
      let cell = wire;
      for (let i = 0; i < LONGEST_WIRE && this.level.blockAt(cell).name === 'tripwire'; i++)
        cell = cell.plus(side);
      return this.level.blockAt(cell).name === 'tripwire_hook' ? [cell, cell.plus(side)] : [];
    });
  }

  /** A source powers what is beside it and beside the block under it. Dust passes power on. */
  #poweredBy(sources) {
    const powered = new Map();
    for (let reach = 0; reach <= DUST_REACH && sources.length; reach++) {
      const cells = sources.flatMap((cell) => [cell, cell.plus(DOWN)].flatMap(neighboursOf));
      const fresh = cells.filter((cell) => !powered.has(`${cell}`) && powered.set(`${cell}`, cell));
      sources = fresh.filter((cell) => this.level.blockAt(cell).name === 'redstone_wire');
    }
    return [...powered.values()];
  }

  /** The game wakes a changed block and its six neighbours, and no others. */
  wake(changed) {
    const { level, referee } = this;
    for (const cell of [changed, ...neighboursOf(changed)]) {
      if (FALLS.test(level.blockAt(cell).name)) referee.after(2, () => this.#fall(cell));
      for (const fluid of FLUIDS)
        if (fluid.isFluid(level.blockAt(cell)))
          referee.after(fluid.ticks, () => this.#flow(cell, fluid));
    }
  }

  #fall(cell) {
    const { level, referee } = this;
    const block = level.blockAt(cell);
    const isOpen = (at) => at.y >= referee.bottom && isReplaceable(level.blockAt(at));
    if (!FALLS.test(block.name) || !isOpen(cell.plus(DOWN))) return;
    referee.foul('collapse', `${block.name} at ${cell}`);
    referee.change(cell, 'air');
    const landing = () => {
      let at = cell;
      while (isOpen(at.plus(DOWN))) at = at.plus(DOWN);
      return at;
    };
    const ticks = Math.ceil(Math.sqrt((2 * (cell.y - landing().y)) / 0.04));
    referee.after(ticks, () => referee.change(landing(), block.stateId));
  }

  /** Straight down if it can, else to every side. The game's fluids also seek out holes. */
  #flow(cell, { name, isFluid, drop }) {
    const { level, referee } = this;
    const [block, below] = [level.blockAt(cell), cell.plus(DOWN)];
    const isDry = (at) => at.y >= referee.bottom && level.blockAt(at).name.endsWith('air');
    const pour = (at, amount) => {
      if (name === 'lava') referee.foul('lava let in', at);
      referee.change(at, `${name}[level=${amount}]`);
    };
    if (!isFluid(block)) return;
    if (isDry(below)) return pour(below, 8);
    const isFalling =
      block.name.endsWith(name) && block.metadata > 0 && isFluid(level.blockAt(below));
    if (isFalling || depthOf(block) + drop > 7) return;
    for (const side of SIDES)
      if (isDry(cell.plus(side))) pour(cell.plus(side), depthOf(block) + drop);
  }
}
