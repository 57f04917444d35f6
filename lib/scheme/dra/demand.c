#include "scheme/dra/demand.h"

#include "base/buf.h"
#include "model/decode_doc.h"
#include "model/quantity.h"
#include "scheme/cards.h"
#include "scheme/dra/api.h"
#include "scheme/dra/quota.h"
#include "scheme/dra/uses.h"

/* Far more than any pod has. It bounds the depth of the search. */
#define MAX_POD_REQUESTS 64

struct reader {
    const struct scheme_handle *handle;
    const struct dra_state *state;
    struct demand *demand;
    struct dra_demand *own;
    struct buf likeness;
    size_t claim_count;
    str_list seen; /* the names of claims */
};

static void cast_doubt(const struct reader *reader, struct str subject, const char *predicate)
{
    struct arena *arena = reader->handle->arena;
    reader->own->doubt = str_format(arena, "%.*s %s", STR_ARG(subject), predicate);
    VEC_PUSH(arena, &reader->demand->not_checked, subject);
}

/* The scheduler waits for an object that does not exist, and one out of sight may be anything. */
static void miss(const struct reader *reader, const char *list, const char *kind, struct str name)
{
    struct arena *arena = reader->handle->arena;
    struct str subject = str_format(arena, "the %s %.*s", kind, STR_ARG(name));
    if (dra_list_is_known(reader->handle, list))
        reader->demand->refusal = str_format(arena, "%s does not exist", subject.ptr);
    else
        cast_doubt(reader, subject, "could not be read");
}

static void add_request(const struct reader *reader, struct dra_request request)
{
    request.claim_number = reader->claim_count;
    if (reader->own->requests.len < MAX_POD_REQUESTS)
        VEC_PUSH(reader->handle->arena, &reader->own->requests, request);
    else
        reader->own->doubt = STR("the pod has too many requests for all to be evaluated");
}

/* A snapshot of format 1 has the slices of GPUs alone. */
static void doubt_unseen_devices(const struct reader *reader, dra_option_list options)
{
    FOR_EACH (const struct dra_option, option, options)
        if (!option->class->is_for_gpus && reader->handle->snapshot->format_version == 1)
            cast_doubt(reader,
                       str_format(reader->handle->arena, "the devices of the class %.*s",
                                  STR_ARG(option->class->name)),
                       "are not in the snapshot");
}

/* The claim is NULL for a template. */
static void read_spec(struct reader *reader, const struct dra_spec *spec,
                      const struct dra_claim *claim)
{
    bool is_shared = claim && (reader->demand->is_manifest || claim->pod_count > 1);
    buf_format(&reader->likeness, "spec %zu %.*s;", spec->number,
               STR_ARG(is_shared ? claim->meta->key : STR("")));
    reader->demand->ties_replicas |= is_shared;
    if (spec->missing_class.len) {
        miss(reader, DRA_CLASS_LIST, "DeviceClass", spec->missing_class);
    } else if (spec->is_unclear) {
        cast_doubt(reader, STR("a request or a constraint of the pod's claim"),
                   "is not understood");
    } else {
        FOR_EACH (const dra_option_list, options, spec->requests) {
            doubt_unseen_devices(reader, *options);
            add_request(reader,
                        (struct dra_request){*options, .claim = claim, .is_shared = is_shared});
        }
        if (!claim)
            dra_quota_add(reader->handle->arena, &reader->demand->quota_usage, spec);
    }
    reader->claim_count++;
}

static bool is_reserved_for(const struct doc *status, const struct pod *pod)
{
    DOC_FOR_EACH (consumer, doc_get(status, "reservedFor"))
        if (str_equal(doc_text_at(consumer, "name"), pod->meta.name))
            return true;
    return false;
}

static void read_allocated(struct reader *reader, const struct dra_claim *claim)
{
    struct arena *arena = reader->handle->arena;
    const struct pod *pod = reader->demand->pod;
    const struct doc *status = doc_get(unstructured_body(arena, claim->meta), "status");
    bool is_user =
        !reader->demand->is_manifest && (pod->node_name.len || is_reserved_for(status, pod));
    struct dra_tie tie = {claim, .other_users = dra_claim_users(claim) - is_user};
    if (!decode_part(arena, &node_selector_schema, doc_get(status, "allocation.nodeSelector"),
                     &tie.nodes) ||
        (claim->node.len == 0 && reader->handle->snapshot->format_version == 1))
        cast_doubt(
            reader,
            str_format(arena, "where the claim %.*s is allocated", STR_ARG(claim->meta->name)),
            "is not known");
    VEC_PUSH(arena, &reader->own->ties, tie);
    reader->demand->shared_limits += claim->node.len == 0; /* that on its pods */
    buf_format(&reader->likeness, "claim %d %.*s;", is_user, STR_ARG(claim->meta->key));
}

static void read_claim(struct reader *reader, struct str name)
{
    const struct pod *pod = reader->demand->pod;
    if (str_list_has(reader->seen, name))
        return;
    VEC_PUSH(reader->handle->arena, &reader->seen, name);
    const struct dra_claim *claim =
        dra_find_claim(reader->state->claims.all, pod->meta.namespace, name);
    if (!claim)
        miss(reader, DRA_CLAIM_LIST, "ResourceClaim", name);
    else if (claim->meta->deleted_at && pod->node_name.len == 0)
        reader->demand->refusal = str_format(
            reader->handle->arena, "the ResourceClaim %.*s is being deleted", STR_ARG(name));
    else if (claim->spec)
        read_spec(reader, claim->spec, claim);
    else
        read_allocated(reader, claim);
}

