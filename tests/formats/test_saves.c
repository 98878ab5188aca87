/* What the command cannot show: failing memory, flipped bytes, and a save that is being written. */
#include <string.h>

#include "base/error.h"
#include "base/random.h"
#include "formats/minecraft/nbt.h"
#include "formats/region_writer.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/host.h"
#include "wendway/saves.h"

static ww_status read_and_rewrite(const ww_host *host, void *context) {
    const ww_buffer *file = context;
    ww_world *world = NULL;
    ww_buffer written = {0};
    WW_TRY(ww_world_read(host, file->bytes, file->size, &world, NULL));
    ww_status status =
        ww_world_write_schem(world, &(ww_box){.max = {20, 2, 2}}, ww_buffer_sink(&written), NULL);
    ww_world_destroy(world);
    world = NULL;
    if (status == WW_OK)
        status = ww_world_read(host, written.bytes, written.size, &world, NULL);
    ww_world_destroy(world);
    ww_buffer_release(&written);
    return status;
}

TEST(running_out_of_memory_is_a_status) {
    static region file;
    put_chunk(&file, 0, 2, NULL);
    put_chunk(&file, 1, 4, "dirt");
    fail_each_allocation(read_and_rewrite,
                         &(ww_buffer){.bytes = file.bytes, .size = sizeof file.bytes});
}

TEST(flipped_bytes_never_harm_the_other_chunk) {
    static region file;
    ww_random random = {5};
    int warned = 0;
    for (int trial = 0; trial < 2000; trial++) {
        put_chunk(&file, 0, 2, trial % 2 ? "dirt" : NULL);
        put_chunk(&file, 1, 4, "stone");
        for (int flips = 0; flips <= trial % 3; flips++)
            file.bytes[2 * SECTOR + ww_random_below(&random, 160)] =
                (uint8_t)ww_random_bits(&random);
        ww_world *world = NULL;
        ww_host host = ww_host_native();
        ww_memory_file stored = {"region/r.0.0.mca", file.bytes, sizeof file.bytes};
        ww_folder folder;
        assert_ok(ww_folder_from_memory(&host, &stored, 1, &folder, NULL));
        assert_ok(ww_world_from_folder(&host, &folder, NULL, NULL, &world, NULL));
        assert_ok(ww_world_preload(world, NULL, 1, NULL, NULL));
        assert_int_equal(ww_world_block(world, (ww_cell){16, 0, 0}), WW_BLOCK_STONE);
        warned += ww_world_block(world, (ww_cell){0}) == WW_BLOCK_UNKNOWN;
        ww_world_destroy(world);
    }
    assert_in_range(warned, 500, 1999);
}

static ww_status read_live(void *user, const char *path, uint64_t offset, void *bytes, size_t *size,
                           ww_error *error) {
    (void)path, (void)error;
    const region *file = user;
    *size = WW_MIN(*size, sizeof file->bytes - offset);
    memcpy(bytes, file->bytes + offset, *size);
    return WW_OK;
}

TEST(a_chunk_that_the_game_has_moved_is_found_again) {
    static region file;
    put_chunk(&file, 0, 2, "stone");
    put_chunk(&file, 1, 4, "dirt");
    ww_world *world = NULL;
    assert_ok(ww_world_from_region(NULL, &(ww_folder){.read = read_live, .user = &file},
                                   "r.0.0.mca", &world, NULL));
    put_chunk(&file, 0, 4, "stone");
    put_chunk(&file, 1, 2, "dirt");
    assert_int_equal(ww_world_block(world, (ww_cell){0}), WW_BLOCK_STONE);
    ww_world_destroy(world);
}

/* Swaps the two chunks just after the table is next read, once it is `armed`. */
typedef struct restless_region {
    region file;
    bool armed;
} restless_region;

static ww_status read_restless(void *user, const char *path, uint64_t offset, void *bytes,
                               size_t *size, ww_error *error) {
    restless_region *save = user;
    ww_status status = read_live(&save->file, path, offset, bytes, size, error);
    if (save->armed && offset == 0) {
        put_chunk(&save->file, 0, 2, "stone");
        put_chunk(&save->file, 1, 4, "dirt");
        save->armed = false;
    }
    return status;
}

TEST(a_chunk_that_moves_as_it_is_read_is_not_taken_for_another) {
    static restless_region save;
    put_chunk(&save.file, 0, 2, "stone");
    put_chunk(&save.file, 1, 4, "dirt");
    ww_world *world = NULL;
    assert_ok(ww_world_from_region(NULL, &(ww_folder){.read = read_restless, .user = &save},
                                   "r.0.0.mca", &world, NULL));
    put_chunk(&save.file, 0, 4, "stone");
    put_chunk(&save.file, 1, 2, "dirt");
    save.armed = true;
    assert_int_equal(ww_world_block(world, (ww_cell){0}), WW_BLOCK_STONE);
    ww_world_destroy(world);
}

TEST(nesting_and_lengths_are_bounded) {
    static region deep;
    for (int depth = 0; depth <= WW_NBT_MAX_DEPTH; depth++)
        put_tag(&deep, WW_TAG_COMPOUND, "", 0, 0);
    ww_world *world = NULL;
    ww_error error;
    assert_refused(ww_world_read(NULL, deep.bytes, sizeof deep.bytes, &world, &error), &error,
                   WW_TOO_LARGE, "nested");
    deep.at = 3;
    put_tag(&deep, WW_TAG_LONG_ARRAY, "huge", UINT32_MAX, 4);
    assert_refused(ww_world_read(NULL, deep.bytes, sizeof deep.bytes, &world, &error), &error,
                   WW_BAD_DATA, "cut short");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_memory_is_a_status),
        cmocka_unit_test(flipped_bytes_never_harm_the_other_chunk),
        cmocka_unit_test(a_chunk_that_the_game_has_moved_is_found_again),
        cmocka_unit_test(a_chunk_that_moves_as_it_is_read_is_not_taken_for_another),
        cmocka_unit_test(nesting_and_lengths_are_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
