/* Finding a dimension's regions in each way that saves are laid out, and reading level.dat. */
#include <stdio.h>

#include "base/error.h"
#include "base/services.h"
#include "formats/minecraft/compressed_nbt.h"
#include "formats/minecraft/palette.h"
#include "formats/minecraft/regions.h"
#include "voxel/world/warnings.h"

/* A dimension, and the names of its folders. */
typedef struct realm {
    const char *name, *game_name;
    const char *server_suffix, *old_folder;
} realm;

static const realm dimensions[] = {{"overworld", "overworld", "", ""},
                                   {"nether", "the_nether", "_nether", "DIM-1/"},
                                   {"end", "the_end", "_the_end", "DIM1/"}};

/* What a folder holds. */
enum { HAS_REGIONS = 1, HAS_OLD_REGIONS = 2, HAS_BEDROCK_DATA = 4 };

typedef struct search {
    const ww_host *host;
    const ww_folder *folder;
    const char *name;
    char path[WW_PATH_SIZE]; /* the latest that was looked at */
    const char *save;        /* the start of that path that leads to level.dat */
    unsigned seen;           /* in any folder so far */
    ww_status status;
    ww_error *error;
} search;

static unsigned kind_of(const char *name) {
    ww_chunk_pos region;
    const char *extension = strrchr(name, '.');
    if (ww_region_name(name, &region))
        return HAS_REGIONS;
    if (extension && strcmp(extension, ".mcr") == 0)
        return HAS_OLD_REGIONS;
    return strcmp(name, "db") == 0 || strcmp(name, "levelname.txt") == 0 ? HAS_BEDROCK_DATA : 0;
}

static bool has_regions(search *look) {
    if (look->status != WW_OK)
        return false;
    ww_buffer names = {.allocator = look->host->allocator};
    unsigned found = 0;
    look->status = ww_folder_names(look->folder, look->path, &names, look->error);
    WW_EACH_NAME(name, names) {
        found |= kind_of(name);
    }
    ww_buffer_release(&names);
    look->seen |= found;
    return found & HAS_REGIONS;
}

/* Looks in the save at `start` and `suffix`, in the layout of 26.1 and then the older one. */
static bool find_in_save(search *look, const char *start, const char *suffix, const realm *wanted) {
    snprintf(look->path, sizeof look->path, "%.300s%sdimensions/minecraft/%s/region/", start,
             suffix, wanted->game_name);
    if (has_regions(look))
        return true;
    snprintf(look->path, sizeof look->path, "%.300s%s%sregion/", start, suffix, wanted->old_folder);
    return has_regions(look);
}

/* A server's own folder for a dimension comes first: the one inside the save is then stale. */
static bool find_dimension(search *look, const realm *wanted) {
    char sibling[300], suffix[16];
    snprintf(sibling, sizeof sibling, "../%.255s", look->name ? look->name : "");
    snprintf(suffix, sizeof suffix, "%s/", wanted->server_suffix);
    look->save = "";
    if ((look->name && wanted != dimensions && find_in_save(look, sibling, suffix, wanted)) ||
        find_in_save(look, "", "", wanted))
        return true;
    look->save = "world/";
    return find_in_save(look, "world", suffix, wanted) || find_in_save(look, "world", "/", wanted);
}

/* The dimension whose own folder has this name, or NULL. */
static const realm *dimension_of_folder(const char *name) {
    for (const realm *one = dimensions; name && one < dimensions + WW_COUNT(dimensions); one++) {
        size_t size = strcspn(one->old_folder, "/");
        if (strcmp(name, one->game_name) == 0 ||
            (size && strlen(name) == size && strncmp(name, one->old_folder, size) == 0))
            return one;
    }
    return NULL;
}

/* Leaves the regions' path in `look`, and in `found` their dimension if anything tells it. */
static bool find_regions(search *look, const realm *wanted, const realm **found) {
    look->save = "../";
    *found = wanted;
    if (has_regions(look))
        return true;
    const realm *own = dimension_of_folder(look->name);
    if (own && own != dimensions && (!wanted || wanted == own)) {
        *found = own;
        snprintf(look->path, sizeof look->path, "region/");
        if (has_regions(look))
            return true;
    }
    for (const realm *one = dimensions; one < dimensions + WW_COUNT(dimensions); one++)
        if ((!wanted || one == wanted) && find_dimension(look, *found = one))
            return true;
    return false;
}

