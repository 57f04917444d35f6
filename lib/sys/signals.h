/* The signals that matter to a program that holds the terminal, as something that an event loop
 * can wait for. A process has one set of handlers, so these take no handle. */
#ifndef SYS_SIGNALS_H
#define SYS_SIGNALS_H

#include "base/err.h"

/* After a crash, clean_up runs in the handler. It must call signals_release, so that the process
 * then dies of the signal. An error gives the cause alone. */
MUST_CHECK bool signals_open(void (*clean_up)(void), struct err *err);
void signals_close(void);

/* Put the handlers in, and the former ones back. A signal that is ignored stays so. */
void signals_catch(void);
void signals_release(void);

/* It can be read while signals_next has something to give. */
int signals_fd(void);

/* SIGWINCH, SIGTSTP, SIGCONT, or one that asks the program to end; 0 if none has come. */
int signals_next(void);

#endif
