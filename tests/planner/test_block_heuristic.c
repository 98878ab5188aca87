/* The block heuristic, against every real move. WENDWAY_SEEDS runs more worlds. */
#include "planner/dijkstra.h"
#include "planner/field_day.h"
#include "voxel/moves/columns.h"
#include "voxel/moves/dig_and_place.h"
#include "voxel/plan/planner.h"

static bool wants_all(void *user, ww_cell end, uint32_t cost) {
    return (void)user, (void)end, (void)cost, true;
}

enum { REACH = 2000 * WW_TICK };

typedef struct trial {
    const ww_world *world;
    ww_cost_model model;
    ww_goals goals;
    ww_graph_reader reader;
    ww_block_heuristic heuristic;
    size_t moves, slants, faults;
} trial;

static void begin_trial(trial *run, const ww_world *world, ww_goal goal,
                        const ww_abilities *abilities, ww_cell from, ww_box bounds,
                        uint32_t reach) {
    *run = (trial){.world = world, .goals.world = world, .reader = ww_graph_reader_of(world)};
    assert_ok(ww_cost_model_make(abilities, &run->model, NULL));
    assert_true(ww_goals_set(&run->goals, &run->model, &goal, 1));
    bool is_halfway = goal.kind == WW_GOAL_CELL && !goal.tolerance;
    assert_true(ww_block_heuristic_begin(
        &run->heuristic, &(ww_block_heuristic_setup){&run->goals, &run->model, &run->reader, from,
                                                     bounds, is_halfway, UINT64_MAX}));
    ww_block_heuristic_keep_pace(&run->heuristic, 0);
    while (ww_block_heuristic_lags(&run->heuristic, reach))
        assert_true(ww_block_heuristic_extend(&run->heuristic, &(ww_timer){0}));
}

static void end_trial(trial *run) {
    ww_block_heuristic_clear(&run->world->host.allocator, &run->heuristic);
    ww_goals_release(&run->goals);
}

static uint32_t estimate_at(const trial *run, ww_cell cell) {
    return ww_block_heuristic_at(&run->heuristic, &(const ww_relaxed_chunk *){NULL}, cell,
                                 &(bool){false});
}

/* The moves that a search tries from a cell: fewer if the player has just dug or built there. */
static void list_moves(trial *run, ww_overlay *overlay, ww_cell cell, ww_successors *moves) {
    ww_patch patch = ww_patch_at(cell);
    ww_dig_place_context context = {{&run->reader, &patch, cell, overlay},
                                    overlay,
                                    ww_dig_rules_of(&run->model),
                                    wants_all,
                                    NULL};
    overlay->skips_slanted_gaps = overlay->earlier_count;
    ww_find_edges(&context.view);
    moves->count = 0;
    if (!overlay->earlier_count)
        ww_list_moves(overlay, cell, moves);
    else if (run->reader.list[0] == WW_NOT_CACHED)
        ww_list_routine_moves(overlay, cell, moves);
    else
        for (unsigned i = 1; i <= run->reader.list[0]; i++)
            moves->items[moves->count++] =
                (ww_successor){.edge = run->reader.edge_table->edges[run->reader.list[i]]};
    uint32_t work = ww_work_allowed(&run->model.abilities, run->model.abilities.place);
    if (overlay->earlier_count &&
        overlay->earlier[overlay->earlier_count - 1].kind == WW_CHANGE_PLACE)
        work &= ~ww_work_bit(WW_WORK_SHAFT, 0);
    ww_add_dig_place_moves(&context, work, moves);
}

