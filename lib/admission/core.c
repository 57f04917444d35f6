/* The defaults and the validation of a pod's resources, which no plugin can turn off. */
#include "admission/plugin.h"
#include "admission/requirements.h"
#include "model/quantity.h"

#include <inttypes.h>

static bool is_huge_pages(struct str resource)
{
    return str_starts_with(resource, STR("hugepages-"));
}

static void validate_names(struct review *review, struct str who, pair_list resources)
{
    FOR_EACH (const struct pair, resource, resources) {
        if (!str_has_any_of(resource->key, "/") && !is_huge_pages(resource->key) &&
            !str_matches_any(resource->key, PATTERNS("cpu", "memory", "ephemeral-storage")))
            review_refuse(review, "%s asks for \"%.*s\", which lacks a domain as in nvidia.com/gpu",
                          who.ptr, STR_ARG(resource->key));
        else if (resource_is_extended(resource->key) &&
                 quantity_parse_milli(resource->value).value % 1000)
            review_refuse(review, "%s asks for %.*s of %.*s, which is not a whole number", who.ptr,
                          STR_ARG(resource->value), STR_ARG(resource->key));
    }
}

static void validate_requests(struct review *review, struct str who, pair_list requests,
                              pair_list limits)
{
    FOR_EACH (const struct pair, request, requests) {
        struct str name = request->key;
        const struct str *limit = pairs_find(limits, name);
        struct amount least = stated_amount(name, &request->value);
        struct amount most = stated_amount(name, limit);
        bool is_exact = resource_is_extended(name) || is_huge_pages(name);
        if (is_exact && !limit)
            review_refuse(review, "%s requests %.*s, and needs an equal limit", who.ptr,
                          STR_ARG(name));
        else if (limit && (is_exact ? least.value != most.value : least.value > most.value))
            review_refuse(review, "%s requests %.*s of %.*s, which %s its limit of %.*s", who.ptr,
                          STR_ARG(request->value), STR_ARG(name),
                          is_exact ? "has to equal" : "is above", STR_ARG(*limit));
    }
}

static bool has_claim(const struct pod *pod, struct str name)
{
    FOR_EACH (const struct pod_claim, claim, pod->claims)
        if (str_equal(claim->name, name))
            return true;
    return false;
}

static void validate_container(struct review *review, const struct container *container)
{
    struct str who = container_title(review->arena, container);
    validate_names(review, who, container->limits);
    validate_names(review, who, container->requests);
    validate_requests(review, who, container->requests, container->limits);

    bool has_plain = container_requirements(container, STR("cpu")).request.known ||
                     container_requirements(container, STR("memory")).request.known;
    FOR_EACH (const struct pair, limit, container->limits)
        if (is_huge_pages(limit->key) && !has_plain)
            review_refuse(review, "%s asks for huge pages without CPU or memory", who.ptr);
    FOR_EACH (const struct claim_use, use, container->claims)
        if (!has_claim(review->pod, use->name))
            review_refuse(review, "%s uses the claim %.*s, which resourceClaims lacks", who.ptr,
                          STR_ARG(use->name));
}

/* Against what the pod as a whole states, be it requests or limits. */
static void validate_whole(struct review *review, pair_list resources)
{
    FOR_EACH (const struct pair, resource, resources) {
        struct str name = resource->key;
        if (!str_is(name, "cpu") && !str_is(name, "memory") && !is_huge_pages(name))
            review_refuse(review, "only a container can ask for %.*s", STR_ARG(name));
        if (amount_exceeds(containers_requirements(review->pod, name).request,
                           stated_amount(name, &resource->value)))
            review_refuse(review, "its containers request more %.*s than the %.*s of the whole pod",
                          STR_ARG(name), STR_ARG(resource->value));
    }
}

static void validate(struct review *review)
{
    const struct pod_constraints *whole = review->pod->constraints;
    FOR_EACH_CONTAINER (container, review->pod)
        validate_container(review, container);
    validate_whole(review, whole->requests);
    validate_whole(review, whole->limits);
    validate_requests(review, STR("it"), whole->requests, whole->limits);
    FOR_EACH (const struct pair, limit, whole->limits)
        FOR_EACH (const struct container, container, review->pod->containers)
            if (amount_exceeds(container_requirements(container, limit->key).limit,
                               stated_amount(limit->key, &limit->value)))
                review_refuse(review,
                              "container %.*s has a higher limit of %.*s than the whole pod",
                              STR_ARG(container->name), STR_ARG(limit->key));
}

/* A pod with limits of its own requests what its containers do, or else those limits. */
static void default_whole(struct review *review)
{
    static const char *const resources[] = {"cpu", "memory"};
    struct pod_constraints *whole = review->pod->constraints;
    for (size_t i = 0; whole->limits.len && i < COUNT_OF(resources); i++) {
        struct str name = str_from(resources[i]);
        struct amount sum = containers_requirements(review->pod, name).request;
        if (sum.known && !pairs_find(whole->requests, name))
            VEC_PUSH(review->arena, &whole->requests,
                     (struct pair){name, str_format(review->arena, "%" PRId64 "%s", sum.value,
                                                    str_is(name, "cpu") ? "m" : "")});
    }
    pairs_default(review->arena, &whole->requests, whole->limits);
}

static void set_defaults(struct review *review)
{
    if (review->writing == WRITTEN_AS_TEMPLATE)
        validate(review);
    FOR_EACH (struct container, container, review->pod->init_containers)
        pairs_default(review->arena, &container->requests, container->limits);
    FOR_EACH (struct container, container, review->pod->containers)
        pairs_default(review->arena, &container->requests, container->limits);
    default_whole(review);
}

const struct admission_plugin admission_core = {set_defaults, .validate = validate};
