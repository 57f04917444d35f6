#include "cmd/placement.h"

bool placement_check_flags(const struct options *options, struct err *err)
{
    const char *name = options->command->name;
    if (options->output == OUTPUT_PROMETHEUS)
        return err_set(err, ERR_USAGE, "%s is written as table, wide, json, yaml or csv", name);
    if (options->uuid.len)
        return err_set(err, ERR_USAGE, "%s looks at whole nodes, so it takes no --uuid", name);
    return true;
}

placer_list placers_open(const struct inspection *inspection)
{
    placer_list placers = {0};
    for (size_t i = 0; i < inspection->snapshots.len; i++)
        VEC_PUSH(inspection->arena, &placers,
                 placer_open(inspection->snapshots.items[i], &inspection->options->schemes));
    return placers;
}

void placers_close(placer_list placers)
{
    for (size_t i = 0; i < placers.len; i++)
        placer_close(placers.items[i]);
}
