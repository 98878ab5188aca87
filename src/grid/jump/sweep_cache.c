#include "grid/jump/sweep_cache.h"

#include "base/memory.h"

/* Rows are split into stretches, and a ray that reaches the end of its stretch counts as live.
 * That bounds what one edit can change. */
#define STRETCH_WORDS 16
#define MOST_BYTES (128 << 20)

static size_t row_words(const ww_bitboard *view) {
    return view->row_bytes / 8;
}

/* Marks the cells whose rays are live, for the stretch of a row that starts at word `first`.
 * Returns its number of words. */
static size_t find_live(const ww_bitboards *boards, const ww_bitboard *view, size_t row,
                        size_t first, ww_jump_rule rule, uint64_t *live) {
    size_t words = row_words(view), count = WW_MIN(STRETCH_WORDS, words - first);
    const uint64_t *floors = boards->bits + view->first_word + row * words;
    uint64_t carry = 1; /* whether a ray that enters the next word finds a jump point */
    for (size_t word = first + count, later = 0; word-- > first;) {
        uint64_t passes = floors[word];
        uint64_t openings =
            ww_run_starts(floors - words, word) | ww_run_starts(floors + words, word);
        openings &= rule == WW_JUMP_ONE ? passes : UINT64_MAX;
        uint64_t turns =
            ww_rule_cuts_corners(rule) ? openings >> 1 | (uint64_t)later << 63 : openings;
        uint64_t finds = passes & (turns | carry << 63);
        later = openings & 1;
        for (int reach = 1; reach < 64; reach *= 2) { /* spread backward over the floors */
            finds |= passes & finds >> reach;
            passes &= passes >> reach;
        }
        live[word - first] = finds >> 1 | carry << 63;
        carry = finds & 1;
    }
    return count;
}

/* ---- Layout ----
 *
 * A bitmap holds one bit for each cell of a view, transposed so that a line that runs across the
 * view's rows, to the right or to the left, is a run of bits. A diagonal's bitmap is sheared too.
 */

static uint64_t line_bits(const ww_bitboard *view) {
    return (uint64_t)ww_grid_row_words(view->rows) * 64;
}

/* The line of column 0 in the first row. Lines lie one earlier for each row of shear. */
static uint64_t first_line(const ww_bitboard *view, bool diagonal) {
    return diagonal ? line_bits(view) : 0;
}

static uint64_t bitmap_bits(const ww_bitboard *view, bool diagonal) {
    return (first_line(view, diagonal) + view->row_bytes * 8) * line_bits(view);
}

/* With 4 neighbours only the views east and west cast rays. */
static unsigned heading_step(bool diagonal) {
    return diagonal ? 1 : 2;
}

static uint64_t cache_bytes(const ww_bitboards *boards, bool diagonal) {
    uint64_t bits = 0;
    for (unsigned heading = 0; heading < WW_HEADINGS; heading += heading_step(diagonal))
        bits += 3 * bitmap_bits(&boards->views[heading], diagonal);
    return sizeof(ww_sweep_cache) + bits / 8 + 8;
}

uint64_t ww_sweep_cache_price(const ww_bitboards *boards, ww_jump_rule rule) {
    uint64_t bytes = cache_bytes(boards, ww_rule_has_diagonals(rule));
    return bytes <= MOST_BYTES ? bytes / 16 : UINT64_MAX;
}

typedef struct bitmap {
    const ww_bitboard *view;
    bool diagonal, leftward;
    uint64_t start; /* its first bit in the sweep cache */
} bitmap;

static uint64_t bitmap_place(const bitmap *c, ww_point point) {
    uint64_t place = ww_place(&c->view->layout, point) - (uint64_t)c->view->first_word * 64;
    uint64_t row = place / (c->view->row_bytes * 8), column = place % (c->view->row_bytes * 8);
    uint64_t along = c->leftward ? c->view->rows - 1 - row : row;
    uint64_t line = first_line(c->view, c->diagonal) + column - (c->diagonal ? along : 0);
    return c->start + line * line_bits(c->view) + along;
}

/* A place is linear in x and y, so three points give its layout. */
static ww_layout bitmap_layout(const bitmap *c) {
    int64_t origin = (int64_t)bitmap_place(c, (ww_point){0, 0});
    return (ww_layout){origin, (int64_t)bitmap_place(c, (ww_point){1, 0}) - origin,
                       (int64_t)bitmap_place(c, (ww_point){0, 1}) - origin};
}

