/* ww_tour_solve against brute force and a plain table of subsets. */
#include "support/check.h"
#include "support/failing_allocator.h"
#include "tour/matrices.h"
#include "wendway/tour.h"

#define MOST_STOPS 400

typedef struct instance {
    double *costs;
    size_t count;
    ww_tour_options options;
} instance;

static double leg(const instance *in, size_t from, size_t to) {
    return from == to ? 0 : in->costs[from * in->count + to];
}

static bool may_follow(const instance *in, uint32_t visited, size_t stop) {
    return !(visited >> stop & 1) &&
           (visited > 1 || !in->options.first || stop == in->options.first);
}

/* The cheapest way to finish from `at`. Without `known` it tries every order. */
static double finish_from(const instance *in, size_t at, uint32_t visited, double *known) {
    if (visited + 1 == 1U << in->count)
        return in->options.closed ? leg(in, at, 0) : 0;
    if (known && known[visited * in->count + at] >= 0)
        return known[visited * in->count + at];
    double best = INFINITY;
    for (size_t next = 1; next < in->count; next++)
        if (may_follow(in, visited, next))
            best =
                fmin(best, leg(in, at, next) + finish_from(in, next, visited | 1U << next, known));
    if (known)
        known[visited * in->count + at] = best;
    return best;
}

static double reference_cost(const instance *in) {
    double *known = in->count > 8 ? allocate_or_abort(in->count << in->count, sizeof *known) : NULL;
    for (size_t i = 0; known && i < in->count << in->count; i++)
        known[i] = -1;
    double cost = finish_from(in, 0, 1, known);
    free(known);
    return cost;
}

/* Solves, and checks that the order is a tour of the cost that is claimed. */
static ww_tour solve_on(const ww_host *host, const instance *in) {
    uint32_t order[MOST_STOPS];
    ww_tour tour;
    assert_ok(ww_tour_solve(host, in->costs, in->count, &in->options, order, &tour, NULL));
    if (tour.outcome != WW_TOUR_FOUND)
        return tour;
    bool seen[MOST_STOPS] = {false};
    double cost = in->options.closed ? leg(in, order[in->count - 1], 0) : 0;
    for (size_t place = 0; place < in->count; place++) {
        require(order[place] < in->count && !seen[order[place]], "not a permutation");
        seen[order[place]] = true;
        cost += place ? leg(in, order[place - 1], order[place]) : 0;
    }
    assert_int_equal(order[0], 0);
    assert_true(!in->options.first || order[1] == in->options.first);
    assert_true(costs_agree(tour.cost, cost));
    assert_true(tour.optimal ? tour.lower_bound == tour.cost : tour.lower_bound <= tour.cost);
    return tour;
}

static ww_tour solve(const instance *in) {
    return solve_on(NULL, in);
}

static instance make_instance(matrix_kind kind, size_t count, uint64_t seed) {
    instance in = {make_matrix(kind, count, seed), count, ww_tour_defaults()};
    in.options.closed = ww_mix(seed) % 2;
    in.options.first = ww_mix(seed) % 3 ? 0 : (uint32_t)(seed % count);
    return in;
}

static void check_against_reference(instance in, uint64_t seed) {
    double expected = reference_cost(&in);
    ww_tour tour = solve(&in);
    require(tour.cost == expected || fabs(tour.cost / expected - 1) < 1e-6,
            "seed %d: %.17g, not %.17g", (int)seed, tour.cost, expected);
    require(expected < INFINITY ? tour.optimal : tour.outcome == WW_TOUR_UNREACHABLE,
            "seed %d: no proof", (int)seed);
    free(in.costs);
}

TEST(every_kind_matches_the_reference) {
    for (uint64_t seed = 0; seed < 28 * (uint64_t)MATRIX_KINDS; seed++)
        check_against_reference(make_instance(seed % MATRIX_KINDS, 1 + seed % 14, seed), seed);
}

