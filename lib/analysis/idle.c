#include "analysis/idle.h"

static void add_share(struct share *sum, const struct share *share)
{
    struct use *used = &sum->used;
    sum->held = measures_add(sum->held, share->held);
    used->mib = amount_add(used->mib, share->used.mib);
    used->unused_mib = amount_add(used->unused_mib, share->used.unused_mib);
    used->busy_percent = amount_add(used->busy_percent, share->used.busy_percent);
    used->idle_seconds = amount_min(used->idle_seconds, share->used.idle_seconds);
    used->is_of_card |= share->used.is_of_card;
}

static void add_node(struct arena *arena, struct idleness *idleness, const struct gpu_node *node)
{
    holding_list holdings = gpu_node_holdings(arena, node);
    for (size_t next = 0; next < holdings.len;) {
        size_t first = next++;
        struct share sum = *holdings.items[first].share;
        while (next < holdings.len && holdings.items[next].share->pod == sum.pod)
            add_share(&sum, holdings.items[next++].share);
        sum.used.busy_percent =
            amount_div(sum.used.busy_percent, amount_of((int64_t)(next - first)));
        if (sum.used.mib.known)
            VEC_PUSH(arena, &idleness->pods, (struct idle_pod){node, sum});
        else
            idleness->unmeasured_count++;
    }
}

static int compare_pods(const void *a, const void *b)
{
    const struct idle_pod *first = a, *second = b;
    struct amount unused = first->sum.used.unused_mib, other = second->sum.used.unused_mib;
    int order = COMPARE(other.known, unused.known);
    order = order ? order : COMPARE(other.value, unused.value);
    order = order ? order : str_compare(first->node->context, second->node->context);
    return order ? order : meta_compare(&first->sum.pod->meta, &second->sum.pod->meta);
}

struct idleness idleness_of(struct arena *arena, const struct ledger *ledger)
{
    struct idleness idleness = {0};
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        add_node(arena, &idleness, node);
    VEC_SORT(&idleness.pods, compare_pods);

    FOR_EACH (const struct idle_pod, pod, idleness.pods)
        if (pod->sum.used.unused_mib.known)
            idleness.unused_mib = amount_add(amount_or(idleness.unused_mib, amount_of(0)),
                                             amount_max(pod->sum.used.unused_mib, amount_of(0)));
    return idleness;
}
