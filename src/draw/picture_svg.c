/* Pictures as SVG. A run of like cells is one stroke, and all strokes of a style share one path. */
#include <string.h>

#include "draw/picture.h"
#include "text/scan.h"

/* Runs are sorted by style for about this many cells at a time. */
enum { BAND_CELLS = 1 << 18 };

typedef struct cell_run {
    int32_t x, y, length;
    uint32_t next; /* of the same style, plus 1 */
} cell_run;

typedef struct svg_writer {
    const ww_picture *picture;
    ww_pixel_layout layout;
    ww_printer *out;
    WW_LIST(cell_run) runs;
    uint32_t *first_runs; /* for each style, plus 1 */
} svg_writer;

static void print_pair(ww_printer *out, const char *before, double x, double y) {
    ww_print(out, before);
    ww_print_rounded(out, x, 2);
    ww_print(out, " ");
    ww_print_rounded(out, y, 2);
}

static void print_attribute(ww_printer *out, const char *name, double value) {
    ww_printf(out, " %s=\"", name);
    ww_print_rounded(out, value, 2);
    ww_print(out, "\"");
}

/* ---- Cells, in a grid whose unit is a cell, or on a map of rooms a pixel ---- */

/* Goes backwards, so that each style's list comes out in reading order. */
static bool collect_runs(svg_writer *writer, int32_t y) {
    const ww_picture *picture = writer->picture;
    const ww_style_id *style_ids = picture->cells + (size_t)y * picture->width;
    for (int32_t end = picture->width, x = end; end > 0; end = x) {
        ww_style_id style_id = style_ids[end - 1];
        ww_color color = picture->styles.items[style_id].color;
        while (x > 0 && picture->styles.items[style_ids[x - 1]].color == color)
            x--;
        if (color == WW_COLOR_FLOOR)
            continue;
        if (!WW_APPEND(&picture->allocator, &writer->runs,
                       (cell_run){x, y, end - x, writer->first_runs[style_id]}))
            return false;
        writer->first_runs[style_id] = (uint32_t)writer->runs.count;
    }
    return true;
}

static void print_runs(svg_writer *writer, const ww_pixel_layout *units, size_t style_id,
                       int thickness) {
    ww_printer *out = writer->out;
    ww_printf(out, "<path stroke=\"#%06x\" stroke-width=\"%d\" d=\"",
              (unsigned)writer->picture->styles.items[style_id].color, thickness);
    double x = 0, y = 0;
    for (uint32_t next = writer->first_runs[style_id]; next;) {
        cell_run run = writer->runs.items[next - 1];
        double left = (double)ww_layout_edge(units, run.x), middle = ww_layout_place(units, run.y);
        double right = (double)ww_layout_edge(units, run.x + run.length);
        print_pair(out, "m", left - x, middle - y);
        ww_print(out, "h");
        ww_print_integer(out, (int64_t)(right - left));
        x = right;
        y = middle;
        next = run.next;
    }
    ww_print(out, "\"/>\n");
}

/* Prints rows `top`, `top + step` and so on before `end`, which are all equally thick. */
static bool print_band(svg_writer *writer, const ww_pixel_layout *units, int32_t top, int32_t end,
                       int step) {
    size_t style_count = writer->picture->styles.count;
    memset(writer->first_runs, 0, style_count * sizeof *writer->first_runs);
    writer->runs.count = 0;
    for (int32_t y = end - 1; y >= top; y--)
        if ((y - top) % step == 0 && !collect_runs(writer, y))
            return false;
    for (size_t style_id = 0; writer->runs.count && style_id < style_count; style_id++)
        if (writer->first_runs[style_id])
            print_runs(writer, units, style_id, top % 2 ? units->wide : units->thin);
    return true;
}

static bool print_cells(svg_writer *writer) {
    const ww_picture *picture = writer->picture;
    bool is_even = writer->layout.thin == writer->layout.wide;
    ww_pixel_layout units = is_even ? (ww_pixel_layout){.thin = 1, .wide = 1} : writer->layout;
    ww_printf(writer->out, "<g shape-rendering=\"crispEdges\" transform=\"scale(%d)\">\n",
              is_even ? writer->layout.wide : 1);
    int32_t rows = BAND_CELLS / picture->width + 1, step = is_even ? 1 : 2;
    for (int32_t top = 0; top < picture->height && !writer->out->failed; top += rows)
        for (int32_t first = top; first < top + step; first++)
            if (!print_band(writer, &units, first, WW_MIN(top + rows, picture->height), step))
                return false;
    ww_print(writer->out, "</g>\n");
    return true;
}

