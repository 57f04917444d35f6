#include "tests/fuzz/fuzz.h"

#include "base/utf8.h"
#include "source/saved.h"
#include "source/source.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    fuzz_target *target;
} targets[] = {
    {"arguments", fuzz_arguments},
    {"autoscaler", fuzz_autoscaler},
    {"cel", fuzz_cel},
    {"commands", fuzz_commands},
    {"credential", fuzz_credential},
    {"discovery", fuzz_discovery},
    {"encodings", fuzz_encodings},
    {"exposition", fuzz_exposition},
    {"history", fuzz_history},
    {"jobs", fuzz_jobs},
    {"json", fuzz_json},
    {"kubeconfig", fuzz_kubeconfig},
    {"manifest", fuzz_manifest},
    {"numbers", fuzz_numbers},
    {"plans", fuzz_plans},
    {"prices", fuzz_prices},
    {"promql", fuzz_promql},
    {"protobuf", fuzz_protobuf},
    {"refusal", fuzz_refusal},
    {"saved", fuzz_saved},
    {"schemes", fuzz_schemes},
    {"selector", fuzz_selector},
    {"series", fuzz_series},
    {"terminal", fuzz_terminal},
    {"url", fuzz_url},
    {"watch", fuzz_watch},
    {"yaml", fuzz_yaml},
};

fuzz_target *fuzz_choose(const char *name)
{
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    unsetenv("KUBERNETES_SERVICE_HOST"); /* or an empty kubeconfig would stand for a pod's own */
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (str_is(str_from(name), targets[i].name))
            return targets[i].target;
    (void)fputs("no such fuzz target; the folders of tests/fuzz/seeds name them\n", stderr);
    exit(2);
}

void fuzz_run(fuzz_target *target, const void *bytes, size_t len)
{
    struct arena arena = {0};
    target(&arena, (struct str){bytes, len});
    arena_free(&arena);
}

bool fuzz_read_saved(struct arena *arena, const struct read_set *read_set, struct str input,
                     snapshot_set *snapshots)
{
    struct saved saved = {.arena = arena, .read_set = read_set, .snapshots = snapshots};
    if (!saved_read(&saved, STR("input"), chunk_source_of(&input), &(struct err){0}))
        return false;
    saved_finish(&saved);
    return true;
}

struct snapshot *fuzz_demo(void)
{
    static struct arena arena;
    static struct read_set read_set;
    static snapshot_set snapshots;
    if (!snapshots.len) {
        read_set = schemes_read_set(&arena, &(struct scheme_options){0});
        REQUIRE(source_open(&arena, &(struct source_options){.demo = true}, &read_set, &snapshots,
                            &(struct err){0}));
    }
    return snapshots.items[0];
}

void fuzz_fail(const char *file, int line, const char *property)
{
    (void)fprintf(stderr, "%s:%d: does not hold: %s\n", file, line, property);
    abort();
}

struct str require_same_in_chunks(struct arena *arena, reading *read, struct str input)
{
    struct str whole = read_in_chunks(arena, read, input, 0, 0);
    size_t longest = 1 + input.len % 40;
    REQUIRE(str_equal(whole, read_in_chunks(arena, read, input, longest, input.len)));
    return whole;
}

/* Spelled out here, so as not to share a mistake with utf8_is_printable. */
static bool is_harmful(uint32_t code_point)
{
    return code_point < 0x20 || (code_point >= 0x7F && code_point <= 0x9F) ||
           (code_point >= 0x2028 && code_point <= 0x202E) ||
           (code_point >= 0x2066 && code_point <= 0x2069) || code_point == UTF8_INVALID;
}

void require_harmless(struct str text, const char *allowed)
{
    while (text.len) {
        uint32_t code_point = utf8_take(&text).code_point;
        REQUIRE(!is_harmful(code_point) ||
                (code_point && code_point < 0x20 && strchr(allowed, (int)code_point)));
    }
}
