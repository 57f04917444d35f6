#include "diff/pods.h"

#include "account/account.h"
#include "account/portion.h"
#include "diff/cards.h"
#include "model/gaps.h"
#include "model/owners.h"
#include "scheme/notices.h"

/* The sightings of one side's GPU pods, by key. */
struct roll {
    const struct side *side;
    struct map own, level; /* the second is empty if the side has only one ledger */
    bool may_miss_gpu_nodes;
};

/* The holdings are those of one pod. */
static struct sighting sighting_of(struct arena *arena, const struct gpu_node *node,
                                   holding_list holdings)
{
    const struct pod *pod = holdings.items->share->pod;
    struct sighting sighting = {node->name,
                                node,
                                pod,
                                .portion = amount_of(0),
                                .held = measures_none(),
                                .model = holding_model(node, holdings.items->gpu, pod)};
    FOR_EACH (const struct holding, holding, holdings) {
        sighting.held = measures_add(sighting.held, holding->share->held);
        sighting.portion =
            amount_add(sighting.portion, share_portion(node, holding->gpu, holding->share));
        VEC_PUSH(arena, &sighting.gpus, holding->gpu);
    }
    if (!holdings.items[holdings.len - 1].gpu)
        sighting.gpus.len = 0;
    return sighting;
}

/* A pod that is set aside on a node counts there, though it waits too. */
static void enrol(struct arena *arena, struct map *by_key, struct sighting sighting)
{
    if (map_get(by_key, sighting.pod->meta.key))
        return;
    struct sighting *copy = ARENA_NEW(arena, struct sighting);
    *copy = sighting;
    map_put(by_key, sighting.pod->meta.key, copy);
}

static struct map sightings_in(struct arena *arena, const struct ledger *ledger)
{
    struct map by_key = {0};
    struct arena scratch = {0};
    FOR_EACH (const struct gpu_node, node, ledger->nodes) {
        arena_reset(&scratch);
        holding_list all = gpu_node_holdings(&scratch, node);
        for (size_t start = 0, end = 0; start < all.len; start = end) {
            while (end < all.len && all.items[end].share->pod == all.items[start].share->pod)
                end++;
            enrol(arena, &by_key,
                  sighting_of(arena, node, (holding_list){all.items + start, end - start}));
        }
    }
    FOR_EACH (const struct waiting_pod, waiting, ledger->waiting)
        enrol(arena, &by_key, (struct sighting){.pod = waiting->pod, .portion = amount_of(0)});
    arena_free(&scratch);
    return by_key;
}

static struct roll roll_of(struct sides *sides, const struct side *side)
{
    struct roll roll = {side, .own = sightings_in(&sides->scratch, side->own),
                        .may_miss_gpu_nodes = missing_discovery(&side->cluster->common)};
    if (side->level != side->own)
        roll.level = sightings_in(&sides->scratch, side->level);
    return roll;
}

static void roll_free(struct roll *roll)
{
    map_free(&roll->own);
    map_free(&roll->level);
}

static const struct sighting *level_sighting(const struct roll *roll, struct str key)
{
    return map_get(roll->side->level == roll->side->own ? &roll->own : &roll->level, key);
}

/* A pod may be there and not in the ledger, as when its claim could not be read. Its sighting has
 * no pod if it is not there, or has ceased to hold or wait. */
static struct sighting find(const struct roll *roll, struct str key)
{
    const struct sighting *sighting = map_get(&roll->own, key);
    if (sighting)
        return *sighting;
    const struct side *side = roll->side;
    const struct pod *pod = map_get(&side->snapshot->objects[KIND_POD], key);
    if (!pod || pod->is_non_gpu)
        return (struct sighting){0};
    struct str node = pod_charged_node(pod);
    bool is_over = node.len ? side->cluster->sees_all_nodes && !snapshot_node(side->snapshot, node)
                            : pod_is_terminating(pod);
    return is_over ? (struct sighting){0}
                   : (struct sighting){node, ledger_find_node(side->own, node), .pod = pod};
}

/* Format 1 has only the pods that its release took for GPU pods. */
static bool may_be_unsaved(const struct side *side, const struct sighting *other)
{
    return side->snapshot->format_version == 1 && other->node &&
           other->pod->meta.created_at <= side->snapshot->now &&
           (side_may_overlook(side, other->node) || gpu_node_fullest_measure(other->node));
}

/* Whether the side would have had this pod of the other's. A large cluster is asked only for the
 * pods of its GPU nodes. */
static bool would_see(struct sides *sides, const struct roll *roll, const struct sighting *other)
{
    const struct side *side = roll->side;
    if (!list_covers(snapshot_list(side->snapshot, POD_LIST), other->pod->meta.namespace))
        return false;
    /* It lingers on a node that is gone here, and may have been gone there too. */
    if (other->node && !other->node->node &&
        snapshot_get(side->snapshot, KIND_POD, other->pod->meta.key) &&
        !snapshot_node(side->snapshot, other->node_name))
        return false;
    if (may_be_unsaved(side, other)) {
        gaps_format(sides->arena, &sides->gaps, "pods that format 1 did not save in %s",
                    side->name);
        return false;
    }
    bool is_off_gpu_nodes = snapshot_node(side->snapshot, other->node_name) &&
                            !ledger_find_node(side->own, other->node_name);
    bool may_be_off = is_off_gpu_nodes || (roll->may_miss_gpu_nodes && pod_has_claims(other->pod));
    if (!may_be_off || snapshot_list(side->snapshot, OTHER_POD_LIST).state == LIST_READ)
        return true;
    gaps_format(sides->arena, &sides->gaps, "pods of nodes on which %s sees no GPU", side->name);
    return false;
}

