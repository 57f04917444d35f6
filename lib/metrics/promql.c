#include "metrics/promql.h"

#include "base/alloc.h"
#include "codec/header.h"
#include "codec/json.h"
#include "kube/refusal.h"
#include "login/proxy.h"
#include "sys/file.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAX_TOKEN_BYTES (64 * KIB)
#define CONNECT_LIMIT_MS 5000
#define DEFAULT_LIMIT_MS 30000

struct server {
    struct str base_url; /* it may hold a password */
    struct str shown;
    struct str token;
    struct http_route route;
    str_list headers;
};

struct query {
    struct promql *promql;
    const struct usage_metric *metric;
    struct http_transfer *transfer; /* NULL once it is over */
    struct buf reply;
};

struct promql {
    struct arena arena;
    struct server server;
    struct usage_record *usage;
    VEC(struct query) queries;
};

static bool read_token(struct arena *arena, struct str path, struct server *server, struct err *err)
{
    if (!file_read(arena, path, MAX_TOKEN_BYTES, &server->token, err))
        return err_wrap(err, "reading %.*s", STR_ARG(path));
    server->token = str_trim(server->token);
    if (server->token.len == 0 || !header_value_is_safe(server->token))
        return err_set(err, ERR_CONFIG, "%.*s must hold a token, on one line", STR_ARG(path));
    str_list_add(arena, &server->headers, "Authorization: Bearer %.*s", STR_ARG(server->token));
    return true;
}

static bool make_server(struct arena *arena, const struct promql_options *options,
                        struct server *server, struct err *err)
{
    struct url url;
    if (!url_parse(options->url, &url) ||
        !(str_is(url.scheme, "http") || str_is(url.scheme, "https")))
        return err_set(err, ERR_USAGE,
                       "--prometheus takes a URL that starts with http:// or https://");
    struct proxy_settings settings = proxy_settings_from_environment(STR(""));
    struct proxy proxy;
    if (!proxy_choose(arena, &settings, &url, &proxy, err))
        return false;

    struct str place = str_format(arena, "%.*s%.*s", STR_ARG(url.authority), STR_ARG(url.path));
    server->shown = str_format(arena, "%.*s://%s", STR_ARG(url.scheme), place.ptr);
    server->base_url = str_format(arena, "%.*s://%.*s%s%s", STR_ARG(url.scheme),
                                  STR_ARG(url.userinfo), url.userinfo.len ? "@" : "", place.ptr);
    server->route.proxy = proxy.url;
    str_list_add(arena, &server->headers, "User-Agent: %s", options->user_agent);
    return options->token_file.len == 0 || read_token(arena, options->token_file, server, err);
}

bool promql_check(const struct promql_options *options, struct err *err)
{
    struct arena arena = {0};
    bool ok = make_server(&arena, options, &(struct server){0}, err);
    arena_free(&arena);
    return ok;
}

/* The server drops the labels that we have no use for. Idle time is as of now, and has no peak. */
static struct str expression(struct arena *arena, const struct usage_metric *metric,
                             int64_t peak_seconds)
{
    str_list labels = {0};
    for (enum sample_label label = 0; label < LABEL_COUNT; label++)
        for (const char *const *name = sample_label_names[label]; *name; name++)
            if (!str_list_has(labels, str_from(*name)))
                VEC_PUSH(arena, &labels, str_from(*name));
    struct str series = str_from(metric->name);
    if (peak_seconds && metric->figure != FIGURE_IDLE_SECONDS)
        series = str_format(arena, "max_over_time(%s[%" PRId64 "s])", metric->name, peak_seconds);
    return str_format(arena, "max by(%s)(%s)", str_join(arena, labels, ",").ptr, series.ptr);
}

static bool read_series(struct arena *arena, const struct query *query, const struct doc *series,
                        struct err *err)
{
    pair_list labels = {0};
    DOC_FOR_EACH (label, doc_get(series, "metric"))
        VEC_PUSH(arena, &labels, (struct pair){label->key, doc_text(label)});
    const struct doc *time = doc_first(doc_get(series, "value"));
    double value;
    if (!time || !str_to_double(doc_text(time->next), &value))
        return err_set(err, ERR_DECODE, "a series of %s has no value", query->metric->name);
    return usage_add(query->promql->usage, query->metric, labels, value, err);
}

