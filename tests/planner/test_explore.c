/* A player who sees only the chunks round it, and goes wherever each answer leads. */
#include "planner/field_day.h"
#include "voxel/plan/explore.h"
#include "voxel/world/chunk.h"

enum { VIEW = 2, MOST_LEGS = 400 };

/* A floor of bedrock, with walls 3 high on it. */
typedef struct terrain {
    const char *wall;
    size_t count;
    ww_box walls[4];
} terrain;

typedef struct trip_log {
    ww_outcome outcome;
    double ticks;
    int dug;
} trip_log;

static void reveal(ww_world *world, const terrain *land, ww_cell centre) {
    for (int32_t z = (centre.z >> 4) - VIEW; z <= (centre.z >> 4) + VIEW; z++)
        for (int32_t x = (centre.x >> 4) - VIEW; x <= (centre.x >> 4) + VIEW; x++) {
            ww_box chunk = ww_sections_box((ww_cell){x, 0, z}, 1);
            if (ww_world_block(world, chunk.min) != WW_BLOCK_UNKNOWN)
                continue;
            ww_section_blocks floor = {&(ww_block){named("bedrock")}, 1, NULL};
            assert_ok(ww_world_set_section(world, (ww_cell){x, -1, z}, &floor, NULL));
            for (size_t i = 0; i < land->count; i++) {
                ww_box part = ww_box_overlap(chunk, land->walls[i]);
                if (!ww_box_is_empty(part))
                    stage_fill(world, part.min, part.max, land->wall);
            }
        }
}

static trip_log explore_for(const terrain *land, ww_goal goal, bool dig) {
    ww_world *world = NULL;
    assert_ok(ww_world_create(NULL, WW_SURROUND_UNKNOWN, &world, NULL));
    ww_planner *planner = planner_for(world);
    ww_plan_options options = ww_plan_defaults();
    options.explore_radius = 200;
    options.abilities.dig = options.work_last = dig;
    trip_log result = {WW_UNLOADED, 0, 0};
    ww_cell at = origin;
    for (int leg = 0; result.outcome == WW_UNLOADED; leg++) {
        require(leg < MOST_LEGS, "still exploring, at %d,%d", at.x, at.z);
        reveal(world, land, at);
        ww_plan plan;
        ww_explorer_continue_trip(planner, leg > 0);
        assert_ok(ww_world_route(planner, at, &goal, 1, &options, &plan, NULL));
        result.outcome = plan.outcome;
        result.ticks += plan.count ? plan.cost : 0;
        for (size_t i = 0; i < plan.count; i++) {
            at = plan.steps[i].cell;
            for (int j = 0; j < plan.steps[i].dig_count; j++, result.dug++)
                stage_set(world, plan.steps[i].dig[j], "air");
        }
    }
    ww_planner_destroy(planner);
    ww_world_destroy(world);
    return result;
}

static trip_log explore(const terrain *land, ww_cell goal, bool dig) {
    return explore_for(land, (ww_goal){.cell = goal}, dig);
}

static double blocks_sprinted(trip_log trip) {
    return trip.ticks * 5.612 / 20;
}

static void open_ground_is_crossed_without_a_detour(void **state) {
    (void)state;
    trip_log trip = explore(&(terrain){0}, (ww_cell){180, 0, 60}, true);
    assert_int_equal(trip.outcome, WW_FOUND);
    assert_near(blocks_sprinted(trip), 205, 3);
}

static void a_wall_wider_than_the_view_is_gone_round(void **state) {
    (void)state;
    terrain wall = {"bedrock", 1, {{{10, 0, -120}, {10, 2, 120}}}};
    for (int variant = 0; variant < 4; variant++) {
        trip_log trip = explore(&wall, (ww_cell){variant & 1 ? 20 : 90, 0, 0}, variant & 2);
        assert_int_equal(trip.outcome, WW_FOUND);
        require(blocks_sprinted(trip) < 700, "%.0f blocks", blocks_sprinted(trip));
    }
}

static void a_bay_is_left_by_its_mouth(void **state) {
    (void)state;
    terrain bay = {
        "bedrock",
        3,
        {{{10, 0, -50}, {10, 2, 50}}, {{-90, 0, -50}, {10, 2, -50}}, {{-90, 0, 50}, {10, 2, 50}}}};
    trip_log trip = explore(&bay, (ww_cell){80, 0, 0}, false);
    assert_int_equal(trip.outcome, WW_FOUND);
    require(blocks_sprinted(trip) < 900, "%.0f blocks", blocks_sprinted(trip));
}

static void a_wall_that_can_be_dug_is_not_followed(void **state) {
    (void)state;
    terrain wall = {"dirt", 1, {{{10, 0, -9999}, {10, 2, 9999}}}};
    trip_log trip = explore(&wall, (ww_cell){90, 0, 0}, true);
    assert_true(trip.outcome == WW_FOUND && trip.dug > 0 && blocks_sprinted(trip) < 130);
}

static void a_tunnel_into_the_unknown_is_passed_over_for_open_ground(void **state) {
    (void)state;
    terrain hill = {
        "stone",
        3,
        {{{20, 0, -20}, {70, 9, -1}}, {{20, 0, 1}, {70, 9, 20}}, {{20, 2, 0}, {70, 9, 0}}}};
    ww_world *world = NULL;
    assert_ok(ww_world_create(NULL, WW_SURROUND_UNKNOWN, &world, NULL));
    reveal(world, &hill, origin);
    field_day day = {world, planner_for(world), ww_plan_defaults()};
    day.options.explore_radius = 300;
    ww_plan plan = go(&day, 200, 0, 0);
    assert_true(plan.outcome == WW_UNLOADED && plan.steps[plan.count - 1].cell.z != 0);
    close_field(&day);
}

