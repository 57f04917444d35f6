/* The table of sharing schemes. */
#ifndef ACCOUNT_SCHEMES_H
#define ACCOUNT_SCHEMES_H

#include "scheme/scheme.h"

/* A row for each `const struct scheme scheme_NAME`. Those that have a scheduler of their own come
 * first, since their nodes advertise plain GPUs too. */
#define SCHEMES(ROW)                                                                               \
    ROW(hami)                                                                                      \
    ROW(volcano)                                                                                   \
    ROW(volcano_legacy)                                                                            \
    ROW(koordinator)                                                                               \
    ROW(gpushare)                                                                                  \
    ROW(kai)                                                                                       \
    ROW(mig)                                                                                       \
    ROW(mps)                                                                                       \
    ROW(time_slicing)                                                                              \
    ROW(whole)                                                                                     \
    ROW(other)                                                                                     \
    ROW(dra)

#define SCHEME_DECLARE(name) extern const struct scheme scheme_##name;
SCHEMES(SCHEME_DECLARE)

/* In that order. It ends in NULL. */
extern const struct scheme *const schemes[];

/* Each once, though two schemes may go by one name. */
str_list scheme_names(struct arena *arena);

/* All that has to be fetched and kept for them. Its first needs are in step with the table. */
struct read_set schemes_read_set(struct arena *arena, const struct scheme_options *options);

#endif
