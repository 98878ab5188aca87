#include "formats/minecraft/regions.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/services.h"
#include "formats/minecraft/chunk_nbt.h"
#include "formats/minecraft/compressed_nbt.h"
#include "formats/minecraft/legacy.h"
#include "formats/minecraft/palette.h"
#include "voxel/world/chunk.h"

enum {
    REGION_CHUNKS = 32 * 32,
    CHUNK_HEADER = 5, /* a length, and the packing */
    IN_OWN_FILE = 128,
    FARTHEST_REGION = WW_WORLD_MAX_XZ / 512 + 1,
    MOST_PROBES = 16,
    MOST_READS = 4, /* of a chunk that the game keeps moving */
    MOST_BOMBS = 2,
    BOMB_BYTES = 8 << 20,
    BOMB_RATIO = 256,
    MOST_KEPT_SCRATCH = 4 << 20
};

/* The memory that decoding a chunk needs, kept for the next. */
typedef struct scratch {
    ww_buffer stored;
    ww_document document;
    bool has_table;
    ww_chunk_pos table_region;
    uint8_t table[4 * REGION_CHUNKS]; /* where each chunk lay when this was read */
} scratch;

typedef struct regions {
    ww_host host;
    ww_folder folder;
    char path[WW_PATH_SIZE], only_file[WW_PATH_SIZE]; /* the latter is empty as a rule */
    ww_chunk_pos only_region;
    _Atomic(scratch *) idle[16];
    atomic_uint bombs; /* reads that met a limit, or unpacked next to nothing into very much */
} regions;

typedef char file_path[2 * WW_PATH_SIZE];

static void destroy_scratch(regions *store, scratch *unused) {
    if (!unused)
        return;
    ww_buffer_release(&unused->stored);
    ww_document_release(&unused->document);
    ww_release(&store->host.allocator, unused);
}

static scratch *take_scratch(regions *store) {
    scratch *taken = NULL;
    for (size_t i = 0; i < WW_COUNT(store->idle) && !taken; i++)
        taken = atomic_exchange(&store->idle[i], NULL);
    if (!taken && (taken = ww_allocate(&store->host.allocator, 1, sizeof *taken)))
        *taken =
            (scratch){.stored.allocator = store->host.allocator, .document.host = &store->host};
    return taken;
}

static void return_scratch(regions *store, scratch *used) {
    bool modest = used->stored.capacity + used->document.bytes.capacity < MOST_KEPT_SCRATCH;
    for (size_t i = 0; modest && i < WW_COUNT(store->idle) && used; i++)
        used = atomic_exchange(&store->idle[i], used);
    destroy_scratch(store, used);
}

bool ww_region_name(const char *name, ww_chunk_pos *region) {
    if (strncmp(name, "r.", 2) != 0)
        return false;
    char *end = NULL, again[64];
    long x = strtol(name + 2, &end, 10), z = *end ? strtol(end + 1, NULL, 10) : 0;
    snprintf(again, sizeof again, "r.%ld.%ld.mca", x, z);
    if (strcmp(again, name) != 0 || WW_MAX(x, z) > FARTHEST_REGION ||
        WW_MIN(x, z) < -FARTHEST_REGION)
        return false;
    *region = (ww_chunk_pos){(int32_t)x, (int32_t)z};
    return true;
}

static bool same_position(ww_chunk_pos a, ww_chunk_pos b) {
    return a.x == b.x && a.z == b.z;
}

/* False if the region is no part of this world. */
static bool region_path(const regions *store, ww_chunk_pos region, file_path path) {
    if (!store->only_file[0]) {
        snprintf(path, sizeof(file_path), "%sr.%d.%d.mca", store->path, (int)region.x,
                 (int)region.z);
        return true;
    }
    snprintf(path, sizeof(file_path), "%s%s", store->path, store->only_file);
    return same_position(region, store->only_region);
}

static ww_status read_part(const regions *store, const char *path, uint64_t offset, size_t size,
                           ww_buffer *part, ww_error *error) {
    if (size > part->capacity && !ww_grow(&part->allocator, &part->bytes, &part->capacity, size, 1))
        return ww_fail_memory(error);
    part->size = size;
    return store->folder.read(store->folder.user, path, offset, part->bytes, &part->size, error);
}

/* Each bomb takes a while to unpack, and a region may hold a thousand. */
static size_t chunk_limit(const regions *store) {
    return store->bombs < MOST_BOMBS ? WW_CHUNK_MAX_BYTES : WW_CHUNK_WARY_BYTES;
}

