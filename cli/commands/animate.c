#include "commands/animate.h"

#include <stdio.h>
#include <time.h>

#include "common/output.h"
#include "common/terminal.h"

/* A short search shows every step, and a long one takes about three seconds. */
enum { FRAME_MS = 33, MOST_FRAMES = 90 };

bool can_animate(const cli_call *call) {
    picture_room screen = screen_for_animation();
    ww_picture *picture = NULL;
    int32_t width = ww_grid_width(call->map->grid), height = ww_grid_height(call->map->grid);
    if (!screen.lines)
        return false;
    bool fits = width <= screen.columns && height + 2 <= screen.lines &&
                ww_map_draw(call->map, NULL, &picture, NULL) == WW_OK;
    if (fits) {
        ww_picture_options options = screen_options(call, picture, screen);
        fits = ww_picture_columns(picture, &options) <= screen.columns;
    }
    ww_picture_destroy(picture);
    if (!fits)
        print_warning("the map is larger than the terminal, so the search is not played");
    return fits;
}

/* Draws over the last frame, and leaves the cursor where it began. */
static ww_status draw_frame(const cli_call *call, const ww_ends *ends, const ww_route *so_far,
                            ww_buffer *frame, ww_error *error) {
    ww_picture *picture = NULL;
    TRY(ww_map_draw(call->map, &(ww_map_layers){.ends = ends, .route = so_far}, &picture, error));
    ww_picture_options options = screen_options(call, picture, screen_for_animation());
    int32_t lines = ww_picture_height(picture) + 1;
    frame->size = 0;
    ww_status status = ww_picture_write(picture, &options, ww_buffer_sink(frame), error);
    ww_picture_destroy(picture);
    if (status == WW_OK) {
        fwrite(frame->bytes, 1, frame->size, stdout);
        printf("%zu found so far\n\033[%dA", so_far->trace_count, lines);
        fflush(stdout);
    }
    return status;
}

ww_status animate_search(cli_call *call, const ww_ends *ends, const ww_route *route,
                         ww_error *error) {
    size_t frames = route->trace_count < MOST_FRAMES ? route->trace_count : MOST_FRAMES;
    ww_route so_far = {.outcome = WW_SEARCHING, .trace = route->trace};
    ww_buffer frame = {0};
    ww_status status = WW_OK;
    end_progress();
    put_off_interrupts(true);
    for (size_t shown = 1; shown <= frames && status == WW_OK && !interruption(); shown++) {
        so_far.trace_count = route->trace_count * shown / frames;
        status = draw_frame(call, ends, &so_far, &frame, error);
        nanosleep(&(struct timespec){.tv_nsec = FRAME_MS * 1000000L}, NULL);
    }
    ww_buffer_release(&frame);
    fputs("\r\033[J", stdout);
    fflush(stdout);
    put_off_interrupts(false);
    return status;
}
