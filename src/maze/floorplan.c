#include "maze/floorplan.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

/* Wide rows take an odd number of cache lines, or the rooms of a column would share a cache set. */
static int32_t choose_stride(int32_t width) {
    enum { LINE = 64 };
    int32_t needed = width + 2;
    return width < 8 * LINE ? needed : ((needed + LINE - 1) / LINE | 1) * LINE;
}

ww_status ww_floorplan_init(ww_floorplan *plan, const ww_allocator *allocator, int32_t width,
                            int32_t height, ww_error *error) {
    int32_t stride = choose_stride(width);
    *plan = (ww_floorplan){.allocator = *allocator,
                           .width = width,
                           .height = height,
                           .stride = stride,
                           .step = {-stride, stride, 1, -1},
                           .size = (size_t)stride * (size_t)(height + 2)};
    plan->rooms = ww_allocate(allocator, plan->size, 1);
    if (!plan->rooms)
        return ww_fail_memory(error);
    ww_floorplan_clear(plan);
    return WW_OK;
}

void ww_floorplan_release(ww_floorplan *plan) {
    ww_release(&plan->allocator, plan->rooms);
    plan->rooms = NULL;
}

void ww_floorplan_clear(ww_floorplan *plan) {
    memset(plan->rooms, WW_OUTSIDE, plan->size);
    for (int32_t y = 0; y < plan->height; y++)
        memset(plan->rooms + ww_floorplan_index(plan, 0, y), 0, (size_t)plan->width);
}
