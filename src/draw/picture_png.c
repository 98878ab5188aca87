/* Pictures as PNG, painted a band of rows at a time, so that memory does not grow with height. */
#include <math.h>
#include <string.h>

#include "draw/picture.h"
#include "formats/image/png_codec.h"

enum { BAND_PIXELS = 1 << 20, GLYPH_WIDTH = 3, GLYPH_HEIGHT = 5, MOST_COLORS = 256 };

#define MOST_PIXELS ((int64_t)1 << 30)

typedef struct band_canvas {
    const ww_picture *picture;
    ww_pixel_layout layout;
    int64_t top, rows; /* the band */
    int32_t cell_row;  /* the row of cells that was painted last */
    ww_color *pixels;
    uint8_t *bytes; /* one row, as the encoder takes it */

    /* Where cells are too small for soft edges to show, few colours fit a palette, which encodes
     * several times as fast. Pixels are then indices into it. */
    uint32_t palette[MOST_COLORS];
    int palette_size;
    ww_color *style_pixels;
} band_canvas;

/* The pixel for a colour. With a palette, it is added if need be; past the last, the size tells. */
static ww_color pixel_for(band_canvas *canvas, ww_color color) {
    if (!canvas->palette_size)
        return color;
    int index = 0, size = WW_MIN(canvas->palette_size, MOST_COLORS);
    while (index < size && canvas->palette[index] != color)
        index++;
    if (index == size && canvas->palette_size++ < MOST_COLORS)
        canvas->palette[index] = color;
    return (ww_color)index;
}

static void choose_palette(band_canvas *canvas) {
    const ww_picture *picture = canvas->picture;
    if (canvas->layout.wide > 1)
        return;
    canvas->palette[canvas->palette_size++] = 0xffffff;
    for (size_t i = 0; i < picture->styles.count; i++)
        pixel_for(canvas, picture->styles.items[i].color);
    for (size_t i = 0; i < picture->vertices.count; i++)
        pixel_for(canvas, picture->vertices.items[i].style.color);
    for (size_t i = 0; i < picture->marks.count; i++)
        pixel_for(canvas, picture->marks.items[i].style.color);
    for (size_t i = 0; i < picture->labels.count; i++)
        pixel_for(canvas, picture->labels.items[i].color);
    if (canvas->palette_size > MOST_COLORS)
        canvas->palette_size = 0;
}

/* The pixels of the band that lie in a box. */
typedef struct pixel_box {
    int64_t left, top, right, bottom;
} pixel_box;

static pixel_box clip(const band_canvas *canvas, double left, double top, double right,
                      double bottom) {
    return (pixel_box){WW_MAX((int64_t)left, 0), WW_MAX((int64_t)top, canvas->top),
                       WW_MIN((int64_t)right, canvas->layout.width - 1),
                       WW_MIN((int64_t)bottom, canvas->top + canvas->rows - 1)};
}

/* `depth` is how far the pixel's middle lies inside a shape. */
static void blend(band_canvas *canvas, int64_t x, int64_t y, ww_color pixel, double depth) {
    ww_color *under = &canvas->pixels[(y - canvas->top) * canvas->layout.width + x];
    if (canvas->palette_size)
        *under = depth >= 0 ? pixel : *under;
    else if (depth > -0.5)
        *under = ww_color_mix(*under, pixel, depth + 0.5);
}

static void paint_cells(band_canvas *canvas) {
    const ww_picture *picture = canvas->picture;
    const ww_pixel_layout *layout = &canvas->layout;
    for (int64_t y = canvas->top; y < WW_MIN(canvas->top + canvas->rows, layout->height); y++) {
        while (ww_layout_edge(layout, canvas->cell_row + 1) <= y)
            canvas->cell_row++;
        const ww_style_id *style_ids = picture->cells + (size_t)canvas->cell_row * picture->width;
        ww_color *pixel = canvas->pixels + (y - canvas->top) * layout->width;
        for (int32_t x = 0; x < picture->width && layout->wide == 1; x++)
            pixel[x] = canvas->style_pixels[style_ids[x]];
        for (int32_t x = 0; x < picture->width && layout->wide > 1; x++)
            for (int left = x % 2 ? layout->wide : layout->thin; left; left--)
                *pixel++ = canvas->style_pixels[style_ids[x]];
    }
}

