#include "voxel/plan/span_rules.h"

#include "voxel/moves/ledges.h"

enum { LEAVE_WATER = 5 * WW_TICK, TURNING = 4 * WW_TICK, NO_MOVE = WW_SPAN_UNREACHED };

/* ---- Steps ---- */

/* Each half of the way has the pace of its end. An odd one may be on land or in water. */
static uint32_t crossing(const ww_cost_model *model, uint32_t run, const ww_span_kind ends[2]) {
    enum { IN_VINES_PERCENT = 171, SIDLE_PACE = 14 * WW_TICK };
    uint32_t pace = 0;
    bool sprints = ww_sprint_swims(&model->abilities);
    for (int i = 0; i < 2; i++) {
        const uint32_t paces[] = {
            [WW_SPAN_DRY] = model->pace, [WW_SPAN_WET] = WW_SWIM_PACE,
            [WW_SPAN_VINE] = SIDLE_PACE, [WW_SPAN_SLOW] = model->pace * IN_VINES_PERCENT / 100,
            [WW_SPAN_PIT] = model->pace, [WW_SPAN_ODD] = WW_MIN(model->pace, WW_SWIM_PACE)};
        pace += paces[ends[i]];
        sprints &= ends[i] == WW_SPAN_WET || ends[i] == WW_SPAN_ODD;
    }
    return ww_run_cost(run / 2, sprints ? WW_MIN(pace, 2 * WW_SPRINT_SWIM_PACE) : pace);
}

/* `rise` is the least that a move between the two spans rises, or minus the least that it falls.
 */
static uint32_t climbing(bool falls_far, ww_span_kind to, ww_span_kind from, int rise) {
    if (rise > 1 + (from == WW_SPAN_ODD) ||
        (rise < -WW_SAFE_CELLS && to == WW_SPAN_DRY && !falls_far))
        return NO_MOVE;
    if (from == WW_SPAN_ODD || to == WW_SPAN_ODD)
        return from != WW_SPAN_ODD && rise > 0 ? WW_LEAST_LIFT : 0;
    if (rise > 0)
        return WW_LEAST_LIFT + (from == WW_SPAN_DRY ? WW_LEAST_JUMP : LEAVE_WATER);
    return WW_LEAST_FALL * (uint32_t)WW_MIN(-rise, WW_SAFE_CELLS);
}

/* A diagonal traverse keeps its hold, and takes none in a vine. A corner is a jump. */
static void price_steps(const ww_cost_model *model, const ww_span_kind ends[2], uint32_t climb,
                        uint32_t costs[WW_SPAN_STEPS]) {
    ww_span_kind to = ends[0], from = ends[1];
    bool is_barred = to == WW_SPAN_VINE || from == WW_SPAN_VINE;
    bool has_hold = from == WW_SPAN_WET || from == WW_SPAN_SLOW;
    uint32_t diagonal = crossing(model, WW_DIAGONAL_RUN, ends) + climb;
    uint32_t corner = ww_run_cost(WW_DIAGONAL_RUN, model->pace) + TURNING + climb;
    diagonal = is_barred || (has_hold && to == WW_SPAN_DRY) ? NO_MOVE : diagonal;
    costs[WW_SPAN_STRAIGHT] = crossing(model, WW_STRAIGHT_RUN, ends) + climb;
    costs[WW_SPAN_BARRED] = NO_MOVE;
    costs[WW_SPAN_CORNER] = is_barred || has_hold ? NO_MOVE : corner;
    costs[WW_SPAN_DIAGONAL] = costs[WW_SPAN_LEDGE] = WW_MIN(diagonal, costs[WW_SPAN_CORNER]);
}

