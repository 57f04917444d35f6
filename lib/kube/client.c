#include "kube/client.h"

#include "base/alloc.h"
#include "kube/pacing.h"
#include "kube/refusal.h"
#include "login/endpoint.h"
#include "login/login.h"
#include "sys/clock.h"

#include <inttypes.h>
#include <stdlib.h>

#define LONG_QUEUE 4
#define CONNECTION_PATIENCE_MS 20

/* No limit is likely to be lower, so an earlier 429 has some other cause. */
#define LEAST_RATION 10

#define CONNECT_LIMIT_MS 10000

/* A watch is short, since its end is the only word that a server is sure to send. If even that does
 * not come, the link is dead. */
#define WATCH_MS 30000
#define WATCH_GRACE_MS 10000

#define RENEWAL_POLL_MS 10
#define LOGIN_PAUSE_MS 10000

static const struct patience {
    unsigned retries;
    int64_t stall_ms, total_ms;
} for_required = {.retries = 5, .stall_ms = 30000, .total_ms = 600000},
  for_optional = {.retries = 2, .stall_ms = 5000, .total_ms = 60000},
  for_relayed = {.retries = 0, .stall_ms = 5000, .total_ms = 5000};

struct call {
    struct client *client;
    struct call *next;
    struct call_request request;
    struct buf path;
    bool is_over; /* done or cancelled, and waiting to be swept */

    struct retries retries;
    unsigned tries;
    bool was_unauthorized;
    int64_t made_ms, not_before_ms, deadline_ms;

    /* The attempt under way. */
    struct http_transfer *transfer;
    unsigned login_generation;
    struct buf secret; /* the one that was sent: the login may have moved on by the reply */
    int64_t sent_ms, connected_ms, begun_ms;
    bool has_begun;
    struct buf refusal;
};

struct client {
    struct arena arena;
    struct http *http;
    struct client_options options;
    struct endpoint endpoint;
    struct login login;
    struct err login_failure; /* a failed login is not tried again for each waiting call */
    int64_t login_again_ms;   /* when that is forgotten, if it is not 0 */
    struct renewal renewal;
    struct rate_cap rate_cap;
    struct link link;
    size_t calls_sent;
    bool is_rationed; /* as in struct retries */

    struct call *calls, **calls_end; /* in the order of their making */
    size_t in_flight;                /* watches apart */
    size_t connections;              /* the most that were in flight at once */
};

struct client *client_new(struct http *http, const struct kube_target *target,
                          const struct client_options *options, struct err *err)
{
    struct client *client = xcalloc(1, sizeof *client);
    client->http = http;
    client->options = *options;
    client->login.target = target;
    client->rate_cap = (struct rate_cap){.qps = options->qps, .burst = options->burst};
    client->calls_end = &client->calls;

    if (endpoint_make(&client->arena, target, options->user_agent, &client->endpoint, err) &&
        login_refresh(&client->login, err))
        return client;
    err_prefix(err, "logging in to %s", target->server.ptr);
    client_free(client);
    return NULL;
}

static void sweep(struct client *client)
{
    struct call **link = &client->calls;
    while (*link) {
        struct call *call = *link;
        if (!call->is_over) {
            link = &call->next;
            continue;
        }
        *link = call->next;
        if (call->transfer) {
            http_cancel(call->transfer);
            client->in_flight -= !call->request.is_watch;
        }
        buf_free(&call->path);
        buf_free(&call->secret);
        buf_free(&call->refusal);
        free(call);
    }
    client->calls_end = link;
}

void client_free(struct client *client)
{
    if (!client)
        return;
    for (struct call *call = client->calls; call; call = call->next)
        client_cancel(call);
    sweep(client);
    renewal_free(&client->renewal);
    login_free(&client->login);
    arena_free(&client->arena);
    free(client);
}

void client_set_login_hooks(struct client *client, struct login_hooks hooks)
{
    client->renewal.hooks = hooks;
}

static int64_t watch_seconds(const struct client *client)
{
    int64_t timeout_ms = client->options.request_timeout_ms;
    return (MIN(timeout_ms ? timeout_ms : WATCH_MS, WATCH_MS) + 999) / 1000;
}

static const struct patience *patience_of(const struct call *call)
{
    if (call->request.is_relayed)
        return &for_relayed;
    return call->request.is_optional ? &for_optional : &for_required;
}

