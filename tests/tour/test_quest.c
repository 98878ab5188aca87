/* Quests: the solver against a search over every state of the game, the generator, and the text. */
#include <string.h>

#include "base/heap.h"
#include "base/random.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/quest.h"

static ww_quest *read_text(const char *text) {
    ww_quest *quest = NULL;
    ww_error error;
    require(ww_quest_read(NULL, text, strlen(text), &quest, &error) == WW_OK, "%s", error.message);
    return quest;
}

/* ---- The rules, written out plainly ---- */

typedef struct knight {
    int32_t cell;
    bool powered, slain;
    uint32_t saved; /* a bit for each princess */
} knight;

typedef struct rules {
    ww_quest_summary facts;
    const char *letters;
    uint32_t princess_bit[400];
} rules;

static rules rules_of(const ww_quest *quest) {
    rules game = {ww_quest_summarize(quest), ww_quest_letters(quest), {0}};
    for (int32_t cell = 0, count = 0; cell < game.facts.width * game.facts.height; cell++)
        if (game.letters[cell] == 'P')
            game.princess_bit[cell] = 1U << count++;
    return game;
}

static knight arrive(const rules *game, knight who, int32_t cell, int64_t time) {
    who.cell = cell;
    who.powered |= game->letters[cell] == 'G';
    who.slain |= game->letters[cell] == 'D' && time <= game->facts.wake;
    who.saved |= who.slain ? game->princess_bit[cell] : 0;
    return who;
}

static int walking_cost(const rules *game, int32_t cell) {
    return game->letters[cell] == 'H' ? 2 : 1;
}

/* -1 if the move is not allowed. */
static int move_cost(const rules *game, knight who, int32_t to) {
    char letter = game->letters[to];
    int32_t width = game->facts.width;
    if (who.powered && letter <= '9' && letter == game->letters[who.cell])
        return 0;
    bool adjacent = abs(to % width - who.cell % width) + abs(to / width - who.cell / width) == 1;
    return adjacent && letter != 'N' ? walking_cost(game, to) : -1;
}

static bool has_won(const rules *game, knight who) {
    return who.slain && who.saved + 1 == 1U << game->facts.princesses;
}

/* Dijkstra's algorithm over the whole game. -1 if it cannot be won. */
static int64_t least_time(const rules *game) {
    uint32_t cells = (uint32_t)(game->facts.width * game->facts.height);
    bool *done = calloc((size_t)cells * 4 << game->facts.princesses, sizeof *done);
    require(done, "out of memory");
    ww_allocator allocator = {0};
    ww_heap heap = {0};
    int64_t best = -1;
    ww_heap_push(&allocator, &heap, (uint64_t)walking_cost(game, 0), 0);
    while (heap.count && best < 0) {
        ww_heap_entry next = ww_heap_pop(&heap);
        uint32_t deeds = (uint32_t)(next.value / cells);
        knight who = arrive(game, (knight){0, deeds & 1, deeds & 2, deeds >> 2},
                            (int32_t)(next.value % cells), (int64_t)next.key);
        uint64_t base = (uint64_t)cells * (who.powered + 2U * who.slain + 4 * who.saved);
        best = has_won(game, who) ? (int64_t)next.key : -1;
        if (done[base + (uint64_t)who.cell])
            continue;
        done[base + (uint64_t)who.cell] = true;
        for (uint32_t to = 0; to < cells; to++) {
            int cost = move_cost(game, who, (int32_t)to);
            if (cost >= 0)
                ww_heap_push(&allocator, &heap, next.key + (uint64_t)cost, base + to);
        }
    }
    free(heap.items);
    free(done);
    return best;
}

