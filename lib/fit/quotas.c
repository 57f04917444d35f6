#include "fit/quotas.h"

#include "base/str_set.h"

/* Questions to the quotas, of some tens of microseconds each. */
#define EFFORT 20000
#define MOST_PODS_FOLLOWED 2048

struct inquiry {
    const struct race *race;
    struct arena *arena;
    admission_list gone;
    str_list *not_checked;
    struct admission **of_old; /* by lane, and in step with its old pods */
    int64_t *extras;           /* by lane: how many of the old revision's extra pods are let in */

    /* For following the lanes pod by pod. */
    int64_t *placed;
    struct str_set seen;
    int64_t effort;
    bool may_finish, may_stall;
    struct quota_ruling stall;
};

/* With the claims that are made for it. A scheme's own quota is weighed apart. */
static struct admission admission_of(struct arena *arena, const struct pod_info *pod, int64_t count)
{
    struct demand *demand = ARENA_NEW(arena, struct demand);
    demand->pod = pod->pod;
    if (pod->claims)
        demand->quota_usage = pod->claims->demand.quota_usage;
    return (struct admission){pod->pod, demand, count};
}

/* Its claims go with it, and are charged as a new pod's would be. Those of a StatefulSet stay. */
struct admission admission_of_gone(const struct whatif *whatif, const struct pod *pod)
{
    return admission_of(whatif->arena, pod_info_like(whatif, pod), -1);
}

/* Adds as many as are let in to the list, and returns their number. */
static int64_t admit(struct inquiry *inquiry, admission_list *list, const struct pod_info *pod,
                     int64_t count, struct str *quota)
{
    struct admission admission = admission_of(inquiry->arena, pod, count);
    struct allowance allowance =
        demand_allowance(inquiry->race->whatif, admission.demand, *list, inquiry->not_checked);
    inquiry->effort--;
    if (amount_exceeds(amount_of(count), allowance.pods)) {
        admission.count = allowance.pods.value;
        *quota = allowance.quota;
    }
    VEC_PUSH(inquiry->arena, list, admission);
    return admission.count;
}

/* How many of a lane's pods from there on are the same. */
static int64_t run_length(const struct lane *lane, int64_t from, int64_t end)
{
    int64_t next = from;
    while (next < MIN(end, (int64_t)lane->firsts.len) &&
           lane_pod(lane, next) == lane_pod(lane, from))
        next++;
    return (from < (int64_t)lane->firsts.len ? next : end) - from;
}

/* What differs from the quotas' status once so many of a lane's old pods have left. */
static void add_old(const struct inquiry *inquiry, admission_list *list, size_t index, int64_t gone)
{
    const struct lane *lane = &inquiry->race->lanes.items[index];
    int64_t extras = 0;
    for (int64_t i = 0; i < (int64_t)lane->old.len; i++) {
        const struct old_pod *old = &lane->old.items[i];
        extras += old->is_extra && i >= gone;
        if (!old->is_extra && i < gone)
            VEC_PUSH(inquiry->arena, list, inquiry->of_old[index][i]);
    }
    if (extras)
        VEC_PUSH(inquiry->arena, list,
                 admission_of(inquiry->arena, lane->old.items[0].info,
                              MIN(extras, inquiry->extras[index])));
}

static admission_list start_list(const struct inquiry *inquiry)
{
    admission_list list = {0};
    VEC_PUSH_ALL(inquiry->arena, &list, inquiry->gone);
    return list;
}

static void read_old(struct inquiry *inquiry)
{
    for (size_t i = 0; i < inquiry->race->lanes.len; i++) {
        const struct lane *lane = &inquiry->race->lanes.items[i];
        inquiry->of_old[i] = arena_array(inquiry->arena, lane->old.len, sizeof(struct admission));
        for (size_t j = 0; j < lane->old.len; j++)
            inquiry->of_old[i][j] =
                admission_of_gone(inquiry->race->whatif, lane->old.items[j].info->pod);
    }
}

static void admit_extras(struct inquiry *inquiry)
{
    admission_list list = start_list(inquiry);
    for (size_t i = 0; i < inquiry->race->lanes.len; i++) {
        const struct lane *lane = &inquiry->race->lanes.items[i];
        int64_t wanted = 0;
        FOR_EACH (const struct old_pod, old, lane->old)
            wanted += old->is_extra;
        if (wanted)
            inquiry->extras[i] =
                admit(inquiry, &list, lane->old.items[0].info, wanted, &(struct str){0});
    }
}

static struct quota_ruling open_ruling(const struct race *race, enum outcome outcome)
{
    return (struct quota_ruling){
        outcome, arena_array(race->whatif->arena, race->lanes.len, sizeof(struct allowance))};
}

/* All new pods at once, beside the old ones or in their place. */
static struct quota_ruling admit_all(struct inquiry *inquiry, bool have_old_left)
{
    lane_list lanes = inquiry->race->lanes;
    struct quota_ruling ruling = open_ruling(inquiry->race, OUTCOME_FITS);
    admission_list list = start_list(inquiry);
    for (size_t i = 0; i < lanes.len; i++)
        add_old(inquiry, &list, i,
                have_old_left ? lane_gone(&lanes.items[i], lanes.items[i].count) : 0);
    for (size_t i = 0; i < lanes.len; i++) {
        const struct lane *lane = &lanes.items[i];
        struct str quota = {0};
        int64_t done = 0;
        while (done < lane->count && !quota.len)
            done += admit(inquiry, &list, lane_pod(lane, done), run_length(lane, done, lane->count),
                          &quota);
        ruling.lanes[i] = (struct allowance){amount_of(done), quota};
        ruling.outcome = quota.len ? OUTCOME_REFUSED : ruling.outcome;
    }
    return ruling;
}