static void paint_hexes(band_canvas *canvas) {
    const ww_picture *picture = canvas->picture;
    const ww_pixel_layout *layout = &canvas->layout;
    ww_color *pixel = canvas->pixels;
    for (int64_t y = canvas->top; y < WW_MIN(canvas->top + canvas->rows, layout->height); y++) {
        for (int64_t x = 0; x < layout->width; x++, pixel++) {
            ww_hex_hit hit = ww_hex_under(layout, (ww_pixel){(double)x + 0.5, (double)y + 0.5});
            ww_point cell = hit.cell;
            *pixel = WW_COLOR_FLOOR;
            if (cell.x >= 0 && cell.x < picture->width && cell.y >= 0 && cell.y < picture->height) {
                *pixel =
                    canvas->style_pixels[picture->cells[(size_t)cell.y * picture->width + cell.x]];
                if (layout->wide >= WW_LEAST_OUTLINED_HEX)
                    blend(canvas, x, y, WW_COLOR_HEX_EDGE, 0.5 - hit.depth);
            }
        }
    }
}

static void paint_leg(band_canvas *canvas, const ww_vertex *from, const ww_vertex *to) {
    const ww_pixel_layout *layout = &canvas->layout;
    double radius = layout->line_width / 2, reach = radius + 1;
    ww_pixel start = ww_layout_point(layout, from->x, from->y),
             end = ww_layout_point(layout, to->x, to->y);
    double x0 = start.x, y0 = start.y, across = end.x - x0, down = end.y - y0;
    pixel_box rows = clip(canvas, 0, y0 + WW_MIN(down, 0) - reach, 0, y0 + WW_MAX(down, 0) + reach);
    if (rows.top > rows.bottom)
        return;
    double length_squared = WW_MAX(across * across + down * down, 1e-9);
    ww_color pixel = pixel_for(canvas, to->style.color);
    for (int64_t y = rows.top; y <= rows.bottom; y++) {
        /* Only the part of the leg within reach of this row. */
        double dy = (double)y + 0.5 - y0;
        double a = down ? across * fmin(fmax((dy - reach) / down, 0), 1) : 0;
        double b = down ? across * fmin(fmax((dy + reach) / down, 0), 1) : across;
        pixel_box columns =
            clip(canvas, x0 + WW_MIN(a, b) - reach, 0, x0 + WW_MAX(a, b) + reach, 0);
        for (int64_t x = columns.left; x <= columns.right; x++) {
            double dx = (double)x + 0.5 - x0;
            double along = fmin(fmax((dx * across + dy * down) / length_squared, 0), 1);
            double off_x = dx - along * across, off_y = dy - along * down;
            blend(canvas, x, y, pixel, radius - sqrt(off_x * off_x + off_y * off_y));
        }
    }
}

static void paint_mark(band_canvas *canvas, const ww_mark *mark) {
    const ww_pixel_layout *layout = &canvas->layout;
    ww_pixel at = ww_layout_point(layout, mark->x, mark->y);
    double x0 = at.x, y0 = at.y;
    double radius = layout->mark_radius, rim = radius / 14, reach = radius * 1.4 + 1;
    pixel_box box = clip(canvas, x0 - reach, y0 - reach, x0 + reach, y0 + reach);
    ww_color white = pixel_for(canvas, 0xffffff), pixel = pixel_for(canvas, mark->style.color);
    for (int64_t y = box.top; y <= box.bottom; y++) {
        for (int64_t x = box.left; x <= box.right; x++) {
            double dx = fabs((double)x + 0.5 - x0), dy = fabs((double)y + 0.5 - y0);
            double depth = mark->shape == WW_MARK_CIRCLE   ? radius - sqrt(dx * dx + dy * dy)
                           : mark->shape == WW_MARK_SQUARE ? radius * 0.9 - WW_MAX(dx, dy)
                                                           : (radius * 1.2 - dx - dy) * 0.707;
            blend(canvas, x, y, white, depth + rim);
            blend(canvas, x, y, pixel, depth - rim);
        }
    }
}

