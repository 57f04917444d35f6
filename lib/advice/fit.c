#include "advice/fit.h"

#include "advice/quota.h"
#include "model/gaps.h"

#include <inttypes.h>

/* For a node that does not say how many pods it allows. */
#define MOST_PODS_ON_A_NODE 4096

/* The room that one scheme has for an option, before the quotas have had their say. A manifest is
 * one option, which several schemes may serve. */
struct candidate {
    const struct fit_option *option;
    const struct demand *demand;
    size_t position;
    int64_t room, allowed_alone;
};

/* One cluster being filled. */
struct filling {
    struct fit *fit;
    struct placer *placer;
    struct str namespace;
    struct map options; /* by their recipes' text */
    VEC(struct candidate) candidates;
};

static struct fit_option *option_for(struct filling *filling, struct recipe recipe,
                                     const struct scheme_handle *handle)
{
    struct placer *placer = filling->placer;
    struct str key = str_format(placer->arena, "%s %.*s%.*s", handle ? recipe.scheme : "",
                                STR_ARG(recipe.text), STR_ARG(recipe.remark));
    struct fit_option *option = map_get(&filling->options, key);
    if (option)
        return option;

    struct pod *pod = ARENA_NEW(placer->arena, struct pod);
    *pod = *recipe.pod;
    pod->meta.namespace = filling->namespace;
    option = ARENA_NEW(placer->arena, struct fit_option);
    option->recipe = recipe;
    option->applicant = handle ? applicant_of_draft(placer, pod, handle, recipe.demand)
                               : applicant_read(placer, pod, FROM_MANIFEST);
    gaps_add(placer->arena, &filling->fit->not_checked,
             applicant_not_checked(placer, option->applicant));
    map_put(&filling->options, key, option);
    return *VEC_PUSH(placer->arena, &filling->fit->options, option);
}

static void limit_by_resources(struct placer *placer, const struct attempt *attempt,
                               struct fit_node *node)
{
    node->count = amount_of(MOST_PODS_ON_A_NODE);
    node->limit = STR("pods");
    FOR_EACH (const struct need, need, attempt->ask->needs) {
        int64_t count = attempt_free(placer, attempt, need).value / need->amount;
        if (count < node->count.value || (count == node->count.value && need->is_gpu)) {
            node->count.value = count;
            node->limit = need->is_gpu ? STR("GPUs") : need->resource;
        }
    }
}

static void limit_by_cards(struct placer *placer, const struct attempt *attempt,
                           struct fit_node *node)
{
    struct trial trial = attempt_trial(&placer->scratch, attempt, (pod_list){0});
    for (int64_t placed = 0; placed <= node->count.value; placed++) {
        enum outcome outcome = ask_place(attempt->ask, &trial);
        if (outcome == OUTCOME_REFUSED) {
            node->count.value = placed;
            node->limit = STR("GPUs");
        } else if (outcome == OUTCOME_UNKNOWN && placed < node->count.value) {
            *node = (struct fit_node){node->context, node->name, .obstacles = OBSTACLE_UNREAD};
            VEC_PUSH(placer->arena, &node->reasons,
                     str_format(placer->arena,
                                "at least %" PRId64 " fit, and how many more is not known",
                                placed));
        }
        if (outcome != OUTCOME_FITS)
            return;
    }
}

/* The cards are filled afresh, since the pod that did not fit may have left a part behind. */
static struct amount find_stranded(struct placer *placer, const struct attempt *attempt,
                                   int64_t count)
{
    struct footprint footprint = attempt_footprint(&placer->scratch, attempt);
    const struct gpu_node *node = &attempt->offer->node;
    if (!node->tracked.per_card || !node->tracked.memory || node->has_unplaced ||
        footprint.pieces == 0)
        return AMOUNT_UNKNOWN;

    struct trial trial = attempt_trial(&placer->scratch, attempt, (pod_list){0});
    while (count-- > 0)
        ask_place(attempt->ask, &trial);
    struct amount stranded = amount_of(0);
    FOR_EACH (const struct gpu, gpu, trial.node->gpus) {
        struct amount free = amount_sub(gpu->total.mib, gpu->allocated.mib);
        if (gpu->health != HEALTH_BAD && !gpu->is_cordoned && free.value > 0 &&
            free.value < footprint.least_mib)
            stranded = amount_add(stranded, free);
    }
    return stranded;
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
    struct candidate first = {option, demand, .position = filling->candidates.len, .room = room};
    VEC_PUSH(filling->placer->arena, &filling->candidates, first);
}

static void fill_node(struct filling *filling, struct host *host, struct fit_option *option,
                      struct fit_node *node)
{
    struct placer *placer = filling->placer;
    struct attempt attempt =
        attempt_make(placer, host, option->applicant, &filling->fit->not_checked);
    VEC_PUSH(placer->arena, &option->attempts, attempt);
    node->obstacles = attempt.obstacles;
    node->reasons = attempt_reasons(placer, placer->arena, &attempt);
    if (attempt.obstacles == 0) {
        limit_by_resources(placer, &attempt, node);
        limit_by_cards(placer, &attempt, node);
    } else if (!attempt_is_in_doubt(&attempt)) {
        node->count = amount_of(0);
    }
    if (!(node->obstacles & ~(unsigned)OBSTACLES_OF_ROOM) && !attempt.offer->node.may_hold_more)
        node->stranded_mib = find_stranded(placer, &attempt, node->count.value);
    if (node->count.value)
        add_room(filling, option, &attempt.ask->demand, node->count.value);
}

static void pass_over(struct arena *arena, struct fit_node *node, enum obstacle obstacle,
                      struct str reason)
{
    node->obstacles = obstacle;
    node->count = obstacle & OBSTACLES_DOUBTFUL ? AMOUNT_UNKNOWN : amount_of(0);
    VEC_PUSH(arena, &node->reasons, reason);
}

