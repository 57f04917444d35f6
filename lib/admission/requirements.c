#include "admission/requirements.h"

struct amount stated_amount(struct str resource, const struct str *quantity)
{
    if (!quantity)
        return AMOUNT_UNKNOWN;
    pair_list single = {&(struct pair){resource, *quantity}, 1};
    return amount_or(resource_amount(single, resource), amount_of(INT64_MAX));
}

static struct amount stated_in(pair_list resources, struct str resource)
{
    return stated_amount(resource, pairs_find(resources, resource));
}

struct requirements container_requirements(const struct container *container, struct str resource)
{
    struct amount limit = stated_in(container->limits, resource);
    return (struct requirements){amount_or(stated_in(container->requests, resource), limit), limit};
}

struct total {
    struct amount running, peak;
};

static void add_to(struct total *total, struct amount amount, bool goes_on_running)
{
    if (!amount.known)
        return;
    struct amount with_it =
        amount_or(amount_add(amount_of(total->running.value), amount), amount_of(INT64_MAX));
    total->peak = amount_max(amount_of(total->peak.value), with_it);
    if (goes_on_running)
        total->running = with_it;
}

struct requirements containers_requirements(const struct pod *pod, struct str resource)
{
    struct total requests = {0}, limits = {0};
    size_t position = 0;
    FOR_EACH_CONTAINER (container, pod) {
        bool goes_on_running =
            position++ >= pod->init_containers.len || str_is(container->restart_policy, "Always");
        struct requirements own = container_requirements(container, resource);
        add_to(&requests, own.request, goes_on_running);
        add_to(&limits, own.limit, goes_on_running);
    }
    return (struct requirements){requests.peak, limits.peak};
}

struct requirements pod_requirements(const struct pod *pod, struct str resource)
{
    const struct pod_constraints *whole = pod_constraints(pod);
    struct requirements sum = containers_requirements(pod, resource);
    return (struct requirements){amount_or(stated_in(whole->requests, resource), sum.request),
                                 amount_or(stated_in(whole->limits, resource), sum.limit)};
}

bool pod_has_own_requirements(const struct pod *pod)
{
    return pod_constraints(pod)->requests.len || pod_constraints(pod)->limits.len;
}

struct str container_title(struct arena *arena, const struct container *container)
{
    return container->name.len ? str_format(arena, "container %.*s", STR_ARG(container->name))
                               : STR("the container");
}

bool resource_is_extended(struct str resource)
{
    return str_has_any_of(resource, "/") && !str_contains(resource, STR("kubernetes.io/"));
}

void pairs_default(struct arena *arena, pair_list *pairs, pair_list defaults)
{
    FOR_EACH (const struct pair, pair, defaults)
        if (!pairs_find(*pairs, pair->key))
            VEC_PUSH(arena, pairs, *pair);
}
