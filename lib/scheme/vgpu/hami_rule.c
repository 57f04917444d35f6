/* How HAMi's webhook and scheduler read a pod. The choice of cards is in fit.c. */
#include "scheme/cards.h"
#include "scheme/rule_parts.h"
#include "scheme/vgpu/hami.h"
#include "scheme/vgpu/rule.h"

#define PRIORITY "nvidia.com/priority"
#define WEBHOOK_LABEL "hami.io/webhook"

/* The chart tells kube-scheduler to ignore them all, the counts included. */
static enum resource_role role_of(const struct scheme_handle *handle, struct str resource)
{
    FOR_EACH (const struct vgpu_kind, kind, hami_state(handle)->kinds)
        if (vgpu_resources_have(&kind->resources, resource))
            return RESOURCE_RULED;
    return str_is(resource, PRIORITY) ? RESOURCE_RULED : RESOURCE_OTHER;
}

/* From v2.7 the webhook gives all compute to a container that takes all memory. */
static bool gets_all_cores(const struct vgpu_config *config, const struct container *container,
                           const struct vgpu_request *request)
{
    const struct vgpu_resources *names = &config->resources;
    return !hami_is_before(config, 7) && request->count.value &&
           !vgpu_names(container, names->cores) &&
           (request->percentage.value == VGPU_ALL ||
            (!vgpu_names(container, names->memory) && !vgpu_names(container, names->percentage)));
}

static struct vgpu_ask ask_of(const struct vgpu_config *config, const struct container *container,
                              bool is_manifest)
{
    const struct vgpu_defaults *defaults = &config->defaults;
    struct vgpu_request request = vgpu_request_of(container, &config->resources);
    struct vgpu_ask ask = {
        .count = saturated(request.count),
        .memory = saturated(amount_mul(request.memory, amount_of(defaults->memory_factor))),
        .percentage = saturated(request.percentage),
        .cores = MIN(saturated(request.cores), VGPU_ALL),
    };
    if (ask.count == 0)
        ask.count = defaults->count;
    if (ask.memory == 0 && ask.percentage == 0) {
        ask.memory = defaults->memory;
        ask.percentage = VGPU_ALL;
    }
    if (is_manifest && gets_all_cores(config, container, &request))
        ask.cores = VGPU_ALL;
    else if (!vgpu_names(container, config->resources.cores))
        ask.cores = MIN(defaults->cores, VGPU_ALL);
    return ask;
}

static void add_asks(const struct scheme_handle *handle, const struct demand *demand,
                     struct vgpu_demand *own, container_list containers, bool are_transient)
{
    const struct vgpu_config *config = hami_state(handle)->config;
    FOR_EACH (const struct container, container, containers)
        if (vgpu_request_of(container, &config->resources).wants_card)
            VEC_PUSH(handle->arena, &own->asks, ask_of(config, container, demand->is_manifest))
                ->is_transient = are_transient;
}

static const struct vgpu_kind *other_kind_of(const struct scheme_handle *handle,
                                             const struct pod *pod)
{
    FOR_EACH (const struct vgpu_kind, kind, hami_state(handle)->kinds)
        if (!kind->is_nvidia && vgpu_pod_wants_card(pod, &kind->resources))
            return kind;
    return NULL;
}

static void read_annotations(struct arena *arena, struct demand *demand, struct vgpu_demand *own)
{
    const struct pod *pod = demand->pod;
    str_list policies = vgpu_split(arena, pairs_get(pod->meta.annotations, STR(HAMI_POLICY)));
    own->types = vgpu_selector_of(arena, pod, VGPU_USE_TYPE, VGPU_AVOID_TYPE);
    own->uuids = vgpu_selector_of(arena, pod, HAMI_USE_UUID, HAMI_AVOID_UUID);
    own->modes = pairs_get(pod->meta.annotations, STR(HAMI_MODE));
    own->wants_one_numa_node = str_is(pairs_get(pod->meta.annotations, STR(HAMI_NUMA)), "true");
    own->wants_idle_cards = str_list_has(policies, STR("mutex"));
    own->order = str_list_has(policies, STR("binpack")) ? VGPU_FULLEST_FIRST : VGPU_EMPTIEST_FIRST;
    if (vgpu_takes_several(own) && own->order == VGPU_EMPTIEST_FIRST &&
        !str_list_has(policies, STR("spread")))
        VEC_PUSH(arena, &demand->not_checked,
                 STR("HAMi's GPU policy, which is taken to be spread"));
}

static struct amount times_within(struct amount left, struct amount need)
{
    return amount_max(amount_div(left, need), amount_of(0));
}

