/* Where a result goes: stdout, or a file that is replaced in one step. Until then the text gathers
 * in a draft beside that file, which is removed if the process ends. So a process can have only one
 * draft at a time. An error gives the cause alone. */
#ifndef SYS_OUTPUT_H
#define SYS_OUTPUT_H

#include "base/err.h"
#include "base/str.h"

/* {0} is stdout. */
struct output {
    const char *path; /* links have been followed */
    bool is_replaced; /* and not written in place, as a device or a pipe is */
    bool is_open;
    int fd;
};

/* Fails if the path cannot be written, and changes nothing yet. Empty and "-" are stdout. */
MUST_CHECK bool output_choose(struct arena *arena, struct str path, struct output *output,
                              struct err *err);

MUST_CHECK bool output_write(struct output *output, struct str text, struct err *err);

/* Makes all that was written the file's content. A later write starts the next. */
MUST_CHECK bool output_commit(struct output *output, struct err *err);

/* Drops what has not been committed. */
void output_close(struct output *output);

#endif
