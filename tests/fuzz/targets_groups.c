/* The target for the cluster autoscaler's status. */
#include "model/ledger.h"
#include "nodegroup/autoscaler_status.h"
#include "tests/fuzz/fuzz.h"

void fuzz_autoscaler(struct arena *arena, struct str input)
{
    struct autoscaler_status status;
    struct err err = {0};
    if (!autoscaler_status_parse(arena, input, &status, &err)) {
        REQUIRE(err.kind && err.text[0]);
        return;
    }
    struct autoscaler_status saved;
    REQUIRE(autoscaler_status_parse(arena, autoscaler_status_abridge(arena, input), &saved, &err) &&
            saved.groups.len == status.groups.len);
    FOR_EACH (const struct scaling_group, group, status.groups) {
        const struct amount counts[] = {
            group->min,   group->max,         group->target,          group->registered,
            group->ready, group->not_started, group->resource_unready};
        REQUIRE(group->name.len && !amount_exceeds(group->min, group->max));
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            REQUIRE(counts[i].value >= 0 && counts[i].value <= LEDGER_MAX_AMOUNT);
    }
}
