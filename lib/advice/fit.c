#include "advice/fit.h"

#include "advice/certain.h"
#include "model/gaps.h"
#include "text/units.h"

#include <inttypes.h>

/* The room that one scheme has for an option, before the quotas have had their say. A manifest is
 * one option, which several schemes may serve. */
struct candidate {
    const struct demand *demand;
    size_t position;
    int64_t room, allowed_alone;
};

/* What a seat was made for. */
struct place {
    struct fit_option *option;
    size_t row;
};

/* One cluster being filled. */
struct filling {
    struct fit *fit;
    struct whatif *whatif;
    const struct blueprint *blueprint;
    struct fit_count count;
    size_t first_option; /* of this cluster, among those of the fit */
    seat_list seats;
    VEC(struct place) places; /* in step with the seats */
    VEC(struct candidate) candidates;
};

PRINTF_LIKE(2, 3) static void remark(const struct filling *filling, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str text = str_vformat(filling->whatif->arena, format, args);
    va_end(args);
    str_list_add_once(filling->whatif->arena, &filling->fit->remarks, text);
}

static bool is_admitted(const struct review *review)
{
    return review->refusal.len == 0 && review->doubt.len == 0;
}

static struct review review_of(const struct filling *filling, struct pod pod, enum writing writing)
{
    struct whatif *whatif = filling->whatif;
    struct review review = {whatif->arena, whatif->snapshot, .writing = writing};
    pod.meta.namespace =
        str_or(pod.meta.namespace, fit_namespace(filling->fit->question, whatif->snapshot));
    admission_review(&review, &pod);
    if (review.refusal.len)
        remark(filling, "The API server would refuse the pod: %s.", review.refusal.ptr);
    else if (review.doubt.len)
        remark(filling, "What the API server would make of the pod cannot be told: %s.",
               review.doubt.ptr);
    else
        gaps_add(whatif->arena, &filling->fit->not_checked, review.not_checked);
    FOR_EACH (const struct str, omission, review.omissions)
        remark(filling, "Add to the lines below: %s.", omission->ptr);
    return review;
}

/* With no recipe, that of the manifest. */
static struct fit_option *option_for(const struct filling *filling, const struct recipe *recipe)
{
    struct fit *fit = filling->fit;
    for (size_t i = filling->first_option; i < fit->options.len; i++)
        if (fit->options.items[i]->recipe == recipe)
            return fit->options.items[i];

    const struct cluster *cluster = &filling->whatif->cluster;
    const struct blueprint *blueprint = filling->blueprint;
    struct fit_option *option = ARENA_NEW(filling->whatif->arena, struct fit_option);
    option->recipe = recipe;
    if (recipe) {
        option->review = review_of(filling, *recipe->pod, WRITTEN_AS_DRAFT);
        option->info =
            pod_info_of_draft(cluster, option->review.pod, recipe->handle, recipe->demand);
    } else {
        option->review = review_of(filling, *blueprint->pod,
                                   blueprint->is_bare_pod ? WRITTEN_AS_POD : WRITTEN_AS_TEMPLATE);
        option->info = pod_info_read(cluster, option->review.pod, FROM_MANIFEST);
        option->info->is_group_judged = true;
    }
    option->info->needs_gpu = true; /* only room on GPUs is counted */
    return *VEC_PUSH(filling->whatif->arena, &fit->options, option);
}

static void add_room(struct filling *filling, struct fit_option *option,
                     const struct demand *demand, int64_t room)
{
    option->count += room;
    FOR_EACH (struct candidate, candidate, filling->candidates) {
        if (candidate->demand == demand) {
            candidate->room += room;
            return;
        }
    }
    struct candidate first = {demand, .position = filling->candidates.len, .room = room};
    VEC_PUSH(filling->whatif->arena, &filling->candidates, first);
}

static void pass_over(struct arena *arena, struct fit_node *row, enum obstacle obstacle,
                      struct str reason)
{
    row->obstacles = obstacle;
    row->count = obstacle & OBSTACLES_DOUBTFUL ? AMOUNT_UNKNOWN : amount_of(0);
    VEC_PUSH(arena, &row->reasons, reason);
}

