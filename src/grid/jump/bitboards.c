#include "grid/jump/bitboards.h"

#include "base/memory.h"
#include "grid/jump/sweep_cache.h"

/* Swaps ever smaller off-diagonal blocks (Warren, Hacker's Delight, 7-3). */
void ww_transpose(uint64_t rows[64]) {
    uint64_t mask = UINT32_MAX;
#pragma GCC unroll 6
    for (int size = 32; size > 0; size /= 2, mask ^= mask << size)
        for (int first = 0; first < 64; first += 2 * size)
            for (int i = first; i < first + size; i++) {
                uint64_t differing = (rows[i] >> size ^ rows[i + size]) & mask;
                rows[i] ^= differing << size;
                rows[i + size] ^= differing;
            }
}

/* Lays the four views out one after another, and returns how many words they take. */
static size_t lay_out(ww_bitboard *views, const ww_grid *grid) {
    size_t words = 0;
    for (unsigned heading = 0; heading < WW_HEADINGS; heading++) {
        ww_bitboard *view = &views[heading];
        view->columns = (uint32_t)(heading % 2 ? grid->height : grid->width) + 2;
        view->rows = (uint32_t)(heading % 2 ? grid->width : grid->height) + 2;
        view->row_bytes = ww_grid_row_words(view->columns) * 8;
        view->first_word = words;

        int64_t row_bits = (int64_t)view->row_bytes * 8;
        unsigned forward = 2 * heading, right = (forward + 2) % WW_DIRECTIONS;
        ww_layout layout = {0, ww_step_x[forward] + ww_step_x[right] * row_bits,
                            ww_step_y[forward] + ww_step_y[right] * row_bits};
        ww_point first = {layout.per_x > 0 ? -1 : grid->width,
                          layout.per_y > 0 ? -1 : grid->height};
        layout.origin = (int64_t)words * 64 - (int64_t)ww_place(&layout, first);
        view->layout = layout;
        words += view->rows * view->row_bytes / 8;
    }
    return words;
}

/* Fills a view from the one before it: rows become columns, and the last column the first row. */
static void turn(uint64_t *bits, const ww_bitboard *from, const ww_bitboard *to) {
    size_t from_words = from->row_bytes / 8, to_words = to->row_bytes / 8;
    for (size_t row = 0; row < from->rows; row += 64)
        for (size_t column = 0; column < from->columns; column += 64) {
            uint64_t block[64] = {0};
            for (size_t i = 0; i < WW_MIN(64, from->rows - row); i++)
                block[i] = bits[from->first_word + (row + i) * from_words + column / 64];
            ww_transpose(block);
            for (size_t i = 0; i < WW_MIN(64, from->columns - column); i++)
                bits[to->first_word + (to->rows - 1 - column - i) * to_words + row / 64] = block[i];
        }
}

static ww_bitboards *make_bitboards(const ww_grid *grid) {
    ww_bitboard views[WW_HEADINGS];
    size_t words = lay_out(views, grid);
    words += views[WW_HEADINGS - 1].row_bytes / 8 + 1; /* a scan may read this far past the end */
    ww_bitboards *boards =
        ww_allocate_zeroed(&grid->host.allocator, words + sizeof *boards / 8 + 1, 8);
    if (!boards)
        return NULL;
    memcpy(boards->views, views, sizeof views);
    memcpy(boards->bits, grid->floors, grid->cell_count / 8);
    for (unsigned heading = 1; heading < WW_HEADINGS; heading++)
        turn(boards->bits, &views[heading - 1], &views[heading]);
    return boards;
}

ww_bitboards *ww_bitboards_of(const ww_grid *grid) {
    ww_grid *shared = (ww_grid *)grid; /* readers may fill this one slot */
    ww_bitboards *published = atomic_load(&shared->bitboards);
    if (published)
        return published;
    ww_bitboards *made = make_bitboards(grid);
    if (!made || atomic_compare_exchange_strong(&shared->bitboards, &published, made))
        return made;
    ww_bitboards_destroy(made, &grid->host.allocator);
    return published;
}

void ww_bitboards_destroy(ww_bitboards *boards, const ww_allocator *allocator) {
    for (size_t i = 0; boards && i < WW_COUNT(boards->sweep_caches); i++)
        ww_release(allocator, boards->sweep_caches[i]);
    ww_release(allocator, boards);
}

void ww_bitboards_flip(ww_bitboards *boards, ww_point point) {
    boards->recent_flips[boards->flips++ % WW_RECENT_FLIPS] = point;
    for (unsigned heading = 0; heading < WW_HEADINGS; heading++)
        ww_flip_with_sweep_caches(boards, heading, point);
}
