#include "formats/minecraft/palette.h"

#include <stdio.h>

#include "base/error.h"
#include "voxel/blocks/releases.h"
#include "voxel/world/warnings.h"

/* An entry is a name, or a compound of a name and properties under keys that have changed. */
static ww_status read_entry(const ww_world *world, const ww_tag *entry, int32_t data_version,
                            ww_block *block, ww_error *error) {
    ww_name name = ww_tag_text(entry);
    const ww_tag *properties = NULL;
    WW_EACH_TAG(field, entry) {
        if (ww_tag_is(field, "Name") || ww_tag_is(field, "id") || ww_tag_is(field, ""))
            name = ww_tag_text(field);
        else if (ww_tag_is(field, "Properties") || ww_tag_is(field, "properties"))
            properties = field;
    }
    if (!name.size)
        return WW_FAIL(error, WW_BAD_DATA, "unknown layout: a palette entry has no name");
    ww_named_block named;
    if (!ww_named_block_start(&named, name, data_version))
        return ww_world_block_from_text(world, name, data_version, block, error);
    WW_EACH_TAG(property, properties) {
        ww_named_block_set(&named, ww_tag_name(property), ww_tag_text(property));
    }
    *block = named.block;
    return WW_OK;
}

ww_status ww_palette_read(const ww_world *world, const ww_tag *list, int32_t data_version,
                          ww_block *palette, ww_error *error) {
    if (list->item_type != WW_TAG_COMPOUND && list->item_type != WW_TAG_STRING)
        return WW_FAIL(error, WW_BAD_DATA, "unknown layout: a palette holds no names");
    WW_EACH_TAG(entry, list) {
        WW_TRY(read_entry(world, entry, data_version, palette++, error));
    }
    return WW_OK;
}

void ww_facts_set_version(ww_world_facts *facts, int32_t data_version) {
    facts->data_version = data_version;
    facts->version[0] = 0;
    for (size_t i = 0; i < WW_RELEASE_COUNT; i++)
        if (ww_game_releases[i].data_version == data_version)
            snprintf(facts->version, sizeof facts->version, "%s", ww_game_releases[i].name);
}

void ww_copy_shown_text(char *shown, size_t room, ww_name text) {
    ww_error clean; /* whose message is always harmless UTF-8 */
    ww_error_set(&clean, WW_OK, "%.*s", (int)WW_MIN(text.size, room - 1), text.text);
    size_t size = strlen(clean.message);
    memcpy(shown, clean.message, size + 1);
}
