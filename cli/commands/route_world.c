/* wendway route, in a world. */
#include "commands/walk.h"
#include "common/commands.h"
#include "common/output.h"
#include "common/world_json.h"
#include "common/world_options.h"

typedef struct route_answer {
    cli_call *call;
    ww_cell from;
    ww_goal *goals;
    size_t goal_count;
    ww_plan_options options;
    ww_plan plan;
    ww_walk walk; /* with --walk */
} route_answer;

static ww_status route_json(void *user, json_writer *json, ww_error *error) {
    (void)error;
    const route_answer *found = user;
    const ww_plan *plan = &found->plan;
    put_string(json, "status", ww_outcome_name(plan->outcome));
    put_number(json, "cost", plan->cost);
    if (plan->penalty > 0)
        put_number(json, "penalty", plan->penalty);
    put_bool(json, "optimal", plan->optimal);
    if (plan->absent)
        put_bool(json, "absent", true);
    put_integer(json, "expanded", (int64_t)plan->expanded);
    put_steps(json, "path", plan->steps, plan->count);
    if (has_option(found->call, OPT_WALK))
        put_walk(json, plan, &found->walk);
    return WW_OK;
}

static void print_cell(ww_printer *out, const char *before, ww_cell cell) {
    ww_printf(out, "%s%d,%d,%d", before, cell.x, cell.y, cell.z);
}

static void print_absence(const route_answer *found, ww_printer *out) {
    for (size_t i = 0; i < found->goal_count; i++) {
        char name[WW_BLOCK_TEXT_SIZE];
        ww_world_block_name(found->call->map->world, found->goals[i].block, name);
        ww_printf(out, "%s%s", i ? " or " : "There is no ", name);
    }
    if (found->options.radius)
        ww_printf(out, " within %d blocks.\n", (int)found->options.radius);
    else
        ww_print(out, " in this world.\n");
}

static void print_failure(const route_answer *found, ww_printer *out) {
    const ww_world *world = found->call->map->world;
    const ww_goal *goal = &found->goals[0];
    if (found->plan.absent) {
        print_absence(found, out);
        return;
    }
    print_cell(out, "No route from ", found->from);
    if (found->goal_count > 1 || goal->kind != WW_GOAL_CELL) {
        ww_print(out, found->goal_count > 1 ? " to any goal.\n" : " to the goal.\n");
        return;
    }
    print_cell(out, " to ", goal->cell);
    ww_cell nearest;
    if (!goal->tolerance && !found->plan.count && !ww_world_can_stand(world, goal->cell, NULL) &&
        ww_world_nearest_stand(world, goal->cell, 8, &nearest))
        print_cell(out, ", where no one can stand. The nearest place is ", nearest);
    ww_print(out, ".\n");
}

static void print_work(ww_printer *out, const char *before, const ww_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        print_cell(out, i ? " and " : before, cells[i]);
}

/* How many moves of each kind, and each that changes a block. */
static void print_moves(ww_printer *out, const ww_plan *plan) {
    const char *separator = "Moves: ";
    for (ww_move move = WW_MOVE_WALK; ww_move_name(move); move++) {
        size_t count = 0;
        for (size_t i = 0; i < plan->count; i++)
            count += plan->steps[i].move == move;
        if (count)
            ww_printf(out, "%s%zu %s", separator, count, ww_move_name(move));
        separator = count ? ", " : separator;
    }
    ww_print(out, ".\n");
    for (const ww_step *step = plan->steps + 1; step < plan->steps + plan->count; step++) {
        if (!step->use_count && !step->dig_count && !step->place_count)
            continue;
        print_cell(out, "At ", step[-1].cell);
        print_work(out, ", use ", step->use, step->use_count);
        print_work(out, ", dig ", step->dig, step->dig_count);
        print_work(out, ", place ", step->place, step->place_count);
        ww_print(out, ".\n");
    }
}

