#include "voxel/world/warnings.h"

#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"
#include "wendway/internal/world_tools.h"

enum { MOST_WARNINGS = 1000 };

/* Distinct strings, numbered in order of arrival and chained by hash. */
typedef struct string_set {
    WW_LIST(struct string_entry {
        char *text;
        uint16_t next; /* its number plus 1, or 0; likewise `chains` */
    })
    entries;
    uint16_t chains[1024];
} string_set;

struct ww_world_warnings {
    atomic_bool locked; /* held for a few instructions, and seldom */
    string_set foreign, warnings;
    size_t warnings_taken;
    void (*warn)(void *user, const char *message);
    void *warn_user;
};

static void lock(ww_world_warnings *messages) {
    while (atomic_exchange_explicit(&messages->locked, true, memory_order_acquire))
        continue;
}

static void unlock(ww_world_warnings *messages) {
    atomic_store_explicit(&messages->locked, false, memory_order_release);
}

/* The number of `text`, which is added if new; `most` if the set is full; -1 without memory. */
static int intern(const ww_allocator *allocator, string_set *set, const char *text, int most) {
    uint32_t hash = 0;
    size_t size = strlen(text) + 1;
    for (size_t i = 0; i < size; i++)
        hash = (hash + (uint8_t)text[i]) * 0x9e3779b1u;
    uint16_t *chain = &set->chains[hash >> 22];
    for (int link = *chain; link; link = set->entries.items[link - 1].next)
        if (strcmp(set->entries.items[link - 1].text, text) == 0)
            return link - 1;
    if (set->entries.count == (size_t)most)
        return most;
    char *copy = ww_allocate(allocator, size, 1);
    if (!copy || !WW_APPEND(allocator, &set->entries, (struct string_entry){copy, *chain})) {
        ww_release(allocator, copy);
        return -1;
    }
    memcpy(copy, text, size);
    *chain = (uint16_t)set->entries.count;
    return *chain - 1;
}

static void release_set(const ww_allocator *allocator, string_set *set) {
    for (size_t i = 0; i < set->entries.count; i++)
        ww_release(allocator, set->entries.items[i].text);
    ww_release(allocator, set->entries.items);
}

ww_world_warnings *ww_warnings_create(const ww_allocator *allocator) {
    return ww_allocate_zeroed(allocator, 1, sizeof(ww_world_warnings));
}

void ww_warnings_destroy(const ww_allocator *allocator, ww_world_warnings *messages) {
    if (!messages)
        return;
    release_set(allocator, &messages->foreign);
    release_set(allocator, &messages->warnings);
    ww_release(allocator, messages);
}

static void deliver_warnings(const ww_world *world) {
    ww_error warning;
    while (world->messages->warn && ww_world_take_warning(world, &warning))
        world->messages->warn(world->messages->warn_user, warning.message);
}

void ww_world_on_warning(ww_world *world, void (*warn)(void *user, const char *message),
                         void *user) {
    world->messages->warn = warn;
    world->messages->warn_user = user;
    deliver_warnings(world);
}

void ww_world_warn(const ww_world *world, const ww_error *warning) {
    const ww_allocator *allocator = &world->host.allocator;
    string_set *warnings = &world->messages->warnings;
    lock(world->messages);
    if (intern(allocator, warnings, warning->message, MOST_WARNINGS) == MOST_WARNINGS)
        intern(allocator, warnings, "further warnings are left out", MOST_WARNINGS + 1);
    unlock(world->messages);
    deliver_warnings(world);
}

bool ww_world_take_warning(const ww_world *world, ww_error *warning) {
    ww_world_warnings *messages = world->messages;
    lock(messages);
    bool any = messages->warnings_taken < messages->warnings.entries.count;
    if (any)
        ww_error_set(warning, WW_BAD_DATA, "%s",
                     messages->warnings.entries.items[messages->warnings_taken++].text);
    unlock(messages);
    return any;
}

/* In lower case, with a namespace, and in ASCII that is safe to show. */
static void tidy_name(ww_name name, char tidy[WW_BLOCK_TEXT_SIZE]) {
    size_t size = memchr(name.text, ':', name.size)
                      ? 0
                      : (size_t)snprintf(tidy, WW_BLOCK_TEXT_SIZE, "minecraft:");
    for (size_t i = 0; i < name.size && size + 1 < WW_BLOCK_TEXT_SIZE; i++) {
        char letter = name.text[i];
        if (letter >= 'A' && letter <= 'Z')
            letter += 'a' - 'A';
        tidy[size++] = letter > ' ' && letter <= '~' && letter != '[' ? letter : '?';
    }
    tidy[size] = 0;
}

ww_status ww_world_foreign_block(const ww_world *world, ww_name name, ww_block *block,
                                 ww_error *error) {
    char tidy[WW_BLOCK_TEXT_SIZE];
    tidy_name(name, tidy);
    string_set *foreign = &world->messages->foreign;
    lock(world->messages);
    size_t known = foreign->entries.count;
    int number = intern(&world->host.allocator, foreign, tidy, WW_WORLD_MAX_FOREIGN);
    unlock(world->messages);
    if (number < 0)
        return ww_fail_memory(error);
    if ((size_t)number == known) {
        ww_error warning;
        ww_error_set(&warning, WW_BAD_DATA, "unknown block %s is taken as a solid cube", tidy);
        ww_world_warn(world, &warning);
    }
    *block = (ww_block)(WW_BLOCK_FOREIGN + number);
    return WW_OK;
}

ww_status ww_world_block_from_text(const ww_world *world, ww_name text, int32_t data_version,
                                   ww_block *block, ww_error *error) {
    ww_name name;
    if (ww_block_from_text(text, data_version, block, &name))
        return WW_OK;
    return ww_world_foreign_block(world, name, block, error);
}

ww_status ww_world_parse_block(const ww_world *world, const char *text, ww_block *block,
                               ww_error *error) {
    if (!*text)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "a block's name is empty");
    *block = WW_BLOCK_UNKNOWN;
    if (strcmp(text, ww_block_name(WW_BLOCK_UNKNOWN)) == 0)
        return WW_OK;
    ww_error warning;
    if (ww_check_block_properties(text, &warning) != WW_OK)
        ww_world_warn(world, &warning);
    return ww_world_block_from_text(world, ww_name_of(text), 0, block, error);
}

void ww_world_block_text(const ww_world *world, ww_block block, char text[WW_BLOCK_TEXT_SIZE]) {
    ww_block_text(block, text);
    if (block < WW_BLOCK_FOREIGN)
        return;
    const string_set *foreign = &world->messages->foreign;
    size_t number = block - WW_BLOCK_FOREIGN;
    lock(world->messages);
    if (number < foreign->entries.count)
        snprintf(text, WW_BLOCK_TEXT_SIZE, "%s", foreign->entries.items[number].text);
    unlock(world->messages);
}

void ww_world_block_name(const ww_world *world, ww_block block, char name[WW_BLOCK_TEXT_SIZE]) {
    ww_world_block_text(world, block, name);
    name[strcspn(name, "[")] = 0;
}
