/* Threads that meet a fresh grid or world at once, and so race to build what it keeps. They must
 * get the answers of one thread. `make race` runs this under the thread sanitizer. */
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/compiler.h"
#include "formats/region_writer.h"
#include "planner/worlds.h"
#include "support/check.h"
#include "wendway/wendway.h"

enum { THREADS = 4, QUERIES = 12, SIDE = 96, REGIONS = 12 };

/* Gives a number that depends on all of an answer, or -1 on failure. */
typedef double question(const void *map, unsigned number);

typedef struct asker {
    pthread_t thread;
    pthread_barrier_t *start;
    question *ask;
    const void *map;
    unsigned first;
    double answers[QUERIES];
} asker;

static void *ask_all(void *context) {
    asker *self = context;
    pthread_barrier_wait(self->start);
    for (unsigned i = 0; i < QUERIES; i++) {
        unsigned number = (self->first + i) % QUERIES;
        self->answers[number] = self->ask(self->map, number);
    }
    return NULL;
}

/* `shared` and `alone` are equal maps. The threads go in pairs, each from another question. */
static void compare(question *ask, const void *shared, const void *alone) {
    pthread_barrier_t start;
    asker askers[THREADS];
    pthread_barrier_init(&start, NULL, THREADS);
    for (unsigned i = 0; i < THREADS; i++) {
        askers[i] = (asker){.start = &start, .ask = ask, .map = shared, .first = i / 2 * 5};
        assert_int_equal(pthread_create(&askers[i].thread, NULL, ask_all, &askers[i]), 0);
    }
    for (unsigned i = 0; i < THREADS; i++)
        pthread_join(askers[i].thread, NULL);
    pthread_barrier_destroy(&start);
    for (unsigned number = 0; number < QUERIES; number++) {
        double expected = ask(alone, number);
        require(expected >= 0, "question %u failed", number);
        for (unsigned i = 0; i < THREADS; i++)
            require(askers[i].answers[number] == expected, "question %u: %g, not %g", number,
                    askers[i].answers[number], expected);
    }
}

static ww_host threaded_host(void) {
    ww_host host = ww_host_native();
    host.threads = THREADS;
    return host;
}

/* ---- Grids ---- */

/* Walls at random, but for the corners where routes end. */
static ww_grid *scattered_grid(unsigned dearest) {
    static uint8_t costs[SIDE][SIDE];
    ww_random random = {dearest};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            bool is_clear = WW_MAX(x, y) < 4 || WW_MIN(x, y) > SIDE - 16;
            costs[y][x] = is_clear || ww_random_below(&random, 9)
                              ? (uint8_t)(1 + ww_random_below(&random, dearest))
                              : 0;
        }
    ww_host host = threaded_host();
    ww_grid *grid = NULL;
    assert_ok(
        ww_grid_from_array(&host, &(ww_array){costs, WW_UINT8, SIDE, SIDE, 1, SIDE}, &grid, NULL));
    return grid;
}

static double ask_grid(const void *grid, unsigned number) {
    ww_point from = {0, 0}, to = {SIDE - 3 - (int32_t)number, SIDE - 3};
    ww_route_options options = ww_route_defaults();
    options.movement = (ww_movement){number % 2 ? 4 : 8, (ww_corners)(number / 2 % 3),
                                     .agent_size = number % 5 == 4 ? 2 : 1};
    ww_matrix_options many = OPTIONS(ww_matrix_options, .movement = options.movement);
    ww_search *search = NULL;
    ww_route route;
    double costs[2];
    bool answered =
        ww_search_create(grid, &search, NULL) == WW_OK &&
        ww_grid_route(search, from, to, &options, &route, NULL) == WW_OK &&
        ww_grid_cost_matrix(grid, (ww_point[]){from, to}, 2, &to, 1, &many, costs, NULL) == WW_OK;
    ww_search_destroy(search);
    return answered ? route.cost + costs[0] : -1;
}

static void share_grid(unsigned dearest, bool prepared) {
    ww_grid *grids[] = {scattered_grid(dearest), scattered_grid(dearest)};
    ww_prepare_options options = ww_prepare_defaults();
    options.movement.neighbors = 8;
    for (int i = 0; prepared && i < 2; i++) {
        options.threads = i ? 1 : THREADS;
        assert_ok(ww_grid_prepare(grids[i], &options, NULL));
    }
    compare(ask_grid, grids[0], grids[1]);
    ww_grid_destroy(grids[0]);
    ww_grid_destroy(grids[1]);
}

TEST(a_grid_is_shared_from_its_first_use) {
    share_grid(1, false);
    share_grid(5, false);
}

TEST(an_index_is_built_and_used_by_many_threads) {
    share_grid(1, true);
    share_grid(5, true);
}

/* ---- Worlds ---- */

