#include "placement/node_info.h"

#include "placement/resources.h"
#include "placement/trial.h"

struct str binding_text(struct arena *arena, const struct pod_binding *binding)
{
    if (binding->info && binding->info->origin == FROM_MANIFEST)
        return STR("another new pod");
    return str_format(arena, "%.*s%s", STR_ARG(binding->pod->meta.key),
                      binding->is_nomination ? ", which is on its way" : "");
}

bool binding_bears_on(const struct pod_binding *other, const struct pod_info *pod)
{
    return !other->is_removed && other != pod->binding && other != pod->nomination &&
           (!other->is_nomination ||
            pod_constraints(other->pod)->priority >= pod_constraints(pod->pod)->priority);
}

static const struct pod_binding *next_binding(const struct node_info *node,
                                              const struct pod_binding *previous)
{
    const struct pod_binding *next = previous ? previous->next : node->pods;
    return next || (previous && previous->is_nomination) ? next : node->nominations;
}

const struct pod_binding *next_neighbour(const struct node_info *node, const struct pod_info *pod,
                                         const struct pod_binding *previous)
{
    do
        previous = next_binding(node, previous);
    while (previous && !binding_bears_on(previous, pod));
    return previous;
}

static struct amount held_by(const struct pod_binding *binding,
                             const struct node_resource *resource)
{
    if (!binding->info)
        return resource->held[binding->position];
    FOR_EACH (const struct resource_request, request, binding->info->resources)
        if (str_equal(request->name, resource->name))
            return amount_of(request->amount);
    return amount_of(0);
}

static void count_resource(const struct pod_binding *binding, struct node_resource *resource,
                           int64_t sign)
{
    struct amount held = held_by(binding, resource);
    resource->unreadable += held.known ? 0 : sign;
    resource->free = amount_sub(resource->free, amount_of(sign * held.value));
}

static void count_grant(struct scheme_cards *cards, struct card_grant *grant, int64_t sign)
{
    struct measures *sum =
        &cards->granted[ledger_find_gpu(cards->node, grant->index) - cards->node->gpus.items];
    *sum = (struct measures){amount_of(sum->mib.value + sign * grant->held.mib.value),
                             amount_of(sum->cores.value + sign * grant->held.cores.value),
                             amount_of(sum->slots.value + sign * grant->held.slots.value)};
    struct card_grant **link = &cards->grants;
    if (sign > 0) {
        grant->next = *link;
        *link = grant;
        return;
    }
    while (*link != grant)
        link = &(*link)->next;
    *link = grant->next;
}

/* A binding is listed while it differs from the snapshot. */
static void count_claimant(struct pod_binding *binding)
{
    struct claimant *claimant = binding->claimant;
    struct claimant **heads[] = {
        [ON_NODE] = &binding->node->claimants, [IN_CLUSTER] = binding->node->all_claimants};
    claimant->pod = binding->pod;
    claimant->node = binding->node->node;
    claimant->is_added = binding->info;
    for (enum claimant_scope scope = 0; scope < CLAIMANT_SCOPE_COUNT; scope++) {
        struct claimant **link = heads[scope];
        if (claimant->is_added != binding->is_removed) {
            claimant->next[scope] = *link;
            *link = claimant;
            continue;
        }
        while (*link != claimant)
            link = &(*link)->next[scope];
        *link = claimant->next[scope];
    }
}

void node_info_count(struct pod_binding *binding, int64_t sign)
{
    struct node_info *node = binding->node;
    binding->is_removed = sign < 0;
    if (binding->is_nomination)
        return;
    FOR_EACH (struct node_resource *, resource, node->resources)
        count_resource(binding, *resource, sign);
    if (!binding->info)
        node->removed_count -= (size_t)sign;
    if (binding->claimant)
        count_claimant(binding);
    if (!binding->grants)
        return;
    binder_assume(binding->grants->volumes, sign > 0 ? node->node : NULL);
    if (!binding->cards)
        return;
    binding->cards->pod_count += sign;
    FOR_EACH (struct card_grant, grant, binding->grants->cards)
        count_grant(binding->cards, grant, sign);
}

const struct node_resource *node_info_resource(struct node_info *node, struct str name)
{
    FOR_EACH (struct node_resource *const, known, node->resources)
        if (str_equal((*known)->name, name))
            return *known;

    struct node_resource *resource = ARENA_NEW(node->arena, struct node_resource);
    *resource = (struct node_resource){
        .name = name,
        .allocatable = resource_amount(node->node->allocatable, name),
        .held = arena_array(node->arena, node->binding_count, sizeof(struct amount)),
        .is_listed = pairs_find(node->node->allocatable, name),
    };
    resource->free = resource->allocatable;
    for (const struct pod_binding *binding = node->pods; binding; binding = binding->next) {
        if (!binding->info)
            resource->held[binding->position] = pod_takes(binding->pod, name);
        if (!binding->is_removed)
            count_resource(binding, resource, 1);
    }
    return *VEC_PUSH(node->arena, &node->resources, resource);
}

