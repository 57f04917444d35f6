#include "render/diff.h"

#include "history/period.h"
#include "render/gauge.h"
#include "render/prose.h"
#include "render/text_table.h"

static struct str period_text(struct arena *arena, const struct diff *diff)
{
    struct amount seconds = amount_sub(diff->to, diff->from);
    if (seconds.value > 0)
        return str_format(arena, " in the %s after %s UTC", format_age(arena, seconds.value).ptr,
                          format_minute(arena, diff->from.value).ptr);
    if (diff->from.known && !diff->to.known)
        return str_format(arena, " since %s UTC", format_minute(arena, diff->from.value).ptr);
    return STR("");
}

void render_diff(struct buf *out, const struct diff *diff, const struct table *changes,
                 const struct table *supplies, const struct look *look)
{
    struct prose prose = {out, .look = look};
    struct arena *arena = &prose.arena;
    struct str count = diff->changes.len       ? format_count(arena, diff->changes.len, "change")
                       : diff->not_checked.len ? STR("No change in sight")
                                               : STR("No change");
    prose_say(&prose, 0, STYLE_PLAIN, "%s%s.", count.ptr, period_text(arena, diff).ptr);
    if (changes->rows.len) {
        prose_skip_line(&prose);
        render_table(out, changes, look);
    }
    if (supplies->rows.len) {
        prose_skip_line(&prose);
        render_table(out, supplies, look);
    }
    if (diff->not_checked.len)
        prose_skip_line(&prose);
    prose_say_not_checked(&prose, 0, diff->not_checked);
    arena_free(arena);
}

/* Where not all could be compared, none of a kind in sight is not known to be none. */
static void write_counts(struct buf *out, const struct compared *cluster, change_list changes)
{
    size_t counts[CHANGE_KIND_COUNT] = {0};
    FOR_EACH (struct change *const, change, changes)
        counts[(*change)->kind] += str_equal((*change)->context, cluster->context);
    for (enum change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        if (counts[kind] || !cluster->has_gaps)
            gauge_count(out, "diff_changes", PATTERNS("context", "change"),
                        (struct str[]){cluster->context, str_from(change_name(kind))},
                        counts[kind]);
}

static void write_free(struct buf *out, const struct supply *supply, const char *side,
                       struct sum free)
{
    struct buf labels = {0};
    gauge_label(&labels, "context", supply->context);
    gauge_label(&labels, "model", supply->model);
    gauge_label(&labels, "side", str_from(side));
    gauge_sample(out, "diff_free_gpus", buf_view(&labels), cell_sum(free).value,
                 THOUSANDTHS_TO_UNITS);
    buf_free(&labels);
}

void prometheus_diff(struct buf *out, const struct diff *diff)
{
    gauge_heading(out, "diff_changes", "Changes of one kind between the two sides.");
    FOR_EACH (const struct compared, cluster, diff->clusters)
        write_counts(out, cluster, diff->changes);
    gauge_heading(out, "diff_free_gpus", "Cards that a pod could take, before and after.");
    FOR_EACH (const struct supply, supply, diff->supplies) {
        write_free(out, supply, "before", supply->before);
        write_free(out, supply, "after", supply->after);
    }
    gauge_heading(out, "diff_timestamp_seconds", "When each side was read.");
    gauge_sample(out, "diff_timestamp_seconds", STR("side=\"before\""), diff->from, AS_IS);
    gauge_sample(out, "diff_timestamp_seconds", STR("side=\"after\""), diff->to, AS_IS);
}
