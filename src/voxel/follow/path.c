#include "voxel/follow/path.h"

#include "base/random.h"
#include "voxel/moves/triggers.h"

#define SWINGS (WW_TRAIT_DOOR | WW_TRAIT_GATE | WW_TRAIT_TRAPDOOR)

/* Steps further ahead than this are watched once the player has come closer. */
#define WATCHED_STEPS 128
#define SLOWEST_MOVE 250 /* ticks; a step that costs more has work or a penalty in it */
#define SLOWEST_FLIGHT 4 /* ticks a block */

/* The cells that a move passes. Before a dig, what lies behind the blocks matters too. */
static ww_box surroundings_of(const ww_step *before, const ww_step *step) {
    /* A flight may be of any length. Simulating it shows what is in its way. */
    ww_cell a = step->move == WW_MOVE_FLY ? step->cell : before->cell, b = step->cell;
    int32_t wider = step->dig_count > 0, higher = step->move == WW_MOVE_GAP || step->dig_count > 0;
    return (ww_box){
        {WW_MIN(a.x, b.x) - wider, WW_MIN(a.y, b.y) - 1, WW_MIN(a.z, b.z) - wider},
        {WW_MAX(a.x, b.x) + wider, WW_MAX(a.y, b.y) + 1 + higher, WW_MAX(a.z, b.z) + wider}};
}

/* Leaves out what does not bear on the move, so that grass may grow and leaves may age. */
static uint64_t hash_surroundings(const ww_path *path, ww_physics *physics, size_t index) {
    const ww_step *step = &path->steps.items[index];
    uint32_t ignored = WW_TRAIT_AIR | WW_TRAIT_REPLACEABLE |
                       (step->dig_count > 0 ? 0 : WW_TRAIT_NATURAL | WW_TRAIT_FALLS);
    ww_box cells = surroundings_of(index > 0 ? step - 1 : step, step);
    bool has_plate = step->waits_for_door || (index > 0 && step[-1].waits_for_door);
    uint64_t hash = 0;
    WW_EACH_CELL (cells) {
        const ww_block_form *form = ww_form_at(physics, x, y, z);
        if (!has_plate || !(form->traits & SWINGS))
            hash = ww_mix((hash + 1) ^ ((uint64_t)form->shape << 32 | (form->traits & ~ignored)));
    }
    return hash;
}

static bool add_jobs(ww_path *path, const ww_allocator *allocator, const ww_cell *cells,
                     size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!WW_APPEND(allocator, &path->jobs, cells[i]))
            return false;
    return true;
}

static bool add_step(ww_path *path, ww_physics *physics, ww_step step) {
    const ww_allocator *allocator = &physics->allocator;
    ww_step_state note = {.first_job = path->jobs.count};
    if (!WW_APPEND(allocator, &path->steps, step))
        return false;
    note.surroundings = hash_surroundings(path, physics, path->steps.count - 1);
    return WW_APPEND(allocator, &path->states, note) &&
           add_jobs(path, allocator, step.use, step.use_count) &&
           add_jobs(path, allocator, step.dig, step.dig_count) &&
           add_jobs(path, allocator, step.place, step.place_count);
}

static void point_at_jobs(ww_path *path) {
    for (size_t i = 0; path->jobs.count > 0 && i < path->steps.count; i++) {
        ww_step *step = &path->steps.items[i];
        step->use = path->jobs.items + path->states.items[i].first_job;
        step->dig = step->use + step->use_count;
        step->place = step->dig + step->dig_count;
    }
}

bool ww_path_splice(ww_path *path, ww_physics *physics, size_t splice, const ww_plan *plan) {
    if (splice == 0) {
        ww_path_drop(path);
        path->revision = physics->revision;
    } else {
        path->steps.count = path->states.count = splice + 1;
    }
    double cost_before = splice ? path->steps.items[splice].cost : 0;
    cost_before -= plan->count > 0 ? plan->steps[0].cost : 0;
    for (size_t i = splice ? 1 : 0; i < plan->count; i++) {
        ww_step step = plan->steps[i];
        step.cost += cost_before;
        if (!add_step(path, physics, step)) {
            ww_path_drop(path);
            return false;
        }
    }
    point_at_jobs(path);
    path->plan = *plan;
    path->plan.cost += cost_before;
    path->plan.steps = path->steps.items;
    path->plan.count = path->steps.count;
    return true;
}

