/* What one page has to show: facts, notes and a table. It points into the world's ledger, and is
 * remade with it. */
#ifndef TUI_SHEET_H
#define TUI_SHEET_H

#include "render/paint.h"
#include "tui/meter.h"
#include "tui/world.h"

#include <stdatomic.h>

#define SHEET_MAX_COLUMNS 24
#define SHEET_IS_COMING "Working it out..."

/* A column on show. When the window is too narrow, those of the highest rank go first. */
struct shown_column {
    const struct column *column;
    unsigned rank;
};

/* A list of them ends in {0}. */
struct column_choice {
    const char *name;
    unsigned rank;
};

struct fact {
    struct str label;
    enum cell_kind kind;
    span_list value;
};

/* What stands beside or beneath the cells of a row. */
enum row_extra {
    EXTRA_NONE,
    EXTRA_SWATCH,  /* the colour of its share */
    EXTRA_HOLDERS, /* the pods on its card */
    EXTRA_REMARK,  /* under the table, the whole text of the row at the cursor */
};

struct sheet {
    struct arena arena;
    const struct world *world;

    VEC(struct fact) facts;
    span_list notes;          /* a paragraph each */
    VEC(struct meter) meters; /* a line each */

    struct table table;
    VEC(struct shown_column) shown;
    enum row_extra row_extra;
    const char *if_empty;

    /* Optional: the slow part of the page. It adds facts, notes and rows to a sheet of its own, and
     * they borrow nothing from the world. See inquiry.h. */
    void (*question)(struct sheet *answer, const struct subject *about);
    bool awaits_answer;
    const atomic_bool *is_called_off; /* of the question's own sheet; may be NULL */
};

/* The report afresh, for a page to ask its own question of. */
struct answer sheet_ask(const struct sheet *sheet, struct arena *arena);

/* Borrows what its question has found. */
void sheet_take_answer(struct sheet *sheet, const struct sheet *answer);

/* Takes the table, and shows those of its columns. */
void sheet_set_table(struct sheet *sheet, struct table table, const struct column_choice *choices);

/* Those of -L, after the others. */
void sheet_show_labels(struct sheet *sheet);

/* What is unknown is left out. */
void sheet_add_fact(struct sheet *sheet, const char *label, enum cell_kind kind, struct cell cell);

/* The row's values in the named columns. The names end in NULL. */
void sheet_add_facts(struct sheet *sheet, column_list columns, struct row row,
                     const char *const *names);

void sheet_add_note(struct sheet *sheet, struct str text, enum style style);

/* "PURPOSE: COMMAND", or empty if the follow-up is. */
struct str sheet_follow_up(const struct sheet *sheet, struct arena *arena,
                           struct follow_up follow_up);

/* Those that a question has added to the report's, which the header has. */
void sheet_add_warnings(struct sheet *sheet, const struct answer *answer);

/* A cell as of now, with any text that it needs in the arena. */
struct cell sheet_cell(struct arena *arena, const struct sheet *sheet, const struct column *column,
                       const struct row *row);

/* A copy of the rows that have each word in some text column, and no word that follows a '!'. Case
 * is ignored. */
row_list sheet_filter(struct arena *arena, const struct sheet *sheet, struct str words);

#endif
