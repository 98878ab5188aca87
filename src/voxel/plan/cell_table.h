/* A hash table from cells to numbers other than 0. */
#ifndef WW_VOXEL_PLAN_CELL_TABLE_H
#define WW_VOXEL_PLAN_CELL_TABLE_H

#include "base/memory.h"
#include "wendway/world.h"

typedef struct ww_cell_entry {
    ww_cell cell;
    uint32_t value;
} ww_cell_entry;

/* Empty when zeroed. Release `entries` when done. */
typedef struct ww_cell_table {
    ww_cell_entry *entries;
    size_t count, size, capacity; /* `size` of the `capacity` entries are in use: a power of 2 */
} ww_cell_table;

/* 0 if the cell is absent. */
uint32_t ww_cell_table_get(const ww_cell_table *table, ww_cell cell);

/* False if memory ran out. */
bool ww_cell_table_set(const ww_allocator *allocator, ww_cell_table *table, ww_cell cell,
                       uint32_t value);

/* Keeps the memory, and takes no time. */
static inline void ww_cell_table_clear(ww_cell_table *table) {
    table->count = table->size = 0;
}

#endif