struct call *client_call(struct client *client, const struct call_request *request)
{
    struct call *call = xcalloc(1, sizeof *call);
    call->client = client;
    call->made_ms = clock_monotonic_ms();
    call->not_before_ms = request->not_before_ms;
    call->request = *request;
    call->retries.most = request->is_watch ? 0 : patience_of(call)->retries;

    int64_t timeout_ms = client->options.request_timeout_ms;
    buf_add(&call->path, request->path);
    if (request->is_watch) {
        url_add_parameter(&call->path, "timeoutSeconds", STR(""));
        buf_format(&call->path, "%" PRId64, watch_seconds(client));
    } else if (timeout_ms) {
        url_add_parameter(&call->path, "timeout", STR(""));
        buf_format(&call->path, "%" PRId64 "%s", timeout_ms % 1000 ? timeout_ms : timeout_ms / 1000,
                   timeout_ms % 1000 ? "ms" : "s");
    }
    call->request.path = buf_view(&call->path);

    *client->calls_end = call;
    client->calls_end = &call->next;
    return call;
}

void client_cancel(struct call *call)
{
    call->is_over = true;
}

static bool refuses_login(const struct call *call, const struct err *failure)
{
    return failure->kind == ERR_UNAUTHORIZED && !call->request.is_relayed;
}

static void conclude(struct call *call, struct err *failure)
{
    struct client *client = call->client;
    bool is_shut_out = failure && (refuses_login(call, failure) || client->login_failure.kind);
    if (is_shut_out && client->options.is_lasting && client->login_again_ms == 0)
        client->login_again_ms = clock_monotonic_ms() + LOGIN_PAUSE_MS;
    if (failure)
        refusal_advise(failure);
    call->is_over = true;
    call->request.handler.done(call->request.handler.context, failure);
}

static bool on_connected(void *context, int64_t setup_ms)
{
    struct call *call = context;
    struct client *client = call->client;
    call->connected_ms = clock_monotonic_ms();
    if (!client->link.is_connected)
        log_line(client_log(client), LOG_DECISIONS, "connected to %s in %" PRId64 " ms",
                 client->endpoint.shown.ptr, setup_ms);
    link_note_connection(&client->link, setup_ms, call->connected_ms);
    return client_compresses(client);
}

/* A login page may well come with a 200. */
static bool is_answer(const struct http_response *response)
{
    return response->status == 200 && !str_contains(response->content_type, STR("html"));
}

/* A relayed call spends its time in waiting for the pod. */
static bool shows_link(const struct call *call)
{
    return !call->request.is_relayed && !call->request.is_watch;
}

static void begin_once(struct call *call, const struct http_response *response)
{
    struct client *client = call->client;
    if (call->has_begun)
        return;
    call->has_begun = true;
    call->begun_ms = clock_monotonic_ms();
    if (shows_link(call))
        link_note_answer(&client->link, call->begun_ms - call->connected_ms);
    if (call->request.is_watch)
        login_accept(&client->login, call->login_generation);
    if (call->request.handler.begin)
        call->request.handler.begin(call->request.handler.context, response);
}

static bool on_data(void *context, const struct http_response *response, struct str chunk,
                    struct err *err)
{
    struct call *call = context;
    if (call->is_over)
        return true;
    if (is_answer(response)) {
        begin_once(call, response);
        return call->request.handler.data(call->request.handler.context, chunk, err);
    }
    buf_add(&call->refusal, chunk);
    return call->refusal.len <= REFUSAL_MAX_BYTES || err_set(err, ERR_LIMIT, "a long refusal");
}

/* A refusal stands even if its body was cut off. */
static bool judge(struct call *call, const struct http_response *response,
                  const struct err *failure, struct err *err)
{
    const struct call_handler *handler = &call->request.handler;
    if (response->status && !is_answer(response)) {
        if (call->request.explain)
            call->request.explain(handler->context, response->status, buf_view(&call->refusal),
                                  err);
        else
            refusal_explain(response, buf_view(&call->refusal), buf_view(&call->secret), err);
        return false;
    }
    if (failure) {
        *err = *failure;
        return false;
    }
    login_accept(&call->client->login, call->login_generation);
    begin_once(call, response);
    if (shows_link(call))
        link_note_reply(&call->client->link,
                        (struct link_reply){call->begun_ms - call->connected_ms,
                                            clock_monotonic_ms() - call->begun_ms,
                                            response->wire_bytes});
    return handler->end(handler->context, err);
}

