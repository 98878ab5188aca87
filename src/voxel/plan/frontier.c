#include "voxel/plan/frontier.h"

#include <math.h>

#include "voxel/world/archive.h"
#include "wendway/internal/world_tools.h"

/* With unknown ground at a price of p, a player who follows a wall turns back to try its other end
 * each time that the distance has grown (p + 1) / (p - 1) times: here 5. */
#define UNKNOWN_PRICE 1.5
#define KNOWN_PRICE 12.0
#define HEIGHT_PRICE 8.0 /* in blocks of walking, for each that is left to a height */

#define SQRT2 1.4142135623730951
#define OCTILE_EXCESS 1.0824 /* the most by which 8 directions overstate a straight line */

static const ww_chunk_pos sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

enum { WINDOW_REACH = 64, WINDOW_MARGIN = 2 }; /* in chunks */

static bool in_window(const ww_frontier *frontier, ww_chunk_pos at) {
    return at.x >= frontier->min.x && at.x <= frontier->max.x && at.z >= frontier->min.z &&
           at.z <= frontier->max.z;
}

static size_t width_of(const ww_frontier *frontier) {
    return (size_t)(frontier->max.x - frontier->min.x) + 1;
}

static size_t index_of(const ww_frontier *frontier, ww_chunk_pos at) {
    return (size_t)(at.z - frontier->min.z) * width_of(frontier) + (size_t)(at.x - frontier->min.x);
}

static ww_chunk_pos position_of(const ww_frontier *frontier, size_t index) {
    return (ww_chunk_pos){frontier->min.x + (int32_t)(index % width_of(frontier)),
                          frontier->min.z + (int32_t)(index / width_of(frontier))};
}

static ww_frontier_chunk *chunk_at(const ww_frontier *frontier, ww_chunk_pos at) {
    return in_window(frontier, at) ? &frontier->chunks.items[index_of(frontier, at)] : NULL;
}

static ww_cell centre_of(ww_chunk_pos at) {
    return (ww_cell){at.x * 16 + 8, 0, at.z * 16 + 8};
}

static double level_distance_to_goals(const ww_frontier *frontier, ww_cell cell) {
    ww_box column = {{cell.x, WW_WORLD_MIN_Y, cell.z}, {cell.x, WW_WORLD_MAX_Y, cell.z}};
    return sqrt(ww_goals_distance_to_box(frontier->goals, column));
}

static double direct_price(const ww_frontier *frontier, ww_cell cell) {
    return UNKNOWN_PRICE * level_distance_to_goals(frontier, cell);
}

/* ---- Building ---- */

/* Visits the known chunks without loading any. A save's that are not yet read count as unknown. */
static void each_known_chunk(ww_frontier *frontier, ww_cell start,
                             void (*visit)(ww_frontier *frontier, ww_chunk_pos at)) {
    const ww_world *world = frontier->goals->world;
    ww_chunk_pos low = {(start.x >> 4) - WINDOW_REACH, (start.z >> 4) - WINDOW_REACH};
    ww_chunk_pos high = {low.x + 2 * WINDOW_REACH, low.z + 2 * WINDOW_REACH};
    for (int32_t z = low.z; z <= high.z; z++)
        for (int32_t x = low.x; x <= high.x; x++) {
            const ww_chunk *chunk = ww_world_peek(world, x, z);
            if (chunk && ww_chunk_known(chunk))
                visit(frontier, (ww_chunk_pos){x, z});
        }
    for (size_t i = 0; world->archive && i < world->archive->chunks.count; i++) {
        ww_chunk_pos at = world->archive->chunks.items[i].at;
        if (at.x >= low.x && at.x <= high.x && at.z >= low.z && at.z <= high.z)
            visit(frontier, at);
    }
}

static void widen_window(ww_frontier *frontier, ww_chunk_pos at) {
    frontier->min.x = WW_MIN(frontier->min.x, at.x - WINDOW_MARGIN);
    frontier->min.z = WW_MIN(frontier->min.z, at.z - WINDOW_MARGIN);
    frontier->max.x = WW_MAX(frontier->max.x, at.x + WINDOW_MARGIN);
    frontier->max.z = WW_MAX(frontier->max.z, at.z + WINDOW_MARGIN);
}

