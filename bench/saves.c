/* Times decoding every chunk of a save, beside libdeflate's or liblz4's share of that work.
 * Prints: chunks, milliseconds to decode, milliseconds of decompression, bytes kept. */
#include <malloc.h>
#include <stdio.h>

#include "wendway/wendway.h"

enum { RUNS = 5 };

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

int main(int count, char **arguments) {
    timed_codecs timed = {.native = ww_host_native()};
    ww_codecs codecs = {
        .unpack = timed_unpack, .xxh32 = timed.native.codecs->xxh32, .user = &timed};
    ww_host host = timed.native;
    host.codecs = &codecs;
    ww_error error = {.message = "usage: bench_saves SAVE"};
    ww_world *world = NULL;
    ww_world_summary summary;
    size_t before = mallinfo2().uordblks;
    double began = now(&host);
    if (count != 2 || ww_world_open(&host, arguments[1], NULL, &world, &error) != WW_OK ||
        ww_world_preload(world, NULL, 1, NULL, &error) != WW_OK)
        return fprintf(stderr, "%s\n", error.message), 2;
    double spent = now(&host) - began;
    ww_world_summarize(world, NULL, &summary, NULL);
    printf("%lld %f %f %zu\n", (long long)summary.chunks, spent, timed.spent_ms,
           mallinfo2().uordblks - before);
    while (ww_world_take_warning(world, &error))
        puts(error.message);
    ww_world_destroy(world);
    return 0;
}