static ww_span_neighbour neighbour_of(const ww_cost_model *model, bool falls_far, ww_span_kind to,
                                      ww_span_kind from, int fall) {
    unsigned height = 1U << WW_MAX(fall, 0), over = WW_SIDE_ROOM + 1 - height;
    bool is_safe = fall <= WW_SAFE_CELLS, is_odd = from == WW_SPAN_ODD || from == WW_SPAN_PIT;
    unsigned vines = from == WW_SPAN_VINE && fall >= 0 && is_safe ? height | height >> 1 : 0;
    ww_span_neighbour next = {
        .side = (uint16_t)(over | vines * WW_SIDE_VINES | (is_odd ? WW_SIDE_IS_ODD : 0) |
                           (fall < (from != WW_SPAN_DRY) ? WW_SIDE_IS_HOLLOW : 0)),
        .room = (uint16_t)(from == WW_SPAN_DRY ? height : WW_SIDE_ROOM),
        .vines = (uint16_t)(from == WW_SPAN_DRY ? height * WW_SIDE_VINES : 0)};
    price_steps(model, (ww_span_kind[]){to, from}, climbing(falls_far, to, from, -fall),
                next.costs);
    if (to == WW_SPAN_DRY && from == WW_SPAN_DRY && fall == -1)
        next.costs[WW_SPAN_LEDGE] -= WW_LEAST_JUMP;
    return next;
}

/* ---- Jumps ---- */

static ww_jump_levels levels_from(int level) {
    return 0xFFU << WW_MAX(level, 0) & 0xFF;
}

static ww_jump_levels levels_over(ww_span_kind to, ww_span_kind kind, int floor) {
    ww_jump_levels gap = levels_from(kind == WW_SPAN_WET ? 0 : floor), ditch = gap, chasm = gap;
    if (kind == WW_SPAN_WET)
        chasm = levels_from(floor + WW_SAFE_CELLS + 1);
    if (kind == WW_SPAN_DRY) {
        /* A floor that is a short way under both ends serves as well as the jump. */
        gap = levels_from(floor + 1 + (to == WW_SPAN_DRY && floor >= WW_LANDING_LEVEL - 1));
        ditch = levels_from(floor + 2);
        chasm = floor < WW_LANDING_LEVEL - WW_SAFE_CELLS + (to == WW_SPAN_ODD)
                    ? levels_from(floor + WW_SAFE_CELLS)
                    : 0;
    }
    return gap << WW_OVER_GAP | ditch << WW_OVER_DITCH | chasm << WW_OVER_CHASM;
}

void ww_span_rules_make(const ww_goals *goals, const ww_cost_model *model, ww_span_rules *rules) {
    const ww_abilities *abilities = &model->abilities;
    rules->straight = goals->straight;
    rules->diagonal = goals->diagonal;
    rules->resort_rise = abilities->exact_jumps ? WW_HOPS_RISE : WW_HOPS_RISE - 1;
    rules->falls_far = abilities->creative || abilities->max_damage || abilities->water_bucket;
    for (ww_span_kind to = 0; to < WW_SPAN_KINDS; to++)
        for (ww_span_kind from = 0; from < WW_SPAN_KINDS; from++) {
            for (int fall = -WW_SPAN_RISE; fall <= WW_SPAN_FALL; fall++)
                rules->steps[to][from][WW_SPAN_RISE + fall] =
                    neighbour_of(model, rules->falls_far, to, from, fall);
            for (int floor = WW_LOWEST_FLOOR; floor < WW_JUMP_LEVELS; floor++)
                rules->over_floor[to][from][floor - WW_LOWEST_FLOOR] = levels_over(to, from, floor);
        }
    for (int end = 0; end <= WW_JUMP_LEVELS; end++)
        rules->under_roof[end] = (0xFF & ~levels_from(end)) * 0x010101;
    for (uint32_t along = 0; along <= WW_GAP_REACH; along++)
        for (uint32_t across = 0; across <= along; across++)
            rules->jumps[along][across] = rules->jumps[across][along] =
                ww_run_cost(across * WW_DIAGONAL_RUN + (along - across) * WW_STRAIGHT_RUN,
                            model->pace) +
                (across ? TURNING : 0);
}
