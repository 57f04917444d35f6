#include "fit/search.h"

#include "base/str_set.h"

#define MOST_MOVES 2048

/* Where an old pod is by now. */
struct whereabouts {
    struct pod_binding *binding;
    bool is_gone;
    node_refs nodes; /* that it could go to, if it waits */
};

struct runner {
    const struct lane *lane;
    node_refs nodes;
    int64_t placed, gone;
    struct whereabouts *old;
};

struct search {
    const struct race *race;
    struct whatif *whatif;
    struct arena arena;
    VEC(struct runner) runners;

    uint64_t state; /* the sum of the moves' hashes, which does not depend on their order */
    struct str_set seen;
    size_t depth;
    int64_t effort, best_total;
    bool is_contested; /* a pod may or may not take a node that another lane could use */
    struct endings endings;
};

static void explore(struct search *search);

/* SplitMix64's. */
static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash += (value + 1) * UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    hash = (hash ^ hash >> 27) * UINT64_C(0x94d049bb133111eb);
    return hash ^ hash >> 31;
}

static uint64_t hash_of_place(const void *who, const struct pod_binding *binding)
{
    uint64_t hash = mix((uintptr_t)who, binding->node->index);
    FOR_EACH (const struct card_grant, grant, binding->grants->cards)
        hash = mix(mix(hash, (uint64_t)grant->index), grant->part);
    FOR_EACH (const struct device_grant, grant, binding->grants->devices)
        hash = mix(hash, (uintptr_t)grant->device);
    FOR_EACH (const struct volume_grant, grant, binding->grants->volumes)
        hash = mix(hash, (uintptr_t)grant->volume);
    return hash;
}

static bool is_over(const struct search *search)
{
    return search->effort <= 0 || (search->endings.may_finish && search->endings.may_stall);
}

/* The move has been made since the mark, and is undone. */
static void follow(struct search *search, uint64_t move, size_t mark)
{
    search->state += move;
    if (++search->depth > MOST_MOVES)
        search->effort = 0;
    else if (str_set_add(&search->seen, (struct str){(char *)&search->state, sizeof move}).len)
        explore(search);
    search->depth--;
    search->state -= move;
    whatif_undo(search->whatif, mark);
}

static void note_unknown(struct search *search, const struct runner *runner, struct node_info *node)
{
    search->endings.has_unknown_node = true;
    FOR_EACH (const struct runner, other, search->runners)
        if (other != runner && !search->is_contested)
            search->is_contested =
                schedule_try(search->whatif, node, other->lane->pod, NULL).obstacles == 0;
}

/* NULL if it does not fit. */
static struct pod_binding *add(struct search *search, const struct runner *runner,
                               struct node_info *node, const struct pod_info *pod)
{
    search->effort--;
    struct attempt attempt = schedule_add(search->whatif, node, pod, NULL);
    if (attempt_outcome(&attempt) == OUTCOME_UNKNOWN)
        note_unknown(search, runner, node);
    return attempt.obstacles ? NULL : node->pods;
}

/* Each of these three follows all moves of one kind, and says whether there was any. */
static bool place_new(struct search *search, struct runner *runner)
{
    if (!lane_may_create(runner->lane, runner->placed, runner->gone))
        return false;
    const struct pod_info *pod = lane_pod(runner->lane, runner->placed);
    node_refs nodes =
        pod->pod->node_name.len ? race_nodes(search->race, &search->arena, pod) : runner->nodes;
    size_t mark = whatif_mark(search->whatif);
    bool has_moved = false;
    /* Each pod starts at another node, since pods that are scattered stall soonest. */
    for (size_t i = 0; i < nodes.len && !is_over(search); i++) {
        const struct pod_binding *added =
            add(search, runner, nodes.items[(search->depth + i) % nodes.len], pod);
        if (!added)
            continue;
        has_moved = true;
        runner->placed++;
        follow(search, mix(hash_of_place(pod, added), (uintptr_t)runner), mark);
        runner->placed--;
    }
    return has_moved;
}

static bool still_waits(const struct runner *runner, size_t index)
{
    const struct whereabouts *old = &runner->old[index];
    return runner->lane->old.items[index].waits && !old->binding && !old->is_gone;
}

