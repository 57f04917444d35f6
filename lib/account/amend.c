#include "account/amend.h"

#include "account/account.h"
#include "account/evidence.h"
#include "scheme/notices.h"

struct amendment {
    struct arena *arena;
    const struct cluster *last;
    const struct snapshot *snapshot;
    struct map changed; /* a struct node_pods for each node's name */
    pod_list unbound;
};

static void add_if_current(const struct amendment *amendment, struct node_pods *entry,
                           const struct pod *pod)
{
    if (snapshot_has_pod(amendment->snapshot, pod))
        node_pods_add(amendment->arena, entry, pod);
}

static struct node_pods *entry_of(struct amendment *amendment, const struct gpu_node *node)
{
    struct node_pods *entry = map_get(&amendment->changed, node->name);
    if (entry)
        return entry;
    entry = ARENA_NEW(amendment->arena, struct node_pods);
    entry->name = node->name;
    map_put(&amendment->changed, node->name, entry);
    FOR_EACH (const struct pod *const, pod, node->pods)
        add_if_current(amendment, entry, *pod);
    return entry;
}

static bool bears_on_a_scheme(const struct cluster *cluster, const struct pod *pod)
{
    FOR_EACH (const struct scheme_handle, handle, cluster->handles)
        if (handle->scheme->bears_on_state && handle->scheme->bears_on_state(handle, pod))
            return true;
    return false;
}

/* Returns whether the pod bears on nothing but its own node, which is in the ledger. */
static bool take_pod(struct amendment *amendment, const struct pod *pod)
{
    if (bears_on_a_scheme(amendment->last, pod))
        return false;
    if (pod->node_name.len == 0 && snapshot_has_pod(amendment->snapshot, pod))
        VEC_PUSH(amendment->arena, &amendment->unbound, pod);
    struct str name = pod_charged_node(pod);
    if (name.len == 0)
        return true;
    const struct gpu_node *node = ledger_find_node(amendment->last->common.ledger, name);
    if (!node || !node->node)
        return !node && pod->is_non_gpu;
    add_if_current(amendment, entry_of(amendment, node), pod);
    return true;
}

/* Which unknown resources count as GPUs depends on which of their nodes show a scheme. */
static bool gives_same_evidence(const struct cluster *unconcluded, const struct node_pods *entry)
{
    const struct scheme_handle *common = &unconcluded->common;
    const struct gpu_node *last = ledger_find_node(common->ledger, entry->name);
    if (evidence_candidates(common->arena, common->vendors, last->node).len == 0)
        return true;
    struct node_pods last_entry = {.name = last->name};
    FOR_EACH (const struct pod *const, pod, last->pods)
        node_pods_add(common->arena, &last_entry, *pod);
    struct gpu_node before = gpu_node_of(common->snapshot, &last_entry);
    struct gpu_node after = gpu_node_of(common->snapshot, entry);
    return !cluster_scheme_of(unconcluded, &before) == !cluster_scheme_of(unconcluded, &after);
}

static bool keeps_resources(const struct amendment *amendment)
{
    struct ledger scratch = {0};
    struct cluster unconcluded = cluster_copy(amendment->last, &scratch);
    cluster_set_vendors(&unconcluded, unconcluded.common.read_set->vendors);
    bool keeps = true;
    MAP_FOR_EACH (const struct node_pods, entry, &amendment->changed)
        keeps = keeps && gives_same_evidence(&unconcluded, entry);
    ledger_free(&scratch);
    return keeps;
}

/* What a node had before stays in the ledger's arena, so that may grow to twice its size. */
static bool is_worth_amending(const struct amendment *amendment)
{
    const struct cluster *last = amendment->last;
    return last->amended_count + amendment->changed.len <= last->common.ledger->nodes.len;
}

static bool take_journal(struct amendment *amendment)
{
    const struct snapshot *snapshot = amendment->snapshot;
    const struct ledger *ledger = amendment->last->common.ledger;
    if (snapshot->journal.has_other_changes || snapshot->is_stale || ledger->is_partial ||
        ledger->more_may_wait || ledger->has_usage || ledger->card_count > LEDGER_MAX_CARDS)
        return false;
    FOR_EACH (const struct pod *const, pod, snapshot->journal.pods)
        if (!take_pod(amendment, *pod))
            return false;
    FOR_EACH (const struct pod *const, pod, amendment->last->unbound)
        if (snapshot_has_pod(snapshot, *pod))
            VEC_PUSH(amendment->arena, &amendment->unbound, *pod);
    pods_sort(amendment->unbound);
    return is_worth_amending(amendment) && keeps_resources(amendment);
}

/* Takes from the front of a ledger's notices those of the nodes up to this one, in their order. */
static notice_list take_notices(notice_list *rest, struct str name, bool with_its_own)
{
    notice_list taken = {.items = rest->items};
    for (; rest->len && str_compare(rest->items->node, name) < with_its_own; rest->len--) {
        rest->items++;
        taken.len++;
    }
    return taken;
}

static void carry_notices(struct arena *arena, struct ledger *ledger, notice_list notices)
{
    FOR_EACH (const struct notice, notice, notices)
        if (notice->node.len)
            VEC_PUSH(arena, &ledger->notices, *notice);
}

static void amend_nodes(const struct amendment *amendment, const struct cluster *cluster)
{
    const struct ledger *last = amendment->last->common.ledger;
    struct ledger *ledger = cluster->common.ledger;
    notice_list rest = last->notices;
    VEC_RESERVE(amendment->arena, &ledger->nodes, last->nodes.len);
    FOR_EACH (const struct gpu_node, node, last->nodes) {
        const struct node_pods *entry = map_get(&amendment->changed, node->name);
        carry_notices(amendment->arena, ledger, take_notices(&rest, node->name, !entry));
        if (entry) {
            take_notices(&rest, node->name, true);
            account_node(cluster, entry);
        } else {
            VEC_PUT(&ledger->nodes, *node)->now = amendment->snapshot->now;
            ledger->card_count += node->gpus.len;
        }
    }
    carry_notices(amendment->arena, ledger, rest);
}

static const struct cluster *amend(const struct amendment *amendment)
{
    struct arena *arena = amendment->arena;
    const struct cluster *last = amendment->last;
    struct ledger *ledger = ARENA_NEW(arena, struct ledger);
    arena_absorb(&ledger->arena, last->common.arena);
    for (size_t i = 0; i < last->general_notice_count; i++)
        VEC_PUSH(arena, &ledger->notices, last->common.ledger->notices.items[i]);

    struct cluster passing = cluster_redirect(last, ledger, arena);
    FOR_EACH (const struct pod *const, pod, amendment->unbound)
        account_unbound(&passing, *pod);

    struct cluster *cluster = ARENA_NEW(arena, struct cluster);
    *cluster = cluster_redirect(last, ledger, &ledger->arena);
    cluster->unbound = amendment->unbound;
    cluster->amended_count += MAX(amendment->changed.len, 1);
    amend_nodes(amendment, cluster);
    notice_unread_api_resources(&cluster->common, schemes);
    return cluster;
}

const struct cluster *cluster_amend(struct arena *arena, const struct cluster *last)
{
    struct amendment amendment = {arena, last, .snapshot = last->common.snapshot};
    const struct cluster *cluster = take_journal(&amendment) ? amend(&amendment) : NULL;
    map_free(&amendment.changed);
    return cluster;
}
