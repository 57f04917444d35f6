#include "placement/whatif.h"

#include "base/alloc.h"
#include "model/owners.h"

#include <stdlib.h>
#include <string.h>

/* Each step costs more for each of them. */
#define MOST_SUBJECTS 16

struct step {
    struct step *earlier;

    /* This one or an earlier one that added such a pod; NULL if none did. */
    const struct step *last_addition[INTEREST_COUNT];

    struct pod_binding *binding; /* that was removed, put back or added */

    /* Only of a step that adds a pod. */
    struct pod_binding added;
    struct grants grants;
    struct claimant claimant;
};

static struct node_info *add_node(struct whatif *whatif, struct str name, const struct node *node)
{
    size_t index = whatif->nodes.len++;
    struct node_info *info = &whatif->nodes.items[index];
    *info = (struct node_info){name,
                               index,
                               node,
                               .has_all_pods = whatif->has_all_pods,
                               .cluster = &whatif->cluster,
                               .arena = whatif->arena,
                               .all_claimants = whatif->claimants};
    map_put(&whatif->nodes_by_name, name, info);
    return info;
}

static void add_binding(struct node_info *node, const struct pod *pod, bool is_nomination)
{
    struct pod_binding **list = is_nomination ? &node->nominations : &node->pods;
    struct pod_binding *binding = ARENA_NEW(node->arena, struct pod_binding);
    *binding = (struct pod_binding){pod, node, *list, node->binding_count++,
                                    .is_nomination = is_nomination};
    if (pod_has_claims(pod))
        binding->claimant = ARENA_NEW(node->arena, struct claimant);
    *list = binding;
}

static void add_nodes(struct whatif *whatif)
{
    object_list nodes = snapshot_sorted(whatif->arena, whatif->snapshot, KIND_NODE);
    whatif->nodes.items =
        arena_array(whatif->arena, whatif->ledger.nodes.len + nodes.len, sizeof(struct node_info));
    FOR_EACH (const struct gpu_node, gpus, whatif->ledger.nodes) {
        struct node_info *node = add_node(whatif, gpus->name, gpus->node);
        VEC_PUSH(whatif->arena, &whatif->gpu_lineup.nodes, node);
        if (!node->node)
            VEC_PUSH(whatif->arena, &whatif->unread_nodes, node);
        node->gpus = gpus;
        node->scheme = cluster_scheme_of(&whatif->cluster, gpus);
        node->has_all_pods = snapshot_list(whatif->snapshot, POD_LIST).state == LIST_READ;
        for (size_t i = gpus->pods.len; i-- > 0;)
            add_binding(node, gpus->pods.items[i], false);
    }
    whatif->gpu_nodes = whatif->nodes;
    FOR_EACH (const struct meta *const, node, nodes)
        if (!whatif_node(whatif, (*node)->name))
            add_node(whatif, (*node)->name, (const struct node *)*node);
}

/* The ledger has told the pods of the GPU nodes already. */
static void add_pod(struct whatif *whatif, const struct pod *pod)
{
    bool is_bound = pod->node_name.len;
    struct node_info *node =
        whatif_node(whatif, is_bound ? pod->node_name : pod_progress(pod)->nominated_node);
    if (node && !(is_bound && node->gpus))
        add_binding(node, pod, !is_bound);
    if (node && !is_bound)
        VEC_PUSH(whatif->arena, &whatif->nominees, pod);
}

struct whatif *whatif_open(const struct cluster *cluster)
{
    struct whatif *whatif = xmalloc(sizeof *whatif);
    *whatif = (struct whatif){cluster->common.snapshot, .arena = &whatif->ledger.arena};
    whatif->cluster = cluster_copy(cluster, &whatif->ledger);
    FOR_EACH (struct scheme_handle, handle, whatif->cluster.handles)
        handle->is_for_placement = true;
    whatif->claimants = ARENA_NEW(whatif->arena, struct claimant *);
    whatif->quotas = snapshot_objects(whatif->arena, whatif->snapshot, QUOTA_LIST);
    whatif->has_all_pods = snapshot_list(whatif->snapshot, OTHER_POD_LIST).state == LIST_READ;
    add_nodes(whatif);
    whatif->swept = arena_array(whatif->arena, whatif->nodes.len, sizeof *whatif->swept);
    MAP_FOR_EACH (const struct pod, pod, &whatif->snapshot->objects[KIND_POD])
        add_pod(whatif, pod);