static terrain pen_round(int32_t x, int32_t reach) {
    return (terrain){"bedrock",
                     4,
                     {{{x - reach, 0, -reach}, {x - reach, 2, reach}},
                      {{x + reach, 0, -reach}, {x + reach, 2, reach}},
                      {{x - reach, 0, -reach}, {x + reach, 2, -reach}},
                      {{x - reach, 0, reach}, {x + reach, 2, reach}}}};
}

static void exploring_ends_once_either_end_is_seen_to_be_shut_in(void **state) {
    (void)state;
    terrain pens[] = {pen_round(0, 60), pen_round(100, 60), pen_round(100, 3)};
    for (size_t i = 0; i < WW_COUNT(pens); i++) {
        trip_log trip = explore(&pens[i], (ww_cell){100, 0, 0}, false);
        assert_int_equal(trip.outcome, WW_UNREACHABLE);
        require(blocks_sprinted(trip) < (i == 2 ? 110 : 1200), "%zu: %.0f", i,
                blocks_sprinted(trip));
    }
}

static void or_when_the_radius_is_used_up(void **state) {
    (void)state;
    terrain wall = {"bedrock", 1, {{{10, 0, -9999}, {10, 2, 9999}}}};
    assert_int_equal(explore(&wall, (ww_cell){90, 0, 0}, false).outcome, WW_UNREACHABLE);
}

/* A custom goal that is met in a box. */
static double blocks_to_box(void *user, ww_cell cell) {
    const ww_box *box = user;
    return hypot(hypot(WW_MAX(WW_MAX(box->min.x - cell.x, cell.x - box->max.x), 0),
                       WW_MAX(WW_MAX(box->min.z - cell.z, cell.z - box->max.z), 0)),
                 WW_MAX(WW_MAX(box->min.y - cell.y, cell.y - box->max.y), 0));
}

static bool is_in_box(void *user, ww_cell cell) {
    return blocks_to_box(user, cell) == 0;
}

static ww_goal goal_in(ww_box *box) {
    return (ww_goal){
        .kind = WW_GOAL_CUSTOM, .reached = is_in_box, .estimate = blocks_to_box, .user = box};
}

static void a_custom_goal_is_explored_toward_by_its_estimate(void **state) {
    (void)state;
    terrain wall = {"bedrock", 1, {{{10, 0, -120}, {10, 2, 120}}}};
    ww_box boxes[] = {
        {{20, 0, 0}, {20, 0, 0}}, {{300, 0, 9}, {300, 0, 9}}, {{30, 0, -9999}, {9999, 9, 9999}}};
    for (size_t i = 0; i < WW_COUNT(boxes); i++) {
        trip_log trip = explore_for(&wall, goal_in(&boxes[i]), false);
        assert_int_equal(trip.outcome, WW_FOUND);
        require(blocks_sprinted(trip) < 700 + boxes[i].min.x, "%zu: %.0f", i,
                blocks_sprinted(trip));
    }
}

static void and_given_up_at_once_if_it_is_walled_in_or_has_no_estimate(void **state) {
    (void)state;
    terrain pen = pen_round(20, 6);
    ww_goal goal = goal_in(&(ww_box){{20, 0, 0}, {20, 0, 0}});
    for (int variant = 0; variant < 2; variant++, goal.estimate = NULL) {
        trip_log trip = explore_for(&pen, goal, false);
        assert_true(trip.outcome == WW_UNREACHABLE && trip.ticks == 0);
    }
}

static void a_height_is_looked_for_on_every_side_within_the_radius(void **state) {
    (void)state;
    ww_box above = {{-9999, 1, -9999}, {9999, 9, 9999}};
    ww_goal goals[] = {{.kind = WW_GOAL_LEVEL, .cell.y = 1}, goal_in(&above)};
    for (size_t i = 0; i < WW_COUNT(goals); i++) {
        terrain mound = {"bedrock", 1, {{{-110, 0, 90}, {-110, 0, 90}}}};
        assert_int_equal(explore_for(&mound, goals[i], false).outcome, WW_FOUND);
    }
    assert_int_equal(explore_for(&(terrain){0}, goals[0], false).outcome, WW_UNREACHABLE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_ground_is_crossed_without_a_detour),
        cmocka_unit_test(a_wall_wider_than_the_view_is_gone_round),
        cmocka_unit_test(a_bay_is_left_by_its_mouth),
        cmocka_unit_test(a_wall_that_can_be_dug_is_not_followed),
        cmocka_unit_test(a_tunnel_into_the_unknown_is_passed_over_for_open_ground),
        cmocka_unit_test(exploring_ends_once_either_end_is_seen_to_be_shut_in),
        cmocka_unit_test(or_when_the_radius_is_used_up),
        cmocka_unit_test(a_custom_goal_is_explored_toward_by_its_estimate),
        cmocka_unit_test(and_given_up_at_once_if_it_is_walled_in_or_has_no_estimate),
        cmocka_unit_test(a_height_is_looked_for_on_every_side_within_the_radius),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
