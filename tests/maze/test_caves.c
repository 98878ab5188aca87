#include <string.h>

#include "base/compiler.h"
#include "maze/inspect.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/cave.h"

typedef struct survey {
    ww_cave_options options;
    ww_cave cave;
    size_t size, hollow;
    uint8_t *air, *seen;
} survey;

static size_t index_of(const survey *of, ww_cell cell) {
    return (size_t)((cell.y * of->options.depth + cell.z) * of->options.width + cell.x);
}

static bool is_air(const survey *of, int32_t x, int32_t y, int32_t z) {
    return y >= 0 && y < of->options.height && of->air[index_of(of, (ww_cell){x, y, z})];
}

/* Also requires an unbroken shell. */
static survey survey_cave(ww_cave_options options) {
    survey made = {.options = options,
                   .size = (size_t)(options.width * options.height * options.depth)};
    assert_ok(ww_cave_generate(NULL, &options, &made.cave, NULL));
    made.air = calloc(2, made.size);
    require(made.air, "out of memory");
    made.seen = made.air + made.size;
    for (int32_t y = 0; y < options.height; y++)
        for (int32_t z = 0; z < options.depth; z++)
            for (int32_t x = 0; x < options.width; x++) {
                bool air = ww_world_block(made.cave.world, (ww_cell){x, y, z}) == WW_BLOCK_AIR;
                bool shell = !x || !y || !z || x + 1 == options.width || y + 1 == options.height ||
                             z + 1 == options.depth;
                require(!(air && shell), "a hole in the shell at %d,%d,%d", x, y, z);
                made.air[index_of(&made, (ww_cell){x, y, z})] = air;
                made.hollow += air;
            }
    ww_world_destroy(made.cave.world);
    return made;
}

typedef bool step_rule(const survey *of, ww_cell from, ww_cell to);

static bool can_seep(const survey *of, ww_cell from, ww_cell to) {
    return abs(to.x - from.x) + abs(to.y - from.y) + abs(to.z - from.z) == 1 &&
           is_air(of, to.x, to.y, to.z);
}

/* Sideways onto a floor at most one block up or down, with room to jump back. */
static bool can_walk(const survey *of, ww_cell from, ww_cell to) {
    int32_t head = WW_MAX(from.y, to.y) + 1;
    return abs(to.x - from.x) + abs(to.z - from.z) == 1 && is_air(of, to.x, to.y, to.z) &&
           !is_air(of, to.x, to.y - 1, to.z) && is_air(of, to.x, to.y + 1, to.z) &&
           is_air(of, to.x, head, to.z) && is_air(of, from.x, head, from.z);
}

/* Marks in `seen`, and counts, the cells that `allowed` leads to from the start of the trail. */
static size_t explore(survey *of, step_rule *allowed) {
    ww_cell *queue = calloc(of->size, sizeof *queue);
    require(queue, "out of memory");
    memset(of->seen, 0, of->size);
    size_t count = 1;
    queue[0] = of->cave.from;
    of->seen[index_of(of, queue[0])] = true;
    for (size_t i = 0; i < count; i++)
        for (int step = 0; step < 27; step++) {
            ww_cell next = {queue[i].x + step % 3 - 1, queue[i].y + step / 3 % 3 - 1,
                            queue[i].z + step / 9 - 1};
            if (allowed(of, queue[i], next) && !of->seen[index_of(of, next)]) {
                of->seen[index_of(of, next)] = true;
                queue[count++] = next;
            }
        }
    free(queue);
    return count;
}

TEST(a_cave_is_one_hollow_with_a_trail_to_walk) {
    static const int sizes[][3] = {{3, 4, 3},  {3, 9, 40},   {50, 4, 7},
                                   {5, 60, 5}, {22, 16, 23}, {48, 24, 40}};
    for (uint64_t seed = 0; seed < 60; seed++) {
        const int *size = sizes[seed % WW_COUNT(sizes)];
        survey cave = survey_cave(OPTIONS(ww_cave_options, .width = size[0], .height = size[1],
                                          .depth = size[2], .openness = (double)(seed % 5) / 4,
                                          .seed = seed));
        ww_cell from = cave.cave.from;
        assert_false(is_air(&cave, from.x, from.y - 1, from.z));
        assert_true(is_air(&cave, from.x, from.y + 1, from.z));
        assert_int_equal(explore(&cave, can_seep), cave.hollow);
        explore(&cave, can_walk);
        assert_true(cave.seen[index_of(&cave, cave.cave.to)]);
        free(cave.air);
    }
}

TEST(openness_sets_how_much_is_hollow) {
    static const int shares[][3] = {{0, 1, 10}, {30, 20, 40}, {70, 55, 75}, {100, 85, 100}};
    for (size_t i = 0; i < WW_COUNT(shares); i++) {
        survey cave = survey_cave(OPTIONS(ww_cave_options, .width = 96, .height = 48, .depth = 96,
                                          .openness = shares[i][0] / 100.0, .seed = 1));
        assert_in_range(100 * cave.hollow / cave.size, shares[i][1], shares[i][2]);
        free(cave.air);
    }
}

TEST(a_seed_always_gives_the_same_cave) {
    survey cave = survey_cave(ww_cave_defaults());
    assert_int_equal(hash_bytes(0, cave.air, cave.size), 0xac04afda1d491514U);
    free(cave.air);
}

TEST(bad_options_are_refused) {
    ww_cave cave;
    ww_error error;
    assert_refused(ww_cave_generate(NULL,
                                    &OPTIONS(ww_cave_options, .width = 9, .height = 3, .depth = 9),
                                    &cave, &error),
                   &error, WW_BAD_ARGUMENT, "3x4x3");
    assert_refused(
        ww_cave_generate(NULL, &OPTIONS(ww_cave_options, .width = 999, .height = 999, .depth = 999),
                         &cave, &error),
        &error, WW_TOO_LARGE, "limit");
    assert_refused(ww_cave_generate(NULL,
                                    &OPTIONS(ww_cave_options, .width = 9, .height = 9, .depth = 9,
                                             .openness = 2),
                                    &cave, &error),
                   &error, WW_BAD_ARGUMENT, "openness");
}

TEST(digging_can_be_cancelled_at_any_report) {
    ww_cave cave;
    ww_status status = WW_CANCELLED;
    int calls = 0;
    while (status == WW_CANCELLED) {
        int calls_left = ++calls;
        ww_cave_options options =
            OPTIONS(ww_cave_options, .width = 12, .height = 8, .depth = 12, .openness = 0.3,
                    .seed = 1, .progress = {cancel_after, &calls_left});
        status = ww_cave_generate(NULL, &options, &cave, NULL);
        assert_int_equal(status, calls_left ? WW_OK : WW_CANCELLED);
    }
    assert_true(calls > 3);
    ww_world_destroy(cave.world);
}

static ww_status dig(const ww_host *host, void *options) {
    ww_cave cave;
    ww_status status = ww_cave_generate(host, options, &cave, NULL);
    ww_world_destroy(cave.world);
    return status;
}

TEST(running_out_of_memory_is_a_status) {
    fail_each_allocation(dig, &OPTIONS(ww_cave_options, .width = 20, .height = 12, .depth = 20,
                                       .openness = 0.3, .seed = 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cave_is_one_hollow_with_a_trail_to_walk),
        cmocka_unit_test(openness_sets_how_much_is_hollow),
        cmocka_unit_test(a_seed_always_gives_the_same_cave),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(digging_can_be_cancelled_at_any_report),
        cmocka_unit_test(running_out_of_memory_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