static void replay(const rules *game, const ww_quest_solution *solution) {
    assert_true(solution->path[0].x == 0 && solution->path[0].y == 0);
    knight who = {0};
    int64_t time = 0;
    size_t leg = 0;
    for (size_t place = 0; place < solution->path_count; place++) {
        assert_false(has_won(game, who));
        int32_t cell = solution->path[place].y * game->facts.width + solution->path[place].x;
        int cost = place ? move_cost(game, who, cell) : walking_cost(game, 0);
        assert_true(cost >= 0);
        knight was = who;
        who = arrive(game, who, cell, time += cost);
        assert_true(who.slain == was.slain || time == solution->dragon_time);
        bool ends_leg = leg < solution->leg_count && solution->legs[leg].end == place;
        assert_true(ends_leg || (who.slain == was.slain && who.saved == was.saved));
        if (ends_leg) {
            assert_int_equal(solution->legs[leg].letter, game->letters[cell]);
            assert_int_equal(solution->legs[leg++].time, time);
        }
    }
    assert_true(has_won(game, who) && time == solution->time && leg == solution->leg_count);
}

/* ---- Solving ---- */

static ww_quest *random_quest(uint64_t seed) {
    static const char *const alphabets[] = {"CCCHHN", "CCHHHNN01G", "CHHHHHHHHHN00112G",
                                            "CCCHHHHHHHHHHHHHHNNN0000G"};
    ww_random random = {seed};
    uint32_t width = 1 + ww_random_below(&random, 9), height = 1 + ww_random_below(&random, 6);
    const char *alphabet = alphabets[seed % 4];
    char letters[64] = {0};
    for (uint32_t cell = 0; cell < width * height; cell++)
        letters[cell] = alphabet[ww_random_below(&random, (uint32_t)strlen(alphabet))];
    letters[0] = letters[0] == 'N' ? 'H' : letters[0];
    for (uint32_t left = ww_random_below(&random, 6); left > 0; left--)
        letters[ww_random_below(&random, width * height)] = 'P';
    letters[ww_random_below(&random, width * height)] = 'D';
    ww_quest *quest = NULL;
    assert_ok(
        ww_quest_create(NULL, width, height, letters, ww_random_below(&random, 30), &quest, NULL));
    return quest;
}

TEST(small_quests_match_a_search_of_the_whole_game) {
    int outcomes[3] = {0}, with_jumps = 0;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        ww_quest *quest = random_quest(seed);
        rules game = rules_of(quest);
        ww_quest_solution solution;
        assert_ok(ww_quest_solve(quest, NULL, &solution, NULL));
        bool found = solution.outcome == WW_TOUR_FOUND;
        require(least_time(&game) == (found ? solution.time : -1), "seed %d", (int)seed);
        if (found) {
            assert_true(solution.optimal && solution.lower_bound == solution.time);
            replay(&game, &solution);
        }
        if (solution.outcome == WW_TOUR_TOO_LATE) {
            game = (rules){.facts = game.facts, .letters = game.letters};
            game.facts.princesses = 0;
            game.facts.wake = WW_QUEST_NEVER;
            assert_int_equal(solution.dragon_time, least_time(&game));
        }
        outcomes[solution.outcome]++;
        with_jumps += solution.leg_count == game.facts.princesses + 2;
        ww_quest_solution_release(&solution);
        ww_quest_destroy(quest);
    }
    assert_true(outcomes[0] > 500 && outcomes[1] > 100 && outcomes[2] > 100 && with_jumps > 100);
}

static ww_quest_solution solve_and_replay(const ww_quest *quest) {
    ww_quest_solution solution;
    assert_ok(ww_quest_solve(quest, NULL, &solution, NULL));
    assert_int_equal(solution.outcome, WW_TOUR_FOUND);
    rules game = rules_of(quest);
    replay(&game, &solution);
    ww_quest_solution figures = solution;
    ww_quest_solution_release(&solution);
    return figures;
}

/* A dead end of 14 princesses is saved in one go, so that the game has few states to search. */
TEST(beyond_the_proof_teleports_still_give_a_true_bound) {
    int unproved = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        char letters[] = "CCCCCCCCCCCCCCC"
                         "CCCCCCCCCCCCCCC"
                         "CCCCCCCCCCCCCCC"
                         "CNNNNNNNNNNNNNN"
                         "CPPPPPPPPPPPPPP";
        ww_random random = {seed};
        for (const char *wanted = "PPPDG0011HHHHHHHHHHHHHHH"; *wanted;) {
            char *cell = &letters[ww_random_below(&random, 45)];
            *cell = *cell == 'C' ? *wanted++ : *cell;
        }
        ww_quest *quest = NULL;
        assert_ok(ww_quest_create(NULL, 15, 5, letters, WW_QUEST_NEVER, &quest, NULL));
        rules game = rules_of(quest);
        int64_t best = least_time(&game);
        ww_quest_solution found = solve_and_replay(quest);
        assert_true(found.lower_bound <= best && best <= found.time && found.time <= best * 1.05);
        assert_true(found.optimal == (found.lower_bound == found.time));
        unproved += !found.optimal;
        ww_quest_destroy(quest);
    }
    assert_true(unproved > 0 && unproved < 40);
}

