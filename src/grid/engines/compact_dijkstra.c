/* Dijkstra's search in a byte a cell, for searches of a uniform grid that are too large for jump
 * points.
 *
 * Steps have only two lengths. With a first-in, first-out queue for each, both stay sorted, and
 * merging them gives the cells in exact order. The first way into a cell is then the best, so no
 * cell keeps its cost. Each takes only the steps that jump point search would not prune.
 *
 * A first pass is a beam search, which follows only the cells that are nearly the closest to the
 * goal and so finds a good route quickly. The second leaves out each cell whose estimate shows that
 * it cannot beat that route. It so visits about the same cells as A*, but with a far cheaper queue.
 */
#include "base/cpu.h"
#include "grid/relax.h"
#include "grid/search.h"
#include "grid/tiled_marks.h"

/* A cell's mark: 0, this, or SETTLED plus the direction in which it was entered. */
#define GOAL 1
#define SETTLED 8

#define BEAM_WIDTH (96 * WW_STRAIGHT)
#define UNBOUNDED (INT64_MAX / 2)

#define BATCH 256
#define MOST_SUCCESSORS 4 /* in each queue */

/* A way into a cell: its length modulo 2^27, then the cell, then three bits for the direction.
 * Queued lengths lie within two steps of each other, so the sign of a difference orders two
 * entries. */
typedef uint64_t entry;
#define LENGTH_SHIFT 37

typedef struct fifo {
    WW_LIST(entry) entries;
    size_t head;
} fifo;

typedef struct dijkstra {
    const ww_grid *ground;
    ww_tiles tiles;
    fifo queues[2]; /* for straight and for diagonal steps */
    ww_grid_closest closest;

    ww_rect goals;         /* a box round them */
    int64_t diagonal_gain; /* what a diagonal saves on two straight steps; 0 with 4 neighbours */
    bool is_beam;
    int64_t length;         /* the least in the latest batch */
    int64_t least_estimate; /* so far */
    int64_t bound;          /* after the beam search: no cheapest route is longer */

    /* By the direction of entry and the 3x3 floors round a cell: its straight steps in the low four
     * bits, and its diagonal ones in the high four. */
    uint8_t successors[WW_DIRECTIONS][512];

    /* For each queue and each such set of steps, what they add to an entry. */
    struct step_set {
        entry added[MOST_SUCCESSORS];
        size_t count;
    } step_sets[2][16];
} dijkstra;

WW_INLINE ww_point point_of(const ww_tiles *tiles, entry way) {
    return ww_tiled_point(tiles, (way & ww_low_bits(LENGTH_SHIFT)) / WW_DIRECTIONS);
}

WW_INLINE bool precedes(entry a, entry b) {
    return (a - b) >> 63;
}

/* ---- Tables ---- */

/* Splits a set of directions into its straight and its diagonal ones. */
static uint8_t by_length(unsigned directions) {
    unsigned sets = 0;
    for (unsigned direction = 0; direction < WW_DIRECTIONS; direction++)
        sets |= (directions >> direction & 1) << (direction % 2 * 4 + direction / 2);
    return (uint8_t)sets;
}

static void tabulate_successors(dijkstra *engine, const ww_movement *movement) {
    for (unsigned entered = 0; entered < WW_DIRECTIONS; entered++) {
        ww_successors rule = ww_successors_of(entered, movement);
        for (uint64_t square = 0; square < 512; square++) {
            unsigned around = ww_floors_around((uint64_t[2]){square}, 3, 4), wanted = rule.always;
            for (int side = 0; side < 2; side++)
                wanted |= around & rule.if_wall[side] ? 0 : rule.then[side];
            engine->successors[entered][square] =
                by_length(wanted & ww_allowed_moves(around, movement));
        }
    }
}

static void tabulate_steps(dijkstra *engine) {
    for (unsigned direction = 0; direction < WW_DIRECTIONS; direction++) {
        int64_t offset =
            ww_step_y[direction] * (INT64_C(1) << engine->tiles.x_bits) + ww_step_x[direction];
        entry length = direction % 2 ? WW_DIAGONAL : WW_STRAIGHT;
        for (unsigned set = 0; set < 16; set++) {
            struct step_set *steps = &engine->step_sets[direction % 2][set];
            if (set >> direction / 2 & 1)
                steps->added[steps->count++] =
                    (length << LENGTH_SHIFT) + (entry)offset * WW_DIRECTIONS + direction;
        }
    }
}

/* ---- Searching ---- */

/* Makes room for the successors of a batch, and for an end marker. False if memory ran out. */
static bool make_room(fifo *queue, const ww_allocator *allocator) {
    size_t waiting = queue->entries.count - queue->head;
    if (queue->head > waiting) {
        memcpy(queue->entries.items, queue->entries.items + queue->head, waiting * sizeof(entry));
        queue->entries.count = waiting;
        queue->head = 0;
    }
    return WW_RESERVE(allocator, &queue->entries,
                      queue->entries.count + (BATCH + 1) * MOST_SUCCESSORS);
}