/* Those replicas are on their nodes already, and count besides those that filled them. */
static void add_returning(struct filling *filling, const struct returning *returning)
{
    for (size_t i = 0; i < filling->seats.len; i++) {
        const struct place *place = &filling->places.items[i];
        struct fit_node *row = &filling->fit->nodes.items[place->row];
        FOR_EACH (const struct attempt, attempt, returning->placed) {
            if (attempt->node != filling->seats.items[i].node)
                continue;
            row->count = amount_of(row->count.value + 1);
            add_room(filling, place->option, &attempt->request->demand, 1);
        }
    }
    if (returning->stuck.len)
        remark(filling,
               "No node is known to take %s with its volumes, so no later replica is counted.",
               returning->stuck.ptr);
}

static void fill_seats(struct filling *filling)
{
    struct fit *fit = filling->fit;
    struct whatif *whatif = filling->whatif;
    size_t mark = whatif_mark(whatif);
    struct returning returning = returning_place(whatif, filling->blueprint, filling->seats);
    bool is_least = fill(whatif, filling->seats, &fit->not_checked) == FILL_LEAST;
    filling->count.may_be_more = is_least || returning.doubt.len;
    whatif_undo(whatif, mark);
    for (size_t i = 0; i < filling->seats.len; i++) {
        const struct seat *seat = &filling->seats.items[i];
        struct fit_option *option = filling->places.items[i].option;
        struct fit_node *row = &fit->nodes.items[filling->places.items[i].row];
        VEC_PUSH(whatif->arena, &option->attempts, seat->first);
        if (returning.doubt.len && !(seat->obstacles & OBSTACLES_HOPELESS)) {
            pass_over(whatif->arena, row, OBSTACLE_UNCHECKED, returning.doubt);
            continue;
        }
        *row = (struct fit_node){row->context,
                                 row->name,
                                 seat->count,
                                 seat->limit,
                                 seat->stranded_mib,
                                 seat->obstacles,
                                 .reasons = seat->reasons};
        if (row->count.value)
            add_room(filling, option, &seat->first.request->demand, row->count.value);
        if (seat->has_more_room)
            remark(filling, "More fit: counting stops at %d pods on a node.", MOST_PODS_ON_A_NODE);
        filling->count.may_be_more |= seat->has_more_room;
        if (row->stranded_mib.known)
            fit->stranded_mib = amount_add(amount_of(fit->stranded_mib.value), row->stranded_mib);
    }
    add_returning(filling, &returning);
    if (is_least && filling->candidates.len)
        remark(filling, "More may fit, depending on the nodes that the scheduler chooses.");
}

/* A seat's row is completed once all nodes have been filled together. */
static void add_seat(struct filling *filling, struct node_info *node, struct fit_option *option,
                     struct fit_node *row)
{
    struct whatif *whatif = filling->whatif;
    const struct review *review = &option->review;
    if (review->refusal.len) {
        pass_over(whatif->arena, row, OBSTACLE_SPEC, STR("the API server would refuse the pod"));
        row->is_told = true;
    } else if (review->doubt.len &&
               !(schedule_try(whatif, node, option->info, NULL).obstacles & OBSTACLES_HOPELESS)) {
        pass_over(whatif->arena, row, OBSTACLE_UNCHECKED, review->doubt);
        row->is_told = true;
    } else {
        VEC_PUSH(whatif->arena, &filling->seats, (struct seat){.node = node, .pod = option->info});
        VEC_PUSH(whatif->arena, &filling->places, (struct place){option, filling->fit->nodes.len});
    }
}

static void add_node(struct filling *filling, struct node_info *node, const struct offer *offer)
{
    struct whatif *whatif = filling->whatif;
    struct fit_node row = {.context = node->gpus->context, .name = node->name};
    if (offer->recipe || filling->blueprint)
        add_seat(filling, node, option_for(filling, offer->recipe), &row);
    else if (node->gpus->gpus_are_down)
        pass_over(whatif->arena, &row, OBSTACLE_UNREADY, offer->refusal);
    else if (offer->is_unknown && node->node && node->node->unschedulable)
        pass_over(whatif->arena, &row, OBSTACLE_CORDON, STR("it is cordoned"));
    else
        pass_over(whatif->arena, &row, offer->is_unknown ? OBSTACLE_UNSIZED : OBSTACLE_KIND,
                  offer->refusal);
    VEC_PUSH(whatif->arena, &filling->fit->nodes, row);
}

