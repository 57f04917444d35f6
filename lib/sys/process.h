/* The environment, the terminal, and other programs. */
#ifndef SYS_PROCESS_H
#define SYS_PROCESS_H

#include "base/err.h"
#include "base/str.h"

#include <stdatomic.h>

/* Empty if it is not set. It ends in a NUL otherwise. */
struct str process_env(const char *name);

/* The width of the terminal behind a descriptor, or 0 if it is none. */
size_t process_terminal_width(int fd);

/* The file that running this name would start, or empty if there is none. */
struct str process_find(struct arena *arena, struct str name);

struct command {
    str_list argv;   /* run without a shell; found on PATH unless it has a '/' */
    pair_list env;   /* on top of our own */
    bool uses_stdin; /* otherwise its input is empty */
    size_t max_output_bytes;

    /* Optional. Once another thread sets it, the wait ends as a failure. The program then gets
     * SIGTERM, unless it must finish. */
    const atomic_bool *is_called_off;
    bool must_finish;
};

/* Waits for the command, and returns its stdout in the arena. Its stderr is ours. It fails with
 * ERR_ABSENT if there is no such program, and on any exit status but 0. */
MUST_CHECK bool process_run(struct arena *arena, const struct command *command, struct str *output,
                            struct err *err);

#endif
