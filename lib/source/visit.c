#include "source/visit.h"

#include "codec/json.h"
#include "source/fleet.h"

struct reply {
    bool is_over;
    struct err failure;
    struct buf body;
};

bool visit_resolve(struct visit *visit, struct err *err)
{
    struct kubeconfig *config = ARENA_NEW(visit->arena, struct kubeconfig);
    return kubeconfig_load(visit->arena, visit->flags.kubeconfig, config, err) &&
           target_resolve(visit->arena, config, &visit->flags, &visit->target, err);
}

bool visit_log_in(struct visit *visit, int64_t limit_ms, struct err *err)
{
    struct client_options client_options = client_options_of(visit->options);
    if (limit_ms)
        client_options.request_timeout_ms = limit_ms;
    visit->http = http_new();
    visit->client = client_new(visit->http, &visit->target, &client_options, err);
    return visit->client;
}

static bool await(const struct visit *visit, const struct reply *reply, struct err *err)
{
    while (!reply->is_over) {
        int64_t dispatch_ms = client_dispatch(visit->client);
        int64_t progress_ms =
            visit->options->progress("reading %s", client_server(visit->client).ptr);
        if (!reply->is_over)
            http_wait(visit->http, MIN(dispatch_ms, progress_ms));
    }
    *err = reply->failure;
    return !err->kind;
}

static void on_done(void *context, const struct err *failure)
{
    struct reply *reply = context;
    reply->is_over = true;
    if (failure)
        reply->failure = *failure;
}

static void on_listed(void *context, struct listing *listing, const struct err *failure)
{
    (void)listing;
    on_done(context, failure);
}

bool visit_list(struct visit *visit, const struct read_set *read_set,
                const struct listing_query *query, struct snapshot *snapshot, struct err *err)
{
    struct reply reply = {0};
    struct listing *listing =
        listing_start(visit->client, read_set, query,
                      (struct listing_handler){.done = on_listed, .context = &reply});
    bool ok = await(visit, &reply, err);
    if (ok)
        listing_commit(listing, snapshot);
    listing_free(listing);
    return ok;
}

static void on_begin(void *context, const struct http_response *response)
{
    (void)response;
    ((struct reply *)context)->body.len = 0;
}

static bool on_data(void *context, struct str chunk, struct err *err)
{
    struct buf *body = &((struct reply *)context)->body;
    buf_add(body, chunk);
    return body->len <= DOC_MAX_BYTES || err_set(err, ERR_LIMIT, "the reply is too long");
}

static bool on_end(void *context, struct err *err)
{
    (void)context, (void)err;
    return true;
}

bool visit_get(struct visit *visit, struct str path, const struct doc **document, struct err *err)
{
    struct reply reply = {0};
    client_call(visit->client, &(struct call_request){
                                   .path = path,
                                   .accept = "application/json",
                                   .is_optional = true,
                                   .handler = {on_begin, on_data, on_end, on_done, &reply},
                               });
    bool ok =
        await(visit, &reply, err) && json_parse(visit->arena, buf_view(&reply.body), document, err);
    buf_free(&reply.body);
    return ok;
}

void visit_end(struct visit *visit)
{
    client_free(visit->client);
    if (visit->http)
        http_free(visit->http);
}
