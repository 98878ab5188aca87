#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "maze/inspect.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/internal/map_tools.h"
#include "wendway/level.h"

static ww_level *parse(const char *code) {
    ww_level *level;
    ww_error error;
    require(ww_level_parse(NULL, code, strlen(code), &level, NULL, &error) == WW_OK, "%s: %s", code,
            error.message);
    return level;
}

/* As a string. */
static ww_buffer code_of(const ww_level *level, ww_level_form form) {
    ww_buffer code = {0};
    ww_sink sink = ww_buffer_sink(&code);
    assert_ok(ww_level_write(level, form, sink, NULL));
    require(sink.write(sink.user, "", 1), "out of memory");
    return code;
}

static void assert_code(const ww_level *level, ww_level_form form, const char *expected) {
    ww_buffer code = code_of(level, form);
    assert_string_equal((const char *)code.bytes, expected);
    ww_buffer_release(&code);
}

static ww_level_summary summary_of(const ww_level *level) {
    ww_level_summary summary;
    assert_ok(ww_level_summarize(level, &summary, NULL));
    return summary;
}

/* Also holds the level's own summary against its cells. */
static inspection inspect_level(const ww_level *level) {
    ww_grid *grid;
    assert_ok(ww_level_to_grid(level, &grid, NULL));
    inspection found = inspect_rooms(grid);
    ww_grid_destroy(grid);

    ww_level_summary summary = summary_of(level);
    assert_int_equal(found.border_openings, 0);
    assert_int_equal(summary.passages, found.passages);
    assert_int_equal(summary.dead_ends, found.dead_ends);
    assert_int_equal(summary.route_moves, found.moves);
    assert_int_equal(summary.parts == 1, found.reached == found.rooms);
    return found;
}

/* ---- Codes ---- */

TEST(each_letter_has_its_doors) {
    ww_level *level = parse("4ABCDEFGHIJKLMNO_4");
    assert_code(level, WW_LEVEL_LONG, "N,S,E,W,SE,SW,NE,NW,NS,EW,SEW,NEW,NSW,NSE,NSEW,_,04,04");
    assert_int_equal(ww_level_doors(level, (ww_point){0, 1}), WW_DOOR_SOUTH);
    assert_int_equal(ww_level_doors(level, (ww_point){1, 0}), WW_DOOR_SOUTH | WW_DOOR_EAST);
    assert_int_equal(ww_level_doors(level, (ww_point){4, 0}), 0);
    ww_level_destroy(level);
}

TEST(any_code_survives_both_forms) {
    ww_random random = {1};
    for (int round = 0; round < 300; round++) {
        int width = 1 + (int)ww_random_below(&random, round % 10 ? 6 : 120),
            height = 1 + (int)ww_random_below(&random, 12);
        char code[1500];
        int length = sprintf(code, "%d", width);
        for (int room = 0; room < width * height; room++)
            code[length++] = "ABCDEFGHIJKLMNO_"[ww_random_below(&random, 16)];
        sprintf(code + length, "%d", height);

        ww_level *level = parse(code);
        ww_buffer long_code = code_of(level, WW_LEVEL_LONG);
        ww_level *again = parse((const char *)long_code.bytes);
        assert_code(again, WW_LEVEL_SHORT, code);
        inspect_level(again);
        ww_buffer_release(&long_code);
        ww_level_destroy(level);
        ww_level_destroy(again);
    }
}

