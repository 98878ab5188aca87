/* Pictures, which map_picture.h and world_picture.h make, written as text, SVG or PNG. */
#ifndef WENDWAY_PICTURE_H
#define WENDWAY_PICTURE_H

#include "wendway/base.h"
#include "wendway/options.h"
#include "wendway/route.h"

typedef struct ww_picture ww_picture;

#define WW_PICTURE_MAX_CELLS (1 << 28)

WW_API void ww_picture_destroy(ww_picture *picture);

WW_API int32_t ww_picture_width(const ww_picture *picture);
WW_API int32_t ww_picture_height(const ww_picture *picture);

typedef enum ww_picture_format {
    WW_PICTURE_TEXT,
    WW_PICTURE_TERMINAL, /* text with ANSI colours */
    WW_PICTURE_SVG,
    WW_PICTURE_PNG /* not in WebAssembly */
} ww_picture_format;

// clang-format off
#define WW_PICTURE_OPTIONS(OPTION) \
    OPTION(LAYOUT)(ww_picture_options) \
    OPTION(NUMBER)(int, scale, 0, 0, 64, "pixels a cell in SVG and PNG; 0 suits the picture's size")
// clang-format on

/* On a terminal, a scale of 2 or more makes each cell two columns wide, which is about square. */
typedef struct ww_picture_options {
    WW_PICTURE_OPTIONS(WW_MEMBER)
    ww_picture_format format; /* default WW_PICTURE_TEXT */
    ww_hex hex; /* draw the cells of a 2D map as hexes in this layout; default WW_HEX_NONE */
} ww_picture_options;

WW_DEFAULTS(ww_picture_options, ww_picture_defaults, WW_PICTURE_OPTIONS);

/* NULL options mean the defaults. */
WW_API ww_status ww_picture_write(const ww_picture *picture, const ww_picture_options *options,
                                  ww_sink sink, ww_error *error);

#endif
