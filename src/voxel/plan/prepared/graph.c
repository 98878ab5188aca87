#include "voxel/plan/prepared/graph.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/services.h"
#include "voxel/world/chunk.h"

enum { TURN = 4096 };

/* ---- Nodes: whatever a search reaches from all the spots that have air ---- */

static void start_in_section(ww_astar *search, ww_cell corner) {
    ww_overlay overlay = ww_overlay_of(search->reader.world);
    for (int i = 0; i < 256; i++) {
        ww_cell column = {corner.x + i % 16, corner.y, corner.z + i / 16};
        for (uint32_t spots = ww_read_likely_spots(&search->reader, column); spots;
             spots &= spots - 1) {
            ww_spot spot;
            if (ww_spot_at(&overlay, ww_cell_above(column, ww_lowest_bit(spots)), &spot) &&
                !spot.submerged && (!spot.hurts || search->model.abilities.creative))
                ww_astar_add_start(search, spot.cell);
        }
    }
}

static ww_status explore(ww_astar *search, const ww_chunk_pos *chunks, size_t count,
                         const ww_progress *progress, ww_error *error) {
    for (size_t i = 0; i < count && !ww_astar_failed(search); i++) {
        const ww_chunk *chunk = ww_world_chunk(search->reader.world, chunks[i].x, chunks[i].z);
        if (!chunk)
            return ww_fail_memory(error);
        if (!ww_report(progress, -1))
            return ww_fail_cancelled(error);
        for (int32_t y = 0; chunk->count && y <= chunk->count; y++)
            start_in_section(
                search, (ww_cell){chunk->at.x * 16, (chunk->bottom + y) * 16, chunk->at.z * 16});
    }
    return ww_astar_exhaust(search, progress, error);
}

/* The search's tiles become the landmarks' patches. Nodes are numbered tile by tile, so that those
 * near in the world are near in memory. */
static bool number_nodes(ww_area_graph *graph, ww_astar *search, ww_landmarks *landmarks) {
    size_t places = search->best.count;
    uint32_t *numbers = landmarks->row_numbers =
        ww_allocate_zeroed(search->allocator, places, sizeof *numbers);
    if (!numbers ||
        !WW_RESERVE(search->allocator, &graph->cells, search->expanded_labels.count + 1))
        return false;
    for (size_t i = 0; i < search->expanded_labels.count; i++)
        numbers[search->labels.items[search->expanded_labels.items[i]].at] = 1;
    graph->cells.count = 1;
    for (uint32_t at = 0; at < places; at++)
        if (numbers[at]) {
            numbers[at] = (uint32_t)graph->cells.count;
            graph->cells.items[graph->cells.count++] = ww_astar_cell(search, at);
        }
    landmarks->patches = search->tile_numbers;
    search->tile_numbers = (ww_cell_table){0};
    landmarks->row_count = graph->cells.count;
    return true;
}

/* ---- Arcs ---- */

typedef struct linker {
    ww_astar *search;
    const ww_landmarks *landmarks;
    ww_arcs *arcs;
    ww_cell from;
} linker;

static void link_to(linker *work, ww_cell to, uint32_t cost) {
    uint32_t node = cost == WW_FORBIDDEN ? 0 : ww_landmark_row_number(work->landmarks, to);
    if (node && !WW_APPEND(work->search->allocator, &work->arcs->list, (ww_world_arc){node, cost}))
        work->search->out_of_memory = true;
}

static uint32_t least_cost(const linker *work, ww_cell from, ww_cell to) {
    uint32_t dx = (uint32_t)abs(to.x - from.x), dz = (uint32_t)abs(to.z - from.z);
    uint32_t run =
        WW_MAX(dx, dz) * WW_STRAIGHT_RUN + WW_MIN(dx, dz) * (WW_DIAGONAL_RUN - WW_STRAIGHT_RUN);
    return ww_run_cost(run, work->search->goals.straight);
}

/* Takes the move for possible, which spares simulating it. */
static bool link_last_resort(void *user, ww_cell end) {
    linker *work = user;
    link_to(work, end, least_cost(work, work->from, end) + WW_LAST_RESORT_COST);
    return false;
}

/* To each cell of a column that a move could end in, were every door as one wished. */
static void link_column(linker *work, ww_cell from, ww_cell to, const ww_move_kind *kind) {
    ww_cursor cursor = {.world = work->search->reader.world};
    uint32_t cost = least_cost(work, from, to) + (kind->is_last_resort ? WW_LAST_RESORT_COST : 0);
    for (to.y = from.y + kind->rise; kind->falls || to.y >= from.y - kind->drop; to.y--) {
        bool is_cube = ww_cursor_traits(&cursor, to) & WW_TRAIT_CUBE;
        bool below_all = !cursor.chunk || to.y < cursor.chunk->bottom * 16 - 1;
        if (to.y < from.y - kind->drop && (is_cube || below_all))
            break;
        link_to(work, to, cost);
    }
    work->search->out_of_memory |= cursor.out_of_memory;
}

