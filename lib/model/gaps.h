/* Lists of what could not be read or checked, which every answer carries along. */
#ifndef MODEL_GAPS_H
#define MODEL_GAPS_H

#include "model/snapshot.h"

/* These add copies of the texts that the list lacks, until it is longer than anybody would read. */
void gaps_add(struct arena *arena, str_list *gaps, str_list texts);
PRINTF_LIKE(3, 4) void gaps_format(struct arena *arena, str_list *gaps, const char *format, ...);

/* Why a list was not read whole, and what follows: "you lack the right to list X, so EFFECT". */
struct str gap_of_list(struct arena *arena, struct list_status status, const char *resource,
                       const char *effect);

/* The gap with the context's name in front, if there is one. */
struct str gap_in_context(struct arena *arena, struct str context, struct str gap);

#endif
