#include "formats/minecraft/sections.h"

#include "base/error.h"
#include "formats/minecraft/legacy.h"
#include "formats/minecraft/palette.h"
#include "voxel/blocks/legacy.h"
#include "wendway/internal/world_tools.h"

enum { PADDED_LONGS_VERSION = 2529, MOST_STORED_BITS = 12 };

static ww_status fail_index(ww_error *error) {
    return WW_FAIL(error, WW_BAD_DATA, "a block index lies past the end of its palette");
}

/* Copies longs that are packed as ours are, and tells whether every index is in the palette. Added
 * to an index past the palette, `room` carries into the next index's place; so that this can be
 * seen, the even and the odd indices are added apart. */
static bool copy_words(const uint8_t *restrict longs, ww_section *section) {
    const unsigned bits = section->bits, per_word = section->per_word;
    uint64_t even_ones = 0, odd_ones = 0;
    for (unsigned i = 0; i < per_word; i++)
        *(i % 2 ? &odd_ones : &even_ones) |= (uint64_t)1 << i / 2 * 2 * bits;
    const uint64_t mask = (1u << bits) - 1, room = (1u << bits) - section->palette_size;
    const uint64_t even = even_ones * mask, odd = odd_ones * mask, rooms = even_ones * room;
    const size_t last = ww_section_word_count(bits) - 1;
    uint64_t *restrict words = section->words, sums = 0;
    for (size_t i = 0; i < last; i++) {
        uint64_t word = words[i] = ww_big64(longs + 8 * i);
        sums |= ((word & even) + rooms) | ((word >> bits & odd) + rooms);
    }
    words[last] = ww_big64(longs + 8 * last);
    for (size_t cell = last * per_word; cell < WW_SECTION_CELLS; cell++)
        if (ww_section_index(section, (unsigned)cell) >= section->palette_size)
            return false;
    return !(sums & even_ones << bits);
}

/* Joins the spanning indices of each of our words, which lie side by side in the longs too. */
static void pad_longs(const uint8_t *longs, unsigned bits, uint8_t *padded) {
    const unsigned used = 64 / bits * bits;
    for (size_t i = 0, count = ww_section_word_count(bits); i < count; i++) {
        size_t first = i * used / 64;
        unsigned shift = (unsigned)(i * used % 64);
        uint64_t word = ww_big64(longs + 8 * first) >> shift;
        if (shift && first + 1 < (size_t)bits * 64)
            word |= ww_big64(longs + 8 * first + 8) << (64 - shift);
        word &= ((uint64_t)1 << used) - 1;
#pragma GCC unroll 8
        for (unsigned byte = 0; byte < 8; byte++)
            padded[8 * i + byte] = (uint8_t)(word >> (56 - 8 * byte));
    }
}

/* The bits of an index: the fewest that the palette allows and that give this many longs, or 0. */
static unsigned bits_for(size_t palette_size, size_t longs, int32_t data_version) {
    unsigned fewest = WW_MAX(ww_index_bits(palette_size), 4);
    for (unsigned bits = fewest; bits <= MOST_STORED_BITS; bits++) {
        bool padded = longs == ww_section_word_count(bits), spanning = longs == bits * 64;
        if (bits == fewest ? padded || spanning
                           : (data_version >= PADDED_LONGS_VERSION ? padded : spanning))
            return bits;
    }
    return 0;
}

