#include "scheme/slots/resources.h"

#include "model/ledger.h"
#include "model/needs.h"

const char *const slot_resources[] = {
    NVIDIA_RESOURCES, AMD_RESOURCES, INTEL_RESOURCES, HABANA_RESOURCES, NULL,
};

bool pod_asks_for_slots(const struct pod *pod, const char *const *patterns)
{
    return pod->extended_claim_name.len == 0 &&
           marks_pod(&(struct marks){.resources = patterns}, pod);
}

static void add_names(struct arena *arena, str_list *names, pair_list resources)
{
    FOR_EACH (const struct pair, resource, resources)
        if (names->len <= SLOT_MAX_RESOURCES && str_matches_any(resource->key, slot_resources) &&
            !str_list_has(*names, resource->key))
            VEC_PUSH(arena, names, resource->key);
}

static void add_names_of_containers(struct arena *arena, str_list *names, container_list containers)
{
    FOR_EACH (const struct container, container, containers) {
        add_names(arena, names, container->limits);
        add_names(arena, names, container->requests);
    }
}

static int compare_requests(const void *a, const void *b)
{
    return str_compare(((const struct slot_request *)a)->resource,
                       ((const struct slot_request *)b)->resource);
}

struct slot_requests slot_requests_of(struct arena *arena, const struct pod *pod)
{
    if (!pod_asks_for_slots(pod, slot_resources))
        return (struct slot_requests){0};

    str_list names = {0};
    add_names_of_containers(arena, &names, pod->init_containers);
    add_names_of_containers(arena, &names, pod->containers);
    add_names(arena, &names, pod->overhead);

    struct slot_requests requests = {.is_cut_short = names.len > SLOT_MAX_RESOURCES};
    FOR_EACH (const struct str, name, names) {
        struct amount slots = ledger_bounded(pod_request(pod, *name));
        if (slots.value || !slots.known)
            VEC_PUSH(arena, &requests.list, (struct slot_request){*name, slots});
    }
    VEC_SORT(&requests.list, compare_requests);
    return requests;
}

struct str mig_profile_of(struct str resource)
{
    str_strip_suffix(&resource, STR(NVIDIA_SHARED_SUFFIX));
    return str_strip_prefix(&resource, STR(NVIDIA_MIG_PREFIX)) ? resource : (struct str){0};
}
