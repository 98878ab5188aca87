/* Every fast path of the planner against plain references, on random worlds. */
#include <math.h>
#include <string.h>

#include "planner/dijkstra.h"
#include "voxel/moves/columns.h"
#include "wendway/host.h"

static unsigned clutter_for(uint64_t seed) {
    return seed % 3 == 0 ? 0 : seed % 3 == 1 ? 3 : 20;
}

static ww_plan_options options_for(uint64_t seed) {
    ww_plan_options options = ww_plan_defaults();
    options.abilities.doors = false;
    options.abilities.creative = seed % 5 == 1;
    options.abilities.sprint = seed % 4 != 1;
    options.abilities.gap_jumps = seed % 7 != 1;
    options.abilities.speed = seed % 8 == 2 ? 0.3 : seed % 8 == 3 ? 2.5 : 1;
    options.abilities.max_drop = seed % 9 == 4;
    options.abilities.exact_jumps = seed % 6 == 5;
    options.abilities.water_bucket = seed % 11 == 2;
    options.abilities.max_damage = seed % 4 == 2 ? 3 : 0;
    return options;
}

static void expect_same_edges(const ww_graph_reader *reader, const ww_edge_id *list, ww_cell cell,
                              uint64_t seed) {
    ww_overlay overlay = ww_overlay_of(reader->world);
    ww_successors successors;
    ww_list_routine_moves(&overlay, cell, &successors);
    require(list[0] == successors.count, "seed %d, cell %d,%d,%d: %d edges, not %d", (int)seed,
            cell.x, cell.y, cell.z, list[0], successors.count);
    for (int i = 0; i < successors.count; i++) {
        ww_edge edge = reader->edge_table->edges[list[i + 1]];
        edge.flags &= ~WW_EDGE_NEEDLESS_DIVE;
        require(!memcmp(&edge, &successors.items[i].edge, sizeof edge) &&
                    !successors.items[i].changes.count,
                "seed %d, cell %d,%d,%d: the edge to %d,%d,%d differs", (int)seed, cell.x, cell.y,
                cell.z, edge.dx, edge.dy, edge.dz);
    }
}

static void expect_found_by_its_end(const ww_mask_view *view, ww_edge_id wanted) {
    ww_graph_reader *reader = view->reader;
    ww_find_edges_to(view, ww_edge_end(view->cell, reader->edge_table->edges[wanted]));
    bool has_it = false;
    for (unsigned i = 1; reader->list[0] != WW_NOT_CACHED && i <= reader->list[0]; i++)
        has_it |= reader->list[i] == wanted;
    assert_true(has_it);
}

static bool is_wanted(void *user, ww_cell end) {
    (void)user;
    (void)end;
    return true;
}

static void expect_listed_toward_its_end(ww_overlay *overlay, ww_cell from, ww_edge edge) {
    ww_successors toward;
    ww_list_moves_toward(overlay, from, ww_edge_end(from, edge), &toward);
    bool has_it = false;
    for (int i = 0; i < toward.count; i++)
        has_it |= !memcmp(&toward.items[i].edge, &edge, sizeof edge);
    assert_true(has_it);
}

/* Returns their number. */
static int expect_same_last_resorts(const ww_mask_view *view, int routine, uint64_t seed) {
    ww_overlay overlay = ww_overlay_of(view->reader->world);
    ww_successors all, fast;
    ww_list_moves(&overlay, view->cell, &all);
    if (all.count)
        expect_listed_toward_its_end(&overlay, view->cell,
                                     all.items[(view->cell.z & 63) % all.count].edge);
    ww_find_last_resorts(view, (ww_end_filter){is_wanted, .is_selective = seed != 4}, &fast);
    bool is_same =
        all.count == routine + fast.count && (!fast.count || ww_may_have_last_resorts(view));
    for (int i = 0; is_same && i < fast.count; i++)
        is_same = !memcmp(&fast.items[i].edge, &all.items[routine + i].edge, sizeof(ww_edge));
    require(is_same, "seed %d, cell %d,%d,%d: %d last resorts, not %d", (int)seed, view->cell.x,
            view->cell.y, view->cell.z, fast.count, all.count - routine);
    /* A caller who wants one end gets the move to it too. */
    ww_edge edge = fast.count ? fast.items[(view->cell.x & 15) % fast.count].edge : (ww_edge){0};
    ww_cell end = ww_edge_end(view->cell, edge);
    ww_successors few;
    ww_find_last_resorts(view, (ww_end_filter){is_wanted, .is_selective = true, .only = &end},
                         &few);
    bool has_it = !fast.count;
    for (int i = 0; i < few.count; i++)
        has_it |= !memcmp(&few.items[i].edge, &edge, sizeof edge);
    assert_true(has_it);
    return fast.count;
}

