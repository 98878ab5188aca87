#include "commands/level_summary.h"

#include <inttypes.h>

#include "common/output.h"

/* The sets of doors in the order of their letters, with the empty set last. */
static unsigned set_at(int place) {
    for (unsigned doors = 1; doors < WW_DOOR_SETS; doors++)
        if (ww_doors_letter(doors) == 'A' + place)
            return doors;
    return 0;
}

static double share_of(unsigned doors, const int64_t rooms_naming[WW_DOOR_SETS]) {
    int64_t rooms = 0;
    for (int set = 0; set < WW_DOOR_SETS; set++)
        rooms += rooms_naming[set];
    return (double)rooms_naming[doors] / (double)rooms;
}

void put_door_shares(json_writer *json, const int64_t rooms_naming[WW_DOOR_SETS]) {
    put_object(json, "doors");
    for (int place = 0; place < WW_DOOR_SETS; place++) {
        unsigned doors = set_at(place);
        put_object(json, ww_doors_name(doors));
        put_character(json, "letter", (uint32_t)ww_doors_letter(doors));
        put_integer(json, "rooms", rooms_naming[doors]);
        put_number(json, "share", share_of(doors, rooms_naming));
        end_object(json);
    }
    end_object(json);
}

void print_door_shares(ww_printer *out, const int64_t rooms_naming[WW_DOOR_SETS]) {
    ww_print(out, "\nLetter  Doors      Rooms   Share\n");
    for (int place = 0; place < WW_DOOR_SETS; place++) {
        unsigned doors = set_at(place);
        if (rooms_naming[doors])
            ww_printf(out, "%-8c%-5s %10" PRId64 " %6.1f%%\n", ww_doors_letter(doors),
                      ww_doors_name(doors), rooms_naming[doors],
                      100 * share_of(doors, rooms_naming));
    }
}

void put_level_summary(json_writer *json, const ww_level_summary *summary) {
    put_integer(json, "parts", summary->parts);
    put_integer(json, "passages", summary->passages);
    put_integer(json, "loops", summary->loops);
    put_integer(json, "dead_ends", summary->dead_ends);
    put_integer(json, "doors_off_map", summary->doors_off_map);
    if (summary->route_moves < 0)
        put_null(json, "route_length");
    else
        put_integer(json, "route_length", summary->route_moves);
    put_door_shares(json, summary->rooms_naming);
}

void print_level_summary(ww_printer *out, const ww_level_summary *summary) {
    if (summary->route_moves < 0)
        ww_print(out, "Route      none\n");
    else
        ww_printf(out, "Route      %" PRId64 " move%s\n", summary->route_moves,
                  plural(summary->route_moves));
    ww_printf(out,
              "Parts      %" PRId64 "\nPassages   %" PRId64 "\nLoops      %" PRId64
              "\nDead ends  %" PRId64 "\n",
              summary->parts, summary->passages, summary->loops, summary->dead_ends);
    if (summary->doors_off_map)
        ww_printf(out, "Off map    %" PRId64 " door%s\n", summary->doors_off_map,
                  plural(summary->doors_off_map));
    print_door_shares(out, summary->rooms_naming);
}
