#include "grid/jump/jump_graph.h"

#include "base/cpu.h"

/* A graph with more is forgotten before the next query. They take up to about 100 MiB. */
#define MOST_KEPT_JUMPS (1 << 21)

/* Following an edit takes about as long as scanning this many points. */
#define SCANS_PER_EDIT 16

/* A second query is seldom the last, so from then on a sweep cache is made this much sooner. */
#define REPEAT_DISCOUNT 8

#define MOST_JUMPS_PER_POINT (WW_HEADINGS * (2 * WW_MASK_STEPS + 2))
#define LEAST_SLOT_BITS 11

/* ---- The table of points ---- */

WW_INLINE uint32_t first_slot(const ww_jump_graph *graph, ww_point cell) {
    uint64_t key = (uint64_t)cell.y << 32 | (uint32_t)cell.x;
    return (uint32_t)(key * 0x9e3779b97f4a7c15U >> (64 - graph->slot_bits));
}

WW_INLINE uint32_t next_slot(const ww_jump_graph *graph, uint32_t slot) {
    return (slot + 1) & (UINT32_MAX >> (32 - graph->slot_bits));
}

static bool grow_table(ww_jump_graph *graph, size_t needed) {
    unsigned bits = WW_MAX((unsigned)ww_highest_bit(needed) + 3, LEAST_SLOT_BITS);
    /* The points say all that the table does, so the old one can go first. */
    ww_release(&graph->host->allocator, graph->slots);
    graph->slots =
        bits < 31 ? ww_allocate_zeroed(&graph->host->allocator, (size_t)1 << bits, 4) : NULL;
    graph->slot_bits = graph->slots ? bits : 0;
    graph->epoch = 0;
    for (uint32_t number = 1; graph->slots && number < graph->points.count; number++) {
        uint32_t slot = first_slot(graph, graph->points.items[number].cell);
        while (graph->slots[slot])
            slot = next_slot(graph, slot);
        graph->slots[slot] = number;
    }
    return graph->slots != NULL;
}

WW_INLINE bool make_room(ww_jump_graph *graph, size_t more) {
    size_t needed = graph->points.count + more;
    return WW_RESERVE(&graph->host->allocator, &graph->points, needed) &&
           WW_RESERVE(&graph->host->allocator, &graph->jumps, graph->jumps.count + more) &&
           (WW_LIKELY(2 * needed <= (size_t)1 << graph->slot_bits) || grow_table(graph, needed));
}

/* A jump of no length to a point, which is added if it is new. There is room for that. */
WW_INLINE ww_jump find_point(ww_jump_graph *graph, ww_point cell, unsigned sweeps) {
    uint32_t slot = first_slot(graph, cell), added = (uint32_t)graph->points.count, twin = added;
    for (; graph->slots[slot] > graph->epoch; slot = next_slot(graph, slot)) {
        uint32_t number = graph->slots[slot] - graph->epoch;
        const ww_jump_point *point = &graph->points.items[number];
        if (!ww_same_point(point->cell, cell))
            continue;
        twin = point->twin;
        if (point->sweeps == sweeps)
            return (ww_jump){number, twin, 0};
    }
    graph->slots[slot] = graph->epoch + added;
    graph->points.items[graph->points.count++] = (ww_jump_point){
        .cell = cell, .twin = twin, .sweeps = (uint8_t)sweeps, .most_steps = WW_UNSCANNED};
    return (ww_jump){added, twin, 0};
}

uint32_t ww_add_point(ww_jump_graph *graph, ww_point floor, unsigned sweeps) {
    return make_room(graph, 1) ? find_point(graph, floor, sweeps).point : 0;
}

/* ---- Scanning ---- */

/* The end of a jump, before it is looked up. */
typedef struct landing {
    ww_point cell;
    uint64_t length;
    unsigned sweeps;
} landing;

