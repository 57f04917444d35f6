/* Fills a page's sheet, and then filters and sorts its rows. In a huge cluster either may take
 * longer than a key may wait, so it is done on a second thread, while the last sheet stays whole.
 */
#ifndef TUI_DRAFT_H
#define TUI_DRAFT_H

#include "sys/worker.h"
#include "tui/pages.h"

/* The step that was begun last. It has ended unless the worker is busy. */
enum draft_step {
    DRAFT_NONE,
    DRAFT_FILL,
    DRAFT_ARRANGE,
};

/* {0} has no sheet. */
struct sheet_draft {
    enum draft_step step;
    struct worker worker;

    struct sheet *filled; /* NULL if it is the accepted one that is arranged again */
    enum page page;
    struct subject about;

    struct arena arena; /* for these */
    struct str filter;
    struct sort_order order;
    row_list rows;

    struct sheet *accepted; /* with all its rows, in their own order */
    struct arena accepted_arena;
};

/* Each begins a step, and copies what it is given but the world. The worker must be idle. A new
 * fill drops what has not been accepted. */
void draft_fill(struct sheet_draft *draft, const struct world *world, enum page page,
                const struct subject *about);
void draft_arrange(struct sheet_draft *draft, struct str filter, struct sort_order order);

/* After an arrangement: the sheet with those rows. It is valid until the next is accepted. */
struct sheet draft_accept(struct sheet_draft *draft);

void draft_free(struct sheet_draft *draft);

#endif
