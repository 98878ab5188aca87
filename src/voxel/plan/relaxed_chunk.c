#include "voxel/plan/relaxed_chunk.h"

#include "base/cpu.h"
#include "voxel/moves/masks.h"

enum { COLUMNS = WW_SECTION_COLUMNS };

static bool is_named(const ww_goals *goals, ww_block block) {
    for (size_t i = 0; i < goals->named.count; i++)
        if (block >= goals->named.items[i].first && block <= goals->named.items[i].last)
            return true;
    return false;
}

static bool may_end_long_fall(const ww_abilities *abilities, const ww_block_form *form) {
    const uint32_t catches =
        WW_LIQUID | WW_TRAIT_CLIMBABLE | WW_TRAIT_TRAPDOOR | WW_TRAIT_POWDER_SNOW | WW_TRAIT_COBWEB;
    bool any_floor_will_do =
        abilities->creative || abilities->water_bucket || abilities->max_damage;
    return (form->traits & catches) || form->fall_percent < 100 ||
           (any_floor_will_do && form->box_count);
}

/* The time to dig in the low byte, and above it a bit for each plane. */
static uint16_t code_of(const ww_goals *goals, const ww_abilities *abilities,
                        ww_block_cost_cache *block_costs, ww_block block) {
    const ww_block_form *form = ww_form(block);
    uint32_t traits = form->traits;
    bool burns = (traits & WW_TRAIT_LAVA) && !abilities->creative;
    bool is_cube = traits & WW_TRAIT_CUBE;
    uint32_t cost = is_cube ? ww_cached_block_cost(block_costs, abilities, block).dig_cost : 0;
    uint32_t dig = burns || cost == WW_FORBIDDEN ? WW_UNBREAKABLE
                                                 : WW_MIN(cost / WW_DIG_UNIT, WW_UNBREAKABLE - 1);
    const bool planes[WW_BLOCK_PLANES] = {
        [WW_PLANE_FILLED] = is_cube || burns,
        [WW_PLANE_BEARS] = form->box_count,
        [WW_PLANE_HOLDS] = !is_cube && !burns && ww_cell_kind_of(form) != WW_CELL_AIR,
        [WW_PLANE_LIQUID] = traits & WW_LIQUID,
        [WW_PLANE_WATER] =
            (traits & WW_TRAIT_WATER) && !form->box_count && !(traits & WW_TRAIT_BUBBLES_DOWN),
        [WW_PLANE_SOFT] = !burns && may_end_long_fall(abilities, form),
        [WW_PLANE_TARGET] = is_named(goals, block)};
    for (int plane = 0; plane < WW_BLOCK_PLANES; plane++)
        dig |= (uint32_t)planes[plane] << (8 + plane);
    return (uint16_t)dig;
}

/* The loops of this file are written for the compiler to vectorise. */
WW_INLINE void stack_plane(const uint16_t cells[restrict WW_SECTION_CELLS], int plane,
                           uint16_t *restrict columns) {
    for (int i = 0; i < COLUMNS; i++) {
        uint16_t column = 0;
#pragma GCC unroll 16
        for (int y = 0; y < 16; y++)
            column |= (uint16_t)((uint16_t)(cells[y * COLUMNS + i] >> (8 + plane) & 1) << y);
        columns[i] = column;
    }
}

WW_INLINE void unpack(const uint16_t cells[restrict WW_SECTION_CELLS], uint16_t any,
                      ww_relaxed_section *restrict section) {
#pragma GCC unroll 8
    for (int plane = 0; plane < WW_BLOCK_PLANES; plane++)
        if (any >> (8 + plane) & 1)
            stack_plane(cells, plane, section->planes[plane]);
    for (int i = 0; i < COLUMNS; i++)
#pragma GCC unroll 16
        for (int y = 0; y < 16; y++)
            section->dig[i][y] = (uint8_t)cells[y * COLUMNS + i];
}

