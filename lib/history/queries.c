#include "history/queries.h"

#include "codec/promql.h"

#include <inttypes.h>

#define NO_GPUS "cpu|memory|pods|storage|ephemeral_storage|hugepages_.*|attachable_volumes_.*"

/* Whether or not Prometheus has renamed them. The UID tells two pods of one name apart. */
#define ONE_POD "namespace,pod,uid,exported_namespace,exported_pod"

const char *const cluster_labels[] = {
    "cluster",          "cluster_name",       "cluster_id", "k8s_cluster",
    "k8s_cluster_name", "kubernetes_cluster", NULL,
};

static const char *series_of(const struct query_terms *terms, const char *name, const char *own)
{
    return promql_series(terms->arena, name, own, terms->scope).ptr;
}

static const char *of_gpus(const struct query_terms *terms)
{
    if (!terms->resources)
        return "resource!~\"" NO_GPUS "\"";
    str_list keys = {0};
    FOR_EACH (const struct gpu_resource *const, resource, terms->resources->seen)
        VEC_PUSH(terms->arena, &keys, (*resource)->key);
    VEC_SORT(&keys, str_compare_items);
    return str_format(terms->arena, "resource=~\"%s\"", str_join(terms->arena, keys, "|").ptr).ptr;
}

static const char *own_series(const struct query_terms *terms)
{
    const struct past_metric *metric = terms->metric;
    return series_of(terms, metric->name,
                     fact_names_resources(metric->fact) ? of_gpus(terms) : metric->matchers);
}

static const char *trace_labels(const struct query_terms *terms)
{
    struct subject_labels subject = subject_labels_of(terms->metric);
    str_list names = {0};
    str_list_add_each(terms->arena, &names, subject.namespace);
    str_list_add_each(terms->arena, &names, subject.name);
    str_list_add_each(terms->arena, &names, subject.node);
    str_list_add_each(terms->arena, &names, terms->metric->part_labels);
    str_list_add_each(terms->arena, &names, terms->metric->item_labels);
    FOR_EACH (const struct pair, label, terms->labels)
        VEC_PUSH(terms->arena, &names, label->key);
    return str_join(terms->arena, names, ",").ptr;
}

static const char *sample_counts(const struct query_terms *terms)
{
    return str_format(terms->arena, "count_over_time(%s[%" PRId64 "ms])", own_series(terms),
                      SURVEY_SECONDS * 1000 - 1)
        .ptr;
}

struct str survey_query(const struct query_terms *terms)
{
    str_list names = {0};
    str_list_add_each(terms->arena, &names, cluster_labels);
    if (fact_is_request(terms->metric->fact))
        str_list_add_each(terms->arena, &names, PATTERNS("namespace"));
    return str_format(terms->arena, "count_values by(resource,%s)(\"" AMOUNT_LABEL "\",%s)",
                      str_join(terms->arena, names, ",").ptr, sample_counts(terms));
}

struct str nodes_query(const struct query_terms *terms, struct str cluster_label)
{
    str_list names = {0};
    str_list_add_each(terms->arena, &names, node_labels_of(terms->metric));
    return str_format(terms->arena, "group by(%.*s,%s)(%s)", STR_ARG(cluster_label),
                      str_join(terms->arena, names, ",").ptr, sample_counts(terms));
}

static const char *lagged(const struct query_terms *terms, const char *series)
{
    return str_format(terms->arena, "%s offset %" PRId64 "s", series, LAG_SECONDS).ptr;
}

/* Its samples from the last scrape before the step, to five minutes after. */
static const char *from_last_scrape(const struct query_terms *terms, const char *series)
{
    return str_format(terms->arena, "%s[%" PRId64 "ms] offset 1ms", series,
                      LAG_SECONDS * 1000 + terms->scrape_ms - 2)
        .ptr;
}

/* Unless it was marked stale, a series that has ended is carried forward for five minutes. */
static const char *at_step(const struct query_terms *terms)
{
    const char *series = own_series(terms);
    return str_format(terms->arena, "(%s and count_over_time(%s))", lagged(terms, series),
                      from_last_scrape(terms, series))
        .ptr;
}

/* All of a cluster's pods have a phase, so the namespaces spare the server much. */
static const char *phases(const struct query_terms *terms, const char *pattern)
{
    struct str matchers = str_format(terms->arena, "phase=~\"%s\"%s%.*s", pattern,
                                     terms->namespaces.len ? "," : "", STR_ARG(terms->namespaces));
    return series_of(terms, past_metric_of(FACT_PHASELESS)->name, matchers.ptr);
}