TEST(masks_give_the_general_moves) {
    size_t compared = 0;
    int last_resorts = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        ww_world *world = random_world(&(ww_host){.portable = seed % 2}, seed, clutter_for(seed));
        ww_graph_reader reader = ww_graph_reader_of(world);
        ww_cell cell = random_bounds.min;
        do {
            if (!ww_world_can_stand(world, cell, NULL))
                continue;
            assert_true(ww_read_likely_spots(&reader, cell) >> (cell.y & 15) & 1);
            ww_patch patch = ww_patch_at(cell);
            const ww_edge_id *list = ww_read_edges(&reader, &patch, cell);
            if (list[0] != WW_NOT_CACHED) {
                expect_same_edges(&reader, list, cell, seed);
                compared++;
                ww_edge_list edges;
                memcpy(edges, list, (1 + list[0]) * sizeof *list);
                for (unsigned i = 1; i <= edges[0]; i++)
                    expect_found_by_its_end(&(ww_mask_view){&reader, &patch, cell, NULL}, edges[i]);
                if (seed < 5)
                    last_resorts += expect_same_last_resorts(
                        &(ww_mask_view){&reader, &patch, cell, NULL}, edges[0], seed);
            }
        } while (next_cell(random_bounds, &cell));
        ww_world_destroy(world);
    }
    assert_true(compared > 14000 && last_resorts > 1000);
}

static ww_goal random_goal(const ww_world *world, ww_random *random) {
    ww_goal goal = {.cell = random_stand(world, random)};
    if (ww_random_below(random, 2))
        return goal;
    goal.kind = ww_random_below(random, 3) ? WW_GOAL_CELL : WW_GOAL_COLUMN;
    goal.tolerance = (int32_t)ww_random_below(random, 5);
    goal.min_distance = (int32_t)ww_random_below(random, goal.tolerance + 1U);
    goal.min_distance_xz = (int32_t)ww_random_below(random, goal.tolerance + 1U);
    return goal;
}

static double least_cost(const ww_world *world, const reference_costs *costs, const ww_goal *goals,
                         size_t count) {
    double least = INFINITY;
    ww_cell cell = random_bounds.min;
    do {
        double cost = reference_cost(costs, cell);
        for (size_t i = 0; cost < least && i < count; i++)
            least = ww_goal_is_met(world, &goals[i], cell) ? cost : least;
    } while (next_cell(random_bounds, &cell));
    return least;
}

static void expect_least_costs(const ww_world *world, ww_planner *planner, uint64_t seed,
                               size_t found[2]) {
    ww_random random = {seed};
    ww_plan_options options = options_for(seed);
    ww_cell start = random_stand(world, &random);
    reference_costs *costs = dijkstra_from(world, random_bounds, start, &options.abilities);
    for (int query = 0; query < 12; query++) {
        ww_goal goals[20];
        size_t count = query < 9 ? 1 : query < 11 ? 3 : WW_COUNT(goals);
        for (size_t i = 0; i < count; i++)
            goals[i] = random_goal(world, &random);
        double least = least_cost(world, costs, goals, count);
        ww_plan plan;
        options.greed = query == 8 ? 1.5 : 1;
        assert_ok(ww_world_route(planner, start, goals, count, &options, &plan, NULL));
        require(plan.cost >= least && plan.cost <= least * options.greed,
                "seed %d, query %d: cost %g, not %g", (int)seed, query, plan.cost, least);
        assert_int_equal(plan.outcome, isfinite(least) ? WW_FOUND : WW_UNREACHABLE);
        found[isfinite(least)]++;
    }
    free(costs);
}

