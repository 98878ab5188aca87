/* A region file of up to two chunks, written byte by byte. */
#ifndef TESTS_FORMATS_REGION_WRITER_H
#define TESTS_FORMATS_REGION_WRITER_H

#include "formats/minecraft/nbt.h"

enum { SECTOR = 4096, CHUNK_SECTORS = 2, NUMERIC_FENCE = 85 };

typedef struct region {
    uint8_t bytes[(2 + 2 * CHUNK_SECTORS) * SECTOR];
    size_t at;
} region;

/* A tag's head, and then `value` in `size` bytes. */
void put_tag(region *file, ww_tag_type type, const char *name, uint64_t value, int size);

/* Section 0 of chunk `x`,0 is all of the block `name`, or with NULL a row of numeric fences. */
void put_chunk(region *file, int x, int sector, const char *name);

#endif
