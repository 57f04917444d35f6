#include "source/source.h"

#include "source/cluster_api.h"
#include "source/demo.h"
#include "source/feed_cluster.h"
#include "source/files.h"
#include "source/kubelet.h"
#include "sys/clock.h"

#include <limits.h>
#include <poll.h>

/* With files, both parts stay empty. */
struct source {
    struct source_options options;
    struct capi_settings capi;
    struct watched_fleet watched;
    struct demo_player demo;
    int64_t opened_ms;
};

static bool has_clusters(const struct source *source)
{
    return source->watched.fleet.clusters.len;
}

static bool read_objects(struct arena *arena, struct source *source,
                         const struct read_set *read_set, snapshot_set *snapshots, struct err *err)
{
    const struct source_options *options = &source->options;
    struct fleet *fleet = &source->watched.fleet;
    struct fetch_plan plan = {read_set, options->node_names, .is_consistent = options->consistent};
    if (options->demo || options->files.len)
        return read_files(arena, options, read_set, snapshots, err) &&
               (!options->demo || !options->watch ||
                demo_begin(arena, read_set, snapshots->items[0], &source->demo, err));
    return fleet_open(arena, options, plan, snapshots, fleet, err) &&
           (options->watch ? clusters_begin(&source->watched, err) : read_clusters(fleet, err)) &&
           usage_feed_open(&source->watched.usage, options, fleet, err) &&
           (options->watch || read_cluster_api(arena, options, read_set, *snapshots, err));
}

struct source *source_open(struct arena *arena, const struct source_options *options,
                           struct read_set *read_set, snapshot_set *snapshots, struct err *err)
{
    struct source *source = ARENA_NEW(arena, struct source);
    source->options = *options;
    bool ok = kubelet_check_flags(arena, options, err) &&
              groups_widen(arena, options, read_set, &source->capi, err) &&
              usage_prepare(arena, options, read_set, err) &&
              read_objects(arena, source, read_set, snapshots, err);
    if (!ok || !options->watch)
        source_free(source);
    if (!ok)
        return NULL;
    read_kubelet(arena, options, read_set, *snapshots);
    snapshots_sort(snapshots);
    source->opened_ms = clock_monotonic_ms();
    return source;
}

const struct capi_settings *source_capi_settings(const struct source *source)
{
    return &source->capi;
}

void source_set_login_hooks(struct source *source, struct login_hooks hooks)
{
    FOR_EACH (const struct fleet_member, member, source->watched.fleet.clusters)
        if (member->client)
            client_set_login_hooks(member->client, hooks);
}

static int64_t next_step_ms(const struct source *source)
{
    return source->demo.snapshot ? source->opened_ms + source->demo.next_seconds * 1000
                                 : CLOCK_NEVER;
}

void source_wait(struct source *source, const int *fds, size_t fd_count, int64_t until_ms)
{
    if (has_clusters(source)) {
        clusters_wait(&source->watched, fds, fd_count, until_ms);
        return;
    }
    int64_t now_ms = clock_monotonic_ms();
    if (next_step_ms(source) > now_ms)
        until_ms = MIN(until_ms, next_step_ms(source));

    struct arena arena = {0};
    struct pollfd *polled = arena_array(&arena, fd_count, sizeof *polled);
    for (size_t i = 0; i < fd_count; i++)
        polled[i] = (struct pollfd){.fd = fds[i], .events = POLLIN};
    poll(polled, fd_count, until_ms > now_ms ? (int)MIN(until_ms - now_ms, INT_MAX) : 0);
    arena_free(&arena);
}

struct source_status source_status(const struct source *source)
{
    if (has_clusters(source))
        return clusters_status(&source->watched);
    return (struct source_status){
        .is_static = !source->demo.snapshot,
        .has_changes = clock_monotonic_ms() >= next_step_ms(source),
    };
}

void source_apply(struct source *source)
{
    clusters_apply(&source->watched);
    if (source->demo.snapshot)
        demo_play(&source->demo, (clock_monotonic_ms() - source->opened_ms) / 1000);
}

void source_free(struct source *source)
{
    if (!source)
        return;
    usage_feed_free(&source->watched.usage);
    fleet_free(&source->watched.fleet);
    demo_free(&source->demo);
    source->demo = (struct demo_player){0};
}
