/* Caverns from two octaves of value noise, in whole numbers so that every platform agrees. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/services.h"
#include "maze/cave/carving.h"

/* Lattices are half as tall as they are wide, which makes caverns flat. */
enum { COARSE_SHIFT = 4, FINE_SHIFT = 3, NOISE_TOP = 1 << 16, EASE_ONE = 256 };

/* Blends from `low` to `high` across a lattice cell of `1 << shift` blocks, with no crease. */
WW_INLINE int32_t ease(int32_t low, int32_t high, int32_t place, int shift) {
    int32_t t = (place & ((1 << shift) - 1)) * EASE_ONE >> shift;
    int32_t weight = t * t * (3 * EASE_ONE - 2 * t) / (EASE_ONE * EASE_ONE);
    return (low * (EASE_ONE - weight) + high * weight) / EASE_ONE;
}

static int32_t lattice_value(uint64_t seed, int32_t x, int32_t y, int32_t z) {
    return (int32_t)(ww_mix(seed + ((uint64_t)x << 40 | (uint64_t)y << 20 | (uint64_t)z)) %
                     NOISE_TOP);
}

/* The noise where the row at (y, z) meets lattice plane `post`. */
static int32_t noise_at_post(uint64_t seed, int shift, int32_t post, int32_t y, int32_t z) {
    int32_t layers[2], lattice_y = y >> (shift - 1), lattice_z = z >> shift;
    for (int up = 0; up < 2; up++)
        layers[up] = ease(lattice_value(seed, post, lattice_y + up, lattice_z),
                          lattice_value(seed, post, lattice_y + up, lattice_z + 1), z, shift);
    return ease(layers[0], layers[1], y, shift - 1);
}

static void add_octave(int32_t *row, int32_t width, uint64_t seed, int shift, int32_t weight,
                       int32_t y, int32_t z) {
    int32_t high = noise_at_post(seed, shift, 0, y, z);
    for (int32_t post = 0; post << shift < width; post++) {
        int32_t low = high, end = WW_MIN((post + 1) << shift, width);
        high = noise_at_post(seed, shift, post + 1, y, z);
        for (int32_t x = post << shift; x < end; x++)
            row[x] += weight * ease(low, high, x, shift);
    }
}

/* The noise lies below this about `share` of the time. It bunches round its middle. */
static int32_t threshold_for(double share) {
    double off = 2 * share - 1, cube = off * off * off;
    return (int32_t)(2 * NOISE_TOP * (1 + 0.42 * off + 0.58 * cube * cube * off));
}

ww_status ww_dig_caverns(ww_rock *rock, double openness, uint64_t seed, const ww_progress *progress,
                         ww_error *error) {
    int32_t *noise = ww_allocate_zeroed(&rock->allocator, (size_t)rock->width, sizeof *noise);
    if (!noise)
        return ww_fail_memory(error);
    int32_t threshold = threshold_for(openness), y = 1;
    for (; y + 1 < rock->height && ww_report(progress, 0.5 * y / rock->height); y++)
        for (int32_t z = 1; z + 1 < rock->depth; z++) {
            add_octave(noise, rock->width, seed, COARSE_SHIFT, 3, y, z);
            add_octave(noise, rock->width, ww_mix(seed), FINE_SHIFT, 1, y + 1, z + 3);
            uint8_t *row = ww_rock_at(rock, 0, y, z);
            for (int32_t x = 1, end = rock->width - 1; x < end; x++)
                row[x] = noise[x] < threshold ? WW_ROCK_HOLLOW : WW_ROCK_SOLID;
            memset(noise, 0, (size_t)rock->width * sizeof *noise);
        }
    ww_release(&rock->allocator, noise);
    return y + 1 < rock->height ? ww_fail_cancelled(error) : WW_OK;
}
