#include "planner/dijkstra.h"

#include <math.h>

#include "base/heap.h"
#include "voxel/plan/cost_model.h"

enum { MOST_DAMAGE = 3 };

typedef struct visit {
    bool reached;
    uint32_t cost;
    uint32_t least_air[MOST_DAMAGE + 1]; /* plus 1, by the damage taken */
} visit;

struct reference_costs {
    ww_box bounds;
    visit cells[];
};

static int64_t index_of(ww_box box, ww_cell cell) {
    if (cell.x < box.min.x || cell.x > box.max.x || cell.y < box.min.y || cell.y > box.max.y ||
        cell.z < box.min.z || cell.z > box.max.z)
        return -1;
    int64_t row = (int64_t)(cell.y - box.min.y) * (box.max.z - box.min.z + 1) + cell.z - box.min.z;
    return row * (box.max.x - box.min.x + 1) + cell.x - box.min.x;
}

static ww_cell cell_of(ww_box box, int64_t index) {
    int64_t width = box.max.x - box.min.x + 1, depth = box.max.z - box.min.z + 1;
    return (ww_cell){box.min.x + index % width, box.min.y + index / width / depth,
                     box.min.z + index / width % depth};
}

bool next_cell(ww_box bounds, ww_cell *cell) {
    *cell = cell_of(bounds, index_of(bounds, *cell) + 1);
    return cell->y <= bounds.max.y;
}

/* Not if the cell has been visited with nothing spent. */
static bool is_open(void *user, ww_cell cell) {
    const reference_costs *costs = user;
    int64_t index = index_of(costs->bounds, cell);
    return index >= 0 && costs->cells[index].least_air[0] != 1;
}

reference_costs *dijkstra_from(const ww_world *world, ww_box bounds, ww_cell start,
                               const ww_abilities *abilities) {
    ww_cost_model model;
    assert_ok(ww_cost_model_make(abilities, &model, NULL));
    reference_costs *costs =
        calloc(1, sizeof *costs + (size_t)(index_of(bounds, bounds.max) + 1) * sizeof(visit));
    require(costs, "out of memory");
    costs->bounds = bounds;
    ww_allocator allocator = {0};
    ww_heap heap = {0};
    /* A state is a cell, the damage taken and the air spent; a later visit counts only if it has
     * spent less air. */
    assert_true(ww_heap_push(&allocator, &heap, 0, (uint64_t)index_of(bounds, start) << 24));
    assert_true(abilities->max_damage <= MOST_DAMAGE);
    while (heap.count) {
        ww_heap_entry entry = ww_heap_pop(&heap);
        uint32_t air = entry.value & 0xFFFF, damage = entry.value >> 16 & 0xFF;
        visit *seen = &costs->cells[entry.value >> 24];
        if (seen->least_air[damage] - 1 <= air)
            continue;
        for (uint32_t more = damage; more <= MOST_DAMAGE; more++)
            seen->least_air[more] = WW_MIN(seen->least_air[more] - 1, air) + 1;
        seen->cost = seen->reached ? seen->cost : (uint32_t)entry.key;
        seen->reached = true;
        ww_cell cell = cell_of(bounds, (int64_t)(entry.value >> 24));
        ww_overlay overlay = ww_overlay_of(world);
        overlay.jump_ends = (ww_end_filter){.is_wanted = is_open, .user = costs};
        ww_successors successors;
        ww_list_moves(&overlay, cell, &successors);
        for (const ww_successor *move = successors.items;
             move < successors.items + successors.count; move++) {
            uint32_t cost = ww_move_cost(&model, &overlay, cell, move);
            int64_t to = index_of(bounds, ww_edge_end(cell, move->edge));
            if (cost == WW_FORBIDDEN || move->changes.count || to < 0)
                continue;
            uint32_t spent = air + ww_edge_air(&model, move->edge);
            uint32_t hurt = damage + ww_edge_damage(&model, move->edge);
            if (spent <= model.air && hurt <= (uint32_t)abilities->max_damage)
                assert_true(ww_heap_push(&allocator, &heap, entry.key + cost,
                                         (uint64_t)to << 24 | hurt << 16 |
                                             (move->edge.flags & WW_EDGE_TO_UNDER ? spent : 0)));
        }
    }
    ww_release(&allocator, heap.items);
    return costs;
}

double reference_cost(const reference_costs *costs, ww_cell cell) {
    int64_t index = index_of(costs->bounds, cell);
    return index >= 0 && costs->cells[index].reached ? (double)costs->cells[index].cost / WW_TICK
                                                     : INFINITY;
}
