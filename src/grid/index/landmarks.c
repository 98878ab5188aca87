#include "grid/index/landmarks.h"

#include <float.h>
#include <math.h>

#include "base/error.h"
#include "base/random.h"
#include "base/services.h"
#include "grid/waves.h"

#define MAX_SITES 4096
#define CELLS_PER_REPORT (1 << 17)

/* Heights stop rising at this many times the typical cost, so a few very dear cells cannot make the
 * unit coarse. */
#define RANGE_OVER_MEDIAN 8

/* A floor that may become a landmark. Regions that are not connected each get their own. */
typedef struct site {
    ww_point point;
    uint32_t region; /* counted from 1 */
    double remoteness;
} site;

typedef struct survey {
    const ww_build *build;
    const ww_spots *spots;
    WW_LIST(site) sites;
    ww_points chosen;  /* one site in each region */
    ww_waves waves[2]; /* the costs from them and, on a weighted grid, to them */
    double done;
} survey;

/* Takes evenly spaced floors, with a jitter that keeps them from lining up with a maze's walls. */
static bool list_sites(survey *work) {
    const ww_grid *ground = work->build->ground;
    size_t spacing = ww_count_floors(ground) / MAX_SITES + 1, wait = 0;
    for (size_t i = 0; i < ground->cell_count / 64; i++)
        for (uint64_t word = ground->floors[i]; word; word &= word - 1) {
            if (wait--)
                continue;
            ww_cell_id cell = (ww_cell_id)(64 * i) + (ww_cell_id)ww_lowest_bit(word);
            wait = (size_t)(ww_mix(cell) % (2 * spacing - 1));
            if (!WW_APPEND(&work->build->host->allocator, &work->sites,
                           (site){ww_point_of(ground, cell), 0, 0}))
                return false;
        }
    return true;
}

static double cost_at(const ww_waves *waves, ww_point point) {
    return ww_label_cost(waves->labels.cells[ww_cell_at(waves->grid, point)]);
}

/* Spreads costs from the chosen sites over all that they reach, or with `backward` toward them. */
static ww_status spread(void *context, size_t backward, unsigned worker, ww_error *error) {
    survey *work = context;
    ww_waves *waves = &work->waves[backward];
    ww_wave_rules rules = {.movement = work->build->movement, .backward = backward};
    if (!ww_waves_begin(waves, work->build->ground, &rules, work->chosen.items, work->chosen.count))
        return ww_fail_memory(error);
    while (ww_waves_horizon(waves) < INFINITY) {
        if (worker == 0 && !ww_report(&work->build->progress, work->done))
            return ww_fail_cancelled(error);
        if (!ww_waves_spread(waves, CELLS_PER_REPORT, CELLS_PER_REPORT, INFINITY))
            return ww_fail_memory(error);
    }
    return WW_OK;
}

/* Gives each site its region, and as its remoteness the cost from that region's first site. */
static ww_status find_regions(survey *work, uint32_t *regions, ww_error *error) {
    site *end = work->sites.items + work->sites.count;
    for (site *first = work->sites.items; first < end; first++) {
        if (first->region)
            continue;
        work->chosen.items[0] = first->point;
        work->chosen.count = 1;
        WW_TRY(spread(work, 0, 0, error));
        ++*regions;
        for (site *other = first; other < end; other++) {
            double cost = cost_at(&work->waves[0], other->point);
            if (cost < INFINITY)
                *other = (site){other->point, *regions, cost};
        }
    }
    return WW_OK;
}

static double choose_unit(const survey *work) {
    double median = WW_MAX(work->build->ground->cheapest, DBL_MIN);
    for (size_t beyond = work->sites.count; 2 * beyond > work->sites.count;) {
        median *= 1.5;
        beyond = 0;
        for (size_t i = 0; i < work->sites.count; i++)
            beyond += work->sites.items[i].remoteness > median;
    }
    return WW_MAX(median * RANGE_OVER_MEDIAN / WW_MAX_HEIGHT, DBL_MIN);
}

/* Chooses the most remote site of each region. `records` has room for one in each. */
static void choose_sites(survey *work, double *records) {
    for (size_t i = 0; i < work->chosen.count; i++)
        records[i] = -1;
    for (const site *at = work->sites.items; at < work->sites.items + work->sites.count; at++)
        if (at->remoteness > records[at->region - 1]) {
            records[at->region - 1] = at->remoteness;
            work->chosen.items[at->region - 1] = at->point;
        }
}

WW_INLINE int16_t height_of(double cost, double unit) {
    double units = cost / unit;
    return (int16_t)WW_MIN(units, WW_MAX_HEIGHT);
}