/* Copies the chunks that `user`, a random world, has filled. */
static ww_status copy_chunk(void *user, ww_chunk_pos at, ww_chunk_draft *draft, ww_error *error) {
    ww_block blocks[WW_SECTION_CELLS];
    uint16_t indices[WW_SECTION_CELLS];
    ww_status status = WW_OK;
    bool is_filled = at.x >= -1 && at.x <= 0 && at.z >= -1 && at.z <= 0;
    for (int32_t y = -1; is_filled && y <= 0 && status == WW_OK; y++) {
        for (int32_t i = 0; i < WW_SECTION_CELLS; i++) {
            ww_cell cell = {at.x * 16 + i % 16, y * 16 + i / 256, at.z * 16 + i / 16 % 16};
            blocks[i] = ww_world_block(user, cell);
            indices[i] = (uint16_t)i;
        }
        status = ww_draft_set_section(
            draft, y, &(ww_section_blocks){blocks, WW_SECTION_CELLS, indices}, error);
    }
    return status;
}

static ww_cell ends[QUERIES + 1];

static double ask_world(const void *world, unsigned number) {
    ww_plan_options options = ww_plan_defaults();
    options.nearest = true;
    options.abilities.sprint = number % 2;
    options.abilities.dig = number % 6 == 5;
    options.max_nodes = 1000;
    ww_planner *planner = NULL;
    ww_plan plan;
    ww_status status = ww_planner_create(world, &planner, NULL);
    if (status == WW_OK)
        status = ww_world_route(planner, ends[number], &(ww_goal){.cell = ends[number + 1]}, 1,
                                &options, &plan, NULL);
    ww_planner_destroy(planner);
    return status == WW_OK ? plan.cost + (double)plan.expanded : -1;
}

TEST(a_world_is_loaded_and_planned_in_by_many_threads) {
    ww_host host = threaded_host();
    ww_world *model = random_world(&host, 1, 0), *worlds[2] = {0};
    ww_random random = {1};
    for (int i = 0; i <= QUERIES; i++)
        ends[i] = random_stand(model, &random);
    for (int i = 0; i < 2; i++)
        assert_ok(ww_world_from_source(&host, &(ww_chunk_source){copy_chunk, .user = model},
                                       &worlds[i], NULL));
    compare(ask_world, worlds[0], worlds[1]);
    ww_world_destroy(worlds[0]);
    ww_world_destroy(worlds[1]);
    ww_world_destroy(model);
}

/* Reads both chunks of a region, which hold numeric ids and a foreign name. */
static double ask_save(const void *world, unsigned number) {
    char fence[WW_BLOCK_TEXT_SIZE], foreign[WW_BLOCK_TEXT_SIZE];
    int32_t z = 512 * (int32_t)number;
    ww_world_block_name(world, ww_world_block(world, (ww_cell){15, 0, z}), fence);
    ww_world_block_name(world, ww_world_block(world, (ww_cell){16, 0, z}), foreign);
    ww_world_take_warning(world, &(ww_error){0});
    return strcmp(fence, "minecraft:oak_fence") == 0 && strcmp(foreign, "mod:ore") == 0 ? 1 : -1;
}

TEST(a_save_is_read_from_disk_by_many_threads) {
    static region file;
    char folder[] = "/tmp/wendway-XXXXXX", paths[REGIONS][64];
    put_chunk(&file, 0, 2, NULL);
    put_chunk(&file, 1, 2 + CHUNK_SECTORS, "mod:ore");
    require(mkdtemp(folder), "no temporary folder");
    for (int z = 0; z < REGIONS; z++) {
        snprintf(paths[z], sizeof paths[z], "%s/r.0.%d.mca", folder, z);
        FILE *out = fopen(paths[z], "wb");
        require(out, "cannot create %s", paths[z]);
        fwrite(file.bytes, sizeof file.bytes, 1, out);
        assert_int_equal(fclose(out), 0);
    }
    ww_host host = threaded_host();
    ww_world *worlds[2] = {0};
    for (int i = 0; i < 2; i++)
        assert_ok(ww_world_open(&host, folder, NULL, &worlds[i], NULL));
    assert_ok(ww_world_preload(worlds[1], NULL, THREADS, NULL, NULL));
    compare(ask_save, worlds[0], worlds[1]);
    ww_world_destroy(worlds[0]);
    ww_world_destroy(worlds[1]);
    for (int z = 0; z < REGIONS; z++)
        unlink(paths[z]);
    rmdir(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_is_shared_from_its_first_use),
        cmocka_unit_test(an_index_is_built_and_used_by_many_threads),
        cmocka_unit_test(a_world_is_loaded_and_planned_in_by_many_threads),
        cmocka_unit_test(a_save_is_read_from_disk_by_many_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