ww_status ww_section_read_packed(const ww_world *world, const ww_tag *palette, const ww_tag *longs,
                                 int32_t data_version, const ww_section **section,
                                 ww_error *error) {
    const ww_allocator *allocator = &world->host.allocator;
    ww_block blocks[WW_SECTION_CELLS];
    if (!palette->length || palette->length > WW_SECTION_CELLS)
        return WW_FAIL(error, WW_BAD_DATA, "a palette has %u entries", (unsigned)palette->length);
    WW_TRY(ww_palette_read(world, palette, data_version, blocks, error));
    if (palette->length == 1) {
        *section = ww_section_uniform(allocator, blocks[0]);
        return *section ? WW_OK : ww_fail_memory(error);
    }
    unsigned bits = longs ? bits_for(palette->length, longs->length, data_version) : 0;
    if (!bits)
        return WW_FAIL(error, WW_BAD_DATA, "%u longs cannot index a palette of %u",
                       longs ? (unsigned)longs->length : 0, (unsigned)palette->length);
    uint8_t padded[8 * (WW_SECTION_CELLS / (64 / MOST_STORED_BITS) + 1)];
    bool spanning = longs->length != ww_section_word_count(bits);
    if (spanning)
        pad_longs(longs->data, bits, padded);
    ww_section *made = ww_section_allocate(allocator, blocks, palette->length, bits);
    if (!made)
        return ww_fail_memory(error);
    if (!copy_words(spanning ? padded : longs->data, made)) {
        ww_section_destroy(allocator, made);
        return fail_index(error);
    }
    *section = made;
    return WW_OK;
}

/* Writes `id * 16 + data` for every cell. */
static void combine_keys(const uint8_t *restrict ids, const uint8_t *restrict data,
                         uint16_t *restrict keys) {
    for (size_t pair = 0; pair < WW_SECTION_CELLS / 2; pair++) {
        keys[2 * pair] = (uint16_t)(ids[2 * pair] << 4 | (data[pair] & 15));
        keys[2 * pair + 1] = (uint16_t)(ids[2 * pair + 1] << 4 | data[pair] >> 4);
    }
}

/* The slow way, for a mod's ids of more than a byte. */
static ww_status read_wide_keys(const ww_world *world, uint16_t *keys, const uint8_t *add,
                                const ww_section **section, ww_error *error) {
    for (unsigned cell = 0; cell < WW_SECTION_CELLS; cell++) {
        unsigned high = add[cell / 2] >> cell % 2 * 4 & 15;
        WW_TRY(
            ww_world_numeric_block(world, (uint16_t)(high << 12 | keys[cell]), &keys[cell], error));
    }
    *section = ww_section_of_blocks(&world->host.allocator, keys);
    return *section ? WW_OK : ww_fail_memory(error);
}

/* Turns `keys` into indices where they lie. */
static ww_status read_keys(const ww_world *world, uint16_t *keys, const ww_section **section,
                           ww_error *error) {
    uint16_t index_of[WW_LEGACY_STATES];
    ww_block palette[WW_SECTION_CELLS];
    uint16_t count = 0;
    memset(index_of, 0xff, sizeof index_of);
#pragma GCC unroll 8
    for (unsigned cell = 0; cell < WW_SECTION_CELLS; cell++) {
        uint16_t key = keys[cell];
        if (WW_UNLIKELY(index_of[key] == UINT16_MAX)) {
            WW_TRY(ww_world_numeric_block(world, key, &palette[count], error));
            index_of[key] = count++;
        }
        keys[cell] = index_of[key];
    }
    *section = ww_section_pack(&world->host.allocator, palette, count, keys);
    return *section ? WW_OK : ww_fail_memory(error);
}

ww_status ww_section_read_numeric(const ww_world *world, const ww_tag *tag,
                                  const ww_section **section, ww_error *error) {
    const ww_tag *ids = ww_tag_get(tag, "Blocks", WW_TAG_BYTE_ARRAY);
    const ww_tag *data = ww_tag_get(tag, "Data", WW_TAG_BYTE_ARRAY);
    const ww_tag *add = ww_tag_get(tag, "Add", WW_TAG_BYTE_ARRAY);
    if (!ids || ids->length != WW_SECTION_CELLS || !data || data->length != WW_SECTION_CELLS / 2 ||
        (add && add->length != data->length))
        return WW_FAIL(error, WW_BAD_DATA, "a section's Blocks, Data or Add has the wrong size");
    uint16_t keys[WW_SECTION_CELLS];
    combine_keys(ids->data, data->data, keys);
    return add ? read_wide_keys(world, keys, add->data, section, error)
               : read_keys(world, keys, section, error);
}
