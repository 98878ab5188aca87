/* Arrays of bits, 64 to a word, lowest first. */
#ifndef WW_BASE_BITS_H
#define WW_BASE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "base/compiler.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "ww_bits_from reads words as bytes");

WW_INLINE bool ww_bit(const uint64_t *words, uint64_t at) {
    return (words[at / 64] >> (at % 64)) & 1;
}

WW_INLINE void ww_put_bit(uint64_t *words, uint64_t at, bool value) {
    words[at / 64] = (words[at / 64] & ~(UINT64_C(1) << (at % 64))) | (uint64_t)value << (at % 64);
}

WW_INLINE void ww_flip_bit(uint64_t *words, uint64_t at) {
    words[at / 64] ^= UINT64_C(1) << (at % 64);
}

/* At least 57 bits from `at` onward, in one load. Seven readable bytes follow that of bit `at`. */
WW_INLINE uint64_t ww_bits_from(const void *words, uint64_t at) {
    uint64_t window;
    memcpy(&window, (const unsigned char *)words + at / 8, sizeof window);
    return window >> (at % 8);
}

/* All 64 bits from `at` onward. The word after that of bit `at` must be readable. */
WW_INLINE uint64_t ww_word_from(const uint64_t *words, uint64_t at) {
    return words[at / 64] >> (at % 64) | (words[at / 64 + 1] << 1) << (63 - at % 64);
}

/* The first place from `at` on whose bit is set, in a ring of `size` bits, a multiple of 64, that
 * has one. Neither place is reduced modulo the size. */
WW_INLINE uint64_t ww_next_bit_in_ring(const uint64_t *words, uint64_t size, uint64_t at) {
    uint64_t ahead = words[at % size / 64] >> at % 64;
    while (!ahead) {
        at = (at | 63) + 1;
        ahead = words[at % size / 64];
    }
    return at + ww_lowest_bit(ahead);
}

/* The bits of word `word` that begin a run of set bits. */
WW_INLINE uint64_t ww_run_starts(const uint64_t *words, size_t word) {
    return words[word] & ~(words[word] << 1 | (word ? words[word - 1] >> 63 : 0));
}

/* A word with its lowest `count` bits set; all of them from 64 up. */
WW_INLINE uint64_t ww_low_bits(uint64_t count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

#endif
