/* A step pays for the cell that it enters, so the first time found for a cell is its least, and a
 * plain queue keeps the order if each bush goes through it twice. */
#include "tour/quest/knight_search.h"

#include <string.h>

#define WALL_TIME (-2) /* so that a wall looks reached, and never looks like the step before */

static bool can_jump(const ww_quest *quest) {
    return quest->summary.generators > 0 && quest->summary.teleports > 1;
}

bool ww_quest_graph_init(ww_quest_graph *graph, const ww_quest *quest) {
    const ww_allocator *allocator = &quest->host.allocator;
    int32_t width = quest->summary.width, height = quest->summary.height;
    *graph = (ww_quest_graph){.stride = width + 1,
                              .cells = (width + 1) * (height + 2) + 1,
                              .phases = can_jump(quest) ? 2 : 1};
    size_t states = (size_t)graph->cells * (size_t)graph->phases;
    graph->letters = ww_allocate(allocator, states, 1);
    if (!graph->letters)
        return false;
    memset(graph->letters, 'N', states);
    for (int phase = 0; phase < graph->phases; phase++)
        for (ww_point row = {0, 0}; row.y < height; row.y++)
            memcpy(graph->letters + ww_quest_graph_state(graph, row, phase),
                   quest->letters + ww_quest_index(quest, row), (size_t)width);
    for (int32_t state = graph->cells; (size_t)state < states; state++)
        if (ww_is_teleport(graph->letters[state]) &&
            !WW_APPEND(allocator, &graph->teleports[graph->letters[state] - '0'], state))
            return false;
    return true;
}

void ww_quest_graph_release(ww_quest_graph *graph, const ww_allocator *allocator) {
    ww_release(allocator, graph->letters);
    for (size_t digit = 0; digit < WW_COUNT(graph->teleports); digit++)
        ww_release(allocator, graph->teleports[digit].items);
}

bool ww_knight_search_init(ww_knight_search *knight, const ww_quest_graph *graph,
                           const ww_allocator *allocator) {
    size_t states = (size_t)graph->cells * (size_t)graph->phases;
    *knight = (ww_knight_search){.graph = graph,
                                 .times = ww_allocate(allocator, states, sizeof(int32_t)),
                                 .queue = ww_allocate(allocator, 2 * states, sizeof(int32_t))};
    return knight->times && knight->queue;
}

void ww_knight_search_release(ww_knight_search *knight, const ww_allocator *allocator) {
    ww_release(allocator, knight->times);
    ww_release(allocator, knight->queue);
}

/* Queues the new neighbours of `state`, a bush as its negative, and returns the new tail. It does
 * not branch, because on a random map a branch here would often be mispredicted. */
WW_INLINE int32_t *expand(const ww_knight_search *knight, int32_t state, int32_t *tail) {
    const int32_t stride = knight->graph->stride, steps[4] = {1, stride, -1, -stride};
    const char *letters = knight->graph->letters;
    int32_t *times = knight->times, arrival = times[state] + 1;
    for (int i = 0; i < 4; i++) {
        int32_t next = state + steps[i], known = times[next], bush = letters[next] == 'H';
        times[next] = WW_MIN(known, arrival + bush);
        *tail = (next ^ -bush) + bush;
        tail += known == WW_UNREACHED;
    }
    return tail;
}

/* Moves to a state at no cost, and so goes on from there at once. */
static int32_t *slip(const ww_knight_search *knight, int32_t state, int32_t time, int32_t *tail) {
    knight->times[state] = WW_MIN(knight->times[state], time);
    return expand(knight, state, tail);
}

static int32_t *use_device(ww_knight_search *knight, int32_t state, int32_t *tail) {
    const ww_quest_graph *graph = knight->graph;
    int32_t time = knight->times[state];
    bool powered = state >= graph->cells;
    if (graph->letters[state] == 'G') {
        knight->generator_time = WW_MIN(knight->generator_time, time);
        return powered ? tail : slip(knight, state + graph->cells, time, tail);
    }
    int digit = graph->letters[state] - '0';
    if (!powered || knight->jumped_from[digit])
        return tail;
    knight->jumped_from[digit] = state;
    for (size_t i = 0; i < graph->teleports[digit].count; i++)
        tail = slip(knight, graph->teleports[digit].items[i], time, tail);
    return tail;
}

static void clear(ww_knight_search *knight) {
    const char *restrict letters = knight->graph->letters;
    int32_t *restrict times = knight->times, states = knight->graph->cells * knight->graph->phases;
    for (int32_t state = 0; state < states; state++)
        times[state] = letters[state] == 'N' ? WALL_TIME : WW_UNREACHED;
    memset(knight->jumped_from, 0, sizeof knight->jumped_from);
    knight->generator_time = WW_UNREACHED;
}

void ww_knight_search_run(ww_knight_search *knight, int32_t source, int32_t target) {
    clear(knight);
    const char *letters = knight->graph->letters;
    bool has_devices = knight->graph->phases == 2;
    int32_t *tail = knight->queue;
    *tail++ = source;
    knight->times[source] = 0;
    for (const int32_t *head = knight->queue; head < tail; head++) {
        int32_t state = *head;
        if (state < 0) {
            *tail++ = -state;
            continue;
        }
        if (target && knight->times[target] <= knight->times[state])
            return;
        tail = expand(knight, state, tail);
        if (has_devices && (letters[state] == 'G' || ww_is_teleport(letters[state])))
            tail = use_device(knight, state, tail);
    }
}

/* The state before `state`, which is not the source. */
static int32_t step_back(const ww_knight_search *knight, int32_t state) {
    const ww_quest_graph *graph = knight->graph;
    char letter = graph->letters[state];
    const int32_t steps[4] = {-1, -graph->stride, 1, graph->stride};
    int32_t time_before = knight->times[state] - ww_letter_cost(letter);
    for (int i = 0; i < 4; i++)
        if (knight->times[state + steps[i]] == time_before)
            return state + steps[i];
    return letter == 'G' ? state - graph->cells : knight->jumped_from[letter - '0'];
}

bool ww_knight_search_trace(const ww_knight_search *knight, int32_t target,
                            const ww_allocator *allocator, ww_points *path) {
    const ww_quest_graph *graph = knight->graph;
    size_t first = path->count;
    for (int32_t state = target, before = 0; state != knight->queue[0]; state = before) {
        before = step_back(knight, state);
        int32_t place = state % graph->cells - 1;
        ww_point cell = {place % graph->stride, place / graph->stride - 1};
        if (before != state - graph->cells && !WW_APPEND(allocator, path, cell))
            return false;
    }
    for (size_t last = path->count; first + 1 < last; first++, last--) {
        ww_point swapped = path->items[first];
        path->items[first] = path->items[last - 1];
        path->items[last - 1] = swapped;
    }
    return true;
}
