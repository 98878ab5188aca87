/* Where hexes lie in SVG and PNG. The code is written for shifted rows, whose hexes have a point at
 * the top; for shifted columns the two axes change places. */
#include <math.h>

#include "draw/picture.h"

#define SQRT3 1.7320508075688772

static ww_pixel oriented(ww_hex hex, double along, double across) {
    return ww_hex_shifts_columns(hex) ? (ww_pixel){across, along} : (ww_pixel){along, across};
}

ww_pixel ww_hex_centre(const ww_pixel_layout *layout, double x, double y) {
    ww_pixel cell = oriented(layout->hex, x, y);
    double shift = ww_hex_is_shifted(layout->hex, (int64_t)cell.y) ? 1 : 0.5;
    return oriented(layout->hex, (cell.x + shift) * layout->wide,
                    (cell.y * 1.5 + 1) * layout->wide / SQRT3);
}

ww_pixel ww_hex_corner(const ww_pixel_layout *layout, int corner) {
    static const double along[] = {0, 0.5, 0.5, 0, -0.5, -0.5},
                        across[] = {-1, -0.5, 0.5, 1, 0.5, -0.5};
    return oriented(layout->hex, along[corner] * layout->wide,
                    across[corner] * layout->wide / SQRT3);
}

void ww_lay_out_hexes(const ww_picture *picture, ww_pixel_layout *layout) {
    ww_pixel cells = oriented(layout->hex, picture->width, picture->height);
    ww_pixel size = oriented(layout->hex, (cells.x + 0.5) * layout->wide,
                             (cells.y * 1.5 + 0.5) * layout->wide / SQRT3);
    layout->width = (int64_t)ceil(size.x);
    layout->height = (int64_t)ceil(size.y);
}

ww_hex_hit ww_hex_under(const ww_pixel_layout *layout, ww_pixel pixel) {
    ww_pixel at = oriented(layout->hex, pixel.x, pixel.y);
    double first_line = floor((at.y * SQRT3 / layout->wide - 1) / 1.5);
    ww_hex_hit best = {.depth = -INFINITY};
    for (int next = 0; next < 2; next++) {
        double line = first_line + next;
        double shift = ww_hex_is_shifted(layout->hex, (int64_t)line) ? 0.5 : 0;
        ww_pixel cell = oriented(layout->hex, floor(at.x / layout->wide - shift), line);
        ww_pixel centre = ww_hex_centre(layout, cell.x, cell.y);
        ww_pixel off = oriented(layout->hex, fabs(pixel.x - centre.x), fabs(pixel.y - centre.y));
        double depth = layout->wide / 2.0 - fmax(off.x, (off.x + off.y * SQRT3) / 2);
        if (depth > best.depth)
            best = (ww_hex_hit){{(int32_t)cell.x, (int32_t)cell.y}, depth};
    }
    return best;
}
