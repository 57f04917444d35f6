#include "scheme/vgpu/request.h"

/* Unlike kube-scheduler, these schedulers look at the limit first. */
static struct amount asked(const struct container *container, struct str resource)
{
    bool is_limited = pairs_find(container->limits, resource);
    struct amount amount =
        resource_amount(is_limited ? container->limits : container->requests, resource);
    return amount.value < 0 ? AMOUNT_UNKNOWN : amount;
}

bool vgpu_names(const struct container *container, struct str resource)
{
    return pairs_find(container->limits, resource) || pairs_find(container->requests, resource);
}

bool vgpu_names_any(const struct container *container, const struct vgpu_resources *resources)
{
    return vgpu_names(container, resources->count) || vgpu_names(container, resources->memory) ||
           vgpu_names(container, resources->percentage) || vgpu_names(container, resources->cores);
}

bool vgpu_resources_have(const struct vgpu_resources *resources, struct str name)
{
    return str_equal(name, resources->count) || str_equal(name, resources->memory) ||
           str_equal(name, resources->percentage) || str_equal(name, resources->cores);
}

static bool is_something(struct amount amount)
{
    return amount.value || !amount.known;
}

struct vgpu_request vgpu_request_of(const struct container *container,
                                    const struct vgpu_resources *resources)
{
    struct vgpu_request request = {
        .count = asked(container, resources->count),
        .memory = asked(container, resources->memory),
        .percentage = asked(container, resources->percentage),
        .cores = asked(container, resources->cores),
    };
    if (vgpu_names(container, resources->count) || resources->needs_count)
        request.wants_card = is_something(request.count);
    else if (resources->takes_zero)
        request.wants_card = vgpu_names_any(container, resources);
    else
        request.wants_card = is_something(request.memory) || is_something(request.percentage) ||
                             is_something(request.cores);
    return request;
}

bool vgpu_pod_wants_card(const struct pod *pod, const struct vgpu_resources *resources)
{
    FOR_EACH_CONTAINER (container, pod)
        if (vgpu_request_of(container, resources).wants_card)
            return true;
    return false;
}
