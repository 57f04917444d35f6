/* A set of texts, of which it keeps copies. {0} is an empty one. */
#ifndef BASE_STR_SET_H
#define BASE_STR_SET_H

#include "base/arena.h"
#include "base/map.h"

struct str_set {
    struct arena arena;
    struct map map;
};

/* Returns the copy, which lives as long as the set, or the empty text if it was there already. */
struct str str_set_add(struct str_set *set, struct str text);

bool str_set_has(const struct str_set *set, struct str text);
void str_set_free(struct str_set *set);

#endif
