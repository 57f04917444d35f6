/* How HAMi's webhook and scheduler read a pod. The choice of cards is in fit.c. */
#include "model/pod_group.h"
#include "scheme/rule_parts.h"
#include "scheme/vgpu/account.h"
#include "scheme/vgpu/hami.h"
#include "scheme/vgpu/hami_policy.h"
#include "scheme/vgpu/others.h"
#include "scheme/vgpu/rule.h"

#include <inttypes.h>

#define PRIORITY "nvidia.com/priority"
#define WEBHOOK_LABEL "hami.io/webhook"

/* The chart tells kube-scheduler to ignore them, the counts included. Where it has not been told,
 * a pod's condition shows it. */
static enum resource_role role_of(const struct scheme_handle *handle, struct str resource)
{
    FOR_EACH (const struct vgpu_kind, kind, hami_state(handle)->kinds)
        if (vgpu_resources_have(&kind->resources, resource))
            return RESOURCE_RULED;
    return str_is(resource, PRIORITY) ? RESOURCE_RULED : RESOURCE_OTHER;
}

static bool takes_all_memory(const struct vgpu_resources *names, const struct container *container,
                             const struct vgpu_request *request)
{
    return request->percentage.value == VGPU_ALL ||
           (!vgpu_names(container, names->memory) && !vgpu_names(container, names->percentage));
}

static struct vgpu_ask ask_of(const struct vgpu_config *config, int release,
                              const struct container *container, bool meets_webhook)
{
    const struct vgpu_defaults *defaults = &config->defaults;
    const struct vgpu_resources *names = &config->resources;
    struct vgpu_request request = vgpu_request_of(container, names);
    struct vgpu_ask ask = {
        .count = saturated(request.count),
        .memory = saturated(amount_mul(request.memory, amount_of(defaults->memory_factor))),
        .percentage = saturated(request.percentage),
        .cores = MIN(saturated(request.cores), VGPU_ALL),
    };
    if (ask.count == 0)
        ask.count = defaults->count;
    if (ask.memory == 0 && ask.percentage == 0 &&
        (hami_does(release, HAMI_IGNORES_NO_MEMORY) || !vgpu_names(container, names->percentage))) {
        ask.memory = defaults->memory;
        ask.percentage = defaults->memory ? 0 : VGPU_ALL;
    }
    if (vgpu_names(container, names->cores))
        return ask;
    bool gets_all = meets_webhook && hami_does(release, HAMI_GIVES_ALL_CORES) &&
                    takes_all_memory(names, container, &request);
    ask.cores = gets_all ? VGPU_ALL : MIN(defaults->cores, VGPU_ALL);
    return ask;
}

/* That was a slip, so only a stated release is believed to have it. */
static bool is_spared(const struct demand *demand)
{
    return demand->is_manifest && hami_schedules(demand->pod) &&
           hami_does(hami_state(demand->handle)->stated.newest, HAMI_SPARES_ITS_OWN);
}

/* A container that the webhook passes over gets no default count. */
static void add_asks(const struct demand *demand, struct vgpu_demand *own, bool are_init)
{
    const struct vgpu_config *config = hami_state(demand->handle)->config;
    container_list containers = are_init ? own->pod->init_containers : own->pod->containers;
    FOR_EACH (const struct container, container, containers) {
        bool is_seen = !is_spared(demand) && (hami_does(own->release, HAMI_ADMITS_ALL) ||
                                              (!are_init && !container->is_privileged));
        if (!vgpu_request_of(container, &config->resources).wants_card ||
            (!is_seen && !vgpu_names(container, config->resources.count)))
            continue;
        struct vgpu_ask ask =
            ask_of(config, own->release, container, demand->is_manifest && is_seen);
        ask.is_transient = are_init && hami_does(own->release, HAMI_FREES_INIT);
        VEC_PUSH(demand->handle->arena, &own->asks, ask);
    }
}

