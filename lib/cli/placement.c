#include "cli/placement.h"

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
