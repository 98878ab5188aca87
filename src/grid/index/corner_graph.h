/* The corner graph of a uniform grid, for any way of moving.
 *
 * Call a bend in a route *forced* when its two steps can be neither swapped nor cut short, and a
 * cell where that can happen a *corner*. Two cells are *in the clear* when every ordering of the
 * steps of an unobstructed route between them is legal. If no cheapest route from s to t has a
 * forced bend, s and t are in the clear. Otherwise the forced bend nearest to s is in the clear
 * from s, and so on to t: a cheapest route is a chain of clear legs between corners.
 *
 * This is the subgoal graph of Uras, Koenig and Hernandez, with the pruning of jump point search: a
 * cell links only to corners that force a bend on someone who comes from there.
 *
 * One kind of bend is left out, because it would make up a third of the links: that from a diagonal
 * into a *notch*, a cell from which no step leads onward. It can only be a route's last, or in
 * reverse its first. Routes with no other bend are tried directly (direct_routes.h), and the rest
 * are found from the notch's own link. */
#ifndef WW_GRID_INDEX_CORNER_GRAPH_H
#define WW_GRID_INDEX_CORNER_GRAPH_H

#include "grid/index/build.h"

/* A corner's place takes 4 bytes, which limits the grid's sides. */
#define WW_POINT16_MAX_SIDE 65536

typedef struct ww_point16 {
    uint16_t x, y;
} ww_point16;

typedef WW_LIST(ww_point16) ww_points16;

WW_INLINE ww_point16 ww_to_point16(ww_point cell) {
    return (ww_point16){(uint16_t)cell.x, (uint16_t)cell.y};
}

WW_INLINE ww_point ww_from_point16(ww_point16 position) {
    return (ww_point){position.x, position.y};
}

/* The whole-number lengths of steps. With 4 neighbours a diagonal is two straight steps. */
typedef struct ww_metric {
    uint32_t straight, diagonal;
} ww_metric;

/* No route between two cells is longer, so three lengths add up without overflow. */
#define WW_MAX_LENGTH (1U << 30)

/* The length of a clear leg. */
WW_INLINE uint32_t ww_leg_length(ww_metric metric, ww_point16 from, ww_point16 to) {
    uint32_t across = (uint32_t)abs(from.x - to.x), down = (uint32_t)abs(from.y - to.y);
    return WW_MAX(across, down) * metric.straight +
           WW_MIN(across, down) * (metric.diagonal - metric.straight);
}

typedef struct ww_corner_edge {
    uint32_t corner, length;
} ww_corner_edge;

typedef WW_LIST(ww_corner_edge) ww_corner_edges;

/* A cell has fewer links than these bits can count. */
#define WW_LINK_BITS 16

typedef struct ww_corner_graph {
    int32_t width, height;
    ww_metric metric;
    ww_byte_list steps;      /* for each cell, a bit for each legal step */
    ww_points16 positions;   /* of the corners */
    ww_word_list first_link; /* for each cell and one more, where its part of `links` begins */
    ww_word_list links;      /* corners */

    /* Only while an index is being built. */
    ww_word_list first_edge; /* for each corner and one more, where its part of `edges` begins */
    ww_corner_edges edges;
} ww_corner_graph;

/* Fills a zeroed `graph`, whose lists need releasing even after a failure. */
ww_status ww_corner_graph_build(const ww_build *build, ww_corner_graph *graph, ww_error *error);

/* The first stage of that, which fills in the steps, positions and links. */
ww_status ww_link_cells(const ww_build *build, ww_corner_graph *graph, ww_error *error);

void ww_corner_graph_drop_edges(ww_corner_graph *graph, const ww_allocator *allocator);

WW_INLINE bool ww_has_diagonals(const ww_corner_graph *graph) {
    return graph->metric.diagonal < 2 * graph->metric.straight;
}

/* Given a cell's legal steps, the straight ones by which it may have been entered as a notch. */
WW_INLINE unsigned ww_notch_exits(unsigned steps) {
    unsigned twice = steps | steps << 8; /* so that shifting turns the directions */
    return steps & 0x55 & ~(twice >> 3 | twice >> 4 | twice >> 5);
}

/* No leg is longer. */
static inline uint32_t ww_longest_leg(const ww_corner_graph *graph) {
    return (uint32_t)(graph->width + graph->height) * graph->metric.straight;
}

/* Writes two bytes for each cell: a bit for each legal step, and one for each step that can arrive
 * at a forced bend there. Both arrays start zeroed, or both are NULL. Returns how many corners. */
size_t ww_classify_cells(const ww_grid *ground, const ww_movement *movement, uint8_t *steps,
                         uint8_t *bends);

#endif
