/* The text of a quest. */
#ifndef WW_FORMATS_QUEST_TEXT_H
#define WW_FORMATS_QUEST_TEXT_H

#include "formats/format.h"
#include "wendway/quest.h"

extern const ww_format ww_quest_format;

/* Whether the bytes are meant to be a quest, sound or not. */
bool ww_looks_like_quest(ww_span bytes);

/* As ww_quest_read, with warnings for the options' listener. */
ww_status ww_parse_quest(const ww_host *host, ww_span text, const ww_read_options *options,
                         ww_quest **quest, ww_error *error);

void ww_quest_print(const ww_quest *quest, ww_printer *out);

#endif
