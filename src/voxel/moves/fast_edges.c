#include "voxel/moves/fast_edges.h"

/* ---- Asking the generators ---- */

ww_overlay ww_finder_overlay(const ww_edge_finder *find) {
    ww_overlay overlay =
        find->view.overlay ? *find->view.overlay : ww_overlay_of(find->view.reader->world);
    overlay.seen = 0;
    return overlay;
}

void ww_finder_end_overlay(ww_edge_finder *find, const ww_overlay *overlay) {
    ww_graph_reader *reader = find->view.reader;
    reader->out_of_memory |= overlay->cursor.out_of_memory;
    /* A trigger's circuit may reach further than an edit clears the cache. */
    find->uncached |= (overlay->seen & (WW_TRAIT_OPENABLE | WW_TRAIT_TRIGGER)) != 0;
}

void ww_finder_add_all(ww_edge_finder *find, const ww_overlay *overlay,
                       const ww_successors *successors) {
    ww_graph_reader *reader = find->view.reader;
    ww_finder_end_overlay(find, overlay);
    for (int i = 0; i < successors->count && !find->uncached; i++)
        ww_finder_add(find, ww_edge_table_add(reader->edge_table, successors->items[i].edge));
}

static void generate_moves(ww_overlay *overlay, ww_cell cell, ww_move_generator *generate,
                           int heading, ww_successors *successors) {
    ww_spot from;
    successors->count = 0;
    if (!generate)
        ww_list_routine_moves(overlay, cell, successors);
    else if (ww_spot_at(overlay, cell, &from))
        generate(overlay, &from, heading, successors);
}

void ww_finder_add_from_shapes(ww_edge_finder *find, ww_move_generator *generate, int heading) {
    ww_overlay overlay = ww_finder_overlay(find);
    ww_successors successors;
    generate_moves(&overlay, find->view.cell, generate, heading, &successors);
    ww_finder_add_all(find, &overlay, &successors);
}

static WW_NOINLINE ww_edge_id learn(ww_edge_finder *find, ww_move_generator *generate, int heading,
                                    int situation) {
    ww_graph_reader *reader = find->view.reader;
    ww_overlay overlay = ww_finder_overlay(find);
    ww_successors successors;
    generate_moves(&overlay, find->view.cell, generate, heading, &successors);
    ww_edge_id id = WW_NO_EDGE;
    if (successors.count) {
        ww_edge edge = successors.items[0].edge;
        edge.flags |= situation == WW_DIVES_NEEDLESSLY ? WW_EDGE_NEEDLESS_DIVE : 0;
        id = ww_edge_table_add(reader->edge_table, edge);
    }
    reader->out_of_memory |= overlay.cursor.out_of_memory;
    /* The masks take unknown ground for cubes, but no one stands on it. */
    if (!reader->out_of_memory && (successors.count || !(overlay.seen & WW_TRAIT_UNKNOWN)))
        atomic_store_explicit(&reader->edge_table->learned[situation][heading], id,
                              memory_order_release);
    return id;
}

/* WW_NO_EDGE if the situation has no move, and 0 if the edge table is full. */
WW_INLINE ww_edge_id edge_of(ww_edge_finder *find, ww_move_generator *generate, int heading,
                             int situation) {
    if (situation == WW_NO_MOVE)
        return WW_NO_EDGE;
    ww_edge_id id = atomic_load_explicit(
        &find->view.reader->edge_table->learned[situation][heading], memory_order_acquire);
    return WW_LIKELY(id) ? id : learn(find, generate, heading, situation);
}

WW_INLINE void add_situation(ww_edge_finder *find, ww_move_generator *generate, int heading,
                             int situation) {
    if (WW_UNLIKELY(situation == WW_NEEDS_SHAPES)) {
        ww_finder_add_from_shapes(find, generate, heading);
        return;
    }
    ww_edge_id id = edge_of(find, generate, heading, situation);
    if (id != WW_NO_EDGE)
        ww_finder_add(find, id);
}

/* ---- On land ---- */

WW_INLINE int diagonal(ww_column own, ww_column next, ww_column left, ww_column right) {
    uint32_t cubes = left.cube | right.cube;
    if ((cubes & WW_AT(1)) || !(ww_filled(next) & WW_SPAN(-4, 1)))
        return WW_NO_MOVE;
    int situation = ww_land_situation(own, next);
    if (situation == WW_NO_MOVE || situation > WW_DROPS + 3)
        return WW_NO_MOVE;
    if (situation != WW_NEEDS_SHAPES && (cubes & WW_AT(situation == WW_JUMPS ? 2 : 0)))
        return WW_NO_MOVE;
    uint32_t others = ((left.other | right.other) & WW_AT(-1)) |
                      ((left.other | right.other | left.water | right.water) & WW_SPAN(0, 3));
    return others ? WW_NEEDS_SHAPES : situation;
}

/* The headings in which more than a traverse may lead, as bits. */
typedef struct leads {
    unsigned corners, gaps;
} leads;

