#include "fit/margin.h"

#include "fit/berths.h"

/* Covers the rounding of sums of fractions. */
#define EPSILON 1e-6

/* If the pods that need no GPU are no more than this, a node is tried with all of them on it. */
#define MOST_BALLAST 16

/* The two measures of harm, of which either may be the one that shows a margin. */
enum reckoning {
    BY_BERTH, /* is exact for pods of one size */
    BY_LOAD,  /* suits small pods against large ones */
    RECKONING_COUNT,
};

/* What pods of one kind can do to one node. */
struct threat {
    double each, pods;
};

typedef VEC(struct threat) threat_list;

struct lane_threats {
    threat_list of_new, of_old;
};

struct survey {
    const struct margin_question *question;
    struct arena arena;
    int64_t berths;
    struct lane_threats *lanes[RECKONING_COUNT];
};

/* A node has no room left only if that adds up to its berths. A single berth is spoilt by parts. */
static double weigh(enum reckoning reckoning, double berths, struct harm harm)
{
    double each = reckoning == BY_LOAD || berths == 1 ? harm.load * berths : (double)harm.berths;
    return MIN(each, berths);
}

static void add_threat(struct survey *survey, size_t lane, bool is_old, int64_t berths,
                       struct harm harm, int64_t pods)
{
    for (enum reckoning reckoning = 0; reckoning < RECKONING_COUNT; reckoning++) {
        struct lane_threats *threats = &survey->lanes[reckoning][lane];
        double each = weigh(reckoning, (double)berths, harm);
        if (each > 0 && pods)
            VEC_PUSH(&survey->arena, is_old ? &threats->of_old : &threats->of_new,
                     (struct threat){each, MIN((double)pods, (double)berths / each)});
    }
}

/* A node that is full for a pod stays so, since all that leave have been removed. */
static bool may_come(const struct berths *berths, const struct pod_info *pod)
{
    unsigned obstacles = schedule_try(berths->whatif, berths->first.node, pod, NULL).obstacles;
    return !(obstacles & OBSTACLES_FIRM);
}

static void survey_old(struct survey *survey, struct berths *berths, size_t index)
{
    const struct lane *lane = &survey->question->race->lanes.items[index];
    bool is_here = false;
    struct harm worst = {0};
    int64_t pods = 0;
    FOR_EACH (const struct old_pod, old, lane->old) {
        bool is_like_last = old > lane->old.items && old->info == old[-1].info;
        if (!is_like_last)
            is_here = old->waits ? may_come(berths, old->info)
                                 : old->binding && old->binding->node == berths->first.node;
        pods += is_here;
        if (is_here && !is_like_last)
            worst = harm_max(worst, (old->waits ? harm_of_new : harm_of_old)(berths, old->info));
    }
    add_threat(survey, index, true, berths->count, worst, pods);
}

static bool is_ballast(const struct margin_question *question, const struct lane *lane)
{
    return !lane->pod->needs_gpu && lane != question->lane && lane->count <= MOST_BALLAST;
}

/* A launcher or a head mostly takes nothing that a worker needs. If the node keeps its berths with
 * all of them on it, they are left there, and do no further harm. */
static bool take_ballast(struct survey *survey, struct berths *berths)
{
    const struct margin_question *question = survey->question;
    struct whatif *whatif = berths->whatif;
    size_t mark = whatif_mark(whatif);
    FOR_EACH (const struct lane, lane, question->race->lanes)
        for (int64_t i = 0; is_ballast(question, lane) && i < lane->count; i++)
            whatif_bind(whatif, berths->first.node, lane->pod, NULL, (struct grants){0});
    if (whatif_mark(whatif) == mark)
        return false;
    struct berths laden = berths_on(whatif, &survey->arena, berths->first.node, berths->first.pod);
    if (laden.count == berths->count && !berths->has_other_devices) {
        *berths = laden;
        return true;
    }
    whatif_undo(whatif, mark);
    return false;
}

