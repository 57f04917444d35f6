/* The targets for exposition text, from its bytes to the figures of the sample cluster, and for
 * what goes to and comes from Prometheus. */
#include "account/account.h"
#include "codec/promql.h"
#include "metrics/series.h"
#include "tests/fuzz/fuzz.h"
#include "usage/idle.h"
#include "usage/join.h"

static bool read_text(struct chunk_source source, struct usage_record *usage, struct err *err)
{
    struct exposition reader = {.sink = usage_sink(usage)};
    struct str chunk;
    bool ok;
    do
        ok = source.next(source.context, &chunk, err) && exposition_feed(&reader, chunk, err);
    while (ok && chunk.len);
    ok = ok && exposition_finish(&reader, err);
    exposition_free(&reader);
    return ok;
}

static struct str read_as_exposition(struct arena *arena, struct chunk_source source)
{
    struct usage_record usage = {0};
    struct buf notes = {0};
    struct err err;
    buf_add_text(&notes, read_text(source, &usage, &err) ? "read" : err.text);
    require_harmless(buf_view(&notes), "");
    for (size_t i = 0; i < usage.samples.len; i++) {
        const struct usage_sample *sample = usage.samples.items[i];
        buf_format(&notes, "\n%s %g", sample->metric->name, sample->value);
        for (enum sample_label label = 0; label < LABEL_COUNT; label++)
            buf_add(&notes, sample->labels[label]);
    }
    usage_free(&usage);
    return buf_finish(&notes, arena);
}

/* An exporter may move a pod's slots to cards, and never changes how many they are. */
static void require_same_holdings(struct arena *arena, const struct ledger *ledger)
{
    for (size_t i = 0; i < ledger->nodes.len; i++) {
        share_list holders = node_holders(arena, &ledger->nodes.items[i]);
        share_list booked = node_holders(arena, &ledger_as_booked(ledger)->nodes.items[i]);
        REQUIRE(holders.len == booked.len);
        for (size_t j = 0; j < holders.len; j++)
            REQUIRE(measures_equal(holders.items[j].held, booked.items[j].held));
    }
}

static void require_sane_figures(struct arena *arena, const struct snapshot *snapshot)
{
    struct ledger ledger = {0};
    account(&ledger, snapshot, (str_list){0}, &(struct scheme_options){0});
    usage_join(&ledger, snapshot);
    require_same_holdings(arena, &ledger);
    FOR_EACH (const struct gpu_node, node, ledger.nodes)
        FOR_EACH (const struct gpu, gpu, node->gpus)
            REQUIRE(gpu_use(gpu)->mib.value >= 0 && gpu_use(gpu)->busy_percent.value <= 100);
    struct idleness idleness = idleness_of(arena, &ledger, 0);
    FOR_EACH (const struct idle_pod, pod, idleness.pods)
        REQUIRE(usage_source(pod->conduct.used).len && idle_pod_mean_percent(pod).value <= 100 &&
                !amount_exceeds(pod->reclaimable.mib, pod->held.mib));
    REQUIRE(idleness.unused_mib.value >= 0);
    ledger_free(&ledger);
}

void fuzz_exposition(struct arena *arena, struct str input)
{
    require_same_in_chunks(arena, read_as_exposition, input);

    struct snapshot *demo = fuzz_demo();
    struct usage_record *usage = &demo->usage;
    usage->peak_seconds = (int64_t)(input.len % 2);
    usage->is_read = read_text(chunk_source_of(&input), usage, &(struct err){0});
    require_sane_figures(arena, demo);
    usage_free(usage);
}

static bool note_series(void *notes, const struct series *series, struct err *err)
{
    (void)err;
    REQUIRE(series->points.len);
    buf_format(notes, "%zu labels, %zu points, %g\n", series->labels.len, series->points.len,
               series->points.items->value);
    return true;
}

static struct str read_as_series(struct arena *arena, struct chunk_source source)
{
    struct buf notes = {0};
    struct series_reader *reader = series_reader_new(note_series, &notes);
    struct str chunk;
    struct err err;
    bool ok, is_partial = false;
    do
        ok = source.next(source.context, &chunk, &err) && series_reader_feed(reader, chunk, &err);
    while (ok && chunk.len);
    ok = ok && series_reader_finish(reader, &is_partial, &err);
    buf_add_text(&notes, !ok ? err.text : is_partial ? "partial" : "whole");
    series_reader_free(reader);
    return buf_finish(&notes, arena);
}

void fuzz_series(struct arena *arena, struct str input)
{
    require_harmless(require_same_in_chunks(arena, read_as_series, input), "\n");
}

/* What is written must read as the same matchers, so no value can end its own string. */
void fuzz_promql(struct arena *arena, struct str input)
{
    str_list matchers = {0}, again = {0};
    struct err err;
    if (!promql_parse_matchers(arena, input, &matchers, &err))
        return;
    struct str written = promql_series(arena, "", NULL, matchers);
    REQUIRE(promql_parse_matchers(arena, written, &again, &err) && again.len == matchers.len);
    REQUIRE(!str_has_any_of(written, "\r\n"));
}
