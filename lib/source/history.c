#include "source/history.h"

#include "history/names.h"
#include "history/survey.h"
#include "metrics/prometheus.h"

#include <stdio.h>

/* A little more than the server's own default. */
#define QUERY_LIMIT_MS 130000

/* It is a feed of the fleet, and so outlives the read. */
struct reader {
    struct fleet *fleet;
    struct prometheus *prometheus;
    const struct booking *booking;
    struct survey survey;
    str_list scope;
    struct str cluster_label;
    int64_t step_seconds;
    bool has_been_refused; /* a whole day was too much for the server */
    bool can_ask_less;     /* a shorter window, or a longer step */
    bool has_lost_use;

    struct arena round; /* holds the queries that are under way */
    struct err failure; /* the first of theirs */
    char progress[64];
};

enum query_form {
    FOR_STEPS,
    FOR_PHASELESS,
    FOR_MEANS,
};

struct call;

typedef bool series_taker(const struct call *call, pair_list labels, word_list words,
                          struct err *err);

/* One query. */
struct call {
    struct reader *reader;
    const struct day *day;
    series_taker *take;
    struct query_terms terms;
    struct intake intake;
};

static void step_reader(void *context, struct feed_status *status)
{
    struct reader *reader = context;
    if (prometheus_step(reader->prometheus))
        status->awaited = reader->progress;
}

static void free_reader(void *context)
{
    prometheus_free(((struct reader *)context)->prometheus);
}

static bool on_series(void *context, const struct series *series, struct err *err)
{
    const struct call *call = context;
    return call->take(call, series->labels, (word_list){series->points.items, series->points.len},
                      err);
}

static bool calls_for_less(const struct reader *reader, const struct err *failure)
{
    return reader->can_ask_less && (failure->kind == ERR_LIMIT || failure->kind == ERR_TIMEOUT);
}

/* Hours and cost do not need use, whose series are the most. */
static void on_done(void *context, const struct err *failure)
{
    const struct call *call = context;
    struct reader *reader = call->reader;
    struct history *history = reader->booking->history;
    history->is_partial |= prometheus_was_partial(reader->prometheus);
    if (!failure)
        return;
    if (fact_is_use(call->terms.metric->fact) && !calls_for_less(reader, failure)) {
        reader->has_lost_use = true;
        history->lost_use = str_copy(history->arena, str_from(failure->text));
        return;
    }
    reader->failure = *failure;
    prometheus_cancel(reader->prometheus);
}

static struct call *new_call(struct reader *reader, const struct day *day,
                             const struct past_metric *metric, series_taker *take)
{
    struct call *call = ARENA_NEW(&reader->round, struct call);
    *call =
        (struct call){reader, day, take, .terms = {&reader->round, metric, .scope = reader->scope}};
    return call;
}

static void send_call(struct call *call, struct str text, struct period time, int64_t step_seconds)
{
    prometheus_ask(call->reader->prometheus,
                   &(struct prometheus_query){text, time.to, time.from, step_seconds, on_series,
                                              on_done, call});
}

static bool await_round(struct reader *reader, struct err *err)
{
    reader->failure.kind = ERR_NONE;
    fleet_sync(reader->fleet);
    arena_reset(&reader->round);
    if (reader->failure.kind)
        *err = reader->failure;
    return !reader->failure.kind;
}

static void show_progress(struct reader *reader, const char *what, const struct day *day)
{
    (void)snprintf(reader->progress, sizeof reader->progress, "%s: day %td of %zu", what,
                   day - reader->survey.days.items + 1, reader->survey.days.len);
}

static bool take_sighting(const struct call *call, pair_list labels, word_list words,
                          struct err *err)
{
    (void)err;
    survey_add(&call->reader->survey, call->day, call->terms.metric, labels, words);
    return true;
}

static bool take_node(const struct call *call, pair_list labels, word_list words, struct err *err)
{
    (void)words, (void)err;
    survey_add_node(&call->reader->survey, call->terms.metric, call->reader->cluster_label, labels);
    return true;
}

static bool take_trace(const struct call *call, pair_list labels, word_list words, struct err *err)
{
    call->reader->booking->history->lacks_phases |= call->terms.is_of_phaseless;
    return intake_series(&call->intake, labels, words, err);
}

