#include "contour/slice.h"

#include <stdio.h>

#include "base/error.h"
#include "base/services.h"

/* How far a start looks for a surface, and the heights of the game's own worlds. */
enum { SEEK_RADIUS = 128, USUAL_BOTTOM = -4, USUAL_TOP = 20 };

enum { MANY_STATES = 1 << 20 };

static int32_t along(ww_cell axis, ww_cell cell) {
    return axis.x ? cell.x : axis.y ? cell.y : cell.z;
}

ww_slice_point ww_slice_spot(const ww_slice *slice, ww_cell cell) {
    return (ww_slice_point)((uint32_t)along(slice->axes[0], cell) ^ 1u << 31) << 32 |
           ((uint32_t)along(slice->axes[1], cell) ^ 1u << 31);
}

ww_matter ww_slice_bounded_matter(ww_slice *slice, ww_slice_point spot) {
    ww_cell cell = ww_slice_cell(slice, spot);
    if (!slice->floors.words && !ww_box_holds(slice->bounds, cell))
        return WW_BEYOND;
    ww_matter matter = ww_slice_matter(slice, spot);
    if (matter != WW_OPEN || slice->floors.words || slice->world->surround == WW_SURROUND_AIR)
        return matter;
    const ww_chunk *chunk = ww_world_peek(slice->world, cell.x >> 4, cell.z >> 4);
    bool in_reach = cell.y >= WW_MIN(chunk->bottom, USUAL_BOTTOM) * 16 - 1 &&
                    cell.y <= WW_MAX(chunk->bottom + chunk->count, USUAL_TOP) * 16;
    return in_reach || !(slice->axes[0].y || slice->axes[1].y) ? WW_OPEN : WW_BEYOND;
}

ww_status ww_slice_report(ww_slice *slice, ww_error *error) {
    return ww_report(&slice->progress, -1) ? WW_OK : ww_fail_cancelled(error);
}

ww_status ww_slice_grow(ww_slice *slice, ww_state_list *states, ww_error *error) {
    if (states->count >= WW_CONTOUR_MAX_STATES)
        return WW_FAIL(error, WW_TOO_LARGE, "the contour is longer than the limit of %d states",
                       WW_CONTOUR_MAX_STATES);
    /* Grows by a large factor, because faulting in small pages takes longer than the walk. */
    size_t growth = states->capacity < MANY_STATES ? 16 : 4;
    size_t capacity = WW_MIN(WW_MAX(states->capacity * growth, 256), WW_CONTOUR_MAX_STATES);
    ww_contour_state *items = ww_resize(slice->allocator, states->items, capacity, sizeof *items);
    if (!items)
        return ww_fail_memory(error);
    *states = (ww_state_list){items, states->count, capacity};
    return WW_OK;
}

typedef char cell_text[40];

static const char *spell(const ww_slice *slice, ww_cell cell, cell_text text) {
    int size = snprintf(text, sizeof(cell_text), "%d,%d", (int)cell.x, (int)cell.y);
    if (!slice->floors.words)
        snprintf(text + size, sizeof(cell_text) - (size_t)size, ",%d", (int)cell.z);
    return text;
}

static void set_plane(ww_slice *slice, ww_cell start, ww_cell ahead, ww_cell under) {
    ww_cell spans = {ahead.x || under.x, ahead.y || under.y, ahead.z || under.z};
    slice->origin = (ww_cell){start.x * !spans.x, start.y * !spans.y, start.z * !spans.z};
    slice->origin_index = ww_section_cell(slice->origin.x, slice->origin.y, slice->origin.z);
    slice->axes[0] = (ww_cell){spans.x, !spans.x, 0};
    slice->axes[1] = (ww_cell){0, !spans.z, spans.z};
    for (int i = 0; i < 2; i++)
        slice->axis_strides[i] =
            ww_section_cell(slice->axes[i].x, slice->axes[i].y, slice->axes[i].z);
}

ww_status ww_slice_orient(ww_slice *slice, ww_contour_state start, const ww_cell steps[6],
                          ww_error *error) {
    cell_text text;
    if (start.facing > WW_DOWN || start.surface > WW_DOWN)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a direction is out of range");
    if (along(steps[start.facing], steps[start.surface]))
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "facing %s, the surface cannot be %s: the two must be at right angles",
                       ww_direction_name(start.facing), ww_direction_name(start.surface));
    if (!ww_box_holds(slice->floors.words ? slice->bounds : ww_whole_world, start.cell))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the start %s lies outside the %s",
                       spell(slice, start.cell, text), slice->floors.words ? "map" : "world");
    set_plane(slice, start.cell, steps[start.facing], steps[start.surface]);
    const uint8_t directions[] = {start.facing, start.surface, start.facing ^ 1, start.surface ^ 1};
    for (int way = 0; way < 4; way++) {
        slice->directions[way] = directions[way];
        slice->ways[way] =
            ww_slice_spot(slice, steps[directions[way]]) - ww_slice_spot(slice, (ww_cell){0});
    }
    return WW_OK;
}

/* Keeps the heading if that has a surface. */
static bool stand(ww_slice *slice, ww_walker *walker) {
    if (ww_slice_matter(slice, walker->spot) != WW_OPEN)
        return false;
    for (unsigned turn = 0; turn < 4; turn++)
        if (ww_slice_matter(slice, ww_slice_step(slice, walker->spot, turn + 1)) == WW_SOLID) {
            walker->heading = turn;
            return true;
        }
    return false;
}

/* Looks round ever larger diamonds, each from the side of the start's surface. */
static bool nearest_start(ww_slice *slice, ww_slice_point from, ww_walker *found) {
    *found = (ww_walker){.spot = from};
    if (stand(slice, found))
        return true;
    for (int radius = 1; radius <= SEEK_RADIUS; radius++) {
        found->spot = ww_slice_step(slice, found->spot, 1);
        for (unsigned side = 2; side < 6; side++)
            for (int i = 0; i < radius; i++) {
                if (stand(slice, found))
                    return true;
                found->spot =
                    ww_slice_step(slice, ww_slice_step(slice, found->spot, side), side + 1);
            }
    }
    return false;
}

ww_status ww_slice_place(ww_slice *slice, ww_walker *walker, bool seek_surface, ww_error *error) {
    cell_text start, other;
    spell(slice, ww_slice_cell(slice, walker->spot), start);
    ww_matter own = ww_slice_matter(slice, walker->spot);
    if (own == WW_OPEN && ww_slice_matter(slice, ww_slice_step(slice, walker->spot, 1)) == WW_SOLID)
        return WW_OK;
    if (own == WW_BEYOND)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the start %s lies in ground that is not generated",
                       start);
    const char *fault = own == WW_SOLID ? "is solid" : "has no solid surface under it";
    if (!nearest_start(slice, walker->spot, walker))
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "the start %s %s, and this slice has no surface within %d cells", start,
                       fault, SEEK_RADIUS);
    if (seek_surface)
        return WW_OK;
    return WW_FAIL(error, WW_BAD_ARGUMENT,
                   "the start %s %s; the nearest surface is from %s, facing %s with surface %s",
                   start, fault, spell(slice, ww_slice_cell(slice, walker->spot), other),
                   ww_direction_name(slice->directions[walker->heading]),
                   ww_direction_name(slice->directions[(walker->heading + 1) % 4]));
}