/* A server that gathers from several stores warns when one of them is missing. */
static bool read_answer(struct arena *arena, const struct query *query, struct err *err)
{
    struct usage_record *usage = query->promql->usage;
    const struct doc *answer;
    if (!json_parse(arena, buf_view(&query->reply), &answer, err))
        return err_wrap(err, "its answer is not that of a Prometheus server");
    if (!str_is(doc_text(doc_get(answer, "data.resultType")), "vector"))
        return err_set(err, ERR_DECODE, "its answer is not that of a Prometheus server");
    if (doc_first(doc_get(answer, "warnings")) && usage->gaps.len == 0)
        usage_add_gap(usage, STR(""),
                      "usage may be understated: %s warns that its answer is partial",
                      query->promql->server.shown.ptr);
    DOC_FOR_EACH (series, doc_get(answer, "data.result"))
        if (!read_series(arena, query, series, err))
            return false;
    return true;
}

/* Only Prometheus's own explanation is passed on: a gateway's page may echo the request. */
static bool read_reply(const struct query *query, long status, struct err *err)
{
    struct arena arena = {0};
    bool ok = status == 200 && read_answer(&arena, query, err);
    if (status != 200)
        refusal_explain(&(struct http_response){.status = status},
                        doc_text(doc_get(json_try_parse(&arena, buf_view(&query->reply)), "error")),
                        query->promql->server.token, err);
    arena_free(&arena);
    return ok;
}

static void cancel_queries(struct promql *promql)
{
    FOR_EACH (struct query, query, promql->queries) {
        if (query->transfer)
            http_cancel(query->transfer);
        query->transfer = NULL;
        buf_free(&query->reply);
    }
}

static void fail(struct promql *promql, const struct err *failure)
{
    struct usage_record *usage = promql->usage;
    cancel_queries(promql);
    usage->samples.len = usage->gaps.len = 0;
    usage_add_gap(usage, STR(""), "no usage from %.*s: %s",
                  STR_ARG(str_or(promql->server.shown, STR("Prometheus"))), failure->text);
}

static bool on_data(void *context, const struct http_response *response, struct str chunk,
                    struct err *err)
{
    (void)response;
    struct query *query = context;
    if (chunk.len > DOC_MAX_BYTES - query->reply.len)
        return err_set(err, ERR_LIMIT, "its answer is larger than %zu MiB", DOC_MAX_BYTES / MIB);
    buf_add(&query->reply, chunk);
    return true;
}

static void on_done(void *context, const struct http_response *response, const struct err *failure)
{
    struct query *query = context;
    struct err err;
    query->transfer = NULL;
    if (failure || !read_reply(query, response->status, &err))
        fail(query->promql, failure ? failure : &err);
    buf_free(&query->reply);
}

static void send_query(struct http *http, const struct promql_options *options, struct query *query)
{
    struct arena *arena = &query->promql->arena;
    const struct server *server = &query->promql->server;
    struct str text = expression(arena, query->metric, options->peak_seconds);
    log_line(&options->log, LOG_REQUESTS, "asking %s for %s", server->shown.ptr, text.ptr);

    struct buf url = {0};
    buf_format(&url, "%s/api/v1/query", server->base_url.ptr);
    url_add_parameter(&url, "query", text);
    int64_t limit_ms = options->timeout_ms ? options->timeout_ms : DEFAULT_LIMIT_MS;
    query->transfer = http_start(http, &(struct http_request){
                                           .url = buf_finish(&url, arena).ptr,
                                           .route = &server->route,
                                           .headers = server->headers,
                                           .connect_ms = CONNECT_LIMIT_MS,
                                           .stall_ms = limit_ms,
                                           .total_ms = limit_ms,
                                           .handler = {NULL, on_data, on_done, query},
                                       });
}

struct promql *promql_start(struct http *http, const struct promql_options *options,
                            struct usage_record *usage)
{
    struct promql *promql = xcalloc(1, sizeof *promql);
    promql->usage = usage;
    usage->peak_seconds = options->peak_seconds;
    struct err err;
    if (!make_server(&promql->arena, options, &promql->server, &err)) {
        fail(promql, &err);
        return promql;
    }
    /* One query for each, since a function of a series drops its name. */
    FOR_EACH (const struct usage_metric, metric, usage_metrics)
        VEC_PUSH(&promql->arena, &promql->queries, (struct query){promql, .metric = metric});
    FOR_EACH (struct query, query, promql->queries)
        send_query(http, options, query);
    return promql;
}

bool promql_is_done(const struct promql *promql)
{
    FOR_EACH (const struct query, query, promql->queries)
        if (query->transfer)
            return false;
    return true;
}

void promql_free(struct promql *promql)
{
    if (!promql)
        return;
    cancel_queries(promql);
    arena_free(&promql->arena);
    free(promql);
}
