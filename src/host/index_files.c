/* Loading an index from a file. It is read, not mapped: another program may cut it short. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "formats/index_file.h"
#include "wendway/files.h"
#include "wendway/internal/map_tools.h"
#include "wendway/prepare.h"

static bool read_from_file(void *file, void *bytes, size_t size) {
    return fread(bytes, 1, size, file) == size;
}

/* For what tells no size beforehand, such as a pipe, and to name why a file does not open. */
static ww_status read_whole(ww_grid *grid, const char *path, ww_error *error) {
    ww_buffer file = {0};
    WW_TRY(ww_file_read(path, &file, error));
    ww_status status = ww_grid_load_index(grid, file.bytes, file.size, error);
    ww_buffer_release(&file);
    if (status != WW_OK)
        ww_error_prefix(error, "%.300s", path);
    return status;
}

ww_status ww_grid_open_index(ww_grid *grid, const char *path, ww_error *error) {
    struct stat facts;
    bool is_plain = strcmp(path, "-") != 0 && stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
    FILE *file = is_plain ? fopen(path, "rbe") : NULL;
    if (!file)
        return read_whole(grid, path, error);
    size_t size = fstat(fileno(file), &facts) == 0 ? (size_t)facts.st_size : 0;
    ww_status status =
        ww_grid_read_index(grid, &(ww_index_source){size, read_from_file, file}, error);
    fclose(file);
    if (status != WW_OK)
        ww_error_prefix(error, "%.300s", path);
    return status;
}
