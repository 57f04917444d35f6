#include "placement/census.h"

#include "placement/pod_term.h"

void census_free(struct census *census)
{
    MAP_FOR_EACH (struct topology, topology, &census->topologies)
        topology_free(topology);
    MAP_FOR_EACH (struct map, by_value, &census->by_label)
        map_free(by_value);
    map_free(&census->topologies);
    map_free(&census->by_label);
    map_free(&census->by_claim);
}

const struct topology *census_topology(struct census *census, struct str key)
{
    struct topology *topology = map_get(&census->topologies, key);
    if (!topology) {
        topology = topology_new(census->arena, census->nodes, census->has_all_nodes, key);
        map_put(&census->topologies, topology->key, topology);
    }
    return topology;
}

static pod_binding_list all_pods(struct census *census)
{
    if (census->has_all)
        return census->all;
    size_t count = 0;
    FOR_EACH (const struct node_info, node, census->nodes)
        count += node->binding_count;
    VEC_RESERVE(census->arena, &census->all, count);
    FOR_EACH (const struct node_info, node, census->nodes)
        for (const struct pod_binding *binding = node->pods; binding; binding = binding->next)
            if (!binding->info)
                VEC_PUT(&census->all, binding);
    census->has_all = true;
    return census->all;
}

/* Returns the key's list. */
static pod_binding_list *file_under(struct arena *arena, struct map *index, struct str key,
                                    const struct pod_binding *binding)
{
    pod_binding_list *list = map_get(index, key);
    if (!list) {
        list = ARENA_NEW(arena, pod_binding_list);
        map_put(index, str_copy(arena, key), list);
    }
    VEC_PUSH(arena, list, binding);
    return list;
}

static pod_binding_list filed_under(const struct map *index, struct str key)
{
    const pod_binding_list *list = map_get(index, key);
    return list ? *list : (pod_binding_list){0};
}

static pod_binding_list with_label(struct census *census, struct str key, struct str value)
{
    struct map *by_value = map_get(&census->by_label, key);
    if (!by_value) {
        by_value = ARENA_NEW(census->arena, struct map);
        map_put(&census->by_label, str_copy(census->arena, key), by_value);
        pod_binding_list all = all_pods(census);
        FOR_EACH (const struct pod_binding *const, binding, all) {
            const struct str *own = pairs_find((*binding)->pod->meta.labels, key);
            if (own)
                file_under(census->arena, by_value, *own, *binding);
        }
    }
    return filed_under(by_value, value);
}

static pod_binding_list shorter(pod_binding_list a, pod_binding_list b)
{
    return b.len < a.len ? b : a;
}

pod_binding_list census_candidates(struct census *census, const struct label_selector *selector)
{
    pod_binding_list fewest = all_pods(census);
    FOR_EACH (const struct pair, label, selector->labels)
        fewest = shorter(fewest, with_label(census, label->key, label->value));
    FOR_EACH (const struct expression, each, selector->expressions)
        if (str_is(each->test, "In") && each->values.len == 1)
            fewest = shorter(fewest, with_label(census, each->key, each->values.items[0]));
    return fewest;
}

static void index_claims(struct census *census)
{
    struct arena scratch = {0};
    pod_binding_list all = all_pods(census);
    FOR_EACH (const struct pod_binding *const, binding, all) {
        const struct pod *pod = (*binding)->pod;
        FOR_EACH (const struct volume, volume, pod_constraints(pod)->volumes)
            file_under(census->arena, &census->by_claim,
                       pod_key(&scratch, pod->meta.namespace, volume->claim_name), *binding);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}

pod_binding_list census_mounting(struct census *census, struct str claim_key)
{
    if (!census->has_claims)
        index_claims(census);
    census->has_claims = true;
    return filed_under(&census->by_claim, claim_key);
}

static void group_repellers(struct census *census)
{
    struct map groups = {0};
    struct buf signature = {0};
    pod_binding_list all = all_pods(census);
    FOR_EACH (const struct pod_binding *const, binding, all) {
        pod_term_list terms = pod_constraints((*binding)->pod)->anti_affinities;
        if (terms.len == 0)
            continue;
        buf_set(&signature, STR(""));
        terms_sign((*binding)->pod, terms, &signature);
        pod_binding_list *group =
            file_under(census->arena, &groups, buf_view(&signature), *binding);
        if (group->len == 1)
            VEC_PUSH(census->arena, &census->repellers, group);
    }
    buf_free(&signature);
    map_free(&groups);
}

pod_binding_groups census_repellers(struct census *census)
{
    if (!census->has_repellers)
        group_repellers(census);
    census->has_repellers = true;
    return census->repellers;
}
