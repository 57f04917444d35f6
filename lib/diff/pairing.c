#include "diff/pairing.h"

#include "diff/change.h"

/* The API server's clock dates the nodes, and ours the snapshot. */
#define CLOCK_SKEW_SECONDS 300

/* A node that could not be read is known from its pods, by name alone. */
static bool has_unread_node_of(const struct cluster *cluster, const struct cluster *other)
{
    FOR_EACH (const struct gpu_node, node, other->common.ledger->nodes)
        if (!node->node && (snapshot_node(cluster->common.snapshot, node->name) ||
                            ledger_find_node(cluster->common.ledger, node->name)))
            return true;
    return false;
}

static bool share_a_node(const struct cluster *old, const struct cluster *new)
{
    MAP_FOR_EACH (const struct node, node, &old->common.snapshot->objects[KIND_NODE]) {
        const struct node *other = snapshot_node(new->common.snapshot, node->meta.name);
        if (other && !is_namesake(&node->meta, &other->meta))
            return true;
    }
    return has_unread_node_of(old, new) || has_unread_node_of(new, old);
}

/* Its name alone would not do, since one chart gives the same names everywhere. */
static bool share_a_pod(const struct snapshot *old, const struct snapshot *new)
{
    MAP_FOR_EACH (const struct pod, pod, &old->objects[KIND_POD]) {
        const struct meta *other = snapshot_get(new, KIND_POD, pod->meta.key);
        if (other && other->created_at && other->created_at == pod->meta.created_at)
            return true;
    }
    return false;
}

static bool has_node_from_before(const struct snapshot *snapshot, int64_t time)
{
    MAP_FOR_EACH (const struct node, node, &snapshot->objects[KIND_NODE])
        if (node->meta.created_at && node->meta.created_at < time - CLOCK_SKEW_SECONDS)
            return true;
    return false;
}

static bool shows_its_nodes(const struct cluster *cluster)
{
    return cluster->sees_all_nodes && cluster->common.snapshot->objects[KIND_NODE].len;
}

static enum kinship kinship_of(const struct cluster *old, const struct cluster *new)
{
    const struct snapshot *first = old->common.snapshot, *second = new->common.snapshot;
    bool are_named = first->context.len && second->context.len;
    if (share_a_node(old, new))
        return KINSHIP_SHOWN;
    if (are_named && !str_equal(first->context, second->context))
        return KINSHIP_OTHER_CONTEXT;
    if (!shows_its_nodes(old) || !shows_its_nodes(new) || share_a_pod(first, second))
        return KINSHIP_SHOWN;
    if (!are_named)
        return KINSHIP_UNRELATED;
    return has_node_from_before(first->now <= second->now ? second : first,
                                MIN(first->now, second->now))
               ? KINSHIP_OLDER_NODES
               : KINSHIP_REPLACED;
}

static bool share_a_context(const struct cluster *old, const struct cluster *new)
{
    struct str context = old->common.snapshot->context;
    return context.len && str_equal(context, new->common.snapshot->context);
}

/* Takes the partners that it finds out of the candidates. */
static void find_partners(cluster_pairs pairs, cluster_list *candidates,
                          bool (*match)(const struct cluster *, const struct cluster *))
{
    FOR_EACH (struct cluster_pair, pair, pairs) {
        for (size_t i = 0; i < candidates->len && !pair->old; i++)
            if (match(candidates->items[i], pair->new))
                pair->old = candidates->items[i];
        VEC_KEEP(const struct cluster *, candidate, candidates, *candidate != pair->old);
    }
}

cluster_pairs clusters_pair(struct arena *arena, cluster_list old, cluster_list new)
{
    cluster_pairs pairs = {0};
    if (old.len == 1 && new.len == 1) {
        VEC_PUSH(arena, &pairs, (struct cluster_pair){old.items[0], .new = new.items[0]});
    } else {
        cluster_list unpaired = {0};
        VEC_PUSH_ALL(arena, &unpaired, old);
        FOR_EACH (const struct cluster *const, cluster, new)
            VEC_PUSH(arena, &pairs, (struct cluster_pair){.new = *cluster});
        find_partners(pairs, &unpaired, share_a_context);
        find_partners(pairs, &unpaired, share_a_node);
        FOR_EACH (const struct cluster *const, cluster, unpaired)
            VEC_PUSH(arena, &pairs, (struct cluster_pair){.old = *cluster});
    }
    FOR_EACH (struct cluster_pair, pair, pairs)
        if (pair->old && pair->new)
            pair->kinship = kinship_of(pair->old, pair->new);
    return pairs;
}
