/* ww_quest_solve: measures the times, has the order chosen, and walks it. */
#include "base/error.h"
#include "base/options.h"
#include "base/services.h"
#include "tour/budget.h"
#include "tour/quest/time_matrix.h"

#define CELLS_WORTH_A_THREAD 300000 /* searched in all; fewer take less time than starting one */

typedef struct solver {
    const ww_quest *quest;
    const ww_allocator *allocator;
    ww_quest_graph graph;
    ww_knight_search *searches; /* one for each worker */
    unsigned workers;
    ww_time_matrix table;
    ww_princess_order rescue;
    ww_points path;
    bool *saved; /* for each cell */
    ww_quest_solution *solution;
} solver;

/* ---- Measuring ---- */

static bool prepare(solver *s, unsigned threads) {
    const ww_quest *quest = s->quest;
    size_t stops = quest->summary.princesses + 1;
    bool is_small = ww_quest_cells(quest) < CELLS_WORTH_A_THREAD / stops;
    unsigned workers = is_small ? 1 : ww_worker_count(&quest->host, threads, stops);
    s->searches = ww_allocate_zeroed(s->allocator, workers, sizeof *s->searches);
    s->table.cells = ww_allocate(s->allocator, stops, sizeof(ww_point));
    if (!s->searches || !s->table.cells || !ww_quest_graph_init(&s->graph, quest))
        return false;
    while (s->workers < workers)
        if (!ww_knight_search_init(&s->searches[s->workers++], &s->graph, s->allocator))
            return false;

    s->table.phases = s->graph.phases;
    s->table.cells[s->table.stops++] = quest->summary.dragon;
    for (size_t index = 0; (size_t)s->table.stops < stops; index++)
        if (quest->letters[index] == 'P')
            s->table.cells[s->table.stops++] = ww_quest_point(quest, index);
    return true;
}

static int32_t stop_state(const solver *s, int32_t stop, int phase) {
    return ww_quest_graph_state(&s->graph, s->table.cells[stop], phase);
}

static int32_t start_state(const solver *s) {
    return ww_quest_graph_state(&s->graph, (ww_point){0, 0}, WW_ON_FOOT);
}

/* In the last phase if that is sooner. */
static int32_t earliest_at(const solver *s, int32_t stop) {
    const int32_t *times = s->searches->times;
    return WW_MIN(times[stop_state(s, stop, WW_ON_FOOT)],
                  times[stop_state(s, stop, s->table.phases - 1)]);
}

/* Every move can be undone, so one search from the start tells whether the quest can be won. */
static ww_tour_outcome scout(solver *s) {
    int start_cost = ww_letter_cost(s->quest->letters[0]);
    int64_t wake = s->quest->summary.wake;
    ww_knight_search_run(s->searches, start_state(s), 0);
    for (int32_t stop = 0; stop < s->table.stops; stop++) {
        if (earliest_at(s, stop) == WW_UNREACHED) {
            s->solution->cut_off = s->table.cells[stop];
            return WW_TOUR_UNREACHABLE;
        }
        if (stop == 0 && (s->solution->dragon_time = start_cost + earliest_at(s, 0)) > wake)
            return WW_TOUR_TOO_LATE;
    }
    for (int phase = WW_ON_FOOT; phase <= WW_POWERED; phase++) {
        int32_t time =
            phase < s->table.phases ? s->searches->times[stop_state(s, 0, phase)] : WW_UNREACHED;
        bool in_time = time != WW_UNREACHED && start_cost + time <= wake;
        s->table.dragon_times[phase] = in_time ? (double)(start_cost + time) : INFINITY;
    }
    return WW_TOUR_FOUND;
}

static ww_status measure_from(void *context, size_t stop, unsigned worker, ww_error *error) {
    (void)error;
    solver *s = context;
    ww_time_matrix *table = &s->table;
    ww_knight_search *knight = &s->searches[worker];
    for (int phase = 0; phase < table->phases; phase++) {
        ww_knight_search_run(knight, stop_state(s, (int32_t)stop, phase), 0);
        table->generator_times[stop] = knight->generator_time;
        for (int to_phase = phase; to_phase < table->phases; to_phase++) {
            int32_t *row = table->times[phase + to_phase] + stop * (size_t)table->stops;
            for (int32_t to = 0; to < table->stops; to++)
                row[to] = knight->times[stop_state(s, to, to_phase)];
        }
    }
    return WW_OK;
}

static ww_status measure(solver *s, const ww_progress *progress, ww_error *error) {
    size_t stops = (size_t)s->table.stops;
    s->table.generator_times = ww_allocate(s->allocator, stops, sizeof(int32_t));
    bool ok = s->table.generator_times != NULL;
    for (int kind = 0; kind < 2 * s->table.phases - 1; kind++) {
        s->table.times[kind] = ww_allocate(s->allocator, stops * stops, sizeof(int32_t));
        ok = ok && s->table.times[kind];
    }
    if (!ok)
        return ww_fail_memory(error);
    return ww_run_tasks(&s->quest->host, s->workers, stops, measure_from, s, progress, error);
}

/* ---- Walking ---- */

