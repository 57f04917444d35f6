#include "scheme/vgpu/hami_policy.h"

#include "scheme/vgpu/rule.h"

static void prefer(struct vgpu_order *order, enum vgpu_preference preference)
{
    size_t i = 0;
    while (order->preferences[i] && order->preferences[i] != preference)
        i++;
    order->preferences[i] = preference;
}

static void read_chain(struct vgpu_demand *demand, str_list policies)
{
    struct vgpu_order *order = &demand->order;
    bool names_none = true;
    if (demand->wants_one_numa_node)
        prefer(order, VGPU_HIGHEST_NUMA_NODE);
    FOR_EACH (const struct str, policy, policies) {
        enum vgpu_preference preference = str_is(*policy, "binpack")  ? VGPU_FULLEST
                                          : str_is(*policy, "spread") ? VGPU_EMPTIEST
                                          : str_is(*policy, "numa")   ? VGPU_HIGHEST_NUMA_NODE
                                                                      : VGPU_NO_PREFERENCE;
        prefer(order, preference);
        names_none &= preference == VGPU_NO_PREFERENCE;
    }
    if (names_none)
        prefer(order, VGPU_EMPTIEST);
    prefer(order, VGPU_HIGHEST_INDEX);
}

static void read_policy(struct arena *arena, struct vgpu_demand *demand)
{
    struct vgpu_order *order = &demand->order;
    struct str policy = pairs_get(demand->pod->meta.annotations, STR(HAMI_POLICY));
    bool chains = hami_does(demand->release, HAMI_CHAINS_POLICIES);
    str_list policies = chains ? vgpu_split(arena, policy) : (str_list){&policy, 1};
    demand->wants_idle_cards = chains && str_list_has(policies, STR("mutex"));
    demand->wants_best_links = hami_does(demand->release, HAMI_HEEDS_TOPOLOGY) &&
                               str_list_has(policies, STR("topology-aware"));

    bool packs = str_is(policy, "binpack");
    if (chains && (str_has_any_of(policy, ",") || str_is(policy, "numa"))) {
        read_chain(demand, policies);
    } else if (chains && str_is(policy, "mutex")) {
        prefer(order, VGPU_FEWEST_SLOTS_USED);
        prefer(order, VGPU_HIGHEST_NUMA_NODE);
    } else if (chains && !demand->wants_one_numa_node) {
        prefer(order, packs ? VGPU_FULLEST : VGPU_EMPTIEST);
        prefer(order, VGPU_HIGHEST_NUMA_NODE);
    } else {
        prefer(order, packs ? VGPU_LOWEST_NUMA_NODE : VGPU_HIGHEST_NUMA_NODE);
        prefer(order, packs ? VGPU_FULLEST : VGPU_EMPTIEST);
    }
}

/* "slot=1,core=0,memory=2": each of the three once, none negative, and not all 0. */
static bool parse_weights(struct str text, struct vgpu_order *order)
{
    order->slot_weight = order->core_weight = order->memory_weight = -1;
    for (bool has_more = true; has_more;) {
        struct str item, name, value;
        has_more = str_cut(text, ',', &item, &text);
        str_cut(item, '=', &name, &value);
        name = str_trim(name);
        int64_t *weight = str_is(name, "slot")     ? &order->slot_weight
                          : str_is(name, "core")   ? &order->core_weight
                          : str_is(name, "memory") ? &order->memory_weight
                                                   : NULL;
        if (!weight || *weight >= 0 || !str_to_int(str_trim(value), weight) || *weight < 0)
            return false;
    }
    return MIN(order->slot_weight, MIN(order->core_weight, order->memory_weight)) >= 0 &&
           (order->slot_weight || order->core_weight || order->memory_weight);
}

void hami_policy_read(struct arena *arena, struct vgpu_demand *demand)
{
    const struct pod *pod = demand->pod;
    bool tidies = hami_does(demand->release, HAMI_TIDIES_LISTS);
    demand->types = vgpu_selector_of(arena, pod, VGPU_USE_TYPE, VGPU_AVOID_TYPE, tidies);
    demand->uuids = vgpu_selector_of(arena, pod, HAMI_USE_UUID, HAMI_AVOID_UUID, tidies);
    if (!tidies && demand->uuids.allowed.len)
        demand->uuids.avoided.len = 0;
    if (hami_does(demand->release, HAMI_HEEDS_MODE))
        demand->modes = pairs_find(pod->meta.annotations, STR(HAMI_MODE));
    demand->wants_one_numa_node =
        str_matches_any(pairs_get(pod->meta.annotations, STR(HAMI_NUMA)), GO_TRUE);

    const struct str *weights = pairs_find(pod->meta.annotations, STR(HAMI_WEIGHTS));
    demand->order = (struct vgpu_order){.slot_weight = 1, .core_weight = 1, .memory_weight = 1};
    read_policy(arena, demand);
    if (weights && hami_does(demand->release, HAMI_CHAINS_POLICIES) &&
        !parse_weights(*weights, &demand->order))
        demand->refusal = STR("HAMi cannot read the pod's annotation " HAMI_WEIGHTS);
}
