#include "voxel/follow/edit_memory.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_ANSWER 60     /* ticks */
#define REFUSAL_LIFETIME 6000 /* after which rights may have changed */
#define FIRST_RADIUS 3
#define WIDEST_RADIUS 24

/* Takes the first of `count` items of `size` bytes out of an array. */
static void drop_oldest(void *items, size_t *count, size_t size) {
    memmove(items, (char *)items + size, --*count * size);
}

void ww_remember_edit(ww_edit_memory *memory, const ww_pending_action *job) {
    const ww_action *action = &job->action;
    if (action->kind != WW_ACTION_DIG && action->kind != WW_ACTION_PLACE)
        return;
    for (size_t i = 0; i < memory->recent_count; i++)
        if (ww_same_cell(memory->recent[i].cell, action->cell))
            memory->recent[i].kind = WW_ACTION_NONE;
    if (memory->recent_count == WW_RECENT_EDITS)
        drop_oldest(memory->recent, &memory->recent_count, sizeof *memory->recent);
    if (!job->refills)
        memory->recent[memory->recent_count++] =
            (ww_recent_edit){action->kind, action->cell, job->before, memory->tick};
    if (action->kind != WW_ACTION_PLACE)
        return;
    if (memory->own_count == WW_OWN_BLOCKS)
        drop_oldest(memory->own, &memory->own_count, sizeof *memory->own);
    memory->own[memory->own_count++] = action->cell;
}

void ww_remember_refusal(ww_edit_memory *memory, ww_cell cell, ww_block block, bool certain) {
    int32_t radius = certain ? FIRST_RADIUS : 0;
    for (size_t i = 0; i < memory->refusal_count; i++) {
        const ww_refusal *earlier = &memory->refusals[i];
        int32_t distance = WW_MAX(abs(earlier->cell.x - cell.x), abs(earlier->cell.z - cell.z));
        if (distance > earlier->radius && distance <= 2 * earlier->radius + 2 * FIRST_RADIUS)
            radius = WW_MAX(radius, WW_MAX(2 * earlier->radius, FIRST_RADIUS));
    }
    if (memory->refusal_count == WW_REFUSALS)
        drop_oldest(memory->refusals, &memory->refusal_count, sizeof *memory->refusals);
    memory->refusals[memory->refusal_count++] =
        (ww_refusal){cell, block, WW_MIN(radius, WIDEST_RADIUS), memory->tick};
}

bool ww_forget_disproved_refusals(ww_edit_memory *memory, const ww_world *world) {
    size_t count = memory->refusal_count;
    memory->refusal_count = 0;
    for (size_t i = 0; i < count; i++) {
        ww_block now = ww_world_block(world, memory->refusals[i].cell);
        if (now == memory->refusals[i].block || now == WW_BLOCK_UNKNOWN)
            memory->refusals[memory->refusal_count++] = memory->refusals[i];
    }
    return memory->refusal_count < count;
}

static bool is_undone(const ww_recent_edit *edit, const ww_world *world) {
    return edit->kind != WW_ACTION_NONE && ww_world_block(world, edit->cell) == edit->before;
}

ww_action_kind ww_review_edits(ww_edit_memory *memory, const ww_world *world) {
    uint64_t now = ++memory->tick;
    while (memory->recent_count > 0 && memory->recent[0].tick + LONGEST_ANSWER < now)
        drop_oldest(memory->recent, &memory->recent_count, sizeof *memory->recent);
    while (memory->refusal_count > 0 && memory->refusals[0].tick + REFUSAL_LIFETIME < now)
        drop_oldest(memory->refusals, &memory->refusal_count, sizeof *memory->refusals);
    ww_action_kind undone = WW_ACTION_NONE;
    for (size_t i = 0; i < memory->recent_count; i++) {
        ww_recent_edit *edit = &memory->recent[i];
        if (!is_undone(edit, world))
            continue;
        ww_remember_refusal(memory, edit->cell, edit->before, true);
        undone = edit->kind;
        edit->kind = WW_ACTION_NONE;
    }
    return undone;
}

void ww_prune_own_blocks(ww_edit_memory *memory, const ww_world *world) {
    size_t kept = 0;
    for (size_t i = 0; i < memory->own_count; i++)
        if (ww_block_form_of(ww_world_block(world, memory->own[i]))->traits & WW_TRAIT_SOLID)
            memory->own[kept++] = memory->own[i];
    memory->own_count = kept;
}

ww_box ww_refused_area(const ww_refusal *refusal, ww_caution caution) {
    int32_t radius = caution == WW_AVOID_NEIGHBOURS ? WW_MIN(refusal->radius, 1) : refusal->radius;
    ww_cell cell = refusal->cell;
    return (ww_box){{cell.x - radius, WW_WORLD_MIN_Y, cell.z - radius},
                    {cell.x + radius, -WW_WORLD_MIN_Y, cell.z + radius}};
}
