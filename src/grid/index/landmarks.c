#include "grid/index/landmarks.h"

#include <float.h>
#include <math.h>

#include "base/error.h"
#include "base/random.h"
#include "base/services.h"
#include "grid/bucket_astar.h"

#define MAX_SITES 4096
#define CELLS_PER_REPORT (1 << 17)

/* Distances stop rising at this many times the typical cost, so a few very dear cells cannot make
 * the unit coarse. */
#define RANGE_OVER_MEDIAN 8

/* A floor that may become a landmark. Regions that are not connected each get their own. */
typedef struct site {
    ww_point point;
    uint32_t region; /* counted from 1 */
    double remoteness;
} site;

typedef struct landmark_build {
    const ww_build *build;
    const ww_points16 *positions;
    WW_LIST(site) sites;
    ww_points chosen;         /* one site in each region */
    ww_bucket_astar astar[2]; /* the costs from them and, on a weighted grid, to them */
    double done;
} landmark_build;

/* Takes evenly spaced floors, with a jitter that keeps them from lining up with a maze's walls. */
static bool list_sites(landmark_build *work) {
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

static double cost_at(const ww_bucket_astar *astar, ww_point point) {
    return ww_label_cost(astar->labels.cells[ww_cell_at(astar->grid, point)]);
}

/* Spreads costs from the chosen sites over all that they reach, or with `backward` toward them. */
static ww_status spread(void *context, size_t backward, unsigned worker, ww_error *error) {
    landmark_build *work = context;
    ww_bucket_astar *astar = &work->astar[backward];
    ww_bucket_rules rules = {.movement = work->build->movement, .backward = backward};
    if (!ww_bucket_astar_begin(astar, work->build->ground, &rules, work->chosen.items,
                               work->chosen.count))
        return ww_fail_memory(error);
    while (ww_bucket_astar_bound(astar) < INFINITY) {
        if (worker == 0 && !ww_report(&work->build->progress, work->done))
            return ww_fail_cancelled(error);
        if (!ww_bucket_astar_expand(astar, CELLS_PER_REPORT, CELLS_PER_REPORT, INFINITY))
            return ww_fail_memory(error);
    }
    return WW_OK;
}

/* Gives each site its region, and as its remoteness the cost from that region's first site. */
static ww_status find_regions(landmark_build *work, uint32_t *regions, ww_error *error) {
    site *end = work->sites.items + work->sites.count;
    for (site *first = work->sites.items; first < end; first++) {
        if (first->region)
            continue;
        work->chosen.items[0] = first->point;
        work->chosen.count = 1;
        WW_TRY(spread(work, 0, 0, error));
        ++*regions;
        for (site *other = first; other < end; other++) {
            double cost = cost_at(&work->astar[0], other->point);
            if (cost < INFINITY)
                *other = (site){other->point, *regions, cost};
        }
    }
    return WW_OK;
}

static double choose_unit(const landmark_build *work) {
    double median = WW_MAX(work->build->ground->cheapest, DBL_MIN);
    for (size_t beyond = work->sites.count; 2 * beyond > work->sites.count;) {
        median *= 1.5;
        beyond = 0;
        for (size_t i = 0; i < work->sites.count; i++)
            beyond += work->sites.items[i].remoteness > median;
    }
    return WW_MAX(median * RANGE_OVER_MEDIAN / WW_MAX_LANDMARK_DISTANCE, DBL_MIN);
}

/* Chooses the most remote site of each region. `records` has room for one in each. */
static void choose_sites(landmark_build *work, double *records) {
    for (size_t i = 0; i < work->chosen.count; i++)
        records[i] = -1;
    for (const site *at = work->sites.items; at < work->sites.items + work->sites.count; at++)
        if (at->remoteness > records[at->region - 1]) {
            records[at->region - 1] = at->remoteness;
            work->chosen.items[at->region - 1] = at->point;
        }
}

WW_INLINE int16_t in_units(double cost, double unit) {
    double units = cost / unit;
    return (int16_t)WW_MIN(units, WW_MAX_LANDMARK_DISTANCE);
}

static void record(const landmark_build *work, const ww_bucket_astar *astar, int column,
                   ww_grid_landmarks *landmarks) {
    const ww_points16 *positions = work->positions;
    for (size_t row = 0; row < landmarks->distances.count; row++) {
        size_t cell =
            positions ? ww_cell_at(astar->grid, ww_from_point16(positions->items[row])) : row;
        landmarks->distances.items[row].of[column] =
            in_units(ww_label_cost(astar->labels.cells[cell]), landmarks->unit);
    }
}

/* A site's remoteness is the product of its costs from the landmarks so far. Taking the greatest,
 * as for Leja points, spreads them around the rim, where they give the best bounds. */
static void update_remoteness(landmark_build *work, bool is_first, double unit) {
    for (site *at = work->sites.items; at < work->sites.items + work->sites.count; at++)
        at->remoteness =
            (is_first ? 1 : at->remoteness) * in_units(cost_at(&work->astar[0], at->point), unit);
}

static ww_status place_landmarks(landmark_build *work, ww_grid_landmarks *landmarks,
                                 double *records, ww_error *error) {
    const ww_build *build = work->build;
    uint32_t regions = 0;
    WW_TRY(find_regions(work, &regions, error));
    work->chosen.count = regions;
    landmarks->unit = choose_unit(work);
    int directions = landmarks->one_way ? 2 : 1;
    unsigned workers = ww_worker_count(build->host, build->workers, (size_t)directions);
    for (int column = 0; column < WW_LANDMARK_DISTANCES; column += directions) {
        work->done = (column + 1.0) / (WW_LANDMARK_DISTANCES + 1);
        if (!ww_report(&build->progress, work->done))
            return ww_fail_cancelled(error);
        choose_sites(work, records);
        WW_TRY(ww_run_tasks(build->host, workers, (size_t)directions, spread, work,
                            &(ww_progress){0}, error));
        for (int i = 0; i < directions; i++)
            record(work, &work->astar[i], column + i, landmarks);
        update_remoteness(work, column == 0, landmarks->unit);
    }
    return WW_OK;
}

ww_status ww_landmarks_build(const ww_build *build, const ww_points16 *positions,
                             ww_grid_landmarks *landmarks, ww_error *error) {
    const ww_allocator *allocator = &build->host->allocator;
    size_t rows = positions ? positions->count : build->ground->cell_count;
    if ((uint64_t)rows * sizeof(ww_landmark_distances) > build->max_bytes)
        return WW_TOO_LARGE;
    landmarks->unit = 1;
    landmarks->one_way =
        !ww_is_uniform(build->ground) || build->ground->links || build->ground->factors;
    landmark_build work = {.build = build, .positions = positions};
    double *records = NULL;
    ww_status status = WW_OK;
    if (!WW_FILL_ZEROED(allocator, &landmarks->distances, rows) || !list_sites(&work) ||
        !WW_FILL_ZEROED(allocator, &work.chosen, work.sites.count) ||
        !(records = ww_allocate(allocator, work.sites.count, sizeof *records)))
        status = ww_fail_memory(error);
    else if (work.sites.count)
        status = place_landmarks(&work, landmarks, records, error);
    ww_release(allocator, records);
    ww_release(allocator, work.sites.items);
    ww_release(allocator, work.chosen.items);
    for (size_t i = 0; i < WW_COUNT(work.astar); i++)
        ww_bucket_astar_release(&work.astar[i], allocator);
    return status;
}

/* On a weighted grid, the distances of this parity bound only rises and the others only falls. */
static ww_landmark_bound empty_bound(const ww_grid_landmarks *landmarks, int rising_parity) {
    ww_landmark_bound alt = {.distances = landmarks->distances.items, .unit = landmarks->unit};
    for (int i = 0; i < WW_LANDMARK_DISTANCES; i++) {
        bool rises = i % 2 == rising_parity;
        alt.low.of[i] = landmarks->one_way && !rises ? 0 : WW_MAX_LANDMARK_DISTANCE;
        alt.high.of[i] = landmarks->one_way && rises ? WW_MAX_LANDMARK_DISTANCE : 0;
    }
    return alt;
}

ww_landmark_bound ww_landmark_bound_of(const ww_grid_landmarks *landmarks) {
    return empty_bound(landmarks, 0);
}

ww_landmark_bound ww_backward_landmark_bound_of(const ww_grid_landmarks *landmarks) {
    return empty_bound(landmarks, 1);
}

void ww_landmark_bound_add_goal(ww_landmark_bound *alt, size_t row, uint64_t further) {
    int32_t gain =
        (int32_t)WW_MIN(further, WW_MAX_LANDMARK_DISTANCE) - 1; /* less one, for the rounding */
    for (int i = 0; i < WW_LANDMARK_DISTANCES; i++) {
        int32_t low = alt->distances[row].of[i] + gain, high = alt->distances[row].of[i] - gain;
        alt->low.of[i] = (int16_t)WW_MIN(alt->low.of[i], WW_MAX(low, 0));
        alt->high.of[i] = (int16_t)WW_MAX(alt->high.of[i], WW_MIN(high, WW_MAX_LANDMARK_DISTANCE));
    }
}
