#include "voxel/plan/cell_table.h"

#include <string.h>

#include "base/random.h"
#include "voxel/moves/edge.h"

enum { LEAST_SIZE = 256 };

/* Patches that lie over one another are often looked up together, so they get slots side by side.
 */
static ww_cell_entry *find(ww_cell_entry *entries, size_t size, ww_cell cell) {
    uint64_t bits = (uint64_t)(uint32_t)cell.x << 38 ^ (uint64_t)(uint32_t)cell.z << 12 ^
                    ((uint32_t)cell.y & 0xFE7);
    size_t slot = (size_t)(ww_mix(bits) + (cell.y >> 3 & 3)) & (size - 1);
    while (entries[slot].value && !ww_same_cell(entries[slot].cell, cell))
        slot = (slot + 1) & (size - 1);
    return &entries[slot];
}

uint32_t ww_cell_table_get(const ww_cell_table *table, ww_cell cell) {
    return table->size ? find(table->entries, table->size, cell)->value : 0;
}

/* Rehashes in place, by way of a copy past the end of the larger table, so that a cleared table
 * reuses its memory. */
static bool grow(const ww_allocator *allocator, ww_cell_table *table) {
    size_t size = table->size ? 2 * table->size : LEAST_SIZE, parked = 0;
    if (size + table->count > table->capacity) {
        ww_cell_entry *entries =
            ww_resize(allocator, table->entries, size + table->count, sizeof *entries);
        if (!entries)
            return false;
        table->entries = entries;
        table->capacity = size + table->count;
    }
    ww_cell_entry *entries = table->entries;
    for (size_t i = 0; i < table->size; i++)
        if (entries[i].value)
            entries[size + parked++] = entries[i];
    memset(entries, 0, size * sizeof *entries);
    for (size_t i = size; i < size + parked; i++)
        *find(entries, size, entries[i].cell) = entries[i];
    table->size = size;
    return true;
}

bool ww_cell_table_set(const ww_allocator *allocator, ww_cell_table *table, ww_cell cell,
                       uint32_t value) {
    if (2 * table->count >= table->size && !grow(allocator, table))
        return false;
    ww_cell_entry *entry = find(table->entries, table->size, cell);
    table->count += !entry->value;
    *entry = (ww_cell_entry){cell, value};
    return true;
}
