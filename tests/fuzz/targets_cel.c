/* The target for CEL. */
#include "cel/cel.h"
#include "cel/quantity.h"
#include "cel/semver.h"
#include "tests/fuzz/fuzz.h"

static struct cel_value evaluate(struct arena *arena, struct str expression, size_t field_count,
                                 bool is_partial)
{
    struct cel_entry *fields = arena_array(arena, 5, sizeof *fields);
    fields[0] = (struct cel_entry){STR("s"), cel_string(STR("NVIDIA H100 80GB"))};
    fields[1] = (struct cel_entry){STR("q"), cel_quantity(STR("80Gi"))};
    fields[2] = (struct cel_entry){STR("v"), cel_semver(STR("1.2.3-rc.1"))};
    fields[3] = (struct cel_entry){STR("i"), cel_int(3)};
    fields[4] = (struct cel_entry){STR("b"), cel_bool(true)};
    struct cel_map *map = ARENA_NEW(arena, struct cel_map);
    *map = (struct cel_map){{fields, field_count}, .is_partial = is_partial};
    struct cel_program program = cel_compile(arena, expression, "d");
    return cel_evaluate(arena, &program, cel_map(map));
}

/* What is decided with some fields out of sight stays so, whatever they turn out to be. */
void fuzz_cel(struct arena *arena, struct str input)
{
    struct cel_value guarded = evaluate(arena, input, 3, true);
    REQUIRE(!cel_is_failure(guarded) || guarded.text.len);
    for (size_t field_count = 3; field_count <= 5; field_count += 2) {
        struct cel_value value = evaluate(arena, input, field_count, false);
        if (guarded.type != CEL_UNKNOWN && value.type != CEL_UNKNOWN)
            REQUIRE(value.type == guarded.type &&
                    (value.type != CEL_BOOL || value.boolean == guarded.boolean));
    }
}
