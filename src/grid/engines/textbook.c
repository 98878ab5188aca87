/* Depth-first search, Dijkstra's and A*, a cell at a time, as they are taught. They differ only in
 * which waiting cell comes next. A cell enters the trace when it is expanded, because only then is
 * the way into it final. */
#include "base/heap.h"
#include "grid/labels.h"
#include "grid/search.h"

typedef struct textbook {
    ww_labels labels;
    ww_heap waiting;
    uint64_t offers; /* how many cells have been queued */
    ww_point end;
} textbook;

static uint64_t priority(const ww_search *search, const textbook *book, ww_point point,
                         double cost) {
    if (search->options.algorithm == WW_DFS)
        return UINT64_MAX - book->offers;
    if (search->options.algorithm == WW_DIJKSTRA)
        return ww_heap_key(cost);
    ww_point gap = ww_gap_to_box(&search->goals.box, point);
    double left = ww_open_distance(gap.x, gap.y, search->options.movement.neighbors);
    /* Among equals the cell nearer the goal goes first. The nudge is far too small to matter else.
     */
    return ww_heap_key(cost + left * search->ground->cheapest * (1 + 1e-9));
}

static bool offer(ww_search *search, textbook *book, ww_point point, double cost,
                  unsigned direction) {
    ww_cell_id cell = ww_cell_at(search->ground, point);
    ww_grid_label label = ww_make_label(cost, direction), held = book->labels.cells[cell];
    bool newest_wins = search->options.algorithm == WW_DFS;
    if ((held & WW_LABEL_EXPANDED) || !(newest_wins || ww_label_beats(label, held)))
        return true;
    book->labels.cells[cell] = label;
    ww_note_written(&book->labels, cell);
    book->offers++;
    return ww_heap_push(&search->grid->host.allocator, &book->waiting,
                        priority(search, book, point, cost), cell);
}

static bool begin(ww_search *search, void *state) {
    textbook *book = state;
    book->waiting.count = book->offers = 0;
    return ww_labels_reset(&book->labels, search->ground) &&
           offer(search, book, search->from, 0, 0);
}

static bool expand(ww_search *search, textbook *book, ww_cell_id cell) {
    const ww_grid *ground = search->ground;
    ww_grid_label label = book->labels.cells[cell];
    ww_point point = ww_point_of(ground, cell);
    book->labels.cells[cell] |= WW_LABEL_EXPANDED;
    search->expanded++;
    ww_point behind = ww_neighbor(point, (label & WW_LABEL_DIRECTION) ^ 4);
    if (!ww_trace(search, point, ww_label_is_source(label) ? point : behind))
        return false;
    if (ww_is_goal(&search->goals, point)) {
        search->outcome = WW_FOUND;
        book->end = point;
        return true;
    }
    /* East is offered last, so that depth-first search tries it first. */
    unsigned allowed = ww_moves_from(ground, cell, &search->options.movement);
    for (unsigned direction = WW_DIRECTIONS; direction--;) {
        if (!(allowed >> direction & 1))
            continue;
        double step = ww_floor_cost(ground, cell + ww_step_offset(ground->stride, direction)) *
                      ww_step_length(direction);
        if (!offer(search, book, ww_neighbor(point, direction), ww_label_cost(label) + step,
                   direction))
            return false;
    }
    return true;
}

static bool advance(ww_search *search, void *state, uint64_t nodes) {
    textbook *book = state;
    uint64_t stop_at = search->expanded + nodes;
    while (search->outcome == WW_SEARCHING && search->expanded < stop_at && book->waiting.count) {
        ww_cell_id cell = (ww_cell_id)ww_heap_pop(&book->waiting).value;
        if (!(book->labels.cells[cell] & WW_LABEL_EXPANDED) && !expand(search, book, cell))
            return false;
    }
    if (search->outcome == WW_SEARCHING && !book->waiting.count)
        search->outcome = WW_UNREACHABLE;
    return true;
}

static bool write_route(ww_search *search, void *state) {
    textbook *book = state;
    if (search->outcome != WW_FOUND)
        book->end = ww_labels_closest(&book->labels, search->ground, &search->goals);
    return ww_labels_route(&book->labels, search->ground, search->from, book->end, &search->points);
}

static void release(void *state, const ww_allocator *allocator) {
    textbook *book = state;
    ww_labels_release(&book->labels, allocator);
    ww_release(allocator, book->waiting.items);
}

const ww_engine ww_textbook_engine = {sizeof(textbook), WW_SLOT_TEXTBOOK, begin,
                                      advance,          write_route,      release};
