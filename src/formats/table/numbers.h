/* The numbers of a cost table, as they are written in different countries. */
#ifndef WW_FORMATS_TABLE_NUMBERS_H
#define WW_FORMATS_TABLE_NUMBERS_H

#include "text/scan.h"

/* What a table's cells tell of its points and commas. Start from zeroes. */
typedef struct ww_mark_survey {
    bool decimal_point, decimal_comma; /* a cell can be read in no other way */
    ww_span unsure;                    /* the first cell like "1,250" */
    size_t unsure_line;
} ww_mark_survey;

void ww_survey_cell(ww_mark_survey *survey, ww_span cell, size_t line);

/* Sets `grouping` to the mark that parts thousands, or to 0 where none does. Fails if the cells
 * leave that open. */
ww_status ww_choose_grouping(const ww_mark_survey *survey, char *grouping, ww_error *error);

/* Reads a cell that may have blanks, quotes, a decimal comma, or a word for a wall. */
bool ww_parse_dressed_cost(ww_span cell, char grouping, double *cost);

/* The same for a bare cell, which must be a cost that a grid can hold. The message has no place. */
ww_status ww_parse_cost(ww_span cell, char grouping, double *cost, ww_error *error);

#endif
