#include "voxel/plan/block_targets.h"

#include <stdlib.h>

#include "base/error.h"

enum {
    NEAR = 64,          /* blocks within which chunks are tried before a save is listed */
    KEPT_CHUNKS = 1024, /* the search may want the nearest; the rest are read and dropped */
    MOST_AT_ONCE = 512,
    LOADED_EFFORT = 10, /* of a chunk of a world in memory */
    SAVED_EFFORT = 256  /* and of a save, which may have to be decoded */
};

/* Whether the column is known, and has no water at the level of the sea or just under it. */
static bool is_land(ww_cursor *cursor, ww_cell sea) {
    uint32_t traits = ww_cursor_traits(cursor, sea);
    return (traits & WW_TRAIT_NATURAL) &&
           !((traits | ww_cursor_traits(cursor, ww_cell_above(sea, -1))) &
             (WW_LIQUID | WW_TRAIT_UNKNOWN));
}

ww_cell ww_nearest_shore(const ww_world *world, ww_cell from, ww_box bounds) {
    enum { STEP = 8, FURTHEST = 384 };
    ww_cursor cursor = {.world = world};
    if (!(ww_cursor_traits(&cursor, from) & WW_TRAIT_WATER))
        return from;
    bounds.min.y = bounds.max.y = from.y;
    for (int32_t ring = STEP; ring <= FURTHEST; ring += STEP)
        for (int32_t aside = 0; aside <= ring; aside = aside > 0 ? -aside : STEP - aside)
            for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++) {
                ww_cell cell = ww_cell_ahead(ww_cell_ahead(from, heading, ring, 0),
                                             (heading + 1) % WW_STRAIGHT_HEADINGS, aside, 0);
                if (ww_box_holds(bounds, cell) && is_land(&cursor, cell))
                    return cell;
            }
    return from;
}

bool ww_block_targets_begin(ww_block_targets *targets, const ww_goals *goals, ww_cost_model *model,
                            ww_cell from, ww_box bounds) {
    targets->is_scanning = targets->is_complete = false;
    targets->has_listed_near = targets->has_listed_all = false;
    targets->blocks.count = targets->chunks.count = targets->scanned = targets->found = 0;
    targets->effort = targets->checked.count = 0;
    for (size_t i = 0; i < goals->loose_count; i++) {
        const ww_goal *goal = &goals->list.items[i];
        if (goal->kind != WW_GOAL_BLOCK)
            continue;
        if (ww_traits(goal->block) & (WW_TRAIT_AIR | WW_TRAIT_UNKNOWN))
            return true; /* these lie outside the stored sections too */
        if (!WW_APPEND(&goals->world->host.allocator, &targets->blocks, goal->block))
            return false;
    }
    targets->is_scanning = targets->blocks.count;
    targets->from = from;
    targets->bounds = ww_box_full_height(ww_box_grown(bounds, 1, 0));
    targets->vertical_cost = targets->is_scanning ? ww_tunnel_cost_per_block(model) / 3 : 0;
    return true;
}

static ww_box box_of_chunk(ww_chunk_pos at) {
    return ww_sections_box((ww_cell){at.x, WW_LOWEST_SECTION, at.z},
                           WW_HIGHEST_SECTION - WW_LOWEST_SECTION + 1);
}

static ww_status list_more_chunks(ww_block_targets *targets, const ww_world *world,
                                  ww_error *error) {
    ww_cell from = targets->from;
    ww_box near = ww_box_overlap(ww_box_grown((ww_box){from, from}, NEAR, 0), ww_whole_world);
    ww_box area = targets->bounds;
    if (!targets->has_listed_near)
        area = ww_box_overlap(area, near);
    ww_buffer list = {.allocator = world->host.allocator};
    ww_status status = ww_world_list_area(world, &area, &list, error);
    for (size_t i = 0; status == WW_OK && i < list.size; i += sizeof(ww_chunk_pos)) {
        ww_chunk_pos at;
        uint64_t packed;
        memcpy(&at, list.bytes + i, sizeof at);
        memcpy(&packed, &at, sizeof at);
        if (targets->has_listed_near && !ww_box_is_empty(ww_box_overlap(near, box_of_chunk(at))))
            continue;
        int64_t dx = at.x * 16 + 8 - from.x, dz = at.z * 16 + 8 - from.z;
        /* Far off, the order matters less than reading one region file after another. */
        uint64_t key = (uint64_t)(dx * dx + dz * dz);
        if (key > KEPT_CHUNKS * 256 / 3) {
            dx = (at.x >> 5) * 512 + 256 - from.x;
            dz = (at.z >> 5) * 512 + 256 - from.z;
            key = (uint64_t)(dx * dx + dz * dz + KEPT_CHUNKS) << 8 | (at.x >> 5 & 15) << 4 |
                  (at.z >> 5 & 15);
        }
        if (!ww_heap_push(&list.allocator, &targets->chunks, key, packed))
            status = ww_fail_memory(error);
    }
    ww_buffer_release(&list);
    targets->has_listed_all = targets->has_listed_near;
    targets->has_listed_near = true;
    return status;
}

