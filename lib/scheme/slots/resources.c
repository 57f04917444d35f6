#include "scheme/slots/resources.h"

#include "scheme/gpu_resources.h"

bool pod_asks_plugin_for(const struct pod *pod, struct marks marks)
{
    return pod->extended_claim_name.len == 0 && marks_pod(&marks, pod);
}

bool pod_asks_for_slots(const struct pod *pod, const char *const *patterns)
{
    return pod_asks_plugin_for(pod, (struct marks){.resources = patterns});
}

bool slots_are_requested_by(const struct scheme_handle *handle, const struct pod *pod)
{
    return pod_asks_plugin_for(
        pod, (struct marks){.is_gpu = is_slot_resource, .vendors = handle->vendors});
}

static void add_names(const struct scheme_handle *handle, str_list *names, pair_list resources)
{
    FOR_EACH (const struct pair, resource, resources)
        if (names->len <= SLOT_MAX_RESOURCES && is_slot_resource(handle->vendors, resource->key) &&
            !str_list_has(*names, resource->key))
            VEC_PUSH(handle->arena, names, resource->key);
}

struct slot_requests slot_requests_of(const struct scheme_handle *handle, const struct pod *pod)
{
    if (!slots_are_requested_by(handle, pod))
        return (struct slot_requests){0};

    str_list names = {0};
    FOR_EACH_CONTAINER (container, pod) {
        add_names(handle, &names, container->limits);
        add_names(handle, &names, container->requests);
    }
    add_names(handle, &names, pod->overhead);

    struct slot_requests requests = {.is_cut_short = names.len > SLOT_MAX_RESOURCES};
    FOR_EACH (const struct str, name, names) {
        struct amount slots = ledger_bounded(pod_request(pod, *name));
        if (slots.value || !slots.known)
            VEC_PUSH(handle->arena, &requests.list, (struct slot_request){*name, slots});
    }
    VEC_SORT(&requests.list, str_compare_items);
    return requests;
}

struct str mig_profile_of(struct str resource)
{
    str_strip_suffix(&resource, STR(NVIDIA_SHARED_SUFFIX));
    return str_strip_prefix(&resource, STR(NVIDIA_MIG_PREFIX)) ? resource : (struct str){0};
}
