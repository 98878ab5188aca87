#include "tour/held_karp.h"

#include <math.h>

#include "base/memory.h"

/* Finds the state among `visited` for which `reached[state] + onward[state]` is least. */
WW_INLINE double cheapest(const ww_held_karp *problem, uint32_t visited, const double *reached,
                          const double *onward, int *best_state) {
    uint64_t states =
        problem->phases == 2 ? visited | (uint64_t)visited << problem->stops : visited;
    double best = INFINITY;
    for (; states; states &= states - 1) {
        int state = ww_lowest_bit(states);
        double cost = reached[state] + onward[state];
        *best_state = cost < best ? state : *best_state;
        best = WW_MIN(cost, best);
    }
    return best;
}

/* `table[visited][state]` is the least cost of visiting that set and ending in that state. */
static void fill_table(const ww_held_karp *problem, double *table, size_t width) {
    for (uint32_t visited = 1; visited < 1U << problem->stops; visited++)
        for (uint32_t rest = visited; rest; rest &= rest - 1) {
            int stop = ww_lowest_bit(rest), unused = 0;
            uint32_t before = visited ^ 1U << stop;
            for (size_t state = (size_t)stop; state < width; state += (size_t)problem->stops)
                table[visited * width + state] =
                    before ? cheapest(problem, before, table + before * width, problem->into[state],
                                      &unused)
                           : problem->start[state];
        }
}

bool ww_held_karp_solve(const ww_held_karp *problem, const ww_allocator *allocator, int32_t *order,
                        double *cost) {
    size_t width = (size_t)problem->stops * (size_t)problem->phases;
    double *table = ww_allocate(allocator, width << problem->stops, sizeof *table);
    if (!table)
        return false;
    fill_table(problem, table, width);

    uint32_t visited = (1U << problem->stops) - 1;
    int state = 0;
    *cost = cheapest(problem, visited, table + visited * width, problem->finish, &state);
    for (int place = problem->stops - 1; place >= 0 && *cost < INFINITY; place--) {
        order[place] = state % problem->stops;
        visited ^= 1U << order[place];
        cheapest(problem, visited, table + visited * width, problem->into[state], &state);
    }
    ww_release(allocator, table);
    return true;
}
