#include "scheme/dra/uses.h"

#include "model/quantity.h"
#include "scheme/dra/api.h"

dra_use_list dra_pod_uses(struct arena *arena, const struct dra_claims *claims,
                          const struct pod *pod)
{
    dra_use_list uses = {0};
    FOR_EACH (const struct pod_claim, entry, pod->claims)
        if (entry->claim_name.len)
            VEC_PUSH(arena, &uses, (struct dra_use){entry->name, .name = entry->claim_name});
    FOR_EACH (const struct pod_claim, entry, pod->claim_statuses)
        if (entry->claim_name.len)
            VEC_PUSH(arena, &uses, (struct dra_use){entry->name, .name = entry->claim_name});
    if (pod->extended_claim_name.len)
        VEC_PUSH(arena, &uses, (struct dra_use){.name = pod->extended_claim_name});

    uses.len = MIN(uses.len, DRA_MAX_ENTRIES);
    FOR_EACH (struct dra_use, use, uses)
        use->claim = dra_find_claim(claims->all, pod->meta.namespace, use->name);
    return uses;
}

bool dra_use_repeats(dra_use_list uses, const struct dra_use *use)
{
    for (const struct dra_use *earlier = uses.items; earlier < use; earlier++)
        if (str_equal(earlier->name, use->name))
            return true;
    return false;
}

void dra_count_users(struct dra_claims *claims, const struct snapshot *snapshot)
{
    if (claims->all.len == 0)
        return;
    struct arena scratch = {0};
    MAP_FOR_EACH (const struct pod, pod, &snapshot->objects[KIND_POD]) {
        dra_use_list uses = dra_pod_uses(&scratch, claims, pod);
        FOR_EACH (const struct dra_use, use, uses) {
            if (!use->claim || dra_use_repeats(uses, use))
                continue;
            struct dra_claim *claim = &claims->all.items[use->claim - claims->all.items];
            claim->pod_count++;
            claim->bound_count += pod->node_name.len > 0;
        }
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}

const struct pod_claim *dra_claim_status(const struct pod *pod, struct str alias)
{
    for (size_t i = 0; i < MIN(pod->claim_statuses.len, DRA_MAX_ENTRIES); i++)
        if (str_equal(pod->claim_statuses.items[i].name, alias))
            return &pod->claim_statuses.items[i];
    return NULL;
}

str_list dra_pod_templates(struct arena *arena, const struct pod *pod)
{
    str_list names = {0};
    for (size_t i = 0; i < MIN(pod->claims.len, DRA_MAX_ENTRIES); i++) {
        const struct pod_claim *entry = &pod->claims.items[i];
        if (entry->template_name.len && !dra_claim_status(pod, entry->name))
            VEC_PUSH(arena, &names, entry->template_name);
    }
    return names;
}

/* A result names its request as "main" or "main/alternative", and a container the former. */
static bool refers_to(const struct container *container, struct str alias, struct str request)
{
    str_cut(request, '/', &request, NULL);
    FOR_EACH (const struct claim_use, use, container->claims)
        if (str_equal(use->name, alias) && str_equal(str_or(use->request, request), request))
            return true;
    return false;
}

/* The scheduler calls the requests of its own claim "container-<position>-request-<number>", and
 * counts the init containers first. */
static bool is_made_for(struct str request, size_t position)
{
    if (!str_strip_prefix(&request, STR("container-")))
        return false;
    str_cut(request, '-', &request, NULL);
    struct amount named = amount_parse(request);
    return named.known && (uint64_t)named.value == position;
}

str_list dra_grant_users(struct arena *arena, const struct pod *pod, const struct dra_use *use,
                         const struct dra_grant *grant)
{
    str_list names = {0};
    size_t position = 0;
    FOR_EACH_CONTAINER (container, pod) {
        if (use->alias.len ? refers_to(container, use->alias, grant->request)
                           : is_made_for(grant->request, position))
            VEC_PUSH(arena, &names, container->name);
        if (++position == DRA_MAX_ENTRIES)
            break;
    }
    return names;
}

bool dra_serves_limits(const struct dra_classes *classes, const struct pod *pod)
{
    FOR_EACH_CONTAINER (container, pod)
        FOR_EACH (const struct pair, limit, container->limits)
            if (dra_is_gpu_resource(classes, limit->key) && quantity_parse(limit->value).value > 0)
                return true;
    return false;
}
