/* The page that '?' shows: the keys, and how to read a meter and the totals. */
#ifndef TUI_HELP_H
#define TUI_HELP_H

#include "tui/panel.h"

/* *top is the first line shown, and is brought within bounds. */
void help_draw(struct panel panel, size_t *top);

#endif
