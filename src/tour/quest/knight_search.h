/* The knight's least times from one cell to all others, teleports included.
 *
 * A state is a cell in one of two phases: on foot, or powered, once he has been on a generator. He
 * may also stay on foot after that, so times on foot are those of the plain grid. */
#ifndef WW_TOUR_QUEST_KNIGHT_SEARCH_H
#define WW_TOUR_QUEST_KNIGHT_SEARCH_H

#include "grid/points.h"
#include "tour/quest/quest.h"

#define WW_UNREACHED INT32_MAX

enum { WW_ON_FOOT, WW_POWERED };

/* A quest laid out for searching, with a rim of walls and a copy for each phase. Searches share it.
 */
typedef struct ww_quest_graph {
    int32_t stride, cells; /* of one phase */
    int phases;            /* 1 if no teleport can ever be used */
    char *letters;
    WW_LIST(int32_t) teleports[10]; /* their powered states, by digit */
} ww_quest_graph;

/* Each function that returns bool gives false if memory ran out; release the object either way. */
bool ww_quest_graph_init(ww_quest_graph *graph, const ww_quest *quest);
void ww_quest_graph_release(ww_quest_graph *graph, const ww_allocator *allocator);

static inline int32_t ww_quest_graph_state(const ww_quest_graph *graph, ww_point cell, int phase) {
    return phase * graph->cells + (cell.y + 1) * graph->stride + cell.x + 1;
}

typedef struct ww_knight_search {
    const ww_quest_graph *graph;
    int32_t *times; /* for each state that is no wall, not counting the cell of the source */
    int32_t *queue;
    int32_t jumped_from[10]; /* the first powered teleport to be reached, by digit */
    int32_t generator_time;  /* to the nearest generator */
} ww_knight_search;

bool ww_knight_search_init(ww_knight_search *knight, const ww_quest_graph *graph,
                           const ww_allocator *allocator);
void ww_knight_search_release(ww_knight_search *knight, const ww_allocator *allocator);

/* Searches from the state `source` until the time of `target` is known, or with 0 all the way. */
void ww_knight_search_run(ww_knight_search *knight, int32_t source, int32_t target);

/* Appends the way to a state that was reached, leaving out the cell of the source. */
bool ww_knight_search_trace(const ww_knight_search *knight, int32_t target,
                            const ww_allocator *allocator, ww_points *path);

#endif
