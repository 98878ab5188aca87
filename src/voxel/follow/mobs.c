#include "voxel/follow/mobs.h"

#include <string.h>

#include "base/error.h"

#define TELEPORT 4        /* blocks between two reports, after which a mob's past says nothing */
#define HORIZON 80        /* ticks of a forecast */
#define PLAYER_SPEED 0.25 /* blocks a tick toward a place, on a way that bends round a mob */
#define LEAST_SPACING 1.0
#define WATCHED_STEPS 32
#define ENOUGH 0.75 /* blocks deeper inside a radius, for which a route is given up */

void ww_mobs_release(ww_mobs *mobs, const ww_allocator *allocator) {
    ww_release(allocator, mobs->tracks.items);
    ww_release(allocator, mobs->forecast.items);
    ww_release(allocator, mobs->planned.items);
}

static ww_vector position_of(const ww_threat *threat) {
    return (ww_vector){threat->x, threat->y, threat->z};
}

/* ---- Tracks ---- */

static ww_status check_mob(const ww_mob *mob, ww_error *error) {
    const ww_threat *threat = &mob->threat;
    if (isfinite(threat->x + threat->y + threat->z + threat->radius) && threat->radius >= 0 &&
        threat->cost >= 0)
        return WW_OK;
    return WW_FAIL(error, WW_BAD_ARGUMENT,
                   "mob %d needs a finite position, and a radius and a cost from 0", (int)mob->id);
}

/* Brings the mob's track to `index`, from there or later, or begins one. There is room for that. */
static ww_mob_track *move_track_to(ww_mobs *mobs, size_t index, int32_t id) {
    ww_mob_track *tracks = mobs->tracks.items;
    size_t found = index;
    while (found < mobs->tracks.count && tracks[found].mob.id != id)
        found++;
    if (found == mobs->tracks.count)
        tracks[mobs->tracks.count++] = (ww_mob_track){0};
    ww_mob_track track = tracks[found];
    tracks[found] = tracks[index];
    tracks[index] = track;
    return &tracks[index];
}

static void record(ww_mob_track *track, const ww_mob *mob) {
    ww_vector at = position_of(&mob->threat);
    if (ww_distance_xz(at, track->history[0]) > TELEPORT)
        track->count = 0;
    memmove(track->history + 1, track->history, (WW_MOB_HISTORY - 1) * sizeof at);
    track->history[0] = at;
    track->count += track->count < WW_MOB_HISTORY;
    track->mob = *mob;
}

/* ---- The forecast ---- */

/* In the window that ended `age` windows ago; 0 if the track is too short. */
static ww_vector velocity_of(const ww_mob_track *track, int32_t age) {
    int32_t end = age * WW_MOB_WINDOW, start = end + WW_MOB_WINDOW;
    if (start >= track->count)
        return (ww_vector){0};
    ww_vector from = track->history[start], to = track->history[end];
    return (ww_vector){(to.x - from.x) / WW_MOB_WINDOW, 0, (to.z - from.z) / WW_MOB_WINDOW};
}

/* The sine of the angle from one heading to another. */
static double turn_between(ww_vector a, ww_vector b) {
    double lengths = sqrt((a.x * a.x + a.z * a.z) * (b.x * b.x + b.z * b.z));
    return lengths > 0 ? (a.x * b.z - a.z * b.x) / lengths : 0;
}

/* In about radians a tick. A single corner is no curve, so two turns in a row must agree. */
static double turn_rate_of(const ww_mob_track *track) {
    double late = turn_between(velocity_of(track, 1), velocity_of(track, 0));
    double early = turn_between(velocity_of(track, 2), velocity_of(track, 1));
    return late * early <= 0 ? 0 : (fabs(late) < fabs(early) ? late : early) / WW_MOB_WINDOW;
}

static ww_vector turned(ww_vector velocity, double sine) {
    double cosine = sqrt(1 - sine * sine);
    return (ww_vector){velocity.x * cosine - velocity.z * sine, 0,
                       velocity.x * sine + velocity.z * cosine};
}

