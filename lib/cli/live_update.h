/* Makes each new report of the live view from the snapshots, beside the one that is on show. For a
 * huge cluster that may take longer than a key may wait, so it is done on a second thread. */
#ifndef CLI_LIVE_UPDATE_H
#define CLI_LIVE_UPDATE_H

#include "sys/worker.h"
#include "tui/world.h"

/* A report, with what else takes a pass over all of its nodes. */
struct edition {
    struct arena arena;
    struct answer report;
    struct model supply;
    remark_list changes; /* since the edition before */
    int64_t now;
};

/* Set the first four, and zero the rest. */
struct updater {
    snapshot_set snapshots;
    const struct scheme_options *schemes;
    const struct question_options *asked;
    enum memory_unit unit;

    struct edition *last, *shown, *next;
    struct worker worker;
};

/* To be called once the snapshots have changed. They must then stay as they are until it is
 * collected. Meanwhile the world can be drawn and browsed, but no question may be asked of it. */
void update_begin(struct updater *updater, struct world *world);

/* Returns whether one has ended. The world then has its report. */
bool update_collect(struct updater *updater, struct world *world, struct changes *changes);

/* Frees the report before that, once nothing shows it. Only then may the snapshots change again. */
void update_finish(struct updater *updater);

void updater_free(struct updater *updater);

#endif
