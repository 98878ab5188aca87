#include "voxel/plan/dives.h"

bool ww_may_bar_dive(const ww_cost_model *model, ww_cell column) {
    const ww_abilities *abilities = &model->abilities;
    ww_box near = ww_box_full_height(ww_box_grown((ww_box){column, column}, 2, 0));
    for (size_t i = 0; i < abilities->avoid_box_count; i++)
        if (!ww_box_is_empty(ww_box_overlap(near, abilities->avoid_boxes[i])))
            return true;
    return false;
}

static ww_cell_kind kind_at(ww_graph_reader *reader, ww_cell cell) {
    uint32_t word = ww_read_masks(reader, cell.x >> 4, cell.y >> 4, cell.z >> 4)
                        ->columns[ww_section_cell(cell.x, 0, cell.z)] >>
                    (cell.y & 15);
    return (ww_cell_kind)((word & 1) | (word >> 15 & 2));
}

/* The first cell from `cell` up that is not still water. */
static ww_cell above_water(ww_graph_reader *reader, ww_cell cell) {
    for (;; cell.y = (cell.y | 15) + 1) {
        uint32_t word = ww_read_masks(reader, cell.x >> 4, cell.y >> 4, cell.z >> 4)
                            ->columns[ww_section_cell(cell.x, 0, cell.z)];
        uint32_t others = ((word | ~word >> 16) & 0xFFFF) >> (cell.y & 15);
        if (others)
            return ww_cell_above(cell, ww_lowest_bit(others));
    }
}

bool ww_straight_dive_serves(ww_astar *search, ww_cell cell, uint32_t cost, uint32_t air) {
    ww_graph_reader *reader = &search->reader;
    ww_cell top = above_water(reader, cell);
    if (top.y - cell.y < 2 || kind_at(reader, top) != WW_CELL_AIR ||
        kind_at(reader, ww_cell_above(cell, -1)) == WW_CELL_OTHER ||
        ww_may_bar_dive(&search->model, cell))
        return false;
    ww_edge first = {.dy = -1,
                     .fixed = WW_SINK_COST,
                     .move = WW_MOVE_SWIM,
                     .flags = WW_EDGE_SINKS | WW_EDGE_TO_WATER | WW_EDGE_TO_UNDER},
            later = first;
    later.flags |= WW_EDGE_FROM_UNDER;
    const ww_cost_model *model = &search->model;
    uint32_t more = (uint32_t)(top.y - cell.y - 2);
    if (ww_edge_air(model, first) + more * ww_edge_air(model, later) > air)
        return false;
    uint32_t at = ww_astar_locate(search, ww_cell_above(top, -1));
    uint64_t dive =
        ww_edge_base_cost(model, first) + (uint64_t)more * ww_edge_base_cost(model, later);
    return at && ~search->best.items[at] + dive <= cost;
}