static void survey_node(struct survey *survey, struct node_info *node)
{
    const struct margin_question *question = survey->question;
    const struct race *race = question->race;
    struct berths berths = berths_on(race->whatif, &survey->arena, node, question->pod);
    if (berths.count == 0)
        return;
    survey->berths += berths.count;

    bool *comes = arena_array(&survey->arena, race->lanes.len, sizeof *comes);
    for (size_t i = 0; i < race->lanes.len; i++)
        comes[i] = may_come(&berths, question->rivals[i]);
    size_t mark = whatif_mark(race->whatif);
    bool has_ballast = take_ballast(survey, &berths);
    for (size_t i = 0; i < race->lanes.len; i++) {
        const struct lane *lane = &race->lanes.items[i];
        if (lane == question->lane)
            add_threat(survey, i, false, berths.count, harm_of_replica(&berths), lane->count);
        else if (comes[i] && !(has_ballast && is_ballast(question, lane)))
            add_threat(survey, i, false, berths.count, harm_of_new(&berths, question->rivals[i]),
                       lane->count);
        survey_old(survey, &berths, i);
    }
    whatif_undo(race->whatif, mark);
    *question->effort -= berths.tries + (int64_t)race->lanes.len;
}

static int compare_threats(const void *a, const void *b)
{
    const struct threat *first = a, *second = b;
    return COMPARE(second->each, first->each);
}

/* Of so many pods, if each goes where it does the most. */
static double damage_of(threat_list sorted, int64_t count)
{
    double damage = 0, left = (double)count;
    for (size_t i = 0; i < sorted.len && left > 0; i++) {
        damage += sorted.items[i].each * MIN(left, sorted.items[i].pods);
        left -= sorted.items[i].pods;
    }
    return damage;
}

/* The lane may have stopped after any of its pods. The one that is asked about has a pod left. */
static double worst_damage(const struct margin_question *question, const struct lane *lane,
                           struct lane_threats *threats)
{
    VEC_SORT(&threats->of_new, compare_threats);
    VEC_SORT(&threats->of_old, compare_threats);
    bool is_own = lane == question->lane;
    int64_t last = lane->count - is_own, most = is_own ? question->most_replicas : last;
    double worst = 0;
    for (int64_t placed = threats->of_old.len ? 0 : last; placed <= last; placed++) {
        int64_t staying = (int64_t)lane->old.len - lane_gone(lane, placed);
        double damage =
            damage_of(threats->of_new, MIN(placed, most)) + damage_of(threats->of_old, staying);
        worst = MAX(worst, damage);
    }
    return worst;
}

static bool has_margin(const struct survey *survey, enum reckoning reckoning)
{
    lane_list lanes = survey->question->race->lanes;
    double damage = EPSILON;
    for (size_t i = 0; i < lanes.len; i++)
        damage += worst_damage(survey->question, &lanes.items[i], &survey->lanes[reckoning][i]);
    return damage < (double)survey->berths;
}

/* No pod spoils more than one node, which settles most questions on a large cluster. */
static bool has_more_nodes_than_pods(const struct margin_question *question, node_refs nodes)
{
    int64_t pods = -1;
    FOR_EACH (const struct lane, lane, question->race->lanes)
        pods += lane->count + (int64_t)lane->old.len;
    for (size_t i = 0; pods >= 0 && pods < (int64_t)(nodes.len - i); i++)
        pods -=
            !schedule_try(question->race->whatif, nodes.items[i], question->pod, NULL).obstacles;
    return pods < 0;
}

bool margin_holds(const struct margin_question *question, node_refs nodes)
{
    if (has_more_nodes_than_pods(question, nodes))
        return true;
    struct survey survey = {.question = question};
    for (enum reckoning reckoning = 0; reckoning < RECKONING_COUNT; reckoning++)
        survey.lanes[reckoning] =
            arena_array(&survey.arena, question->race->lanes.len, sizeof(struct lane_threats));

    /* With ample room, the first few nodes settle it. */
    bool holds = false;
    for (size_t seen = 1; seen <= nodes.len && !holds && *question->effort > 0; seen++) {
        survey_node(&survey, nodes.items[seen - 1]);
        if (seen == nodes.len || (seen & (seen - 1)) == 0)
            holds = has_margin(&survey, BY_BERTH) || has_margin(&survey, BY_LOAD);
    }
    arena_free(&survey.arena);
    return holds;
}