/* Why the webhook would keep the pod from HAMi's scheduler, or nothing. */
static struct str webhook_refusal(const struct vgpu_resources *names, int release,
                                  const struct pod *pod)
{
    if (hami_does(release, HAMI_ADMITS_ALL)) {
        FOR_EACH_CONTAINER (container, pod) {
            if (container->is_privileged)
                return STR("HAMi's webhook refuses a pod with a privileged container");
            if (vgpu_request_of(container, names).percentage.value > VGPU_ALL)
                return STR("HAMi's webhook refuses a percentage above 100");
        }
        return (struct str){0};
    }
    FOR_EACH (const struct container, container, pod->containers)
        if (!container->is_privileged && vgpu_names_any(container, names))
            return (struct str){0};
    return hami_schedules(pod) ? (struct str){0}
                               : STR("HAMi's webhook passes over privileged containers and init "
                                     "containers, so the pod would miss hami-scheduler");
}

static const struct vgpu_kind *other_kind_of(const struct scheme_handle *handle,
                                             const struct pod *pod)
{
    FOR_EACH (const struct vgpu_kind, kind, hami_state(handle)->kinds)
        if (!kind->is_nvidia && vgpu_pod_wants_card(pod, &kind->resources))
            return kind;
    return NULL;
}

static struct vgpu_demand *read_as(const struct demand *demand, int release)
{
    const struct hami_state *state = hami_state(demand->handle);
    struct vgpu_demand *own = ARENA_NEW(demand->handle->arena, struct vgpu_demand);
    own->pod = demand->pod;
    own->release = release;
    /* A pod would not run on a failed card, so only a stated release is believed to use one. */
    own->heeds_health = hami_does(state->stated.newest, HAMI_HEEDS_HEALTH);
    if (hami_does(release, HAMI_SERVES_INIT))
        add_asks(demand, own, true);
    add_asks(demand, own, false);
    if (demand->is_manifest)
        own->refusal = webhook_refusal(&state->config->resources, release, demand->pod);
    if (own->asks.len == 0 && is_spared(demand))
        own->refusal = STR("HAMi's webhook adds no count to a pod that names hami-scheduler");
    hami_policy_read(demand->handle->arena, own);
    return own;
}

static bool are_same_lists(str_list a, str_list b)
{
    for (size_t i = 0; i < a.len && i < b.len; i++)
        if (!str_equal(a.items[i], b.items[i]))
            return false;
    return a.len == b.len;
}

static bool are_same_selectors(const struct vgpu_selector *a, const struct vgpu_selector *b)
{
    return are_same_lists(a->allowed, b->allowed) && are_same_lists(a->avoided, b->avoided);
}

/* For one card the order decides where a replica goes, but not whether it fits. */
static bool are_alike(const struct vgpu_demand *a, const struct vgpu_demand *b)
{
    const struct vgpu_ask *first = a->asks.items, *second = b->asks.items;
    return a->asks.len == 1 && b->asks.len == 1 && first->count == 1 && second->count == 1 &&
           first->memory == second->memory && first->percentage == second->percentage &&
           first->cores == second->cores && !a->refusal.len && !b->refusal.len &&
           are_same_selectors(&a->types, &b->types) && are_same_selectors(&a->uuids, &b->uuids) &&
           a->modes == b->modes && a->wants_idle_cards == b->wants_idle_cards &&
           !a->wants_best_links && !b->wants_best_links && !a->is_quota_by_card &&
           !b->is_quota_by_card;
}

typedef VEC(struct vgpu_demand *) reading_list;

/* A manifest is held to the tightest quota, so that no more are promised than is certain. A
 * replacement may be charged more on another card, and so may all other pods that move. */
static void add_readings(const struct demand *demand, const struct hami_quota *quota, int release,
                         reading_list *readings)
{
    struct arena *arena = demand->handle->arena;
    struct vgpu_demand *own = *VEC_PUSH(arena, readings, read_as(demand, release));
    if (!quota)
        return;
    own->quota = demand->quota;
    struct measures most;
    if (demand->is_replacement) {
        own->quota_left =
            hami_quota_left_for(quota, release, demand->pod, MAX(quota->holder_count, 1));
        most = hami_quota_left_for(quota, release, demand->pod, 1);
    } else {
        own->quota_left = hami_quota_left(quota, release, amount_min);
        most = hami_quota_left(quota, release, demand->is_manifest ? amount_min : amount_max);
    }
    if (measures_equal(most, own->quota_left))
        return;
    struct vgpu_demand *looser = *VEC_PUSH(arena, readings, ARENA_NEW(arena, struct vgpu_demand));
    *looser = *own;
    looser->quota_left = most;
}

