/* Corners and gaps from masks. The masks tell which jumps are needed, and a jump among plain cubes
 * is simulated once for each pattern of them. */
#include "base/random.h"
#include "voxel/moves/fast_edges.h"
#include "voxel/moves/gap.h"

enum { UNKNOWN = INT32_MIN }; /* in place of a level or a floor: the shapes must tell */

/* A spot that a jump may end at. */
typedef struct landing {
    ww_jump_line line;
    int rise; /* in cells */
    bool is_wet;
} landing;

WW_INLINE ww_column column_at(const ww_edge_finder *find, int heading, ww_offset offset) {
    ww_cell at = ww_cell_at_offset((ww_cell){0}, heading, offset);
    return ww_column_at(&find->view, at.x, at.z);
}

WW_INLINE ww_cell end_of(const ww_edge_finder *find, ww_jump_line line, int rise) {
    return ww_cell_above(ww_cell_at_offset(find->view.cell, line.heading, line.offset), rise);
}

/* ---- Simulations ---- */

static bool may_be_slippery(const ww_edge_finder *find, ww_cell cell) {
    const ww_masks *const *pair = ww_masks_near(&find->view, cell.x, cell.z);
    return pair[0]->slippery || pair[1]->slippery;
}

/* A hash of all that the simulation would look at, or 0 if that is not just air and cubes. */
static uint64_t pattern_of(const ww_edge_finder *find, landing to) {
    ww_offset end = to.line.offset;
    int floor = ww_lane_floor(0, to.rise * WW_BLOCK, to.is_wet) / WW_BLOCK;
    if (may_be_slippery(find, find->view.cell) || may_be_slippery(find, end_of(find, to.line, 0)))
        return 0;
    int shape = ((end.along * 16 + end.across) * 32 + to.rise) * 2 + to.is_wet;
    uint64_t hash = (uint64_t)shape;
    for (int along = 0; along <= end.along; along++)
        for (int across = WW_MIN(end.across, 0); across <= WW_MAX(end.across, 0); across++) {
            if (!ww_is_in_lane(end, along, across))
                continue;
            ww_column column = column_at(find, to.line.heading, (ww_offset){along, across});
            bool is_end = along == end.along && across == end.across;
            uint32_t span = WW_SPAN(is_end ? to.rise + to.is_wet : along || across ? floor : 0, 3);
            if ((column.water & span) || (column.other & (span | span >> 1)))
                return 0;
            hash = ww_mix(hash + 1) ^ (column.cube & span);
        }
    return ww_mix(hash) | 1ULL << 63;
}

static WW_NOINLINE ww_edge_id simulate(ww_edge_finder *find, landing end) {
    ww_overlay overlay = ww_finder_overlay(find);
    ww_successors found;
    ww_spot from, to;
    found.count = 0;
    if (ww_spot_at(&overlay, find->view.cell, &from) &&
        ww_spot_at(&overlay, end_of(find, end.line, end.rise), &to))
        ww_add_jump(&overlay, &from, &to, end.line, &found);
    find->view.reader->out_of_memory |= overlay.cursor.out_of_memory;
    if (overlay.seen & WW_TRAIT_UNKNOWN) /* which the masks take for cubes */
        return 0;
    return found.count ? ww_edge_table_add(find->view.reader->edge_table, found.items[0].edge)
                       : WW_NO_EDGE;
}

/* Adds the jump if the physics allows it. False if the shapes must tell. */
static bool add_jump(ww_edge_finder *find, landing to) {
    enum { ID = 0xFFFF };
    ww_edge_table *table = find->view.reader->edge_table;
    uint64_t pattern = pattern_of(find, to);
    if (!pattern)
        return false;
    _Atomic uint64_t *slot = &table->jumps[pattern % WW_COUNT(table->jumps)];
    uint64_t known = atomic_load_explicit(slot, memory_order_acquire);
    if ((known ^ pattern) > ID) {
        known = (pattern & ~(uint64_t)ID) | simulate(find, to);
        if ((known & ID) && !find->view.reader->out_of_memory)
            atomic_store_explicit(slot, known, memory_order_release);
    }
    ww_edge_id id = known & ID;
    if (!id || id == WW_NO_EDGE)
        return id;
    /* It may have been learned along another heading. */
    ww_edge edge = table->edges[id];
    ww_cell end = ww_cell_at_offset((ww_cell){0}, to.line.heading, to.line.offset);
    edge.dx = end.x;
    edge.dz = end.z;
    ww_successors *rare = find->last_resorts;
    if (!rare)
        ww_finder_add(find, ww_edge_table_add(table, edge));
    else if (rare->count < WW_MAX_SUCCESSORS)
        rare->items[rare->count++] = (ww_successor){.edge = ww_as_last_resort(edge)};
    return true;
}

