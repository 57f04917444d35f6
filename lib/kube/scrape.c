#include "kube/scrape.h"

#include "base/alloc.h"
#include "codec/url.h"

#include <stdlib.h>

#define MAX_REPLY_BYTES (16 * MIB)

struct visit {
    struct scrape *scrape;
    struct str node, namespace, pod;
    const struct exporter *exporter;
    struct call *call; /* NULL once it is over */
    struct exposition reader;
    size_t bytes_read;
    struct usage_record found;
};

struct scrape {
    struct arena arena;
    struct usage_record *usage;
    VEC(struct visit) visits;
    size_t open_count;
};

static void forget_reply(struct visit *visit)
{
    exposition_free(&visit->reader);
    usage_free(&visit->found);
    visit->bytes_read = 0;
}

static void on_begin(void *visit, const struct http_response *response)
{
    (void)response;
    forget_reply(visit);
}

static bool on_data(void *context, struct str chunk, struct err *err)
{
    struct visit *visit = context;
    visit->bytes_read += chunk.len;
    if (visit->bytes_read > MAX_REPLY_BYTES)
        return err_set(err, ERR_LIMIT, "its reply is larger than %zu MiB", MAX_REPLY_BYTES / MIB);
    return exposition_feed(&visit->reader, chunk, err);
}

static bool on_end(void *context, struct err *err)
{
    struct visit *visit = context;
    if (!exposition_finish(&visit->reader, err))
        return false;
    if (visit->found.samples.len == 0)
        return err_set(err, ERR_DECODE, "it serves no GPU metrics");
    return usage_absorb(visit->scrape->usage, &visit->found, visit->node, err);
}

/* The API server's own refusal would name the user, and end up in a snapshot. */
static const char *cause_of(const struct err *failure)
{
    if (failure->kind == ERR_UNAUTHORIZED)
        return "HTTP 401: the exporter seems to want a login of its own; try --prometheus";
    if (failure->kind == ERR_FORBIDDEN)
        return "HTTP 403: this takes the right to get pods/proxy in its namespace";
    return failure->text;
}

static void add_gap(const struct visit *visit, const char *cause)
{
    usage_add_gap(visit->scrape->usage, visit->node, "no usage from %s %s/%s: %s",
                  visit->exporter->name, visit->namespace.ptr, visit->pod.ptr, cause);
}

static void on_done(void *context, const struct err *failure)
{
    struct visit *visit = context;
    if (failure)
        add_gap(visit, cause_of(failure));
    forget_reply(visit);
    visit->call = NULL;
    visit->scrape->open_count--;
}

static void start_visit(struct client *client, struct visit *visit)
{
    struct buf path = {0};
    buf_add_text(&path, "/api/v1/namespaces/");
    url_escape(&path, visit->namespace, "-");
    buf_add_text(&path, "/pods/");
    url_escape(&path, visit->pod, "-.");
    buf_format(&path, ":%d/proxy/metrics", visit->exporter->port);

    visit->reader.sink = usage_sink(&visit->found);
    visit->call = client_call(client, &(struct call_request){
                                          .path = buf_view(&path),
                                          .accept = "*/*",
                                          .is_relayed = true,
                                          .handler = {on_begin, on_data, on_end, on_done, visit},
                                      });
    visit->scrape->open_count++;
    buf_free(&path);
}

static void plan_visit(struct scrape *scrape, const struct pod *pod,
                       const struct exporter *exporter)
{
    struct arena *arena = &scrape->arena;
    struct visit visit = {
        .scrape = scrape,
        .node = str_copy(arena, pod->node_name),
        .namespace = str_copy(arena, pod->meta.namespace),
        .pod = str_copy(arena, pod->meta.name),
        .exporter = exporter,
    };
    if (str_is(pod->phase, "Running"))
        VEC_PUSH(arena, &scrape->visits, visit);
    else
        add_gap(&visit, "it is not running");
}

struct scrape *scrape_start(struct client *client, const struct snapshot *snapshot,
                            str_list node_names, struct usage_record *usage)
{
    struct scrape *scrape = xcalloc(1, sizeof *scrape);
    scrape->usage = usage;
    bool has_exporter = false;
    size_t cursor = 0;
    for (const struct pod *pod; (pod = map_next(&snapshot->objects[KIND_POD], &cursor));) {
        const struct exporter *exporter = exporter_of(pod);
        if (!exporter || pod->node_name.len == 0 ||
            (node_names.len && !str_list_has(node_names, pod->node_name)))
            continue;
        has_exporter = true;
        plan_visit(scrape, pod, exporter);
    }
    if (!has_exporter)
        usage_add_gap(usage, STR(""),
                      "usage is unknown: no pod of vgpu-monitor or dcgm-exporter is in sight");
    FOR_EACH (struct visit, visit, scrape->visits)
        start_visit(client, visit);
    return scrape;
}

bool scrape_is_done(const struct scrape *scrape)
{
    return scrape->open_count == 0;
}

void scrape_free(struct scrape *scrape)
{
    if (!scrape)
        return;
    FOR_EACH (struct visit, visit, scrape->visits) {
        if (visit->call)
            client_cancel(visit->call);
        forget_reply(visit);
    }
    arena_free(&scrape->arena);
    free(scrape);
}
