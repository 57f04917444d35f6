/* replay TARGET FILE...: runs a fuzz target on saved inputs, without libFuzzer. */
#include "sys/file.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    fuzz_target *target = fuzz_choose(argc > 2 ? argv[1] : NULL);
    bool ok = true;
    for (int i = 2; ok && i < argc; i++) {
        struct arena arena = {0};
        struct str input;
        struct err err;
        ok = file_read(&arena, str_from(argv[i]), MIB, &input, &err);
        (void)fprintf(stderr, "%s %s\n", argv[i], ok ? "" : err.text);
        if (ok)
            fuzz_run(target, input.ptr, input.len);
        arena_free(&arena);
    }
    return ok ? 0 : 1;
}
