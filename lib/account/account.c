#include "account/account.h"

#include "account/access.h"
#include "account/evidence.h"
#include "account/unoffered.h"
#include "scheme/gpu_labels.h"
#include "scheme/notices.h"
#include "scheme/slots/nvidia_labels.h"

struct pod_index {
    struct arena arena;
    struct map by_name;
    str_list names;
    pod_list unbound;
};

void node_pods_add(struct arena *arena, struct node_pods *entry, const struct pod *pod)
{
    pod_list *pods = pod->is_non_gpu ? &entry->non_gpu_pods : &entry->pods;
    VEC_PUSH(arena, pods, pod);
}

static struct node_pods *entry_of(struct pod_index *by_node, struct str name)
{
    struct arena *arena = &by_node->arena;
    struct node_pods *entry = map_get(&by_node->by_name, name);
    if (!entry) {
        entry = ARENA_NEW(arena, struct node_pods);
        entry->name = name;
        map_put(&by_node->by_name, name, entry);
        VEC_PUSH(arena, &by_node->names, name);
    }
    return entry;
}

/* Most nodes have no GPUs and only non-GPU pods. Those do not bear on its scheme, so they are
 * looked at only once it is known to be a GPU node. */
static void keep_all_pods(struct arena *arena, struct gpu_node *node, pod_list non_gpu_pods)
{
    pod_list gpu_pods = node->pods;
    VEC_RESERVE(arena, &node->pods, gpu_pods.len + non_gpu_pods.len);
    FOR_EACH (const struct pod *const, pod, gpu_pods)
        VEC_PUT(&node->pods, *pod);
    FOR_EACH (const struct pod *const, pod, non_gpu_pods)
        VEC_PUT(&node->pods, *pod);
    if (non_gpu_pods.len)
        pods_sort(node->pods);
}

struct gpu_node gpu_node_of(const struct snapshot *snapshot, const struct node_pods *entry)
{
    return (struct gpu_node){
        .context = snapshot->context,
        .name = entry->name,
        .now = snapshot->now,
        .node = snapshot_node(snapshot, entry->name),
        .pods = entry->pods,
        .snapshot = snapshot,
    };
}

/* Several schemes name no model, where Feature Discovery or the provider does. Its labels describe
 * only some cards of a node that has more than they count. */
static void take_labelled_model(struct arena *arena, struct gpu_node *node)
{
    if (!node->tracked.per_card || gpu_node_model(node).len ||
        amount_exceeds(node->gpu_count, nvidia_card_count(node)))
        return;
    node->model = model_name(arena, nvidia_model(node));
    FOR_EACH (struct gpu, gpu, node->gpus)
        gpu->model = str_or(gpu->model, node->model);
}

void account_node(const struct cluster *cluster, const struct node_pods *entry)
{
    const struct scheme_handle *common = &cluster->common;
    const struct snapshot *snapshot = common->snapshot;
    pods_sort(entry->pods);
    struct gpu_node node = gpu_node_of(snapshot, entry);
    /* A pod on a node that is gone holds nothing. */
    if (!node.node && snapshot_list(snapshot, NODE_LIST).state == LIST_READ)
        return;

    node.may_hold_more = notice_defects(common, &node) || !node.node || snapshot->is_stale ||
                         snapshot_list(snapshot, POD_LIST).state != LIST_READ;
    const struct scheme_handle *handle = cluster_scheme_of(cluster, &node);
    if (!handle && !may_have_unoffered_gpus(cluster, &node))
        return;

    keep_all_pods(common->arena, &node, entry->non_gpu_pods);
    node.taint = node.node ? gravest_taint(cluster, node.node) : NULL;
    if (handle)
        cluster_account_with(cluster, handle, &node);
    else
        account_unoffered(cluster, &node);
    take_labelled_model(common->arena, &node);
    ledger_finish_node(common->ledger, &node);
    notice_card_states(common, &node);
    notice_missing_cards(common, &node);
    notice_absent_maker(cluster, &node);
    common->ledger->card_count += node.gpus.len;
    VEC_PUT(&common->ledger->nodes, node);
}

struct str pod_charged_node(const struct pod *pod)
{
    struct str name = pod->node_name;
    for (const struct scheme *const *scheme = schemes; *scheme && name.len == 0; scheme++)
        if ((*scheme)->reserved_node)
            name = (*scheme)->reserved_node(pod);
    return name;
}

pair_list annotations_but_bookings(struct arena *arena, const struct pod *pod)
{
    pair_list kept = {0};
    FOR_EACH (const struct pair, annotation, pod->meta.annotations) {
        const struct scheme *const *scheme = schemes;
        while (*scheme && !str_matches_any(annotation->key, (*scheme)->bookings))
            scheme++;
        if (!*scheme)
            VEC_PUSH(arena, &kept, *annotation);
    }
    return kept;
}