/* Reads a chunk's header and data from where its `location` in the region's table says. */
static ww_status read_stored(const regions *store, const char *path, uint32_t location,
                             ww_buffer *stored, ww_error *error) {
    uint64_t offset = (uint64_t)(location >> 8) * WW_SECTOR;
    if (offset < 2 * WW_SECTOR)
        return WW_FAIL(error, WW_BAD_DATA, "its place in the file lies within the header");
    WW_TRY(read_part(store, path, offset, WW_MAX(location & 255, 1) * WW_SECTOR, stored, error));
    uint32_t length = stored->size >= CHUNK_HEADER ? ww_big32(stored->bytes) : 1;
    if (!length || length > chunk_limit(store))
        return WW_FAIL(error, WW_BAD_DATA, "its length is given as %lu", (unsigned long)length);
    if (stored->size < length + 4) /* some servers let a chunk outgrow its count of sectors */
        WW_TRY(read_part(store, path, offset, length + 4, stored, error));
    if (stored->size < length + 4)
        return WW_FAIL(error, WW_BAD_DATA, "the file ends before the chunk does");
    stored->size = length + 4;
    return WW_OK;
}

static ww_status unpack(const regions *store, ww_chunk_pos at, scratch *memory, const ww_tag **root,
                        ww_error *error) {
    ww_buffer *stored = &memory->stored;
    unsigned packing = stored->bytes[4] % IN_OWN_FILE, skipped = CHUNK_HEADER;
    if (packing < WW_GZIP || packing > WW_LZ4_STREAM)
        return WW_FAIL(error, WW_BAD_DATA, "unknown compression %u", packing);
    if (stored->bytes[4] >= IN_OWN_FILE) {
        file_path path;
        snprintf(path, sizeof path, "%sc.%d.%d.mcc", store->path, (int)at.x, (int)at.z);
        WW_TRY(ww_folder_read_all(&store->folder, path, stored, error));
        if (!stored->size)
            return WW_FAIL(error, WW_BAD_DATA, "its data file %s is missing or empty", path);
        skipped = 0;
    }
    return ww_document_read(&memory->document, packing, stored->bytes + skipped,
                            stored->size - skipped, chunk_limit(store), root, error);
}

static ww_status read_table(const regions *store, const char *path,
                            uint8_t table[4 * REGION_CHUNKS], ww_error *error) {
    size_t size = 4 * REGION_CHUNKS;
    WW_TRY(store->folder.read(store->folder.user, path, 0, table, &size, error));
    size -= size % 4;
    memset(table + size, 0, 4 * REGION_CHUNKS - size);
    return WW_OK;
}

static uint32_t location_of(const scratch *memory, ww_chunk_pos at) {
    return ww_big32(memory->table + 4 * ww_tile_slot(at.x, at.z));
}

static ww_status read_by_table(regions *store, const char *path, ww_chunk_pos at, scratch *memory,
                               const ww_tag **root, ww_error *error) {
    uint32_t location = location_of(memory, at);
    *root = NULL;
    if (!location)
        return WW_OK;
    ww_status status = read_stored(store, path, location, &memory->stored, error);
    memory->document.bytes.count = 0;
    if (status == WW_OK)
        status = unpack(store, at, memory, root, error);
    size_t unpacked = memory->document.bytes.count;
    if (status == WW_TOO_LARGE ||
        (unpacked > BOMB_BYTES && unpacked / BOMB_RATIO > memory->stored.size))
        store->bombs++;
    if (status != WW_OK && status != WW_IO_FAILED)
        ww_error_prefix(error, "%s", path);
    return status;
}

/* Where the chunk says that it lies, or else `otherwise`. */
static ww_chunk_pos own_position(const ww_tag *root, ww_chunk_pos otherwise) {
    const ww_tag *level = ww_tag_get(root, "Level", WW_TAG_COMPOUND);
    return (ww_chunk_pos){ww_tag_int(ww_tag_child(level ? level : root, "xPos"), otherwise.x),
                          ww_tag_int(ww_tag_child(level ? level : root, "zPos"), otherwise.z)};
}

static ww_status refresh_table(const regions *store, const char *path, ww_chunk_pos region,
                               scratch *memory, ww_error *error) {
    ww_status status = read_table(store, path, memory->table, error);
    memory->has_table = status == WW_OK;
    memory->table_region = region;
    return status;
}

/* Leaves `root` NULL if there is no such chunk. A running game moves chunks about in their file, so
 * whatever is not the very chunk is believed only if the table still leads there afterwards. */
