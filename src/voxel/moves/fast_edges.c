#include "voxel/moves/fast_edges.h"

#include <limits.h>
#include <stdlib.h>

#include "voxel/moves/draft.h"

/* ---- Asking the generators ---- */

ww_overlay ww_finder_overlay(const ww_edge_finder *find) {
    ww_overlay overlay =
        find->view.overlay ? *find->view.overlay : ww_overlay_of(find->view.reader->world);
    overlay.seen = 0;
    if (find->filter.is_wanted)
        overlay.jump_ends = find->filter;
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

/* The masks do not tell on which cubes a bucket breaks a fall. */
WW_INLINE int straight(ww_edge_finder *find, int heading, ww_column own, ww_column next) {
    int situation = ww_land_situation(own, next), fall = situation - WW_DROPS;
    if (fall <= WW_SAFE_FALL / WW_BLOCK || situation >= WW_SPLASHES)
        return situation;
    ww_overlay overlay = ww_finder_overlay(find);
    return ww_takes_in_water(&overlay, ww_cell_ahead(find->view.cell, heading, 1, -fall - 1))
               ? WW_NEEDS_SHAPES
               : situation;
}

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
        if (!(find->headings >> heading & 1))
            continue;
        add_situation(find, ww_add_traverses, heading,
                      straight(find, heading, find->own, around[heading]));
        found.gaps |= (unsigned)ww_may_begin_gap(around[heading]) << heading;
    }
    for (int side = 0; side < WW_STRAIGHT_HEADINGS; side++) {
        int heading = WW_STRAIGHT_HEADINGS + side;
        if (!(find->headings >> heading & 1))
            continue;
        ww_column next = around[heading];
        int situation = diagonal(find->own, next, around[side], around[(side + 1) % 4]);
        unsigned before = find->count;
        add_situation(find, ww_add_traverses, heading, situation);
        if (situation < 0 && !(next.cube & WW_AT(1)) && !serves_corner(find, before, next))
            found.corners |= 1U << heading;
        /* Only a ditch is worth a slanted jump. */
        if (!(next.cube & WW_SPAN(-2, 1)) ||
            (((next.other | next.water) & WW_SPAN(-2, 1)) && ww_may_begin_gap(next)))
            found.gaps |= 1U << heading;
    }
    return found;
}

static void add_leads(ww_edge_finder *find, leads found) {
    for (; found.corners; found.corners &= found.corners - 1)
        ww_finder_add_corner(find, ww_lowest_bit(found.corners));
    if (ww_skips_slanted_gaps(&find->view))
        found.gaps &= (1U << WW_STRAIGHT_HEADINGS) - 1;
    for (; found.gaps; found.gaps &= found.gaps - 1)
        ww_finder_add_gaps(find, ww_lowest_bit(found.gaps));
}

/* ---- Among cubes and air, which is most ground ---- */

/* A lane for each level heading, with a column's cubes from 4 under the feet to 3 over them. A
 * comparison gives -1 in each lane where it holds. */
typedef int16_t lanes __attribute__((vector_size(WW_LEVEL_HEADINGS * sizeof(int16_t))));

#define CUBES(lowest, highest) (int16_t)(WW_SPAN(lowest, highest) >> (WW_FEET - 4))

/* Where the highest cube of a column lies, from a safe drop's floor up to the head. */
enum top { BELOW_ALL, THREE_DOWN, TWO_DOWN, ONE_DOWN, LEVEL, AT_FEET, AT_HEAD };

WW_INLINE lanes tops_of(lanes cubes) {
    lanes low = cubes & CUBES(-4, 1);
    return -((low > 0) + (low > 1) + (low > 3) + (low > 7) + (low > 15) + (low > 31));
}

/* For each diagonal, the straight lane on its left or right; 0 for the straight ones. */
WW_INLINE lanes left_of(lanes each) {
    return (lanes){0, 0, 0, 0, each[0], each[1], each[2], each[3]};
}

WW_INLINE lanes right_of(lanes each) {
    return (lanes){0, 0, 0, 0, each[1], each[2], each[3], each[0]};
}

WW_INLINE unsigned bits_of(lanes holds) {
    union {
        lanes each;
        uint64_t halves[2];
    } bits = {holds & (lanes){1, 2, 4, 8, 16, 32, 64, 128}};
    return (unsigned)((bits.halves[0] | bits.halves[1]) * 0x0001000100010001 >> 48);
}

