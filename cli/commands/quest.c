/* wendway quest. */
#include <inttypes.h>
#include <stdio.h>

#include "commands/tour.h"
#include "common/commands.h"
#include "common/output.h"
#include "common/terminal.h"

typedef struct quest_answer {
    const ww_map *map;
    ww_quest_summary quest;
    ww_quest_solution solution;
} quest_answer;

static const char *name_of(char letter) {
    return letter == 'D' ? "dragon" : letter == 'P' ? "princess" : "generator";
}

static int64_t leg_time(const ww_quest_solution *solution, size_t leg) {
    return solution->legs[leg].time - (leg ? solution->legs[leg - 1].time : 0);
}

static void put_time(json_writer *json, const char *key, bool known, int64_t time) {
    if (known)
        put_integer(json, key, time);
    else
        put_null(json, key);
}

static ww_status quest_json(void *user, json_writer *json, ww_error *error) {
    (void)error;
    const quest_answer *found = user;
    const ww_quest_solution *solution = &found->solution;
    bool won = solution->outcome == WW_TOUR_FOUND;
    put_string(json, "status", ww_tour_outcome_name(solution->outcome));
    put_time(json, "time", won, solution->time);
    put_time(json, "dragon_time", solution->dragon_time > 0, solution->dragon_time);
    put_time(json, "wake", found->quest.wake != WW_QUEST_NEVER, found->quest.wake);
    put_bool(json, "optimal", solution->optimal);
    put_time(json, "lower_bound", won, solution->lower_bound);
    if (solution->outcome == WW_TOUR_UNREACHABLE)
        put_point(json, "unreachable", solution->cut_off);
    put_array(json, "legs");
    for (size_t leg = 0; leg < solution->leg_count; leg++) {
        put_object(json, NULL);
        put_string(json, "to", name_of(solution->legs[leg].letter));
        put_point(json, "at", solution->path[solution->legs[leg].end]);
        put_integer(json, "time", leg_time(solution, leg));
        put_integer(json, "arrival", solution->legs[leg].time);
        put_integer(json, "end", (int64_t)solution->legs[leg].end);
        end_object(json);
    }
    end_array(json);
    put_points(json, "path", solution->path, solution->path_count);
    return WW_OK;
}

static void print_solution(const quest_answer *found, ww_printer *out) {
    const ww_quest_solution *solution = &found->solution;
    for (size_t leg = 0; leg < solution->leg_count; leg++) {
        ww_point at = solution->path[solution->legs[leg].end];
        ww_printf(out, "Leg %zu: to the %s at %d,%d in %" PRId64 ", at time %" PRId64 ".\n",
                  leg + 1, name_of(solution->legs[leg].letter), at.x, at.y, leg_time(solution, leg),
                  solution->legs[leg].time);
    }
    size_t saved = found->quest.princesses;
    ww_printf(out, "Dragon slain and %zu princess%s saved in time %" PRId64, saved,
              saved == 1 ? "" : "es", solution->time);
    print_proof(out, solution->optimal, (double)solution->lower_bound);
}

static void quest_summary(void *user, ww_printer *out) {
    const quest_answer *found = user;
    const ww_quest_solution *solution = &found->solution;
    if (solution->outcome == WW_TOUR_FOUND)
        print_solution(found, out);
    else if (solution->outcome == WW_TOUR_TOO_LATE)
        ww_printf(out,
                  "Too late: the dragon wakes at %" PRId64 ", and cannot be reached before %" PRId64
                  ".\n",
                  found->quest.wake, solution->dragon_time);
    else
        ww_printf(out, "The %s at %d,%d cannot be reached.\n",
                  name_of(solution->dragon_time ? 'P' : 'D'), solution->cut_off.x,
                  solution->cut_off.y);
}

static ww_status quest_picture(void *user, ww_picture **picture, ww_error *error) {
    const quest_answer *found = user;
    return ww_quest_draw(found->map->quest, &found->solution, picture, error);
}

static ww_status solve_and_deliver(cli_call *call, ww_error *error) {
    quest_answer found = {.map = call->map, .quest = ww_quest_summarize(call->map->quest)};
    ww_quest_options options = ww_quest_defaults();
    apply_options(call, ww_quest_options_table(), &options);
    options.effort.progress = progress_bar("Searching");
    TRY(about_map(call, ww_quest_solve(call->map->quest, &options, &found.solution, error), error));
    call->no_route = found.solution.outcome != WW_TOUR_FOUND;
    cli_answer answer = grid_answer(call, &found, quest_picture);
    answer.json = quest_json;
    answer.summary = quest_summary;
    ww_status status = deliver(call, &answer, error);
    ww_quest_solution_release(&found.solution);
    return status;
}

/* --wake holds for this one command, even where the quest lasts beyond it. */
static ww_status solve_with_wake(cli_call *call, ww_error *error) {
    ww_quest *quest = call->map->quest;
    int64_t own_wake = ww_quest_summarize(quest).wake;
    TRY(ww_quest_set_wake(quest, option_integer(call, OPT_WAKE, own_wake), error));
    ww_status status = solve_and_deliver(call, error);
    ww_quest_set_wake(quest, own_wake, NULL);
    return status;
}

ww_status solve_quest(cli_call *call, ww_error *error) {
    bool can_ask = is_interactive() && !call->session->shell;
    if (call->operand_count == 0 && can_ask)
        return call->session->run_shell(call->session, error);
    if (call->operand_count == 0) {
        call->map = call->session->map;
        if (!call->map)
            return BAD_USAGE(error, "no quest given; usage: wendway quest FILE");
        return call->map->quest ? solve_with_wake(call, error)
                                : BAD_USAGE(error, "the map is not a quest");
    }
    ww_read_options options = ww_read_defaults();
    options.format = "quest";
    call->map_path = call->operands[0];
    ww_status status =
        ww_map_open(&call->session->host, call->map_path, &options, &call->map, error);
    if (status == WW_IO_FAILED && can_ask && !interruption()) {
        fprintf(stderr, "wendway: %s\n", error->message);
        return call->session->run_shell(call->session, error);
    }
    TRY(status);
    status = solve_with_wake(call, error);
    ww_map_destroy(call->map);
    return status;
}
