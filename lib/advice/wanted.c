/* Nodes with the same cards answer alike, so a pod is tried on one of each class and not on all. */
#include "advice/wanted.h"

#include "account/access.h"
#include "account/portion.h"
#include "model/eligibility.h"
#include "placement/schedule.h"
#include "placement/trial.h"

#include <inttypes.h>

#define GIB (INT64_C(1) << 30)

typedef VEC(struct node_info *) node_sample;

struct node_class {
    node_sample nodes;
};

/* How far a node is from what a pod asks of it. */
enum reach {
    REACH_TOLERATED,
    REACH_SELECTED,
    REACH_ANY,
    REACH_COUNT,
};

static void sign_cards(const struct gpu_node *node, struct buf *key)
{
    /* Machines of one type differ a little in what they leave for pods. */
    buf_format(key, "%s %d %" PRId64 " %" PRId64 " %.*s\n", node->scheme ? node->scheme : "",
               node->gpus_are_down, resource_amount(node->node->allocatable, STR("cpu")).value,
               resource_amount(node->node->allocatable, STR("memory")).value / GIB,
               STR_ARG(node->model));
    FOR_EACH (const struct gpu, gpu, node->gpus) {
        const int64_t figures[] = {gpu->total.mib.value,   gpu->total.cores.value,
                                   gpu->total.slots.value, gpu->health == HEALTH_BAD,
                                   gpu->is_cordoned,       gpu->is_partitioned};
        buf_add(key, (struct str){(const char *)figures, sizeof figures});
        buf_add(key, gpu->model);
    }
    FOR_EACH (const struct slot_pool, pool, node->pools)
        buf_format(key, "%.*s %.*s %" PRId64 "\n", STR_ARG(pool->resource), STR_ARG(pool->profile),
                   pool->offered.value);
}

static void classify(struct wanted_finder *finder)
{
    struct arena *arena = &finder->arena;
    struct map by_cards = {0};
    struct buf key = {0};
    FOR_EACH (struct node_info, node, finder->whatif->gpu_nodes) {
        if (!node->node)
            continue;
        key.len = 0;
        sign_cards(node->gpus, &key);
        struct node_class *class = map_get(&by_cards, buf_view(&key));
        if (!class) {
            class = *VEC_PUSH(arena, &finder->classes, ARENA_NEW(arena, struct node_class));
            map_put(&by_cards, str_copy(arena, buf_view(&key)), class);
        }
        VEC_PUSH(arena, &class->nodes, node);
    }
    buf_free(&key);
    map_free(&by_cards);
}

/* The taints of Kubernetes and of autoscalers pass, and say nothing of a node's purpose. */
static enum reach reach_of(const struct pod *pod, const struct node *node)
{
    if (!pod_selects_node(pod, node))
        return REACH_ANY;
    FOR_EACH (const struct taint, taint, node->taints)
        if (taint_access(taint) == ACCESS_TAINTED && !pod_tolerates(pod, taint))
            return REACH_SELECTED;
    return REACH_TOLERATED;
}

/* By reach: the nearest node of each class. */
static node_sample *take_samples(struct wanted_finder *finder, const struct pod *pod)
{
    node_sample *samples = arena_array(&finder->arena, REACH_COUNT, sizeof *samples);
    FOR_EACH (struct node_class *const, class, finder->classes) {
        struct node_info *nearest = (*class)->nodes.items[0];
        enum reach best = REACH_ANY;
        for (size_t i = 0; i < (*class)->nodes.len && best != REACH_TOLERATED; i++) {
            enum reach reach = reach_of(pod, (*class)->nodes.items[i]->node);
            nearest = reach < best ? (*class)->nodes.items[i] : nearest;
            best = MIN(best, reach);
        }
        VEC_PUSH(&finder->arena, &samples[best], nearest);
    }
    return samples;
}

static const node_sample *samples_for(struct wanted_finder *finder, const struct pod *pod)
{
    const struct pod_constraints *all = pod_constraints(pod);
    struct pod_constraints read = {all->node_selector, .node_affinity = all->node_affinity,
                                   .tolerations = all->tolerations};
    struct buf key = {0};
    sign_fields(&key, &(struct pod){.constraints = &read});
    node_sample *samples = map_get(&finder->samples, buf_view(&key));
    if (!samples) {
        samples = take_samples(finder, pod);
        map_put(&finder->samples, str_copy(&finder->arena, buf_view(&key)), samples);
    }
    buf_free(&key);
    return samples;
}

static void raise_portion(struct wanted_cards *wanted, struct amount portion)
{
    if (portion.value > wanted->portion.value)
        wanted->portion = portion;
}

/* What the pod would get of the node's cards if they were empty, or only of those of a model.
 * Unknown if they would not do. */
