#include "history/resources.h"

#include "history/metrics.h"
#include "scheme/gpu_resources.h"
#include "scheme/shares/gpushare.h"
#include "scheme/shares/koordinator_request.h"
#include "scheme/slots/resources.h"
#include "scheme/vgpu/hami.h"

/* Far more than a cluster has. The names go into a query. */
#define MOST_SEEN 200

#define NAMED(text) .name = STR_INIT(text)

/* HAMi's come from its kinds of card. */
static const struct gpu_resource of_other_schemes[] = {
    {NAMED(GPUSHARE_MEMORY), "gpushare", .unit = RESOURCE_MEMORY},
    {NAMED(GPUSHARE_COUNT), "gpushare", .unit = RESOURCE_MEASURE},
    {NAMED("volcano.sh/gpu-memory"), "volcano", .unit = RESOURCE_MEMORY},
    {NAMED("volcano.sh/gpu-number"), "volcano", .unit = RESOURCE_CARD},
    {NAMED("volcano.sh/vgpu-number"), "volcano", .unit = RESOURCE_CARD},
    {NAMED("volcano.sh/vgpu-memory"), "volcano", RESOURCE_MEMORY, .is_per_card = true},
    {NAMED("volcano.sh/vgpu-memory-percentage"), "volcano", RESOURCE_PERCENT, .is_per_card = true,
     .is_preferred = true},
    {NAMED(KOORD_PREFIX "gpu"), "koordinator", .unit = RESOURCE_PERCENT},
    {NAMED(KOORD_PREFIX "gpu-memory-ratio"), "koordinator", .unit = RESOURCE_PERCENT},
    {NAMED(KOORD_PREFIX "gpu-memory"), "koordinator", RESOURCE_MEMORY, .is_preferred = true},
};

static void know_name(struct gpu_resources *resources, struct str name)
{
    struct arena scratch = {0};
    struct str key = ksm_resource_name(&scratch, name);
    if (name.len && !map_get(&resources->names, key)) {
        struct str *known = ARENA_NEW(resources->arena, struct str);
        *known = str_copy(resources->arena, name);
        map_put(&resources->names, str_copy(resources->arena, key), known);
    }
    arena_free(&scratch);
}

static void know_names(struct gpu_resources *resources, const char *const *patterns)
{
    for (; patterns && *patterns; patterns++)
        if (!strchr(*patterns, '*'))
            know_name(resources, str_from(*patterns));
}

static void add_shared(struct gpu_resources *resources, struct gpu_resource resource)
{
    know_name(resources, resource.name);
    if (resource.name.len)
        VEC_PUSH(resources->arena, &resources->shared, resource);
}

static void add_hami_kinds(struct gpu_resources *resources, const struct scheme_handle *handle)
{
    const struct hami_state *state = hami_state(handle);
    const struct vgpu_defaults *defaults = &state->config->defaults;
    FOR_EACH (const struct vgpu_kind, kind, state->kinds) {
        const struct vgpu_resources *names = &kind->resources;
        const char *scheme = handle->scheme->name;
        add_shared(resources,
                   (struct gpu_resource){.name = names->count,
                                         .counts_cards = true,
                                         .default_mib = kind->is_nvidia ? defaults->memory : 0});
        add_shared(resources, (struct gpu_resource){.name = names->memory,
                                                    scheme,
                                                    RESOURCE_MEMORY,
                                                    .is_per_card = true,
                                                    .is_preferred = true,
                                                    kind->is_nvidia ? defaults->memory_factor
                                                                    : kind->mib_per_unit});
        add_shared(resources,
                   (struct gpu_resource){
                       .name = names->percentage, scheme, RESOURCE_PERCENT, .is_per_card = true});
        add_shared(resources,
                   (struct gpu_resource){.name = names->cores, scheme, RESOURCE_MEASURE});
    }
}

