/* What the commands that report on a cluster have in common: get the objects from wherever the
 * options say, account and filter them, and in the end print the answer with its warnings. */
#ifndef CLI_INSPECTION_H
#define CLI_INSPECTION_H

#include "base/buf.h"
#include "cli/commands.h"
#include "render/look.h"
#include "source/source.h"
#include "view/filter.h"

struct inspection {
    struct arena *arena; /* lasts for one answer */
    const struct options *options;
    const void *question; /* the command's own */

    struct look look;
    struct filter filter;
    struct sort_order order;
    struct read_set read_set;
    struct source *source;
    snapshot_set snapshots;
    struct ledger ledger;

    struct buf output;    /* for stdout */
    bool has_lost_output; /* some of it could not be written */
    str_list notes;       /* for stderr, after the warnings */
    bool is_negative;     /* the answer is no */
    struct err failure; /* if its kind is set there is no answer, and nothing is printed but this */
};

struct inquiry {
    str_list node_names; /* empty for all */
    const void *question;

    /* Optional. Adds what the command needs beyond the schemes. */
    void (*widen)(struct arena *arena, struct read_set *read_set);

    /* Fills in output and what follows it. */
    void (*answer)(struct inspection *inspection);
};

enum exit_status inspect(struct arena *arena, const struct options *options,
                         const struct inquiry *inquiry);

/* The steps of inspect, which a watch repeats. The first ends the life of the last ledger, of the
 * answer and of all in the arena, and makes a new ledger of the snapshots. The second explains each
 * name that has no row, and fails if the node does not exist. */
void inspection_account(struct inspection *inspection, str_list node_names);
MUST_CHECK bool inspection_check_names(struct inspection *inspection, str_list node_names,
                                       struct err *err);
void inspection_filter(struct inspection *inspection);

/* All three, and then the command's answer. */
void inspection_answer(struct inspection *inspection, const struct inquiry *inquiry);

/* As many as are worth printing. */
str_list inspection_warnings(const struct inspection *inspection);

/* Prints those, and the notes. */
void inspection_print_remarks(const struct inspection *inspection);

/* Prints the answer with its remarks, or else the failure. */
enum exit_status inspection_print(const struct inspection *inspection);

PRINTF_LIKE(2, 3) void inspection_note(struct inspection *inspection, const char *format, ...);

/* Whether the format is JSON or YAML, and not a table of some kind. */
bool inspection_wants_document(const struct inspection *inspection);

void inspection_put_document(struct inspection *inspection, const struct doc *document);

/* Sorts the table, and puts it as CSV or as text. */
void inspection_put_table(struct inspection *inspection, struct table table);

/* Prints the error, and returns the status that goes with it. */
enum exit_status fail_with(const struct err *err);

#endif