/* A 429 for an optional list may last: the server gives it for a kind whose cache cannot start. A
 * watch has its own way of trying again. */
static bool shows_ration(const struct call *call, const struct http_response *response)
{
    const struct client *client = call->client;
    return response->status == 429 && client->calls_sent >= LEAST_RATION && shows_link(call) &&
           !client->options.is_lasting &&
           (!call->request.is_optional || response->retry_after_ms < 0);
}

/* nginx turns requests away with a 503. */
static bool is_turned_away(const struct http_response *response)
{
    return response->status == 429 || response->status == 503;
}

static bool schedule_retry(struct call *call, const struct http_response *response,
                           const struct err *err, int64_t now_ms)
{
    int64_t wait_ms = -1;
    call->client->is_rationed |= shows_ration(call, response);
    call->retries.is_rationed = call->client->is_rationed;
    if (!refuses_login(call, err)) {
        wait_ms = retries_take(&call->retries, response, err, now_ms);
    } else if (!call->was_unauthorized) {
        call->was_unauthorized = true;
        wait_ms = login_reject(&call->client->login, call->login_generation) ? 0 : -1;
    }
    call->not_before_ms = now_ms + wait_ms;
    return wait_ms >= 0 && call->not_before_ms < call->deadline_ms;
}

static void on_done(void *context, const struct http_response *response, const struct err *failure)
{
    struct call *call = context;
    struct client *client = call->client;
    int64_t now_ms = clock_monotonic_ms();
    call->transfer = NULL;
    client->in_flight -= !call->request.is_watch;
    if (call->is_over)
        return;

    struct err err;
    bool ok = judge(call, response, failure, &err);
    log_line(client_log(client), LOG_REQUESTS, "GET %s%.*s: %s, in %" PRId64 " ms",
             client->login.target->server.ptr, STR_ARG(call->request.path),
             ok ? "HTTP 200" : err.text, now_ms - call->sent_ms);
    if (ok) {
        conclude(call, NULL);
    } else if (!schedule_retry(call, response, &err, now_ms)) {
        if (call->tries > 1U + call->was_unauthorized)
            err_prefix(&err, "gave up after %u tries", call->tries);
        conclude(call, &err);
    } else if (is_turned_away(response) && call->request.handler.put_off) {
        call->request.handler.put_off(call->request.handler.context, call->not_before_ms);
    }
}

static str_list headers_for(struct arena *arena, const struct call *call)
{
    const struct client *client = call->client;
    str_list headers = {0};
    VEC_PUSH_ALL(arena, &headers, client->endpoint.headers);
    VEC_PUSH_ALL(arena, &headers, call->request.headers);
    str_list_add(arena, &headers, "Accept: %s", call->request.accept);
    if (client->login.authorization.len)
        str_list_add(arena, &headers, "Authorization: %s", client->login.authorization.ptr);
    return headers;
}

static void send_attempt(struct call *call)
{
    struct client *client = call->client;
    int64_t timeout_ms =
        call->request.limit_ms ? call->request.limit_ms : client->options.request_timeout_ms;
    call->sent_ms = clock_monotonic_ms();
    if (call->request.is_watch)
        call->deadline_ms = CLOCK_NEVER;
    if (call->deadline_ms == 0)
        call->deadline_ms = call->sent_ms + (timeout_ms ? timeout_ms : patience_of(call)->total_ms);
    call->login_generation = client->login.generation;
    call->has_begun = false;
    call->refusal.len = 0;
    buf_set(&call->secret, client->login.secret);
    client->calls_sent += call->tries++ == 0;

    struct http_route route = client->endpoint.route;
    route.client_certificate_pem = client->login.credential.certificate_pem;
    route.client_key_pem = client->login.credential.key_pem;

    struct arena arena = {0};
    struct http_request request = {
        .url =
            str_format(&arena, "%s%.*s", client->endpoint.base_url.ptr, STR_ARG(call->request.path))
                .ptr,
        .route = &route,
        .headers = headers_for(&arena, call),
        .connect_ms = MAX(CONNECT_LIMIT_MS, timeout_ms),
        .stall_ms = MAX(patience_of(call)->stall_ms, timeout_ms),
        .total_ms = MAX(call->deadline_ms - call->sent_ms, 1), /* 0 would be no limit */
        .handler = {on_connected, on_data, on_done, call},
    };
    if (call->request.is_watch) {
        request.is_stream = true;
        request.stall_ms =
            watch_seconds(client) * 1000 + (timeout_ms ? timeout_ms : WATCH_GRACE_MS);
    }
    call->transfer = http_start(client->http, &request);
    client->in_flight += !call->request.is_watch;
    arena_free(&arena);
}

