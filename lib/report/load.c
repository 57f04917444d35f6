#include "report/load.h"

#include "usage/join.h"

#define FULL_PERCENT 90

struct amount load_percent(struct measures allocated, struct measures total)
{
    return amount_or(amount_percent(allocated.mib, total.mib),
                     amount_percent(allocated.slots, total.slots));
}

struct amount load_if_sure(const struct gpu_node *node, struct amount allocated)
{
    return node->may_hold_more && allocated.value == 0 ? AMOUNT_UNKNOWN : allocated;
}

struct load gpu_load(const struct gpu *gpu)
{
    if (gpu->total.mib.known && gpu->allocated.mib.known)
        return (struct load){gpu->allocated.mib, gpu->total.mib};
    if (gpu->total.cores.known && gpu->allocated.cores.known)
        return (struct load){gpu->allocated.cores, gpu->total.cores};
    return (struct load){gpu->allocated.slots, gpu->total.slots};
}

struct amount gpu_used_load(const struct gpu *gpu)
{
    if (!gpu->total.mib.known || !gpu->allocated.mib.known)
        return AMOUNT_UNKNOWN;
    return gpu_is_overused(gpu) ? gpu->used.mib : amount_min(gpu->used.mib, gpu->allocated.mib);
}

enum style load_style(struct amount allocated, struct amount total)
{
    struct amount percent = amount_percent(allocated, total);
    if (amount_exceeds(allocated, total))
        return STYLE_BAD;
    if (!percent.known)
        return STYLE_PLAIN;
    return percent.value >= FULL_PERCENT ? STYLE_CAUTION : STYLE_GOOD;
}

static enum style worse(enum style a, enum style b)
{
    return MAX(a, b);
}

enum style gpu_style(const struct gpu *gpu)
{
    if (gpu->health == HEALTH_BAD)
        return STYLE_BAD;
    return worse(load_style(gpu->allocated.mib, gpu->total.mib),
                 worse(load_style(gpu->allocated.cores, gpu->total.cores),
                       load_style(gpu->allocated.slots, gpu->total.slots)));
}

enum style node_style(const struct gpu_node *node)
{
    if (!node->node)
        return STYLE_PLAIN;
    if (!gpu_node_is_ready(node))
        return STYLE_BAD;
    return node->node->unschedulable ? STYLE_CAUTION : STYLE_PLAIN;
}