static ww_status explain_absence(search *look, const realm *wanted) {
    const realm *other = NULL;
    if (wanted && find_regions(look, NULL, &other))
        return WW_FAIL(look->error, WW_BAD_DATA,
                       "the save has no region files for the %s (%sregion or "
                       "dimensions/minecraft/%s/region); try the dimension %s",
                       wanted->name, wanted->old_folder, wanted->game_name, other->name);
    WW_TRY(look->status);
    if (look->seen & HAS_BEDROCK_DATA)
        return WW_FAIL(look->error, WW_BAD_DATA,
                       "this is a Bedrock Edition save; only Java Edition saves can be read, so "
                       "convert it first, with a tool such as Chunker");
    if (look->seen & HAS_OLD_REGIONS)
        return WW_FAIL(look->error, WW_BAD_DATA,
                       "its .mcr regions are from before Minecraft 1.2; open the save once in 1.12 "
                       "to convert them");
    return WW_FAIL(look->error, WW_BAD_DATA,
                   "no region files (r.X.Z.mca) are in this folder; give a Java save's own folder, "
                   "which holds level.dat, or its region folder");
}

static void take_facts(const ww_tag *data, ww_world_facts *facts) {
    const ww_tag *version = ww_tag_child(data, "DataVersion");
    if (version)
        ww_facts_set_version(facts, ww_tag_int(version, 0));
    ww_name release = ww_tag_text(ww_tag_child(ww_tag_child(data, "Version"), "Name"));
    if (release.size)
        ww_copy_shown_text(facts->version, sizeof facts->version, release);
    ww_copy_shown_text(facts->name, sizeof facts->name,
                       ww_tag_text(ww_tag_child(data, "LevelName")));
    int32_t spawn[] = {ww_tag_int(ww_tag_child(data, "SpawnX"), 0),
                       ww_tag_int(ww_tag_child(data, "SpawnY"), 0),
                       ww_tag_int(ww_tag_child(data, "SpawnZ"), 0)};
    const ww_tag *position = ww_tag_child(ww_tag_child(data, "spawn"), "pos"); /* from 1.21.9 */
    facts->has_spawn =
        position ? ww_tag_triple(position, spawn) : ww_tag_child(data, "SpawnX") != NULL;
    facts->spawn = (ww_cell){spawn[0], spawn[1], spawn[2]};
}

/* A world does without its level.dat, so only a lack of memory is a failure. */
static ww_status read_level(const search *look, ww_world *world) {
    char path[32];
    snprintf(path, sizeof path, "%slevel.dat", look->save);
    ww_buffer file = {.allocator = world->host.allocator};
    ww_document document = {.host = &world->host};
    const ww_tag *root = NULL;
    ww_error damage;
    ww_status status = ww_folder_read_all(look->folder, path, &file, &damage);
    if (status == WW_OK && file.size)
        status = ww_document_read(&document, ww_packing_of(file.bytes, file.size), file.bytes,
                                  file.size, WW_CHUNK_MAX_BYTES, &root, &damage);
    if (status == WW_OK) {
        take_facts(ww_tag_child(root, "Data"), &world->facts);
    } else {
        ww_error_prefix(&damage, "level.dat is left out");
        ww_world_warn(world, &damage);
    }
    ww_document_release(&document);
    ww_buffer_release(&file);
    return status == WW_NO_MEMORY ? ww_fail_memory(look->error) : WW_OK;
}

static ww_status locate(search *look, const char *name, const realm **found) {
    const realm *wanted = NULL;
    for (const realm *one = dimensions; name && one < dimensions + WW_COUNT(dimensions); one++)
        if (strcmp(name, one->name) == 0 || strcmp(name, one->game_name) == 0)
            wanted = one;
    if (name && !wanted)
        return WW_FAIL(look->error, WW_BAD_ARGUMENT,
                       "unknown dimension '%.40s'; it is overworld, nether or end", name);
    return find_regions(look, wanted, found) ? WW_OK : explain_absence(look, wanted);
}

ww_status ww_world_from_folder(const ww_host *host, const ww_folder *folder, const char *name,
                               const char *dimension, ww_world **world, ww_error *error) {
    ww_host own = ww_host_copy(host);
    search look = {.host = &own, .folder = folder, .name = name, .error = error};
    const realm *found = NULL;
    ww_status status = locate(&look, dimension, &found);
    if (status != WW_OK) {
        ww_folder_release(folder);
        return status;
    }
    ww_world *made = NULL;
    WW_TRY(ww_regions_open(&own, folder, look.path, NULL, &made, error));
    made->facts.dimension = found ? found->name : NULL;
    status = read_level(&look, made);
    made->facts.has_spawn &= !found || found == dimensions;
    if (status == WW_OK)
        *world = made;
    else
        ww_world_destroy(made);
    return status;
}

ww_status ww_world_from_region(const ww_host *host, const ww_folder *folder, const char *file_name,
                               ww_world **world, ww_error *error) {
    ww_host own = ww_host_copy(host);
    return ww_regions_open(&own, folder, "", file_name, world, error);
}