static bool is_spent(struct amount pods)
{
    return pods.known && pods.value == 0;
}

/* The cards need not be asked about a quota that is spent in any case, or that just one share of a
 * fixed size is held against. */
static void weigh_quota(struct demand *demand, reading_list readings)
{
    struct amount least = AMOUNT_UNKNOWN, most = amount_of(0);
    FOR_EACH (struct vgpu_demand *const, own, readings) {
        struct amount pods = hami_quota_most_pods(*own, demand->is_manifest);
        least = amount_exceeds(least, pods) ? pods : amount_or(least, pods);
        most = amount_max(most, pods);
    }
    demand->quota_pods = demand->is_manifest ? least : most;
    if (demand->is_manifest && !demand->is_replacement && least.known &&
        (!most.known || most.value != least.value))
        str_list_add(demand->handle->arena, &demand->not_checked,
                     "HAMi's release, which is taken to apply the quota %.*s",
                     STR_ARG(demand->quota));

    FOR_EACH (struct vgpu_demand *const, each, readings) {
        struct vgpu_demand *own = *each;
        bool is_fixed = own->asks.len == 1 && own->asks.items->memory && !own->wants_best_links;
        own->is_quota_by_card =
            (own->quota_left.mib.known || own->quota_left.cores.known) &&
            !is_spent(demand->quota_pods) &&
            (!is_fixed || is_spent(hami_quota_most_pods(own, demand->is_manifest)));
    }
}

/* One for each scheduler that the cluster may run, the newest first. */
static const struct vgpu_demand *read_all(struct demand *demand)
{
    const struct hami_state *state = hami_state(demand->handle);
    /* A pod that has been allocated cards is within its quota, and already counted. */
    const struct hami_quota *quota =
        !demand->is_replacement && hami_has_allocated(demand->handle, demand->pod)
            ? NULL
            : hami_quota_of(state->quotas, demand->pod->meta.namespace);
    if (quota)
        demand->quota = str_join(demand->handle->arena, quota->names, " or ");

    reading_list readings = {0};
    int release = state->possible.newest;
    do
        add_readings(demand, quota, release, &readings);
    while (--release >= state->possible.oldest);
    if (quota)
        weigh_quota(demand, readings);
    for (size_t i = 1; i < readings.len; i++) {
        readings.items[i - 1]->next = readings.items[i];
        readings.items[i]->is_as_first = are_alike(readings.items[0], readings.items[i]);
    }
    return readings.items[0];
}

/* What the webhook and the scheduler read beside GPU resources and annotations. */
static struct str likeness_of(const struct demand *demand)
{
    const struct pod *pod = demand->pod;
    struct buf text = {0};
    buf_format(&text, "%zu ", pod->init_containers.len);
    FOR_EACH_CONTAINER (container, pod)
        buf_add_text(&text, container->is_privileged ? "p" : "-");
    for (const struct vgpu_demand *own = demand->own; own; own = own->next)
        if (own->is_quota_by_card)
            buf_format(&text, " %.*s %" PRId64 " %" PRId64, STR_ARG(pod->meta.namespace),
                       own->quota_left.mib.value, own->quota_left.cores.value);
    buf_format(&text, " %.*s", STR_ARG(pairs_get(pod->meta.labels, STR(WEBHOOK_LABEL))));
    return buf_finish(&text, demand->handle->arena);
}

static const struct vgpu_kind *other_kind(const struct demand *demand)
{
    return ((const struct vgpu_demand *)demand->own)->other_kind;
}

