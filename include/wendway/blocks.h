/* Minecraft's blocks: their names, collision shapes and behaviour.
 *
 * A block state is one 16-bit number, the same for every game version. The table is constant, so
 * any thread may call any function here, and each accepts any ww_block. */
#ifndef WENDWAY_BLOCKS_H
#define WENDWAY_BLOCKS_H

#include "wendway/base.h"

/* A block and the values of its properties. The numbers change when the table is brought up to
 * date: store names, never numbers. */
typedef uint16_t ww_block;

enum {
    WW_BLOCK_AIR = 0,
    WW_BLOCK_STONE = 1,
    WW_BLOCK_FOREIGN =
        0xC000, /* and up: solid cubes that the table lacks; see ww_world_parse_block */
    WW_BLOCK_UNKNOWN = 0xFFFF /* ground that is not generated, not loaded or damaged */
};

/* Room for any block as text, with its properties and the closing zero. */
#define WW_BLOCK_TEXT_SIZE 256

/* ---- Names ----
 *
 * Names of any game version from 1.13 are understood, in any letter case, with or without
 * "minecraft:". A property that is left out keeps its default. */

/* Reads "oak_door" or "minecraft:oak_door[facing=east,open=true]". False if the name, a property or
 * a value is unknown. */
WW_API bool ww_block_parse(const char *text, ww_block *block);

/* Today's name without "minecraft:"; "unknown" for WW_BLOCK_UNKNOWN, "foreign" outside the table.
 */
WW_API const char *ww_block_name(ww_block block);

/* Writes the form that ww_block_parse reads, with "minecraft:" and every property. */
WW_API void ww_block_text(ww_block block, char text[WW_BLOCK_TEXT_SIZE]);

/* The value of a property, or NULL if the block has none of that name. */
WW_API const char *ww_block_property(ww_block block, const char *property);

/* The same block with one property changed; `block` itself if it cannot take that value. */
WW_API ww_block ww_block_with(ww_block block, const char *property, const char *value);

/* The state with the same name and default properties: equal for all states of one name. */
WW_API ww_block ww_block_default(ww_block block);

/* ---- Shape and behaviour ---- */

typedef enum ww_block_trait {
    WW_TRAIT_AIR = 1 << 0,
    WW_TRAIT_SOLID = 1 << 1,   /* has a collision shape */
    WW_TRAIT_CUBE = 1 << 2,    /* and that shape is the whole cell */
    WW_TRAIT_UNKNOWN = 1 << 3, /* WW_BLOCK_UNKNOWN, whose shape is a cube */
    WW_TRAIT_WATER = 1 << 4,   /* also waterlogged blocks, kelp, seagrass and bubble columns */
    WW_TRAIT_LAVA = 1 << 5,
    WW_TRAIT_BUBBLES_UP = 1 << 6, /* bubble columns, in which a player can breathe */
    WW_TRAIT_BUBBLES_DOWN = 1 << 7,
    WW_TRAIT_HURTS_INSIDE = 1 << 8,      /* while the body overlaps the cell: lava, fire, berries */
    WW_TRAIT_HURTS_ON_TOP = 1 << 9,      /* while stood on: magma, a lit campfire */
    WW_TRAIT_HURTS_ON_TOUCH = 1 << 10,   /* from any side: cactus */
    WW_TRAIT_HURTS_ON_LANDING = 1 << 11, /* after even a short fall: a stalagmite's tip */
    WW_TRAIT_CLIMBABLE = 1 << 12,        /* ladders, every vine, scaffolding */
    WW_TRAIT_LADDER = 1 << 13, /* an open trapdoor of the same shape just above is climbable too */
    WW_TRAIT_SCAFFOLDING = 1 << 14, /* its shape holds only a player above it who does not sneak */
    WW_TRAIT_DOOR = 1 << 15,        /* both halves swing together */
    WW_TRAIT_GATE = 1 << 16,
    WW_TRAIT_TRAPDOOR = 1 << 17,
    WW_TRAIT_OPEN = 1 << 18,     /* a door, gate or trapdoor that stands open */
    WW_TRAIT_OPENABLE = 1 << 19, /* one that a hand can swing, either way: not iron */
    WW_TRAIT_BOUNCY = 1 << 20,   /* slime and beds */
    WW_TRAIT_SLIME = 1 << 21,
    WW_TRAIT_HONEY = 1 << 22,
    WW_TRAIT_COBWEB = 1 << 23,
    WW_TRAIT_POWDER_SNOW = 1 << 24,
    WW_TRAIT_GIVES_WAY = 1 << 25,   /* does not bear a player for long: a big dripleaf */
    WW_TRAIT_PORTAL = 1 << 26,      /* carries a player elsewhere */
    WW_TRAIT_FALLS = 1 << 27,       /* like sand, when the block under it goes */
    WW_TRAIT_NATURAL = 1 << 28,     /* terrain and wild plants: may be dug by default */
    WW_TRAIT_REPLACEABLE = 1 << 29, /* a block can be set in its place */
    WW_TRAIT_TRAMPLED = 1 << 30,    /* spoilt by landing on it: farmland, turtle eggs */
    WW_TRAIT_HURTS = WW_TRAIT_HURTS_INSIDE | WW_TRAIT_HURTS_ON_TOP | WW_TRAIT_HURTS_ON_TOUCH
} ww_block_trait;

