/* wendway sight. */
#include "common/commands.h"
#include "common/grid_options.h"
#include "common/output.h"

static ww_status sight_json(void *user, json_writer *json, ww_error *error) {
    (void)error;
    put_bool(json, "visible", *(const bool *)user);
    return WW_OK;
}

static void sight_summary(void *user, ww_printer *out) {
    ww_print(out, *(const bool *)user ? "The line is clear.\n" : "A wall is in the way.\n");
}

ww_status sight_2d(cli_call *call, ww_error *error) {
    ww_ends ends;
    TRY(grid_ends_option(call, &ends, error));
    if (ends.goal_count > 1)
        return BAD_USAGE(error, "sight needs one --to, and there are %zu", ends.goal_count);
    ww_movement movement = grid_movement(call);
    bool is_visible = false;
    TRY(ww_grid_line_of_sight(call->map->grid, ends.start, ends.goals[0], &movement, &is_visible,
                              error));
    call->no_route = !is_visible;
    cli_answer answer = {.user = &is_visible, .json = sight_json, .summary = sight_summary};
    return deliver(call, &answer, error);
}