/* ---- Corners ---- */

static ww_column seen_from(ww_column column, int rise) {
    if (rise > 0)
        return (ww_column){column.cube >> rise, column.water >> rise, column.other >> rise};
    return (ww_column){column.cube << -rise, column.water << -rise, column.other << -rise};
}

enum { NOWHERE = INT32_MAX };

/* The cells that a traverse rises if it does no damage; else NOWHERE or UNKNOWN. */
static int32_t rise_of(int situation) {
    if (situation == WW_NEEDS_SHAPES)
        return UNKNOWN;
    if (situation == WW_WALKS || situation == WW_SWIMS)
        return 0;
    if (situation == WW_JUMPS || situation == WW_LEAVES_WATER)
        return 1;
    if (situation > WW_SPLASHES)
        return WW_SPLASHES - situation;
    return situation > WW_DROPS && situation <= WW_DROPS + 3 ? WW_DROPS - situation : NOWHERE;
}

/* The cells that two straight traverses rise, as rise_of gives them. */
static int32_t rise_by_side(ww_column own, ww_column side, ww_column end) {
    /* From further down, no traverse leads back up to the end of a corner. */
    if (!(ww_filled(side) & WW_SPAN(-WW_GAP_SHELTERED - 2, 1)))
        return NOWHERE;
    int32_t first = rise_of(ww_land_situation(own, side));
    if (first == NOWHERE || first < -4)
        return first == NOWHERE ? NOWHERE : UNKNOWN;
    side = seen_from(side, first);
    end = seen_from(end, first);
    int32_t second = ww_is_on_land(side)    ? rise_of(ww_land_situation(side, end))
                     : ww_is_in_water(side) ? rise_of(ww_water_situation(side, end, true))
                                            : UNKNOWN;
    return second == NOWHERE || second == UNKNOWN ? second : first + second;
}

/* False if the shapes must tell. */
static bool find_corner(ww_edge_finder *find, int heading) {
    ww_column own = find->own, end = find->around[heading];
    ww_column left = find->around[heading % 4], right = find->around[(heading + 1) % 4];
    if ((left.cube & right.cube & WW_AT(1)) ||
        !(ww_filled(end) & WW_SPAN(-WW_GAP_SHELTERED - 1, 3)))
        return true;
    if (end.other & WW_SPAN(0, 3))
        return false;
    if (!(ww_filled(end) & WW_SPAN(-WW_GAP_SHELTERED - 1, 1)))
        return true;
    int situation = ww_land_situation(own, end);
    int32_t rise = rise_of(situation);
    if (rise == UNKNOWN || rise == NOWHERE || rise < -WW_GAP_SHELTERED)
        return rise != UNKNOWN;
    int32_t by_left = rise_by_side(own, left, end);
    int32_t by_right = by_left == rise ? rise : rise_by_side(own, right, end);
    if (by_right == rise)
        return true;
    ww_jump_line line = {.heading = heading, .offset = {1, 1}};
    return by_left != UNKNOWN && by_right != UNKNOWN &&
           add_jump(find, (landing){line, rise, situation > WW_SPLASHES});
}

void ww_finder_add_corner(ww_edge_finder *find, int heading) {
    if (!find_corner(find, heading))
        ww_finder_add_from_shapes(find, ww_add_corners, heading);
}

/* ---- Gaps ---- */

/* As in ww_gap_floors, or UNKNOWN. */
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
    return ww_land_situation(column, column) > WW_SPLASHES ? WW_GAP_WATER : UNKNOWN;
}

typedef struct line_floors {
    ww_gap_floors floors; /* with pits where the masks cannot tell */
    bool is_known;
    ww_column last;
} line_floors;

