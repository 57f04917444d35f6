#include "storage/binder.h"

#include "model/selector.h"

static const struct {
    struct str key, successor;
} zone_labels[] = {
    {STR_INIT("failure-domain.beta.kubernetes.io/region"),
     STR_INIT("topology.kubernetes.io/region")},
    {STR_INIT("failure-domain.beta.kubernetes.io/zone"), STR_INIT("topology.kubernetes.io/zone")},
    {STR_INIT("topology.kubernetes.io/region"), STR_INIT("")},
    {STR_INIT("topology.kubernetes.io/zone"), STR_INIT("")},
};

/* A volume in several zones joins them with two underscores. */
static bool names_zone(struct str zones, struct str zone)
{
    for (size_t start = 0, end = 0; end <= zones.len; end++) {
        if (end < zones.len && !str_starts_with(str_after(zones, end), STR("__")))
            continue;
        if (str_equal(str_trim(str_slice(zones, start, end)), zone))
            return true;
        start = ++end + 1;
    }
    return false;
}

/* A node with none of the labels is taken to be in a cluster of one zone. */
static bool is_in_zone(const struct persistent_volume *volume, const struct node *node)
{
    bool is_zoned = false, is_elsewhere = false;
    for (size_t i = 0; volume->labels.len && i < COUNT_OF(zone_labels); i++) {
        struct str zones = pairs_get(volume->labels, zone_labels[i].key);
        const struct str *zone = pairs_find(node->meta.labels, zone_labels[i].key);
        is_zoned |= zone != NULL;
        zone = zone ? zone : pairs_find(node->meta.labels, zone_labels[i].successor);
        is_elsewhere |= zones.len && !(zone && names_zone(zones, *zone));
    }
    return !(is_zoned && is_elsewhere);
}

bool volume_is_reachable(const struct persistent_volume *volume, const struct node *node)
{
    return node_selector_matches(&volume->affinity, node) && is_in_zone(volume, node);
}

static bool holds(const struct persistent_volume *volume, const struct volume_claim *claim)
{
    return volume->bytes.known && volume->bytes.value >= claim->bytes.value &&
           str_equal(str_or(volume->mode, STR("Filesystem")),
                     str_or(claim->spec.volume_mode, STR("Filesystem")));
}

static bool suits(const struct persistent_volume *volume, const struct volume_claim *claim)
{
    FOR_EACH (const struct str, mode, claim->spec.access_modes)
        if (!str_list_has(volume->access_modes, *mode))
            return false;
    return !claim->spec.selector.is_set ||
           label_selector_matches(&claim->spec.selector, volume->labels);
}

static bool is_taken(const struct persistent_volume *volume, volume_grant_list taken)
{
    FOR_EACH (const struct volume_grant, grant, taken)
        if (grant->volume == volume)
            return true;
    return volume->is_assumed;
}

struct persistent_volume *binder_find(struct storage *storage, const struct mount *mount,
                                      const struct node *node, volume_grant_list taken)
{
    const struct volume_claim *claim = mount->claim;
    const volume_list lists[] = {mount->storage_class->shared_volumes,
                                 storage_local_volumes(storage, mount->storage_class, node)};
    struct persistent_volume *best = NULL;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH (struct persistent_volume *const, each, lists[i]) {
            struct persistent_volume *volume = *each;
            if (volume->is_malformed || is_taken(volume, taken) || !holds(volume, claim))
                continue;
            bool is_here = node_selector_matches(&volume->affinity, node);
            if (volume->claim_key.len && str_equal(volume->claim_key, claim->key))
                return is_here ? volume : NULL;
            if (is_here && !volume->claim_key.len && suits(volume, claim) &&
                (!best || volume->bytes.value < best->bytes.value))
                best = volume;
        }
    }
    return best;
}

static bool has_capacity(const struct mount *mount, const struct node *node)
{
    FOR_EACH (const struct storage_capacity, capacity, mount->storage_class->capacities)
        if (capacity->bytes.known && capacity->bytes.value >= mount->claim->bytes.value &&
            label_selector_matches(&capacity->topology, node->meta.labels))
            return true;
    return !mount->storage_class->checks_capacity || mount->claim->bytes.value == 0;
}

const char *binder_cannot_provision(const struct mount *mount, const struct node *node,
                                    bool knows_capacity)
{
    if (!mount->storage_class->driver.len)
        return "has no free volume there";
    if (!node_selector_matches(&mount->storage_class->topologies, node))
        return "makes no volumes there";
    return !knows_capacity || has_capacity(mount, node) ? NULL : "has too little capacity there";
}

void binder_assume(volume_grant_list grants, const struct node *node)
{
    FOR_EACH (const struct volume_grant, grant, grants) {
        if (grant->volume)
            grant->volume->is_assumed = node;
        if (grant->claim) {
            grant->claim->assumed_node = node;
            grant->claim->assumed_volume = grant->volume;
        }
    }
}
