#include "tui/update.h"

#include "base/alloc.h"

#include <stdlib.h>

/* So many pods are accounted in a few hundredths of a second. */
#define MOST_PODS_AT_ONCE 10000

static void make_edition(void *context)
{
    const struct updater *updater = context;
    struct edition *next = updater->next;
    const struct answer *last = updater->shown ? &updater->shown->report : NULL;
    cluster_list clusters = clusters_account_again(
        &next->arena, last ? last->clusters : (cluster_list){0}, updater->snapshots,
        updater->asked->filter.node_names, updater->schemes);
    next->report = ask_report(&next->arena, clusters, updater->asked);
    next->supply = report_supply(&next->report);
    FOR_EACH (struct snapshot *const, snapshot, updater->snapshots)
        next->now = MAX(next->now, (*snapshot)->now);
    if (last)
        next->changes = changes_between(&next->arena, &last->view, &next->report.view, next->now,
                                        updater->unit);
}

static void edition_free(struct edition *edition)
{
    if (!edition)
        return;
    answer_free(&edition->report);
    clusters_free(edition->report.clusters);
    arena_free(&edition->arena);
    free(edition);
}

static bool is_quick(snapshot_set snapshots)
{
    size_t count = 0;
    FOR_EACH (struct snapshot *const, snapshot, snapshots)
        count += (*snapshot)->objects[KIND_POD].len;
    return count <= MOST_PODS_AT_ONCE;
}

void update_begin(struct updater *updater, struct world *world)
{
    updater->next = xcalloc(1, sizeof *updater->next);
    world->is_changing = true;
    if (!updater->shown || is_quick(updater->snapshots) ||
        !worker_start(&updater->worker, make_edition, updater))
        make_edition(updater);
}

bool update_collect(struct updater *updater, struct world *world, struct changes *changes)
{
    if (!updater->next || (updater->worker.is_busy && !worker_collect(&updater->worker)))
        return false;
    struct edition *next = updater->next;
    changes_add(changes, next->changes);
    world_take(world, &next->report, next->supply);
    world->now = MAX(world->now, next->now);
    world->is_changing = false;

    edition_free(updater->shown);
    FOR_EACH (struct snapshot *const, snapshot, updater->snapshots)
        snapshot_begin_journal(*snapshot);
    updater->shown = next;
    updater->next = NULL;
    return true;
}

void updater_free(struct updater *updater)
{
    worker_stop(&updater->worker);
    edition_free(updater->shown);
    edition_free(updater->next);
}
