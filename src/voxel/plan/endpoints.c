#include "voxel/plan/endpoints.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "voxel/moves/dig_and_place.h"
#include "voxel/moves/doors.h"
#include "voxel/world/chunk.h"
#include "wendway/internal/world_tools.h"

enum { WIDEST_LOOK = 32, SUGGESTION_RADIUS = 8 };

static bool is_in_world(ww_cell cell) {
    return !ww_box_is_empty(ww_box_overlap(ww_whole_world, (ww_box){cell, cell}));
}

bool ww_world_can_stand(const ww_world *world, ww_cell cell, double *feet) {
    ww_overlay overlay = ww_overlay_of(world);
    ww_spot spot;
    if (!is_in_world(cell) || !ww_can_stand_at(&overlay, cell, &spot))
        return false;
    if (feet)
        *feet = (double)spot.feet / WW_BLOCK;
    return true;
}

static bool has_name_ending(ww_block block, const char *ending) {
    const char *name = ww_block_name(block);
    size_t length = strlen(name), ending_length = strlen(ending);
    return length >= ending_length && !strcmp(name + length - ending_length, ending);
}

/* Whether a spot is on a tree, a vine or the Nether's roof, which no one means by the surface. */
static bool is_aloft(ww_overlay *overlay, const ww_spot *spot) {
    ww_block under = ww_overlay_block(overlay, ww_cell_above(spot->cell, -1));
    return (!spot->floor && spot->hold == WW_HOLD_CLIMB) || has_name_ending(under, "_leaves") ||
           has_name_ending(under, "bedrock");
}

ww_status ww_world_surface(const ww_world *world, int32_t x, int32_t z, ww_cell *cell,
                           ww_error *error) {
    WW_TRY(ww_check_cell("column", (ww_cell){x, 0, z}, error));
    const ww_chunk *chunk = ww_world_chunk(world, x >> 4, z >> 4);
    if (!chunk)
        return ww_fail_memory(error);
    if (!ww_chunk_known(chunk))
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "%d,%d lies in a part of the world that is not generated", (int)x, (int)z);
    ww_overlay overlay = ww_overlay_of(world);
    bool found = false, under_roof = false;
    int32_t top = chunk->bottom * 16 - 1;
    ww_world_top(world, x, z, WW_TRAIT_SOLID | WW_LIQUID | WW_TRAIT_CLIMBABLE, &top);
    for (int32_t y = top + 1; y >= chunk->bottom * 16; y--) {
        ww_spot spot;
        if (ww_spot_at(&overlay, (ww_cell){x, y, z}, &spot)) {
            bool aloft = is_aloft(&overlay, &spot);
            if (!found || !aloft)
                *cell = spot.cell;
            if (!aloft)
                return WW_OK;
            under_roof |=
                has_name_ending(ww_overlay_block(&overlay, (ww_cell){x, y - 1, z}), "bedrock");
            found = true;
        }
        /* Under a tree's trunk there are only caves. */
        ww_block block = ww_overlay_block(&overlay, (ww_cell){x, y, z});
        if (found && !under_roof && (ww_traits(block) & WW_TRAIT_CUBE) &&
            !has_name_ending(block, "_leaves") && !has_name_ending(block, "_log"))
            break;
    }
    return found ? WW_OK
                 : WW_FAIL(error, WW_BAD_ARGUMENT, "there is no place to stand at %d,%d", (int)x,
                           (int)z);
}

bool ww_world_nearest_stand(const ww_world *world, ww_cell cell, int32_t radius, ww_cell *nearest) {
    ww_overlay overlay = ww_overlay_of(world);
    int32_t least = INT32_MAX;
    radius = is_in_world(cell) ? WW_MIN(radius, WIDEST_LOOK) : -1;
    /* Cube by cube outward, until no larger one can hold anything closer. */
    for (int32_t size = 0; size <= radius && size * size < least; size++)
        for (int32_t dz = -size; dz <= size; dz++)
            for (int32_t dx = -size; dx <= size; dx++) {
                bool on_side = dx * dx == size * size || dz * dz == size * size;
                for (int32_t dy = size; dy >= -size; dy -= on_side ? 1 : 2 * size) {
                    int32_t distance = dx * dx + dy * dy + dz * dz;
                    ww_cell at = {cell.x + dx, cell.y + dy, cell.z + dz};
                    ww_spot spot;
                    if (distance < least && ww_can_stand_at(&overlay, at, &spot) && !spot.hurts) {
                        least = distance;
                        *nearest = at;
                    }
                }
            }
    return least != INT32_MAX;
}