static ww_status walk(solver *s, const ww_progress *progress, ww_error *error) {
    if (!WW_APPEND(s->allocator, &s->path, (ww_point){0, 0}))
        return ww_fail_memory(error);
    int32_t from = start_state(s);
    for (int32_t place = 0; place < s->table.stops; place++) {
        if (!ww_report(progress, (double)place / s->table.stops))
            return ww_fail_cancelled(error);
        int32_t to = stop_state(s, s->rescue.order[place], place >= s->rescue.powered_from);
        ww_knight_search_run(s->searches, from, to);
        if (!ww_knight_search_trace(s->searches, to, s->allocator, &s->path))
            return ww_fail_memory(error);
        from = to;
    }
    return WW_OK;
}

/* The place of the first generator on the path, if a jump follows it; else the path's length. */
static size_t find_useful_generator(const solver *s) {
    size_t found = s->path.count;
    char before = 0;
    for (size_t place = 0; place < s->path.count; place++) {
        char letter = s->quest->letters[ww_quest_index(s->quest, s->path.items[place])];
        if (letter == 'G')
            found = WW_MIN(found, place);
        if (found < place && letter == before && ww_is_teleport(letter))
            return found;
        before = letter;
    }
    return s->path.count;
}

/* Derives the legs from the path, since the way to one stop may well pass another. */
static void list_legs(solver *s) {
    ww_quest_solution *solution = s->solution;
    size_t generator = find_useful_generator(s), left = (size_t)s->table.stops;
    bool slain = false;
    char before = 0;
    for (size_t place = 0; left > 0; place++) {
        size_t cell = ww_quest_index(s->quest, s->path.items[place]);
        char letter = s->quest->letters[cell];
        bool is_jump = place > generator && letter == before && ww_is_teleport(letter);
        solution->time += is_jump ? 0 : ww_letter_cost(letter);
        solution->path_count++;
        before = letter;
        bool is_target = letter == (slain ? 'P' : 'D') && !s->saved[cell];
        if (is_target || place == generator)
            solution->legs[solution->leg_count++] = (ww_quest_leg){letter, solution->time, place};
        if (is_target) {
            solution->dragon_time = slain ? solution->dragon_time : solution->time;
            slain = s->saved[cell] = true;
            left--;
        }
    }
}

static ww_status solve(solver *s, const ww_quest_options *options, ww_error *error) {
    ww_quest_solution *solution = s->solution;
    if (!prepare(s, options->threads))
        return ww_fail_memory(error);
    solution->outcome = scout(s);
    if (solution->outcome != WW_TOUR_FOUND)
        return WW_OK;

    size_t stops = (size_t)s->table.stops;
    s->rescue.order = ww_allocate(s->allocator, stops, sizeof(int32_t));
    s->saved = ww_allocate_zeroed(s->allocator, ww_quest_cells(s->quest), sizeof(bool));
    solution->legs = ww_allocate(s->allocator, stops + 1, sizeof(ww_quest_leg));
    if (!s->rescue.order || !s->saved || !solution->legs)
        return ww_fail_memory(error);
    WW_TRY(measure(s, &options->effort.progress, error));
    WW_TRY(ww_order_princesses(&s->quest->host, &s->table, &options->effort, &s->rescue, error));
    WW_TRY(walk(s, &options->effort.progress, error));
    list_legs(s);
    solution->lower_bound = (int64_t)ceil(s->rescue.lower_bound);
    solution->optimal = solution->time <= solution->lower_bound;
    return WW_OK;
}

ww_status ww_quest_solve(const ww_quest *quest, const ww_quest_options *options,
                         ww_quest_solution *solution, ww_error *error) {
    *solution = (ww_quest_solution){.allocator = quest->host.allocator};
    WW_TRY(ww_quest_options_check(options, error));
    ww_quest_options chosen = options ? *options : ww_quest_defaults();
    if (quest->summary.princesses > WW_QUEST_MAX_PRINCESSES)
        return WW_FAIL(error, WW_TOO_LARGE, "at most %d princesses can be saved, not %zu",
                       WW_QUEST_MAX_PRINCESSES, quest->summary.princesses);

    solver s = {.quest = quest, .allocator = &quest->host.allocator, .solution = solution};
    ww_status status = solve(&s, &chosen, error);
    solution->path = s.path.items;
    if (status != WW_OK)
        ww_quest_solution_release(solution);

    for (unsigned worker = 0; worker < s.workers; worker++)
        ww_knight_search_release(&s.searches[worker], s.allocator);
    ww_quest_graph_release(&s.graph, s.allocator);
    void *blocks[] = {s.searches,       s.table.cells,           s.table.times[0], s.table.times[1],
                      s.table.times[2], s.table.generator_times, s.rescue.order,   s.saved};
    for (size_t i = 0; i < WW_COUNT(blocks); i++)
        ww_release(s.allocator, blocks[i]);
    return status;
}

void ww_quest_solution_release(ww_quest_solution *solution) {
    if (!solution)
        return;
    ww_release(&solution->allocator, solution->legs);
    ww_release(&solution->allocator, solution->path);
    *solution = (ww_quest_solution){.allocator = solution->allocator};
}
