/* Routes that dig and place, against plain references. WENDWAY_SEEDS runs more of them. */
#include <math.h>
#include <string.h>

#include "base/heap.h"
#include "planner/field_day.h"
#include "voxel/moves/dig_and_place.h"
#include "voxel/plan/cell_table.h"
#include "voxel/plan/cost_model.h"

static const ww_tool pickaxe = {WW_TOOL_PICKAXE, 2, 6, 0};

static ww_plan_options options_for(uint64_t seed) {
    ww_plan_options options = ww_plan_defaults();
    options.abilities.doors = false;
    options.abilities.dig = seed % 5 != 4;
    options.abilities.place = seed % 5 < 2 ? 0 : (int32_t)(1 + seed % 3);
    options.abilities.tools = &pickaxe;
    options.abilities.tool_count = seed % 2;
    return options;
}

/* ---- Dijkstra's search over whole states: a cell, and every block that has been changed ---- */

enum { MOST_CHANGES = 16, MOST_STATES = 12000 };

typedef struct whole_state {
    ww_cell cell;
    int32_t placed;
    size_t count;
    ww_change changes[MOST_CHANGES]; /* the latest first */
} whole_state;

static ww_cell key_of(const whole_state *state) {
    uint64_t hash = 0;
    for (size_t i = 0; i < state->count; i++) {
        ww_change change = state->changes[i];
        hash += ww_mix((uint64_t)(change.cell.x + 99) << 32 | (uint64_t)(change.cell.y + 99) << 16 |
                       (uint64_t)(change.cell.z + 99) << 2 | change.kind);
    }
    return (ww_cell){(int32_t)hash, state->cell.x * 256 + state->cell.y * 16 + state->cell.z,
                     (int32_t)(hash >> 32)};
}

static bool wants_all(void *user, ww_cell end, uint32_t cost) {
    return (void)user, (void)end, (void)cost, true;
}

static ww_overlay list_all_moves(const ww_world *world, ww_cost_model *model,
                                 const whole_state *state, ww_successors *moves) {
    ww_overlay overlay = ww_overlay_of(world);
    overlay.earlier = state->changes;
    overlay.earlier_count = state->count;
    overlay.filter = UINT64_MAX;
    ww_graph_reader reader = ww_graph_reader_of(world);
    ww_patch patch = ww_patch_at(state->cell);
    ww_dig_place_context context = {{&reader, &patch, state->cell, &overlay},
                                    &overlay,
                                    ww_dig_rules_of(model),
                                    wants_all,
                                    NULL};
    ww_list_moves(&overlay, state->cell, moves);
    ww_add_dig_place_moves(
        &context, ww_work_allowed(&model->abilities, state->placed < model->abilities.place),
        moves);
    return overlay;
}

static whole_state after(whole_state state, const ww_successor *move) {
    state.cell = ww_edge_end(state.cell, move->edge);
    state.placed += ww_places_block(&move->changes);
    for (int i = 0; i < move->changes.count; i++) {
        memmove(state.changes + 1, state.changes, state.count++ * sizeof(ww_change));
        state.changes[0] = move->changes.items[i];
    }
    return state;
}

/* The least cost if it is at most `limit`, else infinity; NaN if there are too many states. */
static double least_cost(const ww_world *world, ww_cell from, ww_cell to,
                         const ww_abilities *abilities, double limit, size_t most_states) {
    static whole_state states[MOST_STATES];
    ww_cost_model model;
    assert_ok(ww_cost_model_make(abilities, &model, NULL));
    ww_allocator allocator = {0};
    ww_cell_table costs = {0}; /* plus 1 */
    ww_heap heap = {0};
    size_t count = 1;
    double least = INFINITY;
    states[0] = (whole_state){.cell = from};
    assert_true(ww_heap_push(&allocator, &heap, 0, 0));
    while (heap.count && isinf(least)) {
        ww_heap_entry entry = ww_heap_pop(&heap);
        const whole_state *state = &states[entry.value];
        if (ww_same_cell(state->cell, to))
            least = (double)entry.key / WW_TICK;
        ww_successors moves;
        ww_overlay overlay = list_all_moves(world, &model, state, &moves);
        for (int i = 0; i < moves.count && isinf(least); i++) {
            uint64_t cost =
                entry.key + ww_move_cost(&model, &overlay, state->cell, &moves.items[i]);
            if (cost >= WW_FORBIDDEN || (double)cost > limit * WW_TICK)
                continue;
            if (count == most_states || state->count + WW_MAX_CHANGES > MOST_CHANGES) {
                least = NAN;
                break;
            }
            states[count] = after(*state, &moves.items[i]);
            if (ww_cell_table_get(&costs, key_of(&states[count])) - 1 > cost)
                assert_true(ww_cell_table_set(&allocator, &costs, key_of(&states[count]),
                                              (uint32_t)cost + 1) &&
                            ww_heap_push(&allocator, &heap, cost, count++));
        }
    }
    ww_release(&allocator, heap.items);
    ww_release(&allocator, costs.entries);
    return least;
}

