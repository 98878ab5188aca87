/* Times the tour solver on seeded matrices.
 *
 *   bench_tours KIND STOPS FIRST_SEED SEEDS [FILE]
 *
 * prints milliseconds, cost, lower bound and 1 if proved, a line for each seed. Even seeds ask for
 * an open tour and odd ones for a closed tour. FILE gets the matrices, as doubles, for a peer. */
#include <stdio.h>
#include <stdlib.h>

#include "../tests/tour/matrices.h"
#include "wendway/wendway.h"

int main(int argc, char **argv) {
    int kind = argc >= 5 ? matrix_kind_named(argv[1]) : -1;
    if (kind < 0) {
        (void)fputs("usage: bench_tours KIND STOPS FIRST_SEED SEEDS [FILE]\n", stderr);
        return 2;
    }
    size_t count = strtoul(argv[2], NULL, 10);
    uint64_t first = strtoul(argv[3], NULL, 10), seeds = strtoul(argv[4], NULL, 10);
    FILE *file = argc > 5 ? fopen(argv[5], "wb") : NULL;
    ww_host host = ww_host_native();
    static uint32_t order[WW_TOUR_MAX_STOPS];
    bool ok = true;
    for (uint64_t seed = first; ok && seed < first + seeds; seed++) {
        double *costs = make_matrix((matrix_kind)kind, count, seed);
        ww_tour_options options = ww_tour_defaults();
        options.closed = seed % 2;
        ww_tour tour = {0};
        double began = host.now_ms(host.user);
        ok = ww_tour_solve(&host, costs, count, &options, order, &tour, NULL) == WW_OK;
        printf("%.3f %.17g %.17g %d\n", host.now_ms(host.user) - began, tour.cost, tour.lower_bound,
               tour.optimal);
        ok = ok && (!file || fwrite(costs, sizeof *costs * count, count, file) == count);
        free(costs);
    }
    return (file && fclose(file)) || !ok ? 2 : 0;
}