TEST(routes_cost_what_dijkstra_says_even_after_edits) {
    size_t found[2] = {0};
    for (uint64_t seed = 0; seed < 24; seed++) {
        ww_world *world = random_world(NULL, seed, clutter_for(seed));
        ww_planner *planner = planner_for(world);
        expect_least_costs(world, planner, seed, found);
        ww_random random = {seed};
        for (int i = 0; i < 20; i++)
            stage_set(world, ww_cell_above(random_stand(world, &random), -(i % 2)),
                      i % 2 ? "air" : "stone");
        expect_least_costs(world, planner, seed + 1000, found);
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
    assert_true(found[0] > 40 && found[1] > 200);
}

TEST(preparing_changes_no_cost) {
    size_t found[2] = {0};
    for (uint64_t seed = 0; seed < 15; seed++) {
        ww_world *world = random_world(NULL, seed, clutter_for(seed));
        ww_planner *planner = planner_for(world);
        ww_world_batch_options options = OPTIONS(
            ww_world_batch_options, .plan = seed % 2 ? options_for(seed) : ww_plan_defaults());
        assert_ok(ww_world_prepare(world, seed % 4 ? NULL : &random_bounds, &options, NULL));
        assert_true(ww_world_is_prepared(world, &options.plan.abilities));
        expect_least_costs(world, planner, seed, found);
        expect_least_costs(world, planner, seed + 500, found);
        stage_fill(world, (ww_cell){-10, 0, 0}, (ww_cell){9, 9, 0}, "air");
        stage_fill(world, (ww_cell){-10, -1, 0}, (ww_cell){9, -1, 0}, "stone");
        assert_false(ww_world_is_prepared(world, &options.plan.abilities));
        expect_least_costs(world, planner, seed, found);
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
    assert_true(found[0] > 40 && found[1] > 200);
}

TEST(dives_in_a_rough_sea_cost_what_dijkstra_says) {
    size_t found[2] = {0};
    for (uint64_t seed = 0; seed < 6; seed++) {
        ww_world *world = random_world(NULL, seed, seed % 2 * 3);
        ww_cell cell = random_bounds.min;
        do {
            if (cell.y > random_bounds.min.y && cell.y < 9 &&
                ww_world_block(world, cell) == WW_BLOCK_AIR)
                stage_set(world, cell, "water");
        } while (next_cell(random_bounds, &cell));
        ww_planner *planner = planner_for(world);
        ww_random random = {seed};
        ww_plan_options options = ww_plan_defaults();
        options.abilities.doors = false;
        options.abilities.crouches = options.abilities.sprint_swims = seed % 3;
        ww_cell start = {0, 8, 0};
        stage_set(world, start, "water");
        stage_set(world, ww_cell_above(start, 1), "air");
        reference_costs *costs = dijkstra_from(world, random_bounds, start, &options.abilities);
        for (int query = 0; query < 10; query++) {
            ww_cell goal = random_stand(world, &random);
            assert_true(plan_to(planner, start, goal, &options).cost ==
                        reference_cost(costs, goal));
            found[isfinite(reference_cost(costs, goal))]++;
        }
        free(costs);
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
    assert_true(found[1] > 30);
}

static double distance_between(ww_cell a, ww_cell b) {
    return pow(a.x - b.x, 2) + pow(a.y - b.y, 2) + pow(a.z - b.z, 2);
}

static void expect_closest(const ww_world *world, const reference_costs *costs, ww_cell goal,
                           const ww_plan *plan) {
    double distance = distance_between(plan->steps[plan->count - 1].cell, goal);
    assert_true(plan->cost == reference_cost(costs, plan->steps[plan->count - 1].cell));
    ww_cell cell = random_bounds.min;
    do {
        ww_overlay overlay = ww_overlay_of(world);
        ww_spot spot;
        double cost = reference_cost(costs, cell), other = distance_between(cell, goal);
        if (isfinite(cost) && ww_spot_at(&overlay, cell, &spot) && !spot.submerged &&
            spot.hold != WW_HOLD_LIQUID)
            assert_true(other > distance || (other == distance && cost >= plan->cost));
    } while (next_cell(random_bounds, &cell));
}

TEST(nearest_gives_the_cheapest_route_to_the_closest_cell) {
    for (uint64_t seed = 0; seed < 15; seed++) {
        ww_world *world = random_world(NULL, seed, clutter_for(seed));
        ww_planner *planner = planner_for(world);
        ww_random random = {seed};
        ww_plan_options options = options_for(seed);
        options.nearest = true;
        ww_cell start = random_stand(world, &random);
        reference_costs *costs = dijkstra_from(world, random_bounds, start, &options.abilities);
        for (int query = 0; query < 8; query++) {
            ww_cell goal = ww_cell_ahead(random_stand(world, &random), query, query * query / 4,
                                         query % 3 * 2 - 2);
            ww_plan plan = plan_to(planner, start, goal, &options);
            assert_int_equal(plan.outcome == WW_FOUND, isfinite(reference_cost(costs, goal)) != 0);
            if (plan.outcome != WW_FOUND)
                expect_closest(world, costs, goal, &plan);
        }
        free(costs);
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
}

static void expect_field(const ww_world *world, ww_cell source, const ww_abilities *abilities,
                         const reference_costs *costs, double max_cost) {
    ww_world_field_options options =
        OPTIONS(ww_world_field_options, .abilities = *abilities, .max_cost = max_cost);
    ww_world_field field;
    assert_ok(ww_world_cost_field(world, &source, 1, &options, &field, NULL));
    size_t count = field.count, reached = 0;
    const ww_reached_cell *cells = field.cells;
    ww_cell cell = random_bounds.min;
    do {
        const ww_reached_cell *at = ww_world_field_at(&field, cell);
        double cost = reference_cost(costs, cell);
        assert_true((at ? at->cost : INFINITY) == (cost <= max_cost ? cost : INFINITY));
        reached += at != NULL;
    } while (next_cell(random_bounds, &cell));
    assert_int_equal(reached, count);
    for (size_t i = 1; i < count; i++)
        assert_true(cells[i].cost >= cells[i - 1].cost && cells[i].previous < i);
    ww_world_field_release(&field);
}

TEST(fields_matrices_and_threaded_batches_agree_with_dijkstra) {
    enum { STOPS = 20 };
    ww_host host = ww_host_native();
    for (uint64_t seed = 0; seed < 9; seed++) {
        ww_world *world = random_world(&host, seed, clutter_for(seed));
        ww_random random = {seed};
        ww_world_batch_options options = OPTIONS(ww_world_batch_options, .plan = options_for(seed),
                                                 .threads = 3, .keep_steps = true);
        ww_cell stops[STOPS];
        ww_world_query queries[STOPS];
        for (size_t i = 0; i < STOPS; i++) {
            stops[i] = i == 7 ? stops[3] : random_stand(world, &random);
            queries[i] = (ww_world_query){stops[0], {.cell = stops[i]}};
        }
        ww_world_batch batch;
        assert_ok(ww_world_route_batch(world, queries, STOPS, &options, &batch, NULL));
        double matrix[2 * STOPS];
        assert_ok(ww_world_cost_matrix(world, stops, 2, stops, STOPS, &options, matrix, NULL));
        for (size_t row = 0; row < 2; row++) {
            reference_costs *costs =
                dijkstra_from(world, random_bounds, stops[row], &options.plan.abilities);
            for (size_t i = 0; i < STOPS; i++)
                assert_true(matrix[row * STOPS + i] == reference_cost(costs, stops[i]));
            expect_field(world, stops[row], &options.plan.abilities, costs, row ? 60 : INFINITY);
            free(costs);
        }
        for (size_t i = 0; i < STOPS; i++) {
            const ww_plan *plan = &batch.plans[i];
            assert_true(plan->cost == matrix[i]);
            assert_true(!plan->count || ww_same_cell(plan->steps[plan->count - 1].cell, stops[i]));
        }
        ww_world_batch_release(&batch);
        ww_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_give_the_general_moves),
        cmocka_unit_test(routes_cost_what_dijkstra_says_even_after_edits),
        cmocka_unit_test(dives_in_a_rough_sea_cost_what_dijkstra_says),
        cmocka_unit_test(preparing_changes_no_cost),
        cmocka_unit_test(nearest_gives_the_cheapest_route_to_the_closest_cell),
        cmocka_unit_test(fields_matrices_and_threaded_batches_agree_with_dijkstra),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
