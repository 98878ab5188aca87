/* Maps as images, where a pixel is a cell: decoded pixels, and the formats that hold them. */
#ifndef WW_FORMATS_IMAGE_IMAGE_H
#define WW_FORMATS_IMAGE_IMAGE_H

#include "formats/format.h"
#include "map/openings.h"

extern const ww_format ww_jpeg_format;
extern const ww_format ww_pgm_format;
extern const ww_format ww_png_format;
extern const ww_format ww_ros_format;

/* A pixel is a shade of grey from 0 to 255. Four shades next to black stand for colours instead. */
enum { WW_DARK_GREEN = 1, WW_LIGHT_GREEN, WW_DARK_RED, WW_LIGHT_RED, WW_MID_GREY = 128 };

/* Start from `{.allocator = ..., .paper = 255}`, and release it even after a failure. */
typedef struct ww_image {
    const ww_allocator *allocator;
    uint8_t paper; /* the shade behind what is transparent */
    int32_t width, height;
    bool is_exact; /* written by ww_map_write: there is no margin, and each coloured pixel a mark */

    uint8_t *pixels; /* row by row; NULL for an image of one bit a pixel */
    uint64_t *bits;  /* in the form that ww_grid_from_bits takes */
    uint8_t pair[2]; /* without `pixels`: what a clear and a set bit stand for */
} ww_image;

static inline uint8_t ww_grey_pixel(unsigned shade) {
    return shade <= WW_LIGHT_RED ? 0 : (uint8_t)shade;
}

/* By the luma of ITU-R BT.601. Yellow, orange, brown and purple are neither green nor red. */
static inline uint8_t ww_color_pixel(int red, int green, int blue, int alpha, int paper) {
    int luma = (299 * red + 587 * green + 114 * blue + 500) / 1000;
    if (alpha < 255)
        luma = (luma * alpha + paper * (255 - alpha) + 127) / 255;
    int greenness = green - WW_MAX(red, blue), redness = red - WW_MAX(green, blue);
    if (WW_LIKELY(WW_MAX(greenness, redness) < 40 || alpha < WW_MID_GREY))
        return ww_grey_pixel((unsigned)luma);
    if (greenness > WW_MAX(red, blue) - WW_MIN(red, blue))
        return WW_DARK_GREEN + (luma >= WW_MID_GREY);
    if (redness > 2 * (WW_MAX(green, blue) - WW_MIN(green, blue)))
        return WW_DARK_RED + (luma >= WW_MID_GREY);
    return ww_grey_pixel((unsigned)luma);
}

static inline int ww_shade_of(int pixel) {
    return pixel < WW_DARK_GREEN || pixel > WW_LIGHT_RED ? pixel : pixel % 2 ? 64 : 192;
}

/* Checks the size, and makes room for `bits` and, unless `is_one_bit`, for `pixels`. */
ww_status ww_image_allocate(ww_image *image, int64_t width, int64_t height, bool is_one_bit,
                            ww_error *error);
void ww_image_release(ww_image *image);

/* Sets the bits of the pixels that are floor, and gives the map a grid of them. */
ww_status ww_image_to_grid(ww_image *image, const bool is_floor[256], ww_map *map, ww_error *error);

/* The paper around a maze is no part of it, or a route would go round the outside. This makes it
 * wall in the image's bits and the map's grid, and then sets `openings`. Obstacles in an open field
 * are left alone. */
ww_status ww_close_margin(ww_image *image, ww_map *map, ww_openings *openings, ww_error *error);

/* Whether the image's bits, and the grid made of them, show dark passages within a light wall. */
bool ww_has_light_frame(const ww_image *image, const ww_grid *grid);

/* Makes the map of a picture of a maze: its walls, its margin and its marks. */
ww_status ww_read_maze_image(ww_image *image, const ww_read_options *options, ww_map *map,
                             ww_error *error);

/* Decodes whichever kind of image `bytes` hold. */
ww_status ww_image_decode(ww_span bytes, ww_image *image, ww_error *error);

ww_status ww_pgm_decode(ww_span bytes, ww_image *image, ww_error *error);

/* libpng and libjpeg need setjmp, so a build with WW_NO_PNG leaves both out. */
#ifdef WW_NO_PNG
#define WW_FAIL_NO_PNG(error)                                                                      \
    WW_FAIL(error, WW_BAD_ARGUMENT, "this build has no PNG support, nor JPEG; give it the pixels")
static inline ww_status ww_png_decode(ww_span bytes, ww_image *image, ww_error *error) {
    (void)bytes, (void)image;
    return WW_FAIL_NO_PNG(error);
}
#define ww_jpeg_decode ww_png_decode
#else
ww_status ww_png_decode(ww_span bytes, ww_image *image, ww_error *error);
ww_status ww_jpeg_decode(ww_span bytes, ww_image *image, ww_error *error);
#endif

#endif
