/* Numbers of a stated byte order, at any alignment. Compilers turn each into one load. */
#ifndef WW_FORMATS_MINECRAFT_BYTES_H
#define WW_FORMATS_MINECRAFT_BYTES_H

#include "base/compiler.h"

WW_INLINE uint16_t ww_big16(const uint8_t *at) {
    return (uint16_t)(at[0] << 8 | at[1]);
}

WW_INLINE uint32_t ww_big32(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

WW_INLINE uint64_t ww_big64(const uint8_t *at) {
    return (uint64_t)ww_big32(at) << 32 | ww_big32(at + 4);
}

WW_INLINE uint32_t ww_little32(const uint8_t *at) {
    return (uint32_t)at[3] << 24 | (uint32_t)at[2] << 16 | (uint32_t)at[1] << 8 | at[0];
}

#endif
