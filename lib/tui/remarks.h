/* The tables whose rows are remarks. They share one list of columns. */
#ifndef TUI_REMARKS_H
#define TUI_REMARKS_H

#include "tui/sheet.h"

/* The newest first. */
struct table change_remarks(struct arena *arena, const struct world *world);

/* The worst first, and last what could not be checked. */
struct table finding_remarks(struct arena *arena, const struct world *world);

struct table waiting_remarks(struct arena *arena, const struct world *world);

/* What each node has against a waiting pod. The verdict goes into the sheet's facts and notes. */
struct table obstacle_remarks(struct sheet *sheet, struct str context, const struct pod *pod);

#endif
