// An independent judge of routes. It knows nothing of Wendway's physics or follower: for each move
// it searches a small family of key presses, in prismarine-physics, for one that takes a player from
// rest at the centre of the cell before to a halt in the cell, unhurt.
import { Vec3 } from 'vec3';

import { NO_KEYS, playerAt } from './prismarine.js';

const LONGEST_MOVE = 160;
const HARMFUL = /^(lava|fire|soul_fire|cactus|sweet_berry_bush|powder_snow|wither_rose)$/;
const WET = /^(water|kelp|kelp_plant|seagrass|tall_seagrass|bubble_column)$/;
const UNSIMULATED = /^(scaffolding|(twisting|weeping|cave)_vines)/;

/** Every way to press the keys, the plainest first. */
const STYLES = [];
for (const runUp of [0, 4, 8])
  for (const aside of [0, 0.25, -0.25])
    for (const jumpAt of [Infinity, 'rising', 0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12])
      for (const sprint of [false, true])
        for (const caution of [2, 0, 6]) STYLES.push({ runUp, aside, jumpAt, sprint, caution });
// A swimmer gets onto a ladder overhead by leaning against it.
for (const lean of [-1, 1].flatMap((side) => [new Vec3(side, 0, 0), new Vec3(0, 0, side)]))
  STYLES.push({ ...STYLES[0], jumpAt: 'rising', lean });

function* blocksAround(stage, { x, y, z }) {
  for (const dy of [0.001, 0.9, 1.799])
    for (const dx of [-0.299, 0.299])
      for (const dz of [-0.299, 0.299]) yield stage.getBlock(new Vec3(x + dx, y + dy, z + dz));
}

const isClimbing = (stage, { pos }) => /^(ladder|vine)$/.test(stage.getBlock(pos).name);

/** prismarine-physics deals no damage, so this keeps the game's rules for it. */
export function isHurt(stage, player, drop) {
  const around = [...blocksAround(stage, player.pos)];
  const soft = around.some((block) => WET.test(block.name) || block.isWaterlogged);
  player.fall = soft || isClimbing(stage, player) ? 0 : (player.fall ?? 0) + Math.max(drop, 0);
  if (around.some((block) => HARMFUL.test(block.name))) return true;
  if (!player.onGround) return false;
  const floor = stage.getBlock(player.pos.offset(0, -0.2, 0)).name;
  const hurt = floor === 'magma_block' || (player.fall > 3.000001 && floor !== 'slime_block');
  player.fall = 0;
  return hurt;
}

function press(stage, player, from, to, style, tick) {
  const along = to.minus(from);
  const backing = tick < style.runUp;
  const aim = backing ? from.minus(along) : to.clone();
  if (tick < style.runUp + 6) aim.translate(along.z * style.aside, 0, -along.x * style.aside);
  if (style.lean && player.pos.y < to.y) aim.add(style.lean);
  const miss = aim.minus(player.pos).minus(player.vel.scaled(backing ? 0 : style.caution));
  const held = player.isInWater || isClimbing(stage, player);
  const below = player.pos.y < to.y + (held && !player.onGround ? 0.1 : -0.01);
  const leaps = style.jumpAt === 'rising' ? below : tick === style.runUp + style.jumpAt;
  player.yaw = Math.atan2(-miss.x, -miss.z);
  player.control = {
    ...NO_KEYS,
    forward: Math.hypot(miss.x, miss.z) > 0.08,
    jump: leaps || (held && below),
    sprint: style.sprint && !backing,
    sneak: backing && player.onGround,
  };
}

function hasArrived(stage, player, to) {
  const { pos, vel } = player;
  if (Math.hypot(pos.x - to.x, pos.z - to.z) > 0.2 || Math.hypot(vel.x, vel.z) > 0.1) return false;
  if (player.onGround && Math.abs(pos.y - to.y) < 0.01) return true;
  return (player.isInWater || isClimbing(stage, player)) && Math.floor(pos.y) === Math.floor(to.y);
}

