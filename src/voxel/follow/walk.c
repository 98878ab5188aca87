/* Walking a route in simulation: the physics is the follower's client, and the world its server. */
#include "base/error.h"
#include "base/options.h"
#include "base/services.h"
#include "voxel/follow/follower.h"
#include "voxel/moves/triggers.h"

#define TICKS_PER_REPORT 64

typedef struct edit {
    ww_cell cell;
    ww_block before;
} edit;

typedef struct simulation {
    ww_world *world;
    ww_follower *follower;
    ww_player player;
    int32_t blocks_left;
    double digging_left; /* in ticks on dry ground */
    WW_LIST(edit) edits;
} simulation;

static ww_status change(simulation *run, ww_cell cell, ww_block block, ww_error *error) {
    edit undo = {cell, ww_world_block(run->world, cell)};
    if (!WW_APPEND(&run->follower->host.allocator, &run->edits, undo))
        return ww_fail_memory(error);
    return ww_world_set_block(run->world, cell, block, error);
}

static ww_status swing(simulation *run, ww_cell cell, ww_error *error) {
    ww_block block = ww_world_block(run->world, cell);
    WW_TRY(change(run, cell, ww_block_swung(block), error));
    cell.y++;
    ww_block upper = ww_world_block(run->world, cell);
    if (ww_block_form_of(block)->traits & ww_block_form_of(upper)->traits & WW_TRAIT_DOOR)
        return change(run, cell, ww_block_swung(upper), error);
    return WW_OK;
}

static ww_status dig(simulation *run, const ww_action *action, ww_error *error) {
    ww_follower *follower = run->follower;
    if (action->begin)
        run->digging_left = ww_action_to_dig(follower->physics, &run->player,
                                             &follower->options.plan.abilities, action->cell)
                                .dig_ticks;
    run->digging_left -= 1 / ww_dig_slowdown(follower->physics, &run->player);
    return run->digging_left < 1e-9 ? change(run, action->cell, WW_BLOCK_AIR, error) : WW_OK;
}

/* Like a server, it sets no block inside the player or against nothing. */
static ww_status place(simulation *run, const ww_action *action, ww_error *error) {
    ww_bounds body = ww_body_at(run->player.position, 0.001, 0.001);
    ww_box taken = ww_cells_of(&body);
    WW_EACH_CELL (taken)
        if (ww_same_cell((ww_cell){x, y, z}, action->cell))
            return WW_OK;
    uint32_t anchor = ww_block_form_of(ww_world_block(run->world, action->clicked))->traits;
    if (run->blocks_left <= 0 || anchor & WW_TRAIT_REPLACEABLE)
        return WW_OK;
    run->blocks_left--;
    return change(run, action->cell, WW_BLOCK_STONE, error);
}

static ww_status act(simulation *run, const ww_action *action, ww_error *error) {
    if (action->kind == WW_ACTION_DIG)
        return dig(run, action, error);
    if (!action->begin || action->kind == WW_ACTION_HOLD_BUCKET)
        return WW_OK;
    if (action->kind == WW_ACTION_USE)
        return swing(run, action->cell, error);
    if (action->kind == WW_ACTION_PLACE)
        return place(run, action, error);
    ww_block content = WW_BLOCK_AIR;
    if (action->kind == WW_ACTION_POUR)
        ww_block_parse("water", &content);
    return change(run, action->cell, content, error);
}

