/* A quest as a map. */
#include <string.h>

#include "formats/quest/text.h"
#include "map/symbol_table.h"
#include "tour/quest/quest.h"
#include "wendway/internal/map_tools.h"
#include "wendway/map_tour.h"

/* Gives a map that has its quest the rest of what a map has. */
static ww_status spell_out(ww_map *map, const char *legend, ww_error *error) {
    const ww_quest *quest = map->quest;
    WW_TRY(ww_symbol_table_create(map, error));
    ww_symbol_table *symbol_table = map->symbol_table;
    for (int letter = '0'; letter <= 'Z'; letter++)
        if (ww_letter_cost((char)letter) >= 0)
            symbol_table->costs[letter] = ww_letter_cost((char)letter);
    WW_TRY(ww_apply_legend(symbol_table, legend, error));
    symbol_table->wall = 'N';
    symbol_table->floor = 'C';
    symbol_table->start = (uint8_t)quest->letters[0];
    symbol_table->goal = 'D';
    ww_describe_walls(map, NULL);

    WW_TRY(ww_allocate_symbols(map, quest->summary.width, quest->summary.height, error));
    memcpy(symbol_table->symbols, quest->letters, ww_quest_cells(quest));
    WW_TRY(
        ww_build_grid_from_symbols(map, quest->summary.width, quest->summary.height, false, error));
    WW_TRY(ww_map_set_start(map, (ww_point){0, 0}, error));
    return ww_map_add_goal(map, quest->summary.dragon, error);
}

ww_status ww_map_from_quest(const ww_host *host, ww_quest *quest, ww_map **map, ww_error *error) {
    ww_status status = ww_map_create(host, "quest", map, error);
    if (status != WW_OK) {
        ww_quest_destroy(quest);
        return status;
    }
    (*map)->quest = quest;
    status = spell_out(*map, NULL, error);
    if (status != WW_OK) {
        ww_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

ww_status ww_map_set_letter(ww_map *map, ww_point cell, char letter, ww_error *error) {
    if (!map->quest)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "the map is not a quest");
    WW_TRY(ww_map_check_point(map, cell, "the cell", error));
    const char *letters = map->quest->letters;
    ww_point dragon = map->quest->summary.dragon;
    size_t index = (size_t)cell.y * map->width + cell.x,
           lair = (size_t)dragon.y * map->width + dragon.x;
    char before = letters[index];
    WW_TRY(ww_quest_set_letter(map->quest, cell, letter, error));

    ww_symbol_table *symbol_table = map->symbol_table;
    ww_status status =
        ww_grid_set_cost(map->grid, cell, symbol_table->costs[(uint8_t)letter], error);
    if (status != WW_OK) {
        ww_quest_set_letter(map->quest, dragon, 'D', NULL);
        ww_quest_set_letter(map->quest, cell, before, NULL);
        return status;
    }
    if (symbol_table->symbols) {
        symbol_table->symbols[index] = (uint8_t)letter;
        symbol_table->symbols[lair] = (uint8_t)letters[lair];
    }
    symbol_table->start = (uint8_t)letters[0];
    ww_map_clear_goals(map);
    return ww_map_add_goal(map, map->quest->summary.dragon, error);
}

static ww_status read_quest(ww_span bytes, const ww_read_options *options, ww_map *map,
                            ww_error *error) {
    WW_TRY(ww_parse_quest(&map->host, bytes, options, &map->quest, error));
    return spell_out(map, options->costs, error);
}

static ww_status write_quest(const ww_map *map, ww_printer *out, ww_error *error) {
    if (!map->quest)
        return WW_FAIL(error, WW_BAD_ARGUMENT, "only a quest can be written as one");
    ww_quest_print(map->quest, out);
    return WW_OK;
}

const ww_format ww_quest_format = {
    .name = "quest",
    .has_legend = true,
    .sniff = ww_looks_like_quest,
    .read = read_quest,
    .write = write_quest,
};
