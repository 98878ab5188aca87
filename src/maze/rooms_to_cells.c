#include "maze/rooms_to_cells.h"

#include <string.h>

#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"

/* In a row of cells, rooms have the odd bits, and posts and the walls between rooms the even. */
#define EVEN_BITS 0x5555555555555555U
#define ODD_BITS (~EVEN_BITS)
enum { ROOMS_PER_WORD = 32 };

/* The cells of one word that are not in the border to the west or east. */
WW_INLINE uint64_t inside_mask(const ww_cells *cells, size_t word) {
    size_t left = 2 * (size_t)cells->width - 64 * word;
    uint64_t mask = ww_low_bits(left);
    return word == 0 ? mask & ~(uint64_t)1 : mask;
}

/* ---- Packing ---- */

/* Two bits of each of 32 bytes, from bit `shift` up, side by side. */
WW_INLINE uint64_t gather_pairs(const uint8_t *doors, int shift) {
    uint64_t pairs = 0;
    for (int part = 0; part < 4; part++) {
        const uint8_t *b = doors + 8 * part;
        uint64_t bits = (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 |
                        (uint64_t)b[3] << 24 | (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 |
                        (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
        bits = bits >> shift & 0x0303030303030303U;
        bits = (bits | bits >> 6) & 0x000F000F000F000FU;
        bits = (bits | bits >> 12) & 0x000000FF000000FFU;
        pairs |= ((bits | bits >> 24) & 0xFFFF) << 16 * part;
    }
    return pairs;
}

/* The doors of the rooms in one word of cells. Past the last room there are none. */
WW_INLINE uint64_t door_pairs(const ww_cells *cells, const uint8_t *doors, size_t word, int shift) {
    size_t first = word * ROOMS_PER_WORD, left = (size_t)cells->width - first;
    if (left >= ROOMS_PER_WORD)
        return gather_pairs(doors + first, shift);
    uint64_t pairs = 0;
    for (size_t i = 0; i < left; i++)
        pairs |= (uint64_t)(doors[first + i] >> shift & 3) << 2 * i;
    return pairs;
}

static void open_from_the_south(ww_cells *cells, const uint8_t *doors) {
    for (size_t word = 0; word < cells->words; word++)
        cells->below[word] |= (door_pairs(cells, doors, word, WW_SIDE_NORTH) & EVEN_BITS) << 1;
}

static void pack_row(ww_cells *cells, const uint8_t *doors) {
    uint64_t carried = 0;
    for (size_t word = 0; word < cells->words; word++) {
        uint64_t sideways = door_pairs(cells, doors, word, WW_SIDE_EAST);
        uint64_t east = sideways & EVEN_BITS, west = sideways & ODD_BITS;
        cells->beside[word] =
            (ODD_BITS | east << 2 | carried | west >> 1) & inside_mask(cells, word);
        cells->below[word] = door_pairs(cells, doors, word, WW_SIDE_NORTH) & ODD_BITS;
        carried = east >> 62;
    }
}

/* ---- Braiding ---- */

static uint64_t dead_ends(const ww_cells *cells, size_t word) {
    uint64_t rooms = cells->beside[word];
    uint64_t next = word + 1 < cells->words ? cells->beside[word + 1] : 0;
    uint64_t north = cells->above[word], south = cells->below[word];
    uint64_t east = rooms >> 1 | next << 63, west = rooms << 1;
    return rooms & ODD_BITS & (north ^ south ^ east ^ west) & ~(north & south) & ~(east & west);
}

/* Gives the room in cell `x` another door, unless its neighbour has just done so. */
static void add_door(ww_cells *cells, size_t x, unsigned sides_inside) {
    uint64_t *const rows[WW_SIDES] = {cells->above, cells->below, cells->beside, cells->beside};
    const size_t places[WW_SIDES] = {x, x, x + 1, x - 1};
    unsigned open = 0;
    for (int side = 0; side < WW_SIDES; side++)
        open |= (unsigned)ww_bit(rows[side], places[side]) << side;

    unsigned closed = sides_inside & ~open & ~(x == 1 ? WW_DOOR_WEST : 0U) &
                      ~(x + 1 == 2 * (size_t)cells->width ? WW_DOOR_EAST : 0U);
    if (closed && !(open & (open - 1))) {
        unsigned side = ww_random_side(&cells->random, closed);
        ww_put_bit(rows[side], places[side], true);
    }
}

static void braid_row(ww_cells *cells, bool last) {
    unsigned sides_inside = WW_DOOR_EAST | WW_DOOR_WEST | (cells->rows > 1 ? WW_DOOR_NORTH : 0) |
                            (last ? 0 : WW_DOOR_SOUTH);
    for (size_t word = 0; word < cells->words; word++)
        for (uint64_t ends = dead_ends(cells, word); ends; ends &= ends - 1)
            if (ww_random_fraction(&cells->random) < cells->braid)
                add_door(cells, 64 * word + (size_t)ww_lowest_bit(ends), sides_inside);
}

/* ---- Sending ---- */

/* Sends the waiting rooms and the wall above them; the wall below moves up. */
static ww_status send_waiting(ww_cells *cells, bool last, ww_error *error) {
    if (cells->braid > 0)
        braid_row(cells, last);
    if (cells->openings && cells->rows == 1)
        ww_put_bit(cells->above, 1, true);
    WW_TRY(cells->take(cells->context, cells->above, error));
    memcpy(cells->above, cells->below, cells->words * sizeof *cells->above);
    return cells->take(cells->context, cells->beside, error);
}

ww_status ww_cells_add_row(ww_cells *cells, const uint8_t *doors, ww_error *error) {
    if (cells->rows == 0) {
        cells->words = ww_grid_row_words(2 * (int64_t)cells->width + 1);
        cells->above = ww_allocate_zeroed(&cells->allocator, 3 * cells->words, sizeof(uint64_t));
        if (!cells->above)
            return ww_fail_memory(error);
        cells->beside = cells->above + cells->words;
        cells->below = cells->beside + cells->words;
    } else {
        open_from_the_south(cells, doors);
        WW_TRY(send_waiting(cells, false, error));
    }
    pack_row(cells, doors);
    cells->rows++;
    return WW_OK;
}

ww_status ww_cells_add_plan(ww_cells *cells, const ww_floorplan *plan, ww_error *error) {
    for (int32_t y = 0; y < plan->height; y++)
        WW_TRY(ww_cells_add_row(cells, plan->rooms + ww_floorplan_index(plan, 0, y), error));
    return WW_OK;
}

static ww_status send_last_rows(ww_cells *cells, ww_error *error) {
    memset(cells->below, 0, cells->words * sizeof *cells->below);
    WW_TRY(send_waiting(cells, true, error));
    if (cells->openings)
        ww_put_bit(cells->below, 2 * (size_t)cells->width - 1, true);
    return cells->take(cells->context, cells->below, error);
}

ww_status ww_cells_finish(ww_cells *cells, ww_status status, ww_error *error) {
    if (status == WW_OK)
        status = send_last_rows(cells, error);
    ww_release(&cells->allocator, cells->above);
    return status;
}

/* ---- Into a grid ---- */

typedef struct bitmap {
    uint64_t *next_row;
    size_t words;
} bitmap;

static ww_status store_row(void *context, const uint64_t *floors, ww_error *error) {
    (void)error;
    bitmap *bits = context;
    memcpy(bits->next_row, floors, bits->words * sizeof *floors);
    bits->next_row += bits->words;
    return WW_OK;
}

ww_status ww_cells_to_grid(const ww_host *host, ww_cells *cells, int32_t height,
                           ww_room_source *send, const void *source, ww_grid **grid,
                           ww_error *error) {
    int64_t columns = 2 * (int64_t)cells->width + 1, rows = 2 * (int64_t)height + 1;
    size_t words = ww_grid_row_words(columns);
    uint64_t *floors = ww_allocate(&cells->allocator, (size_t)rows, words * sizeof *floors);
    if (!floors)
        return ww_fail_memory(error);

    bitmap bits = {floors, words};
    cells->take = store_row;
    cells->context = &bits;
    ww_status status = ww_cells_finish(cells, send(source, cells, error), error);
    cells->context = NULL;
    if (status == WW_OK)
        status = ww_grid_from_bits(host, columns, rows, floors, grid, error);
    ww_release(&cells->allocator, floors);
    return status;
}
