#include "scheme/shares/kai_request.h"

#include "scheme/cards.h"
#include "scheme/slots/resources.h"

#define GROUP_LABEL "runai-gpu-group"

/* A pod on one card has the plain label, and one on several a label for each. */
static bool names_group(const struct pair *label)
{
    return label->value.len &&
           (str_is(label->key, GROUP_LABEL) || str_matches(label->key, GROUP_LABEL "/*"));
}

static bool has_group(const struct pod *pod)
{
    FOR_EACH (const struct pair, label, pod->meta.labels)
        if (names_group(label))
            return true;
    return false;
}

static bool states_share(const struct pod *pod)
{
    return pairs_find(pod->meta.annotations, STR(KAI_FRACTION)) ||
           pairs_find(pod->meta.annotations, STR(KAI_MEMORY));
}

/* The annotations have no prefix, so by themselves they could be anyone's. */
bool kai_is_sharing(const struct pod *pod)
{
    return states_share(pod) && (str_is(pod->scheduler_name, KAI_SCHEDULER) || has_group(pod));
}

bool kai_is_reservation(const struct pod *pod)
{
    return has_group(pod) && !states_share(pod) && pod_asks_for_slots(pod, PATTERNS(NVIDIA_GPU));
}

/* 0 unless it is a decimal number between 0 and 1. */
static double parse_fraction(struct str text)
{
    double fraction;
    bool is_decimal = !str_has_any_of(text, "xX \t\n\v\f\r") && str_to_double(text, &fraction);
    return is_decimal && fraction > 0 && fraction < 1 ? fraction : 0;
}

struct kai_portion kai_portion_of(const struct pod *pod)
{
    pair_list annotations = pod->meta.annotations;
    const struct str *fraction = pairs_find(annotations, STR(KAI_FRACTION));
    const struct str *memory = pairs_find(annotations, STR(KAI_MEMORY));
    const struct str *devices = pairs_find(annotations, STR(KAI_DEVICES));
    struct kai_portion portion = {
        .fraction = fraction ? parse_fraction(*fraction) : 0,
        .mib = memory ? parse_positive(*memory) : AMOUNT_UNKNOWN,
        .devices = devices ? parse_positive(*devices).value : 1,
        .container = pairs_get(annotations, STR(KAI_CONTAINER)),
    };
    if (portion.container.len == 0 && pod->containers.len)
        portion.container = pod->containers.items[0].name;

    if (fraction && (memory || portion.fraction <= 0))
        portion.unreadable = KAI_FRACTION;
    else if (!fraction && !portion.mib.known)
        portion.unreadable = KAI_MEMORY;
    else if (portion.devices == 0 || portion.devices > LEDGER_MAX_GPUS)
        portion.unreadable = KAI_DEVICES;
    if (portion.unreadable)
        portion.devices = 1;
    return portion;
}

struct measures kai_measure_portion(const struct kai_portion *portion, struct amount card_mib)
{
    struct measures share = {0};
    if (portion->unreadable)
        return share;
    if (portion->mib.known) {
        struct amount hundredfold = amount_mul(portion->mib, amount_of(CORES_PER_CARD));
        share.mib = portion->mib;
        share.cores = amount_div(amount_add(hundredfold, amount_of(card_mib.value - 1)), card_mib);
        return share;
    }
    if (card_mib.known)
        share.mib = amount_of((int64_t)(portion->fraction * (double)card_mib.value));
    share.cores = amount_of((int64_t)(portion->fraction * 2 * CORES_PER_CARD + 1) / 2);
    return share;
}

str_list kai_groups_of(struct arena *arena, const struct pod *pod)
{
    str_list all = {0}, groups = {0};
    FOR_EACH (const struct pair, label, pod->meta.labels)
        if (names_group(label))
            VEC_PUSH(arena, &all, label->value);
    VEC_SORT(&all, str_compare_items);
    FOR_EACH (const struct str, group, all)
        if (group == all.items || !str_equal(*group, group[-1]))
            VEC_PUSH(arena, &groups, *group);
    return groups;
}
