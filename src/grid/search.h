/* A search: the query in hand, and the engines that can answer it. */
#ifndef WW_GRID_SEARCH_H
#define WW_GRID_SEARCH_H

#include "grid/clearance.h"
#include "grid/components.h"
#include "grid/index/index.h"
#include "grid/rooms/rooms.h"

/* One way of searching. It sees only `ground`, `from`, `goals` and `options`, and a one-cell agent.
 * Each function returns false if memory ran out. */
typedef struct ww_engine {
    size_t state_size; /* a search keeps this much for it between queries, zeroed at first */
    int slot;          /* where; engines that share a state share a slot */

    bool (*begin)(ww_search *search, void *state);

    /* Expands at most `nodes` more, counting them in `expanded`. When there is no more to do, sets
     * `outcome` to WW_FOUND or WW_UNREACHABLE. */
    bool (*advance)(ww_search *search, void *state, uint64_t nodes);

    /* Fills the empty `points`: to the goal if it was found, else to the closest cell so far. May
     * set `cost`, which is otherwise worked out from the points. */
    bool (*write_route)(ww_search *search, void *state);

    void (*release)(void *state, const ww_allocator *allocator);
} ww_engine;

enum {
    WW_SLOT_BREADTH,
    WW_SLOT_TEXTBOOK,
    WW_SLOT_BUCKETS,
    WW_SLOT_JUMPS,
    WW_SLOT_COMPACT,
    WW_SLOT_INDEX,
    WW_SLOT_SPARSE_WEIGHTS,
    WW_SLOT_BLOCKS,
    WW_SLOT_NEAREST,
    WW_SLOTS
};

extern const ww_engine ww_breadth_engine;        /* WW_BFS */
extern const ww_engine ww_textbook_engine;       /* WW_DFS, WW_DIJKSTRA and WW_ASTAR */
extern const ww_engine ww_jump_engine;           /* WW_JPS */
extern const ww_engine ww_compact_engine;        /* for a huge search on a uniform grid */
extern const ww_engine ww_bucket_engine;         /* for any grid */
extern const ww_engine ww_index_engine;          /* for hub labels or a contraction hierarchy */
extern const ww_engine ww_sparse_weights_engine; /* for a few dear cells on a uniform grid */
extern const ww_engine ww_block_engine;   /* for costs that are simple multiples of the cheapest */
extern const ww_engine ww_nearest_engine; /* finds no route, but new `goals` for `nearest` */

/* What the cells in `goals` are, or will be once the nearest engine has ended. */
typedef enum ww_search_target {
    WW_ASKED_GOALS,
    WW_NEAREST_FLOORS,   /* the floors closest to a goal, whether they can be reached or not */
    WW_NEAREST_REACHABLE /* the closest of those that can */
} ww_search_target;

/* What has happened to the grid since the engine began. */
typedef struct ww_edit_watch {
    uint64_t revision; /* up to which edits have been noted */
    uint64_t step_edits, index_changes;
    bool has_index;
    double least_shortcut; /* no route that gains from an edit costs less */
} ww_edit_watch;

struct ww_search {
    const ww_grid *grid;

    /* The query. */
    ww_route_options options;
    ww_point from;
    ww_points asked; /* the goals as they were given */
    ww_points avoid; /* the option's cells, less the start's and the goals */

    /* What the engine works on. */
    const ww_grid *ground;     /* `grid`, or the copy in `clearance` */
    uint64_t revision;         /* of `grid` that `ground` shows */
    ww_components *components; /* those of `ground` */
    ww_grid_goals goals;
    ww_search_target target;
    const ww_engine *engine;
    const ww_engine *flooder; /* the last that found no route, or NULL */
    bool jps_too_large;       /* jump points took too much memory, so a leaner engine takes over */
    uint64_t most_jumps;      /* how many may be offered to the queue before that */
    unsigned gave_up; /* a bit for the slot of each engine that has left the query to another */

    /* For a search in slices. */
    bool has_run;
    bool was_sliced;     /* the last query that has run */
    bool needs_snapshot; /* `ground` must be a copy */
    ww_edit_watch edits;
    uint64_t restarts;

    /* The answer so far. */
    bool is_active; /* a query has begun, and has not failed */
    ww_outcome outcome;
    uint64_t expanded;
    uint64_t scanned; /* work on `nearest`, which counts toward a slice as nodes do */
    double spent_ms;
    double cost;
    ww_points points;
    bool every_cell;
    WW_LIST(ww_discovery) trace;

    /* Kept from query to query. */
    ww_room_scratch room_scratch;
    ww_clearance clearance;
    ww_components grid_components, copy_components;
    uint64_t flooded; /* nodes spent on unreachable goals since the components were labelled */
    struct {
        const ww_engine *engine;
        void *state;
    } slots[WW_SLOTS];
};

/* Called by an engine that cannot answer the query after all. */
WW_INLINE void ww_hand_over(ww_search *search) {
    search->gave_up |= 1U << search->engine->slot;
}

WW_INLINE bool ww_has_given_up(const ww_search *search, const ww_engine *engine) {
    return search->gave_up >> engine->slot & 1;
}

/* With several goals, jump point search runs from all of them to the start. */
WW_INLINE bool ww_jumps_run_backward(const ww_search *search) {
    return search->goals.points.count > 1;
}

/* Adds to the trace if the query wants one. False if memory ran out. */
WW_INLINE bool ww_trace(ww_search *search, ww_point cell, ww_point came_from) {
    return !search->options.trace || WW_APPEND(&search->grid->host.allocator, &search->trace,
                                               (ww_discovery){cell, came_from});
}

/* Checks the options against the grid, and resolves their movement. */
ww_status ww_resolve_route_options(const ww_grid *grid, ww_route_options *options, ww_error *error);

/* The same for a batch, whose queries must also lie inside the grid. */
ww_status ww_check_batch(const ww_grid *grid, const ww_query *queries, size_t count,
                         ww_batch_options *options, ww_error *error);

/* The grid's index if it may answer this query by itself, or NULL. */
const ww_index *ww_search_index(const ww_search *search);

/* The landmarks' bound to `targets`, which is empty unless the grid has some for this query. */
ww_landmark_bound ww_search_landmarks(const ww_search *search, const ww_point *targets,
                                      size_t count);

/* The engine for the search's options and ground, or why the chosen algorithm refuses them. */
ww_status ww_choose_engine(const ww_search *search, const ww_engine **engine, ww_error *error);

/* Begins to watch the grid, for an engine that is about to begin. */
void ww_watch_edits(ww_search *search);

/* Notes the edits since the last call. False if the engine cannot go on after them. */
bool ww_note_edits(ww_search *search);

#endif
