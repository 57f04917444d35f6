#include "judge/cards.h"

#include "placement/sweep.h"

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

/* As the scheme of its node reads the pod, or else the first that could serve it. */
static void add_pods(struct arena *arena, term_list *terms, const struct pod_info *info,
                     const struct node_info *node, int64_t count)
{
    const struct scheme_request *request = info->schemes.len ? info->schemes.items : NULL;
    FOR_EACH (const struct scheme_request, other, info->schemes)
        if (node && other->demand.handle == node->scheme)
            request = other;
    if (!request)
        return;
    if (request->demand.text.len) {
        add_term(arena, terms,
                 (struct term){scheme_request_brief(arena, request), .count = amount_of(count)});
        return;
    }
    FOR_EACH (const struct resource_request, resource, request->resources)
        if (resource->is_gpu)
            add_term(arena, terms,
                     (struct term){resource->name, true,
                                   amount_mul(amount_of(resource->amount), amount_of(count))});
}

static struct str term_text(struct arena *arena, const struct term *term)
{
    struct str count = format_amount(arena, term->count), name;
    if (!term->is_resource)
        return term->count.value == 1
                   ? term->text
                   : str_format(arena, "%.*s x %.*s", STR_ARG(count), STR_ARG(term->text));
    str_cut_last(term->text, '/', NULL, &name);
    return str_is(name, "gpu") ? count
                               : str_format(arena, "%.*s %.*s", STR_ARG(count), STR_ARG(name));
}

static void add_model(struct arena *arena, str_list *models, struct str model)
{
    if (model.len && models->len < MOST_TERMS && !str_list_has(*models, model))
        VEC_PUSH(arena, models, model);
}

static void add_models_held(struct arena *arena, str_list *models, const struct gpu_node *node,
                            const struct pod *pod)
{
    bool has_card = false;
    FOR_EACH (const struct gpu, gpu, node->gpus) {
        FOR_EACH (const struct share, share, gpu->shares) {
            if (share->pod == pod)
                add_model(arena, models, str_or(gpu->model, node->model));
            has_card |= share->pod == pod;
        }
    }
    if (!has_card)
        add_model(arena, models, gpu_node_model(node));
}

/* Empty unless all nodes that the pod could ever go to have the same. */
static struct str only_model(struct whatif *whatif, const struct pod_info *info)
{
    const obstacle_set *obstacles = sweep(whatif, info);
    const struct gpu_node *first = NULL;
    FOR_EACH (const struct node_info, node, whatif->gpu_nodes) {
        if (obstacles[node->index] & (OBSTACLES_HOPELESS | OBSTACLE_SPEC))
            continue;
        if (first && !str_equal(gpu_node_model(first), gpu_node_model(node->gpus)))
            return (struct str){0};
        first = first ? first : node->gpus;
    }
    return first ? gpu_node_model(first) : (struct str){0};
}

static struct str model_wanted(struct judge *judge, const struct pod_info *info)
{
    struct str key = str_format(&judge->whatif->scratch, "model %p", (const void *)info);
    struct str *model = map_get(&judge->shapes, key);
    if (!model) {
        model = ARENA_NEW(&judge->keys, struct str);
        map_put(&judge->shapes, str_copy(&judge->keys, key), model);
        *model = only_model(judge->whatif, info);
    }
    return *model;
}

/* Thousands of pods run, and few ask differently. */
static const struct pod_info *running_pod_info(struct judge *judge, const struct pod *pod)
{
    struct buf key = {0};
    struct pod asking = {.scheduler_name = pod->scheduler_name,
                         .containers = pod->containers,
                         .init_containers = pod->init_containers};
    /* A share may be written in annotations, or in a claim. */
    if (!marks_pod(&(struct marks){.resources = PATTERNS("*")}, pod) || pod_has_claims(pod))
        asking = *pod;
    buf_add_text(&key, "running ");
    schema_fingerprint(&pod_schema, &asking, &key);
    struct pod_info *info = map_get(&judge->shapes, buf_view(&key));
    if (!info) {
        info = whatif_pod(judge->whatif, pod);
        map_put(&judge->shapes, str_copy(&judge->keys, buf_view(&key)), info);
    }
    buf_free(&key);
    return info;
}

void judgement_describe_cards(struct judge *judge, struct judgement *judgement)
{
    struct arena *arena = judge->whatif->arena;
    struct arena scratch = {0};
    term_list terms = {0};
    FOR_EACH (const struct pod *const, pod, judgement->job->pods) {
        if ((*pod)->node_name.len == 0 || (*pod)->is_non_gpu)
            continue;
        const struct node_info *node = whatif_node(judge->whatif, (*pod)->node_name);
        const struct pod_info *info = running_pod_info(judge, *pod);
        add_pods(&scratch, &terms, info, node, 1);
        if (node && node->gpus && info->needs_gpu)
            add_models_held(arena, &judgement->models, node->gpus, *pod);
    }
    FOR_EACH (const struct specimen, specimen, judgement->unplaced)
        add_pods(&scratch, &terms, specimen->diagnosis->info, NULL, specimen->count);
    const struct specimen *next = judgement->next;
    if (!judgement->models.len && next && next->diagnosis->info->schemes.len)
        add_model(arena, &judgement->models, model_wanted(judge, next->diagnosis->info));

    str_list texts = {0};
    FOR_EACH (const struct term, term, terms)
        VEC_PUSH(&scratch, &texts, term_text(&scratch, term));
    judgement->request = str_join(arena, texts, ", ");
    arena_free(&scratch);
}
