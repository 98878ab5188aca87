#include "grid/jump/jump_graph.h"

#include "base/cpu.h"

/* A graph with more is forgotten before the next query. They take up to about 100 MiB. */
#define MOST_KEPT_JUMPS (1 << 21)

/* Checking this many points against an edit takes as long as scanning one. */
#define CHECKS_PER_SCAN 32

#define MOST_JUMPS_PER_POINT (WW_HEADINGS * (2 * WW_MASK_STEPS + 1))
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

WW_INLINE bool scan(ww_jump_graph *graph, uint32_t number, const ww_jump_rule rule) {
    landing landings[MOST_JUMPS_PER_POINT + 1];
    size_t count =
        (size_t)(list_landings(graph, &graph->points.items[number], landings, rule) - landings);
    if (!make_room(graph, count)) {
        graph->points.items[number].most_steps = WW_UNSCANNED;
        return false;
    }
    graph->points.items[number].first_jump = (uint32_t)graph->jumps.count;
    graph->points.items[number].jump_count = (uint16_t)count;
    for (const landing *end = landings; end < landings + count; end++) {
        ww_jump jump = find_point(graph, end->cell, end->sweeps);
        graph->jumps.items[graph->jumps.count++] = (ww_jump){jump.point, jump.twin, end->length};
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
    graph->jumps.count = 0;
}

/* A point's jumps depend only on the rows and columns of its lines, and two more on each side. */
static void forget_near(ww_jump_graph *graph, ww_point edited) {
    for (size_t i = 1; i < graph->points.count; i++) {
        ww_jump_point *point = &graph->points.items[i];
        int32_t across = abs(point->cell.x - edited.x), down = abs(point->cell.y - edited.y);
        if (WW_MIN(across, down) <= point->most_steps + 2)
            point->most_steps = WW_UNSCANNED;
    }
}

bool ww_jump_graph_update(ww_jump_graph *graph, const ww_grid *grid, ww_jump_rule rule,
                          uint64_t usual_work) {
    /* A grid that took the place of another has no bitboards yet, so it is never mistaken for it.
     */
    bool is_same =
        graph->boards && graph->boards == atomic_load(&grid->bitboards) && graph->rule == rule;
    graph->host = &grid->host;
    if (!is_same) {
        graph->rule = rule;
        if (!(graph->boards = ww_bitboards_of(grid)))
            return false;
        graph->cache_price = ww_sweep_cache_price(graph->boards, rule);
    }
    const ww_bitboards *boards = graph->boards;
    uint64_t flips = boards->flips - graph->flips;
    if (!is_same || graph->jumps.count + graph->points.count > MOST_KEPT_JUMPS ||
        flips > WW_RECENT_FLIPS || flips * graph->points.count > CHECKS_PER_SCAN * usual_work) {
        forget_all(graph);
        graph->flips = boards->flips;
    }
    for (; graph->flips < boards->flips; graph->flips++)
        forget_near(graph, boards->recent_flips[graph->flips % WW_RECENT_FLIPS]);
    return true;
}

void ww_jump_graph_release(ww_jump_graph *graph, const ww_allocator *allocator) {
    ww_release(allocator, graph->points.items);
    ww_release(allocator, graph->jumps.items);
    ww_release(allocator, graph->slots);
}