static bool survey_days(struct reader *reader, struct err *err)
{
    FOR_EACH (const struct day, day, reader->survey.days) {
        show_progress(reader, "which series there are", day);
        FOR_EACH (const struct past_metric, metric, past_metrics) {
            struct call *call = new_call(reader, day, metric, take_sighting);
            if (metric_is_surveyed(metric) && !(reader->has_lost_use && fact_is_use(metric->fact)))
                send_call(call, survey_query(&call->terms), day->asked, SURVEY_SECONDS);
        }
        if (!await_round(reader, err))
            return false;
    }
    return true;
}

/* Pods of two clusters may have one name, and those of another would pass for a vanished node's. */
static bool narrow_to_cluster(struct reader *reader, struct err *err)
{
    struct survey *survey = &reader->survey;
    struct str label = reader->cluster_label = survey_cluster_label(survey, reader->scope);
    if (label.len == 0)
        return true;
    FOR_EACH (const struct day, day, survey->days) {
        show_progress(reader, "which series are this cluster's", day);
        FOR_EACH (const struct past_metric, metric, past_metrics) {
            struct call *call = new_call(reader, day, metric, take_node);
            if (day_has(day, metric))
                send_call(call, nodes_query(&call->terms, label), day->asked, SURVEY_SECONDS);
        }
        if (!await_round(reader, err))
            return false;
    }
    return survey_choose_cluster(survey, label, &reader->scope, err);
}

static pair_list labels_to_read(struct reader *reader, const struct past_metric *metric)
{
    struct arena *arena = &reader->round;
    str_list keys = metric->subject == OF_NODE
                        ? era_label_keys(arena, &reader->survey.resources)
                        : grouping_label_keys(arena, reader->booking->grouping);
    pair_list labels = {0};
    FOR_EACH (const struct str, key, keys)
        VEC_PUSH(arena, &labels, (struct pair){ksm_label_name(arena, *key), *key});
    return labels;
}

static void ask_for(struct reader *reader, const struct day *day, struct window *window,
                    const struct past_metric *metric, enum query_form form)
{
    struct call *call = new_call(reader, day, metric, take_trace);
    struct query_terms *terms = &call->terms;
    terms->resources = &reader->survey.resources;
    terms->period = reader->booking->history->period;
    terms->namespaces = survey_namespaces(&reader->survey, &reader->round);
    terms->is_of_phaseless = form == FOR_PHASELESS;
    terms->step_seconds = window->step_seconds;
    terms->scrape_ms = survey_scrape_ms(&reader->survey, day, metric->source);
    terms->asks_all_pods = day_has_fact(day, FACT_GRANT) || day_has_fact(day, FACT_CLAIM);
    if (metric->fact == FACT_LABEL)
        terms->labels = labels_to_read(reader, metric);
    call->intake = (struct intake){window, terms, form == FOR_MEANS};

    int64_t word_seconds = window->step_seconds * WORD_STEPS;
    send_call(call, form == FOR_MEANS ? means_query(terms) : steps_query(terms),
              (struct period){window->asked.from + word_seconds, window->asked.to}, word_seconds);
}

/* The first round tells who held something, and when there was data. */
static bool comes_first(const struct day *day, const struct past_metric *metric)
{
    if (metric->fact == FACT_PULSE)
        return !metric->is_vast;
    if (metric->fact == FACT_PHASELESS)
        return day_has_fact(day, FACT_REQUEST);
    return day_has(day, metric) && !fact_is_use(metric->fact);
}

static bool lacks_pulse(const struct window *window)
{
    struct step_set covered = window_covered(window, KUBE_STATE_METRICS);
    return !window_has_fact(window, OF_CLUSTER, FACT_PULSE) &&
           window_count_steps(window, &covered) < window->end_step - window->first_step;
}

/* The second tells more of those pods and their nodes. */
static bool comes_second(const struct reader *reader, const struct day *day,
                         const struct window *window, const struct past_metric *metric)
{
    if (metric->fact == FACT_PULSE)
        return metric->is_vast && lacks_pulse(window);
    if (window->subjects[OF_POD].len == 0)
        return false;
    if (metric_is_surveyed(metric))
        return fact_is_use(metric->fact) && day_has(day, metric) && !reader->has_lost_use;
    if (metric->fact == FACT_PHASELESS)
        return false;
    if (metric->fact == FACT_CARD_SIZE)
        return day_has_fact(day, FACT_GRANT);
    if (metric->subject == OF_NODE)
        return true;
    return grouping_reads(reader->booking->grouping, metric);
}