TEST(codes_are_read_as_people_type_them) {
    static const char *const spellings[] = {"3EGJ_FA2\n",
                                            "\357\273\2773EGJ_FA2\r\n\r\n",
                                            "  3egj_fa2  ",
                                            "\"3EGJ_FA2\"",
                                            "`3EGJ_FA2`.",
                                            "3 EG J_ FA 2",
                                            "3EGJ\n_FA2\n",
                                            "03EGJ_FA02",
                                            "Level 1\n\n3EGJ_FA2\n",
                                            "Compressed code = 3EGJ_FA2",
                                            "SE,NE,EW,_,SW,N,03,02",
                                            "se, ne, ew, _, sw, n, 3, 2",
                                            "ES,EN WE,_,WS,N,03,02,",
                                            "SE;NE;EW;_;SW;N;03;02",
                                            "SE\nNE\nEW\n_\nSW\nN\n3\n2\n",
                                            "\"SE\",\"NE\",\"EW\",\"_\",\"SW\",\"N\",\"03\",\"02\"",
                                            "My level:\nSE,NE,\nEW,_,\nSW,N,\n03,02"};
    for (size_t i = 0; i < WW_COUNT(spellings); i++) {
        ww_level *level = parse(spellings[i]);
        assert_code(level, WW_LEVEL_SHORT, "3EGJ_FA2");
        ww_level_destroy(level);
    }
}

TEST(a_bad_code_is_refused_with_place_and_cause) {
    static const char *const cases[][2] = {
        {" \n", "empty"},
        {"2EGF2", "width 2 and height 2 has 4 rooms, but the code lists 3"},
        {"\n2EGZH2", "line 2, column 4: 'Z' is no room"},
        {"2EG\xc3\xa9H2", "column 4: '\xc3\xa9'"},
        {"2EGFH", "at the end of the code: the level's height is missing"},
        {"0EGFH2", "column 1: the level's width is 0"},
        {"2EGFH2\n2EGFH2", "line 2, column 1: '2EGFH2' follows"},
        {"99999999999999999999A99999999999999999999", "but the code lists 1"},
        {"SE,NE,SX,NW,02,02", "column 7: 'SX' is no room"},
        {"SE,NN,SW,NW,02,02", "column 4: 'NN'"},
        {"SE,NE,SW,NW,02", "height is missing"},
        {"SE,NE,SW,NW", "width is missing"},
        {"SE,NE,,NW,02,02", "but the code lists 3"},
    };
    for (size_t i = 0; i < WW_COUNT(cases); i++) {
        ww_level *level;
        ww_error error;
        assert_refused(ww_level_parse(NULL, cases[i][0], strlen(cases[i][0]), &level, NULL, &error),
                       &error, WW_BAD_DATA, cases[i][1]);
    }
}

/* ---- Rules ---- */

TEST(either_room_opens_a_passage_and_none_leads_off_the_map) {
    ww_level *level = parse("3L__BA_2"); /* NEW at the start; S and N lead off the map */
    assert_int_equal(ww_level_passages(level, (ww_point){0, 0}), WW_DOOR_EAST);
    assert_int_equal(ww_level_passages(level, (ww_point){1, 0}), WW_DOOR_WEST);
    ww_level_summary summary = summary_of(level);
    assert_int_equal(summary.doors_off_map, 4);
    assert_int_equal(summary.parts, 5);
    assert_int_equal(summary.route_moves, -1);
    assert_int_equal(summary.rooms_naming[0], 3);
    ww_level_destroy(level);
}

TEST(a_passage_is_set_in_both_rooms) {
    ww_level *level = parse("2C__A2");
    ww_error error;
    assert_ok(ww_level_set_passage(level, (ww_point){1, 0}, WW_DOOR_WEST, false, NULL));
    assert_ok(ww_level_set_passage(level, (ww_point){0, 1}, WW_DOOR_EAST, true, NULL));
    assert_code(level, WW_LEVEL_SHORT, "2_C_H2");
    assert_refused(ww_level_set_passage(level, (ww_point){0, 0}, WW_DOOR_NORTH, true, &error),
                   &error, WW_BAD_ARGUMENT, "off the map");
    assert_refused(ww_level_set_passage(level, (ww_point){2, 0}, WW_DOOR_WEST, true, &error),
                   &error, WW_BAD_ARGUMENT, "outside");
    assert_refused(ww_level_set_passage(level, (ww_point){0, 0}, 6, true, &error), &error,
                   WW_BAD_ARGUMENT, "one door");
    ww_level_destroy(level);
}

