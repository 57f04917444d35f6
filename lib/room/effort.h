/* Bounds a search. The unit is one pod tried on one node, which takes about a microsecond. */
#ifndef ROOM_EFFORT_H
#define ROOM_EFFORT_H

#include <stdbool.h>
#include <stdint.h>

/* What it takes to read a pod's requests. */
#define EFFORT_TO_READ 8

struct effort {
    int64_t spent, limit;
};

static inline bool effort_is_left(const struct effort *effort)
{
    return effort->spent < effort->limit;
}

#endif
