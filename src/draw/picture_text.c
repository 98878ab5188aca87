/* Pictures as text, plain or with a terminal's colours. */
#include <math.h>
#include <stdlib.h>

#include "draw/picture.h"

/* Lines and marks are laid over this many cells at a time. */
enum { BAND_CELLS = 1 << 20 };

typedef struct text_band {
    const ww_picture *picture;
    int32_t top, height;
    const ww_cell_style **overlay; /* for each cell, what covers it, or NULL */
} text_band;

static int64_t nearest(double place) {
    return (int64_t)floor(place + 0.5);
}

static void cover(text_band *band, double x, double y, const ww_cell_style *style) {
    int64_t column = nearest(x), row = nearest(y) - band->top;
    if (column >= 0 && column < band->picture->width && row >= 0 && row < band->height)
        band->overlay[row * band->picture->width + column] = style;
}

static void cover_leg(text_band *band, const ww_vertex *from, const ww_vertex *to) {
    if (WW_MAX(from->y, to->y) < band->top - 1 || WW_MIN(from->y, to->y) > band->top + band->height)
        return;
    double across = to->x - from->x, down = to->y - from->y;
    int64_t steps = WW_MAX((int64_t)ceil(WW_MAX(fabs(across), fabs(down))), 1);
    for (int64_t step = 0; step <= steps; step++)
        cover(band, from->x + across * (double)step / (double)steps,
              from->y + down * (double)step / (double)steps, &to->style);
}

static void lay_over(text_band *band) {
    const ww_picture *picture = band->picture;
    for (size_t i = 0; i < (size_t)band->height * picture->width; i++)
        band->overlay[i] = NULL;
    for (size_t i = 0; i < picture->vertices.count; i++) {
        const ww_vertex *vertex = &picture->vertices.items[i];
        cover_leg(band, vertex->begins_line ? vertex : vertex - 1, vertex);
    }
    for (size_t i = 0; i < picture->marks.count; i++)
        cover(band, picture->marks.items[i].x, picture->marks.items[i].y,
              &picture->marks.items[i].style);
}

static int cell_columns(const ww_picture *picture, const ww_picture_options *options, int32_t x) {
    if (options->hex || (options->format == WW_PICTURE_TERMINAL && options->scale >= 2))
        return 2;
    return x % 2 && picture->room_width ? picture->room_width : 1;
}

int64_t ww_picture_columns(const ww_picture *picture, const ww_picture_options *options) {
    ww_picture_options chosen = options ? *options : ww_picture_defaults();
    return (int64_t)(picture->width + 1) / 2 * cell_columns(picture, &chosen, 0) +
           (int64_t)picture->width / 2 * cell_columns(picture, &chosen, 1) +
           (chosen.hex && !ww_hex_shifts_columns(chosen.hex));
}

static int distance(ww_color a, ww_color b) {
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8)
        sum += abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
    return sum;
}

/* The nearest of xterm's colour cube and greys, which nearly every terminal has. */
static int terminal_color(ww_color color) {
    int index = 0, sum = 0;
    ww_color in_cube = 0;
    for (int shift = 16; shift >= 0; shift -= 8) {
        int value = (int)(color >> shift & 255);
        int level = value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40;
        index = index * 6 + level;
        in_cube |= (ww_color)(level ? 55 + 40 * level : 0) << shift;
        sum += value;
    }
    int grey = WW_MIN(WW_MAX(sum / 3 - 3, 0) / 10, 23);
    bool is_grey = distance(color, (8 + 10 * grey) * 0x010101U) < distance(color, in_cube);
    return is_grey ? 232 + grey : 16 + index;
}

static void print_cell(uint32_t character, int columns, bool fills, ww_printer *out) {
    for (int i = 0; i < columns; i++)
        ww_print_character(out, fills || i == (columns - 1) / 2 ? character : ' ');
}

/* A hex is two characters wide. Shifted rows are indented by one. With shifted columns a row takes
 * two lines: `half` 0 has the columns that lie higher, and `half` 1 the others. */
static void print_row(const text_band *band, int32_t y, int half, const ww_picture_options *options,
                      ww_printer *out) {
    const ww_picture *picture = band->picture;
    const ww_cell_style *const *overlay = band->overlay + (size_t)(y - band->top) * picture->width;
    const ww_style_id *style_ids = picture->cells + (size_t)y * picture->width;
    bool in_color = options->format == WW_PICTURE_TERMINAL;
    ww_color current = UINT32_MAX;
    bool was_wall = false;
    bool staggers = ww_hex_shifts_columns(picture->hex);
    if (picture->hex && !staggers && ww_hex_is_shifted(picture->hex, y))
        ww_print(out, " ");
    for (int32_t x = 0; x < picture->width; x++) {
        ww_cell_style style = overlay[x] ? *overlay[x] : picture->styles.items[style_ids[x]];
        if (staggers && ww_hex_is_shifted(picture->hex, x) != half)
            style = (ww_cell_style){WW_COLOR_FLOOR, ' '};
        /* In colour a wall's letter does not show, but it is there for whoever copies the text. */
        bool is_wall = !overlay[x] && style.color == WW_COLOR_WALL;
        if (in_color && (style.color != current || is_wall != was_wall))
            ww_printf(out, "\033[48;5;%d;38;5;%dm", terminal_color(style.color),
                      terminal_color(is_wall ? style.color : ww_color_on(style.color)));
        current = style.color;
        was_wall = is_wall;
        /* A wall between rooms runs their whole width. */
        print_cell(style.character, cell_columns(picture, options, x),
                   picture->room_width && !overlay[x] && y % 2 == 0, out);
    }
    ww_print(out, in_color ? "\033[0m\n" : "\n");
}

ww_status ww_picture_write_text(const ww_picture *picture, const ww_picture_options *options,
                                ww_printer *out, ww_error *error) {
    text_band band = {picture, 0, WW_MIN(BAND_CELLS / picture->width + 1, picture->height), NULL};
    band.overlay = ww_allocate(&picture->allocator, (size_t)band.height * picture->width,
                               sizeof(ww_cell_style *));
    if (!band.overlay)
        return ww_fail_memory(error);
    for (int32_t y = 0; y < picture->height && !out->failed; y++) {
        if (y % band.height == 0) {
            band.top = y;
            lay_over(&band);
        }
        for (int half = 0; half <= ww_hex_shifts_columns(picture->hex); half++)
            print_row(&band, y, half, options, out);
    }
    ww_release(&picture->allocator, (void *)band.overlay);
    return WW_OK;
}
