#include "commands/walk.h"

#include <inttypes.h>

enum { POSITION_PLACES = 4 };

ww_status walk_route(cli_call *call, ww_cell from, const ww_plan *plan,
                     const ww_plan_options *options, ww_walk *walk, ww_error *error) {
    ww_world *world = call->map->world;
    if (plan->count == 0) {
        *walk =
            (ww_walk){.end = WW_FOLLOW_NO_ROUTE, .position = {from.x + 0.5, from.y, from.z + 0.5}};
        ww_world_can_stand(world, from, &walk->position.y);
        return WW_OK;
    }
    ww_follow_options follow = ww_follow_defaults();
    follow.plan = *options;
    return ww_world_walk(&call->session->host, world, plan, &follow, walk, error);
}

void put_walk(json_writer *json, const ww_plan *plan, const ww_walk *walk) {
    put_object(json, "walk");
    put_bool(json, "arrived", plan->outcome == WW_FOUND && walk->end == WW_FOLLOW_ARRIVED);
    put_integer(json, "ticks", (int64_t)walk->ticks);
    put_number(json, "damage", walk->damage);
    put_array(json, "position");
    put_rounded(json, NULL, walk->position.x, POSITION_PLACES);
    put_rounded(json, NULL, walk->position.y, POSITION_PLACES);
    put_rounded(json, NULL, walk->position.z, POSITION_PLACES);
    end_array(json);
    end_object(json);
}

void print_walk(ww_printer *out, const ww_walk *walk) {
    ww_vector at = walk->position;
    if (walk->end == WW_FOLLOW_ARRIVED)
        ww_print(out, "Walked it");
    else
        ww_printf(out, "The walk ended as %s at %.2f,%.2f,%.2f,", ww_follow_state_name(walk->end),
                  at.x, at.y, at.z);
    ww_printf(out, " in %" PRIu64 " ticks (%.1f s), ", walk->ticks, (double)walk->ticks / 20);
    if (walk->damage > 0)
        ww_printf(out, "with %g damage.\n", walk->damage);
    else
        ww_print(out, "unhurt.\n");
}
