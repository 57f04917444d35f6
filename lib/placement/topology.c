#include "placement/topology.h"

struct topology *topology_new(struct arena *arena, node_info_list nodes, bool has_all_nodes,
                              struct str key)
{
    struct topology *topology = ARENA_NEW(arena, struct topology);
    *topology = (struct topology){
        .key = str_copy(arena, key),
        .is_per_node = true,
        .has_unread = !has_all_nodes,
        .is_unread = arena_array(arena, nodes.len + 1, sizeof(bool)),
        .domains = arena_array(arena, nodes.len, sizeof(size_t)),
    };
    FOR_EACH (const struct node_info, node, nodes) {
        const struct str *value = node->node ? pairs_find(node->node->meta.labels, key) : NULL;
        size_t *domain = &topology->domains[node->index];
        const size_t *known = value ? map_get(&topology->domains_by_value, *value) : NULL;
        *domain = known ? *known : value ? topology->domain_count++ : NO_DOMAIN;
        if (!value)
            continue;
        map_put(&topology->domains_by_value, *value, domain);
        topology->is_per_node &= !known;
        topology->is_unread[*domain] |=
            !node->has_all_pods || (!has_all_nodes && !str_is(key, HOSTNAME_LABEL));
        topology->has_unread |= topology->is_unread[*domain];
    }
    topology->domain_count++;
    return topology;
}

void topology_free(struct topology *topology)
{
    map_free(&topology->domains_by_value);
}

size_t topology_domain(const struct topology *topology, const struct node_info *node)
{
    if (node->index != NEW_NODE)
        return topology->domains[node->index];
    size_t fresh = topology->domain_count - 1;
    if (str_is(topology->key, HOSTNAME_LABEL))
        return fresh;
    const struct str *value = pairs_find(node->node->meta.labels, topology->key);
    const size_t *known = value ? map_get(&topology->domains_by_value, *value) : NULL;
    return known ? *known : value ? fresh : NO_DOMAIN;
}

struct str topology_place(struct arena *arena, const struct topology *topology,
                          const struct node_info *node)
{
    if (str_is(topology->key, HOSTNAME_LABEL))
        return STR("on it");
    struct str name = topology->key;
    str_strip_prefix(&name, STR("topology.kubernetes.io/"));
    return str_format(arena, "in %.*s=%.*s", STR_ARG(name),
                      STR_ARG(pairs_get(node->node->meta.labels, topology->key)));
}

struct tally tally_new(struct arena *arena, const struct topology *topology)
{
    return (struct tally){
        topology, .counts = arena_array(arena, topology->domain_count, sizeof(struct tally_count))};
}

static void add(struct tally_count *count, enum likelihood counts, int32_t sign)
{
    count->sure += counts == SURELY ? sign : 0;
    count->perhaps += counts == PERHAPS ? sign : 0;
}

void tally_add(struct tally *tally, const struct node_info *node, enum likelihood counts,
               int32_t sign)
{
    size_t domain = topology_domain(tally->topology, node);
    if (domain == NO_DOMAIN)
        return;
    add(&tally->counts[domain], counts, sign);
    add(&tally->total, counts, sign);
}

static enum likelihood likelihood_of(struct tally_count count, bool is_unread)
{
    return count.sure ? SURELY : count.perhaps || is_unread ? PERHAPS : SURELY_NOT;
}

enum likelihood tally_near(const struct tally *tally, const struct node_info *node)
{
    size_t domain = topology_domain(tally->topology, node);
    return domain == NO_DOMAIN ? SURELY_NOT : likelihood_of(tally->counts[domain], false);
}

enum likelihood tally_has(const struct tally *tally, const struct node_info *node)
{
    if (!node)
        return likelihood_of(tally->total, tally->topology->has_unread);
    size_t domain = topology_domain(tally->topology, node);
    if (domain == NO_DOMAIN)
        return SURELY_NOT;
    return likelihood_of(tally->counts[domain], tally->topology->is_unread[domain]);
}