    bool has_all_nodes = snapshot_list(whatif->snapshot, NODE_LIST).state == LIST_READ;
    whatif->census = (struct census){whatif->arena, whatif->nodes, .has_all_nodes = has_all_nodes};
    whatif->namespaces = (struct namespaces){whatif->snapshot, .arena = whatif->arena};
    whatif->storage = (struct storage){whatif->snapshot, .arena = whatif->arena};
    /* Then no pod is unread that could matter. */
    whatif->has_all_pods |= has_all_nodes && whatif->nodes.len == whatif->gpu_nodes.len &&
                            snapshot_list(whatif->snapshot, POD_LIST).state == LIST_READ;
    return whatif;
}

void lineup_free(struct lineup *lineup)
{
    map_free(&lineup->columns);
    arena_free(&lineup->arena);
    lineup->bytes = 0;
}

void whatif_close(struct whatif *whatif)
{
    whatif->subjects.observers.len = 0;
    whatif_undo(whatif, 0);
    census_free(&whatif->census);
    map_free(&whatif->namespaces.labels);
    storage_free(&whatif->storage);
    arena_free(&whatif->subjects.arena);
    lineup_free(&whatif->gpu_lineup);
    map_free(&whatif->nodes_by_name);
    arena_free(&whatif->scratch);
    ledger_free(&whatif->ledger);
    free(whatif);
}

struct whatif *whatif_renew(struct whatif *whatif, const struct cluster *cluster)
{
    struct lineup kept = whatif->gpu_lineup;
    whatif->gpu_lineup = (struct lineup){0};
    whatif_close(whatif);
    whatif = whatif_open(cluster);
    kept.nodes = whatif->gpu_lineup.nodes;
    whatif->gpu_lineup = kept;
    return whatif;
}

struct node_info *whatif_node(const struct whatif *whatif, struct str name)
{
    return map_get(&whatif->nodes_by_name, name);
}

static struct pod_binding *find_binding(struct pod_binding *binding, const struct pod *pod)
{
    while (binding && (binding->pod != pod || binding->info))
        binding = binding->next;
    return binding;
}

struct pod_info *whatif_pod(const struct whatif *whatif, const struct pod *pod)
{
    struct pod_info *info = pod_info_read(&whatif->cluster, pod, FROM_CLUSTER);
    const struct node_info *charged = whatif_node(whatif, pod_charged_node(pod));
    const struct node_info *nominated = whatif_node(whatif, pod_progress(pod)->nominated_node);
    info->binding = charged ? find_binding(charged->pods, pod) : NULL;
    info->nomination = nominated ? find_binding(nominated->nominations, pod) : NULL;
    return info;
}

struct node_info *whatif_new_node(const struct whatif *whatif, struct arena *arena,
                                  const struct node *node, struct node_info *model)
{
    struct node_info *info = ARENA_NEW(arena, struct node_info);
    *info = (struct node_info){
        .index = NEW_NODE,
        .node = node,
        .gpus = model ? model->gpus : NULL,
        .scheme = model ? model->scheme : NULL,
        .has_all_pods = true,
        .model = model,
        .cluster = &whatif->cluster,
        .arena = arena,
        .all_claimants = whatif->claimants,
    };
    for (const struct pod_binding *other = model ? model->pods : NULL; other; other = other->next)
        if (!other->info && !pod_is_terminating(other->pod) && pod_is_daemon(other->pod))
            add_binding(info, other->pod, false);
    return info;
}

static void tell(const struct observer *observer, const struct pod_binding *binding, int32_t sign)
{
    if (binding != observer->own)
        observer->count(observer->context, binding, sign);
}

static void count(struct whatif *whatif, struct pod_binding *binding, int32_t sign)
{
    node_info_count(binding, sign);
    if (!binding->is_nomination)
        FOR_EACH (const struct observer, observer, whatif->subjects.observers)
            tell(observer, binding, sign);
}

