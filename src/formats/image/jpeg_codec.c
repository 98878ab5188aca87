/* All use of libjpeg. Its working memory comes from malloc, not from the host. */
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

// clang-format off: jpeglib.h needs stdio.h, and jerror.h needs it
#include <jerror.h>
#include <jpeglib.h>
// clang-format on

#include "formats/image/image.h"

/* Each scan of a progressive image passes over all of it. Encoders write about ten. */
enum { MOST_SCANS = 100, EXIF_MARKER = JPEG_APP0 + 1, ORIENTATION_TAG = 0x112 };

typedef struct jpeg_session {
    struct jpeg_decompress_struct jpeg; /* first, so that a callback finds the rest */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    ww_error *error;
} jpeg_session;

static void fail(j_common_ptr jpeg) {
    jpeg_session *session = (jpeg_session *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    ww_error_set(session->error, WW_BAD_DATA, "bad JPEG: %s", message);
    longjmp(session->escape, 1);
}

/* After most warnings libjpeg makes up grey pixels, which would become walls or floor. */
static void hear_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
        code != JWRN_NOT_SEQUENTIAL)
        fail(jpeg);
}

static void count_scans(j_common_ptr jpeg) {
    jpeg_session *session = (jpeg_session *)jpeg;
    if (session->jpeg.input_scan_number <= MOST_SCANS)
        return;
    ww_error_set(session->error, WW_BAD_DATA, "bad JPEG: it has over %d scans", MOST_SCANS);
    longjmp(session->escape, 1);
}

/* A number of `size` bytes in Exif's TIFF structure, or 0 past its end. */
static uint32_t tiff_number(ww_span tiff, uint64_t at, size_t size) {
    uint32_t number = 0;
    for (size_t i = 0; at + size <= tiff.size && i < size; i++)
        number = number << 8 | (uint8_t)tiff.at[at + (tiff.at[0] == 'M' ? i : size - 1 - i)];
    return number;
}

/* How a camera was held, from 1 to 8. Points count the pixels as a viewer shows them. */
static uint32_t orientation_of(jpeg_saved_marker_ptr marker) {
    for (; marker; marker = marker->next) {
        if (marker->data_length < 6 || memcmp(marker->data, "Exif\0", 6) != 0)
            continue;
        ww_span tiff = {(const char *)marker->data + 6, marker->data_length - 6};
        uint64_t entry = (uint64_t)tiff_number(tiff, 4, 4) + 2;
        for (uint32_t left = tiff_number(tiff, entry - 2, 2); left; left--, entry += 12)
            if (tiff_number(tiff, entry, 2) == ORIENTATION_TAG)
                return tiff_number(tiff, entry + 8, 2);
    }
    return 1;
}

static ww_status decode(jpeg_session *session, ww_span bytes, ww_image *image) {
    struct jpeg_decompress_struct *jpeg = &session->jpeg;
    if (setjmp(session->escape))
        return session->errors.msg_code == JERR_OUT_OF_MEMORY ? ww_fail_memory(session->error)
                                                              : WW_BAD_DATA;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &session->progress;
    jpeg_mem_src(jpeg, (const unsigned char *)bytes.at, (unsigned long)bytes.size);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    size_t width = jpeg->image_width, height = jpeg->image_height;
    if ((uint64_t)width * height / 1024 > bytes.size) /* a block of 64 pixels takes a bit or more */
        return WW_FAIL(session->error, WW_BAD_DATA, "bad JPEG: the file is cut short");
    uint32_t turn = orientation_of(jpeg->marker_list);
    bool transposes = turn >= 5 && turn <= 8;
    bool flips_x = turn == 2 || turn == 3 || turn == 7 || turn == 8;
    bool flips_y = turn == 3 || turn == 4 || turn == 6 || turn == 7;
    WW_TRY(ww_image_allocate(image, (int64_t)(transposes ? height : width),
                             (int64_t)(transposes ? width : height), false, session->error));
    jpeg->out_color_space = JCS_RGB;
    jpeg_start_decompress(jpeg);
    JSAMPARRAY row =
        jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, 3 * jpeg->image_width, 1);
    for (size_t y = 0; y < height && jpeg_read_scanlines(jpeg, row, 1); y++) {
        uint8_t *line = image->pixels + (flips_y ? height - 1 - y : y) * (transposes ? 1 : width);
        const uint8_t *rgb = row[0];
        for (size_t x = 0; x < width; x++, rgb += 3)
            line[(flips_x ? width - 1 - x : x) * (transposes ? height : 1)] =
                ww_color_pixel(rgb[0], rgb[1], rgb[2], 255, 0);
    }
    return WW_OK;
}

ww_status ww_jpeg_decode(ww_span bytes, ww_image *image, ww_error *error) {
    jpeg_session session = {.progress.progress_monitor = count_scans, .error = error};
    session.jpeg.err = jpeg_std_error(&session.errors);
    session.errors.error_exit = fail;
    session.errors.emit_message = hear_message;
    ww_status status = decode(&session, bytes, image);
    jpeg_destroy_decompress(&session.jpeg);
    return status;
}
