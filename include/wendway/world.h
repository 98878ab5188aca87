/* A world of Minecraft blocks. x runs east, y up and z south.
 *
 * It is made of chunks, columns 16 blocks square, each a stack of sections 16 high. A chunk is
 * known or unknown as a whole; above and below the sections of a known chunk is air.
 *
 * Any number of threads may read one world, and the first to need a chunk loads it. An edit needs
 * the world to itself. To open a save or a schematic, see saves.h. */
#ifndef WENDWAY_WORLD_H
#define WENDWAY_WORLD_H

#include "wendway/base.h"
#include "wendway/blocks.h"

/* Limits. No block lies outside them. */
#define WW_WORLD_MAX_XZ 30000000 /* either side of 0 */
#define WW_WORLD_MIN_Y (-2048)
#define WW_WORLD_MAX_Y 2047
#define WW_WORLD_MAX_FOREIGN 16000      /* further foreign names share one state */
#define WW_WORLD_MAX_SECTIONS (1 << 18) /* of an array or a schematic: 2^30 blocks */

/* The cells of a section, in the order y * 256 + z * 16 + x. */
#define WW_SECTION_CELLS 4096

typedef struct ww_cell {
    int32_t x, y, z;
} ww_cell;

/* Both corners belong to the box. It is empty where a minimum is above its maximum. */
typedef struct ww_box {
    ww_cell min, max;
} ww_box;

/* A chunk's place: that of its blocks divided by 16, rounded down. */
typedef struct ww_chunk_pos {
    int32_t x, z;
} ww_chunk_pos;

typedef struct ww_world ww_world;

/* ---- Making a world ---- */

/* What lies wherever nothing has been put. */
typedef enum ww_surround {
    WW_SURROUND_UNKNOWN, /* as in a save, or for a live bot */
    WW_SURROUND_AIR      /* as round a schematic */
} ww_surround;

WW_API ww_status ww_world_create(const ww_host *host, ww_surround surround, ww_world **world,
                                 ww_error *error);

/* A caller's 3D array, like ww_array: cell (x, y, z) lies at `data + x * strides[0] + ...`. */
typedef struct ww_volume {
    const void *data;
    ww_element element;
    int64_t size[3];      /* along x, y and z */
    ptrdiff_t strides[3]; /* in bytes */
} ww_volume;

/* Stone where an item is not 0, from 0,0,0 up, with air all round. Keeps no pointer to `solid`. */
WW_API ww_status ww_world_from_array(const ww_host *host, const ww_volume *solid, ww_world **world,
                                     ww_error *error);

/* A chunk that a source is filling in. */
typedef struct ww_chunk_draft ww_chunk_draft;

/* Where a world gets its chunks on demand. Several threads may call `load` at once. */
typedef struct ww_chunk_source {
    /* Fills in `draft`; with no call to ww_draft_set_section the chunk is unknown ground. After
     * WW_NO_MEMORY it is asked again when next needed. Any other failure makes the chunk unknown,
     * and the message a warning. */
    ww_status (*load)(void *user, ww_chunk_pos at, ww_chunk_draft *draft, ww_error *error);

    /* Writes a ww_chunk_pos for each chunk that `load` may know. May be NULL. */
    ww_status (*list)(void *user, ww_sink positions, ww_error *error);

    void (*release)(void *user); /* may be NULL */
    void *user;
} ww_chunk_source;

/* The world owns the source from here on, and releases it even on failure. */
WW_API ww_status ww_world_from_source(const ww_host *host, const ww_chunk_source *source,
                                      ww_world **world, ww_error *error);

/* A section's blocks: cell `i` holds `palette[indices[i]]`. With NULL `indices`, all hold
 * `palette[0]`. */
typedef struct ww_section_blocks {
    const ww_block *palette;
    size_t palette_size;     /* 1 to 65,536 */
    const uint16_t *indices; /* WW_SECTION_CELLS of them */
} ww_section_blocks;

/* `y` counts sections. */
WW_API ww_status ww_draft_set_section(ww_chunk_draft *draft, int32_t y,
                                      const ww_section_blocks *blocks, ww_error *error);

WW_API void ww_world_destroy(ww_world *world);

/* ---- Names ---- */

/* Like ww_block_parse, but a name that the table lacks becomes a solid cube of this world's own,
 * which keeps that name and earns one warning. An unknown property or value, as a newer game may
 * send, earns one too and keeps the default. Counts as reading. */