/* Over all of its cards. The memory is unknown if a percentage decides it. */
static struct measures peak_need(const struct vgpu_demand *own)
{
    struct measures lasting = measures_none(), transient = measures_none();
    FOR_EACH (const struct vgpu_ask, ask, own->asks) {
        struct measures need = {
            .mib = amount_mul(amount_of(ask->count), only_positive(amount_of(ask->memory))),
            .cores = amount_mul(amount_of(ask->count), amount_of(ask->cores)),
        };
        if (ask->is_transient)
            transient = measures_combine(transient, need, amount_max);
        else
            lasting = measures_add(lasting, need);
    }
    return measures_combine(lasting, transient, amount_max);
}

static void apply_quota(const struct scheme_handle *handle, struct demand *demand,
                        const struct vgpu_demand *own)
{
    const struct hami_quota *quota =
        hami_quota_of(hami_state(handle)->quotas, demand->pod->meta.namespace);
    /* A pod that has been allocated cards is within it, and already counted. */
    if (!quota || hami_has_allocated(handle, demand->pod))
        return;

    struct measures need = peak_need(own);
    if (quota->left.mib.known && !need.mib.known)
        str_list_add(handle->arena, &demand->not_checked,
                     "the quota %.*s, since a percentage has no fixed size",
                     STR_ARG(quota->meta->name));
    struct amount by_mib = times_within(quota->left.mib, need.mib);
    struct amount by_cores = times_within(quota->left.cores, need.cores);
    demand->quota_pods = amount_exceeds(by_mib, by_cores) ? by_cores : amount_or(by_mib, by_cores);
    if (demand->quota_pods.known)
        demand->quota = quota->meta->name;
}

static void read_demand(const struct scheme_handle *handle, struct demand *demand)
{
    const struct vgpu_config *config = hami_state(handle)->config;
    const struct pod *pod = demand->pod;
    struct vgpu_demand *own = ARENA_NEW(handle->arena, struct vgpu_demand);
    demand->own = own;
    demand->likeness = pairs_get(pod->meta.labels, STR(WEBHOOK_LABEL));
    own->other_kind = other_kind_of(handle, pod);
    if (own->other_kind) {
        VEC_PUSH(handle->arena, &demand->not_checked, STR("HAMi's rule for cards not NVIDIA's"));
        return;
    }

    if (!hami_is_before(config, 9))
        add_asks(handle, demand, own, pod->init_containers, !hami_sums_init_containers(config));
    add_asks(handle, demand, own, pod->containers, false);
    own->heeds_health = !hami_is_before(config, 7);
    read_annotations(handle->arena, demand, own);
    apply_quota(handle, demand, own);
    vgpu_describe(demand, own, amount_of(1));
}

static enum outcome place(const struct demand *demand, struct trial *trial)
{
    if (!hami_state(demand->handle)->config->nvidia)
        VEC_PUSH(trial->arena, &trial->not_checked,
                 STR("HAMi's device config, whose defaults are taken to be unchanged"));
    return vgpu_place(demand, trial);
}

static struct str missed_scheduler(const struct demand *demand, const struct gpu_node *node)
{
    const struct pod *pod = demand->pod;
    bool meets_webhook =
        demand->is_manifest && !str_is(pairs_get(pod->meta.labels, STR(WEBHOOK_LABEL)), "ignore");
    if (hami_has_allocated(demand->handle, pod))
        return (struct str){0};
    if (pod->node_name.len)
        return STR("missed HAMi's scheduler, so no GPU is chosen for it: leave nodeName out, and "
                   "check that HAMi's webhook covers its namespace");
    if (meets_webhook || !is_left_to_kube_scheduler(pod, node))
        return (struct str){0};
    return STR("missed HAMi's webhook, which would have sent it to hami-scheduler: check that the "
               "webhook is up and covers the pod and its namespace, then create the pod again");
}

static struct str wrong_unit(const struct demand *demand, const struct gpu_node *node)
{
    const struct vgpu_config *config = hami_state(demand->handle)->config;
    return vgpu_wrong_unit(demand->handle->arena, demand->pod, node, &config->resources,
                           amount_of(config->defaults.memory_factor));
}

static struct node_lock lock(const struct scheme_handle *handle, const struct gpu_node *node)
{
    return vgpu_lock(handle, node, PATTERNS(HAMI_LOCKS));
}

static struct draft draft(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct gpu_request *wanted)
{
    const struct vgpu_config *config = hami_state(handle)->config;
    if (node->gpus.len && !vgpu_is_registered(node, hami_state(handle)->kinds.items))
        return (struct draft){.refusal = STR("HAMi's rule for its cards is not evaluated")};
    return vgpu_draft(handle->arena, wanted, &config->resources,
                      amount_of(config->defaults.memory_factor));
}

const struct rule hami_rule = {
    .role_of = role_of,
    .read_demand = read_demand,
    .place = place,
    .missed_scheduler = missed_scheduler,
    .wrong_unit = wrong_unit,
    .lock = lock,
    .draft = draft,
};
