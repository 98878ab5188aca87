/* Loading an index from a file. */
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "wendway/files.h"
#include "wendway/prepare.h"

/* Most of a load's time goes to touching fresh memory, and mapping the file saves half of that.
 * NULL for what cannot be mapped, such as a pipe. */
static void *map_file(const char *path, size_t *size) {
    struct stat facts;
    if (strcmp(path, "-") == 0 || stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return NULL;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    *size = fstat(file, &facts) == 0 ? (size_t)facts.st_size : 0;
    void *bytes = mmap(NULL, *size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    return bytes == MAP_FAILED ? NULL : bytes;
}

ww_status ww_grid_open_index(ww_grid *grid, const char *path, ww_error *error) {
    size_t size = 0;
    void *mapped = map_file(path, &size);
    ww_buffer read = {0};
    if (!mapped)
        WW_TRY(ww_file_read(path, &read, error));
    ww_status status =
        ww_grid_load_index(grid, mapped ? mapped : read.bytes, mapped ? size : read.size, error);
    if (mapped)
        munmap(mapped, size);
    ww_buffer_release(&read);
    if (status != WW_OK)
        ww_error_prefix(error, "%.300s", path);
    return status;
}