/* Returns false while a credential is on its way. Otherwise there is one, or a login_failure. */
static bool log_in(struct client *client, int64_t now_ms)
{
    if (client->login_again_ms && now_ms >= client->login_again_ms) {
        client->login_again_ms = 0;
        client->login_failure.kind = ERR_NONE;
        login_accept(&client->login, client->login.generation);
    }
    if (client->login_failure.kind)
        return true;

    struct err err;
    enum renewal_result result = client->options.is_lasting
                                     ? renewal_step(&client->renewal, &client->login, &err)
                                 : login_refresh(&client->login, &err) ? RENEWAL_READY
                                                                       : RENEWAL_FAILED;
    if (result == RENEWAL_FAILED)
        client->login_failure = err;
    return result != RENEWAL_PENDING;
}

/* Returns false if the call has failed instead. */
static bool start(struct call *call)
{
    struct err err = call->client->login_failure;
    if (!err.kind && call->deadline_ms && clock_monotonic_ms() >= call->deadline_ms)
        err_record(&err, ERR_TIMEOUT, "timed out while waiting to try again");

    if (err.kind)
        conclude(call, &err);
    else
        send_attempt(call);
    return !err.kind;
}

static bool has_room_for(const struct call *call, int64_t now_ms)
{
    const struct client *client = call->client;
    size_t most = client->is_rationed        ? CONNECTIONS_ON_FAST_LINK
                  : call->request.is_relayed ? CONNECTIONS_ON_SLOW_LINK
                                             : link_connections(&client->link, now_ms);
    return call->request.is_watch || client->in_flight < most;
}

/* On a fast link, a handshake costs more than waiting for a few small replies. So another
 * connection is opened only for a long queue, or for a call that has waited. */
static int64_t earliest_start_ms(const struct call *call, int64_t now_ms)
{
    const struct client *client = call->client;
    size_t behind = 0;
    for (const struct call *next = call; next && behind < LONG_QUEUE; next = next->next)
        behind++;
    bool needs_connection = client->in_flight > 0 && client->in_flight >= client->connections;
    if (!needs_connection || link_is_slow(&client->link, now_ms) || call->request.is_watch ||
        behind == LONG_QUEUE)
        return call->not_before_ms;
    return MAX(call->not_before_ms, call->made_ms + CONNECTION_PATIENCE_MS);
}

int64_t client_dispatch(struct client *client)
{
    int64_t now_ms = clock_monotonic_ms(), slow_at_ms = link_slow_at_ms(&client->link);
    int64_t wake_ms = slow_at_ms > now_ms ? slow_at_ms : CLOCK_NEVER;
    sweep(client);

    for (struct call *call = client->calls; call; call = call->next) {
        if (call->transfer || call->is_over || !has_room_for(call, now_ms))
            continue;
        int64_t start_ms = earliest_start_ms(call, now_ms);
        if (start_ms > now_ms) {
            wake_ms = MIN(wake_ms, start_ms);
            continue;
        }
        if (!log_in(client, now_ms))
            return now_ms + RENEWAL_POLL_MS;
        int64_t wait_ms = rate_cap_take(&client->rate_cap, now_ms);
        if (wait_ms)
            return MIN(wake_ms, now_ms + wait_ms);
        if (!start(call))
            return now_ms;
        client->connections = MAX(client->connections, client->in_flight);
    }
    return wake_ms;
}

const struct link *client_link(const struct client *client)
{
    return &client->link;
}

double client_qps(const struct client *client)
{
    return client->options.qps;
}

bool client_compresses(const struct client *client)
{
    return link_is_narrow(&client->link) && !client->login.target->cluster.disable_compression;
}

struct str client_server(const struct client *client)
{
    return client->endpoint.shown;
}

const struct log *client_log(const struct client *client)
{
    return &client->options.log;
}
