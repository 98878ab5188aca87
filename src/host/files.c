/* Reading whole files, and writing them whole or not at all. */
#include "wendway/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"
#include "wendway/internal/map_tools.h"

static ww_status fail_file(const char *verb, const char *path, int number, ww_error *error) {
    return WW_FAIL(error, WW_IO_FAILED, "cannot %s %.300s: %s", verb, path, strerror(number));
}

static ww_status read_to_end(int file, const char *name, ww_buffer *contents, ww_error *error) {
    struct stat facts;
    uint64_t expected = fstat(file, &facts) == 0 && S_ISREG(facts.st_mode) ? facts.st_size : 0;
    /* One byte more than expected, so that the end is seen without growing. */
    for (uint64_t needed = contents->size + expected + 1;; needed = contents->size + 1) {
        if (needed > WW_FILE_MAX_SIZE + (uint64_t)1)
            return WW_FAIL(error, WW_TOO_LARGE, "%.300s is larger than the limit of 2 GiB", name);
        if (needed > contents->capacity && !ww_grow(&contents->allocator, (void *)&contents->bytes,
                                                    &contents->capacity, needed, 1))
            return ww_fail_memory(error);
        size_t room = WW_MIN(contents->capacity - contents->size, (size_t)1 << 26);
        ssize_t got = read(file, contents->bytes + contents->size, room);
        if (got <= 0)
            return got ? fail_file("read", name, errno, error) : WW_OK;
        contents->size += (size_t)got;
    }
}

ww_status ww_file_read(const char *path, ww_buffer *contents, ww_error *error) {
    bool is_piped = strcmp(path, "-") == 0;
    int file = is_piped ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    ww_status status = file < 0
                           ? fail_file("open", path, errno, error)
                           : read_to_end(file, is_piped ? "standard input" : path, contents, error);
    if (file >= 0 && !is_piped)
        close(file);
    if (status != WW_OK)
        ww_buffer_release(contents);
    return status;
}

typedef struct output {
    const char *path; /* as the caller named it */
    ww_file_writer *writer;
    void *user;
    FILE *stream;
    bool replaces; /* an older file */
    int failure;   /* an errno */
} output;

static bool write_bytes(void *user, const void *bytes, size_t size) {
    output *out = user;
    if (size && fwrite(bytes, 1, size, out->stream) != size)
        out->failure = errno;
    return !out->failure;
}

/* The new bytes reach the disk before an older file is given up for them. A new file has nothing to
 * lose, and is spared the wait. Some file systems cannot be asked. */
static bool settle(const output *out) {
    return fflush(out->stream) == 0 && (!out->replaces || fsync(fileno(out->stream)) == 0 ||
                                        errno == EINVAL || errno == ENOTSUP);
}

/* Closes `file`. */
static ww_status fill(output *out, int file, ww_error *error) {
    out->stream = fdopen(file, "wb");
    if (!out->stream) {
        close(file);
        return ww_fail_memory(error);
    }
    ww_status status = out->writer(out->user, (ww_sink){write_bytes, out}, error);
    if (status == WW_OK && !settle(out))
        out->failure = errno;
    if (fclose(out->stream) != 0 && status == WW_OK && !out->failure)
        out->failure = errno;
    return out->failure ? fail_file("write", out->path, out->failure, error) : status;
}

/* With its last slash. */
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* Creates a file beside `target`, so that renaming it is atomic. */
static int create_temporary(const char *target, mode_t mode, char *name, size_t name_size) {
    for (unsigned attempt = 0;; attempt++) {
        snprintf(name, name_size, "%.*s.wendway-%ld-%u.tmp", folder_length(target), target,
                 (long)getpid(), attempt);
        int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file >= 0 || errno != EEXIST || attempt == 1000)
            return file;
    }
}

/* `older` describes the file that is there now, if any. */
static ww_status replace(output *out, const char *target, const struct stat *older,
                         ww_error *error) {
    char temporary[PATH_MAX + 64];
    int file = create_temporary(target, older ? 0600 : 0666, temporary, sizeof temporary);
    if (file < 0)
        return fail_file("write", out->path, errno, error);
    out->replaces = older != NULL;
    if (older)
        (void)fchmod(file, older->st_mode & 0777); /* some file systems have no permissions */
    ww_status status = fill(out, file, error);
    if (status == WW_OK && rename(temporary, target) != 0)
        status = fail_file("write", out->path, errno, error);
    if (status != WW_OK)
        unlink(temporary);
    return status;
}

/* Where `path` leads through symbolic links, whether or not a file is there yet. */
static bool follow_links(const char *path, char target[PATH_MAX]) {
    enum { MOST_LINKS = 40 };
    char link[PATH_MAX];
    ssize_t size = 0;
    bool fits = snprintf(target, PATH_MAX, "%s", path) < PATH_MAX;
    for (int i = 0; fits && i < MOST_LINKS && (size = readlink(target, link, sizeof link)) > 0;
         i++) {
        int kept = link[0] == '/' ? 0 : folder_length(target);
        fits = snprintf(target + kept, PATH_MAX - kept, "%.*s", (int)size, link) < PATH_MAX - kept;
    }
    return fits;
}

ww_status ww_file_write(const char *path, ww_file_writer *writer, void *user, ww_error *error) {
    output out = {.path = path, .writer = writer, .user = user};
    struct stat older;
    bool exists = stat(path, &older) == 0;
    if (!exists && errno != ENOENT)
        return fail_file("write", path, errno, error);
    if (exists && !S_ISREG(older.st_mode)) {
        int file = open(path, O_WRONLY | O_CLOEXEC);
        return file < 0 ? fail_file("write", path, errno, error) : fill(&out, file, error);
    }
    char target[PATH_MAX];
    if (!follow_links(path, target))
        return fail_file("write", path, ENAMETOOLONG, error);
    if (exists && access(target, W_OK) != 0)
        return fail_file("write", path, errno, error);
    return replace(&out, target, exists ? &older : NULL, error);
}
