#include "voxel/moves/spot.h"

/* The highest solid at the centre of `cell` whose top is at most `limit`. */
static bool highest_top(const ww_block_form *form, int32_t y, int32_t limit, ww_solid *highest) {
    ww_solid solids[WW_MAX_SOLIDS];
    bool found = false;
    for (int i = form->box_count ? ww_solids_of(form, y, solids) : 0; i-- > 0;)
        if (ww_solid_at_centre(&solids[i]) && solids[i].high <= limit &&
            (!found || solids[i].high > highest->high)) {
            *highest = solids[i];
            found = true;
        }
    return found;
}

static bool fits(ww_overlay *overlay, ww_cell column, int32_t feet, int32_t height) {
    /* A fence reaches into the cell above its own. */
    for (column.y = ww_level_of(feet) - 1; column.y * WW_BLOCK < feet + height; column.y++) {
        const ww_block_form *form = ww_overlay_form(overlay, column);
        if (form->traits & WW_TRAIT_CUBE) {
            if ((column.y + 1) * WW_BLOCK > feet)
                return false;
            continue;
        }
        ww_solid solids[WW_MAX_SOLIDS];
        for (int i = form->box_count ? ww_solids_of(form, column.y, solids) : 0; i-- > 0;)
            if (ww_solid_at_centre(&solids[i]) && ww_solid_meets_body(&solids[i], feet, height))
                return false;
    }
    return true;
}

bool ww_body_fits(ww_overlay *overlay, ww_cell column, int32_t feet) {
    return fits(overlay, column, feet, WW_HEIGHT);
}

bool ww_crouched_body_fits(ww_overlay *overlay, ww_cell column, int32_t feet) {
    return fits(overlay, column, feet, WW_CROUCHED_HEIGHT);
}

static bool is_climbable(ww_overlay *overlay, ww_cell cell, const ww_block_form *form) {
    const uint32_t open_trapdoor = WW_TRAIT_TRAPDOOR | WW_TRAIT_OPEN;
    if ((form->traits & open_trapdoor) != open_trapdoor)
        return form->traits & WW_TRAIT_CLIMBABLE;
    const ww_block_form *under = ww_overlay_form(overlay, ww_cell_above(cell, -1));
    return (under->traits & WW_TRAIT_LADDER) && under->shape == form->shape;
}

/* Sets the spot's floor, if it has one. False if that does not bear. */
static bool find_floor(ww_overlay *overlay, ww_spot *spot) {
    int32_t base = spot->cell.y * WW_BLOCK;
    bool bears = true;
    for (int rise = -1; rise <= 0; rise++) {
        const ww_block_form *form = ww_overlay_form(overlay, ww_cell_above(spot->cell, rise));
        ww_solid top;
        if (highest_top(form, spot->cell.y + rise, base + WW_BLOCK - 1, &top) &&
            top.high >= spot->feet) {
            spot->feet = top.high;
            spot->floor = form;
            bears = top.bears;
        }
    }
    return bears;
}

static ww_hold find_hold(ww_overlay *overlay, const ww_spot *spot) {
    enum { WADING_DEPTH = 64 }; /* the game ignores liquid this near the soles and the crown */
    if (ww_overlay_traits(overlay, spot->cell, spot->feet + WADING_DEPTH,
                          spot->feet + WW_HEIGHT - WADING_DEPTH) &
        WW_LIQUID)
        return WW_HOLD_LIQUID;
    return is_climbable(overlay, spot->cell, spot->inside) ? WW_HOLD_CLIMB : WW_HOLD_NONE;
}

/* Most cells that are asked about are in rock or in mid-air. */
static bool is_plainly_no_spot(ww_overlay *overlay, const ww_spot *spot) {
    uint32_t inside = spot->inside->traits;
    if (inside & (WW_TRAIT_SOLID | WW_LIQUID | WW_TRAIT_CLIMBABLE))
        return inside & WW_TRAIT_CUBE;
    return !ww_overlay_form(overlay, ww_cell_above(spot->cell, -1))->box_count &&
           !(ww_overlay_form(overlay, ww_cell_above(spot->cell, 1))->traits & WW_LIQUID);
}