/* ---- Generating and editing ---- */

TEST(generated_quests_can_be_won) {
    for (uint64_t seed = 0; seed < 600; seed++) {
        ww_random random = {seed};
        ww_quest_recipe recipe = OPTIONS(
            ww_quest_recipe, .width = 1 + ww_random_below(&random, 14),
            .height = 1 + ww_random_below(&random, 14), .seed = seed, .teleports = seed % 5 ? 0 : 2,
            .princesses = ww_random_below(&random, seed % 5 ? 25 : 8),
            .wake = seed % 2 ? -1 : (int64_t)ww_random_below(&random, 9) + 1,
            .walls = (double)(seed % 3) / 2);
        recipe.bushes = (1 - recipe.walls) / 2;
        ww_quest *quest = NULL;
        bool fits = recipe.princesses + (recipe.teleports ? 5 : 0) < recipe.width * recipe.height;
        assert_int_equal(ww_quest_generate(NULL, &recipe, &quest, NULL),
                         fits ? WW_OK : WW_BAD_ARGUMENT);
        if (!fits)
            continue;
        ww_quest_summary facts = ww_quest_summarize(quest);
        assert_int_equal(facts.princesses, recipe.princesses);
        assert_int_equal(facts.teleports, 2 * recipe.teleports);
        assert_true(recipe.wake < 0 || facts.wake == recipe.wake);
        assert_true(solve_and_replay(quest).optimal);
        ww_quest_destroy(quest);
    }
}

static void check_text(ww_quest *quest, const char *expected) {
    ww_buffer text = {0};
    assert_ok(ww_quest_write(quest, ww_buffer_sink(&text), NULL));
    require(text.size == strlen(expected) && memcmp(text.bytes, expected, text.size) == 0,
            "got %.*s", (int)text.size, (const char *)text.bytes);
    ww_buffer_release(&text);
    ww_quest_destroy(quest);
}

TEST(a_seed_always_gives_the_same_quest) {
    ww_quest_recipe recipe = ww_quest_recipe_defaults();
    recipe.width = 8;
    recipe.height = 3;
    recipe.seed = 1;
    ww_quest *quest = NULL;
    assert_ok(ww_quest_generate(NULL, &recipe, &quest, NULL));
    check_text(quest, "3 8 4\nCCCCHHCC\nCHDHCPCH\nNCCPPNNC\n");
}

TEST(edits_keep_the_quest_sound) {
    ww_quest *quest = read_text("CDP\nHNC");
    ww_error error;
    assert_refused(ww_quest_set_letter(quest, (ww_point){1, 0}, 'C', &error), &error,
                   WW_BAD_ARGUMENT, "dragon");
    assert_refused(ww_quest_set_letter(quest, (ww_point){0, 0}, 'N', &error), &error,
                   WW_BAD_ARGUMENT, "start");
    assert_refused(ww_quest_set_letter(quest, (ww_point){3, 0}, 'C', &error), &error,
                   WW_BAD_ARGUMENT, "outside");
    assert_refused(ww_quest_set_letter(quest, (ww_point){0, 1}, 'x', &error), &error,
                   WW_BAD_ARGUMENT, "'x'");
    assert_ok(ww_quest_set_letter(quest, (ww_point){2, 0}, 'D', NULL));
    assert_ok(ww_quest_set_wake(quest, 3, NULL));
    assert_int_equal(ww_quest_summarize(quest).princesses, 0);
    check_text(quest, "2 3 3\nCCD\nHNC\n");
}

/* ---- The text ---- */

