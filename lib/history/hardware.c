#include "history/hardware.h"

#include "account/portion.h"
#include "scheme/cards.h"
#include "scheme/slots/nvidia_labels.h"

/* An exporter starts after its node's first pods, so the nearest step counts, on either side. */
static const struct trace *nearest_model(const struct window *window,
                                         const struct past_subject *node, size_t step)
{
    size_t end = window->word_count * WORD_STEPS;
    if (!subject_says(node, FACT_MODEL, STR(""), step))
        return NULL;
    for (size_t distance = 0; distance < end; distance++) {
        const size_t sides[] = {MIN(step + distance, end - 1), step - MIN(distance, step)};
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            const struct trace *trace = subject_says(node, FACT_MODEL, STR(""), sides[i]);
            if (has_step(trace->steps, sides[i]))
                return trace;
        }
    }
    return NULL;
}

struct hardware hardware_in_series(struct arena *arena, const struct window *window,
                                   const struct past_subject *node, size_t step)
{
    const struct trace *first = nearest_model(window, node, step);
    const struct trace *counted =
        subject_says(node, FACT_CARD_COUNT, first ? first->part : STR(""), step);
    if (!counted)
        return (struct hardware){0};
    /* A model that was never the first card's was there beside it, and no trace tells all cards. */
    FOR_EACH_TRACE (trace, node)
        if (trace->metric->fact == FACT_CARD_COUNT && !str_equal(trace->part, counted->part) &&
            !subject_says(node, FACT_MODEL, trace->part, step))
            return (struct hardware){0};
    return (struct hardware){model_name(arena, counted->part),
                             .cards = amount_of((int64_t)counted->amount)};
}

struct amount common_card_mib(const struct gpu_node *node)
{
    FOR_EACH (const struct gpu, gpu, node->gpus)
        if (gpu->total.mib.value != node->gpus.items->total.mib.value)
            return AMOUNT_UNKNOWN;
    return node->gpus.len ? node->gpus.items->total.mib : AMOUNT_UNKNOWN;
}

struct hardware hardware_today(const struct gpu_node *node)
{
    return (struct hardware){
        str_or(holding_model(node, NULL, NULL), nvidia_model(node)),
        amount_or(nvidia_card_count(node), only_positive(node->gpu_count)),
        amount_or(nvidia_card_mib(node), common_card_mib(node)),
    };
}

/* What all spellings of a model have in common: "A100" and "80GB", of "A100-SXM4-80GB". */
struct model_gist {
    struct str chip, size;
};

static struct model_gist gist_of(struct arena *arena, struct str model)
{
    struct model_gist gist = {0};
    str_list words = str_split(arena, model, '-');
    FOR_EACH (const struct str, word, words) {
        if (!str_has_any_of(*word, "0123456789"))
            continue;
        struct str *part =
            str_contains_ignoring_case(*word, STR("GB")) && gist.chip.len ? &gist.size : &gist.chip;
        *part = str_or(*part, *word);
    }
    return gist;
}

static bool contradict(struct str a, struct str b)
{
    return a.len && b.len && !str_equal_ignoring_case(a, b);
}

bool hardware_differs(struct arena *arena, struct hardware a, struct hardware b)
{
    struct model_gist first = gist_of(arena, a.model), second = gist_of(arena, b.model);
    return contradict(first.chip, second.chip) || contradict(first.size, second.size);
}

/* A card may have left since. But an exporter also misses one that has failed, and then the slots
 * do not divide among the rest. */
struct hardware hardware_merge(struct hardware today, struct hardware in_series,
                               struct amount slots)
{
    bool is_borne_out = divide_evenly(slots, in_series.cards).known;
    return (struct hardware){
        str_or(today.model, in_series.model),
        is_borne_out ? in_series.cards : amount_or(today.cards, in_series.cards),
        today.card_mib,
    };
}
