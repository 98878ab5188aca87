/* Tours between places in a world. */
#include "wendway/world_tour.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "tour/legs.h"
#include "voxel/world/chunk.h"
#include "voxel/world/world.h"
#include "wendway/world_batch.h"

/* A door, gate or trapdoor that some leg has used. */
typedef struct hinge {
    ww_cell cell;
    bool swung;   /* by the steps so far */
    bool planned; /* as the present leg believes, which was planned as if it were the first */
} hinge;

typedef struct joiner {
    const ww_allocator *allocator;
    WW_LIST(ww_step) steps;
    WW_LIST(ww_cell) used; /* the `use` cells of each step in turn */
    WW_LIST(hinge) hinges;
} joiner;

static ww_status choose_legs(const ww_world *world, const ww_cell *stops, size_t count,
                             const ww_world_tour_options *options, const ww_plan_options *planning,
                             ww_world_itinerary *itinerary, ww_error *error) {
    double *costs = ww_allocate(&itinerary->allocator, count * count, sizeof *costs);
    if (!costs)
        return ww_fail_memory(error);
    ww_world_batch_options measuring = {.layout = WW_LAYOUT(ww_world_batch_options),
                                        .plan = *planning,
                                        .threads = options->threads};
    ww_status status =
        ww_world_cost_matrix(world, stops, count, stops, count, &measuring, costs, error);
    if (status == WW_OK)
        status = ww_tour_legs(&world->host, costs, count, &options->tour, &itinerary->tour,
                              &itinerary->legs, &itinerary->leg_count, error);
    ww_release(&itinerary->allocator, costs);
    return status;
}

/* ---- Joining the legs ---- */

static bool plan_swing(joiner *join, ww_cell cell) {
    for (size_t i = 0; i < join->hinges.count; i++)
        if (ww_same_cell(join->hinges.items[i].cell, cell)) {
            join->hinges.items[i].planned ^= true;
            return true;
        }
    return WW_APPEND(join->allocator, &join->hinges, (hinge){.cell = cell, .planned = true});
}

static bool between(int32_t value, int32_t a, int32_t b, int32_t below, int32_t above) {
    return value >= WW_MIN(a, b) - below && value <= WW_MAX(a, b) + above;
}

/* Whether the move depends on the block at `cell`. */
static bool bears_on(ww_cell cell, ww_cell from, const ww_step *step) {
    for (uint8_t i = 0; i < step->use_count; i++)
        if (ww_same_cell(step->use[i], cell))
            return true;
    ww_cell to = step->cell;
    return between(cell.x, from.x, to.x, 0, 0) && between(cell.z, from.z, to.z, 0, 0) &&
           between(cell.y, from.y, to.y, 1, 1);
}

/* Before the move, swings whatever it depends on that is not as its leg believes. */
static bool add_step(joiner *join, ww_cell from, const ww_step *step, double cost_before) {
    for (uint8_t i = 0; i < step->use_count; i++)
        if (!plan_swing(join, step->use[i]))
            return false;
    ww_step joined = *step;
    joined.cost += cost_before;
    joined.use_count = 0;
    for (size_t i = 0; i < join->hinges.count; i++) {
        hinge *block = &join->hinges.items[i];
        if (block->swung == block->planned || !bears_on(block->cell, from, step))
            continue;
        if (!WW_APPEND(join->allocator, &join->used, block->cell))
            return false;
        block->swung = block->planned;
        joined.use_count++;
    }
    return WW_APPEND(join->allocator, &join->steps, joined);
}

static bool add_leg(joiner *join, const ww_plan *plan) {
    for (size_t i = 0; i < join->hinges.count; i++)
        join->hinges.items[i].planned = false;
    size_t known = join->steps.count;
    double cost_before = known ? join->steps.items[known - 1].cost : 0;
    for (size_t i = known > 0; i < plan->count; i++)
        if (!add_step(join, plan->steps[i ? i - 1 : 0].cell, &plan->steps[i], cost_before))
            return false;
    return true;
}

static ww_status walk_legs(ww_planner *planner, const ww_cell *stops,
                           const ww_plan_options *planning, ww_world_itinerary *itinerary,
                           joiner *join, ww_error *error) {
    uint32_t from = 0;
    /* A tour of the start alone still has that one step. */
    for (size_t leg = 0; leg < WW_MAX(itinerary->leg_count, 1); leg++) {
        uint32_t to = itinerary->leg_count ? itinerary->legs[leg].stop : 0;
        ww_plan plan;
        WW_TRY(ww_world_route(planner, stops[from], &(ww_goal){.cell = stops[to]}, 1, planning,
                              &plan, error));
        if (plan.count && plan.steps[plan.count - 1].submerged)
            return WW_FAIL(error, WW_BAD_ARGUMENT,
                           "the stop %d,%d,%d is under water; choose one with air", stops[to].x,
                           stops[to].y, stops[to].z);
        if (!add_leg(join, &plan))
            return ww_fail_memory(error);
        itinerary->legs[leg].end = join->steps.count - 1;
        from = to;
    }
    for (size_t i = 0, first = 0; i < join->steps.count; first += join->steps.items[i++].use_count)
        join->steps.items[i].use = join->steps.items[i].use_count ? join->used.items + first : NULL;
    return WW_OK;
}

ww_status ww_world_tour(const ww_world *world, const ww_cell *stops, size_t count,
                        const ww_world_tour_options *options, ww_world_itinerary *itinerary,
                        ww_error *error) {
    *itinerary = (ww_world_itinerary){.allocator = world->host.allocator};
    WW_TRY(ww_world_tour_options_check(options, error));
    ww_world_tour_options chosen = options ? *options : ww_world_tour_defaults();
    WW_TRY(ww_tour_check(count, &chosen.tour, error));
    if (chosen.abilities.dig || chosen.abilities.place)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a tour cannot dig or place blocks");
    ww_plan_options planning = ww_plan_defaults();
    planning.abilities = chosen.abilities;
    planning.progress = chosen.tour.effort.progress;

    ww_status status = choose_legs(world, stops, count, &chosen, &planning, itinerary, error);
    if (status == WW_OK && itinerary->tour.outcome == WW_TOUR_FOUND) {
        ww_planner *planner = NULL;
        joiner join = {.allocator = &world->host.allocator};
        status = ww_planner_create(world, &planner, error);
        if (status == WW_OK)
            status = walk_legs(planner, stops, &planning, itinerary, &join, error);
        ww_planner_destroy(planner);
        ww_release(join.allocator, join.hinges.items);
        itinerary->steps = join.steps.items;
        itinerary->step_count = join.steps.count;
        itinerary->used = join.used.items;
    }
    if (status != WW_OK)
        ww_world_itinerary_release(itinerary);
    return status;
}

void ww_world_itinerary_release(ww_world_itinerary *itinerary) {
    if (!itinerary)
        return;
    ww_release(&itinerary->allocator, itinerary->legs);
    ww_release(&itinerary->allocator, itinerary->steps);
    ww_release(&itinerary->allocator, itinerary->used);
    *itinerary = (ww_world_itinerary){.allocator = itinerary->allocator};
}
