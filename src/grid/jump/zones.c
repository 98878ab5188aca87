#include "grid/jump/zones.h"

#include "grid/turning_points.h"

#define NEVER INT32_MAX

WW_INLINE ww_rect grown(ww_rect box, int32_t by) {
    return (ww_rect){{box.least.x - by, box.least.y - by}, {box.most.x + by, box.most.y + by}};
}

WW_INLINE bool contains(ww_rect box, ww_point cell) {
    return (cell.x >= box.least.x) & (cell.x <= box.most.x) & (cell.y >= box.least.y) &
           (cell.y <= box.most.y);
}

static void enclose(ww_rect *box, ww_point cell) {
    box->least = (ww_point){WW_MIN(box->least.x, cell.x), WW_MIN(box->least.y, cell.y)};
    box->most = (ww_point){WW_MAX(box->most.x, cell.x), WW_MAX(box->most.y, cell.y)};
}

static size_t area(ww_rect box) {
    return (size_t)(box.most.x - box.least.x + 1) * (size_t)(box.most.y - box.least.y + 1);
}

/* The cell of `box` at the start of the side that faces `heading`, and the length of that side. */
static ww_point side_of(ww_rect box, unsigned heading, int32_t *length) {
    *length = heading % 2 ? box.most.x - box.least.x + 1 : box.most.y - box.least.y + 1;
    return (ww_point){heading == 0 ? box.most.x : box.least.x,
                      heading == 1 ? box.most.y : box.least.y};
}

WW_INLINE ww_point along_side(ww_point first, unsigned heading, int32_t steps) {
    return heading % 2 ? (ww_point){first.x + steps, first.y}
                       : (ww_point){first.x, first.y + steps};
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
    zones->sector_shift = ww_highest_bit(WW_MAX(grid->width, grid->height) / WW_SECTORS * 2 + 1);
}

/* Grows `box`, which includes a rim, to take in the dear cells of that rim. */
static ww_rect with_dear_rim(const ww_grid *grid, ww_rect box) {
    ww_rect inside = grown(box, -1);
    for (unsigned heading = 0; heading < WW_HEADINGS; heading++) {
        int32_t length = 0;
        for (ww_point first = side_of(box, heading, &length); length--;)
            if (ww_is_unusual(grid, ww_cell_at(grid, along_side(first, heading, length))))
                enclose(&inside, along_side(first, heading, length));
    }
    return grown(inside, 1);
}

static ww_rect reach_of(const ww_grid *grid, const ww_bitboards *boards, ww_rect box) {
    ww_rect reach = box;
    for (unsigned heading = 0; heading < WW_HEADINGS; heading++) {
        int32_t length = 0;
        for (ww_point first = side_of(box, heading, &length); length--;) {
            ww_point cell = along_side(first, heading, length);
            if (ww_is_floor(grid, cell))
                enclose(&reach,
                        ww_moved(cell, 2 * heading, ww_floors_ahead(boards, heading, cell)));
        }
    }
    return reach;
}

/* Marks the sectors from which a sweep's line can get to `cells`. */
static void mark_sectors(ww_zones *zones, ww_rect cells) {
    const ww_rect box = grown(cells, WW_MASK_STEPS);
    const int shift = zones->sector_shift;
    const int32_t last_x = WW_MIN(box.most.x >> shift, WW_SECTORS - 1),
                  last_y = WW_MIN(box.most.y >> shift, WW_SECTORS - 1);
    const uint64_t bit = UINT64_C(1) << zones->count % 64;
    for (int32_t y = WW_MAX(box.least.y, 0) >> shift; y <= last_y; y++)
        for (int32_t x = WW_MAX(box.least.x, 0) >> shift; x <= last_x; x++)
            zones->sectors[y][x] |= bit;
}

bool ww_add_zone(ww_zones *zones, const ww_bitboards *boards, ww_point dear) {
    ww_rect box = grown((ww_rect){dear, dear}, 1);
    for (size_t before = 0; area(box) > before; box = with_dear_rim(zones->grid, box))
        if (zones->count == WW_MOST_ZONES ||
            zones->cells + (before = area(box)) > WW_MOST_ZONE_CELLS)
            return false;
    ww_rect reach = reach_of(zones->grid, boards, box);
    mark_sectors(zones, (ww_rect){{reach.least.x, box.least.y}, {reach.most.x, box.most.y}});
    mark_sectors(zones, (ww_rect){{box.least.x, reach.least.y}, {box.most.x, reach.most.y}});
    zones->items[zones->count++] = (ww_zone){box, reach};
    zones->cells += area(box);
    return true;
}

