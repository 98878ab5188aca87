/* Tunnels, and the trail that a player can walk. */
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/services.h"
#include "maze/cave/carving.h"

static int32_t random_between(ww_random *random, int32_t least, int32_t most) {
    return least + (int32_t)ww_random_below(random, (uint32_t)(most - least + 1));
}

static int32_t clamp(int32_t value, int32_t least, int32_t most) {
    return WW_MAX(least, WW_MIN(value, most));
}

/* `reach` is the square of the radius, at most 9. */
static void dig_ball(ww_rock *rock, ww_cell centre, int32_t reach) {
    enum { RADIUS = 3 };
    for (int32_t y = WW_MAX(centre.y - RADIUS, 1); y <= WW_MIN(centre.y + RADIUS, rock->height - 2);
         y++)
        for (int32_t z = WW_MAX(centre.z - RADIUS, 1);
             z <= WW_MIN(centre.z + RADIUS, rock->depth - 2); z++) {
            int32_t left =
                reach - (y - centre.y) * (y - centre.y) - (z - centre.z) * (z - centre.z);
            int32_t half = (left >= 0) + (left >= 1) + (left >= 4) + (left >= 9) - 1;
            for (int32_t x = WW_MAX(centre.x - half, 1);
                 x <= WW_MIN(centre.x + half, rock->width - 2); x++)
                *ww_rock_at(rock, x, y, z) = WW_ROCK_HOLLOW;
        }
}

/* ---- Tunnels ---- */

/* Steps along one axis at a time, each as often as its share of the way that is left. */
static void dig_between(ww_rock *rock, ww_cell at, ww_cell to, ww_random *random) {
    int32_t reach = random_between(random, 2, 6);
    for (;;) {
        dig_ball(rock, at, reach);
        int32_t east = abs(to.x - at.x), up = abs(to.y - at.y), south = abs(to.z - at.z);
        if (east + up + south == 0)
            return;
        int32_t pick = random_between(random, 0, east + up + south - 1);
        if (pick < east)
            at.x += to.x > at.x ? 1 : -1;
        else if (pick < east + up)
            at.y += to.y > at.y ? 1 : -1;
        else
            at.z += to.z > at.z ? 1 : -1;
        reach = clamp(reach + random_between(random, -1, 1), 2, 6);
    }
}

/* The rock is cut into sectors, each with one junction at a random place. */
enum { SECTOR_SIDE = 20, SECTOR_HEIGHT = 14 };

/* Where along a side of `size` blocks the junction of a sector lies. */
static int32_t place_in_sector(ww_random *random, int32_t sector, int32_t side, int32_t size) {
    return random_between(random, 1 + sector * side, WW_MIN((sector + 1) * side, size - 2));
}

static ww_cell junction(const ww_rock *rock, uint64_t seed, ww_cell sector) {
    ww_random random = {
        ww_mix(seed + ((uint64_t)sector.x << 40 | (uint64_t)sector.y << 20 | (uint64_t)sector.z))};
    ww_cell cell;
    cell.x = place_in_sector(&random, sector.x, SECTOR_SIDE, rock->width);
    cell.y = place_in_sector(&random, sector.y, SECTOR_HEIGHT, rock->height);
    cell.z = place_in_sector(&random, sector.z, SECTOR_SIDE, rock->depth);
    return cell;
}

/* A sector before this one, which is not the first; sideways more often than down. */
static ww_cell earlier_sector(ww_cell sector, ww_random *random) {
    int32_t west = sector.x ? 3 : 0, north = sector.z ? 3 : 0, down = sector.y ? 1 : 0;
    int32_t pick = random_between(random, 0, west + north + down - 1);
    int32_t *axis = pick < west ? &sector.x : pick < west + north ? &sector.z : &sector.y;
    --*axis;
    return sector;
}

ww_status ww_dig_tunnels(ww_rock *rock, ww_cell from, ww_random *random,
                         const ww_progress *progress, ww_error *error) {
    uint64_t seed = ww_random_bits(random);
    for (int32_t y = 0; y * SECTOR_HEIGHT < rock->height - 2; y++)
        for (int32_t z = 0; z * SECTOR_SIDE < rock->depth - 2; z++) {
            if (!ww_report(progress, 0.5 + 0.25 * y * SECTOR_HEIGHT / rock->height))
                return ww_fail_cancelled(error);
            for (int32_t x = 0; x * SECTOR_SIDE < rock->width - 2; x++) {
                ww_cell sector = {x, y, z};
                ww_cell start =
                    x + y + z ? junction(rock, seed, earlier_sector(sector, random)) : from;
                dig_between(rock, start, junction(rock, seed, sector), random);
            }
        }
    return WW_OK;
}

/* ---- The trail ---- */

/* Only ever east or south, so that no column is used twice and no floor blocks another step. It
 * keeps a heading and a slope for a while, and never climbs or falls twice running. */
static void plot_trail(const ww_rock *rock, ww_cell *trail, size_t count, ww_random *random) {
    enum { BEND_EVERY = 6, HEADROOM = 3 };
    int32_t highest = WW_MAX(1, rock->height - 1 - HEADROOM), lean = 1, slope = 0;
    for (size_t i = 1; i < count; i++) {
        ww_cell at = trail[i - 1];
        if (i % BEND_EVERY == 0) {
            lean = 1 << random_between(random, 0, 4);
            slope = clamp(random_between(random, -2, 1), -1, 1);
        }
        int32_t east = (rock->width - 2 - at.x) * lean, south = (rock->depth - 2 - at.z) * 4;
        if (random_between(random, 0, east + south - 1) < east)
            at.x++;
        else
            at.z++;
        if (i % 2)
            at.y = clamp(at.y + slope, 1, highest);
        trail[i] = at;
    }
}

ww_status ww_dig_trail(ww_rock *rock, ww_cell from, ww_random *random, ww_cell *end,
                       ww_error *error) {
    size_t count = (size_t)(rock->width + rock->depth - 5);
    ww_cell *trail = ww_allocate(&rock->allocator, count, sizeof *trail);
    if (!trail)
        return ww_fail_memory(error);
    trail[0] = from;
    plot_trail(rock, trail, count, random);

    /* Each ball leaves three blocks free above the feet, which is room to jump. */
    for (size_t i = 0; i < count; i++)
        dig_ball(rock, (ww_cell){trail[i].x, trail[i].y + 1, trail[i].z}, 3);
    for (size_t i = 0; i < count; i++)
        *ww_rock_at(rock, trail[i].x, trail[i].y - 1, trail[i].z) = WW_ROCK_SOLID;
    *end = trail[count - 1];
    ww_release(&rock->allocator, trail);
    return WW_OK;
}