static bool place_old(struct search *search, struct runner *runner)
{
    size_t mark = whatif_mark(search->whatif);
    const struct pod_info *tried = NULL;
    bool has_moved = false;
    search->effort -= (int64_t)runner->lane->old.len / 256;
    for (size_t index = 0; index < runner->lane->old.len; index++) {
        const struct pod_info *pod = runner->lane->old.items[index].info;
        struct whereabouts *old = &runner->old[index];
        if (!still_waits(runner, index) || pod == tried)
            continue;
        tried = pod;
        for (size_t i = 0; i < old->nodes.len && !is_over(search); i++) {
            old->binding = add(search, runner, old->nodes.items[i], pod);
            has_moved |= old->binding != NULL;
            if (old->binding)
                follow(search, hash_of_place(old, old->binding), mark);
        }
        old->binding = NULL;
    }
    return has_moved;
}

static void delete_one(struct search *search, struct runner *runner, struct whereabouts *old)
{
    size_t mark = whatif_mark(search->whatif);
    uint64_t move = mix((uintptr_t)old, UINT32_MAX);
    if (old->binding && old->binding->info)
        move -= hash_of_place(old, old->binding);
    search->effort--;
    whatif_remove(search->whatif, old->binding);
    old->is_gone = true;
    runner->gone++;
    follow(search, move, mark);
    runner->gone--;
    old->is_gone = false;
}

static bool delete_old(struct search *search, struct runner *runner)
{
    const struct lane *lane = runner->lane;
    if (runner->gone >= lane_gone(lane, runner->placed))
        return false;
    for (size_t index = 0; index < lane->old.len; index++) {
        if (lane->leaves_in_order ? !runner->old[index].is_gone : still_waits(runner, index)) {
            delete_one(search, runner, &runner->old[index]);
            return true;
        }
    }
    for (size_t index = 0; index < lane->old.len && !is_over(search); index++)
        if (!runner->old[index].is_gone)
            delete_one(search, runner, &runner->old[index]);
    return true;
}

static void note_ending(struct search *search)
{
    const struct runner *stuck = NULL;
    int64_t total = 0;
    FOR_EACH (const struct runner, runner, search->runners) {
        stuck = !stuck && runner->placed < runner->lane->count ? runner : stuck;
        total += runner->placed;
    }
    struct endings *endings = &search->endings;
    endings->may_finish |= !stuck;
    if (!stuck || (endings->may_stall && total <= search->best_total))
        return;
    endings->may_stall = true;
    search->best_total = total;
    for (size_t i = 0; i < search->runners.len; i++)
        endings->best.placed[i] = search->runners.items[i].placed;
    endings->best.lane = stuck->lane;
    endings->best.reason = race_objection(search->race, lane_pod(stuck->lane, stuck->placed));
}

static void explore(struct search *search)
{
    bool has_moved = false;
    FOR_EACH (struct runner, runner, search->runners) {
        has_moved |= !is_over(search) && delete_old(search, runner);
        has_moved |= place_new(search, runner);
        has_moved |= place_old(search, runner);
    }
    if (!has_moved && !is_over(search))
        note_ending(search);
}

static struct runner runner_for(struct search *search, const struct lane *lane)
{
    struct arena *arena = &search->arena;
    struct runner runner = {lane, race_nodes(search->race, arena, lane->pod),
                            .old = arena_array(arena, lane->old.len, sizeof *runner.old)};
    for (size_t i = 0; i < lane->old.len; i++) {
        const struct old_pod *old = &lane->old.items[i];
        runner.old[i].binding = old->binding;
        if (old->waits)
            runner.old[i].nodes = i && old->info == old[-1].info
                                      ? runner.old[i - 1].nodes
                                      : race_nodes(search->race, arena, old->info);
    }
    return runner;
}

struct endings search_endings(const struct race *race, int64_t effort, bool may_finish)
{
    struct whatif *whatif = race->whatif;
    struct search search = {race, whatif, .effort = effort, .endings.may_finish = may_finish};
    struct endings *endings = &search.endings;
    endings->best.placed = arena_array(whatif->arena, race->lanes.len, sizeof(int64_t));
    endings->has_unknown_node = !whatif->census.has_all_nodes;
    FOR_EACH (const struct lane, lane, race->lanes) {
        struct runner runner = runner_for(&search, lane);
        VEC_PUSH(&search.arena, &search.runners, runner);
    }
    explore(&search);
    endings->are_all = !is_over(&search) && !search.is_contested &&
                       !(endings->may_stall && endings->has_unknown_node);
    str_set_free(&search.seen);
    arena_free(&search.arena);
    return *endings;
}
