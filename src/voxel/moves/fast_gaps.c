/* Gaps and last resorts from masks. */
#include <stdlib.h>

#include "voxel/moves/fast_jumps.h"
#include "voxel/moves/ledges.h"

/* ---- Gaps ---- */

/* As in ww_gap_floors, or WW_UNSURE. */
WW_INLINE int32_t floor_of(ww_column column) {
    uint32_t filled = ww_filled(column) & WW_SPAN(-WW_GAP_DEEPEST - 1, 1);
    if (column.cube & WW_SPAN(0, 1))
        return WW_GAP_WALL;
    if (!filled)
        return WW_GAP_PIT;
    int top = ww_highest_bit(filled);
    if (column.cube >> top & 1)
        return (top + 1 - WW_FEET) * WW_BLOCK;
    if ((column.water >> top & 1) && top < WW_FEET - WW_GAP_SHELTERED)
        return WW_GAP_PIT;
    return ww_land_situation(column, column) > WW_SPLASHES ? WW_GAP_WATER : WW_UNSURE;
}

static WW_NOINLINE int32_t floor_from_shapes(ww_edge_finder *find, int heading, ww_offset column) {
    ww_overlay overlay = ww_finder_overlay(find);
    ww_cell cell = find->view.cell;
    int32_t floor = ww_gap_floor(&overlay, &(ww_spot){.cell = cell, .feet = cell.y * WW_BLOCK},
                                 ww_cell_at_offset(cell, heading, column));
    ww_finder_end_overlay(find, &overlay);
    return floor;
}

WW_INLINE int32_t floor_at(ww_edge_finder *find, int heading, ww_offset at, ww_column column) {
    int32_t floor = floor_of(column);
    return WW_LIKELY(floor != WW_UNSURE) ? floor : floor_from_shapes(find, heading, at);
}

WW_INLINE bool is_hollow(ww_column column) {
    return !((column.cube | column.other) & WW_SPAN(-2, 1));
}

/* Whether the column beside the start is, toward `across`. */
WW_INLINE bool is_hollow_beside(const ww_edge_finder *find, int heading, int across) {
    return is_hollow(find->around[(heading + (across < 0 ? 3 : 1)) % WW_STRAIGHT_HEADINGS]);
}

static bool joins_corners(const ww_edge_finder *find, ww_jump_line line) {
    ww_offset beside[2];
    ww_beside_ends(line.offset, beside);
    return is_hollow_beside(find, line.heading, line.offset.across) &&
           is_hollow(ww_finder_column(find, line.heading, beside[1]));
}

typedef struct line_floors {
    ww_gap_floors floors;
    bool has_guesses; /* pits, in place of floors that the masks cannot tell */
    ww_column last;
} line_floors;

/* False if the line is barred, or has a floor to jump from. */
static bool read_line(ww_edge_finder *find, ww_jump_line line, bool may_guess, line_floors *read) {
    ww_offset columns[WW_MAX_GAP_COLUMNS];
    read->floors.count = ww_gap_columns(line.offset, columns);

    read->last = (ww_column){0};
    read->has_guesses = false;
    read->floors.joins_corners = line.offset.across && joins_corners(find, line);
    bool is_slant = !find->last_resorts && line.offset.across;
    for (int i = 0; i < read->floors.count; i++) {
        read->last = ww_finder_column(find, line.heading, columns[i]);
        bool guesses = may_guess && floor_of(read->last) == WW_UNSURE;
        int32_t floor = guesses ? WW_GAP_PIT : floor_at(find, line.heading, columns[i], read->last);
        read->has_guesses |= guesses;
        if (floor >= -WW_STEP_UP ||
            (is_slant && !ww_invites_slant(floor, read->floors.joins_corners)))
            return false;
        read->floors.heights[i] = floor;
    }
    return true;
}

/* The levels above a height, as bits, as far down as the finder looks. */
WW_INLINE uint32_t levels_above(const ww_edge_finder *find, int32_t height) {
    int lowest = find->last_resorts ? -WW_FEET : -WW_GAP_SHELTERED;
    return WW_SPAN(height < lowest * WW_BLOCK ? lowest : ww_level_of(height) + 1, 1);
}

