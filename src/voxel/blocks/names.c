#include "voxel/blocks/names.h"

#include <stdio.h>

#include "base/error.h"
#include "wendway/internal/world_tools.h"

/* The first DataVersion in which "stone_slab" is not the smooth one. */
enum { PLAIN_STONE_SLAB_VERSION = 1802 };

static char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

/* `word` is in lower case. */
WW_INLINE bool spells(ww_name name, const char *word) {
    for (size_t i = 0; i < name.size; i++)
        if (!word[i] || (name.text[i] != word[i] && lower(name.text[i]) != word[i]))
            return false;
    return !word[name.size];
}

static ww_name without_namespace(ww_name name) {
    static const char prefix[] = "minecraft:";
    const size_t size = sizeof prefix - 1;
    if (name.size > size && name.text[size - 1] == ':' &&
        (memcmp(name.text, prefix, size) == 0 || spells((ww_name){name.text, size}, prefix)))
        return (ww_name){name.text + size, name.size - size};
    return name;
}

/* The twin of nameHash in the generator. */
static unsigned name_hash(ww_name name) {
    uint32_t sum = 0;
    for (size_t i = 0; i < name.size; i++)
        sum = sum * 31 + (uint8_t)lower(name.text[i]);
    return sum * 0x9e3779b1u >> 20;
}

static const ww_block_type *find_type(ww_name name) {
    for (unsigned slot = name_hash(name); ww_name_slots[slot]; slot = (slot + 1) % WW_NAME_SLOTS) {
        const ww_block_type *type = &ww_block_types[ww_name_slots[slot] - 1];
        if (spells(name, type->name))
            return type;
    }
    for (size_t i = 0; i < WW_OLD_NAME_COUNT; i++)
        if (spells(name, ww_old_names[i].name))
            return &ww_block_types[ww_old_names[i].type];
    return NULL;
}

const ww_block_type *ww_block_type_of(ww_block block) {
    if (block >= WW_STATE_COUNT)
        return NULL;
    const ww_block_type *type = ww_block_types;
    for (size_t count = WW_TYPE_COUNT; count > 1; count -= count / 2)
        type += type[count / 2].first <= block ? count / 2 : 0;
    return type;
}

/* One property of one state. */
typedef struct digit {
    const ww_property *property;
    int stride, value;
} digit;

static bool find_digit(const ww_named_block *named, ww_name name, digit *found) {
    int stride = 1;
    for (int i = named->type->property_count; i-- > 0;) {
        const ww_property *property = &ww_properties[named->type->properties[i]];
        if (spells(name, property->name)) {
            int value = (named->block - named->type->first) / stride % property->value_count;
            *found = (digit){property, stride, value};
            return true;
        }
        stride *= property->value_count;
    }
    return false;
}

static int find_value(const ww_property *property, ww_name value) {
    for (int i = 0; i < property->value_count; i++)
        if (spells(value, ww_property_values[property->first_value + i]))
            return i;
    return -1;
}

static bool set_property(ww_named_block *named, ww_name property, ww_name value) {
    digit old;
    int chosen = find_digit(named, property, &old) ? find_value(old.property, value) : -1;
    if (chosen >= 0)
        named->block = (ww_block)(named->block + (chosen - old.value) * old.stride);
    return chosen >= 0;
}

bool ww_named_block_start(ww_named_block *named, ww_name name, int32_t data_version) {
    name = without_namespace(name);
    if (data_version > 0 && data_version < PLAIN_STONE_SLAB_VERSION && spells(name, "stone_slab"))
        name = ww_name_of("smooth_stone_slab");
    const ww_block_type *type = find_type(name);
    if (type)
        *named = (ww_named_block){type, type->usual};
    return type != NULL;
}

bool ww_named_block_set(ww_named_block *named, ww_name property, ww_name value) {
    if (set_property(named, property, value))
        return true;
    if (spells(value, "true") || spells(value, "false")) /* a wall's side before 1.16 */
        return set_property(named, property, ww_name_of(spells(value, "true") ? "low" : "none"));
    if (!spells(property, "level") || strcmp(named->type->name, "cauldron") != 0)
        return false;
    if (spells(value, "0")) /* a cauldron before 1.17 */
        return true;
    ww_named_block_start(named, ww_name_of("water_cauldron"), 0);
    return set_property(named, property, value);
}

static bool is_padding(char letter) {
    return letter == ' ' || letter == '\t' || letter == '"';
}

