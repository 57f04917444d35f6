#include "scheme/dra/claims.h"

#include "scheme/dra/api.h"

struct reader {
    struct arena *arena, scratch;
    struct dra_classes *classes;
    const struct map *devices_by_id;
    struct map specs; /* by the body of a claim or a template */
};

/* Of a capacity that the result does not mention, all is taken. */
static void consume(struct arena *arena, struct dra_device *device, struct dra_grant *grant,
                    const struct doc *consumed, struct str driver)
{
    grant->device = device;
    grant->bytes = device->bytes;
    FOR_EACH (struct dra_budget, capacity, device->capacities) {
        const struct doc *share = dra_member(consumed, driver, capacity->name);
        struct amount amount = share ? dra_quantity(share) : capacity->total;
        capacity->used = amount_add(capacity->used, amount);
        VEC_PUSH(arena, &grant->consumed, amount);
        if (str_is(capacity->name, DRA_MEMORY))
            grant->bytes = amount;
    }
    /* A device draws on its counters once, however many share it. */
    if (device->grants.len == 0)
        FOR_EACH (const struct dra_draw, draw, device->draws)
            draw->counter->used = amount_add(draw->counter->used, draw->amount);
    VEC_PUSH(arena, &device->grants, grant);
}

static void read_result(const struct reader *reader, struct dra_claim *claim,
                        const struct doc *result)
{
    struct arena *arena = reader->arena;
    struct str driver = doc_text_at(result, "driver");
    struct str id =
        dra_device_id(arena, driver, doc_text_at(result, "pool"), doc_text_at(result, "device"));
    struct dra_device *device = map_get(reader->devices_by_id, id);
    if (device)
        claim->node = str_or(claim->node, device->reach->node);
    bool is_gpu = str_matches_any(driver, reader->classes->vendors->dra_drivers);
    if (doc_is_true(doc_get(result, "adminAccess")) || (!is_gpu && !device))
        return;

    struct dra_grant *grant = ARENA_NEW(arena, struct dra_grant);
    grant->request = str_copy(arena, doc_text_at(result, "request"));
    grant->device_id = id;
    if (device)
        consume(arena, device, grant, doc_get(result, "consumedCapacity"), driver);
    claim->is_for_gpus |= is_gpu;
    /* Those past the ceiling are counted all the same, as held by no pod. */
    dra_grant_list *grants = is_gpu ? &claim->grants : &claim->other_grants;
    if (grants->len < DRA_MAX_ENTRIES)
        VEC_PUSH(arena, grants, grant);
}

static void read_allocation(const struct reader *reader, struct dra_claim *claim,
                            const struct doc *status)
{
    DOC_FOR_EACH (result, doc_get(status, "allocation.devices.results"))
        read_result(reader, claim, result);
    DOC_FOR_EACH (consumer, doc_get(status, "reservedFor"))
        claim->reserved_count++;
}

/* The claims of a workload's pods are all alike, so each spec is read only once. */
static struct dra_claim read_claim(struct reader *reader, const struct meta *object,
                                   const char *devices_path)
{
    struct str text = ((const struct unstructured *)object)->body;
    struct dra_claim claim = {object, .spec = map_get(&reader->specs, text)};
    const struct doc *body = claim.spec ? NULL : unstructured_body(&reader->scratch, object);
    if (doc_get(body, "status.allocation")) {
        read_allocation(reader, &claim, doc_get(body, "status"));
        return claim;
    }
    if (!claim.spec) {
        struct dra_spec *spec =
            dra_spec_read(reader->arena, reader->classes, doc_get(body, devices_path));
        spec->number = reader->specs.len;
        map_put(&reader->specs, text, spec);
        claim.spec = spec;
    }
    claim.is_for_gpus = claim.spec->is_for_gpus;
    return claim;
}

static dra_claim_list read_list(struct reader *reader, const struct snapshot *snapshot,
                                const char *name, const char *devices_path)
{
    dra_claim_list list = {0};
    object_list objects = snapshot_objects(reader->arena, snapshot, name);
    VEC_RESERVE(reader->arena, &list, objects.len);
    for (size_t i = 0; i < objects.len; i++) {
        VEC_PUT(&list, read_claim(reader, objects.items[i], devices_path));
        arena_reset(&reader->scratch);
    }
    return list;
}

struct dra_claims dra_claims_read(const struct scheme_handle *handle, struct dra_classes *classes,
                                  const struct map *devices_by_id)
{
    struct reader reader = {handle->arena, .classes = classes, .devices_by_id = devices_by_id};
    struct dra_claims claims = {0};
    claims.all = read_list(&reader, handle->snapshot, DRA_CLAIM_LIST, "spec.devices");
    claims.templates = read_list(&reader, handle->snapshot, DRA_TEMPLATE_LIST, "spec.spec.devices");
    map_free(&reader.specs);
    arena_free(&reader.scratch);
    return claims;
}

static int compare_claims(const void *a, const void *b)
{
    return meta_compare(((const struct dra_claim *)a)->meta, ((const struct dra_claim *)b)->meta);
}

const struct dra_claim *dra_find_claim(dra_claim_list claims, struct str namespace, struct str name)
{
    struct dra_claim wanted = {.meta = &(struct meta){.namespace = namespace, .name = name}};
    return VEC_FIND(claims, &wanted, compare_claims);
}
