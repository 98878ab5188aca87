/* Making chunks, for the world itself and the file formats. */
#ifndef WW_VOXEL_WORLD_CHUNK_H
#define WW_VOXEL_WORLD_CHUNK_H

#include "base/memory.h"
#include "voxel/world/world.h"

enum { WW_LOWEST_SECTION = WW_WORLD_MIN_Y / 16, WW_HIGHEST_SECTION = WW_WORLD_MAX_Y / 16 };

static const ww_box ww_whole_world = {{-WW_WORLD_MAX_XZ, WW_WORLD_MIN_Y, -WW_WORLD_MAX_XZ},
                                      {WW_WORLD_MAX_XZ, WW_WORLD_MAX_Y, WW_WORLD_MAX_XZ}};
static const ww_box ww_empty_box = {{0, 0, 0}, {-1, -1, -1}};

WW_INLINE bool ww_same_cell(ww_cell a, ww_cell b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool ww_box_is_empty(ww_box box) {
    return box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
}

static inline ww_box ww_box_overlap(ww_box a, ww_box b) {
    return (ww_box){{WW_MAX(a.min.x, b.min.x), WW_MAX(a.min.y, b.min.y), WW_MAX(a.min.z, b.min.z)},
                    {WW_MIN(a.max.x, b.max.x), WW_MIN(a.max.y, b.max.y), WW_MIN(a.max.z, b.max.z)}};
}

static inline bool ww_box_holds(ww_box box, ww_cell cell) {
    return cell.x >= box.min.x && cell.x <= box.max.x && cell.y >= box.min.y &&
           cell.y <= box.max.y && cell.z >= box.min.z && cell.z <= box.max.z;
}

static inline ww_box ww_box_grown(ww_box box, int32_t sideways, int32_t upright) {
    return (ww_box){{box.min.x - sideways, box.min.y - upright, box.min.z - sideways},
                    {box.max.x + sideways, box.max.y + upright, box.max.z + sideways}};
}

static inline ww_box ww_box_full_height(ww_box box) {
    return (ww_box){{box.min.x, WW_WORLD_MIN_Y, box.min.z}, {box.max.x, WW_WORLD_MAX_Y, box.max.z}};
}

/* The smallest box that holds both. */
static inline ww_box ww_box_around(ww_box a, ww_box b) {
    if (ww_box_is_empty(a) || ww_box_is_empty(b))
        return ww_box_is_empty(a) ? b : a;
    return (ww_box){{WW_MIN(a.min.x, b.min.x), WW_MIN(a.min.y, b.min.y), WW_MIN(a.min.z, b.min.z)},
                    {WW_MAX(a.max.x, b.max.x), WW_MAX(a.max.y, b.max.y), WW_MAX(a.max.z, b.max.z)}};
}

/* The blocks of `count` sections, from `lowest` up. */
static inline ww_box ww_sections_box(ww_cell lowest, int32_t count) {
    return (ww_box){{lowest.x * 16, lowest.y * 16, lowest.z * 16},
                    {lowest.x * 16 + 15, (lowest.y + count) * 16 - 1, lowest.z * 16 + 15}};
}

struct ww_chunk_draft {
    const ww_world *world;
    ww_chunk *chunk;
};

/* Makes the chunk known, and takes over `section` even on failure. NULL means that memory ran out
 * while making it. */
ww_status ww_chunk_put(const ww_allocator *allocator, ww_chunk *chunk, int32_t y,
                       const ww_section *section, ww_error *error);

/* Makes room for sections `lowest` to `highest`. */
bool ww_chunk_reserve(const ww_allocator *allocator, ww_chunk *chunk, int32_t lowest,
                      int32_t highest);

/* Checks a caller's section and packs it. */
ww_status ww_section_from_caller(const ww_allocator *allocator, const ww_section_blocks *blocks,
                                 const ww_section **section, ww_error *error);

/* Frees the sections, and leaves what surrounds the world. */
void ww_chunk_clear(const ww_world *world, ww_chunk *chunk);

void ww_cache_drop(const ww_world *world, ww_cache_slot *slot);

/* Asks the archive or else the source, and publishes nothing. On failure the chunk is left empty.
 */
ww_status ww_chunk_read(const ww_world *world, ww_chunk_pos at, ww_chunk *chunk, ww_error *error);

/* Like ww_world_chunk, but one that is not loaded is read into `spare` and not kept. Zero `spare`
 * before and clear it afterwards. */
const ww_chunk *ww_world_borrow(const ww_world *world, ww_chunk_pos at, ww_chunk *spare);

/* Like ww_world_chunk, but one that is not loaded is made empty without asking the source. */
ww_chunk *ww_world_claim(ww_world *world, ww_chunk_pos at);

/* Frees a loaded chunk, so that it is read again when it is next needed. Counts as an edit. */
void ww_world_evict(ww_world *world, ww_chunk_pos at);

/* Replaces a section, which it takes over even on failure. Leaves the world's extent alone. */
ww_status ww_world_put(ww_world *world, ww_cell at, const ww_section *section, ww_error *error);

/* Frees a loaded chunk, and changes nothing else. */
void ww_world_drop_chunk(ww_world *world, ww_chunk *chunk);

/* Frees the index of the chunks. */
void ww_world_release_tiles(ww_world *world);

/* Calls `visit` for each loaded chunk until it returns false, which is then returned. */
bool ww_world_each_chunk(const ww_world *world, bool (*visit)(void *context, ww_chunk *chunk),
                         void *context);

/* Sorts by z and then x, drops repeats, and returns how many are left. */
size_t ww_sort_positions(ww_chunk_pos *positions, size_t count);

/* Like ww_world_list_chunks, for those that meet `area`. */
ww_status ww_world_list_area(const ww_world *world, const ww_box *area, ww_buffer *positions,
                             ww_error *error);

/* Raises the revision, and drops what was worked out from the chunk's blocks. */
void ww_world_note_edit(ww_world *world, ww_chunk *chunk);

#endif
