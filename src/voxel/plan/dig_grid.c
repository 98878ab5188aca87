#include "voxel/plan/dig_grid.h"

#include "voxel/moves/columns.h"

enum { SIDE = WW_PATCH_SIDE, LAYER = SIDE * SIDE };

/* The flags that a block gives to the cell under it. Until the layers are joined, its own code
 * holds them. */
enum { FOR_BELOW = WW_GRID_UNDER_SAND | WW_GRID_UNDER_OTHER };

static uint16_t code_of(const ww_graph_reader *reader, ww_cost_model *model, ww_block block) {
    uint32_t traits = ww_traits(block);
    unsigned kind = reader->edge_table->kind_of_form[ww_form_index(block)];
    if (kind == WW_CELL_AIR)
        return traits & WW_TRAIT_REPLACEABLE ? 0 : WW_GRID_FIXED;
    if (kind != WW_CELL_CUBE) {
        bool is_liquid = (traits & WW_LIQUID) && !(traits & WW_TRAIT_SOLID);
        return WW_GRID_UNDER_OTHER | (is_liquid ? WW_GRID_LIQUID : WW_GRID_OTHER);
    }
    ww_block_cost cost = ww_cost_model_block(model, block);
    uint16_t falls = traits & WW_TRAIT_FALLS ? WW_GRID_UNDER_SAND : 0;
    if (cost.dig_cost == WW_FORBIDDEN)
        return WW_GRID_CUBE | WW_GRID_FIXED | falls;
    if (cost.dig_cost / WW_TICK > WW_GRID_TICKS)
        return WW_GRID_OTHER | WW_GRID_UNDER_OTHER;
    return (uint16_t)(WW_GRID_CUBE | cost.dig_cost / WW_TICK | falls |
                      (cost.material == WW_MATERIAL_LOG ? WW_GRID_UNCHECKED : 0));
}

/* Reads `count` layers of one section, from `corner` up. */
static void read_layers(uint16_t *codes, const ww_graph_reader *reader, ww_cost_model *model,
                        const ww_chunk *chunk, ww_cell corner, unsigned count) {
    const ww_section *section = ww_chunk_section(chunk, corner.y >> 4);
    uint16_t palette[WW_SECTION_CELLS];
    palette[0] = code_of(reader, model, section->palette[0]); /* no palette is empty */
    for (unsigned i = 1; i < section->palette_size; i++)
        palette[i] = code_of(reader, model, section->palette[i]);
    unsigned first = ww_section_cell(corner.x, corner.y, corner.z);
    for (unsigned row = 0; row < count * SIDE; row++)
        ww_section_expand_eight(section, palette, first + row / SIDE * 256 + row % SIDE * 16,
                                codes + row * SIDE);
}

/* Those of a column's cubes, as bits from `rise` 0 of the view, that are sand or the like. */
static uint32_t falling_among(uint32_t cubes, ww_cursor *cursor, ww_cell feet) {
    uint32_t falling = 0;
    for (; cubes; cubes &= cubes - 1) {
        int bit = ww_lowest_bit(cubes);
        if (ww_cursor_traits(cursor, ww_cell_above(feet, bit - WW_FEET)) & WW_TRAIT_FALLS)
            falling |= 1U << bit;
    }
    return falling;
}

/* Marks the cells that share a face with a liquid, a block of another kind, or sand that has no
 * cube under it. */
static void mark_near_hazards(uint16_t *codes, ww_graph_reader *reader, ww_patch *patch) {
    enum { MIDDLE = 3, WIDE = SIDE + 2 };
    ww_mask_view view = {reader, patch, ww_cell_above(patch->corner, MIDDLE), NULL};
    ww_cursor cursor = {.world = reader->world};
    uint32_t hazards[WIDE][WIDE], any = 0;
    for (int z = 0; z < WIDE; z++)
        for (int x = 0; x < WIDE; x++) {
            ww_column column = ww_column_at(&view, x - 1, z - 1);
            ww_cell feet = {view.cell.x + x - 1, view.cell.y, view.cell.z + z - 1};
            const uint32_t levels = WW_SPAN(-MIDDLE - 1, SIDE - MIDDLE);
            uint32_t overhanging = column.cube & ~(column.cube << 1) & levels;
            any |= hazards[z][x] = ((column.water | column.other) & levels) |
                                   falling_among(overhanging, &cursor, feet);
        }
    reader->out_of_memory |= cursor.out_of_memory;
    for (int z = 1; any && z <= SIDE; z++)
        for (int x = 1; x <= SIDE; x++) {
            uint32_t near = hazards[z][x] << 1 | hazards[z][x] >> 1 | hazards[z][x - 1] |
                            hazards[z][x + 1] | hazards[z - 1][x] | hazards[z + 1][x];
            for (near = near >> (WW_FEET - MIDDLE) & 0xFF; near; near &= near - 1)
                codes[ww_lowest_bit(near) * LAYER + (z - 1) * SIDE + x - 1] |= WW_GRID_UNCHECKED;
        }
}