WW_INLINE landing along_line(ww_point from, unsigned sweep, int32_t steps, const bool diagonal) {
    return (landing){ww_moved(from, ww_sweep_direction(sweep, diagonal), steps),
                     (uint64_t)steps * (diagonal ? WW_JUMP_DIAGONAL : WW_JUMP_STRAIGHT), 0};
}

/* Casts a ray from `start`, and lists its end after `out` if that is a jump point. */
WW_INLINE landing *list_ray(const ww_bitboards *boards, landing start, unsigned heading,
                            landing *out, const ww_jump_rule rule) {
    const bool diagonal = ww_rule_has_diagonals(rule);
    ww_ray ray = ww_cast_ray(boards, heading, start.cell, rule);
    unsigned to_the_left = (heading + 2 + diagonal) % WW_HEADINGS;
    *out = (landing){ww_moved(start.cell, 2 * heading, ray.length),
                     start.length + (uint64_t)ray.length * WW_JUMP_STRAIGHT,
                     (ray.openings & WW_LEFT) << to_the_left | ray.openings / WW_RIGHT << heading |
                         (diagonal ? 0 : 0x10U << (heading ^ 2))};
    return out + (ray.openings != 0);
}

/* Lists the cell after a line's `last` scanned step, if the line gets there. */
WW_INLINE landing *list_line_end(const ww_bitboards *boards, ww_point from, unsigned sweep,
                                 int32_t last, landing *out, const ww_jump_rule rule) {
    const bool diagonal = ww_rule_has_diagonals(rule);
    if (!ww_rule_cuts_corners(rule) && WW_LIKELY(last < WW_MASK_STEPS - 1))
        return out;
    const ww_bitboard *view = &boards->views[sweep];
    uint64_t place = ww_place(&view->layout, along_line(from, sweep, last, diagonal).cell);
    ww_line_steps step = ww_line_step_from(boards->bits, place, view->row_bytes, rule);
    /* Sweeps `sweep` - 1, `sweep` and `sweep` + 1: three bits, rotated within four. */
    unsigned sweeps = (unsigned)((step.forced_left & 1) | 2 | (step.forced_right & 1) << 2);
    *out = along_line(from, sweep, last + 1, diagonal);
    out->sweeps = (sweeps * 0x111 << sweep) >> 5 & 0xf;
    return out + (step.legal & 1);
}

/* Lists the ends of a point's jumps, and notes in it how far each line went. */
WW_INLINE landing *list_landings(ww_jump_graph *graph, ww_jump_point *point, landing *out,
                                 const ww_jump_rule rule) {
    const bool diagonal = ww_rule_has_diagonals(rule);
    const ww_sweep_cache *cache = atomic_load(&graph->boards->sweep_caches[rule]);
    const ww_point from = point->cell;
    unsigned cast = point->sweeps >> 4; /* the headings that need no ray from `from` itself */
    point->most_steps = 0;
    for (unsigned sweeps = point->sweeps & 0xf; sweeps; sweeps &= sweeps - 1) {
        unsigned sweep = (unsigned)ww_lowest_bit(sweeps),
                 second = ww_second_heading(sweep, diagonal);
        ww_sweep_masks masks = cache ? ww_cached_sweep_masks(cache, sweep, from)
                                     : ww_scan_sweep_masks(graph->boards, sweep, from, rule,
                                                           &graph->steps_walked[rule]);
        uint32_t on_line = masks.last ^ (masks.last - 1);
        uint64_t live = (masks.live[0] & on_line & ~(cast >> sweep & 1)) |
                        (uint64_t)(masks.live[1] & on_line & ~(cast >> second & 1))
                            << WW_MASK_STEPS;
        cast |= 1U << sweep | 1U << second;
        for (; live; live &= live - 1) {
            int bit = ww_lowest_bit(live);
            out = list_ray(graph->boards, along_line(from, sweep, bit % WW_MASK_STEPS, diagonal),
                           bit < WW_MASK_STEPS ? sweep : second, out, rule);
        }
        point->steps[sweep] = (uint8_t)ww_highest_bit(on_line);
        point->most_steps = WW_MAX(point->most_steps, point->steps[sweep]);
        out = list_line_end(graph->boards, from, sweep, point->steps[sweep], out, rule);
    }
    return out;
}

