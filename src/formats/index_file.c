/* Index files: a header, the index's tables as they lie in memory, and a checksum of both. All
 * numbers are little-endian; a machine of the other kind reads the version as an unknown one. */
#include "formats/index_file.h"

#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "base/random.h"
#include "grid/index/index.h"
#include "grid/links.h"

#define MAGIC "WWINDEX\n"
#define VERSION 2

/* Version 1 has only the first tables. Its hub labels and landmarks are as today's. */
#define VERSION_1_TABLES 14

typedef struct header {
    char magic[8];
    uint32_t version, kind;
    uint64_t file_size, fingerprint;
    int32_t width, height;
    int32_t neighbors, corners, agent_size, one_way;
    ww_metric metric;
    double floor_cost, unit;
    uint64_t unused;
    uint64_t counts[WW_TABLES];

    /* The rest of the movement, which version 1 lacks: 0 means the default. */
    int32_t hex, step_cost;
    double agent_radius, spacing[3], diagonal_length;
} header;

_Static_assert(sizeof(header) == 136 + 8 * WW_TABLES, "the header has no padding");

static size_t table_count(const header *head) {
    return head->version == 1 ? VERSION_1_TABLES : WW_TABLES;
}

static size_t header_size(const header *head) {
    return head->version == 1 ? offsetof(header, counts) + VERSION_1_TABLES * sizeof *head->counts
                              : sizeof *head;
}

/* Continues a hash. Four words are in flight at once, and each step is one to one, so no change to
 * a single word goes unseen. It guards against accidents, not forgers. */
static uint64_t hash_bytes(uint64_t hash, const void *start, size_t size) {
    const uint8_t *bytes = start;
    uint64_t lanes[4] = {hash, 1, 2, 3}, words[4];
    for (size_t at = 0; at < size; at += sizeof words) {
        if (WW_LIKELY(size - at >= sizeof words))
            memcpy(words, bytes + at, sizeof words);
        else
            memcpy(memset(words, 0, sizeof words), bytes + at, size - at);
        for (int i = 0; i < 4; i++)
            lanes[i] = ww_mix(lanes[i] ^ words[i]);
    }
    return ww_mix(ww_mix(ww_mix(ww_mix(size ^ lanes[0]) ^ lanes[1]) ^ lanes[2]) ^ lanes[3]);
}

static uint64_t hash_link(const ww_stored_link *link) {
    const double cost = link->cost + 0.0; /* not -0 */
    return hash_bytes((uint64_t)link->ends[0] << 32 | link->ends[1], &cost, sizeof cost);
}

/* The layers, step costs and links, in any order of those. 0 for a grid with none of them. */
static uint64_t hash_steps(const ww_grid *grid) {
    uint64_t hash = (uint64_t)grid->depth;
    if (grid->factors)
        hash = hash_bytes(hash, grid->factors, grid->cell_count * WW_DIRECTIONS * sizeof(double));
    for (size_t i = 0; grid->links && i < grid->links->all.count; i++)
        hash += hash_link(&grid->links->all.items[i]);
    return hash;
}

/* Depends on the grid alone, not on how it came about: it hashes the steps, the floors, and each
 * place where their cost changes. */
static uint64_t fingerprint(const ww_grid *grid) {
    uint64_t hash = hash_bytes(hash_steps(grid), grid->floors, grid->cell_count / 8);
    double cost = 0;
    for (uint64_t cell = 0; cell < grid->cell_count && !(cost && ww_is_uniform(grid)); cell++)
        if (ww_bit(grid->floors, cell) && ww_floor_cost(grid, (ww_cell_id)cell) != cost) {
            cost = ww_floor_cost(grid, (ww_cell_id)cell);
            uint64_t bits;
            memcpy(&bits, &cost, sizeof bits);
            hash = ww_mix(hash ^ cell) ^ bits;
        }
    return hash;
}

static uint64_t checksum(const header *head, const ww_table *tables) {
    uint64_t hash = hash_bytes(0, head, header_size(head));
    for (size_t i = 0; i < table_count(head); i++)
        hash = hash_bytes(hash, tables[i].items, tables[i].count * tables[i].item_size);
    return hash;
}

