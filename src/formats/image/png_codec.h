/* Writing PNG images. */
#ifndef WW_FORMATS_IMAGE_PNG_CODEC_H
#define WW_FORMATS_IMAGE_PNG_CODEC_H

#include "formats/image/image.h"

typedef struct ww_png_image {
    int32_t width, height;

    /* With no palette a pixel is three bytes: red, green, blue. With one it is a byte's index. */
    const uint32_t *palette;
    int palette_size;

    /* Called for each row in turn. */
    const uint8_t *(*row)(void *user, int32_t y);
    void *user;

    bool is_exact; /* as in ww_image */
} ww_png_image;

#ifdef WW_NO_PNG
#define ww_png_encode(allocator, image, out, error)                                                \
    ((void)(image), (void)(out), WW_FAIL_NO_PNG(error))
#else
ww_status ww_png_encode(const ww_allocator *allocator, const ww_png_image *image, ww_printer *out,
                        ww_error *error);
#endif

#endif
