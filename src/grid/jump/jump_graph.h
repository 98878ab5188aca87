/* The jump points that a search has met, and the jumps that it has scanned from them.
 *
 * Neither depends on a query's start or goal, so they are kept for later queries, which then seldom
 * scan at all. That only saves time: a query finds the same jumps in the same order either way. */
#ifndef WW_GRID_JUMP_JUMP_GRAPH_H
#define WW_GRID_JUMP_JUMP_GRAPH_H

#include "base/memory.h"
#include "grid/jump/sectors.h"

#define WW_UNSCANNED UINT8_MAX

/* Lengths are finer than those of moves.h, so that a step times any cost rounds well (zones.h). */
#define WW_JUMP_SHIFT 10
#define WW_JUMP_STRAIGHT (WW_STRAIGHT << WW_JUMP_SHIFT)
#define WW_JUMP_DIAGONAL (WW_DIAGONAL << WW_JUMP_SHIFT)

/* On open ground. */
WW_INLINE uint64_t ww_jump_length(ww_point from, ww_point to, const bool diagonal) {
    uint64_t dx = (uint32_t)abs(to.x - from.x), dy = (uint32_t)abs(to.y - from.y);
    return (dx + dy) * WW_JUMP_STRAIGHT -
           (diagonal ? WW_MIN(dx, dy) * (2 * WW_JUMP_STRAIGHT - WW_JUMP_DIAGONAL) : 0);
}

/* A cell, and the sweeps that go on from it. Jump points are numbered from 1. */
typedef struct ww_jump_point {
    ww_point cell;

    /* The search's. Jump points in the same cell share that of the first, their `twin`. */
    uint64_t label;
    uint32_t twin;

    uint32_t first_jump;
    uint16_t jump_count;

    /* Bit s asks for sweep s. With 4 neighbours a sweep's first two rays run along the way that the
     * route came by, and bit 4 + h drops the one that would head back, in heading h. */
    uint8_t sweeps;

    uint8_t most_steps;         /* of `steps`, or WW_UNSCANNED */
    uint8_t steps[WW_HEADINGS]; /* how far along each sweep's line the jumps were scanned */
} ww_jump_point;

/* One with no `point` only passes the cell of `twin`. Those come first among a point's jumps. */
typedef struct ww_jump {
    uint32_t point, twin; /* where it lands */
    uint64_t length;
} ww_jump;

/* Empty when zeroed. */
typedef struct ww_jump_graph {
    WW_LIST(ww_jump_point) points;
    WW_LIST(ww_jump) jumps;

    /* The points by cell, in open addressing. A slot holds `epoch` plus a point's number, so
     * raising the epoch past all of them empties the table without touching it. */
    uint32_t *slots;
    unsigned slot_bits;
    uint32_t epoch;

    /* For following edits, the points before number `next_in_sector.count` in a list by sector. */
    uint32_t first_in_sector[WW_SECTORS][WW_SECTORS];
    WW_LIST(uint32_t) next_in_sector;

    const ww_host *host;
    ww_bitboards *boards;
    uint64_t flips; /* of `boards`, up to which the jumps hold */
    ww_jump_rule rule;
    uint64_t steps_walked[WW_JUMP_RULES]; /* without a sweep cache */
    uint64_t cache_price;
} ww_jump_graph;

/* Gets ready for a query, and forgets what no longer holds. Each of these gives false or 0 if
 * memory ran out. */
bool ww_jump_graph_update(ww_jump_graph *graph, const ww_grid *grid, ww_jump_rule rule);

/* The number of the point from which these sweeps leave `floor`. */
uint32_t ww_add_point(ww_jump_graph *graph, ww_point floor, unsigned sweeps);

/* Finds the jumps from a point that has none yet. */
bool ww_scan_jumps(ww_jump_graph *graph, uint32_t number);

void ww_jump_graph_release(ww_jump_graph *graph, const ww_allocator *allocator);

#endif