/* An entry that has left its queue. */
typedef struct arrival {
    entry way;
    ww_tile_place place;
} arrival;

WW_INLINE int64_t estimate(const ww_rect *goals, int64_t diagonal_gain, ww_point from) {
    ww_point gap = ww_gap_to_box(goals, from);
    return (gap.x + gap.y) * WW_STRAIGHT - WW_MIN(gap.x, gap.y) * diagonal_gain;
}

/* Takes up to `most` entries that no new one could precede. Returns how many. */
WW_INLINE size_t merge_queues(dijkstra *engine, size_t most, arrival *batch) {
    const ww_tiles tiles = engine->tiles;
    fifo *queues = engine->queues;
    entry *straight = queues[0].entries.items + queues[0].head,
          *straight_end = queues[0].entries.items + queues[0].entries.count;
    entry *diagonal = queues[1].entries.items + queues[1].head,
          *diagonal_end = queues[1].entries.items + queues[1].entries.count;
    bool is_straight_first =
        diagonal == diagonal_end || (straight != straight_end && precedes(*straight, *diagonal));
    entry least = (is_straight_first ? *straight : *diagonal) >> LENGTH_SHIFT;
    engine->length += (int64_t)((least - (entry)engine->length) & ww_low_bits(64 - LENGTH_SHIFT));
    const entry limit = *straight_end = *diagonal_end = (least + WW_STRAIGHT) << LENGTH_SHIFT;
    size_t count = 0;
    for (; count < most; count++) {
        size_t is_straight = precedes(*straight, *diagonal);
        entry way = *diagonal ^ ((*diagonal ^ *straight) & -(entry)is_straight);
        if (!precedes(way, limit))
            break;
        straight += is_straight;
        diagonal += !is_straight;
        batch[count] = (arrival){way, ww_tile_place_of(&tiles, point_of(&tiles, way))};
        __builtin_prefetch(batch[count].place.tile);
    }
    queues[0].head = (size_t)(straight - queues[0].entries.items);
    queues[1].head = (size_t)(diagonal - queues[1].entries.items);
    return count;
}

/* Settles the cells, and keeps in `batch` those that were not settled before. Returns how many. It
 * stops after a goal, and then sets `found`. */
WW_INLINE size_t settle(arrival *batch, size_t count, bool *found) {
    arrival *kept = batch;
    for (const arrival *next = batch; next < batch + count; next++) {
        const arrival way_in = *next;
        unsigned mark = ww_tile_mark(way_in.place), is_new = mark < SETTLED;
        ww_flip_tile_mark(way_in.place, (mark ^ (SETTLED | way_in.way % WW_DIRECTIONS)) & -is_new);
        *kept = way_in;
        kept += is_new;
        if (WW_UNLIKELY(mark == GOAL)) {
            *found = true;
            break;
        }
    }
    return (size_t)(kept - batch);
}

/* Keeps in `batch` the cells that are worth expanding. Returns how many. */
WW_INLINE size_t prune(dijkstra *engine, arrival *batch, size_t count) {
    const ww_tiles tiles = engine->tiles;
    const ww_rect goals = engine->goals;
    const int64_t diagonal_gain = engine->diagonal_gain;
    int64_t least = engine->least_estimate;
    int64_t most = engine->is_beam ? least + BEAM_WIDTH : engine->bound - engine->length;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t left = estimate(&goals, diagonal_gain, point_of(&tiles, batch[i].way));
        least = WW_MIN(least, left);
        batch[kept] = batch[i];
        kept += left <= most;
    }
    engine->least_estimate = least;
    return kept;
}

/* Always writes four entries, so that there is no branch. Returns the queue's new end. */
WW_INLINE entry *push_steps(entry *restrict end, entry way, const struct step_set *restrict steps) {
    for (int i = 0; i < MOST_SUCCESSORS; i++)
        end[i] = way - way % WW_DIRECTIONS + steps->added[i];
    return end + steps->count;
}

WW_INLINE void expand(dijkstra *engine, const arrival *batch, size_t count) {
    fifo *queues = engine->queues;
    entry *straight = queues[0].entries.items + queues[0].entries.count;
    entry *diagonal = queues[1].entries.items + queues[1].entries.count;
    for (const arrival *next = batch; next < batch + count; next++) {
        const entry way = next->way;
        if (WW_UNLIKELY(!next->place.tile->has_floors))
            ww_copy_tile_floors(next->place.tile, engine->ground, point_of(&engine->tiles, way));
        unsigned sets = engine->successors[way % WW_DIRECTIONS][ww_tile_square(next->place)];
        straight = push_steps(straight, way, &engine->step_sets[0][sets % 16]);
        diagonal = push_steps(diagonal, way, &engine->step_sets[1][sets / 16]);
    }
    queues[0].entries.count = (size_t)(straight - queues[0].entries.items);
    queues[1].entries.count = (size_t)(diagonal - queues[1].entries.items);
}

static bool is_empty(const dijkstra *engine) {
    return engine->queues[0].head == engine->queues[0].entries.count &&
           engine->queues[1].head == engine->queues[1].entries.count;
}

