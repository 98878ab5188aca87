/* Depth-first search, Dijkstra's and A*, a cell at a time, as they are taught. They differ only in
 * which waiting cell comes next. A cell enters the trace when it is expanded, because only then is
 * the way into it final. */
#include "base/heap.h"
#include "grid/heuristic.h"
#include "grid/labels.h"
#include "grid/search.h"

typedef struct textbook {
    ww_steps steps;
    ww_heuristic heuristic;
    ww_labels labels;
    ww_heap waiting;
    uint64_t queued; /* how many cells have been */
    ww_cell_id end;
} textbook;

static uint64_t priority(const ww_search *search, const textbook *book, ww_cell_id cell,
                         double cost) {
    if (search->options.algorithm == WW_DFS)
        return UINT64_MAX - book->queued;
    if (search->options.algorithm == WW_DIJKSTRA)
        return ww_heap_key(cost);
    /* Among equals the cell nearer the goal goes first. The nudge is too small to matter else. */
    return ww_heap_key(cost + ww_estimate(&book->heuristic, cell) * (1 + 1e-9));
}

static bool push(const ww_search *search, textbook *book, ww_cell_id cell, double cost) {
    book->queued++;
    return ww_heap_push(&search->grid->host.allocator, &book->waiting,
                        priority(search, book, cell, cost), cell);
}

static bool begin(ww_search *search, void *state) {
    textbook *book = state;
    const ww_points *goals = &search->goals.points;
    ww_make_steps(&book->steps, search->ground, &search->options.movement);
    ww_make_heuristic(&book->heuristic, search->ground, &search->options.movement, goals->items,
                      goals->count, false);
    book->waiting.count = book->queued = 0;
    if (!ww_labels_reset(&book->labels, search->ground))
        return false;
    ww_cell_id start = ww_cell_at(search->ground, search->from);
    ww_label_source(&book->labels, start);
    return push(search, book, start, 0);
}

/* East is queued last, so that depth-first search tries it first. */
static bool relax_edges(const ww_search *search, textbook *book, ww_cell_id cell) {
    double so_far = ww_label_cost(book->labels.cells[cell]);
    bool newest_wins = search->options.algorithm == WW_DFS;
    ww_edges edges = ww_edges_of(&book->steps, cell, false);
    for (ww_edge edge; ww_next_edge(&edges, &edge);) {
        ww_grid_label held = book->labels.cells[edge.cell];
        ww_grid_label label = ww_make_label(so_far + edge.cost, edge.direction);
        if ((held & WW_LABEL_EXPANDED) || !(newest_wins || ww_label_beats(label, held)))
            continue;
        ww_label_by_edge(&book->labels, cell, &edge, label);
        if (!push(search, book, edge.cell, so_far + edge.cost))
            return false;
    }
    return true;
}

static bool expand(ww_search *search, textbook *book, ww_cell_id cell) {
    ww_point point = ww_point_of(search->ground, cell);
    ww_cell_id parent = ww_parent_of(&book->labels, book->steps.offsets, cell);
    book->labels.cells[cell] |= WW_LABEL_EXPANDED;
    search->expanded++;
    if (!ww_trace(search, point, ww_point_of(search->ground, parent)))
        return false;
    if (!ww_is_goal(&search->goals, point))
        return relax_edges(search, book, cell);
    search->outcome = WW_FOUND;
    book->end = cell;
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
    return ww_labels_route(&book->steps, &book->labels, book->end, NULL, &search->points,
                           &search->every_cell);
}

static void release(void *state, const ww_allocator *allocator) {
    textbook *book = state;
    ww_labels_release(&book->labels, allocator);
    ww_release(allocator, book->waiting.items);
}

const ww_engine ww_textbook_engine = {sizeof(textbook), WW_SLOT_TEXTBOOK, begin,
                                      advance,          write_route,      release};