static void check_moves_after(trial *run, ww_cell cell, const ww_change *changes, size_t count) {
    ww_overlay overlay = ww_overlay_of(run->world);
    overlay.earlier = changes;
    overlay.earlier_count = count;
    overlay.filter = count ? ww_filter_of_column(cell.x, cell.z) : 0;
    ww_spot spot;
    if (!ww_spot_at(&overlay, cell, &spot) || (spot.hurts && !run->model.abilities.creative) ||
        (count && (spot.hold == WW_HOLD_LIQUID || !spot.floor)))
        return;
    run->faults += ww_goals_met(&run->goals, cell) && estimate_at(run, cell);
    ww_successors moves;
    list_moves(run, &overlay, cell, &moves);
    for (const ww_successor *move = moves.items; move < moves.items + moves.count; move++) {
        ww_cell to = ww_edge_end(cell, move->edge);
        uint64_t cost = ww_move_cost(&run->model, &overlay, cell, move);
        run->moves += cost != WW_FORBIDDEN;
        cost -= move->edge.penalties ? WW_LAST_RESORT_DELAY : 0;
        if (estimate_at(run, cell) > cost + estimate_at(run, to) && run->faults++ < 5)
            print_error("%s from %d,%d,%d after %d changes to %d,%d,%d costs %d, but the estimate "
                        "falls from %d to %d\n",
                        ww_move_name(move->edge.move), cell.x, cell.y, cell.z, (int)count, to.x,
                        to.y, to.z, (int)cost, (int)estimate_at(run, cell),
                        (int)estimate_at(run, to));
    }
}

/* For a player who has walked there, who has dug room for the body, and who has placed the floor.
 */
static void check_moves_from(trial *run, ww_cell cell) {
    ww_cursor cursor = {.world = run->world};
    ww_dig_rules rules = ww_dig_rules_of(&run->model);
    ww_change changes[3];
    size_t count = 0;
    check_moves_after(run, cell, NULL, 0);
    for (ww_cell at = cell; at.y <= cell.y + 1; at.y++) {
        ww_block block = ww_world_block(run->world, at);
        if (!(ww_traits(block) & (WW_TRAIT_SOLID | WW_TRAIT_COBWEB)))
            continue;
        if (ww_dig_cost_at(&rules, at, block, false) == WW_FORBIDDEN ||
            !ww_may_break(&rules, &cursor, at))
            return;
        changes[count++] = (ww_change){at, WW_BLOCK_AIR, WW_CHANGE_DIG};
    }
    if (count)
        check_moves_after(run, cell, changes, count);
    ww_cell floor = ww_cell_above(cell, -1);
    changes[count] = (ww_change){floor, WW_BLOCK_STONE, WW_CHANGE_PLACE};
    if (run->model.abilities.place && (ww_cursor_traits(&cursor, floor) & WW_TRAIT_REPLACEABLE))
        check_moves_after(run, cell, changes, count + 1);
}

/* Few jumps on a slant lead toward any one goal, so each gets a goal at its end. */
static void check_slants_from(trial *run, ww_cell cell) {
    ww_overlay overlay = ww_overlay_of(run->world);
    ww_successors moves = {0};
    if (ww_world_can_stand(run->world, cell, NULL))
        ww_list_routine_moves(&overlay, cell, &moves);
    for (const ww_successor *move = moves.items; move < moves.items + moves.count; move++) {
        uint64_t cost = ww_move_cost(&run->model, &overlay, cell, move);
        if (abs(move->edge.dx * move->edge.dz) < 2 || cost == WW_FORBIDDEN)
            continue;
        trial to_end;
        begin_trial(&to_end, run->world, (ww_goal){.cell = ww_edge_end(cell, move->edge)},
                    &run->model.abilities, cell, ww_box_grown((ww_box){cell, cell}, 8, 0),
                    (uint32_t)cost);
        check_moves_after(&to_end, cell, NULL, 0);
        run->faults += to_end.faults;
        run->slants++;
        end_trial(&to_end);
    }
}

static void check_box(trial *run, ww_box box) {
    ww_cell cell = box.min;
    do {
        check_moves_from(run, cell);
        if ((cell.x + cell.z) % 6 == 0)
            check_slants_from(run, cell);
    } while (next_cell(box, &cell));
}

static ww_abilities abilities_for(uint64_t seed) {
    ww_abilities abilities = ww_abilities_defaults();
    abilities.dig = seed % 7 != 6;
    abilities.place = seed % 4 == 3;
    abilities.exact_jumps = abilities.all_climbables = true;
    abilities.crouches = abilities.sprint_swims = seed % 6 != 1;
    abilities.max_damage = seed % 5 == 4 ? 6 : 0;
    abilities.creative = seed % 11 == 10;
    abilities.speed = seed % 13 == 5 ? 1.4 : 1;
    return abilities;
}

