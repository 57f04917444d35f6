#include "history/eras.h"

#include "base/alloc.h"
#include "history/hardware.h"
#include "model/quantity.h"
#include "scheme/gpu_labels.h"
#include "scheme/slots/nvidia_labels.h"
#include "scheme/slots/resources.h"

#include <inttypes.h>

#define PRODUCT_LABEL NVIDIA_GPU ".product"
#define REPLICAS_LABEL NVIDIA_GPU ".replicas"

typedef VEC(struct era) era_list;

str_list era_label_keys(struct arena *arena, const struct gpu_resources *resources)
{
    static const char *const parts[] = {"product", "count", "memory", "replicas",
                                        "sharing-strategy"};
    str_list names = {0}, keys = {0};
    VEC_PUSH(arena, &names, STR(NVIDIA_GPU));
    FOR_EACH (const struct gpu_resource *const, resource, resources->seen)
        if (mig_profile_of((*resource)->name).len)
            str_list_add(arena, &names, NVIDIA_MIG_PREFIX "%.*s",
                         STR_ARG(mig_profile_of((*resource)->name)));
    FOR_EACH (const struct str, name, names)
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            str_list_add(arena, &keys, "%s.%s", name->ptr, parts[i]);
    str_list_add_each(arena, &keys, gke_sharing_labels);
    return keys;
}

static bool has_hami(const struct window *window, const struct gpu_resources *resources)
{
    FOR_EACH (const struct gpu_resource *const, resource, resources->seen)
        if (str_is(str_from((*resource)->scheme), scheme_hami.name))
            return true;
    return window_has_fact(window, OF_CARD, FACT_GRANT);
}

struct eras eras_open(const struct window *window, const struct cluster *cluster,
                      const struct gpu_resources *resources)
{
    struct ledger *scratch = xcalloc(1, sizeof *scratch);
    return (struct eras){window, resources, has_hami(window, resources), scratch,
                         .cluster = cluster_copy(cluster, scratch)};
}

void eras_free(struct eras *eras)
{
    map_free(&eras->by_node);
    ledger_free(eras->scratch);
    free(eras->scratch);
}

static void add_number(struct arena *arena, pair_list *pairs, struct str key, struct amount number,
                       const char *unit)
{
    if (number.known && !pairs_find(*pairs, key))
        VEC_PUSH(arena, pairs,
                 (struct pair){key, str_format(arena, "%" PRId64 "%s", number.value, unit)});
}

static struct node *node_in_series(const struct eras *eras, const struct past_subject *subject,
                                   size_t step)
{
    struct arena *arena = &eras->scratch->arena;
    struct node *node = ARENA_NEW(arena, struct node);
    FOR_EACH_TRACE (trace, subject) {
        if (!has_step(trace->steps, step))
            continue;
        if (trace->metric->fact == FACT_LABEL)
            VEC_PUSH(arena, &node->meta.labels, (struct pair){trace->part, trace->item});
        if (trace->metric->fact == FACT_CAPACITY)
            add_number(arena, &node->capacity,
                       gpu_resources_find(eras->resources, trace->item)->name,
                       amount_of((int64_t)trace->amount), "");
    }
    return node;
}

static bool is_unchanged(const struct gpu_node *present, const struct node *past)
{
    if (!present || !present->node)
        return false;
    FOR_EACH (const struct pair, offered, past->capacity)
        if (resource_amount(present->node->capacity, offered->key).value !=
            quantity_parse(offered->value).value)
            return false;
    FOR_EACH (const struct pair, label, past->meta.labels)
        if (!str_equal(pairs_get(present->node->meta.labels, label->key), label->value))
            return false;
    return true;
}

/* A provider's labels count only where Feature Discovery's are missing. Without either, HAMi's
 * slots look like replicas, though one of them is a whole card. */
static bool fill_in(const struct eras *eras, const struct gpu_node *node, struct node *past,
                    struct hardware hardware)
{
    struct arena *arena = &eras->scratch->arena;
    pair_list *labels = &past->meta.labels;
    bool is_labelled = pairs_find(*labels, STR(PRODUCT_LABEL)) ||
                       pairs_find(*labels, STR(REPLICAS_LABEL)) || gke_shares_gpus(node);
    add_number(arena, labels, STR(ACK_COUNT_LABEL), hardware.cards, "");
    add_number(arena, labels, STR(ACK_SIZE_LABEL), hardware.card_mib, "MiB");
    if (past->capacity.len == 0)
        add_number(arena, &past->capacity, STR(NVIDIA_GPU), nvidia_labelled_slots(node), "");
    past->allocatable = past->capacity;
    if (is_labelled)
        return true;

