#include "scheme/notices.h"

#include "model/gaps.h"
#include "scheme/gpu_labels.h"

#include <inttypes.h>

void notice_cluster(const struct scheme_handle *handle, enum notice_code code, const char *format,
                    ...)
{
    va_list args;
    va_start(args, format);
    struct str message = str_vformat(handle->arena, format, args);
    va_end(args);
    VEC_PUSH(handle->arena, &handle->ledger->notices,
             (struct notice){code, handle->snapshot->context, .message = message});
}

static void notice_unread_nodes(const struct scheme_handle *handle, struct list_status nodes)
{
    if (nodes.state == LIST_UNREAD)
        notice_cluster(handle, NOTICE_UNREAD,
                       "the input holds no nodes, so they are known only from their pods, "
                       "and free memory is unknown");
    else if (nodes.state == LIST_FORBIDDEN)
        notice_cluster(handle, NOTICE_PARTIAL,
                       "you lack the right to list nodes, so they are known "
                       "only from their pods, and free memory is unknown");
    else if (nodes.state != LIST_READ)
        notice_cluster(handle, NOTICE_PARTIAL, "nodes are missing: %.*s", STR_ARG(nodes.reason));
}

static void notice_unread_pods(const struct scheme_handle *handle, struct list_status pods)
{
    if (pods.state == LIST_UNREAD)
        notice_cluster(
            handle, NOTICE_UNREAD,
            "the input holds no pods, so what is allocated and what is free are unknown");
    else if (pods.state == LIST_FORBIDDEN)
        notice_cluster(handle, NOTICE_PARTIAL,
                       "you lack the right to list pods, so what is allocated and what is free are "
                       "unknown; name a namespace of yours with -n");
    else if (pods.state == LIST_FILTERED)
        notice_cluster(handle, NOTICE_PARTIAL,
                       "other people's pods seem to be hidden from you, since no node shows a "
                       "DaemonSet's or a static pod; only those in sight are counted, and free "
                       "memory is unknown");
    else if (pods.namespace.len)
        notice_cluster(handle, NOTICE_PARTIAL,
                       "you lack the right to list pods in all namespaces, so only "
                       "those in \"%.*s\" are counted, and free memory is unknown",
                       STR_ARG(pods.namespace));
    else if (pods.state != LIST_READ)
        notice_cluster(handle, NOTICE_PARTIAL, "pods are missing: %.*s", STR_ARG(pods.reason));
}

void notice_unread_lists(const struct scheme_handle *handle)
{
    const struct snapshot *snapshot = handle->snapshot;
    struct list_status nodes = snapshot_list(snapshot, NODE_LIST);
    struct list_status pods = snapshot_list(snapshot, POD_LIST);
    handle->ledger->is_partial |= list_is_cut_short(nodes) || list_is_cut_short(pods) ||
                                  snapshot->failure.len || snapshot->is_stale;

    if (snapshot->failure.len) {
        notice_cluster(handle, NOTICE_PARTIAL, "this cluster is missing: %.*s",
                       STR_ARG(snapshot->failure));
    } else if (nodes.state == LIST_UNREAD && pods.state == LIST_UNREAD) {
        notice_cluster(handle, NOTICE_UNREAD, "the input holds no nodes and no pods");
    } else {
        notice_unread_nodes(handle, nodes);
        notice_unread_pods(handle, pods);
    }
    if (snapshot->is_stale)
        notice_cluster(handle, NOTICE_PARTIAL,
                       "this cluster is no longer heard from, so its figures are old, and free "
                       "memory is unknown");
    FOR_EACH (const struct str, warning, snapshot->warnings)
        notice_cluster(handle, NOTICE_UNREAD, "%.*s", STR_ARG(*warning));
}

static bool is_missing(const struct snapshot *snapshot, const struct api_resource *list)
{
    return !list->is_for_rules && list_is_cut_short(snapshot_list(snapshot, list->name));
}