static bool is_same_card(const struct gpu *old, const struct gpu *new, bool by_index)
{
    if (old->uuid.len && new->uuid.len)
        return str_equal(old->uuid, new->uuid);
    return !by_index || old->index == new->index;
}

/* Cards that cannot be told apart count as the same. */
static size_t count_kept_cards(const struct sighting *old, const struct sighting *new)
{
    bool by_index = indices_agree(old->node, new->node);
    size_t kept = 0;
    FOR_EACH (const struct gpu *const, before, old->gpus) {
        bool is_kept = false;
        FOR_EACH (const struct gpu *const, after, new->gpus)
            is_kept |= is_same_card(*before, *after, by_index);
        kept += is_kept;
    }
    return kept;
}

static bool differ(struct amount a, struct amount b)
{
    return a.known && b.known && a.value != b.value;
}

/* The same part of a card is no other share, though one side may count it in another unit. */
static bool is_resized(const struct sighting *old, const struct sighting *new)
{
    bool is_same_part =
        old->portion.known && new->portion.known && old->portion.value == new->portion.value;
    return differ(old->held.cores, new->held.cores) ||
           (!is_same_part &&
            (differ(old->held.mib, new->held.mib) || differ(old->held.slots, new->held.slots)));
}

/* The first that applies; CHANGE_KIND_COUNT for none. */
static enum change_kind kind_of(const struct roll *old_roll, const struct roll *new_roll,
                                const struct change *change)
{
    const struct sighting *before = &change->before, *after = &change->after;
    if (before->pod->meta.defect.len || after->pod->meta.defect.len)
        return CHANGE_KIND_COUNT;
    if (!str_equal(before->node_name, after->node_name))
        return !before->node_name.len  ? CHANGE_POD_PLACED
               : !after->node_name.len ? CHANGE_POD_WAITS
                                       : CHANGE_POD_MOVED;
    const struct sighting *old = level_sighting(old_roll, after->pod->meta.key);
    const struct sighting *new = level_sighting(new_roll, after->pod->meta.key);
    if (old && new && old->node &&new->node) {
        if (count_kept_cards(old, new) < MIN(old->gpus.len, new->gpus.len))
            return CHANGE_POD_MOVED;
        if (is_resized(old, new))
            return CHANGE_POD_RESIZED;
    }
    return is_namesake(&before->pod->meta, &after->pod->meta) ? CHANGE_POD_RECREATED
                                                              : CHANGE_KIND_COUNT;
}

static void compare_pod(struct sides *sides, const struct roll *old, const struct roll *new,
                        struct str key)
{
    struct change change = {CHANGE_KIND_COUNT, .before = find(old, key), .after = find(new, key)};
    if (change.before.pod && change.after.pod)
        change.kind = kind_of(old, new, &change);
    else if (change.after.pod && would_see(sides, old, &change.after))
        change.kind = CHANGE_POD_CAME;
    else if (change.before.pod && would_see(sides, new, &change.before))
        change.kind = CHANGE_POD_WENT;
    if (change.kind == CHANGE_KIND_COUNT)
        return;
    VEC_COPY(sides->arena, &change.before.gpus);
    VEC_COPY(sides->arena, &change.after.gpus);
    change_list_add(sides->arena, &sides->changes, change);
}

/* The pods of one Deployment that came and went. */
struct turnover {
    struct change *came, *went;
    size_t count;
};

/* Nothing says which pod replaced which, so they stay two changes, and only point at each other. */
static void link_counterparts(struct sides *sides)
{
    struct map by_workload = {0};
    for (size_t i = 0; i < sides->changes.len; i++) {
        struct change *change = sides->changes.items[i];
        const struct pod *pod = change_latest(change)->pod;
        if ((change->kind != CHANGE_POD_CAME && change->kind != CHANGE_POD_WENT) ||
            !owner_of_kind(&pod->meta, "ReplicaSet"))
            continue;
        struct owner workload = workload_of(NULL, pod);
        struct str key =
            unstructured_key(&sides->scratch, workload.kind, pod->meta.namespace, workload.name);
        struct turnover *turnover = map_get(&by_workload, key);
        if (!turnover)
            map_put(&by_workload, key, turnover = ARENA_NEW(&sides->scratch, struct turnover));
        *(change->kind == CHANGE_POD_CAME ? &turnover->came : &turnover->went) = change;
        turnover->count++;
    }
    MAP_FOR_EACH (const struct turnover, turnover, &by_workload) {
        if (turnover->count != 2 || !turnover->came || !turnover->went)
            continue;
        turnover->came->counterpart = &turnover->went->before;
        turnover->went->counterpart = &turnover->came->after;
    }
    map_free(&by_workload);
}

static void note_unseen(struct sides *sides, const struct side *side)
{
    struct list_status pods = snapshot_list(side->snapshot, POD_LIST);
    if (pods.namespace.len)
        gaps_format(sides->arena, &sides->gaps, "pods outside \"%.*s\", which %s could not see",
                    STR_ARG(pods.namespace), side->name);
    else if (pods.state != LIST_READ)
        gaps_format(sides->arena, &sides->gaps, "pods that %s could not see", side->name);
}

void diff_pods(struct sides *sides)
{
    note_unseen(sides, &sides->old);
    note_unseen(sides, &sides->new);
    struct roll old = roll_of(sides, &sides->old), new = roll_of(sides, &sides->new);
    MAP_FOR_EACH (const struct sighting, sighting, &new.own)
        compare_pod(sides, &old, &new, sighting->pod->meta.key);
    MAP_FOR_EACH (const struct sighting, sighting, &old.own)
        if (!map_get(&new.own, sighting->pod->meta.key))
            compare_pod(sides, &old, &new, sighting->pod->meta.key);
    link_counterparts(sides);
    roll_free(&old);
    roll_free(&new);
}
