#include "table/load.h"

#include "account/access.h"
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

struct amount measured(struct measures measures, enum measure measure)
{
    const struct amount amounts[] = {measures.mib, measures.cores, measures.slots};
    return amounts[measure];
}

struct load gpu_load(const struct gpu *gpu)
{
    for (enum measure each = MEASURE_MEMORY;; each++) {
        struct load load = {each, measured(gpu->allocated, each), measured(gpu->total, each)};
        if (each == MEASURE_SLOTS || (load.allocated.known && load.total.known))
            return load;
    }
}

size_t load_cells(int64_t value, int64_t total, size_t cells)
{
    if (value <= 0 || cells == 0)
        return 0;
    if (value >= total)
        return cells;
    size_t nearest = (size_t)((double)value * (double)cells / (double)total + 0.5);
    return MAX(MIN(nearest, cells - 1), 1);
}

struct amount gpu_used_load(const struct gpu *gpu)
{
    if (!gpu->total.mib.known || !gpu->allocated.mib.known)
        return AMOUNT_UNKNOWN;
    return gpu_is_overused(gpu) ? gpu_use(gpu)->mib
                                : amount_min(gpu_use(gpu)->mib, gpu->allocated.mib);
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

enum style gpu_style(const struct gpu *gpu)
{
    if (gpu->health == HEALTH_BAD)
        return STYLE_BAD;
    enum style worst = STYLE_PLAIN;
    for (enum measure each = MEASURE_MEMORY; each <= MEASURE_SLOTS; each++)
        worst = MAX(worst, load_style(measured(gpu->allocated, each), measured(gpu->total, each)));
    return worst;
}

enum style node_style(const struct gpu_node *node)
{
    enum access access = gpu_node_access(node);
    if (access == ACCESS_OPEN || access == ACCESS_UNKNOWN)
        return STYLE_PLAIN;
    return access == ACCESS_FAILING || access >= ACCESS_GPUS_DOWN ? STYLE_BAD : STYLE_CAUTION;
}
