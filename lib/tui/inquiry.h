/* The part of a page that takes a question such as `why`. In a large cluster that may need seconds,
 * so it is asked on a second thread, and until then the page shows its last answer. */
#ifndef TUI_INQUIRY_H
#define TUI_INQUIRY_H

#include "sys/worker.h"
#include "tui/pages.h"

/* {0} has none. */
struct inquiries {
    struct inquiry *answered[PAGE_COUNT];
    struct inquiry *under_way; /* it reads the world's clusters, which must not change meanwhile */
    struct inquiry *dropped;   /* answers that a sheet may still point into */
    struct worker worker;
};

/* Completes a sheet that has a question, as far as can be done at once, and sees to the rest. The
 * sheet then points into the answer. */
void inquiries_consult(struct inquiries *inquiries, enum page page, const struct subject *about,
                       struct sheet *sheet);

/* Returns whether the one under way has ended. */
bool inquiries_collect(struct inquiries *inquiries);

/* For a new ledger. The answers of these two pages are still shown until there are new ones. */
void inquiries_outdate(struct inquiries *inquiries, enum page tab, enum page page);

/* Frees the answers that have been replaced or dropped, once no sheet from before that is left. */
void inquiries_sweep(struct inquiries *inquiries);

void inquiries_free(struct inquiries *inquiries);

#endif
