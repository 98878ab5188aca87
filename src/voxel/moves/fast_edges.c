/* The edges of a cell, found from masks. This file only tells situations apart. The first time that
 * one arises in a world, the general moves say what its edge is, and the edge table remembers it.
 * Wherever an odd cell could matter, they are asked each time. */
#include <stdlib.h>

#include "voxel/moves/columns.h"
#include "voxel/moves/moves.h"

enum situation {
    NO_MOVE = -2,
    NEEDS_SHAPES = -1,
    WALK,
    JUMP,
    LEAVE_WATER,
    NEEDLESS_DIVE,
    SWIM,           /* plus 1 if it starts under water, and 2 if it ends so */
    GAP = SWIM + 4, /* plus 3 for each cell of gap after the first, plus the rise, plus 1 */
    DROP = GAP + 9, /* plus the cells fallen */
    SPLASH = DROP + WW_FEET, /* the same */
    SITUATIONS = SPLASH + WW_FEET + 1
};
_Static_assert((int)SITUATIONS <= (int)WW_SITUATIONS, "the catalogue has room for each");

enum { NO_EDGE = 0xFFFF }; /* learned of a situation that has no move */

typedef struct finder {
    ww_mask_view view;
    ww_column own, around[WW_LEVEL_HEADINGS];
    unsigned count;
    bool uncached;
} finder;

/* ---- Asking the general moves ---- */

static void generate(finder *find, ww_move_generator *kind, int heading,
                     ww_successors *successors) {
    ww_overlay overlay =
        find->view.overlay ? *find->view.overlay : ww_overlay_of(find->view.reader->world);
    overlay.seen = 0;
    ww_spot from;
    successors->count = 0;
    if (!kind)
        ww_list_moves(&overlay, find->view.cell, successors);
    else if (ww_spot_at(&overlay, find->view.cell, &from))
        kind(&overlay, &from, heading, successors);
    find->view.reader->out_of_memory |= overlay.cursor.out_of_memory;
    find->uncached |= (overlay.seen & WW_TRAIT_OPENABLE) != 0;
}

WW_INLINE void add(finder *find, ww_edge_id id) {
    find->view.reader->list[++find->count] = id;
}

/* Adds the moves of one kind, or with NULL of all. */
static WW_NOINLINE void add_from_shapes(finder *find, ww_move_generator *kind, int heading) {
    ww_successors successors;
    generate(find, kind, heading, &successors);
    for (int i = 0; i < successors.count && !find->uncached; i++) {
        ww_edge_id id = ww_edge_table_add(find->view.reader->edge_table, successors.items[i].edge);
        add(find, id);
        find->uncached = !id;
    }
}

static bool is_edge_of(int situation, ww_edge edge) {
    if (edge.move != WW_MOVE_GAP)
        return true;
    int length = abs(edge.dx + edge.dz);
    return situation == GAP + (length - 2) * 3 + edge.dy + 1;
}

static WW_NOINLINE ww_edge_id learn(finder *find, ww_move_generator *kind, int heading,
                                    int situation) {
    ww_edge_table *edge_table = find->view.reader->edge_table;
    ww_successors successors;
    bool uncached = find->uncached; /* what is learned must not change the answer */
    generate(find, kind, heading, &successors);
    ww_edge_id id = NO_EDGE;
    for (int i = 0; i < successors.count; i++) {
        ww_edge edge = successors.items[i].edge;
        if (situation == NEEDLESS_DIVE)
            edge.flags |= WW_EDGE_NEEDLESS_DIVE;
        if (is_edge_of(situation, edge))
            id = ww_edge_table_add(edge_table, edge);
    }
    find->uncached = uncached || !id;
    if (!find->view.reader->out_of_memory)
        atomic_store_explicit(&edge_table->learned[situation][heading], id, memory_order_release);
    return id;
}

/* NO_EDGE if the situation has no move, and 0 if the edge table is full. */
WW_INLINE ww_edge_id edge_of(finder *find, ww_move_generator *kind, int heading, int situation) {
    if (situation == NO_MOVE)
        return NO_EDGE;
    ww_edge_id id = atomic_load_explicit(
        &find->view.reader->edge_table->learned[situation][heading], memory_order_acquire);
    return WW_LIKELY(id) ? id : learn(find, kind, heading, situation);
}

WW_INLINE void add_situation(finder *find, ww_move_generator *kind, int heading, int situation) {
    if (WW_UNLIKELY(situation == NEEDS_SHAPES)) {
        add_from_shapes(find, kind, heading);
        return;
    }
    ww_edge_id id = edge_of(find, kind, heading, situation);
    if (id != NO_EDGE)
        add(find, id);
}

/* ---- On land ---- */

WW_INLINE int up_a_block(ww_column own, ww_column next, int situation) {
    if ((own.cube | next.cube) & WW_AT(2))
        return NO_MOVE;
    return (next.water | next.other) & WW_SPAN(1, 3) ? NEEDS_SHAPES : situation;
}

