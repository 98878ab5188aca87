/* The image formats. */
#include <string.h>

#include "base/memory.h"
#include "base/options.h"
#include "formats/grids/grids.h"
#include "formats/image/png_codec.h"
#include "map/symbol_table.h"
#include "text/cells.h"
#include "wendway/internal/map_tools.h"

static bool sniff_png(ww_span bytes) {
    return bytes.size >= 4 && memcmp(bytes.at, "\x89PNG", 4) == 0;
}

static bool sniff_jpeg(ww_span bytes) {
    return bytes.size >= 3 && memcmp(bytes.at, "\xff\xd8\xff", 3) == 0;
}

/* The other Netpbm images too, so that the decoder can say what they are. A quest's row may be
 * "P2", but no size follows that. */
static bool sniff_pgm(ww_span bytes) {
    if (bytes.size < 3 || bytes.at[0] != 'P' || !ww_is_one_of(bytes.at[1], "123456"))
        return false;
    ww_span rest = ww_strip(ww_span_after(bytes, 2), " \t\r\n", "");
    return rest.size < bytes.size - 2 &&
           (ww_begins_with_any(rest, "#") ||
            (ww_begins_with_any(rest, WW_DIGITS) && memchr(rest.at, ' ', WW_MIN(rest.size, 64))) ||
            !ww_looks_like_text(bytes));
}

ww_status ww_image_decode(ww_span bytes, ww_image *image, ww_error *error) {
    return sniff_png(bytes)    ? ww_png_decode(bytes, image, error)
           : sniff_jpeg(bytes) ? ww_jpeg_decode(bytes, image, error)
           : sniff_pgm(bytes)  ? ww_pgm_decode(bytes, image, error)
                               : WW_FAIL(error, WW_BAD_DATA, "not a PNG, JPEG or PGM image");
}

static ww_status read_map(ww_span bytes, const ww_read_options *options, ww_map *map,
                          ww_error *error) {
    ww_image image = {.allocator = &map->host.allocator, .paper = 255};
    const ww_format *format = ww_format_named(map->format);
    ww_status status = format == &ww_png_format    ? ww_png_decode(bytes, &image, error)
                       : format == &ww_jpeg_format ? ww_jpeg_decode(bytes, &image, error)
                                                   : ww_pgm_decode(bytes, &image, error);
    if (status == WW_OK)
        status = ww_read_maze_image(&image, options, map, error);
    ww_image_release(&image);
    return status;
}

ww_status ww_map_read_pixels(const ww_host *host, int64_t width, int64_t height,
                             const uint8_t *rgba, const ww_read_options *options, ww_map **map,
                             ww_error *error) {
    *map = NULL;
    WW_TRY(ww_read_options_check(options, error));
    ww_read_options chosen = options ? *options : ww_read_defaults();
    WW_TRY(ww_check_format_options(&ww_png_format, &chosen, error));
    WW_TRY(ww_map_create(host, ww_png_format.name, map, error));
    ww_image image = {.allocator = &(*map)->host.allocator};
    ww_status status = ww_image_allocate(&image, width, height, false, error);
    for (int64_t i = 0; status == WW_OK && i < width * height; i++, rgba += 4)
        image.pixels[i] = ww_color_pixel(rgba[0], rgba[1], rgba[2], rgba[3], 255);
    if (status == WW_OK)
        status = ww_read_maze_image(&image, &chosen, *map, error);
    ww_image_release(&image);
    if (status != WW_OK) {
        ww_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

/* ---- Writing ---- */

enum { WALL, FLOOR, START, GOAL };

typedef struct map_rows {
    const ww_map *map;
    uint64_t *floors;
    uint32_t *marks;
    uint8_t *pixels;
} map_rows;

static const uint8_t *pixel_row(void *user, int32_t y) {
    const map_rows *rows = user;
    size_t width = (size_t)ww_grid_width(rows->map->grid);
    ww_grid_row_bits(rows->map->grid, y, rows->floors);
    memset(rows->marks, 0, width * sizeof *rows->marks);
    ww_put_maze_marks(rows->map, y, rows->marks);
    for (size_t x = 0; x < width; x++)
        rows->pixels[x] = !rows->marks[x] ? rows->floors[x / 64] >> x % 64 & FLOOR
                          : ww_usual_role(rows->marks[x]) == WW_START_MARK ? START
                                                                           : GOAL;
    return rows->pixels;
}

/* The marks are pale, so that a program that takes light for floor still reads the map. */
static ww_status write_map(const ww_map *map, ww_printer *out, ww_error *error) {
    static const uint32_t palette[] = {
        [WALL] = 0x000000, [FLOOR] = 0xffffff, [START] = 0x40ff40, [GOAL] = 0xff7070};
    WW_TRY(ww_require_plain_grid(map, "png", error));
    const ww_allocator *allocator = &map->host.allocator;
    int32_t width = ww_grid_width(map->grid);
    map_rows rows = {map, ww_allocate(allocator, ww_grid_row_words(width), sizeof *rows.floors),
                     ww_allocate(allocator, (size_t)width, sizeof *rows.marks),
                     ww_allocate(allocator, (size_t)width, 1)};
    int colors = map->has_start || map->goal_count ? GOAL + 1 : FLOOR + 1;
    ww_png_image image = {width, ww_grid_height(map->grid), palette, colors, pixel_row, &rows,
                          true};
    ww_status status = rows.floors && rows.marks && rows.pixels
                           ? ww_png_encode(allocator, &image, out, error)
                           : ww_fail_memory(error);
    ww_release(allocator, rows.floors);
    ww_release(allocator, rows.marks);
    ww_release(allocator, rows.pixels);
    return status;
}

const ww_format ww_png_format = {
    .name = "png",
    .extension = ".png",
    .has_threshold = true,
    .sniff = sniff_png,
    .read = read_map,
    .write = write_map,
};

const ww_format ww_jpeg_format = {
    .name = "jpeg", .has_threshold = true, .sniff = sniff_jpeg, .read = read_map};

const ww_format ww_pgm_format = {
    .name = "pgm", .has_threshold = true, .sniff = sniff_pgm, .read = read_map};

/* ---- ROS maps are two files, so host/ros_map.c reads them ---- */

static bool sniff_ros(ww_span bytes) {
    ww_lines lines = ww_lines_of((ww_span){bytes.at, WW_MIN(bytes.size, 4096)});
    int keys = 0;
    for (ww_span line; ww_next_filled_line(&lines, &line);) {
        ww_span key = ww_bare_cell(ww_take_cell(&line, ':'));
        keys |= ww_span_is(key, "image") | ww_span_is(key, "resolution") << 1;
    }
    return keys == 3;
}

static ww_status refuse_ros(ww_span bytes, const ww_read_options *options, ww_map *map,
                            ww_error *error) {
    (void)bytes, (void)options, (void)map;
    return WW_FAIL(error, WW_BAD_DATA,
                   "a ROS map names an image file; open it by its path with the command, C or "
                   "Python, or read the image itself with `threshold=206`");
}

const ww_format ww_ros_format = {.name = "ros", .sniff = sniff_ros, .read = refuse_ros};
