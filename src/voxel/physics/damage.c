/* What hurts a player: falls, harmful blocks and lack of air. Armour is left out, so the damage is
 * never less than the game's first blow. */

#include "voxel/physics/physics.h"

#define FREEZING_TICKS 140
#define FREEZING_INTERVAL 40
#define FALL_ROUNDING 1e-6
#define HURT_INTERVAL 10
#define LAVA_DAMAGE 4
#define DROWNING_INTERVAL 20
#define DROWNING_DAMAGE 2
#define BREATH_REGAINED 4

/* The cells that lie just under the soles, less `inset` on each side. */
static ww_bounds underfoot(ww_vector feet, double inset) {
    ww_bounds soles = ww_body_at(feet, inset, 0);
    soles.min[WW_Y] = soles.max[WW_Y] = feet.y - 0.2;
    return soles;
}

/* The block under the middle of the soles counts, or where there is none, any that bears them. One
 * that is lower than a cube, such as a chest, is none to a player who stands a whole block up. */
static bool stands_on_magma(ww_physics *physics, ww_vector feet, double margin) {
    uint32_t bearing = feet.y - floor(feet.y) < 0.001 ? WW_TRAIT_CUBE : WW_TRAIT_SOLID;
    bool borne = ww_form_above(physics, feet, -0.2)->traits & bearing;
    ww_bounds soles = underfoot(feet, (borne ? WW_BODY_HALF_WIDTH : 0.001) - margin);
    ww_box cells = ww_cells_of(&soles);
    WW_EACH_CELL (cells) {
        uint32_t traits = ww_form_at(physics, x, y, z)->traits;
        if (traits & WW_TRAIT_HURTS_ON_TOP && traits & WW_TRAIT_CUBE)
            return true;
    }
    return false;
}

bool ww_is_suffocating(ww_physics *physics, const ww_player *player) {
    uint32_t head = ww_form_above(physics, player->position, ww_eye_height(player->pose))->traits;
    return head & WW_TRAIT_CUBE && !(head & (WW_TRAIT_UNKNOWN | WW_TRAIT_SCAFFOLDING));
}

static bool is_inside_harm(ww_physics *physics, const ww_player *player, double margin) {
    uint32_t near =
        margin == 0 ? ww_traits_around(physics, player->position)
                    : ww_traits_in(physics, ww_body_at(player->position, 0.001 - margin, 0.001));
    if (near & WW_TRAIT_CUBE && ww_is_suffocating(physics, player))
        return true;
    if (near & (WW_TRAIT_HURTS_INSIDE | WW_TRAIT_HURTS_ON_TOUCH))
        return true;
    /* A campfire burns whoever is in its cell. Magma is safe to lean on, so it gets no margin. */
    return near & WW_TRAIT_HURTS_ON_TOP &&
           ww_traits_around(physics, player->position) & WW_TRAIT_HURTS_ON_TOP;
}

bool ww_touches_harm(ww_physics *physics, const ww_player *player, double margin) {
    return is_inside_harm(physics, player, margin) ||
           (player->on_ground && stands_on_magma(physics, player->position, margin));
}

bool ww_is_being_hurt(ww_physics *physics, const ww_player *player, bool sneaking) {
    return sneaking ? is_inside_harm(physics, player, 0) : ww_touches_harm(physics, player, 0);
}

double ww_landing_damage(ww_physics *physics, const ww_player *player, bool sneaking) {
    ww_vector feet = player->position;
    const ww_block_form *floor = ww_form_above(physics, feet, -0.2);
    bool on_slime = floor->traits & WW_TRAIT_SLIME,
         on_bed = floor->traits & WW_TRAIT_BOUNCY && !on_slime;
    if (player->effects.may_fly)
        return 0;
    /* A bed shortens the fall, and the others soften its damage. Sneaking spoils slime's cushion.
     */
    double share =
        floor->traits & WW_TRAIT_SOLID && !(on_slime && sneaking) ? floor->fall_percent / 100.0 : 1;
    double safe = WW_HARMLESS_FALL + player->effects.extra_safe_fall + player->effects.jump_boost;
    double excess = player->fall * (on_bed ? share : 1) - safe - FALL_ROUNDING;
    if (ww_traits_in(physics, underfoot(feet, 0.001)) & WW_TRAIT_HURTS_ON_LANDING)
        excess = (excess + 2) * 2;
    if (excess <= 0)
        return 0;
    /* From 1.21.5 the damage is rounded down, which matters only where it is softened. */
    excess *= on_bed ? 1 : share;
    return physics->rules.version > 21 && share < 1 ? trunc(excess + FALL_ROUNDING) : ceil(excess);
}

/* Water ends a fall at once. A ladder, a cobweb or powder snow does so only after the tick's
 * landing. */
static double fall_damage(ww_physics *physics, ww_player *player, double drop, bool sneaking) {
    player->fall += WW_MAX(drop, 0);
    if (player->fall == 0)
        return 0;
    uint32_t around = ww_traits_around(physics, player->position);
    if (around & WW_TRAIT_WATER || player->flying || player->effects.slow_falling ||
        player->effects.levitation > 0)
        player->fall = 0;
    double damage = player->on_ground ? ww_landing_damage(physics, player, sneaking) : 0;
    if (player->on_ground || around & (WW_TRAIT_COBWEB | WW_TRAIT_POWDER_SNOW) ||
        ww_is_climbing(physics, player->position))
        player->fall = 0;
    return damage;
}

static double contact_damage(ww_physics *physics, ww_player *player, bool sneaking) {
    if (player->hurt_wait > 0 && --player->hurt_wait > 0)
        return 0;
    if (!ww_is_being_hurt(physics, player, sneaking))
        return 0;
    uint32_t around = ww_traits_around(physics, player->position);
    if (around & WW_TRAIT_POWDER_SNOW && player->frozen < FREEZING_TICKS)
        return 0;
    player->hurt_wait = around & WW_TRAIT_POWDER_SNOW ? FREEZING_INTERVAL : HURT_INTERVAL;
    return around & WW_TRAIT_LAVA ? LAVA_DAMAGE : 1;
}

static double drowning_damage(ww_physics *physics, ww_player *player) {
    const ww_effects *effects = &player->effects;
    if (effects->water_breathing || effects->creative ||
        !ww_is_submerged(physics, player->position, player->pose)) {
        player->breath = WW_MIN(player->breath, WW_PLAYER_BREATH - BREATH_REGAINED);
        player->breath += BREATH_REGAINED;
        return 0;
    }
    if (player->breath > 1 - DROWNING_INTERVAL) {
        player->breath--;
        return 0;
    }
    player->breath = 0;
    return DROWNING_DAMAGE;
}

void ww_update_damage(ww_physics *physics, ww_player *player, double drop, bool sneaking) {
    bool in_snow = ww_traits_around(physics, player->position) & WW_TRAIT_POWDER_SNOW;
    player->frozen =
        in_snow ? WW_MIN(player->frozen, FREEZING_TICKS - 1) + 1 : WW_MAX(player->frozen, 2) - 2;
    double damage = fall_damage(physics, player, drop, sneaking);
    damage += contact_damage(physics, player, sneaking);
    damage += drowning_damage(physics, player);
    if (!player->effects.creative)
        player->damage += damage;
}