WW_INLINE int traverse(ww_column own, ww_column next) {
    if (next.cube & WW_AT(1))
        return NO_MOVE;
    uint32_t filled = (next.cube | next.water | next.other) & WW_SPAN(-WW_FEET, 1);
    if (!filled)
        return NEEDS_SHAPES;
    int top = ww_highest_bit(filled), fall = WW_FEET - 1 - top;
    if (next.cube >> top & 1)
        return fall < 0 ? up_a_block(own, next, JUMP) : fall ? DROP + fall : WALK;
    int bottom = top - ww_plunge_depth(fall + 1);
    if (fall < 0 || bottom < 0)
        return NEEDS_SHAPES;
    /* The pool must be plain water as deep as the plunge goes, or down to a cube. */
    uint32_t pool = (2U << top) - (1U << bottom), dry = pool & ~next.water;
    if (dry && !(next.cube >> ww_highest_bit(dry) & 1))
        return NEEDS_SHAPES;
    return SPLASH + fall + 1;
}

WW_INLINE int diagonal(ww_column own, ww_column next, ww_column left, ww_column right) {
    uint32_t cubes = left.cube | right.cube;
    if ((cubes & WW_AT(1)) || !((next.cube | next.water | next.other) & WW_SPAN(-4, 1)))
        return NO_MOVE;
    int situation = traverse(own, next);
    if (situation == NO_MOVE || situation > DROP + 3)
        return NO_MOVE;
    if (situation != NEEDS_SHAPES && (cubes & WW_AT(situation == JUMP ? 2 : 0)))
        return NO_MOVE;
    uint32_t others = ((left.other | right.other) & WW_AT(-1)) |
                      ((left.other | right.other | left.water | right.water) & WW_SPAN(0, 3));
    return others ? NEEDS_SHAPES : situation;
}

static bool may_be_slippery(const finder *find, int dx, int dz) {
    const ww_masks *const *pair =
        ww_masks_near(&find->view, find->view.cell.x + dx, find->view.cell.z + dz);
    return pair[0]->slippery || pair[1]->slippery;
}

/* Finds the gap jumps over a first column that has no floor, or returns false if unsure. */
WW_INLINE bool find_gaps(finder *find, int heading, int *situations, int *count) {
    int dx = ww_heading_x[heading], dz = ww_heading_z[heading];
    uint32_t roof = find->own.cube & WW_SPAN(2, 3), floored = ~0U, waters = 0;
    for (int length = 1; length <= 4; length++) {
        ww_column next = length == 1 ? find->around[heading]
                                     : ww_column_at(&find->view, dx * length, dz * length);
        if (next.cube & WW_AT(1))
            return true;
        if ((next.other & WW_SPAN(-3, 3)) || (next.water & WW_SPAN(0, 3)))
            return false;
        /* No jump of three cells ends past a lintel, nor one of two past a low one. */
        if (roof || (next.cube & WW_SPAN(2, 3)))
            return !roof && length > (next.cube & WW_AT(2) ? 2 : 3);
        int rise = next.cube & WW_AT(0) ? 1 : next.cube & WW_AT(-1) ? 0 : -1;
        bool lands = next.cube & WW_SPAN(-2, 0),
             wet = rise < 0 && ((next.water | waters) & WW_AT(-1));
        if (length > 1 && lands && !wet && !(floored & WW_AT(rise - 2))) {
            if (may_be_slippery(find, 0, 0) || may_be_slippery(find, dx * length, dz * length))
                return false;
            situations[(*count)++] = GAP + (length - 2) * 3 + rise + 1;
        }
        if (rise >= 0)
            return true;
        /* Bit `y` of `floored`: every cell so far has a dry floor at `y` or higher. */
        uint32_t dry_floors = next.water & WW_AT(-1)   ? 0
                              : next.cube & WW_AT(-2)  ? WW_SPAN(-3, -2)
                              : next.water & WW_AT(-2) ? 0
                                                       : next.cube & WW_AT(-3);
        floored &= dry_floors;
        waters |= next.water;
    }
    return true;
}

static void add_gaps(finder *find, int heading) {
    int situations[3], count = 0;
    if (!find_gaps(find, heading, situations, &count))
        add_from_shapes(find, ww_add_gaps, heading);
    else
        for (int i = 0; i < count; i++)
            add_situation(find, ww_add_gaps, heading, situations[i]);
}

static void add_on_land(finder *find) {
    const ww_column *around = find->around;
#pragma GCC unroll 4
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++) {
        int situation = traverse(find->own, around[heading]);
        add_situation(find, ww_add_traverses, heading, situation);
        if (situation > DROP || situation == NEEDS_SHAPES)
            add_gaps(find, heading);
    }
#pragma GCC unroll 4
    for (int side = 0; side < WW_STRAIGHT_HEADINGS; side++)
        add_situation(find, ww_add_traverses, WW_STRAIGHT_HEADINGS + side,
                      diagonal(find->own, around[WW_STRAIGHT_HEADINGS + side], around[side],
                               around[(side + 1) % 4]));
}

