#include "grid/jump/zones.h"

#include "grid/turning_points.h"

#define NEVER INT32_MAX

static size_t area(ww_rect box) {
    return (size_t)ww_side_length(box, 0) * (size_t)ww_side_length(box, 1);
}

/* ---- Adding a zone ---- */

void ww_zones_begin(ww_zones *zones, const ww_grid *grid, const ww_movement *movement,
                    bool backward) {
    if (zones->count)
        memset(zones->sectors, 0, sizeof zones->sectors);
    zones->grid = grid;
    zones->movement = *movement;
    zones->backward = backward;
    zones->count = zones->cells = 0;
    zones->sector_shift = ww_sector_shift(grid);
}

/* Grows `box` until the dear cells of its rim lie inside. */
static ww_rect with_dear_rim(const ww_grid *grid, ww_rect box) {
    ww_rect inside = ww_grown(box, -1);
    for (unsigned side = 0; side < WW_HEADINGS; side++)
        for (int32_t i = 0; i < ww_side_length(box, side); i++)
            if (ww_is_unusual(grid, ww_cell_at(grid, ww_on_side(box, side, i))))
                inside = ww_enclosing(inside, ww_on_side(box, side, i));
    return ww_grown(inside, 1);
}

static void mark_sectors(ww_zones *zones, ww_rect cells) {
    const ww_rect sectors = ww_sectors_around(cells, 0, zones->sector_shift);
    const uint64_t bit = UINT64_C(1) << zones->count % 64;
    for (int32_t y = sectors.least.y; y <= sectors.most.y; y++)
        for (int32_t x = sectors.least.x; x <= sectors.most.x; x++)
            zones->sectors[y][x] |= bit;
}

bool ww_add_zone(ww_zones *zones, const ww_bitboards *boards, ww_point dear) {
    ww_rect box = ww_grown((ww_rect){dear, dear}, 1);
    for (size_t before = 0; area(box) > before; box = with_dear_rim(zones->grid, box))
        if (zones->count == WW_MOST_ZONES ||
            zones->cells + (before = area(box)) > WW_MOST_ZONE_CELLS)
            return false;
    const ww_cross cross = ww_cross_of(boards, box);
    mark_sectors(zones, cross.arms[0]);
    mark_sectors(zones, cross.arms[1]);
    const ww_rect reach =
        ww_enclosing(ww_enclosing(cross.arms[0], cross.arms[1].least), cross.arms[1].most);
    zones->items[zones->count++] = (ww_zone){box, reach, (int32_t)zones->cells};
    zones->cells += area(box);
    return true;
}

void ww_forget_zone_points(ww_zones *zones) {
    memset(zones->points, 0, zones->cells * sizeof *zones->points);
}

bool ww_is_in_zone(const ww_zones *zones, ww_point cell) {
    for (size_t i = 0; i < zones->count; i++)
        if (ww_rect_holds(zones->items[i].box, cell))
            return true;
    return false;
}

/* ---- The zones near a point ---- */

/* From `cell` to the nearest cell of `box`. */
WW_INLINE ww_point way_to(ww_rect box, ww_point cell) {
    return (ww_point){WW_MIN(WW_MAX(cell.x, box.least.x), box.most.x) - cell.x,
                      WW_MIN(WW_MAX(cell.y, box.least.y), box.most.y) - cell.y};
}

/* Whether a line gets to the zone's rows or columns, at a cell from which a ray could reach it. A
 * line's last jump lands one step past those that were scanned. */
WW_INLINE bool may_enter(const ww_zone *zone, const ww_jump_point *point, const bool diagonal) {
    ww_point way = way_to(zone->box, point->cell), far = way_to(zone->reach, point->cell);
    int32_t steps = diagonal ? WW_MIN(abs(way.x), abs(way.y)) : abs(way.y);
    int32_t most = (steps ? point->steps[ww_sweep_toward(way, diagonal)] : point->most_steps) + 1;
    return (steps <= most) & (WW_MAX(abs(far.x), abs(far.y)) <= point->most_steps + 1);
}

bool ww_find_near_zones(ww_zones *zones, const ww_jump_point *point, uint64_t candidates) {
    const bool diagonal = zones->movement.neighbors == 8;
    size_t count = 0;
    for (; candidates; candidates &= candidates - 1)
        for (size_t i = (size_t)ww_lowest_bit(candidates); i < zones->count; i += 64) {
            zones->near[count] = &zones->items[i];
            count += may_enter(&zones->items[i], point, diagonal);
        }
    return (zones->near_count = count) > 0;
}

