#include "model/holders.h"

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

share_list node_holders(struct arena *arena, const struct gpu_node *node)
{
    share_list holders = {0};
    holding_list holdings = gpu_node_holdings(arena, node);
    for (size_t next = 0; next < holdings.len;) {
        size_t first = next++;
        struct share *sum = VEC_PUSH(arena, &holders, *holdings.items[first].share);
        while (next < holdings.len && holdings.items[next].share->pod == sum->pod)
            add_share(sum, holdings.items[next++].share);
        sum->used.busy_percent =
            amount_div(sum->used.busy_percent, amount_of((int64_t)(next - first)));
    }
    return holders;
}
