/* The edges of a cell, found from masks. This code only tells situations apart. The first time that
 * one arises in a world, the generators say what its edge is, and the edge table remembers it.
 * Wherever a cell of another kind could matter, they are asked each time. */
#ifndef WW_VOXEL_MOVES_FAST_EDGES_H
#define WW_VOXEL_MOVES_FAST_EDGES_H

#include "voxel/moves/columns.h"
#include "voxel/moves/open_ends.h"

/* What a traverse comes to. */
enum ww_situation {
    WW_NO_MOVE = -2,
    WW_NEEDS_SHAPES = -1,
    WW_WALKS,
    WW_JUMPS,
    WW_LEAVES_WATER,
    WW_DIVES_NEEDLESSLY,
    WW_SWIMS, /* plus 1 if it starts under water, 2 if it ends so, and 4 if an end is shallow */
    WW_DROPS = WW_SWIMS + 8,         /* plus the cells fallen */
    WW_SPLASHES = WW_DROPS + WW_FEET /* the same */
};
_Static_assert(WW_SPLASHES + WW_FEET < WW_SITUATIONS, "the edge table has room for each");

enum { WW_NO_EDGE = 0xFFFF }; /* learned of a situation that has no move */

/* One cell's list while it is being made. */
typedef struct ww_edge_finder {
    ww_mask_view view;
    ww_column own, around[WW_LEVEL_HEADINGS];
    unsigned count;
    bool uncached;
    unsigned headings; /* a bit for each in which moves are wanted; up and down go together */

    ww_end_filter filter; /* zeroed if every jump is wanted */

    /* If not NULL, these are being looked for in place of the list. */
    ww_successors *last_resorts;
    ww_reach_map ends; /* the columns in which it may want one to end */
} ww_edge_finder;

WW_INLINE void ww_finder_add(ww_edge_finder *find, ww_edge_id id) {
    if (WW_LIKELY(id && find->count < WW_MAX_LIST))
        find->view.reader->list[++find->count] = id;
    else
        find->uncached = true;
}

/* To ask the generators: an overlay to give them, and then the overlay and what they found. */
ww_overlay ww_finder_overlay(const ww_edge_finder *find);
void ww_finder_end_overlay(ww_edge_finder *find, const ww_overlay *overlay);
void ww_finder_add_all(ww_edge_finder *find, const ww_overlay *overlay,
                       const ww_successors *successors);

/* The same for one generator, or with NULL for all. */
void ww_finder_add_from_shapes(ww_edge_finder *find, ww_move_generator *generate, int heading);

/* In fast_corners.c and fast_gaps.c, for a player on dry land. */
void ww_finder_add_corner(ww_edge_finder *find, int heading);
void ww_finder_add_gaps(ww_edge_finder *find, int heading);

/* ---- Situations ---- */

WW_INLINE uint32_t ww_filled(ww_column column) {
    return column.cube | column.water | column.other;
}

WW_INLINE bool ww_is_on_land(ww_column own) {
    return (own.cube & WW_SPAN(-1, 1)) == WW_AT(-1) && !((own.other | own.water) & WW_SPAN(0, 3));
}

/* Neither a wall nor a floor at the player's level. */
WW_INLINE bool ww_may_begin_gap(ww_column next) {
    return !(next.cube & WW_SPAN(0, 1)) &&
           (!(next.cube & WW_AT(-1)) || ((next.other | next.water) & WW_SPAN(0, 1)));
}

WW_INLINE bool ww_is_in_water(ww_column own) {
    return (own.water & WW_AT(0)) && !(own.cube & WW_AT(1)) && !(own.other & WW_SPAN(-2, 3)) &&
           (own.water & WW_SPAN(1, 2)) != WW_AT(2);
}

WW_INLINE int ww_up_a_block(ww_column own, ww_column next, int situation) {
    if ((own.cube | next.cube) & WW_AT(2))
        return WW_NO_MOVE;
    return (next.water | next.other) & WW_SPAN(1, 3) ? WW_NEEDS_SHAPES : situation;
}

/* From land to the next column. */
WW_INLINE int ww_land_situation(ww_column own, ww_column next) {
    if (next.cube & WW_AT(1))
        return WW_NO_MOVE;
    uint32_t filled = ww_filled(next) & WW_SPAN(-WW_FEET, 1);
    if (!filled)
        return WW_NEEDS_SHAPES;
    int top = ww_highest_bit(filled), fall = WW_FEET - 1 - top;
    if (next.cube >> top & 1)
        return fall < 0 ? ww_up_a_block(own, next, WW_JUMPS) : fall ? WW_DROPS + fall : WW_WALKS;
    int bottom = top - ww_plunge_depth(fall + 1);
    if (fall < 0 || bottom < 0)
        return WW_NEEDS_SHAPES;
    /* The pool must be plain water as deep as the plunge goes, or down to a cube. */
    uint32_t pool = (2U << top) - (1U << bottom), dry = pool & ~next.water;
    if (dry && !(next.cube >> ww_highest_bit(dry) & 1))
        return WW_NEEDS_SHAPES;
    return WW_SPLASHES + fall + 1;
}

WW_INLINE int ww_swim_between(ww_column own, bool ends_under) {
    return WW_SWIMS + (own.water & WW_AT(1) ? 1 : 0) + (ends_under ? 2 : 0);
}

enum { WW_SHALLOW = 4 };

/* For a column with water at the feet. */
WW_INLINE bool ww_is_shallow(ww_column column) {
    return ((column.cube & WW_AT(-1)) | (column.water & WW_AT(1))) == WW_AT(-1);
}

/* From water to the next column. */
WW_INLINE int ww_water_situation(ww_column own, ww_column next, bool straight) {
    if (next.cube & WW_AT(1))
        return WW_NO_MOVE;
    if (next.other & WW_SPAN(-1, 1))
        return WW_NEEDS_SHAPES;
    if (next.water & WW_AT(0))
        return ww_swim_between(own, next.water & WW_AT(1)) +
               (ww_is_shallow(own) || ww_is_shallow(next) ? WW_SHALLOW : 0);
    if (!(next.cube & WW_AT(0)))
        return WW_NEEDS_SHAPES;
    return straight && !(own.water & WW_AT(1)) ? ww_up_a_block(own, next, WW_LEAVES_WATER)
                                               : WW_NO_MOVE;
}

#endif
