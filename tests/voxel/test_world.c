#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/random.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "voxel/world/world.h"
#include "wendway/host.h"
#include "wendway/internal/world_tools.h"

enum { SIDE = 40, LOW = -20 };

static ww_cell random_cell(ww_random *random, uint32_t side) {
    int32_t x = (int32_t)ww_random_below(random, side), y = (int32_t)ww_random_below(random, side);
    return (ww_cell){LOW + x, LOW + y, LOW + (int32_t)ww_random_below(random, side)};
}

static ww_world *empty_world(ww_surround surround) {
    ww_world *world = NULL;
    assert_ok(ww_world_create(NULL, surround, &world, NULL));
    return world;
}

static ww_world *copy_through_edits(const ww_world *world) {
    ww_buffer edits = {0};
    ww_sink sink = ww_buffer_sink(&edits);
    ww_world *copy = empty_world(world->surround);
    assert_ok(ww_world_write_edits(world, sink, NULL));
    assert_int_equal(ww_world_apply_edits(copy, edits.bytes, edits.size - 1, NULL), WW_BAD_DATA);
    assert_ok(ww_world_apply_edits(copy, edits.bytes, edits.size, NULL));
    ww_buffer_release(&edits);
    return copy;
}

TEST(edits_agree_with_a_plain_array) {
    static ww_block plain[SIDE][SIDE][SIDE];
    ww_world *world = empty_world(WW_SURROUND_AIR);
    ww_random random = {1};
    for (uint32_t i = 0; i < 60000; i++) {
        ww_cell at = random_cell(&random, i % 2 ? SIDE : 20);
        ww_block block = (ww_block)ww_random_below(&random, 2 + i / 8);
        assert_ok(ww_world_set_block(world, at, block, NULL));
        plain[at.x - LOW][at.y - LOW][at.z - LOW] = block;
    }
    ww_world *copy = copy_through_edits(world);
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        ww_cell at = {LOW + i % SIDE, LOW + i / SIDE % SIDE, LOW + i / SIDE / SIDE};
        assert_int_equal(ww_world_block(world, at), plain[at.x - LOW][at.y - LOW][at.z - LOW]);
        assert_int_equal(ww_world_block(copy, at), ww_world_block(world, at));
    }
    assert_memory_equal(&copy->extent, &world->extent, sizeof(ww_box));
    ww_world_destroy(copy);
    ww_world_destroy(world);
}

TEST(sections_of_every_width_keep_their_blocks) {
    ww_world *world = empty_world(WW_SURROUND_UNKNOWN);
    ww_block palette[WW_SECTION_CELLS], expanded[WW_SECTION_CELLS];
    uint16_t indices[WW_SECTION_CELLS];
    for (unsigned size = 1; size <= WW_SECTION_CELLS; size *= 2) {
        for (unsigned i = 0; i < WW_SECTION_CELLS; i++) {
            palette[i] = (ww_block)(7 * i + 1);
            indices[i] = (uint16_t)(i * 2654435761u % size);
        }
        assert_ok(ww_world_set_section(world, (ww_cell){-1, 2, 3},
                                       &(ww_section_blocks){palette, size, indices}, NULL));
        const ww_section *section = ww_chunk_section(ww_world_chunk(world, -1, 3), 2);
        ww_section_expand(section, section->palette, expanded);
        for (unsigned i = 0; i < WW_SECTION_CELLS; i++) {
            assert_int_equal(expanded[i], palette[indices[i]]);
            assert_int_equal(ww_section_block(section, i), palette[indices[i]]);
        }
    }
    ww_error error;
    assert_refused(ww_world_set_section(world, (ww_cell){0},
                                        &(ww_section_blocks){palette, 5, indices}, &error),
                   &error, WW_BAD_ARGUMENT, "in a palette of 5");
    assert_refused(ww_world_set_block(world, (ww_cell){0, 2048, 0}, 1, &error), &error,
                   WW_BAD_ARGUMENT, "outside the world");
    ww_world_destroy(world);
}