/* Whether the edge just added for a diagonal leaves no use for going round a corner. */
static bool serves_corner(const ww_edge_finder *find, unsigned before, ww_column next) {
    const ww_graph_reader *reader = find->view.reader;
    if (find->count == before)
        return false;
    ww_edge edge = reader->edge_table->edges[reader->list[find->count]];
    return !(edge.flags & ~WW_EDGE_TO_WATER) && !edge.damage &&
           !((next.cube | next.other) & WW_SPAN(edge.dy + 1, 2));
}

static WW_NOINLINE leads add_traverses(ww_edge_finder *find) {
    const ww_column *around = find->around;
    leads found = {0};
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++) {
        add_situation(find, ww_add_traverses, heading,
                      ww_land_situation(find->own, around[heading]));
        found.gaps |= (unsigned)ww_may_begin_gap(around[heading]) << heading;
    }
    for (int side = 0; side < WW_STRAIGHT_HEADINGS; side++) {
        int heading = WW_STRAIGHT_HEADINGS + side;
        ww_column next = around[heading];
        int situation = diagonal(find->own, next, around[side], around[(side + 1) % 4]);
        unsigned before = find->count;
        add_situation(find, ww_add_traverses, heading, situation);
        if (situation < 0 && !(next.cube & WW_AT(1)) && !serves_corner(find, before, next))
            found.corners |= 1U << heading;
        /* Only a chasm is worth a slanted jump. */
        if (!(next.cube & WW_SPAN(-4, 1)) ||
            ((next.other & WW_SPAN(-4, 1)) && ww_may_begin_gap(next)))
            found.gaps |= 1U << heading;
    }
    return found;
}

/* Where the highest cube of a column lies, from a safe drop's floor up to the head. */
enum top { BELOW_ALL, THREE_DOWN, TWO_DOWN, ONE_DOWN, LEVEL, AT_FEET, AT_HEAD };

WW_INLINE enum top top_of(uint32_t cubes) {
    return (enum top)(ww_highest_bit((cubes & WW_SPAN(-4, 1)) | WW_AT(-5)) - (WW_FEET - 5));
}

/* The same as add_traverses where there are only cubes and air, which is most ground. How that
 * rises and falls cannot be predicted, so this has no branches. False if it meets a situation that
 * is yet to be learned, or a cliff. */
WW_INLINE bool add_plain_traverses(ww_edge_finder *find, leads *found) {
    static const uint8_t situations[] = {WW_WALKS, WW_DROPS + 3, WW_DROPS + 2, WW_DROPS + 1,
                                         WW_WALKS, WW_JUMPS,     WW_WALKS};
    ww_graph_reader *reader = find->view.reader;
    const ww_column *around = find->around;
    unsigned count = 0;
    bool is_known = true;
#pragma GCC unroll 8
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++) {
        bool is_diagonal = heading >= WW_STRAIGHT_HEADINGS;
        uint32_t next = around[heading].cube;
        uint32_t sides =
            is_diagonal ? around[heading % 4].cube | around[(heading + 1) % 4].cube : 0;
        enum top top = top_of(next);
        uint32_t in_the_way = top == AT_FEET
                                  ? ((find->own.cube | next) & WW_AT(2)) | (sides & WW_SPAN(1, 2))
                                  : sides & WW_SPAN(0, 1);
        bool leads_on = (top != BELOW_ALL) & (top != AT_HEAD) & !in_the_way;
        ww_edge_id id = atomic_load_explicit(&reader->edge_table->learned[situations[top]][heading],
                                             memory_order_acquire);
        reader->list[1 + count] = id;
        count += leads_on;
        is_known &= (id != 0) & (is_diagonal | (top != BELOW_ALL));
        found->corners |= (unsigned)(is_diagonal & !leads_on & (top != AT_HEAD)) << heading;
        found->gaps |= (unsigned)(top < (is_diagonal ? THREE_DOWN : LEVEL)) << heading;
    }
    find->count = is_known ? count : 0;
    return is_known;
}

static void add_on_land(ww_edge_finder *find) {
    uint32_t others = 0;
#pragma GCC unroll 8
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++)
        others |= find->around[heading].water | find->around[heading].other;
    leads found = {0};
    if ((others & WW_SPAN(-4, 3)) || !add_plain_traverses(find, &found))
        found = add_traverses(find);
    for (; found.corners; found.corners &= found.corners - 1)
        ww_finder_add_corner(find, ww_lowest_bit(found.corners));
    if (ww_skips_slanted_gaps(&find->view))
        found.gaps &= (1U << WW_STRAIGHT_HEADINGS) - 1;
    for (; found.gaps; found.gaps &= found.gaps - 1)
        ww_finder_add_gaps(find, ww_lowest_bit(found.gaps));
}

/* ---- In water ---- */

/* The cells of unbroken water from the feet down. */
WW_INLINE uint32_t open_water(ww_column water) {
    uint32_t stops = (~water.water & WW_SPAN(-WW_FEET, 0)) | 1;
    bool has_air = !(ww_filled(water) & WW_SPAN(1, 2));
    return has_air ? WW_SPAN(-WW_FEET, 0) & ~((2U << ww_highest_bit(stops)) - 1) : 0;
}

