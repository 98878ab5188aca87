/* Seeded random numbers that are the same on every platform: SplitMix64 (Steele, Lea and Flood). */
#ifndef WW_BASE_RANDOM_H
#define WW_BASE_RANDOM_H

#include "base/compiler.h"

/* Any value is a good seed: `ww_random random = {seed};` */
typedef struct ww_random {
    uint64_t state;
} ww_random;

/* Scrambles `value` one to one. Also serves as a hash. */
WW_INLINE uint64_t ww_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

WW_INLINE uint64_t ww_random_bits(ww_random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    return ww_mix(random->state);
}

/* Exactly uniform below `bound`, which is at least 1 (Lemire's multiply and reject). */
WW_INLINE uint32_t ww_random_below(ww_random *random, uint32_t bound) {
    uint64_t product = (ww_random_bits(random) >> 32) * bound;
    while (WW_UNLIKELY((uint32_t)product < bound) && (uint32_t)product < (0U - bound) % bound)
        product = (ww_random_bits(random) >> 32) * bound;
    return (uint32_t)(product >> 32);
}

/* Uniform in [0, 1). */
WW_INLINE double ww_random_fraction(ww_random *random) {
    return (double)(ww_random_bits(random) >> 11) * 0x1p-53;
}

#endif