/** False, or whether the player slid along a wall. */
function works(stage, from, to, style, creative) {
  const player = playerAt(from.x, from.y, from.z, false);
  const probe = playerAt(from.x, from.y, from.z);
  stage.tick(probe);
  if (probe.onGround) Object.assign(player, playerAt(from.x, from.y, from.z));
  player.isInWater = probe.isInWater;
  let scraped = false;
  for (let tick = 0; tick < LONGEST_MOVE; tick++) {
    const before = player.pos.clone();
    press(stage, player, from, to, style, tick);
    stage.tick(player);
    if (isHurt(stage, player, before.y - player.pos.y) && !creative) return false;
    scraped ||= player.isCollidedHorizontally && player.pos.y >= to.y;
    if (hasArrived(stage, player, to)) return { scraped };
    const stalled = tick > style.runUp + 12 && before.distanceTo(player.pos) < 1e-4;
    if (stalled || player.pos.y < Math.min(from.y, to.y) - 2) return false;
  }
  return false;
}

const isStraight = ({ runUp, aside, lean, caution }) => !runUp && !aside && !lean && caution < 6;

/** 'plain' if a straight run makes the move with no jump, or with one at either of two ticks, and
 * needs no wall to turn it; 'hard' if only other keys do, of which it tries all if `thorough`. */
export function easeOfMove(stage, from, to, thorough) {
  // From the ground, holding jump would make several moves of one.
  const isHeld = isClimbing(stage, { pos: from }) || WET.test(stage.getBlock(from).name);
  const styles = STYLES.filter(({ jumpAt }) => isHeld || jumpAt !== 'rising');
  const isNext = Math.max(Math.abs(to.x - from.x), Math.abs(to.z - from.z)) <= 1;
  const working = [];
  for (const style of styles.filter(isStraight)) {
    const result = works(stage, from, to, style);
    if (!result) continue;
    const isBefore = ({ jumpAt, sprint }) => jumpAt === style.jumpAt - 1 && sprint === style.sprint;
    const isEasy = !Number.isFinite(style.jumpAt) || working.some(isBefore);
    if (isEasy && ((isNext && !isHeld) || !result.scraped)) return 'plain';
    working.push(style);
  }
  const others = thorough ? styles.filter(({ caution }) => caution === 2) : [];
  const isHard = working.length || others.some((style) => works(stage, from, to, style));
  return isHard ? 'hard' : undefined;
}

function swing(stage, at) {
  const block = stage.getBlock(at);
  if (!/door|gate/.test(block.name) || block.name.startsWith('iron'))
    throw new Error(`no hand can swing ${block.name} at ${at}`);
  const properties = { ...block.getProperties(), open: !block.getProperties().open };
  stage.setState(at, stage.Block.fromProperties(block.name, properties, 0).stateId);
  if (block.name.endsWith('_door') && properties.half === 'lower') swing(stage, at.offset(0, 1, 0));
}

const centreOf = ({ x, feet, z }) => new Vec3(x + 0.5, feet, z + 0.5);

/** The entries of `path`, as the command prints it, whose moves cannot be made. It edits `stage` as
 * the route says. Moves on blocks that prismarine-physics cannot climb are not judged. */
export function impossibleMoves(stage, path, { creative = false, sprint = true } = {}) {
  const styles = STYLES.filter((style) => sprint || !style.sprint);
  const stone = stage.registry.blocksByName.stone.defaultState;
  return path.slice(1).filter((entry, i) => {
    for (const cell of entry.use ?? []) swing(stage, new Vec3(...cell));
    for (const cell of entry.dig ?? []) stage.setState(new Vec3(...cell), 0);
    for (const cell of entry.place ?? []) stage.setState(new Vec3(...cell), stone);
    const [from, to] = [centreOf(path[i]), centreOf(entry)];
    const beside = [from, to, from.offset(0, -1, 0), to.offset(0, -1, 0)];
    if (beside.some((at) => UNSIMULATED.test(stage.getBlock(at).name))) return false;
    // A block that a player is in stops no jump, so a pillar's can be set beforehand too.
    return !styles.some((style) => works(stage, from, to, style, creative));
  });
}