static void put_movement(header *head, const ww_movement *movement) {
    head->neighbors = movement->neighbors;
    head->corners = movement->corners;
    head->agent_size = movement->agent_size;
    head->agent_radius = movement->agent_radius;
    head->hex = movement->hex;
    head->step_cost = movement->step_cost;
    head->spacing[0] = movement->spacing_x;
    head->spacing[1] = movement->spacing_y;
    head->spacing[2] = movement->spacing_z;
    head->diagonal_length = movement->diagonal_length;
}

static ww_movement movement_of(const header *head) {
    return (ww_movement){.neighbors = head->neighbors,
                         .corners = (ww_corners)head->corners,
                         .agent_size = head->agent_size,
                         .agent_radius = head->agent_radius,
                         .hex = (ww_hex)head->hex,
                         .step_cost = (ww_step_cost)head->step_cost,
                         .spacing_x = head->spacing[0],
                         .spacing_y = head->spacing[1],
                         .spacing_z = head->spacing[2],
                         .diagonal_length = head->diagonal_length};
}

ww_status ww_grid_save_index(const ww_grid *grid, const ww_sink *sink, ww_error *error) {
    const ww_index *index = ww_current_index(grid);
    if (!index)
        return WW_FAIL(error, WW_BAD_ARGUMENT,
                       "the map has no index, or was edited after preparing");
    header head = {.version = VERSION,
                   .kind = index->kind,
                   .file_size = sizeof head + ww_grid_index_summary(grid).bytes + sizeof(uint64_t),
                   .fingerprint = fingerprint(grid),
                   .width = grid->width,
                   .height = grid->height,
                   .one_way = index->landmarks.one_way,
                   .metric = index->graph.metric,
                   .floor_cost = index->floor_cost,
                   .unit = index->landmarks.unit};
    memcpy(head.magic, MAGIC, sizeof head.magic);
    put_movement(&head, &index->movement);
    ww_table tables[WW_TABLES];
    ww_get_tables(index, tables);
    for (size_t i = 0; i < WW_TABLES; i++)
        head.counts[i] = tables[i].count;

    uint64_t sum = checksum(&head, tables);
    bool written = sink->write(sink->user, &head, sizeof head);
    for (const ww_table *table = tables; written && table < tables + WW_TABLES; table++)
        written =
            !table->count || sink->write(sink->user, table->items, table->count * table->item_size);
    if (!written || !sink->write(sink->user, &sum, sizeof sum))
        return WW_FAIL(error, WW_IO_FAILED, "cannot write the index");
    return WW_OK;
}

static ww_status fail_altered(ww_error *error, const char *how) {
    return WW_FAIL(error, WW_BAD_DATA, "the index is damaged or altered: %s", how);
}

static ww_status fail_unread(ww_error *error) {
    return WW_FAIL(error, WW_IO_FAILED, "the index could not be read to its end");
}

static ww_status read_header(const ww_index_source *source, header *head, ww_error *error) {
    size_t size = source->size, fixed_size = offsetof(header, counts);
    if (size && !source->read(source->user, head, WW_MIN(size, fixed_size)))
        return fail_unread(error);
    if (size == 0 || memcmp(head->magic, MAGIC, WW_MIN(size, sizeof head->magic)) != 0)
        return WW_FAIL(error, WW_BAD_DATA, "this is not an index file%s",
                       size ? "" : ": it is empty");
    if (size < header_size(head) + sizeof(uint64_t))
        return WW_FAIL(error, WW_BAD_DATA, "the index is cut short after %zu bytes", size);
    if (head->version < 1 || head->version > VERSION)
        return WW_FAIL(error, WW_BAD_DATA,
                       "the index has version %" PRIu32 ", not 1 to %d; prepare the map again",
                       head->version, VERSION);
    if (!source->read(source->user, head->counts, header_size(head) - fixed_size))
        return fail_unread(error);
    if (size < head->file_size)
        return WW_FAIL(error, WW_BAD_DATA,
                       "the index is cut short: it has %zu of %" PRIu64 " bytes", size,
                       head->file_size);
    return size > head->file_size ? fail_altered(error, "it goes on past its end") : WW_OK;
}

