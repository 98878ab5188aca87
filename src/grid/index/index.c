/* Keeping an index, and telling what it is. */
#include "grid/index/index.h"

#include "base/error.h"

/* Every list of an index, in the order of its file. */
#define EACH_TABLE(DO)                                                                             \
    DO(graph.steps)                                                                                \
    DO(graph.positions)                                                                            \
    DO(graph.first_link)                                                                           \
    DO(graph.links)                                                                                \
    DO(hierarchy.first_arc)                                                                        \
    DO(hierarchy.arcs)                                                                             \
    DO(hierarchy.first_run)                                                                        \
    DO(hierarchy.node_of)                                                                          \
    DO(hubs.corners)                                                                               \
    DO(hubs.entries)                                                                               \
    DO(hubs.entry_waypoints)                                                                       \
    DO(hubs.waypoints)                                                                             \
    DO(hubs.skips)                                                                                 \
    DO(landmarks.distances)                                                                        \
    DO(hierarchy.runs)                                                                             \
    DO(hierarchy.positions)

#define GET_TABLE(list)                                                                            \
    *tables++ = (ww_table){index->list.items, index->list.count, sizeof *index->list.items};
#define SET_TABLE(list)                                                                            \
    index->list.items = tables->items, index->list.count = index->list.capacity = tables++->count;

void ww_get_tables(const ww_index *index, ww_table tables[WW_TABLES]) {
    EACH_TABLE(GET_TABLE)
}

void ww_set_tables(ww_index *index, const ww_table tables[WW_TABLES]) {
    EACH_TABLE(SET_TABLE)
}

void ww_index_clear(ww_index *index, const ww_allocator *allocator) {
    ww_table tables[WW_TABLES];
    ww_get_tables(index, tables);
    for (size_t i = 0; i < WW_TABLES; i++)
        ww_release(allocator, tables[i].items);
    ww_corner_graph_drop_edges(&index->graph, allocator);
    *index = (ww_index){0};
}

ww_status ww_adopt_index(ww_grid *grid, ww_index *index, ww_error *error) {
    ww_index *kept = ww_allocate(&grid->host.allocator, 1, sizeof *kept);
    if (!kept) {
        ww_index_clear(index, &grid->host.allocator);
        return ww_fail_memory(error);
    }
    *kept = *index;
    kept->movement = ww_resolved_movement(grid, index->movement);
    kept->revision = grid->revision;
    ww_grid_unprepare(grid);
    grid->index = kept;
    return WW_OK;
}

void ww_grid_unprepare(ww_grid *grid) {
    if (grid->index)
        ww_index_clear(grid->index, &grid->host.allocator);
    ww_release(&grid->host.allocator, grid->index);
    grid->index = NULL;
    grid->index_changes++;
}

const char *ww_index_kind_name(ww_index_kind kind) {
    static const char *const names[] = {"none", "landmarks", "corners", "labels", "hierarchy"};
    return (size_t)kind < WW_COUNT(names) ? names[kind] : NULL;
}

uint64_t ww_index_bytes(const ww_index *index) {
    uint64_t bytes = 0;
    ww_table tables[WW_TABLES];
    ww_get_tables(index, tables);
    for (size_t i = 0; i < WW_TABLES; i++)
        bytes += (uint64_t)tables[i].count * tables[i].item_size;
    return bytes;
}

ww_index_summary ww_grid_index_summary(const ww_grid *grid) {
    const ww_index *index = ww_current_index(grid);
    if (!index)
        return (ww_index_summary){.movement = ww_movement_defaults()};
    return (ww_index_summary){index->kind, index->movement, index->graph.positions.count,
                              ww_index_bytes(index)};
}

bool ww_grid_is_prepared(const ww_grid *grid, const ww_movement *movement) {
    ww_movement resolved = ww_resolved_movement(grid, *movement);
    return ww_index_for(grid, &resolved) != NULL;
}
