/* A world's edits as bytes: "WWED", a version, the extent, and then each edited chunk whole.
 *
 * A chunk is its x, z and count of sections; a section is its y, its count of palette entries,
 * each as text with a closing zero, and where there are several an index for each cell. Numbers
 * are little-endian: indices of 8 bits, or of 16 in a palette of over 256, and all others of 32. */
#include "base/error.h"
#include "voxel/world/chunk.h"
#include "wendway/internal/world_tools.h"

#include <string.h>

static const char signature[] = "WWED\1\0\0";

typedef struct log_writer {
    const ww_world *world;
    const ww_sink *sink;
} log_writer;

static bool put(const log_writer *out, const void *bytes, size_t size) {
    return out->sink->write(out->sink->user, bytes, size);
}

static bool put_number(const log_writer *out, int32_t number) {
    uint32_t bits = (uint32_t)number;
    return put(out, (uint8_t[]){bits & 255, bits >> 8 & 255, bits >> 16 & 255, bits >> 24}, 4);
}

static bool put_cell(const log_writer *out, ww_cell cell) {
    return put_number(out, cell.x) && put_number(out, cell.y) && put_number(out, cell.z);
}

static size_t index_size(size_t palette_size) {
    return (size_t)(palette_size > 1) + (palette_size > 256);
}

static bool put_section(const log_writer *out, int32_t y, const ww_section *section) {
    bool written = put_number(out, y) && put_number(out, section->palette_size);
    for (unsigned i = 0; written && i < section->palette_size; i++) {
        char text[WW_BLOCK_TEXT_SIZE];
        ww_world_block_text(out->world, section->palette[i], text);
        written = put(out, text, strlen(text) + 1);
    }
    uint8_t indices[2 * WW_SECTION_CELLS];
    size_t size = index_size(section->palette_size);
    for (unsigned cell = 0; cell < WW_SECTION_CELLS; cell++)
        for (size_t byte = 0; byte < size; byte++)
            indices[cell * size + byte] = (uint8_t)(ww_section_index(section, cell) >> 8 * byte);
    return written && (!size || put(out, indices, size * WW_SECTION_CELLS));
}

static bool put_chunk(void *context, ww_chunk *chunk) {
    const log_writer *out = context;
    if (!chunk->edited)
        return true;
    bool written = put_number(out, chunk->at.x) && put_number(out, chunk->at.z) &&
                   put_number(out, chunk->count);
    for (int32_t i = 0; written && i < chunk->count; i++)
        written = put_section(out, chunk->bottom + i, chunk->sections[i]);
    return written;
}

ww_status ww_world_write_edits(const ww_world *world, ww_sink sink, ww_error *error) {
    log_writer out = {world, &sink};
    if (put(&out, signature, sizeof signature) && put_cell(&out, world->extent.min) &&
        put_cell(&out, world->extent.max) && ww_world_each_chunk(world, put_chunk, &out))
        return WW_OK;
    return WW_FAIL(error, WW_IO_FAILED, "the world's edits could not be written");
}

/* After running short, a reader gives zeroes and stays `cut`. */
typedef struct log_reader {
    const uint8_t *at, *end;
    bool cut;
} log_reader;

static uint32_t take(log_reader *in, size_t size) {
    uint32_t number = 0;
    in->cut |= size > (size_t)(in->end - in->at);
    for (size_t byte = 0; !in->cut && byte < size; byte++)
        number |= (uint32_t)*in->at++ << 8 * byte;
    return number;
}

static int32_t take_number(log_reader *in) {
    return (int32_t)take(in, 4);
}

static ww_cell take_cell(log_reader *in) {
    int32_t x = take_number(in), y = take_number(in), z = take_number(in);
    return (ww_cell){x, y, z};
}

static ww_status fail_damaged(ww_error *error) {
    return WW_FAIL(error, WW_BAD_DATA, "the world's edits are damaged or cut short");
}

static ww_status apply_section(ww_world *world, ww_chunk_pos at, log_reader *in, ww_error *error) {
    ww_block palette[WW_SECTION_CELLS];
    uint16_t indices[WW_SECTION_CELLS];
    int32_t y = take_number(in);
    size_t count = take(in, 4);
    if (count > WW_SECTION_CELLS)
        return fail_damaged(error);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *text_end = memchr(in->at, 0, (size_t)(in->end - in->at));
        if (!text_end)
            return fail_damaged(error);
        WW_TRY(ww_world_parse_block(world, (const char *)in->at, &palette[i], error));
        in->at = text_end + 1;
    }
    for (unsigned cell = 0; count > 1 && cell < WW_SECTION_CELLS; cell++)
        indices[cell] = (uint16_t)take(in, index_size(count));
    ww_section_blocks blocks = {palette, count, count > 1 ? indices : NULL};
    return in->cut ? fail_damaged(error)
                   : ww_world_set_section(world, (ww_cell){at.x, y, at.z}, &blocks, error);
}

ww_status ww_world_apply_edits(ww_world *world, const void *bytes, size_t size, ww_error *error) {
    if (size < sizeof signature || memcmp(bytes, signature, sizeof signature) != 0)
        return WW_FAIL(error, WW_BAD_DATA, "these are not a world's edits of version 1");
    log_reader in = {(const uint8_t *)bytes + sizeof signature, (const uint8_t *)bytes + size,
                     false};
    ww_cell lowest = take_cell(&in), highest = take_cell(&in);
    while (!in.cut && in.at < in.end) {
        int32_t x = take_number(&in), z = take_number(&in), sections = take_number(&in);
        if (!in.cut)
            WW_TRY(ww_world_unload_chunk(world, (ww_chunk_pos){x, z}, error));
        for (; sections > 0; sections--)
            WW_TRY(apply_section(world, (ww_chunk_pos){x, z}, &in, error));
    }
    if (in.cut)
        return fail_damaged(error);
    ww_box extent = ww_box_overlap((ww_box){lowest, highest}, ww_whole_world);
    world->extent = ww_box_is_empty(extent) ? ww_empty_box : extent;
    return WW_OK;
}
