/* Files that people take for maps, so that a refusal can name the real cause. */
#include <string.h>

#include "formats/format.h"
#include "text/cells.h"

enum { SEARCHED_BYTES = 4096 };

#define IMAGE(kind) "this is " kind " image; save it as PNG or JPEG"
#define RECIPE "; the manual's page of map formats shows how to export it as a table"
#define SIGNATURE(bytes) bytes, sizeof(bytes) - 1

/* A `word` must occur near the beginning or the end. */
static const struct {
    const char *start;
    size_t size;
    const char *word, *advice;
} kinds[] = {
    {SIGNATURE("<"), "<map ", "this is a Tiled map" RECIPE},
    {SIGNATURE("{"), "\"tiledversion\"", "this is a Tiled map" RECIPE},
    {SIGNATURE("{"), "\"tilewidth\"", "this is a Tiled map" RECIPE},
    {SIGNATURE("{"), "LDtk", "this is an LDtk project" RECIPE},
    {SIGNATURE("<"), "<svg", IMAGE("an SVG")},
    {SIGNATURE("<"), "<?xml", "this is XML, not a map"},
    {SIGNATURE("<"), "<html", "this is a web page, not a map"},
    {SIGNATURE("PK\3\4"), "", "this is a zip archive or a workbook; unpack it, or save it as CSV"},
    {SIGNATURE("II*\0"), "",
     "this is a TIFF image; save a maze as PNG, and GeoTIFF as an Esri grid"},
    {SIGNATURE("MM\0*"), "",
     "this is a TIFF image; save a maze as PNG, and GeoTIFF as an Esri grid"},
    {SIGNATURE("GIF8"), "", IMAGE("a GIF")},
    {SIGNATURE("RIFF"), "WEBP", IMAGE("a WebP")},
    {SIGNATURE("%PDF-"), "", "this is a PDF document; save the maze as PNG"},
    {SIGNATURE("\x93NUMPY"), "",
     "this is a NumPy array; give it to Grid in Python, or save it as CSV"},
    {SIGNATURE("\xff\xfe"), "", "save the text as UTF-8, not UTF-16"},
    {SIGNATURE("\xfe\xff"), "", "save the text as UTF-8, not UTF-16"},
    {SIGNATURE("version https://git-lfs"), "",
     "this only points to a file in Git LFS; run git lfs pull"},
};

static bool holds(ww_span text, const char *word) {
    for (size_t size = strlen(word); text.size >= size; text = ww_span_after(text, 1))
        if (memcmp(text.at, word, size) == 0)
            return true;
    return false;
}

const char *ww_unsupported_file_reason(ww_span bytes) {
    if (bytes.size > 2 && memcmp(bytes.at, "BM", 2) == 0 && !ww_looks_like_text(bytes))
        return IMAGE("a BMP");
    bytes = ww_strip(ww_lines_of(bytes).rest, " \r\n", "");
    size_t searched = WW_MIN(bytes.size, SEARCHED_BYTES);
    for (size_t i = 0; i < WW_COUNT(kinds); i++)
        if (bytes.size >= kinds[i].size && memcmp(bytes.at, kinds[i].start, kinds[i].size) == 0 &&
            (holds((ww_span){bytes.at, searched}, kinds[i].word) ||
             holds(ww_span_after(bytes, bytes.size - searched), kinds[i].word)))
            return kinds[i].advice;
    return NULL;
}
