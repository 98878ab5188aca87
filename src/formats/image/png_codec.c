/* All use of libpng. */
#include "formats/image/png_codec.h"

#include <png.h>
#include <string.h>

#include "base/memory.h"
#include "wendway/internal/map_tools.h"

/* Deflate packs at most 1,032 bytes into one. */
enum { MOST_EXPANSION = 1032 };

/* After the last row, libpng would unpack any amount of further data only to drop it. So a row may
 * take twice its own size from the file, and this much more. */
enum { ROW_SLACK = 1 << 17 };

/* A private chunk of one byte, its version. By the case of its name, an editor that changes the
 * pixels drops it. */
#define EXACT_CHUNK "wwMP"
enum { EXACT_VERSION = 1 };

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

/* How the bytes of a decoded row become pixels. */
typedef struct row_layout {
    enum { PACKED_BITS, INDICES, RGBA } kind;
    uint8_t pixels[256]; /* by palette index or grey level */
} row_layout;

static void list_levels(png_structp png, png_infop info, uint8_t paper, uint8_t pixels[256]) {
    png_colorp palette = NULL;
    png_bytep alphas = NULL;
    png_color_16p clear = NULL;
    int colors = 0, alpha_count = 0, top = (1 << png_get_bit_depth(png, info)) - 1;
    png_get_tRNS(png, info, &alphas, &alpha_count, &clear);
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_GRAY) {
        for (int level = 0; level <= top; level++)
            pixels[level] =
                clear && clear->gray == level ? paper : ww_grey_pixel(level * 255 / top);
        return;
    }
    png_get_PLTE(png, info, &palette, &colors);
    for (int i = 0; i < colors; i++)
        pixels[i] = ww_color_pixel(palette[i].red, palette[i].green, palette[i].blue,
                                   alphas && i < alpha_count ? alphas[i] : 255, paper);
}

static row_layout choose_layout(png_structp png, png_infop info, uint8_t paper) {
    int type = png_get_color_type(png, info), depth = png_get_bit_depth(png, info);
    row_layout layout = {.kind = RGBA};
    if (depth > 8 || (type != PNG_COLOR_TYPE_PALETTE && type != PNG_COLOR_TYPE_GRAY)) {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
        return layout;
    }
    list_levels(png, info, paper, layout.pixels);
    layout.kind = depth == 1 && !png_get_interlace_type(png, info) ? PACKED_BITS : INDICES;
    if (layout.kind == INDICES)
        png_set_packing(png);
    else
        png_set_packswap(png); /* the first pixel in the lowest bit */
    return layout;
}

/* The row's pixels belong at `first`, `first + step` and so on. */
static void store_row(const row_layout *layout, const uint8_t *row, size_t first, size_t step,
                      size_t y, ww_image *image) {
    size_t width = (size_t)image->width;
    if (layout->kind == PACKED_BITS) {
        uint64_t *bits = image->bits + y * ww_grid_row_words(image->width);
        for (size_t i = 0; i < (width + 7) / 8; i++)
            bits[i / 8] |= (uint64_t)row[i] << (i % 8 * 8);
        return;
    }
    uint8_t *pixels = image->pixels + y * width, paper = image->paper;
    if (layout->kind == INDICES)
        for (size_t x = first; x < width; x += step, row++)
            pixels[x] = layout->pixels[*row];
    else
        for (size_t x = first; x < width; x += step, row += 4)
            pixels[x] = row[0] == row[1] && row[1] == row[2] && row[3] == 255
                            ? ww_grey_pixel(row[0])
                            : ww_color_pixel(row[0], row[1], row[2], row[3], paper);
}

static void read_pixels(png_session *session, const row_layout *layout, ww_image *image) {
    bool interlaced = png_get_interlace_type(session->png, session->info);
    size_t allowance = 2 * png_get_rowbytes(session->png, session->info) + ROW_SLACK;
    for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++) {
        int32_t first_x = interlaced ? PNG_PASS_START_COL(pass) : 0;
        int32_t first_y = interlaced ? PNG_PASS_START_ROW(pass) : 0;
        int32_t step_x = interlaced ? PNG_PASS_COL_OFFSET(pass) : 1;
        int32_t step_y = interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1;
        for (int32_t y = first_y; y < image->height && first_x < image->width; y += step_y) {
            session->allowance = allowance;
            png_read_row(session->png, session->row, NULL);
            store_row(layout, session->row, first_x, step_x, y, image);
        }
    }
}

static int read_other_chunk(png_structp png, png_unknown_chunkp chunk) {
    ww_image *image = png_get_user_chunk_ptr(png);
    image->is_exact |= memcmp(chunk->name, EXACT_CHUNK, 4) == 0 && chunk->size > 0 &&
                       chunk->data[0] == EXACT_VERSION;
    return 1;
}

static ww_status decode(png_session *session, ww_image *image) {
    png_structp png = session->png;
    png_infop info = session->info;
    if (setjmp(png_jmpbuf(png)))
        return session->failure;
    png_set_read_fn(png, session, take_input);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* such as packed text */
    png_set_read_user_chunk_fn(png, image, read_other_chunk);
    png_read_info(png, info);
    int64_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    WW_TRY(ww_grid_check_size(width, height, session->error));
    if (png_get_rowbytes(png, info) * (uint64_t)height / MOST_EXPANSION > session->input.size)
        png_error(png, "the file is cut short");

    row_layout layout = choose_layout(png, info, image->paper);
    memcpy(image->pair, layout.pixels, sizeof image->pair);
    png_read_update_info(png, info);
    WW_TRY(ww_image_allocate(image, width, height, layout.kind == PACKED_BITS, session->error));
    session->row = ww_allocate(session->allocator, png_get_rowbytes(png, info), 1);
    if (!session->row)
        return ww_fail_memory(session->error);
    read_pixels(session, &layout, image);
    session->allowance = SIZE_MAX;
    png_read_end(png, NULL);
    return WW_OK;
}

ww_status ww_png_decode(ww_span bytes, ww_image *image, ww_error *error) {
    const ww_allocator *allocator = image->allocator;
    png_session session = {allocator, error, WW_BAD_DATA, .input = bytes, .allowance = SIZE_MAX};
    session.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &session, fail, ignore_warning,
                                           &session, allocate, release);
    session.info = png_create_info_struct(session.png);
    ww_status status = session.info ? decode(&session, image) : ww_fail_memory(error);
    if (session.failure == WW_NO_MEMORY) /* libpng only warns of that for an ancillary chunk */
        status = ww_fail_memory(error);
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
    if (image->is_exact)
        png_write_chunk(png, (png_const_bytep)EXACT_CHUNK, &(png_byte){EXACT_VERSION}, 1);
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