/* ---- Making a sweep cache ---- */

/* Copies `source`, which has the shape of the bitmap's view and a spare word, into the bitmap. Bits
 * that the shear drags in from other rows land where no scan looks. */
static void fill_bitmap(ww_sweep_cache *cache, const bitmap *c, const uint64_t *source) {
    int64_t row_bits = (int64_t)c->view->row_bytes * 8, rows = c->view->rows;
    size_t line_words = (size_t)(line_bits(c->view) / 64);
    for (int64_t band = 0; band < rows; band += 64)
        for (int64_t column = c->diagonal ? -64 : 0; column < row_bits; column += 64) {
            uint64_t block[64] = {0}, any = 0;
            for (int64_t i = band == 0; i < WW_MIN(64, rows - 1 - band); i++) {
                int64_t row = c->leftward ? rows - 1 - band - i : band + i;
                any |= block[i] = ww_word_from(source, row * row_bits + column + i * c->diagonal);
            }
            if (!any)
                continue;
            ww_transpose(block);
            size_t line = first_line(c->view, c->diagonal) + column - band * c->diagonal;
            uint64_t *word = cache->bits + c->start / 64 + line * line_words + band / 64;
            for (size_t i = 0; i < 64; i++)
                word[i * line_words] = block[i];
        }
}

static void mark_live(const ww_bitboards *boards, const ww_bitboard *view, ww_jump_rule rule,
                      uint64_t *marks) {
    size_t words = row_words(view);
    for (size_t row = 1; row + 1 < view->rows; row++)
        for (size_t first = 0; first < words; first += STRETCH_WORDS)
            find_live(boards, view, row, first, rule, marks + row * words + first);
}

static void mark_last(const ww_bitboards *boards, const ww_bitboard *view, ww_jump_rule rule,
                      uint64_t *marks) {
    const uint64_t *floors = boards->bits + view->first_word;
    size_t words = row_words(view);
    for (size_t i = words; i < (view->rows - 1) * words; i++) {
        uint64_t near[3][3];
        for (size_t right = 0; right < 3; right++)
            for (size_t ahead = 0; ahead < 3; ahead++)
                near[right][ahead] = ww_word_from(floors + i + right * words, ahead);
        marks[i] = floors[i] & ww_line_ends(ww_line_steps_of(near, rule));
    }
}

/* The sweep whose second ray has this heading. */
static unsigned sweep_before(unsigned heading, bool diagonal) {
    return (heading + 2 + diagonal) % WW_HEADINGS;
}

static void fill_bitmaps(ww_sweep_cache *cache, const ww_bitboards *boards, uint64_t *marks) {
    bool diagonal = ww_rule_has_diagonals(cache->rule);
    uint64_t start = 0;
    for (unsigned heading = 0; heading < WW_HEADINGS; heading += heading_step(diagonal)) {
        const ww_bitboard *view = &boards->views[heading];
        uint64_t size = bitmap_bits(view, diagonal);
        bitmap right = {view, diagonal, false, start}, left = {view, diagonal, true, start + size};
        mark_live(boards, view, cache->rule, marks);
        fill_bitmap(cache, &right, marks);
        fill_bitmap(cache, &left, marks);
        mark_last(boards, view, cache->rule, marks);
        fill_bitmap(cache, &(bitmap){view, diagonal, false, start + 2 * size}, marks);
        cache->sweeps[heading].live[0] = bitmap_layout(&right);
        cache->sweeps[sweep_before(heading, diagonal)].live[1] = bitmap_layout(&left);
        cache->sweeps[heading].last_after = (int64_t)(2 * size);
        start += 3 * size;
    }
}

static ww_sweep_cache *make_cache(const ww_bitboards *boards, ww_jump_rule rule,
                                  const ww_allocator *allocator) {
    uint64_t bytes = cache_bytes(boards, ww_rule_has_diagonals(rule));
    ww_sweep_cache *cache = ww_allocate_zeroed(allocator, (size_t)bytes, 1);
    size_t any_view = boards->views[2].first_word; /* the words of two, one of each shape */
    uint64_t *marks = ww_allocate_zeroed(allocator, any_view, sizeof *marks);
    if (cache && marks) {
        cache->rule = rule;
        fill_bitmaps(cache, boards, marks);
    } else {
        ww_release(allocator, cache);
        cache = NULL;
    }
    ww_release(allocator, marks);
    return cache;
}

