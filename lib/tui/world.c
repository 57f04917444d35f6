#include "tui/world.h"

#include "question/models.h"
#include "report/jobs.h"

/* Of GPU nodes and waiting pods together. */
#define MOST_OBJECTS_IF_SMALL 100

void world_set_labels(struct world *world, struct arena *arena, column_list labels)
{
    VEC(struct column) optional = {0};
    FOR_EACH (const struct column, label, labels)
        VEC_PUSH(arena, &optional, *label)->places |= IF_FILLED;
    world->job_columns =
        columns_join(arena, job_columns, (column_list){optional.items, optional.len});
    world->label_columns = (column_list){world->job_columns.items + job_columns.len, labels.len};
}

struct model report_supply(const struct answer *report)
{
    struct arena scratch = {0};
    struct answer passing = *report;
    passing.arena = &scratch;
    struct model supply = models_total(ask_supply(&passing));
    arena_free(&scratch);
    return supply;
}

void world_take(struct world *world, const struct answer *report, struct model supply)
{
    world->report = report;
    world->ledger = &report->view;
    world->supply = supply;
}

bool world_is_small(const struct world *world)
{
    size_t count = 0;
    FOR_EACH (const struct cluster *const, cluster, world->report->clusters)
        count += (*cluster)->common.ledger->nodes.len + (*cluster)->common.ledger->waiting.len;
    return count <= MOST_OBJECTS_IF_SMALL;
}