static void mark_known(ww_frontier *frontier, ww_chunk_pos at) {
    chunk_at(frontier, at)->known = true;
}

static bool offer(ww_frontier *frontier, ww_chunk_pos at, double distance) {
    ww_frontier_chunk *chunk = chunk_at(frontier, at);
    if (!chunk || distance >= chunk->distance)
        return true;
    chunk->distance = distance;
    return ww_heap_push(&frontier->goals->world->host.allocator, &frontier->queue,
                        ww_heap_key(distance), index_of(frontier, at));
}

/* Goals in the window start the search themselves. Those outside reach its border in a straight
 * line, on the sides that face them. */
static bool seed(ww_frontier *frontier) {
    bool ok = true;
    for (size_t i = 0; ok && i < frontier->goals->list.count; i++) {
        ww_cell goal = frontier->goals->list.items[i].cell;
        ww_chunk_pos at = {goal.x >> 4, goal.z >> 4}, min = frontier->min, max = frontier->max;
        ww_chunk_pos nearest = {WW_MIN(WW_MAX(at.x, min.x), max.x),
                                WW_MIN(WW_MAX(at.z, min.z), max.z)};
        ok = offer(frontier, nearest, direct_price(frontier, centre_of(nearest)));
        for (ww_chunk_pos on = {nearest.x, min.z}; ok && nearest.x != at.x && on.z <= max.z; on.z++)
            ok = offer(frontier, on, direct_price(frontier, centre_of(on)));
        for (ww_chunk_pos on = {min.x, nearest.z}; ok && nearest.z != at.z && on.x <= max.x; on.x++)
            ok = offer(frontier, on, direct_price(frontier, centre_of(on)));
    }
    return ok;
}

static bool spread(ww_frontier *frontier) {
    while (frontier->queue.count) {
        ww_heap_entry entry = ww_heap_pop(&frontier->queue);
        const ww_frontier_chunk *chunk = &frontier->chunks.items[entry.value];
        if (ww_heap_cost(entry.key) > chunk->distance)
            continue;
        ww_chunk_pos at = position_of(frontier, entry.value);
        double step = (chunk->known ? KNOWN_PRICE : UNKNOWN_PRICE) * 16 / OCTILE_EXCESS;
        for (int32_t dz = -1; dz <= 1; dz++)
            for (int32_t dx = -1; dx <= 1; dx++)
                if (!offer(frontier, (ww_chunk_pos){at.x + dx, at.z + dz},
                           chunk->distance + step * (dx && dz ? SQRT2 : 1)))
                    return false;
    }
    return true;
}

static bool is_known(const ww_frontier *frontier, int32_t x, int32_t z) {
    const ww_frontier_chunk *chunk = chunk_at(frontier, (ww_chunk_pos){x, z});
    return chunk && chunk->known;
}

static bool list_exits(ww_frontier *frontier) {
    for (size_t i = 0; i < frontier->chunks.count; i++) {
        ww_chunk_pos at = position_of(frontier, i);
        bool borders = is_known(frontier, at.x - 1, at.z) || is_known(frontier, at.x + 1, at.z) ||
                       is_known(frontier, at.x, at.z - 1) || is_known(frontier, at.x, at.z + 1);
        if (borders && !frontier->chunks.items[i].known &&
            !WW_APPEND(&frontier->goals->world->host.allocator, &frontier->exits, at))
            return false;
    }
    return true;
}

bool ww_frontier_build(ww_frontier *frontier, const ww_goals *goals, ww_cell start,
                       ww_frontier_limit limit) {
    frontier->goals = goals;
    frontier->limit = limit;
    frontier->only_holes = false;
    frontier->exits.count = frontier->queue.count = 0;
    frontier->min = frontier->max = (ww_chunk_pos){start.x >> 4, start.z >> 4};
    each_known_chunk(frontier, start, widen_window);
    size_t count = index_of(frontier, frontier->max) + 1;
    if (!WW_RESERVE(&goals->world->host.allocator, &frontier->chunks, count))
        return false;
    for (frontier->chunks.count = 0; frontier->chunks.count < count;)
        frontier->chunks.items[frontier->chunks.count++] =
            (ww_frontier_chunk){.distance = INFINITY};
    each_known_chunk(frontier, start, mark_known);
    return (goals->anywhere || seed(frontier)) && spread(frontier) && list_exits(frontier);
}

