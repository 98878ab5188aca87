#include "voxel/plan/prepared/landmarks.h"

#include <string.h>

#include "voxel/world/chunk.h"

enum { WIDEST_TOLERANCE = 4 };

static void destroy(ww_cache *cache, const ww_allocator *allocator) {
    ww_landmarks *landmarks = (ww_landmarks *)cache;
    ww_release(allocator, landmarks->patches.entries);
    ww_release(allocator, landmarks->row_numbers);
    ww_release(allocator, landmarks->rows);
    ww_release(allocator, landmarks);
}

ww_landmarks *ww_landmarks_create(const ww_allocator *allocator) {
    ww_landmarks *landmarks = ww_allocate_zeroed(allocator, 1, sizeof *landmarks);
    if (landmarks)
        landmarks->cache.destroy = destroy;
    return landmarks;
}

const ww_landmarks *ww_landmarks_for(const ww_world *world, const ww_cost_model *model) {
    const ww_edge_table *edge_table = (const ww_edge_table *)ww_cache_get(&world->cache);
    const ww_landmarks *landmarks =
        edge_table ? (const ww_landmarks *)ww_cache_get(&edge_table->landmarks) : NULL;
    bool serves = landmarks && landmarks->revision == world->revision && !model->works &&
                  model->pace >= landmarks->pace &&
                  !(landmarks->forbidden_flags & ~model->forbidden_flags) &&
                  ww_sprint_swims(&model->abilities) <= landmarks->sprint_swims &&
                  model->abilities.max_damage <= landmarks->max_damage &&
                  model->abilities.water_bucket == landmarks->water_bucket;
    return serves ? landmarks : NULL;
}

const uint32_t *ww_landmark_patch(const ww_landmarks *landmarks, ww_cell cell) {
    size_t number = ww_cell_table_get(&landmarks->patches, ww_patch_corner(cell));
    return number ? &landmarks->row_numbers[number * WW_PATCH_CELLS] : NULL;
}

static bool is_in_area(const ww_landmarks *landmarks, ww_cell cell) {
    const ww_box *area = &landmarks->area;
    return cell.x >= area->min.x && cell.x <= area->max.x && cell.z >= area->min.z &&
           cell.z <= area->max.z;
}

/* False if the cell could be reached but has no row. */
static bool add_goal_cell(ww_landmark_heuristic *landmark_heuristic, const ww_world *world,
                          ww_cell cell) {
    uint32_t number = ww_landmark_row_number(landmark_heuristic->landmarks, cell);
    if (!number)
        return is_in_area(landmark_heuristic->landmarks, cell) &&
               !ww_world_can_stand(world, cell, NULL);
    const ww_landmark_row *row = &landmark_heuristic->landmarks->rows[number];
    for (int i = 0; i < WW_LANDMARKS; i++) {
        landmark_heuristic->goals.from[i] = WW_MIN(landmark_heuristic->goals.from[i], row->from[i]);
        landmark_heuristic->goals.to[i] = WW_MAX(landmark_heuristic->goals.to[i], row->to[i]);
    }
    landmark_heuristic->box = ww_box_around(landmark_heuristic->box, (ww_box){cell, cell});
    return true;
}

static bool add_goal(ww_landmark_heuristic *landmark_heuristic, const ww_world *world,
                     const ww_goal *goal) {
    int32_t reach = goal->tolerance;
    if (goal->kind != WW_GOAL_CELL || reach > WIDEST_TOLERANCE)
        return false;
    for (int32_t dy = -reach; dy <= reach; dy++)
        for (int32_t dz = -reach; dz <= reach; dz++)
            for (int32_t dx = -reach; dx <= reach; dx++) {
                ww_cell cell = {goal->cell.x + dx, goal->cell.y + dy, goal->cell.z + dz};
                if (ww_goal_is_met(world, goal, cell) &&
                    !add_goal_cell(landmark_heuristic, world, cell))
                    return false;
            }
    return true;
}

ww_landmark_heuristic ww_landmark_heuristic_for(const ww_goals *goals, const ww_cost_model *model) {
    ww_landmark_heuristic landmark_heuristic = {.landmarks = ww_landmarks_for(goals->world, model),
                                                .box = ww_empty_box,
                                                .straight = goals->straight};
    memset(landmark_heuristic.goals.from, 0xFF, sizeof landmark_heuristic.goals.from);
    for (size_t i = 0; landmark_heuristic.landmarks && i < goals->list.count; i++)
        if (!add_goal(&landmark_heuristic, goals->world, &goals->list.items[i]))
            return (ww_landmark_heuristic){0};
    return ww_box_is_empty(landmark_heuristic.box) ? (ww_landmark_heuristic){0}
                                                   : landmark_heuristic;
}

/* The least cost of a route that leaves the graph, where the landmarks know nothing. */
static uint32_t cost_by_the_outside(const ww_landmark_heuristic *landmark_heuristic, ww_cell cell) {
    const ww_box *area = &landmark_heuristic->landmarks->area, *goals = &landmark_heuristic->box;
    int64_t along_x =
        WW_MIN(cell.x + goals->min.x - 2 * area->min.x, 2 * area->max.x - cell.x - goals->max.x);
    int64_t along_z =
        WW_MIN(cell.z + goals->min.z - 2 * area->min.z, 2 * area->max.z - cell.z - goals->max.z);
    int64_t cost =
        (WW_MIN(along_x, along_z) + 2 * WW_LANDMARK_MARGIN) * landmark_heuristic->straight;
    return is_in_area(landmark_heuristic->landmarks, cell)
               ? (uint32_t)WW_MIN(cost, WW_MAX_ROUTE_COST)
               : 0;
}

uint32_t ww_landmark_estimate(const ww_landmark_heuristic *landmark_heuristic, uint32_t row,
                              ww_cell cell) {
    const ww_landmark_row *here = &landmark_heuristic->landmarks->rows[row],
                          *goals = &landmark_heuristic->goals;
    uint16_t units = 1; /* one may be lost to rounding */
#pragma GCC unroll 1    /* so that it is vectorised */
    for (int i = 0; i < WW_LANDMARKS; i++) {
        uint16_t ahead = WW_MAX(goals->from[i], here->from[i]) - here->from[i];
        uint16_t behind = WW_MAX(here->to[i], goals->to[i]) - goals->to[i];
        uint16_t larger = WW_MAX(ahead, behind);
        units = WW_MAX(units, larger);
    }
    uint32_t cost = (uint32_t)(units - 1) * WW_LANDMARK_UNIT;
    if (landmark_heuristic->landmarks->is_whole_world)
        return cost;
    uint32_t outside = cost_by_the_outside(landmark_heuristic, cell);
    return WW_MIN(cost, outside);
}