static void count_drop(ww_cache *cache, const ww_allocator *allocator) {
    (void)allocator;
    cache->destroy = NULL;
}

TEST(an_edit_drops_the_caches_round_it) {
    ww_world *world = empty_world(WW_SURROUND_UNKNOWN);
    ww_cache near = {count_drop}, far = {count_drop};
    ww_cache_publish(world, &ww_world_chunk(world, -1, 1)->cache, &near);
    ww_cache_publish(world, &ww_world_chunk(world, 2, 0)->cache, &far);
    assert_int_equal(ww_world_block(world, (ww_cell){1, 500, 1}), WW_BLOCK_UNKNOWN);
    assert_ok(ww_world_set_block(world, (ww_cell){0}, WW_BLOCK_STONE, NULL));
    assert_ok(ww_world_set_block(world, (ww_cell){0}, WW_BLOCK_STONE, NULL));
    assert_int_equal(ww_world_revision(world), 1);
    assert_true(!near.destroy && far.destroy);
    assert_int_equal(ww_world_block(world, (ww_cell){1, 500, 1}), WW_BLOCK_AIR);
    assert_ok(ww_world_unload_chunk(world, (ww_chunk_pos){0, 0}, NULL));
    assert_int_equal(ww_world_block(world, (ww_cell){0}), WW_BLOCK_UNKNOWN);
    ww_world_destroy(world);
    assert_null(far.destroy);
}

TEST(a_foreign_block_keeps_its_name_and_warns_once) {
    ww_world *world = empty_world(WW_SURROUND_AIR);
    ww_block first = 0, again = 0;
    char name[WW_BLOCK_TEXT_SIZE];
    ww_error warning;
    assert_ok(ww_world_parse_block(world, "Mod:Pipe[open=true]", &first, NULL));
    assert_ok(ww_world_parse_block(world, "mod:pipe", &again, NULL));
    assert_int_equal(first, again);
    assert_true(ww_world_take_warning(world, &warning) && strstr(warning.message, "mod:pipe"));
    assert_false(ww_world_take_warning(world, &warning));
    assert_ok(ww_world_set_block(world, (ww_cell){0}, first, NULL));
    ww_world *copy = copy_through_edits(world);
    ww_world_block_name(copy, ww_world_block(copy, (ww_cell){0}), name);
    assert_string_equal(name, "mod:pipe");
    ww_world_destroy(copy);
    ww_world_destroy(world);
}

TEST(an_array_becomes_stone_and_air) {
    static float solid[20][3][18];
    solid[19][2][17] = solid[0][0][1] = 0.5f;
    ww_volume volume = {
        solid, WW_FLOAT32, {20, 3, 18}, {sizeof solid[0], sizeof solid[0][0], sizeof(float)}};
    ww_world *world = NULL;
    assert_ok(ww_world_from_array(NULL, &volume, &world, NULL));
    ww_buffer found = {0};
    assert_ok(ww_world_find_blocks(world, NULL, &(ww_block){WW_BLOCK_STONE}, 1, &found, NULL));
    assert_int_equal(found.size, 2 * sizeof(ww_cell));
    assert_memory_equal(found.bytes, ((ww_cell[]){{0, 0, 1}, {19, 2, 17}}), found.size);
    int32_t top = 0;
    assert_true(ww_world_top(world, 19, 17, WW_TRAIT_SOLID, &top) && top == 2);
    assert_false(ww_world_top(world, 5, 5, WW_TRAIT_SOLID, &top));
    ww_buffer_release(&found);
    ww_world_destroy(world);
    ww_error error;
    volume.size[0] = volume.size[2] = 1 << 20;
    assert_refused(ww_world_from_array(NULL, &volume, &world, &error), &error, WW_TOO_LARGE,
                   "limits");
}

