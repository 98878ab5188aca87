#include "voxel/world/section.h"

#include <string.h>

#include "base/memory.h"

static const uint64_t no_indices[1];
static const ww_block shared_palettes[] = {WW_BLOCK_AIR, WW_BLOCK_UNKNOWN};

const ww_section ww_air_section = {
    .words = (uint64_t *)no_indices, .palette = (ww_block *)&shared_palettes[0], .palette_size = 1};
const ww_section ww_unknown_section = {
    .words = (uint64_t *)no_indices, .palette = (ww_block *)&shared_palettes[1], .palette_size = 1};

/* With `bits` constant, the inner loop unrolls into fixed shifts. */
WW_INLINE void expand_words(const uint64_t *words, unsigned bits, const uint16_t *values,
                            uint16_t *cells) {
    const unsigned per_word = 64 / bits, mask = (1u << bits) - 1;
    unsigned cell = 0;
    for (; cell + per_word <= WW_SECTION_CELLS; cell += per_word) {
        uint64_t word = *words++;
#pragma GCC unroll 16
        for (unsigned i = 0; i < per_word; i++)
            cells[cell + i] = values[word >> i * bits & mask];
    }
    for (unsigned shift = 0; cell < WW_SECTION_CELLS; shift += bits)
        cells[cell++] = values[*words >> shift & mask];
}

void ww_section_expand(const ww_section *section, const uint16_t *values,
                       uint16_t cells[WW_SECTION_CELLS]) {
    uint16_t first = values[0];
    switch (section->bits) {
    case 0:
        for (unsigned cell = 0; cell < WW_SECTION_CELLS; cell++)
            cells[cell] = first;
        break;
    case 4: expand_words(section->words, 4, values, cells); break;
    case 5: expand_words(section->words, 5, values, cells); break;
    default: expand_words(section->words, section->bits, values, cells);
    }
}

ww_section *ww_section_allocate(const ww_allocator *allocator, const ww_block *palette,
                                size_t palette_size, unsigned bits) {
    typedef struct stored {
        ww_section section;
        uint64_t words[]; /* and then room for a full palette */
    } stored;
    size_t word_count = ww_section_word_count(bits);
    stored *made = ww_allocate(
        allocator, 1, sizeof *made + word_count * sizeof(uint64_t) + (sizeof(ww_block) << bits));
    if (!made)
        return NULL;
    unsigned per_word = bits ? 64 / bits : 0;
    made->section = (ww_section){.words = made->words,
                                 .palette = (ww_block *)(made->words + word_count),
                                 .reciprocal = bits ? ((1u << 18) + per_word - 1) / per_word : 0,
                                 .palette_size = (uint16_t)palette_size,
                                 .bits = (uint8_t)bits,
                                 .per_word = (uint8_t)per_word};
    made->words[0] = 0;
    memcpy(made->section.palette, palette, palette_size * sizeof *palette);
    return &made->section;
}

const ww_section *ww_section_uniform(const ww_allocator *allocator, ww_block block) {
    return block == WW_BLOCK_AIR ? &ww_air_section : ww_section_allocate(allocator, &block, 1, 0);
}

/* Four indices side by side: one load, folded twice. */
WW_INLINE uint64_t pack_four(const uint16_t *four, unsigned bits) {
    const uint64_t halves = 0x0000ffff0000ffff;
    uint64_t spread =
        four[0] | (uint64_t)four[1] << 16 | (uint64_t)four[2] << 32 | (uint64_t)four[3] << 48;
    uint64_t pairs = (spread | spread >> (16 - bits)) & halves;
    return (uint32_t)(pairs | pairs >> (32 - 2 * bits));
}

