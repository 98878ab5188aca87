/* A flat field with a planner, for tests that build on it. Routes start at the origin. */
#ifndef TESTS_PLANNER_FIELD_DAY_H
#define TESTS_PLANNER_FIELD_DAY_H

#include "planner/worlds.h"
#include "voxel/moves/edge.h"

static const ww_cell origin = {0, 0, 0};

typedef struct field_day {
    ww_world *world;
    ww_planner *planner;
    ww_plan_options options;
} field_day;

static inline field_day open_field(int32_t reach) {
    ww_world *world = stage_with_floor(reach);
    return (field_day){world, planner_for(world), ww_plan_defaults()};
}

static inline void close_field(field_day *day) {
    ww_planner_destroy(day->planner);
    ww_world_destroy(day->world);
}

static inline ww_plan go(field_day *day, int32_t x, int32_t y, int32_t z) {
    return plan_to(day->planner, origin, (ww_cell){x, y, z}, &day->options);
}

static inline void assert_ends_at(const ww_plan *plan, int32_t x, int32_t y, int32_t z) {
    require(plan->count, "there is no route");
    ww_cell end = plan->steps[plan->count - 1].cell;
    require(ww_same_cell(end, (ww_cell){x, y, z}), "the route ends at %d,%d,%d", end.x, end.y,
            end.z);
}

static inline ww_block named(const char *name) {
    ww_block block;
    assert_true(ww_block_parse(name, &block));
    return block;
}

#endif
