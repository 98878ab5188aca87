#include "voxel/moves/dig_rules.h"

#include "voxel/moves/spot.h"

static bool is_listed(const ww_cell *cells, size_t count, ww_cell cell) {
    for (size_t i = 0; i < count; i++)
        if (ww_same_cell(cells[i], cell))
            return true;
    return false;
}

static bool is_own(const ww_abilities *abilities, ww_cell cell) {
    return is_listed(abilities->own_blocks, abilities->own_block_count, cell);
}

uint32_t ww_dig_cost_at(const ww_dig_rules *rules, ww_cell cell, ww_block block, bool afloat) {
    uint32_t cost = ww_cached_block_cost(rules->block_costs, rules->abilities, block).dig_cost;
    if (cost == WW_FORBIDDEN ? is_own(rules->abilities, cell) : afloat)
        return ww_break_cost(rules->abilities, block, afloat);
    return cost;
}

/* ---- Natural blocks in a build ---- */

static ww_block_cost block_at(const ww_dig_rules *rules, ww_cursor *cursor, ww_cell cell) {
    return ww_cached_block_cost(rules->block_costs, rules->abilities,
                                ww_cursor_block(cursor, cell.x, cell.y, cell.z));
}

static bool is_upright_log(const ww_dig_rules *rules, ww_cursor *cursor, ww_cell cell) {
    ww_block_cost block = block_at(rules, cursor, cell);
    return block.material == WW_MATERIAL_LOG && (ww_traits(block.block) & WW_TRAIT_NATURAL);
}

/* No trunk is three logs wide. */
static bool is_in_log_wall(const ww_dig_rules *rules, ww_cursor *cursor, ww_cell cell) {
    for (int heading = 0; heading < 2; heading++)
        if (is_upright_log(rules, cursor, ww_cell_ahead(cell, heading, 1, 0)) &&
            is_upright_log(rules, cursor, ww_cell_ahead(cell, heading, -1, 0)))
            return true;
    return false;
}

/* Follows the trunk and its branches, depth first and never downward, to leaves that grew there. */
static bool reaches_leaves(const ww_dig_rules *rules, ww_cursor *cursor, ww_cell cell) {
    enum { MOST_LOGS = 256 };
    ww_cell seen[MOST_LOGS] = {cell};
    uint8_t stack[MOST_LOGS] = {0};
    for (size_t count = 1, depth = 1; depth;) {
        ww_cell log = seen[stack[--depth]];
        for (int i = 0; i < 18; i++) {
            ww_cell next = {log.x + i % 3 - 1, log.y + i / 9, log.z + i / 3 % 3 - 1};
            ww_material material = block_at(rules, cursor, next).material;
            if (material == WW_MATERIAL_LEAVES)
                return true;
            if (material == WW_MATERIAL_LOG && count < MOST_LOGS && !is_listed(seen, count, next)) {
                stack[depth++] = (uint8_t)count;
                seen[count++] = next;
            }
        }
    }
    return false;
}

static bool has_crafted_blocks_near(const ww_dig_rules *rules, ww_cursor *cursor, ww_cell cell) {
    enum { ENOUGH = 2 };
    ww_box box = ww_box_grown((ww_box){cell, cell}, WW_BUILD_RADIUS, WW_BUILD_RADIUS);
    if (!ww_may_hold_crafted_blocks(rules->block_costs, rules->abilities, cursor->world, box))
        return false;
    int count = 0;
    for (cell.z = box.min.z; cell.z <= box.max.z; cell.z++)
        for (cell.x = box.min.x; cell.x <= box.max.x; cell.x++)
            for (cell.y = box.min.y; cell.y <= box.max.y && count < ENOUGH; cell.y++)
                count += block_at(rules, cursor, cell).material == WW_MATERIAL_CRAFTED;
    return count == ENOUGH;
}

/* The six cells that share a face with one: by straight heading, then above and below. */
enum { ABOVE = WW_STRAIGHT_HEADINGS, BELOW, FACES };

