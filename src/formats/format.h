/* What a file format provides, and what its reader may use. registry.c lists them all. */
#ifndef WW_FORMATS_FORMAT_H
#define WW_FORMATS_FORMAT_H

#include "base/error.h"
#include "map/map.h"
#include "text/scan.h"
#include "wendway/internal/printer.h"

struct ww_sheet;

/* Any function may be NULL. */
typedef struct ww_format {
    const char *name;
    const char *extension; /* such as ".map", where a file of that name is written in this format */
    bool has_legend;       /* the reader honours the `costs` option */
    bool has_headings;     /* and `header` and `index_column` */
    bool has_threshold;
    bool stands_for_path; /* its text may be given in place of a path */

    /* Whether the bytes are meant to be in this format. Say yes to a damaged file too, so that the
     * reader can name the fault. */
    bool (*sniff)(ww_span bytes);

    /* Fills in `map`, which is zero but for its format, host and 4 neighbours. After a failure the
     * caller destroys whatever the map holds. Messages start with the place, "line 3, column 7: ",
     * and the caller adds the file's name. */
    ww_status (*read)(ww_span bytes, const ww_read_options *options, ww_map *map, ww_error *error);

    /* In place of `read`, for rows of text that may have titles and notes around them. */
    ww_status (*read_sheet)(struct ww_sheet *sheet, ww_error *error);

    /* The caller finishes the printer. The map may be of any kind. */
    ww_status (*write)(const ww_map *map, ww_printer *out, ww_error *error);
} ww_format;

/* Tells the options' listener of something odd, after the file's name. */
void ww_warn(const ww_read_options *options, const char *format, ...) WW_PRINTF(2, 3);

/* Lines that a reader passes over, to be told of in one warning. Start from zero. */
typedef struct ww_skipped_lines {
    size_t first, last;
    ww_span text; /* of the first */
} ww_skipped_lines;

static inline void ww_skip_line(ww_skipped_lines *skipped, size_t number, ww_span text) {
    *skipped = skipped->first ? (ww_skipped_lines){skipped->first, number, skipped->text}
                              : (ww_skipped_lines){number, number, text};
}

/* Says nothing if there are none. `role` is what they were taken for, such as "title". */
void ww_warn_of_skipped(const ww_read_options *options, ww_skipped_lines skipped, const char *role);

/* Refuses an option that the format has no use for. */
ww_status ww_check_format_options(const ww_format *format, const ww_read_options *options,
                                  ww_error *error);

/* Why a file of a recognised kind cannot be read as a map, or NULL. */
const char *ww_unsupported_file_reason(ww_span bytes);

/* NULL if there is none. */
const ww_format *ww_format_named(const char *name);

#endif
