#include "grid/index/hierarchy/remaining_graph.h"

/* A block has this much room to spare when it is made or compacted. */
#define SPARE_EDGES 2

/* Moves the blocks that are in use together. */
static void compact(ww_remaining_graph *graph) {
    size_t kept = 0;
    uint32_t end = 0;
    for (size_t i = 0; i < graph->blocks.count; i++) {
        ww_edge_block block = graph->blocks.items[i];
        ww_vertex *vertex = &graph->vertices.items[block.vertex];
        if (vertex->first != block.first || vertex->room == 0)
            continue;
        memmove(graph->edges.items + end, graph->edges.items + block.first,
                vertex->count * sizeof(ww_edge));
        vertex->first = end;
        vertex->room = WW_MIN(vertex->room, vertex->count + SPARE_EDGES);
        end += vertex->room;
        graph->blocks.items[kept++] = (ww_edge_block){block.vertex, vertex->first};
    }
    graph->blocks.count = kept;
    graph->edges.count = end;
}

bool ww_reserve_edges(ww_remaining_graph *graph, const ww_allocator *allocator, uint32_t vertex,
                      uint32_t count) {
    ww_vertex *owner = &graph->vertices.items[vertex];
    if (count <= owner->room)
        return true;
    uint32_t room = count + (owner->room ? count / 4 + SPARE_EDGES : 0);
    if (graph->edges.count + room > graph->edges.capacity) {
        compact(graph);
        size_t needed = graph->edges.count + graph->edges.count / 8 + room;
        if (needed > UINT32_MAX || !WW_RESERVE(allocator, &graph->edges, needed))
            return false;
    }
    uint32_t first = (uint32_t)graph->edges.count;
    if (!WW_APPEND(allocator, &graph->blocks, (ww_edge_block){vertex, first}))
        return false;
    memcpy(graph->edges.items + first, ww_edges_of(graph, vertex), owner->count * sizeof(ww_edge));
    graph->edges.count += room;
    owner->first = first;
    owner->room = room;
    return true;
}

void ww_trim_edges(ww_remaining_graph *graph, const ww_allocator *allocator) {
    size_t needed = 0;
    for (size_t i = 0; i < graph->remaining.count; i++)
        needed += graph->vertices.items[graph->remaining.items[i]].count + SPARE_EDGES;
    size_t capacity = needed + needed / 4 + 1;
    if (capacity + capacity / 4 > graph->edges.capacity)
        return;
    compact(graph);
    ww_edge *trimmed = ww_resize(allocator, graph->edges.items, capacity, sizeof *trimmed);
    if (trimmed) {
        graph->edges.items = trimmed;
        graph->edges.capacity = capacity;
    }
}

static bool add_vertex(ww_remaining_graph *graph, const ww_allocator *allocator, uint32_t vertex,
                       ww_point16 position, uint32_t edges) {
    graph->vertices.items[vertex].position = position;
    return WW_APPEND(allocator, &graph->remaining, vertex) &&
           ww_reserve_edges(graph, allocator, vertex, edges);
}

static void add_edge(ww_remaining_graph *graph, uint32_t vertex, uint32_t other, double out,
                     double in) {
    ww_edges_of(graph, vertex)[graph->vertices.items[vertex].count++] =
        (ww_edge){other, {WW_NO_NODE, WW_NO_NODE}, {out, in}};
}

static bool add_corners(ww_remaining_graph *graph, const ww_build *build,
                        const ww_corner_graph *corners) {
    const uint32_t *first = corners->first_edge.items;
    for (uint32_t corner = 0; corner < corners->positions.count; corner++) {
        ww_point16 from = corners->positions.items[corner];
        if (!add_vertex(graph, &build->host->allocator, corner, from,
                        first[corner + 1] - first[corner]))
            return false;
        for (uint32_t at = first[corner]; at < first[corner + 1]; at++) {
            uint32_t other = corners->edges.items[at].corner;
            ww_point16 to = corners->positions.items[other];
            double length =
                ww_open_distance(abs(to.x - from.x), abs(to.y - from.y), build->movement.neighbors);
            add_edge(graph, corner, other, length, length);
        }
    }
    return true;
}

static bool add_cells(ww_remaining_graph *graph, const ww_build *build) {
    const ww_grid *ground = build->ground;
    for (uint32_t vertex = 0; vertex < graph->vertices.count; vertex++) {
        ww_point from = {(int32_t)vertex % ground->width, (int32_t)vertex / ground->width};
        if (!ww_is_floor(ground, from))
            continue;
        ww_cell_id cell = ww_cell_at(ground, from);
        unsigned moves = ww_moves_from(ground, cell, &build->movement);
        if (!add_vertex(graph, &build->host->allocator, vertex, ww_to_point16(from),
                        (uint32_t)ww_count_bits(moves)))
            return false;
        for (; moves; moves &= moves - 1) {
            unsigned direction = (unsigned)ww_lowest_bit(moves);
            double there = ww_floor_cost(ground, cell + ww_step_offset(ground->stride, direction));
            add_edge(graph, vertex, vertex + ww_step_offset((uint32_t)ground->width, direction),
                     there / ground->cheapest * ww_step_length(direction),
                     ww_floor_cost(ground, cell) / ground->cheapest * ww_step_length(direction));
        }
    }
    return true;
}

bool ww_remaining_graph_init(ww_remaining_graph *graph, const ww_build *build,
                             const ww_corner_graph *corners) {
    const ww_allocator *allocator = &build->host->allocator;
    const ww_grid *ground = build->ground;
    size_t vertices = corners ? corners->positions.count : (size_t)ground->width * ground->height;
    size_t edges =
        corners ? corners->edges.count : ww_count_floors(ground) * build->movement.neighbors;
    graph->is_directed = !corners;
    if (!WW_FILL_ZEROED(allocator, &graph->vertices, vertices) ||
        !WW_RESERVE(allocator, &graph->edges, edges + edges / 4 + 1))
        return false;
    return corners ? add_corners(graph, build, corners) : add_cells(graph, build);
}

void ww_remaining_graph_release(ww_remaining_graph *graph, const ww_allocator *allocator) {
    ww_release(allocator, graph->vertices.items);
    ww_release(allocator, graph->edges.items);
    ww_release(allocator, graph->blocks.items);
    ww_release(allocator, graph->remaining.items);
}
