/* Walks that are long enough to be searched in waves, against plain references. */
#include <math.h>

#include "planner/dijkstra.h"
#include "planner/field_day.h"
#include "voxel/moves/columns.h"
#include "voxel/plan/planner.h"

static const ww_patch_bits *same_in_each(void *bits, ww_cell corner) {
    return (void)corner, bits;
}

/* Returns how many it has checked. */
static int expect_open_ends(ww_graph_reader *reader, ww_cell cell, unsigned closed_levels) {
    ww_patch_bits closed;
    memset(&closed, (int)closed_levels, sizeof closed);
    static ww_open_ends_cache cache;
    cache.round++;
    ww_open_ends ends;
    bool has_ends = ww_find_open_ends(&(ww_open_ends_source){reader, same_in_each, &closed, &cache},
                                      ww_patch_corner(cell), &ends);
    ww_reach_map map = ww_open_ends_from(&ends, cell, true);
    ww_overlay overlay = ww_overlay_of(reader->world);
    ww_successors moves;
    ww_list_moves(&overlay, cell, &moves);
    int checked = 0;
    for (int i = 0; i < moves.count; i++) {
        ww_edge edge = moves.items[i].edge;
        if (!edge.penalties || (edge.flags & WW_EDGE_HOPS) || abs(edge.dx) + abs(edge.dz) < 2 ||
            closed_levels >> ((cell.y + edge.dy) & 7) & 1)
            continue;
        require(map.rows[WW_GAP_REACH + edge.dz] >> (WW_GAP_REACH + edge.dx) & 1 && has_ends &&
                    ww_has_open_end(&ends, cell),
                "the move from %d,%d,%d by %d,%d,%d is ruled out", cell.x, cell.y, cell.z, edge.dx,
                edge.dy, edge.dz);
        checked++;
    }
    return checked;
}

TEST(no_last_resort_to_an_open_cell_is_ruled_out) {
    int checked = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        ww_world *world = random_world(NULL, seed, (unsigned)seed * 8);
        ww_graph_reader reader = ww_graph_reader_of(world);
        ww_random random = {seed};
        ww_cell cell = random_bounds.min;
        do {
            if (ww_world_can_stand(world, cell, NULL))
                checked += expect_open_ends(&reader, cell, ww_random_below(&random, 256));
        } while (next_cell(random_bounds, &cell));
        ww_world_destroy(world);
    }
    assert_true(checked > 1000);
}

static bool is_even(void *user, ww_cell end) {
    return (void)user, (end.x + end.y + end.z) % 2 == 0;
}

/* Returns how many of the cell's edges were left out. */
static int expect_wanted_edges(ww_graph_reader *reader, ww_cell cell) {
    ww_patch patch = ww_patch_at(cell);
    ww_find_wanted_edges(&(ww_mask_view){reader, &patch, cell, NULL},
                         (ww_end_filter){.is_wanted = is_even});
    if (reader->list[0] == WW_NOT_CACHED)
        return 0;
    ww_overlay overlay = ww_overlay_of(reader->world);
    ww_successors all;
    ww_list_routine_moves(&overlay, cell, &all);
    int found = 0;
    for (int i = 0; i < all.count; i++) {
        ww_edge edge = all.items[i].edge, own = {0};
        if (found < reader->list[0])
            own = reader->edge_table->edges[reader->list[1 + found]];
        own.flags &= ~WW_EDGE_NEEDLESS_DIVE;
        bool is_listed = !memcmp(&own, &edge, sizeof edge);
        require(is_listed || !is_even(NULL, ww_edge_end(cell, edge)),
                "a move from %d,%d,%d is missing", cell.x, cell.y, cell.z);
        found += is_listed;
    }
    assert_int_equal(found, reader->list[0]);
    return all.count - found;
}

TEST(only_unwanted_jumps_are_left_out) {
    int left_out = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        ww_world *world = random_world(NULL, seed, (unsigned)seed % 3 * 4);
        ww_graph_reader reader = ww_graph_reader_of(world);
        ww_cell cell = random_bounds.min;
        do {
            if (ww_world_can_stand(world, cell, NULL))
                left_out += expect_wanted_edges(&reader, cell);
        } while (next_cell(random_bounds, &cell));
        ww_world_destroy(world);
    }
    assert_true(left_out > 200);
}

/* A cell of the far end that the reference has reached. */
static ww_cell far_cell(const reference_costs *costs, ww_box bounds, ww_random *random) {
    for (int tries = 0;; tries++) {
        require(tries < 10000, "the far end is not reached");
        ww_cell cell = {bounds.max.x - (int32_t)ww_random_below(random, 40),
                        bounds.min.y + (int32_t)ww_random_below(random, 20),
                        bounds.min.z + (int32_t)ww_random_below(random, 64)};
        if (isfinite(reference_cost(costs, cell)))
            return cell;
    }
}

/* One that only a jump far down gets over. */
static void dig_moat(ww_world *world, ww_box bounds, int32_t x) {
    int32_t north = bounds.min.z, south = bounds.max.z;
    stage_fill(world, (ww_cell){x - 20, -7, north}, (ww_cell){x + 9, 10, south}, "air");
    stage_fill(world, (ww_cell){x - 20, -1, north}, (ww_cell){x, -1, south}, "stone");
    stage_fill(world, (ww_cell){x + 5, -5, north}, (ww_cell){x + 9, -5, south}, "water");
    stage_fill(world, (ww_cell){x + 5, -6, north}, (ww_cell){x + 9, -6, south}, "stone");
    for (int32_t step = 0; step < 6; step++) {
        stage_fill(world, (ww_cell){x + 10 + step, step - 5, north},
                   (ww_cell){x + 10 + step, step - 5, south}, "stone");
        stage_fill(world, (ww_cell){x + 10 + step, step - 4, north},
                   (ww_cell){x + 10 + step, 10, south}, "air");
    }
}

