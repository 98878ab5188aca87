/* Chunks that are kept compressed after a client has unloaded them. */
#include "base/random.h"
#include "support/check.h"
#include "voxel/world/archive.h"
#include "wendway/host.h"

enum { CHUNKS = 12, SECTIONS = 4, PLENTY = 1 << 24 };

/* A row of chunks along x, whose sections have 1, 2, 20 and 300 kinds of block. */
static ww_world *random_row(void) {
    static const uint32_t kinds[SECTIONS] = {1, 2, 20, 300};
    ww_host host = ww_host_native();
    ww_random random = {5};
    ww_world *world = NULL;
    ww_block palette[300];
    uint16_t indices[WW_SECTION_CELLS];
    assert_ok(ww_world_create(&host, WW_SURROUND_UNKNOWN, &world, NULL));
    for (size_t i = 0; i < WW_COUNT(palette); i++)
        palette[i] = (ww_block)(i + 1);
    for (int32_t i = 0; i < CHUNKS * SECTIONS; i++) {
        for (size_t cell = 0; cell < WW_SECTION_CELLS; cell++)
            indices[cell] = (uint16_t)ww_random_below(&random, kinds[i % SECTIONS]);
        ww_section_blocks blocks = {palette, WW_COUNT(palette), indices};
        ww_cell section = {i / SECTIONS, 2 * (i % SECTIONS) - 3, 0};
        assert_ok(ww_world_set_section(world, section, &blocks, NULL));
    }
    return world;
}

static void archive_row(ww_world *world, size_t budget) {
    for (int32_t x = 0; x < CHUNKS; x++)
        assert_ok(ww_world_archive_chunk(world, (ww_chunk_pos){x, 0}, budget, NULL));
}

static void archived_chunks_read_as_before(void **state) {
    (void)state;
    ww_world *world = random_row(), *original = random_row();
    for (int round = 0; round < 2; round++) {
        archive_row(world, PLENTY);
        assert_null(ww_world_peek(world, 0, 0));
        for (ww_cell cell = {0, -50, 0}; cell.y < 70; cell.y++)
            for (cell.x = -1; cell.x <= CHUNKS * 16; cell.x++) {
                cell.z = (cell.x + cell.y) & 15;
                assert_int_equal(ww_world_block(world, cell), ww_world_block(original, cell));
            }
    }
    ww_world_destroy(world);
    ww_world_destroy(original);
}

static void an_edit_outdates_the_archived_copy(void **state) {
    (void)state;
    ww_world *world = random_row();
    archive_row(world, PLENTY);
    assert_ok(ww_world_set_block(world, (ww_cell){3, 100, 3}, WW_BLOCK_STONE, NULL));
    archive_row(world, PLENTY);
    assert_int_equal(ww_world_block(world, (ww_cell){3, 100, 3}), WW_BLOCK_STONE);
    ww_world_destroy(world);
}

static void the_farthest_are_forgotten_to_keep_the_budget(void **state) {
    (void)state;
    enum { BUDGET = 80000 };
    ww_world *world = random_row();
    archive_row(world, BUDGET);
    int32_t kept = (int32_t)world->archive->chunks.count;
    assert_in_range(kept * world->archive->chunks.items[0].packed_size, BUDGET / 3, BUDGET / 2);
    for (int32_t x = 0; x < CHUNKS; x++)
        assert_int_equal(ww_world_block(world, (ww_cell){16 * x, 0, 0}) == WW_BLOCK_UNKNOWN,
                         x < CHUNKS - kept);
    ww_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(archived_chunks_read_as_before),
        cmocka_unit_test(an_edit_outdates_the_archived_copy),
        cmocka_unit_test(the_farthest_are_forgotten_to_keep_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