/* Symmetric or not, with ties, zeroes, impossible legs, and costs of very different sizes. */
TEST(awkward_costs_match_the_reference) {
    for (uint64_t seed = 0; seed < 600; seed++) {
        instance in = make_instance(MATRIX_RANDOM, seed % 4 ? 12 + seed % 3 : 2 + seed % 7, seed);
        ww_random random = {seed};
        uint32_t impossible = 25 * ww_random_below(&random, 4), style = ww_random_below(&random, 5);
        bool symmetric = ww_random_below(&random, 2);
        for (size_t i = 0; i < in.count * in.count; i++) {
            double cost = in.costs[i], small = floor(cost / 334);
            const double styles[] = {cost, small, cost * 1e-200,
                                     cost > 400 ? cost * 1e40 : cost / 7, 1e5 + small};
            size_t mirror = i % in.count * in.count + i / in.count;
            cost = ww_random_below(&random, 100) < impossible ? INFINITY : styles[style];
            in.costs[i] = symmetric && mirror < i ? in.costs[mirror] : cost;
        }
        check_against_reference(in, seed);
    }
}

/* Too large for a reference. Renumbering the stops and walking a closed tour backward sends the
 * search another way, and it must end at the same cost. */
TEST(larger_proofs_agree_with_their_mirror_images) {
    ww_host portable = {.portable = true};
    for (uint64_t seed = 0; seed < 2 * (uint64_t)MATRIX_KINDS; seed++) {
        instance in = {make_matrix(seed % MATRIX_KINDS, 60, seed), 60, ww_tour_defaults()};
        in.options.closed = true;
        instance mirror = in;
        mirror.costs = allocate_or_abort(in.count * in.count, sizeof(double));
        for (size_t i = 0; i < in.count * in.count; i++)
            mirror.costs[i] = leg(&in, (i % in.count * 7 + 5) % 60, (i / in.count * 7 + 5) % 60);
        ww_tour tour = solve(&in), other = solve_on(&portable, &mirror);
        assert_true(tour.optimal && other.optimal && costs_agree(tour.cost, other.cost));
        free(in.costs);
        free(mirror.costs);
    }
}

static double count_calls(void *calls) {
    return ++*(double *)calls;
}

TEST(the_bound_is_true_wherever_the_budget_ends) {
    int unproved = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        instance in = make_instance(seed % 2 ? MATRIX_HILLS : MATRIX_QUEST, 50, seed);
        double best = solve(&in).cost, calls = 0;
        ww_host host = {.now_ms = count_calls, .user = &calls};
        for (int readings = 1; readings < 300; readings += 1 + readings / 3) {
            in.options.effort.max_ms = readings;
            ww_tour tour = solve_on(&host, &in);
            assert_true(tour.lower_bound > best / 2 && tour.lower_bound <= best * (1 + 1e-6));
            unproved += !tour.optimal;
        }
        free(in.costs);
    }
    assert_true(unproved > 20);
}

TEST(a_gap_is_kept_and_many_stops_settle_for_one) {
    instance in = make_instance(MATRIX_PLANE, 70, 1);
    double best = solve(&in).cost;
    in.options.effort.gap = 0.05;
    ww_tour tour = solve(&in);
    assert_true(!tour.optimal && tour.lower_bound <= best && tour.cost <= 1.05 * tour.lower_bound);
    free(in.costs);

    in = make_instance(MATRIX_CLUSTERS, MOST_STOPS, 2);
    tour = solve(&in);
    assert_true(tour.cost <= 1.02 * tour.lower_bound);
    free(in.costs);
}

TEST(a_huge_cost_serves_as_an_impossible_leg) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        instance in = make_instance(MATRIX_RANDOM, 30, seed);
        in.options.first = 0;
        ww_random random = {seed};
        for (size_t i = 0; i < in.count * in.count; i++)
            in.costs[i] = in.costs[i] > 400 ? 1e9 : 0.1 * (1 + ww_random_below(&random, 4));
        ww_tour with_huge = solve(&in);
        for (size_t i = 0; i < in.count * in.count; i++)
            in.costs[i] = in.costs[i] > 400 ? INFINITY : in.costs[i];
        assert_true(with_huge.optimal && costs_agree(with_huge.cost, solve(&in).cost));
        free(in.costs);
    }
}

TEST(a_deadline_is_inclusive) {
    instance in = {(double[]){0, 1, 5, 1, 0, 1, 5, 1, 0}, 3, ww_tour_defaults()};
    in.options.first = 2;
    in.options.deadline = 5;
    assert_true(solve(&in).cost == 6);
    in.options.deadline = 4.9;
    ww_tour tour = solve(&in);
    assert_true(tour.outcome == WW_TOUR_TOO_LATE && tour.first_cost == 5);
}

