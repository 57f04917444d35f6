#include "metrics/prometheus_call.h"

#include "base/alloc.h"
#include "codec/json.h"
#include "codec/url.h"
#include "kube/listing.h"
#include "kube/refusal.h"

#include <inttypes.h>
#include <stdlib.h>

#define CONNECT_LIMIT_MS 5000

struct prometheus_call {
    struct arena arena;
    const struct prometheus_options *options;
    struct series_reader *reader;
    struct prometheus_outcome outcome;

    /* To a URL. */
    struct http_transfer *transfer;
    struct str token;
    struct buf refusal;

    /* To a Service. */
    struct call *relayed;
    struct str proxy_name; /* as RBAC's resourceNames spell it */
    struct str namespace;
};

static void add_seconds(struct buf *target, const char *key, int64_t seconds)
{
    url_add_parameter(target, key, STR(""));
    buf_format(target, "%" PRId64, seconds);
}

/* The user's parameters go last, since of two with one name a server takes the first. */
static struct str target_of(struct prometheus_call *call, struct str base,
                            const struct prometheus_query *query)
{
    const struct prometheus_access *access = call->options->access;
    struct buf target = {0};
    buf_format(&target, "%.*s%.*s/api/v1/query%s", STR_ARG(base), STR_ARG(access->prefix),
               query->step_seconds ? "_range" : "");
    url_add_parameter(&target, "query", query->text);
    if (query->step_seconds) {
        add_seconds(&target, "start", query->from_seconds);
        add_seconds(&target, "end", query->at_seconds);
        add_seconds(&target, "step", query->step_seconds);
    } else if (query->at_seconds) {
        add_seconds(&target, "time", query->at_seconds);
    }
    if (access->parameters.len)
        buf_format(&target, "&%s", access->parameters.ptr);
    return buf_finish(&target, &call->arena);
}

/* Only Prometheus's own explanation is passed on: a gateway's page may echo the request. */
static void explain(struct prometheus_call *call, long status, struct str body, struct err *err)
{
    struct arena *arena = &call->arena;
    const struct doc *reply = json_try_parse(arena, body);
    struct str message = doc_text_at(reply, "error");
    bool is_too_much =
        str_contains(message, STR("too many")) || str_contains(message, STR("exceed"));
    str_list secrets = {0};
    VEC_PUSH(arena, &secrets, call->token);
    VEC_PUSH_ALL(arena, &secrets, call->options->access->secrets);
    message = refusal_hide(arena, message, secrets);
    if (status == 200)
        err_record(err, ERR_DECODE, "its answer is a web page, not that of a Prometheus server");
    else
        refusal_explain(&(struct http_response){.status = status}, message, STR(""), err);
    if (status == 504 || str_is(doc_text_at(reply, "errorType"), "timeout"))
        err->kind = ERR_TIMEOUT;
    else if (is_too_much && (status == 400 || status == 422))
        err->kind = ERR_LIMIT;
}

/* A hint from below would be about the API server. */
static void conclude(void *context, const struct err *failure)
{
    struct prometheus_call *call = context;
    call->transfer = NULL;
    call->relayed = NULL;
    call->outcome.is_done = true;
    if (failure) {
        call->outcome.failure = *failure;
        call->outcome.failure.hint[0] = '\0';
    }
}

static bool read_answer(void *call, struct str chunk, struct err *err)
{
    return series_reader_feed(((struct prometheus_call *)call)->reader, chunk, err);
}

static bool end_answer(void *context, struct err *err)
{
    struct prometheus_call *call = context;
    return series_reader_finish(call->reader, &call->outcome.is_partial, err);
}

static bool on_data(void *context, const struct http_response *response, struct str chunk,
                    struct err *err)
{
    struct prometheus_call *call = context;
    if (response->status == 200)
        return read_answer(call, chunk, err);
    buf_add(&call->refusal, chunk);
    return call->refusal.len <= REFUSAL_MAX_BYTES || err_set(err, ERR_LIMIT, "a long refusal");
}

static void on_done(void *context, const struct http_response *response, const struct err *failure)
{
    struct prometheus_call *call = context;
    struct err err;
    if (response->status && response->status != 200) {
        explain(call, response->status, buf_view(&call->refusal), &err);
        failure = &err;
    } else if (!failure && !end_answer(call, &err)) {
        failure = &err;
    }
    conclude(call, failure);
}