/* False if the line is barred, or has a floor to jump from. */
static bool read_line(const ww_edge_finder *find, ww_jump_line line, line_floors *read) {
    ww_offset columns[WW_MAX_GAP_COLUMNS];
    read->floors.count = ww_gap_columns(line.offset, columns);
    read->is_known = true;
    read->last = (ww_column){0};
    bool needs_chasm = !find->last_resorts && line.offset.across;
    for (int i = 0; i < read->floors.count; i++) {
        read->last = column_at(find, line.heading, columns[i]);
        int32_t floor = floor_of(read->last);
        if (floor >= -WW_STEP_UP || (needs_chasm && !ww_is_chasm(floor)))
            return false;
        read->is_known &= floor != UNKNOWN;
        read->floors.heights[i] = floor == UNKNOWN ? WW_GAP_PIT : floor;
    }
    return true;
}

/* The levels above a height, as bits, as far down as the finder looks. */
WW_INLINE uint32_t levels_above(const ww_edge_finder *find, int32_t height) {
    int lowest = find->last_resorts ? -WW_FEET : -WW_GAP_SHELTERED;
    return WW_SPAN(height < lowest * WW_BLOCK ? lowest : height / WW_BLOCK + 1, 1);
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
    }
    return found;
}

/* For a column with nothing in the masks near the player: the level at which a fall down it would
 * meet something other than a cube, or NOWHERE. */
static WW_NOINLINE int32_t soft_level_below(const ww_edge_finder *find, ww_cell cell) {
    ww_graph_reader *reader = find->view.reader;
    const ww_chunk *chunk = ww_world_chunk(reader->world, cell.x >> 4, cell.z >> 4);
    for (int32_t y = ((cell.y - WW_PATCH_SIDE) >> 4) - 1; chunk && y >= chunk->bottom; y--) {
        uint32_t word = ww_read_masks(reader, cell.x >> 4, y, cell.z >> 4)
                            ->columns[ww_section_cell(cell.x, 0, cell.z)];
        uint32_t low = word & 0xFFFF, high = word >> 16;
        int top = ww_highest_bit(low | high | 1);
        if (low | high)
            return high >> top & 1 ? y * 16 + top - cell.y : NOWHERE;
    }
    return NOWHERE;
}

/* Whether the caller has a use for a move to any of these levels. It is asked about each. */
static bool is_any_wanted(const ww_edge_finder *find, ww_jump_line line, uint32_t bits) {
    bool any = false;
    for (; bits; bits &= bits - 1) {
        int rise = ww_lowest_bit(bits) - WW_FEET;
        if (rise > -WW_FEET) {
            any |= find->filter.is_wanted(find->filter.user, end_of(find, line, rise));
            continue;
        }
        rise = soft_level_below(find, end_of(find, line, 0));
        for (int above = 0; rise != NOWHERE && above <= 1; above++)
            any |= find->filter.is_wanted(find->filter.user, end_of(find, line, rise + above));
    }
    return any;
}