/* One more trait, whose bit an enum cannot hold. The block reacts to a player in its cell: pressure
 * plates, tripwire, sculk sensors and shriekers, turtle eggs. */
#define WW_TRAIT_TRIGGER 0x80000000U

/* Shapes are measured in 32nds of a block from the cell's lowest corner, within -8 to 48. */
#define WW_SHAPE_UNITS 32

typedef struct ww_shape_box {
    int8_t min[3], max[3]; /* x, y, z */
} ww_shape_box;

/* All that matters to a moving player. Some thousand forms serve all states. */
typedef struct ww_block_form {
    uint32_t traits;       /* of ww_block_trait */
    uint16_t shape;        /* equal for equal shapes; for ww_block_boxes */
    uint8_t box_count;     /* at most 15 */
    uint8_t max_shift;     /* in 32nds: how far bamboo or dripstone stands off centre */
    uint8_t fluid_level;   /* of water or lava: 0 a source, to 7 the thinnest; from 8 falling */
    uint8_t speed_percent; /* 40 on soul sand and honey, else 100 */
    uint16_t slipperiness; /* in thousandths: 600 as a rule, 800 slime, 980 and 989 ice */
    uint8_t fall_percent;  /* of a fall's damage: 0 on slime, 20 on hay and honey, 50 on a bed */
} ww_block_form;

WW_API const ww_block_form *ww_block_form_of(ww_block block);

/* The form's `box_count` collision boxes. They do not overlap. */
WW_API const ww_shape_box *ww_block_boxes(const ww_block_form *form);

/* The state after a hand has used a WW_TRAIT_OPENABLE block; any other block stays as it is. */
WW_API ww_block ww_block_swung(ww_block block);

/* ---- Digging ---- */

typedef enum ww_tool_kind {
    WW_TOOL_HAND,
    WW_TOOL_PICKAXE,
    WW_TOOL_AXE,
    WW_TOOL_SHOVEL,
    WW_TOOL_HOE,
    WW_TOOL_SWORD,
    WW_TOOL_SHEARS
} ww_tool_kind;

typedef struct ww_block_digging {
    float hardness;       /* the game's; negative where the block cannot be broken */
    float sword_speed;    /* the multiple of a hand's speed with any sword */
    float shears_speed;   /* and with shears */
    uint8_t tool;         /* the ww_tool_kind that digs at its material's speed, or WW_TOOL_HAND */
    uint8_t harvest_with; /* bit `kind` for each tool that earns the drop; 0 if a hand does */
    uint8_t harvest_tier; /* the least that does: 0 wood or gold, 1 stone, 2 iron, 3 diamond */
} ww_block_digging;

WW_API const ww_block_digging *ww_block_digging_of(ww_block block);

#endif
