/* The tables whose rows are remarks. They share one list of columns. */
#ifndef TUI_REMARKS_H
#define TUI_REMARKS_H

#include "tui/sheet.h"

struct table remarks_table(bool names_contexts);
void remarks_add(struct arena *arena, struct table *table, int64_t now, struct remark remark);

/* The newest first. */
struct table change_remarks(struct sheet *sheet);

/* The worst first, and last what could not be checked. */
struct table finding_remarks(struct sheet *sheet);

struct table waiting_remarks(struct sheet *sheet);

/* What each node has against a waiting pod. The verdict goes into the sheet's facts and notes. */
struct table obstacle_remarks(struct sheet *sheet, struct str context, const struct pod *pod);

#endif
