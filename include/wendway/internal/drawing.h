/* Drawing on a picture: a raster of cells with lines, marks and labels over it.
 *
 * Drawing calls return nothing. If one runs out of memory, the picture remembers, and
 * ww_picture_write reports it. */
#ifndef WENDWAY_INTERNAL_DRAWING_H
#define WENDWAY_INTERNAL_DRAWING_H

#include "wendway/world_picture.h"

/* 0xRRGGBB. */
typedef uint32_t ww_color;

/* The strong ones are from Okabe and Ito's set, which colour-blind readers can tell apart. */
enum {
    WW_COLOR_FLOOR = 0xfafaf7,
    WW_COLOR_WALL = 0x2b3240,
    WW_COLOR_EXPLORED = 0xc4e3f6,
    WW_COLOR_ROUTE = 0xd55e00,
    WW_COLOR_START = 0x009e73,
    WW_COLOR_GOAL = 0x0072b2,
    WW_COLOR_STOP = 0xcc79a7,
    WW_COLOR_ACCENT = 0xe69f00,
    WW_COLOR_SKY = 0x56b4e9
};

/* `share` runs from 0, all `from`, to 1, all `to`. */
ww_color ww_color_mix(ww_color from, ww_color to, double share);

/* A heat scale from light yellow at 0 to deep blue at 1, which darkens all the way. */
ww_color ww_color_heat(double share);

/* Every cell starts as WW_COLOR_FLOOR and a space. */
ww_status ww_picture_create(const ww_host *host, int64_t width, int64_t height,
                            ww_picture **picture, ww_error *error);

/* Draws the even rows and columns thin, as the walls between rooms. In text an odd column is then
 * `room_width` characters wide, 1 to 9. */
void ww_picture_use_rooms(ww_picture *picture, int room_width);

/* How many columns the picture takes as text or on a terminal. It takes a line for each row. */
int64_t ww_picture_columns(const ww_picture *picture, const ww_picture_options *options);

/* ---- Cells ---- */

/* A colour, and the code point that stands for it in text. A picture holds up to 65,536 styles. */
typedef uint16_t ww_style_id;

ww_style_id ww_picture_style(ww_picture *picture, ww_color color, uint32_t character);

/* The cells of row `y`, which must exist, to fill with styles. */
ww_style_id *ww_picture_row(ww_picture *picture, int32_t y);

/* Sets one cell. One outside the picture is ignored. */
void ww_picture_set(ww_picture *picture, int32_t x, int32_t y, ww_color color, uint32_t character);

/* ---- Over the cells: lines, then marks, then labels ---- */

/* Places count cells, and a cell's centre has whole coordinates. Whatever lies outside is cut. */

/* Starts a line at a place. In text it shows as `character` in each cell that it crosses. */
void ww_picture_line_from(ww_picture *picture, double x, double y, ww_color color,
                          uint32_t character);

/* Extends the latest line. */
void ww_picture_line_to(ww_picture *picture, double x, double y);

typedef enum ww_mark_shape { WW_MARK_CIRCLE, WW_MARK_SQUARE, WW_MARK_DIAMOND } ww_mark_shape;

/* A symbol that stays visible however large the picture is. In text it shows as `character`. */
void ww_picture_mark(ww_picture *picture, double x, double y, ww_mark_shape shape, ww_color color,
                     uint32_t character);

/* UTF-8 text, cut to 63 bytes, centred on a place: on a mark, up to 3 characters fit. PNG has only
 * digits, capitals and a few signs. Text pictures leave labels out. */
void ww_picture_label(ww_picture *picture, double x, double y, ww_color color, const char *text);

/* Adds the line of a route on a 2D map. Where it jumps, the line breaks, with a mark at each end.
 */
void ww_map_draw_route(const ww_map *map, const ww_route *route, ww_picture *picture);

/* The part of its slice that ww_world_draw_contour shows. */
ww_box ww_contour_area(const ww_contour *contour);

#endif