TEST(files_as_people_save_them_read_alike) {
    const char *const forms[] = {
        "2 3 9\nCDP\nH1G",
        "\357\273\2772 3 9\r\n\r\nCDP\r\nH1G\r\n\r\n251\r\n",
        "2\t3\t9\rcdp\rh1g\r7",
        "My first quest\n\n  2 3 9 \n  C D P\n  H 1 G\n",
        "2;3;9\nC;D;P\n;;\n\"H\";\"1\";\"G\"\n",
        "# rows, columns, time\n2,3,9\nCDP\n// the teleport\nH1G\n",
    };
    for (size_t i = 0; i < WW_COUNT(forms); i++)
        check_text(read_text(forms[i]), "2 3 9\nCDP\nH1G\n");
    check_text(read_text("2 2\nDP\n11\n"), "DP\n11\n");
    check_text(read_text("DP\n11\n"), "DP\n11\n");
    check_text(read_text("DP\n\n11\n"), "DP\n");
    check_text(read_text("Level one\nDP\n2\n"), "DP\n");
}

TEST(bad_files_name_the_place_and_the_cause) {
    const char *const cases[][2] = {
        {"3 2 9\nCD\nCP\n", "line 1: the header gives 3 rows, but there are 2"},
        {"1 2 9\nCD\nCP\n", "line 3: more rows than the 1"},
        {"2 3 9\nCD\nCP\n", "line 2: the row has 2 columns, but the header gives 3"},
        {"CD\nCPC\n", "line 2: the row has 3 columns, but the first has 2"},
        {"CD\nDP\n", "line 2, column 1: a second dragon; the first is on line 1, column 2"},
        {"CD\nCé\n", "line 2, column 2: 'é' is not"},
        {"XYC\nCDP\n", "line 1, column 1: 'X' is not"},
        {"\nND\n", "line 2, column 1: the start is in a wall"},
        {"1 2 -4\nCD\n", "line 1: the header needs"},
        {"CP\n", "no dragon"},
        {" \n", "empty"},
        {"17\n", "no rows"},
    };
    ww_quest *quest = NULL;
    ww_error error;
    for (size_t i = 0; i < WW_COUNT(cases); i++)
        assert_refused(ww_quest_read(NULL, cases[i][0], strlen(cases[i][0]), &quest, &error),
                       &error, WW_BAD_DATA, cases[i][1]);
    assert_refused(ww_quest_read(NULL, "9999 9999 1\nD", 13, &quest, &error), &error, WW_TOO_LARGE,
                   "line 1: a quest can have at most");
}

/* ---- Memory ---- */

static ww_status generate_copy_and_solve(const ww_host *host, void *recipe) {
    ww_quest *made = NULL, *copy = NULL;
    ww_buffer text = {0};
    ww_quest_solution solution = {0};
    ww_status status = ww_quest_generate(host, recipe, &made, NULL);
    if (status == WW_OK)
        status = ww_quest_write(made, ww_buffer_sink(&text), NULL);
    if (status == WW_OK)
        status = ww_quest_read(host, text.bytes, text.size, &copy, NULL);
    if (status == WW_OK)
        status = ww_quest_solve(copy, NULL, &solution, NULL);
    ww_quest_solution_release(&solution);
    ww_buffer_release(&text);
    ww_quest_destroy(made);
    ww_quest_destroy(copy);
    return status;
}

TEST(survives_running_out_of_memory) {
    ww_quest_recipe recipe = ww_quest_recipe_defaults();
    for (recipe.teleports = 0; recipe.teleports < 2; recipe.teleports++)
        fail_each_allocation(generate_copy_and_solve, &recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_quests_match_a_search_of_the_whole_game),
        cmocka_unit_test(beyond_the_proof_teleports_still_give_a_true_bound),
        cmocka_unit_test(generated_quests_can_be_won),
        cmocka_unit_test(a_seed_always_gives_the_same_quest),
        cmocka_unit_test(edits_keep_the_quest_sound),
        cmocka_unit_test(files_as_people_save_them_read_alike),
        cmocka_unit_test(bad_files_name_the_place_and_the_cause),
        cmocka_unit_test(survives_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
