/* One run of a command that reads clusters: it asks the command's question of the snapshots, and
 * writes the answer in the format that -o names. A watch does that again after each change. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "base/buf.h"
#include "cli/commands.h"
#include "question/report.h"
#include "render/look.h"
#include "source/source.h"
#include "sys/output.h"

struct run {
    struct arena *arena; /* lasts for the run */
    struct options options;
    struct question_options asked;
    struct look look;
    struct sort_order order;
    column_list label_columns;
    bool is_live;  /* the live view takes the place of the output */
    enum page tab; /* on which it opens */

    struct output destination; /* stdout, or the file of --output-file */
    struct read_set read_set;
    struct source *source;
    snapshot_set snapshots;
    snapshot_set baseline; /* what diff compares them with */
    cluster_list baseline_clusters;

    /* The rest lasts for one answer. */
    struct answer answer; /* in answer_arena */
    struct arena answer_arena;
    struct buf output;    /* for the destination */
    size_t title_len;     /* of the output's start, which changes with the time alone */
    bool has_lost_output; /* some of it could not be written */
};

/* Reads the flags, and works out what the command or else the live view needs. The caller has set
 * the arena, options, look and is_live. */
MUST_CHECK bool run_prepare(struct run *run, struct err *err);

/* The same, and then reads the snapshots. */
MUST_CHECK bool run_open(struct run *run, struct err *err);

/* For a command's prepare: reads and accounts the baseline, from files or the demo. */
MUST_CHECK bool run_read_baseline(struct run *run, struct source_options options, struct err *err);

/* Ends the life of the last answer, accounts the snapshots, and asks for the report. */
void run_report(struct run *run);

/* The same, and then asks the command's own question and fills in the output. */
void run_answer(struct run *run);

/* The table with the columns of -L, in the order of --sort-by. */
struct table run_arrange(const struct run *run, struct table table);

/* Writes a part of the answer to the destination; the last part makes it the file's content. False,
 * after saying why, if this or an earlier part could not be written. */
bool run_write(struct run *run, struct str text, bool is_last);

/* Prints the answer with its remarks, or else the failure. */
enum exit_status run_print(struct run *run);

void run_free(struct run *run);

/* Prints the error, and returns the status that goes with it. */
enum exit_status fail_with(const struct err *err);

#endif