const ww_sweep_cache *ww_sweep_cache_of(ww_bitboards *boards, ww_jump_rule rule,
                                        const ww_allocator *allocator) {
    ww_sweep_cache *published = atomic_load(&boards->sweep_caches[rule]);
    if (published)
        return published;
    ww_sweep_cache *made = make_cache(boards, rule, allocator);
    if (!made || atomic_compare_exchange_strong(&boards->sweep_caches[rule], &published, made))
        return made;
    ww_release(allocator, made);
    return published;
}

/* ---- Following an edit ---- */

static ww_point moved(ww_point point, unsigned heading, int32_t forward, int32_t right) {
    unsigned ahead = 2 * heading, aside = (ahead + 2) % WW_DIRECTIONS;
    return (ww_point){point.x + forward * ww_step_x[ahead] + right * ww_step_x[aside],
                      point.y + forward * ww_step_y[ahead] + right * ww_step_y[aside]};
}

/* Flips the marks of the rays from the cells that `changed` lists, ahead of `first`. */
static void flip_live(ww_sweep_cache *cache, unsigned heading, ww_point first, uint64_t changed) {
    const ww_layout *right = &cache->sweeps[heading].live[0];
    unsigned before = sweep_before(heading, ww_rule_has_diagonals(cache->rule));
    const ww_layout *left = &cache->sweeps[before].live[1];
    for (; changed; changed &= changed - 1) {
        ww_point point = moved(first, heading, ww_lowest_bit(changed), 0);
        ww_flip_bit(cache->bits, ww_place(right, point));
        ww_flip_bit(cache->bits, ww_place(left, point));
    }
}

/* A sweep's step from a cell depends on the cells up to two ahead and two to the right. */
static void update_last(ww_sweep_cache *cache, const ww_bitboards *boards, unsigned sweep,
                        ww_point edited) {
    const struct ww_sweep_bitmaps *bitmaps = &cache->sweeps[sweep];
    int32_t width = (int32_t)boards->views[0].columns - 2,
            height = (int32_t)boards->views[0].rows - 2;
    for (int i = 0; i < 9; i++) {
        ww_point point = moved(edited, sweep, -(i % 3), -(i / 3));
        if (point.x >= 0 && point.x < width && point.y >= 0 && point.y < height)
            ww_put_bit(cache->bits, ww_place(&bitmaps->live[0], point) + bitmaps->last_after,
                       ww_line_ends_at(boards, sweep, point, cache->rule));
    }
}

/* Updates a cache for a flip of `point` in one view, and leaves the view as it was. */
static void update_cache(ww_sweep_cache *cache, ww_bitboards *boards, unsigned heading,
                         ww_point point) {
    const ww_bitboard *view = &boards->views[heading];
    uint64_t place = ww_place(&view->layout, point);
    size_t word = (size_t)(place / 64) - view->first_word, row = word / row_words(view);
    size_t first = word % row_words(view) / STRETCH_WORDS * STRETCH_WORDS;
    int32_t behind = (int32_t)((word % row_words(view) - first) * 64 + place % 64);

    /* Only the rays of this row and the two beside it can see the cell. */
    int32_t least = row > 1 ? -1 : 0, most = row + 2 < view->rows ? 1 : 0;
    uint64_t before[3][STRETCH_WORDS] = {0}, after[STRETCH_WORDS] = {0};
    for (int32_t aside = least; aside <= most; aside++)
        find_live(boards, view, row + aside, first, cache->rule, before[aside + 1]);
    ww_flip_bit(boards->bits, place);
    for (int32_t aside = least; aside <= most; aside++) {
        size_t count = find_live(boards, view, row + aside, first, cache->rule, after);
        for (size_t i = 0; i < count; i++)
            flip_live(cache, heading, moved(point, heading, (int32_t)i * 64 - behind, aside),
                      before[aside + 1][i] ^ after[i]);
    }
    update_last(cache, boards, heading, point);
    ww_flip_bit(boards->bits, place);
}

void ww_flip_with_sweep_caches(ww_bitboards *boards, unsigned heading, ww_point point) {
    for (ww_jump_rule rule = 0; rule < WW_JUMP_RULES; rule++)
        if (boards->sweep_caches[rule] && heading % heading_step(ww_rule_has_diagonals(rule)) == 0)
            update_cache(boards->sweep_caches[rule], boards, heading, point);
    ww_flip_bit(boards->bits, ww_place(&boards->views[heading].layout, point));
}
