#include "source/usage.h"

#include "base/version.h"
#include "metrics/promql.h"
#include "metrics/scrape.h"
#include "source/metrics_files.h"
#include "sys/clock.h"

/* A peak over a long time moves slowly, and costs its server much. */
#define REFRESH_MS 15000
#define REFRESHES_PER_PEAK 100

struct usage_poll {
    const struct fleet_member *member;
    struct scrape *scrape;
    struct promql *promql;
    int64_t due_ms;
    struct usage_record coming, ready;
};

static struct promql_options promql_options_of(const struct source_options *options)
{
    return (struct promql_options){
        .url = options->usage.prometheus_url,
        .token_file = options->usage.prometheus_token_file,
        .peak_seconds = (options->usage.since_ms + 999) / 1000,
        .timeout_ms = options->request_timeout_ms,
        .user_agent = PROGRAM "/" VERSION,
        .log = options->log,
    };
}

bool usage_prepare(struct arena *arena, const struct source_options *options,
                   struct read_set *read_set, struct err *err)
{
    const struct usage_flags *flags = &options->usage;
    bool has_server = flags->prometheus_url.len;
    if (flags->from_exporters + has_server + (flags->metrics_files.len > 0) > 1)
        return err_set(err, ERR_USAGE, "give one of --usage, --prometheus and --metrics");
    if (!has_server && (flags->since_ms || flags->prometheus_token_file.len))
        return err_set(err, ERR_USAGE, "--%s needs --prometheus",
                       flags->since_ms ? "since" : "prometheus-token-file");

    /* A saved snapshot may turn out to have usage. */
    if (usage_is_asked_for(options) || options->files.len)
        exporters_widen(arena, read_set);
    struct promql_options server = promql_options_of(options);
    return !has_server || promql_check(&server, err);
}

static void begin_asking(const struct usage_feed *feed, struct usage_poll *poll)
{
    const struct fleet_member *member = poll->member;
    struct promql_options server = promql_options_of(feed->options);
    poll->due_ms = CLOCK_NEVER;
    poll->coming.is_read = true;
    if (server.url.len)
        poll->promql = promql_start(feed->http, &server, &poll->coming);
    else
        poll->scrape =
            scrape_start(member->client, member->snapshot, member->plan.node_names, &poll->coming);
}

static void stop_asking(struct usage_poll *poll)
{
    scrape_free(poll->scrape);
    promql_free(poll->promql);
    poll->scrape = NULL;
    poll->promql = NULL;
}

static bool is_answered(const struct usage_poll *poll)
{
    return poll->scrape ? scrape_is_done(poll->scrape)
                        : poll->promql && promql_is_done(poll->promql);
}

static void move_usage(struct usage_record *to, struct usage_record *from)
{
    usage_free(to);
    *to = *from;
    *from = (struct usage_record){0};
}

static void step_poll(struct usage_feed *feed, struct usage_poll *poll)
{
    int64_t now_ms = clock_monotonic_ms();
    if (now_ms >= poll->due_ms)
        begin_asking(feed, poll);
    if (!is_answered(poll))
        return;
    stop_asking(poll);
    usage_sort(&poll->coming);
    move_usage(&poll->ready, &poll->coming);
    poll->due_ms = now_ms + MAX(REFRESH_MS, feed->options->usage.since_ms / REFRESHES_PER_PEAK);
    feed->has_news = true;
}

int64_t usage_feed_step(struct usage_feed *feed)
{
    int64_t wake_ms = CLOCK_NEVER;
    FOR_EACH (struct usage_poll, poll, feed->polls) {
        step_poll(feed, poll);
        wake_ms = MIN(wake_ms, poll->due_ms);
    }
    return wake_ms;
}

void usage_feed_apply(struct usage_feed *feed)
{
    FOR_EACH (struct usage_poll, poll, feed->polls)
        if (poll->ready.is_read)
            move_usage(&poll->member->snapshot->usage, &poll->ready);
    feed->has_news = false;
}

/* Returns false once each has been answered. */
static bool wait_for_answers(struct usage_feed *feed)
{
    bool is_waiting = false;
    int64_t wake_ms = feed->options->progress("reading usage");
    FOR_EACH (struct usage_poll, poll, feed->polls) {
        if (!poll->ready.is_read)
            step_poll(feed, poll);
        int64_t dispatch_ms = poll->scrape ? client_dispatch(poll->member->client) : CLOCK_NEVER;
        wake_ms = MIN(wake_ms, dispatch_ms);
        is_waiting |= !poll->ready.is_read;
    }
    if (is_waiting)
        http_wait(feed->http, wake_ms);
    return is_waiting;
}

bool usage_feed_open(struct usage_feed *feed, const struct source_options *options,
                     const struct fleet *fleet, struct err *err)
{
    const struct usage_flags *flags = &options->usage;
    *feed = (struct usage_feed){.options = options, .http = fleet->http};
    if (!usage_is_asked_for(options))
        return true;
    /* Nodes of two clusters may have one name. */
    if (!flags->from_exporters && fleet->clusters.len != 1)
        return err_set(err, ERR_USAGE, "--prometheus and --metrics serve one cluster at a time");
    if (flags->metrics_files.len)
        return read_metrics_files(flags->metrics_files, &fleet->clusters.items[0].snapshot->usage,
                                  err);

    FOR_EACH (const struct fleet_member, member, fleet->clusters)
        if (flags->prometheus_url.len || member->client)
            VEC_PUSH(&feed->arena, &feed->polls, (struct usage_poll){.member = member});
    while (wait_for_answers(feed))
        continue;
    usage_feed_apply(feed);
    return true;
}

void usage_feed_free(struct usage_feed *feed)
{
    FOR_EACH (struct usage_poll, poll, feed->polls) {
        stop_asking(poll);
        usage_free(&poll->coming);
        usage_free(&poll->ready);
    }
    arena_free(&feed->arena);
    *feed = (struct usage_feed){0};
}

static bool read_usage(const struct source_options *options, const struct fleet *fleet,
                       struct err *err)
{
    struct usage_feed feed;
    bool ok = usage_feed_open(&feed, options, fleet, err);
    usage_feed_free(&feed);
    return ok;
}

static bool check_saved_usage(snapshot_set snapshots, struct err *err)
{
    for (size_t i = 0; i < snapshots.len; i++)
        if (snapshots.items[i]->usage.is_read)
            return true;
    err_record(err, ERR_USAGE, "--usage needs a cluster, or a snapshot that was saved with usage");
    return err_hint(err, "add usage to saved objects with --metrics FILE or --prometheus URL");
}

bool read_usage_of_files(struct arena *arena, const struct source_options *options,
                         snapshot_set snapshots, struct err *err)
{
    if (!usage_is_asked_for(options))
        return true;
    if (options->usage.from_exporters)
        return options->demo ? read_demo_metrics(&snapshots.items[0]->usage, err)
                             : check_saved_usage(snapshots, err);

    struct fleet fleet = {.http = http_new()};
    for (size_t i = 0; i < snapshots.len; i++)
        VEC_PUSH(arena, &fleet.clusters, (struct fleet_member){.snapshot = snapshots.items[i]});
    bool ok = read_usage(options, &fleet, err);
    fleet_free(&fleet);
    return ok;
}
