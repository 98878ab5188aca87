// Writes src/voxel/blocks/generated/ from npm's minecraft-data:  node scripts/blocks/generate.mjs
import { writeFileSync } from 'node:fs';
import minecraftData from 'minecraft-data';
import { behaviour, renames } from './behaviour.mjs';
import { colors } from './colors.mjs';

const GAME = '26.1';
const NAME_SLOTS = 4096;
const data = minecraftData(GAME);
const blocks = data.blocksArray;

/** Numbers distinct values in order of first sight. */
class Pool {
  /** @type {Map<string, number>} */
  numbers = new Map();

  /** @param {string} value */
  add(value) {
    if (!this.numbers.has(value)) this.numbers.set(value, this.numbers.size);
    return Number(this.numbers.get(value));
  }

  get values() {
    return [...this.numbers.keys()];
  }
}

/** @typedef {(typeof blocks)[number]} Block */
/** @typedef {Record<string, string>} Properties */

/** @param {Block} block @returns {{ name: string, values: string[] }[]} */
const propertiesOf = (block) =>
  (block.states ?? []).map(({ name, type, values }) => ({
    name,
    values: type === 'bool' ? ['true', 'false'] : (values ?? []).map(String),
  }));

/** Every state's properties, in order: the last property changes fastest. @param {Block} block */
const statesOf = (block) =>
  propertiesOf(block).reduce(
    (states, { name, values }) =>
      states.flatMap((state) => values.map((value) => ({ ...state, [name]: value }))),
    /** @type {Properties[]} */ ([{}]),
  );

/** Fills lines of 100 columns. @param {unknown[]} items */
function wrap(items, lineEnd = '') {
  const lines = `${items.join(', ')}, `.match(/\S.{0,92},(?= )|\S+/g) ?? [];
  return lines.map((line) => `    ${line}`).join(`${lineEnd}\n`);
}

/** @param {string} declaration @param {unknown[]} items */
const array = (declaration, items) => `const ${declaration} = {\n${wrap(items)}\n};\n`;

/** @param {unknown[]} fields */
const struct = (...fields) => `{${fields.join(',')}}`;

/** @param {string} file @param {string[]} parts */
function write(file, ...parts) {
  const notice = `/* Written by scripts/blocks/generate.mjs from minecraft-data (PrismarineJS, MIT licence),
 * for Minecraft ${GAME}. Do not edit. */\n/* clang-format off */`;
  const path = new URL(`../../src/voxel/blocks/generated/${file}`, import.meta.url);
  writeFileSync(path, [notice, ...parts].join('\n'));
}

// ---- Forms ----

const CUBE = '{{0,0,0},{32,32,32}}';
/** @type {string[]} */
const boxes = [];
/** @type {Map<string, number>} */
const firstBoxes = new Map();
const forms = new Pool();

/** @param {string[]} shape @param {string[]} traits @param {Record<string, unknown>} fields */
function addForm(shape, traits, fields = {}) {
  const key = shape.join();
  if (shape.length && !firstBoxes.has(key))
    firstBoxes.set(key, boxes.push(...shape) - shape.length);
  const all = new Set([...traits, ...(key ? ['SOLID'] : []), ...(key === CUBE ? ['CUBE'] : [])]);
  const flags =
    [...all]
      .sort()
      .map((trait) => `WW_TRAIT_${trait}`)
      .join('|') || 0;
  const { maxShift = 0, level = 0, speedPercent = 100, slipperiness = 600 } = fields;
  const first = firstBoxes.get(key) ?? 0;
  const numbers = [maxShift, level, speedPercent, slipperiness, fields.fallPercent ?? 100];
  return forms.add(struct(flags, first, shape.length, ...numbers));
}