static struct amount granted(struct arena *scratch, const struct attempt *attempt,
                             const struct str *model)
{
    struct trial trial = trial_on_empty(scratch, attempt->cards->node);
    FOR_EACH (struct gpu, gpu, trial.node->gpus)
        if (model && !str_equal(gpu->model, *model))
            gpu->health = HEALTH_BAD;
    if (attempt->request->rule->place(&attempt->request->demand, &trial) != OUTCOME_FITS)
        return AMOUNT_UNKNOWN;
    struct amount sum = amount_of(0);
    FOR_EACH (const struct card_grant, grant, trial.grants) {
        struct amount portion =
            card_portion(ledger_find_gpu(trial.node, grant->index), grant->held);
        /* Volcano's older scheme books nothing for a whole card. */
        sum = amount_add(sum, portion.known && !portion.value ? amount_of(WHOLE_CARD) : portion);
    }
    return sum;
}

/* Where no model of the node will do alone, the pod may take any. */
static void add_node(struct wanted_finder *finder, const struct attempt *attempt,
                     struct wanted_cards *wanted)
{
    struct arena *scratch = &finder->whatif->scratch;
    const struct gpu_node *node = attempt->cards->node;
    if (node->pools.len || node->gpus.len == 0) {
        str_list_add_once(&finder->arena, &wanted->models,
                          holding_model(node, NULL, attempt->pod->pod));
        raise_portion(wanted, pooled_portion(node, attempt->pod->pod));
        return;
    }
    str_list models = {0}, suiting = {0};
    FOR_EACH (const struct gpu, gpu, node->gpus)
        str_list_add_once(scratch, &models, gpu->model);
    FOR_EACH (const struct str, model, models) {
        struct amount portion = granted(scratch, attempt, model);
        raise_portion(wanted, portion);
        if (portion.known)
            VEC_PUSH(scratch, &suiting, *model);
    }
    if (suiting.len == 0 && models.len > 1)
        raise_portion(wanted, granted(scratch, attempt, NULL));
    FOR_EACH (const struct str, model, suiting.len ? suiting : models)
        str_list_add_once(&finder->arena, &wanted->models, *model);
}

static bool is_too_small(const struct node *node, const struct pod_info *info)
{
    FOR_EACH (const struct resource_request, request, info->resources)
        if (str_matches_any(request->name, PATTERNS("cpu", "memory")) &&
            pairs_find(node->allocatable, request->name) &&
            amount_exceeds(amount_of(request->amount),
                           resource_amount(node->allocatable, request->name)))
            return true;
    return false;
}

/* If it is to fit, only the nodes that could ever take the pod count; else all that offer what it
 * asks for. */
static struct wanted_cards try_on(struct wanted_finder *finder, node_sample nodes,
                                  const struct pod_info *info, bool is_to_fit)
{
    struct wanted_cards wanted = {0};
    FOR_EACH (struct node_info *const, node, nodes) {
        if (is_to_fit && is_too_small((*node)->node, info))
            continue;
        struct attempt attempt = schedule_try(finder->whatif, *node, info, NULL);
        if (attempt.request &&
            !(attempt.obstacles & (is_to_fit ? OBSTACLES_HOPELESS : OBSTACLE_KIND)))
            add_node(finder, &attempt, &wanted);
    }
    return wanted;
}

/* With no card to hold it against, only a plain number of them tells anything. */
static struct amount cards_by_name(const struct vendors *vendors, const struct pod_info *info)
{
    struct amount cards = amount_of(0);
    FOR_EACH (const struct resource_request, request, info->resources)
        if (str_matches_any(request->name, vendors->card_resources))
            cards = amount_add(cards, ledger_bounded(amount_of(request->amount)));
    return cards.value ? amount_mul(cards, amount_of(WHOLE_CARD)) : AMOUNT_UNKNOWN;
}

/* A pod that fits nowhere still wants the cards that it selects, and those that it does not select
 * still tell how many. */
struct wanted_cards wanted_cards(struct wanted_finder *finder, const struct pod_info *info)
{
    static const struct {
        enum reach reach;
        bool is_to_fit;
    } tries[] = {{REACH_TOLERATED, true},
                 {REACH_SELECTED, true},
                 {REACH_TOLERATED, false},
                 {REACH_SELECTED, false}};
    if (finder->classes.len == 0)
        classify(finder);
    const node_sample *samples = samples_for(finder, info->pod);
    struct wanted_cards wanted = {0};
    for (size_t i = 0; i < COUNT_OF(tries) && !wanted.models.len; i++)
        wanted = try_on(finder, samples[tries[i].reach], info, tries[i].is_to_fit);
    if (!wanted.portion.known)
        wanted.portion = amount_or(try_on(finder, samples[REACH_ANY], info, true).portion,
                                   cards_by_name(finder->whatif->cluster.common.vendors, info));
    if (finder->whatif->unread_nodes.len)
        str_list_add_once(&finder->arena, &wanted.models, STR(""));
    return wanted;
}

void wanted_finder_free(struct wanted_finder *finder)
{
    map_free(&finder->samples);
    arena_free(&finder->arena);
}
