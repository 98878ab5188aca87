#include "grid/index/clear.h"

WW_INLINE bool has_diagonals(const ww_corner_graph *graph) {
    return graph->metric.diagonal < 2 * graph->metric.straight;
}

/* Moves `*cell` by `count` steps of (dx, dy), unless one of them is not legal. */
WW_INLINE bool walk(const ww_corner_graph *graph, const uint8_t **cell, int dx, int dy, int count) {
    static const uint8_t bits[3][3] = {{32, 64, 128}, {16, 0, 1}, {8, 4, 2}};
    ptrdiff_t stride = (ptrdiff_t)dy * graph->width + dx;
    for (uint8_t bit = bits[dy + 1][dx + 1]; count; count--, *cell += stride)
        if (!(**cell & bit))
            return false;
    return true;
}

/* Where the first steps of a leg end: the diagonal ones, or without diagonals those across. */
WW_INLINE ww_point elbow_of(bool diagonals, ww_point from, ww_point to) {
    int dx = to.x - from.x, dy = to.y - from.y, both = WW_MIN(abs(dx), abs(dy));
    return diagonals ? (ww_point){from.x + ww_sign(dx) * both, from.y + ww_sign(dy) * both}
                     : (ww_point){to.x, from.y};
}

bool ww_is_one_leg(const ww_corner_graph *graph, ww_point from, ww_point to) {
    ww_point stops[3] = {from, elbow_of(has_diagonals(graph), from, to), to};
    const uint8_t *cell = graph->steps.items + ((size_t)from.y * graph->width + from.x);
    for (int i = 0; i < 2; i++) {
        int dx = stops[i + 1].x - stops[i].x, dy = stops[i + 1].y - stops[i].y;
        if (!walk(graph, &cell, ww_sign(dx), ww_sign(dy), WW_MAX(abs(dx), abs(dy))))
            return false;
    }
    return true;
}

typedef struct pen {
    ww_point *next, at;
    int heading;
} pen;

/* Moves in a straight or diagonal line, if at all. The point that it leaves is always written, but
 * kept only if the heading changes; a branch here would be guessed wrong half the time. */
WW_INLINE void draw_line(pen *line, ww_point to) {
    int heading = 3 * ww_sign(to.y - line->at.y) + ww_sign(to.x - line->at.x);
    heading = heading ? heading : line->heading;
    *line->next = line->at;
    line->next += heading != line->heading;
    line->heading = heading;
    line->at = to;
}

WW_INLINE void draw_leg(pen *line, bool diagonals, ww_point to) {
    draw_line(line, elbow_of(diagonals, line->at, to));
    draw_line(line, to);
}

bool ww_write_turns(const ww_corner_graph *graph, const ww_allocator *allocator, ww_point from,
                    const ww_spots *chain, ww_point to, ww_points *points) {
    if (!WW_RESERVE(allocator, points, 2 * chain->count + 3))
        return false;
    bool diagonals = has_diagonals(graph);
    pen line = {points->items, from, 0};
    for (size_t i = 0; i < chain->count; i++)
        draw_leg(&line, diagonals, ww_spot_point(chain->items[i]));
    draw_leg(&line, diagonals, to);
    *line.next++ = to;
    points->count = (size_t)(line.next - points->items);
    return true;
}
