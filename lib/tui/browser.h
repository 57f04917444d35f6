/* Where the user is in the live view, and what keys do to that. It knows no terminal. */
#ifndef TUI_BROWSER_H
#define TUI_BROWSER_H

#include "tui/draft.h"
#include "tui/inquiry.h"

#define BROWSER_MAX_DEPTH 8
#define FILTER_MAX_BYTES 120

/* What drawing remembers of a table, so that it keeps still from one frame to the next. */
struct viewport {
    size_t top, rows_shown;
    const struct column *measured[SHEET_MAX_COLUMNS];
    size_t widths[SHEET_MAX_COLUMNS]; /* of the widest cell seen in each of those */
};

/* What the user has done on one page. */
struct page_state {
    enum page page;
    struct arena arena; /* for the two subjects */
    struct subject about, selected;
    bool has_selected;
    size_t cursor; /* the row of selected */

    char filter[FILTER_MAX_BYTES];
    size_t filter_len;
    struct sort_order order;
    struct viewport viewport;
};

struct browser {
    const struct world *world;
    enum page tab;
    struct page_state tabs[TAB_COUNT];
    struct page_state opened[BROWSER_MAX_DEPTH]; /* on top of the tab */
    size_t depth;

    struct sheet sheet;   /* of the current page, filtered and sorted; the draft owns its parts */
    size_t all_row_count; /* before they are filtered */
    struct sheet_draft draft;
    bool needs_fill, needs_arranging; /* once the draft's worker is idle */
    struct inquiries inquiries;

    bool is_typing, is_paused, shows_help, wants_out;
    size_t help_top;
};

/* The order is passed over if the tab has no column of that name. */
void browser_open(struct browser *browser, const struct world *world, enum page tab,
                  struct sort_order order);

/* To be called after each new ledger, before anything else. */
void browser_refresh(struct browser *browser);

/* While it is, the clusters must stay as they are, and browser_attend be called now and then. */
bool browser_is_working(const struct browser *browser);

/* The part of that work which takes no question. Meanwhile the world must keep its report, and the
 * sheet on show may still point into the report before. */
bool browser_is_drafting(const struct browser *browser);

/* Returns whether some of the work has ended. */
bool browser_attend(struct browser *browser);

void browser_press(struct browser *browser, int key);

struct page_state *browser_page(struct browser *browser);
struct str page_filter(const struct page_state *state);

/* NULL if the table is empty. */
const struct row *browser_row(struct browser *browser);

void browser_free(struct browser *browser);

#endif