/* Where a player at this height would come to rest in a column. Their box may be a little inside
 * a step that is higher at the centre. */
static bool settle(ww_overlay *overlay, ww_cell column, int32_t feet, ww_spot *spot) {
    for (int32_t lift = 0; lift <= WW_STEP_UP; lift += WW_PER_SHAPE_UNIT)
        if (ww_body_fits(overlay, column, feet + lift))
            return ww_spot_below(overlay, column, feet + lift, WW_WORLD_MIN_Y * WW_BLOCK, spot);
    column.y = ww_level_of(feet);
    return ww_spot_at(overlay, column, spot) && spot->crouched;
}

bool ww_world_start_cell(const ww_world *world, double x, double y, double z, ww_cell *cell) {
    const double half = (double)WW_HALF_WIDTH / WW_BLOCK;
    if (!(fabs(x) < WW_WORLD_MAX_XZ && fabs(z) < WW_WORLD_MAX_XZ && y >= WW_WORLD_MIN_Y &&
          y <= WW_WORLD_MAX_Y))
        return false;
    ww_overlay overlay = ww_overlay_of(world);
    int32_t feet = (int32_t)floor(y * WW_BLOCK + 0.5);
    double least = INFINITY;
    for (int32_t cz = (int32_t)floor(z - half); cz < z + half; cz++)
        for (int32_t cx = (int32_t)floor(x - half); cx < x + half; cx++) {
            ww_spot spot;
            if (!settle(&overlay, (ww_cell){cx, 0, cz}, feet, &spot))
                continue;
            /* The column that bears the player, and of two such the closer. One who is held may be
             * anywhere in the cell. */
            int32_t off = spot.hold && spot.cell.y == ww_level_of(feet) ? 0 : feet - spot.feet;
            double dx = cx + 0.5 - x, dz = cz + 0.5 - z;
            double badness = 4 * fabs((double)off / WW_BLOCK) + dx * dx + dz * dz;
            if (badness < least) {
                least = badness;
                *cell = spot.cell;
            }
        }
    return least < INFINITY;
}

ww_status ww_check_cell(const char *what, ww_cell cell, ww_error *error) {
    if (is_in_world(cell))
        return WW_OK;
    return WW_FAIL(error, WW_BAD_ARGUMENT,
                   "the %s %d,%d,%d lies outside the world: x and z reach %d, y %d to %d", what,
                   (int)cell.x, (int)cell.y, (int)cell.z, WW_WORLD_MAX_XZ, WW_WORLD_MIN_Y,
                   WW_WORLD_MAX_Y);
}

/* `blocked` is the cell whose block is in the way, if one is. */
static ww_status refuse(const ww_world *world, const char *what, ww_cell cell,
                        const ww_cell *blocked, ww_error *error) {
    if (!error)
        return WW_BAD_ARGUMENT;
    char name[WW_BLOCK_TEXT_SIZE] = "", advice[80] = "";
    if (blocked)
        ww_world_block_name(world, ww_world_block(world, *blocked), name);
    ww_cell nearest;
    if (ww_world_nearest_stand(world, cell, SUGGESTION_RADIUS, &nearest) ||
        ww_world_surface(world, cell.x, cell.z, &nearest, NULL) == WW_OK)
        snprintf(advice, sizeof advice, "; the nearest place to stand is %d,%d,%d", (int)nearest.x,
                 (int)nearest.y, (int)nearest.z);
    const char *cause = !blocked               ? "is in mid-air, with no safe way down"
                        : blocked->y == cell.y ? "is inside a block of "
                        : blocked->y > cell.y  ? "has its head inside a block of "
                                               : "is inside the top of a block of ";
    return WW_FAIL(error, WW_BAD_ARGUMENT, "the %s %d,%d,%d %s%s%s", what, (int)cell.x, (int)cell.y,
                   (int)cell.z, cause, name, advice);
}

