#include "formats/image/image.h"

#include "base/memory.h"
#include "wendway/internal/map_tools.h"

ww_status ww_image_allocate(ww_image *image, int64_t width, int64_t height, bool is_one_bit,
                            ww_error *error) {
    WW_TRY(ww_grid_check_size(width, height, error));
    image->width = (int32_t)width;
    image->height = (int32_t)height;
    image->bits = ww_allocate_zeroed(image->allocator, (size_t)height,
                                     ww_grid_row_words(width) * sizeof *image->bits);
    if (!is_one_bit)
        image->pixels = ww_allocate(image->allocator, (size_t)width, (size_t)height);
    return image->bits && (is_one_bit || image->pixels) ? WW_OK : ww_fail_memory(error);
}

void ww_image_release(ww_image *image) {
    ww_release(image->allocator, image->pixels);
    ww_release(image->allocator, image->bits);
}

ww_status ww_image_to_grid(ww_image *image, const bool is_floor[256], ww_map *map,
                           ww_error *error) {
    size_t width = (size_t)image->width, words = ww_grid_row_words(image->width);
    uint64_t where_clear = -(uint64_t)is_floor[image->pair[0]];
    uint64_t where_set = -(uint64_t)is_floor[image->pair[1]];
    uint64_t *bits = image->bits;
    for (size_t y = 0; y < (size_t)image->height; y++)
        for (size_t i = 0; i < words; i++, bits++) {
            uint64_t word = image->pixels ? 0 : (*bits & where_set) | (~*bits & where_clear);
            for (size_t x = WW_MIN(width, 64 * i + 64); image->pixels && x-- > 64 * i;)
                word = word << 1 | is_floor[image->pixels[y * width + x]];
            *bits = word;
        }
    ww_grid *grid = NULL;
    WW_TRY(ww_grid_from_bits(&map->host, image->width, image->height, image->bits, &grid, error));
    ww_map_adopt_grid(map, grid, false);
    return WW_OK;
}
