#include "scheme/koordinator_request.h"

#include "model/needs.h"
#include "model/quantity.h"
#include "scheme/slot_resources.h"

#define PREFIX KOORDINATOR_PREFIX
#define OLD_PREFIX "kubernetes.io/"

/* The two arguments that name a resource: today's name, and the deprecated one. */
#define NAMES(resource) STR(PREFIX resource), STR(OLD_PREFIX resource)

const char *const koordinator_resources[] = {
    PREFIX "gpu", PREFIX "gpu-*", PREFIX "gpu.shared", OLD_PREFIX "gpu", OLD_PREFIX "gpu-*", NULL,
};

static struct amount first_stated(struct amount current, struct amount deprecated)
{
    struct amount amount = current.known && current.value == 0 ? deprecated : current;
    return amount.value < 0 ? AMOUNT_UNKNOWN : amount;
}

static struct amount listed(pair_list resources, struct str name, struct str old_name)
{
    return first_stated(quantity_of(resources, name), quantity_of(resources, old_name));
}

static struct amount requested(const struct pod *pod, struct str name, struct str old_name)
{
    return first_stated(pod_request(pod, name), pod_request(pod, old_name));
}

struct koordinator_amounts koordinator_amounts_of(pair_list resources)
{
    return (struct koordinator_amounts){
        .cores = listed(resources, NAMES("gpu-core")),
        .ratio = listed(resources, NAMES("gpu-memory-ratio")),
        .bytes = listed(resources, NAMES("gpu-memory")),
    };
}

struct koordinator_amounts koordinator_amounts_in(struct arena *arena, const struct doc *resources)
{
    pair_list pairs = {0};
    DOC_FOR_EACH (member, resources)
        VEC_PUSH(arena, &pairs, (struct pair){member->key, doc_text(member)});
    return koordinator_amounts_of(pairs);
}

static struct amount count_gpus(const struct pod *pod, struct koordinator_amounts sum)
{
    struct amount shared = pod_request(pod, STR(PREFIX "gpu.shared"));
    if (!sum.cores.known || !sum.ratio.known || !sum.bytes.known)
        return AMOUNT_UNKNOWN;
    if (shared.value || !shared.known)
        return shared;
    if (sum.ratio.value <= KOORDINATOR_PER_GPU)
        return amount_of(sum.cores.value || sum.ratio.value || sum.bytes.value);
    return sum.ratio.value % KOORDINATOR_PER_GPU ? AMOUNT_UNKNOWN
                                                 : amount_of(sum.ratio.value / KOORDINATOR_PER_GPU);
}

struct koordinator_request koordinator_request_of(const struct pod *pod)
{
    struct amount whole =
        amount_mul(pod_request(pod, STR(NVIDIA_GPU)), amount_of(KOORDINATOR_PER_GPU));
    struct amount both = amount_add(whole, requested(pod, NAMES("gpu")));
    struct koordinator_amounts sum = {
        .cores = amount_add(both, requested(pod, NAMES("gpu-core"))),
        .ratio = amount_add(both, requested(pod, NAMES("gpu-memory-ratio"))),
        .bytes = requested(pod, NAMES("gpu-memory")),
    };
    struct amount count = count_gpus(pod, sum);
    return (struct koordinator_request){
        count,
        {amount_div(sum.cores, count), amount_div(sum.ratio, count), amount_div(sum.bytes, count)},
    };
}

bool koordinator_is_named_by(const struct pod *pod)
{
    return marks_pod(&(struct marks){.resources = koordinator_resources}, pod);
}

struct amount koordinator_bytes(struct koordinator_amounts amounts, struct amount card_bytes)
{
    if (amounts.bytes.value || !amounts.bytes.known ||
        (amounts.ratio.known && !amounts.ratio.value))
        return amounts.bytes;
    return amount_div(amount_mul(amounts.ratio, card_bytes), amount_of(KOORDINATOR_PER_GPU));
}

static bool lists_gpus(pair_list resources)
{
    FOR_EACH (const struct pair, resource, resources)
        if ((str_is(resource->key, NVIDIA_GPU) ||
             str_matches_any(resource->key, koordinator_resources)) &&
            quantity_parse(resource->value).value > 0)
            return true;
    return false;
}

str_list koordinator_containers(struct arena *arena, const struct pod *pod)
{
    const container_list lists[] = {pod->init_containers, pod->containers};
    str_list names = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (const struct container, container, lists[i])
            if (lists_gpus(container->limits) || lists_gpus(container->requests))
                VEC_PUSH(arena, &names, container->name);
    return names;
}