static ww_status read_nbt(regions *store, ww_chunk_pos at, scratch *memory, const ww_tag **root,
                          ww_error *error) {
    file_path path;
    ww_chunk_pos region = {at.x >> 5, at.z >> 5};
    *root = NULL;
    if (!region_path(store, region, path))
        return WW_OK;
    if (!memory->has_table || !same_position(memory->table_region, region))
        WW_TRY(refresh_table(store, path, region, memory, error));
    for (int reads = 0; reads < MOST_READS; reads++) {
        uint32_t location = location_of(memory, at);
        ww_status status = read_by_table(store, path, at, memory, root, error);
        if (status == WW_OK ? *root && same_position(own_position(*root, at), at)
                            : status != WW_BAD_DATA)
            return status;
        WW_TRY(refresh_table(store, path, region, memory, error));
        if (location_of(memory, at) == location)
            return status;
    }
    return WW_FAIL(error, WW_BAD_DATA, "%s: the file keeps changing", path);
}

/* ---- Loading a chunk ---- */

/* Fills in `chunk` if it is finished, or even if not where it is only a `neighbor`. */
static ww_status decode(regions *store, const ww_world *world, bool neighbor, ww_chunk *chunk,
                        bool *numeric, ww_error *error) {
    scratch *memory = take_scratch(store);
    if (!memory)
        return ww_fail_memory(error);
    const ww_tag *root = NULL;
    ww_chunk_nbt nbt = {0};
    ww_status status = read_nbt(store, chunk->at, memory, &root, error);
    if (status == WW_OK && root)
        status = ww_chunk_nbt_open(root, &nbt, error);
    if (status == WW_OK && root && (nbt.finished || neighbor))
        status = ww_chunk_nbt_read(world, &nbt, chunk, error);
    *numeric = nbt.numeric;
    return_scratch(store, memory);
    return status;
}

/* The four chunks beside one with numeric ids, each decoded only if a block on the border asks. */
typedef struct neighborhood {
    regions *store;
    const ww_chunk_draft *draft;
    ww_chunk sides[4];
    bool out_of_memory;
} neighborhood;

static ww_block neighbor_block(void *user, ww_cell cell) {
    neighborhood *around = user;
    const ww_world *world = around->draft->world;
    ww_chunk_pos at = {cell.x >> 4, cell.z >> 4}, centre = around->draft->chunk->at;
    const ww_chunk *loaded = ww_world_peek(world, at.x, at.z);
    if (loaded && ww_chunk_known(loaded) && !loaded->edited)
        return ww_chunk_block(loaded, cell.x, cell.y, cell.z);
    ww_chunk *side = &around->sides[at.x != centre.x ? at.x > centre.x : 2 + (at.z > centre.z)];
    if (!side->beyond) {
        bool numeric = false;
        *side = (ww_chunk){.at = at, .beyond = &ww_air_section};
        around->out_of_memory |=
            decode(around->store, world, true, side, &numeric, NULL) == WW_NO_MEMORY;
    }
    return ww_chunk_block(side, cell.x, cell.y, cell.z);
}

static ww_status load_chunk(void *user, ww_chunk_pos at, ww_chunk_draft *draft, ww_error *error) {
    (void)at;
    bool numeric = false;
    WW_TRY(decode(user, draft->world, false, draft->chunk, &numeric, error));
    if (!numeric)
        return WW_OK;
    neighborhood around = {.store = user, .draft = draft};
    bool joined = ww_legacy_join(&draft->world->host.allocator, draft->chunk,
                                 (ww_surroundings){neighbor_block, &around});
    for (size_t i = 0; i < WW_COUNT(around.sides); i++)
        ww_chunk_clear(draft->world, &around.sides[i]);
    return joined && !around.out_of_memory ? WW_OK : ww_fail_memory(error);
}

/* ---- Listing the chunks ---- */

static ww_status list_region(const regions *store, ww_chunk_pos region, const ww_sink *positions,
                             ww_error *error) {
    file_path path;
    uint8_t table[4 * REGION_CHUNKS];
    region_path(store, region, path);
    WW_TRY(read_table(store, path, table, error));
    for (int32_t slot = 0; slot < REGION_CHUNKS; slot++) {
        ww_chunk_pos at = {region.x * 32 + slot % 32, region.z * 32 + slot / 32};
        if (ww_big32(table + 4 * slot) && !positions->write(positions->user, &at, sizeof at))
            return ww_fail_memory(error);
    }
    return WW_OK;
}

