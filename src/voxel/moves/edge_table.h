/* The distinct edges of a world, each under a small number. Ground repeats itself, so a few hundred
 * serve all its cells, and a search prices each of them once. Safe among threads. */
#ifndef WW_VOXEL_MOVES_EDGE_TABLE_H
#define WW_VOXEL_MOVES_EDGE_TABLE_H

#include "voxel/moves/edge.h"
#include "voxel/world/world.h"

/* Numbers depend on the order of discovery, so no result may depend on them. 0 is no edge. */
typedef uint16_t ww_edge_id;

enum { WW_MAX_EDGES = 8192, WW_SITUATIONS = 72 };

typedef struct ww_edge_table {
    ww_cache cache;
    ww_cache_slot landmarks; /* of the area that was last prepared */
    uint64_t preparations;
    atomic_flag busy;
    _Atomic uint32_t count; /* of `edges`, the unused first included */
    uint8_t kind_of_form[WW_FORM_COUNT];
    _Atomic ww_edge_id learned[WW_SITUATIONS][WW_HEADINGS]; /* see fast_edges.c */
    _Atomic uint64_t jumps[4096]; /* a hash above an edge's number; see fast_jumps.c */
    ww_edge edges[WW_MAX_EDGES];
    ww_edge_id by_hash[2 * WW_MAX_EDGES];
} ww_edge_table;

/* NULL if memory ran out. */
ww_edge_table *ww_edge_table_of(const ww_world *world);

/* The edge's number, or 0 if it is new and the edge table is full. */
ww_edge_id ww_edge_table_add(ww_edge_table *edge_table, ww_edge edge);

static inline uint32_t ww_edge_table_count(const ww_edge_table *edge_table) {
    return atomic_load_explicit((_Atomic uint32_t *)&edge_table->count, memory_order_acquire);
}

#endif
