/* A cave: caverns, tunnels and a trail, less whatever hollow the trail is not joined to. */
#include "wendway/cave.h"

#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/services.h"
#include "maze/cave/carving.h"

static ww_status check_options(const ww_cave_options *options, ww_error *error) {
    WW_TRY(ww_cave_options_check(options, error));
    int64_t width = options->width, height = options->height, depth = options->depth;
    if (width < 3 || height < 4 || depth < 3)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "a cave needs at least 3x4x3 blocks, not %" PRId64 "x%" PRId64 "x%" PRId64,
                       width, height, depth);
    if (width > WW_CAVE_MAX_SIDE || depth > WW_CAVE_MAX_SIDE || height > WW_CAVE_MAX_HEIGHT ||
        width * height * depth > WW_CAVE_MAX_BLOCKS)
        return WW_FAIL(error, WW_TOO_LARGE,
                       "a cave of %" PRId64 "x%" PRId64 "x%" PRId64
                       " is past the limit of %d blocks, %d a side and %d high",
                       width, height, depth, WW_CAVE_MAX_BLOCKS, WW_CAVE_MAX_SIDE,
                       WW_CAVE_MAX_HEIGHT);
    return WW_OK;
}

/* ---- Keeping one hollow: a flood fill by runs along x. The shell stops it at every edge. ---- */

typedef WW_LIST(uint8_t *) block_stack;

/* Pushes the first block of each hollow run that meets `[first, end)`. */
static bool push_runs(const ww_rock *rock, block_stack *stack, uint8_t *first, const uint8_t *end) {
    for (uint8_t *block = first; block < end; block++)
        if (*block == WW_ROCK_HOLLOW && (block == first || block[-1] != WW_ROCK_HOLLOW) &&
            !WW_APPEND(&rock->allocator, stack, block))
            return false;
    return true;
}

static ww_status flood(ww_rock *rock, ww_cell from, block_stack *stack, const ww_progress *progress,
                       ww_error *error) {
    const ptrdiff_t row = rock->width, layer = row * rock->depth,
                    steps[] = {-layer, layer, -row, row};
    if (!WW_APPEND(&rock->allocator, stack, ww_rock_at(rock, from.x, from.y, from.z)))
        return ww_fail_memory(error);
    for (size_t runs = 0; stack->count > 0; runs++) {
        if (runs % (1 << 15) == 0 && !ww_report(progress, 0.75))
            return ww_fail_cancelled(error);
        uint8_t *first = stack->items[--stack->count], *end = first;
        while (*end == WW_ROCK_HOLLOW)
            *end++ = WW_ROCK_REACHED;
        while (first[-1] == WW_ROCK_HOLLOW && first < end)
            *--first = WW_ROCK_REACHED;
        for (size_t i = 0; i < WW_COUNT(steps); i++)
            if (!push_runs(rock, stack, first + steps[i], end + steps[i]))
                return ww_fail_memory(error);
    }
    return WW_OK;
}

/* Afterwards the cave's blocks are 0, and all else is stone. */
static ww_status dig(ww_rock *rock, const ww_cave_options *options, ww_cave *cave,
                     ww_error *error) {
    ww_random random = {ww_mix(options->seed)};
    const ww_progress *progress = &options->progress;
    cave->from = (ww_cell){1, WW_MAX(1, (rock->height - 4) * 3 / 4), 1};

    memset(rock->blocks, WW_ROCK_SOLID, ww_rock_size(rock));
    WW_TRY(ww_dig_caverns(rock, options->openness, ww_random_bits(&random), progress, error));
    WW_TRY(ww_dig_tunnels(rock, cave->from, &random, progress, error));
    WW_TRY(ww_dig_trail(rock, cave->from, &random, &cave->to, error));

    block_stack stack = {0};
    ww_status status = flood(rock, cave->from, &stack, progress, error);
    ww_release(&rock->allocator, (void *)stack.items);
    return status;
}

ww_status ww_cave_generate(const ww_host *host, const ww_cave_options *options, ww_cave *cave,
                           ww_error *error) {
    *cave = (ww_cave){0};
    WW_TRY(check_options(options, error));
    ww_rock rock = {ww_host_copy(host).allocator, (int32_t)options->width, (int32_t)options->height,
                    (int32_t)options->depth, NULL};
    rock.blocks = ww_allocate(&rock.allocator, ww_rock_size(&rock), 1);
    if (!rock.blocks)
        return ww_fail_memory(error);

    ww_volume stone = {rock.blocks,
                       WW_UINT8,
                       {rock.width, rock.height, rock.depth},
                       {1, (ptrdiff_t)rock.width * rock.depth, rock.width}};
    ww_status status = dig(&rock, options, cave, error);
    if (status == WW_OK)
        status = ww_world_from_array(host, &stone, &cave->world, error);
    ww_release(&rock.allocator, rock.blocks);
    return status;
}