/** @param {Block} block @param {Properties} state @param {number} index */
function formOf(block, state, index) {
  const gains = behaviour
    .filter(([names]) => names.test(block.name))
    .filter(([, needs]) => Object.entries(needs).every(([name, value]) => state[name] === value))
    .map(([, , gain]) => gain);
  const fields = Object.assign({}, ...gains);
  if (block.name === 'water' || block.name === 'lava') fields.level = state.level;

  // The source holds shifted blocks as they stand at 0,0: as far north-west as they go.
  const centring = [fields.maxShift ?? 0, 0, fields.maxShift ?? 0];
  /** @param {number[]} point */
  const corner = (point) => struct(...point.map((value, axis) => value * 32 + centring[axis]));
  /** @type {any} */
  const { blocks: shapeNumbers, shapes } = data.blockCollisionShapes;
  const numbers = shapeNumbers[block.name];
  /** @type {number[][]} */
  const shape = shapes[Array.isArray(numbers) ? numbers[index] : numbers];
  const corners = shape.map((box) => struct(corner(box.slice(0, 3)), corner(box.slice(3))));
  return addForm(
    corners,
    gains.flatMap(({ traits }) => traits?.split(' ') ?? []),
    fields,
  );
}

function writeForms() {
  boxes.push('{{0,0,0},{0,0,0}}'); // so that the empty shape has a number of its own
  addForm([], ['AIR', 'REPLACEABLE']);
  addForm([CUBE], []);
  addForm([CUBE], ['UNKNOWN']);
  // Blocks of one family have the same run of forms, which is spelt out once.
  const runs = new Pool();
  const states = blocks.map((block) => {
    const run = statesOf(block).map((state, index) => formOf(block, state, index));
    return run.length > 2 ? `R${runs.add(run.join())}` : run.join(', ');
  });
  write(
    'forms.c',
    '#include "voxel/blocks/forms.h"\n',
    array('ww_shape_box ww_shape_boxes[]', boxes),
    array('ww_block_form ww_forms[WW_FORM_COUNT]', forms.values),
    ...runs.values.map((run, i) => `#define R${i} \\\n${wrap(run.split(','), ' \\').slice(0, -1)}`),
    '',
    array('uint16_t ww_form_of_state[WW_STATE_COUNT]', states),
  );
}

// ---- Names ----

const TOOLS = ['hand', 'pickaxe', 'axe', 'shovel', 'hoe', 'sword', 'shears'];

/** @param {Block} block */
function diggingOf(block) {
  const material = block.material?.replace('incorrect_for_wooden_tool', 'mineable/pickaxe') ?? '';
  const tool = TOOLS.indexOf(/mineable\/(\w+)/.exec(material)?.[1] ?? 'hand');
  /** @param {string} item */
  const speed = (item) => data.materials[material]?.[data.itemsByName[item].id] ?? 1;
  const harvest = Object.keys(block.harvestTools ?? {}).map((id) => data.items[Number(id)].name);
  const kinds = harvest.reduce(
    (bits, item) => bits | (1 << TOOLS.indexOf(item.replace(/.*_/, ''))),
    0,
  );
  const tier = ['wooden', 'stone', 'iron', 'diamond'].findIndex((least) =>
    harvest.some((item) => item.startsWith(least)),
  );
  const hardness = block.diggable ? block.hardness : -1;
  const floats = [hardness, speed('wooden_sword'), speed('shears')].map((value) =>
    Number.isInteger(value) ? value : `${value}f`,
  );
  return struct(...floats, tool, kinds, Math.max(tier, 0));
}

/** The twin of name_hash in names.c. @param {string} name */
function nameHash(name) {
  const sum = [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) >>> 0, 0);
  return Math.imul(sum, 0x9e3779b1) >>> 20;
}

function nameSlots() {
  const slots = Array(NAME_SLOTS).fill(0);
  blocks.forEach((block, index) => {
    let slot = nameHash(block.name);
    while (slots[slot]) slot = (slot + 1) % NAME_SLOTS;
    slots[slot] = index + 1;
  });
  return slots;
}