void account_unbound(const struct cluster *cluster, const struct pod *pod)
{
    const struct scheme_handle *common = &cluster->common;
    notice_defect(common, &(struct gpu_node){.context = common->snapshot->context}, pod,
                  pod->meta.defect);
    struct waiting_pod waiting = {common->snapshot->context, common->snapshot->now, .pod = pod,
                                  .snapshot = common->snapshot};
    FOR_EACH (const struct scheme_handle, handle, cluster->handles)
        if (handle->scheme->is_requested_by(handle, pod))
            VEC_PUSH(handle->arena, &waiting.schemes, str_from(handle->scheme->name));
    if (waiting.schemes.len && !pod_is_terminating(pod))
        VEC_PUSH(common->arena, &common->ledger->waiting, waiting);
}

static bool sees_all_nodes(const struct snapshot *snapshot)
{
    MAP_FOR_EACH (const struct node, node, &snapshot->objects[KIND_NODE])
        if (pairs_find(node->meta.labels, STR(STAND_IN_NODE_LABEL)))
            return false;
    return snapshot_list(snapshot, NODE_LIST).state == LIST_READ;
}

static struct cluster prepare_schemes(struct scheme_handle common)
{
    struct cluster cluster = {common, .sees_all_nodes = sees_all_nodes(common.snapshot)};
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++) {
        struct scheme_handle *handle = VEC_PUSH(common.arena, &cluster.handles, common);
        handle->scheme = *scheme;
        handle->needs = &common.read_set->needs.items[scheme - schemes];
        if ((*scheme)->prepare)
            handle->state = (*scheme)->prepare(handle);
    }
    return cluster;
}

static struct pod_index index_pods(const struct snapshot *snapshot)
{
    struct pod_index by_node = {0};
    MAP_FOR_EACH (const struct node, node, &snapshot->objects[KIND_NODE])
        entry_of(&by_node, node->meta.name);

    MAP_FOR_EACH (const struct pod, pod, &snapshot->objects[KIND_POD]) {
        struct str node_name = pod_charged_node(pod);
        if (node_name.len)
            node_pods_add(&by_node.arena, entry_of(&by_node, node_name), pod);
        if (pod->node_name.len == 0)
            VEC_PUSH(&by_node.arena, &by_node.unbound, pod);
    }
    VEC_SORT(&by_node.names, str_compare_items);
    pods_sort(by_node.unbound);
    return by_node;
}

static void find_resources(struct cluster *cluster, struct pod_index *by_node)
{
    struct scheme_handle *common = &cluster->common;
    struct evidence evidence = {.handle = common};
    FOR_EACH (const struct str, name, by_node->names) {
        struct gpu_node node = gpu_node_of(common->snapshot, map_get(&by_node->by_name, *name));
        str_list candidates = {0};
        if (node.node)
            candidates = evidence_candidates(&by_node->arena, common->vendors, node.node);
        if (candidates.len)
            evidence_weigh(&evidence, &node, candidates, cluster_scheme_of(cluster, &node));
    }
    cluster_set_vendors(cluster, evidence_conclude(&evidence));
}

const struct cluster *account(struct ledger *ledger, const struct snapshot *snapshot,
                              str_list node_names, const struct scheme_options *options)
{
    struct read_set *read_set = ARENA_NEW(&ledger->arena, struct read_set);
    *read_set = schemes_read_set(&ledger->arena, options);
    struct scheme_handle handle = {ledger,
                                   &ledger->arena,
                                   &ledger->scratch,
                                   snapshot,
                                   options,
                                   read_set,
                                   .vendors = read_set->vendors};
    struct cluster *cluster = ARENA_NEW(handle.arena, struct cluster);
    *cluster = prepare_schemes(handle);
    notice_unread_lists(&handle);
    ledger->more_may_wait = node_names.len || snapshot_list(snapshot, POD_LIST).state != LIST_READ;

    struct pod_index by_node = index_pods(snapshot);
    VEC_RESERVE(handle.arena, &ledger->nodes, by_node.names.len);
    find_resources(cluster, &by_node);
    cluster->general_notice_count = ledger->notices.len;
    cluster->unbound = by_node.unbound;
    VEC_COPY(handle.arena, &cluster->unbound);
    for (size_t i = 0; i < by_node.unbound.len && node_names.len == 0; i++)
        account_unbound(cluster, by_node.unbound.items[i]);
    FOR_EACH (const struct str, name, by_node.names)
        if (ledger->card_count <= LEDGER_MAX_CARDS &&
            (node_names.len == 0 || str_list_has(node_names, *name)))
            account_node(cluster, map_get(&by_node.by_name, *name));
    notice_unread_api_resources(&handle, schemes);
    map_free(&by_node.by_name);
    arena_free(&by_node.arena);
    arena_free(&ledger->scratch);
    return cluster;
}