/* Where corners may be cut, the jump points at a corner lie in two cells, a diagonal step apart.
 * Labelling the cell that a line passes first lets a route through one prune those through the
 * other. Lists these cells before `out`. */
WW_INLINE landing *list_passed(const ww_jump_point *point, landing *out, const ww_jump_rule rule) {
    for (unsigned sweep = 0; ww_rule_cuts_corners(rule) && sweep < WW_HEADINGS; sweep++) {
        out[-1] = along_line(point->cell, sweep, 1, true);
        out -= point->steps[sweep] > 0;
    }
    return out;
}

WW_INLINE bool scan(ww_jump_graph *graph, uint32_t number, const ww_jump_rule rule) {
    landing landings[MOST_JUMPS_PER_POINT + 1], *const landed = landings + WW_HEADINGS;
    const landing *last = list_landings(graph, &graph->points.items[number], landed, rule);
    const landing *first = list_passed(&graph->points.items[number], landed, rule);
    size_t count = (size_t)(last - first);
    if (!make_room(graph, count)) {
        graph->points.items[number].most_steps = WW_UNSCANNED;
        return false;
    }
    ww_jump_point *point = &graph->points.items[number];
    if (count > point->jump_count) { /* else they take the place of those before an edit */
        point->first_jump = (uint32_t)graph->jumps.count;
        graph->jumps.count += count;
    }
    point->jump_count = (uint16_t)count;
    ww_jump *jump = graph->jumps.items + point->first_jump;
    for (const landing *end = first; end < last; end++, jump++) {
        *jump = find_point(graph, end->cell, end->sweeps);
        jump->point = end < landed ? 0 : jump->point;
        jump->length = end->length;
    }
    return true;
}