bool essential_list_is_missing(const struct scheme_handle *handle, const struct scheme *scheme)
{
    FOR_EACH (const struct api_resource, list, scheme->needs.api_resources)
        if (list->is_essential && is_missing(handle->snapshot, list))
            return true;
    return false;
}

const struct api_resource *missing_discovery(const struct scheme_handle *handle)
{
    FOR_EACH (const struct needs, needs, handle->read_set->needs)
        FOR_EACH (const struct api_resource, list, needs->api_resources)
            if (list->node_path && is_missing(handle->snapshot, list))
                return list;
    return NULL;
}

static bool is_needed(const struct ledger *ledger, const struct scheme *scheme,
                      const struct api_resource *list)
{
    FOR_EACH (const struct gpu_node, node, ledger->nodes)
        if (node->scheme ? str_is(str_from(node->scheme), scheme->name) : list->node_path != NULL)
            return true;
    return false;
}

typedef VEC(struct api_resource) api_resources;

static bool is_forbidden(const struct scheme_handle *handle, const struct api_resource *list)
{
    return snapshot_list(handle->snapshot, list->name).state == LIST_FORBIDDEN;
}

/* Lists that lack the same right become one, so that the user is told of it once. */
static void add_missing(const struct scheme_handle *handle, api_resources *missing,
                        const struct api_resource *list)
{
    FOR_EACH (struct api_resource, other, *missing) {
        if (!str_is(str_from(other->resource), list->resource) || !is_forbidden(handle, other) ||
            !is_forbidden(handle, list))
            continue;
        if (!str_equal(str_from(other->namespace), str_from(list->namespace)))
            other->namespace = NULL;
        other->is_essential |= list->is_essential;
        other->without = str_format(handle->arena, "%s; %s", other->without, list->without).ptr;
        return;
    }
    VEC_PUSH(handle->arena, missing, *list);
}

static void notice_unread_api_resource(const struct scheme_handle *handle,
                                       const struct api_resource *list)
{
    struct list_status status = snapshot_list(handle->snapshot, list->name);
    enum notice_code code = list->is_essential ? NOTICE_PARTIAL : NOTICE_UNREAD;
    const char *what =
        list->namespace ? str_format(handle->arena, "%s in %s", list->resource, list->namespace).ptr
                        : list->resource;
    handle->ledger->is_partial |= list->is_essential;
    notice_cluster(handle, code, "%s", gap_of_list(handle->arena, status, what, list->without).ptr);
}

void notice_unread_api_resources(const struct scheme_handle *handle,
                                 const struct scheme *const *schemes)
{
    api_resources missing = {0};
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++)
        FOR_EACH (const struct api_resource, list, (*scheme)->needs.api_resources)
            if (is_missing(handle->snapshot, list) && is_needed(handle->ledger, *scheme, list))
                add_missing(handle, &missing, list);
    FOR_EACH (const struct api_resource, list, missing)
        notice_unread_api_resource(handle, list);
}

bool notice_defect(const struct scheme_handle *handle, const struct gpu_node *node,
                   const struct pod *pod, struct str defect)
{
    if (defect.len)
        ledger_notice(handle->ledger, NOTICE_UNREADABLE_OBJECT, node, pod,
                      "its field \"%.*s\" is missing or malformed", STR_ARG(defect));
    return defect.len;
}

bool notice_defects(const struct scheme_handle *handle, const struct gpu_node *node)
{
    bool has_defect = node->node && notice_defect(handle, node, NULL, node->node->meta.defect);
    for (size_t i = 0; i < node->pods.len; i++) {
        const struct pod *pod = node->pods.items[i];
        has_defect |= notice_defect(handle, node, pod, pod->meta.defect);
    }
    return has_defect;
}

static struct amount leaving_mib(share_list shares)
{
    struct amount leaving = amount_of(0);
    FOR_EACH (const struct share, share, shares)
        if (pod_is_terminating(share->pod))
            leaving = amount_add(leaving, amount_of(share->counted.mib.value));
    return leaving;
}

