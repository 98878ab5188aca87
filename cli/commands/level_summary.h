/* What `info` and `generate --stats` say about levels. */
#ifndef CLI_COMMANDS_LEVEL_SUMMARY_H
#define CLI_COMMANDS_LEVEL_SUMMARY_H

#include "common/json.h"
#include "wendway/level.h"

/* How many rooms name each set of doors, and what share they are. */
void put_door_shares(json_writer *json, const int64_t rooms_naming[WW_DOOR_SETS]);
void print_door_shares(ww_printer *out, const int64_t rooms_naming[WW_DOOR_SETS]);

void put_level_summary(json_writer *json, const ww_level_summary *summary);
void print_level_summary(ww_printer *out, const ww_level_summary *summary);

#endif