/* Where a jump could end in a column, as bits of the feet's level. */
typedef struct levels {
    uint32_t dry, wet;
    uint32_t unsure; /* by a block of another kind; bit 0 for anything below the masks */
} levels;

WW_INLINE levels landings_in(ww_column end, uint32_t wanted) {
    uint32_t blocked = end.cube | end.water, filled = ww_filled(end) & WW_SPAN(-WW_FEET, 1);
    uint32_t top = 1U << ww_highest_bit(filled | 1);
    uint32_t sheltered = WW_SPAN(-WW_GAP_SHELTERED, 1);
    uint32_t open = top << 1 & WW_SPAN(-WW_GAP_DEEPEST, 1);
    levels found = {end.cube << 1 & ~blocked & ~(blocked >> 1) & (sheltered | open) & wanted,
                    top & end.water & wanted, filled ? 0 : wanted & 1};
    if (WW_UNLIKELY(end.other)) {
        /* Feet may rest in such a block or the one over it, and a head in it may change a landing.
         * Part of a cell may be above the height that its level stands for. */
        uint32_t near = (end.other >> 2 | end.other >> 1 | end.other | end.other << 1) &
                        (sheltered | top | top << 1 | WW_AT(2));
        found.unsure |= near & ~end.cube & ~(end.cube >> 1) & (wanted | wanted >> 1 | WW_AT(2));
        /* A fall may pass through the highest, as through an open trapdoor. */
        uint32_t under = top & end.other ? top - 1 : 0, floors = end.cube & under;
        found.unsure |= under & wanted & (floors ? ~((2U << ww_highest_bit(floors)) - 1) : ~0U);
    }
    return found;
}

/* For a column with nothing in the masks near the player: the level at which a fall down it would
 * meet something other than a cube, or WW_NOWHERE. */
static WW_NOINLINE int32_t soft_level_below(const ww_edge_finder *find, ww_cell cell) {
    ww_graph_reader *reader = find->view.reader;
    const ww_chunk *chunk = ww_world_chunk(reader->world, cell.x >> 4, cell.z >> 4);
    for (int32_t y = ((cell.y - WW_PATCH_SIDE) >> 4) - 1; chunk && y >= chunk->bottom; y--) {
        uint32_t word = ww_read_masks(reader, cell.x >> 4, y, cell.z >> 4)
                            ->columns[ww_section_cell(cell.x, 0, cell.z)];
        uint32_t low = word & 0xFFFF, high = word >> 16;
        int top = ww_highest_bit(low | high | 1);
        if (low | high)
            return high >> top & 1 ? y * 16 + top - cell.y : WW_NOWHERE;
    }
    return WW_NOWHERE;
}

/* Whether the filter is known to want nothing in the column. */
WW_INLINE bool leads_elsewhere(const ww_edge_finder *find, int heading, ww_offset offset) {
    ww_cell end = ww_cell_at_offset((ww_cell){WW_GAP_REACH, 0, WW_GAP_REACH}, heading, offset);
    return find->last_resorts && !(find->ends.rows[end.z] >> end.x & 1);
}

/* Most cells near a block of another kind are no spots, and so are never reached. */
static WW_NOINLINE bool may_end_in(const ww_edge_finder *find, ww_cell cell) {
    ww_overlay overlay = ww_finder_overlay(find);
    ww_spot spot;
    return !find->filter.is_selective ||
           (ww_spot_at(&overlay, cell, &spot) && !spot.hurts && !spot.crouched) ||
           overlay.cursor.out_of_memory;
}

/* Whether the caller has a use for a move to any of these levels of the column of `end`, which is
 * level with the player. It is asked about each. */
WW_INLINE bool is_wanted_in(const ww_edge_finder *find, ww_cell end, uint32_t bits) {
    ww_end_filter filter = find->filter;
    bool any = false;
    for (uint32_t left = bits & ~1U; left; left &= left - 1) {
        ww_cell cell = ww_cell_above(end, ww_lowest_bit(left) - WW_FEET);
        any |= filter.is_wanted(filter.user, cell) && (any || may_end_in(find, cell));
    }
    int32_t rise = bits & 1 ? soft_level_below(find, end) : WW_NOWHERE;
    for (int above = 0; rise != WW_NOWHERE && above <= 1; above++)
        any |= filter.is_wanted(filter.user, ww_cell_above(end, rise + above));
    return any;
}