/* Goes by z and then x. Stops once `so_far`, if not NULL, holds enough to probe. */
static ww_status list_regions(const regions *store, const ww_sink *positions,
                              const ww_buffer *so_far, ww_error *error) {
    if (store->only_file[0])
        return list_region(store, store->only_region, positions, error);
    ww_buffer names = {.allocator = store->host.allocator};
    WW_LIST(ww_chunk_pos) found = {0};
    ww_status status = ww_folder_names(&store->folder, store->path, &names, error);
    WW_EACH_NAME(name, names) {
        ww_chunk_pos region;
        if (ww_region_name(name, &region) && !WW_APPEND(&names.allocator, &found, region))
            status = ww_fail_memory(error);
    }
    size_t count = found.items ? ww_sort_positions(found.items, found.count) : 0;
    for (size_t i = 0; status == WW_OK && i < count; i++)
        if (!so_far || so_far->size < MOST_PROBES * sizeof(ww_chunk_pos))
            status = list_region(store, found.items[i], positions, error);
    ww_release(&names.allocator, found.items);
    ww_buffer_release(&names);
    return status;
}

static ww_status list_chunks(void *user, ww_sink positions, ww_error *error) {
    return list_regions(user, &positions, NULL, error);
}

/* ---- Opening ---- */

/* A file on its own may have been renamed, so its chunks say where it lies. */
static void place_only_file(regions *store, const ww_tag *root) {
    ww_chunk_pos chunk = own_position(root, (ww_chunk_pos){0, 0});
    int32_t x = chunk.x >> 5, z = chunk.z >> 5;
    if (store->only_file[0] && !ww_region_name(store->only_file, &store->only_region) &&
        abs(x) <= FARTHEST_REGION && abs(z) <= FARTHEST_REGION)
        store->only_region = (ww_chunk_pos){x, z};
}

/* Looks for one chunk of a known layout. Damage alone does not refuse a world. */
static ww_status probe(regions *store, const ww_buffer *positions, scratch *memory,
                       ww_world_facts *facts, ww_error *error) {
    size_t count = positions->size / sizeof(ww_chunk_pos), probes = WW_MIN(count, MOST_PROBES);
    ww_status verdict = count ? WW_OK : WW_FAIL(error, WW_BAD_DATA, "its regions hold no chunks");
    for (size_t i = 0; i < probes; i++) {
        const ww_tag *root = NULL;
        ww_chunk_nbt nbt;
        ww_error damage;
        ww_chunk_pos at = ((const ww_chunk_pos *)positions->bytes)[i * count / probes];
        ww_status status = read_nbt(store, at, memory, &root, &damage);
        if (status == WW_NO_MEMORY || status == WW_BAD_ARGUMENT)
            return WW_FAIL(error, status, "%s", damage.message);
        if (status == WW_OK && root && (verdict = ww_chunk_nbt_open(root, &nbt, error)) == WW_OK) {
            place_only_file(store, root);
            ww_facts_set_version(facts, nbt.data_version);
            break;
        }
    }
    return verdict;
}

static ww_status inspect(regions *store, ww_world_facts *facts, ww_error *error) {
    ww_buffer positions = {.allocator = store->host.allocator};
    ww_sink sink = ww_buffer_sink(&positions);
    scratch *memory = take_scratch(store);
    if (!memory)
        return ww_fail_memory(error);
    ww_status status = list_regions(store, &sink, &positions, error);
    if (status == WW_OK)
        status = probe(store, &positions, memory, facts, error);
    return_scratch(store, memory);
    ww_buffer_release(&positions);
    return status;
}

static void release_regions(void *user) {
    regions *store = user;
    ww_allocator allocator = store->host.allocator;
    for (size_t i = 0; i < WW_COUNT(store->idle); i++)
        destroy_scratch(store, store->idle[i]);
    ww_folder_release(&store->folder);
    ww_release(&allocator, store);
}

ww_status ww_regions_open(const ww_host *host, const ww_folder *folder, const char *path,
                          const char *only_file, ww_world **world, ww_error *error) {
    regions *store = ww_allocate_zeroed(&host->allocator, 1, sizeof *store);
    if (!store) {
        ww_folder_release(folder);
        return ww_fail_memory(error);
    }
    store->host = *host;
    store->folder = *folder;
    snprintf(store->path, sizeof store->path, "%s", path);
    snprintf(store->only_file, sizeof store->only_file, "%s", only_file ? only_file : "");
    ww_region_name(store->only_file, &store->only_region);
    ww_world_facts facts = {.format = "anvil"};
    ww_status status = inspect(store, &facts, error);
    if (status != WW_OK) {
        release_regions(store);
        return status;
    }
    ww_chunk_source source = {load_chunk, list_chunks, release_regions, store};
    WW_TRY(ww_world_from_source(host, &source, world, error));
    (*world)->facts = facts;
    return WW_OK;
}
