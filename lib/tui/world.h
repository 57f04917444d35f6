/* All that the live view shows. The event loop fills it in; nothing here reads a clock. */
#ifndef TUI_WORLD_H
#define TUI_WORLD_H

#include "question/report.h"
#include "question/troubles.h"
#include "tui/changes.h"
#include "view/models.h"

struct world {
    const struct answer *report; /* a page asks any other question of its clusters */
    const struct ledger *ledger; /* the report's view */
    struct model supply;         /* of all models together */
    struct troubles troubles;    /* see recount.h */
    const struct changes *changes;
    enum memory_unit unit;

    /* Those of -L are the last of the jobs' own, since a frozen row has only its table's. */
    column_list job_columns, label_columns;

    int64_t now;        /* Unix seconds, when the ledger was made */
    int64_t seconds_on; /* since then, so that ages grow without a new ledger */
    bool is_static;     /* a file */
    bool is_huge;       /* a pass over all of it may take longer than a key may wait */
    bool is_changing;   /* the snapshots are ahead of the report; see cli/live_update.h */

    struct amount stale_seconds; /* unknown while the link is up */
    struct str stale_reason;
};

/* To be called once. Each tab of nodes, cards, pods or jobs shows the labels that its rows have. */
void world_set_labels(struct world *world, struct arena *arena, column_list labels);

/* Of all its models together. */
struct model report_supply(const struct answer *report);

/* To be called with each new report. */
void world_take(struct world *world, const struct answer *report, struct model supply);

/* Whether any question has its answer before the next frame is due. */
bool world_is_small(const struct world *world);

#endif
