/* Spots, the nodes of the graph: cells at whose centre a player can stay. The player is taller
 * than a cell, so a cell has at most one. */
#ifndef WW_VOXEL_MOVES_SPOT_H
#define WW_VOXEL_MOVES_SPOT_H

#include "voxel/moves/world_overlay.h"

enum {
    WW_LIQUID = WW_TRAIT_WATER | WW_TRAIT_LAVA,
    WW_HURTS_BODY = WW_TRAIT_HURTS_INSIDE | WW_TRAIT_HURTS_ON_TOUCH
};

/* What, other than a floor, can keep a player from falling. */
typedef enum ww_hold { WW_HOLD_NONE, WW_HOLD_LIQUID, WW_HOLD_CLIMB } ww_hold;

typedef struct ww_spot {
    ww_cell cell;
    int32_t feet;
    const ww_block_form *floor;  /* NULL for one who floats or hangs */
    const ww_block_form *inside; /* the block of `cell` */
    uint32_t body;               /* the traits of the cells that the body is in */
    ww_hold hold;
    bool submerged; /* without air, which bubbles give */
    bool swept;     /* under water in a rising bubble column, which allows no other way than up */
    bool crouched;  /* under a ceiling that is too low to stand up */
    bool hurts;
} ww_spot;

bool ww_spot_at(ww_overlay *overlay, ww_cell cell, ww_spot *spot);

/* Whether nothing solid is in the way of a body at a column's centre. */
bool ww_body_fits(ww_overlay *overlay, ww_cell column, int32_t feet);

/* The same for a body that crouches. */
bool ww_crouched_body_fits(ww_overlay *overlay, ww_cell column, int32_t feet);

static inline bool ww_is_slippery(const ww_block_form *floor) {
    return floor->slipperiness > 600;
}

/* Down by a whirlpool, faster than anyone swims. */
static inline bool ww_is_dragged(const ww_spot *spot) {
    return spot->body & WW_TRAIT_BUBBLES_DOWN;
}

/* One who floats, hangs or crouches cannot jump up a block, nor one who stands in honey. */
static inline bool ww_can_jump(const ww_spot *spot) {
    return !spot->hold && !spot->crouched && !(spot->floor->traits & WW_TRAIT_HONEY);
}

/* The traits of what lies just under the feet. Magma burns through anything thinner than this. */
static inline uint32_t ww_traits_underfoot(ww_overlay *overlay, ww_cell column, int32_t feet) {
    return ww_overlay_traits(overlay, column, feet - WW_BLOCK / 5, feet);
}

/* A fall of so many cells into a liquid carries on through this many more, which must be liquid too
 * or a floor. */
WW_INLINE int ww_plunge_depth(int32_t fallen) {
    return WW_MIN(1 + fallen / 2, 3);
}

/* Where a body comes to rest that is let go at a column's centre, in which it fits. False if that
 * is nowhere, on something that does not bear, or lower than `lowest`. */
bool ww_spot_below(ww_overlay *overlay, ww_cell column, int32_t feet, int32_t lowest,
                   ww_spot *spot);

#endif