function writeNames() {
  const properties = new Pool();
  const diggings = new Pool();
  /** @type {string[]} */
  const words = [];
  /** @type {Map<string, number>} */
  const firstWords = new Map();
  /** @param {{ name: string, values: string[] }} property */
  const addProperty = ({ name, values }) => {
    const key = values.join();
    if (!firstWords.has(key)) firstWords.set(key, words.push(...values) - values.length);
    return properties.add(struct(`"${name}"`, firstWords.get(key), values.length));
  };
  const types = blocks.map((block) => {
    const own = propertiesOf(block).map(addProperty);
    const color = colors.find(([pattern]) => pattern.test(block.name))?.[1].toString(16);
    const numbers = [
      block.minStateId,
      block.defaultState,
      diggings.add(diggingOf(block)),
      own.length,
    ];
    return struct(`"${block.name}"`, `0x${color}`, ...numbers, struct(own.join() || 0));
  });
  const oldNames = Object.entries(renames).map(([old, name]) =>
    struct(`"${old}"`, data.blocksByName[name].id),
  );
  write(
    'names.c',
    '#include "voxel/blocks/names.h"\n',
    array('ww_block_type ww_block_types[WW_TYPE_COUNT]', types),
    array('uint16_t ww_name_slots[WW_NAME_SLOTS]', nameSlots()),
    array('ww_old_name ww_old_names[WW_OLD_NAME_COUNT]', oldNames),
    array('ww_property ww_properties[]', properties.values),
    array(
      'ww_word ww_property_values[]',
      words.map((word) => `"${word}"`),
    ),
    array('ww_block_digging ww_diggings[]', diggings.values),
  );
}

// ---- Numeric ids ----

/** @param {string} text a state under its name in 1.13 */
function stateOfLegacy(text) {
  const [name, ...pairs] = text
    .replace('minecraft:', '')
    .split(/[[,\]]/)
    .filter(Boolean);
  const given = Object.fromEntries(pairs.map((pair) => pair.split('=')));
  const filled = name === 'cauldron' && given.level !== '0' ? 'water_cauldron' : name;
  const block =
    data.blocksByName[name === 'stone_slab' ? 'smooth_stone_slab' : (renames[name] ?? filled)];
  const states = statesOf(block);
  const wanted = { ...states[Number(block.defaultState) - Number(block.minStateId)] };
  for (const { name: property, values } of propertiesOf(block))
    if (values.includes(given[property])) wanted[property] = given[property];
  const index = states.findIndex((state) => JSON.stringify(state) === JSON.stringify(wanted));
  return Number(block.minStateId) + index;
}

function writeLegacy() {
  /** @type {Record<string, string>} */
  const legacy = /** @type {any} */ (minecraftData).legacy.pc.blocks;
  const metas = [...Array(16).keys()];
  const states = [...Array(256).keys()].flatMap((id) => {
    const texts = metas.map((meta) => legacy[`${id}:${meta}`]);
    // The game gives an unused data value the block's plainest state.
    const plainest = texts.find(Boolean);
    return texts.map((text) => (plainest ? stateOfLegacy(text ?? plainest) : 0xffff));
  });
  write(
    'legacy.c',
    '#include "voxel/blocks/legacy.h"\n',
    array('ww_block ww_legacy_blocks[WW_LEGACY_STATES]', states),
  );
}

function writeVersions() {
  const releases = minecraftData.versions.pc
    .filter(
      ({ minecraftVersion, dataVersion = 0 }) =>
        /^[\d.]+$/.test(`${minecraftVersion}`) && dataVersion > 100,
    )
    .map(({ minecraftVersion, dataVersion }) => struct(dataVersion, `"${minecraftVersion}"`));
  write(
    'releases.c',
    '#include "voxel/blocks/releases.h"\n',
    array('ww_game_release ww_game_releases[WW_RELEASE_COUNT]', releases),
  );
  return releases.length;
}

writeForms();
writeNames();
writeLegacy();
const counts = {
  STATE_COUNT: Number(blocks[blocks.length - 1].maxStateId) + 1,
  TYPE_COUNT: blocks.length,
  FORM_COUNT: forms.values.length,
  NAME_SLOTS,
  OLD_NAME_COUNT: Object.keys(renames).length,
  RELEASE_COUNT: writeVersions(),
  TABLE_DATA_VERSION: data.version.dataVersion,
};
write(
  'counts.h',
  '#ifndef WW_VOXEL_BLOCKS_GENERATED_COUNTS_H\n#define WW_VOXEL_BLOCKS_GENERATED_COUNTS_H\n',
  ...Object.entries(counts).map(([name, count]) => `#define WW_${name} ${count}`),
  '\n#endif\n',
);
