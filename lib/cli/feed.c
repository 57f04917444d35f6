#include "cli/feed.h"

#include "cli/feed_cluster.h"
#include "cli/feed_demo.h"
#include "cli/source_files.h"
#include "sys/clock.h"

#include <limits.h>
#include <poll.h>

/* With files, both parts stay empty. */
struct feed {
    struct watched_fleet watched;
    struct demo_player demo;
    int64_t opened_ms;
};

static bool has_clusters(const struct feed *feed)
{
    return feed->watched.fleet.clusters.len;
}

struct feed *feed_open(struct arena *arena, const struct options *options,
                       const struct read_set *read_set, str_list node_names,
                       snapshot_set *snapshots, struct err *err)
{
    struct feed *feed = ARENA_NEW(arena, struct feed);
    struct fetch_plan plan = {read_set, node_names, .is_consistent = options->consistent};
    bool ok;
    if (options->demo)
        ok = read_files(arena, options, read_set, snapshots, err) &&
             demo_begin(arena, read_set, snapshots->items[0], &feed->demo, err);
    else if (options->files.len)
        ok = read_files(arena, options, read_set, snapshots, err);
    else
        ok = fleet_open(arena, options, plan, snapshots, &feed->watched.fleet, err) &&
             clusters_begin(&feed->watched, err) &&
             usage_feed_open(&feed->watched.usage, options, &feed->watched.fleet, err);
    if (!ok) {
        feed_free(feed);
        return NULL;
    }
    snapshots_sort(snapshots);
    feed->opened_ms = clock_monotonic_ms();
    return feed;
}

void feed_set_login_hooks(struct feed *feed, struct login_hooks hooks)
{
    FOR_EACH (const struct fleet_member, member, feed->watched.fleet.clusters)
        if (member->client)
            client_set_login_hooks(member->client, hooks);
}

static int64_t next_step_ms(const struct feed *feed)
{
    return feed->demo.snapshot ? feed->opened_ms + feed->demo.next_seconds * 1000 : CLOCK_NEVER;
}

void feed_wait(struct feed *feed, const int *fds, size_t fd_count, int64_t until_ms)
{
    if (has_clusters(feed)) {
        clusters_wait(&feed->watched, fds, fd_count, until_ms);
        return;
    }
    int64_t now_ms = clock_monotonic_ms();
    if (next_step_ms(feed) > now_ms)
        until_ms = MIN(until_ms, next_step_ms(feed));

    struct arena arena = {0};
    struct pollfd *polled = arena_array(&arena, fd_count, sizeof *polled);
    for (size_t i = 0; i < fd_count; i++)
        polled[i] = (struct pollfd){.fd = fds[i], .events = POLLIN};
    poll(polled, fd_count, until_ms > now_ms ? (int)MIN(until_ms - now_ms, INT_MAX) : 0);
    arena_free(&arena);
}

struct feed_status feed_status(const struct feed *feed)
{
    if (has_clusters(feed))
        return clusters_status(&feed->watched);
    return (struct feed_status){
        .is_static = !feed->demo.snapshot,
        .has_changes = clock_monotonic_ms() >= next_step_ms(feed),
    };
}

void feed_apply(struct feed *feed)
{
    clusters_apply(&feed->watched);
    if (feed->demo.snapshot)
        demo_play(&feed->demo, (clock_monotonic_ms() - feed->opened_ms) / 1000);
}

void feed_free(struct feed *feed)
{
    usage_feed_free(&feed->watched.usage);
    fleet_free(&feed->watched.fleet);
    demo_free(&feed->demo);
}
