#include "room/room.h"

#include "model/eligibility.h"
#include "model/gaps.h"
#include "room/eviction.h"

/* For each guard. */
#define MOST_PODS_NAMED 3

/* To look for a pod of the same priority that wants the room too. */
#define EFFORT_FOR_PEERS 20000

/* Finding that a pod cannot move takes a try on each node. */
#define EFFORT_TO_IMPROVE(nodes) (3000 + 8 * (int64_t)(nodes))

/* The search for one pod. */
struct inquiry {
    struct room_finder *finder;
    const struct pod_info *pod;
    struct room *room;
    struct arena arena, scratch;
    site_list sites;
    struct passed_over passed_over[GUARD_COUNT];
};

struct room_finder *room_finder_open(struct whatif *whatif)
{
    struct room_finder *finder = ARENA_NEW(whatif->arena, struct room_finder);
    *finder = (struct room_finder){whatif, .guards = guards_open(whatif->arena, whatif->snapshot),
                                   .mover.backlog = backlog_open(whatif, &finder->effort)};
    return finder;
}

void room_finder_close(struct room_finder *finder)
{
    guards_close(&finder->guards);
    mover_close(&finder->mover);
}

static void pass_over(struct inquiry *inquiry, const struct pod *pod, enum guard guard)
{
    struct passed_over *passed = &inquiry->passed_over[guard];
    FOR_EACH (const struct pod *const, known, passed->pods)
        if (*known == pod)
            return;
    passed->guard = guard;
    if (passed->count++ < MOST_PODS_NAMED)
        VEC_PUSH(inquiry->finder->whatif->arena, &passed->pods, pod);
}

static bool ignores_cordon(const struct pod *pod)
{
    return !pod_is_terminating(pod) && pod_tolerates_cordon(pod);
}

/* Several pods leave one by one, and the first one's room is too small for the pod that waits. */
static bool may_take_room_back(move_list moves, const struct move *move)
{
    return moves.len > 1 || move->may_come_back;
}

static void add_site(struct inquiry *inquiry, struct attempt attempt)
{
    struct room_finder *finder = inquiry->finder;
    struct site site = {.attempt = attempt};
    for (struct pod_binding *binding = attempt.node->pods; binding; binding = binding->next) {
        if (binding == inquiry->pod->binding || binding->is_removed || binding->info)
            continue;
        const struct pod *pod = binding->pod;
        enum guard guard = guard_of(&finder->guards, pod, inquiry->pod->pod, (pod_list){0});
        if (guard == GUARD_NONE && pod->node_name.len && ignores_cordon(pod) &&
            replacement_may_overtake(&finder->mover, pod))
            guard = GUARD_IGNORES_CORDON;
        if (guard == GUARD_NONE && pod->node_name.len)
            VEC_PUSH(&inquiry->arena, &site.leavers,
                     (struct leaver){binding, .budget = budget_of(&finder->guards.budgets, pod)});
        else if (guard != GUARD_NONE && !pod->is_non_gpu)
            pass_over(inquiry, pod, guard);
    }
    if (site.leavers.len)
        VEC_PUSH(&inquiry->arena, &inquiry->sites, site);
}

/* With up to half of the effort. */
static void add_sites(struct inquiry *inquiry)
{
    struct room_finder *finder = inquiry->finder;
    struct room *room = inquiry->room;
    int64_t halfway = finder->effort.spent / 2 + finder->effort.limit / 2;
    const unsigned curable = OBSTACLES_OF_ROOM | OBSTACLE_LOCK;
    FOR_EACH (struct node_info, node, finder->whatif->gpu_nodes) {
        if (finder->effort.spent++ >= halfway) {
            room->is_cut_short = true;
            return;
        }
        struct attempt attempt = schedule_try(finder->whatif, node, inquiry->pod, NULL);
        if (attempt.obstacles & OBSTACLES_LASTING)
            continue;
        room->has_full_nodes |= attempt.obstacles & OBSTACLE_FULL;
        if (attempt.obstacles & ~curable || attempt.cards->node->may_hold_more ||
            attempt.cards->node->pods.len > SITE_MOST_PODS) {
            room->has_unjudged_nodes = true;
            continue;
        }
        finder->effort.spent += (int64_t)attempt.cards->node->pods.len / 2;
        if (room->preemption != PREEMPTION_YES)
            room->preemption =
                MAX(room->preemption, preemption_on(&finder->mover.backlog, &attempt));
        if (attempt.obstacles & OBSTACLE_FULL)
            add_site(inquiry, attempt);
    }
}

