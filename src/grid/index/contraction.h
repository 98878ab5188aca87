/* Contracting the corner graph (Geisberger, Sanders, Schultes and Delling), as far as that is
 * cheap.
 *
 * A corner is contracted by joining its neighbours with shortcuts wherever their cheapest route may
 * lead through it. It keeps its own arcs, which then lead *up*, and the neighbours drop theirs. The
 * corners that are left are the *core*. Between any two corners, some cheapest route goes up, then
 * through the core, and then down. */
#ifndef WW_GRID_INDEX_CONTRACTION_H
#define WW_GRID_INDEX_CONTRACTION_H

#include "grid/index/corner_graph.h"

typedef struct ww_arc {
    uint32_t corner, length;
    uint32_t via; /* the contracted corner that a shortcut passes, else WW_NO_CORNER */
} ww_arc;

typedef struct ww_ch_vertex {
    uint32_t first, count, room; /* its part of the arcs */
    uint16_t depth;              /* of the contracted corners below it */
    bool is_contracted;
} ww_ch_vertex;

typedef struct ww_contraction {
    ww_ch_vertex *vertices; /* for each corner */
    WW_LIST(ww_arc) arcs;
} ww_contraction;

/* Fills a zeroed `result`, whose two blocks need releasing even after a failure. */
ww_status ww_contract(const ww_build *build, const ww_corner_graph *graph, ww_contraction *result,
                      ww_error *error);

#define WW_EACH_ARC(arc, contraction, from)                                                        \
    for (ww_arc * (arc) = (contraction)->arcs.items + (contraction)->vertices[from].first,         \
                  *arc##_end = (arc) + (contraction)->vertices[from].count;                        \
         (arc) < arc##_end; (arc)++)

/* NULL if there is none. */
static inline ww_arc *ww_find_arc(const ww_contraction *contraction, uint32_t from, uint32_t to) {
    WW_EACH_ARC(arc, contraction, from) {
        if (arc->corner == to)
            return arc;
    }
    return NULL;
}

#endif