/* Rock of several kinds with holes in it, inside a shell of bedrock. */
static ww_world *small_mine(ww_random *random, ww_cell *from, ww_cell *to) {
    static const char *const kinds[] = {"air",   "air",  "air",    "stone",  "stone",
                                        "stone", "dirt", "gravel", "bedrock"};
    ww_world *world = stage_with_floor(0);
    stage_fill(world, (ww_cell){-1, -1, -1}, (ww_cell){4, 6, 3}, "bedrock");
    for (int32_t i = 0; i < 4 * 6 * 3; i++) {
        ww_cell cell = {i % 4, i / 12, i / 4 % 3};
        const char *kind = kinds[ww_random_below(random, WW_COUNT(kinds))];
        bool would_fall = ww_world_block(world, ww_cell_above(cell, -1)) == WW_BLOCK_AIR;
        stage_set(world, cell, would_fall && !strcmp(kind, "gravel") ? "air" : kind);
    }
    *from = (ww_cell){0, 1 + (int32_t)ww_random_below(random, 3), 1};
    stage_set(world, ww_cell_above(*from, -1), "stone");
    stage_fill(world, *from, ww_cell_above(*from, 1), "air");
    stage_set(world, ww_cell_above(*from, 2), "stone");
    *to = (ww_cell){(int32_t)ww_random_below(random, 4), (int32_t)ww_random_below(random, 5),
                    (int32_t)ww_random_below(random, 3)};
    return world;
}

typedef struct tally {
    size_t proved, unproved, unreachable, undecided, wrong;
} tally;

static void compare_in_small_mine(uint64_t seed, size_t most_states, tally *count) {
    ww_random random = {seed};
    ww_cell from, to;
    ww_world *world = small_mine(&random, &from, &to);
    ww_planner *planner = planner_for(world);
    ww_plan_options options = options_for(seed);
    options.nearest = true;
    ww_plan plan = plan_to(planner, from, to, &options);
    bool found = plan.outcome == WW_FOUND, is_unreachable = plan.outcome == WW_UNREACHABLE;
    double cost = found ? plan.cost : INFINITY;
    double least = found || is_unreachable
                       ? least_cost(world, from, to, &options.abilities, cost, most_states)
                       : NAN;
    if (!isnan(least) && (plan.optimal || is_unreachable ? least != cost : least > cost)) {
        print_error("seed %d: %g, not %g: %s\n", (int)seed, cost, least, moves_of(&plan));
        count->wrong++;
    }
    count->proved += plan.optimal && !isnan(least);
    count->unproved += found && !plan.optimal;
    count->unreachable += is_unreachable && !isnan(least);
    count->undecided += plan.outcome == WW_BUDGET;
    ww_planner_destroy(planner);
    ww_world_destroy(world);
}

TEST(what_is_proved_cheapest_or_unreachable_is_so) {
    tally count = {0};
    for (uint64_t seed = 1; seed <= seed_count(40); seed++)
        compare_in_small_mine(seed, seed <= 40 ? MOST_STATES / 20 : MOST_STATES / 4, &count);
    assert_int_equal(count.wrong, 0);
    assert_true(count.proved >= 8 && count.unproved <= count.proved / 4);
    assert_true(count.unreachable >= 4 && count.undecided <= count.unreachable / 4);
}

/* In the first two mines every route needs room that an earlier move has cleared, and in the others
 * the cheapest does. */
