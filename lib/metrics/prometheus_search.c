#include "metrics/prometheus_search.h"

#include "base/alloc.h"
#include "codec/json.h"
#include "codec/promql.h"
#include "codec/url.h"
#include "kube/listing.h"
#include "text/units.h"

#include <stdlib.h>

/* A NetworkPolicy may swallow the probe of one Service, which must not hold up another for long. */
#define PROBE_LIMIT_MS 10000
#define MAX_CANDIDATES 32

#define NAME_ONE "name one with --prometheus-service NAMESPACE/NAME"

/* The operator, kube-prometheus-stack, kube-prometheus with the prometheus chart, and that chart's
 * older releases. */
static const char *const label_selectors[] = {
    "operated-prometheus=true",
    "app=kube-prometheus-stack-prometheus",
    "app.kubernetes.io/name=prometheus,app.kubernetes.io/component in (prometheus,server)",
    "app=prometheus,component=server",
};

/* The best first. Beside them there may be those of a reloader, or of Thanos's gRPC. */
static const char *const usual_ports[] = {"web", "http-web", "http", "9090", "https"};

struct candidate {
    struct service_port service;
    bool is_headless;
    struct prometheus_call *probe;
    bool has_series;
};

/* A request for Services. */
struct lookup {
    struct prometheus_search *search;
    struct call *call; /* NULL once it is over */
    struct buf reply;
};

struct prometheus_search {
    struct arena arena;
    struct prometheus_options options;
    struct lookup lookups[COUNT_OF(label_selectors)];
    VEC(struct candidate) candidates;
    struct search_outcome outcome;
};

struct str service_port_format(struct arena *arena, const struct service_port *service)
{
    return str_format(arena, "%s/%s%s%s%.*s", service->namespace.ptr,
                      service->is_tls ? "https:" : "", service->name.ptr,
                      service->port.len ? ":" : "", STR_ARG(service->port));
}

static bool is_named(const struct prometheus_search *search)
{
    return search->options.access->service.name.len;
}

/* NULL if there are several, and none is a usual one. */
static const struct doc *choose_port(const struct doc *ports)
{
    for (size_t i = 0; i < COUNT_OF(usual_ports); i++)
        DOC_FOR_EACH (port, ports)
            if (str_is(doc_text_at(port, "name"), usual_ports[i]) ||
                str_is(doc_text_at(port, "port"), usual_ports[i]))
                return port;
    const struct doc *first = doc_first(ports);
    return first && !first->next ? first : NULL;
}

bool service_port_read(struct arena *arena, const struct doc *object, struct service_port *service)
{
    const struct doc *port = choose_port(doc_get(object, "spec.ports"));
    struct str port_name = doc_text_at(port, "name");
    *service = (struct service_port){
        .namespace = str_copy(arena, doc_text_at(object, "metadata.namespace")),
        .name = str_copy(arena, doc_text_at(object, "metadata.name")),
        .port = str_copy(arena, str_or(port_name, doc_text_at(port, "port"))),
        .is_tls = str_is(port_name, "https") || str_is(doc_text_at(port, "appProtocol"), "https"),
    };
    return is_dns_label(service->namespace) && is_dns_label(service->name) &&
           is_dns_label(service->port);
}

static int compare_candidates(const void *a, const void *b)
{
    const struct candidate *first = a, *second = b;
    int order = str_compare(first->service.namespace, second->service.namespace);
    return order ? order : str_compare(first->service.name, second->service.name);
}

static void add_candidate(struct prometheus_search *search, const struct doc *object)
{
    struct candidate new = {.is_headless = str_is(doc_text_at(object, "spec.clusterIP"), "None")};
    if (!service_port_read(&search->arena, object, &new.service))
        return;
    new.service.is_tls |= search->options.access->service.is_tls;
    FOR_EACH (const struct candidate, known, search->candidates)
        if (compare_candidates(known, &new) == 0)
            return;
    VEC_PUSH(&search->arena, &search->candidates, new);
}

static void begin_reply(void *lookup, const struct http_response *response)
{
    (void)response;
    ((struct lookup *)lookup)->reply.len = 0;
}

static bool feed_reply(void *lookup, struct str chunk, struct err *err)
{
    struct buf *reply = &((struct lookup *)lookup)->reply;
    buf_add(reply, chunk);
    return reply->len <= DOC_MAX_BYTES || err_set(err, ERR_LIMIT, "the reply is too long");
}

static bool end_reply(void *context, struct err *err)
{
    struct lookup *lookup = context;
    struct prometheus_search *search = lookup->search;
    const struct doc *reply;
    if (!json_parse(&search->arena, buf_view(&lookup->reply), &reply, err))
        return false;
    if (is_named(search))
        add_candidate(search, reply);
    DOC_FOR_EACH (object, doc_get(reply, "items")) {
        add_candidate(search, object);
        if (search->candidates.len > MAX_CANDIDATES)
            return err_set(err, ERR_LIMIT, "more than %d may be it; " NAME_ONE, MAX_CANDIDATES);
    }
    return true;
}