/* ---- In water ---- */

WW_INLINE int swim_between(ww_column own, bool ends_under) {
    return SWIM + (own.water & WW_AT(1) ? 1 : 0) + (ends_under ? 2 : 0);
}

WW_INLINE int swim(ww_column own, ww_column next, bool straight) {
    if (next.cube & WW_AT(1))
        return NO_MOVE;
    if (next.other & WW_SPAN(-1, 1))
        return NEEDS_SHAPES;
    if (next.water & WW_AT(0))
        return swim_between(own, next.water & WW_AT(1));
    if (!(next.cube & WW_AT(0)))
        return NEEDS_SHAPES;
    return straight && !(own.water & WW_AT(1)) ? up_a_block(own, next, LEAVE_WATER) : NO_MOVE;
}

/* The cells of unbroken water from the feet down. */
WW_INLINE uint32_t open_water(ww_column water) {
    uint32_t stops = (~water.water & WW_SPAN(-WW_FEET, 0)) | 1;
    bool has_air = !((water.cube | water.water | water.other) & WW_SPAN(1, 2));
    return has_air ? WW_SPAN(-WW_FEET, 0) & ~((2U << ww_highest_bit(stops)) - 1) : 0;
}

/* Whether every cell beside the dive, as deep as one breath goes, is a wall or open water. */
static bool dive_is_needless(const finder *find) {
    uint32_t depths = open_water(find->own) & WW_SPAN(-7, -1), bottom = depths >> 1 & ~depths;
    if (!depths || (bottom & ~(find->own.cube | find->own.water)))
        return false;
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++) {
        ww_column next = find->around[heading];
        if ((depths & ~next.cube & ~open_water(next)) || (next.other & WW_SPAN(-8, 1)))
            return false;
    }
    return true;
}

static void add_in_water(finder *find) {
    const ww_column own = find->own, *around = find->around;
#pragma GCC unroll 4
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        add_situation(find, ww_add_traverses, heading, swim(own, around[heading], true));
#pragma GCC unroll 4
    for (int side = 0; side < WW_STRAIGHT_HEADINGS; side++) {
        ww_column left = around[side], right = around[(side + 1) % 4];
        int situation = (left.cube | right.cube) & WW_SPAN(0, 1) ? NO_MOVE
                        : (left.other | right.other) & WW_SPAN(-1, 1)
                            ? NEEDS_SHAPES
                            : swim(own, around[WW_STRAIGHT_HEADINGS + side], false);
        add_situation(find, ww_add_traverses, WW_STRAIGHT_HEADINGS + side, situation);
    }
    if ((own.water & WW_AT(1)) && !(own.cube & WW_AT(2)))
        add_situation(find, ww_add_ascent, WW_UPWARD, swim_between(own, own.water & WW_AT(2)));
    if (own.water & WW_AT(-1))
        add_situation(find, ww_add_descent, WW_DOWNWARD,
                      dive_is_needless(find) ? NEEDLESS_DIVE : swim_between(own, true));
    else if (!(own.cube & WW_AT(-1)))
        add_from_shapes(find, ww_add_descent, WW_DOWNWARD);
}

/* ---- Either ---- */

WW_INLINE bool is_on_land(ww_column own) {
    return (own.cube & WW_SPAN(-1, 1)) == WW_AT(-1) && !((own.other | own.water) & WW_SPAN(0, 3));
}

WW_INLINE bool is_in_water(ww_column own) {
    return (own.water & WW_AT(0)) && !(own.cube & WW_AT(1)) && !(own.other & WW_SPAN(-2, 3)) &&
           (own.water & WW_SPAN(1, 2)) != WW_AT(2);
}

void ww_find_edges(const ww_mask_view *view) {
    finder find;
    find.view = *view;
    find.count = 0;
    find.uncached = false;
    find.own = ww_column_at(view, 0, 0);
    ww_columns_around(view, find.around);
    if (is_on_land(find.own))
        add_on_land(&find);
    else if (is_in_water(find.own))
        add_in_water(&find);
    else
        add_from_shapes(&find, NULL, 0);
    view->reader->list[0] = find.uncached ? WW_NOT_CACHED : (ww_edge_id)find.count;
}

bool ww_find_traverse(const ww_mask_view *view, int heading, ww_edge_id *edge) {
    finder find;
    find.view = *view;
    find.uncached = false;
    ww_column own = ww_column_at(view, 0, 0);
    int situation = traverse(own, ww_column_at(view, ww_heading_x[heading], ww_heading_z[heading]));
    if (!is_on_land(own) || situation == NEEDS_SHAPES)
        return false;
    ww_edge_id id = edge_of(&find, ww_add_traverses, heading, situation);
    *edge = id == NO_EDGE ? 0 : id;
    return id;
}
