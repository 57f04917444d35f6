#include "metrics/series.h"

#include "base/alloc.h"
#include "codec/json_stream.h"

#include <stdlib.h>

#define NO_ANSWER "its answer is not that of a Prometheus server"

struct series_reader {
    struct json_stream *json;
    series_consumer *consumer;
    void *context;
    struct arena scratch;
    struct err refusal; /* the consumer's own */
    bool is_whole, is_partial;
};

static bool add_point(struct arena *arena, const struct doc *pair, struct series *series)
{
    const struct doc *time = doc_first(pair);
    struct point point;
    if (!time || !str_to_double(doc_text(time), &point.seconds) ||
        !str_to_double(doc_text(time->next), &point.value))
        return false;
    VEC_PUSH(arena, &series->points, point);
    return true;
}

static bool read_points(struct arena *arena, const struct doc *item, struct series *series)
{
    DOC_FOR_EACH (pair, doc_get(item, "values"))
        if (!add_point(arena, pair, series))
            return false;
    return series->points.len || add_point(arena, doc_get(item, "value"), series);
}

static bool take_series(void *context, const struct doc *answer, const struct doc *item,
                        struct err *err)
{
    (void)answer;
    struct series_reader *reader = context;
    struct series series = {0};
    arena_reset(&reader->scratch);
    series.labels = doc_pairs(&reader->scratch, doc_get(item, "metric"));
    if (!read_points(&reader->scratch, item, &series))
        return err_set(err, ERR_DECODE, "a series has no value");
    return reader->consumer(reader->context, &series, &reader->refusal) ||
           err_set(err, reader->refusal.kind, "a series was refused");
}

/* Some releases put remarks on the query's style among the warnings. */
static bool says_partial(const struct doc *answer)
{
    DOC_FOR_EACH (warning, doc_get(answer, "warnings"))
        if (!str_starts_with(doc_text(warning), STR("PromQL info")))
            return true;
    return doc_is_true(doc_get(answer, "isPartial"));
}

static bool take_answer(void *context, const struct doc *answer, struct err *err)
{
    struct series_reader *reader = context;
    if (reader->is_whole)
        return err_set(err, ERR_DECODE, "a second document follows the first");
    if (str_is(doc_text_at(answer, "status"), "error"))
        return err_set(err, ERR_DECODE, "it tells of an error, under HTTP 200");
    if (!str_matches_any(doc_text_at(answer, "resultType"), PATTERNS("vector", "matrix")) ||
        doc_get(answer, "result"))
        return err_set(err, ERR_DECODE, "it holds no list of series");
    reader->is_whole = true;
    reader->is_partial = says_partial(answer);
    return true;
}

struct series_reader *series_reader_new(series_consumer *consumer, void *context)
{
    struct series_reader *reader = xmalloc(sizeof *reader);
    *reader = (struct series_reader){.consumer = consumer, .context = context};
    reader->json = json_stream_new((struct list_sink){take_series, take_answer, reader});
    json_stream_find_items(reader->json, "data", "result");
    return reader;
}

bool series_reader_feed(struct series_reader *reader, struct str chunk, struct err *err)
{
    if (json_stream_feed(reader->json, chunk, err))
        return true;
    if (!reader->refusal.kind)
        return err_wrap(err, NO_ANSWER);
    *err = reader->refusal;
    return false;
}

bool series_reader_finish(struct series_reader *reader, bool *is_partial, struct err *err)
{
    if (!json_stream_finish(reader->json, err))
        return err_wrap(err, "reading the reply");
    *is_partial = reader->is_partial;
    return reader->is_whole || err_set(err, ERR_DECODE, NO_ANSWER ": it is empty");
}

void series_reader_free(struct series_reader *reader)
{
    if (!reader)
        return;
    json_stream_free(reader->json);
    arena_free(&reader->scratch);
    free(reader);
}
