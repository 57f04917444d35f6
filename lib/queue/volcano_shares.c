#include "queue/volcano_shares.h"

#include "codec/yaml.h"

/* Each round satisfies a queue or ends the sharing, and a few do for most clusters. */
#define MAX_ROUNDS 64

static void read_plugins(struct hierarchy *hierarchy, const struct doc *config)
{
    struct volcano *volcano = hierarchy->own;
    volcano->is_known = true;
    volcano->enqueues = str_contains(doc_text_at(config, "actions"), STR("enqueue"));
    volcano->has_ceilings = volcano->has_weights = hierarchy->parents_bind = false;
    DOC_FOR_EACH (tier, doc_get(config, "tiers")) {
        DOC_FOR_EACH (plugin, doc_get(tier, "plugins")) {
            struct str name = doc_text_at(plugin, "name");
            volcano->has_weights |= str_is(name, "proportion");
            volcano->has_ceilings |= str_is(name, "capacity") || volcano->has_weights;
            hierarchy->parents_bind |=
                str_is(name, "capacity") && doc_is_true(doc_get(plugin, "enableHierarchy"));
        }
    }
}

static void sum_guarantees(struct hierarchy *hierarchy)
{
    struct volcano *volcano = hierarchy->own;
    FOR_EACH (struct allotment *const, each, hierarchy->allotments) {
        struct allotment *allotment = *each, *parent = allotment->parent;
        if (parent)
            parent->guaranteed_below = quota_add(parent->guaranteed_below, allotment->guaranteed);
        if (!parent || !hierarchy->parents_bind)
            basket_add(hierarchy->arena, &volcano->guaranteed, allotment->resource,
                       allotment->guaranteed);
    }
}

void volcano_configure(struct hierarchy *hierarchy, object_list config_maps)
{
    struct volcano *volcano = hierarchy->own;
    *volcano = (struct volcano){.enqueues = true, .has_ceilings = true, .has_weights = true};
    /* Nobody nests queues without the plugin that heeds it. */
    FOR_EACH (struct queue *const, queue, hierarchy->members)
        hierarchy->parents_bind |= (*queue)->depth > 1;
    volcano->has_weights = !hierarchy->parents_bind;

    const struct doc *config = NULL;
    struct err ignored;
    const struct doc *data = doc_get(
        hierarchy_body(hierarchy, config_maps.len == 1 ? config_maps.items[0] : NULL), "data");
    if (yaml_parse(hierarchy->scratch, doc_text(doc_member(data, STR("volcano-scheduler.conf"))),
                   &config, &ignored) &&
        doc_type(doc_get(config, "tiers")) == DOC_ARRAY)
        read_plugins(hierarchy, config);
    sum_guarantees(hierarchy);
}

struct amount volcano_ceiling(const struct allotment *allotment)
{
    const struct hierarchy *hierarchy = allotment->queue->hierarchy;
    const struct volcano *volcano = hierarchy->own;
    const struct allotment *parent = hierarchy->parents_bind ? allotment->parent : NULL;
    if (!volcano->has_ceilings)
        return UNBOUNDED;

    struct amount promised =
        parent ? parent->guaranteed_below : basket_get(volcano->guaranteed, allotment->resource);
    struct amount whole = parent ? volcano_ceiling(parent) : UNBOUNDED;
    bool is_crowded = !promised.known || amount_exceeds(promised, allotment->guaranteed);
    if (is_unbounded(whole) && (is_crowded || !is_unbounded(allotment->cap))) {
        struct amount all = nodes_supply(hierarchy, allotment->resource).allocatable;
        whole = is_crowded ? all : amount_or(all, whole);
    }
    return amount_min(allotment->cap,
                      quota_add(quota_excess(whole, promised), allotment->guaranteed));
}

/* One queue's claim on one resource. */
struct claim {
    struct allotment *allotment;
    double weight, least, most, deserved;
    bool is_met;
};

typedef VEC(struct claim) claim_list;

/* One round of the plugin proportion. Returns what is left. */
static double share_round(claim_list claims, double left)
{
    double weights = 0, given = 0;
    FOR_EACH (const struct claim, claim, claims)
        weights += claim->is_met ? 0 : claim->weight;
    FOR_EACH (struct claim, claim, claims) {
        if (claim->is_met)
            continue;
        double before = claim->deserved, offered = before + left * claim->weight / weights;
        claim->deserved = MAX(MIN(offered, claim->most), claim->least);
        claim->is_met = claim->deserved >= claim->most;
        given += claim->deserved - before;
    }
    return weights > 0 ? left - given : 0;
}

static void share_resource(const struct hierarchy *hierarchy, claim_list claims)
{
    const struct volcano *volcano = hierarchy->own;
    struct amount all = nodes_supply(hierarchy, claims.items[0].allotment->resource).allocatable;
    double left = (double)all.value;
    for (int round = 0; round < MAX_ROUNDS && left >= 1; round++)
        left = share_round(claims, left);
    FOR_EACH (const struct claim, claim, claims) {
        struct amount share = amount_of((int64_t)(claim->deserved + 0.5));
        if (left < 1 && !claim->is_met && amount_exceeds(all, share))
            claim->allotment->share = volcano->is_known ? share : AMOUNT_UNKNOWN;
    }
}

static int compare_claims(const void *a, const void *b)
{
    const struct allotment *first = ((const struct claim *)a)->allotment;
    const struct allotment *second = ((const struct claim *)b)->allotment;
    int order = str_compare(first->resource, second->resource);
    return order ? order : str_compare(first->queue->name, second->queue->name);
}

void volcano_share_out(struct hierarchy *hierarchy)
{
    const struct volcano *volcano = hierarchy->own;
    claim_list claims = {0};
    arena_reset(hierarchy->scratch);
    FOR_EACH (struct allotment *const, each, hierarchy->allotments) {
        struct allotment *allotment = *each;
        const struct volcano_queue *queue = allotment->queue->own;
        struct amount placed = quota_excess(allotment->used, allotment->inqueue);
        struct amount most =
            amount_min(quota_add(placed, allotment->pending), volcano_ceiling(allotment));
        if (volcano->has_weights && allotment->is_gpu && queue->has_groups && most.known)
            VEC_PUSH(hierarchy->scratch, &claims,
                     (struct claim){allotment, (double)queue->weight,
                                    (double)allotment->guaranteed.value,
                                    .most = (double)most.value});
    }
    VEC_SORT(&claims, compare_claims);
    for (size_t start = 0, end = 0; start < claims.len; start = end) {
        while (end < claims.len && str_equal(claims.items[end].allotment->resource,
                                             claims.items[start].allotment->resource))
            end++;
        share_resource(hierarchy, (claim_list){claims.items + start, end - start});
    }
}
