#include "usage/idle.h"

static void add_node(struct arena *arena, struct idleness *idleness, const struct gpu_node *node)
{
    share_list holders = node_holders(arena, node);
    FOR_EACH (const struct share, holder, holders) {
        if (holder->used.mib.known)
            VEC_PUSH(arena, &idleness->pods, (struct idle_pod){node, *holder});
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

    struct amount zero = amount_of(0);
    FOR_EACH (const struct idle_pod, pod, idleness.pods) {
        struct amount unused = pod->sum.used.unused_mib;
        if (unused.known)
            idleness.unused_mib =
                amount_add(amount_or(idleness.unused_mib, zero), amount_max(unused, zero));
        idleness.overrun_count += amount_exceeds(zero, unused);
    }
    return idleness;
}
