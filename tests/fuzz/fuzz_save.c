/* The files of a save. The first byte tells which: 0 a region file, 10 a level.dat without its
 * compression, and any other a chunk with that number for its packing. */
#include "fuzz/harness.h"
#include "wendway/wendway.h"

enum { SECTOR = 4096, NBT_COMPOUND = 10 };

static void open_save(const ww_memory_file *files, size_t count) {
    ww_folder folder;
    ww_world *world = NULL;
    ww_error error;
    if (succeeded(ww_folder_from_memory(fuzz_host(), files, count, &folder, &error), &error) &&
        succeeded(ww_world_from_folder(fuzz_host(), &folder, "world", NULL, &world, &error),
                  &error))
        use_world(world);
}

/* A region whose first two chunks are both `chunk`, so that each has a neighbour. Free it. */
static ww_memory_file region_of(const uint8_t *chunk, size_t size) {
    uint8_t *file = calloc(1, 2 * SECTOR + 4 + size);
    promise(file);
    memcpy(file, (uint8_t[]){0, 0, 2, 1, 0, 0, 2, 1}, 8);
    for (size_t byte = 0; byte < 4; byte++)
        file[2 * SECTOR + 3 - byte] = (uint8_t)(size >> 8 * byte);
    memcpy(file + 2 * SECTOR + 4, chunk, size);
    return (ww_memory_file){"region/r.0.0.mca", file, 2 * SECTOR + 4 + size};
}

FUZZ(bytes, size) {
    ww_world *world = NULL;
    ww_error error;
    if (!size || bytes[0] == 0) {
        if (succeeded(ww_world_read(fuzz_host(), bytes, size, &world, &error), &error))
            use_world(world);
        return;
    }
    const char *other = bytes[0] == NBT_COMPOUND ? "level.dat" : "region/c.0.0.mcc";
    size_t skipped = bytes[0] != NBT_COMPOUND;
    ww_memory_file files[] = {region_of(bytes, size), {other, bytes + skipped, size - skipped}};
    open_save(files, 2);
    free((void *)files[0].bytes);
}
