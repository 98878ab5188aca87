/* The loops of this file are written for the compiler to vectorise. */
#include "voxel/plan/relaxed_chunk.h"

#include "base/cpu.h"
#include "voxel/moves/masks.h"

enum { COLUMNS = WW_CHUNK_COLUMNS, MARGIN = 8 /* layers of air under and over the sections */ };

/* ---- Codes ---- */

typedef struct reader {
    const ww_goals *goals;
    const ww_abilities *abilities;
    ww_block_cost_cache *block_costs;
    ww_relaxed_chunk *chunk;
    unsigned dig_count;
} reader;

static bool is_named(const ww_goals *goals, ww_block block) {
    for (size_t i = 0; i < goals->named.count; i++)
        if (block >= goals->named.items[i].first && block <= goals->named.items[i].last)
            return true;
    return false;
}

/* The first place is for cubes that must stay. The last is shared, at the least of its times. */
static uint8_t dig_place(reader *read, ww_block block) {
    uint32_t cost = ww_cached_block_cost(read->block_costs, read->abilities, block).dig_cost;
    uint16_t time =
        cost == WW_FORBIDDEN ? WW_NO_BOUND : WW_MIN(cost / WW_BOUND_UNIT, WW_NO_BOUND - 1);
    uint16_t *dig = read->chunk->dig;
    unsigned place = 0;
    while (place < read->dig_count && place < WW_CODE_DIG && dig[place] != time)
        place++;
    dig[place] = place < read->dig_count ? WW_MIN(dig[place], time) : time;
    read->dig_count = WW_MAX(read->dig_count, place + 1);
    return (uint8_t)place;
}

/* A cube that cushions a fall, or that is jumped over because it hurts, counts as another shape. */
static uint8_t code_of(reader *read, ww_block block) {
    const uint32_t catches =
        WW_LIQUID | WW_TRAIT_CLIMBABLE | WW_TRAIT_TRAPDOOR | WW_TRAIT_POWDER_SNOW | WW_TRAIT_COBWEB;
    const ww_block_form *form = ww_form(block);
    uint32_t traits = form->traits;
    uint8_t target = is_named(read->goals, block) ? WW_CODE_TARGET : 0;
    if ((traits & (WW_TRAIT_CUBE | WW_TRAIT_HURTS_ON_TOP)) == WW_TRAIT_CUBE &&
        form->fall_percent == 100)
        return target | WW_CODE_CUBE | (traits & WW_TRAIT_FALLS ? WW_CODE_FALLS : 0) |
               dig_place(read, block);
    if ((traits & WW_TRAIT_LAVA) && !read->abilities->creative)
        return target | WW_CODE_LIQUID | WW_CODE_BURNS;
    ww_cell_kind kind = ww_cell_kind_of(form);
    return target | (traits & WW_LIQUID ? WW_CODE_LIQUID : 0) |
           (kind == WW_CELL_WATER ? WW_CODE_WATER : 0) |
           (form->box_count || (traits & WW_TRAIT_OPENABLE) ? WW_CODE_BEARS : 0) |
           (kind != WW_CELL_AIR ? WW_CODE_HOLDS : 0) |
           ((traits & catches) || form->fall_percent < 100 ? WW_CODE_SOFT : 0);
}

WW_INLINE void store_columns(const uint16_t cells[restrict WW_SECTION_CELLS],
                             uint8_t *restrict codes, size_t height) {
    uint8_t columns[COLUMNS][16];
    for (int i = 0; i < COLUMNS; i++)
#pragma GCC unroll 16
        for (int y = 0; y < 16; y++)
            columns[i][y] = (uint8_t)cells[y * COLUMNS + i];
    for (size_t i = 0; i < COLUMNS; i++)
        memcpy(&codes[i * height], columns[i], sizeof *columns);
}

WW_INLINE void read_section(reader *read, const ww_section *section, int32_t layer) {
    ww_relaxed_chunk *chunk = read->chunk;
    uint16_t codes[WW_SECTION_CELLS], cells[WW_SECTION_CELLS], any = 0;
    for (unsigned i = 0; i < section->palette_size; i++)
        any |= codes[i] = code_of(read, section->palette[i]);
    if (!any)
        return;
    ww_section_expand(section, codes, cells);
    store_columns(cells, &chunk->codes[layer], (size_t)chunk->height);
    if (any & WW_CODE_TARGET) {
        chunk->first_target = chunk->end_of_targets ? chunk->first_target : layer;
        chunk->end_of_targets = layer + 16;
    }
}

/* ---- What follows from them. Past a column's end lies the air of the next one. ---- */

WW_INLINE void clear_bounds(const uint8_t *restrict codes, size_t count, bool is_anywhere,
                            uint16_t *restrict bounds) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t *code = &codes[i];
        bool burns = ww_code_has(code[0], WW_CODE_BURNS) | ww_code_has(code[1], WW_CODE_BURNS);
        bool can_stay = is_anywhere | ww_has_footing(code[-1], code[0], code[1]);
        bounds[i] = (uint16_t) - (can_stay & !burns);
    }
}

