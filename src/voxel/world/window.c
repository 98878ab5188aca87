#include "voxel/world/window.h"

#include "voxel/world/chunk.h"

ww_world *ww_window_open(const ww_world *world) {
    ww_world *window = ww_allocate_zeroed(&world->host.allocator, 1, sizeof *window);
    if (!window)
        return NULL;
    window->host = world->host;
    window->revision = world->revision;
    window->surround = world->surround;
    window->extent = world->extent;
    window->source = world->source;
    window->facts = world->facts;
    window->archive = world->archive;
    window->messages = world->messages;
    window->shared = world;
    atomic_init(&window->cache, ww_cache_get(&world->cache));
    return window;
}

typedef struct trimming {
    ww_world *window;
    bool (*is_wanted)(void *user, ww_chunk_pos at);
    void *user;
} trimming;

static bool trim_chunk(void *context, ww_chunk *chunk) {
    const trimming *work = context;
    ww_chunk_pos at = chunk->at;
    if (chunk != ww_world_peek(work->window->shared, at.x, at.z) &&
        !(work->is_wanted && work->is_wanted(work->user, at)))
        ww_world_drop_chunk(work->window, chunk);
    return true;
}

void ww_window_trim(ww_world *window, bool (*is_wanted)(void *user, ww_chunk_pos at), void *user) {
    ww_world_each_chunk(window, trim_chunk, &(trimming){window, is_wanted, user});
}

void ww_window_close(ww_world *window) {
    ww_allocator allocator = window->host.allocator;
    ww_window_trim(window, NULL, NULL);
    ww_world_release_tiles(window);
    ww_release(&allocator, window);
}