/* A server may have been told to drop the phases. Such pods must not vanish in the join. */
static bool add_phaseless(struct reader *reader, const struct day *day, struct window *window,
                          struct err *err)
{
    if (!window_has_fact(window, OF_CLUSTER, FACT_PHASELESS))
        return true;
    ask_for(reader, day, window, past_metric_of(FACT_REQUEST), FOR_PHASELESS);
    ask_for(reader, day, window, past_metric_of(FACT_INIT_REQUEST), FOR_PHASELESS);
    return await_round(reader, err);
}

static bool fill_window(struct reader *reader, const struct day *day, struct window *window,
                        struct err *err)
{
    FOR_EACH (const struct past_metric, metric, past_metrics)
        if (comes_first(day, metric))
            ask_for(reader, day, window, metric, FOR_STEPS);
    if (!await_round(reader, err) || !add_phaseless(reader, day, window, err))
        return false;
    FOR_EACH (const struct past_metric, metric, past_metrics) {
        if (!comes_second(reader, day, window, metric))
            continue;
        ask_for(reader, day, window, metric, FOR_STEPS);
        if (fact_is_use(metric->fact))
            ask_for(reader, day, window, metric, FOR_MEANS);
    }
    return await_round(reader, err);
}

static bool read_day(struct reader *reader, const struct day *day, struct coverage *coverage,
                     struct err *err)
{
    show_progress(reader, "history", day);
    for (int64_t from = day->asked.from; from < day->asked.to;) {
        bool is_split = reader->has_been_refused || day_is_heavy(day);
        struct period asked = {from, is_split ? from + WINDOW_GRAIN_SECONDS : day->asked.to};
        reader->can_ask_less = !is_split || reader->step_seconds < COARSE_STEP_SECONDS;
        struct window window =
            window_open(asked, reader->step_seconds, reader->booking->history->period);
        bool ok = window.first_step == window.end_step || fill_window(reader, day, &window, err);
        if (ok)
            book_window(reader->booking, &window, &reader->survey.resources, coverage);
        window_free(&window);
        if (ok)
            from = asked.to;
        else if (!calls_for_less(reader, err))
            return false;
        else if (is_split)
            reader->step_seconds = COARSE_STEP_SECONDS;
        else
            reader->has_been_refused = true;
    }
    return true;
}

static bool refuse_without_series(const struct reader *reader, struct err *err)
{
    struct arena *arena = reader->survey.arena;
    struct period period = reader->booking->history->period;
    err_record(err, ERR_ABSENT, "it has no series of kube-state-metrics or HAMi from %s to %s UTC",
               format_minute(arena, period.from).ptr, format_minute(arena, period.to).ptr);
    return err_hint(err,
                    "it must scrape kube-state-metrics, for kube_pod_container_resource_requests, "
                    "and keep its data for that long%s",
                    reader->scope.len ? "; check --prometheus-selector too" : "");
}

static bool read_days(struct reader *reader, struct err *err)
{
    struct history *history = reader->booking->history;
    struct coverage coverage = {0};
    reader->step_seconds = survey_step_seconds(&reader->survey);
    FOR_EACH (const struct day, day, reader->survey.days)
        if (!read_day(reader, day, &coverage, err))
            return false;
    history_add_coverage(history, coverage, reader->step_seconds);
    return coverage.covered || refuse_without_series(reader, err);
}

bool history_read(struct fleet *fleet, const struct booking *booking, struct err *err)
{
    const struct snapshot *snapshot = booking->cluster->common.snapshot;
    if (fleet->options.usage.prometheus.url.len && fleet->snapshots->len > 1) {
        err_record(err, ERR_USAGE, "--prometheus serves one cluster at a time");
        return err_hint(err, "--prometheus-service asks each cluster for its own");
    }
    struct arena arena = {0};
    struct reader *reader = ARENA_NEW(fleet->arena, struct reader);
    *reader = (struct reader){
        fleet,
        fleet_prometheus(fleet, snapshot, QUERY_LIMIT_MS),
        booking,
        .survey = survey_open(&arena, booking->cluster, booking->history->period),
    };
    VEC_PUSH_ALL(&arena, &reader->scope, fleet->prometheus.scope);
    VEC_PUSH(fleet->arena, &fleet->feeds,
             (struct feed){step_reader, NULL, free_reader, reader, snapshot});

    bool ok = survey_days(reader, err) && narrow_to_cluster(reader, err) && read_days(reader, err);
    survey_free(&reader->survey);
    arena_free(&reader->round);
    arena_free(&arena);
    return ok || err_wrap(err, "asking %s", prometheus_name(reader->prometheus).ptr);
}
