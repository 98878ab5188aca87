#include "voxel/moves/masks.h"

#include "base/memory.h"
#include "voxel/moves/spot.h"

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

const ww_masks *ww_masks_make(const ww_allocator *allocator, const ww_edge_table *edge_table,
                              const ww_section *section) {
    uint16_t values[WW_SECTION_CELLS], cells[WW_SECTION_CELLS];
    unsigned kinds = 0;
    bool slippery = false;
    for (unsigned i = 0; i < section->palette_size; i++) {
        unsigned form = ww_form_index(section->palette[i]), kind = edge_table->kind_of_form[form];
        values[i] = (uint16_t)((kind & 1) | (kind & 2) << 7);
        kinds |= 1U << kind;
        slippery |= ww_is_slippery(&ww_forms[form]);
    }
    if (kinds == 1U << WW_CELL_AIR)
        return &all_air;
    if (kinds == 1U << WW_CELL_CUBE && !slippery)
        return &all_cubes;
    ww_masks *masks = ww_allocate(allocator, 1, sizeof *masks);
    if (!masks)
        return NULL;
    ww_section_expand(section, values, cells);
    stack_layers(cells, masks->columns);
    masks->slippery = slippery;
    return masks;
}

void ww_masks_destroy(const ww_allocator *allocator, const ww_masks *masks) {
    if (masks != &all_air && masks != &all_cubes)
        ww_release(allocator, (void *)masks);
}
