#include "scheme/dra/demand.h"

#include "base/buf.h"
#include "model/quantity.h"
#include "scheme/cards.h"
#include "scheme/dra/api.h"
#include "scheme/dra/uses.h"

/* The API server's ceiling on the requests of a claim. */
#define MAX_REQUESTS 32

struct reader {
    const struct scheme_handle *handle;
    const struct dra_claims *claims;
    struct demand *demand;
    struct dra_demand *own;
    struct buf likeness;
    size_t claim_count;
};

static void leave_unchecked(const struct reader *reader, struct str text)
{
    VEC_PUSH(reader->handle->arena, &reader->demand->not_checked, text);
}

/* The scheduler waits for an object that does not exist, and one out of sight may be anything. */
static void miss(const struct reader *reader, const char *list, const char *kind, struct str name)
{
    struct arena *arena = reader->handle->arena;
    if (dra_list_is_known(reader->handle, list)) {
        reader->own->refusal = str_format(arena, "the %s %.*s does not exist", kind, STR_ARG(name));
        return;
    }
    reader->own->doubt = str_format(arena, "the %s %.*s could not be read", kind, STR_ARG(name));
    leave_unchecked(reader, str_format(arena, "the %s %.*s", kind, STR_ARG(name)));
}

static struct toleration read_toleration(const struct doc *doc)
{
    return (struct toleration){doc_text(doc_get(doc, "key")), doc_text(doc_get(doc, "operator")),
                               doc_text(doc_get(doc, "value")), doc_text(doc_get(doc, "effect"))};
}

/* False if it is for no GPU, or its class is missing. */
static bool read_option(const struct reader *reader, const struct doc *doc,
                        struct dra_option *option)
{
    struct arena *arena = reader->handle->arena;
    struct str name = doc_text(doc_get(doc, "deviceClassName"));
    option->class = dra_find_class(reader->claims, name);
    if (!option->class) {
        miss(reader, DRA_CLASS_LIST, "DeviceClass", name);
        return false;
    }
    if (!option->class->is_for_gpus) {
        leave_unchecked(reader, str_format(arena, "devices of the class %.*s", STR_ARG(name)));
        return false;
    }

    option->selectors = dra_selectors_read(arena, doc_get(doc, "selectors"));
    option->is_admin = doc_is_true(doc_get(doc, "adminAccess"));
    if (!str_is(doc_text(doc_get(doc, "allocationMode")), "All"))
        option->count =
            doc_get(doc, "count") ? MAX(saturated(doc_int(doc_get(doc, "count"))), 1) : 1;
    DOC_FOR_EACH (member, doc_get(doc, "capacity.requests"))
        if (option->capacities.len < DRA_MAX_ENTRIES)
            VEC_PUSH(arena, &option->capacities,
                     (struct dra_wanted){member->key, dra_quantity(member)});
    DOC_FOR_EACH (item, doc_get(doc, "tolerations"))
        if (option->tolerations.len < DRA_MAX_ENTRIES)
            VEC_PUSH(arena, &option->tolerations, read_toleration(item));
    return true;
}

static void add_request(const struct reader *reader, struct dra_request request)
{
    if (reader->own->requests.len < MAX_REQUESTS)
        VEC_PUSH(reader->handle->arena, &reader->own->requests, request);
    else
        reader->own->caveat = STR("the pod has too many requests for all to be evaluated");
}

/* v1beta1 has the fields of "exactly" in the request itself. An alternative that is no GPU may be
 * had anywhere, so it leaves the whole request unchecked. */
static void read_request(const struct reader *reader, const struct doc *doc, bool is_shared)
{
    struct dra_request request = {.claim = reader->claim_count, .is_shared = is_shared};
    const struct doc *exactly = doc_get(doc, "exactly") ? doc_get(doc, "exactly") : doc;
    const struct doc *first = doc_first(doc_get(doc, "firstAvailable"));
    for (const struct doc *item = first ? first : exactly; item; item = first ? item->next : NULL) {
        struct dra_option option = {0};
        if (!read_option(reader, item, &option))
            return;
        if (request.options.len < MAX_REQUESTS)
            VEC_PUSH(reader->handle->arena, &request.options, option);
    }
    add_request(reader, request);
}

static void read_spec(struct reader *reader, const struct meta *object, const char *path,
                      bool is_shared)
{
    const struct doc *devices = doc_get(unstructured_body(reader->handle->arena, object), path);
    buf_add(&reader->likeness, ((const struct unstructured *)object)->body);
    DOC_FOR_EACH (request, doc_get(devices, "requests"))
        read_request(reader, request, is_shared);
    if (doc_first(doc_get(devices, "constraints"))) {
        reader->own->caveat = STR("the constraints between its devices are not evaluated");
        leave_unchecked(reader, STR("the constraints between a claim's devices"));
    }
    reader->claim_count++;
}

/* Replicas follow the first pod that uses a claim, and which node that one gets is not known. */
static void limit_to_one_pod(const struct reader *reader, struct str name)
{
    struct arena *arena = reader->handle->arena;
    reader->demand->quota = str_format(arena, "of its shared claim %.*s", STR_ARG(name));
    reader->demand->quota_pods = amount_of(1);
    leave_unchecked(reader, str_format(arena,
                                       "further replicas, which share the claim %.*s and go "
                                       "where the first goes",
                                       STR_ARG(name)));
}

