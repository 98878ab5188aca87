#include "voxel/moves/tools.h"

#include <math.h>
#include <string.h>

#include "base/compiler.h"

/* The rest of `text` after `start`, or NULL. */
static const char *after(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

bool ww_tool_parse(const char *name, ww_tool *tool) {
    static const struct {
        const char *prefix;
        int tier, speed;
    } materials[] = {{"wooden_", 0, 2}, {"golden_", 0, 12}, {"stone_", 1, 4},    {"copper_", 1, 5},
                     {"iron_", 2, 6},   {"diamond_", 3, 8}, {"netherite_", 4, 9}};
    static const char *const kinds[] = {
        [WW_TOOL_PICKAXE] = "pickaxe", "axe", "shovel", "hoe", "sword"};
    name = after(name, "minecraft:") ? after(name, "minecraft:") : name;
    for (size_t i = 0; i < WW_COUNT(materials); i++) {
        const char *rest = after(name, materials[i].prefix);
        for (ww_tool_kind kind = WW_TOOL_PICKAXE; rest && kind <= WW_TOOL_SWORD; kind++)
            if (strcmp(rest, kinds[kind]) == 0) {
                *tool = (ww_tool){kind, materials[i].tier, materials[i].speed, 0};
                return true;
            }
    }
    *tool = (ww_tool){.kind = WW_TOOL_SHEARS, .speed = 1};
    return strcmp(name, "shears") == 0;
}

static double speed_of(const ww_block_digging *digging, const ww_tool *tool) {
    double speed = tool->kind == WW_TOOL_SWORD    ? digging->sword_speed
                   : tool->kind == WW_TOOL_SHEARS ? digging->shears_speed
                   : tool->kind != WW_TOOL_HAND && tool->kind == digging->tool ? tool->speed
                                                                               : 1;
    if (speed > 1 && tool->efficiency > 0)
        speed += (double)tool->efficiency * tool->efficiency + 1;
    return speed > 1 ? speed : 1;
}

static double ticks_with(const ww_block_digging *digging, const ww_tool *tool, double speed) {
    bool harvests = !digging->harvest_with || ((unsigned)tool->kind <= WW_TOOL_SHEARS &&
                                               (digging->harvest_with >> tool->kind & 1) &&
                                               tool->tier >= digging->harvest_tier);
    /* The hardness is a float near a short decimal, whose error must not cost a tick. */
    double ticks =
        digging->hardness * (harvests ? 30.0 : 100.0) / (speed * speed_of(digging, tool)) - 1e-4;
    return ticks <= 1 ? 0 : ceil(ticks);
}

double ww_dig_ticks_at_speed(ww_block block, const ww_tool *tools, size_t tool_count, double speed,
                             int *best) {
    const ww_block_digging *digging = ww_block_digging_of(block);
    double least = digging->hardness < 0 ? INFINITY : ticks_with(digging, &(ww_tool){0}, speed);
    int chosen = -1;
    for (size_t i = 0; i < tool_count && digging->hardness >= 0; i++) {
        double ticks = ticks_with(digging, &tools[i], speed);
        if (ticks < least) {
            least = ticks;
            chosen = (int)i;
        }
    }
    if (best)
        *best = chosen;
    return least;
}

double ww_dig_ticks(ww_block block, const ww_tool *tools, size_t tool_count, int *best) {
    return ww_dig_ticks_at_speed(block, tools, tool_count, 1, best);
}