void ww_frontier_release(const ww_allocator *allocator, ww_frontier *frontier) {
    ww_release(allocator, frontier->chunks.items);
    ww_release(allocator, frontier->exits.items);
    ww_release(allocator, frontier->rim.items);
    ww_release(allocator, frontier->queue.items);
}

/* ---- Holes in the known ground ---- */

static bool add_rim(ww_frontier *frontier, ww_chunk_pos hole, ww_chunk_pos side) {
    for (int32_t i = 0; i < 16; i++) {
        ww_cell column = {hole.x * 16 + (side.x ? (side.x > 0 ? 16 : -1) : i), 0,
                          hole.z * 16 + (side.z ? (side.z > 0 ? 16 : -1) : i)};
        if (!WW_APPEND(&frontier->goals->world->host.allocator, &frontier->rim,
                       (ww_goal){.kind = WW_GOAL_COLUMN, .cell = column}))
            return false;
    }
    return true;
}

/* Queues an unknown chunk that is not yet in a hole. `at` is in the window. */
static bool add_to_hole(ww_frontier *frontier, ww_chunk_pos at) {
    ww_frontier_chunk *chunk = chunk_at(frontier, at);
    if (chunk->known || chunk->in_hole)
        return true;
    chunk->in_hole = true;
    return ww_heap_push(&frontier->goals->world->host.allocator, &frontier->queue, 0,
                        index_of(frontier, at));
}

bool ww_frontier_find_rim(ww_frontier *frontier) {
    const ww_goals *goals = frontier->goals;
    bool ok = true, is_enclosed = !goals->anywhere;
    frontier->rim.count = 0;
    for (size_t i = 0; ok && is_enclosed && i < goals->list.count; i++) {
        ww_chunk_pos at = {goals->list.items[i].cell.x >> 4, goals->list.items[i].cell.z >> 4};
        is_enclosed = in_window(frontier, at);
        ok = !is_enclosed ||
             (add_to_hole(frontier, at) &&
              WW_APPEND(&goals->world->host.allocator, &frontier->rim, goals->list.items[i]));
    }
    while (ok && is_enclosed && frontier->queue.count) {
        ww_chunk_pos at = position_of(frontier, ww_heap_pop(&frontier->queue).value);
        for (size_t i = 0; ok && is_enclosed && i < WW_COUNT(sides); i++) {
            ww_chunk_pos next = {at.x + sides[i].x, at.z + sides[i].z};
            is_enclosed = in_window(frontier, next);
            ok = !is_enclosed ||
                 (is_known(frontier, next.x, next.z) ? add_rim(frontier, at, sides[i])
                                                     : add_to_hole(frontier, next));
        }
    }
    if (!is_enclosed)
        frontier->rim.count = 0;
    return ok;
}

/* ---- The goal ---- */

static bool is_beside_unknown(const ww_world *world, ww_cell cell, ww_chunk_pos *unknown) {
    for (size_t i = 0; i < WW_COUNT(sides); i++) {
        *unknown = (ww_chunk_pos){(cell.x + sides[i].x) >> 4, (cell.z + sides[i].z) >> 4};
        if (unknown->x == cell.x >> 4 && unknown->z == cell.z >> 4)
            continue;
        const ww_chunk *chunk = ww_world_chunk(world, unknown->x, unknown->z);
        if (chunk && !ww_chunk_known(chunk))
            return true;
    }
    return false;
}

static bool is_in_hole(const ww_frontier *frontier, ww_chunk_pos at) {
    const ww_frontier_chunk *chunk = chunk_at(frontier, at);
    return chunk && chunk->in_hole;
}

bool ww_frontier_leads_out(const ww_frontier *frontier, ww_cell cell) {
    ww_chunk_pos unknown;
    return is_beside_unknown(frontier->goals->world, cell, &unknown) &&
           !is_in_hole(frontier, unknown);
}

/* From `cell`, in or beside the chunk `via`: the straight line, and what that chunk adds to it. */
static double price_via(const ww_frontier *frontier, ww_cell cell, ww_chunk_pos via) {
    if (frontier->goals->anywhere)
        return 0;
    const ww_frontier_chunk *chunk = chunk_at(frontier, via);
    double detour = chunk ? chunk->distance - direct_price(frontier, centre_of(via)) : 0;
    return direct_price(frontier, cell) + fmax(detour, 0);
}

