/* Writing a Sponge schematic of version 2, which every tool reads. */
#include "base/error.h"
#include "formats/minecraft/schematic.h"
#include "wendway/codecs.h"
#include "wendway/internal/printer.h"
#include "wendway/saves.h"

/* Plain stone is labelled as 1.16.5's, so that older tools take it too. */
enum { PLAIN_DATA_VERSION = 2586 };

typedef struct writer {
    const ww_world *world;
    ww_cell corner;
    ww_brick size;
    uint32_t *numbers; /* for each state, its place in the palette plus 1 */
    WW_LIST(ww_block) palette;
    WW_LIST(uint8_t) varints;
    ww_buffer nbt;
    uint8_t *packed;
} writer;

static bool encode_row(writer *state, int32_t y, int32_t z) {
    const ww_allocator *allocator = &state->world->host.allocator;
    if (!WW_RESERVE(allocator, &state->varints,
                    state->varints.count + 3 * (size_t)state->size.width))
        return false;
    uint8_t *out = state->varints.items + state->varints.count;
    ww_cursor cursor = {.world = state->world};
    for (int32_t x = state->corner.x, end = x + state->size.width; x < end; x++) {
        ww_block block = ww_cursor_block(&cursor, x, y, z);
        block = block == WW_BLOCK_UNKNOWN ? WW_BLOCK_AIR : block;
        if (!state->numbers[block]) {
            if (!WW_APPEND(allocator, &state->palette, block))
                return false;
            state->numbers[block] = (uint32_t)state->palette.count;
        }
        uint32_t number = state->numbers[block] - 1;
        for (; number > 127; number >>= 7)
            *out++ = (uint8_t)(number | 128);
        *out++ = (uint8_t)number;
    }
    state->varints.count = (size_t)(out - state->varints.items);
    return !cursor.out_of_memory;
}

static bool encode_blocks(writer *state) {
    state->numbers =
        ww_allocate_zeroed(&state->world->host.allocator, UINT16_MAX + 1, sizeof(uint32_t));
    bool sound = state->numbers != NULL;
    for (int32_t y = 0; sound && y < state->size.height; y++)
        for (int32_t z = 0; sound && z < state->size.length; z++)
            sound = encode_row(state, state->corner.y + y, state->corner.z + z);
    return sound;
}

static int32_t data_version(const writer *state) {
    for (size_t i = 0; i < state->palette.count; i++)
        if (state->palette.items[i] != WW_BLOCK_AIR && state->palette.items[i] != WW_BLOCK_STONE)
            return WW_TABLE_DATA_VERSION;
    return PLAIN_DATA_VERSION;
}

static void put_big(ww_printer *out, uint64_t value, int size) {
    while (size--)
        ww_print_bytes(out, &(uint8_t){(uint8_t)(value >> 8 * size)}, 1);
}

static void put_head(ww_printer *out, ww_tag_type type, const char *name) {
    put_big(out, type, 1);
    put_big(out, strlen(name), 2);
    ww_print(out, name);
}

/* A short or an int; or the start of an array of that length. */
static void put_number(ww_printer *out, ww_tag_type type, const char *name, uint64_t value) {
    put_head(out, type, name);
    put_big(out, value, type == WW_TAG_SHORT ? 2 : 4);
}

static bool build_nbt(writer *state) {
    ww_printer out = {.sink = ww_buffer_sink(&state->nbt)};
    put_head(&out, WW_TAG_COMPOUND, "Schematic");
    put_number(&out, WW_TAG_INT, "Version", 2);
    put_number(&out, WW_TAG_INT, "DataVersion", (uint64_t)data_version(state));
    put_number(&out, WW_TAG_SHORT, "Width", (uint64_t)state->size.width);
    put_number(&out, WW_TAG_SHORT, "Height", (uint64_t)state->size.height);
    put_number(&out, WW_TAG_SHORT, "Length", (uint64_t)state->size.length);
    put_number(&out, WW_TAG_INT_ARRAY, "Offset", 3);
    ww_print_repeated(&out, 0, 3 * sizeof(int32_t));
    put_head(&out, WW_TAG_COMPOUND, "Metadata");
    put_number(&out, WW_TAG_INT, "WEOffsetX", 0);
    put_number(&out, WW_TAG_INT, "WEOffsetY", 0);
    put_number(&out, WW_TAG_INT, "WEOffsetZ", 0);
    put_big(&out, WW_TAG_END, 1);
    put_number(&out, WW_TAG_INT, "PaletteMax", state->palette.count);
    put_head(&out, WW_TAG_COMPOUND, "Palette");
    for (size_t i = 0; i < state->palette.count; i++) {
        char text[WW_BLOCK_TEXT_SIZE];
        ww_world_block_text(state->world, state->palette.items[i], text);
        put_number(&out, WW_TAG_INT, text, i);
    }
    put_big(&out, WW_TAG_END, 1);
    put_number(&out, WW_TAG_BYTE_ARRAY, "BlockData", state->varints.count);
    ww_print_bytes(&out, state->varints.items, state->varints.count);
    put_big(&out, WW_TAG_END, 1);
    return ww_printer_finish(&out, NULL) == WW_OK;
}

