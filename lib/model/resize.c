/* Follows PodRequests in component-helpers, as of Kubernetes 1.34. */
#include "model/resize.h"

#include "base/map.h"

static void fold_resource(struct arena *arena, struct container *container,
                          const struct container_status *status, struct str name,
                          bool is_infeasible)
{
    pair_list spec =
        pairs_find(container->requests, name) ? container->requests : container->limits;
    pair_list held = status->requests;
    if (amount_exceeds(resource_amount(status->allocated, name), resource_amount(held, name)))
        held = status->allocated;
    struct amount has = resource_amount(held, name), wants = resource_amount(spec, name);
    if (amount_exceeds(has, wants) || (is_infeasible && amount_exceeds(wants, has)))
        pairs_set(arena, &container->requests,
                  (struct pair){name, str_or(pairs_get(held, name), STR("0"))});
}

static void fold_containers(struct arena *arena, container_list containers,
                            container_status_list statuses, bool are_init, bool is_infeasible)
{
    /* The kubelet sorts statuses by name, and a pod may have thousands of containers. */
    struct map by_name = {0};
    FOR_EACH (struct container_status, status, statuses)
        if (status->has_resources)
            map_put(&by_name, status->name, status);
    FOR_EACH (struct container, container, containers) {
        const struct container_status *status = map_get(&by_name, container->name);
        if (!status || (are_init && !str_is(container->restart_policy, "Always")))
            continue;
        fold_resource(arena, container, status, STR("cpu"), is_infeasible);
        fold_resource(arena, container, status, STR("memory"), is_infeasible);
    }
    map_free(&by_name);
    FOR_EACH (struct container_status, status, statuses) {
        status->has_resources = false;
        status->requests = status->allocated = (pair_list){0};
    }
}

void resize_fold(struct arena *arena, struct pod *pod)
{
    if (!pod->progress)
        return;
    const struct condition *pending = condition_find(pod->progress->conditions, "PodResizePending");
    bool is_infeasible = pending && str_is(pending->reason, "Infeasible");
    fold_containers(arena, pod->containers, pod->progress->statuses, false, is_infeasible);
    fold_containers(arena, pod->init_containers, pod->init_statuses, true, is_infeasible);
}
