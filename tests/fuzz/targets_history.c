/* The targets for a file of prices, and for the series of a history on the sample cluster. */
#include "account/account.h"
#include "codec/promql.h"
#include "codec/yaml.h"
#include "history/book.h"
#include "history/survey.h"
#include "tests/fuzz/fuzz.h"

#define WORD_SECONDS (WORD_STEPS * COARSE_STEP_SECONDS)

void fuzz_prices(struct arena *arena, struct str input)
{
    price_list prices = {0};
    struct err err;
    if (!prices_parse(arena, input, &prices, &err))
        return;
    REQUIRE(prices.len);
    FOR_EACH (const struct price, price, prices) {
        REQUIRE(price->per_hour >= 0 && thousandths_of(price->per_hour).known);
        REQUIRE(price_of(prices, price->part) == price || price_is_default(price));
    }
}

/* As the answer for each metric of that name, to the survey and then to the query. */
static void take_series(struct survey *survey, struct window *window, const struct doc *series)
{
    struct arena *arena = survey->arena;
    struct gpu_resources *resources = &survey->resources;
    pair_list labels = {0}, keys = {0};
    DOC_FOR_EACH (label, doc_get(series, "labels"))
        VEC_PUSH(arena, &labels, (struct pair){label->key, doc_text(label)});
    VEC(struct point) points = {0};
    DOC_FOR_EACH (word, doc_get(series, "words")) {
        struct point point = {(double)((int64_t)(points.len + 1) * WORD_SECONDS),
                              (double)doc_int(word).value};
        VEC_PUSH(arena, &points, point);
    }
    word_list words = {points.items, points.len};
    gpu_resources_see(resources, pairs_get(labels, STR("resource")));
    str_list names = era_label_keys(arena, resources);
    FOR_EACH (const struct str, name, names)
        VEC_PUSH(arena, &keys, (struct pair){ksm_label_name(arena, *name), *name});

    FOR_EACH (const struct past_metric, metric, past_metrics) {
        if (!str_is(doc_text_at(series, "is"), metric->name))
            continue;
        if (metric_is_surveyed(metric))
            survey_add(survey, survey->days.items, metric, labels, words);
        survey_add_node(survey, metric, STR("cluster"), labels);
        REQUIRE(survey_scrape_ms(survey, survey->days.items, metric->source) > 0);
        struct query_terms terms = {arena, metric, .resources = resources, .labels = keys};
        if (!intake_series(&(struct intake){window, .terms = &terms}, labels, words,
                           &(struct err){0}))
            return;
    }
}

/* What the survey has seen goes into the next queries, and must not break out of its matcher. */
static void require_sound_scope(const struct survey *survey)
{
    str_list scope = {0}, again = {0};
    struct err err;
    struct str label = survey_cluster_label(survey, scope);
    if (label.len && !survey_choose_cluster(survey, label, &scope, &err))
        return;
    if (survey->namespaces.len && survey_namespaces(survey, survey->arena).len)
        VEC_PUSH(survey->arena, &scope, survey_namespaces(survey, survey->arena));
    FOR_EACH (const struct str, matcher, scope)
        if (promql_parse_matchers(survey->arena, *matcher, &again, &err))
            REQUIRE(again.len <= scope.len);
}

static void require_sane_rows(const struct history *history)
{
    int64_t peaks = 0;
    FOR_EACH (struct history_row *const, row, history->rows) {
        REQUIRE((*row)->peak >= 0 && (*row)->peak <= history->total.peak);
        REQUIRE(row_idle_hours(*row).value <= row_gpu_hours(*row).value + 1);
        REQUIRE(row_gpu_hours(*row).known || (*row)->unconverted.len);
        peaks += (*row)->peak;
    }
    REQUIRE(history->total.peak <= peaks);
}

void fuzz_history(struct arena *arena, struct str input)
{
    const struct doc *all;
    struct err err;
    if (!yaml_parse(arena, input, &all, &err))
        return;
    struct ledger ledger = {0};
    const struct cluster *cluster =
        account(&ledger, fuzz_demo(), (str_list){0}, &(struct scheme_options){0});

    struct period period = {0, DAY_SECONDS};
    struct window window = window_open(period, COARSE_STEP_SECONDS, period);
    struct survey survey = survey_open(arena, cluster, period);
    DOC_FOR_EACH (series, all)
        take_series(&survey, &window, series);
    require_sound_scope(&survey);
    struct history history = history_open(arena, period);
    struct grouping grouping = {.dimension = input.len % 2 ? BY_WORKLOAD : BY_MODEL};
    book_window(&(struct booking){&history, cluster, &grouping, &(struct filter){.scheme = {0}}},
                &window, &survey.resources, &(struct coverage){0});
    history_finish(&history, (price_list){0});
    require_sane_rows(&history);

    history_free(&history);
    survey_free(&survey);
    window_free(&window);
    ledger_free(&ledger);
}