void ww_path_drop(ww_path *path) {
    path->steps.count = path->states.count = path->jobs.count = 0;
    path->reached = 0;
    path->plan = (ww_plan){.outcome = WW_SEARCHING, .cost = INFINITY};
}

void ww_path_release(ww_path *path, const ww_allocator *allocator) {
    ww_release(allocator, path->steps.items);
    ww_release(allocator, path->states.items);
    ww_release(allocator, path->jobs.items);
}

bool ww_path_door_has_opened(const ww_path *path, ww_physics *physics, size_t index) {
    const ww_step *step = &path->steps.items[index];
    ww_box cells = surroundings_of(step, step + 1);
    WW_EACH_CELL (cells) {
        uint32_t traits = ww_form_at(physics, x, y, z)->traits;
        bool is_powered =
            ww_plate_opens(step->cell, (ww_cell){x, y, z}) ||
            (traits & WW_TRAIT_DOOR && ww_plate_opens(step->cell, (ww_cell){x, y - 1, z}));
        if (traits & SWINGS && !(traits & WW_TRAIT_OPEN) && is_powered)
            return false;
    }
    return true;
}

double ww_path_travel_ticks(const ww_path *path, size_t from, size_t to) {
    const ww_step *first = &path->steps.items[from], *last = &path->steps.items[to];
    double blocks =
        ww_distance_xz(ww_centre_of(first), ww_centre_of(last)) + fabs(first->feet - last->feet);
    return fmin(last->cost - first->cost, SLOWEST_MOVE + SLOWEST_FLIGHT * blocks);
}

/* The breath to have at step `index`, with some to spare: 0 unless a dive starts there. */
static double breath_needed(const ww_path *path, size_t index) {
    const ww_step *steps = path->steps.items;
    size_t end = index + 1;
    if (steps[index].submerged || !steps[end].submerged)
        return 0;
    while (end + 1 < path->steps.count && steps[end].submerged)
        end++;
    if (steps[end].submerged) /* the way back is still to come */
        return WW_PLAYER_BREATH;
    return fmin(1.5 * (steps[end].cost - steps[index].cost) + 20, WW_PLAYER_BREATH);
}

size_t ww_path_next_halt(const ww_path *path, size_t last, int32_t breath) {
    size_t index = path->reached;
    while (index < last && !ww_path_has_jobs(path, index + 1) &&
           (breath >= WW_PLAYER_BREATH || breath_needed(path, index) <= breath))
        index++;
    return index;
}

bool ww_path_locate(const ww_path *path, size_t first, size_t last, const ww_player *player,
                    size_t *index) {
    double least = WW_NEAR_STEP;
    for (size_t i = first; i <= last; i++) {
        ww_target target = {ww_centre_of(&path->steps.items[i]),
                            player->in_water ? WW_SWIMMING : WW_STANDING};
        double distance = ww_distance_xz(player->position, target.at);
        if (distance < least && ww_is_level_with(player, &target)) {
            least = distance;
            *index = i;
        }
    }
    return least < WW_NEAR_STEP;
}

static size_t watched_end(const ww_path *path) {
    return WW_MIN(path->reached + WATCHED_STEPS, path->steps.count);
}

bool ww_path_is_disturbed(const ww_path *path, ww_physics *physics) {
    if (path->revision == physics->revision)
        return false;
    for (size_t i = path->reached + 1; i < watched_end(path); i++)
        if (path->states.items[i].surroundings != hash_surroundings(path, physics, i))
            return true;
    return false;
}

void ww_path_accept_changes(ww_path *path, ww_physics *physics) {
    for (size_t i = path->reached; i < watched_end(path); i++)
        path->states.items[i].surroundings = hash_surroundings(path, physics, i);
}

int32_t ww_path_blocks_needed(const ww_path *path) {
    int32_t needed = 0;
    for (size_t i = path->reached + 1; i < path->steps.count; i++)
        needed += ww_path_has_jobs(path, i) ? path->steps.items[i].place_count : 0;
    return needed;
}