/* ---- Cutting jumps ---- */

/* After how many steps a jump first enters `box`, or NEVER. It mirrors both, so that the jump heads
 * right and down from 0,0. */
WW_INLINE int32_t steps_into(ww_rect box, ww_point from, ww_point end, const bool diagonal) {
    const int32_t dx = abs(end.x - from.x), dy = abs(end.y - from.y);
    const int32_t left = end.x < from.x ? from.x - box.most.x : box.least.x - from.x,
                  top = end.y < from.y ? from.y - box.most.y : box.least.y - from.y;
    const int32_t right = left + box.most.x - box.least.x, bottom = top + box.most.y - box.least.y;
    if (!diagonal) {
        int32_t row = WW_MAX(top, 1), column = WW_MAX(left, 1);
        if (left <= 0 && right >= 0 && row <= WW_MIN(bottom, dy))
            return row;
        return top <= dy && dy <= bottom && column <= WW_MIN(right, dx) ? dy + column : NEVER;
    }
    /* After i steps it is at min(i, dx), min(i, dy), so both only rise. */
    const int32_t first = WW_MAX(WW_MAX(left, top), 1);
    bool enters = (left <= dx) & (top <= dy) & (WW_MIN(first, dx) <= right) &
                  (WW_MIN(first, dy) <= bottom) & (first <= WW_MAX(dx, dy));
    return enters ? first : NEVER;
}

/* How many steps a jump has left once it has entered a zone; negative if it enters none. */
WW_INLINE int32_t steps_past_entry(const ww_zones *zones, ww_point from, ww_point end) {
    const bool diagonal = zones->movement.neighbors == 8;
    int32_t first = NEVER, dx = abs(end.x - from.x), dy = abs(end.y - from.y);
    for (size_t i = 0; i < zones->near_count; i++) {
        int32_t steps = steps_into(zones->near[i]->box, from, end, diagonal);
        first = WW_MIN(first, steps);
    }
    return (diagonal ? WW_MAX(dx, dy) : dx + dy) - first;
}

bool ww_enters_zone(const ww_zones *zones, ww_point from, ww_point end) {
    return steps_past_entry(zones, from, end) >= 0;
}

/* The sweeps that lead out of a zone from one of its cells. */
static unsigned sweeps_from(const ww_zones *zones, ww_rect box, ww_point cell) {
    unsigned outward = (cell.x == box.most.x) * 0x9 | (cell.y == box.most.y) * 0x3 |
                       (cell.x == box.least.x) * 0x6 | (cell.y == box.least.y) * 0xc;
    return zones->movement.neighbors == 8 || !outward ? outward : 0x5;
}

/* Adds a jump to a cell of `zone`. There is room for it in the list. */
WW_INLINE bool add_jump(ww_zones *zones, ww_jump_graph *graph, const ww_zone *zone, ww_point end,
                        uint64_t length) {
    const ww_rect box = zone->box;
    ww_zone_point *known = &zones->points[zone->first_point + end.x - box.least.x +
                                          (end.y - box.least.y) * ww_side_length(box, 1)];
    if (WW_UNLIKELY(!known->point)) {
        if (!(known->point = ww_add_point(graph, end, sweeps_from(zones, box, end))))
            return false;
        known->twin = graph->points.items[known->point].twin;
    }
    zones->jumps.items[zones->jumps.count++] = (ww_jump){known->point, known->twin, length};
    return true;
}

static bool add_steps_within(ww_zones *zones, ww_jump_graph *graph, const ww_zone *zone,
                             ww_point from) {
    const ww_grid *grid = zones->grid;
    const double per_cost[2] = {WW_JUMP_STRAIGHT / grid->usual_cost,
                                WW_JUMP_DIAGONAL / grid->usual_cost};
    const unsigned outward =
        (from.x == zone->box.most.x) * 0x83 | (from.y == zone->box.most.y) * 0x0e |
        (from.x == zone->box.least.x) * 0x38 | (from.y == zone->box.least.y) * 0xe0;
    unsigned ways = ww_moves_from(grid, ww_cell_at(grid, from), &zones->movement) & ~outward;
    for (; ways; ways &= ways - 1) {
        const unsigned direction = (unsigned)ww_lowest_bit(ways);
        const ww_point next = ww_neighbor(from, direction);
        double length =
            grid->costs[ww_cell_at(grid, zones->backward ? from : next)] * per_cost[direction % 2];
        length = WW_MIN(length, (double)WW_LONGEST_ZONE_STEP);
        if (!add_jump(zones, graph, zone, next, (uint64_t)(int64_t)(length + 0.5)))
            return false;
    }
    return true;
}

