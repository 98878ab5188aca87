/* The public scenes, courses and saves. */
#include <stdio.h>
#include <string.h>

#include "planner/dijkstra.h"
#include "wendway/host.h"
#include "wendway/saves.h"

enum { MOST_FIELDS = 6 };

static FILE *open_table(const char *path) {
    FILE *table = fopen(data_path(path), "r");
    char header[256];
    require(table && fgets(header, sizeof header, table), "cannot read %s", path);
    return table;
}

/* The fields last until the next call. */
static bool read_row(FILE *table, char *fields[MOST_FIELDS]) {
    static char line[512];
    char *rest = fgets(line, sizeof line, table);
    bool has_row = rest;
    for (int i = 0; i < MOST_FIELDS; i++)
        fields[i] = rest ? strsep(&rest, "\t\n") : "";
    return has_row;
}

static ww_cell cell_from(char *text) {
    int32_t x = (int32_t)strtol(text, &text, 10), y = (int32_t)strtol(text + 1, &text, 10);
    return (ww_cell){x, y, (int32_t)strtol(text + 1, NULL, 10)};
}

/* No report's route may swing a door, set anything off, trample, or linger in fire. */
static void expect_no_harm(const ww_world *world, const ww_plan *plan, const char *name) {
    int burning = 0;
    for (size_t i = 1; i < plan->count; i++) {
        const ww_step *step = &plan->steps[i];
        uint32_t traits = ww_block_form_of(ww_world_block(world, step->cell))->traits;
        bool lands = step->move != WW_MOVE_WALK && step->move != WW_MOVE_STEP;
        burning += (traits & WW_TRAIT_HURTS) != 0;
        require(burning <= 1 && !(lands && (traits & WW_TRAIT_TRAMPLED)) &&
                    (strstr(name, "door") ? !step->use_count : !(traits & WW_TRAIT_TRIGGER)),
                "%s: %s", name, moves_of(plan));
    }
}

static void check_case(const char *folder, char *const row[MOST_FIELDS]) {
    ww_world *world = open_public_world(folder, row[0]);
    ww_cell from = cell_from(row[1]), to = cell_from(row[2]);
    ww_plan_options options = ww_plan_defaults();
    options.abilities.creative = strstr(row[3], "creative");
    options.abilities.gap_jumps = !strstr(row[3], "--no-gap-jumps");
    double cost = 0;
    for (int turn = 0; turn < 4; turn++) {
        ww_planner *planner = planner_for(world);
        ww_plan plan = plan_to(planner, from, to, &options);
        require(!strcmp(ww_outcome_name(plan.outcome), row[4]) && (!turn || plan.cost == cost),
                "%s, turn %d: %s", row[0], turn, moves_of(&plan));
        if (!strcmp(folder, "reports"))
            expect_no_harm(world, &plan, row[0]);
        else
            assert_int_equal(strstr(moves_of(&plan), "use-") != NULL,
                             strstr(row[5], "opens the") != NULL);
        assert_false(strstr(row[5], "needs no jump") && strstr(moves_of(&plan), "jump"));
        cost = plan.cost;
        ww_planner_destroy(planner);
        turn_scene(&world, &from, &to);
    }
    ww_world_destroy(world);
}

static void check_cases(const char *folder, const char *path, int least) {
    FILE *table = open_table(path);
    int count = 0;
    for (char *row[MOST_FIELDS]; read_row(table, row); count++)
        if (!strstr(row[3], "--dig"))
            check_case(folder, row);
    fclose(table);
    assert_true(count >= least);
}

TEST(scenes_hold_turned_all_four_ways) {
    check_cases("scenes", "minecraft/scenes/cases.tsv", 40);
}

TEST(courses_hold_turned_all_four_ways) {
    check_cases("courses", "minecraft/courses/cases.tsv", 25);
}

TEST(reports_hold_turned_all_four_ways) {
    check_cases("reports", "minecraft/reports/cases.tsv", 20);
}

static void expect_dijkstras_cost(const ww_world *world, const ww_plan *plan) {
    /* No route of this cost leaves the box. */
    int32_t reach = (int32_t)(plan->cost / 3.5 / 2) + 2;
    ww_cell from = plan->steps[0].cell, to = plan->steps[plan->count - 1].cell;
    ww_cell middle = {(from.x + to.x) / 2, 0, (from.z + to.z) / 2};
    ww_box bounds = {{middle.x - reach, 0, middle.z - reach},
                     {middle.x + reach, 140, middle.z + reach}};
    ww_abilities abilities = ww_abilities_defaults();
    reference_costs *costs = dijkstra_from(world, bounds, from, &abilities);
    assert_true(reference_cost(costs, to) == plan->cost);
    free(costs);
}

TEST(routes_cross_real_terrain) {
    FILE *table = open_table("minecraft/worlds/routes.tsv");
    int count = 0;
    for (char *row[MOST_FIELDS]; read_row(table, row); count++) {
        ww_world *world = open_public_world("worlds", row[0]);
        ww_planner *planner = planner_for(world);
        ww_plan plan = plan_to(planner, cell_from(row[3]), cell_from(row[4]), NULL);
        require(plan.outcome == WW_FOUND, "%s, row %d: %s", row[0], count, moves_of(&plan));
        if (!strcmp(row[2], "d30"))
            expect_dijkstras_cost(world, &plan);
        ww_planner_destroy(planner);
        ww_world_destroy(world);
    }
    fclose(table);
    assert_true(count >= 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenes_hold_turned_all_four_ways),
        cmocka_unit_test(courses_hold_turned_all_four_ways),
        cmocka_unit_test(reports_hold_turned_all_four_ways),
        cmocka_unit_test(routes_cross_real_terrain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