/* Gives each table its count, before any memory is taken on the header's word. */
static ww_status size_tables(const header *head, ww_table *tables, ww_error *error) {
    uint64_t left = head->file_size - header_size(head) - sizeof(uint64_t);
    ww_get_tables(&(ww_index){0}, tables);
    for (size_t i = 0; i < WW_TABLES; i++) {
        if (head->counts[i] > left / tables[i].item_size)
            return fail_altered(error, "a table runs past its end");
        tables[i].count = (size_t)head->counts[i];
        left -= tables[i].count * tables[i].item_size;
    }
    return left ? fail_altered(error, "its tables end too soon") : WW_OK;
}

/* The caller frees the tables, even after a failure. */
static ww_status read_tables(const ww_index_source *source, const header *head,
                             const ww_allocator *allocator, ww_table *tables, ww_error *error) {
    for (ww_table *table = tables; table < tables + table_count(head); table++) {
        if (!(table->items = ww_allocate(allocator, table->count, table->item_size)))
            return ww_fail_memory(error);
        if (!source->read(source->user, table->items, table->count * table->item_size))
            return fail_unread(error);
    }
    uint64_t sum = 0;
    if (!source->read(source->user, &sum, sizeof sum))
        return fail_unread(error);
    return sum == checksum(head, tables) ? WW_OK : fail_altered(error, "its checksum is wrong");
}

static ww_status check_map(const ww_grid *grid, const header *head, ww_error *error) {
    if (head->width != grid->width || head->height != grid->height)
        return WW_FAIL(error, WW_BAD_DATA,
                       "the index is for another map, of %dx%d cells, not %dx%d", head->width,
                       head->height, grid->width, grid->height);
    if (head->fingerprint != fingerprint(grid))
        return WW_FAIL(error, WW_BAD_DATA,
                       "the index is for another map, of this size but with other walls or costs, "
                       "or other links, step costs or layers");
    return WW_OK;
}

/* Version 1 kept shortcuts and landmarks for the corners, in the places of a hierarchy's first four
 * tables. Such an index is built anew. */
static ww_status rebuild(ww_grid *grid, ww_index *old, ww_error *error) {
    ww_movement movement = old->movement;
    ww_index_clear(old, &grid->host.allocator);
    if (ww_resolve_movement(grid, &movement, NULL) != WW_OK)
        return fail_altered(error, "its tables make no sense");
    ww_prepare_options options = ww_prepare_defaults();
    options.movement = movement;
    return ww_prepare_index(grid, &options, (ww_index_plan){false, WW_FULL_CONTRACTION}, error);
}

ww_status ww_grid_read_index(ww_grid *grid, const ww_index_source *source, ww_error *error) {
    header head = {0};
    ww_table tables[WW_TABLES];
    WW_TRY(read_header(source, &head, error));
    WW_TRY(size_tables(&head, tables, error));
    ww_index index = {
        .kind = (ww_index_kind)head.kind,
        .movement = movement_of(&head),
        .floor_cost = head.floor_cost,
        .graph = {.width = grid->width, .height = grid->height, .metric = head.metric},
        .hierarchy.is_directed = head.kind == WW_INDEX_HIERARCHY,
        .hubs.metric = head.metric,
        .landmarks = {.unit = head.unit, .one_way = head.one_way != 0}};
    ww_status status = read_tables(source, &head, &grid->host.allocator, tables, error);
    ww_set_tables(&index, tables);
    if (status == WW_OK)
        status = check_map(grid, &head, error);
    /* In version 1 a wide agent paid only for its top left cell, so labels can miss a weight. */
    bool misses_weights =
        head.kind == WW_INDEX_LABELS && head.agent_size > 1 && !ww_is_uniform(grid);
    if (status == WW_OK && head.version == 1 && (head.kind == WW_INDEX_CORNERS || misses_weights))
        return rebuild(grid, &index, error);
    if (status == WW_OK && ww_index_is_valid(&index, grid))
        return ww_adopt_index(grid, &index, error);
    ww_index_clear(&index, &grid->host.allocator);
    return status == WW_OK ? fail_altered(error, "its tables make no sense") : status;
}

/* Never asked for more than the source's size. */
static bool read_from_memory(void *user, void *bytes, size_t size) {
    const uint8_t **at = user;
    memcpy(bytes, *at, size);
    *at += size;
    return true;
}

ww_status ww_grid_load_index(ww_grid *grid, const void *bytes, size_t size, ww_error *error) {
    const uint8_t *at = bytes;
    return ww_grid_read_index(grid, &(ww_index_source){size, read_from_memory, &at}, error);
}
