/* Makes each new report of the live view from the snapshots, beside the one that is on show. For a
 * large cluster that may take longer than a key may wait, so it is done on a second thread. */
#ifndef TUI_UPDATE_H
#define TUI_UPDATE_H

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

    struct edition *shown, *next;
    struct worker worker;
};

/* To be called once the snapshots have changed. They must then stay as they are until it is
 * collected. Meanwhile the world can be drawn and browsed, but no question may be asked of it. */
void update_begin(struct updater *updater, struct world *world);

/* Returns whether one has ended. The world then has it, and its last report is void. */
bool update_collect(struct updater *updater, struct world *world, struct changes *changes);

void updater_free(struct updater *updater);

#endif
