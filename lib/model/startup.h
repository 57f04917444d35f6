/* How long a new node is given to come up before anything is held against it. */
#ifndef MODEL_STARTUP_H
#define MODEL_STARTUP_H

#include <stdbool.h>
#include <stdint.h>

/* Of something that began at that time. Both are false if it is 0, and so not known. */
bool startup_is_under_way(int64_t began_at, int64_t now);
bool startup_is_overdue(int64_t began_at, int64_t now);

#endif