static void remark_on_manifest(const struct filling *filling, const struct fit_option *option)
{
    struct str flaw = attempts_missed_scheduler(option->attempts);
    if (!attempts_find(option->attempts, 0, OBSTACLES_HOPELESS))
        flaw = str_or(flaw, attempts_wrong_unit(option->attempts));
    if (flaw.len && option->count == 0)
        remark(filling, "The pod %.*s.", STR_ARG(flaw));
    struct str unread = pod_info_unread_claim(option->info);
    if (unread.len)
        remark(filling, "What the pod asks for cannot be told: %.*s is not known.",
               STR_ARG(unread));
    if (pod_constraints(option->info->pod)->gates.len)
        remark(filling, "The pods will wait until their scheduling gates are removed.");
}

/* What a scheme's own quota is charged may depend on the cards, and so on which nodes have room. */
static const struct demand *weigh_on_seats(const struct filling *filling,
                                           const struct demand *demand)
{
    const struct rule *rule = demand->handle->scheme->rule;
    if (demand->quota.len == 0 || !rule->count_within_quota)
        return demand;
    struct arena scratch = {0};
    vacancy_list vacancies = {0};
    FOR_EACH (const struct seat, seat, filling->seats)
        if (seat->count.value && &seat->first.request->demand == demand)
            VEC_PUSH(&scratch, &vacancies,
                     (struct vacancy){
                         node_info_trial(&scratch, seat->node, seat->first.cards, seat->pod),
                         seat->count.value});
    struct demand *weighed = ARENA_NEW(filling->whatif->arena, struct demand);
    *weighed = *demand;
    weighed->quota_pods = rule->count_within_quota(demand, vacancies);
    arena_free(&scratch);
    return weighed;
}

static struct allowance allowance_for(const struct filling *filling,
                                      const struct candidate *candidate, admission_list before)
{
    return demand_allowance(filling->whatif, candidate->demand, before, &filling->fit->not_checked);
}

static int64_t pods_allowed(struct allowance allowance)
{
    return allowance.pods.known ? allowance.pods.value : INT64_MAX;
}

static int compare_candidates(const void *a, const void *b)
{
    const struct candidate *first = a, *second = b;
    int order = COMPARE(second->allowed_alone, first->allowed_alone);
    return order ? order : COMPARE(first->position, second->position);
}

static admission_list list_gone(const struct filling *filling)
{
    admission_list gone = {0};
    if (filling->blueprint)
        VEC_PUSH_ALL(filling->whatif->arena, &gone, filling->blueprint->gone);
    return gone;
}

/* Those that weigh least on the quotas come first, so that the most get in. */
static void rank_candidates(struct filling *filling)
{
    FOR_EACH (struct candidate, candidate, filling->candidates) {
        candidate->demand = weigh_on_seats(filling, candidate->demand);
        candidate->allowed_alone =
            pods_allowed(allowance_for(filling, candidate, list_gone(filling)));
    }
    VEC_SORT(&filling->candidates, compare_candidates);
}

/* Several candidates may draw on one quota, so each gets what those before it have left. */
static void count_within_quotas(struct filling *filling)
{
    struct arena *arena = filling->whatif->arena;
    admission_list admitted = list_gone(filling);
    str_list binding = {0};
    int64_t room = 0, count = 0;
    FOR_EACH (const struct candidate, candidate, filling->candidates) {
        struct allowance allowance = allowance_for(filling, candidate, admitted);
        int64_t let_in = MIN(candidate->room, pods_allowed(allowance));
        if (let_in < candidate->room)
            str_list_add_once(arena, &binding, allowance.quota);
        VEC_PUSH(arena, &admitted,
                 (struct admission){candidate->demand->pod, candidate->demand, let_in});
        room += candidate->room;
        count += let_in;
    }
    filling->count.sure = count;
    filling->count.quota = str_join(arena, binding, " and quota ");
    /* A rollout tells of its quota in its own terms. */
    if (binding.len && !(filling->blueprint && filling->blueprint->gone.len))
        remark(filling, "There is room for %" PRId64 ", but quota %s %s in %" PRId64 ".", room,
               filling->count.quota.ptr, binding.len == 1 ? "lets" : "let", count);
}

