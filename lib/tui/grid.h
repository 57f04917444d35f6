/* Draws the table of the current page, scrolled so that the cursor is in view. */
#ifndef TUI_GRID_H
#define TUI_GRID_H

#include "tui/browser.h"
#include "tui/panel.h"

void grid_draw(struct panel panel, struct browser *browser);

#endif
