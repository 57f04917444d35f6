#include "advice/fit.h"

#include "admission/quota.h"
#include "advice/fill.h"
#include "model/gaps.h"

#include <inttypes.h>

/* The room that one scheme has for an option, before the quotas have had their say. A manifest is
 * one option, which several schemes may serve. */
struct candidate {
    const struct fit_option *option;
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
    struct str namespace;
    struct map options; /* by their recipes' text */
    seat_list seats;
    VEC(struct place) places; /* in step with the seats */
    VEC(struct candidate) candidates;
};

static struct fit_option *option_for(struct filling *filling, struct recipe recipe,
                                     const struct scheme_handle *handle)
{
    struct whatif *whatif = filling->whatif;
    struct str key = str_format(whatif->arena, "%s %.*s%.*s", handle ? recipe.scheme : "",
                                STR_ARG(recipe.text), STR_ARG(recipe.remark));
    struct fit_option *option = map_get(&filling->options, key);
    if (option)
        return option;

    struct pod *pod = ARENA_NEW(whatif->arena, struct pod);
    *pod = *recipe.pod;
    pod->meta.namespace = filling->namespace;
    option = ARENA_NEW(whatif->arena, struct fit_option);
    option->recipe = recipe;
    option->info = handle ? pod_info_of_draft(&whatif->cluster, pod, handle, recipe.demand)
                          : pod_info_read(&whatif->cluster, pod, FROM_MANIFEST);
    option->info->needs_gpu = true; /* only room on GPUs is counted */
    map_put(&filling->options, key, option);
    return *VEC_PUSH(whatif->arena, &filling->fit->options, option);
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
    VEC_PUSH(filling->whatif->arena, &filling->candidates, first);
}

/* The row is completed once all nodes have been filled together. */
static void add_seat(struct filling *filling, struct node_info *node, struct fit_option *option)
{
    struct arena *arena = filling->whatif->arena;
    VEC_PUSH(arena, &filling->seats, (struct seat){node, .pod = option->info});
    VEC_PUSH(arena, &filling->places, (struct place){option, filling->fit->nodes.len});
}

static void fill_seats(struct filling *filling)
{
    struct fit *fit = filling->fit;
    fit->is_least |= fill(filling->whatif, filling->seats, &fit->not_checked) == FILL_LEAST;
    for (size_t i = 0; i < filling->seats.len; i++) {
        const struct seat *seat = &filling->seats.items[i];
        struct fit_option *option = filling->places.items[i].option;
        struct fit_node *row = &fit->nodes.items[filling->places.items[i].row];
        *row = (struct fit_node){row->context,       row->name,       seat->count,  seat->limit,
                                 seat->stranded_mib, seat->obstacles, seat->reasons};
        VEC_PUSH(filling->whatif->arena, &option->attempts, seat->first);
        if (row->count.value)
            add_room(filling, option, &seat->first.request->demand, row->count.value);
        if (row->stranded_mib.known)
            fit->stranded_mib = amount_add(amount_of(fit->stranded_mib.value), row->stranded_mib);
    }
}

static void pass_over(struct arena *arena, struct fit_node *row, enum obstacle obstacle,
                      struct str reason)
{
    row->obstacles = obstacle;
    row->count = obstacle & OBSTACLES_DOUBTFUL ? AMOUNT_UNKNOWN : amount_of(0);
    VEC_PUSH(arena, &row->reasons, reason);
}

static void fill_by_request(struct filling *filling, struct node_info *node, struct fit_node *row)
{
    struct arena *arena = filling->whatif->arena;
    const struct scheme_handle *handle = node->scheme;
    if (node->gpus->gpus_are_down) {
        pass_over(arena, row, OBSTACLE_UNREADY, STR("its GPUs are not up"));
    } else if (!node->node || !handle || !handle->scheme->rule->draft) {
        pass_over(arena, row, OBSTACLE_UNSIZED, STR("how to ask for its GPUs is not known"));
    } else {
        struct recipe recipe = recipe_for(filling->whatif, node, &filling->fit->question->wanted);
        if (recipe.refusal.len)
            pass_over(arena, row, OBSTACLE_KIND, recipe.refusal);
        else
            add_seat(filling, node, option_for(filling, recipe, handle));
    }
}

static void add_node(struct filling *filling, struct node_info *node)
{
    struct fit *fit = filling->fit;
    struct fit_node row = {.context = node->gpus->context, .name = node->name};
    struct pod *pod = fit->question->manifest.pod;
    if (pod)
        add_seat(filling, node, option_for(filling, (struct recipe){.pod = pod}, NULL));
    else
        fill_by_request(filling, node, &row);
    VEC_PUSH(filling->whatif->arena, &fit->nodes, row);
}

PRINTF_LIKE(2, 3) static void remark(const struct filling *filling, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str text = str_vformat(filling->whatif->arena, format, args);
    va_end(args);
    if (!str_list_has(filling->fit->remarks, text))
        VEC_PUSH(filling->whatif->arena, &filling->fit->remarks, text);
}

static void remark_on_manifest(const struct filling *filling, const struct fit_option *option)
{
    struct str flaw = attempts_missed_scheduler(option->attempts);
    if (!attempts_find(option->attempts, 0, OBSTACLES_HOPELESS))
        flaw = str_or(flaw, attempts_wrong_unit(option->attempts));
    if (flaw.len && option->count == 0)
        remark(filling, "The pod %.*s.", STR_ARG(flaw));
    if (option->info->schemes.len == 0)
        remark(filling,
               "The pod asks for no GPU in a way that is known, and only GPUs are counted.");
    if (pod_constraints(option->info->pod)->gates.len)
        remark(filling, "The pods will wait until their scheduling gates are removed.");
}

static struct allowance allowance_for(const struct filling *filling,
                                      const struct candidate *candidate, admission_list before)
{
    const struct pod *pod = candidate->option->info->pod;
    return allowance_tighter(
        quota_allowance(filling->whatif, pod, before, &filling->fit->not_checked),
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
    struct arena *arena = filling->whatif->arena;
    admission_list admitted = {0};
    str_list binding = {0};
    int64_t room = 0, count = 0;
    FOR_EACH (const struct candidate, candidate, filling->candidates) {
        const struct pod *pod = candidate->option->info->pod;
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

void fit_add_cluster(struct fit *fit, struct whatif *whatif, const struct ledger *shown)
{
    const struct snapshot *snapshot = whatif->snapshot;
    struct str home = str_or(snapshot->home_namespace, STR("default"));
    struct filling filling = {fit, whatif, .namespace = str_or(fit->question->namespace, home)};
    size_t first_option = fit->options.len, first_node = fit->nodes.len,
           unknown = fit->unknown_nodes;
    FOR_EACH (const struct gpu_node, node, shown->nodes)
        if (node->snapshot == snapshot)
            add_node(&filling, whatif_node(whatif, node->name));
    fill_seats(&filling);
    for (size_t i = first_node; i < fit->nodes.len; i++)
        fit->unknown_nodes += !fit->nodes.items[i].count.known;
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
