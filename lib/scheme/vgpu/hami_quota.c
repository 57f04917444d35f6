#include "scheme/vgpu/hami_quota.h"

#include "model/quantity.h"
#include "scheme/vgpu/allocation.h"

static int compare_quotas(const void *a, const void *b)
{
    return str_compare(((const struct hami_quota *)a)->meta->namespace,
                       ((const struct hami_quota *)b)->meta->namespace);
}

struct hami_quota *hami_quota_of(hami_quota_list quotas, struct str namespace)
{
    struct hami_quota wanted = {.meta = &(struct meta){.namespace = namespace}};
    return VEC_FIND(quotas, &wanted, compare_quotas);
}

static struct amount limit_on(struct arena *scratch, const struct doc *hard, struct str resource)
{
    struct str key = str_format(scratch, "limits.%.*s", STR_ARG(resource));
    return ledger_bounded(quantity_parse(doc_text(doc_member(hard, key))));
}

/* A quota is charged what the cards are. */
static void charge_pod(struct arena *scratch, const struct vgpu_config *config,
                       const struct vgpu_kind *nvidia, struct hami_quota *quota,
                       const struct pod *pod)
{
    vgpu_entry_list entries = {0};
    struct str text = vgpu_annotation(&pod->meta, nvidia->allocation_keys).value;
    if (!vgpu_allocation_parse(scratch, text, &entries))
        return;
    vgpu_allocation_attribute(scratch, &entries, pod, &config->resources,
                              hami_sums_init_containers(config));
    vgpu_holding_list holdings = vgpu_allocation_holdings(scratch, entries);
    FOR_EACH (const struct vgpu_holding, holding, holdings)
        quota->left = measures_combine(quota->left, holding->held, amount_sub);
}

hami_quota_list hami_quotas_read(const struct scheme_handle *handle,
                                 const struct vgpu_config *config, const struct vgpu_kind *nvidia)
{
    hami_quota_list quotas = {0};
    struct arena scratch = {0};
    object_list objects = snapshot_objects(handle->arena, handle->snapshot, QUOTA_LIST);
    for (size_t i = 0; i < objects.len; i++) {
        const struct meta *object = objects.items[i];
        const struct doc *hard = doc_get(unstructured_body(&scratch, object), "spec.hard");
        struct measures limits = {
            .mib = amount_mul(limit_on(&scratch, hard, config->resources.memory),
                              amount_of(config->defaults.memory_factor)),
            .cores = limit_on(&scratch, hard, config->resources.cores),
        };
        if ((limits.mib.known || limits.cores.known) && !hami_quota_of(quotas, object->namespace))
            VEC_PUSH(handle->arena, &quotas, (struct hami_quota){object, limits});
        arena_reset(&scratch);
    }

    size_t cursor = 0;
    for (const struct pod *pod;
         quotas.len && (pod = map_next(&handle->snapshot->objects[KIND_POD], &cursor));) {
        struct hami_quota *quota = hami_quota_of(quotas, pod->meta.namespace);
        if (quota)
            charge_pod(&scratch, config, nvidia, quota, pod);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return quotas;
}