TEST(a_grid_of_rooms_becomes_a_level) {
    ww_level *level = parse("3C_C_B_2"), *again;
    ww_grid *grid;
    assert_ok(ww_level_to_grid(level, &grid, NULL));
    assert_ok(ww_level_from_grid(NULL, grid, &again, NULL));
    assert_code(again, WW_LEVEL_SHORT, "3C_J_FA2");
    ww_level_destroy(again);

    ww_error error;
    assert_ok(ww_grid_set_cost(grid, (ww_point){2, 2}, 1, NULL));
    assert_refused(ww_level_from_grid(NULL, grid, &again, &error), &error, WW_BAD_ARGUMENT,
                   "cell 2,2");
    ww_grid_destroy(grid);
    ww_level_destroy(level);
}

/* ---- Generating ---- */

static ww_level_summary check_generated(ww_level_options options) {
    ww_level *level;
    assert_ok(ww_level_generate(NULL, &options, &level, NULL));
    inspection found = inspect_level(level);
    assert_int_equal(found.reached, options.width * options.height);
    assert_true(found.moves >= options.min_route);
    for (int32_t i = 0; i < found.rooms; i++) {
        ww_point room = {i % (int32_t)options.width, i / (int32_t)options.width};
        assert_int_not_equal(ww_level_doors(level, room), 0);
        assert_int_equal(ww_level_doors(level, room), ww_level_passages(level, room));
    }
    ww_level_summary summary = summary_of(level);
    assert_int_equal(summary.loops, found.passages - (found.rooms - 1));
    assert_true(summary.loops <= options.loops);
    ww_level_destroy(level);
    return summary;
}

/* Until the generator says that no longer route fits. */
TEST(every_route_length_that_fits_is_reached) {
    for (int64_t size = 1; size < 49; size++) {
        ww_level_options options =
            OPTIONS(ww_level_options, .width = 1 + size % 7, .height = 1 + size / 7);
        int64_t rooms = options.width * options.height,
                walls = (options.width - 1) * (options.height - 1);
        int64_t longest = rooms - 1 - (options.width % 2 == 0 && options.height % 2 == 0);
        for (; options.min_route <= longest; options.min_route++, options.seed++) {
            options.loops = (int64_t)options.seed % (walls + 1);
            ww_level_summary summary = check_generated(options);
            if (options.min_route <= options.width + options.height - 2)
                assert_int_equal(summary.loops, options.loops);
        }
        ww_level *level;
        ww_error error;
        assert_refused(ww_level_generate(NULL, &options, &level, &error), &error, WW_BAD_ARGUMENT,
                       "`min_route`");
    }
}

TEST(large_levels_keep_long_routes_and_loops_together) {
    ww_level_options options =
        OPTIONS(ww_level_options, .width = 60, .height = 50, .loops = 100, .min_route = 1500);
    ww_level_summary summary = check_generated(options);
    assert_int_equal(summary.loops, 100);
    assert_in_range(summary.route_moves, 1500, 1501);
    options.min_route = 2998;
    check_generated(options);
}

TEST(a_seed_always_gives_the_same_level) {
    ww_level_options options = OPTIONS(ww_level_options, .width = 6, .height = 4, .loops = 2,
                                       .min_route = 16, .seed = 2027);
    ww_level *level;
    assert_ok(ww_level_generate(NULL, &options, &level, NULL));
    assert_code(level, WW_LEVEL_SHORT, "6CENGFMOHEIHCJEILKHEHDBMA4");
    ww_level_destroy(level);
}