WW_API ww_status ww_world_parse_block(const ww_world *world, const char *text, ww_block *block,
                                      ww_error *error);

/* "minecraft:stone", a foreign block's own name, or "unknown". */
WW_API void ww_world_block_name(const ww_world *world, ww_block block,
                                char name[WW_BLOCK_TEXT_SIZE]);

/* The same with its properties, as ww_world_parse_block reads it. */
WW_API void ww_world_block_text(const ww_world *world, ww_block block,
                                char text[WW_BLOCK_TEXT_SIZE]);

/* ---- Reading ---- */

/* WW_BLOCK_UNKNOWN in an unknown chunk, and if memory ran out while loading it. */
WW_API ww_block ww_world_block(const ww_world *world, ww_cell cell);

/* Takes the oldest warning not yet taken: a damaged chunk, or a foreign block. False if none. */
WW_API bool ww_world_take_warning(const ww_world *world, ww_error *warning);

/* From now on, passes each warning to `warn` instead, on the thread that met it. Counts as an edit.
 */
WW_API void ww_world_on_warning(ww_world *world, void (*warn)(void *user, const char *message),
                                void *user);

/* What a save or schematic says of itself. Whatever it does not say is 0 or empty. */
typedef struct ww_world_facts {
    const char *format; /* "anvil", "schem", "litematic", "structure" or "schematic"; else NULL */
    int32_t data_version;
    char version[32]; /* of the game, such as "1.21.4" */
    char name[128];
    const char *dimension; /* "overworld", "nether" or "end"; NULL where nothing tells */
    bool has_spawn;
    ww_cell spawn;
} ww_world_facts;

WW_API const ww_world_facts *ww_world_facts_of(const ww_world *world);

/* Loads every chunk that meets `area`, or with NULL all of them. 0 threads means the host's. */
WW_API ww_status ww_world_preload(const ww_world *world, const ww_box *area, unsigned threads,
                                  const ww_progress *progress, ww_error *error);

/* Appends to `positions` a ww_chunk_pos for each chunk that may hold blocks, without loading any,
 * in order of z and then x. */
WW_API ww_status ww_world_list_chunks(const ww_world *world, ww_buffer *positions, ww_error *error);

typedef struct ww_world_summary {
    int64_t chunks; /* those that are known; where air is all round, those within `extent` */
    ww_box extent;  /* of a schematic or array as made and edited; of a save, its known chunks */
} ww_world_summary;

/* Reads every chunk, but keeps none that was not loaded already. `progress` may be NULL. */
WW_API ww_status ww_world_summarize(const ww_world *world, const ww_progress *progress,
                                    ww_world_summary *summary, ww_error *error);

/* Appends to `cells` a ww_cell for each block in `area`, or with NULL anywhere, that has the name
 * of one of `blocks`, whatever its properties. Sections whose palette lacks them cost next to
 * nothing. Air is found only inside stored sections. */
WW_API ww_status ww_world_find_blocks(const ww_world *world, const ww_box *area,
                                      const ww_block *blocks, size_t block_count, ww_buffer *cells,
                                      ww_error *error);

/* ---- Editing. On failure the world is unchanged. ---- */

/* Setting a block or section in an unknown chunk makes it known, and the rest of it air. */
WW_API ww_status ww_world_set_block(ww_world *world, ww_cell cell, ww_block block, ww_error *error);

/* `section` counts sections along all three axes. */
WW_API ww_status ww_world_set_section(ww_world *world, ww_cell section,
                                      const ww_section_blocks *blocks, ww_error *error);

/* Frees a chunk's blocks, and leaves there what surrounds the world. No source is asked again. */
WW_API ww_status ww_world_unload_chunk(ww_world *world, ww_chunk_pos at, ww_error *error);

/* For a chunk that leaves a client's view: keeps its blocks compressed, to be unpacked when they
 * are next read. Archived chunks, packed or not, are cut to about `budget` bytes in each call, by
 * forgetting those farthest from `at`; a forgotten one is asked of the source again. Needs a host
 * that can gzip. */
WW_API ww_status ww_world_archive_chunk(ww_world *world, ww_chunk_pos at, size_t budget,
                                        ww_error *error);

/* Rises with each edit that changes something. */
WW_API uint64_t ww_world_revision(const ww_world *world);

#endif