bool ww_spot_at(ww_overlay *overlay, ww_cell cell, ww_spot *spot) {
    *spot = (ww_spot){
        .cell = cell, .feet = cell.y * WW_BLOCK, .inside = ww_overlay_form(overlay, cell)};
    if (is_plainly_no_spot(overlay, spot) || !find_floor(overlay, spot))
        return false;
    spot->hold = find_hold(overlay, spot);
    if (!spot->floor && !spot->hold)
        return false;
    /* One who sneaks sinks through scaffolding. */
    spot->crouched = !ww_body_fits(overlay, cell, spot->feet);
    if (spot->crouched && (spot->hold || (spot->floor->traits & WW_TRAIT_SCAFFOLDING) ||
                           !ww_crouched_body_fits(overlay, cell, spot->feet)))
        return false;
    spot->body = ww_overlay_traits(overlay, cell, spot->feet, spot->feet + WW_HEIGHT);
    /* One who hangs or floats sags a little. */
    uint32_t harms_from_below = spot->floor ? WW_TRAIT_HURTS_ON_TOP : WW_TRAIT_HURTS;
    spot->hurts = (spot->body & WW_HURTS_BODY) ||
                  (ww_traits_underfoot(overlay, cell, spot->feet) & harms_from_below);
    int32_t eyes = spot->feet + WW_EYES;
    uint32_t face =
        spot->body & WW_TRAIT_WATER ? ww_overlay_traits(overlay, cell, eyes, eyes + 1) : 0;
    spot->submerged =
        (face & WW_TRAIT_WATER) && !(face & (WW_TRAIT_BUBBLES_UP | WW_TRAIT_BUBBLES_DOWN));
    spot->swept = (face & WW_TRAIT_WATER) && (spot->body & WW_TRAIT_BUBBLES_UP);
    return true;
}

/* A fall this long covers so many cells in a tick, and could pass fewer without being caught. */
static int cells_to_catch(int32_t fallen) {
    return 1 + (fallen > 7 * WW_BLOCK) + (fallen > 32 * WW_BLOCK) + (fallen > 100 * WW_BLOCK);
}

static bool stops_a_plunge(ww_overlay *overlay, ww_cell surface, int32_t feet) {
    for (int depth = 0; depth <= ww_plunge_depth(ww_level_of(feet) - surface.y); depth++) {
        uint32_t traits = ww_overlay_form(overlay, ww_cell_above(surface, -depth))->traits;
        if (!(traits & WW_LIQUID) || (traits & WW_TRAIT_SOLID))
            return traits & WW_TRAIT_SOLID;
    }
    return true;
}

bool ww_spot_below(ww_overlay *overlay, ww_cell column, int32_t feet, int32_t lowest,
                   ww_spot *spot) {
    column.y = ww_level_of(feet);
    if (ww_spot_at(overlay, column, spot))
        return true;
    if (!overlay->cursor.chunk)
        return false;
    int32_t bottom = WW_MAX(ww_level_of(lowest) - 1, overlay->cursor.chunk->bottom * 16);
    for (int climbables = 0; column.y >= bottom; column.y--) {
        if (!climbables)
            column.y = ww_overlay_skip_air(overlay, column, bottom);
        const ww_block_form *form = ww_overlay_form(overlay, column);
        ww_solid top;
        if (highest_top(form, column.y, feet, &top)) {
            column.y = ww_level_of(top.high);
            return ww_spot_at(overlay, column, spot) && spot->feet >= lowest;
        }
        climbables = is_climbable(overlay, column, form) ? climbables + 1 : 0;
        if ((form->traits & WW_LIQUID) && !stops_a_plunge(overlay, column, feet))
            return false;
        if ((form->traits & WW_LIQUID) || climbables >= cells_to_catch(feet - column.y * WW_BLOCK))
            return ww_spot_at(overlay, column, spot) && spot->feet >= lowest;
    }
    return false;
}
