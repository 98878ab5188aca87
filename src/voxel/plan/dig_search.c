/* Expanding a label by the moves that dig or place. Among whole cubes they are priced from the dig
 * grid, and nearly all are dropped after one comparison, since the cell that they lead to is known
 * at a lower cost. dig_and_place.c is asked for the rest, and once for the edge of each kind. */
#include "voxel/plan/dig_grid.h"
#include "voxel/plan/search.h"

/* A column from two cells under the feet to two above them. */
enum { UNDER_FLOOR, FLOOR, FEET, HEAD, ABOVE_HEAD, LEVELS };

typedef struct column {
    uint32_t at[LEVELS];
    uint32_t codes[LEVELS];
} column;

typedef struct expansion {
    ww_astar *search;
    uint32_t number, cost; /* the label's */
    ww_cell cell;
    uint32_t allowed; /* the set of moves to try */
    uint32_t general; /* those of them that the grid cannot price */
    bool trusts_shafts;
    column own;
} expansion;

/* The levels of the column where a move ends: that of the feet there, and those that it clears. */
static const struct {
    uint8_t end, lowest, highest;
} shapes[WW_WORK_KINDS] = {[WW_WORK_STAIR_DOWN] = {FLOOR, FLOOR, HEAD},
                           [WW_WORK_TUNNEL] = {FEET, FEET, HEAD},
                           [WW_WORK_STAIR_UP] = {HEAD, HEAD, ABOVE_HEAD},
                           [WW_WORK_BRIDGE] = {FEET, FEET, HEAD},
                           [WW_WORK_SHAFT] = {FLOOR, FLOOR, FLOOR},
                           [WW_WORK_PILLAR] = {HEAD, ABOVE_HEAD, ABOVE_HEAD}};

WW_INLINE bool places(ww_work work) {
    return work == WW_WORK_BRIDGE || work == WW_WORK_PILLAR;
}

WW_INLINE bool is_liquid(uint32_t code) {
    return (code & WW_GRID_LIQUID) == WW_GRID_LIQUID;
}

WW_INLINE ww_cell cell_of(const expansion *from, ww_work work, int heading, int level) {
    return ww_cell_ahead(from->cell, heading, work < WW_WORK_SHAFT, level - FEET);
}

/* x, y and z count from the tile's corner. */
WW_INLINE void read_column(ww_astar *search, ww_astar_tile *tile, int x, int y, int z,
                           column *read) {
    uint32_t lower = ww_astar_tile_near(search, tile, x, y - FEET, z);
    uint32_t upper = ww_astar_tile_near(search, tile, x, y + FEET, z);
#pragma GCC unroll 5
    for (int level = 0; level < LEVELS; level++) {
        int height = y - FEET + level;
        uint32_t first = height >> 3 == (y - FEET) >> 3 ? lower : upper;
        read->at[level] = first + ww_patch_cell((ww_cell){x, height, z});
        read->codes[level] = search->grid.items[read->at[level]];
    }
}

/* ---- One move ---- */

typedef enum verdict { POSSIBLE, NEEDS_SHAPES, IMPOSSIBLE } verdict;

static bool may_change(ww_astar *search, uint32_t at, ww_cell cell) {
    uint16_t *code = &search->grid.items[at];
    if (WW_UNLIKELY((*code & (WW_GRID_UNCHECKED | WW_GRID_FIXED)) == WW_GRID_UNCHECKED))
        *code = ww_dig_grid_check(*code, cell, &search->reader, &search->model);
    return !(*code & WW_GRID_FIXED);
}

/* `is_top` says that the cell above it is not cleared. */
WW_INLINE verdict can_clear(ww_astar *search, const column *cells, int level, ww_cell cell,
                            bool is_top) {
    uint32_t code = cells->codes[level];
    if (code & WW_GRID_OTHER)
        return is_liquid(code) ? IMPOSSIBLE : NEEDS_SHAPES;
    if ((code & WW_GRID_CUBE) &&
        ((is_top && (code & WW_GRID_UNDER_SAND)) || !may_change(search, cells->at[level], cell)))
        return IMPOSSIBLE;
    return is_top && (code & WW_GRID_UNDER_OTHER) ? NEEDS_SHAPES : POSSIBLE;
}

