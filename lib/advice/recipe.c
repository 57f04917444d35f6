#include "advice/recipe.h"

#include "account/access.h"
#include "advice/node_choice.h"
#include "advice/recipe_text.h"
#include "model/eligibility.h"
#include "placement/schedule.h"

/* A recipe that is being worked out. */
struct batch {
    struct recipe recipe;
    const struct doc *object; /* that comes with the pod */
    node_list nodes;
};

struct survey {
    struct whatif *whatif;
    const struct gpu_request *wanted;
    struct offer *offers;
    struct map by_request;
    VEC(struct batch *) batches;
};

static struct pod *pod_of(struct arena *arena, const struct draft *draft)
{
    struct pod *pod = ARENA_NEW(arena, struct pod);
    *pod = (struct pod){
        .meta = {.labels = draft->labels, .annotations = draft->annotations},
        .scheduler_name = draft->scheduler_name,
        .constraints = ARENA_NEW(arena, struct pod_constraints),
    };
    VEC_PUSH(arena, &pod->containers, (struct container){.limits = draft->limits});
    struct str template = doc_text_at(draft->claim_template, "metadata.name");
    if (template.len)
        VEC_PUSH(arena, &pod->claims, (struct pod_claim){template, .template_name = template});
    return pod;
}

static struct batch *batch_for(struct survey *survey, const struct scheme_handle *handle,
                               const struct draft *draft)
{
    struct arena *arena = survey->whatif->arena, scratch = {0};
    struct str text = recipe_text(&scratch, draft->claim_template, pod_of(&scratch, draft));
    struct str key = str_format(&scratch, "%s %s", handle->scheme->name, text.ptr);
    struct batch *batch = map_get(&survey->by_request, key);
    if (!batch) {
        batch = ARENA_NEW(arena, struct batch);
        batch->recipe =
            (struct recipe){handle, .remark = draft->remark, pod_of(arena, draft), draft->demand};
        batch->object = draft->claim_template;
        map_put(&survey->by_request, str_copy(arena, key), batch);
        VEC_PUSH(arena, &survey->batches, batch);
    }
    arena_free(&scratch);
    if (!str_equal(batch->recipe.remark, draft->remark))
        batch->recipe.remark = (struct str){0};
    return batch;
}

/* Any other taint reserves the node for somebody, or tells of a fault. */
static void tolerate_gpu_taints(struct whatif *whatif, struct pod *pod, const struct node *node)
{
    FOR_EACH (const struct taint, taint, node->taints) {
        if (pod_tolerates(pod, taint) || !taint_marks_gpus(&whatif->cluster, node, taint))
            continue;
        /* The value of a resource's taint differs from node to node, and means nothing. */
        VEC_PUSH(whatif->arena, &pod->constraints->tolerations,
                 str_has_any_of(taint->key, "/")
                     ? (struct toleration){taint->key, .test = STR("Exists")}
                     : (struct toleration){taint->key, .value = taint->value});
    }
}

static struct offer offer_of(struct survey *survey, struct node_info *node)
{
    const struct scheme_handle *handle = node->scheme;
    if (node->gpus->gpus_are_down)
        return (struct offer){.refusal = STR("its GPUs are not up")};
    if (!node->node || !handle || !handle->scheme->rule->draft)
        return (struct offer){NULL, true, STR("how to ask for its GPUs is not known")};
    struct draft draft =
        handle->scheme->rule->draft(handle, node_info_cards(node, handle)->node, survey->wanted);
    if (draft.refusal.len)
        return (struct offer){NULL, draft.is_unknown, draft.refusal};

    struct batch *batch = batch_for(survey, handle, &draft);
    VEC_PUSH(survey->whatif->arena, &batch->nodes, node->node);
    tolerate_gpu_taints(survey->whatif, batch->recipe.pod, node->node);
    return (struct offer){.recipe = &batch->recipe};
}

/* Full, cordoned and tainted nodes count too, since the lines outlast all that. */
static bool could_land(const struct attempt *attempt)
{
    if (attempt->obstacles & (OBSTACLE_KIND | OBSTACLE_SMALL))
        return false;
    FOR_EACH (const struct resource_request, request, attempt->pod->resources)
        if (request->is_gpu && pairs_find(attempt->node->node->allocatable, request->name))
            return true;
    return attempt->request;
}

/* On a node for which the pod was not written. */
static bool would_get_enough(const struct survey *survey, const struct attempt *attempt)
{
    const struct gpu_request *wanted = survey->wanted;
    if (!attempt->request || !wanted->mib.known || wanted->cores.known)
        return false;
    FOR_EACH (const struct slot_pool, pool, attempt->cards->node->pools)
        if (pool->profile.len && pod_request(attempt->pod->pod, pool->resource).value)
            return pool->slot_mib.value >= wanted->mib.value;
    struct footprint footprint = attempt_footprint(&survey->whatif->scratch, attempt);
    return (int64_t)footprint.pieces >= wanted->gpus && footprint.least_mib >= wanted->mib.value;
}

static node_list lesser_nodes(const struct survey *survey, const struct recipe *recipe)
{
    struct whatif *whatif = survey->whatif;
    const struct pod_info *pod =
        recipe->demand
            ? pod_info_of_draft(&whatif->cluster, recipe->pod, recipe->handle, recipe->demand)
            : pod_info_read(&whatif->cluster, recipe->pod, FROM_MANIFEST);
    node_list lesser = {0};
    for (size_t i = 0; i < whatif->gpu_nodes.len; i++) {
        struct node_info *node = &whatif->gpu_nodes.items[i];
        if (survey->offers[i].recipe == recipe || !node->node)
            continue;
        struct attempt attempt = schedule_try(whatif, node, pod, NULL);
        if (could_land(&attempt) && !would_get_enough(survey, &attempt))
            VEC_PUSH(whatif->arena, &lesser, node->node);
    }
    return lesser;
}

struct offer *recipes_for(struct whatif *whatif, const struct gpu_request *wanted)
{
    struct arena *arena = whatif->arena;
    struct survey survey = {
        whatif, wanted, .offers = arena_array(arena, whatif->gpu_nodes.len, sizeof(struct offer))};
    for (size_t i = 0; i < whatif->gpu_nodes.len; i++)
        survey.offers[i] = offer_of(&survey, &whatif->gpu_nodes.items[i]);
    FOR_EACH (struct batch *const, batch, survey.batches) {
        struct recipe *recipe = &(*batch)->recipe;
        node_choice_make(arena, (*batch)->nodes, lesser_nodes(&survey, recipe),
                         recipe->pod->constraints);
        recipe->text = recipe_text(arena, (*batch)->object, recipe->pod);
    }
    map_free(&survey.by_request);
    return survey.offers;
}