struct gpu_resources gpu_resources_open(struct arena *arena, const struct cluster *cluster)
{
    struct gpu_resources resources = {arena, .vendors = cluster->common.vendors};
    for (size_t i = 0; i < COUNT_OF(of_other_schemes); i++)
        add_shared(&resources, of_other_schemes[i]);
    FOR_EACH (const struct scheme_handle, handle, cluster->handles)
        if (handle->scheme == &scheme_hami)
            add_hami_kinds(&resources, handle);
    know_names(&resources, resources.vendors->card_resources);
    FOR_EACH (const struct gpu_node, node, cluster->common.ledger->nodes)
        if (node->node)
            FOR_EACH (const struct pair, offered, node->node->capacity)
                know_name(&resources, offered->key);
    return resources;
}

/* Good enough to tell a GPU by: the domain ends with the first word that could end one. */
static struct str likely_name(struct arena *arena, struct str key)
{
    str_list words = str_split(arena, key, '_');
    for (size_t i = 1; i + 1 < words.len; i++) {
        if (!str_matches_any(words.items[i], PATTERNS("com", "io", "ai", "sh", "org", "net", "cn")))
            continue;
        struct str domain = str_join(arena, (str_list){words.items, i + 1}, ".");
        struct str rest = str_after(key, domain.len + 1);
        if (!str_is(domain, "nvidia.com"))
            return str_format(arena, "%s/%.*s", domain.ptr, STR_ARG(rest));
        const char *start =
            str_strip_prefix(&rest, STR("mig_")) ? NVIDIA_MIG_PREFIX : "nvidia.com/";
        return str_format(arena, "%s%s", start,
                          str_join(arena, str_split(arena, rest, '_'), ".").ptr);
    }
    return key;
}

/* Only the labels of some vendors can say that their cards are shared or cut. */
static bool is_always_card(const struct vendors *vendors, struct str name)
{
    FOR_EACH (const struct vendor, vendor, vendors->rows)
        if (str_matches_any(name, vendor->card_resources))
            return !vendor->describe && vendor != vendors->rows.items;
    return false;
}

static bool classify(const struct gpu_resources *resources, struct gpu_resource *resource)
{
    const struct vendors *vendors = resources->vendors;
    struct str name = resource->name;
    FOR_EACH (const struct gpu_resource, shared, resources->shared) {
        if (str_equal(shared->name, name)) {
            *resource = *shared;
            return true;
        }
    }
    resource->counts_cards = str_matches_any(name, vendors->card_resources);
    if (!is_slot_resource(vendors, name) || resource_is_measure(vendors, name))
        resource->unit = RESOURCE_MEASURE;
    return is_slot_resource(vendors, name) || is_named_as_gpu(vendors, name);
}

bool gpu_resources_see(struct gpu_resources *resources, struct str key)
{
    struct arena *arena = resources->arena;
    if (resources->seen.len == MOST_SEEN || gpu_resources_find(resources, key))
        return gpu_resources_find(resources, key);
    struct arena scratch = {0};
    struct str spelled = ksm_resource_name(&scratch, key);
    const struct str *known = map_get(&resources->names, spelled);
    struct gpu_resource resource = {.name = known ? *known : likely_name(&scratch, spelled)};
    if (str_equal(spelled, key) && classify(resources, &resource)) {
        if (is_always_card(resources->vendors, resource.name))
            resource.unit = RESOURCE_CARD;
        resource.key = str_copy(arena, key);
        resource.name = str_copy(arena, resource.name);
        struct gpu_resource *kept = ARENA_NEW(arena, struct gpu_resource);
        *kept = resource;
        VEC_PUSH(arena, &resources->seen, kept);
    }
    arena_free(&scratch);
    return gpu_resources_find(resources, key);
}

const struct gpu_resource *gpu_resources_find(const struct gpu_resources *resources, struct str key)
{
    FOR_EACH (const struct gpu_resource *const, resource, resources->seen)
        if (str_equal((*resource)->key, key))
            return *resource;
    return NULL;
}

void gpu_resources_free(struct gpu_resources *resources)
{
    map_free(&resources->names);
}