/* Adds the jumps to one column. False if the shapes must tell. */
static bool find_gaps_to(ww_edge_finder *find, ww_jump_line line, ww_column end) {
    line_floors way;
    if (!read_line(find, line, &way))
        return true;
    levels found = landings_in(end, levels_above(find, ww_gap_served_up_to(&way.floors)));
    /* As ww_gap_may_arrive has it. */
    ww_column last = way.last;
    found.dry &= ~(last.cube | last.cube >> 1 | (last.cube << 1 & ~ww_filled(last)));
    found.wet &= ~last.water;
    if (find->last_resorts && !is_any_wanted(find, line, found.dry | found.wet | found.unsure))
        return true;
    if (found.unsure || ((found.dry | found.wet) && !way.is_known))
        return false;
    ww_gap_need need = find->last_resorts ? WW_GAP_LAST_RESORT : WW_GAP_ROUTINE;
    for (uint32_t left = found.dry | found.wet; left; left ^= 1U << ww_highest_bit(left)) {
        int level = ww_highest_bit(left), rise = level - WW_FEET;
        bool is_wet = found.wet >> level & 1;
        if (ww_gap_need_of(&way.floors, line.offset, rise * WW_BLOCK, is_wet) == need &&
            ((is_wet && floor_of(end) != WW_GAP_WATER) ||
             !add_jump(find, (landing){line, rise, is_wet})))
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
    unsigned listed = find->count;
    int rare = find->last_resorts ? find->last_resorts->count : 0;
    if (find_gaps_to(find, line, end))
        return;
    find->count = listed;
    if (find->last_resorts)
        find->last_resorts->count = rare;
    add_from_shapes(find, line);
}

void ww_finder_add_gaps(ww_edge_finder *find, int heading) {
    ww_gap_floors first = {1, {floor_of(find->around[heading])}};
    bool is_straight = heading < WW_STRAIGHT_HEADINGS;
    bool takes_all = find->last_resorts ||
                     (ww_is_chasm(first.heights[0]) && !ww_skips_slanted_gaps(&find->view));
    if (first.heights[0] == UNKNOWN)
        first.heights[0] = WW_GAP_PIT;
    uint32_t wanted = levels_above(find, ww_gap_served_up_to(&first));
    const ww_offset *offsets = is_straight ? ww_straight_gaps : ww_diagonal_gaps;
    size_t count = is_straight ? WW_COUNT(ww_straight_gaps) : WW_COUNT(ww_diagonal_gaps);
    for (size_t i = 0; i < count && (takes_all || !offsets[i].across); i++) {
        ww_column end = column_at(find, heading, offsets[i]);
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
        ww_column column = column_at(find, line.heading, columns[i]);
        if (may_bar_way(find->own, column))
            return true;
        if (line.offset.along > 2 && floor_of(column) == 0)
            break;
    }
    return false;
}

static void add_bends(ww_edge_finder *find, int heading) {
    for (size_t i = 0; i < WW_COUNT(ww_bends); i++) {
        ww_jump_line line = {heading, ww_bends[i], true, 0};
        levels found = landings_in(column_at(find, heading, line.offset), WW_SPAN(-3, 1));
        if ((found.dry | found.unsure) && may_need_bend(find, line) &&
            is_any_wanted(find, line, found.dry | found.unsure))
            add_from_shapes(find, line);
    }
}

/* Where the start is no plain floor: whether the filter wants any cell that could be in reach. */
static bool may_want_any(const ww_edge_finder *find, const ww_move_kind *kind, int heading) {
    bool any = false;
    for (int i = 0; i < kind->offset_count; i++) {
        ww_jump_line line = {.heading = heading, .offset = kind->offsets[i]};
        ww_column end = column_at(find, heading, line.offset);
        /* Feet that are high in their cell reach one level further. */
        levels found = landings_in(end, WW_SPAN(-WW_FEET, 1));
        uint32_t high = end.cube << 1 & ~end.cube & WW_AT(2);
        any |= is_any_wanted(find, line, found.dry | found.wet | found.unsure | high);
    }
    return any;
}

static void add_last_resorts_from_shapes(ww_edge_finder *find) {
    ww_overlay overlay = ww_finder_overlay(find);
    ww_spot from;
    if (!ww_spot_at(&overlay, find->view.cell, &from))
        return;
    if (from.hold && !(from.inside->traits & WW_TRAIT_LADDER))
        return;
    for (const ww_move_kind *kind = ww_move_kinds; kind->generate; kind++)
        for (int i = 0; kind->is_last_resort && i < kind->heading_count; i++)
            if (may_want_any(find, kind, kind->first_heading + i))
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

bool ww_may_have_last_resorts(const ww_mask_view *view) {
    ww_column own = ww_column_at(view, 0, 0), around[WW_LEVEL_HEADINGS];
    ww_columns_around(view, around);
    return !ww_is_on_land(own) || rough_headings(own, around);
}

void ww_find_last_resorts(const ww_mask_view *view, ww_end_filter filter,
                          ww_successors *successors) {
    ww_edge_finder find = {.view = *view, .last_resorts = successors, .filter = filter};
    successors->count = 0;
    find.own = ww_column_at(view, 0, 0);
    if (find.own.water & WW_AT(0))
        return;
    if (!ww_is_on_land(find.own)) {
        add_last_resorts_from_shapes(&find);
        return;
    }
    ww_columns_around(view, find.around);
    for (int heading = 0; heading < WW_LEVEL_HEADINGS; heading++)
        if (ww_may_begin_gap(find.around[heading]))
            ww_finder_add_gaps(&find, heading);
    unsigned rough = rough_headings(find.own, find.around);
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        if (rough & (1U << heading | 16U << heading | 16U << (heading + 3) % 4))
            add_bends(&find, heading);
}