static bool is_any_wanted(const ww_edge_finder *find, ww_jump_line line, uint32_t bits) {
    return is_wanted_in(find, ww_finder_end(find, line, 0), bits);
}

/* Feet that are high in their cell, or on a ledge, reach one level further than others. */
WW_INLINE uint32_t all_landings_in(ww_column end) {
    levels found = landings_in(end, WW_SPAN(-WW_FEET, 1));
    return found.dry | found.wet | found.unsure | (end.cube << 1 & ~end.cube & WW_AT(2));
}

/* Adds the jumps to one column. False if the shapes must tell. */
static bool find_gaps_to(ww_edge_finder *find, ww_jump_line line, ww_column end) {
    line_floors way;
    if (!read_line(find, line, true, &way))
        return true;
    levels found = landings_in(end, levels_above(find, ww_gap_served_up_to(&way.floors)));
    /* As ww_gap_may_arrive has it. */
    ww_column last = way.last;
    found.dry &= ~(last.cube | last.cube >> 1 | (last.cube << 1 & ~ww_filled(last)));
    found.wet &= ~last.water;
    if (find->last_resorts && !is_any_wanted(find, line, found.dry | found.wet | found.unsure))
        return true;
    if (found.unsure)
        return false;
    if ((found.dry | found.wet) && way.has_guesses && !read_line(find, line, false, &way))
        return true;
    ww_gap_need need = find->last_resorts ? WW_GAP_LAST_RESORT : WW_GAP_ROUTINE;
    for (uint32_t left = found.dry | found.wet; left; left ^= 1U << ww_highest_bit(left)) {
        int level = ww_highest_bit(left), rise = level - WW_FEET;
        bool is_wet = found.wet >> level & 1;
        if (ww_gap_need_of(&way.floors, line.offset, rise * WW_BLOCK, is_wet) == need &&
            ((is_wet && floor_of(end) != WW_GAP_WATER) ||
             !ww_finder_add_jump(find, (ww_landing){line, rise, is_wet})))
            return false;
    }
    return true;
}

static WW_NOINLINE void add_from_shapes(ww_edge_finder *find, ww_jump_line line) {
    ww_overlay overlay = ww_finder_overlay(find);
    ww_successors routine, *found = find->last_resorts ? find->last_resorts : &routine;
    ww_spot from;
    routine.count = 0;
    bool stands = ww_spot_at(&overlay, find->view.cell, &from);
    if (stands && line.is_barred)
        ww_add_bends_to(&overlay, &from, line, found);
    else if (stands)
        ww_add_gaps_to(&overlay, &from, line,
                       find->last_resorts ? WW_GAP_LAST_RESORT : WW_GAP_ROUTINE, found);
    ww_finder_add_all(find, &overlay, &routine);
}

static WW_NOINLINE void add_gaps_to(ww_edge_finder *find, ww_jump_line line, ww_column end) {
    if (!find->last_resorts && find->filter.is_wanted &&
        !is_any_wanted(find, line, all_landings_in(end) & WW_SPAN(-WW_GAP_SHELTERED - 1, 2)))
        return;
    unsigned listed = find->count;
    int rare = find->last_resorts ? find->last_resorts->count : 0;
    if (find_gaps_to(find, line, end))
        return;
    find->count = listed;
    if (find->last_resorts)
        find->last_resorts->count = rare;
    add_from_shapes(find, line);
}

/* Walks out along an axis, where most columns are ruled out by one test. */
WW_INLINE void add_gaps_on_axis(ww_edge_finder *find, int heading, uint32_t wanted) {
    int dx = ww_heading_x[heading], dz = ww_heading_z[heading];
    for (int along = 2; along <= WW_GAP_REACH; along++) {
        ww_column end = ww_column_at(&find->view, dx * along, dz * along);
        if (!((end.cube << 1 | end.water) & (wanted | WW_AT(2))) && !end.other && !(wanted & 1))
            continue;
        levels found = landings_in(end, wanted);
        ww_jump_line line = {.heading = heading, .offset = {(int8_t)along, 0}};
        if ((found.dry | found.wet | found.unsure) && !leads_elsewhere(find, heading, line.offset))
            add_gaps_to(find, line, end);
        if (floor_of(end) >= -WW_STEP_UP)
            return;
    }
}