WW_INLINE void pack_words(const uint16_t *indices, unsigned bits, uint64_t *words) {
    const unsigned per_word = 64 / bits, in_fours = bits <= 8 ? per_word / 4 * 4 : 0;
    unsigned cell = 0;
    for (; cell + per_word <= WW_SECTION_CELLS; cell += per_word) {
        uint64_t word = 0;
        unsigned i = 0;
#pragma GCC unroll 16
        for (; i < in_fours; i += 4)
            word |= pack_four(indices + cell + i, bits) << i * bits;
        for (; i < per_word; i++)
            word |= (uint64_t)indices[cell + i] << i * bits;
        *words++ = word;
    }
    for (unsigned shift = 0; cell < WW_SECTION_CELLS; shift += bits)
        *words = (shift ? *words : 0) | (uint64_t)indices[cell++] << shift;
}

const ww_section *ww_section_pack(const ww_allocator *allocator, const ww_block *palette,
                                  size_t palette_size, const uint16_t indices[WW_SECTION_CELLS]) {
    unsigned bits = ww_index_bits(palette_size);
    if (!bits)
        return ww_section_uniform(allocator, palette[0]);
    ww_section *section = ww_section_allocate(allocator, palette, palette_size, bits);
    if (!section)
        return NULL;
    switch (bits) {
    case 1: pack_words(indices, 1, section->words); break;
    case 2: pack_words(indices, 2, section->words); break;
    case 3: pack_words(indices, 3, section->words); break;
    case 4: pack_words(indices, 4, section->words); break;
    case 5: pack_words(indices, 5, section->words); break;
    default: pack_words(indices, bits, section->words);
    }
    return section;
}

const ww_section *ww_section_of_blocks(const ww_allocator *allocator,
                                       const ww_block blocks[WW_SECTION_CELLS]) {
    enum { SLOTS = 2 * WW_SECTION_CELLS, ROW = 16 };
    uint16_t slots[SLOTS] = {0}; /* a hash table of indices plus 1 */
    uint16_t indices[WW_SECTION_CELLS];
    ww_block palette[WW_SECTION_CELLS];
    uint16_t count = 0;
    for (unsigned row = 0; row < WW_SECTION_CELLS; row += ROW) {
        if (row && memcmp(blocks + row, blocks + row - ROW, ROW * sizeof *blocks) == 0) {
            memcpy(indices + row, indices + row - ROW, ROW * sizeof *indices);
            continue;
        }
        for (unsigned cell = row; cell < row + ROW; cell++) {
            unsigned slot = blocks[cell] * 0x9e3779b1u >> 19;
            while (slots[slot] && palette[slots[slot] - 1] != blocks[cell])
                slot = (slot + 1) % SLOTS;
            if (!slots[slot]) {
                palette[count] = blocks[cell];
                slots[slot] = ++count;
            }
            indices[cell] = slots[slot] - 1;
        }
    }
    return ww_section_pack(allocator, palette, count, indices);
}

/* False if the palette lacks the block and has no room for it. */
static bool set_in_place(ww_section *section, unsigned cell, ww_block block) {
    unsigned index = 0;
    while (index < section->palette_size && section->palette[index] != block)
        index++;
    if (index == section->palette_size) {
        if (index == 1u << section->bits)
            return false;
        section->palette[section->palette_size++] = block;
    }
    unsigned word = cell / section->per_word, shift = cell % section->per_word * section->bits;
    section->words[word] ^= (uint64_t)(index ^ ww_section_index(section, cell)) << shift;
    return true;
}

bool ww_section_set(const ww_allocator *allocator, const ww_section **section, unsigned cell,
                    ww_block block) {
    if ((*section)->bits && set_in_place((ww_section *)*section, cell, block))
        return true;
    ww_block blocks[WW_SECTION_CELLS];
    ww_section_expand(*section, (*section)->palette, blocks);
    blocks[cell] = block;
    const ww_section *repacked = ww_section_of_blocks(allocator, blocks);
    if (!repacked)
        return false;
    ww_section_destroy(allocator, *section);
    *section = repacked;
    return true;
}

void ww_section_destroy(const ww_allocator *allocator, const ww_section *section) {
    if (section != &ww_air_section && section != &ww_unknown_section)
        ww_release(allocator, (void *)section);
}