static void lookup_done(void *context, const struct err *failure)
{
    struct lookup *lookup = context;
    struct err *err = &lookup->search->outcome.failure;
    bool has_name = is_named(lookup->search);
    lookup->call = NULL;
    if (!failure)
        return;
    if (failure->kind == ERR_FORBIDDEN && has_name)
        err_record(err, ERR_FORBIDDEN,
                   "you lack the right to get the Service, which tells its port; add :PORT");
    else if (failure->kind == ERR_FORBIDDEN)
        err_record(err, ERR_FORBIDDEN, "you lack the right to list services; " NAME_ONE ":PORT");
    else if (failure->kind == ERR_ABSENT && has_name)
        err_record(err, ERR_ABSENT, "HTTP 404: there is no such Service");
    else
        err_record(err, failure->kind, "reading Services: %s", failure->text);
}

static void look_up(struct prometheus_search *search, struct lookup *lookup, struct str path)
{
    lookup->search = search;
    lookup->call = client_call(
        search->options.cluster,
        &(struct call_request){
            .path = path,
            .accept = "application/json",
            .is_optional = true,
            .handler = {begin_reply, feed_reply, end_reply, lookup_done, .context = lookup},
        });
}

struct prometheus_search *prometheus_search_start(const struct prometheus_options *options)
{
    struct prometheus_search *search = xcalloc(1, sizeof *search);
    struct arena *arena = &search->arena;
    const struct service_port *named = &options->access->service;
    search->options = *options;
    search->options.timeout_ms = MIN(options->timeout_ms, PROBE_LIMIT_MS);
    if (is_named(search)) {
        const char *resource = str_format(arena, "services/%s", named->name.ptr).ptr;
        look_up(search, search->lookups, resource_path(arena, "v1", named->namespace, resource));
        return search;
    }
    for (size_t i = 0; i < COUNT_OF(label_selectors); i++) {
        struct buf path = {0};
        buf_add_text(&path, "/api/v1/services?resourceVersion=0");
        url_add_parameter(&path, "labelSelector", str_from(label_selectors[i]));
        look_up(search, &search->lookups[i], buf_finish(&path, arena));
    }
    return search;
}

static bool note_series(void *candidate, const struct series *series, struct err *err)
{
    (void)series, (void)err;
    ((struct candidate *)candidate)->has_series = true;
    return true;
}

/* Asks each whether it has the metrics. Returns whether all have answered or failed. */
static bool probe(struct prometheus_search *search)
{
    struct arena *arena = &search->arena;
    const struct prometheus_options *options = &search->options;
    bool are_done = true;
    FOR_EACH (struct candidate, candidate, search->candidates) {
        if (!candidate->probe) {
            const char *names = str_format(arena, "__name__=~\"%s\"", options->sought).ptr;
            struct str series = promql_series(arena, "", names, options->access->scope);
            struct prometheus_query query = {str_format(arena, "count(%s)", series.ptr),
                                             .series = note_series, .context = candidate};
            candidate->probe = prometheus_call_start(options, &candidate->service, &query);
        }
        are_done &= prometheus_call_outcome(candidate->probe)->is_done;
    }
    return are_done;
}

/* One that has the metrics beats one that only answers, which beats one that fails. */
static int merit_of(const struct candidate *candidate)
{
    return prometheus_call_outcome(candidate->probe)->failure.kind ? 0 : 1 + candidate->has_series;
}

/* A headless Service beside an ordinary one leads to the same pods. */
static bool is_beaten(const struct prometheus_search *search, const struct candidate *candidate)
{
    FOR_EACH (const struct candidate, other, search->candidates) {
        int order = COMPARE(merit_of(other), merit_of(candidate));
        if (order > 0 || (order == 0 && candidate->is_headless && !other->is_headless &&
                          str_equal(other->service.namespace, candidate->service.namespace)))
            return true;
    }
    return false;
}

/* If all have failed, the first is taken, and its queries will tell why. */
static void choose(struct prometheus_search *search)
{
    struct arena *arena = &search->arena;
    str_list names = {0};
    FOR_EACH (const struct candidate, candidate, search->candidates) {
        if (is_beaten(search, candidate) || (names.len && merit_of(candidate) == 0))
            continue;
        search->outcome.service = candidate->service;
        VEC_PUSH(arena, &names, service_port_format(arena, &candidate->service));
    }
    if (names.len > 1)
        err_record(&search->outcome.failure, ERR_CONFIG, "several Services answer: %s; " NAME_ONE,
                   format_some(arena, names).ptr);
}

const struct search_outcome *prometheus_search_step(struct prometheus_search *search)
{
    struct search_outcome *outcome = &search->outcome;
    for (size_t i = 0; i < COUNT_OF(search->lookups); i++)
        if (search->lookups[i].call)
            return NULL;
    if (outcome->failure.kind)
        return outcome;

    if (search->candidates.len == 0) {
        err_record(&outcome->failure, ERR_ABSENT, "%s",
                   is_named(search) ? "none of its ports is a usual one of Prometheus; add :PORT"
                                    : "no Service has the labels of a Prometheus; " NAME_ONE);
    } else if (search->candidates.len == 1) {
        outcome->service = search->candidates.items->service;
    } else {
        if (!search->candidates.items->probe)
            VEC_SORT(&search->candidates, compare_candidates);
        if (!probe(search))
            return NULL;
        choose(search);
    }
    return outcome;
}

void prometheus_search_free(struct prometheus_search *search)
{
    if (!search)
        return;
    for (size_t i = 0; i < COUNT_OF(search->lookups); i++) {
        if (search->lookups[i].call)
            client_cancel(search->lookups[i].call);
        buf_free(&search->lookups[i].reply);
    }
    FOR_EACH (struct candidate, candidate, search->candidates)
        prometheus_call_free(candidate->probe);
    arena_free(&search->arena);
    free(search);
}