/* Each rule gets its own copy of the loops. */
WW_INLINE bool scan_by_rule(ww_jump_graph *graph, uint32_t number) {
    switch (graph->rule) {
    case WW_JUMP_FOUR: return scan(graph, number, WW_JUMP_FOUR);
    case WW_JUMP_NEVER: return scan(graph, number, WW_JUMP_NEVER);
    case WW_JUMP_ONE: return scan(graph, number, WW_JUMP_ONE);
    default: return scan(graph, number, WW_JUMP_ALWAYS);
    }
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static bool scan_avx2(ww_jump_graph *graph, uint32_t number) {
    return scan_by_rule(graph, number);
}
#endif

bool ww_scan_jumps(ww_jump_graph *graph, uint32_t number) {
    /* The sweep cache is made once going without has cost as much, so one short query never pays.
     * It only saves time, so having no memory for it is no failure. */
    if (WW_UNLIKELY(graph->steps_walked[graph->rule] >= graph->cache_price)) {
        graph->steps_walked[graph->rule] = 0;
        ww_sweep_cache_of(graph->boards, graph->rule, &graph->host->allocator);
    }
#if WW_HAVE_AVX2
    if (ww_use_avx2(graph->host))
        return scan_avx2(graph, number);
#endif
    return scan_by_rule(graph, number);
}

/* ---- Following edits ---- */

static void forget_all(ww_jump_graph *graph) {
    graph->epoch += (uint32_t)graph->points.count;
    if (graph->slots && graph->epoch > INT32_MAX) {
        memset(graph->slots, 0, sizeof *graph->slots << graph->slot_bits);
        graph->epoch = 0;
    }
    graph->points.count = 1;
    graph->jumps.count = graph->next_in_sector.count = 0;
}

static bool sort_into_sectors(ww_jump_graph *graph, int shift) {
    if (!WW_RESERVE(&graph->host->allocator, &graph->next_in_sector, graph->points.count))
        return false;
    if (!graph->next_in_sector.count)
        memset(graph->first_in_sector, 0, sizeof graph->first_in_sector);
    for (size_t i = WW_MAX(graph->next_in_sector.count, 1); i < graph->points.count; i++) {
        const ww_point cell = graph->points.items[i].cell;
        uint32_t *first = &graph->first_in_sector[cell.y >> shift][cell.x >> shift];
        graph->next_in_sector.items[i] = *first;
        *first = (uint32_t)i;
    }
    graph->next_in_sector.count = graph->points.count;
    return true;
}

/* The box around a point's lines. */
WW_INLINE ww_rect lines_of(const ww_jump_point *point) {
    const uint8_t *steps = point->steps;
    const ww_point cell = point->cell;
    return (ww_rect){{cell.x - WW_MAX(steps[1], steps[2]), cell.y - WW_MAX(steps[2], steps[3])},
                     {cell.x + WW_MAX(steps[0], steps[3]), cell.y + WW_MAX(steps[0], steps[1])}};
}

/* Forgets the jumps of each point that has a line within a cell of `cells`. */
static void forget_near(ww_jump_graph *graph, ww_rect cells, int shift) {
    const ww_rect sectors = ww_sectors_around(cells, 1, shift), near = ww_grown(cells, 1);
    for (int32_t y = sectors.least.y; y <= sectors.most.y; y++)
        for (int32_t x = sectors.least.x; x <= sectors.most.x; x++)
            for (uint32_t i = graph->first_in_sector[y][x]; i; i = graph->next_in_sector.items[i]) {
                ww_jump_point *point = &graph->points.items[i];
                point->most_steps |= ww_overlap(lines_of(point), near) ? WW_UNSCANNED : 0;
            }
}

/* A line looks two cells around it, and a ray one. The first edited cell that a ray had looked at
 * can still be reached by it, whatever else has changed. */
static bool follow_edits(ww_jump_graph *graph, int shift) {
    const ww_bitboards *boards = graph->boards;
    if (!sort_into_sectors(graph, shift))
        return false;
    for (; graph->flips < boards->flips; graph->flips++) {
        const ww_point edited = boards->recent_flips[graph->flips % WW_RECENT_FLIPS];
        const ww_cross cross = ww_cross_of(boards, ww_grown((ww_rect){edited, edited}, 1));
        forget_near(graph, cross.arms[0], shift);
        forget_near(graph, cross.arms[1], shift);
    }
    return true;
}

bool ww_jump_graph_update(ww_jump_graph *graph, const ww_grid *grid, ww_jump_rule rule) {
    /* A grid that took the place of another has no bitboards yet, so it is never mistaken for it.
     */
    bool is_same =
        graph->boards && graph->boards == atomic_load(&grid->bitboards) && graph->rule == rule;
    graph->host = &grid->host;
    if (!is_same) {
        graph->rule = rule;
        if (!(graph->boards = ww_bitboards_of(grid)))
            return false;
    }
    graph->cache_price =
        ww_sweep_cache_price(graph->boards, rule) / (is_same ? REPEAT_DISCOUNT : 1);
    const ww_bitboards *boards = graph->boards;
    uint64_t flips = boards->flips - graph->flips;
    if (!is_same || graph->jumps.count + graph->points.count > MOST_KEPT_JUMPS ||
        flips > WW_RECENT_FLIPS || flips * SCANS_PER_EDIT > graph->points.count) {
        forget_all(graph);
        graph->flips = boards->flips;
    }
    return graph->flips == boards->flips || follow_edits(graph, ww_sector_shift(grid));
}

void ww_jump_graph_release(ww_jump_graph *graph, const ww_allocator *allocator) {
    ww_release(allocator, graph->points.items);
    ww_release(allocator, graph->jumps.items);
    ww_release(allocator, graph->slots);
    ww_release(allocator, graph->next_in_sector.items);
}
