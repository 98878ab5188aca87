/* Building a picture. */
#include "draw/picture.h"

#include <stdio.h>

#include "base/options.h"
#include "base/services.h"

enum { MOST_STYLES = 1 << 16, MOST_SCALE = 64, USUAL_PIXELS = 1200, LARGEST_USUAL_CELL = 32 };
enum { SMALLEST_HEX = 2 };

ww_status ww_picture_create(const ww_host *host, int64_t width, int64_t height,
                            ww_picture **picture, ww_error *error) {
    *picture = NULL;
    if (width < 1 || height < 1)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a picture needs at least one cell");
    if (width > WW_PICTURE_MAX_CELLS / height)
        return WW_FAIL(error, WW_TOO_LARGE, "a picture of %lldx%lld is past the limit of %d cells",
                       (long long)width, (long long)height, WW_PICTURE_MAX_CELLS);
    ww_allocator allocator = ww_host_copy(host).allocator;
    ww_picture *made = ww_allocate(&allocator, 1, sizeof *made);
    if (!made)
        return ww_fail_memory(error);
    *made =
        (ww_picture){.allocator = allocator, .width = (int32_t)width, .height = (int32_t)height};
    made->cells = ww_allocate_zeroed(&allocator, (size_t)(width * height), sizeof *made->cells);
    ww_picture_style(made, WW_COLOR_FLOOR, ' ');
    if (!made->cells || made->failure) {
        ww_picture_destroy(made);
        return ww_fail_memory(error);
    }
    *picture = made;
    return WW_OK;
}

void ww_picture_destroy(ww_picture *picture) {
    if (!picture)
        return;
    ww_allocator allocator = picture->allocator;
    ww_release(&allocator, picture->cells);
    ww_release(&allocator, picture->styles.items);
    ww_release(&allocator, picture->style_slots);
    ww_release(&allocator, picture->vertices.items);
    ww_release(&allocator, picture->marks.items);
    ww_release(&allocator, picture->labels.items);
    ww_release(&allocator, picture);
}

int32_t ww_picture_width(const ww_picture *picture) {
    return picture->width;
}

int32_t ww_picture_height(const ww_picture *picture) {
    return picture->height;
}

void ww_picture_use_rooms(ww_picture *picture, int room_width) {
    picture->room_width = WW_MIN(WW_MAX(room_width, 1), 9);
}

/* Control codes must not reach a terminal. */
static ww_cell_style style_of(ww_color color, uint32_t character) {
    bool is_control = character < ' ' || (character >= 0x7f && character < 0xa0);
    return (ww_cell_style){color & 0xffffff, is_control || character > 0x10ffff ? ' ' : character};
}

/* The slot that holds `style`, or the empty one where it belongs. */
static uint32_t *find_slot(const ww_picture *picture, ww_cell_style style) {
    for (size_t at = (style.color + style.character * 0x01000193U) * 0x9e3779b1U >> 12;; at++) {
        uint32_t *slot = &picture->style_slots[at & (picture->slot_count - 1)];
        const ww_cell_style *held = *slot ? &picture->styles.items[*slot - 1] : NULL;
        if (!held || (held->color == style.color && held->character == style.character))
            return slot;
    }
}

static bool grow_slots(ww_picture *picture) {
    size_t count = WW_MAX(picture->slot_count * 4, 64);
    uint32_t *slots = ww_allocate_zeroed(&picture->allocator, count, sizeof *slots);
    if (!slots)
        return false;
    ww_release(&picture->allocator, picture->style_slots);
    picture->style_slots = slots;
    picture->slot_count = count;
    for (size_t style_id = 0; style_id < picture->styles.count; style_id++)
        *find_slot(picture, picture->styles.items[style_id]) = (uint32_t)style_id + 1;
    return true;
}

ww_style_id ww_picture_style(ww_picture *picture, ww_color color, uint32_t character) {
    ww_cell_style style = style_of(color, character);
    if (2 * picture->styles.count >= picture->slot_count && !grow_slots(picture)) {
        picture->failure = WW_NO_MEMORY;
        return 0;
    }
    uint32_t *slot = find_slot(picture, style);
    if (*slot)
        return (ww_style_id)(*slot - 1);
    if (picture->styles.count == MOST_STYLES ||
        !WW_APPEND(&picture->allocator, &picture->styles, style)) {
        picture->failure = picture->styles.count == MOST_STYLES ? WW_TOO_LARGE : WW_NO_MEMORY;
        return 0;
    }
    *slot = (uint32_t)picture->styles.count;
    return (ww_style_id)(*slot - 1);
}

ww_style_id *ww_picture_row(ww_picture *picture, int32_t y) {
    return picture->cells + (size_t)y * picture->width;
}

void ww_picture_set(ww_picture *picture, int32_t x, int32_t y, ww_color color, uint32_t character) {
    if (x >= 0 && x < picture->width && y >= 0 && y < picture->height)
        ww_picture_row(picture, y)[x] = ww_picture_style(picture, color, character);
}

/* Keeps a place near enough that writers need not fear its size. NaN goes outside. */
static double clamp_place(double place, int32_t size) {
    double margin = size + 64.0;
    return place > -margin ? WW_MIN(place, 2 * margin) : -margin;
}

