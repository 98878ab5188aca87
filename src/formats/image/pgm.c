/* Netpbm's grey map: "P2" or "P5", the width, the height and the top level, then the levels as
 * decimal numbers or as one or two bytes each. */
#include "formats/image/image.h"
#include "text/cells.h"
#include "wendway/internal/map_tools.h"

static bool next_number(ww_span *rest, int64_t *number) {
    for (bool in_comment = false; rest->size; *rest = ww_span_after(*rest, 1)) {
        in_comment = rest->at[0] == '#' || (in_comment && !ww_begins_with_any(*rest, "\r\n"));
        if (!in_comment && !ww_begins_with_any(*rest, " \t\r\n"))
            break;
    }
    ww_span digits = *rest;
    *rest = ww_strip(*rest, WW_DIGITS, "");
    digits.size -= rest->size;
    return ww_parse_integer(digits, number);
}

ww_status ww_pgm_decode(ww_span bytes, ww_image *image, ww_error *error) {
    if (bytes.size < 2 || bytes.at[0] != 'P' || !ww_is_one_of(bytes.at[1], "25"))
        return WW_FAIL(error, WW_BAD_DATA,
                       "bad PGM: it does not begin with P2 or P5; save other Netpbm images as PNG");
    ww_span rest = ww_span_after(bytes, 2);
    int64_t width = 0, height = 0, top = 0, level = 0;
    if (!next_number(&rest, &width) || !next_number(&rest, &height) || !next_number(&rest, &top) ||
        top < 1 || top > UINT16_MAX || !rest.size)
        return WW_FAIL(error, WW_BAD_DATA, "bad PGM: the header lacks its size or top level");
    WW_TRY(ww_grid_check_size(width, height, error));
    bool is_text = bytes.at[1] == '2', is_wide = !is_text && top > UINT8_MAX;
    size_t count = (size_t)(width * height);
    if ((rest.size - 1) >> is_wide < count)
        return WW_FAIL(error, WW_BAD_DATA, "bad PGM: the file is cut short");
    WW_TRY(ww_image_allocate(image, width, height, false, error));
    const uint8_t *raw = (const uint8_t *)rest.at + 1;
    for (size_t i = 0; i < count; i++) {
        if (!is_text)
            level = is_wide ? raw[2 * i] << 8 | raw[2 * i + 1] : raw[i];
        if ((is_text && !next_number(&rest, &level)) || level > top)
            return WW_FAIL(error, WW_BAD_DATA,
                           "bad PGM: pixel %zu is missing or above the top level", i + 1);
        image->pixels[i] =
            ww_grey_pixel((unsigned)(top == 255 ? level : (level * 255 + top / 2) / top));
    }
    return WW_OK;
}
