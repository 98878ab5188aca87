#include "grid/index/landmarks.h"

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
    WW_LIST(site) sites;
    ww_points chosen;  /* one site in each region */
    ww_waves waves[2]; /* the costs from them and, on a weighted grid, to them */
    double done;
} survey;

/* Takes evenly spaced floors, with a jitter that keeps them from lining up with a maze's walls. */
static bool list_sites(survey *work) {
    const ww_grid *ground = work->build->ground;
    size_t floors = 0, words = ground->cell_count / 64;
    for (size_t i = 0; i < words; i++)
        floors += (size_t)ww_count_bits(ground->floors[i]);
    size_t spacing = floors / MAX_SITES + 1, wait = 0;
    for (size_t i = 0; i < words; i++)
        for (uint64_t word = ground->floors[i]; word; word &= word - 1) {
            if (wait--)
                continue;
            ww_cell cell = (ww_cell)(64 * i) + (ww_cell)ww_lowest_bit(word);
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
    double median = work->build->ground->cheapest;
    for (size_t beyond = work->sites.count; 2 * beyond > work->sites.count;) {
        median *= 1.5;
        beyond = 0;
        for (size_t i = 0; i < work->sites.count; i++)
            beyond += work->sites.items[i].remoteness > median;
    }
    return median * RANGE_OVER_MEDIAN / WW_MAX_HEIGHT;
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

WW_INLINE int16_t height_of(ww_label label, double unit) {
    double units = ww_label_cost(label) / unit;
    return (int16_t)WW_MIN(units, WW_MAX_HEIGHT);
}

/* A site's remoteness becomes the product of its costs from the landmarks so far. Taking the
 * greatest, as for Leja points, spreads them around the rim, where they give the best bounds. */
static void record(survey *work, int landmark, size_t directions, ww_landmarks *landmarks) {
    const ww_grid *ground = work->build->ground;
    const ww_label *from = work->waves[0].labels.cells;
    const ww_label *to = work->waves[directions - 1].labels.cells;
    for (size_t cell = 0; cell < ground->cell_count; cell++) {
        int16_t *heights = &landmarks->heights.items[cell].of[2 * landmark];
        heights[0] = height_of(from[cell], landmarks->unit);
        heights[1] = (int16_t)-height_of(to[cell], landmarks->unit);
    }
    for (site *at = work->sites.items; at < work->sites.items + work->sites.count; at++)
        at->remoteness = (landmark ? at->remoteness : 1) *
                         height_of(from[ww_cell_at(ground, at->point)], landmarks->unit);
}

static ww_status place_landmarks(survey *work, ww_landmarks *landmarks, double *records,
                                 ww_error *error) {
    const ww_build *build = work->build;
    uint32_t regions = 0;
    WW_TRY(find_regions(work, &regions, error));
    work->chosen.count = regions;
    landmarks->unit = choose_unit(work);
    size_t directions = ww_is_uniform(build->ground) ? 1 : 2;
    unsigned workers = ww_worker_count(build->host, build->workers, directions);
    for (int landmark = 0; landmark < WW_LANDMARKS; landmark++) {
        work->done = (landmark + 1.0) / (WW_LANDMARKS + 1);
        if (!ww_report(&build->progress, work->done))
            return ww_fail_cancelled(error);
        choose_sites(work, records);
        WW_TRY(
            ww_run_tasks(build->host, workers, directions, spread, work, &(ww_progress){0}, error));
        record(work, landmark, directions, landmarks);
    }
    return WW_OK;
}

ww_status ww_landmarks_build(const ww_build *build, ww_landmarks *landmarks, ww_error *error) {
    const ww_allocator *allocator = &build->host->allocator;
    if ((uint64_t)build->ground->cell_count * sizeof(ww_heights) > build->max_bytes)
        return WW_TOO_LARGE;
    survey work = {.build = build};
    double *records = NULL;
    ww_status status = WW_OK;
    if (!WW_FILL_ZEROED(allocator, &landmarks->heights, build->ground->cell_count) ||
        !list_sites(&work) || !WW_FILL_ZEROED(allocator, &work.chosen, work.sites.count) ||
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

ww_guide ww_guide_to(const ww_landmarks *landmarks, const ww_grid *ground, const ww_point *goals,
                     size_t count) {
    ww_guide guide = {landmarks->heights.items, landmarks->unit, {{0}}};
    for (size_t goal = 0; goal < count; goal++) {
        const ww_heights *there = &guide.heights[ww_cell_at(ground, goals[goal])];
        for (int i = 0; i < 2 * WW_LANDMARKS; i++) {
            int16_t below = (int16_t)(there->of[i] - 1);
            guide.target.of[i] = goal ? WW_MIN(guide.target.of[i], below) : below;
        }
    }
    return guide;
}