static void add_vertex(ww_picture *picture, double x, double y, ww_cell_style style,
                       bool begins_line) {
    ww_vertex vertex = {clamp_place(x, picture->width), clamp_place(y, picture->height), style,
                        begins_line};
    if (!WW_APPEND(&picture->allocator, &picture->vertices, vertex))
        picture->failure = WW_NO_MEMORY;
}

void ww_picture_line_from(ww_picture *picture, double x, double y, ww_color color,
                          uint32_t character) {
    add_vertex(picture, x, y, style_of(color, character), true);
}

void ww_picture_line_to(ww_picture *picture, double x, double y) {
    if (picture->vertices.count)
        add_vertex(picture, x, y, picture->vertices.items[picture->vertices.count - 1].style,
                   false);
}

void ww_picture_mark(ww_picture *picture, double x, double y, ww_mark_shape shape, ww_color color,
                     uint32_t character) {
    ww_mark mark = {clamp_place(x, picture->width), clamp_place(y, picture->height),
                    style_of(color, character), shape};
    if (!WW_APPEND(&picture->allocator, &picture->marks, mark))
        picture->failure = WW_NO_MEMORY;
}

void ww_picture_label(ww_picture *picture, double x, double y, ww_color color, const char *text) {
    ww_caption label = {clamp_place(x, picture->width), clamp_place(y, picture->height),
                        color & 0xffffff, ""};
    snprintf(label.text, sizeof label.text, "%s", text);
    if (!WW_APPEND(&picture->allocator, &picture->labels, label))
        picture->failure = WW_NO_MEMORY;
}

/* ---- Writing ---- */

ww_pixel_layout ww_picture_layout(const ww_picture *picture, int scale) {
    int32_t side = WW_MAX(picture->width, picture->height);
    int usual = picture->room_width ? USUAL_PIXELS * 8 / 5 / side : USUAL_PIXELS / side;
    int largest = picture->room_width ? MOST_SCALE : LARGEST_USUAL_CELL;
    if (!scale)
        scale = WW_MAX(WW_MIN(usual, largest), 1);
    if (picture->hex)
        scale = WW_MAX(scale, SMALLEST_HEX);
    ww_pixel_layout layout = {
        .hex = picture->hex, .thin = picture->room_width ? (scale + 5) / 6 : scale, .wide = scale};
    layout.width = ww_layout_edge(&layout, picture->width);
    layout.height = ww_layout_edge(&layout, picture->height);
    if (layout.hex)
        ww_lay_out_hexes(picture, &layout);
    /* Marks must show when a large picture is shrunk to fit a screen. */
    double shrink = WW_MAX((double)WW_MAX(layout.width, layout.height) / USUAL_PIXELS, 1);
    layout.line_width = scale == 1 ? 1 : WW_MAX(scale * 0.3, WW_MIN(scale, 3));
    layout.mark_radius = WW_MAX(scale * 0.4, 7 * shrink);
    if (scale < 7 && side * scale < 200)
        layout.mark_radius = scale * 0.5;
    return layout;
}

static double middle_of(const ww_pixel_layout *layout, int64_t index) {
    return (double)(ww_layout_edge(layout, index) + ww_layout_edge(layout, index + 1)) / 2;
}

double ww_layout_place(const ww_pixel_layout *layout, double place) {
    /* Thin or not, the middles of neighbouring cells are evenly spaced. */
    return middle_of(layout, 0) + place * (middle_of(layout, 1) - middle_of(layout, 0));
}

ww_pixel ww_layout_point(const ww_pixel_layout *layout, double x, double y) {
    return layout->hex ? ww_hex_centre(layout, x, y)
                       : (ww_pixel){ww_layout_place(layout, x), ww_layout_place(layout, y)};
}

ww_status ww_picture_write(const ww_picture *picture, const ww_picture_options *options,
                           ww_sink sink, ww_error *error) {
    WW_TRY(ww_picture_options_check(options, error));
    ww_picture_options chosen = options ? *options : ww_picture_defaults();
    if (picture->failure == WW_TOO_LARGE)
        return WW_FAIL(error, WW_TOO_LARGE, "the picture has more than %d styles", MOST_STYLES);
    if (picture->failure)
        return ww_fail_memory(error);
    if ((unsigned)chosen.format > WW_PICTURE_PNG)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the picture's format is unknown");
    if ((unsigned)chosen.hex > WW_HEX_EVEN_Q || (chosen.hex && picture->room_width))
        return WW_FAIL(error, WW_BAD_ARGUMENT, "this picture cannot be drawn with that `hex`");
    ww_picture shown = *picture;
    shown.hex = chosen.hex;
    ww_printer out = {.sink = sink};
    if (chosen.format == WW_PICTURE_SVG)
        WW_TRY(ww_picture_write_svg(&shown, chosen.scale, &out, error));
    else if (chosen.format == WW_PICTURE_PNG)
        WW_TRY(ww_picture_write_raster(&shown, chosen.scale, &out, error));
    else
        WW_TRY(ww_picture_write_text(&shown, &chosen, &out, error));
    return ww_printer_finish(&out, error);
}