static void add_target(ww_block_targets *targets, const ww_goals *goals, ww_cell cell) {
    ww_cell from = targets->from;
    ww_target target = {cell, (uint64_t)abs(cell.y - from.y) * targets->vertical_cost +
                                  (uint64_t)(abs(cell.x - from.x) + abs(cell.z - from.z)) *
                                      goals->straight};
    size_t at = WW_MIN(targets->found, (size_t)WW_MAX_TARGETS);
    targets->found++;
    for (; at && targets->nearest[at - 1].distance > target.distance; at--)
        if (at < WW_MAX_TARGETS)
            targets->nearest[at] = targets->nearest[at - 1];
    if (at < WW_MAX_TARGETS)
        targets->nearest[at] = target;
}

static ww_status add_targets_in(ww_block_targets *targets, const ww_goals *goals, ww_chunk_pos at,
                                ww_error *error) {
    ww_buffer cells = {.allocator = goals->world->host.allocator};
    ww_box area = ww_box_overlap(box_of_chunk(at), targets->bounds);
    ww_status status = ww_world_find_blocks(goals->world, &area, targets->blocks.items,
                                            targets->blocks.count, &cells, error);
    for (size_t i = 0; i < cells.size / sizeof(ww_cell); i++)
        add_target(targets, goals, ((const ww_cell *)cells.bytes)[i]);
    ww_buffer_release(&cells);
    return status;
}

typedef struct batch {
    const ww_goals *goals;
    bool keeps;
    ww_checked_chunk *chunks;
    size_t count;
} batch;

static ww_status check_palettes(void *context, size_t index, unsigned worker, ww_error *error) {
    (void)worker;
    batch *work = context;
    const ww_world *world = work->goals->world;
    ww_checked_chunk *checked = &work->chunks[work->count - 1 - index];
    ww_chunk spare = {0};
    const ww_chunk *chunk = work->keeps ? ww_world_chunk(world, checked->at.x, checked->at.z)
                                        : ww_world_borrow(world, checked->at, &spare);
    checked->may_hold = false;
    for (int32_t i = 0; chunk && i < chunk->count; i++)
        checked->may_hold |= ww_goals_name_block_of(work->goals, chunk->sections[i]);
    ww_chunk_clear(world, &spare);
    return chunk ? WW_OK : ww_fail_memory(error);
}

static ww_status check_next_chunks(ww_block_targets *targets, const ww_goals *goals, size_t count,
                                   ww_error *error) {
    enum { CHUNKS_PER_THREAD = 4 };
    const ww_world *world = goals->world;
    if (!WW_RESERVE(&world->host.allocator, &targets->checked, count))
        return ww_fail_memory(error);
    batch work = {goals, targets->scanned < KEPT_CHUNKS, targets->checked.items, count};
    size_t unloaded = 0;
    for (size_t i = count; i--;) {
        uint64_t packed = ww_heap_pop(&targets->chunks).value;
        ww_chunk_pos *at = &work.chunks[i].at;
        memcpy(at, &packed, sizeof packed);
        unloaded += world->source.load && !ww_world_peek(world, at->x, at->z);
    }
    targets->checked.count = count;
    return ww_run_tasks(&world->host,
                        ww_worker_count(&world->host, 0, unloaded / CHUNKS_PER_THREAD), count,
                        check_palettes, &work, &(ww_progress){0}, error);
}

ww_status ww_block_targets_scan(ww_block_targets *targets, const ww_goals *goals, ww_timer *timer,
                                ww_error *error) {
    const ww_world *world = goals->world;
    if (!targets->checked.count && !targets->chunks.count) {
        targets->is_complete = targets->has_listed_all;
        targets->is_scanning = !targets->is_complete;
        return targets->is_complete ? WW_OK : list_more_chunks(targets, world, error);
    }
    size_t count = timer->host ? 1 : WW_MIN(1 + targets->scanned / 4, (size_t)MOST_AT_ONCE);
    if (!targets->checked.count)
        WW_TRY(check_next_chunks(targets, goals, WW_MIN(count, targets->chunks.count), error));
    ww_checked_chunk next = targets->checked.items[--targets->checked.count];
    targets->scanned++;
    if (targets->found)
        targets->effort += world->source.load ? SAVED_EFFORT : LOADED_EFFORT;
    return next.may_hold ? add_targets_in(targets, goals, next.at, error) : WW_OK;
}

static bool meets_goals(void *goals, ww_cell cell) {
    return ww_goals_met(goals, cell);
}

bool ww_block_targets_as_goals(ww_block_targets *targets, ww_goals *goals, size_t most) {
    enum { REACH = 2 }; /* from the feet to a block beside the head or above it */
    size_t count = WW_MIN(targets->found, most);
    targets->goals.count = 0;
    if (!WW_RESERVE(&goals->world->host.allocator, &targets->goals, goals->list.count + count))
        return false;
    for (size_t i = 0; i < goals->list.count; i++)
        if (goals->list.items[i].kind != WW_GOAL_BLOCK)
            targets->goals.items[targets->goals.count++] = goals->list.items[i];
    for (size_t i = 0; i < count; i++)
        targets->goals.items[targets->goals.count++] = (ww_goal){.cell = targets->nearest[i].cell,
                                                                 .tolerance = REACH,
                                                                 .reached = meets_goals,
                                                                 .user = goals};
    return true;
}

void ww_block_targets_release(const ww_allocator *allocator, ww_block_targets *targets) {
    ww_release(allocator, targets->blocks.items);
    ww_release(allocator, targets->chunks.items);
    ww_release(allocator, targets->checked.items);
    ww_release(allocator, targets->goals.items);
}
