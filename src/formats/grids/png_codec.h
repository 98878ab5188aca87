/* All use of libpng. It needs setjmp, so a build with WW_NO_PNG leaves png_codec.c out. */
#ifndef WW_FORMATS_GRIDS_PNG_CODEC_H
#define WW_FORMATS_GRIDS_PNG_CODEC_H

#include "formats/format.h"

/* One bit a pixel, set where it is light, in the form that ww_grid_from_bits takes. */
typedef struct ww_light_pixels {
    int32_t width, height;
    uint64_t *bits; /* the caller frees them, even after a failure */
} ww_light_pixels;

/* By the luma of ITU-R BT.601, over white. */
static inline bool ww_is_light(unsigned red, unsigned green, unsigned blue, unsigned alpha) {
    unsigned luma = 299 * red + 587 * green + 114 * blue;
    return luma * alpha + 255000 * (255 - alpha) >= 127500 * 255;
}

typedef struct ww_png_image {
    int32_t width, height;

    /* With no palette a pixel is three bytes: red, green, blue. With one it is a byte's index. */
    const uint32_t *palette;
    int palette_size;

    /* Called for each row in turn. */
    const uint8_t *(*row)(void *user, int32_t y);
    void *user;
} ww_png_image;

#ifdef WW_NO_PNG
#define WW_FAIL_NO_PNG(error) WW_FAIL(error, WW_BAD_ARGUMENT, "this build has no PNG support")
#define ww_png_decode(allocator, bytes, pixels, error) ((void)(bytes), WW_FAIL_NO_PNG(error))
#define ww_png_encode(allocator, image, out, error)                                                \
    ((void)(image), (void)(out), WW_FAIL_NO_PNG(error))
#else
/* Whatever is transparent lies on white. */
ww_status ww_png_decode(const ww_allocator *allocator, ww_span bytes, ww_light_pixels *pixels,
                        ww_error *error);

ww_status ww_png_encode(const ww_allocator *allocator, const ww_png_image *image, ww_printer *out,
                        ww_error *error);
#endif

#endif
