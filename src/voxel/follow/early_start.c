/* Setting off before a long search has ended. The player takes only moves that can be walked back,
 * so the search's result is still good wherever they have got to. */
#include "base/error.h"
#include "voxel/follow/follower.h"

#define MOST_STEPS 24
#define JOIN_WITHIN 96 /* steps of the final route */

static bool is_reversible(const ww_step *before, const ww_step *step) {
    bool is_beside = ww_distance_xz(ww_centre_of(before), ww_centre_of(step)) < 1.5;
    bool is_plain = step->move == WW_MOVE_WALK || step->move == WW_MOVE_STEP ||
                    step->move == WW_MOVE_JUMP || step->move == WW_MOVE_DROP;
    return is_plain && is_beside && fabs(step->feet - before->feet) <= 1 && !step->submerged &&
           ww_job_count(step) == 0 && !step->waits_for_door && step->side == 0;
}

ww_status ww_start_early(ww_follower *follower, ww_error *error) {
    ww_plan plan = follower->replanning.first_route.plan;
    if (!ww_is_improving(&follower->replanning))
        WW_TRY(ww_world_route_so_far(follower->replanning.planner, &plan, error));
    size_t count = 1;
    while (count < WW_MIN(plan.count, MOST_STEPS) &&
           is_reversible(&plan.steps[count - 1], &plan.steps[count]))
        count++;
    if (count == 1)
        return WW_OK;
    plan.count = count;
    if (!ww_path_splice(&follower->path, follower->physics, 0, &plan))
        return ww_fail_memory(error);
    follower->replanning.provisional = true;
    follower->replanning.splice = count - 1;
    return WW_OK;
}

/* The index of `cell` in the part of `plan` that comes before any work, or its count. */
static size_t find_step(const ww_plan *plan, ww_cell cell) {
    for (size_t i = 0; i < WW_MIN(plan->count, JOIN_WITHIN) && !ww_job_count(&plan->steps[i]); i++)
        if (ww_same_cell(plan->steps[i].cell, cell))
            return i;
    return plan->count;
}

/* The move from `step` back to the one before it, which begins at `cost`. */
static ww_step reversed(const ww_step *step, double cost) {
    ww_step back = step[-1];
    back.move = step->move == WW_MOVE_JUMP   ? WW_MOVE_DROP
                : step->move == WW_MOVE_DROP ? WW_MOVE_JUMP
                                             : step->move;
    back.cost = cost + step->cost - step[-1].cost;
    return back;
}

bool ww_join_final_route(ww_follower *follower, const ww_plan *plan) {
    ww_path *path = &follower->path;
    const ww_step *step = &path->steps.items[path->reached];
    ww_step back[MOST_STEPS] = {{.cell = step->cell, .feet = step->feet}};
    size_t count = 1, join = find_step(plan, step->cell);
    for (; join == plan->count && step > path->steps.items; count++, step--) {
        back[count] = reversed(step, back[count - 1].cost);
        join = find_step(plan, back[count].cell);
    }
    join = join == plan->count ? 0 : join;
    ww_plan rest = *plan;
    rest.steps += join;
    rest.count -= join;
    return ww_path_splice(path, follower->physics, 0, &(ww_plan){.steps = back, .count = count}) &&
           ww_path_splice(path, follower->physics, count - 1, &rest);
}
