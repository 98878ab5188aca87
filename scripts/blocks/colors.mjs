// The colours of blocks in pictures. The first pattern found in a name decides.

const dyed = '_(wool|carpet|concrete|stained|bed|banner|wall_banner|shulker|candle|glazed)';

const dyes = Object.entries({
  white: 0xe9ecec,
  orange: 0xe07a22,
  magenta: 0xb64cb0,
  light_blue: 0x4aa9d8,
  yellow: 0xf0c435,
  lime: 0x72b82c,
  pink: 0xe98faa,
  gray: 0x45494d,
  light_gray: 0x90908a,
  cyan: 0x1c8890,
  purple: 0x7a34a8,
  blue: 0x383d9c,
  brown: 0x72492b,
  green: 0x556d22,
  red: 0xa02b25,
  black: 0x1b1b20,
});

/** @type {[RegExp, number][]} */
export const colors = [
  ...dyes.map(
    ([dye, color]) => /** @type {[RegExp, number]} */ ([RegExp(`^${dye}${dyed}`), color]),
  ),
  [/^water$|bubble_column|kelp|seagrass/, 0x3f76c8],
  [/lava|^fire$|magma/, 0xe2641a],
  [/snow|quartz_(?!ore)|smooth_quartz|calcite|diorite|bone_block|iron_block/, 0xeef1f2],
  [/(^|_)ice$|glass/, 0xa9c9f2],
  [/cherry_leaves|pink_petals/, 0xe6aac4],
  [/spruce_leaves|pale_oak_leaves/, 0x3c6146],
  [/leaves|azalea|vine|cactus|lily_pad|^bamboo$|dripleaf/, 0x3f7a2e],
  [/grass|fern|moss_|bush|sapling|sugar_cane|melon|slime|carrots|potatoes|beetroots/, 0x79ad4f],
  [/dirt_path|wheat|hay_block|sponge|bamboo/, 0xb89c55],
  [/red_sand|pumpkin|acacia|copper(?!_ore)/, 0xbb6c33],
  [/soul_s/, 0x54412f],
  [/sand|end_stone|birch|glowstone/, 0xdbd0a0],
  [/(white|light_gray)_terracotta/, 0xb89a88],
  [/terracotta|granite|^bricks?(_|$)|dripstone/, 0x9c6046],
  [/mycelium|purpur|amethyst|chorus|portal/, 0x87699a],
  [/^mud$|podzol|dark_oak|spruce/, 0x58412a],
  [/dirt|farmland|mud|jungle|brown_mushroom/, 0x8d6645],
  [/warped|prismarine/, 0x2f8479],
  [/nether_brick/, 0x3d1c22],
  [/nether|crimson|mangrove|red_mushroom|tnt|redstone_block/, 0x7f302e],
  [/oak|chest|barrel|crafting|bookshelf|ladder|scaffolding|composter|lectern|bee/, 0xa5854f],
  [/obsidian|blackstone|coal_block|sculk|bedrock/, 0x29252f],
  [/deepslate|basalt|tuff/, 0x535358],
  [/gold_block|torch|lantern|bell|honey/, 0xecc746],
  [/clay/, 0x9fa5b2],
  [/./, 0x888888],
];
