/* Hub labels over the corner graph (Cohen, Halperin, Kaplan and Zwick).
 *
 * Each corner has a label: a short list of hubs, which are other corners, with its distance to
 * each. The labels of any two corners share a hub that lies on a cheapest route between them, so a
 * query only compares lists. Each hub also keeps the tree of routes from the corners that list it.
 */
#ifndef WW_GRID_INDEX_HUB_LABELS_H
#define WW_GRID_INDEX_HUB_LABELS_H

#include "grid/index/corner_graph.h"

/* Hubs are numbered from the most important, and a label lists them in that order. */
typedef struct ww_hub_entry {
    uint32_t hub, length;
} ww_hub_entry;

typedef struct ww_labelled_corner {
    ww_point16 position;
    uint32_t first_entry;
} ww_labelled_corner;

/* A corner in a hub's tree. A tree is stored depth first with the largest branch first, so the way
 * to the hub mostly reads memory in a row. */
typedef struct ww_waypoint {
    ww_point16 position;
    uint32_t back; /* how many places earlier the next waypoint lies; 0 at the hub */
} ww_waypoint;

typedef struct ww_hubs {
    ww_metric metric;                    /* the graph's */
    WW_LIST(ww_labelled_corner) corners; /* and one more, where the last label ends */
    WW_LIST(ww_hub_entry) entries;
    ww_word_list entry_waypoints; /* for each entry, its corner's place in its hub's tree */
    WW_LIST(ww_waypoint) waypoints;

    /* Empty, or for each of the graph's links: how many entries at the start of its corner's label
     * its cell can skip, because other links lead to those hubs at least as well. */
    ww_byte_list skips;
} ww_hubs;

typedef struct ww_hub_label {
    const ww_hub_entry *begin, *end;
} ww_hub_label;

WW_INLINE ww_hub_label ww_label_of(const ww_hubs *hubs, uint32_t corner) {
    const ww_labelled_corner *at = &hubs->corners.items[corner];
    return (ww_hub_label){hubs->entries.items + at[0].first_entry,
                          hubs->entries.items + at[1].first_entry};
}

/* Fills zeroed `hubs`, whose lists need releasing even after a failure. */
ww_status ww_hubs_build(const ww_build *build, const ww_corner_graph *graph, ww_hubs *hubs,
                        ww_error *error);

/* The last stage of that. It leaves `skips` empty if they would take long to find. */
ww_status ww_hubs_add_skips(const ww_build *build, const ww_corner_graph *graph, ww_hubs *hubs,
                            ww_error *error);

/* One thread's memory for queries. Empty when zeroed. */
typedef struct ww_hub_query {
    WW_LIST(uint64_t) offers; /* for each hub, the best way there from the start */
    uint64_t epoch;           /* tells this start's offers from older ones */
    ww_points16 chain;
} ww_hub_query;

void ww_hub_query_release(const ww_allocator *allocator, ww_hub_query *query);

/* Sets `cost` to the length of the cheapest route between two floors, or to infinity, and puts its
 * turning points in `points` unless that is NULL. False if memory ran out. */
bool ww_hubs_route(const ww_corner_graph *graph, const ww_hubs *hubs, const ww_allocator *allocator,
                   ww_hub_query *query, ww_point from, ww_point to, double *cost,
                   ww_points *points);

/* The same lengths, from one floor to many. */
bool ww_hubs_costs(const ww_corner_graph *graph, const ww_hubs *hubs, const ww_allocator *allocator,
                   ww_hub_query *query, ww_point from, const ww_point *to, size_t count,
                   double *costs);

/* Writes the skips for the links of `cell`, from labels that have none yet. */
bool ww_hubs_find_skips(const ww_corner_graph *graph, const ww_hubs *hubs,
                        const ww_allocator *allocator, ww_hub_query *query, ww_point cell,
                        uint8_t *skips);

#endif
