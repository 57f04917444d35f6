/* Keeps what is written to stderr off a terminal that shows something else, and lets it through
 * afterwards. It works on the descriptor, so it covers libraries and child processes too. If stderr
 * is no terminal, or no temporary file can be made, it does nothing. */
#ifndef TUI_HELD_STDERR_H
#define TUI_HELD_STDERR_H

void held_stderr_begin(void);

/* Allocates nothing, so it may be called once memory has run out. */
void held_stderr_end(void);

#endif
