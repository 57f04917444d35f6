/* A frame as a grid of cells, which knows no terminal. Text is made safe on its way in, and what
 * falls outside is dropped, so drawing needs no bounds checks. {0} is an empty canvas. */
#ifndef TUI_CANVAS_H
#define TUI_CANVAS_H

#include "base/buf.h"
#include "text/style.h"

#define SHARE_INKS 4

/* Any style is an ink too. */
enum ink {
    INK_PLAIN = STYLE_PLAIN,
    INK_HEADING = STYLE_HEADING,
    INK_FAINT = STYLE_FAINT,
    INK_GOOD = STYLE_GOOD,
    INK_CAUTION = STYLE_CAUTION,
    INK_BAD = STYLE_BAD,
    INK_ACCENT,
    INK_CURSOR,
    INK_TAB,
    INK_ALARM,
    INK_SHARE, /* the first of those that tell pods apart */
    INK_COUNT = INK_SHARE + SHARE_INKS,
};

#define SPOT_CODE_POINTS 3

/* A character and its combining marks, then zeros. The right half of a wide one is all zeros. */
struct spot {
    uint32_t code_points[SPOT_CODE_POINTS];
    enum ink ink;
};

struct canvas {
    size_t width, height;
    bool has_color;
    struct spot *spots;
};

/* Gives it that size, and makes it blank. */
void canvas_reset(struct canvas *canvas, size_t width, size_t height);
const struct spot *canvas_at(const struct canvas *canvas, size_t x, size_t y);
void canvas_free(struct canvas *canvas);

/* A part of one line, which is filled from left to right. */
struct strip {
    struct canvas *canvas;
    size_t y, x, end;
};

struct strip canvas_line(struct canvas *canvas, size_t y);
size_t strip_room(const struct strip *strip);

/* These split off so many cells, or all that is left. */
struct strip strip_take(struct strip *strip, size_t cells);
struct strip strip_take_last(struct strip *strip, size_t cells);

/* Prose that is too long loses its end, and a name its middle. */
void strip_put(struct strip *strip, struct str text, enum ink ink);
void strip_put_name(struct strip *strip, struct str name, enum ink ink);

void strip_repeat(struct strip *strip, struct str glyph, size_t count, enum ink ink);
void strip_recolor(struct strip strip, enum ink ink);

/* The first where the locale is UTF-8. */
struct str glyph_or(const char *utf8, const char *ascii);

/* Takes a line of at most so many cells off the text, at a blank if there is one. */
struct str text_take_line(struct str *text, size_t cells);

#endif
