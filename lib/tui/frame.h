/* Draws the live view on a canvas of any size. */
#ifndef TUI_FRAME_H
#define TUI_FRAME_H

#include "tui/browser.h"

/* Of the browser it changes only what is scrolled to, and what was measured. */
void frame_draw(struct canvas *canvas, struct browser *browser);

#endif