static void read_use(struct reader *reader, const struct dra_use *use)
{
    const struct dra_claim *claim = use->claim;
    if (!claim) {
        miss(reader, DRA_CLAIM_LIST, "ResourceClaim", use->name);
    } else if (!claim->is_allocated) {
        read_spec(reader, claim->meta, "spec.devices", true);
        if (reader->demand->is_manifest)
            limit_to_one_pod(reader, use->name);
    } else if (claim->node.len) {
        VEC_PUSH(reader->handle->arena, &reader->own->nodes, claim->node);
        buf_add(&reader->likeness, claim->node);
    } else {
        struct str text = str_format(reader->handle->arena, "where the claim %.*s is allocated",
                                     STR_ARG(use->name));
        leave_unchecked(reader, text);
        buf_add(&reader->likeness, text);
    }
}

static void read_claims(struct reader *reader)
{
    const struct pod *pod = reader->demand->pod;
    dra_use_list uses = dra_pod_uses(reader->handle->arena, reader->claims, pod);
    str_list seen = {0};
    FOR_EACH (const struct dra_use, use, uses) {
        if (!str_list_has(seen, use->name))
            read_use(reader, use);
        VEC_PUSH(reader->handle->arena, &seen, use->name);
    }
    str_list templates = dra_pod_templates(reader->handle->arena, pod);
    FOR_EACH (const struct str, name, templates) {
        const struct dra_claim *template =
            dra_find_claim(reader->claims->templates, pod->meta.namespace, *name);
        if (template)
            read_spec(reader, template->meta, "spec.spec.devices", false);
        else
            miss(reader, DRA_TEMPLATE_LIST, "ResourceClaimTemplate", *name);
    }
}

/* The scheduler makes one claim of them, with a request for each limit of each container. */
static void read_limits(const struct reader *reader)
{
    FOR_EACH_CONTAINER (container, reader->demand->pod) {
        FOR_EACH (const struct pair, limit, container->limits) {
            struct dra_request request = {.claim = reader->claim_count};
            struct dra_option option = {.class = dra_class_serving(reader->claims, limit->key),
                                        .count = saturated(quantity_parse(limit->value)),
                                        .resource = limit->key};
            if (option.class && option.count) {
                VEC_PUSH(reader->handle->arena, &request.options, option);
                add_request(reader, request);
            }
        }
    }
}

static struct str describe_option(struct arena *arena, const struct dra_option *option)
{
    struct str size = {0};
    FOR_EACH (const struct dra_wanted, wanted, option->capacities)
        if (str_matches(wanted->name, "*" DRA_MEMORY) && mib_of_bytes(wanted->amount).known)
            size =
                str_format(arena, " with %s", format_size(arena, mib_of_bytes(wanted->amount)).ptr);
    return str_format(arena, "%s of the class %.*s%.*s",
                      option->count ? format_count(arena, (size_t)option->count, "device").ptr
                                    : "all of a node's devices",
                      STR_ARG(option->class->name), STR_ARG(size));
}

/* Only for the plainest of requests. */
static struct str brief_of(struct arena *arena, const struct dra_demand *own)
{
    if (own->nodes.len || own->requests.len != 1 || own->requests.items[0].options.len != 1)
        return (struct str){0};
    const struct dra_option *option = own->requests.items[0].options.items;
    FOR_EACH (const struct dra_wanted, wanted, option->capacities)
        if (option->count == 1 && str_matches(wanted->name, "*" DRA_MEMORY) &&
            mib_of_bytes(wanted->amount).known)
            return format_short_size(arena, mib_of_bytes(wanted->amount).value);
    return option->count ? format_count(arena, (size_t)option->count, "device")
                         : STR("all devices");
}

static struct str describe(struct arena *arena, const struct dra_demand *own)
{
    str_list requests = {0};
    FOR_EACH (const struct dra_request, request, own->requests) {
        str_list options = {0};
        FOR_EACH (const struct dra_option, option, request->options)
            VEC_PUSH(arena, &options, describe_option(arena, option));
        VEC_PUSH(arena, &requests, str_join(arena, options, " or "));
    }
    if (own->nodes.len)
        VEC_PUSH(arena, &requests, STR("the devices that its claim holds"));
    return str_join(arena, requests, " and ");
}

void dra_demand_read(const struct scheme_handle *handle, struct demand *demand)
{
    const struct dra_state *state = handle->state;
    struct reader reader = {handle, &state->claims, demand,
                            .own = ARENA_NEW(handle->arena, struct dra_demand)};
    read_claims(&reader);
    if (demand->pod->extended_claim_name.len == 0)
        read_limits(&reader);
    if (reader.own->requests.len)
        leave_unchecked(&reader, STR(DRA_NOT_CHECKED));
    buf_add(&reader.likeness, str_or(reader.own->refusal, reader.own->doubt));
    demand->own = reader.own;
    demand->likeness = buf_finish(&reader.likeness, handle->arena);
    demand->text = describe(handle->arena, reader.own);
    demand->brief = brief_of(handle->arena, reader.own);
}
