#include "question/idle.h"

/* With no sample at all, an empty table would pass for a cluster where nothing is idle. */
struct idleness ask_idle(struct answer *answer)
{
    const struct usage_gap *gap = NULL;
    FOR_EACH (const struct cluster *const, cluster, answer->clusters) {
        const struct usage_record *usage = &(*cluster)->common.snapshot->usage;
        if (usage->samples.len)
            return idleness_of(answer->arena, &answer->view);
        gap = !gap && usage->gaps.len ? usage->gaps.items : gap;
    }
    struct str reason =
        gap ? gap->reason : STR("the source has no GPU metrics of vgpu-monitor or dcgm-exporter");
    err_record(&answer->failure, ERR_ABSENT, "%.*s", STR_ARG(reason));
    return (struct idleness){0};
}
