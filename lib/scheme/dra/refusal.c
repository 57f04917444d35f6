#include "scheme/dra/refusal.h"

struct gpu *dra_gpu_of(const struct trial *trial, const struct dra_device *device)
{
    const struct dra_card *card = device->card;
    return card && card->index.known ? ledger_find_gpu(trial->node, card->index.value) : NULL;
}

static void refuse_card(struct trial *trial, const struct gpu *gpu, enum dra_bar bar)
{
    struct amount free_mib = amount_sub(gpu->total.mib, gpu->allocated.mib);
    if (bar == DRA_OTHER_KIND || bar == DRA_FAILS)
        TRIAL_REFUSE(trial, gpu, CARD_KIND, "not of the kind or size asked for");
    else if (bar == DRA_TAINTED)
        TRIAL_REFUSE(trial, gpu, CARD_HEALTH, "tainted");
    else if (bar == DRA_INVALID_SHARE)
        TRIAL_REFUSE(trial, gpu, CARD_KIND, "its request policy allows no such share");
    else if (bar == DRA_OVERLAPS)
        TRIAL_REFUSE(trial, gpu, CARD_LAYOUT, "other partitions are in the way");
    else if (bar == DRA_TAKEN)
        TRIAL_REFUSE(trial, gpu, CARD_IN_USE, "held by another claim");
    else if (bar == DRA_TOO_FULL)
        TRIAL_REFUSE(trial, gpu, CARD_MEMORY, "too full, with %s free",
                     format_size(trial->arena, amount_max(free_mib, amount_of(0))).ptr);
}

/* A card's reason is that of its device that came nearest to serving. A card with a free device has
 * none, unless the request is for all devices. */
static void explain_cards(struct dra_search *search, const struct dra_choice *choice,
                          struct trial *trial)
{
    FOR_EACH (const struct gpu, gpu, trial->node->gpus) {
        enum dra_bar nearest = DRA_NO_BAR;
        bool has_free = false;
        for (size_t i = 0; i < search->stock.offers.len; i++) {
            const struct dra_card *card = search->stock.offers.items[i].device->card;
            if (!card || card->index.value != gpu->index)
                continue;
            enum dra_bar bar = dra_search_bar(search, (struct dra_pick){choice, i});
            has_free |= bar == DRA_NO_BAR;
            nearest = MAX(nearest, bar);
        }
        if (!has_free || (choice->option->count == 0 && nearest > DRA_FAILS))
            refuse_card(trial, gpu, nearest);
    }
}

/* The devices of the kind that a choice asks for. */
struct census {
    size_t count, free, off_card;
};

static struct census take_census(struct dra_search *search, const struct dra_choice *choice,
                                 const struct trial *trial)
{
    struct census census = {0};
    for (size_t i = 0; i < search->stock.offers.len; i++) {
        enum dra_bar bar = dra_search_bar(search, (struct dra_pick){choice, i});
        if (bar == DRA_OTHER_KIND || bar == DRA_FAILS)
            continue;
        census.count++;
        census.free += bar == DRA_NO_BAR;
        census.off_card += !dra_gpu_of(trial, search->stock.offers.items[i].device);
    }
    return census;
}

static void explain_choice(struct dra_search *search, const struct dra_choice *choice,
                           struct trial *trial)
{
    const struct dra_class *class = choice->option->class;
    struct census census = take_census(search, choice, trial);
    if (class->is_for_gpus && trial->node->gpus.len && census.off_card == 0)
        explain_cards(search, choice, trial);
    else if (census.count == 0)
        TRIAL_REFUSE(trial, NULL, CARD_KIND, "it has no such device of the class %.*s",
                     STR_ARG(class->name));
    else
        TRIAL_REFUSE(trial, NULL, CARD_COUNT, "it has %s of the class %.*s, and %zu free",
                     format_count(trial->arena, census.count, "such device").ptr,
                     STR_ARG(class->name), census.free);
}

static bool is_short(struct dra_search *search, dra_choice_list choices, const struct trial *trial)
{
    FOR_EACH (const struct dra_choice, choice, choices) {
        struct census census = take_census(search, choice, trial);
        if (choice->option->count ? !dra_search_is_short(search, choice)
                                  : census.count && census.free == census.count)
            return false;
    }
    return true;
}

/* Each request could be met alone. */
static void explain_together(const struct dra_search *search, struct trial *trial)
{
    str_list terms = {0};
    FOR_EACH (const dra_choice_list, choices, search->requests) {
        FOR_EACH (const struct dra_choice, choice, *choices) {
            FOR_EACH (const struct dra_constraint *const, constraint, choice->option->constraints) {
                struct str term = str_format(trial->arena, "%s %.*s",
                                             (*constraint)->is_distinct ? "a distinct" : "the same",
                                             STR_ARG((*constraint)->attribute));
                str_list_add_once(trial->arena, &terms, term);
            }
        }
    }
    if (terms.len)
        TRIAL_REFUSE(trial, NULL, CARD_COUNT, "it has too few such devices free with %s",
                     str_join(trial->arena, terms, " and ").ptr);
    else
        TRIAL_REFUSE(trial, NULL, CARD_COUNT, "it has too few such devices free at once");
}

void dra_explain_refusal(struct dra_search *search, struct trial *trial)
{
    struct dra_pick failed = search->failed;
    if (failed.choice)
        TRIAL_REFUSE(trial, NULL, CARD_KIND, "%s",
                     dra_selector_fault(trial->arena, failed.choice->option,
                                        search->stock.offers.items[failed.offer].device)
                         .ptr);
    FOR_EACH (struct dra_tally *const, tally, search->stock.tallies)
        if ((*tally)->pool->flaw.len)
            TRIAL_REFUSE(trial, NULL, CARD_KIND, "%s", (*tally)->pool->flaw.ptr);
    FOR_EACH (const dra_choice_list, choices, search->requests)
        if (trial->reasons.len == 0 && is_short(search, *choices, trial))
            explain_choice(search, &choices->items[choices->len - 1], trial);
    if (trial->reasons.len == 0)
        explain_together(search, trial);
}