/* False if one of the nine columns has water or another shape at those heights. */
WW_INLINE bool read_cubes(const ww_mask_view *view, lanes *around, int16_t *own) {
    ww_cell cell = view->cell;
    bool in_one_chunk = ((cell.x + 1) & 15) > 1 && ((cell.z + 1) & 15) > 1;
    const ww_masks *const *pair = ww_masks_near(view, cell.x, cell.z);
    unsigned at = ww_section_cell(cell.x, 0, cell.z);
    unsigned shift = ((cell.y + WW_PATCH_SIDE) & 15) + WW_PATCH_SIDE - 4;
    uint32_t lowers = pair[0]->columns[at], uppers = pair[1]->columns[at];
    *own = (int16_t)(((lowers & 0xFFFF) | uppers << 16) >> shift & 0xFF);
    lanes low, high;
#pragma GCC unroll 8
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++) {
        unsigned next = at + ww_heading_z[heading] * 16 + ww_heading_x[heading];
        if (!in_one_chunk) {
            ww_cell beside = ww_cell_ahead(cell, heading, 1, 0);
            pair = ww_masks_near(view, beside.x, beside.z);
            next = ww_section_cell(beside.x, 0, beside.z);
        }
        uint32_t lower = pair[0]->columns[next], upper = pair[1]->columns[next];
        low[heading] = (int16_t)lower;
        high[heading] = (int16_t)upper;
        lowers |= lower;
        uppers |= upper;
    }
    typedef uint16_t words __attribute__((vector_size(sizeof(lanes))));
    words cut = shift < 16 ? (words)low >> shift | (words)high << (16 - shift)
                           : (words)high >> (shift - 16);
    *around = (lanes)(cut & 0xFF);
    return !((lowers >> 16 | (uppers & 0xFFFF0000)) >> shift & 0xFF);
}

/* The corners that two straight traverses plainly make needless: by way of a floor with only air
 * over it, to an end that is at most a block higher, and no more than a safe drop lower. */
WW_INLINE lanes are_served_by(lanes side, lanes side_cubes, lanes top, lanes cubes, int16_t own) {
    lanes is_clear = ((side_cubes | cubes | own) & CUBES(2, 3)) == 0;
    return is_clear & (side != BELOW_ALL) & (side != AT_HEAD) & (top <= side + 1) &
           (top >= side - 3);
}

/* The same as add_traverses. How the ground rises and falls cannot be predicted, so this has few
 * branches. False if it meets a situation that is yet to be learned, or a cliff. */
WW_INLINE bool add_plain_traverses(ww_edge_finder *find, lanes cubes, int16_t own, leads *found) {
    static const uint8_t situations[] = {WW_WALKS, WW_DROPS + 3, WW_DROPS + 2, WW_DROPS + 1,
                                         WW_WALKS, WW_JUMPS,     WW_WALKS};
    const lanes is_diagonal = {0, 0, 0, 0, -1, -1, -1, -1};
    lanes top = tops_of(cubes), left = left_of(cubes), right = right_of(cubes),
          sides = left | right;
    lanes rises = top == AT_FEET, has_end = (top != BELOW_ALL) & (top != AT_HEAD);
    lanes in_the_way = (rises & (((cubes | own) & CUBES(2, 2)) | (sides & CUBES(1, 2)))) |
                       (~rises & sides & CUBES(0, 1));
    lanes leads_on = has_end & (in_the_way == 0);
    ww_graph_reader *reader = find->view.reader;
    unsigned count = 0;
    bool is_known = !bits_of((top == BELOW_ALL) & ~is_diagonal);
#pragma GCC unroll 8
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++) {
        ww_edge_id id = atomic_load_explicit(
            &reader->edge_table->learned[situations[top[heading]]][heading], memory_order_acquire);
        reader->list[1 + count] = id;
        count -= leads_on[heading];
        is_known &= id != 0;
    }
    found->corners = bits_of(is_diagonal & has_end & ~leads_on &
                             ~are_served_by(left_of(top), left, top, cubes, own) &
                             ~are_served_by(right_of(top), right, top, cubes, own));
    found->gaps = bits_of(top < LEVEL + is_diagonal);
    find->count = is_known ? count : 0;
    return is_known;
}

