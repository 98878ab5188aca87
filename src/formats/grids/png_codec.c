#include "formats/grids/png_codec.h"

#include <png.h>
#include <string.h>

#include "base/memory.h"

/* Deflate packs at most 1,032 bytes into one. */
enum { MOST_EXPANSION = 1032 };

/* After the last row, libpng would unpack any amount of further data only to drop it. So a row may
 * take twice its own size from the file, and this much more. */
enum { ROW_SLACK = 1 << 17 };

/* libpng's callbacks, and all that must be freed after one of them has jumped. */
typedef struct png_session {
    const ww_allocator *allocator;
    ww_error *error;
    ww_status failure;
    png_structp png;
    png_infop info;
    ww_span input;
    size_t allowance; /* how much of it may be taken for now */
    uint8_t *row;
} png_session;

static void fail(png_structp png, png_const_charp message) {
    png_session *session = png_get_error_ptr(png);
    if (session->failure == WW_NO_MEMORY)
        ww_fail_memory(session->error);
    else
        ww_error_set(session->error, session->failure, "bad PNG: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    png_session *session = png_get_mem_ptr(png);
    void *block = ww_allocate(session->allocator, size, 1);
    if (!block)
        session->failure = WW_NO_MEMORY;
    return block;
}

static void release(png_structp png, png_voidp block) {
    const png_session *session = png_get_mem_ptr(png);
    ww_release(session->allocator, block);
}

/* ---- Decoding ---- */

static void take_input(png_structp png, png_bytep bytes, size_t size) {
    png_session *session = png_get_io_ptr(png);
    if (size > session->input.size)
        png_error(png, "the file is cut short");
    if (size > session->allowance)
        png_error(png, "it holds more data than its size needs");
    session->allowance -= size;
    memcpy(bytes, session->input.at, size);
    session->input = ww_span_after(session->input, size);
}

/* How the bytes of a decoded row become bits. */
typedef struct row_shading {
    enum { PACKED_BITS, INDICES, RGBA } layout;
    bool light[256];   /* by palette index or grey level */
    uint8_t bits[256]; /* PACKED_BITS: eight pixels at once, the first in the lowest bit */
} row_shading;

static void shade_levels(png_structp png, png_infop info, bool light[256]) {
    png_colorp palette = NULL;
    png_bytep alphas = NULL;
    png_color_16p clear = NULL;
    int colors = 0, alpha_count = 0, top = (1 << png_get_bit_depth(png, info)) - 1;
    png_get_tRNS(png, info, &alphas, &alpha_count, &clear);
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_GRAY) {
        for (int level = 0; level <= top; level++)
            light[level] = 2 * level > top || (clear && clear->gray == level);
        return;
    }
    png_get_PLTE(png, info, &palette, &colors);
    for (int i = 0; i < colors; i++)
        light[i] = ww_is_light(palette[i].red, palette[i].green, palette[i].blue,
                               alphas && i < alpha_count ? alphas[i] : 255);
}

static row_shading choose_shading(png_structp png, png_infop info) {
    int type = png_get_color_type(png, info), depth = png_get_bit_depth(png, info);
    row_shading shading = {.layout = RGBA};
    if (depth > 8 || (type != PNG_COLOR_TYPE_PALETTE && type != PNG_COLOR_TYPE_GRAY)) {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
        return shading;
    }
    shade_levels(png, info, shading.light);
    shading.layout = depth == 1 && !png_get_interlace_type(png, info) ? PACKED_BITS : INDICES;
    if (shading.layout == INDICES)
        png_set_packing(png);
    for (int byte = 0; byte < 256; byte++)
        for (int bit = 0; bit < 8; bit++)
            shading.bits[byte] |= shading.light[byte >> (7 - bit) & 1] << bit;
    return shading;
}

/* The row's pixels belong at `first`, `first + step` and so on. */
static void shade_row(const row_shading *shading, const uint8_t *row, size_t first, size_t step,
                      size_t width, uint64_t *bits) {
    if (shading->layout == PACKED_BITS) {
        for (size_t i = 0; i < (width + 7) / 8; i++)
            bits[i / 8] |= (uint64_t)shading->bits[row[i]] << (i % 8 * 8);
        if (width % 64)
            bits[width / 64] &= ((uint64_t)1 << width % 64) - 1;
        return;
    }
    for (size_t x = first; x < width;) {
        uint64_t word = 0;
        size_t index = x / 64, end = WW_MIN(width, index * 64 + 64);
        if (shading->layout == INDICES)
            for (; x < end; x += step, row++)
                word |= (uint64_t)shading->light[*row] << x % 64;
        else
            for (; x < end; x += step, row += 4)
                word |= (uint64_t)ww_is_light(row[0], row[1], row[2], row[3]) << x % 64;
        bits[index] |= word;
    }
}