WW_INLINE uint8_t has_room(const uint8_t *code) {
    return (code[0] | code[1]) < WW_CODE_CUBE;
}

/* A cube with two cells of air over it. */
WW_INLINE uint8_t is_plain_floor(const uint8_t *code) {
    return (code[0] >= WW_CODE_CUBE) & !((code[1] | code[2]) & (uint8_t)~WW_CODE_TARGET);
}

/* Feet that are high in their cell take off at the level above it. */
WW_INLINE void add_to_rows(const uint8_t *restrict codes, size_t height, uint16_t bit,
                           uint16_t *restrict open, uint16_t *restrict ditches,
                           uint16_t *restrict takeoffs) {
    for (size_t y = 0; y < height; y++) {
        const uint8_t *code = &codes[y];
        bool stands = (code[-1] >= WW_CODE_CUBE) & !(code[0] & WW_CODE_WATER);
        bool takes_off = (has_room(code) & (stands | ww_is_uneven(code[-1], code[0]))) |
                         (has_room(code - 1) & ww_is_uneven(code[-2], code[-1]));
        bool has_floor = is_plain_floor(code - 1) | is_plain_floor(code - 2);
        ditches[y] |= -(has_room(code) & !has_floor) & bit;
        open[y] |= -has_room(code) & bit;
        takeoffs[y] |= -takes_off & bit;
    }
}

WW_INLINE void read_blocks(reader *read, const ww_chunk *blocks) {
    ww_relaxed_chunk *chunk = read->chunk;
    size_t height = (size_t)chunk->height & ~(size_t)15;
    for (int32_t layer = MARGIN; layer + MARGIN < chunk->height; layer += 16)
        read_section(read, ww_chunk_section(blocks, (chunk->bottom + layer) >> 4), layer);
    clear_bounds(chunk->codes, height * COLUMNS, read->abilities->place || read->abilities->fly,
                 chunk->bounds);
    for (size_t i = 0; i < COLUMNS; i++)
        add_to_rows(&chunk->codes[i * height], height, (uint16_t)(1 << i % 16),
                    &chunk->rows[WW_ROWS_OPEN][i / 16 * height],
                    &chunk->rows[WW_ROWS_DITCHES][i / 16 * height],
                    &chunk->rows[WW_ROWS_TAKEOFFS][i / 16 * height]);
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static void read_blocks_avx2(reader *read, const ww_chunk *blocks) {
    read_blocks(read, blocks);
}
#endif

/* ---- The whole ---- */

static bool is_all_air(const ww_section *section) {
    return section->palette_size == 1 && (ww_traits(section->palette[0]) & WW_TRAIT_AIR);
}

static int32_t height_of(const ww_chunk *chunk) {
    int32_t count = chunk ? chunk->count : 0;
    while (count && is_all_air(chunk->sections[count - 1]))
        count--;
    return count * 16 + 2 * MARGIN;
}

/* After the struct come the bounds, the rows, and the codes with a margin of air at each end. */
size_t ww_relaxed_chunk_bytes(const ww_chunk *chunk) {
    const size_t layer = COLUMNS * (sizeof(uint16_t) + 1) + WW_ROW_PLANES * sizeof(uint16_t[16]);
    return sizeof(ww_relaxed_chunk) + (size_t)height_of(chunk) * layer + 2 * (size_t)MARGIN;
}

void ww_relaxed_chunk_read(const ww_goals *goals, const ww_abilities *abilities,
                           ww_block_cost_cache *block_costs, const ww_chunk *chunk,
                           ww_relaxed_chunk *relaxed) {
    size_t height = (size_t)height_of(chunk);
    relaxed->height = (int32_t)height;
    relaxed->bounds = (uint16_t *)(relaxed + 1);
    uint16_t *next = relaxed->bounds + height * COLUMNS;
    for (int plane = 0; plane < WW_ROW_PLANES; plane++, next += height * 16)
        relaxed->rows[plane] = next;
    relaxed->codes = (uint8_t *)next + MARGIN;
    relaxed->dig[0] = WW_NO_BOUND;
    relaxed->around[1][1] = relaxed;
    if (!chunk) {
        memset(relaxed->codes, WW_CODE_CUBE, height * COLUMNS);
        return;
    }
    relaxed->at = chunk->at;
    relaxed->bottom = chunk->bottom * 16 - MARGIN;
    reader read = {goals, abilities, block_costs, relaxed, 1};
#if WW_HAVE_AVX2
    if (ww_use_avx2(&goals->world->host)) {
        read_blocks_avx2(&read, chunk);
        return;
    }
#endif
    read_blocks(&read, chunk);
}
