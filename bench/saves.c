/* bench_saves SAVE: decodes every chunk once, on one thread. Prints the chunks, the milliseconds in
 * all, those spent in decompression and its checksum, and the bytes kept.
 * bench_saves: prints the choices of a long contour, and its milliseconds. */
#include <malloc.h>
#include <stdio.h>

#include "wendway/wendway.h"

typedef struct timed_codecs {
    ww_host native;
    double spent_ms;
} timed_codecs;

static double now(const ww_host *host) {
    return host->now_ms(host->user);
}

static ww_status timed_unpack(void *user, ww_codec codec, const uint8_t *in, size_t in_size,
                              uint8_t *out, size_t *out_size) {
    timed_codecs *timed = user;
    double began = now(&timed->native);
    ww_status status = timed->native.codecs->unpack(NULL, codec, in, in_size, out, out_size);
    timed->spent_ms += now(&timed->native) - began;
    return status;
}

/* libdeflate checks a stream's sum as it unpacks. With LZ4 that is a call of its own. */
static uint32_t timed_xxh32(void *user, const uint8_t *in, size_t in_size, uint32_t seed) {
    timed_codecs *timed = user;
    double began = now(&timed->native);
    uint32_t sum = timed->native.codecs->xxh32(NULL, in, in_size, seed);
    timed->spent_ms += now(&timed->native) - began;
    return sum;
}

static ww_status time_decoding(const char *path, ww_world **world, ww_error *error) {
    static timed_codecs timed;
    static ww_codecs codecs;
    ww_host host = timed.native = ww_host_native();
    codecs = (ww_codecs){.unpack = timed_unpack, .xxh32 = timed_xxh32, .user = &timed};
    host.codecs = &codecs;
    host.threads = 1;
    size_t before = mallinfo2().uordblks;
    double began = now(&host);
    ww_status status = ww_world_open(&host, path, NULL, world, error);
    if (status == WW_OK)
        status = ww_world_preload(*world, NULL, 1, NULL, error);
    double spent = now(&host) - began, unpacking = timed.spent_ms;
    size_t kept = mallinfo2().uordblks - before;
    ww_world_summary summary;
    if (status == WW_OK && (status = ww_world_summarize(*world, NULL, &summary, error)) == WW_OK)
        printf("%lld %f %f %zu\n", (long long)summary.chunks, spent, unpacking, kept);
    return status;
}

/* A slice of noise just open enough to join up has a long and winding wall. */
static ww_status time_contour(ww_world **world, ww_error *error) {
    enum { SIDE = 1024 };
    static uint8_t solid[SIDE][SIDE];
    uint64_t noise = 1;
    for (int x = 0; x < SIDE; x++)
        for (int z = 0; z < SIDE; z++) {
            noise = noise * 6364136223846793005u + 1442695040888963407u;
            bool border = x % (SIDE - 1) == 0 || z % (SIDE - 1) == 0;
            solid[x][z] = border || (x > 1 && (noise >> 32) % 1000 < 405);
        }
    ww_host host = ww_host_native();
    ww_status status = ww_world_from_array(
        &host, &(ww_volume){solid, WW_UINT8, {SIDE, 1, SIDE}, {SIDE, 0, 1}}, world, error);
    ww_contour contour;
    double began = now(&host);
    if (status == WW_OK)
        status = ww_world_contour(*world, (ww_contour_state){{1, 0, 1}, WW_SOUTH, WW_WEST}, NULL,
                                  &contour, error);
    if (status == WW_OK) {
        printf("%zu %f\n", contour.walk.count, now(&host) - began);
        ww_contour_release(&contour);
    }
    return status;
}

int main(int count, char **arguments) {
    ww_world *world = NULL;
    ww_error error;
    ww_status status =
        count > 1 ? time_decoding(arguments[1], &world, &error) : time_contour(&world, &error);
    if (status != WW_OK)
        fprintf(stderr, "%s\n", error.message);
    ww_world_destroy(world);
    return status == WW_OK ? 0 : 2;
}
