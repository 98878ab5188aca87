/* Using a ww_folder, and one that lies in memory. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/services.h"
#include "formats/minecraft/regions.h"

ww_status ww_folder_names(const ww_folder *folder, const char *path, ww_buffer *names,
                          ww_error *error) {
    ww_sink sink = ww_buffer_sink(names);
    ww_status status = folder->list(folder->user, path, sink, error);
    if (status != WW_OK)
        ww_buffer_release(names);
    return status;
}

ww_status ww_folder_read_all(const ww_folder *folder, const char *path, ww_buffer *contents,
                             ww_error *error) {
    for (contents->size = 0; contents->size <= WW_CHUNK_MAX_BYTES;) {
        if (contents->size == contents->capacity &&
            !ww_grow(&contents->allocator, &contents->bytes, &contents->capacity,
                     contents->size + WW_SECTOR, 1))
            return ww_fail_memory(error);
        size_t size = contents->capacity - contents->size;
        WW_TRY(folder->read(folder->user, path, contents->size, contents->bytes + contents->size,
                            &size, error));
        contents->size += size;
        if (contents->size < contents->capacity)
            return WW_OK;
    }
    return WW_FAIL(error, WW_TOO_LARGE, "%s is larger than %d MiB", path, WW_CHUNK_MAX_BYTES >> 20);
}

/* One block of memory: the paths and bytes follow the files. */
typedef struct memory_folder {
    ww_allocator allocator;
    size_t count;
    ww_memory_file files[];
} memory_folder;

static ww_status list_memory(void *user, const char *path, ww_sink names, ww_error *error) {
    const memory_folder *folder = user;
    size_t size = strlen(path);
    for (size_t i = 0; i < folder->count; i++) {
        const char *name = folder->files[i].path;
        if (strncmp(name, path, size) == 0 &&
            !(names.write(names.user, name + size, strcspn(name + size, "/")) &&
              names.write(names.user, "", 1)))
            return ww_fail_memory(error);
    }
    return WW_OK;
}

static ww_status read_memory(void *user, const char *path, uint64_t offset, void *bytes,
                             size_t *size, ww_error *error) {
    (void)error;
    const memory_folder *folder = user;
    for (const ww_memory_file *file = folder->files; file < folder->files + folder->count; file++)
        if (offset < file->size && strcmp(file->path, path) == 0) {
            *size = WW_MIN(*size, file->size - (size_t)offset);
            memcpy(bytes, (const uint8_t *)file->bytes + offset, *size);
            return WW_OK;
        }
    *size = 0;
    return WW_OK;
}

static void release_memory(void *user) {
    ww_allocator allocator = ((memory_folder *)user)->allocator;
    ww_release(&allocator, user);
}

static const void *keep(char **spare, const void *bytes, size_t size) {
    const void *copy = size ? memcpy(*spare, bytes, size) : *spare;
    *spare += size;
    return copy;
}

ww_status ww_folder_from_memory(const ww_host *host, const ww_memory_file *files, size_t count,
                                ww_folder *folder, ww_error *error) {
    ww_allocator allocator = ww_host_copy(host).allocator;
    uint64_t size = sizeof(memory_folder);
    for (size_t i = 0; i < count; i++)
        size += sizeof *files + strlen(files[i].path) + 1 + (uint64_t)files[i].size;
    memory_folder *made = size <= PTRDIFF_MAX ? ww_allocate(&allocator, (size_t)size, 1) : NULL;
    if (!made)
        return ww_fail_memory(error);
    made->allocator = allocator;
    made->count = count;
    char *spare = (char *)(made->files + count);
    for (size_t i = 0; i < count; i++) {
        made->files[i].path = keep(&spare, files[i].path, strlen(files[i].path) + 1);
        made->files[i].bytes = keep(&spare, files[i].bytes, files[i].size);
        made->files[i].size = files[i].size;
    }
    *folder = (ww_folder){list_memory, read_memory, release_memory, made};
    return WW_OK;
}
