#include "room/move.h"

#include "admission/quota.h"
#include "model/eligibility.h"
#include "model/gaps.h"
#include "placement/sweep.h"
#include "storage/mounts.h"

/* The pod that a controller makes in the place of one that left. */
struct replacement {
    struct pod pod;
    const struct pod_info *info;
    bool loses_quota, is_tied;
    str_list doubts; /* what keeps any yes from being certain */

    /* What the other nodes said. */
    bool has_no_other_node; /* all were tried, and none takes it */
    bool might_fit, is_let_in, is_kept_out;
};

static bool has_volume_claim(const struct pod *pod)
{
    FOR_EACH (const struct volume, volume, pod_constraints(pod)->volumes)
        if (volume->is_claimed)
            return true;
    return false;
}

/* Such a claim keeps its devices if the next pod reserves it before it is released. */
static bool has_named_claim(const struct pod *pod)
{
    FOR_EACH (const struct pod_claim, claim, pod->claims)
        if (claim->claim_name.len)
            return true;
    return false;
}

/* The scheduler would place the replacement elsewhere, where it could not attach the volume. */
static bool shares_a_disk(struct whatif *whatif, const struct pod *pod)
{
    FOR_EACH (const struct volume, volume, pod_constraints(pod)->volumes) {
        const struct volume_claim *claim =
            storage_claim(&whatif->storage, pod->meta.namespace, volume->claim_name);
        if (claim && claim_is_for_one_node(claim) &&
            census_mounting(&whatif->census, claim->key).len > 1)
            return true;
    }
    return false;
}

/* A workload whose pods a quota refuses has none to show for it, and may get in first. */
static void check_quota(struct whatif *whatif, const struct pod *pod, struct replacement *next)
{
    const pod_list none = {0}, itself = {&pod, 1};
    if (quota_admits_replacement(whatif, pod, none, none, NULL) == OUTCOME_FITS)
        return;
    enum outcome outcome = quota_admits_replacement(whatif, pod, itself, none, NULL);
    next->loses_quota = outcome == OUTCOME_REFUSED;
    VEC_PUSH(whatif->arena, &next->doubts,
             outcome == OUTCOME_UNKNOWN ? STR("resource quotas")
                                        : STR("whether another workload waits for its quota"));
}

static struct replacement *replacement_of(struct mover *mover, const struct pod *pod)
{
    struct whatif *whatif = mover->backlog.whatif;
    struct replacement *next = map_get(&mover->replacements, pod->meta.key);
    if (next)
        return next;
    next = ARENA_NEW(whatif->arena, struct replacement);
    map_put(&mover->replacements, pod->meta.key, next);
    next->pod = *pod;
    next->pod.node_name = (struct str){0};
    next->info = pod_info_read(&whatif->cluster, &next->pod, FROM_MANIFEST);
    mover->backlog.effort->spent += EFFORT_TO_READ;

    if (has_named_claim(pod))
        VEC_PUSH(whatif->arena, &next->doubts, STR("where its claim would be allocated next"));
    next->is_tied = shares_a_disk(whatif, pod);
    check_quota(whatif, pod, next);
    next->loses_quota |= backlog_wants_quota_of(&mover->backlog, next->info);
    return next;
}

static void note_other_node(struct replacement *next, const struct attempt *attempt)
{
    const unsigned ties = OBSTACLE_VOLUME | (has_volume_claim(&next->pod) ? OBSTACLE_UNCHECKED : 0);
    next->might_fit |= attempt_outcome(attempt) == OUTCOME_UNKNOWN;
    if (next->is_let_in || attempt->obstacles & OBSTACLES_HOPELESS || !attempt->node->node)
        return;
    if (attempt->obstacles & ties || !pod_selects_node(&next->pod, attempt->node->node))
        next->is_kept_out = true;
    else
        next->is_let_in = true;
}

static bool is_pinned(const struct replacement *next)
{
    return !next->is_let_in && (next->is_kept_out || has_volume_claim(&next->pod));
}

/* Sets the outcome, unless the node refuses the pod. */
static void try_node(struct mover *mover, struct move *move, struct bid bid,
                     struct replacement *next)
{
    struct whatif *whatif = mover->backlog.whatif;
    mover->backlog.effort->spent++;
    struct attempt attempt = schedule_try(whatif, bid.node, next->info, NULL);
    bool is_other = !str_equal(bid.node->name, move->pod->node_name);
    if (is_other)
        note_other_node(next, &attempt);
    if (attempt_outcome(&attempt) == OUTCOME_UNKNOWN)
        move->outcome = MOVE_UNKNOWN;
    if (attempt.obstacles)
        return;
    struct rival rival = backlog_rival(&mover->backlog, bid);
    if (!rival.pod)
        move->outcome = MOVE_FITS;
    else if (!rival.is_certain)
        move->outcome = MOVE_UNKNOWN;
    if (rival.pod && is_other)
        move->guard = GUARD_QUOTA;
}

