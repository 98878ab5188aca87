#include "formats/region_writer.h"

#include <string.h>

static void put(region *file, uint64_t value, int size) {
    while (size--)
        file->bytes[file->at++] = (uint8_t)(value >> 8 * size);
}

static void put_text(region *file, const char *text) {
    put(file, strlen(text), 2);
    while (*text)
        put(file, (uint8_t)*text++, 1);
}

void put_tag(region *file, ww_tag_type type, const char *name, uint64_t value, int size) {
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

void put_chunk(region *file, int x, int sector, const char *name) {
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
