/* Finds the name that a mistyped word was meant to be. */
#ifndef CLI_SPELLING_H
#define CLI_SPELLING_H

#include "base/str.h"

/* Set typed, zero the rest, and consider each name. */
struct guess {
    struct str typed;
    const char *best; /* NULL while no name is close; the first of those that are closest */
    size_t distance;
};

/* A name is close if it takes one slip for every three letters typed, or begins with three or more
 * that were typed. A slip is a letter added, dropped or changed, or two that are swapped. */
void guess_consider(struct guess *guess, const char *name);

#endif