/* Whether a line or a ray of `point` gets to `cell`. Unlike a jump, the ray passes jump points. */
WW_INLINE bool sees(const ww_zones *zones, const ww_bitboards *boards, const ww_jump_point *point,
                    ww_point cell) {
    const bool diagonal = zones->movement.neighbors == 8;
    const ww_point way = {cell.x - point->cell.x, cell.y - point->cell.y};
    const int32_t steps = diagonal ? WW_MIN(abs(way.x), abs(way.y)) : abs(way.y);
    const int32_t across = abs(way.x) - (diagonal ? steps : 0), down = abs(way.y) - steps;
    const unsigned back = down ? (way.y < 0 ? 1 : 3) : way.x < 0 ? 0 : 2;
    return steps <= point->steps[ww_sweep_toward(way, diagonal)] &&
           ww_is_floor(zones->grid, cell) && across + down <= ww_floors_ahead(boards, back, cell);
}

/* Adds the jumps to the sides of a zone that face the point. */
static bool add_entries(ww_zones *zones, ww_jump_graph *graph, const ww_zone *zone,
                        const ww_jump_point *point) {
    const bool diagonal = zones->movement.neighbors == 8;
    const ww_point way = way_to(zone->box, point->cell);
    for (unsigned axis = 0; axis < 2; axis++) {
        const int32_t ahead = axis ? way.y : way.x;
        const unsigned side = axis + (ahead > 0 ? 2 : 0);
        for (int32_t i = 0; ahead && i < ww_side_length(zone->box, side); i++) {
            ww_point cell = ww_on_side(zone->box, side, i);
            if (sees(zones, graph->boards, point, cell) &&
                steps_past_entry(zones, point->cell, cell) == 0 &&
                !add_jump(zones, graph, zone, cell, ww_jump_length(point->cell, cell, diagonal)))
                return false;
        }
    }
    return true;
}

/* Adds one of the graph's jumps, unless a zone cuts it short. One that ends on a rim lands on the
 * zone's point there. */
WW_INLINE bool add_uncut(ww_zones *zones, ww_jump_graph *graph, ww_point from, ww_jump jump) {
    const ww_point end = graph->points.items[jump.twin].cell;
    const int32_t past = steps_past_entry(zones, from, end);
    zones->jumps.items[zones->jumps.count] = jump;
    zones->jumps.count += past < 0;
    if (WW_LIKELY(past != 0))
        return true;
    const ww_zone *const *zone = zones->near;
    while (!ww_rect_holds((*zone)->box, end))
        zone++;
    return !jump.point || ww_rect_holds((*zone)->box, from) ||
           add_jump(zones, graph, *zone, end, jump.length);
}

bool ww_cut_jumps(ww_zones *zones, ww_jump_graph *graph, uint32_t number) {
    const ww_jump_point point = graph->points.items[number]; /* adding points moves the list */
    bool has_room =
        WW_RESERVE(&graph->host->allocator, &zones->jumps, point.jump_count + zones->cells);
    zones->jumps.count = 0;
    for (size_t i = 0; has_room && i < zones->near_count; i++)
        if (ww_rect_holds(ww_grown(zones->near[i]->box, -1), point.cell))
            return add_steps_within(zones, graph, zones->near[i], point.cell);
    for (size_t i = 0; has_room && i < point.jump_count; i++)
        has_room = add_uncut(zones, graph, point.cell, graph->jumps.items[point.first_jump + i]);
    for (size_t i = 0; has_room && i < zones->near_count; i++)
        has_room = ww_rect_holds(zones->near[i]->box, point.cell)
                       ? add_steps_within(zones, graph, zones->near[i], point.cell)
                       : add_entries(zones, graph, zones->near[i], &point);
    return has_room;
}