WW_INLINE verdict judge(expansion *from, ww_work work, int heading, const column *next) {
    ww_astar *search = from->search;
    int floor = shapes[work].end - 1;
    verdict worst = next->codes[floor] & WW_GRID_OTHER ? NEEDS_SHAPES : POSSIBLE;
    for (int level = shapes[work].lowest; level <= shapes[work].highest; level++) {
        verdict cleared = can_clear(search, next, level, cell_of(from, work, heading, level),
                                    level == shapes[work].highest && work != WW_WORK_SHAFT);
        worst = WW_MAX(worst, cleared);
    }
    if (work == WW_WORK_STAIR_UP) {
        verdict cleared =
            can_clear(search, &from->own, ABOVE_HEAD, ww_cell_above(from->cell, 2), true);
        worst = WW_MAX(worst, cleared);
    }
    /* A pillar's block may go where a cube has been dug, which passed the stricter rules. */
    if (places(work) && !(next->codes[floor] & WW_GRID_KIND) &&
        !may_change(search, next->at[floor], cell_of(from, work, heading, floor)))
        return IMPOSSIBLE;
    return worst;
}

WW_INLINE void take(expansion *from, ww_work work, int heading, const column *next, uint32_t cost) {
    ww_astar *search = from->search;
    ww_cell to = cell_of(from, work, heading, shapes[work].end);
    verdict result = judge(from, work, heading, next);
    if (result == IMPOSSIBLE || !ww_box_holds(search->work_bounds, to))
        return;
    ww_work_edge *edge = &search->work_edges[work][heading];
    if (WW_UNLIKELY(result == POSSIBLE && !edge->id))
        *edge = ww_astar_learn_work(search, from->number, from->cell, ww_work_bit(work, heading));
    if (result == NEEDS_SHAPES || !edge->id)
        from->general |= ww_work_bit(work, heading);
    else if (edge->cost != WW_FORBIDDEN)
        ww_astar_offer_work(
            search, to,
            (ww_label){.at = next->at[shapes[work].end],
                       .cost = cost + edge->cost,
                       .parent = from->number,
                       .edge = edge->id,
                       .flags = WW_LABEL_WORKED | (places(work) ? WW_LABEL_PLACED : 0)});
}

/* Whether a shaft from the cell above the move's end, which has a label, gets there as cheaply.
 * Such a shaft can be dug whenever the move can. Without this test most cells would be queued five
 * times. */
WW_INLINE bool is_beaten_by_shaft(const expansion *from, int end, const column *next,
                                  uint32_t cost) {
    const ww_astar *search = from->search;
    uint32_t above = search->best.items[next->at[end + 1]];
    uint64_t by_shaft = (uint64_t)~above + WW_STOP_COST +
                        search->work_edges[WW_WORK_SHAFT][0].cost +
                        (next->codes[end] & WW_GRID_TICKS) * WW_TICK;
    return by_shaft <= cost && from->trusts_shafts && (next->codes[end] & WW_GRID_CUBE) &&
           !((next->codes[end + 1] | next->codes[end + 2] | next->codes[end - 1]) & WW_GRID_OTHER);
}

WW_INLINE void try_move(expansion *from, ww_work work, int heading, const column *next) {
    uint32_t floor = next->codes[shapes[work].end - 1];
    uint32_t kinds = work == WW_WORK_STAIR_UP ? from->own.codes[ABOVE_HEAD] : 0;
    uint32_t ticks = kinds & WW_GRID_TICKS;
    for (int level = shapes[work].lowest; level <= shapes[work].highest; level++) {
        kinds |= next->codes[level];
        ticks += next->codes[level] & WW_GRID_TICKS;
    }
    uint32_t cost =
        from->cost + WW_STOP_COST + ticks * WW_TICK + (places(work) ? WW_PLACE_COST : 0);
    if (WW_LIKELY(~cost <= from->search->best.items[next->at[shapes[work].end]]))
        return;
    if (work <= WW_WORK_TUNNEL && is_beaten_by_shaft(from, shapes[work].end, next, cost))
        return;
    bool has_work = work == WW_WORK_PILLAR ||
                    (work == WW_WORK_BRIDGE
                         ? !(floor & WW_GRID_CUBE)
                         : (kinds & WW_GRID_KIND) && (floor & WW_GRID_KIND) && !is_liquid(floor));
    if (has_work && (from->allowed & ww_work_bit(work, heading)))
        take(from, work, heading, next, cost);
}

/* ---- One label ---- */

/* Whether every way on foot through a neighbouring column is blocked, or leads past a place that
 * has been reached more cheaply than the label, and from which the same moves can be made. */
WW_INLINE bool leads_nowhere_new(const expansion *from, const column *next) {
    if (next->codes[HEAD] & WW_GRID_KIND)
        return next->codes[HEAD] & WW_GRID_CUBE;
    int feet = next->codes[FEET] & WW_GRID_KIND ? HEAD : FEET;
    return (next->codes[feet - 1] & WW_GRID_CUBE) && !(next->codes[feet + 1] & WW_GRID_KIND) &&
           from->search->best.items[next->at[feet]] >= ~from->cost;
}

