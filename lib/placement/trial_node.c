#include "placement/trial_node.h"

#include <string.h>

typedef bool pod_test(const struct pod *pod, const void *context);

/* Returns whether any was dropped. The list's items are left as they are. */
static bool drop_shares(struct arena *arena, share_list *shares, pod_test *is_gone,
                        const void *context)
{
    size_t first = 0, len = shares->len;
    while (first < len && !is_gone(shares->items[first].pod, context))
        first++;
    if (first == len)
        return false;
    struct share *kept = arena_array(arena, len - 1, sizeof *kept), *all = shares->items;
    *shares = (share_list){kept, 0};
    for (size_t i = 0; i < len; i++)
        if (i < first || (i > first && !is_gone(all[i].pod, context)))
            kept[shares->len++] = all[i];
    return true;
}

static struct gpu_node *copy_of(struct arena *arena, const struct gpu_node *node)
{
    struct gpu_node *copy = ARENA_NEW(arena, struct gpu_node);
    *copy = *node;
    if (node->gpus.len)
        copy->gpus.items = memcpy(arena_array(arena, node->gpus.len, sizeof(struct gpu)),
                                  node->gpus.items, node->gpus.len * sizeof(struct gpu));
    return copy;
}

static struct gpu_node *copy_without(struct arena *arena, const struct gpu_node *node,
                                     pod_test *is_gone, const void *context)
{
    struct gpu_node *copy = copy_of(arena, node);
    drop_shares(arena, &copy->unplaced, is_gone, context);
    FOR_EACH (struct gpu, gpu, copy->gpus)
        if (drop_shares(arena, &gpu->shares, is_gone, context))
            gpu->allocated =
                measures_add_readable(shares_sum(gpu->shares, node->tracked), gpu->reserved);
    return copy;
}

static bool is_terminating(const struct pod *pod, const void *context)
{
    (void)context;
    return pod_is_terminating(pod);
}

struct gpu_node *node_without_terminating(struct arena *arena, const struct gpu_node *node)
{
    return copy_without(arena, node, is_terminating, NULL);
}

struct absence {
    pod_list gone;
    const struct pod *also_gone;
};

static bool is_absent(const struct pod *pod, const void *context)
{
    const struct absence *absence = context;
    for (size_t i = 0; i < absence->gone.len; i++)
        if (absence->gone.items[i] == pod)
            return true;
    return pod == absence->also_gone;
}

struct gpu_node *node_without(struct arena *arena, const struct gpu_node *node, pod_list gone,
                              const struct pod *also_gone)
{
    return copy_without(arena, node, is_absent, &(struct absence){gone, also_gone});
}

struct gpu_node *node_emptied(struct arena *arena, const struct gpu_node *node)
{
    struct gpu_node *copy = copy_of(arena, node);
    struct measures nothing = shares_sum((share_list){0}, node->tracked);
    copy->unplaced.len = 0;
    FOR_EACH (struct gpu, gpu, copy->gpus) {
        gpu->shares.len = 0;
        gpu->reserved = (struct measures){0};
        gpu->allocated = nothing;
        if (node->gpus_are_down)
            gpu->health = HEALTH_UNKNOWN;
    }
    return copy;
}