static bool has_own_binding(const struct node_info *node, const struct pod_info *pod)
{
    return pod->binding && pod->binding->node == node && !pod->binding->is_removed;
}

struct amount node_info_free(struct node_info *node, const struct pod_info *pod, struct str name)
{
    const struct node_resource *resource = node_info_resource(node, name);
    if (!resource->is_listed)
        return amount_of(resource_is_unreported(node->node, name) ? INT64_MAX : 0);
    struct amount free = resource->free;
    if (has_own_binding(node, pod))
        free = amount_add(free, amount_of(held_by(pod->binding, resource).value));
    for (const struct pod_binding *other = node->nominations; other; other = other->next)
        if (binding_bears_on(other, pod))
            free = amount_sub(free, pod_takes(other->pod, name));
    return free;
}

bool node_info_is_open_to(struct node_info *node, const struct scheme_handle *handle)
{
    const struct rule *rule = handle->scheme->rule;
    if (!rule->can_adopt || !node->gpus)
        return false;
    unsigned bit = 1U << (handle - node->cluster->handles.items);
    if (!(node->asked_schemes & bit) && rule->can_adopt(handle, node->gpus))
        node->adopting_schemes |= bit;
    node->asked_schemes |= bit;
    return node->adopting_schemes & bit;
}

static const struct gpu_node *account_cards(struct node_info *node,
                                            const struct scheme_handle *handle)
{
    if (node->model)
        return node_info_cards(node->model, handle)->node;
    struct gpu_node cards = handle == node->scheme
                                ? *node->gpus
                                : cluster_account_as(node->cluster, handle, node->gpus);
    pod_list let_go = {0};
    FOR_EACH (const struct pod *const, pod, cards.pods)
        if (handle->scheme->rule->frees_terminating && pod_is_terminating(*pod))
            VEC_PUSH(node->arena, &let_go, *pod);
    return handle == node->scheme && let_go.len == 0
               ? node->gpus
               : trial_without(node->arena, &cards, let_go).node;
}

struct scheme_cards *node_info_cards(struct node_info *node, const struct scheme_handle *handle)
{
    FOR_EACH (struct scheme_cards *const, known, node->cards)
        if ((*known)->handle == handle)
            return *known;

    struct scheme_cards *cards = ARENA_NEW(node->arena, struct scheme_cards);
    *cards = (struct scheme_cards){handle, .node = account_cards(node, handle)};
    cards->granted = arena_array(node->arena, cards->node->gpus.len, sizeof(struct measures));
    FOR_EACH (const struct gpu, gpu, cards->node->gpus) {
        int64_t mib = ledger_bounded(amount_sub(gpu->total.mib, gpu->allocated.mib)).value;
        if (gpu->health != HEALTH_BAD && !gpu->is_cordoned)
            pieces_add(&cards->free_mib, (struct pieces){mib, mib});
    }
    return *VEC_PUSH(node->arena, &node->cards, cards);
}

void node_info_show_claimants(const struct node_info *node, struct trial *trial)
{
    trial->new_node = node->model ? node->node : NULL;
    trial->claimants[ON_NODE] = node->claimants;
    trial->claimants[IN_CLUSTER] = *node->all_claimants;
}

struct trial node_info_trial(struct arena *arena, const struct node_info *node,
                             const struct scheme_cards *cards, const struct pod_info *pod)
{
    pod_list gone = {arena_array(arena, node->removed_count + 1, sizeof(struct pod *)), 0};
    for (const struct pod_binding *other = node->pods; gone.len < node->removed_count;
         other = other->next)
        if (other->is_removed && !other->info)
            gone.items[gone.len++] = other->pod;
    if (has_own_binding(node, pod))
        gone.items[gone.len++] = pod->pod;

    struct trial trial =
        node->model ? trial_on_empty(arena, cards->node) : trial_without(arena, cards->node, gone);
    trial.earlier_grants = cards->grants;
    node_info_show_claimants(node, &trial);
    for (size_t i = 0; cards->grants && i < trial.node->gpus.len; i++) {
        struct gpu *gpu = &trial.node->gpus.items[i];
        gpu->allocated = measures_add_readable(gpu->allocated, cards->granted[i]);
    }
    return trial;
}