static bool borders_unknown_ground(const ww_world *world, ww_box box) {
    for (int32_t z = (box.min.z - 1) >> 4; z <= (box.max.z + 1) >> 4; z++)
        for (int32_t x = (box.min.x - 1) >> 4; x <= (box.max.x + 1) >> 4; x++) {
            const ww_chunk *chunk = ww_world_chunk(world, x, z);
            if (!chunk || !ww_chunk_known(chunk))
                return true;
        }
    return false;
}

static bool rules_may_apply_anywhere(const ww_world *world, ww_cost_model *model, ww_box box) {
    const ww_abilities *abilities = &model->abilities;
    for (size_t i = 0; i < abilities->no_work_box_count; i++)
        if (!ww_box_is_empty(ww_box_overlap(box, abilities->no_work_boxes[i])))
            return true;
    for (size_t i = 0; i < model->spared_count; i++)
        if (ww_box_holds(box, model->spared[i]))
            return true;
    return borders_unknown_ground(world, box) ||
           (abilities->dig && !abilities->dig_built &&
            ww_may_hold_crafted_blocks(&model->block_costs, abilities, world,
                                       ww_box_grown(box, WW_BUILD_RADIUS, WW_BUILD_RADIUS)));
}

/* For cubes that may be broken where others of their kind may not. */
static void mark_exceptions(uint16_t *codes, ww_box box, const ww_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (ww_box_holds(box, cells[i]) && (codes[ww_patch_cell(cells[i])] & WW_GRID_CUBE))
            codes[ww_patch_cell(cells[i])] = WW_GRID_OTHER;
}

void ww_dig_grid_fill(uint16_t codes[WW_PATCH_CELLS], ww_graph_reader *reader, ww_patch *patch,
                      ww_cost_model *model) {
    ww_cell corner = patch->corner;
    ww_box box = {corner, {corner.x + SIDE - 1, corner.y + SIDE - 1, corner.z + SIDE - 1}};
    const ww_chunk *chunk = ww_world_chunk(reader->world, corner.x >> 4, corner.z >> 4);
    uint16_t blocks[WW_PATCH_CELLS + LAYER];
    if (!chunk) {
        reader->out_of_memory = true;
        memset(codes, 0, WW_PATCH_CELLS * sizeof *codes);
        return;
    }
    read_layers(blocks, reader, model, chunk, corner, SIDE);
    read_layers(blocks + WW_PATCH_CELLS, reader, model, chunk, ww_cell_above(corner, SIDE), 1);
    uint16_t all = rules_may_apply_anywhere(reader->world, model, box) ? WW_GRID_UNCHECKED : 0;
    for (int i = 0; i < WW_PATCH_CELLS; i++)
        codes[i] = (uint16_t)((blocks[i] & ~FOR_BELOW) | (blocks[i + LAYER] & FOR_BELOW) | all);
    if (!all)
        mark_near_hazards(codes, reader, patch);
    mark_exceptions(codes, box, model->abilities.own_blocks, model->abilities.own_block_count);
    mark_exceptions(codes, box, model->goal_cells, model->goal_cell_count);
}

uint16_t ww_dig_grid_check(uint16_t code, ww_cell cell, ww_graph_reader *reader,
                           ww_cost_model *model) {
    ww_cursor cursor = {.world = reader->world};
    ww_dig_rules rules = ww_dig_rules_of(model);
    bool allowed = code & WW_GRID_CUBE ? ww_may_break(&rules, &cursor, cell)
                                       : ww_may_place(&rules, &cursor, cell);
    reader->out_of_memory |= cursor.out_of_memory;
    return (uint16_t)((code & ~WW_GRID_UNCHECKED) | (allowed ? 0 : WW_GRID_FIXED));
}
