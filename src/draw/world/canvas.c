#include "draw/world/canvas.h"

#include "base/error.h"
#include "wendway/internal/drawing.h"
#include "wendway/internal/world_tools.h"

void ww_canvas_set(const ww_canvas *canvas, int32_t x, int32_t y, ww_paint paint) {
    if (canvas->picture) {
        ww_picture_set(canvas->picture, x, y, paint.color, (uint8_t)paint.character);
        return;
    }
    uint8_t *pixel = canvas->rgba + 4 * ((size_t)y * canvas->width + (size_t)x);
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = (uint8_t)(paint.color >> (16 - 8 * channel));
    pixel[3] = paint.empty ? 0 : 255;
}

ww_paint ww_empty_paint(bool unknown) {
    return unknown ? (ww_paint){0xd9d9d6, '?', true} : (ww_paint){WW_COLOR_FLOOR, ' ', true};
}

ww_paint ww_side_paint(ww_block block, bool with_open) {
    uint32_t traits = ww_traits(block);
    ww_color color = ww_block_color(block), faint = ww_color_mix(color, WW_COLOR_FLOOR, 0.5);
    if (traits & WW_TRAIT_UNKNOWN)
        return ww_empty_paint(true);
    if (traits & WW_TRAIT_CUBE)
        return (ww_paint){ww_color_mix(color, WW_COLOR_WALL, 0.15), '#', false};
    if (traits & WW_TRAIT_SOLID && !with_open)
        return (ww_paint){color, '#', false};
    if (traits & (WW_TRAIT_WATER | WW_TRAIT_LAVA) && !with_open)
        return (ww_paint){ww_color_mix(color, WW_COLOR_FLOOR, 0.75), ' ', false};
    if (traits & WW_TRAIT_AIR || !with_open)
        return (ww_paint){WW_COLOR_FLOOR, ' ', false};
    if (traits & WW_TRAIT_HURTS)
        return (ww_paint){color, '!', false};
    if (traits & (WW_TRAIT_CLIMBABLE | WW_TRAIT_SOLID))
        return (ww_paint){faint, traits & WW_TRAIT_CLIMBABLE ? 'H' : '=', false};
    if (traits & WW_TRAIT_WATER)
        return (ww_paint){faint, '~', false};
    return (ww_paint){ww_color_mix(color, WW_COLOR_FLOOR, 0.85), ' ', false};
}

ww_status ww_check_area(const ww_box *area, int64_t width, int64_t height, ww_error *error) {
    ww_box limits = ww_box_grown(ww_whole_world, 1024, 1024);
    if (ww_box_is_empty(*area) || !ww_box_holds(limits, area->min) ||
        !ww_box_holds(limits, area->max))
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "the area to draw is empty, or lies outside the world");
    if (width * height > WW_PICTURE_MAX_CELLS)
        return WW_FAIL(error, WW_TOO_LARGE,
                       "%lld by %lld blocks is more than a picture's limit of %d", (long long)width,
                       (long long)height, WW_PICTURE_MAX_CELLS);
    return WW_OK;
}

ww_status ww_finish_picture(ww_status status, ww_picture *drawn, ww_picture **picture) {
    if (status == WW_OK)
        *picture = drawn;
    else
        ww_picture_destroy(drawn);
    return status;
}