bool ww_find_burial(const ww_world *world, ww_cost_model *model, ww_cell cell, ww_burial *burial) {
    const uint32_t sand = WW_TRAIT_FALLS | WW_TRAIT_CUBE;
    if (!ww_can_dig(&model->abilities))
        return false;
    ww_overlay overlay = ww_overlay_of(world);
    ww_dig_rules rules = ww_dig_rules_of(model);
    int lowest = (ww_cursor_traits(&overlay.cursor, cell) & sand) == sand ? 0 : 1, top = lowest;
    while ((ww_cursor_traits(&overlay.cursor, ww_cell_above(cell, top)) & sand) == sand)
        top++;
    burial->count = 0;
    burial->cost = WW_STOP_COST;
    for (int rise = top - 1; rise >= lowest && top <= WW_DEEPEST_BURIAL; rise--) {
        ww_cell at = ww_cell_above(cell, rise);
        uint32_t cost = ww_dig_cost_at(&rules, at, ww_overlay_block(&overlay, at), false);
        if (cost == WW_FORBIDDEN)
            return false;
        burial->cost += cost;
        burial->changes[burial->count++] = (ww_change){at, WW_BLOCK_AIR, WW_CHANGE_DIG};
        overlay.filter |= ww_filter_of(at);
    }
    overlay.earlier = burial->changes;
    overlay.earlier_count = burial->count;
    ww_spot spot;
    return burial->count && ww_spot_at(&overlay, cell, &spot) && spot.feet == cell.y * WW_BLOCK;
}

ww_status ww_check_start(const ww_world *world, ww_cost_model *model, const char *what,
                         ww_cell cell, ww_error *error) {
    WW_TRY(ww_check_cell(what, cell, error));
    ww_overlay overlay = ww_overlay_of(world);
    ww_spot spot;
    ww_burial burial;
    if (ww_can_stand_at(&overlay, cell, &spot) || ww_find_burial(world, model, cell, &burial))
        return WW_OK;
    if (overlay.cursor.out_of_memory)
        return ww_fail_memory(error);
    if (overlay.seen & WW_TRAIT_UNKNOWN)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "the %s %d,%d,%d lies in a part of the world that is not generated", what,
                       (int)cell.x, (int)cell.y, (int)cell.z);
    if (!ww_body_fits(&overlay, cell, cell.y * WW_BLOCK)) {
        ww_cell blocked = cell, head = ww_cell_above(cell, 1);
        if (!(ww_overlay_form(&overlay, cell)->traits & WW_TRAIT_SOLID))
            blocked = ww_overlay_form(&overlay, head)->traits & WW_TRAIT_SOLID
                          ? head
                          : ww_cell_above(cell, -1);
        return refuse(world, what, cell, &blocked, error);
    }
    if (model->abilities.fly)
        return WW_OK;
    ww_successors drop;
    ww_list_routine_moves(&overlay, cell, &drop);
    if (drop.count && ww_edge_base_cost(model, drop.items[0].edge) != WW_FORBIDDEN)
        return WW_OK;
    return refuse(world, what, cell, NULL, error);
}

ww_status ww_check_end(const ww_world *world, ww_cell cell, ww_error *error) {
    ww_overlay overlay = ww_overlay_of(world);
    ww_spot spot;
    uint32_t traits = ww_overlay_form(&overlay, cell)->traits;
    if (!(traits & WW_TRAIT_SOLID) || (traits & (WW_TRAIT_UNKNOWN | WW_TRAIT_OPENABLE)) ||
        ww_can_stand_at(&overlay, cell, &spot))
        return WW_OK;
    return refuse(world, "goal", cell, &cell, error);
}

bool ww_is_under_the_sky(const ww_world *world, ww_cell cell) {
    int32_t top;
    return !ww_world_top(world, cell.x, cell.z, WW_TRAIT_CUBE, &top) || top < cell.y;
}

ww_chunk_counts ww_count_chunks_near(const ww_world *world, ww_cell cell, int32_t reach) {
    ww_chunk_counts counts = {0};
    for (int32_t z = (cell.z - reach) >> 4; z <= (cell.z + reach) >> 4; z++)
        for (int32_t x = (cell.x - reach) >> 4; x <= (cell.x + reach) >> 4; x++) {
            /* If memory ran out, the search will meet that too. */
            const ww_chunk *chunk = ww_world_chunk(world, x, z);
            *(chunk && !ww_chunk_known(chunk) ? &counts.unknown : &counts.known) += 1;
        }
    return counts;
}
