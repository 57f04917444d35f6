#include "scheme/shares/koordinator_request.h"

#include "codec/json.h"
#include "scheme/cards.h"
#include "scheme/rule_parts.h"
#include "scheme/slots/resources.h"

/* The two arguments that name a resource: today's name, and the deprecated one. */
#define NAMES(resource) STR(KOORD_PREFIX resource), STR(KOORD_OLD_PREFIX resource)

#define SHARED STR(KOORD_PREFIX "gpu.shared")

static struct amount first_stated(struct amount current, struct amount deprecated)
{
    struct amount amount = current.known && current.value == 0 ? deprecated : current;
    return amount.value < 0 ? AMOUNT_UNKNOWN : amount;
}

static struct amount listed(pair_list resources, struct str name, struct str old_name)
{
    return first_stated(resource_amount(resources, name), resource_amount(resources, old_name));
}

static struct amount requested(const struct pod *pod, struct str name, struct str old_name)
{
    return first_stated(pod_request(pod, name), pod_request(pod, old_name));
}

struct koord_amounts koord_amounts_of(pair_list resources)
{
    return (struct koord_amounts){
        .cores = listed(resources, NAMES("gpu-core")),
        .ratio = listed(resources, NAMES("gpu-memory-ratio")),
        .bytes = listed(resources, NAMES("gpu-memory")),
    };
}

struct koord_amounts koord_amounts_in(struct arena *arena, const struct doc *resources)
{
    return koord_amounts_of(doc_pairs(arena, resources));
}

/* What a pod states, over all its containers. */
struct stated {
    struct amount whole, shorthand, shared;
    struct koord_amounts parts;
};

static bool is_percentage(struct amount amount)
{
    return amount.value <= CORES_PER_CARD || amount.value % CORES_PER_CARD == 0;
}

static bool is_spread_evenly(struct amount percent, int64_t cards)
{
    return percent.value % cards == 0 && percent.value / cards <= CORES_PER_CARD;
}

#define PERCENT_RULE "its resources count percent of a GPU, and above 100 only whole GPUs"

/* The combinations that the scheduler's DeviceShare plugin takes. */
static const char *fault_of(const struct stated *stated)
{
    struct koord_amounts parts = stated->parts;
    bool has_parts =
        parts.cores.value || parts.ratio.value || parts.bytes.value || stated->shared.value;
    if ((stated->whole.value != 0) + (stated->shorthand.value != 0) + has_parts > 1)
        return NVIDIA_GPU " and " KOORD_PREFIX "gpu go with no other GPU resource";
    if (has_parts && !parts.ratio.value == !parts.bytes.value)
        return "it takes either gpu-memory or gpu-memory-ratio, and needs one of them";
    if (stated->shared.value > 0)
        return is_spread_evenly(parts.cores, stated->shared.value) &&
                       is_spread_evenly(parts.ratio, stated->shared.value)
                   ? NULL
                   : "gpu-core and gpu-memory-ratio have to be gpu.shared times a whole number up "
                     "to 100";
    return is_percentage(stated->shorthand) && is_percentage(parts.cores) &&
                   is_percentage(parts.ratio)
               ? NULL
               : PERCENT_RULE;
}

static struct amount count_gpus(struct koord_amounts sum, struct amount shared)
{
    if (!sum.cores.known || !sum.ratio.known || !sum.bytes.known)
        return AMOUNT_UNKNOWN;
    if (shared.value || !shared.known)
        return shared;
    if (sum.ratio.value <= CORES_PER_CARD)
        return amount_of(sum.cores.value || sum.ratio.value || sum.bytes.value);
    return divide_evenly(sum.ratio, amount_of(CORES_PER_CARD));
}

/* A whole NVIDIA GPU counts too, since the scheduler takes it from the same cards. */
struct koord_request koord_request_of(const struct pod *pod)
{
    struct stated stated = {
        .whole = pod_request(pod, STR(NVIDIA_GPU)),
        .shorthand = requested(pod, NAMES("gpu")),
        .shared = pod_request(pod, SHARED),
        .parts = {requested(pod, NAMES("gpu-core")), requested(pod, NAMES("gpu-memory-ratio")),
                  requested(pod, NAMES("gpu-memory"))},
    };
    struct amount both =
        amount_add(amount_mul(stated.whole, amount_of(CORES_PER_CARD)), stated.shorthand);
    struct koord_amounts sum = {amount_add(both, stated.parts.cores),
                                amount_add(both, stated.parts.ratio), stated.parts.bytes};
    struct amount count = count_gpus(sum, stated.shared);
    const char *fault = fault_of(&stated);
    return (struct koord_request){
        count,
        {amount_div(sum.cores, count), amount_div(sum.ratio, count), amount_div(sum.bytes, count)},
        fault || count.known ? fault : PERCENT_RULE,
    };
}

