/* A random depth-first walk. Each room names the door that it was entered by. */
#include "base/error.h"
#include "base/memory.h"
#include "maze/carve/carve.h"

/* Each step waits for the one before it, so all that it needs comes from one look-up: by a face of
 * the die, then by the sides that are taken. */
typedef struct move {
    int32_t step;
    uint8_t door_back;
    bool forks; /* another side stays free */
} move;

typedef move move_table[WW_DIE_FACES][WW_DOOR_SETS];

static void list_moves(const ww_floorplan *plan, move_table moves) {
    for (unsigned face = 0; face < WW_DIE_FACES; face++)
        for (unsigned taken = 0; taken < WW_DOOR_SETS; taken++) {
            unsigned ways = taken ^ WW_ALL_DOORS, side = ww_side_rolled(face, ways);
            moves[face][taken] =
                (move){plan->step[side], (uint8_t)(1U << (side ^ 1)), ways != 1U << side};
        }
}

/* `forks` holds the rooms behind the walker that had another way on when it left them, so backing
 * up skips whole corridors. While any room is untouched, one of them is beside such a room. */
static ww_status walk(const ww_floorplan *plan, int32_t *forks, ww_random random,
                      const ww_progress *progress, ww_error *error) {
    move_table moves;
    list_moves(plan, moves);
    const size_t total = ww_floorplan_room_count(plan);
    const ptrdiff_t stride = plan->stride;
    uint8_t *const rooms = plan->rooms, *room = rooms + ww_random_room(plan, &random);
    *room = WW_JOINED;

    for (size_t entered = 0; entered + 1 < total; entered++) {
        if (!ww_keep_carving(progress, entered, total))
            return ww_fail_cancelled(error);
        const move *rolled = moves[ww_random_below(&random, WW_DIE_FACES)];
        unsigned taken = ww_sides_marked(room, stride, UINT8_MAX);
        while (taken == WW_ALL_DOORS) {
            room = rooms + *--forks;
            taken = ww_sides_marked(room, stride, UINT8_MAX);
        }
        *forks = (int32_t)(room - rooms);
        forks += rolled[taken].forks;
        room += rolled[taken].step;
        *room = rolled[taken].door_back;
    }
    return WW_OK;
}

ww_status ww_carve_backtracker(ww_floorplan *plan, ww_random random, const ww_progress *progress,
                               ww_error *error) {
    /* Its pages are touched only as far as the stack grows. */
    int32_t *forks = ww_allocate(&plan->allocator, ww_floorplan_room_count(plan), sizeof *forks);
    if (!forks)
        return ww_fail_memory(error);
    ww_status status = walk(plan, forks, random, progress, error);
    ww_release(&plan->allocator, forks);
    return status;
}