static void fill_by_request(struct filling *filling, struct host *host, struct fit_node *node)
{
    struct arena *arena = filling->placer->arena;
    const struct scheme_handle *handle = host->own_offer->handle;
    if (host->node->gpus_are_down) {
        pass_over(arena, node, OBSTACLE_UNREADY, STR("its GPUs are not up"));
    } else if (!host->node->node || !handle || !handle->scheme->rule ||
               !handle->scheme->rule->draft) {
        pass_over(arena, node, OBSTACLE_UNSIZED, STR("how to ask for its GPUs is not known"));
    } else {
        struct recipe recipe = recipe_for(filling->placer, host, &filling->fit->question->wanted);
        if (recipe.refusal.len)
            pass_over(arena, node, OBSTACLE_KIND, recipe.refusal);
        else
            fill_node(filling, host, option_for(filling, recipe, handle), node);
    }
}

static void add_node(struct filling *filling, struct host *host)
{
    struct fit *fit = filling->fit;
    struct fit_node node = {.context = host->node->context, .name = host->node->name};
    struct pod *pod = fit->question->manifest.pod;
    if (pod)
        fill_node(filling, host, option_for(filling, (struct recipe){.pod = pod}, NULL), &node);
    else
        fill_by_request(filling, host, &node);
    fit->unknown_nodes += !node.count.known;
    if (node.stranded_mib.known)
        fit->stranded_mib = amount_add(amount_of(fit->stranded_mib.value), node.stranded_mib);
    VEC_PUSH(filling->placer->arena, &fit->nodes, node);
}

PRINTF_LIKE(2, 3) static void remark(const struct filling *filling, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str text = str_vformat(filling->placer->arena, format, args);
    va_end(args);
    if (!str_list_has(filling->fit->remarks, text))
        VEC_PUSH(filling->placer->arena, &filling->fit->remarks, text);
}

static void remark_on_manifest(const struct filling *filling, const struct fit_option *option)
{
    struct str flaw = attempts_missed_scheduler(option->attempts);
    if (!attempts_find(option->attempts, 0, OBSTACLES_HOPELESS))
        flaw = str_or(flaw, attempts_wrong_unit(option->attempts));
    if (flaw.len && option->count == 0)
        remark(filling, "The pod %.*s.", STR_ARG(flaw));
    if (option->applicant->asks.len == 0)
        remark(filling,
               "The pod asks for no GPU in a way that is known, and only GPUs are counted.");
    if (pod_constraints(option->applicant->pod)->gates.len)
        remark(filling, "The pods will wait until their scheduling gates are removed.");
}

static struct allowance allowance_for(const struct filling *filling,
                                      const struct candidate *candidate, admission_list before)
{
    const struct pod *pod = candidate->option->applicant->pod;
    return allowance_tighter(
        quota_allowance(filling->placer, pod, before, &filling->fit->not_checked),
        scheme_allowance(candidate->demand, before));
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

/* Those that weigh least on the quotas come first, so that the most get in. */
static void rank_candidates(struct filling *filling)
{
    FOR_EACH (struct candidate, candidate, filling->candidates)
        candidate->allowed_alone =
            pods_allowed(allowance_for(filling, candidate, (admission_list){0}));
    VEC_SORT(&filling->candidates, compare_candidates);
}

/* Several candidates may draw on one quota, so each gets what those before it have left. */
static int64_t count_within_quotas(const struct filling *filling)
{
    struct arena *arena = filling->placer->arena;
    admission_list admitted = {0};
    str_list binding = {0};
    int64_t room = 0, count = 0;
    FOR_EACH (const struct candidate, candidate, filling->candidates) {
        const struct pod *pod = candidate->option->applicant->pod;
        struct allowance allowance = allowance_for(filling, candidate, admitted);
        int64_t let_in = MIN(candidate->room, pods_allowed(allowance));
        if (let_in < candidate->room && !str_list_has(binding, allowance.quota))
            VEC_PUSH(arena, &binding, allowance.quota);
        VEC_PUSH(arena, &admitted, (struct admission){pod, candidate->demand->quota, let_in});
        room += candidate->room;
        count += let_in;
    }
    if (binding.len)
        remark(filling, "There is room for %" PRId64 ", but quota %s %s in %" PRId64 ".", room,
               str_join(arena, binding, " and quota ").ptr, binding.len == 1 ? "lets" : "let",
               count);
    return count;
}

void fit_add_cluster(struct fit *fit, struct placer *placer, const struct ledger *shown)
{
    const struct snapshot *snapshot = placer->snapshot;
    struct str home = str_or(snapshot->home_namespace, STR("default"));
    struct filling filling = {fit, placer, .namespace = str_or(fit->question->namespace, home)};
    size_t first_option = fit->options.len, unknown = fit->unknown_nodes;
    FOR_EACH (const struct gpu_node, node, shown->nodes) {
        struct host *host = placer_host(placer, node->name);
        if (host && host->node->node == node->node && str_equal(node->context, snapshot->context))
            add_node(&filling, host);
    }
    if (fit->question->manifest.pod && fit->options.len > first_option)
        remark_on_manifest(&filling, fit->options.items[first_option]);

    rank_candidates(&filling);
    int64_t count = count_within_quotas(&filling);
    bool sees_all =
        fit->unknown_nodes == unknown && snapshot_list(snapshot, NODE_LIST).state == LIST_READ;
    fit->may_be_more |= !sees_all;
    if (count || sees_all)
        fit->count = amount_of(fit->count.value + count);
    map_free(&filling.options);
}

bool fit_option_has_recipe(const struct fit_option *option)
{
    return option->recipe.text.len && option->count;
}
