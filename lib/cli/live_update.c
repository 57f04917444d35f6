#include "cli/live_update.h"

#include "base/alloc.h"

#include <stdlib.h>

/* Of stored objects and cards together. So many are accounted in a few hundredths of a second. */
#define MOST_OBJECTS_UNLESS_HUGE 12000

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

static bool is_huge(const struct updater *updater)
{
    size_t count = 0;
    FOR_EACH (struct snapshot *const, snapshot, updater->snapshots)
        for (enum object_kind kind = 0; kind < KIND_COUNT; kind++)
            count += (*snapshot)->objects[kind].len;
    FOR_EACH (const struct cluster *const, cluster, updater->shown->report.clusters)
        count += (*cluster)->common.ledger->card_count;
    return count > MOST_OBJECTS_UNLESS_HUGE;
}

void update_begin(struct updater *updater, struct world *world)
{
    updater->next = xcalloc(1, sizeof *updater->next);
    world->is_changing = true;
    if (!updater->shown || !is_huge(updater) ||
        !worker_start(&updater->worker, make_edition, updater))
        make_edition(updater);
}

bool update_collect(struct updater *updater, struct world *world, struct changes *changes)
{
    if (!updater->next || (updater->worker.is_busy && !worker_collect(&updater->worker)))
        return false;
    updater->last = updater->shown;
    struct edition *shown = updater->shown = updater->next;
    updater->next = NULL;
    changes_add(changes, shown->changes);
    world_take(world, &shown->report, shown->supply);
    world->now = MAX(world->now, shown->now);
    world->is_huge = is_huge(updater);
    world->is_changing = false;
    return true;
}

void update_finish(struct updater *updater)
{
    edition_free(updater->last);
    updater->last = NULL;
    FOR_EACH (struct snapshot *const, snapshot, updater->snapshots)
        snapshot_begin_journal(*snapshot);
}

void updater_free(struct updater *updater)
{
    worker_stop(&updater->worker);
    edition_free(updater->last);
    edition_free(updater->shown);
    edition_free(updater->next);
}