/* What a plate opens stays open until the walk ends. */
static ww_status press_plate(simulation *run, ww_error *error) {
    ww_cell plate = ww_cell_of(run->player.position);
    if (!(ww_block_form_of(ww_world_block(run->world, plate))->traits & WW_TRAIT_TRIGGER) ||
        !ww_is_plate(ww_world_block(run->world, plate)))
        return WW_OK;
    ww_box near = {{plate.x - 1, plate.y - 2, plate.z - 1},
                   {plate.x + 1, plate.y + 1, plate.z + 1}};
    WW_EACH_CELL (near) {
        ww_cell cell = {x, y, z};
        ww_block block = ww_world_block(run->world, cell),
                 open = ww_block_with(block, "open", "true");
        uint32_t traits = ww_block_form_of(open)->traits;
        bool is_powered = ww_plate_opens(plate, cell) ||
                          (traits & WW_TRAIT_DOOR && ww_plate_opens(plate, (ww_cell){x, y - 1, z}));
        if (open != block && traits & WW_TRAIT_OPEN && is_powered)
            WW_TRY(change(run, cell, open, error));
    }
    return WW_OK;
}

static bool report_progress(const ww_follower *follower) {
    const ww_path *path = &follower->path;
    double done = path->steps.count ? (double)path->reached / (double)path->steps.count : -1;
    return ww_report(&follower->options.plan.progress, done);
}

static ww_status run_to_end(simulation *run, ww_walk *walk, ww_error *error) {
    ww_player *player = &run->player;
    for (;; walk->ticks++) {
        ww_observation seen = {.position = player->position,
                               .velocity = player->velocity,
                               .on_ground = player->on_ground,
                               .effects = player->effects,
                               .breath = player->breath,
                               .blocks_left = run->blocks_left};
        ww_command command;
        WW_TRY(ww_follower_tick(run->follower, &seen, &command, error));
        walk->resets += command.reset != WW_RESET_NONE;
        walk->end = command.state;
        walk->position = player->position;
        walk->damage = player->damage;
        if (command.state >= WW_FOLLOW_ARRIVED)
            return WW_OK;
        if (walk->ticks % TICKS_PER_REPORT == 0 && !report_progress(run->follower))
            return ww_fail_cancelled(error);
        WW_TRY(act(run, &command.action, error));
        WW_TRY(press_plate(run, error));
        WW_TRY(ww_physics_tick(run->follower->physics, player, &command.controls, error));
    }
}

static ww_status start(simulation *run, const ww_plan *route, ww_follow_options options,
                       ww_error *error) {
    const ww_abilities *abilities = &options.plan.abilities;
    run->player = ww_player_at(ww_centre_of(&route->steps[0]));
    if (!ww_has_footing(run->follower->physics, run->player.position, WW_FLOOR_GAP)) {
        run->player.on_ground = false;
        run->player.velocity.y = 0;
    }
    run->player.effects.creative = abilities->creative;
    run->player.effects.may_fly = abilities->fly;
    run->player.flying = abilities->fly && !run->player.on_ground;
    run->player.effects.extra_speed = abilities->speed - 1;
    run->player.breath = abilities->breath;
    run->blocks_left = abilities->place;

    options.slice_ms = 0;
    ww_goal goal = {.cell = route->steps[route->count - 1].cell};
    WW_TRY(ww_follower_go(run->follower, &goal, 1, &options, error));
    ww_plan whole = *route;
    whole.outcome = WW_FOUND;
    return ww_adopt_route(run->follower, &whole, error);
}

ww_status ww_world_walk(const ww_host *host, ww_world *world, const ww_plan *route,
                        const ww_follow_options *options, ww_walk *walk, ww_error *error) {
    if (route->count == 0 || !route->steps)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the route has no steps to walk");
    WW_TRY(ww_follow_options_check(options, error));
    simulation run = {.world = world};
    WW_TRY(ww_follower_create(host, world, NULL, &run.follower, error));
    *walk = (ww_walk){0};
    ww_status status = start(&run, route, options ? *options : ww_follow_defaults(), error);
    if (status == WW_OK)
        status = run_to_end(&run, walk, error);
    while (run.edits.count > 0) {
        edit undo = run.edits.items[--run.edits.count];
        if (ww_world_set_block(world, undo.cell, undo.before, NULL) != WW_OK && status == WW_OK)
            status = ww_fail_memory(error);
    }
    ww_release(&run.follower->host.allocator, run.edits.items);
    ww_follower_destroy(run.follower);
    return status;
}
