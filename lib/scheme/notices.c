#include "scheme/notices.h"

#include <inttypes.h>

void notice_cluster(const struct books *books, enum notice_code code, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str message = str_vformat(books->arena, format, args);
    va_end(args);
    VEC_PUSH(books->arena, &books->ledger->notices,
             (struct notice){code, books->snapshot->context, .message = message});
}

static void notice_unread_nodes(const struct books *books, struct list_status nodes)
{
    if (nodes.state == LIST_UNREAD)
        notice_cluster(books, NOTICE_UNREAD,
                       "the input holds no nodes, so they are known only from their pods, "
                       "and free memory is unknown");
    else if (nodes.state == LIST_FORBIDDEN)
        notice_cluster(books, NOTICE_UNREAD,
                       "partial report: you lack the right to list nodes, so they are known "
                       "only from their pods, and free memory is unknown");
    else if (nodes.state != LIST_READ)
        notice_cluster(books, NOTICE_UNREAD, "partial report: nodes are missing: %.*s",
                       STR_ARG(nodes.reason));
}

static void notice_unread_pods(const struct books *books, struct list_status pods)
{
    struct str namespace = books->snapshot->pod_namespace;
    if (pods.state == LIST_UNREAD)
        notice_cluster(books, NOTICE_UNREAD,
                       "the input holds no pods, so nothing shows as allocated, and free "
                       "memory is unknown");
    else if (pods.state == LIST_FORBIDDEN)
        notice_cluster(books, NOTICE_UNREAD,
                       "partial report: you lack the right to list pods, so nothing shows "
                       "as allocated, and free memory is unknown; name a namespace of yours "
                       "with -n");
    else if (namespace.len)
        notice_cluster(books, NOTICE_UNREAD,
                       "partial report: you lack the right to list pods in all namespaces, so only "
                       "those in \"%.*s\" are counted, and free memory is unknown",
                       STR_ARG(namespace));
    else if (pods.state != LIST_READ)
        notice_cluster(books, NOTICE_UNREAD, "partial report: pods are missing: %.*s",
                       STR_ARG(pods.reason));
}

static bool is_cut_short(struct list_status list)
{
    return list.state == LIST_PARTIAL || list.state == LIST_FORBIDDEN || list.state == LIST_FAILED;
}

void notice_unread_lists(const struct books *books)
{
    const struct snapshot *snapshot = books->snapshot;
    struct list_status nodes = snapshot_list(snapshot, NODE_LIST);
    struct list_status pods = snapshot_list(snapshot, POD_LIST);
    books->ledger->is_partial |= is_cut_short(nodes) || is_cut_short(pods) || snapshot->failure.len;

    if (snapshot->failure.len) {
        notice_cluster(books, NOTICE_UNREAD, "partial report: this cluster is missing: %.*s",
                       STR_ARG(snapshot->failure));
    } else if (nodes.state == LIST_UNREAD && pods.state == LIST_UNREAD) {
        notice_cluster(books, NOTICE_UNREAD, "the input holds no nodes and no pods");
    } else {
        notice_unread_nodes(books, nodes);
        notice_unread_pods(books, pods);
    }
    FOR_EACH (const struct str, warning, snapshot->warnings)
        notice_cluster(books, NOTICE_UNREAD, "%.*s", STR_ARG(*warning));
}

static bool is_missing(const struct snapshot *snapshot, const struct side_list *list)
{
    return is_cut_short(snapshot_list(snapshot, list->name));
}

bool sides_are_missing(const struct books *books, const struct scheme *scheme)
{
    FOR_EACH (const struct side_list, list, scheme->needs.sides)
        if (list->is_essential && is_missing(books->snapshot, list))
            return true;
    return false;
}

const struct side_list *missing_discovery(const struct snapshot *snapshot)
{
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++)
        FOR_EACH (const struct side_list, list, (*scheme)->needs.sides)
            if (list->node_path && is_missing(snapshot, list))
                return list;
    return NULL;
}

static bool is_needed(const struct ledger *ledger, size_t first_node, const struct scheme *scheme,
                      const struct side_list *list)
{
    for (size_t i = first_node; i < ledger->nodes.len; i++) {
        const char *name = ledger->nodes.items[i].scheme;
        if (name ? str_is(str_from(name), scheme->name) : list->node_path != NULL)
            return true;
    }
    return false;
}

typedef VEC(struct side_list) side_lists;

static bool is_forbidden(const struct books *books, const struct side_list *list)
{
    return snapshot_list(books->snapshot, list->name).state == LIST_FORBIDDEN;
}

/* Lists that lack the same right become one, so that the user is told of it once. */
static void add_missing(const struct books *books, side_lists *missing,
                        const struct side_list *list)
{
    FOR_EACH (struct side_list, other, *missing) {
        if (!str_is(str_from(other->resource), list->resource) || !is_forbidden(books, other) ||
            !is_forbidden(books, list))
            continue;
        if (!str_equal(str_from(other->namespace), str_from(list->namespace)))
            other->namespace = NULL;
        other->is_essential |= list->is_essential;
        other->without = str_format(books->arena, "%s; %s", other->without, list->without).ptr;
        return;
    }
    VEC_PUSH(books->arena, missing, *list);
}

