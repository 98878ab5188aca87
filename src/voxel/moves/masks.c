#include "voxel/moves/masks.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "voxel/moves/ledges.h"

#if WW_HAVE_AVX2
#include <immintrin.h>
#include <string.h>
#endif

#define TIMES_4(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define TIMES_256(x) TIMES_4(TIMES_4(TIMES_4(TIMES_4(x))))

static const ww_masks all_air, all_cubes = {.columns = {TIMES_256(0xFFFF)}};

ww_cell_kind ww_cell_kind_of(const ww_block_form *form) {
    const uint32_t special = WW_TRAIT_HURTS | WW_TRAIT_BUBBLES_UP | WW_TRAIT_BUBBLES_DOWN |
                             WW_TRAIT_CLIMBABLE | WW_TRAIT_OPENABLE | WW_TRAIT_SLIME |
                             WW_TRAIT_COBWEB | WW_TRAIT_PORTAL | WW_TRAIT_TRIGGER;
    if ((form->traits & special) || form->speed_percent != 100 || form->fluid_level ||
        form->fall_percent != 100)
        return WW_CELL_OTHER;
    if (form->traits & WW_TRAIT_WATER)
        return form->box_count ? WW_CELL_OTHER : WW_CELL_WATER;
    if (form->traits & WW_TRAIT_CUBE)
        return WW_CELL_CUBE;
    return form->box_count ? WW_CELL_OTHER : WW_CELL_AIR;
}

/* Each cell holds its kind's low bit at 0 and its high bit at 8, so eight layers stack up in one
 * 16-bit word. The loops are written for the compiler to vectorise. */
static void stack_layers(const uint16_t cells[restrict WW_SECTION_CELLS],
                         uint32_t *restrict columns) {
    for (int i = 0; i < 256; i++) {
        uint16_t lower = 0, upper = 0;
#pragma GCC unroll 8
        for (int y = 0; y < 8; y++) {
            lower |= (uint16_t)(cells[y * 256 + i] << y);
            upper |= (uint16_t)(cells[(y + 8) * 256 + i] << y);
        }
        uint16_t low_bits = (lower & 0xFF) | (uint16_t)(upper << 8);
        uint16_t high_bits = lower >> 8 | (upper & 0xFF00);
        columns[i] = low_bits | (uint32_t)high_bits << 16;
    }
}

static void fill_columns(const ww_section *section, const uint8_t *kinds, uint32_t *columns) {
    uint16_t values[WW_SECTION_CELLS], cells[WW_SECTION_CELLS];
    for (unsigned i = 0; i < section->palette_size; i++)
        values[i] = (uint16_t)((kinds[i] & 1) | (kinds[i] & 2) << 7);
    ww_section_expand(section, values, cells);
    stack_layers(cells, columns);
}

#if WW_HAVE_AVX2
enum { MOST_VECTOR_BITS = 7 };

/* A byte for each index. It writes up to 64 bytes past the last. */
WW_TARGET_AVX2 WW_INLINE void unpack(const uint64_t *words, unsigned bits, uint8_t *indices) {
    const unsigned per_word = 64 / bits;
    const uint64_t fields = ((1U << bits) - 1) * 0x0101010101010101U;
    for (unsigned cell = 0; cell < WW_SECTION_CELLS; cell += per_word, words++)
        for (unsigned i = 0; i < per_word; i += 8) {
            uint64_t eight = _pdep_u64(*words >> i * bits, fields);
            memcpy(indices + cell + i, &eight, sizeof eight);
        }
}

/* A shuffle looks up 16 entries, and gives 0 for an index whose top bit is set. */
WW_TARGET_AVX2 WW_INLINE __m256i look_up(const uint8_t *kinds, unsigned count, __m256i indices) {
    __m256i found = _mm256_setzero_si256();
    for (unsigned first = 0; first < count; first += 16) {
        __m256i table = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)(kinds + first)));
        found |= _mm256_shuffle_epi8(table, _mm256_adds_epu8(indices, _mm256_set1_epi8(0x70)));
        indices = _mm256_sub_epi8(indices, _mm256_set1_epi8(16));
    }
    return found;
}

/* `kinds` has room for a multiple of 16. */
WW_TARGET_AVX2 static void fill_columns_avx2(const ww_section *section, const uint8_t *kinds,
                                             uint32_t *columns) {
    uint8_t indices[WW_SECTION_CELLS + 64], planes[4][256];
    if (section->bits == 4)
        unpack(section->words, 4, indices);
    else if (section->bits == 5)
        unpack(section->words, 5, indices);
    else
        unpack(section->words, section->bits, indices);
    const __m256i one = _mm256_set1_epi8(1);
    for (int i = 0; i < 2 * 256; i += 32) {
        int half = i / 256, at = i % 256;
        __m256i low = _mm256_setzero_si256(), high = low;
        for (int y = 8 * half + 7; y >= 8 * half; y--) {
            __m256i kind = look_up(kinds, section->palette_size,
                                   _mm256_loadu_si256((const void *)(indices + y * 256 + at)));
            low = _mm256_add_epi8(low, low) | (kind & one);
            high = _mm256_add_epi8(high, high) | (_mm256_srli_epi16(kind, 1) & one);
        }
        _mm256_storeu_si256((void *)&planes[half][at], low);
        _mm256_storeu_si256((void *)&planes[2 + half][at], high);
    }
    for (int i = 0; i < 256; i++)
        columns[i] =
            planes[0][i] | planes[1][i] << 8 | planes[2][i] << 16 | (uint32_t)planes[3][i] << 24;
}
#endif

const ww_masks *ww_masks_make(const ww_host *host, const ww_edge_table *edge_table,
                              const ww_section *section) {
    uint8_t kind_of_index[WW_SECTION_CELLS];
    unsigned kinds = 0;
    bool slippery = false, has_posts = false;
    for (unsigned i = 0; i < section->palette_size; i++) {
        unsigned form = ww_form_index(section->palette[i]), kind = edge_table->kind_of_form[form];
        kind_of_index[i] = (uint8_t)kind;
        kinds |= 1U << kind;
        has_posts |= kind == WW_CELL_OTHER && ww_is_post(&ww_forms[form]);
        slippery |= ww_is_slippery(&ww_forms[form]);
    }
    if (kinds == 1U << WW_CELL_AIR)
        return &all_air;
    if (kinds == 1U << WW_CELL_CUBE && !slippery)
        return &all_cubes;
    ww_masks *masks = ww_allocate(&host->allocator, 1, sizeof *masks);
    if (!masks)
        return NULL;
    masks->slippery = slippery;
    masks->has_posts = has_posts;
#if WW_HAVE_AVX2
    if (section->bits && section->bits <= MOST_VECTOR_BITS && ww_use_avx2(host)) {
        memset(kind_of_index + section->palette_size, 0, 16);
        fill_columns_avx2(section, kind_of_index, masks->columns);
        return masks;
    }
#endif
    fill_columns(section, kind_of_index, masks->columns);
    return masks;
}

void ww_masks_destroy(const ww_allocator *allocator, const ww_masks *masks) {
    if (masks != &all_air && masks != &all_cubes)
        ww_release(allocator, (void *)masks);
}
