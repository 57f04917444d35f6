#include "history/survey.h"

#include "codec/promql.h"
#include "model/metrics.h"

/* At the fine step, that is three million samples for each query. */
#define MOST_FINE_SERIES_HOURS 50000

/* A query over that many takes some hundred MiB of the server's memory. */
#define MOST_SERIES_HOURS_AT_ONCE 100000

#define MOST_ORIGINS 1000

/* Gateways refuse a URL of more than 8 KiB. */
#define MOST_NAMESPACES 60

struct survey survey_open(struct arena *arena, const struct cluster *cluster, struct period period)
{
    struct survey survey = {arena, cluster, .resources = gpu_resources_open(arena, cluster)};
    const int64_t grain = WINDOW_GRAIN_SECONDS;
    int64_t end = (period.to + LAG_SECONDS + grain - 1) / grain * grain;
    for (int64_t at = (period.from + LAG_SECONDS) / grain * grain; at < end; at += DAY_SECONDS)
        VEC_PUSH(
            arena, &survey.days,
            (struct day){{at, MIN(at + DAY_SECONDS, end)},
                         arena_array(arena, past_metrics.len, sizeof(struct metric_sighting))});
    return survey;
}

void survey_free(struct survey *survey)
{
    gpu_resources_free(&survey->resources);
}

bool metric_is_surveyed(const struct past_metric *metric)
{
    return fact_is_holding(metric->fact) || fact_is_use(metric->fact) ||
           metric->fact == FACT_CAPACITY;
}

static struct origin *find_origin(const struct survey *survey, struct str label, struct str value)
{
    FOR_EACH (struct origin, origin, survey->origins)
        if (str_equal(origin->label, label) && str_equal(origin->value, value))
            return origin;
    return NULL;
}

static void add_origins(struct survey *survey, pair_list labels)
{
    for (const char *const *name = cluster_labels; *name; name++) {
        struct str label = str_from(*name), value = pairs_get(labels, label);
        if (survey->origins.len < MOST_ORIGINS && !find_origin(survey, label, value))
            VEC_PUSH(survey->arena, &survey->origins,
                     (struct origin){label, .value = str_copy(survey->arena, value)});
    }
}

static struct metric_sighting *sighting_of(const struct day *day, const struct past_metric *metric)
{
    return &day->sightings[metric - past_metrics.items];
}

void survey_add(struct survey *survey, const struct day *day, const struct past_metric *metric,
                pair_list labels, word_list words)
{
    struct str resource = pairs_get(labels, STR("resource"));
    if (fact_names_resources(metric->fact) && !gpu_resources_see(&survey->resources, resource))
        return;
    add_origins(survey, labels);
    struct str namespace = pairs_get(labels, STR("namespace"));
    if (fact_is_request(metric->fact) && survey->namespaces.len <= MOST_NAMESPACES &&
        !str_list_has(survey->namespaces, namespace))
        VEC_PUSH(survey->arena, &survey->namespaces, str_copy(survey->arena, namespace));
    struct metric_sighting *sighting = sighting_of(day, metric);
    double samples = (double)amount_parse(pairs_get(labels, STR(AMOUNT_LABEL))).value;
    sighting->most_samples = MAX(sighting->most_samples, samples);
    if (words.len > 1)
        sighting->steady_samples = MAX(sighting->steady_samples, samples);
    FOR_EACH (const struct point, word, words)
        sighting->series_hours += word->value * SURVEY_SECONDS / HOUR_SECONDS;
}

void survey_add_node(struct survey *survey, const struct past_metric *metric, struct str label,
                     pair_list labels)
{
    struct origin *origin = find_origin(survey, label, pairs_get(labels, label));
    struct str node = first_label(labels, node_labels_of(metric));
    if (!origin || node.len == 0 || is_name_of_exporter(node))
        return;
    origin->has_nodes = true;
    origin->has_our_node |= snapshot_node(survey->cluster->common.snapshot, node) != NULL;
}

bool day_has(const struct day *day, const struct past_metric *metric)
{
    return sighting_of(day, metric)->most_samples > 0;
}

bool day_has_fact(const struct day *day, enum past_fact fact)
{
    FOR_EACH (const struct past_metric, metric, past_metrics)
        if (metric->fact == fact && day_has(day, metric))
            return true;
    return false;
}