TEST(no_move_costs_less_than_it_lowers_the_estimate) {
    for (uint64_t seed = 0; seed < seed_count(6); seed++) {
        ww_host host = {.portable = seed % 2};
        ww_world *world = random_world(&host, seed, seed % 3 * 10);
        ww_random random = {seed};
        ww_cell ore = ww_cell_above(random_stand(world, &random), -(int32_t)(seed % 3));
        stage_set(world, ore, "gold_ore");
        ww_goal goal = seed % 3 == 2 ? (ww_goal){.cell = ore, .tolerance = seed % 2}
                                     : (ww_goal){WW_GOAL_BLOCK, .block = named("gold_ore")};
        ww_abilities abilities = abilities_for(seed);
        trial run;
        begin_trial(&run, world, goal, &abilities, origin, ww_box_grown(random_bounds, 32, 0),
                    REACH);
        check_box(&run, random_bounds);
        require(!run.faults && run.moves > 1000 && run.slants, "seed %d: %d faults in %d moves",
                (int)seed, (int)run.faults, (int)run.moves);
        end_trial(&run);
        ww_world_destroy(world);
    }
}

TEST(nor_does_any_in_real_saves) {
    static const struct {
        const char *name, *ore;
        ww_box area;
    } saves[] = {{"ow-1.18.1", "copper_ore", {{-200, -10, -200}, {170, 90, 170}}},
                 {"ow-1.21.4", "diamond_ore", {{-190, -20, -190}, {200, 80, 200}}},
                 {"ow-1.16.5", "gold_ore", {{-390, 1, -10}, {-60, 90, 330}}},
                 {"village-26.1.2", "coal_ore", {{-250, 30, -230}, {-40, 110, -10}}}};
    enum { SIDE = 16 };
    for (uint64_t seed = 0; seed < seed_count(WW_COUNT(saves)); seed++) {
        size_t which = seed % WW_COUNT(saves);
        ww_box box = saves[which].area;
        ww_random random = {seed};
        box.min.x += (int32_t)ww_random_below(&random, (uint32_t)(box.max.x - box.min.x));
        box.min.z += (int32_t)ww_random_below(&random, (uint32_t)(box.max.z - box.min.z));
        box.max = (ww_cell){box.min.x + SIDE, box.max.y, box.min.z + SIDE};
        ww_world *world = open_public_world("worlds", saves[which].name);
        ww_abilities abilities = abilities_for(seed / WW_COUNT(saves) + seed);
        trial run;
        begin_trial(&run, world, (ww_goal){WW_GOAL_BLOCK, .block = named(saves[which].ore)},
                    &abilities, box.min, ww_box_grown(box, SIDE, 0), REACH);
        check_box(&run, box);
        require(!run.faults && run.moves > 1000, "seed %d: %d faults in %d moves", (int)seed,
                (int)run.faults, (int)run.moves);
        end_trial(&run);
        ww_world_destroy(world);
    }
}

static bool is_beside_ore(void *world, ww_cell cell) {
    return ww_goal_is_met(world, &(ww_goal){WW_GOAL_BLOCK, .block = named("gold_ore")}, cell);
}

/* A field of dirt with a stair down to a cave, and ore behind the cave's far wall. */
static ww_world *field_over_cave(int ores) {
    ww_world *world = stage_with_floor(0);
    stage_fill(world, (ww_cell){-24, -13, -8}, (ww_cell){24, -5, 24}, "stone");
    stage_fill(world, (ww_cell){-24, -4, -8}, (ww_cell){24, -1, 24}, "dirt");
    for (int32_t i = 1; i <= 11; i++)
        stage_fill(world, (ww_cell){20 - i, -i, 20}, (ww_cell){20 - i, 2 - i, 20}, "air");
    stage_fill(world, (ww_cell){-9, -11, 20}, (ww_cell){9, -10, 20}, "air");
    for (int32_t i = 0; i < ores; i++)
        stage_set(world, (ww_cell){-12 - i % 10, -11, 20 - i / 10}, "gold_ore");
    return world;
}

