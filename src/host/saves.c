/* Files are read and never mapped: the game may cut one short at any time. */
#include "host/saves.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/services.h"
#include "formats/minecraft/regions.h"
#include "wendway/files.h"
#include "wendway/internal/map_tools.h"

/* A thread that finds `busy` set does without the file that is kept open. */
typedef struct disk_folder {
    ww_allocator allocator;
    int descriptor;
    atomic_bool busy;
    int kept; /* the file last read, or negative */
    char kept_path[WW_PATH_SIZE];
} disk_folder;

static ww_status fail_system(const char *path, ww_error *error) {
    return WW_FAIL(error, errno == ENOMEM ? WW_NO_MEMORY : WW_IO_FAILED, "%s: %s", path,
                   strerror(errno));
}

/* Leaves `descriptor` negative if nothing is there. Never waits, should the path be a pipe. */
static ww_status open_within(void *user, const char *path, int flags, int *descriptor,
                             ww_error *error) {
    *descriptor = openat(((const disk_folder *)user)->descriptor, *path ? path : ".",
                         O_RDONLY | O_CLOEXEC | O_NONBLOCK | flags);
    return *descriptor >= 0 || errno == ENOENT || errno == ENOTDIR ? WW_OK
                                                                   : fail_system(path, error);
}

static ww_status list_names(void *user, const char *path, ww_sink names, ww_error *error) {
    int descriptor = -1;
    WW_TRY(open_within(user, path, O_DIRECTORY, &descriptor, error));
    if (descriptor < 0)
        return WW_OK;
    DIR *folder = fdopendir(descriptor);
    if (!folder) {
        close(descriptor);
        return ww_fail_memory(error);
    }
    bool written = true;
    for (const struct dirent *entry; written && (entry = readdir(folder));)
        written = names.write(names.user, entry->d_name, strlen(entry->d_name) + 1);
    closedir(folder);
    return written ? WW_OK : ww_fail_memory(error);
}

static void close_if_open(int descriptor) {
    if (descriptor >= 0)
        close(descriptor);
}

/* Opens the file unless `descriptor` is open already. */
static ww_status read_through(int *descriptor, void *user, const char *path, uint64_t offset,
                              void *bytes, size_t *size, ww_error *error) {
    if (*descriptor < 0)
        WW_TRY(open_within(user, path, 0, descriptor, error));
    size_t done = 0;
    ssize_t got = *descriptor >= 0;
    while (got > 0 && done < *size) {
        got = pread(*descriptor, (char *)bytes + done, *size - done, (off_t)(offset + done));
        done += got > 0 ? (size_t)got : 0;
    }
    *size = done;
    return got < 0 ? fail_system(path, error) : WW_OK;
}

static ww_status read_part(void *user, const char *path, uint64_t offset, void *bytes, size_t *size,
                           ww_error *error) {
    disk_folder *folder = user;
    if (atomic_exchange(&folder->busy, true)) {
        int descriptor = -1;
        ww_status status = read_through(&descriptor, user, path, offset, bytes, size, error);
        close_if_open(descriptor);
        return status;
    }
    if (strcmp(folder->kept_path, path) != 0) {
        close_if_open(folder->kept);
        folder->kept = -1;
        snprintf(folder->kept_path, sizeof folder->kept_path, "%s", path);
    }
    ww_status status = read_through(&folder->kept, user, path, offset, bytes, size, error);
    folder->busy = false;
    return status;
}

static void close_folder(void *user) {
    disk_folder *folder = user;
    ww_allocator allocator = folder->allocator;
    close_if_open(folder->kept);
    close_if_open(folder->descriptor);
    ww_release(&allocator, folder);
}

static ww_status open_folder(const ww_host *host, const char *path, ww_folder *folder,
                             ww_error *error) {
    ww_allocator allocator = ww_host_copy(host).allocator;
    disk_folder *disk = ww_allocate_zeroed(&allocator, 1, sizeof *disk);
    if (!disk)
        return ww_fail_memory(error);
    disk->allocator = allocator;
    disk->kept = -1;
    disk->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    if (disk->descriptor < 0) {
        ww_error_set(error, WW_IO_FAILED, "%s", strerror(errno));
        close_folder(disk);
        return WW_IO_FAILED;
    }
    *folder = (ww_folder){list_names, read_part, close_folder, disk};
    return WW_OK;
}

static bool is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static const char *last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_level_file(const char *path) {
    return strcmp(last_name(path), "level.dat") == 0;
}

bool ww_path_is_save(const char *path) {
    const char *extension = strrchr(path, '.');
    return is_folder(path) || is_level_file(path) || (extension && strcmp(extension, ".mca") == 0);
}

/* `real` is a full path, and is cut at its last slash if it leads to a file. */
static ww_status open_save(const ww_host *host, char *real, const char *dimension, ww_world **world,
                           ww_error *error) {
    const char *file = is_folder(real) ? NULL : last_name(real);
    if (file)
        *strrchr(real, '/') = 0;
    ww_folder folder;
    WW_TRY(open_folder(host, *real ? real : "/", &folder, error));
    if (file && !is_level_file(file))
        return ww_world_from_region(host, &folder, file, world, error);
    return ww_world_from_folder(host, &folder, last_name(real), dimension, world, error);
}

ww_status ww_world_open(const ww_host *host, const char *path, const char *dimension,
                        ww_world **world, ww_error *error) {
    ww_status status = WW_OK;
    if (ww_path_is_save(path)) {
        char real[PATH_MAX];
        if (!realpath(path, real))
            return fail_system(path, error);
        status = open_save(host, real, dimension, world, error);
    } else {
        ww_buffer file = {.allocator = ww_host_copy(host).allocator};
        WW_TRY(ww_file_read(path, &file, error));
        status = ww_world_read(host, file.bytes, file.size, world, error);
        ww_buffer_release(&file);
    }
    if (status != WW_OK)
        ww_error_prefix(error, "%s", path);
    return status;
}
