#include "judge/cards.h"

#include "account/portion.h"
#include "text/units.h"

/* More would not fit in a cell. */
#define MOST_TERMS 8

/* So many of a resource, or so many pods with a share. */
struct term {
    struct str text;
    bool is_resource;
    struct amount count;
};

typedef VEC(struct term) term_list;

static void add_term(struct arena *arena, term_list *terms, struct term more)
{
    FOR_EACH (struct term, term, *terms) {
        if (str_equal(term->text, more.text)) {
            term->count = amount_add(term->count, more.count);
            return;
        }
    }
    if (terms->len < MOST_TERMS)
        VEC_PUSH(arena, terms, more);
}

static void add_share(struct arena *arena, term_list *terms, struct str text, int64_t count)
{
    add_term(arena, terms, (struct term){text, .count = amount_of(count)});
}

static void add_resource(struct arena *arena, term_list *terms, struct str name,
                         struct amount count)
{
    struct str last;
    if (str_cut_last(name, '/', NULL, &last))
        name = last;
    add_term(arena, terms, (struct term){name, true, count});
}

/* Several schemes may serve a plain number of GPUs, and each has words of its own for it. */
static void add_wanted(struct arena *arena, term_list *terms, const struct pod_info *info,
                       int64_t count)
{
    const struct resource_request *only = NULL;
    size_t kinds = 0;
    bool is_plain = false;
    FOR_EACH (const struct resource_request, resource, info->resources) {
        kinds += resource->is_gpu;
        only = resource->is_gpu ? resource : only;
    }
    FOR_EACH (const struct scheme_request, request, info->schemes)
        is_plain |= request->demand.text.len == 0;
    if (info->pod->meta.defect.len)
        return;
    if (kinds == 1 && is_plain)
        add_resource(arena, terms, only->name,
                     amount_mul(amount_of(only->amount), amount_of(count)));
    else if (info->schemes.len)
        add_share(arena, terms, scheme_request_brief(arena, info->schemes.items), count);
}

/* The card may be NULL. */
static void add_holding(struct arena *arena, term_list *terms, const struct gpu *gpu,
                        struct measures held)
{
    bool is_whole = gpu && held.mib.known && held.mib.value == gpu->total.mib.value;
    if (held.mib.known && !is_whole)
        add_share(arena, terms, format_short_size(arena, held.mib.value), 1);
    else
        add_resource(arena, terms, STR("gpu"), gpu ? amount_of(1) : held.slots);
}

static struct str term_text(struct arena *arena, const struct term *term)
{
    struct str count = format_amount(arena, term->count);
    if (term->is_resource)
        return str_is(term->text, "gpu")
                   ? count
                   : str_format(arena, "%.*s %.*s", STR_ARG(count), STR_ARG(term->text));
    return term->count.value == 1
               ? term->text
               : str_format(arena, "%.*s x %.*s", STR_ARG(count), STR_ARG(term->text));
}

static void add_model(struct arena *arena, str_list *models, struct str model)
{
    if (model.len && models->len < MOST_TERMS)
        str_list_add_once(arena, models, model);
}

/* Whether an earlier pod of the same job was charged for it, as for a claim that they share. */
static bool repeats_in_job(const struct jobs *jobs, const struct gpu *gpu,
                           const struct share *share)
{
    if (!share->held.slots.value || share->counted.slots.value)
        return false;
    const struct job *job = jobs_of_pod(jobs, share->pod);
    for (const struct share *other = gpu->shares.items; other < share; other++)
        if (other->pod && jobs_of_pod(jobs, other->pod) == job)
            return true;
    return false;
}

static void add_held(struct arena *arena, term_list *terms, str_list *models,
                     const struct jobs *jobs, const struct gpu_node *node, const struct pod *pod)
{
    FOR_EACH (const struct gpu, gpu, node->gpus) {
        FOR_EACH (const struct share, share, gpu->shares) {
            if (share->pod != pod || repeats_in_job(jobs, gpu, share))
                continue;
            add_holding(arena, terms, gpu, share->held);
            add_model(arena, models, holding_model(node, gpu, pod));
        }
    }
    FOR_EACH (const struct share, share, node->unplaced) {
        if (share->pod != pod)
            continue;
        bool is_pooled = false;
        FOR_EACH (const struct slot_pool, pool, node->pools) {
            struct amount count = pod_request(pod, pool->resource);
            if (count.value)
                add_resource(arena, terms, pool->resource, count);
            is_pooled |= count.value != 0;
        }
        if (!is_pooled)
            add_holding(arena, terms, NULL, share->held);
        add_model(arena, models, holding_model(node, NULL, pod));
    }
}

static str_list models_wanted(struct judge *judge, const struct diagnosis *diagnosis)
{
    struct str key = str_format(&judge->whatif->scratch, "models %p", (const void *)diagnosis);
    str_list *models = map_get(&judge->known, key);
    if (!models) {
        models = ARENA_NEW(&judge->keys, str_list);
        map_put(&judge->known, str_copy(&judge->keys, key), models);
        *models = wanted_cards(&judge->finder, diagnosis->info).models;
    }
    return *models;
}

void judgement_describe_cards(struct judge *judge, struct judgement *judgement)
{
    struct arena *arena = judge->whatif->arena;
    struct arena scratch = {0};
    term_list terms = {0};
    str_list models = {0};
    FOR_EACH (const struct pod *const, pod, judgement->job->pods) {
        const struct node_info *node = whatif_node(judge->whatif, (*pod)->node_name);
        if (node && node->gpus)
            add_held(&scratch, &terms, &models, judge->jobs, node->gpus, *pod);
    }
    FOR_EACH (const struct specimen, specimen, judgement->unplaced)
        add_wanted(&scratch, &terms, specimen->diagnosis->info, specimen->count);
    const struct specimen *next = judgement->next;
    str_list wanted = {0};
    if (next && next->diagnosis->info->schemes.len)
        wanted = models_wanted(judge, next->diagnosis);
    if (!models.len && wanted.len == 1)
        add_model(&scratch, &models, wanted.items[0]);
    VEC_PUSH_ALL(arena, &judgement->wanted_models, wanted);
    VEC_PUSH_ALL(arena, &judgement->models, models);

    str_list texts = {0};
    FOR_EACH (const struct term, term, terms)
        VEC_PUSH(&scratch, &texts, term_text(&scratch, term));
    judgement->request = str_join(arena, texts, ", ");
    arena_free(&scratch);
}