void ww_finder_add_gaps(ww_edge_finder *find, int heading) {
    bool is_straight = heading < WW_STRAIGHT_HEADINGS;
    int32_t first = floor_at(find, heading, (ww_offset){1, !is_straight}, find->around[heading]);
    if (first >= -WW_STEP_UP)
        return;
    uint32_t wanted = levels_above(find, first >= -WW_SAFE_FALL ? first + WW_BLOCK : WW_GAP_PIT);
    if (is_straight)
        add_gaps_on_axis(find, heading, wanted);
    uint32_t by_side[2] = {wanted, wanted}; /* to the left and the right */
    for (int side = 0; !find->last_resorts && side < 2; side++) {
        /* As in ww_gap_need_of. */
        bool is_corner = ww_is_ditch(first) && (side || is_straight) &&
                         is_hollow_beside(find, heading, side - 1);
        by_side[side] &= (ww_is_chasm(first) ? levels_above(find, first + WW_SAFE_FALL) : 0) |
                         (is_corner ? WW_SPAN(-1, 1) : 0);
    }
    if (!(by_side[0] | by_side[1]) || (!find->last_resorts && ww_skips_slanted_gaps(&find->view)))
        return;
    const ww_offset *offsets = is_straight ? ww_straight_gaps : ww_diagonal_gaps;
    size_t count = is_straight ? WW_COUNT(ww_straight_gaps) : WW_COUNT(ww_diagonal_gaps);
    for (size_t i = 0; i < count; i++) {
        wanted = by_side[offsets[i].across > 0];
        if (!offsets[i].across || !wanted || leads_elsewhere(find, heading, offsets[i]))
            continue;
        ww_column end = ww_finder_column(find, heading, offsets[i]);
        levels found = landings_in(end, wanted);
        if (found.dry | found.wet | found.unsure)
            add_gaps_to(find, (ww_jump_line){.heading = heading, .offset = offsets[i]}, end);
    }
}

/* ---- Last resorts ---- */

/* Whether a column could be too high to walk over. */
WW_INLINE bool may_bar_way(ww_column own, ww_column next) {
    return (next.cube & WW_AT(1)) || (next.other & WW_SPAN(-1, 2)) ||
           ((next.cube & WW_AT(0)) && ((next.cube | own.cube) & WW_AT(2)));
}

/* Whether some column of the line may be in the way, and none before it is a plain floor. */
static bool may_need_bend(const ww_edge_finder *find, ww_jump_line line) {
    ww_offset columns[WW_MAX_GAP_COLUMNS];
    for (int i = 0, count = ww_gap_columns(line.offset, columns); i < count; i++) {
        ww_column column = ww_finder_column(find, line.heading, columns[i]);
        if (may_bar_way(find->own, column))
            return true;
        if (line.offset.along > 2 && floor_of(column) == 0)
            break;
    }
    return false;
}

static void add_bends(ww_edge_finder *find, int heading) {
    for (size_t i = 0; i < WW_COUNT(ww_bends); i++) {
        ww_jump_line line = {heading, ww_bends[i], .is_barred = true};
        if (leads_elsewhere(find, heading, line.offset))
            continue;
        levels found = landings_in(ww_finder_column(find, heading, line.offset), WW_SPAN(-3, 1));
        if ((found.dry | found.unsure) && may_need_bend(find, line) &&
            is_any_wanted(find, line, found.dry | found.unsure))
            add_from_shapes(find, line);
    }
}

/* Whether some column of the line has a plain floor at the player's level. */
static bool crosses_floor(const ww_edge_finder *find, ww_jump_line line) {
    ww_offset columns[WW_MAX_GAP_COLUMNS];
    for (int i = 0, count = ww_gap_columns(line.offset, columns); i < count; i++)
        if (floor_of(ww_finder_column(find, line.heading, columns[i])) == 0)
            return true;
    return false;
}

