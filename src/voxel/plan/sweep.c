#include "voxel/plan/search.h"

enum { NODES_BEFORE_WAVES = 1 << 13, BAND_KEYS = 2048 };

/* The bands that pass a tile before its last resorts are taken. By then the cells round it are
 * closed, and no band has reached the keys that those moves can give. */
enum { LAG = 2 };
_Static_assert((LAG + 1) * BAND_KEYS <= WW_LAST_RESORT_COST, "none comes too late");

bool ww_can_sweep(const ww_astar *search) {
    return search->greed == WW_NO_GREED && !search->bias.per_block && !search->model.works &&
           !search->goals.anywhere && !search->goals.calls_back && !search->recalled_moves &&
           !search->dig_heuristic.most && !search->block_heuristic.is_active &&
           !search->landmark_heuristic.landmarks;
}

void ww_sweep_reset(ww_astar *search) {
    ww_sweep *sweep = &search->sweep;
    sweep->is_on = sweep->is_open = false;
    sweep->end = sweep->wave_end = 0;
    sweep->passed.count = sweep->looked = 0;
    ww_queue_clear(&sweep->wave);
}

void ww_sweep_release(const ww_allocator *allocator, ww_sweep *sweep) {
    ww_release(allocator, sweep->wave.others.items);
    ww_release(allocator, sweep->passed.items);
}

/* A wave may pass over far more labels than the goal needs, as on level ground where all keys are
 * equal. So it gives way when it has added a share to the search's nodes. */
static bool end_wave(ww_astar *search) {
    ww_sweep *sweep = &search->sweep;
    for (uint32_t number; (number = ww_astar_pop(search, &sweep->wave));) {
        ww_label *label = &search->labels.items[number];
        ww_cell cell = ww_astar_cell(search, label->at);
        int32_t feet = cell.y * WW_SHAPE_UNITS + ww_label_edge(search, label).fraction;
        uint32_t key = label->cost + ww_goals_estimate(&search->goals, cell, feet);
        search->out_of_memory |=
            !ww_queue_push(search->allocator, &search->queue, key, number, &label->next_in_queue);
        if (ww_time_is_up(&search->timer, 1))
            return false;
    }
    sweep->wave_end = 0;
    return true;
}

/* Takes the last resorts of the tiles that the search has passed, before their keys come up. */
static bool look_back(ww_astar *search) {
    ww_sweep *sweep = &search->sweep;
    while (sweep->looked < sweep->passed.count &&
           sweep->passed.items[sweep->looked].end + LAG * BAND_KEYS <= sweep->end) {
        if (!ww_astar_look_from_tile(search, sweep->passed.items[sweep->looked].tile))
            return false;
        sweep->looked++;
    }
    if (sweep->looked > sweep->passed.count / 2) {
        sweep->passed.count -= sweep->looked;
        memmove(sweep->passed.items, sweep->passed.items + sweep->looked,
                sweep->passed.count * sizeof *sweep->passed.items);
        sweep->looked = 0;
    }
    return true;
}

static void begin_band(ww_astar *search) {
    ww_sweep *sweep = &search->sweep;
    if (sweep->looked == sweep->passed.count)
        sweep->end = WW_MAX(sweep->end, ww_queue_peek(&search->queue));
    sweep->end += BAND_KEYS;
    sweep->wave.key = 0;
    sweep->wave_end = search->expanded >= NODES_BEFORE_WAVES ? sweep->end : 0;
    sweep->wave_limit = search->expanded + search->expanded / 4;
}

static bool gather_wave(ww_astar *search) {
    ww_sweep *sweep = &search->sweep;
    while (ww_queue_peek(&search->queue) < sweep->wave_end) {
        uint32_t number = ww_astar_pop(search, &search->queue);
        ww_label *label = &search->labels.items[number];
        if (!ww_label_is_dominated(search, label))
            search->out_of_memory |= !ww_queue_push(search->allocator, &sweep->wave, label->cost,
                                                    number, &label->next_in_queue);
        if (ww_time_is_up(&search->timer, 1))
            return false;
    }
    return true;
}

bool ww_sweep_advance(ww_astar *search) {
    ww_sweep *sweep = &search->sweep;
    if (sweep->is_open && sweep->wave_end) {
        end_wave(search);
        return true;
    }
    sweep->is_open = false;
    if (!sweep->wave_end) {
        if (!look_back(search))
            return true;
        if (sweep->looked == sweep->passed.count && ww_queue_peek(&search->queue) == UINT32_MAX)
            return false;
        begin_band(search);
    }
    sweep->is_open = gather_wave(search);
    return true;
}