TEST(a_route_through_a_tight_place_may_use_earlier_digging) {
    static const uint64_t mines[] = {21, 81, 411, 422};
    tally count = {0};
    for (size_t i = 0; i < WW_COUNT(mines); i++)
        compare_in_small_mine(mines[i], MOST_STATES, &count);
    assert_true(count.wrong == 0 && count.proved == WW_COUNT(mines));
}

/* ---- The dig grid against the shapes of the blocks ---- */

static double costs_nothing(void *user, ww_cell cell, ww_block block) {
    return (void)user, (void)cell, (void)block, 0;
}

static void scatter(ww_world *world, ww_random *random) {
    static const char *const kinds[] = {"gravel", "sand", "dirt", "oak_log", "oak_planks", "air"};
    for (int i = 0; i < 300; i++) {
        ww_cell cell = ww_cell_above(random_stand(world, random), i % 7 - 4);
        if (cell.y > random_bounds.min.y)
            stage_set(world, cell, kinds[ww_random_below(random, WW_COUNT(kinds))]);
    }
}

/* A caller's cost for digging turns the grid off. */
TEST(the_dig_grid_changes_no_cost) {
    size_t compared = 0;
    for (uint64_t seed = 0; seed < seed_count(24); seed++) {
        ww_world *world = random_world(NULL, seed, seed % 3 * 3);
        ww_planner *planner = planner_for(world);
        ww_random random = {seed};
        scatter(world, &random);
        for (int query = 0; query < 3; query++) {
            ww_plan_options options = options_for(seed);
            ww_cell from = random_stand(world, &random);
            ww_cell to =
                ww_cell_above(random_stand(world, &random), options.abilities.dig ? -query : 0);
            options.nearest = !ww_world_can_stand(world, to, NULL) && !options.abilities.dig;
            options.max_nodes = 3000;
            ww_plan quick = plan_to(planner, from, to, &options);
            options.abilities.extra.dig = costs_nothing;
            ww_plan plain = plan_to(planner, from, to, &options);
            bool both_proved = quick.optimal && plain.optimal;
            bool both_ended = quick.outcome != WW_BUDGET && plain.outcome != WW_BUDGET;
            require((!both_ended || quick.outcome == plain.outcome) &&
                        (!both_proved || quick.cost == plain.cost),
                    "seed %d, query %d: %g, not %g: %s", (int)seed, query, quick.cost, plain.cost,
                    moves_of(&plain));
            compared += both_proved;
        }
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
    assert_true(compared >= 20);
}

/* ---- Named blocks ---- */

static bool is_beside_ore(void *world, ww_cell cell) {
    return ww_goal_is_met(world, &(ww_goal){WW_GOAL_BLOCK, .block = named("gold_ore")}, cell);
}

/* A custom goal is searched for with no scan of palettes, and no estimate. */
TEST(finding_the_named_blocks_first_changes_no_cost) {
    size_t compared = 0;
    for (uint64_t seed = 0; seed < seed_count(16); seed++) {
        ww_world *world = random_world(NULL, seed, 0);
        ww_planner *planner = planner_for(world);
        ww_random random = {seed};
        for (int i = 0; i < (seed % 2 ? 100 : 3); i++) {
            ww_cell cell = random_stand(world, &random);
            cell.y = WW_MAX(WW_MIN(cell.y - 3, -4), random_bounds.min.y + 1);
            stage_set(world, cell, "gold_ore");
        }
        ww_plan_options options = options_for(seed / 2 % 2);
        ww_cell from = random_stand(world, &random);
        const ww_goal goals[] = {{WW_GOAL_BLOCK, .block = named("gold_ore")},
                                 {WW_GOAL_CUSTOM, .reached = is_beside_ore, .user = world}};
        ww_plan plans[2];
        for (int i = 0; i < 2; i++)
            assert_ok(ww_world_route(planner, from, &goals[i], 1, &options, &plans[i], NULL));
        require(plans[0].cost == plans[1].cost, "seed %d: %g, not %g", (int)seed, plans[0].cost,
                plans[1].cost);
        compared += plans[0].optimal;
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
    assert_true(compared >= 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_proved_cheapest_or_unreachable_is_so),
        cmocka_unit_test(a_route_through_a_tight_place_may_use_earlier_digging),
        cmocka_unit_test(the_dig_grid_changes_no_cost),
        cmocka_unit_test(finding_the_named_blocks_first_changes_no_cost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