TEST(a_survey_adds_up_the_codes_of_its_levels) {
    ww_level_options options =
        OPTIONS(ww_level_options, .width = 3, .height = 120, .loops = 9, .seed = 40);
    ww_level_survey survey;
    assert_ok(ww_level_survey_seeds(NULL, &options, 7, &survey, NULL));
    for (; options.seed < 47; options.seed++) {
        ww_level *level;
        assert_ok(ww_level_generate(NULL, &options, &level, NULL));
        ww_buffer brief = code_of(level, WW_LEVEL_SHORT), full = code_of(level, WW_LEVEL_LONG);
        survey.short_characters -= (int64_t)brief.size - 1;
        survey.long_characters -= (int64_t)full.size - 1;
        for (size_t i = 0; i < full.size; i++)
            survey.commas -= full.bytes[i] == ',';
        for (unsigned doors = 0; doors < WW_DOOR_SETS; doors++)
            for (size_t i = 0; i < brief.size; i++)
                survey.rooms_naming[doors] -= brief.bytes[i] == (uint8_t)ww_doors_letter(doors);
        ww_buffer_release(&brief);
        ww_buffer_release(&full);
        ww_level_destroy(level);
    }
    assert_memory_equal(&survey, (&(ww_level_survey){.levels = 7, .rooms = 7 * 360}),
                        sizeof survey);
}

TEST(bad_options_are_refused) {
    static const struct {
        ww_level_options options;
        ww_status status;
        const char *words;
    } cases[] = {
        {{.width = 1, .height = 1}, WW_BAD_ARGUMENT, "2 or more rooms"},
        {{.width = -1, .height = -2}, WW_BAD_ARGUMENT, "1 or more"},
        {{.width = 3, .height = 3, .loops = 5}, WW_BAD_ARGUMENT, "0 to 4 loops"},
        {{.width = 5000, .height = 5000}, WW_TOO_LARGE, "limit"},
    };
    for (size_t i = 0; i < WW_COUNT(cases); i++) {
        ww_level *level;
        ww_error error;
        ww_level_options options = cases[i].options;
        options.layout = WW_LAYOUT(ww_level_options);
        assert_refused(ww_level_generate(NULL, &options, &level, &error), &error, cases[i].status,
                       cases[i].words);
    }
}

TEST(generating_can_be_cancelled) {
    for (int calls = 1; calls < 4; calls++) {
        int calls_left = calls;
        ww_level_options options =
            OPTIONS(ww_level_options, .width = 30, .height = 30, .min_route = 800,
                    .progress = {cancel_after, &calls_left});
        ww_level_survey survey;
        assert_int_equal(ww_level_survey_seeds(NULL, &options, 2, &survey, NULL), WW_CANCELLED);
    }
}

static ww_status use_levels(const ww_host *host, void *context) {
    ww_level_options options =
        OPTIONS(ww_level_options, .width = 9, .height = 9, .loops = 3, .min_route = 60);
    ww_level *made = NULL, *parsed = NULL, *copied = NULL;
    ww_grid *grid = NULL;
    ww_level_summary summary;
    ww_status status = ww_level_generate(host, &options, &made, NULL);
    status = status ? status : ww_level_summarize(made, &summary, NULL);
    status = status ? status : ww_level_to_grid(made, &grid, NULL);
    status = status ? status : ww_level_from_grid(host, grid, &copied, NULL);
    status = status ? status : ww_level_parse(host, context, strlen(context), &parsed, NULL, NULL);
    ww_level_destroy(made);
    ww_level_destroy(parsed);
    ww_level_destroy(copied);
    ww_grid_destroy(grid);
    return status;
}

TEST(running_out_of_memory_is_a_status) {
    fail_each_allocation(use_levels, "2EGFH2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_letter_has_its_doors),
        cmocka_unit_test(any_code_survives_both_forms),
        cmocka_unit_test(codes_are_read_as_people_type_them),
        cmocka_unit_test(a_bad_code_is_refused_with_place_and_cause),
        cmocka_unit_test(either_room_opens_a_passage_and_none_leads_off_the_map),
        cmocka_unit_test(a_passage_is_set_in_both_rooms),
        cmocka_unit_test(a_grid_of_rooms_becomes_a_level),
        cmocka_unit_test(every_route_length_that_fits_is_reached),
        cmocka_unit_test(large_levels_keep_long_routes_and_loops_together),
        cmocka_unit_test(a_seed_always_gives_the_same_level),
        cmocka_unit_test(a_survey_adds_up_the_codes_of_its_levels),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(generating_can_be_cancelled),
        cmocka_unit_test(running_out_of_memory_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
