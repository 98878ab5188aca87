// All that Wendway knows of a block by its name: the behaviour that a shape cannot tell.

/**
 * Whole names, whose parts may be patterns, apart by white space.
 * @param {string} list
 */
export const names = (list) => new RegExp(`^(${list.trim().split(/\s+/).join('|')})$`);

const terrain = names(`
  stone granite diorite andesite deepslate tuff calcite dripstone_block pointed_dripstone
  (coarse_|rooted_)?dirt grass_block podzol mycelium mud clay gravel (red_)?sand (red_)?sandstone
  ((white|orange|yellow|brown|red|light_gray)_)?terracotta .*_ore ancient_debris
  snow snow_block powder_snow (packed_|blue_)?ice (pale_)?moss_(block|carpet) sculk sculk_vein
  netherrack soul_sand soul_soil (smooth_)?basalt blackstone magma_block glowstone .*_nylium end_stone`);

const wildPlants = names(`
  (short|tall)(_dry)?_grass (large_)?fern (dead_|firefly_|sweet_berry_|rose_)?bush (tall_)?seagrass
  kelp(_plant)? vine (cave|weeping|twisting)_vines(_plant)? glow_lichen hanging_roots leaf_litter
  pale_hanging_moss (muddy_)?mangrove_roots (flowering_)?azalea (big|small)_dripleaf(_stem)? lily_pad
  cactus(_flower)? bamboo(_sapling)? (brown|red)_mushroom(_block)? mushroom_stem cobweb
  (crimson|warped)_(stem|roots|fungus) (nether|warped)_wart_block nether_sprouts shroomlight
  chorus_(plant|flower) dandelion poppy blue_orchid allium azure_bluet (?!potted).*_tulip oxeye_daisy
  cornflower lily_of_the_valley sunflower lilac peony pink_petals wildflowers`);

/**
 * Each row: the names, the properties that the state must have, and what it then gains.
 * @type {[RegExp, Record<string, string>, { traits?: string, [field: string]: unknown }][]}
 */
export const behaviour = [
  [names('(cave_|void_)?air'), {}, { traits: 'AIR REPLACEABLE' }],
  [names('water bubble_column (tall_)?seagrass'), {}, { traits: 'WATER REPLACEABLE' }],
  [names('kelp(_plant)?'), {}, { traits: 'WATER' }],
  [/./, { waterlogged: 'true' }, { traits: 'WATER' }],
  [names('bubble_column'), { drag: 'false' }, { traits: 'BUBBLES_UP' }],
  [names('bubble_column'), { drag: 'true' }, { traits: 'BUBBLES_DOWN' }],
  [names('lava'), {}, { traits: 'LAVA HURTS_INSIDE REPLACEABLE' }],

  [names('(soul_)?fire'), {}, { traits: 'HURTS_INSIDE REPLACEABLE' }],
  [names('sweet_berry_bush wither_rose lava_cauldron'), {}, { traits: 'HURTS_INSIDE' }],
  [names('powder_snow'), {}, { traits: 'HURTS_INSIDE POWDER_SNOW' }],
  [names('(soul_)?campfire'), { lit: 'true' }, { traits: 'HURTS_INSIDE HURTS_ON_TOP' }],
  [names('magma_block'), {}, { traits: 'HURTS_ON_TOP' }],
  [names('cactus'), {}, { traits: 'HURTS_ON_TOUCH' }],
  [
    names('pointed_dripstone'),
    { vertical_direction: 'up', thickness: 'tip' },
    { traits: 'HURTS_ON_LANDING' },
  ],

  [names('vine (cave|weeping|twisting)_vines(_plant)?'), {}, { traits: 'CLIMBABLE' }],
  [names('ladder'), {}, { traits: 'CLIMBABLE LADDER' }],
  [names('scaffolding'), {}, { traits: 'CLIMBABLE SCAFFOLDING' }],

  [names('.*_door'), {}, { traits: 'DOOR' }],
  [names('.*_fence_gate'), {}, { traits: 'GATE' }],
  [names('.*_trapdoor'), {}, { traits: 'TRAPDOOR' }],
  [names('.*_(door|fence_gate|trapdoor)'), { open: 'true' }, { traits: 'OPEN' }],
  [names('(?!iron_).*_(door|fence_gate|trapdoor)'), {}, { traits: 'OPENABLE' }],

  [names('soul_sand'), {}, { speedPercent: 40 }],
  [names('honey_block'), {}, { traits: 'HONEY', speedPercent: 40, fallPercent: 20 }],
  [names('slime_block'), {}, { traits: 'SLIME BOUNCY', slipperiness: 800, fallPercent: 0 }],
  [names('.*_bed'), {}, { traits: 'BOUNCY', fallPercent: 50 }],
  [names('hay_block'), {}, { fallPercent: 20 }],
  [names('(packed_|frosted_)?ice'), {}, { slipperiness: 980 }],
  [names('blue_ice'), {}, { slipperiness: 989 }],
  [names('cobweb'), {}, { traits: 'COBWEB' }],
  [names('big_dripleaf'), {}, { traits: 'GIVES_WAY' }],
  [names('farmland turtle_egg'), {}, { traits: 'TRAMPLED' }],
  [
    names('.*_pressure_plate tripwire (calibrated_)?sculk_sensor sculk_shrieker turtle_egg'),
    {},
    { traits: 'TRIGGER' },
  ],
  [names('nether_portal end_portal end_gateway'), {}, { traits: 'PORTAL' }],
  [names('bamboo'), {}, { maxShift: 8 }],
  [names('pointed_dripstone'), {}, { maxShift: 4 }],

  [
    names(`(red_|suspicious_)?sand (suspicious_)?gravel .*_concrete_powder (.*_)?anvil dragon_egg
      scaffolding pointed_dripstone`),
    {},
    { traits: 'FALLS' },
  ],
  [terrain, {}, { traits: 'NATURAL' }],
  [wildPlants, {}, { traits: 'NATURAL' }],
  [names('.*_leaves'), { persistent: 'false' }, { traits: 'NATURAL' }],
  [names('(?!stripped_).*_log'), { axis: 'y' }, { traits: 'NATURAL' }],
  [
    names(`(short|tall)(_dry)?_grass (large_)?fern (dead_)?bush vine glow_lichen hanging_roots
      leaf_litter (crimson|warped)_roots nether_sprouts light structure_void`),
    {},
    { traits: 'REPLACEABLE' },
  ],
  [names('snow'), { layers: '1' }, { traits: 'REPLACEABLE' }],
];

/** Names that the game has given up. @type {Record<string, string>} */
export const renames = {
  chain: 'iron_chain',
  grass: 'short_grass',
  grass_path: 'dirt_path',
  sign: 'oak_sign',
  wall_sign: 'oak_wall_sign',
};
