/* The LimitRanges of the pod's namespace: defaults for its containers, and bounds. */
#include "admission/plugin.h"
#include "admission/requirements.h"
#include "model/gaps.h"
#include "model/quantity.h"

static const struct api_resource limit_ranges = {
    .name = "limit-ranges",
    .kind = "LimitRange",
    .is_namespaced = true,
    .resource = "limitranges",
    .api_versions = PATTERNS("v1"),
    .kept_paths = PATTERNS("spec/limits"),
    .without = "limit ranges are not checked",
};

/* One entry of a LimitRange's spec.limits. */
struct range {
    struct str name;
    const struct doc *entry;
};

typedef VEC(struct range) range_list;

static void survey(struct arena *arena, const struct snapshot *snapshot,
                   struct admission_facts *facts)
{
    facts->limit_ranges = snapshot_objects(arena, snapshot, limit_ranges.name);
}

static range_list ranges_for(const struct review *review, const char *type)
{
    range_list ranges = {0};
    FOR_EACH (const struct meta *const, object, review->facts->limit_ranges) {
        if (!str_equal((*object)->namespace, review->pod->meta.namespace))
            continue;
        DOC_FOR_EACH (entry, doc_get(unstructured_body(review->arena, *object), "spec.limits"))
            if (str_is(doc_text_at(entry, "type"), type))
                VEC_PUSH(review->arena, &ranges, (struct range){(*object)->name, entry});
    }
    return ranges;
}

/* The first of these members that has a resource gives its default, as the server fills them in. */
static pair_list defaults_of(struct arena *arena, const struct range *range,
                             const char *const *members)
{
    pair_list defaults = {0};
    for (; *members; members++)
        pairs_default(arena, &defaults, doc_pairs(arena, doc_get(range->entry, *members)));
    return defaults;
}

/* The server takes several LimitRanges in any order, so only the largest default is safe. */
static void fill_in(struct review *review, pair_list *resources, pair_list stated,
                    pair_list defaults)
{
    FOR_EACH (const struct pair, offer, defaults) {
        if (pairs_find(stated, offer->key))
            continue;
        struct amount earlier = stated_amount(offer->key, pairs_find(*resources, offer->key));
        struct amount offered = stated_amount(offer->key, &offer->value);
        if (earlier.known && earlier.value != offered.value)
            gaps_format(review->arena, &review->not_checked,
                        "which limit range sets %.*s (the largest default was taken)",
                        STR_ARG(offer->key));
        if (earlier.known && earlier.value >= offered.value)
            continue;
        VEC_KEEP(struct pair, resource, resources, !str_equal(resource->key, offer->key));
        VEC_PUSH(review->arena, resources, *offer);
    }
}

static void default_container(struct review *review, struct container *container, range_list ranges)
{
    struct arena *arena = review->arena;
    pair_list limits = {0}, requests = {0};
    FOR_EACH (const struct range, range, ranges) {
        fill_in(review, &limits, container->limits,
                defaults_of(arena, range, PATTERNS("default", "max")));
        fill_in(review, &requests, container->requests,
                defaults_of(arena, range, PATTERNS("defaultRequest", "default", "max", "min")));
    }
    pairs_default(arena, &container->limits, limits);
    pairs_default(arena, &container->requests, requests);
}

static void mutate(struct review *review)
{
    if (!list_covers(snapshot_list(review->snapshot, limit_ranges.name),
                     review->pod->meta.namespace))
        gaps_format(review->arena, &review->not_checked, "limit ranges");
    range_list ranges = ranges_for(review, "Container");
    FOR_EACH (struct container, container, review->pod->init_containers)
        default_container(review, container, ranges);
    FOR_EACH (struct container, container, review->pod->containers)
        default_container(review, container, ranges);
}

static bool is_below_min(struct requirements has, struct str resource, struct str bound)
{
    struct amount least = stated_amount(resource, &bound);
    return !has.request.known || amount_exceeds(least, has.request) ||
           amount_exceeds(least, has.limit);
}

static bool is_above_max(struct requirements has, struct str resource, struct str bound)
{
    struct amount most = stated_amount(resource, &bound);
    return !has.limit.known || amount_exceeds(has.limit, most) || amount_exceeds(has.request, most);
}

static bool is_above_ratio(struct requirements has, struct str resource, struct str bound)
{
    (void)resource;
    return has.request.value == 0 || has.limit.value == 0 ||
           amount_exceeds(amount_mul(has.limit, amount_of(1000)),
                          amount_mul(has.request, quantity_parse_milli(bound)));
}

static const struct {
    const char *member, *demand;
    bool (*is_broken)(struct requirements has, struct str resource, struct str bound);
} bounds[] = {
    {"min", "a request of at least", is_below_min},
    {"max", "a limit of at most", is_above_max},
    {"maxLimitRequestRatio", "a ratio of limit to request of at most", is_above_ratio},
};

/* Of the container, or with NULL of the pod. */
static void check_bounds(struct review *review, const struct range *range,
                         const struct container *container)
{
    struct str who = container ? container_title(review->arena, container) : STR("the whole pod");
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        DOC_FOR_EACH (bound, doc_get(range->entry, bounds[i].member)) {
            struct requirements has = container ? container_requirements(container, bound->key)
                                                : pod_requirements(review->pod, bound->key);
            if (!bounds[i].is_broken(has, bound->key, doc_text(bound)))
                continue;
            struct str demand =
                str_format(review->arena, "LimitRange %.*s demands of %s %s %.*s for %.*s",
                           STR_ARG(range->name), who.ptr, bounds[i].demand,
                           STR_ARG(doc_text(bound)), STR_ARG(bound->key));
            if (resource_is_extended(bound->key))
                review_refuse(review, "%s", demand.ptr);
            else
                review_miss(review, demand);
        }
    }
}

/* A pod whose own claim is refused never starts. */
static void check_claim(struct review *review, const struct range *range,
                        const struct volume *volume)
{
    struct str least = doc_text_at(range->entry, "min.storage");
    struct str most = doc_text_at(range->entry, "max.storage");
    struct amount size = resource_amount(volume->template.requests, STR("storage"));
    bool is_small = amount_exceeds(quantity_parse(least), size);
    if (is_small || amount_exceeds(size, quantity_parse(most)))
        review_refuse(review, "LimitRange %.*s demands of volume %.*s a size of at %s %.*s",
                      STR_ARG(range->name), STR_ARG(volume->name), is_small ? "least" : "most",
                      STR_ARG(is_small ? least : most));
}

static void validate(struct review *review)
{
    range_list of_containers = ranges_for(review, "Container"), of_pods = ranges_for(review, "Pod");
    range_list of_claims = ranges_for(review, "PersistentVolumeClaim");
    FOR_EACH (const struct range, range, of_containers)
        FOR_EACH_CONTAINER (container, review->pod)
            check_bounds(review, range, container);
    FOR_EACH (const struct range, range, of_pods)
        check_bounds(review, range, NULL);
    FOR_EACH (const struct range, range, of_claims)
        FOR_EACH (const struct volume, volume, review->pod->constraints->volumes)
            if (volume->is_ephemeral)
                check_claim(review, range, volume);
}

const struct admission_plugin admission_limit_ranger = {
    mutate,
    validate,
    {.api_resources = {&limit_ranges, 1}, .always_lists = true},
    survey,
};