bool ww_zones_charge(const ww_zones *zones, ww_point cell) {
    for (size_t i = 0; i < zones->count; i++)
        if (contains(grown(zones->items[i].box, -1), cell))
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

/* A jump's two lines, mirrored so that it heads right and down from 0,0. */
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

/* Only a single step can enter or leave a cell that is not in a rim. */
static uint64_t length_of(const ww_zones *zones, ww_point from, ww_point end) {
    uint64_t length = ww_jump_length(from, end, zones->movement.neighbors == 8);
    const ww_point paid = zones->backward ? from : end;
    for (size_t i = 0; i < zones->near_count; i++)
        if (contains(grown(zones->near[i]->box, -1), paid)) {
            const ww_grid *grid = zones->grid;
            double dear = (double)length * (grid->costs[ww_cell_at(grid, paid)] / grid->usual_cost);
            return (uint64_t)(int64_t)(WW_MIN(dear, (double)WW_LONGEST_ZONE_STEP) + 0.5);
        }
    return length;
}

static bool add_jump(ww_zones *zones, ww_jump_graph *graph, ww_rect box, ww_point from,
                     ww_point end) {
    uint32_t point = ww_add_point(graph, end, sweeps_from(zones, box, end));
    return point && WW_APPEND(&graph->host->allocator, &zones->jumps,
                              (ww_jump){point, graph->points.items[point].twin,
                                        length_of(zones, from, end)});
}

static bool add_steps_within(ww_zones *zones, ww_jump_graph *graph, ww_rect box, ww_point from) {
    unsigned ways = ww_moves_from(zones->grid, ww_cell_at(zones->grid, from), &zones->movement);
    for (; ways; ways &= ways - 1) {
        ww_point next = ww_neighbor(from, (unsigned)ww_lowest_bit(ways));
        if (contains(box, next) && !add_jump(zones, graph, box, from, next))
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
static bool add_entries(ww_zones *zones, ww_jump_graph *graph, ww_rect box,
                        const ww_jump_point *point) {
    const ww_point way = way_to(box, point->cell);
    for (unsigned axis = 0; axis < 2; axis++) {
        const int32_t ahead = axis ? way.y : way.x;
        const unsigned heading = axis + (ahead > 0 ? 2 : 0);
        int32_t length = 0;
        for (ww_point first = side_of(box, heading, &length); ahead && length--;) {
            ww_point cell = along_side(first, heading, length);
            if (steps_past_entry(zones, point->cell, cell) == 0 &&
                sees(zones, graph->boards, point, cell) &&
                !add_jump(zones, graph, box, point->cell, cell))
                return false;
        }
    }
    return true;
}

static const ww_zone *zone_holding(const ww_zones *zones, ww_point cell) {
    const ww_zone *const *zone = zones->near;
    while (!contains((*zone)->box, cell))
        zone++;
    return *zone;
}

bool ww_cut_jumps(ww_zones *zones, ww_jump_graph *graph, uint32_t number) {
    const ww_jump_point point = graph->points.items[number]; /* adding points moves the list */
    bool has_room = true;
    zones->jumps.count = 0;
    for (size_t i = 0; has_room && i < point.jump_count; i++) {
        const ww_jump jump = graph->jumps.items[point.first_jump + i];
        const ww_point end = graph->points.items[jump.point].cell;
        const int32_t past = steps_past_entry(zones, point.cell, end);
        if (past < 0)
            has_room = WW_APPEND(&graph->host->allocator, &zones->jumps, jump);
        else if (past == 0)
            has_room = add_jump(zones, graph, zone_holding(zones, end)->box, point.cell, end);
    }
    for (size_t i = 0; has_room && i < zones->near_count; i++) {
        const ww_rect box = zones->near[i]->box;
        has_room = contains(box, point.cell) ? add_steps_within(zones, graph, box, point.cell)
                                             : add_entries(zones, graph, box, &point);
    }
    return has_room;
}
