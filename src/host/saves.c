/* A file is opened for each read and never mapped: the game may cut or replace it at any time. */
#include "host/saves.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/services.h"
#include "formats/minecraft/regions.h"
#include "wendway/files.h"

/* The folder's descriptor travels as the `user` pointer itself. */
typedef union folder_handle {
    void *user;
    int descriptor;
} folder_handle;

static ww_status fail_system(const char *path, ww_error *error) {
    return WW_FAIL(error, errno == ENOMEM ? WW_NO_MEMORY : WW_IO_FAILED, "%s: %s", path,
                   strerror(errno));
}

/* Leaves `descriptor` negative if nothing is there. Never waits, should the path be a pipe. */
static ww_status open_within(void *user, const char *path, int flags, int *descriptor,
                             ww_error *error) {
    *descriptor = openat((folder_handle){user}.descriptor, *path ? path : ".",
                         O_RDONLY | O_CLOEXEC | O_NONBLOCK | flags);
    return *descriptor >= 0 || errno == ENOENT || errno == ENOTDIR ? WW_OK
                                                                   : fail_system(path, error);
}

static ww_status list_names(void *user, const char *path, const ww_sink *names, ww_error *error) {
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
        written = names->write(names->user, entry->d_name, strlen(entry->d_name) + 1);
    closedir(folder);
    return written ? WW_OK : ww_fail_memory(error);
}

static ww_status read_part(void *user, const char *path, uint64_t offset, void *bytes, size_t *size,
                           ww_error *error) {
    int descriptor = -1;
    WW_TRY(open_within(user, path, 0, &descriptor, error));
    size_t done = 0;
    ssize_t got = descriptor >= 0;
    while (got > 0 && done < *size) {
        got = pread(descriptor, (char *)bytes + done, *size - done, (off_t)(offset + done));
        done += got > 0 ? (size_t)got : 0;
    }
    ww_status status = got < 0 ? fail_system(path, error) : WW_OK;
    if (descriptor >= 0)
        close(descriptor);
    *size = done;
    return status;
}

static void close_folder(void *user) {
    close((folder_handle){user}.descriptor);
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
    folder_handle handle = {NULL};
    handle.descriptor = open(*real ? real : "/", O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    if (handle.descriptor < 0)
        return WW_FAIL(error, WW_IO_FAILED, "%s", strerror(errno));
    ww_folder folder = {list_names, read_part, close_folder, handle.user};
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
        ww_folder here = {.read = read_part, .user = (folder_handle){.descriptor = AT_FDCWD}.user};
        status = ww_folder_read_all(&here, path, &file, error);
        if (status == WW_OK)
            status = ww_world_read(host, file.bytes, file.size, world, error);
        ww_buffer_release(&file);
    }
    if (status != WW_OK)
        ww_error_prefix(error, "%s", path);
    return status;
}
