/* Writes one file for the build:  write_manual wendway.1|wendway.bash|wendway.zsh|wendway.fish */
#include <stdio.h>
#include <string.h>

#include "manual/manual.h"

static const struct {
    const char *name;
    void (*print)(ww_printer *out);
} files[] = {
    {"wendway.1", print_man_page},
    {"wendway.bash", print_bash_completions},
    {"wendway.zsh", print_zsh_completions},
    {"wendway.fish", print_fish_completions},
};

static bool write_bytes(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

static bool write_file(const char *name, void (*print)(ww_printer *out)) {
    FILE *file = fopen(name, "w");
    if (!file)
        return false;
    ww_printer out = {.sink = {write_bytes, file}};
    print(&out);
    bool written = ww_printer_finish(&out, NULL) == WW_OK;
    return fclose(file) == 0 && written;
}

int main(int count, char **arguments) {
    for (size_t i = 0; count == 2 && i < sizeof files / sizeof *files; i++) {
        if (strcmp(arguments[1], files[i].name) != 0)
            continue;
        if (write_file(files[i].name, files[i].print))
            return 0;
        perror(files[i].name);
        return 1;
    }
    fputs("usage: write_manual wendway.1|wendway.bash|wendway.zsh|wendway.fish\n", stderr);
    return 1;
}
