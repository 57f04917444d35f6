/* What is broken in node groups. */
#include "check/check.h"
#include "model/gaps.h"
#include "model/startup.h"
#include "text/timestamp.h"

static void add(struct arena *arena, struct findings *findings, enum finding_code code,
                const struct node_group *group, struct str evidence)
{
    struct str message = str_format(arena, "%.*s: %s", STR_ARG(group->name), evidence.ptr);
    VEC_PUSH(
        arena, &findings->list,
        (struct finding){code, finding_kinds[code].severity, group->context, .message = message});
}

/* Empty while it may still come, as an instance of a pool always may: nothing tells its age. */
static struct str absence(struct arena *arena, const struct absent_machine *machine, int64_t now)
{
    if (machine->has_failed)
        return str_format(arena, "machine %.*s has failed: %.*s", STR_ARG(machine->name),
                          STR_ARG(machine->detail));
    if (!startup_is_overdue(machine->created_at, now))
        return (struct str){0};
    return str_format(arena, "machine %.*s was created at %s and has no node; its phase is %.*s",
                      STR_ARG(machine->name), timestamp_format(arena, machine->created_at).ptr,
                      STR_ARG(str_or(machine->detail, STR("not set"))));
}

static void add_group(struct arena *arena, const struct node_group *group, int64_t now,
                      struct findings *findings)
{
    /* Even without GPUs of its own, it stops those that have them from growing. */
    if (group->scaling == SCALING_INVALID)
        add(arena, findings, FINDING_INVALID_BOUNDS, group, group->obstacle);
    FOR_EACH (const struct absent_machine, machine, group->absent) {
        struct str evidence = group->has_gpus ? absence(arena, machine, now) : STR("");
        if (evidence.len)
            add(arena, findings, FINDING_MACHINE_NOT_JOINED, group, evidence);
    }
}

void findings_add_groups(struct arena *arena, const struct group_survey *survey,
                         bool names_contexts, struct findings *findings)
{
    FOR_EACH (struct node_group *const, group, survey->groups)
        add_group(arena, *group, survey->now, findings);
    FOR_EACH (const struct str, gap, survey->gaps)
        VEC_PUSH(arena, &findings->not_checked,
                 names_contexts ? gap_in_context(arena, survey->context, *gap) : *gap);
}
