/* libFuzzer's way in. $FUZZ_TARGET names the target. */
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t len);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t len)
{
    static fuzz_target *target;
    if (!target)
        target = fuzz_choose(getenv("FUZZ_TARGET"));
    fuzz_run(target, bytes, len);
    return 0;
}