/* Extrapolates at a constant speed and turn rate, until the player could have gone past. The row
 * begins where the mob is, since it may stop at any time. */
static bool forecast(ww_mobs *mobs, const ww_allocator *allocator, const ww_mob_track *track,
                     ww_vector player) {
    ww_threat threat = track->mob.threat;
    double turn = turn_rate_of(track), spacing = fmax(threat.radius / 2, LEAST_SPACING);
    ww_vector velocity = turned(velocity_of(track, 0), turn * WW_MOB_WINDOW / 2);
    ww_vector last = position_of(&threat);
    bool has_room = WW_APPEND(allocator, &mobs->forecast, threat);
    bool is_last = false;
    for (int32_t tick = 1; !is_last; tick++) {
        velocity = turned(velocity, turn);
        threat.x += velocity.x;
        threat.z += velocity.z;
        ww_vector at = position_of(&threat);
        double way_past = ww_distance_xz(player, at) + threat.radius / 4;
        is_last = tick == HORIZON || tick * PLAYER_SPEED > way_past;
        if (ww_distance_xz(last, at) >= (is_last ? ENOUGH / 2 : spacing)) {
            has_room &= WW_APPEND(allocator, &mobs->forecast, threat);
            last = at;
        }
    }
    return has_room;
}

ww_status ww_mobs_observe(ww_mobs *mobs, const ww_allocator *allocator, const ww_observation *seen,
                          ww_error *error) {
    mobs->forecast.count = 0;
    if (seen->mob_count > 0 &&
        !WW_RESERVE(allocator, &mobs->tracks, mobs->tracks.count + seen->mob_count))
        return ww_fail_memory(error);
    for (size_t i = 0; i < seen->mob_count; i++) {
        const ww_mob *mob = &seen->mobs[i];
        WW_TRY(check_mob(mob, error));
        ww_mob_track *track = move_track_to(mobs, i, mob->id);
        record(track, mob);
        if (mob->threat.cost > 0 && !forecast(mobs, allocator, track, seen->position))
            return ww_fail_memory(error);
    }
    mobs->tracks.count = seen->mob_count;
    return WW_OK;
}

/* ---- Routes ---- */

bool ww_mobs_add_threats(ww_mobs *mobs, const ww_allocator *allocator, ww_abilities *abilities) {
    bool has_room = true;
    mobs->planned.count = 0;
    for (size_t i = 0; i < abilities->threat_count; i++)
        has_room &= WW_APPEND(allocator, &mobs->planned, abilities->threats[i]);
    for (size_t i = 0; i < mobs->forecast.count; i++)
        has_room &= WW_APPEND(allocator, &mobs->planned, mobs->forecast.items[i]);
    abilities->threats = mobs->planned.items;
    abilities->threat_count = mobs->planned.count;
    return has_room;
}

double ww_threat_depth(const ww_threat *threats, size_t count, ww_vector at) {
    double depth = 0;
    for (const ww_threat *threat = threats; count-- > 0; threat++) {
        ww_vector gap = {at.x - threat->x, at.y - threat->y, at.z - threat->z};
        depth = fmax(depth, threat->radius - sqrt(gap.x * gap.x + gap.y * gap.y + gap.z * gap.z));
    }
    return depth;
}

bool ww_mobs_threaten(const ww_mobs *mobs, const ww_path *path) {
    size_t end = WW_MIN(path->steps.count, path->reached + WATCHED_STEPS);
    for (size_t i = path->reached + 1; i < end; i++) {
        ww_vector at = ww_centre_of(&path->steps.items[i]);
        if (ww_threat_depth(mobs->forecast.items, mobs->forecast.count, at) >
            ww_threat_depth(mobs->planned.items, mobs->planned.count, at) + ENOUGH)
            return true;
    }
    return false;
}