/* A custom goal is searched for with no estimate. */
TEST(the_estimate_changes_no_cost_and_spares_most_nodes) {
    ww_world *world = field_over_cave(70);
    ww_planner *planner = planner_for(world);
    ww_plan_options options = ww_plan_defaults();
    options.abilities.dig = true;
    const ww_goal ore = {WW_GOAL_BLOCK, .block = named("gold_ore")};
    const ww_goal custom = {WW_GOAL_CUSTOM, .reached = is_beside_ore, .user = world};
    ww_plan plain, whole, sliced = {.outcome = WW_SEARCHING};
    assert_ok(ww_world_route(planner, origin, &custom, 1, &options, &plain, NULL));
    assert_ok(ww_world_route(planner, origin, &ore, 1, &options, &whole, NULL));
    options.slice_ms = 0.05;
    assert_ok(ww_world_route_begin(planner, origin, &ore, 1, &options, NULL));
    while (sliced.outcome == WW_SEARCHING)
        assert_ok(ww_world_route_continue(planner, UINT64_MAX, &sliced, NULL));
    assert_true(whole.optimal && whole.cost == plain.cost && sliced.cost == plain.cost);
    ww_plan to_cell = plan_to(planner, origin, sliced.steps[sliced.count - 1].cell, &options);
    assert_true(to_cell.optimal && to_cell.cost == plain.cost);
    require(whole.expanded < plain.expanded / 2, "%d nodes", (int)whole.expanded);
    ww_planner_destroy(planner);
    ww_world_destroy(world);
}

/* The label at the goal of a query's first search, or 0. */
static uint32_t search_once(ww_planner *planner, ww_cell from, ww_cell to,
                            const ww_plan_options *options, bool has_heuristic) {
    assert_ok(ww_world_route_begin(planner, from, &(ww_goal){.cell = to}, 1, options, NULL));
    planner->has_weighed_heuristic = !has_heuristic;
    planner->search.expanded = has_heuristic ? 1 << 20 : 0;
    planner->search.max_cost = 600 * WW_TICK;
    uint32_t label = 0;
    ww_run_result result = WW_RUN_PAUSED;
    while (result == WW_RUN_PAUSED)
        result = ww_planner_search(planner, 256, &label);
    return result == WW_RUN_AT_GOAL ? label : 0;
}

static bool takes_last_resort(const ww_astar *search, uint32_t label) {
    while (label && !ww_label_edge(search, &search->labels.items[label]).penalties)
        label = search->labels.items[label].parent;
    return label;
}

TEST(routes_cost_the_same_with_the_estimate) {
    for (uint64_t seed = 0; seed < seed_count(6); seed++) {
        ww_world *world = random_world(NULL, seed, seed % 3 * 10);
        ww_planner *planner = planner_for(world);
        const ww_astar *search = &planner->search;
        ww_plan_options options = ww_plan_defaults();
        options.abilities = abilities_for(seed);
        ww_random random = {seed};
        for (int trip = 0; trip < 20; trip++) {
            ww_cell from = random_stand(world, &random), to = random_stand(world, &random);
            uint32_t costs[2];
            for (int has_heuristic = 0; has_heuristic < 2; has_heuristic++) {
                uint32_t label = search_once(planner, from, to, &options, has_heuristic);
                costs[has_heuristic] = label ? search->labels.items[label].cost : WW_FORBIDDEN;
            }
            require(costs[1] == costs[0], "seed %d, trip %d: %u, not %u", (int)seed, trip, costs[1],
                    costs[0]);
        }
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
}

/* Digging down two blocks first costs a little more than the leap into the pool. */
TEST(a_last_resort_that_the_estimate_counts_on_is_tried_in_time) {
    ww_cell from, to;
    ww_world *world =
        corridor_world("S..../a..../#..../#..../#..../#...G/##~##/#####/", "sandstone", &from, &to);
    ww_planner *planner = planner_for(world);
    ww_plan_options options = ww_plan_defaults();
    options.abilities.dig = true;
    uint32_t label = search_once(planner, from, to, &options, true);
    assert_true(planner->search.block_heuristic.is_active &&
                takes_last_resort(&planner->search, label));
    ww_planner_destroy(planner);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_move_costs_less_than_it_lowers_the_estimate),
        cmocka_unit_test(nor_does_any_in_real_saves),
        cmocka_unit_test(routes_cost_the_same_with_the_estimate),
        cmocka_unit_test(a_last_resort_that_the_estimate_counts_on_is_tried_in_time),
        cmocka_unit_test(the_estimate_changes_no_cost_and_spares_most_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