static struct amount held_by(share_list holders, const struct pod *pod)
{
    FOR_EACH (const struct share, holder, holders)
        if (holder->pod == pod)
            return holder->held.mib;
    return amount_of(0);
}

static int compare_moves(const void *a, const void *b)
{
    const struct move *first = a, *second = b;
    int order = COMPARE(second->held_mib.value, first->held_mib.value);
    return order ? order : meta_compare(&first->pod->meta, &second->pod->meta);
}

/* Of the leavers that are removed now. */
static move_list moves_of(struct arena *arena, const struct site *site)
{
    share_list holders = node_holders(arena, site->attempt.node->gpus);
    move_list moves = {0};
    FOR_EACH (const struct leaver, leaver, site->leavers)
        if (leaver->binding->is_removed)
            VEC_PUSH(arena, &moves,
                     (struct move){leaver->binding->pod,
                                   .held_mib = held_by(holders, leaver->binding->pod)});
    VEC_SORT(&moves, compare_moves);
    return moves;
}

static struct bid bid_for(const struct inquiry *inquiry, const struct site *site)
{
    const struct pod *pod = inquiry->pod->pod;
    return (struct bid){inquiry->pod, site->attempt.node, pod->meta.created_at, pod,
                        .is_for_later = true};
}

/* Places the pod and then the replacements, and undoes that. False if the pod does not fit. */
static bool rehearse(struct inquiry *inquiry, const struct site *site, move_list moves,
                     str_list *not_checked)
{
    struct whatif *whatif = inquiry->finder->whatif;
    size_t mark = whatif_mark(whatif);
    bool fits = schedule_add(whatif, site->attempt.node, inquiry->pod, NULL).obstacles == 0;
    if (fits)
        move_pods(&inquiry->finder->mover, moves, inquiry->pod->pod, not_checked);
    whatif_undo(whatif, mark);
    return fits;
}

/* Budgets and a Job's retries count over the whole set. */
static bool is_guarded(struct inquiry *inquiry, move_list moves)
{
    pod_list before = {0};
    FOR_EACH (const struct move, move, moves) {
        enum guard guard = guard_of(&inquiry->finder->guards, move->pod, NULL, before);
        if (guard != GUARD_NONE) {
            /* Beyond those that are named, a pod could be counted twice. */
            if (inquiry->passed_over[guard].count < MOST_PODS_NAMED)
                pass_over(inquiry, move->pod, guard);
            return true;
        }
        VEC_PUSH(&inquiry->scratch, &before, move->pod);
    }
    return false;
}

static struct leaver *leaver_of(struct site *site, const struct pod *pod)
{
    struct leaver *leaver = site->leavers.items;
    while (leaver->binding->pod != pod)
        leaver++;
    return leaver;
}

static struct amount count_stranded(void *context, struct site *site)
{
    const struct amount refused = {0};
    struct inquiry *inquiry = context;
    struct room_finder *finder = inquiry->finder;
    FOR_EACH (const struct leaver, leaver, site->leavers)
        if (leaver->is_barred && leaver->binding->is_removed)
            return refused;
    arena_reset(&inquiry->scratch);
    finder->effort.spent += 1 + (int64_t)site->leavers.len / 4;
    move_list moves = moves_of(&inquiry->scratch, site);
    finder->effort.spent += (int64_t)moves.len;
    if (is_guarded(inquiry, moves) || (site->attempt.obstacles & OBSTACLE_CLASH &&
                                       moves_may_clash(&finder->mover, moves, &site->attempt)))
        return refused;

