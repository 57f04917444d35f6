/* What could not be read of the lists for jobs, in few warnings: there are thirty such lists. */
#include "model/gaps.h"
#include "workload/gang.h"
#include "workload/kind.h"
#include "workload/needs.h"

#define EFFECT "jobs may be missing, or their figures unknown"

struct unread {
    struct arena *arena;
    const struct snapshot *snapshot;
    str_list *gaps;
    str_list forbidden;
    struct str namespace; /* to which some list was confined */
};

static void look_at(struct unread *unread, const struct api_resource *list)
{
    struct list_status status = snapshot_list(unread->snapshot, list->name);
    struct str resource = str_from(list->resource);
    if (status.state == LIST_PARTIAL && status.namespace.len)
        unread->namespace = status.namespace;
    else if (status.state == LIST_FORBIDDEN)
        str_list_add_once(unread->arena, &unread->forbidden, resource);
    else if (status.state != LIST_FORBIDDEN && list_is_cut_short(status))
        gaps_format(unread->arena, unread->gaps, "%s",
                    gap_of_list(unread->arena, status, list->resource, EFFECT).ptr);
}

bool workload_list_gaps(struct arena *arena, const struct snapshot *snapshot, str_list *gaps)
{
    size_t before = gaps->len;
    struct unread unread = {arena, snapshot, .gaps = gaps};
    FOR_EACH (const struct workload_kind, kind, workload_kinds)
        look_at(&unread, &kind->list);
    look_at(&unread, &kueue_workloads);
    for (enum gang_system system = 0; system < GANG_SYSTEM_COUNT; system++)
        look_at(&unread, &pod_group_lists[system]);
    look_at(&unread, &refusal_events[0]);

    if (unread.forbidden.len)
        gaps_format(arena, gaps, "you lack the right to list %s, so " EFFECT,
                    str_join(arena, unread.forbidden, ", ").ptr);
    /* If the pods are confined to it too, the report has said so. */
    if (unread.namespace.len && !snapshot_list(snapshot, POD_LIST).namespace.len)
        gaps_format(arena, gaps, "you may list some kinds only in namespace %.*s, so " EFFECT,
                    STR_ARG(unread.namespace));
    if (snapshot->format_version == 1)
        gaps_format(arena, gaps, "a snapshot of format 1 has no workloads or queues, so " EFFECT);
    return gaps->len > before;
}