static void notice_overfull(const struct scheme_handle *handle, const struct gpu_node *node,
                            const char *subject, struct amount total, struct amount allocated,
                            struct amount leaving)
{
    struct arena *arena = handle->arena;
    const char *reason = "";
    if (leaving.value)
        reason =
            str_format(arena, ", %s of it to terminating pods", format_size(arena, leaving).ptr)
                .ptr;
    bool will_pass = leaving.known && !amount_exceeds(amount_sub(allocated, leaving), total);
    ledger_notice(handle->ledger, will_pass ? NOTICE_OVERLAP : NOTICE_OVERCOMMITTED, node, NULL,
                  "%s is overfull: it has %s, and %s are allocated%s", subject,
                  format_size(arena, total).ptr, format_size(arena, allocated).ptr, reason);
}

void notice_card_states(const struct scheme_handle *handle, const struct gpu_node *node)
{
    int64_t unidentified = node->unhealthy_count.value;
    bool has_overfull_card = false;
    struct amount leaving = leaving_mib(node->unplaced);
    FOR_EACH (const struct gpu, gpu, node->gpus) {
        leaving = amount_add(leaving, leaving_mib(gpu->shares));
        if (gpu->health == HEALTH_BAD) {
            unidentified--;
            ledger_notice(handle->ledger, NOTICE_GPU_UNHEALTHY, node, NULL,
                          "GPU %" PRId64 " is unhealthy, and takes no new pods", gpu->index);
        }
        if (amount_exceeds(gpu->allocated.mib, gpu->total.mib)) {
            has_overfull_card = true;
            notice_overfull(handle, node, str_format(handle->arena, "GPU %" PRId64, gpu->index).ptr,
                            gpu->total.mib, gpu->allocated.mib, leaving_mib(gpu->shares));
        }
    }
    if (unidentified > 0)
        ledger_notice(handle->ledger, NOTICE_GPU_UNHEALTHY, node, NULL,
                      "%" PRId64 " of its %" PRId64
                      " GPUs %s unhealthy; the API does not say which",
                      unidentified, node->gpu_count.value, unidentified == 1 ? "is" : "are");
    if (!has_overfull_card && amount_exceeds(node->allocated.mib, node->total.mib))
        notice_overfull(handle, node, "it", node->total.mib, node->allocated.mib, leaving);
}

void notice_missing_cards(const struct scheme_handle *handle, const struct gpu_node *node)
{
    if (node->gpus_are_down)
        return;
    FOR_EACH (const struct slot_pool, pool, node->pools) {
        if (!amount_exceeds(pool->labelled, pool->total))
            continue;
        ledger_notice(handle->ledger, NOTICE_COUNT_MISMATCH, node, NULL,
                      "its labels promise %" PRId64 " of %.*s, and it has only %" PRId64,
                      pool->labelled.value, STR_ARG(pool->resource), pool->total.value);
        return;
    }
    struct amount provided = provided_cards(node).count;
    if (amount_exceeds(provided, node->gpu_count))
        ledger_notice(handle->ledger, NOTICE_COUNT_MISMATCH, node, NULL,
                      "its labels count %" PRId64 " GPUs, and it offers only %" PRId64,
                      provided.value, node->gpu_count.value);
}

void notice_no_offer(const struct scheme_handle *handle, const struct gpu_node *node)
{
    ledger_notice(handle->ledger, NOTICE_NO_CAPACITY, node, NULL,
                  "it has cards for %s, and its device plugin offers none of them", node->scheme);
}

void notice_ignored_annotation(const struct scheme_handle *handle, const struct gpu_node *node,
                               const struct pod *pod, const char *key)
{
    ledger_notice(handle->ledger, NOTICE_UNREADABLE_ANNOTATION, node, pod,
                  "its annotation %s is unreadable, and was ignored", key);
}

void notice_uncounted_limit(const struct scheme_handle *handle, const struct gpu_node *node,
                            const struct pod *pod, const char *resource)
{
    ledger_notice(handle->ledger, NOTICE_SUSPICIOUS_REQUEST, node, pod,
                  "its %s limit is malformed or out of range, and was not counted", resource);
}