/* `is_level` if the player stands on a cube, with no other shape near the feet. */
static void add_off_centre(ww_edge_finder *find, int heading, bool is_level) {
    ww_overlay overlay = ww_finder_overlay(find);
    for (size_t i = 0; i < WW_COUNT(ww_off_centre_jumps); i++) {
        ww_jump_line line = ww_off_centre_line(heading, ww_off_centre_jumps[i]);
        if (leads_elsewhere(find, heading, line.offset))
            continue;
        ww_column end = ww_finder_column(find, heading, line.offset);
        levels found = landings_in(end, WW_SPAN(-4, 1));
        uint32_t high = is_level ? 0 : (end.cube << 1 & WW_AT(2)) | (end.other & WW_SPAN(0, 2));
        ww_spot from;
        bool is_open = !found.unsure && !(end.cube & WW_SPAN(0, 1));
        if (is_level &&
            ((line.offset.along == 1 && is_open) || !(found.dry | found.unsure) ||
             crosses_floor(find, line) || !is_any_wanted(find, line, found.dry | found.unsure)))
            continue;
        if (!is_level && find->filter.is_selective &&
            !is_any_wanted(find, line, all_landings_in(end) & ~1U))
            continue;
        if ((found.dry | found.unsure | high) && ww_spot_at(&overlay, find->view.cell, &from))
            ww_add_off_centre_to(&overlay, &from, line, find->last_resorts);
    }
    find->view.reader->out_of_memory |= overlay.cursor.out_of_memory;
}

/* Where the start is no plain floor: whether the filter wants any cell that could be in reach. */
static bool may_want_any(const ww_edge_finder *find, const ww_move_kind *kind, int heading) {
    bool any = false;
    for (int i = 0; i < kind->offset_count; i++) {
        ww_jump_line line = {.heading = heading, .offset = kind->offsets[i]};
        any |= !leads_elsewhere(find, heading, line.offset) &&
               is_any_wanted(find, line,
                             all_landings_in(ww_finder_column(find, heading, line.offset)));
    }
    return any;
}

static bool may_be_near_posts(const ww_edge_finder *find) {
    bool may = find->view.overlay;
    for (int heading = WW_STRAIGHT_HEADINGS; heading < WW_LEVEL_HEADINGS; heading++) {
        ww_cell corner = ww_cell_ahead(find->view.cell, heading, WW_HOPS_REACH, 0);
        const ww_masks *const *pair = ww_masks_near(&find->view, corner.x, corner.z);
        may |= pair[0]->has_posts || pair[1]->has_posts;
    }
    return may;
}

/* Whether a block of another kind stands on something, where a hop could pass it. */
static bool may_have_ledges(const ww_edge_finder *find) {
    uint32_t posts = 0;
    for (int dz = -WW_HOPS_REACH; dz <= WW_HOPS_REACH; dz++)
        for (int dx = -WW_HOPS_REACH; dx <= WW_HOPS_REACH; dx++) {
            ww_column column = ww_column_at(&find->view, dx, dz);
            posts |= column.other & (column.cube | column.other) << 1;
        }
    return posts & WW_SPAN(-3, WW_HOPS_RISE + 1);
}

static void add_hops(ww_edge_finder *find) {
    ww_overlay overlay = ww_finder_overlay(find);
    ww_spot from;
    if (may_be_near_posts(find) && may_have_ledges(find) &&
        ww_spot_at(&overlay, find->view.cell, &from))
        for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
            ww_add_hops(&overlay, &from, heading, find->last_resorts);
    find->view.reader->out_of_memory |= overlay.cursor.out_of_memory;
}

/* The straight heading from whose left diagonal, up to and with its right one, a column lies. */
WW_INLINE int quarter_of(int dx, int dz) {
    return dx > 0 && dz > -dx && dz <= dx ? 0
           : dz > 0 && -dx <= dz          ? 1
           : dx < 0 && dz >= dx           ? 2
                                          : 3;
}

/* Sets the columns that the filter wants a landing in, of those in `quarters`, and returns the
 * quarters that have any. Most often there are few, and then few lines have to be read. */