static ww_status write_file(writer *state, ww_sink sink, ww_error *error) {
    const ww_host *host = &state->world->host;
    if (!encode_blocks(state) || !build_nbt(state))
        return ww_fail_memory(error);
    if (state->nbt.size > WW_SCHEMATIC_MAX_BYTES)
        return WW_FAIL(error, WW_TOO_LARGE, "the schematic would unpack to more than %d MiB",
                       WW_SCHEMATIC_MAX_BYTES >> 20);
    size_t size = state->nbt.size + state->nbt.size / 100 + 1024;
    state->packed = ww_allocate(&host->allocator, size, 1);
    if (!state->packed || host->codecs->gzip(host->codecs->user, state->nbt.bytes, state->nbt.size,
                                             state->packed, &size) != WW_OK)
        return ww_fail_memory(error);
    return sink.write(sink.user, state->packed, size)
               ? WW_OK
               : WW_FAIL(error, WW_IO_FAILED, "the schematic could not be written");
}

/* Cuts an area that has every height down to the sections that are there. */
static ww_status fit_heights(const ww_world *world, ww_box *area, ww_error *error) {
    ww_buffer list = {.allocator = world->host.allocator};
    ww_status status = ww_world_list_area(world, area, &list, error);
    const ww_chunk_pos *positions = (const ww_chunk_pos *)list.bytes;
    ww_box stored = world->extent;
    for (size_t i = 0; status == WW_OK && i < list.size / sizeof *positions; i++) {
        const ww_chunk *chunk = ww_world_chunk(world, positions[i].x, positions[i].z);
        if (!chunk)
            status = ww_fail_memory(error);
        else if (world->surround != WW_SURROUND_AIR)
            stored = ww_box_around(stored,
                                   ww_sections_box((ww_cell){0, chunk->bottom, 0}, chunk->count));
    }
    area->min.y = stored.min.y;
    area->max.y = stored.max.y;
    ww_buffer_release(&list);
    return status;
}

ww_status ww_world_write_schem(const ww_world *world, const ww_box *area, ww_sink sink,
                               ww_error *error) {
    const ww_allocator *allocator = &world->host.allocator;
    if (!world->host.codecs || !world->host.codecs->gzip)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a schematic needs a host that can gzip");
    ww_world_summary summary = {0};
    if (!area)
        WW_TRY(ww_world_summarize(world, NULL, &summary, error));
    ww_box box = ww_box_overlap(area ? *area : summary.extent, ww_whole_world);
    ww_brick flat = {0};
    WW_TRY(ww_brick_measure(&flat, (int64_t)box.max.x - box.min.x + 1, 1,
                            (int64_t)box.max.z - box.min.z + 1, error));
    if (box.min.y == WW_WORLD_MIN_Y && box.max.y == WW_WORLD_MAX_Y)
        WW_TRY(fit_heights(world, &box, error));
    writer state = {.world = world, .corner = box.min, .nbt.allocator = *allocator};
    WW_TRY(
        ww_brick_measure(&state.size, flat.width, box.max.y - box.min.y + 1, flat.length, error));
    if (WW_MAX(state.size.width, state.size.length) > UINT16_MAX)
        return WW_FAIL(error, WW_TOO_LARGE, "a schematic's side is at most %d blocks", UINT16_MAX);
    ww_status status = write_file(&state, sink, error);
    ww_release(allocator, state.numbers);
    ww_release(allocator, state.palette.items);
    ww_release(allocator, state.varints.items);
    ww_release(allocator, state.packed);
    ww_buffer_release(&state.nbt);
    return status;
}