/* One path for each run of hexes of one colour. */
static void print_hexes(const ww_picture *picture, const ww_pixel_layout *layout, ww_printer *out) {
    ww_printf(out, "<g stroke=\"#%06x\" stroke-width=\"%d\">\n", (unsigned)WW_COLOR_HEX_EDGE,
              layout->wide >= WW_LEAST_OUTLINED_HEX);
    size_t count = (size_t)picture->width * picture->height;
    for (size_t i = 0; i < count && !out->failed; i++) {
        const ww_style_id *style_id = &picture->cells[i];
        if (i == 0 || style_id[-1] != *style_id)
            ww_printf(out, "<path fill=\"#%06x\" d=\"",
                      (unsigned)picture->styles.items[*style_id].color);
        size_t row = i / picture->width;
        ww_pixel centre = ww_hex_centre(layout, (double)(i % picture->width), (double)row);
        for (int corner = 0; corner < 6; corner++) {
            ww_pixel offset = ww_hex_corner(layout, corner);
            print_pair(out, corner ? " " : "M", centre.x + offset.x, centre.y + offset.y);
        }
        ww_print(out, i + 1 == count || style_id[1] != *style_id ? "z\"/>\n" : "z");
    }
    ww_print(out, "</g>\n");
}

/* ---- Over the cells, in pixels ---- */

static void print_lines(const ww_picture *picture, const ww_pixel_layout *layout, ww_printer *out) {
    for (size_t i = 0; i < picture->vertices.count; i++) {
        const ww_vertex *vertex = &picture->vertices.items[i];
        if (vertex->begins_line) {
            ww_printf(out, "<path fill=\"none\" stroke=\"#%06x\"", (unsigned)vertex->style.color);
            print_attribute(out, "stroke-width", layout->line_width);
            ww_print(out, " stroke-linecap=\"round\" stroke-linejoin=\"round\" d=\"");
        }
        ww_pixel at = ww_layout_point(layout, vertex->x, vertex->y);
        print_pair(out, vertex->begins_line ? "M" : "L", at.x, at.y);
        if (i + 1 == picture->vertices.count || vertex[1].begins_line)
            ww_print(out, "\"/>\n");
    }
}

static void print_mark(const ww_mark *mark, const ww_pixel_layout *layout, ww_printer *out) {
    ww_pixel at = ww_layout_point(layout, mark->x, mark->y);
    double x = at.x, y = at.y, radius = layout->mark_radius;
    if (mark->shape == WW_MARK_CIRCLE) {
        ww_print(out, "<circle");
        print_attribute(out, "cx", x);
        print_attribute(out, "cy", y);
        print_attribute(out, "r", radius);
    } else {
        /* One corner; the others are that one turned. */
        double across = radius * (mark->shape == WW_MARK_SQUARE ? 0.9 : 1.2);
        double down = mark->shape == WW_MARK_SQUARE ? across : 0;
        print_pair(out, "<path d=\"M", x + across, y + down);
        print_pair(out, "L", x - down, y + across);
        print_pair(out, "L", x - across, y - down);
        print_pair(out, "L", x + down, y - across);
        ww_print(out, "z\"");
    }
    ww_printf(out, " fill=\"#%06x\" stroke=\"#fff\"", (unsigned)mark->style.color);
    print_attribute(out, "stroke-width", radius / 7);
    ww_print(out, "/>\n");
}

static void print_label(const ww_caption *label, const ww_pixel_layout *layout, ww_printer *out) {
    ww_span text = {label->text, strlen(label->text)};
    double size = layout->mark_radius * (text.size == 2 ? 1.2 : text.size == 3 ? 0.9 : 1.5);
    ww_pixel at = ww_layout_point(layout, label->x, label->y);
    ww_print(out, "<text");
    print_attribute(out, "x", at.x);
    print_attribute(out, "y", at.y + size * 0.36);
    print_attribute(out, "font-size", size);
    ww_printf(out, " fill=\"#%06x\">", (unsigned)label->color);
    while (text.size) {
        uint32_t character = ww_next_character(&text);
        if (character == '<' || character == '>' || character == '&')
            ww_printf(out, "&#%u;", (unsigned)character);
        else if (character >= ' ' && character != 0xfffe && character != 0xffff)
            ww_print_character(out, character);
    }
    ww_print(out, "</text>\n");
}

ww_status ww_picture_write_svg(const ww_picture *picture, int scale, ww_printer *out,
                               ww_error *error) {
    svg_writer writer = {
        .picture = picture, .layout = ww_picture_layout(picture, scale), .out = out};
    long long width = writer.layout.width, height = writer.layout.height;
    ww_printf(out,
              "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%lld\" height=\"%lld\" "
              "viewBox=\"0 0 %lld %lld\" font-family=\"sans-serif\" font-weight=\"bold\" "
              "text-anchor=\"middle\">\n<path fill=\"#%06x\" d=\"M0 0h%lldv%lldH0z\"/>\n",
              width, height, width, height, (unsigned)WW_COLOR_FLOOR, width, height);
    writer.first_runs = ww_allocate(&picture->allocator, picture->styles.count, sizeof(uint32_t));
    if (picture->hex)
        print_hexes(picture, &writer.layout, out);
    bool printed = picture->hex || (writer.first_runs && print_cells(&writer));
    ww_release(&picture->allocator, writer.first_runs);
    ww_release(&picture->allocator, writer.runs.items);
    if (!printed)
        return ww_fail_memory(error);
    print_lines(picture, &writer.layout, out);
    for (size_t i = 0; i < picture->marks.count; i++)
        print_mark(&picture->marks.items[i], &writer.layout, out);
    for (size_t i = 0; i < picture->labels.count; i++)
        print_label(&picture->labels.items[i], &writer.layout, out);
    ww_print(out, "</svg>\n");
    return WW_OK;
}