static unsigned find_wanted_ends(ww_edge_finder *find, unsigned quarters, bool may_rise_two) {
    ww_cell from = find->view.cell;
    const ww_cell *only = find->filter.only;
    find->ends = ww_open_ends_from(find->filter.open_ends, from, may_rise_two);
    if (!find->filter.is_selective)
        return quarters;
    unsigned wanted = 0;
    for (int dz = -WW_GAP_REACH; dz <= WW_GAP_REACH; dz++) {
        uint16_t *row = &find->ends.rows[WW_GAP_REACH + dz];
        if (only)
            *row &= from.z + dz == only->z && abs(only->x - from.x) <= WW_GAP_REACH
                        ? 1U << (WW_GAP_REACH + only->x - from.x)
                        : 0;
        for (unsigned left = *row; left; left &= left - 1) {
            int dx = ww_lowest_bit(left) - WW_GAP_REACH;
            unsigned quarter = quarters & 1U << quarter_of(dx, dz);
            if (quarter &&
                (only || is_wanted_in(find, (ww_cell){from.x + dx, from.y, from.z + dz},
                                      all_landings_in(ww_column_at(&find->view, dx, dz)) &
                                          ~(may_rise_two ? 0 : WW_AT(2)))))
                wanted |= quarter;
            else
                *row ^= left & -left;
        }
    }
    return wanted;
}

static void add_last_resorts_from_shapes(ww_edge_finder *find) {
    ww_overlay overlay = ww_finder_overlay(find);
    ww_spot from;
    if (!ww_spot_at(&overlay, find->view.cell, &from))
        return;
    if ((from.hold && !(from.inside->traits & WW_TRAIT_LADDER)) ||
        !find_wanted_ends(find, (1U << WW_STRAIGHT_HEADINGS) - 1, true))
        return;
    for (const ww_move_kind *kind = ww_move_kinds; kind->generate; kind++)
        for (int i = 0; kind->is_last_resort && i < kind->heading_count; i++)
            if (kind->generate == ww_add_off_centre)
                add_off_centre(find, i, false);
            else if (kind->generate != ww_add_hops &&
                     may_want_any(find, kind, kind->first_heading + i))
                kind->generate(&overlay, &from, kind->first_heading + i, find->last_resorts);
    find->view.reader->out_of_memory |= overlay.cursor.out_of_memory;
}

/* Those in which a gap or a bend may begin, as bits. */
static unsigned rough_headings(ww_column own, const ww_column around[WW_LEVEL_HEADINGS]) {
    unsigned rough = 0;
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++)
        rough |= (unsigned)(ww_may_begin_gap(around[heading]) || may_bar_way(own, around[heading]))
                 << heading;
    return rough;
}

static void add_last_resorts_on_land(ww_edge_finder *find) {
    unsigned rough = rough_headings(find->own, find->around), quarters = 0;
    uint32_t others = 0;
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++)
        others |= find->around[heading].other & WW_AT(0);
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++) {
        unsigned near = 17U << heading | 16U << (heading + 3) % 4 | 1U << (heading + 1) % 4;
        quarters |= (unsigned)(others || (rough & near)) << heading;
    }
    quarters = find_wanted_ends(find, quarters, others);
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++)
        if ((quarters >> heading % 4 & 1) && ww_may_begin_gap(find->around[heading]))
            ww_finder_add_gaps(find, heading);
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        if (quarters >> heading & 1)
            add_bends(find, heading);
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        if (quarters >> heading & 1)
            add_off_centre(find, heading, !others);
}

void ww_find_last_resorts(const ww_mask_view *view, ww_end_filter filter,
                          ww_successors *successors) {
    ww_edge_finder find = {.view = *view, .last_resorts = successors, .filter = filter};
    successors->count = 0;
    find.own = ww_column_at(view, 0, 0);
    if (find.own.water & WW_AT(0))
        return;
    ww_columns_around(view, find.around);
    if (ww_is_on_land(find.own))
        add_last_resorts_on_land(&find);
    else
        add_last_resorts_from_shapes(&find);
    if (!filter.skips_exact)
        add_hops(&find);
}
