#include "base/error.h"
#include "grid/index/hierarchy/remaining_graph.h"

/* No hierarchy is smaller, so a lower budget is refused before any work. */
#define LEAST_BYTES_PER_CORNER 20
#define LEAST_BYTES_PER_FLOOR 64

/* Past this ratio of the dearest floor to the cheapest, a route's length could overflow a float. */
#define MOST_COST_RATIO 1e25

static bool may_fit(const ww_build *build, const ww_corner_graph *corners) {
    const ww_grid *ground = build->ground;
    if (corners)
        return (uint64_t)corners->positions.count * LEAST_BYTES_PER_CORNER < build->max_bytes;
    return WW_MAX(ground->width, ground->height) <= WW_POINT16_MAX_SIDE &&
           (uint64_t)ww_count_floors(ground) * LEAST_BYTES_PER_FLOOR < build->max_bytes &&
           ww_grid_summarize(ground).dearest / ground->cheapest <= MOST_COST_RATIO;
}

ww_status ww_hierarchy_build(const ww_build *build, const ww_corner_graph *corners,
                             ww_hierarchy *hierarchy, ww_error *error) {
    if (!may_fit(build, corners))
        return WW_TOO_LARGE;
    const ww_allocator *allocator = &build->host->allocator;
    ww_remaining_graph graph = {0};
    ww_status status = ww_remaining_graph_init(&graph, build, corners)
                           ? ww_contract(build, &graph, hierarchy, error)
                           : ww_fail_memory(error);
    ww_remaining_graph_release(&graph, allocator);
    return status;
}
