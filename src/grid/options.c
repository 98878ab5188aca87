/* Route options: which of them a grid allows, and the engine that they call for. */
#include "base/error.h"
#include "grid/search.h"
#include "wendway/internal/map_tools.h"

/* Hub labels are compared for each goal in turn, so with very many a search is quicker. */
#define MOST_LOOKED_UP_GOALS 256

/* Block A* looks at every goal after each tile near one. */
#define MOST_BLOCK_GOALS 256

/* With more weighted cells than one in this many, few routes could pass them all by. */
#define CELLS_PER_SPARSE_WEIGHT 64

/* From this size on, a node for each corner of a maze no longer fits the caches. */
#define HUGE_GRID_CELLS (1 << 21)

/* Up to these sizes, on any grid and in a maze, breadth-first search takes only microseconds. */
#define TINY_GRID_CELLS (16 * 16)
#define SMALL_MAZE_CELLS (128 * 128)

/* The bucket search keeps 8 bytes a cell: 512 MiB for this many. */
#define MOST_LABELLED_CELLS (1 << 26)

const char *ww_algorithm_name(ww_algorithm algorithm) {
    static const char *const names[] = {"auto", "bfs", "dfs", "dijkstra", "astar", "jps"};
    return (size_t)algorithm < WW_COUNT(names) ? names[algorithm] : NULL;
}

/* What makes straight lines meaningless here, or NULL. */
static const char *obstacle_to_smoothing(const ww_grid *grid, const ww_movement *movement) {
    if (grid->depth || movement->hex)
        return ww_kind_name(grid, movement);
    if (grid->links || grid->factors)
        return grid->links ? "a map with links" : "a map with step costs";
    return movement->diagonal_length ? "steps with a `diagonal_length`" : NULL;
}

ww_status ww_resolve_route_options(const ww_grid *grid, ww_route_options *options,
                                   ww_error *error) {
    WW_TRY(ww_resolve_movement(grid, &options->movement, error));
    const char *obstacle = options->smooth ? obstacle_to_smoothing(grid, &options->movement) : NULL;
    if (obstacle)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "`smooth` does not apply to %s", obstacle);
    return ww_check_avoided(grid, options->avoid, options->avoid_count, error);
}

/* Edits can leave every floor with one new cost, which only a look at them all can tell. */
static bool has_weights(const ww_grid *grid) {
    if (ww_is_uniform(grid))
        return false;
    ww_grid_summary summary = ww_grid_summarize(grid);
    return summary.cheapest != summary.dearest;
}

/* Why the chosen algorithm could miss the cheapest route here, or NULL. */
static const char *refusal_reason(const ww_grid *ground, const ww_route_options *options) {
    if (options->algorithm != WW_BFS && options->algorithm != WW_JPS)
        return NULL;
    ww_movement entering = options->movement; /* without weights, the mean is the same */
    entering.step_cost = WW_STEP_COST_ENTER;
    if (!ww_has_plain_steps(ground, &entering))
        return "with hexes, a volume, links, step costs, spacing or a diagonal length";
    if (options->algorithm == WW_BFS && options->movement.neighbors == 8)
        return "with 8 neighbors, whose steps differ in length";
    if (has_weights(ground))
        return "on a map with weights";
    return NULL;
}

/* Cells to avoid can only make routes dearer, so of all indexes just landmarks still hold with
 * them. */
const ww_index *ww_search_index(const ww_search *search) {
    const ww_index *index = ww_index_for(search->grid, &search->options.movement);
    return index && index->kind != WW_INDEX_LANDMARKS && !search->avoid.count ? index : NULL;
}

ww_landmark_bound ww_search_landmarks(const ww_search *search, const ww_point *targets,
                                      size_t count) {
    const ww_index *index =
        ww_index_of_kind(search->grid, &search->options.movement, WW_INDEX_LANDMARKS);
    if (!index || search->options.algorithm != WW_AUTO)
        return (ww_landmark_bound){0};
    ww_landmark_bound alt = ww_landmark_bound_of(&index->landmarks);
    for (size_t i = 0; i < count; i++)
        ww_landmark_bound_add_goal(&alt, ww_cell_at(search->ground, targets[i]), 0);
    return alt;
}