static void link_node(linker *work, ww_patch *patch, ww_cell from) {
    ww_astar *search = work->search;
    const ww_edge_id *edges = ww_read_edges(&search->reader, patch, from);
    if (edges[0] != WW_NOT_CACHED) {
        for (unsigned i = 1; i <= edges[0]; i++) {
            ww_edge edge = search->reader.edge_table->edges[edges[i]];
            link_to(work, ww_edge_end(from, edge), ww_edge_base_cost(&search->model, edge));
        }
        ww_successors none;
        work->from = from;
        ww_find_last_resorts(&(ww_mask_view){&search->reader, patch, from, NULL},
                             (ww_end_filter){link_last_resort, work,
                                             .skips_exact = !search->model.abilities.exact_jumps},
                             &none);
        return;
    }
    for (const ww_move_kind *kind = ww_move_kinds; kind->generate; kind++)
        for (int i = 0; i < kind->heading_count * kind->offset_count; i++)
            link_column(work, from,
                        ww_cell_at_offset(from, kind->first_heading + i / kind->offset_count,
                                          kind->offsets[i % kind->offset_count]),
                        kind);
}

static ww_status link_nodes(ww_area_graph *graph, linker *work, const ww_progress *progress,
                            ww_error *error) {
    size_t count = graph->cells.count;
    graph->out.first = ww_allocate_zeroed(work->search->allocator, count + 1, sizeof(uint32_t));
    if (!graph->out.first)
        return ww_fail_memory(error);
    ww_patch patch = ww_patch_at((ww_cell){0});
    for (size_t node = 1; node < count && !ww_astar_failed(work->search); node++) {
        ww_cell cell = graph->cells.items[node];
        if (node % TURN == 0 && !ww_report(progress, -1))
            return ww_fail_cancelled(error);
        if (!ww_same_cell(ww_patch_corner(cell), patch.corner))
            patch = ww_patch_at(cell);
        link_node(work, &patch, cell);
        graph->out.first[node + 1] = (uint32_t)graph->out.list.count;
    }
    return ww_astar_failed(work->search) ? ww_fail_memory(error) : WW_OK;
}

static bool reverse(const ww_allocator *allocator, const ww_arcs *out, size_t count, ww_arcs *in) {
    in->first = ww_allocate_zeroed(allocator, count + 2, sizeof(uint32_t));
    if (!in->first || !WW_RESERVE(allocator, &in->list, out->list.count))
        return false;
    /* Counted two places on, so that filling in moves each start to where it belongs. */
    for (size_t i = 0; i < out->list.count; i++)
        in->first[out->list.items[i].node + 2]++;
    for (size_t node = 1; node <= count; node++)
        in->first[node + 1] += in->first[node];
    for (uint32_t node = 1; node < count; node++)
        for (uint32_t i = out->first[node]; i < out->first[node + 1]; i++)
            in->list.items[in->first[out->list.items[i].node + 1]++] =
                (ww_world_arc){node, out->list.items[i].cost};
    return true;
}

ww_status ww_area_graph_build(ww_area_graph *graph, ww_astar *search, const ww_chunk_pos *chunks,
                              size_t chunk_count, ww_landmarks *landmarks,
                              const ww_progress *progress, ww_error *error) {
    ww_astar_reset_without_goal(search, WW_MAX_ROUTE_COST);
    search->last_resorts.due = UINT32_MAX; /* each one ends at a spot that is a start here */
    search->bounds = ww_box_grown(landmarks->area, WW_LANDMARK_MARGIN, 0);
    WW_TRY(explore(search, chunks, chunk_count, progress, error));
    if (!number_nodes(graph, search, landmarks))
        return ww_fail_memory(error);
    WW_TRY(link_nodes(graph, &(linker){search, landmarks, &graph->out, {0}}, progress, error));
    return reverse(search->allocator, &graph->out, graph->cells.count, &graph->in)
               ? WW_OK
               : ww_fail_memory(error);
}

void ww_area_graph_release(const ww_allocator *allocator, ww_area_graph *graph) {
    void *blocks[] = {graph->cells.items, graph->out.first, graph->out.list.items, graph->in.first,
                      graph->in.list.items};
    for (size_t i = 0; i < WW_COUNT(blocks); i++)
        ww_release(allocator, blocks[i]);
}
