/* The index that a prepared grid holds. */
#ifndef WW_GRID_INDEX_INDEX_H
#define WW_GRID_INDEX_INDEX_H

#include "grid/index/hierarchy/hierarchy_query.h"
#include "grid/index/hub_labels.h"
#include "grid/index/landmarks.h"
#include "wendway/prepare.h"

/* The parts that its kind does not use are zeroed. */
typedef struct ww_index {
    ww_index_kind kind;
    ww_movement movement;
    uint64_t revision; /* of the grid that it describes */
    double floor_cost; /* what turns lengths into costs */
    ww_corner_graph graph;
    ww_hubs hubs;
    ww_hierarchy hierarchy; /* over the graph if there is one, else over the cells */
    ww_grid_landmarks
        landmarks; /* for the nodes of the hierarchy if there is one, else the cells */
} ww_index;

/* The grid's index if no edit has outdated it, or NULL. */
WW_INLINE const ww_index *ww_current_index(const ww_grid *grid) {
    return grid->index && grid->index->revision == grid->revision ? grid->index : NULL;
}

/* The same, if it is also for this way of moving. */
WW_INLINE const ww_index *ww_index_for(const ww_grid *grid, const ww_movement *movement) {
    const ww_index *index = ww_current_index(grid);
    return index && ww_same_movement(&index->movement, movement) ? index : NULL;
}

/* The same, if it is also of this kind. */
WW_INLINE const ww_index *ww_index_of_kind(const ww_grid *grid, const ww_movement *movement,
                                           ww_index_kind kind) {
    const ww_index *index = ww_index_for(grid, movement);
    return index && index->kind == kind ? index : NULL;
}

/* One of an index's lists, for code that treats them all alike. */
typedef struct ww_table {
    void *items;
    size_t count, item_size;
} ww_table;

enum { WW_TABLES = 16 };

void ww_get_tables(const ww_index *index, ww_table tables[WW_TABLES]);
void ww_set_tables(ww_index *index, const ww_table tables[WW_TABLES]);

/* Frees the lists and zeroes `index`. */
void ww_index_clear(ww_index *index, const ww_allocator *allocator);

/* The memory that the lists take. */
uint64_t ww_index_bytes(const ww_index *index);

/* Whether queries on `grid` will stay within the lists, and end, whatever else those hold. */
bool ww_index_is_valid(const ww_index *index, const ww_grid *grid);

/* ww_grid_prepare, for options that have been checked. */
ww_status ww_prepare_index(ww_grid *grid, const ww_prepare_options *options, ww_index_plan plan,
                           ww_error *error);

/* Gives the grid `index` in place of its own, or on failure clears it. */
ww_status ww_adopt_index(ww_grid *grid, ww_index *index, ww_error *error);

/* One thread's memory for looking up routes. Empty when zeroed. */
typedef struct ww_index_query {
    ww_hub_query labels;
    ww_hierarchy_query hierarchy;
    ww_points points;
} ww_index_query;

void ww_index_query_release(ww_index_query *query, const ww_allocator *allocator);

/* For a batch on an index of labels: asks for the memory that two coming queries will read first.
 * `next` was `later` in the call before. */
void ww_prefetch_labels(const ww_grid *grid, ww_query next, ww_query later);

/* Whether the grid's index gives this many costs from one cell sooner than a search would. */
bool ww_index_serves_row(const ww_grid *grid, const ww_movement *movement, size_t count);

/* Sets `costs` for one row of a matrix, from such an index. `ground` has the costs that the agent
 * pays. False if memory ran out. */
bool ww_index_costs(const ww_grid *grid, const ww_grid *ground, ww_index_query *query,
                    ww_point from, const ww_point *to, size_t count, double *costs);

#endif