/* Its own node comes last. Returns the node, or NULL. */
static struct node_info *find_node(struct mover *mover, struct move *move, struct replacement *next,
                                   const struct pod *served)
{
    struct whatif *whatif = mover->backlog.whatif;
    struct node_info *own = whatif_node(whatif, move->pod->node_name);
    struct bid bid = {next->info, .created_at = CREATED_LAST, .served = served};
    move->outcome = next->might_fit ? MOVE_UNKNOWN : MOVE_WAITS;
    move->guard = GUARD_NO_ROOM;
    node_info_list nodes = sweep_nodes(whatif, next->info);
    FOR_EACH (struct node_info, node, nodes) {
        if (next->has_no_other_node || !effort_is_left(mover->backlog.effort))
            break;
        bid.node = node;
        if (node != own)
            try_node(mover, move, bid, next);
        if (move->outcome == MOVE_FITS)
            return node;
    }

    /* Room that an earlier move has taken may be there in another set. */
    next->has_no_other_node |=
        effort_is_left(mover->backlog.effort) && move->guard == GUARD_NO_ROOM && !mover->has_moved;
    bid.node = own;
    try_node(mover, move, bid, next);
    return move->outcome == MOVE_FITS ? own : NULL;
}

/* Not all pods of other nodes are read, so this only looks for one that its spec allows. */
static void look_for_any_node(struct mover *mover, struct move *move, struct replacement *next)
{
    struct whatif *whatif = mover->backlog.whatif;
    move->outcome = MOVE_NO_GPU;
    FOR_EACH (struct node_info, node, whatif->nodes) {
        if (next->is_let_in || next->has_no_other_node)
            return;
        mover->backlog.effort->spent++;
        struct attempt attempt = schedule_try(whatif, node, next->info, NULL);
        if (!str_equal(node->name, move->pod->node_name))
            note_other_node(next, &attempt);
    }
    next->has_no_other_node = !next->is_let_in;
}

static void move_pod(struct mover *mover, struct move *move, const struct pod *served,
                     str_list *not_checked)
{
    struct whatif *whatif = mover->backlog.whatif;
    struct replacement *next = replacement_of(mover, move->pod);
    struct node_info *node = NULL;
    if (next->info->needs_gpu)
        node = find_node(mover, move, next, served);
    else
        look_for_any_node(mover, move, next);

    bool is_certain = node && next->doubts.len == 0;
    if (next->loses_quota || next->is_tied || (!is_certain && is_pinned(next))) {
        move->outcome = MOVE_BARRED;
        move->guard = next->loses_quota ? GUARD_QUOTA : GUARD_PINNED;
        return;
    }
    bool stays = node && str_equal(node->name, move->pod->node_name);
    move->may_come_back = stays || has_named_claim(move->pod);
    if (!node)
        return;
    schedule_add(whatif, node, next->info, not_checked);
    mover->has_moved |= !stays;
    move->outcome = is_certain ? MOVE_FITS : MOVE_UNKNOWN;
    move->new_node = is_certain ? node->name : (struct str){0};
    for (size_t i = 0; not_checked && i < next->doubts.len; i++)
        gaps_format(whatif->arena, not_checked, "%.*s, for %.*s", STR_ARG(next->doubts.items[i]),
                    STR_ARG(move->pod->meta.key));
}

void move_pods(struct mover *mover, move_list moves, const struct pod *served,
               str_list *not_checked)
{
    mover->has_moved = false;
    FOR_EACH (struct move, move, moves)
        if (pod_is_terminating(move->pod))
            move->outcome = MOVE_TERMINATING;
        else
            move_pod(mover, move, served, not_checked);
}

bool replacement_may_overtake(struct mover *mover, const struct pod *pod)
{
    struct whatif *whatif = mover->backlog.whatif;
    struct attempt attempt = schedule_try(whatif, whatif_node(whatif, pod->node_name),
                                          replacement_of(mover, pod)->info, NULL);
    /* Only the cards can tell: a pod that was resized is replaced with other requests. */
    return !(attempt.obstacles & OBSTACLE_FULL) ||
           (attempt.request && attempt.request->rule->frees_terminating);
}

bool moves_may_clash(struct mover *mover, move_list moves, const struct attempt *attempt)
{
    struct whatif *whatif = mover->backlog.whatif;
    size_t mark = whatif_mark(whatif);
    FOR_EACH (const struct move, move, moves) {
        if (pod_is_terminating(move->pod))
            continue;
        const struct pod_info *next = replacement_of(mover, move->pod)->info;
        FOR_EACH (struct node_info, node, whatif->nodes) {
            mover->backlog.effort->spent++;
            bool clashes = node != attempt->node &&
                           schedule_add(whatif, node, next, NULL).obstacles == 0 &&
                           !schedule_has_room(whatif, attempt);
            whatif_undo(whatif, mark);
            if (clashes)
                return true;
        }
    }
    return false;
}

void mover_close(struct mover *mover)
{
    map_free(&mover->replacements);
}