static bool is_huge_maze(const ww_search *search) {
    return search->ground->cell_count >= HUGE_GRID_CELLS && ww_is_mostly_corners(search->ground) &&
           !ww_index_of_kind(search->grid, &search->options.movement, WW_INDEX_LANDMARKS);
}

/* Of several shortest routes, such a maze gets the one that textbooks give. */
static bool is_small_maze(const ww_search *search) {
    const ww_grid *ground = search->ground;
    int64_t cells = (int64_t)ground->width * ground->height;
    return cells <= SMALL_MAZE_CELLS && search->options.movement.neighbors == 4 &&
           ww_is_uniform(ground) && ww_has_plain_steps(ground, &search->options.movement) &&
           !ww_index_for(search->grid, &search->options.movement) &&
           (cells <= TINY_GRID_CELLS || ww_is_mostly_corners(ground));
}

/* Whether a route that ignores the weights has a fair chance to pass them all by. */
static bool has_sparse_weights(const ww_search *search) {
    const ww_grid *ground = search->ground;
    size_t cells = (size_t)ground->width * (size_t)ground->height;
    return ww_has_plain_steps(ground, &search->options.movement) &&
           ground->cheapest == ground->usual_cost &&
           ground->unusual_floors <= cells / CELLS_PER_SPARSE_WEIGHT;
}

/* For weights, and for steps that are not plain. Only the bucket engine can use landmarks, or stop
 * at an exact count of nodes with a route to show for them. */
static const ww_engine *general_engine(const ww_search *search) {
    const ww_grid *ground = search->ground;
    size_t goals = search->goals.points.count;
    if (ground->depth || ground->cheapest == WW_FREE || search->options.max_nodes ||
        ww_index_for(search->grid, &search->options.movement))
        return &ww_bucket_engine;
    if (has_sparse_weights(search) && (goals == 1 || !search->options.max_ms) &&
        !ww_has_given_up(search, &ww_sparse_weights_engine))
        return &ww_sparse_weights_engine;
    return goals <= MOST_BLOCK_GOALS && !ww_has_given_up(search, &ww_block_engine)
               ? &ww_block_engine
               : &ww_bucket_engine;
}

static const ww_engine *fastest_engine(const ww_search *search) {
    const ww_route_options *options = &search->options;
    if (is_small_maze(search))
        return &ww_breadth_engine;
    if (options->trace)
        return &ww_textbook_engine;
    const ww_index *index = ww_search_index(search);
    size_t goals = search->goals.points.count;
    if (index && index->kind != WW_INDEX_LANDMARKS && goals <= MOST_LOOKED_UP_GOALS)
        return &ww_index_engine;
    const ww_grid *ground = search->ground;
    if (!ww_is_uniform(ground) || !ww_has_plain_steps(ground, &options->movement))
        return general_engine(search);
    /* Jumps run backward from several goals, so they have no route to give if they are cut short.
     */
    bool needs_partial_route = goals > 1 && (options->max_nodes || options->max_ms > 0);
    if (needs_partial_route)
        return ground->cell_count <= MOST_LABELLED_CELLS ? &ww_bucket_engine : &ww_compact_engine;
    if (options->movement.neighbors == 8)
        return search->jps_too_large ? &ww_compact_engine : &ww_jump_engine;
    return search->jps_too_large || is_huge_maze(search) ? &ww_breadth_engine : &ww_jump_engine;
}

ww_status ww_choose_engine(const ww_search *search, const ww_engine **engine, ww_error *error) {
    const ww_route_options *options = &search->options;
    const char *reason = refusal_reason(search->ground, options);
    if (reason)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "%s cannot promise the cheapest route %s; use auto, astar or dijkstra",
                       ww_algorithm_name(options->algorithm), reason);
    switch (options->algorithm) {
    case WW_AUTO: *engine = fastest_engine(search); break;
    case WW_BFS: *engine = &ww_breadth_engine; break;
    case WW_JPS: *engine = &ww_jump_engine; break;
    default: *engine = &ww_textbook_engine; break;
    }
    return WW_OK;
}
