/* A cube of 16 blocks a side, kept as the game keeps it: a palette and packed indices into it. */
#ifndef WW_VOXEL_WORLD_SECTION_H
#define WW_VOXEL_WORLD_SECTION_H

#include "base/compiler.h"
#include "wendway/world.h"

/* Every index is below `palette_size`, and none spans two words. The palette may hold a block
 * twice, or one that no cell uses. */
typedef struct ww_section {
    uint64_t *words;
    ww_block *palette;
    uint32_t reciprocal;   /* `cell * reciprocal >> 18` is `cell / per_word` */
    uint16_t palette_size; /* at most 1 << bits */
    uint8_t bits;          /* an index's: 0 where the palette is of one block, else 1 to 12 */
    uint8_t per_word;
} ww_section;

/* Shared by all worlds, and never freed or edited. */
extern const ww_section ww_air_section, ww_unknown_section;

/* Takes world coordinates. */
WW_INLINE unsigned ww_section_cell(int32_t x, int32_t y, int32_t z) {
    return (unsigned)(y & 15) << 8 | (unsigned)(z & 15) << 4 | (unsigned)(x & 15);
}

WW_INLINE unsigned ww_section_index(const ww_section *section, unsigned cell) {
    unsigned word = cell * section->reciprocal >> 18;
    unsigned shift = (cell - word * section->per_word) * section->bits;
    return (unsigned)(section->words[word] >> shift) & ((1u << section->bits) - 1);
}

WW_INLINE ww_block ww_section_block(const ww_section *section, unsigned cell) {
    return section->palette[ww_section_index(section, cell)];
}

/* Writes `values[index]` for the eight cells from `first` on, which is a multiple of 8. */
WW_INLINE void ww_section_expand_eight(const ww_section *section, const uint16_t *values,
                                       unsigned first, uint16_t cells[8]) {
    const unsigned bits = section->bits, mask = (1u << bits) - 1;
    unsigned word = first * section->reciprocal >> 18, skipped = first - word * section->per_word;
    uint64_t indices = section->words[word] >> skipped * bits;
    if (bits > 8) {
        for (unsigned i = 0; i < 8; i++)
            cells[i] = values[ww_section_index(section, first + i)];
        return;
    }
    if (bits && skipped + 8 > section->per_word) {
        unsigned used = (section->per_word - skipped) * bits;
        indices = (indices & (((uint64_t)1 << used) - 1)) | section->words[word + 1] << used;
    }
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++, indices >>= bits)
        cells[i] = values[indices & mask];
}

/* Writes `values[index]` for every cell: with the palette itself as `values`, the blocks. */
void ww_section_expand(const ww_section *section, const uint16_t *values,
                       uint16_t cells[WW_SECTION_CELLS]);

/* ---- Making and changing. NULL means that memory ran out. ---- */

/* The bits that tell `palette_size` blocks apart. */
static inline unsigned ww_index_bits(size_t palette_size) {
    return palette_size > 1 ? (unsigned)ww_highest_bit(palette_size - 1) + 1 : 0;
}

static inline size_t ww_section_word_count(unsigned bits) {
    return bits ? (WW_SECTION_CELLS + 64 / bits - 1) / (64 / bits) : 1;
}

/* Copies the palette and leaves the words for the caller to fill in. */
ww_section *ww_section_allocate(const ww_allocator *allocator, const ww_block *palette,
                                size_t palette_size, unsigned bits);

const ww_section *ww_section_uniform(const ww_allocator *allocator, ww_block block);

/* Every index must be below `palette_size`, which is at most WW_SECTION_CELLS. */
const ww_section *ww_section_pack(const ww_allocator *allocator, const ww_block *palette,
                                  size_t palette_size, const uint16_t indices[WW_SECTION_CELLS]);

/* Makes the smallest palette for these blocks. */
const ww_section *ww_section_of_blocks(const ww_allocator *allocator,
                                       const ww_block blocks[WW_SECTION_CELLS]);

/* Changes one cell, and may replace the section. False, with nothing changed, if memory ran out. */
bool ww_section_set(const ww_allocator *allocator, const ww_section **section, unsigned cell,
                    ww_block block);

void ww_section_destroy(const ww_allocator *allocator, const ww_section *section);

#endif
