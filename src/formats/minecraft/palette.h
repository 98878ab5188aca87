/* What chunks and schematics share: lists of block states, packed indices, and versions. */
#ifndef WW_FORMATS_MINECRAFT_PALETTE_H
#define WW_FORMATS_MINECRAFT_PALETTE_H

#include "formats/minecraft/bytes.h"
#include "formats/minecraft/nbt.h"
#include "wendway/world.h"

/* Writes a block for each of the `list->length` entries. */
ww_status ww_palette_read(const ww_world *world, const ww_tag *list, int32_t data_version,
                          ww_block *palette, ww_error *error);

/* Index `i` of big-endian longs in which an index may span two. */
WW_INLINE unsigned ww_spanning_index(const uint8_t *longs, unsigned bits, uint64_t i) {
    const uint8_t *word = longs + i * bits / 64 * 8;
    unsigned shift = (unsigned)(i * bits % 64);
    uint64_t value = ww_big64(word) >> shift;
    if (shift + bits > 64)
        value |= ww_big64(word + 8) << (64 - shift);
    return (unsigned)value & ((1u << bits) - 1);
}

/* Sets the DataVersion and, where that is a release's, its name. */
void ww_facts_set_version(ww_world_facts *facts, int32_t data_version);

/* Copies text from a file, cut to fit and made safe to show. */
void ww_copy_shown_text(char *shown, size_t room, ww_name text);

#endif