    const struct pod *rival = backlog_rival(&finder->mover.backlog, bid_for(inquiry, site)).pod;
    site->is_lost = rival;
    inquiry->room->rival = inquiry->room->rival ? inquiry->room->rival : rival;
    if (rival || !rehearse(inquiry, site, moves, NULL) || !effort_is_left(&finder->effort))
        return refused;

    struct amount stranded = amount_of(0);
    FOR_EACH (const struct move, move, moves) {
        if (move->outcome == MOVE_BARRED) {
            pass_over(inquiry, move->pod, move->guard);
            leaver_of(site, move->pod)->is_barred = true;
            stranded = refused;
        } else if (ignores_cordon(move->pod) && may_take_room_back(moves, move)) {
            pass_over(inquiry, move->pod, GUARD_IGNORES_CORDON);
            stranded = refused;
        } else if (move->outcome == MOVE_WAITS || move->outcome == MOVE_UNKNOWN) {
            leaver_of(site, move->pod)->was_stranded = true;
            stranded = amount_add(stranded, amount_of(1));
        }
    }
    return stranded;
}

/* Goes through the chosen set once more, for all that is to be said about it. */
static void describe(struct inquiry *inquiry, const struct eviction *eviction)
{
    struct room_finder *finder = inquiry->finder;
    struct whatif *whatif = finder->whatif;
    struct room *room = inquiry->room;
    finder->effort.limit = INT64_MAX;
    size_t mark = whatif_mark(whatif);
    FOR_EACH (struct pod_binding *const, victim, eviction->victims)
        whatif_remove(whatif, *victim);
    room->node = eviction->site->attempt.node->name;
    room->moves = moves_of(whatif->arena, eviction->site);
    room->is_fewest = eviction->is_fewest &&
                      (room->moves.len == 1 || !(room->is_cut_short || room->has_unjudged_nodes));
    rehearse(inquiry, eviction->site, room->moves, &room->not_checked);

    /* The order among pods of one priority is only roughly that of their age. */
    struct bid bid = bid_for(inquiry, eviction->site);
    bid.created_at = CREATED_LAST;
    finder->effort.limit = finder->effort.spent + EFFORT_FOR_PEERS;
    room->rival = backlog_rival(&finder->mover.backlog, bid).pod;
    whatif_undo(whatif, mark);

    FOR_EACH (const struct move, move, room->moves) {
        if (move->outcome == MOVE_TERMINATING)
            continue;
        room->needs_cordon |= may_take_room_back(room->moves, move) ||
                              replacement_may_overtake(&finder->mover, move->pod);
        gaps_add(whatif->arena, &room->not_checked,
                 guards_not_checked(&inquiry->arena, &finder->guards));
    }
}

static void search(struct inquiry *inquiry)
{
    struct room_finder *finder = inquiry->finder;
    struct room *room = inquiry->room;
    add_sites(inquiry);
    if (room->preemption != PREEMPTION_YES && (room->is_cut_short || room->has_unjudged_nodes))
        room->preemption = PREEMPTION_UNKNOWN;
    struct eviction_judge judge = {count_stranded, inquiry,
                                   EFFORT_TO_IMPROVE(finder->whatif->gpu_nodes.len)};
    struct eviction eviction =
        find_eviction(finder->whatif, inquiry->sites, judge, &finder->effort);
    if (eviction.site)
        describe(inquiry, &eviction);
    room->is_cut_short |= eviction.is_cut_short;
    for (size_t guard = 0; guard < GUARD_COUNT && !eviction.site; guard++)
        if (inquiry->passed_over[guard].count)
            VEC_PUSH(finder->whatif->arena, &room->passed_over, inquiry->passed_over[guard]);
}

struct room *find_room(struct room_finder *finder, const struct pod_info *pod, int64_t effort)
{
    struct room *room = ARENA_NEW(finder->whatif->arena, struct room);
    room->pod = pod->pod;
    finder->effort.limit = finder->effort.spent + effort;
    struct inquiry inquiry = {finder, pod, .room = room};
    search(&inquiry);
    arena_free(&inquiry.arena);
    arena_free(&inquiry.scratch);
    return room;
}
