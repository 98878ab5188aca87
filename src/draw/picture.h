/* The inside of a picture, for its writers. */
#ifndef WW_DRAW_PICTURE_H
#define WW_DRAW_PICTURE_H

#include "base/error.h"
#include "base/memory.h"
#include "wendway/internal/drawing.h"
#include "wendway/internal/printer.h"

typedef struct ww_cell_style {
    ww_color color;
    uint32_t character;
} ww_cell_style;

/* A corner of a line. */
typedef struct ww_vertex {
    double x, y;
    ww_cell_style style;
    bool begins_line;
} ww_vertex;

typedef struct ww_mark {
    double x, y;
    ww_cell_style style;
    ww_mark_shape shape;
} ww_mark;

typedef struct ww_caption {
    double x, y;
    ww_color color;
    char text[64];
} ww_caption;

struct ww_picture {
    ww_allocator allocator;
    ww_status failure; /* of an earlier drawing call */
    int32_t width, height;
    int room_width; /* 0 unless even rows and columns are thin */
    ww_hex hex;     /* set only on the copy that is being written */
    ww_style_id *cells;

    WW_LIST(ww_cell_style) styles;
    uint32_t *style_slots; /* a hash table of style + 1, at most half full */
    size_t slot_count;

    WW_LIST(ww_vertex) vertices;
    WW_LIST(ww_mark) marks;
    WW_LIST(ww_caption) labels;
};

/* Where the cells lie in SVG and PNG, and how large the things over them are. */
typedef struct ww_pixel_layout {
    int thin, wide; /* the sizes of even and odd rows and columns */
    ww_hex hex;     /* hexes are `wide` from side to side */
    int64_t width, height;
    double line_width, mark_radius;
} ww_pixel_layout;

/* In pixels. A `scale` of 0 suits the picture's size. */
ww_pixel_layout ww_picture_layout(const ww_picture *picture, int scale);

/* Where row or column `index` begins. */
static inline int64_t ww_layout_edge(const ww_pixel_layout *layout, int64_t index) {
    return index / 2 * (layout->thin + layout->wide) + index % 2 * layout->thin;
}

/* Where a place lies, along either axis. */
double ww_layout_place(const ww_pixel_layout *layout, double place);

typedef struct ww_pixel {
    double x, y;
} ww_pixel;

/* The same along both axes, on hexes too. */
ww_pixel ww_layout_point(const ww_pixel_layout *layout, double x, double y);

/* ---- Hexes ---- */

enum { WW_COLOR_HEX_EDGE = 0xb4b8bd, WW_LEAST_OUTLINED_HEX = 8 };

static inline bool ww_hex_shifts_columns(ww_hex hex) {
    return hex == WW_HEX_ODD_Q || hex == WW_HEX_EVEN_Q;
}

/* Whether a row, or with shifted columns a column, lies half a cell further on. */
static inline bool ww_hex_is_shifted(ww_hex hex, int64_t line) {
    return (line & 1) == (hex == WW_HEX_ODD_R || hex == WW_HEX_ODD_Q);
}

/* Sets the layout's width and height. */
void ww_lay_out_hexes(const ww_picture *picture, ww_pixel_layout *layout);

ww_pixel ww_hex_centre(const ww_pixel_layout *layout, double x, double y);

/* One of the six, from the centre. */
ww_pixel ww_hex_corner(const ww_pixel_layout *layout, int corner);

typedef struct ww_hex_hit {
    ww_point cell; /* it may lie outside the picture */
    double depth;  /* in pixels from its nearest side */
} ww_hex_hit;

ww_hex_hit ww_hex_under(const ww_pixel_layout *layout, ww_pixel pixel);

/* ---- Writers ---- */

/* White or near black, whichever shows on `background`. */
ww_color ww_color_on(ww_color background);

ww_status ww_picture_write_text(const ww_picture *picture, const ww_picture_options *options,
                                ww_printer *out, ww_error *error);
ww_status ww_picture_write_svg(const ww_picture *picture, int scale, ww_printer *out,
                               ww_error *error);
ww_status ww_picture_write_raster(const ww_picture *picture, int scale, ww_printer *out,
                                  ww_error *error);

#endif