static void read_template(struct reader *reader, struct str name)
{
    const struct dra_claim *template =
        dra_find_claim(reader->state->claims.templates, reader->demand->pod->meta.namespace, name);
    if (template && template->spec)
        read_spec(reader, template->spec, NULL);
    else
        miss(reader, DRA_TEMPLATE_LIST, "ResourceClaimTemplate", name);
}

/* A pod that is to be created anew gets new claims from its templates. */
static void read_claims(struct reader *reader, const struct pod *pod)
{
    for (size_t i = 0; i < MIN(pod->claims.len, DRA_MAX_ENTRIES); i++) {
        const struct pod_claim *entry = &pod->claims.items[i];
        const struct pod_claim *status = dra_claim_status(pod, entry->name);
        if (status && entry->claim_name.len == 0 && !reader->demand->is_manifest)
            entry = status;
        if (entry->claim_name.len)
            read_claim(reader, entry->claim_name);
        else if (entry->template_name.len)
            read_template(reader, entry->template_name);
    }
}

/* The scheduler makes one claim of them, with a request for each limit of each container. */
static void read_limits(const struct reader *reader, const struct pod *pod)
{
    FOR_EACH_CONTAINER (container, pod) {
        FOR_EACH (const struct pair, limit, container->limits) {
            struct dra_option option = {
                .class = dra_class_serving(&reader->state->classes, limit->key),
                .count = saturated(quantity_parse(limit->value)),
                .resource = limit->key,
            };
            if (!option.class || option.count == 0)
                continue;
            struct dra_request request = {0};
            option.survey = option.class->survey;
            VEC_PUSH(reader->handle->arena, &request.options, option);
            add_request(reader, request);
        }
    }
}

static bool holds_a_card(const struct dra_claim *claim)
{
    FOR_EACH (const struct dra_grant *const, grant, claim->grants)
        if (!(*grant)->device || (*grant)->device->card)
            return true;
    return false;
}

static bool holds_shared(dra_grant_list grants)
{
    FOR_EACH (const struct dra_grant *const, grant, grants)
        if ((*grant)->device && dra_pool_is_shared((*grant)->device->pool))
            return true;
    return false;
}

/* Sets what depends on the devices of the whole cluster. */
static void survey(const struct reader *reader)
{
    struct dra_demand *own = reader->own;
    bool needs_card = false;
    FOR_EACH (const struct dra_request, request, own->requests) {
        bool has_other_way = false, competes = false;
        FOR_EACH (const struct dra_option, option, request->options) {
            const struct dra_survey *seen = dra_survey(reader->handle, option);
            competes |= seen->sees_shared_pools;
            has_other_way |= seen->sees_roaming_devices || !option->class->is_for_gpus;
            dra_add_faults(reader->handle, reader->demand->pod, option, &own->faults);
        }
        needs_card |= !has_other_way;
        own->sees_shared_pools |= competes;
        reader->demand->shared_limits += competes;
    }
    FOR_EACH (const struct dra_tie, tie, own->ties) {
        needs_card |= holds_a_card(tie->claim);
        own->sees_shared_pools |=
            holds_shared(tie->claim->grants) || holds_shared(tie->claim->other_grants);
    }
    if (own->faults.len)
        reader->demand->fault = own->faults.items[0].text;
    reader->demand->needs_no_card =
        !needs_card && reader->demand->refusal.len == 0 && own->doubt.len == 0;
}

static bool has_gpu_tie(const struct dra_demand *own)
{
    FOR_EACH (const struct dra_tie, tie, own->ties)
        if (tie->claim->is_for_gpus)
            return true;
    return false;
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
    if (has_gpu_tie(own) || own->requests.len != 1 || own->requests.items[0].options.len != 1)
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
    if (has_gpu_tie(own))
        VEC_PUSH(arena, &requests, STR("the devices that its claim holds"));
    return str_join(arena, requests, " and ");
}

static struct reader open_reader(const struct scheme_handle *handle, struct demand *demand)
{
    struct dra_demand *own = ARENA_NEW(handle->arena, struct dra_demand);
    demand->own = own;
    return (struct reader){handle, handle->state, demand, .own = own};
}

void dra_demand_read(const struct scheme_handle *handle, struct demand *demand)
{
    struct reader reader = open_reader(handle, demand);
    const struct pod *pod = demand->pod;
    read_claims(&reader, pod);
    if (pod->extended_claim_name.len && !demand->is_manifest)
        read_claim(&reader, pod->extended_claim_name);
    else
        read_limits(&reader, pod);
    if (handle->is_for_placement)
        survey(&reader);

    FOR_EACH (const struct dra_fault, fault, reader.own->faults)
        buf_add(&reader.likeness, fault->text);
    buf_add(&reader.likeness, str_or(demand->refusal, reader.own->doubt));
    demand->likeness = buf_finish(&reader.likeness, handle->arena);
    demand->text = describe(handle->arena, reader.own);
    demand->brief = brief_of(handle->arena, reader.own);
}

const struct demand *dra_demand_of(const struct scheme_handle *handle, struct dra_option option)
{
    struct demand *demand = ARENA_NEW(handle->arena, struct demand);
    *demand = (struct demand){handle, ARENA_NEW(handle->arena, struct pod), .is_manifest = true};
    struct reader reader = open_reader(handle, demand);
    reader.own->is_draft = true;
    dra_option_list options = {0};
    option.survey = option.class->survey;
    VEC_PUSH(handle->arena, &options, option);
    read_spec(&reader, &(struct dra_spec){.requests = {&options, 1}}, NULL);
    survey(&reader);
    buf_free(&reader.likeness); /* it tells nothing of an option that no spec has */
    return demand;
}