/* Chunks 0,0 to 9,9, each all of the state that tells its place; 5,5 is damaged. */
static ww_status load(void *user, ww_chunk_pos at, ww_chunk_draft *draft, ww_error *error) {
    (void)user;
    if (at.x == 5 && at.z == 5)
        return WW_FAIL(error, WW_BAD_DATA, "moths");
    ww_block block = (ww_block)(1 + at.z * 10 + at.x);
    bool listed = at.x >= 0 && at.x < 10 && at.z >= 0 && at.z < 10;
    return listed ? ww_draft_set_section(draft, 0, &(ww_section_blocks){&block, 1, NULL}, error)
                  : WW_OK;
}

static ww_status list(void *user, ww_sink positions, ww_error *error) {
    (void)user;
    for (int32_t i = 0; i < 100; i++)
        if (!positions.write(positions.user, &(ww_chunk_pos){i % 10, i / 10}, sizeof(ww_chunk_pos)))
            return ww_fail_memory(error);
    return WW_OK;
}

static const ww_chunk_source source = {.load = load, .list = list};

typedef struct race {
    ww_world *world;
    const ww_chunk *seen[4][100];
} race;

static void read_all(void *context, size_t index, unsigned worker) {
    (void)worker;
    race *shared = context;
    for (int32_t i = 0; i < 100; i++)
        shared->seen[index][i] = ww_world_chunk(shared->world, i % 10, i / 10);
}

TEST(threads_see_each_chunk_published_once) {
    ww_host host = ww_host_native();
    for (int round = 0; round < 50; round++) {
        race shared;
        assert_ok(ww_world_from_source(&host, &source, &shared.world, NULL));
        host.parallel_for(host.user, 4, 4, read_all, &shared);
        for (int thread = 1; thread < 4; thread++)
            assert_memory_equal(shared.seen[0], shared.seen[thread], sizeof shared.seen[0]);
        ww_world_summary summary;
        assert_ok(ww_world_summarize(shared.world, NULL, &summary, NULL));
        assert_int_equal(summary.chunks, 99);
        assert_int_equal(summary.extent.max.z, 159);
        ww_error warning;
        assert_true(ww_world_take_warning(shared.world, &warning) &&
                    strstr(warning.message, "chunk 5,5"));
        assert_false(ww_world_take_warning(shared.world, &warning));
        ww_world_destroy(shared.world);
    }
}

static ww_status use_world(ww_world *world, ww_buffer *buffer) {
    ww_block block = 0;
    ww_world_summary summary;
    WW_TRY(ww_world_preload(world, &(ww_box){.max = {20, 0, 20}}, 1, NULL, NULL));
    WW_TRY(ww_world_parse_block(world, "mod:pipe", &block, NULL));
    WW_TRY(ww_world_set_block(world, (ww_cell){1, 1, 1}, block, NULL));
    WW_TRY(ww_world_set_block(world, (ww_cell){-900, 100, 1}, block, NULL));
    WW_TRY(ww_world_find_blocks(world, &(ww_box){.max = {40, 9, 9}}, &block, 1, buffer, NULL));
    return ww_world_summarize(world, NULL, &summary, NULL);
}

static ww_status work_on_world(const ww_host *host, void *context) {
    (void)context;
    ww_world *world = NULL;
    ww_buffer buffer = {.allocator = host->allocator};
    WW_TRY(ww_world_from_source(host, &source, &world, NULL));
    ww_status status = use_world(world, &buffer);
    ww_buffer_release(&buffer);
    ww_world_destroy(world);
    return status;
}

TEST(running_out_of_memory_is_a_status) {
    fail_each_allocation(work_on_world, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_agree_with_a_plain_array),
        cmocka_unit_test(sections_of_every_width_keep_their_blocks),
        cmocka_unit_test(an_edit_drops_the_caches_round_it),
        cmocka_unit_test(a_foreign_block_keeps_its_name_and_warns_once),
        cmocka_unit_test(an_array_becomes_stone_and_air),
        cmocka_unit_test(threads_see_each_chunk_published_once),
        cmocka_unit_test(running_out_of_memory_is_a_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