static void read_pixels(png_session *session, const row_shading *shading, ww_light_pixels *pixels) {
    bool interlaced = png_get_interlace_type(session->png, session->info);
    size_t allowance = 2 * png_get_rowbytes(session->png, session->info) + ROW_SLACK;
    for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++) {
        int32_t first_x = interlaced ? PNG_PASS_START_COL(pass) : 0;
        int32_t first_y = interlaced ? PNG_PASS_START_ROW(pass) : 0;
        int32_t step_x = interlaced ? PNG_PASS_COL_OFFSET(pass) : 1;
        int32_t step_y = interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1;
        for (int32_t y = first_y; y < pixels->height && first_x < pixels->width; y += step_y) {
            session->allowance = allowance;
            png_read_row(session->png, session->row, NULL);
            shade_row(shading, session->row, first_x, step_x, pixels->width,
                      pixels->bits + (size_t)y * ww_grid_row_words(pixels->width));
        }
    }
}

static ww_status decode(png_session *session, ww_light_pixels *pixels) {
    png_structp png = session->png;
    png_infop info = session->info;
    if (setjmp(png_jmpbuf(png)))
        return session->failure;
    png_set_read_fn(png, session, take_input);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* such as packed text */
    png_read_info(png, info);
    pixels->width = (int32_t)png_get_image_width(png, info);
    pixels->height = (int32_t)png_get_image_height(png, info);
    WW_TRY(ww_grid_check_size(pixels->width, pixels->height, session->error));
    uint64_t raw_size = (uint64_t)png_get_rowbytes(png, info) * pixels->height;
    if (raw_size / MOST_EXPANSION > session->input.size)
        png_error(png, "the file is cut short");

    row_shading shading = choose_shading(png, info);
    png_read_update_info(png, info);
    session->row = ww_allocate(session->allocator, png_get_rowbytes(png, info), 1);
    pixels->bits = ww_allocate_zeroed(session->allocator, pixels->height,
                                      ww_grid_row_words(pixels->width) * sizeof *pixels->bits);
    if (!session->row || !pixels->bits)
        return ww_fail_memory(session->error);
    read_pixels(session, &shading, pixels);
    session->allowance = SIZE_MAX;
    png_read_end(png, NULL);
    return WW_OK;
}

ww_status ww_png_decode(const ww_allocator *allocator, ww_span bytes, ww_light_pixels *pixels,
                        ww_error *error) {
    png_session session = {allocator, error, WW_BAD_DATA, .input = bytes, .allowance = SIZE_MAX};
    session.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &session, fail, ignore_warning,
                                           &session, allocate, release);
    session.info = png_create_info_struct(session.png);
    ww_status status = session.info ? decode(&session, pixels) : ww_fail_memory(error);
    png_destroy_read_struct(&session.png, &session.info, NULL);
    ww_release(allocator, session.row);
    return status;
}

/* ---- Encoding ---- */

static void give_output(png_structp png, png_bytep bytes, size_t size) {
    ww_print_bytes(png_get_io_ptr(png), bytes, size);
}

static void skip_flush(png_structp png) {
    (void)png;
}

static void describe(png_structp png, png_infop info, const ww_png_image *image) {
    int colors = image->palette_size;
    int depth = !colors || colors > 16 ? 8 : colors > 4 ? 4 : colors > 2 ? 2 : 1;
    png_set_IHDR(png, info, image->width, image->height, depth,
                 colors ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_color palette[256];
    for (int i = 0; i < colors; i++)
        palette[i] = (png_color){image->palette[i] >> 16 & 255, image->palette[i] >> 8 & 255,
                                 image->palette[i] & 255};
    if (colors)
        png_set_PLTE(png, info, palette, colors);
    /* Scaled cells repeat the row above. Large images favour speed over size. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, colors ? PNG_FILTER_NONE : PNG_FILTER_UP);
    png_set_compression_level(png, (int64_t)image->width * image->height > 1 << 22 ? 1 : 4);
}

static ww_status encode(png_session *session, const ww_png_image *image, ww_printer *out) {
    png_structp png = session->png;
    if (setjmp(png_jmpbuf(png)))
        return session->failure;
    png_set_write_fn(png, out, give_output, skip_flush);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    describe(png, session->info, image);
    png_write_info(png, session->info);
    png_set_packing(png);
    for (int32_t y = 0; y < image->height; y++) {
        if (out->failed)
            return ww_printer_finish(out, session->error);
        png_write_row(png, image->row(image->user, y));
    }
    png_write_end(png, NULL);
    return WW_OK;
}

ww_status ww_png_encode(const ww_allocator *allocator, const ww_png_image *image, ww_printer *out,
                        ww_error *error) {
    png_session session = {.allocator = allocator, .error = error, .failure = WW_BAD_ARGUMENT};
    session.png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &session, fail, ignore_warning,
                                            &session, allocate, release);
    session.info = png_create_info_struct(session.png);
    ww_status status = session.info ? encode(&session, image, out) : ww_fail_memory(error);
    png_destroy_write_struct(&session.png, &session.info);
    return status;
}