/* The same test as dive_is_needless for the cells from `top` down, a section at a time. `open` has
 * a bit for each heading in which there is open water down to there. */
static WW_NOINLINE bool depths_are_open(const ww_edge_finder *find, int32_t top, unsigned open) {
    enum { DEEPEST_DIVE = 50 };
    ww_cell cell = find->view.cell;
    for (; top > cell.y - DEEPEST_DIVE; top = (top & ~15) - 1) {
        uint32_t span = (2U << (top & 15)) - 1, depths = 0;
        for (int heading = WW_UPWARD; heading >= 0; heading--) { /* the player's own column first */
            ww_cell at = ww_cell_ahead(cell, heading, 1, 0);
            uint32_t word = ww_read_masks(find->view.reader, at.x >> 4, top >> 4, at.z >> 4)
                                ->columns[ww_section_cell(at.x, 0, at.z)];
            uint32_t low = word & span, high = word >> 16 & span, stops = span & (low | ~high);
            uint32_t water = stops ? span & ~((2U << ww_highest_bit(stops)) - 1) : span;
            depths = heading == WW_UPWARD ? water : depths;
            uint32_t met = (depths | depths >> 1 | 1U << (top & 15)) & span;
            if ((heading == WW_UPWARD ? met : depths) & ~(low & ~high) &
                    ~(open >> heading & 1 ? water : 0) ||
                (low & high & met))
                return false;
            open &= ~((unsigned)(stops != 0) << heading);
        }
        if (!(open >> WW_UPWARD))
            break;
    }
    return true;
}

/* Whether every cell beside the dive, as deep as one breath goes, is a wall or open water. */
static bool dive_is_needless(const ww_edge_finder *find) {
    uint32_t depths = open_water(find->own) & WW_SPAN(-7, -1), bottom = depths >> 1 & ~depths;
    if (!depths || (bottom & ~(find->own.cube | find->own.water)))
        return false;
    unsigned open = 1U << WW_UPWARD;
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++) {
        ww_column next = find->around[heading];
        if ((depths & ~next.cube & ~open_water(next)) || (next.other & WW_SPAN(-8, 1)))
            return false;
        open |= (unsigned)((open_water(next) & WW_AT(-7)) != 0) << heading;
    }
    return !(open_water(find->own) & WW_AT(-8)) ||
           depths_are_open(find, find->view.cell.y - 8, open);
}

static WW_NOINLINE void add_in_water(ww_edge_finder *find) {
    const ww_column own = find->own, *around = find->around;
#pragma GCC unroll 4
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        add_situation(find, ww_add_traverses, heading,
                      ww_water_situation(own, around[heading], true));
#pragma GCC unroll 4
    for (int side = 0; side < WW_STRAIGHT_HEADINGS; side++) {
        ww_column left = around[side], right = around[(side + 1) % 4];
        int situation = (left.cube | right.cube) & WW_SPAN(0, 1) ? WW_NO_MOVE
                        : (left.other | right.other) & WW_SPAN(-1, 1)
                            ? WW_NEEDS_SHAPES
                            : ww_water_situation(own, around[WW_STRAIGHT_HEADINGS + side], false);
        add_situation(find, ww_add_traverses, WW_STRAIGHT_HEADINGS + side, situation);
    }
    if ((own.water & WW_AT(1)) && !(own.cube & WW_AT(2)))
        add_situation(find, ww_add_ascent, WW_UPWARD, ww_swim_between(own, own.water & WW_AT(2)));
    if (own.water & WW_AT(-1))
        add_situation(find, ww_add_descent, WW_DOWNWARD,
                      dive_is_needless(find) ? WW_DIVES_NEEDLESSLY : ww_swim_between(own, true));
    else if (!(own.cube & WW_AT(-1)))
        ww_finder_add_from_shapes(find, ww_add_descent, WW_DOWNWARD);
}

/* ---- Either ---- */

void ww_find_edges(const ww_mask_view *view) {
    ww_edge_finder find;
    find.view = *view;
    find.count = 0;
    find.uncached = false;
    find.last_resorts = NULL;
    find.own = ww_column_at(view, 0, 0);
    ww_columns_around(view, find.around);
    if (ww_is_on_land(find.own))
        add_on_land(&find);
    else if (ww_is_in_water(find.own))
        add_in_water(&find);
    else
        ww_finder_add_from_shapes(&find, NULL, 0);
    view->reader->list[0] = find.uncached ? WW_NOT_CACHED : (ww_edge_id)find.count;
}

bool ww_find_traverse(const ww_mask_view *view, int heading, ww_edge_id *edge) {
    ww_edge_finder find;
    find.view = *view;
    ww_column own = ww_column_at(view, 0, 0);
    int situation =
        ww_land_situation(own, ww_column_at(view, ww_heading_x[heading], ww_heading_z[heading]));
    if (!ww_is_on_land(own) || situation == WW_NEEDS_SHAPES)
        return false;
    ww_edge_id id = edge_of(&find, ww_add_traverses, heading, situation);
    *edge = id == WW_NO_EDGE ? 0 : id;
    return id;
}
