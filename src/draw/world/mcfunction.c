/* Routes and contours as particles in the game. */
#include <stdlib.h>

#include "voxel/world/world.h"
#include "wendway/internal/printer.h"
#include "wendway/world_picture.h"

enum { MOST_COMMANDS = 65536 };

typedef struct function {
    ww_printer out;
    bool relative;
    size_t stride, offered; /* one in each `stride` particles is written */
} function;

static void begin(function *file, const ww_world *world, size_t particles, const char *what) {
    file->relative = world->surround == WW_SURROUND_AIR;
    file->stride = particles / MOST_COMMANDS + 1;
    ww_printf(&file->out, "# %s, by Wendway. Run this every few ticks to keep it in view%s.\n",
              what, file->relative ? ", positioned at the lowest corner of block 0,0,0" : "");
}

/* The game moves a whole number with no decimal point to the centre of its block. */
static void put_coordinate(function *file, double value) {
    long long hundredths = (long long)(value * 100 + (value < 0 ? -0.5 : 0.5));
    ww_printf(&file->out, " %s%s%lld.%02lld", file->relative ? "~" : "", hundredths < 0 ? "-" : "",
              llabs(hundredths) / 100, llabs(hundredths) % 100);
}

static void put_particle(function *file, const char *kind, ww_cell column, double y) {
    if (file->offered++ % file->stride)
        return;
    ww_printf(&file->out, "particle minecraft:%s", kind);
    put_coordinate(file, column.x + 0.5);
    put_coordinate(file, y);
    put_coordinate(file, column.z + 0.5);
    ww_print(&file->out, " 0 0 0 0 1 force\n");
}

ww_status ww_world_write_route_function(const ww_world *world, const ww_step *steps, size_t count,
                                        ww_sink sink, ww_error *error) {
    function file = {.out.sink = sink};
    begin(&file, world, count, "A route");
    for (size_t i = 0; i < count; i++)
        put_particle(&file, "end_rod", steps[i].cell, steps[i].feet + 0.25);
    return ww_printer_finish(&file.out, error);
}

ww_status ww_world_write_contour_function(const ww_world *world, const ww_contour *contour,
                                          ww_sink sink, ww_error *error) {
    const ww_outline *outlines = contour->outline_count ? contour->outlines : &contour->walk;
    size_t count = WW_MAX(contour->outline_count, 1), particles = 0;
    for (size_t i = 0; i < count; i++)
        particles += outlines[i].count;
    function file = {.out.sink = sink};
    begin(&file, world, particles, "A contour");
    for (const ww_outline *outline = outlines; outline < outlines + count; outline++)
        for (size_t i = 0; i < outline->count; i++)
            put_particle(&file, outline->island ? "happy_villager" : "end_rod",
                         outline->states[i].cell, outline->states[i].cell.y + 0.5);
    return ww_printer_finish(&file.out, error);
}