static void send_to_url(struct prometheus_call *call, const struct prometheus_query *query)
{
    const struct prometheus_options *options = call->options;
    const struct prometheus_access *access = options->access;
    struct arena *arena = &call->arena;
    struct err err;
    if (!prometheus_access_token(arena, access, &call->token, &err)) {
        conclude(call, &err);
        return;
    }
    str_list headers = {0};
    str_list_add(arena, &headers, "User-Agent: %s", options->user_agent);
    if (call->token.len)
        str_list_add(arena, &headers, "Authorization: Bearer %.*s", STR_ARG(call->token));
    VEC_PUSH_ALL(arena, &headers, access->headers);

    call->transfer =
        http_start(options->http, &(struct http_request){
                                      .url = target_of(call, access->origin, query).ptr,
                                      .route = &access->route,
                                      .headers = headers,
                                      .connect_ms = CONNECT_LIMIT_MS,
                                      .stall_ms = options->timeout_ms,
                                      .total_ms = options->timeout_ms,
                                      .handler = {NULL, on_data, on_done, call},
                                  });
}

/* The API server's own words would name the user, or the address of a pod. */
static void explain_relayed(void *context, long status, struct str body, struct err *err)
{
    struct prometheus_call *call = context;
    const struct doc *reply = json_try_parse(&call->arena, body);
    bool is_of_api_server = str_is(doc_text_at(reply, "kind"), "Status");
    struct str message = doc_text_at(reply, "message");
    if (!is_of_api_server && status == 401)
        err_record(err, ERR_UNAUTHORIZED,
                   "HTTP 401: it wants a login, which the API server cannot pass on; "
                   "use --prometheus URL");
    else if (is_of_api_server && status == 403)
        err_record(err, ERR_FORBIDDEN,
                   "HTTP 403: this takes the right to get services/proxy for %s in namespace %s",
                   call->proxy_name.ptr, call->namespace.ptr);
    else if (is_of_api_server && status == 404)
        err_record(err, ERR_ABSENT, "HTTP 404: there is no such Service, or it has no endpoints");
    else if (is_of_api_server && str_contains(message, STR("no endpoints available")))
        err_record(err, ERR_UNREACHABLE,
                   "HTTP 503: it has no endpoints: no pod of it is ready, or it has no such port");
    else if (is_of_api_server && str_contains(message, STR("no service port")))
        err_record(err, ERR_ABSENT, "HTTP 503: it has no such port");
    else if (is_of_api_server && status == 503)
        err_record(err, ERR_UNREACHABLE, "HTTP 503: the API server cannot connect to its pod");
    else
        explain(call, status, body, err);
}

static void send_to_service(struct prometheus_call *call, const struct service_port *service,
                            const struct prometheus_query *query)
{
    const struct prometheus_options *options = call->options;
    struct arena *arena = &call->arena;
    call->namespace = str_copy(arena, service->namespace);
    call->proxy_name = str_format(arena, "%s%s:%s", service->is_tls ? "https:" : "",
                                  service->name.ptr, service->port.ptr);
    struct str proxy =
        resource_path(arena, "v1", service->namespace,
                      str_format(arena, "services/%s/proxy", call->proxy_name.ptr).ptr);
    call->relayed = client_call(
        options->cluster, &(struct call_request){
                              .path = target_of(call, proxy, query),
                              .accept = "application/json",
                              .headers = options->access->headers,
                              .is_relayed = true,
                              .limit_ms = options->timeout_ms,
                              .handler = {NULL, read_answer, end_answer, conclude, .context = call},
                              .explain = explain_relayed,
                          });
}

struct prometheus_call *prometheus_call_start(const struct prometheus_options *options,
                                              const struct service_port *service,
                                              const struct prometheus_query *query)
{
    struct prometheus_call *call = xcalloc(1, sizeof *call);
    call->options = options;
    call->reader = series_reader_new(query->series, query->context);
    if (options->access->origin.len)
        send_to_url(call, query);
    else
        send_to_service(call, service, query);
    return call;
}

const struct prometheus_outcome *prometheus_call_outcome(const struct prometheus_call *call)
{
    return &call->outcome;
}

void prometheus_call_free(struct prometheus_call *call)
{
    if (!call)
        return;
    if (call->transfer)
        http_cancel(call->transfer);
    if (call->relayed)
        client_cancel(call->relayed);
    series_reader_free(call->reader);
    buf_free(&call->refusal);
    arena_free(&call->arena);
    free(call);
}