/* Five rows of three dots, an octal digit each, from the top. */
static unsigned glyph_for(char character) {
    static const char characters[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ+-.,:=/()";
    static const uint16_t glyphs[] = {
        075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757,
        075717, 025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755,
        072227, 011152, 055655, 044447, 057755, 065555, 025552, 065644, 025573,
        065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247,
        002720, 000700, 000002, 000024, 002020, 007070, 011244, 012221, 042224};
    const char *found = strchr(
        characters, character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character);
    return found ? glyphs[found - characters] : 0;
}

static void paint_label(band_canvas *canvas, const ww_caption *label) {
    const ww_pixel_layout *layout = &canvas->layout;
    int64_t length = (int64_t)strlen(label->text), advance = GLYPH_WIDTH + 1;
    int64_t dot = WW_MAX((int64_t)(layout->mark_radius / (length == 3 ? 6 : 4.2)), 1);
    double width = (double)((length * advance - 1) * dot), height = (double)(GLYPH_HEIGHT * dot);
    ww_pixel at = ww_layout_point(layout, label->x, label->y);
    double left = round(at.x - width / 2);
    double top = round(at.y - height / 2);
    pixel_box box = clip(canvas, left, top, left + width - 1, top + height - 1);
    ww_color pixel = pixel_for(canvas, label->color);
    for (int64_t y = box.top; y <= box.bottom; y++) {
        for (int64_t x = box.left; x <= box.right; x++) {
            int64_t column = (x - (int64_t)left) / dot, row = (y - (int64_t)top) / dot;
            int64_t bit = (GLYPH_HEIGHT - row) * GLYPH_WIDTH - 1 - column % advance;
            if (column % advance < GLYPH_WIDTH &&
                glyph_for(label->text[column / advance]) >> bit & 1)
                blend(canvas, x, y, pixel, 1);
        }
    }
}

static void paint_band(band_canvas *canvas) {
    const ww_picture *picture = canvas->picture;
    (picture->hex ? paint_hexes : paint_cells)(canvas);
    for (size_t i = 0; i < picture->vertices.count; i++)
        if (!picture->vertices.items[i].begins_line)
            paint_leg(canvas, &picture->vertices.items[i - 1], &picture->vertices.items[i]);
    for (size_t i = 0; i < picture->marks.count; i++)
        paint_mark(canvas, &picture->marks.items[i]);
    for (size_t i = 0; i < picture->labels.count; i++)
        paint_label(canvas, &picture->labels.items[i]);
}

static const uint8_t *encoded_row(void *user, int32_t y) {
    band_canvas *canvas = user;
    if (y % canvas->rows == 0) {
        canvas->top = y;
        paint_band(canvas);
    }
    int64_t width = canvas->layout.width;
    const ww_color *pixels = canvas->pixels + (y - canvas->top) * width;
    uint8_t *byte = canvas->bytes;
    if (canvas->palette_size) {
        for (int64_t x = 0; x < width; x++)
            byte[x] = (uint8_t)pixels[x];
        return canvas->bytes;
    }
    for (int64_t x = 0; x < width; x++)
        for (int shift = 16; shift >= 0; shift -= 8)
            *byte++ = (uint8_t)(pixels[x] >> shift);
    return canvas->bytes;
}

static ww_status encode(band_canvas *canvas, ww_printer *out, ww_error *error) {
    const ww_picture *picture = canvas->picture;
    choose_palette(canvas);
    for (size_t i = 0; i < picture->styles.count; i++)
        canvas->style_pixels[i] = pixel_for(canvas, picture->styles.items[i].color);
    ww_png_image image = {(int32_t)canvas->layout.width,
                          (int32_t)canvas->layout.height,
                          canvas->palette,
                          canvas->palette_size,
                          encoded_row,
                          canvas,
                          .is_exact = false};
    return ww_png_encode(&picture->allocator, &image, out, error);
}

ww_status ww_picture_write_raster(const ww_picture *picture, int scale, ww_printer *out,
                                  ww_error *error) {
    band_canvas canvas = {.picture = picture, .layout = ww_picture_layout(picture, scale)};
    int64_t width = canvas.layout.width, height = canvas.layout.height;
    if (width > MOST_PIXELS / height)
        return WW_FAIL(error, WW_TOO_LARGE, "%lldx%lld pixels are too many; use a smaller scale",
                       (long long)width, (long long)height);
    const ww_allocator *allocator = &picture->allocator;
    canvas.rows = WW_MIN(BAND_PIXELS / width + 1, height);
    canvas.pixels = ww_allocate(allocator, (size_t)(canvas.rows * width), sizeof *canvas.pixels);
    canvas.bytes = ww_allocate(allocator, (size_t)width, 3);
    canvas.style_pixels =
        ww_allocate(allocator, picture->styles.count, sizeof *canvas.style_pixels);
    ww_status status = canvas.pixels && canvas.bytes && canvas.style_pixels
                           ? encode(&canvas, out, error)
                           : ww_fail_memory(error);
    ww_release(allocator, canvas.pixels);
    ww_release(allocator, canvas.bytes);
    ww_release(allocator, canvas.style_pixels);
    return status;
}