static const struct step *last_addition(const struct step *step, enum interest interest)
{
    return step ? step->last_addition[interest] : NULL;
}

static struct step *add_step(struct whatif *whatif, struct pod_binding *binding)
{
    struct step *step = xcalloc(1, sizeof *step);
    step->earlier = whatif->last_step;
    step->binding = binding ? binding : &step->added;
    for (enum interest interest = 0; interest < INTEREST_COUNT; interest++)
        step->last_addition[interest] = last_addition(step->earlier, interest);
    whatif->step_count++;
    return whatif->last_step = step;
}

void whatif_remove(struct whatif *whatif, struct pod_binding *binding)
{
    if (binding && !binding->is_removed)
        count(whatif, add_step(whatif, binding)->binding, -1);
}

void whatif_put_back(struct whatif *whatif, struct pod_binding *binding)
{
    if (binding->is_removed)
        count(whatif, add_step(whatif, binding)->binding, 1);
}

static void *copy_items(const void *items, size_t len, size_t size)
{
    return len ? memcpy(xcalloc(len, size), items, len * size) : NULL;
}

#define COPY_ITEMS(vec) ((vec).items = copy_items((vec).items, (vec).len, sizeof *(vec).items))

void whatif_bind(struct whatif *whatif, struct node_info *node, const struct pod_info *pod,
                 struct scheme_cards *cards, struct grants grants)
{
    whatif_remove(whatif, pod->binding);
    whatif_remove(whatif, pod->nomination);
    COPY_ITEMS(grants.cards);
    COPY_ITEMS(grants.devices);
    COPY_ITEMS(grants.volumes);
    struct step *step = add_step(whatif, NULL);
    struct pod_binding *added = step->binding;
    step->grants = grants;
    step->last_addition[IN_ALL_PODS] = step;
    if (pod_constraints(pod->pod)->anti_affinities.len)
        step->last_addition[IN_REPELLERS] = step;
    *added = (struct pod_binding){pod->pod,    node,           node->pods,
                                  .info = pod, .cards = cards, .grants = &step->grants};
    step->claimant.devices = grants.devices;
    if (pod_has_claims(pod->pod) || grants.devices.len)
        added->claimant = &step->claimant;
    node->pods = added;
    count(whatif, added, 1);
}

size_t whatif_mark(const struct whatif *whatif)
{
    return whatif->step_count;
}

void whatif_undo(struct whatif *whatif, size_t mark)
{
    for (; whatif->step_count > mark; whatif->step_count--) {
        struct step *step = whatif->last_step;
        count(whatif, step->binding, step->binding->is_removed ? 1 : -1);
        if (step->binding == &step->added)
            step->added.node->pods = step->added.next;
        whatif->last_step = step->earlier;
        free(step->grants.cards.items);
        free(step->grants.devices.items);
        free(step->grants.volumes.items);
        free(step);
    }
}

struct arena *whatif_add_subject(struct whatif *whatif)
{
    struct subjects *subjects = &whatif->subjects;
    if (subjects->count == MOST_SUBJECTS) {
        arena_reset(&subjects->arena);
        *subjects = (struct subjects){subjects->arena, .generation = subjects->generation + 1};
    }
    subjects->count++;
    return &subjects->arena;
}

void whatif_observe(struct whatif *whatif, struct observer observer, pod_binding_list candidates)
{
    FOR_EACH (const struct pod_binding *const, candidate, candidates)
        if (!(*candidate)->is_removed)
            tell(&observer, *candidate, 1);
    for (const struct step *step = last_addition(whatif->last_step, observer.interest); step;
         step = last_addition(step->earlier, observer.interest))
        if (!step->added.is_removed)
            tell(&observer, &step->added, 1);
    VEC_PUSH(&whatif->subjects.arena, &whatif->subjects.observers, observer);
}

void whatif_count_nominations(struct whatif *whatif, const struct node_info *node,
                              const struct pod_info *pod, int32_t sign)
{
    FOR_EACH (const struct observer, observer, whatif->subjects.observers)
        for (const struct pod_binding *other = node->nominations; other; other = other->next)
            if (observer->subject == pod->pod && binding_bears_on(other, pod))
                tell(observer, other, sign);
}