static bool is_for_volcano(const struct demand *demand)
{
    return other_kind(demand) && other_kind(demand)->is_volcanos_too &&
           pod_has_volcano_scheduler(demand->pod);
}

static void read_demand(const struct scheme_handle *handle, struct demand *demand)
{
    const struct vgpu_kind *kind = other_kind_of(handle, demand->pod);
    if (kind) {
        others_read_demand(demand, kind);
    } else {
        const struct vgpu_demand *own = demand->own = read_all(demand);
        vgpu_describe(demand, own, amount_of(1));
        if (vgpu_takes_several(own) && !pairs_find(demand->pod->meta.annotations, STR(HAMI_POLICY)))
            VEC_PUSH(handle->arena, &demand->not_checked,
                     STR("HAMi's GPU policy, which is taken to be spread"));
    }
    if (!pod_has_default_scheduler(demand->pod) && !hami_schedules(demand->pod) &&
        !is_for_volcano(demand))
        str_list_add(handle->arena, &demand->not_checked, "whether %.*s is HAMi's scheduler",
                     STR_ARG(demand->pod->scheduler_name));
    demand->likeness = likeness_of(demand);
    vgpu_heed_scheduler(demand, kind ? &kind->resources : &hami_state(handle)->config->resources);
}

/* A vendor's own plugin may offer the same resource, but HAMi's scheduler goes by the register. */
static struct str bars_node(const struct demand *demand, const struct node *node)
{
    const struct vgpu_kind *kind = other_kind(demand);
    if (!kind || !kind->needs_register || !hami_schedules(demand->pod) || !node ||
        !pairs_find(node->capacity, kind->resources.count) ||
        vgpu_annotation(&node->meta, kind->register_keys).value.len)
        return (struct str){0};
    return STR("its GPUs are not registered with HAMi");
}

static enum outcome place(const struct demand *demand, struct trial *trial)
{
    if (other_kind(demand))
        return others_place(demand->own, trial);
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
    if (pod_has_batch_scheduler(pod) && !is_for_volcano(demand) &&
        (!meets_webhook ||
         hami_does(hami_state(demand->handle)->possible.newest, HAMI_SPARES_OTHERS)))
        return STR("names a scheduler that gives out none of HAMi's GPUs: leave schedulerName out");
    if (meets_webhook || !is_left_to_kube_scheduler(pod, node))
        return (struct str){0};
    return STR("missed HAMi's webhook, which would have sent it to hami-scheduler: check that the "
               "webhook is up and covers the pod and its namespace, then create the pod again");
}

static struct str wrong_unit(const struct demand *demand, const struct gpu_node *node)
{
    const struct vgpu_config *config = hami_state(demand->handle)->config;
    const struct vgpu_kind *kind = other_kind(demand);
    return vgpu_wrong_unit(
        demand->handle->arena, demand->pod, node, kind ? &kind->resources : &config->resources,
        kind ? others_mib_per_unit(kind) : amount_of(config->defaults.memory_factor));
}

static struct node_lock lock(const struct scheme_handle *handle, const struct gpu_node *node)
{
    return vgpu_lock(handle, node, PATTERNS(HAMI_LOCKS));
}

static struct draft draft(const struct scheme_handle *handle, const struct gpu_node *node,
                          const struct gpu_request *wanted)
{
    const struct vgpu_config *config = hami_state(handle)->config;
    const struct vgpu_node *own = node->own;
    if (!own->kinds.items[0]->is_nvidia)
        return own->kinds.len == 1
                   ? others_draft(handle->arena, own->kinds.items[0], wanted)
                   : (struct draft){STR("it has several kinds of card"), .is_unknown = true};
    return vgpu_draft(handle->arena, wanted, &config->resources,
                      amount_of(config->defaults.memory_factor));
}

const struct rule hami_rule = {
    .role_of = role_of,
    .bars_node = bars_node,
    .read_demand = read_demand,
    .place = place,
    .count_within_quota = hami_quota_count,
    .missed_scheduler = missed_scheduler,
    .wrong_unit = wrong_unit,
    .lock = lock,
    .draft = draft,
};