static void route_summary(void *user, ww_printer *out) {
    const route_answer *found = user;
    const ww_plan *plan = &found->plan;
    if (plan->outcome == WW_BUDGET)
        ww_print(out,
                 found->options.max_nodes || found->options.max_ms
                     ? "The budget ran out.\n"
                     : "The search gave up: raise --max-memory, or try --greed or --work-last.\n");
    else if (plan->outcome == WW_UNLOADED)
        ww_print(out, "The goal lies in a part of the world that is not generated.\n");
    else if (plan->outcome != WW_FOUND)
        print_failure(found, out);
    if (!plan->count)
        return;
    print_cell(out, plan->outcome == WW_FOUND ? "Route from " : "Closest route from ", found->from);
    print_cell(out, " to ", plan->steps[plan->count - 1].cell);
    double ticks = plan->cost - plan->penalty;
    ww_printf(out, ": %zu move%s, %.0f ticks (%.1f s).\n", plan->count - 1, plural(plan->count - 1),
              ticks, ticks / 20);
    if (plan->penalty > 0)
        ww_printf(out, "Its cost is %.0f more, for triggers, awkward jumps or harm.\n",
                  plan->penalty);
    if (plan->outcome == WW_FOUND && !plan->optimal)
        ww_print(out, "It is not proved the cheapest.\n");
    if (plan->count > 1)
        print_moves(out, plan);
    if (has_option(found->call, OPT_WALK))
        print_walk(out, &found->walk);
}

/* Without a route, the start alone is shown. */
static ww_status route_picture(void *user, ww_picture **picture, ww_error *error) {
    const route_answer *found = user;
    const ww_plan *plan = &found->plan;
    ww_step start = {.cell = found->from, .feet = found->from.y};
    return ww_world_draw_route(
        found->call->map->world, plan->count ? plan->steps : &start, plan->count ? plan->count : 1,
        (ww_view)option_choice(found->call, OPT_VIEW, WW_VIEW_TOP), picture, error);
}

static ww_status write_function(void *user, ww_sink sink, ww_error *error) {
    const route_answer *found = user;
    return ww_world_write_route_function(found->call->map->world, found->plan.steps,
                                         found->plan.count, sink, error);
}

/* X,Z is the surface there, or the whole column where there is none to find. */
static ww_goal goal_at(const cli_call *call, const char *text, bool whole_column) {
    int32_t at[3] = {0};
    size_t count = parse_coordinates(text, at, 3);
    ww_goal goal =
        world_goal(call, count == 3 ? (ww_cell){at[0], at[1], at[2]} : (ww_cell){at[0], 0, at[1]});
    if (whole_column ||
        (count == 2 && ww_world_surface(call->map->world, at[0], at[1], &goal.cell, NULL) != WW_OK))
        goal.kind = WW_GOAL_COLUMN;
    return goal;
}

static ww_status choose_goals(route_answer *found, ww_error *error) {
    cli_call *call = found->call;
    ww_block_set blocks;
    TRY(block_set_option(call, OPT_TO_BLOCK, &blocks, error));
    size_t cells = option_count(call, OPT_TO), columns = option_count(call, OPT_TO_COLUMN);
    found->goal_count = cells + columns + blocks.count;
    if (!found->goal_count)
        return BAD_USAGE(error, "route in a world needs --to, --to-column or --to-block");
    ww_goal *goal = found->goals = scratch(call, found->goal_count, sizeof *goal);
    if (!goal)
        return NO_MEMORY(error);
    for (size_t i = 0; i < cells; i++)
        *goal++ = goal_at(call, option_text_at(call, OPT_TO, i), false);
    for (size_t i = 0; i < columns; i++)
        *goal++ = goal_at(call, option_text_at(call, OPT_TO_COLUMN, i), true);
    for (size_t i = 0; i < blocks.count; i++)
        *goal++ = (ww_goal){.kind = WW_GOAL_BLOCK, .block = blocks.blocks[i]};
    return WW_OK;
}

static ww_status find_and_deliver(ww_planner *planner, route_answer *found, ww_error *error) {
    cli_call *call = found->call;
    TRY(ww_world_route(planner, found->from, found->goals, found->goal_count, &found->options,
                       &found->plan, error));
    if (has_option(call, OPT_WALK))
        TRY(walk_route(call, found->from, &found->plan, &found->options, &found->walk, error));
    call->no_route = found->plan.outcome != WW_FOUND ||
                     (has_option(call, OPT_WALK) && found->walk.end != WW_FOLLOW_ARRIVED);
    cli_answer answer = {.user = found,
                         .json = route_json,
                         .summary = route_summary,
                         .draw = route_picture,
                         .function = write_function};
    return deliver(call, &answer, error);
}

ww_status route_world(cli_call *call, ww_error *error) {
    route_answer found = {.call = call};
    world_cells starts;
    TRY(world_starts_option(call, OPT_FROM, &starts, error));
    found.from = starts.items[starts.count - 1];
    TRY(choose_goals(&found, error));
    TRY(world_plan_options(call, &found.options, error));
    ww_planner *planner = NULL;
    TRY(ww_planner_create(call->map->world, &planner, error));
    ww_status status = find_and_deliver(planner, &found, error);
    ww_planner_destroy(planner);
    return status;
}
