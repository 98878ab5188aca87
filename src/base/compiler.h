/* Hints for gcc and clang, and bit tricks that they compile to single instructions. */
#ifndef WW_BASE_COMPILER_H
#define WW_BASE_COMPILER_H

#include <stdint.h>

/* For hot functions whose constant arguments must fold away in each caller. */
#define WW_INLINE static inline __attribute__((always_inline))
#define WW_NOINLINE __attribute__((noinline))
#define WW_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define WW_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define WW_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Each evaluates an argument twice. */
#define WW_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WW_MAX(a, b) ((a) > (b) ? (a) : (b))

/* The position of the lowest and highest set bit. `word` is not 0. */
WW_INLINE int ww_lowest_bit(uint64_t word) {
    return __builtin_ctzll(word);
}

WW_INLINE int ww_highest_bit(uint64_t word) {
    return 63 - __builtin_clzll(word);
}

WW_INLINE int ww_count_bits(uint64_t word) {
    return __builtin_popcountll(word);
}

#endif