bool day_is_heavy(const struct day *day)
{
    FOR_EACH (const struct past_metric, metric, past_metrics)
        if (sighting_of(day, metric)->series_hours > MOST_SERIES_HOURS_AT_ONCE)
            return true;
    return false;
}

static struct metric_sighting best_sighting(const struct day *day, const char *source)
{
    struct metric_sighting best = {0};
    FOR_EACH (const struct past_metric, metric, past_metrics) {
        if (strcmp(metric->source, source) != 0)
            continue;
        const struct metric_sighting *sighting = sighting_of(day, metric);
        best.most_samples = MAX(best.most_samples, sighting->most_samples);
        best.steady_samples = MAX(best.steady_samples, sighting->steady_samples);
    }
    return best;
}

int64_t survey_scrape_ms(const struct survey *survey, const struct day *day, const char *source)
{
    struct metric_sighting own = best_sighting(day, source);
    double steady = own.steady_samples;
    while (steady == 0 && day > survey->days.items)
        steady = best_sighting(--day, source).steady_samples;
    double samples = MAX(own.most_samples, steady);
    samples = MAX(samples, (double)SURVEY_SECONDS / LAG_SECONDS);
    return MAX((int64_t)(SURVEY_SECONDS * 1000 / samples), 1);
}

struct str survey_namespaces(const struct survey *survey, struct arena *arena)
{
    if (survey->namespaces.len > MOST_NAMESPACES)
        return STR("");
    return str_format(arena, "namespace=~%s", promql_quote_any(arena, survey->namespaces).ptr);
}

int64_t survey_step_seconds(const struct survey *survey)
{
    FOR_EACH (const struct past_metric, metric, past_metrics) {
        double series_hours = 0;
        FOR_EACH (const struct day, day, survey->days)
            series_hours += sighting_of(day, metric)->series_hours;
        if (series_hours > MOST_FINE_SERIES_HOURS)
            return COARSE_STEP_SECONDS;
    }
    return FINE_STEP_SECONDS;
}

static bool is_in_scope(str_list scope, struct str label)
{
    FOR_EACH (const struct str, matcher, scope) {
        struct str rest = *matcher;
        if (str_strip_prefix(&rest, label) && str_take_one_of(&rest, "=!"))
            return true;
    }
    return false;
}

struct str survey_cluster_label(const struct survey *survey, str_list scope)
{
    for (const char *const *name = cluster_labels; *name; name++) {
        size_t count = 0;
        FOR_EACH (const struct origin, origin, survey->origins)
            count += str_is(origin->label, *name);
        if (count > 1 && !is_in_scope(scope, str_from(*name)))
            return str_from(*name);
    }
    return STR("");
}

/* A series without the label is the server's own, and so taken for ours beside any value. */
bool survey_choose_cluster(const struct survey *survey, struct str label, str_list *scope,
                           struct err *err)
{
    struct arena *arena = survey->arena;
    const struct origin *unlabelled = find_origin(survey, label, STR(""));
    str_list all = {0}, ours = {0};
    bool are_all_placed = true;
    FOR_EACH (const struct origin, origin, survey->origins) {
        if (!str_equal(origin->label, label) || origin == unlabelled)
            continue;
        VEC_PUSH(arena, &all, origin->value);
        are_all_placed &= origin->has_nodes;
        if (origin->has_our_node)
            VEC_PUSH(arena, &ours, origin->value);
    }
    if (ours.len == 1 ||
        (ours.len == 0 && are_all_placed && unlabelled && unlabelled->has_our_node)) {
        VEC_PUSH(arena, &ours, STR(""));
        str_list_add(arena, scope, "%s=~%s", label.ptr, promql_quote_any(arena, ours).ptr);
        return true;
    }
    if (all.len == 1)
        return true;
    VEC_SORT(&all, str_compare_items);
    err_record(err, ERR_CONFIG,
               "it holds several clusters, and their nodes do not tell which is this one: %s is %s",
               label.ptr, format_some(arena, all).ptr);
    return err_hint(err, "choose with --prometheus-selector %s=NAME", label.ptr);
}
