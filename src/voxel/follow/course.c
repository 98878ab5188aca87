#include "voxel/follow/course.h"

#include "base/random.h"

/* Steps further ahead than this are watched once the player has come closer. */
#define WATCHED_STEPS 128
#define NEAR 1.3 /* blocks from a step's centre */

/* The cells that a move passes. Before a dig, what lies behind the blocks matters too. */
static ww_box surroundings_of(const ww_step *before, const ww_step *step) {
    ww_cell a = before->cell, b = step->cell;
    int32_t wider = step->dig_count > 0, higher = step->move == WW_MOVE_GAP || step->dig_count > 0;
    return (ww_box){
        {WW_MIN(a.x, b.x) - wider, WW_MIN(a.y, b.y) - 1, WW_MIN(a.z, b.z) - wider},
        {WW_MAX(a.x, b.x) + wider, WW_MAX(a.y, b.y) + 1 + higher, WW_MAX(a.z, b.z) + wider}};
}

/* Leaves out what does not bear on the move, so that grass may grow and leaves may age. */
static uint64_t hash_surroundings(const ww_course *course, ww_physics *physics, size_t index) {
    const ww_step *step = &course->steps.items[index];
    uint32_t ignored = WW_TRAIT_AIR | WW_TRAIT_REPLACEABLE |
                       (step->dig_count > 0 ? 0 : WW_TRAIT_NATURAL | WW_TRAIT_FALLS);
    ww_box cells = surroundings_of(index > 0 ? step - 1 : step, step);
    uint64_t hash = 0;
    WW_EACH_CELL (cells) {
        const ww_block_form *form = ww_form_at(physics, x, y, z);
        hash = ww_mix((hash + 1) ^ ((uint64_t)form->shape << 32 | (form->traits & ~ignored)));
    }
    return hash;
}

static bool add_jobs(ww_course *course, const ww_allocator *allocator, const ww_cell *cells,
                     size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!WW_APPEND(allocator, &course->jobs, cells[i]))
            return false;
    return true;
}

static bool add_step(ww_course *course, ww_physics *physics, ww_step step) {
    const ww_allocator *allocator = &physics->allocator;
    ww_step_note note = {.first_job = course->jobs.count};
    if (!WW_APPEND(allocator, &course->steps, step))
        return false;
    note.surroundings = hash_surroundings(course, physics, course->steps.count - 1);
    return WW_APPEND(allocator, &course->notes, note) &&
           add_jobs(course, allocator, step.use, step.use_count) &&
           add_jobs(course, allocator, step.dig, step.dig_count) &&
           add_jobs(course, allocator, step.place, step.place_count);
}

static void point_at_jobs(ww_course *course) {
    for (size_t i = 0; course->jobs.count > 0 && i < course->steps.count; i++) {
        ww_step *step = &course->steps.items[i];
        step->use = course->jobs.items + course->notes.items[i].first_job;
        step->dig = step->use + step->use_count;
        step->place = step->dig + step->dig_count;
    }
}

bool ww_course_splice(ww_course *course, ww_physics *physics, size_t joint, const ww_plan *plan) {
    if (joint == 0) {
        ww_course_drop(course);
        course->revision = physics->revision;
    } else {
        course->steps.count = course->notes.count = joint + 1;
    }
    double cost_before = joint ? course->steps.items[joint].cost : 0;
    for (size_t i = joint ? 1 : 0; i < plan->count; i++) {
        ww_step step = plan->steps[i];
        step.cost += cost_before;
        if (!add_step(course, physics, step)) {
            ww_course_drop(course);
            return false;
        }
    }
    point_at_jobs(course);
    course->plan = *plan;
    course->plan.cost += cost_before;
    course->plan.steps = course->steps.items;
    course->plan.count = course->steps.count;
    return true;
}

void ww_course_drop(ww_course *course) {
    course->steps.count = course->notes.count = course->jobs.count = 0;
    course->reached = 0;
    course->plan = (ww_plan){.outcome = WW_SEARCHING, .cost = INFINITY};
}

void ww_course_release(ww_course *course, const ww_allocator *allocator) {
    ww_release(allocator, course->steps.items);
    ww_release(allocator, course->notes.items);
    ww_release(allocator, course->jobs.items);
}

/* The breath to have at step `index`, with some to spare: 0 unless a dive starts there. */
static double breath_needed(const ww_course *course, size_t index) {
    const ww_step *steps = course->steps.items;
    size_t end = index + 1;
    if (steps[index].submerged || !steps[end].submerged)
        return 0;
    while (end + 1 < course->steps.count && steps[end].submerged)
        end++;
    return fmin(1.5 * (steps[end].cost - steps[index].cost) + 20, WW_PLAYER_BREATH);
}

size_t ww_course_next_halt(const ww_course *course, size_t last, int32_t breath) {
    size_t index = course->reached;
    while (index < last && !ww_course_has_jobs(course, index + 1) &&
           (breath >= WW_PLAYER_BREATH || breath_needed(course, index) <= breath))
        index++;
    return index;
}

bool ww_course_locate(const ww_course *course, size_t first, size_t last, const ww_player *player,
                      size_t *index) {
    double least = NEAR;
    for (size_t i = first; i <= last; i++) {
        ww_perch perch = {ww_centre_of(&course->steps.items[i]),
                          player->in_water ? WW_SWIMMING : WW_STANDING};
        double distance = ww_level_distance(player->position, perch.at);
        if (distance < least && ww_is_level_with(player, &perch)) {
            least = distance;
            *index = i;
        }
    }
    return least < NEAR;
}

static size_t watched_end(const ww_course *course) {
    return WW_MIN(course->reached + WATCHED_STEPS, course->steps.count);
}

bool ww_course_is_disturbed(const ww_course *course, ww_physics *physics) {
    if (course->revision == physics->revision)
        return false;
    for (size_t i = course->reached + 1; i < watched_end(course); i++)
        if (course->notes.items[i].surroundings != hash_surroundings(course, physics, i))
            return true;
    return false;
}

void ww_course_accept_changes(ww_course *course, ww_physics *physics) {
    for (size_t i = course->reached; i < watched_end(course); i++)
        course->notes.items[i].surroundings = hash_surroundings(course, physics, i);
}

int32_t ww_course_blocks_needed(const ww_course *course) {
    int32_t needed = 0;
    for (size_t i = course->reached + 1; i < course->steps.count; i++)
        needed += ww_course_has_jobs(course, i) ? course->steps.items[i].place_count : 0;
    return needed;
}