/* Compacts the search far more often than it would by itself. */
static ww_plan plan_with_compaction(ww_planner *planner, ww_cell to,
                                    const ww_plan_options *options) {
    ww_plan plan;
    assert_ok(ww_world_route_begin(planner, origin, &(ww_goal){.cell = to}, 1, options, NULL));
    do {
        planner->search.shelf.due = 0;
        assert_ok(ww_world_route_continue(planner, 1000, &plan, NULL));
    } while (plan.outcome == WW_SEARCHING);
    assert_true(planner->search.shelf.words.count);
    return plan;
}

static ww_world *long_world(ww_box bounds, uint64_t seed) {
    ww_world *world = random_world_in(NULL, bounds, seed, (unsigned)seed * 3);
    stage_fill(world, (ww_cell){-10, -1, -10}, (ww_cell){0, -1, 50}, "stone");
    stage_fill(world, (ww_cell){-10, 0, -10}, (ww_cell){0, 9, 50}, "air");
    if (!seed)
        dig_moat(world, bounds, 200);
    return world;
}

TEST(long_walks_cost_what_dijkstra_says) {
    ww_box bounds = random_bounds;
    bounds.max.x = bounds.min.x + 279;
    bounds.max.z = bounds.min.z + 63;
    int in_waves = 0, with_last_resorts = 0;
    for (uint64_t seed = 0; seed < 2; seed++) {
        ww_world *world = long_world(bounds, seed);
        ww_planner *planner = planner_for(world);
        ww_plan_options options = ww_plan_defaults();
        options.abilities.doors = false;
        options.abilities.max_damage = (int32_t)seed * 2;
        reference_costs *costs = dijkstra_from(world, bounds, origin, &options.abilities);
        ww_random random = {seed};
        for (int query = 0; query < 8; query++) {
            ww_cell goal = far_cell(costs, bounds, &random);
            options.greed = query < 4 ? 1 : 1 + (query - 3) * (query - 3) * 0.02;
            ww_plan plan = query % 2 ? plan_with_compaction(planner, goal, &options)
                                     : plan_to(planner, origin, goal, &options);
            double least = reference_cost(costs, goal);
            assert_true(plan.optimal == (query < 4) && plan.cost >= least &&
                        plan.cost <= least * options.greed);
            in_waves += planner->search.sweep.wave_keys != 0;
            with_last_resorts += plan.penalty > 0;
        }
        free(costs);
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
    require(in_waves > 8 && with_last_resorts > 7, "%d in waves, %d with last resorts", in_waves,
            with_last_resorts);
}

static bool uses_door(const ww_plan *plan) {
    size_t uses = 0;
    for (size_t i = 0; i < plan->count; i++)
        uses += plan->steps[i].use_count;
    return uses == 1;
}

/* The only way leads through a flooded tunnel, and then through a door. */
TEST(compaction_keeps_divers_and_doors) {
    field_day day = open_field(100);
    stage_fill(day.world, (ww_cell){20, 0, -100}, (ww_cell){40, 6, 100}, "stone");
    stage_fill(day.world, (ww_cell){18, -6, 38}, (ww_cell){42, -2, 62}, "stone");
    stage_fill(day.world, (ww_cell){19, -5, 40}, (ww_cell){41, -3, 60}, "water");
    for (int32_t x = 19; x <= 41; x += 22)
        stage_fill(day.world, (ww_cell){x, -2, 40}, (ww_cell){x, -1, 60}, "water");
    stage_fill(day.world, (ww_cell){50, 0, -100}, (ww_cell){50, 6, 100}, "stone");
    stage_set(day.world, (ww_cell){50, 0, -30}, "oak_door[facing=east,half=lower]");
    stage_set(day.world, (ww_cell){50, 1, -30}, "oak_door[facing=east,half=upper]");
    ww_plan plan = go(&day, 95, 0, 90);
    assert_true(plan.optimal && uses_door(&plan));
    double cost = plan.cost;
    plan = plan_with_compaction(day.planner, (ww_cell){95, 0, 90}, &day.options);
    assert_true(plan.cost == cost && uses_door(&plan));
    close_field(&day);
}

TEST(a_wave_does_not_flood_level_ground) {
    field_day day = open_field(450);
    stage_fill(day.world, (ww_cell){60, 0, -120}, (ww_cell){60, 2, 120}, "stone");
    stage_fill(day.world, (ww_cell){-60, 0, 120}, (ww_cell){60, 2, 120}, "stone");
    ww_plan plan = go(&day, 440, 0, 440);
    require(plan.optimal && plan.expanded > 20000 && plan.expanded < 60000, "%d nodes",
            (int)plan.expanded);
    close_field(&day);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_last_resort_to_an_open_cell_is_ruled_out),
        cmocka_unit_test(only_unwanted_jumps_are_left_out),
        cmocka_unit_test(compaction_keeps_divers_and_doors),
        cmocka_unit_test(long_walks_cost_what_dijkstra_says),
        cmocka_unit_test(a_wave_does_not_flood_level_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
