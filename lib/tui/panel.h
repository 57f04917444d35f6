/* What the parts of a frame are drawn on: some lines of the canvas, used up from either end. */
#ifndef TUI_PANEL_H
#define TUI_PANEL_H

#include "render/paint.h"
#include "tui/canvas.h"

/* Blank cells at each side of a line. */
#define PANEL_MARGIN 1

struct panel {
    struct canvas *canvas;
    struct arena *arena; /* lives as long as the frame */
    size_t y, end;
};

size_t panel_room(const struct panel *panel);
size_t panel_width(const struct panel *panel); /* of a line */

/* These split off so many lines, or all that is left. */
struct panel panel_take(struct panel *panel, size_t lines);
struct panel panel_take_last(struct panel *panel, size_t lines);

/* The next line, without its margins. It has no room if the panel is used up. */
struct strip panel_line(struct panel *panel);

/* Wraps the text over as many lines as it needs and there are. */
void panel_put_paragraph(struct panel *panel, struct str text, enum ink ink);

/* A name that is too long loses its middle. A number is left out: part of it would be another. */
void strip_put_value(struct strip *strip, enum cell_kind kind, span_list spans);

#endif
