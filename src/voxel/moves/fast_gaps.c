/* Corners and gaps from masks. The masks tell which flights are needed, and a flight among plain
 * cubes is simulated once for each pattern of them. */
#include "base/random.h"
#include "voxel/moves/fast_edges.h"
#include "voxel/moves/flight.h"
#include "voxel/moves/gap.h"

enum { UNKNOWN = INT32_MIN }; /* in place of a level or a floor: the shapes must tell */

/* A spot that a flight may end at. */
typedef struct landing {
    int heading;
    ww_offset offset;
    int rise; /* in cells */
    bool is_wet;
} landing;

WW_INLINE ww_column column_at(const ww_edge_finder *find, int heading, ww_offset offset) {
    ww_cell at = ww_cell_at_offset((ww_cell){0}, heading, offset);
    return ww_column_at(&find->view, at.x, at.z);
}

/* ---- Flights ---- */

static bool may_be_slippery(const ww_edge_finder *find, ww_cell cell) {
    const ww_masks *const *pair = ww_masks_near(&find->view, cell.x, cell.z);
    return pair[0]->slippery || pair[1]->slippery;
}

/* A hash of all that the simulation would look at, or 0 if that is not just air and cubes. */
static uint64_t pattern_of(const ww_edge_finder *find, landing to) {
    ww_offset end = to.offset;
    int floor = ww_lane_floor(0, to.rise * WW_BLOCK, to.is_wet) / WW_BLOCK;
    if (may_be_slippery(find, find->view.cell) ||
        may_be_slippery(find, ww_cell_at_offset(find->view.cell, to.heading, end)))
        return 0;
    uint64_t hash = (uint64_t)(((end.along * 16 + end.across) * 32 + to.rise) * 2 + to.is_wet);
    for (int along = 0; along <= end.along; along++)
        for (int across = WW_MIN(end.across, 0); across <= WW_MAX(end.across, 0); across++) {
            if (!ww_is_in_lane(end, along, across))
                continue;
            ww_column column = column_at(find, to.heading, (ww_offset){along, across});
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
    ww_cell cell = ww_cell_at_offset(find->view.cell, end.heading, end.offset);
    ww_successors found;
    ww_spot from, to;
    found.count = 0;
    if (ww_spot_at(&overlay, find->view.cell, &from) &&
        ww_spot_at(&overlay, ww_cell_above(cell, end.rise), &to))
        ww_add_flight(&overlay, &from, &to, end.heading, end.offset, &found);
    find->view.reader->out_of_memory |= overlay.cursor.out_of_memory;
    return found.count ? ww_edge_table_add(find->view.reader->edge_table, found.items[0].edge)
                       : WW_NO_EDGE;
}

/* The flight's edge, WW_NO_EDGE, or 0 if the shapes must tell. */
static ww_edge_id flight_to(ww_edge_finder *find, landing to) {
    enum { ID = 0xFFFF };
    ww_edge_table *table = find->view.reader->edge_table;
    uint64_t pattern = pattern_of(find, to);
    if (!pattern)
        return 0;
    _Atomic uint64_t *slot = &table->flights[pattern % WW_COUNT(table->flights)];
    uint64_t known = atomic_load_explicit(slot, memory_order_acquire);
    if ((known ^ pattern) > ID) {
        known = (pattern & ~(uint64_t)ID) | simulate(find, to);
        if (!find->view.reader->out_of_memory)
            atomic_store_explicit(slot, known, memory_order_release);
    }
    ww_edge_id id = known & ID;
    if (!id || id == WW_NO_EDGE)
        return id;
    /* It may have been learned along another heading. */
    ww_edge edge = table->edges[id];
    ww_cell end = ww_cell_at_offset((ww_cell){0}, to.heading, to.offset);
    if (edge.dx == end.x && edge.dz == end.z)
        return id;
    edge.dx = end.x;
    edge.dz = end.z;
    return ww_edge_table_add(table, edge);
}

/* False if the shapes must tell. */
static bool add_flight(ww_edge_finder *find, landing to) {
    ww_edge_id id = flight_to(find, to);
    if (id && id != WW_NO_EDGE)
        ww_finder_add(find, id);
    return id;
}

/* ---- Far below ---- */

/* For a column with nothing in the masks near the player: whether a fall down it could end softly.
 * `water_level` is set if it ends in water. */
static WW_NOINLINE bool may_end_softly(const ww_edge_finder *find, ww_cell cell,
                                       int32_t *water_level) {
    ww_graph_reader *reader = find->view.reader;
    const ww_chunk *chunk = ww_world_chunk(reader->world, cell.x >> 4, cell.z >> 4);
    *water_level = UNKNOWN;
    if (!chunk || find->view.overlay)
        return true;
    for (int32_t y = ((cell.y - WW_PATCH_SIDE) >> 4) - 1; y >= chunk->bottom; y--) {
        uint32_t word = ww_read_masks(reader, cell.x >> 4, y, cell.z >> 4)
                            ->columns[ww_section_cell(cell.x, 0, cell.z)];
        uint32_t low = word & 0xFFFF, high = word >> 16;
        if (!(low | high))
            continue;
        int top = ww_highest_bit(low | high);
        if (!(low >> top & 1))
            *water_level = y * 16 + top;
        return high >> top & 1;
    }
    return false;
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
    if (left.cube & right.cube & WW_AT(1))
        return true;
    int32_t water_level;
    if (!(ww_filled(end) & WW_SPAN(-WW_FEET, 1)))
        return !may_end_softly(find, ww_cell_ahead(find->view.cell, heading, 1, 0), &water_level);
    if (end.other & WW_SPAN(0, 3))
        return false;
    int situation = ww_land_situation(own, end);
    if (situation == WW_NO_MOVE ||
        (situation > WW_DROPS + WW_GAP_DEEPEST && situation < WW_SPLASHES))
        return true;
    bool hurts = situation > WW_DROPS + 3 && situation < WW_SPLASHES;
    int32_t rise = hurts ? WW_DROPS - situation : rise_of(situation);
    if (rise == UNKNOWN)
        return false;
    int32_t by_left = rise_by_side(own, left, end);
    int32_t by_right = by_left == rise ? rise : rise_by_side(own, right, end);
    if (by_right == rise)
        return true;
    return by_left != UNKNOWN && by_right != UNKNOWN && rise >= -WW_GAP_DEEPEST &&
           add_flight(find, (landing){heading, {1, 1}, rise, situation > WW_SPLASHES});
}

void ww_finder_add_corner(ww_edge_finder *find, int heading) {
    if (!find_corner(find, heading))
        ww_finder_add_from_shapes(find, ww_add_corners, heading);
}

/* ---- Gaps ---- */

/* As ww_gap_is_needed takes it, or UNKNOWN. */
WW_INLINE int32_t floor_of(ww_column column) {
    uint32_t filled = ww_filled(column) & WW_SPAN(-WW_GAP_DEEPEST - 1, 1);
    if (column.cube & WW_SPAN(0, 1))
        return WW_GAP_WALL;
    if (!filled)
        return WW_GAP_PIT;
    int top = ww_highest_bit(filled);
    if (column.cube >> top & 1)
        return (top + 1 - WW_FEET) * WW_BLOCK;
    return ww_land_situation(column, column) > WW_SPLASHES && top >= WW_FEET - WW_GAP_DEEPEST
               ? WW_GAP_WATER
               : UNKNOWN;
}

typedef struct line {
    int count;
    int32_t floors[WW_MAX_GAP_COLUMNS]; /* with pits where the masks cannot tell */
    bool is_known;
    ww_column last;
} line;

/* False if the line is barred, or has a floor to jump from. */
static bool read_line(const ww_edge_finder *find, int heading, ww_offset end, line *read) {
    ww_offset columns[WW_MAX_GAP_COLUMNS];
    read->count = ww_gap_columns(end, columns);
    read->is_known = true;
    read->last = (ww_column){0};
    for (int i = 0; i < read->count; i++) {
        read->last = column_at(find, heading, columns[i]);
        int32_t floor = floor_of(read->last);
        if (floor >= -WW_STEP_UP)
            return false;
        read->is_known &= floor != UNKNOWN;
        read->floors[i] = floor == UNKNOWN ? WW_GAP_PIT : floor;
    }
    return true;
}

/* The levels from which a jump is of any use, as bits. */
WW_INLINE uint32_t levels_above(int32_t served) {
    return WW_SPAN(served < -WW_FEET * WW_BLOCK ? -WW_FEET : served / WW_BLOCK + 1, 1);
}

/* Where a flight could end in a column, as bits of the feet's level. */
typedef struct levels {
    uint32_t dry, wet;
    uint32_t unsure; /* by a block of another kind, or below the masks */
} levels;

WW_INLINE levels landings_in(ww_column end, uint32_t wanted) {
    uint32_t blocked = end.cube | end.water, filled = ww_filled(end) & WW_SPAN(-WW_FEET, 1);
    uint32_t top = filled ? 1U << ww_highest_bit(filled) : 1;
    uint32_t sheltered = WW_SPAN(-WW_GAP_SHELTERED, 1);
    uint32_t open = top << 1 & WW_SPAN(-WW_GAP_DEEPEST, 1);
    /* A block of another kind may bear feet that are up to a cell and a half above its own. */
    uint32_t by_others =
        end.other >> 2 | end.other >> 1 | end.other | end.other << 1 | end.other << 2;
    uint32_t far_down = filled ? top & end.other : 1;
    return (levels){end.cube << 1 & ~blocked & ~(blocked >> 1) & (sheltered | open) & wanted,
                    top & end.water & wanted,
                    ((by_others & (sheltered | sheltered >> 1)) | far_down | far_down << 2) &
                        wanted};
}

static bool is_soft_far_below(const ww_edge_finder *find, int heading, ww_offset offset) {
    ww_cell end = ww_cell_at_offset(find->view.cell, heading, offset);
    int32_t level, before;
    if (!may_end_softly(find, end, &level))
        return false;
    may_end_softly(find, ww_cell_ahead(end, heading, -1, 0), &before);
    return level == UNKNOWN || level != before;
}

/* Adds the flights to one column. False if the shapes must tell. */
static bool find_gaps_to(ww_edge_finder *find, int heading, ww_offset offset, ww_column end) {
    line way;
    if (!read_line(find, heading, offset, &way))
        return true;
    levels found = landings_in(end, levels_above(ww_gap_served_up_to(way.floors, way.count)));
    if (found.unsure)
        return !(ww_filled(end) & WW_SPAN(-WW_FEET, 3)) &&
               !is_soft_far_below(find, heading, offset);
    /* As ww_gap_may_arrive has it. */
    ww_column last = way.last;
    found.dry &= ~(last.cube | last.cube >> 1 | (last.cube << 1 & ~ww_filled(last)));
    found.wet &= ~last.water;
    for (uint32_t left = found.dry | found.wet; left; left ^= 1U << ww_highest_bit(left)) {
        int level = ww_highest_bit(left), rise = level - WW_FEET;
        bool is_wet = found.wet >> level & 1;
        if (!ww_gap_is_needed(way.floors, way.count, rise * WW_BLOCK,
                              is_wet ? WW_HOLD_LIQUID : WW_HOLD_NONE, false))
            continue;
        if (!way.is_known || (is_wet && floor_of(end) != WW_GAP_WATER) ||
            !add_flight(find, (landing){heading, offset, rise, is_wet}))
            return false;
    }
    return true;
}

static WW_NOINLINE void add_gaps_to(ww_edge_finder *find, int heading, ww_offset offset,
                                    ww_column end) {
    unsigned before = find->count;
    if (find_gaps_to(find, heading, offset, end))
        return;
    find->count = before;
    ww_overlay overlay = ww_finder_overlay(find);
    ww_successors found;
    ww_spot from;
    found.count = 0;
    if (ww_spot_at(&overlay, find->view.cell, &from))
        ww_add_gaps_to(&overlay, &from, heading, offset, &found);
    ww_finder_add_all(find, &overlay, &found);
}

void ww_finder_add_gaps(ww_edge_finder *find, int heading) {
    int32_t first = floor_of(find->around[heading]);
    if (first == UNKNOWN) {
        ww_finder_add_from_shapes(find, ww_add_gaps, heading);
        return;
    }
    uint32_t wanted = levels_above(ww_gap_served_up_to(&first, 1));
    bool is_straight = heading < WW_STRAIGHT_HEADINGS;
    const ww_offset *offsets = is_straight ? ww_straight_gaps : ww_diagonal_gaps;
    size_t count = is_straight ? WW_COUNT(ww_straight_gaps) : WW_COUNT(ww_diagonal_gaps);
    for (size_t i = 0; i < count; i++) {
        ww_column end = column_at(find, heading, offsets[i]);
        levels found = landings_in(end, wanted);
        if (found.dry | found.wet | found.unsure)
            add_gaps_to(find, heading, offsets[i], end);
    }
}