static void notice_unread_side(const struct books *books, const struct side_list *list)
{
    struct list_status status = snapshot_list(books->snapshot, list->name);
    const char *lead = list->is_essential ? "partial report: " : "";
    const char *what =
        list->namespace ? str_format(books->arena, "%s in %s", list->resource, list->namespace).ptr
                        : list->resource;
    books->ledger->is_partial |= list->is_essential;
    if (status.state == LIST_FORBIDDEN)
        notice_cluster(books, NOTICE_UNREAD, "%syou lack the right to list %s, so %s", lead, what,
                       list->without);
    else
        notice_cluster(books, NOTICE_UNREAD, "%s%s could not be listed, so %s: %.*s", lead, what,
                       list->without, STR_ARG(status.reason));
}

void notice_unread_sides(const struct books *books, size_t first_node)
{
    side_lists missing = {0};
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++)
        FOR_EACH (const struct side_list, list, (*scheme)->needs.sides)
            if (is_missing(books->snapshot, list) &&
                is_needed(books->ledger, first_node, *scheme, list))
                add_missing(books, &missing, list);
    FOR_EACH (const struct side_list, list, missing)
        notice_unread_side(books, list);
}

static bool notice_defect(const struct books *books, const struct gpu_node *node,
                          const struct pod *pod, struct str defect)
{
    if (defect.len)
        ledger_notice(books->ledger, NOTICE_UNREADABLE_OBJECT, node, pod,
                      "its field \"%.*s\" is missing or malformed", STR_ARG(defect));
    return defect.len;
}

void notice_unbound_defect(const struct books *books, const struct pod *pod)
{
    struct gpu_node nowhere = {.context = books->snapshot->context};
    notice_defect(books, &nowhere, pod, pod->meta.defect);
}

bool notice_defects(const struct books *books, const struct gpu_node *node)
{
    bool has_defect = node->node && notice_defect(books, node, NULL, node->node->meta.defect);
    for (size_t i = 0; i < node->pods.len; i++) {
        const struct pod *pod = node->pods.items[i];
        has_defect |= notice_defect(books, node, pod, pod->meta.defect);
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

static void notice_overfull(const struct books *books, const struct gpu_node *node,
                            const char *subject, struct amount total, struct amount allocated,
                            struct amount leaving)
{
    struct arena *arena = books->arena;
    const char *reason = "";
    if (leaving.value)
        reason =
            str_format(arena, ", %s of it to terminating pods", format_size(arena, leaving).ptr)
                .ptr;
    bool will_pass = leaving.known && !amount_exceeds(amount_sub(allocated, leaving), total);
    ledger_notice(books->ledger, will_pass ? NOTICE_OVERLAP : NOTICE_OVERCOMMITTED, node, NULL,
                  "%s is overfull: it has %s, and %s are allocated%s", subject,
                  format_size(arena, total).ptr, format_size(arena, allocated).ptr, reason);
}

void notice_card_states(const struct books *books, const struct gpu_node *node)
{
    int64_t unidentified = node->unhealthy_count.value;
    bool has_overfull_card = false;
    struct amount leaving = leaving_mib(node->unplaced);
    FOR_EACH (const struct gpu, gpu, node->gpus) {
        leaving = amount_add(leaving, leaving_mib(gpu->shares));
        if (gpu->health == HEALTH_BAD) {
            unidentified--;
            ledger_notice(books->ledger, NOTICE_GPU_UNHEALTHY, node, NULL,
                          "GPU %" PRId64 " is unhealthy, and takes no new pods", gpu->index);
        }
        if (amount_exceeds(gpu->allocated.mib, gpu->total.mib)) {
            has_overfull_card = true;
            notice_overfull(books, node, str_format(books->arena, "GPU %" PRId64, gpu->index).ptr,
                            gpu->total.mib, gpu->allocated.mib, leaving_mib(gpu->shares));
        }
    }
    if (unidentified > 0)
        ledger_notice(books->ledger, NOTICE_GPU_UNHEALTHY, node, NULL,
                      "%" PRId64 " of its %" PRId64
                      " GPUs %s unhealthy; the API does not say which",
                      unidentified, node->gpu_count.value, unidentified == 1 ? "is" : "are");
    if (!has_overfull_card && amount_exceeds(node->allocated.mib, node->total.mib))
        notice_overfull(books, node, "it", node->total.mib, node->allocated.mib, leaving);
}

void notice_no_offer(const struct books *books, const struct gpu_node *node)
{
    ledger_notice(books->ledger, NOTICE_NO_CAPACITY, node, NULL,
                  "it has cards for %s, and its device plugin offers none of them", node->scheme);
}

void notice_ignored_annotation(const struct books *books, const struct gpu_node *node,
                               const struct pod *pod, const char *key)
{
    ledger_notice(books->ledger, NOTICE_UNREADABLE_ANNOTATION, node, pod,
                  "its annotation %s is unreadable, and was ignored", key);
}

void notice_uncounted_limit(const struct books *books, const struct gpu_node *node,
                            const struct pod *pod, const char *resource)
{
    ledger_notice(books->ledger, NOTICE_SUSPICIOUS_REQUEST, node, pod,
                  "its %s limit is malformed or out of range, and was not counted", resource);
}
