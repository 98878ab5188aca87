/* What the command cannot show: failing memory, flipped bytes, and a save that is being written. */
#include <string.h>

#include "base/error.h"
#include "base/random.h"
#include "formats/minecraft/nbt.h"
#include "support/check.h"
#include "support/failing_allocator.h"
#include "wendway/host.h"
#include "wendway/saves.h"

enum { SECTOR = 4096, CHUNK_SECTORS = 2, NUMERIC_FENCE = 85 };

typedef struct region {
    uint8_t bytes[(2 + 2 * CHUNK_SECTORS) * SECTOR];
    size_t at;
} region;

static void put(region *file, uint64_t value, int size) {
    while (size--)
        file->bytes[file->at++] = (uint8_t)(value >> 8 * size);
}

static void put_text(region *file, const char *text) {
    put(file, strlen(text), 2);
    while (*text)
        put(file, (uint8_t)*text++, 1);
}

static void put_tag(region *file, ww_tag_type type, const char *name, uint64_t value, int size) {
    put(file, type, 1);
    put_text(file, name);
    put(file, value, size);
}

static void put_list(region *file, const char *name, uint64_t compounds) {
    put_tag(file, WW_TAG_LIST, name, (uint64_t)WW_TAG_COMPOUND << 32 | compounds, 5);
}

static void put_array(region *file, ww_tag_type type, const char *name, size_t count,
                      uint8_t fill) {
    size_t size = type == WW_TAG_LONG_ARRAY ? 8 * count : count;
    put_tag(file, type, name, count, 4);
    memset(file->bytes + file->at, fill, size);
    file->at += size;
}

/* Section 0 of chunk `x`,0 is all of the block `name`, or with NULL a row of numeric fences. */
static void put_chunk(region *file, int x, int sector, const char *name) {
    file->at = 4 * (size_t)x;
    put(file, (uint64_t)sector << 8 | CHUNK_SECTORS, 4);
    file->at = (size_t)sector * SECTOR;
    memset(file->bytes + file->at, 0, CHUNK_SECTORS * SECTOR); /* and so every compound ends */
    put(file, (uint64_t)(CHUNK_SECTORS * SECTOR - 4) << 8 | 3, 5);
    put_tag(file, WW_TAG_COMPOUND, "", 0, 0);
    put_tag(file, WW_TAG_COMPOUND, "Level", 0, 0);
    put_tag(file, WW_TAG_INT, "xPos", (uint64_t)x, 4);
    put_tag(file, WW_TAG_BYTE, "TerrainPopulated", 1, 1);
    put_list(file, "Sections", 1);
    put_tag(file, WW_TAG_BYTE, "Y", 0, 1);
    if (!name) {
        put_array(file, WW_TAG_BYTE_ARRAY, "Data", 2048, 0);
        put_array(file, WW_TAG_BYTE_ARRAY, "Blocks", 4096, 0);
        memset(file->bytes + file->at - 4096, NUMERIC_FENCE, 16);
        return;
    }
    put_list(file, "Palette", 2);
    for (int entry = 0; entry < 2; entry++) {
        put_tag(file, WW_TAG_STRING, "Name", 0, 0);
        put_text(file, entry ? name : "mod:pipe");
        put(file, WW_TAG_END, 1);
    }
    put_array(file, WW_TAG_LONG_ARRAY, "BlockStates", 256, 0x11);
}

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
        cmocka_unit_test(nesting_and_lengths_are_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