/* It may name a pod a little early, before that has a request with a node. */
static const char *active_pods(const struct query_terms *terms)
{
    return str_format(terms->arena, "max_over_time(%s)==1",
                      from_last_scrape(terms, phases(terms, "Pending|Running")))
        .ptr;
}

static const char *gpu_requests(const struct query_terms *terms)
{
    return series_of(terms, past_metric_of(FACT_REQUEST)->name, of_gpus(terms));
}

static const char *in_word(const struct query_terms *terms, const char *series)
{
    return str_format(terms->arena, "last_over_time(%s[%" PRId64 "s])", series,
                      terms->step_seconds * WORD_STEPS + 2 * LAG_SECONDS)
        .ptr;
}

/* The mean of a step's worth of samples, from the last scrape before it: that is the one which
 * tells what was held. Old exporters give a huge number for want of data. */
static const char *busy_percent(const struct query_terms *terms)
{
    int64_t range_ms = MAX(terms->step_seconds * 1000, terms->scrape_ms);
    return str_format(
               terms->arena, "(avg_over_time(%s[%" PRId64 "ms] offset %" PRId64 "ms)%s<=100)",
               own_series(terms), range_ms - 1, LAG_SECONDS * 1000 + terms->scrape_ms - range_ms,
               terms->metric->is_ratio ? "*100" : "")
        .ptr;
}

static const char *joined(struct arena *arena, const char *left, const char *operation,
                          const char *right)
{
    return str_format(arena, "%s %s on(" ONE_POD ")(%s)", left, operation, right).ptr;
}

/* What goes into each step, or into each word if the metric is lasting. */
static const char *values(const struct query_terms *terms)
{
    struct arena *arena = terms->arena;
    const struct past_metric *metric = terms->metric;
    if (metric->fact == FACT_PHASELESS)
        return joined(arena, in_word(terms, gpu_requests(terms)), "unless",
                      in_word(terms, phases(terms, ".+")));
    if (terms->is_of_phaseless)
        return joined(arena, at_step(terms), "unless",
                      str_format(arena, "last_over_time(%s[1d])", phases(terms, ".+")).ptr);
    if (fact_is_request(metric->fact))
        return joined(arena, at_step(terms), "and", active_pods(terms));
    if (fact_is_use(metric->fact))
        return str_format(arena, "%s>=bool %d", busy_percent(terms), IDLE_BELOW_PERCENT).ptr;
    if (metric->fact == FACT_CARD_COUNT)
        return str_format(arena, "count by(%s)(group by(%s,UUID,uuid)(%s))", trace_labels(terms),
                          trace_labels(terms), in_word(terms, own_series(terms)))
            .ptr;
    if (metric->subject == OF_POD && !fact_is_holding(metric->fact) && !terms->asks_all_pods)
        return joined(arena, at_step(terms), "and", lagged(terms, gpu_requests(terms)));
    return metric->is_lasting ? in_word(terms, own_series(terms)) : at_step(terms);
}

static struct str over_word(const struct query_terms *terms, const char *function,
                            struct str expression)
{
    return str_format(terms->arena, "%s((%s)[%" PRId64 "s:%" PRId64 "s] offset 1s)", function,
                      expression.ptr, terms->step_seconds * WORD_STEPS, terms->step_seconds);
}

struct str steps_query(const struct query_terms *terms)
{
    struct arena *arena = terms->arena;
    const char *labels = trace_labels(terms);
    struct str traces = fact_has_amount(terms->metric->fact)
                            ? str_format(arena, "count_values by(%s)(\"" AMOUNT_LABEL "\",%s)",
                                         labels, values(terms))
                            : str_format(arena, "group by(%s)(%s)", labels, values(terms));
    struct str bits = terms->metric->is_lasting ? str_format(arena, "2^%d-1", WORD_STEPS)
                                                : str_format(arena, "2^(time()/%" PRId64 "%%%d)",
                                                             terms->step_seconds, WORD_STEPS);
    /* That is the cheapest way to give each series one value. */
    struct str marked = str_format(arena, "clamp(%s,%s,%s)", traces.ptr, bits.ptr, bits.ptr);
    return terms->metric->is_lasting ? marked : over_word(terms, "sum_over_time", marked);
}

struct str means_query(const struct query_terms *terms)
{
    struct str in_period = str_format(
        terms->arena, "%s and on() vector(time())>=%" PRId64 "<%" PRId64, busy_percent(terms),
        terms->period.from + LAG_SECONDS, terms->period.to + LAG_SECONDS);
    return str_format(terms->arena, "max by(%s)(%s)", trace_labels(terms),
                      over_word(terms, "avg_over_time", in_period).ptr);
}
