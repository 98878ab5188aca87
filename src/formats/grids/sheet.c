#include "formats/grids/sheet.h"

#include <math.h>
#include <string.h>

#include "text/cells.h"

bool ww_is_among(uint32_t character, const char *characters) {
    for (ww_span rest = {characters, strlen(characters)}; rest.size;)
        if (ww_next_character(&rest) == character)
            return true;
    return false;
}

ww_span ww_bare_row(ww_span line) {
    line = ww_trim_end(line);
    if (!line.size || !ww_is_one_of(line.at[line.size - 1], "\"',;[]"))
        return line;
    ww_span quoted = ww_strip(line, " \t[", " ],;");
    if (!quoted.size && (memchr(line.at, '[', line.size) || memchr(line.at, ']', line.size)))
        return quoted;
    if (quoted.size < 3 || !ww_is_one_of(quoted.at[0], "\"'") ||
        memchr(quoted.at + 1, quoted.at[0], quoted.size - 1) != quoted.at + quoted.size - 1)
        return line;
    return ww_trim_end((ww_span){quoted.at + 1, quoted.size - 2});
}

static bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

bool ww_is_prose(ww_span line, const ww_spelling *spelling) {
    size_t letters = 0, foreign = 0, walls = 0;
    for (size_t i = 0; i < WW_MIN(line.size, 256); i++) {
        char byte = line.at[i];
        bool has_cost = spelling && (uint8_t)byte < 128 && !isnan(spelling->costs[(uint8_t)byte]);
        if (has_cost || ww_is_among((uint8_t)byte, "#.|o" WW_WALL_LETTERS)) {
            walls += byte != ' ' && byte != 'o';
        } else if (is_letter(byte)) {
            letters++;
            foreign += !ww_is_among((uint8_t)byte, "SAsa" WW_GOAL_MARKS);
        }
    }
    return foreign && letters >= 2 && letters > walls;
}

/* "11 11" or "11x11" beside a maze that is not itself made of digits. */
static bool is_size_line(ww_span line, ww_span next) {
    size_t digits = 0;
    line = ww_trim(line);
    for (size_t i = 0; i < line.size; i++) {
        if (line.at[i] >= '0' && line.at[i] <= '9')
            digits++;
        else if (!ww_is_among((uint8_t)line.at[i], " \t,x"))
            return false;
    }
    for (size_t i = 0; i < next.size; i++)
        if (next.at[i] >= '0' && next.at[i] <= '9')
            return false;
    return digits && (digits < line.size || line.size != ww_trim(next).size);
}

/* A code fence, or the line under a title. */
static bool is_rule(ww_span line, bool follows_title) {
    line = ww_trim(line);
    if (line.size >= 3 && memcmp(line.at, "```", 3) == 0)
        return true;
    for (size_t i = 0; i < line.size; i++)
        if (line.at[i] != '=' && line.at[i] != '-')
            return false;
    return follows_title;
}

static bool is_heading(const ww_sheet *sheet, size_t index, const ww_spelling *spelling) {
    ww_span line = sheet->rows.items[index].text;
    return ww_is_prose(line, spelling) || is_rule(line, index > 0) ||
           is_size_line(line, sheet->rows.items[index + 1].text);
}

static bool is_footer(const ww_sheet *sheet, size_t index, const ww_spelling *spelling) {
    ww_span line = sheet->rows.items[index].text, above = sheet->rows.items[index - 1].text;
    return ww_is_prose(line, spelling) || is_rule(line, false) ||
           (is_size_line(line, above) && ww_trim(line).size < ww_trim(above).size &&
            !memchr(line.at, ' ', line.size) && !memchr(line.at, ',', line.size));
}

static void drop_notes(ww_sheet *sheet, const ww_spelling *spelling) {
    ww_sheet_row *rows = sheet->rows.items;
    size_t first = 0, end = sheet->rows.count;
    while (first + 1 < end && is_heading(sheet, first, spelling))
        first++;
    while (first + 1 < end && is_footer(sheet, end - 1, spelling))
        end--;
    sheet->rows.count = end - first;
    memmove(rows, rows + first, sheet->rows.count * sizeof *rows);
}

/* The blanks that begin both, in characters. A tab is as wide as nothing else. */
static size_t shared_indent(ww_span text, ww_span other) {
    size_t indent = 0;
    for (const char *content = ww_trim(text).at; text.at < content && other.size; indent++)
        if ((ww_next_character(&text) == '\t') != (ww_next_character(&other) == '\t'))
            break;
    return indent;
}

static void drop_indent(ww_sheet *sheet) {
    sheet->indent = SIZE_MAX;
    for (size_t i = 0; i < sheet->rows.count && sheet->indent; i++) {
        size_t indent = shared_indent(sheet->rows.items[i].text, sheet->rows.items[0].text);
        sheet->indent = WW_MIN(sheet->indent, indent);
    }
    for (size_t i = 0; i < sheet->rows.count; i++)
        for (size_t dropped = 0; dropped < sheet->indent; dropped++)
            ww_next_character(&sheet->rows.items[i].text);
}

ww_status ww_sheet_read(ww_span bytes, const ww_map *map, ww_sheet *sheet, ww_error *error) {
    const double *costs = map->spelling->costs;
    bool has_quote_terrain = !isnan(costs['"']) || !isnan(costs['\'']);
    ww_lines lines = ww_lines_of(bytes);
    for (ww_span line; ww_next_line(&lines, &line);) {
        ww_sheet_row row = {has_quote_terrain ? ww_trim_end(line) : ww_bare_row(line),
                            lines.number};
        if (row.text.size && !WW_APPEND(&map->host.allocator, &sheet->rows, row))
            return ww_fail_memory(error);
        if (sheet->rows.count > WW_GRID_MAX_SIDE)
            return ww_grid_check_size(1, (int64_t)sheet->rows.count, error);
    }
    if (!sheet->rows.count)
        return WW_FAIL(error, WW_BAD_DATA, "it is blank");
    drop_notes(sheet, map->spelling);
    drop_indent(sheet);
    return WW_OK;
}

ww_status ww_sheet_check_area(ww_span bytes, int64_t width, int64_t height, ww_error *error) {
    WW_TRY(ww_grid_check_size(width, height, error));
    if (width * height > (1 << 22) + 64 * (int64_t)bytes.size)
        return WW_FAIL(error, WW_TOO_LARGE, "%zu bytes are too few for a maze of %lldx%lld",
                       bytes.size, (long long)width, (long long)height);
    return WW_OK;
}

ww_status ww_add_mark(ww_map *map, uint8_t symbol, ww_point point, size_t line, size_t column,
                      ww_error *error) {
    ww_spelling *spelling = map->spelling;
    if (!ww_is_among(spelling->characters[symbol], WW_START_MARKS)) {
        spelling->goal = symbol;
        return ww_map_add_goal(map, point, error);
    }
    if (map->has_start)
        return WW_FAIL(error, WW_BAD_DATA,
                       "line %zu, column %zu: a second start; the first is at %d,%d", line, column,
                       map->start.x, map->start.y);
    spelling->start = symbol;
    return ww_map_set_start(map, point, error);
}