/* From the bottom up, since a fall may pass through many sections. */
WW_INLINE void find_landings(const ww_relaxed_section *const stack[3],
                             ww_relaxed_section *section) {
    uint16_t found[WW_PLANES][COLUMNS];
    for (int i = 0; i < COLUMNS; i++) {
        uint32_t open = ~ww_tall_column(stack, WW_PLANE_FILLED, i);
        uint32_t holds = ww_tall_column(stack, WW_PLANE_HOLDS, i);
        uint32_t soft = ww_tall_column(stack, WW_PLANE_SOFT, i);
        uint32_t bears = ww_tall_column(stack, WW_PLANE_BEARS, i);
        uint32_t footing = bears << 1 | holds | holds >> 1, landing = footing & open & open >> 1;
        uint32_t things = ~open | holds;
        uint32_t sheltered = landing & ~ww_tall_column(stack, WW_PLANE_WATER, i) &
                             (bears << 1 | holds) &
                             (things >> 1 | things >> 2 | things >> 3 | things >> 4);
        uint32_t partial = bears & holds;

        /* A carry runs up from each soft block through the open cells over it. Those count as soft
         * for the section above. */
        uint32_t starts = (soft | soft << 1) & open & 0xFFFF00;
        uint32_t long_fall = (((open + starts) ^ open) | starts) & open;
        uint32_t fall = landing | landing << 1 | landing << 2 | long_fall;
        found[WW_PLANE_LANDING][i] = (uint16_t)(landing >> 8);
        found[WW_PLANE_TAKEOFF][i] = (uint16_t)(footing >> 8);
        found[WW_PLANE_UNEVEN][i] = (uint16_t)((partial | partial << 1) >> 8);
        found[WW_PLANE_SHELTER][i] = (uint16_t)((sheltered | sheltered << 1 | sheltered << 2) >> 8);
        found[WW_PLANE_FLIGHT][i] =
            (uint16_t)((fall | landing << 3 | landing >> 1 | landing >> 2) >> 8);
        found[WW_PLANE_SOFT][i] = (uint16_t)((soft | long_fall) >> 8);
    }
    memcpy(section->planes[WW_PLANE_SOFT], found[WW_PLANE_SOFT],
           (WW_PLANES - WW_PLANE_SOFT) * sizeof *found);
}

WW_INLINE void read_sections(const ww_goals *goals, const ww_abilities *abilities,
                             ww_block_cost_cache *block_costs, const ww_chunk *chunk,
                             ww_relaxed_chunk *relaxed) {
    for (int32_t i = 0; i < relaxed->count; i++) {
        const ww_section *section = ww_chunk_section(chunk, relaxed->bottom + i);
        uint16_t codes[WW_SECTION_CELLS], cells[WW_SECTION_CELLS], any = 0;
        for (unsigned j = 0; j < section->palette_size; j++)
            any |= codes[j] = code_of(goals, abilities, block_costs, section->palette[j]);
        if (!any)
            continue;
        ww_section_expand(section, codes, cells);
        unpack(cells, any, &relaxed->sections[i]);
    }
    for (int32_t y = relaxed->bottom; y < relaxed->bottom + relaxed->count; y++) {
        const ww_relaxed_section *const stack[3] = {ww_relaxed_section_at(relaxed, y - 1),
                                                    ww_relaxed_section_at(relaxed, y),
                                                    ww_relaxed_section_at(relaxed, y + 1)};
        find_landings(stack, &relaxed->sections[y - relaxed->bottom]);
    }
}

#if WW_HAVE_AVX2
WW_TARGET_AVX2 static void read_sections_avx2(const ww_goals *goals, const ww_abilities *abilities,
                                              ww_block_cost_cache *block_costs,
                                              const ww_chunk *chunk, ww_relaxed_chunk *relaxed) {
    read_sections(goals, abilities, block_costs, chunk, relaxed);
}
#endif

static bool is_all_air(const ww_section *section) {
    return section->palette_size == 1 && (ww_traits(section->palette[0]) & WW_TRAIT_AIR);
}

static int32_t count_sections(const ww_chunk *chunk) {
    enum { EMPTY_SECTIONS = 3 }; /* one below, one to stand in on top, and the sky */
    int32_t count = chunk->count;
    while (count && is_all_air(chunk->sections[count - 1]))
        count--;
    return count ? count + EMPTY_SECTIONS : 1;
}

size_t ww_relaxed_chunk_bytes(const ww_chunk *chunk) {
    return sizeof(ww_relaxed_chunk) + (size_t)count_sections(chunk) * sizeof(ww_relaxed_section);
}

void ww_relaxed_chunk_read(const ww_goals *goals, const ww_abilities *abilities,
                           ww_block_cost_cache *block_costs, const ww_chunk *chunk,
                           ww_relaxed_chunk *relaxed) {
    relaxed->is_known = ww_chunk_known(chunk);
    relaxed->count = count_sections(chunk);
    relaxed->bottom = relaxed->count > 1 ? chunk->bottom - 1 : WW_LOWEST_SECTION - 1;
    if (relaxed->count == 1)
        return;
#if WW_HAVE_AVX2
    if (ww_use_avx2(&goals->world->host)) {
        read_sections_avx2(goals, abilities, block_costs, chunk, relaxed);
        return;
    }
#endif
    read_sections(goals, abilities, block_costs, chunk, relaxed);
}