/* Queues the steps from the start, on tiles that have no marks. False if memory ran out. */
static bool begin_pass(const ww_search *search, dijkstra *engine) {
    const ww_grid *ground = search->ground;
    engine->closest = ww_closest_to(&search->goals);
    ww_update_closest(&engine->closest, search->from);
    engine->length = 0;
    for (size_t i = 0; i < search->goals.points.count; i++)
        ww_flip_tile_mark(ww_tile_place_of(&engine->tiles, search->goals.points.items[i]), GOAL);
    ww_flip_tile_mark(ww_tile_place_of(&engine->tiles, search->from), SETTLED);
    entry start = ww_tiled_cell_at(&engine->tiles, search->from) * WW_DIRECTIONS;
    unsigned sets = by_length(
        ww_moves_from(ground, ww_cell_at(ground, search->from), &search->options.movement));
    for (size_t i = 0; i < 2; i++) {
        fifo *queue = &engine->queues[i];
        const struct step_set *steps = &engine->step_sets[i][sets >> 4 * i & 0xf];
        queue->head = queue->entries.count = 0;
        if (!make_room(queue, &ground->host.allocator))
            return false;
        push_steps(queue->entries.items, start, steps);
        queue->entries.count = steps->count;
    }
    return true;
}

static bool end_beam(const ww_search *search, dijkstra *engine, bool found) {
    engine->is_beam = false;
    engine->bound = found ? engine->length + WW_STRAIGHT : UNBOUNDED;
    memset(engine->tiles.tiles, 0, engine->tiles.count * sizeof(ww_tile));
    return begin_pass(search, engine);
}

WW_INLINE bool search_on(ww_search *search, dijkstra *engine, uint64_t nodes) {
    const ww_allocator *allocator = &search->grid->host.allocator;
    bool has_budget = search->options.max_nodes || search->options.max_ms > 0;
    bool found = ww_is_goal(&search->goals, search->from);
    while (nodes && !found && !is_empty(engine)) {
        if (!make_room(&engine->queues[0], allocator) || !make_room(&engine->queues[1], allocator))
            return false;
        arrival batch[BATCH];
        size_t count =
            settle(batch, merge_queues(engine, (size_t)WW_MIN(nodes, BATCH), batch), &found);
        search->expanded += count;
        nodes -= count;
        for (size_t i = 0; has_budget && i < count; i++)
            ww_update_closest(&engine->closest, point_of(&engine->tiles, batch[i].way));
        if (found)
            engine->closest.point = point_of(&engine->tiles, batch[count - 1].way);
        expand(engine, batch, prune(engine, batch, count));
        if (engine->is_beam && (found || is_empty(engine))) {
            if (!end_beam(search, engine, found))
                return false;
            found = false;
        }
    }
    search->outcome = found ? WW_FOUND : is_empty(engine) ? WW_UNREACHABLE : WW_SEARCHING;
    return true;
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static bool search_on_avx2(ww_search *search, dijkstra *engine, uint64_t nodes) {
    return search_on(search, engine, nodes);
}
#endif

static bool advance(ww_search *search, void *state, uint64_t nodes) {
#if WW_HAVE_AVX2
    if (ww_use_avx2(&search->grid->host))
        return search_on_avx2(search, state, nodes);
#endif
    return search_on(search, state, nodes);
}

static void release(void *state, const ww_allocator *allocator) {
    dijkstra *engine = state;
    ww_release(allocator, engine->tiles.block);
    ww_release(allocator, engine->queues[0].entries.items);
    ww_release(allocator, engine->queues[1].entries.items);
}

static bool begin(ww_search *search, void *state) {
    dijkstra *engine = state;
    const ww_grid *ground = search->ground;
    const ww_allocator *allocator = &search->grid->host.allocator;
    /* Fresh pages are zero for free, where clearing would touch them all. */
    release(engine, allocator);
    memset(engine, 0, sizeof *engine);
    engine->ground = ground;
    engine->goals = search->goals.box;
    engine->diagonal_gain =
        search->options.movement.neighbors == 8 ? 2 * WW_STRAIGHT - WW_DIAGONAL : 0;
    engine->is_beam = true;
    engine->least_estimate = UNBOUNDED;
    if (!ww_tiles_init(&engine->tiles, ground))
        return false;
    tabulate_successors(engine, &search->options.movement);
    tabulate_steps(engine);
    return begin_pass(search, engine);
}

static unsigned entered_by(const void *state, ww_cell_id cell) {
    const dijkstra *engine = state;
    return ww_tile_mark(ww_tile_place_of(&engine->tiles, ww_point_of(engine->ground, cell))) %
           SETTLED;
}

static bool write_route(ww_search *search, void *state) {
    const dijkstra *engine = state;
    return ww_retrace(search->ground, search->from, engine->closest.point, entered_by, engine,
                      &search->points);
}

const ww_engine ww_compact_engine = {sizeof(dijkstra), WW_SLOT_COMPACT, begin,
                                     advance,          write_route,     release};
