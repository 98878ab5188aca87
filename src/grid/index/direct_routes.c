#include "grid/index/direct_routes.h"

/* Moves `*cell` by `count` steps of (dx, dy), unless one of them is not legal. */
WW_INLINE bool walk(const ww_corner_graph *graph, const uint8_t **cell, int dx, int dy, int count) {
    static const uint8_t bits[3][3] = {{32, 64, 128}, {16, 0, 1}, {8, 4, 2}};
    ptrdiff_t stride = (ptrdiff_t)dy * graph->width + dx;
    for (uint8_t bit = bits[dy + 1][dx + 1]; count; count--, *cell += stride)
        if (!(**cell & bit))
            return false;
    return true;
}

WW_INLINE bool is_one_leg(const ww_corner_graph *graph, ww_point from, ww_point to) {
    ww_point stops[3] = {from, ww_elbow(ww_has_diagonals(graph), from, to), to};
    const uint8_t *cell = graph->steps.items + ((size_t)from.y * graph->width + from.x);
    for (int i = 0; i < 2; i++) {
        int dx = stops[i + 1].x - stops[i].x, dy = stops[i + 1].y - stops[i].y;
        if (!walk(graph, &cell, ww_sign(dx), ww_sign(dy), WW_MAX(abs(dx), abs(dy))))
            return false;
    }
    return true;
}

/* Lists `cell` and, if it is a notch, the cells through which it is entered. Returns how many. */
WW_INLINE int list_notch_neighbors(const ww_corner_graph *graph, ww_point cell,
                                   ww_point *neighbors) {
    int count = 0;
    neighbors[count++] = cell;
    unsigned exits = ww_notch_exits(graph->steps.items[(size_t)cell.y * graph->width + cell.x]);
    for (exits = ww_has_diagonals(graph) ? exits : 0; exits; exits &= exits - 1) {
        ww_point neighbor = neighbors[count] = ww_neighbor(cell, (unsigned)ww_lowest_bit(exits));
        /* Only a forged file has a step that leaves the grid. */
        count += (uint32_t)neighbor.x < (uint32_t)graph->width &&
                 (uint32_t)neighbor.y < (uint32_t)graph->height;
    }
    return count;
}

ww_direct_route ww_find_direct_route(const ww_corner_graph *graph, ww_point from, ww_point to) {
    ww_point starts[5], ends[5];
    int start_count = list_notch_neighbors(graph, from, starts),
        end_count = list_notch_neighbors(graph, to, ends);
    ww_direct_route best = {.length = WW_MAX_LENGTH};
    for (int i = 0; i < start_count; i++)
        for (int j = 0; j < end_count; j++) {
            if (!is_one_leg(graph, starts[i], ends[j]))
                continue;
            ww_direct_route route = {
                0, {ww_to_point16(starts[i]), ww_to_point16(ends[j])}, i + j == 0};
            route.length = ww_leg_length(graph->metric, route.leg[0], route.leg[1]) +
                           (uint32_t)((i > 0) + (j > 0)) * graph->metric.straight;
            if (route.is_optimal)
                return route;
            best = route.length < best.length ? route : best;
        }
    return best;
}

bool ww_write_turns(const ww_corner_graph *graph, const ww_allocator *allocator, ww_point from,
                    const ww_point16 *chain, size_t count, ww_point to, ww_points *points) {
    if (!WW_RESERVE(allocator, points, 2 * count + 3))
        return false;
    bool diagonals = ww_has_diagonals(graph);
    ww_route_writer writer = {points->items, from, 0};
    for (size_t i = 0; i < count; i++)
        ww_write_leg(&writer, diagonals, ww_from_point16(chain[i]));
    ww_write_leg(&writer, diagonals, to);
    ww_end_route(&writer, points);
    return true;
}
