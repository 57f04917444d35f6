/* The terminal: curses, the keyboard, the mouse and the signals. A process has one, so these take
 * no handle.
 *
 * The terminal is put back as it was on every way out, exit() and crashes included. What is written
 * to stderr while the screen is up is held back until then. */
#ifndef TUI_SCREEN_H
#define TUI_SCREEN_H

#include "base/err.h"
#include "tui/canvas.h"

#define SCREEN_FD_COUNT 2

MUST_CHECK bool screen_open(bool wants_color, struct err *err);

/* When one of these can be read, call screen_attend and then screen_next_key. */
const int *screen_fds(void);

/* Acts on signals: takes a new size, or stops the process until it is continued. Returns false if
 * the program is to end. *needs_frame is set if the last frame will no longer do. */
bool screen_attend(bool *needs_frame);

/* As keys.h has them; PRESS_NONE if none is waiting. */
int screen_next_key(void);

/* Makes the canvas a blank one of the terminal's size. */
void screen_prepare(struct canvas *canvas);
void screen_show(const struct canvas *canvas);

/* The next frame is sent whole, and not as a difference. */
void screen_forget(void);

/* Lend the terminal to another program, and take it back. */
void screen_leave(void);
void screen_enter(void);

/* If a signal asked for the end, the process dies of it here, as its parent expects. */
void screen_close(void);

#endif
