/* What -v shows. Libraries only hand over lines; whoever made the log prints them. */
#ifndef BASE_LOG_H
#define BASE_LOG_H

#include "base/macros.h"
#include "base/str.h"

enum log_level {
    LOG_DECISIONS = 1,
    LOG_REQUESTS = 6, /* the level at which kubectl shows its own */
};

/* {0} is silent. */
struct log {
    int64_t verbosity;
    void (*write)(struct str raw_line);
};

/* A line must never hold a credential. */
PRINTF_LIKE(3, 4)
void log_line(const struct log *log, enum log_level level, const char *format, ...);

#endif