static bool stands_among_cubes(const column *own, uint32_t flags) {
    uint32_t body = own->codes[FEET] | own->codes[HEAD], floor = own->codes[FLOOR];
    if (body & (flags & WW_LABEL_WORKED ? WW_GRID_OTHER : WW_GRID_KIND))
        return false;
    return (floor & WW_GRID_CUBE) || ((flags & WW_LABEL_PLACED) && !(floor & WW_GRID_OTHER));
}

/* A swimmer can work only next to something that is not open water. */
static bool is_in_open_water(expansion *from, ww_astar_tile *tile) {
    ww_cell cell = from->cell;
    if (!is_liquid(from->own.codes[FEET]))
        return false;
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++) {
        column next;
        for (int reach = 1; reach <= (from->search->model.abilities.place ? 2 : 1); reach++) {
            read_column(from->search, tile, (cell.x & 7) + ww_heading_x[heading] * reach,
                        cell.y & 7, (cell.z & 7) + ww_heading_z[heading] * reach, &next);
            if (!is_liquid(next.codes[FEET]) || (reach == 1 && !is_liquid(next.codes[FLOOR])))
                return false;
        }
        if (from->search->model.abilities.place) {
            read_column(from->search, tile, (cell.x & 7) + ww_heading_x[4 + heading], cell.y & 7,
                        (cell.z & 7) + ww_heading_z[4 + heading], &next);
            if (!is_liquid(next.codes[FEET]))
                return false;
        }
    }
    return true;
}

WW_INLINE ww_walking try_moves(expansion *from, ww_astar_tile *tile, uint32_t flags) {
    const column *own = &from->own;
    bool has_blocks = from->allowed & ww_work_bit(WW_WORK_BRIDGE, 0), is_shut_in = true;
    try_move(from, WW_WORK_SHAFT, 0, own);
    from->trusts_shafts = from->search->uses_bands && !from->search->lookback &&
                          from->search->work_edges[WW_WORK_SHAFT][0].id;
    if (has_blocks)
        try_move(from, WW_WORK_PILLAR, 0, own);
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++) {
        column next;
        read_column(from->search, tile, (from->cell.x & 7) + ww_heading_x[heading],
                    from->cell.y & 7, (from->cell.z & 7) + ww_heading_z[heading], &next);
        try_move(from, WW_WORK_STAIR_DOWN, heading, &next);
        try_move(from, WW_WORK_TUNNEL, heading, &next);
        try_move(from, WW_WORK_STAIR_UP, heading, &next);
        if (has_blocks)
            try_move(from, WW_WORK_BRIDGE, heading, &next);
        is_shut_in = is_shut_in && leads_nowhere_new(from, &next);
    }
    if (!(flags & WW_LABEL_PLACED) && !((own->codes[FEET] | own->codes[HEAD]) & WW_GRID_CUBE))
        return WW_WALKS_AS_CACHED;
    return is_shut_in ? WW_WALKS_NOWHERE : WW_WALKS_IN_CHANGED_WORLD;
}

ww_walking ww_astar_expand_work(ww_astar *search, uint32_t number, ww_cell cell) {
    const ww_label label = search->labels.items[number];
    ww_astar_tile *tile = &search->tiles.items[label.at / WW_PATCH_CELLS];
    expansion from;
    from.search = search;
    from.number = number;
    from.cost = label.cost;
    from.cell = cell;
    from.allowed = search->allowed_work[ww_label_has_blocks(search, &label)];
    from.general = 0;
    /* Digging out the block that has just been set leads back to where the route came from. */
    if (label.flags & WW_LABEL_PLACED)
        from.allowed &= ~ww_work_bit(WW_WORK_SHAFT, 0);
    read_column(search, tile, cell.x & 7, cell.y & 7, cell.z & 7, &from.own);
    bool has_changes =
        (label.state || search->recalled_moves) && ww_astar_has_work_near(search, &label, cell);
    ww_walking walking = has_changes || (label.flags & WW_LABEL_WORKED) ? WW_WALKS_IN_CHANGED_WORLD
                                                                        : WW_WALKS_AS_CACHED;
    if (WW_LIKELY(stands_among_cubes(&from.own, label.flags) && !has_changes && search->uses_grid &&
                  ww_astar_has_uniform_costs(search, tile)))
        walking = try_moves(&from, tile, label.flags);
    else if (!(ww_label_edge(search, &label).flags & WW_EDGE_TO_UNDER) &&
             !is_in_open_water(&from, tile))
        from.general = from.allowed;
    if (from.general)
        ww_astar_take_work(search, number, cell, from.general);
    return walking;
}
