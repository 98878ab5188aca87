#include "formats/grids/text_spacing.h"

#include "base/compiler.h"
#include "text/cells.h"

static const uint8_t *row_at(const ww_text_cells *cells, size_t y) {
    return cells->symbols + y * cells->width;
}

/* Whether a row has at most one gap, leaving out every second character. */
static bool is_spaced_wall(const ww_text_cells *cells, size_t y) {
    size_t gaps = 0;
    for (size_t x = 0; x < cells->width; x += 2)
        gaps += row_at(cells, y)[x] == ' ';
    return gaps <= 1;
}

/* Spaces in every second column could be floor, unless the floor is spelled in another way, or they
 * would make a sieve of the walls above and below. */
static bool is_spaced_out(const ww_text_cells *cells) {
    bool spells_floor = false, has_blank_cells = false;
    for (size_t y = 0; y < cells->height; y++) {
        const uint8_t *row = row_at(cells, y);
        for (size_t x = 0; x < cells->width; x++) {
            if (x % 2 && row[x] != ' ')
                return false;
            spells_floor |= row[x] == '.' || (row[x] >= '0' && row[x] <= '9');
            has_blank_cells |= x % 2 == 0 && row[x] == ' ';
        }
    }
    return (spells_floor && !has_blank_cells) ||
           (cells->width >= 7 && cells->height >= 3 && is_spaced_wall(cells, 0) &&
            is_spaced_wall(cells, cells->height - 1));
}

static void drop_spaces(ww_text_cells *cells, uint8_t *symbols) {
    for (size_t y = 0; y < cells->height; y++)
        for (size_t x = 0; x < cells->width; x += 2)
            *symbols++ = row_at(cells, y)[x];
    cells->width = (cells->width + 1) / 2;
}

/* What stands around a cell's character in a spreadsheet's file or a program's list. */
static bool is_padding(uint8_t symbol) {
    return symbol == ' ' || symbol == '"' || symbol == '\'';
}

/* The columns from the first to the last that holds anything. */
typedef struct columns {
    size_t first, count;
} columns;

/* There are none if any cell holds more than one character. */
static columns find_columns(const ww_text_cells *cells, uint8_t separator) {
    size_t first = SIZE_MAX, end = 0;
    for (size_t y = 0; y < cells->height; y++) {
        size_t column = 0, filled = 0;
        for (const uint8_t *at = row_at(cells, y); at < row_at(cells, y + 1); at++) {
            if (*at == separator) {
                column++;
                filled = 0;
            } else if (!is_padding(*at)) {
                if (filled++)
                    return (columns){0};
                first = WW_MIN(first, column);
                end = WW_MAX(end, column + 1);
            }
        }
    }
    return end ? (columns){first, end - first} : (columns){0};
}

/* Works in place: no cell is written before it has been read, since there are fewer than before. */
static void keep_cells(ww_text_cells *cells, uint8_t separator, columns kept, uint8_t *symbols) {
    for (size_t y = 0; y < cells->height; y++) {
        const uint8_t *at = row_at(cells, y), *end = row_at(cells, y + 1);
        for (size_t x = 0; x < kept.first + kept.count; x++) {
            uint8_t symbol = ' ';
            for (; at < end && *at != separator; at++)
                symbol = is_padding(*at) ? symbol : *at;
            at += at < end;
            if (x >= kept.first)
                *symbols++ = symbol;
        }
    }
    cells->width = kept.count;
}

bool ww_drop_separators(ww_text_cells *cells, uint8_t *symbols) {
    if (cells->width < 3)
        return false;
    if (is_spaced_out(cells)) {
        drop_spaces(cells, symbols);
        return true;
    }
    char separator = ww_find_separator((ww_span){(const char *)symbols, cells->width});
    if (!ww_is_one_of(separator, ",;\t"))
        return false;
    columns kept = find_columns(cells, (uint8_t)separator);
    if (!kept.count || kept.count >= cells->width)
        return false;
    keep_cells(cells, (uint8_t)separator, kept, symbols);
    return true;
}
