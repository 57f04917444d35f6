/* The two clocks. */
#ifndef SYS_CLOCK_H
#define SYS_CLOCK_H

#include <stdint.h>

#define CLOCK_NEVER INT64_MAX

/* For deadlines: it never goes back, and its zero means nothing. */
int64_t clock_monotonic_ms(void);

int64_t clock_unix_seconds(void);

#endif