static double price_by_exit(const ww_frontier *frontier, ww_cell cell, ww_chunk_pos exit) {
    ww_cell nearest = {WW_MIN(WW_MAX(cell.x, exit.x * 16), exit.x * 16 + 15), 0,
                       WW_MIN(WW_MAX(cell.z, exit.z * 16), exit.z * 16 + 15)};
    double dx = fabs((double)nearest.x - cell.x), dz = fabs((double)nearest.z - cell.z);
    return fmax(dx, dz) + (SQRT2 - 1) * fmin(dx, dz) + price_via(frontier, nearest, exit);
}

static uint32_t best_exit(const ww_frontier *frontier, ww_chunk_pos from) {
    uint32_t best = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < frontier->exits.count; i++) {
        double price = price_by_exit(frontier, centre_of(from), frontier->exits.items[i]);
        if (price < least) {
            least = price;
            best = i;
        }
    }
    return best;
}

static bool is_water(const ww_world *world, ww_cell cell) {
    return ww_traits(ww_world_block(world, cell)) & WW_TRAIT_WATER;
}

/* In blocks. A route should end ashore where it can, and not in a cave: most are dead ends, and the
 * way in may be a drop. Under the Nether's roof of bedrock there is no surface to prefer. */
static double penalty_at(const ww_world *world, ww_cell cell) {
    enum { IN_WATER = 16, IN_A_CAVE = 256, OVERHANG = 4 };
    ww_cell surface, top = cell;
    bool is_underground = ww_world_top(world, cell.x, cell.z, WW_TRAIT_CUBE, &top.y) &&
                          top.y > cell.y &&
                          ww_block_digging_of(ww_world_block(world, top))->hardness >= 0 &&
                          ww_world_surface(world, cell.x, cell.z, &surface, NULL) == WW_OK &&
                          surface.y > cell.y + OVERHANG;
    return (is_water(world, cell) ? IN_WATER : 0) + (is_underground ? IN_A_CAVE : 0);
}

static double price_of_height(const ww_goals *goals, ww_cell cell) {
    return goals->anywhere ? HEIGHT_PRICE * sqrt(ww_goals_distance(goals, cell)) : 0;
}

static bool is_within_limit(const ww_frontier *frontier, ww_cell cell) {
    const ww_cell *origin = frontier->limit.origin;
    if (!origin)
        return level_distance_to_goals(frontier, cell) <= frontier->limit.radius;
    double dx = (double)cell.x - origin->x, dz = (double)cell.z - origin->z;
    return sqrt(dx * dx + dz * dz) <= frontier->limit.radius;
}

static bool is_on_frontier(const ww_frontier *frontier, ww_cell cell, ww_chunk_pos *unknown) {
    const ww_world *world = frontier->goals->world;
    return is_beside_unknown(world, cell, unknown) &&
           (!frontier->only_holes || is_in_hole(frontier, *unknown)) &&
           !is_water(world, (ww_cell){cell.x, cell.y + 1, cell.z}) &&
           is_within_limit(frontier, cell);
}

static bool reached(void *user, ww_cell cell) {
    ww_chunk_pos unknown;
    return is_on_frontier(user, cell, &unknown);
}

static double estimate(void *user, ww_cell cell) {
    ww_frontier *frontier = user;
    ww_chunk_pos at = {cell.x >> 4, cell.z >> 4}, unknown;
    if (is_on_frontier(frontier, cell, &unknown))
        return price_via(frontier, cell, unknown) + penalty_at(frontier->goals->world, cell) +
               price_of_height(frontier->goals, cell);
    ww_frontier_chunk *chunk = chunk_at(frontier, at);
    if (!chunk || !chunk->known || !frontier->exits.count)
        return price_via(frontier, cell, at);
    if (!chunk->exit)
        chunk->exit = 1 + best_exit(frontier, at);
    return price_by_exit(frontier, cell, frontier->exits.items[chunk->exit - 1]);
}

ww_goal ww_frontier_goal(ww_frontier *frontier) {
    return (ww_goal){
        .kind = WW_GOAL_CUSTOM, .reached = reached, .estimate = estimate, .user = frontier};
}
