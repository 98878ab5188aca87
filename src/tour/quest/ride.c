/* A step pays for the cell that it enters, so the first time found for a cell is its least, and a
 * plain queue keeps the order if each bush goes through it twice. */
#include "tour/quest/ride.h"

#include <string.h>

#define WALL_TIME (-2) /* so that a wall looks reached, and never looks like the step before */

static bool can_jump(const ww_quest *quest) {
    return quest->summary.generators > 0 && quest->summary.teleports > 1;
}

bool ww_realm_init(ww_realm *realm, const ww_quest *quest) {
    const ww_allocator *allocator = &quest->host.allocator;
    int32_t width = quest->summary.width, height = quest->summary.height;
    *realm = (ww_realm){.stride = width + 1,
                        .cells = (width + 1) * (height + 2) + 1,
                        .phases = can_jump(quest) ? 2 : 1};
    size_t states = (size_t)realm->cells * (size_t)realm->phases;
    realm->letters = ww_allocate(allocator, states, 1);
    if (!realm->letters)
        return false;
    memset(realm->letters, 'N', states);
    for (int phase = 0; phase < realm->phases; phase++)
        for (ww_point row = {0, 0}; row.y < height; row.y++)
            memcpy(realm->letters + ww_realm_state(realm, row, phase),
                   quest->letters + ww_quest_index(quest, row), (size_t)width);
    for (int32_t state = realm->cells; (size_t)state < states; state++)
        if (ww_is_teleport(realm->letters[state]) &&
            !WW_APPEND(allocator, &realm->teleports[realm->letters[state] - '0'], state))
            return false;
    return true;
}

void ww_realm_release(ww_realm *realm, const ww_allocator *allocator) {
    ww_release(allocator, realm->letters);
    for (size_t digit = 0; digit < WW_COUNT(realm->teleports); digit++)
        ww_release(allocator, realm->teleports[digit].items);
}

bool ww_ride_init(ww_ride *ride, const ww_realm *realm, const ww_allocator *allocator) {
    size_t states = (size_t)realm->cells * (size_t)realm->phases;
    *ride = (ww_ride){.realm = realm,
                      .times = ww_allocate(allocator, states, sizeof(int32_t)),
                      .queue = ww_allocate(allocator, 2 * states, sizeof(int32_t))};
    return ride->times && ride->queue;
}

void ww_ride_release(ww_ride *ride, const ww_allocator *allocator) {
    ww_release(allocator, ride->times);
    ww_release(allocator, ride->queue);
}

/* Queues the new neighbours of `state`, a bush as its negative, and returns the new tail. It does
 * not branch, because on a random map no branch here could be foretold. */
WW_INLINE int32_t *expand(const ww_ride *ride, int32_t state, int32_t *tail) {
    const int32_t stride = ride->realm->stride, steps[4] = {1, stride, -1, -stride};
    const char *letters = ride->realm->letters;
    int32_t *times = ride->times, arrival = times[state] + 1;
    for (int i = 0; i < 4; i++) {
        int32_t next = state + steps[i], known = times[next], bush = letters[next] == 'H';
        times[next] = WW_MIN(known, arrival + bush);
        *tail = (next ^ -bush) + bush;
        tail += known == WW_UNREACHED;
    }
    return tail;
}

/* Moves to a state at no cost, and so goes on from there at once. */
static int32_t *slip(const ww_ride *ride, int32_t state, int32_t time, int32_t *tail) {
    ride->times[state] = WW_MIN(ride->times[state], time);
    return expand(ride, state, tail);
}

static int32_t *use_device(ww_ride *ride, int32_t state, int32_t *tail) {
    const ww_realm *realm = ride->realm;
    int32_t time = ride->times[state];
    bool powered = state >= realm->cells;
    if (realm->letters[state] == 'G') {
        ride->generator_time = WW_MIN(ride->generator_time, time);
        return powered ? tail : slip(ride, state + realm->cells, time, tail);
    }
    int digit = realm->letters[state] - '0';
    if (!powered || ride->jumped_from[digit])
        return tail;
    ride->jumped_from[digit] = state;
    for (size_t i = 0; i < realm->teleports[digit].count; i++)
        tail = slip(ride, realm->teleports[digit].items[i], time, tail);
    return tail;
}

static void clear(ww_ride *ride) {
    const char *restrict letters = ride->realm->letters;
    int32_t *restrict times = ride->times, states = ride->realm->cells * ride->realm->phases;
    for (int32_t state = 0; state < states; state++)
        times[state] = letters[state] == 'N' ? WALL_TIME : WW_UNREACHED;
    memset(ride->jumped_from, 0, sizeof ride->jumped_from);
    ride->generator_time = WW_UNREACHED;
}

void ww_ride_run(ww_ride *ride, int32_t source, int32_t target) {
    clear(ride);
    const char *letters = ride->realm->letters;
    bool has_devices = ride->realm->phases == 2;
    int32_t *tail = ride->queue;
    *tail++ = source;
    ride->times[source] = 0;
    for (const int32_t *head = ride->queue; head < tail; head++) {
        int32_t state = *head;
        if (state < 0) {
            *tail++ = -state;
            continue;
        }
        if (target && ride->times[target] <= ride->times[state])
            return;
        tail = expand(ride, state, tail);
        if (has_devices && (letters[state] == 'G' || ww_is_teleport(letters[state])))
            tail = use_device(ride, state, tail);
    }
}

/* The state before `state`, which is not the source. */
static int32_t step_back(const ww_ride *ride, int32_t state) {
    const ww_realm *realm = ride->realm;
    char letter = realm->letters[state];
    const int32_t steps[4] = {-1, -realm->stride, 1, realm->stride};
    int32_t time_before = ride->times[state] - ww_letter_cost(letter);
    for (int i = 0; i < 4; i++)
        if (ride->times[state + steps[i]] == time_before)
            return state + steps[i];
    return letter == 'G' ? state - realm->cells : ride->jumped_from[letter - '0'];
}

bool ww_ride_trace(const ww_ride *ride, int32_t target, const ww_allocator *allocator,
                   ww_points *path) {
    const ww_realm *realm = ride->realm;
    size_t first = path->count;
    for (int32_t state = target, before = 0; state != ride->queue[0]; state = before) {
        before = step_back(ride, state);
        int32_t place = state % realm->cells - 1;
        ww_point cell = {place % realm->stride, place / realm->stride - 1};
        if (before != state - realm->cells && !WW_APPEND(allocator, path, cell))
            return false;
    }
    for (size_t last = path->count; first + 1 < last; first++, last--) {
        ww_point swapped = path->items[first];
        path->items[first] = path->items[last - 1];
        path->items[last - 1] = swapped;
    }
    return true;
}