bool ww_may_have_last_resorts(const ww_mask_view *view) {
    lanes cubes;
    int16_t own;
    if (!read_cubes(view, &cubes, &own) || (own & CUBES(-1, 1)) != CUBES(-1, -1))
        return true;
    lanes top = tops_of(cubes);
    return bits_of((top < LEVEL) | (top == AT_HEAD) |
                   ((top == AT_FEET) & (((cubes | own) & CUBES(2, 2)) != 0)));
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
        if (find->headings >> heading & 1)
            add_situation(find, ww_add_traverses, heading,
                          ww_water_situation(own, around[heading], true));
#pragma GCC unroll 4
    for (int side = 0; side < WW_STRAIGHT_HEADINGS; side++) {
        if (!(find->headings >> (WW_STRAIGHT_HEADINGS + side) & 1))
            continue;
        ww_column left = around[side], right = around[(side + 1) % 4];
        int situation = (left.cube | right.cube) & WW_SPAN(0, 1) ? WW_NO_MOVE
                        : (left.other | right.other) & WW_SPAN(-1, 1)
                            ? WW_NEEDS_SHAPES
                            : ww_water_situation(own, around[WW_STRAIGHT_HEADINGS + side], false);
        add_situation(find, ww_add_traverses, WW_STRAIGHT_HEADINGS + side, situation);
    }
    if (!(find->headings >> WW_UPWARD))
        return;
    if ((own.water & WW_AT(1)) && !(own.cube & WW_AT(2)))
        add_situation(find, ww_add_ascent, WW_UPWARD, ww_swim_between(own, own.water & WW_AT(2)));
    if (own.water & WW_AT(-1))
        add_situation(find, ww_add_descent, WW_DOWNWARD,
                      dive_is_needless(find) ? WW_DIVES_NEEDLESSLY : ww_swim_between(own, true));
    else if (!(own.cube & WW_AT(-1)))
        ww_finder_add_from_shapes(find, ww_add_descent, WW_DOWNWARD);
}

/* ---- Either ---- */

void ww_find_wanted_edges(const ww_mask_view *view, ww_end_filter filter) {
    ww_edge_finder find;
    find.filter = filter;
    find.view = *view;
    find.count = 0;
    find.uncached = false;
    find.last_resorts = NULL;
    find.headings = UINT_MAX;
    lanes cubes;
    int16_t own;
    leads found = {0};
    bool is_plain = !view->overlay && read_cubes(view, &cubes, &own) &&
                    (own & CUBES(-1, 1)) == CUBES(-1, -1) &&
                    add_plain_traverses(&find, cubes, own, &found);
    if (!is_plain || (found.corners | found.gaps)) {
        find.own = ww_column_at(view, 0, 0);
        ww_columns_around(view, find.around);
    }
    if (is_plain)
        add_leads(&find, found);
    else if (ww_is_on_land(find.own))
        add_leads(&find, add_traverses(&find));
    else if (ww_is_in_water(find.own))
        add_in_water(&find);
    else
        ww_finder_add_from_shapes(&find, NULL, 0);
    view->reader->list[0] = find.uncached ? WW_NOT_CACHED : (ww_edge_id)find.count;
}

void ww_find_edges(const ww_mask_view *view) {
    ww_find_wanted_edges(view, (ww_end_filter){0});
}

/* That of the generators whose moves may end so far away. */
static int heading_toward(int dx, int dz) {
    int x = abs(dx) < abs(dz) ? 0 : (dx > 0) - (dx < 0);
    int z = abs(dz) < abs(dx) ? 0 : (dz > 0) - (dz < 0), heading = 0;
    while (ww_heading_x[heading] != x || ww_heading_z[heading] != z)
        heading++;
    return heading;
}

void ww_find_edges_to(const ww_mask_view *view, ww_cell end) {
    int dx = end.x - view->cell.x, dz = end.z - view->cell.z, heading = heading_toward(dx, dz);
    bool is_near = abs(dx) <= 1 && abs(dz) <= 1;
    ww_edge_finder find = {.view = *view,
                           .own = ww_column_at(view, 0, 0),
                           .headings = (unsigned)is_near << heading,
                           .filter = {ww_is_cell, &end, .only = &end}};
    ww_columns_around(view, find.around);
    if (ww_is_on_land(find.own))
        add_leads(&find,
                  is_near ? (leads){add_traverses(&find).corners, 0} : (leads){0, 1U << heading});
    else if (ww_is_in_water(find.own))
        add_in_water(&find);
    else
        ww_finder_add_from_shapes(&find, NULL, 0);
    view->reader->list[0] = find.uncached ? WW_NOT_CACHED : (ww_edge_id)find.count;
}

bool ww_find_traverse(const ww_mask_view *view, int heading, ww_edge_id *edge) {
    ww_edge_finder find;
    find.view = *view;
    find.filter = (ww_end_filter){0};
    ww_column own = ww_column_at(view, 0, 0);
    int situation = straight(&find, heading, own,
                             ww_column_at(view, ww_heading_x[heading], ww_heading_z[heading]));
    if (!ww_is_on_land(own) || situation == WW_NEEDS_SHAPES)
        return false;
    ww_edge_id id = edge_of(&find, ww_add_traverses, heading, situation);
    *edge = id == WW_NO_EDGE ? 0 : id;
    return id;
}
