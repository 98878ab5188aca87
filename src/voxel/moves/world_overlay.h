/* The world as one player on one route finds it: its blocks, under the changes made on the way. */
#ifndef WW_VOXEL_MOVES_WORLD_OVERLAY_H
#define WW_VOXEL_MOVES_WORLD_OVERLAY_H

#include "voxel/moves/edge.h"
#include "voxel/world/world.h"

/* Lengths count 160ths of a block, in which both block shapes and the player's box are whole. */
enum {
    WW_BLOCK = 160,
    WW_PER_SHAPE_UNIT = WW_BLOCK / WW_SHAPE_UNITS,
    WW_HALF_WIDTH = 48,
    WW_HEIGHT = 288,
    WW_CROUCHED_HEIGHT = 240,
    WW_EYES = 259,
    WW_STEP_UP = 96,
    WW_JUMP_HEIGHT = 200,
    WW_SAFE_FALL = 3 * WW_BLOCK
};

/* The y of the cell that holds a height. */
WW_INLINE int32_t ww_level_of(int32_t height) {
    enum { DEEPER_THAN_ANY = 4 * -WW_WORLD_MIN_Y };
    return (int32_t)((uint32_t)(height + DEEPER_THAN_ANY * WW_BLOCK) / WW_BLOCK) - DEEPER_THAN_ANY;
}

typedef enum ww_change_kind {
    WW_CHANGE_USE,
    WW_CHANGE_FOLLOW,
    WW_CHANGE_PLATE,
    WW_CHANGE_DIG,
    WW_CHANGE_PLACE
} ww_change_kind;

/* WW_CHANGE_FOLLOW is the upper half of a door, which swings with the lower. WW_CHANGE_PLATE is
 * what a pressure plate opens. */
typedef struct ww_change {
    ww_cell cell;
    ww_block block; /* what is there afterwards */
    uint8_t kind;
} ww_change;

enum { WW_MAX_CHANGES = 6 }; /* in one move */

typedef struct ww_changes {
    ww_change items[WW_MAX_CHANGES];
    int count;
} ww_changes;

/* Says whether a search has a use for a move to `end`. Asking first saves simulating most. */
typedef struct ww_end_filter {
    bool (*is_wanted)(void *user, ww_cell end);
    void *user;
    bool is_selective;   /* it refuses most cells, and may be asked about ones where no move ends */
    bool skips_exact;    /* moves that are always exact ones may be left out */
    const ww_cell *only; /* the one cell that it wants, if that is known; else NULL */
    const struct ww_open_ends *open_ends; /* outside which it wants none; may be NULL */
} ww_end_filter;

/* An `is_wanted` whose `user` is the one cell that it wants. */
static inline bool ww_is_cell(void *cell, ww_cell end) {
    return ww_same_cell(*(const ww_cell *)cell, end);
}

typedef struct ww_overlay {
    ww_cursor cursor;
    const ww_change *earlier; /* made by the route so far, the latest first */
    size_t earlier_count;
    uint64_t filter;  /* has ww_filter_of for each of those */
    ww_changes tried; /* made for the move that is being tried */
    uint32_t seen;    /* the traits of every form read */

    ww_end_filter jump_ends; /* unless it is zeroed, other jumps are left out */

    /* For ww_find_edges, most of whose time they take, from a cell that has just been made. */
    bool skips_slanted_gaps;
} ww_overlay;

static inline ww_overlay ww_overlay_of(const ww_world *world) {
    return (ww_overlay){.cursor.world = world};
}

WW_INLINE uint64_t ww_filter_of(ww_cell cell) {
    return (uint64_t)1 << ((cell.x & 3) << 4 | (cell.z & 3) << 2 | (cell.y & 3));
}

WW_INLINE uint64_t ww_filter_of_column(int32_t x, int32_t z) {
    return ww_filter_of((ww_cell){x, 0, z}) * 15;
}

WW_INLINE bool ww_overlay_has_changes(const ww_overlay *overlay) {
    return overlay->filter | (uint64_t)overlay->tried.count;
}

ww_block ww_changed_block(ww_overlay *overlay, ww_cell cell);

WW_INLINE ww_block ww_overlay_block(ww_overlay *overlay, ww_cell cell) {
    return overlay->tried.count || (overlay->filter && (overlay->filter & ww_filter_of(cell)))
               ? ww_changed_block(overlay, cell)
               : ww_cursor_block(&overlay->cursor, cell.x, cell.y, cell.z);
}

WW_INLINE const ww_block_form *ww_overlay_form(ww_overlay *overlay, ww_cell cell) {
    const ww_block_form *form = ww_form(ww_overlay_block(overlay, cell));
    overlay->seen |= form->traits;
    return form;
}

static inline void ww_overlay_try(ww_overlay *overlay, ww_cell cell, ww_block block,
                                  ww_change_kind kind) {
    overlay->tried.items[overlay->tried.count++] = (ww_change){cell, block, (uint8_t)kind};
}

/* A level from `cell` down to `lowest` above which there is only air. It is quick over long falls.
 */
int32_t ww_overlay_skip_air(ww_overlay *overlay, ww_cell cell, int32_t lowest);

/* The traits of the cells of a column that lie between two heights. */
uint32_t ww_overlay_traits(ww_overlay *overlay, ww_cell column, int32_t low, int32_t high);

/* A collision box as the player meets it. Heights are the world's; x and z are where the player's
 * centre is when the two overlap, both ends excluded, measured from the centre of the box's cell.
 */
typedef struct ww_solid {
    int32_t low, high;
    int16_t min_x, max_x, min_z, max_z;
    bool bears; /* can be stood on */
} ww_solid;

enum { WW_MAX_SOLIDS = 15 }; /* of one block */

/* Writes the solids of a block at height `y`, and returns their number. Scaffolding is only a
 * floor, with `low` at `high`; it stops no one from below or the side. */
int ww_solids_of(const ww_block_form *form, int32_t y, ww_solid solids[WW_MAX_SOLIDS]);

WW_INLINE bool ww_solid_at_centre(const ww_solid *solid) {
    return solid->min_x < 0 && solid->max_x > 0 && solid->min_z < 0 && solid->max_z > 0;
}

/* Whether a body whose feet are at this height is level with some of the solid. */
WW_INLINE bool ww_solid_meets_body(const ww_solid *solid, int32_t feet, int32_t height) {
    return solid->high > feet && solid->low < feet + height && solid->low != solid->high;
}

#endif
