#include "metrics/usage_queries.h"

#include "base/alloc.h"

#include <inttypes.h>
#include <stdlib.h>

struct query {
    struct usage_queries *all;
    const struct usage_metric *metric;
    bool is_present; /* see struct usage_sample */
};

struct usage_queries {
    struct arena arena;
    struct prometheus *prometheus;
    struct usage_record *usage;
    size_t open_count;
};

struct str usage_labels(struct arena *arena)
{
    str_list labels = {0};
    for (enum sample_label label = 0; label < LABEL_COUNT; label++)
        for (const char *const *name = sample_label_names[label]; *name; name++)
            str_list_add_once(arena, &labels, str_from(*name));
    return str_join(arena, labels, ",");
}

/* Idle time is as of now, and has no peak. */
static struct str expression(const struct query *query)
{
    struct usage_queries *all = query->all;
    const struct usage_metric *metric = query->metric;
    struct arena *arena = &all->arena;
    int64_t peak_seconds = all->usage->peak_seconds;
    struct str series = prometheus_series(all->prometheus, arena, metric->name, NULL);
    if (peak_seconds && !query->is_present && metric->figure != FIGURE_IDLE_SECONDS)
        series = str_format(arena, "max_over_time(%s[%" PRId64 "s])", series.ptr, peak_seconds);
    return str_format(arena, "max by(%s)(%s)", usage_labels(arena).ptr, series.ptr);
}

static bool take_series(void *context, const struct series *series, struct err *err)
{
    const struct query *query = context;
    struct usage_sample sample =
        usage_sample_of(query->metric, series->labels, series->points.items->value);
    sample.is_present = query->is_present;
    return usage_add_sample(query->all->usage, sample, err);
}

void usage_note_partial(const struct prometheus *prometheus, struct usage_record *usage)
{
    if (usage->is_partial || !prometheus_was_partial(prometheus))
        return;
    usage->is_partial = true;
    usage_add_gap(usage, STR(""), "usage may be understated: %s warns that its answer is partial",
                  prometheus_name(prometheus).ptr);
}

static void note_emptiness(struct usage_queries *all)
{
    struct str scope = prometheus_series(all->prometheus, &all->arena, "", NULL);
    usage_add_gap(all->usage, STR(""),
                  "no usage from %s: it has no GPU metrics of vgpu-monitor or dcgm-exporter%s%s",
                  prometheus_name(all->prometheus).ptr, scope.len ? " that match " : "", scope.ptr);
}

static void conclude(void *context, const struct err *failure)
{
    struct usage_queries *all = ((struct query *)context)->all;
    struct usage_record *usage = all->usage;
    if (!failure) {
        usage_note_partial(all->prometheus, usage);
        if (--all->open_count == 0 && usage->samples.len + usage->gaps.len == 0)
            note_emptiness(all);
        return;
    }
    usage->samples.len = usage->gaps.len = 0;
    usage->is_partial = false;
    usage_add_gap(usage, STR(""), "no usage from %s: %s", prometheus_name(all->prometheus).ptr,
                  failure->text);
    prometheus_cancel(all->prometheus);
}

static void ask(struct query query)
{
    struct query *kept = ARENA_NEW(&query.all->arena, struct query);
    *kept = query;
    query.all->open_count++;
    prometheus_ask(query.all->prometheus,
                   &(struct prometheus_query){expression(kept), .series = take_series,
                                              .done = conclude, .context = kept});
}

struct usage_queries *usage_queries_start(struct prometheus *prometheus, int64_t peak_seconds,
                                          struct usage_record *usage)
{
    struct usage_queries *all = xcalloc(1, sizeof *all);
    all->prometheus = prometheus;
    all->usage = usage;
    usage->peak_seconds = peak_seconds;
    /* One query for each, since a function of a series drops its name. */
    FOR_EACH (const struct usage_metric, metric, usage_metrics) {
        ask((struct query){all, .metric = metric});
        if (peak_seconds && (metric->traits & METRIC_TELLS_OF_NOW))
            ask((struct query){all, metric, .is_present = true});
    }
    return all;
}

void usage_queries_free(struct usage_queries *queries)
{
    if (!queries)
        return;
    prometheus_cancel(queries->prometheus);
    arena_free(&queries->arena);
    free(queries);
}
