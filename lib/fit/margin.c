#include "fit/margin.h"

#include "fit/berths.h"

/* Covers the rounding of sums of fractions. */
#define EPSILON 1e-6

/* If the pods that need no GPU are no more than this, a node is tried with all of them on it. */
#define MOST_BALLAST 16

/* Two ways to reckon, of which either may be the one that shows a margin. */
enum reckoning {
    BY_BERTH,    /* a pod that encroaches on a berth spoils it: best for pods of like size */
    BY_FRACTION, /* a node has one berth less, and pods spoil parts: best for small against large */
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

struct books {
    double worth;
    struct lane_threats *lanes;
};

struct survey {
    const struct margin_question *question;
    struct arena arena;
    struct books books[RECKONING_COUNT];
};

static double worth_of(enum reckoning reckoning, int64_t berths)
{
    return (double)(reckoning == BY_BERTH ? berths : berths - 1);
}

/* A node has no room left only if the harm of its pods adds up to its worth. */
static double weigh(enum reckoning reckoning, int64_t berths, struct harm harm)
{
    double worth = worth_of(reckoning, berths), each = worth;
    if (harm.tolerated && (berths == 1 || reckoning == BY_FRACTION))
        each = worth / (double)harm.tolerated;
    else if (harm.tolerated)
        each = (double)(int64_t)((berths - 2) / harm.tolerated + 1);
    return MIN(MAX(each, (double)harm.on_cards), worth);
}

static void add_threat(struct survey *survey, size_t lane, bool is_old, int64_t berths,
                       struct harm harm, int64_t pods)
{
    for (enum reckoning reckoning = 0; reckoning < RECKONING_COUNT; reckoning++) {
        struct lane_threats *threats = &survey->books[reckoning].lanes[lane];
        double each = weigh(reckoning, berths, harm);
        if (each > 0 && pods)
            VEC_PUSH(&survey->arena, is_old ? &threats->of_old : &threats->of_new,
                     (struct threat){each, MIN((double)pods, worth_of(reckoning, berths) / each)});
    }
}

/* A node that is full for a pod stays so, since all that leave have been removed. */
static bool may_come(const struct berths *berths, const struct pod_info *pod)
{
    unsigned obstacles = schedule_try(berths->whatif, berths->node, pod, NULL).obstacles;
    return !(obstacles & (OBSTACLES_CLOSED | OBSTACLE_FULL | OBSTACLE_RESOURCE));
}

static void survey_old(struct survey *survey, const struct berths *berths, size_t index)
{
    const struct lane *lane = &survey->question->race->lanes.items[index];
    const struct pod_info *last = NULL;
    struct harm worst = {.tolerated = INT64_MAX};
    int64_t pods = 0;
    FOR_EACH (const struct old_pod, old, lane->old) {
        if (!old->waits && !(old->binding && old->binding->node == berths->node))
            continue;
        pods++;
        if (old->info == last)
            continue;
        last = old->info;
        --*survey->question->effort;
        struct harm harm = (old->waits ? harm_of_new : harm_of_old)(berths, old->info);
        worst =
            (struct harm){MIN(worst.tolerated, harm.tolerated), MAX(worst.on_cards, harm.on_cards)};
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
            whatif_bind(whatif, berths->node, lane->pod, NULL, (struct grants){0});
    if (whatif_mark(whatif) == mark)
        return false;
    struct berths laden = berths_on(whatif, &survey->arena, berths->node, berths->pod);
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
    for (enum reckoning reckoning = 0; reckoning < RECKONING_COUNT; reckoning++)
        survey->books[reckoning].worth += worth_of(reckoning, berths.count);
    *question->effort -= (int64_t)race->lanes.len;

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

static bool has_margin(const struct margin_question *question, const struct books *books)
{
    double damage = EPSILON;
    for (size_t i = 0; i < question->race->lanes.len; i++)
        damage += worst_damage(question, &question->race->lanes.items[i], &books->lanes[i]);
    return damage < books->worth;
}

bool margin_holds(const struct margin_question *question, node_refs nodes)
{
    struct survey survey = {.question = question};
    for (enum reckoning reckoning = 0; reckoning < RECKONING_COUNT; reckoning++)
        survey.books[reckoning].lanes =
            arena_array(&survey.arena, question->race->lanes.len, sizeof(struct lane_threats));

    /* With ample room, the first few nodes settle it. */
    bool holds = false;
    for (size_t seen = 1; seen <= nodes.len && !holds && *question->effort > 0; seen++) {
        survey_node(&survey, nodes.items[seen - 1]);
        if (seen == nodes.len || (seen & (seen - 1)) == 0)
            holds = has_margin(question, &survey.books[BY_BERTH]) ||
                    has_margin(question, &survey.books[BY_FRACTION]);
    }
    arena_free(&survey.arena);
    return holds;
}
