#include "scheme/hami_quota.h"

#include "codec/json.h"
#include "model/quantity.h"
#include "scheme/vgpu_allocation.h"
#include "scheme/vgpu_vendor.h"

#include <stdlib.h>

static int compare_quotas(const void *a, const void *b)
{
    return str_compare(((const struct hami_quota *)a)->meta->namespace,
                       ((const struct hami_quota *)b)->meta->namespace);
}

static struct hami_quota *find(hami_quota_list quotas, struct str namespace)
{
    struct hami_quota wanted = {.meta = &(struct meta){.namespace = namespace}};
    return quotas.len ? bsearch(&wanted, quotas.items, quotas.len, sizeof wanted, compare_quotas)
                      : NULL;
}

const struct hami_quota *hami_quota_of(hami_quota_list quotas, struct str namespace)
{
    return find(quotas, namespace);
}

static struct amount limit_on(struct arena *scratch, const struct doc *hard, struct str resource)
{
    struct str key = str_format(scratch, "limits.%.*s", STR_ARG(resource));
    return ledger_bounded(quantity_parse(doc_text(doc_member(hard, key))));
}

static void charge_pod(struct arena *scratch, struct hami_quota *quota, const struct pod *pod)
{
    vgpu_entry_list entries = {0};
    struct str text = vgpu_annotation(&pod->meta, hami_vendors[0].allocation_keys).value;
    if (!vgpu_allocation_parse(scratch, text, &entries))
        return;
    FOR_EACH (const struct vgpu_entry, entry, entries) {
        quota->left.mib = amount_sub(quota->left.mib, amount_of(entry->memory));
        quota->left.cores = amount_sub(quota->left.cores, amount_of(entry->cores));
    }
}

hami_quota_list hami_quotas_read(const struct books *books, const struct vgpu_config *config)
{
    hami_quota_list quotas = {0};
    struct arena scratch = {0};
    object_list objects = snapshot_side_list(books->arena, books->snapshot, QUOTA_LIST);
    for (size_t i = 0; i < objects.len; i++) {
        const struct side_object *object = (const struct side_object *)objects.items[i];
        const struct doc *hard = doc_get(json_try_parse(&scratch, object->body), "spec.hard");
        struct measures limits = {
            .mib = amount_mul(limit_on(&scratch, hard, config->resources.memory),
                              amount_of(config->defaults.memory_factor)),
            .cores = limit_on(&scratch, hard, config->resources.cores),
        };
        if ((limits.mib.known || limits.cores.known) && !find(quotas, object->meta.namespace))
            VEC_PUSH(books->arena, &quotas, (struct hami_quota){&object->meta, limits});
        arena_reset(&scratch);
    }

    size_t cursor = 0;
    for (const struct pod *pod;
         quotas.len && (pod = map_next(&books->snapshot->objects[KIND_POD], &cursor));) {
        struct hami_quota *quota = find(quotas, pod->meta.namespace);
        if (quota)
            charge_pod(&scratch, quota, pod);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return quotas;
}