/* The quota that refuses the lane's next pod now, or nothing. */
static struct str refusal_of_next(const struct inquiry *outer, size_t index)
{
    struct arena scratch = {0};
    struct inquiry inquiry = *outer;
    inquiry.arena = &scratch;
    lane_list lanes = inquiry.race->lanes;
    admission_list list = start_list(&inquiry);
    for (size_t i = 0; i < lanes.len; i++) {
        const struct lane *lane = &lanes.items[i];
        add_old(&inquiry, &list, i, lane_gone(lane, inquiry.placed[i]));
        for (int64_t done = 0, run = 0; done < inquiry.placed[i]; done += run) {
            run = run_length(lane, done, inquiry.placed[i]);
            VEC_PUSH(&scratch, &list, admission_of(&scratch, lane_pod(lane, done), run));
        }
    }
    struct str quota = {0};
    admit(&inquiry, &list, lane_pod(&lanes.items[index], inquiry.placed[index]), 1, &quota);
    arena_free(&scratch);
    return quota;
}

static bool is_over(const struct inquiry *inquiry)
{
    return inquiry->effort <= 0 || (inquiry->may_finish && inquiry->may_stall);
}

static void note_ending(struct inquiry *inquiry)
{
    lane_list lanes = inquiry->race->lanes;
    bool is_finished = true;
    for (size_t i = 0; i < lanes.len; i++)
        is_finished &= inquiry->placed[i] == lanes.items[i].count;
    for (size_t i = 0; i < lanes.len && !is_finished && !inquiry->may_stall; i++)
        inquiry->stall.lanes[i] = (struct allowance){
            amount_of(inquiry->placed[i]),
            inquiry->placed[i] < lanes.items[i].count ? refusal_of_next(inquiry, i) : STR("")};
    inquiry->may_finish |= is_finished;
    inquiry->may_stall |= !is_finished;
}

/* Lets the lanes take turns in every order. */
static void follow(struct inquiry *inquiry, size_t depth)
{
    lane_list lanes = inquiry->race->lanes;
    struct str state = {(const char *)inquiry->placed, lanes.len * sizeof *inquiry->placed};
    inquiry->effort = depth < MOST_PODS_FOLLOWED ? inquiry->effort : 0;
    if (!str_set_add(&inquiry->seen, state).len)
        return;
    bool has_moved = false;
    for (size_t i = 0; i < lanes.len && !is_over(inquiry); i++) {
        if (inquiry->placed[i] == lanes.items[i].count)
            continue;
        inquiry->effort--;
        if (refusal_of_next(inquiry, i).len)
            continue;
        has_moved = true;
        inquiry->placed[i]++;
        follow(inquiry, depth + 1);
        inquiry->placed[i]--;
    }
    if (!has_moved && !is_over(inquiry))
        note_ending(inquiry);
}

/* For quotas that allow the new pods in place of the old, and not beside them. */
static struct quota_ruling rule_on_turns(struct inquiry *inquiry, struct quota_ruling beside)
{
    inquiry->effort = EFFORT;
    inquiry->stall = beside;
    follow(inquiry, 0);
    if (!is_over(inquiry) && !inquiry->may_stall)
        return open_ruling(inquiry->race, OUTCOME_FITS);
    bool is_sure = !is_over(inquiry);
    FOR_EACH (const struct lane, lane, inquiry->race->lanes)
        is_sure &= !lane->is_worst_case;
    return (struct quota_ruling){is_sure ? OUTCOME_REFUSED : OUTCOME_UNKNOWN, inquiry->stall.lanes};
}

/* Such a quota only tells how many pods of one kind it lets in, so each kind takes a part of it. */
static void mind_scheme_quotas(const struct race *race, struct quota_ruling *ruling)
{
    double load = 0;
    for (size_t i = 0; i < race->lanes.len && ruling->outcome == OUTCOME_FITS; i++) {
        const struct lane *lane = &race->lanes.items[i];
        FOR_EACH (const struct scheme_request, request, lane->pod->schemes) {
            const struct demand *demand = &request->demand;
            int64_t growth = MIN(lane->growth, lane->count);
            if (!demand->quota.len || growth == 0)
                continue;
            load +=
                demand->quota_pods.value ? (double)growth / (double)demand->quota_pods.value : 2;
            if (load > 1) {
                ruling->outcome = OUTCOME_UNKNOWN;
                ruling->lanes[i].quota = demand->quota;
            }
        }
    }
}

struct quota_ruling quotas_rule(const struct race *race, admission_list gone, str_list *not_checked)
{
    struct arena arena = {0};
    struct inquiry inquiry = {race,
                              &arena,
                              gone,
                              not_checked,
                              .extras = arena_array(&arena, race->lanes.len, sizeof(int64_t)),
                              .of_old = arena_array(&arena, race->lanes.len, sizeof(void *)),
                              .placed = arena_array(&arena, race->lanes.len, sizeof(int64_t))};
    admit_extras(&inquiry);
    struct quota_ruling ruling = admit_all(&inquiry, false);
    if (ruling.outcome != OUTCOME_FITS) {
        read_old(&inquiry);
        struct quota_ruling in_place = admit_all(&inquiry, true);
        ruling = in_place.outcome == OUTCOME_FITS ? rule_on_turns(&inquiry, ruling) : in_place;
    }
    mind_scheme_quotas(race, &ruling);
    str_set_free(&inquiry.seen);
    arena_free(&arena);
    return ruling;
}