/* Takes from `rest` the text before any of `stops`, and that stop. */
static ww_name take_until(ww_name *rest, const char *stops) {
    size_t size = 0;
    while (size < rest->size && !strchr(stops, rest->text[size]))
        size++;
    ww_name taken = {rest->text, size};
    size += size < rest->size;
    *rest = (ww_name){rest->text + size, rest->size - size};
    while (taken.size && is_padding(taken.text[0]))
        taken = (ww_name){taken.text + 1, taken.size - 1};
    while (taken.size && is_padding(taken.text[taken.size - 1]))
        taken.size--;
    return taken;
}

bool ww_block_from_text(ww_name text, int32_t data_version, ww_block *block, ww_name *name) {
    ww_named_block named;
    *name = take_until(&text, "[");
    if (!ww_named_block_start(&named, *name, data_version))
        return false;
    while (text.size) {
        ww_name value = take_until(&text, ",]");
        ww_name property = take_until(&value, "=");
        ww_named_block_set(&named, property, take_until(&value, ""));
    }
    *block = named.block;
    return true;
}

static ww_status refuse_property(const ww_named_block *named, ww_name property, ww_name value,
                                 ww_error *error) {
    const ww_block_type *type = named->type;
    digit known;
    bool has_property = find_digit(named, property, &known);
    char choices[256] = "";
    size_t used = 0, count = has_property ? known.property->value_count : type->property_count;
    for (size_t i = 0; i < count && used < sizeof choices; i++)
        used += (size_t)snprintf(choices + used, sizeof choices - used, "%s%s", i ? ", " : "",
                                 has_property ? ww_property_values[known.property->first_value + i]
                                              : ww_properties[type->properties[i]].name);
    if (has_property)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "%s's %s is one of %s, not '%.*s'", type->name,
                       known.property->name, choices, (int)WW_MIN(value.size, 60), value.text);
    return WW_FAIL(error, WW_BAD_ARGUMENT, "%s has no property '%.*s'; it has %s", type->name,
                   (int)WW_MIN(property.size, 60), property.text, count ? choices : "none");
}

ww_status ww_check_block_properties(const char *text, ww_error *error) {
    ww_named_block named;
    ww_name rest = ww_name_of(text);
    if (!ww_named_block_start(&named, take_until(&rest, "["), 0))
        return WW_OK;
    while (rest.size) {
        ww_name value = take_until(&rest, ",]");
        ww_name property = take_until(&value, "=");
        value = take_until(&value, "");
        if ((property.size || value.size) && !ww_named_block_set(&named, property, value))
            return refuse_property(&named, property, value, error);
    }
    return WW_OK;
}

bool ww_block_parse(const char *text, ww_block *block) {
    ww_name name;
    return ww_check_block_properties(text, NULL) == WW_OK &&
           ww_block_from_text(ww_name_of(text), 0, block, &name);
}

const char *ww_block_name(ww_block block) {
    const ww_block_type *type = ww_block_type_of(block);
    if (type)
        return type->name;
    return block == WW_BLOCK_UNKNOWN ? "unknown" : "foreign";
}

void ww_block_text(ww_block block, char text[WW_BLOCK_TEXT_SIZE]) {
    const ww_block_type *type = ww_block_type_of(block);
    int size =
        snprintf(text, WW_BLOCK_TEXT_SIZE, type ? "minecraft:%s" : "%s", ww_block_name(block));
    for (int i = 0; type && i < type->property_count; i++) {
        const char *property = ww_properties[type->properties[i]].name;
        size += snprintf(text + size, (size_t)(WW_BLOCK_TEXT_SIZE - size), "%c%s=%s%s",
                         i ? ',' : '[', property, ww_block_property(block, property),
                         i + 1 == type->property_count ? "]" : "");
    }
}

const char *ww_block_property(ww_block block, const char *property) {
    ww_named_block named = {ww_block_type_of(block), block};
    digit found;
    if (!named.type || !find_digit(&named, ww_name_of(property), &found))
        return NULL;
    return ww_property_values[found.property->first_value + found.value];
}

ww_block ww_block_with(ww_block block, const char *property, const char *value) {
    ww_named_block named = {ww_block_type_of(block), block};
    if (named.type)
        set_property(&named, ww_name_of(property), ww_name_of(value));
    return named.block;
}

ww_block_range ww_block_states(ww_block block) {
    const ww_block_type *type = ww_block_type_of(block);
    if (!type)
        return (ww_block_range){block, block};
    bool is_last = type == &ww_block_types[WW_TYPE_COUNT - 1];
    return (ww_block_range){type->first,
                            (ww_block)((is_last ? WW_STATE_COUNT : type[1].first) - 1)};
}

ww_block ww_block_default(ww_block block) {
    const ww_block_type *type = ww_block_type_of(block);
    return type ? type->usual : block;
}
