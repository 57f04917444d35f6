#include "placement/whatif.h"

#include "base/alloc.h"

#include <stdlib.h>

struct step {
    struct step *earlier;
    struct pod_binding *binding; /* that was removed, put back or added */

    /* Only the step that adds a pod has these. */
    struct pod_binding added;
    struct card_grant grants[]; /* followed by its device grants */
};

static const struct api_resource quotas = {
    .name = QUOTA_LIST,
    .kind = "ResourceQuota",
    .resource = "resourcequotas",
    .api_versions = PATTERNS("v1"),
    .kept_paths = PATTERNS("spec/hard", "spec/scopes", "spec/scopeSelector", "status"),
    .without = "quotas are not checked",
};

void whatif_needs(struct arena *arena, struct read_set *read_set)
{
    read_set->is_thorough = true;
    read_set->judged.are_waiting = true;
    VEC_PUSH(arena, &read_set->needs,
             (struct needs){.api_resources = {&quotas, 1}, .always_lists = true});
}

static struct node_info *add_node(struct whatif *whatif, struct str name, const struct node *node)
{
    struct node_info *info = &whatif->nodes.items[whatif->nodes.len++];
    *info = (struct node_info){name, node, .cluster = &whatif->cluster, .arena = whatif->arena,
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
    *list = binding;
}

static void add_nodes(struct whatif *whatif)
{
    object_list nodes = snapshot_sorted(whatif->arena, whatif->snapshot, KIND_NODE);
    whatif->nodes.items =
        arena_array(whatif->arena, whatif->ledger.nodes.len + nodes.len, sizeof(struct node_info));
    FOR_EACH (const struct gpu_node, gpus, whatif->ledger.nodes) {
        struct node_info *node = add_node(whatif, gpus->name, gpus->node);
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
    whatif->has_anti_affinity |= is_bound && pod_constraints(pod)->anti_affinities.len;
}

struct whatif *whatif_open(const struct cluster *cluster)
{
    struct whatif *whatif = xmalloc(sizeof *whatif);
    *whatif = (struct whatif){cluster->common.snapshot, .arena = &whatif->ledger.arena};
    whatif->cluster = cluster_copy(cluster, &whatif->ledger);
    FOR_EACH (struct scheme_handle, handle, whatif->cluster.handles)
        handle->memo = ARENA_NEW(whatif->arena, void *);
    whatif->claimants = ARENA_NEW(whatif->arena, struct claimant *);
    whatif->quotas = snapshot_objects(whatif->arena, whatif->snapshot, QUOTA_LIST);
    add_nodes(whatif);
    MAP_FOR_EACH (const struct pod, pod, &whatif->snapshot->objects[KIND_POD])
        add_pod(whatif, pod);
    return whatif;
}

void whatif_close(struct whatif *whatif)
{
    whatif_undo(whatif, 0);
    map_free(&whatif->nodes_by_name);
    arena_free(&whatif->scratch);
    ledger_free(&whatif->ledger);
    free(whatif);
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

struct node_info whatif_new_node(const struct whatif *whatif, struct arena *arena,
                                 const struct node *node, struct node_info *model)
{
    return (struct node_info){
        .node = node,
        .gpus = model ? model->gpus : NULL,
        .scheme = model ? model->scheme : NULL,
        .has_all_pods = true,
        .model = model,
        .cluster = &whatif->cluster,
        .arena = arena,
        .all_claimants = whatif->claimants,
    };
}

static struct step *add_step(struct whatif *whatif, struct pod_binding *binding, size_t extra_size)
{
    struct step *step = xmalloc(sizeof *step + extra_size);
    step->earlier = whatif->last_step;
    step->binding = binding ? binding : &step->added;
    whatif->step_count++;
    return whatif->last_step = step;
}

void whatif_remove(struct whatif *whatif, struct pod_binding *binding)
{
    if (binding && !binding->is_removed)
        node_info_count(add_step(whatif, binding, 0)->binding, -1);
}

void whatif_put_back(struct whatif *whatif, struct pod_binding *binding)
{
    if (binding->is_removed)
        node_info_count(add_step(whatif, binding, 0)->binding, 1);
}

void whatif_bind(struct whatif *whatif, struct node_info *node, const struct pod_info *pod,
                 struct scheme_cards *cards, card_grant_list grants, device_grant_list devices)
{
    whatif_remove(whatif, pod->binding);
    whatif_remove(whatif, pod->nomination);
    struct step *step = add_step(
        whatif, NULL, grants.len * sizeof *grants.items + devices.len * sizeof *devices.items);
    for (size_t i = 0; i < grants.len; i++)
        step->grants[i] = grants.items[i];
    step->added =
        (struct pod_binding){pod->pod,    node,           node->pods,
                             .info = pod, .cards = cards, .grants = {step->grants, grants.len}};
    step->added.claimant.devices =
        (device_grant_list){(void *)&step->grants[grants.len], devices.len};
    for (size_t i = 0; i < devices.len; i++)
        step->added.claimant.devices.items[i] = devices.items[i];
    node->pods = &step->added;
    node_info_count(&step->added, 1);
}

size_t whatif_mark(const struct whatif *whatif)
{
    return whatif->step_count;
}

void whatif_undo(struct whatif *whatif, size_t mark)
{
    for (; whatif->step_count > mark; whatif->step_count--) {
        struct step *step = whatif->last_step;
        node_info_count(step->binding, step->binding->is_removed ? 1 : -1);
        if (step->binding == &step->added)
            step->added.node->pods = step->added.next;
        whatif->last_step = step->earlier;
        free(step);
    }
}
