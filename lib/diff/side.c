#include "diff/side.h"

#include "account/account.h"
#include "model/gaps.h"

static bool has_whole(const struct side *side, const struct api_resource *list)
{
    return list_covers(snapshot_list(side->snapshot, list->name), STR(""));
}

/* Where a scheme is known not to run, nobody has asked for its lists, and they are not missing. */
static bool may_run(const struct side *side, const struct scheme *scheme)
{
    FOR_EACH (const struct api_resource, list, scheme->needs.api_resources)
        if (list->node_path && !has_whole(side, list))
            return true;
    FOR_EACH (const struct gpu_node, node, side->own->nodes)
        if (str_is(str_from(node->scheme), scheme->name))
            return true;
    return false;
}

static bool is_found_through_a_list(const struct gpu_node *node)
{
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++)
        FOR_EACH (const struct api_resource, list, (*scheme)->needs.api_resources)
            if (list->node_path && str_is(str_from(node->scheme), (*scheme)->name))
                return true;
    return false;
}

bool side_may_overlook(const struct side *side, const struct gpu_node *other)
{
    if (side->snapshot->format_version != 1 || !other || !other->gpus.len ||
        !snapshot_node(side->snapshot, other->name))
        return false;
    const struct gpu_node *node = ledger_find_node(side->own, other->name);
    return !(node && node->gpus.len) && is_found_through_a_list(other);
}

static bool has_objects(const struct sides *sides, const struct api_resource *list)
{
    return snapshot_has_objects(sides->old.snapshot, list->name) ||
           snapshot_has_objects(sides->new.snapshot, list->name);
}

/* A list that is not in a file, and empty on the other side, is no loss. */
static void add_lacking(struct sides *sides, const struct side *side, const struct scheme *scheme,
                        list_statuses *lacking)
{
    FOR_EACH (const struct api_resource, list, scheme->needs.api_resources) {
        struct list_status status = snapshot_list(side->snapshot, list->name);
        if (has_whole(side, list) || (status.state == LIST_UNREAD && !has_objects(sides, list)) ||
            !may_run(side, scheme))
            continue;
        VEC_PUSH(&sides->scratch, lacking, status);
        if (!list->is_for_rules)
            gaps_format(sides->arena, &sides->gaps, "what only %s tell, since %s lacks them",
                        list->resource, side->name);
    }
}

static struct side side_of(const char *name, const struct cluster *cluster)
{
    const struct ledger *booked = ledger_as_booked(cluster->common.ledger);
    return (struct side){name, cluster, cluster->common.snapshot, booked, .level = booked};
}

static void level(struct side *side, list_statuses lacking)
{
    side->level_snapshot = snapshot_without(side->snapshot, lacking);
    account(&side->level_ledger, &side->level_snapshot, (str_list){0},
            side->cluster->common.options);
    side->level = &side->level_ledger;
}

void sides_open(struct sides *sides, struct arena *arena, const struct cluster *old,
                const struct cluster *new)
{
    *sides = (struct sides){arena, .old = side_of("OLD", old), .new = side_of("NEW", new)};
    if (sides->old.snapshot->failure.len || sides->new.snapshot->failure.len)
        return;
    list_statuses lacking = {0};
    for (const struct scheme *const *scheme = schemes; *scheme; scheme++) {
        add_lacking(sides, &sides->old, *scheme, &lacking);
        add_lacking(sides, &sides->new, *scheme, &lacking);
    }
    if (lacking.len) {
        level(&sides->old, lacking);
        level(&sides->new, lacking);
    }
}

static void side_close(struct side *side)
{
    ledger_free(&side->level_ledger);
    snapshot_free_borrowed(&side->level_snapshot);
}

void sides_close(struct sides *sides)
{
    side_close(&sides->old);
    side_close(&sides->new);
    arena_free(&sides->scratch);
}
