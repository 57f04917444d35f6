/* The answers of `why` as remarks. Nothing else in the live view knows how pods are placed. */
#ifndef TUI_WAITING_H
#define TUI_WAITING_H

#include "tui/remarks.h"

struct table waiting_remarks(struct sheet *sheet);

/* What each node has against a waiting pod. The verdict goes into the sheet's facts and notes. */
struct table obstacle_remarks(struct sheet *sheet, struct str context, const struct pod *pod);

#endif
