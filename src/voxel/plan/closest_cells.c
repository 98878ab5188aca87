#include "voxel/plan/closest_cells.h"

#include "base/error.h"
#include "voxel/world/chunk.h"

static bool push(ww_closest *closest, const ww_goals *goals, ww_box box) {
    const ww_allocator *allocator = &goals->world->host.allocator;
    return ww_heap_push(allocator, &closest->queue,
                        ww_heap_key(ww_goals_distance_to_box(goals, box)), closest->boxes.count) &&
           WW_APPEND(allocator, &closest->boxes, box);
}

ww_status ww_closest_begin(ww_closest *closest, const ww_goals *goals, ww_error *error) {
    closest->queue.count = closest->boxes.count = 0;
    ww_buffer list = {.allocator = goals->world->host.allocator};
    ww_status status = ww_world_list_chunks(goals->world, &list, error);
    for (size_t at = 0; status == WW_OK && at < list.size; at += sizeof(ww_chunk_pos)) {
        ww_chunk_pos chunk;
        memcpy(&chunk, list.bytes + at, sizeof chunk);
        ww_cell lowest = {chunk.x, WW_LOWEST_SECTION, chunk.z};
        if (!push(closest, goals,
                  ww_sections_box(lowest, WW_HIGHEST_SECTION - WW_LOWEST_SECTION + 1)))
            status = ww_fail_memory(error);
    }
    ww_buffer_release(&list);
    return status;
}

static bool open_chunk(ww_closest *closest, const ww_goals *goals, ww_cell corner) {
    const ww_chunk *chunk = ww_world_chunk(goals->world, corner.x >> 4, corner.z >> 4);
    for (int32_t i = 0; chunk && chunk->count && i <= chunk->count; i++)
        if (!push(closest, goals,
                  ww_sections_box((ww_cell){chunk->at.x, chunk->bottom + i, chunk->at.z}, 1)))
            return false;
    return chunk;
}

static bool open_section(ww_closest *closest, const ww_goals *goals, ww_graph_reader *reader,
                         ww_cell corner) {
    for (int i = 0; i < 256; i++) {
        ww_cell column = {corner.x + i % 16, corner.y, corner.z + i / 16};
        for (uint32_t spots = ww_read_likely_spots(reader, column); spots; spots &= spots - 1) {
            ww_cell cell = ww_cell_above(column, ww_lowest_bit(spots));
            if (!push(closest, goals, (ww_box){cell, cell}))
                return false;
        }
    }
    return true;
}

static bool is_worth_trying(const ww_reverse_flood *flood, const ww_astar *search, ww_cell cell) {
    ww_overlay overlay = ww_overlay_of(search->reader.world);
    ww_spot spot;
    if (!ww_astar_in_bounds(search, cell) || ww_cell_table_get(&flood->sealed, cell))
        return false;
    if (!ww_spot_at(&overlay, cell, &spot))
        return overlay.seen & WW_TRAIT_OPENABLE;
    return spot.hold != WW_HOLD_LIQUID && !spot.submerged && !(spot.body & WW_TRAIT_PORTAL);
}

bool ww_closest_next(ww_closest *closest, const ww_goals *goals, const ww_reverse_flood *flood,
                     ww_astar *search) {
    while (closest->queue.count && !ww_astar_failed(search) &&
           (!closest->places.count || closest->queue.items[0].key == closest->distance)) {
        ww_heap_entry entry = ww_heap_pop(&closest->queue);
        ww_box box = closest->boxes.items[entry.value];
        int32_t height = box.max.y - box.min.y + 1;
        bool done = true;
        closest->distance = entry.key;
        if (height > 16)
            done = open_chunk(closest, goals, box.min);
        else if (height > 1)
            done = open_section(closest, goals, &search->reader, box.min);
        else if (is_worth_trying(flood, search, box.min))
            done = WW_APPEND(search->allocator, &closest->places, (ww_goal){.cell = box.min});
        search->out_of_memory |= !done;
        if (ww_time_is_up(&search->timer, height > 1 ? WW_EFFORT_PER_CLOCK_READ : 1))
            return false;
    }
    return true;
}

void ww_closest_release(const ww_allocator *allocator, ww_closest *closest) {
    ww_release(allocator, closest->queue.items);
    ww_release(allocator, closest->boxes.items);
    ww_release(allocator, closest->places.items);
}
