#include "scheme/dra/claims.h"

#include "scheme/dra/api.h"

#define CLASS_RESOURCE_PREFIX "deviceclass.resource.kubernetes.io/"

static int compare_pairs(const void *a, const void *b)
{
    int order = str_compare_items(a, b);
    return order ? order
                 : str_compare(((const struct pair *)a)->value, ((const struct pair *)b)->value);
}

const struct dra_class *dra_find_class(const struct dra_claims *claims, struct str name)
{
    return VEC_FIND(claims->classes, &name, str_compare_items);
}

const struct dra_class *dra_class_serving(const struct dra_claims *claims, struct str resource)
{
    const struct pair *served = VEC_FIND(claims->gpu_resources, &resource, str_compare_items);
    if (!served && !str_strip_prefix(&resource, STR(CLASS_RESOURCE_PREFIX)))
        return NULL;
    const struct dra_class *class = dra_find_class(claims, served ? served->value : resource);
    return class && class->is_for_gpus ? class : NULL;
}

dra_selector_list dra_selectors_read(struct arena *arena, const struct doc *selectors)
{
    dra_selector_list list = {0};
    DOC_FOR_EACH (selector, selectors)
        if (list.len < DRA_MAX_ENTRIES)
            VEC_PUSH(arena, &list,
                     dra_selector_parse(arena, doc_text(doc_get(selector, "cel.expression"))));
    return list;
}

/* Drivers name their classes after themselves, which tells enough if classes cannot be read. */
static bool is_drivers_class(const struct dra_claims *claims, struct str name)
{
    return str_matches_any(name, claims->vendors->dra_drivers) ||
           str_matches_any(name, claims->vendors->dra_classes);
}

static bool is_gpu_class(const struct dra_claims *claims, struct str name)
{
    const struct dra_class *class = dra_find_class(claims, name);
    return class ? class->is_for_gpus : is_drivers_class(claims, name);
}

bool dra_is_gpu_resource(const struct dra_claims *claims, struct str name)
{
    return str_strip_prefix(&name, STR(CLASS_RESOURCE_PREFIX))
               ? is_gpu_class(claims, name)
               : dra_class_serving(claims, name) != NULL;
}

/* With no device to try it on, it is enough that a GPU driver is quoted, other than after "!=". */
static bool selects_gpu_driver(struct arena *scratch, const struct dra_claims *claims,
                               struct str expression)
{
    for (const char *quote = "'\""; *quote; quote++) {
        str_list pieces = str_split(scratch, expression, *quote);
        for (size_t i = 1; i < pieces.len; i += 2)
            if (str_matches_any(pieces.items[i], claims->vendors->dra_drivers) &&
                !str_ends_with(str_trim(pieces.items[i - 1]), STR("!=")))
                return true;
    }
    return false;
}

static void read_class(struct arena *arena, struct dra_claims *claims, const struct meta *class)
{
    const struct doc *spec = doc_get(unstructured_body(arena, class), "spec");
    bool is_for_gpus = is_drivers_class(claims, class->name);
    DOC_FOR_EACH (selector, doc_get(spec, "selectors"))
        is_for_gpus |=
            selects_gpu_driver(arena, claims, doc_text(doc_get(selector, "cel.expression")));
    VEC_PUSH(arena, &claims->classes,
             (struct dra_class){class->name, is_for_gpus,
                                dra_selectors_read(arena, doc_get(spec, "selectors"))});
    struct str resource = doc_text(doc_get(spec, "extendedResourceName"));
    if (is_for_gpus && resource.len)
        VEC_PUSH(arena, &claims->gpu_resources, (struct pair){resource, class->name});
}

static bool names_gpu_class(const struct dra_claims *claims, const struct doc *request)
{
    return is_gpu_class(claims, doc_text(doc_get(request, "deviceClassName")));
}

/* v1beta1 has the class in the request itself. */
static bool asks_for_gpus(const struct dra_claims *claims, const struct doc *requests)
{
    DOC_FOR_EACH (request, requests) {
        if (names_gpu_class(claims, request) ||
            names_gpu_class(claims, doc_get(request, "exactly")))
            return true;
        DOC_FOR_EACH (alternative, doc_get(request, "firstAvailable"))
            if (names_gpu_class(claims, alternative))
                return true;
    }
    return false;
}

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

static void read_result(struct arena *arena, const struct dra_claims *claims,
                        struct dra_claim *claim, const struct doc *result,
                        const struct map *devices_by_id)
{
    struct str driver = doc_text(doc_get(result, "driver"));
    if (!str_matches_any(driver, claims->vendors->dra_drivers) ||
        doc_is_true(doc_get(result, "adminAccess")))
        return;
    struct dra_grant *grant = ARENA_NEW(arena, struct dra_grant);
    grant->request = str_copy(arena, doc_text(doc_get(result, "request")));
    grant->device_id = dra_device_id(arena, driver, doc_text(doc_get(result, "pool")),
                                     doc_text(doc_get(result, "device")));
    struct dra_device *device = map_get(devices_by_id, grant->device_id);
    if (device) {
        consume(arena, device, grant, doc_get(result, "consumedCapacity"), driver);
        claim->node = device->card->node;
    }
    claim->is_for_gpus = true;
    /* Those past the ceiling are counted all the same, as held by no pod. */
    if (claim->grants.len < DRA_MAX_ENTRIES)
        VEC_PUSH(arena, &claim->grants, grant);
}

static dra_claim_list read_list(struct arena *arena, object_list objects, const char *requests_path,
                                const struct dra_claims *claims, const struct map *devices_by_id)
{
    dra_claim_list list = {0};
    struct arena scratch = {0};
    for (size_t i = 0; i < objects.len; i++) {
        const struct doc *body = unstructured_body(&scratch, objects.items[i]);
        struct dra_claim claim = {objects.items[i],
                                  .is_allocated = doc_get(body, "status.allocation")};
        claim.is_for_gpus =
            !claim.is_allocated && asks_for_gpus(claims, doc_get(body, requests_path));
        DOC_FOR_EACH (result, doc_get(body, "status.allocation.devices.results"))
            read_result(arena, claims, &claim, result, devices_by_id);
        VEC_PUSH(arena, &list, claim);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return list;
}

struct dra_claims dra_claims_read(const struct scheme_handle *handle,
                                  const struct map *devices_by_id)
{
    struct arena *arena = handle->arena;
    const struct snapshot *snapshot = handle->snapshot;
    struct dra_claims claims = {.vendors = handle->vendors};
    object_list classes = snapshot_objects(arena, snapshot, DRA_CLASS_LIST);
    for (size_t i = 0; i < classes.len; i++)
        read_class(arena, &claims, classes.items[i]);
    VEC_SORT(&claims.classes, str_compare_items);
    VEC_SORT(&claims.gpu_resources, compare_pairs);

    claims.all = read_list(arena, snapshot_objects(arena, snapshot, DRA_CLAIM_LIST),
                           "spec.devices.requests", &claims, devices_by_id);
    claims.templates = read_list(arena, snapshot_objects(arena, snapshot, DRA_TEMPLATE_LIST),
                                 "spec.spec.devices.requests", &claims, devices_by_id);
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
