#include "metrics/scrape.h"

#include "base/alloc.h"
#include "codec/url.h"
#include "kube/listing.h"

#include <stdlib.h>

#define MAX_REPLY_BYTES (16 * MIB)

/* The request to one exporter. */
struct probe {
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
    VEC(struct probe) probes;
    size_t open_count;
};

static void forget_reply(struct probe *probe)
{
    exposition_free(&probe->reader);
    usage_free(&probe->found);
    probe->bytes_read = 0;
}

static void on_begin(void *probe, const struct http_response *response)
{
    (void)response;
    forget_reply(probe);
}

static bool on_data(void *context, struct str chunk, struct err *err)
{
    struct probe *probe = context;
    probe->bytes_read += chunk.len;
    if (probe->bytes_read > MAX_REPLY_BYTES)
        return err_set(err, ERR_LIMIT, "its reply is larger than %zu MiB", MAX_REPLY_BYTES / MIB);
    return exposition_feed(&probe->reader, chunk, err);
}

static bool on_end(void *context, struct err *err)
{
    struct probe *probe = context;
    if (!exposition_finish(&probe->reader, err))
        return false;
    if (probe->found.samples.len == 0)
        return err_set(err, ERR_DECODE, "it serves no GPU metrics");
    return usage_absorb(probe->scrape->usage, &probe->found, probe->node, err);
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

static void add_gap(const struct probe *probe, const char *cause)
{
    usage_add_gap(probe->scrape->usage, probe->node, "no usage from %s %s/%s: %s",
                  probe->exporter->name, probe->namespace.ptr, probe->pod.ptr, cause);
}

static void on_done(void *context, const struct err *failure)
{
    struct probe *probe = context;
    if (failure)
        add_gap(probe, cause_of(failure));
    forget_reply(probe);
    probe->call = NULL;
    probe->scrape->open_count--;
}

static void start_probe(struct client *client, struct probe *probe)
{
    struct buf path = {0};
    buf_add(&path, resource_path(&probe->scrape->arena, "v1", probe->namespace, "pods/"));
    url_escape(&path, probe->pod, "-.");
    buf_format(&path, ":%d/proxy/metrics", probe->exporter->port);

    probe->reader.sink = usage_sink(&probe->found);
    probe->call =
        client_call(client, &(struct call_request){
                                .path = buf_view(&path),
                                .accept = "*/*",
                                .is_relayed = true,
                                .handler = {on_begin, on_data, on_end, on_done, .context = probe},
                            });
    probe->scrape->open_count++;
    buf_free(&path);
}

static void plan_probe(struct scrape *scrape, const struct pod *pod,
                       const struct exporter *exporter)
{
    struct arena *arena = &scrape->arena;
    struct probe probe = {
        .scrape = scrape,
        .node = str_copy(arena, pod->node_name),
        .namespace = str_copy(arena, pod->meta.namespace),
        .pod = str_copy(arena, pod->meta.name),
        .exporter = exporter,
    };
    if (str_is(pod->phase, "Running"))
        VEC_PUSH(arena, &scrape->probes, probe);
    else
        add_gap(&probe, "it is not running");
}

struct scrape *scrape_start(struct client *client, const struct snapshot *snapshot,
                            str_list node_names, struct usage_record *usage)
{
    struct scrape *scrape = xcalloc(1, sizeof *scrape);
    scrape->usage = usage;
    bool has_exporter = false;
    MAP_FOR_EACH (const struct pod, pod, &snapshot->objects[KIND_POD]) {
        const struct exporter *exporter = exporter_of(pod);
        if (!exporter || pod->node_name.len == 0 ||
            (node_names.len && !str_list_has(node_names, pod->node_name)))
            continue;
        has_exporter = true;
        plan_probe(scrape, pod, exporter);
    }
    if (!has_exporter)
        usage_add_gap(usage, STR(""),
                      "usage is unknown: no pod of vgpu-monitor or dcgm-exporter is in sight");
    FOR_EACH (struct probe, probe, scrape->probes)
        start_probe(client, probe);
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
    FOR_EACH (struct probe, probe, scrape->probes) {
        if (probe->call)
            client_cancel(probe->call);
        forget_reply(probe);
    }
    arena_free(&scrape->arena);
    free(scrape);
}
