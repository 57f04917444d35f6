#include "room/move.h"

#include "model/gaps.h"
#include "placement/sweep.h"
#include "room/replacement.h"

/* A replacement, and what the other nodes have said of it. */
struct prospect {
    struct replacement replacement;
    const struct pod_info *info;
    struct leeway leeway;
    bool has_no_other_node; /* all were tried, and none takes it */
    bool might_fit;
};

static struct prospect *prospect_of(struct mover *mover, const struct pod *pod)
{
    struct arena *arena = mover->backlog.whatif->arena;
    struct prospect *next = map_get(&mover->prospects, pod->meta.key);
    if (next)
        return next;
    next = ARENA_NEW(arena, struct prospect);
    next->replacement = replacement_read(&mover->backlog, pod);
    next->info = pod_info_of_replacement(&mover->backlog.whatif->cluster, pod);
    mover->backlog.effort->spent += EFFORT_TO_READ;
    /* A workload whose pods a quota refuses has none to show for it, and may get in first. */
    if (next->replacement.needs_old_quota)
        VEC_PUSH(arena, &next->replacement.doubts,
                 STR("whether another workload waits for its quota"));
    map_put(&mover->prospects, pod->meta.key, next);
    return next;
}

static void note_other_node(struct prospect *next, const struct attempt *attempt)
{
    next->might_fit |= attempt_outcome(attempt) == OUTCOME_UNKNOWN;
    leeway_note(&next->leeway, attempt);
}

/* Sets the outcome, unless the node refuses the pod. */
static void try_node(struct mover *mover, struct move *move, struct bid bid, struct prospect *next)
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
static struct node_info *find_node(struct mover *mover, struct move *move, struct prospect *next,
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
static void look_for_any_node(struct mover *mover, struct move *move, struct prospect *next)
{
    struct whatif *whatif = mover->backlog.whatif;
    move->outcome = MOVE_NO_GPU;
    FOR_EACH (struct node_info, node, whatif->nodes) {
        if (next->leeway.is_let_in || next->has_no_other_node)
            return;
        mover->backlog.effort->spent++;
        struct attempt attempt = schedule_try(whatif, node, next->info, NULL);
        if (!str_equal(node->name, move->pod->node_name))
            note_other_node(next, &attempt);
    }
    next->has_no_other_node = !next->leeway.is_let_in;
}

static void move_pod(struct mover *mover, struct move *move, const struct pod *served,
                     str_list *not_checked)
{
    struct whatif *whatif = mover->backlog.whatif;
    struct prospect *next = prospect_of(mover, move->pod);
    const struct replacement *replacement = &next->replacement;
    struct node_info *node = NULL;
    if (next->info->needs_gpu)
        node = find_node(mover, move, next, served);
    else
        look_for_any_node(mover, move, next);

    bool is_certain = node && replacement->doubts.len == 0;
    if (replacement->loses_quota || replacement->shares_a_disk ||
        (!is_certain && leeway_is_none(next->leeway, move->pod))) {
        move->outcome = MOVE_BARRED;
        move->guard = replacement->loses_quota ? GUARD_QUOTA : GUARD_PINNED;
        return;
    }
    bool stays = node && str_equal(node->name, move->pod->node_name);
    move->may_come_back = stays || replacement->has_named_claim;
    if (!node)
        return;
    schedule_add(whatif, node, next->info, not_checked);
    mover->has_moved |= !stays;
    move->outcome = is_certain ? MOVE_FITS : MOVE_UNKNOWN;
    move->new_node = is_certain ? node->name : (struct str){0};
    for (size_t i = 0; not_checked && i < replacement->doubts.len; i++)
        gaps_format(whatif->arena, not_checked, "%.*s, for %.*s",
                    STR_ARG(replacement->doubts.items[i]), STR_ARG(move->pod->meta.key));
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
                                          prospect_of(mover, pod)->info, NULL);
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
        const struct pod_info *next = prospect_of(mover, move->pod)->info;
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
    map_free(&mover->prospects);
}