static ww_cell across_face(ww_cell cell, int face) {
    return face < ABOVE ? ww_cell_ahead(cell, face, 1, 0)
                        : ww_cell_above(cell, face == ABOVE ? 1 : -1);
}

/* Whether the block is set between crafted ones, or is a wall, a roof or a wall's corner near some.
 */
static bool is_among_crafted_blocks(const ww_dig_rules *rules, ww_cursor *cursor, ww_cell cell) {
    bool open[FACES];
    int crafted = 0;
    for (int face = 0; face < FACES; face++) {
        ww_block_cost next = block_at(rules, cursor, across_face(cell, face));
        open[face] = !(ww_traits(next.block) & WW_TRAIT_SOLID);
        crafted += next.material == WW_MATERIAL_CRAFTED;
    }
    bool thin = (open[0] && open[2]) || (open[1] && open[3]) || (open[ABOVE] && open[BELOW]);
    bool corner = !open[ABOVE] && (open[0] || open[2]) && (open[1] || open[3]);
    return crafted >= 2 || ((thin || corner) && has_crafted_blocks_near(rules, cursor, cell));
}

static bool is_part_of_a_build(const ww_dig_rules *rules, ww_cursor *cursor, ww_cell cell) {
    ww_block_cost block = block_at(rules, cursor, cell);
    if (block.material == WW_MATERIAL_LOG)
        return is_in_log_wall(rules, cursor, cell) || !reaches_leaves(rules, cursor, cell) ||
               is_among_crafted_blocks(rules, cursor, cell);
    return block.material != WW_MATERIAL_LEAVES && (ww_traits(block.block) & WW_TRAIT_CUBE) &&
           is_among_crafted_blocks(rules, cursor, cell);
}

/* ---- The rules ---- */

bool ww_touches_loose_sand(ww_cursor *cursor, ww_cell cell) {
    const uint32_t sand = WW_TRAIT_FALLS | WW_TRAIT_CUBE;
    for (int face = 0; face < FACES; face++) {
        ww_cell next = across_face(cell, face);
        if ((ww_cursor_traits(cursor, next) & sand) == sand &&
            (ww_cursor_traits(cursor, ww_cell_above(next, -1)) & WW_TRAIT_REPLACEABLE))
            return true;
    }
    return false;
}

static bool holds_liquid_or_ladder(ww_cursor *cursor, ww_cell cell) {
    uint32_t traits = ww_cursor_traits(cursor, across_face(cell, ABOVE)) & ~WW_TRAIT_LADDER;
    for (int face = 0; face < ABOVE; face++)
        traits |= ww_cursor_traits(cursor, across_face(cell, face));
    return traits & (WW_LIQUID | WW_TRAIT_UNKNOWN | WW_TRAIT_LADDER);
}

static bool refuses_work(const ww_dig_rules *rules, ww_cell cell) {
    const ww_abilities *abilities = rules->abilities;
    for (size_t i = 0; i < abilities->no_work_box_count; i++)
        if (ww_box_holds(abilities->no_work_boxes[i], cell))
            return true;
    return is_listed(rules->spared, rules->spared_count, cell);
}

bool ww_may_break(const ww_dig_rules *rules, ww_cursor *cursor, ww_cell cell) {
    if (holds_liquid_or_ladder(cursor, cell) || refuses_work(rules, cell))
        return false;
    if (ww_touches_loose_sand(cursor, cell) &&
        !is_listed(rules->goal_cells, rules->goal_cell_count, cell))
        return false;
    return rules->abilities->dig_built || !is_part_of_a_build(rules, cursor, cell) ||
           is_own(rules->abilities, cell);
}

bool ww_may_place(const ww_dig_rules *rules, ww_cursor *cursor, ww_cell cell) {
    return !refuses_work(rules, cell) && !ww_touches_loose_sand(cursor, cell);
}