struct str fit_namespace(const struct fit_question *question, const struct snapshot *snapshot)
{
    return str_or(question->namespace, str_or(snapshot->home_namespace, STR("default")));
}

/* Only GPU nodes are filled, and DRA may have devices for the pod on others. */
static bool may_go_elsewhere(const struct filling *filling)
{
    struct whatif *whatif = filling->whatif;
    if (!filling->blueprint)
        return false;
    const struct pod_info *info = option_for(filling, NULL)->info;
    if (pod_info_unread_claim(info).len)
        return true;
    for (size_t i = whatif->gpu_nodes.len; pod_info_needs_no_card(info) && i < whatif->nodes.len;
         i++) {
        struct attempt attempt = schedule_try(whatif, &whatif->nodes.items[i], info, NULL);
        if (attempt_outcome(&attempt) != OUTCOME_REFUSED)
            return true;
    }
    return false;
}

struct fit_count fit_add_cluster(struct fit *fit, struct whatif *whatif, const struct ledger *shown,
                                 const struct blueprint *blueprint)
{
    const struct snapshot *snapshot = whatif->snapshot;
    struct filling filling = {fit, whatif, blueprint, .first_option = fit->options.len};
    size_t first_node = fit->nodes.len, unknown = fit->unknown_nodes;
    const struct offer *offers = blueprint ? NULL : recipes_for(whatif, &fit->question->wanted);
    FOR_EACH (const struct gpu_node, gpus, shown->nodes) {
        struct node_info *node =
            gpus->snapshot == snapshot ? whatif_node(whatif, gpus->name) : NULL;
        if (node)
            add_node(&filling, node, offers ? &offers[node->index] : &(struct offer){0});
    }
    fill_seats(&filling);
    for (size_t i = first_node; i < fit->nodes.len; i++)
        fit->unknown_nodes += !fit->nodes.items[i].count.known;
    if (blueprint)
        remark_on_manifest(&filling, option_for(&filling, NULL));

    rank_candidates(&filling);
    count_within_quotas(&filling);
    int64_t count = filling.count.sure + (blueprint ? blueprint->kept : 0);
    bool sees_all = fit->unknown_nodes == unknown && !may_go_elsewhere(&filling) &&
                    whatif->cluster.sees_all_nodes;
    filling.count.may_be_more |= !sees_all;
    fit->may_be_more |= filling.count.may_be_more;
    if (count || sees_all)
        fit->count = amount_of(fit->count.value + count);
    return filling.count;
}

enum outcome fit_outcome_by_count(const struct fit *fit)
{
    if (fit->count.value >= fit->requested.value)
        return OUTCOME_FITS;
    return fit->may_be_more || !fit->count.known ? OUTCOME_UNKNOWN : OUTCOME_REFUSED;
}

const struct pod_info *fit_admitted_manifest(const struct fit *fit, const struct whatif *whatif)
{
    FOR_EACH (struct fit_option *const, option, fit->options) {
        const struct review *review = &(*option)->review;
        if (!(*option)->recipe && review->snapshot == whatif->snapshot && is_admitted(review))
            return (*option)->info;
    }
    return NULL;
}

bool fit_option_has_recipe(const struct fit_option *option)
{
    return option->recipe && option->count;
}

struct str gpu_request_text(struct arena *arena, const struct gpu_request *wanted)
{
    struct str gpus = wanted->gpus == 1
                          ? STR("one GPU")
                          : str_format(arena, "each of %" PRId64 " GPUs", wanted->gpus);
    struct str memory = wanted->mib.known ? format_size(arena, wanted->mib) : STR("all memory");
    if (wanted->cores.known)
        return str_format(arena, "%s and %" PRId64 "%% of compute on %s", memory.ptr,
                          wanted->cores.value, gpus.ptr);
    return wanted->mib.known ? str_format(arena, "%s on %s", memory.ptr, gpus.ptr)
                             : format_count(arena, (size_t)wanted->gpus, "GPU");
}