    struct amount slots = resource_amount(past->capacity, STR(NVIDIA_GPU));
    struct amount cards = nvidia_card_count(node);
    if (!amount_exceeds(slots, cards))
        return cards.known;
    add_number(arena, labels, STR(REPLICAS_LABEL), divide_evenly(slots, cards), "");
    return !eras->may_have_hami && divide_evenly(slots, cards).known;
}

/* As while its device plugin is down. Its labels may still tell what it did offer. */
static bool offers_nothing(const struct gpu_node *node)
{
    return node && node->node && node->gpus.len == 0 && !node->tracked.per_card &&
           resource_amount(node->node->capacity, STR(NVIDIA_GPU)).value == 0 && node->gpus_are_down;
}

static struct era make_era(const struct eras *eras, struct str name, struct node *past, size_t step)
{
    struct arena *arena = &eras->scratch->arena;
    const struct gpu_node *present = ledger_find_node(eras->cluster.common.ledger, name);
    const struct past_subject *subject = window_find(eras->window, OF_NODE, STR(""), name);
    struct hardware hardware = hardware_in_series(arena, eras->window, subject, step);
    struct hardware today = present ? hardware_today(present) : (struct hardware){0};
    if (hardware_differs(arena, today, hardware))
        present = NULL;
    else
        hardware = hardware_merge(today, hardware,
                                  only_positive(resource_amount(past->capacity, STR(NVIDIA_GPU))));
    struct era era = {step, .model = hardware.model};
    if (offers_nothing(present) && past->capacity.len + past->meta.labels.len == 0)
        VEC_PUSH_ALL(arena, &past->meta.labels, present->node->meta.labels);
    else if (is_unchanged(present, past))
        return (struct era){step, present, .knows_slots = true, hardware.model};
    if (past->capacity.len + past->meta.labels.len == 0)
        return era;

    struct gpu_node *node = ARENA_NEW(arena, struct gpu_node);
    *node =
        (struct gpu_node){.name = name, .node = past, .snapshot = eras->cluster.common.snapshot};
    era.knows_slots = fill_in(eras, node, past, hardware);
    era.model = str_or(model_name(arena, nvidia_model(node)), era.model);
    const struct scheme_handle *handle = cluster_scheme_of(&eras->cluster, node);
    if (handle)
        *node = cluster_account_as(&eras->cluster, handle, node);
    era.node = node;
    return era;
}

/* Where the series of a node pause, or end before those of its pods, it stays as it was. */
static era_list eras_of_node(const struct eras *eras, struct str name)
{
    struct arena *arena = &eras->scratch->arena;
    const struct window *window = eras->window;
    const struct past_subject *subject = window_find(window, OF_NODE, STR(""), name);
    struct step_set changes = {0};
    subject_add_changes(window, subject, &changes);
    bool is_described = subject_says(subject, FACT_CAPACITY, STR(""), 0) ||
                        subject_says(subject, FACT_LABEL, STR(""), 0);
    era_list list = {0};
    for (size_t step = window->first_step; step < window->end_step;
         step = window_next_change(window, &changes, step)) {
        struct node *past = node_in_series(eras, subject, step);
        if (!is_described || past->capacity.len + past->meta.labels.len)
            VEC_PUSH(arena, &list, make_era(eras, name, past, step));
    }
    if (list.len == 0)
        VEC_PUSH(arena, &list, make_era(eras, name, ARENA_NEW(arena, struct node), 0));
    return list;
}

const struct era *era_at(struct eras *eras, struct str node_name, size_t step)
{
    era_list *list = map_get(&eras->by_node, node_name);
    if (!list) {
        list = ARENA_NEW(&eras->scratch->arena, era_list);
        *list = eras_of_node(eras, node_name);
        map_put(&eras->by_node, node_name, list);
    }
    size_t i = list->len - 1;
    while (i && list->items[i].first_step > step)
        i--;
    return &list->items[i];
}