/* The shorthand is spelt out, and each container that does not say so is given its cards. The last
 * entry of a resource list is the one that counts. */
static void mutate(struct arena *arena, struct container *container)
{
    pair_list resources = {0};
    VEC_PUSH_ALL(arena, &resources, container->limits);
    VEC_PUSH_ALL(arena, &resources, container->requests);

    struct str cores = STR(KOORD_PREFIX "gpu-core"), ratio = STR(KOORD_PREFIX "gpu-memory-ratio");
    struct str shorthand = pairs_get(resources, STR(KOORD_PREFIX "gpu"));
    if (shorthand.len) {
        VEC_KEEP(struct pair, resource, &resources, !str_is(resource->key, KOORD_PREFIX "gpu"));
        VEC_PUSH(arena, &resources, (struct pair){cores, shorthand});
        VEC_PUSH(arena, &resources, (struct pair){ratio, shorthand});
    }
    bool has_ratio = pairs_find(resources, ratio);
    if (!pairs_find(resources, SHARED) && (has_ratio || pairs_find(resources, cores) ||
                                           pairs_find(resources, STR(KOORD_PREFIX "gpu-memory")))) {
        struct amount percent = resource_amount(resources, has_ratio ? ratio : cores);
        int64_t cards = is_percentage(percent) ? percent.value / CORES_PER_CARD : 1;
        draft_number(arena, &resources, SHARED, MAX(cards, 1));
    }
    container->limits = resources;
    container->requests = (pair_list){0};
}

const struct pod *koord_mutated(struct arena *arena, const struct pod *pod)
{
    struct pod *copy = ARENA_NEW(arena, struct pod);
    *copy = *pod;
    copy->containers = (container_list){0};
    FOR_EACH (const struct container, container, pod->containers)
        mutate(arena, VEC_PUSH(arena, &copy->containers, *container));
    return copy;
}

struct amount koord_bytes_of(struct koord_amounts amounts, struct amount card_bytes)
{
    if (amounts.bytes.value || !amounts.bytes.known ||
        (amounts.ratio.known && !amounts.ratio.value))
        return amounts.bytes;
    return amount_div(amount_mul(amounts.ratio, card_bytes), amount_of(CORES_PER_CARD));
}

struct amount koord_minor_of(const struct doc *entry)
{
    struct amount minor = doc_int(doc_get(entry, "minor"));
    return minor.value >= 0 && minor.value < LEDGER_MAX_GPUS ? minor : AMOUNT_UNKNOWN;
}

struct koord_allocation koord_allocation_of(struct arena *arena, pair_list annotations)
{
    const struct koord_allocation unreadable = {.is_unreadable = true};
    struct koord_allocation allocation = {0};
    struct str text = pairs_get(annotations, STR(KOORD_ALLOCATION_ANNOTATION));
    if (text.len == 0)
        return allocation;

    const struct doc *by_type = json_try_parse(arena, text), *entries = doc_get(by_type, "gpu");
    if (doc_type(by_type) != DOC_OBJECT || (entries && entries->type != DOC_ARRAY))
        return unreadable;
    DOC_FOR_EACH (entry, entries) {
        struct amount minor = koord_minor_of(entry);
        const struct doc *resources = doc_get(entry, "resources");
        struct koord_amounts amounts = koord_amounts_in(arena, resources);
        if (!minor.known || doc_type(resources) != DOC_OBJECT || !amounts.cores.known ||
            !amounts.ratio.known || !amounts.bytes.known ||
            allocation.grants.len == LEDGER_MAX_GPUS)
            return unreadable;
        VEC_PUSH(arena, &allocation.grants, (struct koord_grant){minor.value, amounts});
    }
    return allocation;
}