static void record(const survey *work, const ww_waves *waves, int height,
                   ww_grid_landmarks *landmarks) {
    const ww_spots *spots = work->spots;
    for (size_t row = 0; row < landmarks->heights.count; row++) {
        size_t cell = spots ? ww_cell_at(waves->grid, ww_spot_point(spots->items[row])) : row;
        landmarks->heights.items[row].of[height] =
            height_of(ww_label_cost(waves->labels.cells[cell]), landmarks->unit);
    }
}

/* A site's remoteness is the product of its costs from the landmarks so far. Taking the greatest,
 * as for Leja points, spreads them around the rim, where they give the best bounds. */
static void update_remoteness(survey *work, bool is_first, double unit) {
    for (site *at = work->sites.items; at < work->sites.items + work->sites.count; at++)
        at->remoteness =
            (is_first ? 1 : at->remoteness) * height_of(cost_at(&work->waves[0], at->point), unit);
}

static ww_status place_landmarks(survey *work, ww_grid_landmarks *landmarks, double *records,
                                 ww_error *error) {
    const ww_build *build = work->build;
    uint32_t regions = 0;
    WW_TRY(find_regions(work, &regions, error));
    work->chosen.count = regions;
    landmarks->unit = choose_unit(work);
    int directions = landmarks->one_way ? 2 : 1;
    unsigned workers = ww_worker_count(build->host, build->workers, (size_t)directions);
    for (int height = 0; height < WW_HEIGHTS; height += directions) {
        work->done = (height + 1.0) / (WW_HEIGHTS + 1);
        if (!ww_report(&build->progress, work->done))
            return ww_fail_cancelled(error);
        choose_sites(work, records);
        WW_TRY(ww_run_tasks(build->host, workers, (size_t)directions, spread, work,
                            &(ww_progress){0}, error));
        for (int i = 0; i < directions; i++)
            record(work, &work->waves[i], height + i, landmarks);
        update_remoteness(work, height == 0, landmarks->unit);
    }
    return WW_OK;
}

ww_status ww_landmarks_build(const ww_build *build, const ww_spots *spots,
                             ww_grid_landmarks *landmarks, ww_error *error) {
    const ww_allocator *allocator = &build->host->allocator;
    size_t rows = spots ? spots->count : build->ground->cell_count;
    if ((uint64_t)rows * sizeof(ww_heights) > build->max_bytes)
        return WW_TOO_LARGE;
    landmarks->unit = 1;
    landmarks->one_way = !ww_is_uniform(build->ground);
    survey work = {.build = build, .spots = spots};
    double *records = NULL;
    ww_status status = WW_OK;
    if (!WW_FILL_ZEROED(allocator, &landmarks->heights, rows) || !list_sites(&work) ||
        !WW_FILL_ZEROED(allocator, &work.chosen, work.sites.count) ||
        !(records = ww_allocate(allocator, work.sites.count, sizeof *records)))
        status = ww_fail_memory(error);
    else if (work.sites.count)
        status = place_landmarks(&work, landmarks, records, error);
    ww_release(allocator, records);
    ww_release(allocator, work.sites.items);
    ww_release(allocator, work.chosen.items);
    for (size_t i = 0; i < WW_COUNT(work.waves); i++)
        ww_waves_release(&work.waves[i], allocator);
    return status;
}

ww_guide ww_guide_of(const ww_grid_landmarks *landmarks) {
    ww_guide guide = {.heights = landmarks->heights.items, .unit = landmarks->unit};
    /* Costs from a landmark bound only climbs, and costs to it only descents. */
    for (int i = 0; i < WW_HEIGHTS; i++) {
        guide.low.of[i] = landmarks->one_way && i % 2 == 1 ? 0 : WW_MAX_HEIGHT;
        guide.high.of[i] = landmarks->one_way && i % 2 == 0 ? WW_MAX_HEIGHT : 0;
    }
    return guide;
}

void ww_guide_add_goal(ww_guide *guide, size_t row, uint64_t further) {
    int32_t gain = (int32_t)WW_MIN(further, WW_MAX_HEIGHT) - 1; /* less one, for the rounding */
    for (int i = 0; i < WW_HEIGHTS; i++) {
        int32_t low = guide->heights[row].of[i] + gain, high = guide->heights[row].of[i] - gain;
        guide->low.of[i] = (int16_t)WW_MIN(guide->low.of[i], WW_MAX(low, 0));
        guide->high.of[i] = (int16_t)WW_MAX(guide->high.of[i], WW_MIN(high, WW_MAX_HEIGHT));
    }
}
