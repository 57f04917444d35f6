#include "diff/nodes.h"

#include "account/access.h"
#include "account/portion.h"
#include "diff/cards.h"
#include "model/gaps.h"
#include "text/units.h"

static struct sighting sighting_on(const struct side *side, struct str name)
{
    const struct gpu_node *node = ledger_find_node(side->own, name);
    if (!node)
        return (struct sighting){.node_name = name};
    return (struct sighting){name, node, .model = holding_model(node, NULL, NULL),
                             .portion = amount_mul(node->gpu_count, amount_of(WHOLE_CARD))};
}

static void add(struct sides *sides, enum change_kind kind, struct change change)
{
    change.kind = kind;
    change_list_add(sides->arena, &sides->changes, change);
}

static bool gpus_are_down(const struct side *side, struct str name)
{
    const struct gpu_node *node = ledger_find_node(side->level, name);
    return node && node->gpus_are_down;
}

/* Kubernetes taints a node for being cordoned or not ready, which is told as that. */
static void compare_taints(struct sides *sides, struct change change)
{
    if (!change.before.node || !change.after.node)
        return;
    enum access before = gpu_node_access(change.before.node);
    enum access after = gpu_node_access(change.after.node);
    if (before != after && MAX(before, after) < ACCESS_CORDONED)
        add(sides, after > before ? CHANGE_NODE_TAINTED : CHANGE_NODE_UNTAINTED, change);
}

static bool may_be_overlooked(const struct sides *sides, const struct change *change)
{
    return side_may_overlook(&sides->old, change->after.node) ||
           side_may_overlook(&sides->new, change->before.node);
}

static void compare_states(struct sides *sides, struct change change, const struct node *old,
                           const struct node *new)
{
    bool was_down = gpus_are_down(&sides->old, old->meta.name);
    bool is_down = gpus_are_down(&sides->new, new->meta.name);
    bool is_of_gpus = change.before.node && change.after.node && !may_be_overlooked(sides, &change);
    if (node_is_ready(old) && (!node_is_ready(new) || (is_of_gpus && is_down && !was_down)))
        add(sides, CHANGE_NODE_FAILED, change);
    if (node_is_ready(new) && !is_down && (!node_is_ready(old) || (is_of_gpus && was_down)))
        add(sides, CHANGE_NODE_RECOVERED, change);
    if (old->unschedulable != new->unschedulable)
        add(sides, new->unschedulable ? CHANGE_NODE_CORDONED : CHANGE_NODE_UNCORDONED, change);
    compare_taints(sides, change);
}

/* Returns false if the node is on both sides, and cannot be compared in full. */
static bool compare_node(struct sides *sides, struct str name)
{
    const struct node *old = snapshot_node(sides->old.snapshot, name);
    const struct node *new = snapshot_node(sides->new.snapshot, name);
    struct change change = {.before = sighting_on(&sides->old, name),
                            .after = sighting_on(&sides->new, name)};
    if (!old && sides->old.cluster->sees_all_nodes && new)
        add(sides, CHANGE_NODE_APPEARED, (struct change){.after = change.after});
    if (!new && sides->new.cluster->sees_all_nodes && old)
        add(sides, CHANGE_NODE_GONE, (struct change){.before = change.before});
    if (!old || !new)
        return true;
    if (old->meta.defect.len || new->meta.defect.len)
        return false;
    compare_states(sides, change, old, new);
    if (!is_namesake(&old->meta, &new->meta))
        return !may_be_overlooked(sides, &change) && diff_cards(sides, change);
    add(sides, CHANGE_NODE_RECREATED, change);
    return true;
}

static void note_unseen(struct sides *sides, const struct side *side)
{
    if (!side->cluster->sees_all_nodes)
        gaps_format(sides->arena, &sides->gaps, "nodes that %s could not see", side->name);
}

void diff_nodes(struct sides *sides)
{
    str_list unclear = {0};
    FOR_EACH (const struct gpu_node, node, sides->new.own->nodes)
        if (!compare_node(sides, node->name))
            VEC_PUSH(&sides->scratch, &unclear, node->name);
    FOR_EACH (const struct gpu_node, node, sides->old.own->nodes)
        if (!ledger_find_node(sides->new.own, node->name) && !compare_node(sides, node->name))
            VEC_PUSH(&sides->scratch, &unclear, node->name);

    note_unseen(sides, &sides->old);
    note_unseen(sides, &sides->new);
    if (unclear.len)
        gaps_format(sides->arena, &sides->gaps, "the cards of %s, which one side cannot tell",
                    format_some(&sides->scratch, unclear).ptr);
}