static void check_no_way(const instance *in, uint32_t from, uint32_t to) {
    ww_tour tour = solve(in);
    assert_true(tour.outcome == WW_TOUR_UNREACHABLE && tour.cost == INFINITY);
    assert_true(tour.no_way_from == from && tour.no_way_to == to);
}

TEST(an_unreachable_stop_is_named) {
    const double no = INFINITY;
    instance island = {(double[]){0, 1, no, 1, 0, no, no, no, 0}, 3, ww_tour_defaults()};
    check_no_way(&island, 0, 2);
    instance two_pits = {(double[]){0, 1, 1, no, 0, no, no, no, 0}, 3, ww_tour_defaults()};
    check_no_way(&two_pits, 1, 2);
    instance one_pit = {(double[]){0, 1, 9, no, 0, no, 9, 9, 0}, 3, ww_tour_defaults()};
    assert_true(solve(&one_pit).cost == 18);
    one_pit.options.closed = true;
    check_no_way(&one_pit, 1, 0);
}

TEST(one_way_drops_are_ordered_even_with_no_time) {
    instance in = {make_matrix(MATRIX_PLANE, 90, 3), 90, ww_tour_defaults()};
    for (size_t i = 0; i < in.count * in.count; i++)
        in.costs[i] = i % in.count % 5 < i / in.count % 5 ? INFINITY : in.costs[i];
    assert_true(solve(&in).optimal);
    double calls = 0;
    in.options.effort.max_ms = 1;
    assert_int_equal(solve_on(&(ww_host){.now_ms = count_calls, .user = &calls}, &in).outcome,
                     WW_TOUR_FOUND);
    free(in.costs);
}

static bool stop_at_zero(void *left, double done) {
    (void)done;
    return --*(int *)left > 0;
}

TEST(bad_input_is_refused_and_work_can_be_cancelled) {
    instance in = make_instance(MATRIX_HILLS, 60, 1);
    uint32_t order[60];
    ww_tour tour;
    ww_error error;
#define REFUSED(count, status, words)                                                              \
    assert_refused(ww_tour_solve(NULL, in.costs, count, &in.options, order, &tour, &error),        \
                   &error, status, words)
    in.options = ww_tour_defaults();
    REFUSED(0, WW_BAD_ARGUMENT, "start");
    REFUSED(WW_TOUR_MAX_STOPS + 1, WW_TOO_LARGE, "at most");
    in.options.deadline = 3;
    REFUSED(60, WW_BAD_ARGUMENT, "first stop");
    in.options = ww_tour_defaults();
    in.options.first = 60;
    REFUSED(60, WW_BAD_ARGUMENT, "stop 60");
    in.options = ww_tour_defaults();
    in.options.effort.progress = (ww_progress){stop_at_zero, &(int){5}};
    REFUSED(60, WW_CANCELLED, "cancelled");
    in.costs[62] = NAN;
    REFUSED(60, WW_BAD_DATA, "from stop 1 to stop 2");
    free(in.costs);
}

static ww_status solve_quietly(const ww_host *host, void *context) {
    const instance *in = context;
    uint32_t order[MOST_STOPS];
    ww_tour tour;
    return ww_tour_solve(host, in->costs, in->count, &in->options, order, &tour, NULL);
}

TEST(survives_running_out_of_memory) {
    for (size_t count = 6; count <= 18; count += 6) {
        instance in = make_instance(MATRIX_HILLS, count, 5);
        fail_each_allocation(solve_quietly, &in);
        free(in.costs);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_matches_the_reference),
        cmocka_unit_test(awkward_costs_match_the_reference),
        cmocka_unit_test(larger_proofs_agree_with_their_mirror_images),
        cmocka_unit_test(the_bound_is_true_wherever_the_budget_ends),
        cmocka_unit_test(a_gap_is_kept_and_many_stops_settle_for_one),
        cmocka_unit_test(a_huge_cost_serves_as_an_impossible_leg),
        cmocka_unit_test(a_deadline_is_inclusive),
        cmocka_unit_test(an_unreachable_stop_is_named),
        cmocka_unit_test(one_way_drops_are_ordered_even_with_no_time),
        cmocka_unit_test(bad_input_is_refused_and_work_can_be_cancelled),
        cmocka_unit_test(survives_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
