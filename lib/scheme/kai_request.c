#include "scheme/kai_request.h"

#include "model/needs.h"
#include "scheme/figures.h"
#include "scheme/slot_resources.h"

#include <stdlib.h>
#include <string.h>

/* A pod on one card has the plain label, and one on several a label for each. */
static bool names_group(const struct pair *label)
{
    return label->value.len &&
           (str_is(label->key, KAI_GROUP_LABEL) || str_matches(label->key, KAI_GROUP_LABEL "/*"));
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
bool kai_is_sharing_pod(const struct pod *pod)
{
    return states_share(pod) && (str_is(pod->scheduler_name, KAI_SCHEDULER) || has_group(pod));
}

/* Its namespace, name and app label all depend on the release and its settings. */
bool kai_is_reservation_pod(const struct pod *pod)
{
    return has_group(pod) && !states_share(pod) && pod_asks_for_slots(pod, PATTERNS(NVIDIA_GPU));
}

/* 0 unless it is a decimal number between 0 and 1. */
static double parse_fraction(struct arena *arena, struct str text)
{
    const char *start = str_copy(arena, text).ptr;
    char *end;
    double fraction = strtod(start, &end);
    bool is_decimal = strspn(start, "0123456789.eE+-") == text.len && end == start + text.len;
    return is_decimal && fraction > 0 && fraction < 1 ? fraction : 0;
}

struct kai_request kai_request_of(struct arena *arena, const struct pod *pod)
{
    pair_list annotations = pod->meta.annotations;
    const struct str *fraction = pairs_find(annotations, STR(KAI_FRACTION));
    const struct str *memory = pairs_find(annotations, STR(KAI_MEMORY));
    const struct str *devices = pairs_find(annotations, STR(KAI_DEVICES));
    struct kai_request request = {
        .fraction = fraction ? parse_fraction(arena, *fraction) : 0,
        .mib = memory ? parse_positive(*memory) : AMOUNT_UNKNOWN,
        .devices = devices ? parse_positive(*devices).value : 1,
        .container = pairs_get(annotations, STR(KAI_CONTAINER)),
    };
    if (request.container.len == 0 && pod->containers.len)
        request.container = pod->containers.items[0].name;

    if (fraction && (memory || request.fraction <= 0))
        request.unreadable = KAI_FRACTION;
    else if (!fraction && !request.mib.known)
        request.unreadable = KAI_MEMORY;
    else if (request.devices == 0 || request.devices > LEDGER_MAX_GPUS)
        request.unreadable = KAI_DEVICES;
    if (request.unreadable)
        request.devices = 1;
    return request;
}

/* The arithmetic is the scheduler's: a product of doubles is cut off, and a part is rounded up. */
struct measures kai_share(const struct kai_request *request, struct amount card_mib)
{
    struct measures share = {0};
    if (request->unreadable)
        return share;
    if (request->mib.known) {
        struct amount hundredfold = amount_mul(request->mib, amount_of(CORES_PER_CARD));
        share.mib = request->mib;
        share.cores = amount_div(amount_add(hundredfold, amount_of(card_mib.value - 1)), card_mib);
        return share;
    }
    if (card_mib.known)
        share.mib = amount_of((int64_t)(request->fraction * (double)card_mib.value));
    share.cores = amount_of((int64_t)(request->fraction * 2 * CORES_PER_CARD + 1) / 2);
    return share;
}

static int compare_groups(const void *a, const void *b)
{
    return str_compare(*(const struct str *)a, *(const struct str *)b);
}

str_list kai_groups_of(struct arena *arena, const struct pod *pod)
{
    str_list all = {0}, groups = {0};
    FOR_EACH (const struct pair, label, pod->meta.labels)
        if (names_group(label))
            VEC_PUSH(arena, &all, label->value);
    VEC_SORT(&all, compare_groups);
    FOR_EACH (const struct str, group, all)
        if (group == all.items || !str_equal(*group, group[-1]))
            VEC_PUSH(arena, &groups, *group);
    return groups;
}
