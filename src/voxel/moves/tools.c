#include <math.h>

#include "base/compiler.h"
#include "wendway/planner.h"

static double speed_of(const ww_block_digging *digging, const ww_tool *tool) {
    double speed = tool->kind == WW_TOOL_SWORD    ? digging->sword_speed
                   : tool->kind == WW_TOOL_SHEARS ? digging->shears_speed
                   : tool->kind != WW_TOOL_HAND && tool->kind == digging->tool ? tool->speed
                                                                               : 1;
    if (speed > 1 && tool->efficiency > 0)
        speed += (double)tool->efficiency * tool->efficiency + 1;
    return speed > 1 ? speed : 1;
}

static double ticks_with(const ww_block_digging *digging, const ww_tool *tool) {
    bool harvests = !digging->harvest_with || ((unsigned)tool->kind <= WW_TOOL_SHEARS &&
                                               (digging->harvest_with >> tool->kind & 1) &&
                                               tool->tier >= digging->harvest_tier);
    /* The hardness is a float near a short decimal, whose error must not cost a tick. */
    double ticks = digging->hardness * (harvests ? 30.0 : 100.0) / speed_of(digging, tool) - 1e-4;
    return ticks <= 1 ? 0 : ceil(ticks);
}

double ww_dig_ticks(ww_block block, const ww_tool *tools, size_t tool_count, int *best) {
    const ww_block_digging *digging = ww_block_digging_of(block);
    double least = digging->hardness < 0 ? INFINITY : ticks_with(digging, &(ww_tool){0});
    int chosen = -1;
    for (size_t i = 0; i < tool_count && digging->hardness >= 0; i++) {
        double ticks = ticks_with(digging, &tools[i]);
        if (ticks < least) {
            least = ticks;
            chosen = (int)i;
        }
    }
    if (best)
        *best = chosen;
    return least;
}
