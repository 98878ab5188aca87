/* Mixing colours, and the scale of heat maps. */
#include "draw/picture.h"

static double clamp_share(double share) {
    return share > 0 ? WW_MIN(share, 1) : 0;
}

ww_color ww_color_mix(ww_color from, ww_color to, double share) {
    ww_color weight = (ww_color)(clamp_share(share) * 256 + 0.5), mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        ww_color sum = (from >> shift & 255) * (256 - weight) + (to >> shift & 255) * weight;
        mixed |= (sum + 128) / 256 << shift;
    }
    return mixed;
}

ww_color ww_color_heat(double share) {
    /* It ends lighter than a wall. */
    static const ww_color stops[] = {0xfff3b0, 0xb9e3a8, 0x63c3b8, 0x3a94c5, 0x4560bd};
    size_t last = WW_COUNT(stops) - 1;
    double place = clamp_share(share) * (double)last;
    size_t below = WW_MIN((size_t)place, last - 1);
    return ww_color_mix(stops[below], stops[below + 1], place - (double)below);
}

ww_color ww_color_on(ww_color background) {
    unsigned luma =
        299 * (background >> 16 & 255) + 587 * (background >> 8 & 255) + 114 * (background & 255);
    return luma > 150000 ? WW_COLOR_WALL : 0xffffff;
}
