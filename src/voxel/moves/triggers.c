#include "voxel/moves/triggers.h"

#include <stdlib.h>
#include <string.h>

/* A signal passes to a neighbour, or through one block to that block's neighbours. */
enum { SIGNAL_REACH = 2, LARGEST_CIRCUIT = 512 };

typedef struct circuit {
    ww_cell parts[LARGEST_CIRCUIT];
    int count;
} circuit;

bool ww_is_plate(ww_block block) {
    return (ww_traits(block) & WW_TRAIT_TRIGGER) && strstr(ww_block_name(block), "pressure_plate");
}

int32_t ww_trigger_height(ww_block block) {
    /* A slack wire reaches half way up, and so does the tallest trigger that is stood on. */
    const char *attached = ww_block_property(block, "attached");
    bool is_low = ww_is_plate(block) || (attached && strcmp(attached, "true") == 0);
    return is_low ? WW_BLOCK / 4 : WW_BLOCK / 2 + 1;
}

static bool is_named(ww_block block, const char *name) {
    return strcmp(ww_block_name(block), name) == 0;
}

static bool passes_signal_on(ww_block block) {
    static const char *const names[] = {
        "redstone_wire",       "repeater", "comparator", "redstone_torch",
        "redstone_wall_torch", "observer", "tripwire",   "tripwire_hook"};
    for (size_t i = 0; i < WW_COUNT(names); i++)
        if (is_named(block, names[i]))
            return true;
    return false;
}

/* False if the circuit is too large to trace. */
static bool add_part(circuit *found, ww_cell cell) {
    for (int i = found->count; i-- > 0;)
        if (ww_same_cell(found->parts[i], cell))
            return true;
    if (found->count == LARGEST_CIRCUIT)
        return false;
    found->parts[found->count++] = cell;
    return true;
}

/* Adds the parts within a signal's reach of `part`. False if TNT is there. */
static bool trace_from(ww_cursor *cursor, ww_cell part, circuit *found) {
    for (int dy = -SIGNAL_REACH; dy <= SIGNAL_REACH; dy++)
        for (int spare = SIGNAL_REACH - abs(dy), dz = -spare; dz <= spare; dz++)
            for (int dx = abs(dz) - spare; dx <= spare - abs(dz); dx++) {
                ww_cell cell = {part.x + dx, part.y + dy, part.z + dz};
                ww_block block = ww_cursor_block(cursor, cell.x, cell.y, cell.z);
                if (block != WW_BLOCK_AIR &&
                    (is_named(block, "tnt") || (passes_signal_on(block) && !add_part(found, cell))))
                    return false;
            }
    return true;
}

bool ww_is_wired_to_tnt(const ww_world *world, ww_cell cell) {
    ww_cursor cursor = {.world = world};
    ww_block block = ww_cursor_block(&cursor, cell.x, cell.y, cell.z);
    if (is_named(block, "turtle_egg") || is_named(block, "sculk_shrieker"))
        return false;
    circuit found;
    found.parts[0] = cell;
    found.count = 1;
    for (int i = 0; i < found.count; i++)
        if (!trace_from(&cursor, found.parts[i], &found))
            return true;
    return cursor.out_of_memory;
}

bool ww_plate_opens(ww_cell plate, ww_cell cell) {
    return abs(cell.x - plate.x) + abs(cell.z - plate.z) == 1 &&
           (cell.y == plate.y || cell.y == plate.y - 1);
}

bool ww_is_door_plate(ww_overlay *overlay, ww_cell cell) {
    uint32_t beside = 0;
    for (int heading = 0; heading < WW_STRAIGHT_HEADINGS; heading++)
        beside |= ww_overlay_form(overlay, ww_cell_ahead(cell, heading, 1, 0))->traits;
    return (beside & (WW_TRAIT_DOOR | WW_TRAIT_GATE)) &&
           ww_is_plate(ww_overlay_block(overlay, cell));
}
