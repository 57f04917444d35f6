#include "source/usage.h"

#include "account/account.h"
#include "metrics/scrape.h"
#include "metrics/tenure_queries.h"
#include "metrics/usage_queries.h"
#include "source/files.h"
#include "sys/clock.h"
#include "sys/http_library.h"
#include "usage/join.h"
#include "usage/tenure.h"

/* A peak over a long time moves slowly, and costs its server much. */
#define REFRESH_MS 15000
#define REFRESHES_PER_PEAK 100

/* For one query. The second is the server's own default. */
#define LATEST_LIMIT_MS 30000
#define PEAK_LIMIT_MS 120000

struct usage_poll {
    struct fleet *fleet;
    struct snapshot *snapshot;
    struct client *client; /* the way to the exporters, unless there is a Prometheus */
    struct prometheus *prometheus;
    struct scrape *scrape;
    struct usage_queries *queries;
    struct tenure_queries *tenures;
    int64_t due_ms;
    bool was_answered;
    struct usage_record coming, ready;
};

static bool check_flags(const struct source_options *options, struct err *err)
{
    const struct usage_flags *flags = &options->usage;
    bool has_server = prometheus_is_named(&flags->prometheus);
    if (flags->from_exporters + has_server + (flags->metrics_files.len > 0) > 1)
        return err_set(err, ERR_USAGE, "give one of --usage, --prometheus and --metrics");
    if (!has_server && flags->since_ms)
        return err_set(err, ERR_USAGE, "--since needs --prometheus or --prometheus-service");
    if (flags->prometheus.service.len == 0 || (!options->demo && options->files.len == 0))
        return true;
    err_record(err, ERR_USAGE, "--prometheus-service needs a cluster, not --from or --demo");
    return err_hint(err, "add usage to saved objects with --prometheus URL");
}

bool usage_prepare(struct fleet *fleet, struct err *err)
{
    const struct source_options *options = &fleet->options;
    /* A saved snapshot may turn out to have usage. */
    if (usage_is_asked_for(options) || options->files.len)
        exporters_widen(fleet->arena, fleet->read_set);
    return check_flags(options, err) &&
           (!options->usage.prometheus.url.len || http_library_check(err)) &&
           prometheus_access_parse(fleet->arena, &options->usage.prometheus, &fleet->prometheus,
                                   err);
}

static void begin_asking(struct usage_poll *poll)
{
    const struct source_options *options = &poll->fleet->options;
    poll->due_ms = CLOCK_NEVER;
    poll->coming.is_read = true;
    if (poll->prometheus)
        poll->queries = usage_queries_start(poll->prometheus,
                                            (options->usage.since_ms + 999) / 1000, &poll->coming);
    else
        poll->scrape =
            scrape_start(poll->client, poll->snapshot, options->node_names, &poll->coming);
}

static void stop_asking(struct usage_poll *poll)
{
    scrape_free(poll->scrape);
    usage_queries_free(poll->queries);
    tenure_queries_free(poll->tenures);
    poll->tenures = NULL;
    poll->scrape = NULL;
    poll->queries = NULL;
}

/* Only a ledger tells which series speaks of which pod. */
static void ask_for_tenures(struct usage_poll *poll)
{
    struct snapshot measured = *poll->snapshot;
    struct ledger ledger = {0};
    measured.usage = poll->coming;
    account(&ledger, &measured, poll->fleet->options.node_names, &(struct scheme_options){0});
    usage_join(&ledger, &measured);
    enum tenure_scope scope = poll->fleet->options.usage.tenures;
    tenure_wishes wishes = tenure_wishes_of(&ledger.arena, &ledger, scope, clock_unix_seconds());
    poll->tenures = tenure_queries_start(poll->prometheus, wishes, scope, &poll->coming);
    ledger_free(&ledger);
}

static bool is_answered(struct usage_poll *poll)
{
    if (poll->scrape)
        return scrape_is_done(poll->scrape);
    if (!poll->queries || prometheus_step(poll->prometheus))
        return false;
    if (poll->coming.peak_seconds && !poll->tenures)
        ask_for_tenures(poll);
    return !prometheus_step(poll->prometheus);
}

static void move_usage(struct usage_record *to, struct usage_record *from)
{
    usage_free(to);
    *to = *from;
    *from = (struct usage_record){0};
}

static void step_poll(void *context, struct feed_status *status)
{
    struct usage_poll *poll = context;
    const struct source_options *options = &poll->fleet->options;
    int64_t now_ms = clock_monotonic_ms();
    if (now_ms >= poll->due_ms)
        begin_asking(poll);
    if (is_answered(poll)) {
        stop_asking(poll);
        usage_sort(&poll->coming);
        move_usage(&poll->ready, &poll->coming);
        poll->was_answered = true;
        if (options->watch)
            poll->due_ms = now_ms + MAX(REFRESH_MS, options->usage.since_ms / REFRESHES_PER_PEAK);
    }
    status->wake_ms = poll->due_ms;
    status->has_changes = poll->ready.is_read;
    status->awaited = poll->was_answered ? NULL : "usage";
}

static void apply_poll(void *context)
{
    struct usage_poll *poll = context;
    if (poll->ready.is_read)
        snapshot_set_usage(poll->snapshot, &poll->ready);
}

static void free_poll(void *context)
{
    struct usage_poll *poll = context;
    stop_asking(poll);
    prometheus_free(poll->prometheus);
    usage_free(&poll->coming);
    usage_free(&poll->ready);
}

static void add_poll(struct fleet *fleet, struct client *client, struct snapshot *snapshot)
{
    struct usage_poll *poll = ARENA_NEW(fleet->arena, struct usage_poll);
    const struct usage_flags *flags = &fleet->options.usage;
    *poll = (struct usage_poll){fleet, snapshot, .client = client};
    if (!flags->from_exporters)
        poll->prometheus =
            fleet_prometheus(fleet, snapshot, flags->since_ms ? PEAK_LIMIT_MS : LATEST_LIMIT_MS);
    VEC_PUSH(fleet->arena, &fleet->feeds,
             (struct feed){step_poll, apply_poll, free_poll, poll, snapshot});
}

static bool check_saved_usage(snapshot_set snapshots, struct err *err)
{
    for (size_t i = 0; i < snapshots.len; i++)
        if (snapshots.items[i]->usage.is_read)
            return true;
    err_record(err, ERR_USAGE, "--usage needs a cluster, or a snapshot that was saved with usage");
    return err_hint(err, "add usage to saved objects with --metrics FILE or --prometheus URL");
}

bool usage_open(struct fleet *fleet, struct err *err)
{
    const struct source_options *options = &fleet->options;
    if (!usage_is_asked_for(options))
        return true;
    if (options->usage.from_exporters || options->usage.prometheus.service.len) {
        /* A watched cluster that could not be read may join in later. */
        FOR_EACH (const struct plan, plan, fleet->clusters)
            if (plan->client && (options->watch || plan->snapshot->failure.len == 0))
                add_poll(fleet, plan->client, plan->snapshot);
        return fleet->clusters.len || check_saved_usage(*fleet->snapshots, err);
    }

    /* Nodes of two clusters may have one name. */
    if (fleet->snapshots->len != 1) {
        err_record(err, ERR_USAGE, "--prometheus and --metrics serve one cluster at a time");
        return err_hint(err, "--prometheus-service and --usage ask each cluster for its own");
    }
    if (options->usage.metrics_files.len)
        return files_read_metrics(options, &fleet->snapshots->items[0]->usage, err);
    add_poll(fleet, NULL, fleet->snapshots->items[0]);
    return true;
}
