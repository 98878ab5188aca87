/* Checking an index from a file. Anyone can compute a checksum, so nothing that a query relies on
 * to stay within its tables, or to end, is taken on trust. */
#include "grid/index/index.h"

/* No landmark's unit is larger: it is a fraction of the cost of a route. */
#define MAX_UNIT (WW_GRID_MAX_COST * WW_GRID_MAX_CELLS)

/* Whether `first` divides `total` items among `owners`, giving none more than `most`. */
static bool divides(const ww_word_list *first, uint64_t owners, size_t total, uint32_t most) {
    if (first->count != owners + 1)
        return false;
    const uint32_t *begins = first->items;
    unsigned faults = begins[0] != 0 || begins[owners] != total;
    for (size_t i = 1; i < first->count; i++)
        faults |= (begins[i] < begins[i - 1]) | (begins[i] - begins[i - 1] > most);
    return !faults;
}

static bool are_inside(const ww_points16 *positions, const ww_grid *grid) {
    unsigned faults = 0;
    for (size_t i = 0; i < positions->count; i++)
        faults |= !ww_is_inside(grid, ww_from_point16(positions->items[i]));
    return !faults;
}

static bool links_are_valid(const ww_corner_graph *graph, const ww_grid *grid) {
    uint64_t cells = (uint64_t)grid->width * grid->height, straight = graph->metric.straight;
    unsigned faults = 0;
    for (size_t i = 0; i < graph->links.count; i++)
        faults |= graph->links.items[i] >= graph->positions.count;
    return !faults && are_inside(&graph->positions, grid) &&
           WW_MAX(grid->width, grid->height) <= WW_POINT16_MAX_SIDE &&
           2 * straight * (grid->width + grid->height) < WW_MAX_LENGTH &&
           graph->metric.diagonal > straight && graph->metric.diagonal <= 2 * straight &&
           graph->steps.count == cells &&
           divides(&graph->first_link, cells, graph->links.count, (1U << WW_LINK_BITS) - 1);
}

/* Any runs and positions are safe. */
static bool hierarchy_is_valid(const ww_hierarchy *hierarchy, uint64_t vertices) {
    uint64_t nodes = ww_node_count(hierarchy);
    if (hierarchy->node_of.count != vertices || hierarchy->positions.count != nodes ||
        !divides(&hierarchy->first_arc, nodes << hierarchy->is_directed, hierarchy->arcs.count,
                 UINT32_MAX) ||
        !divides(&hierarchy->first_run, hierarchy->arcs.count, hierarchy->runs.count, UINT32_MAX))
        return false;
    unsigned faults = 0;
    for (size_t i = 0; i < vertices; i++)
        faults |=
            (hierarchy->node_of.items[i] >= nodes) & (hierarchy->node_of.items[i] != WW_NO_NODE);
    for (size_t i = 0; i < hierarchy->arcs.count; i++)
        faults |= (hierarchy->arcs.items[i].head >= nodes) | !(hierarchy->arcs.items[i].length > 0);
    return !faults;
}

static bool labels_are_valid(const ww_hubs *hubs, size_t count, const ww_grid *grid) {
    if (hubs->corners.count != count + 1 || hubs->entry_waypoints.count != hubs->entries.count)
        return false;
    const ww_labelled_corner *corners = hubs->corners.items;
    unsigned faults = corners[count].first_entry > hubs->entries.count;
    for (size_t i = 0; i < count; i++)
        faults |= (corners[i].first_entry > corners[i + 1].first_entry) |
                  !ww_is_inside(grid, ww_from_point16(corners[i].position));
    for (size_t i = 0; i < hubs->entries.count; i++)
        faults |= (hubs->entries.items[i].hub >= count) |
                  (hubs->entries.items[i].length >= WW_MAX_LENGTH) |
                  (hubs->entry_waypoints.items[i] >= hubs->waypoints.count);
    for (size_t i = 0; i < hubs->waypoints.count; i++)
        faults |= (hubs->waypoints.items[i].back > i) |
                  !ww_is_inside(grid, ww_from_point16(hubs->waypoints.items[i].position));
    return !faults;
}

/* Any distances are safe. */
static bool landmarks_are_valid(const ww_grid_landmarks *landmarks, size_t rows) {
    return landmarks->unit > 0 && landmarks->unit <= MAX_UNIT && landmarks->distances.count == rows;
}

bool ww_index_is_valid(const ww_index *index, const ww_grid *grid) {
    ww_movement movement = index->movement;
    if (ww_resolve_movement(grid, &movement, NULL) != WW_OK)
        return false;
    if (index->kind == WW_INDEX_LANDMARKS)
        return landmarks_are_valid(&index->landmarks, grid->cell_count);
    if (!(index->floor_cost > 0 && index->floor_cost <= WW_GRID_MAX_COST) ||
        (index->landmarks.distances.count &&
         !landmarks_are_valid(&index->landmarks, ww_node_count(&index->hierarchy))))
        return false;
    if (index->kind == WW_INDEX_HIERARCHY)
        return hierarchy_is_valid(&index->hierarchy, (uint64_t)grid->width * grid->height);
    size_t corners = index->graph.positions.count;
    if (!links_are_valid(&index->graph, grid))
        return false;
    if (index->kind == WW_INDEX_CORNERS)
        return hierarchy_is_valid(&index->hierarchy, corners);
    return index->kind == WW_INDEX_LABELS &&
           (!index->hubs.skips.count || index->hubs.skips.count == index->graph.links.count) &&
           labels_are_valid(&index->hubs, corners, grid);
}
