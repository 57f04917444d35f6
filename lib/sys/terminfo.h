/* The descriptions of terminals that come with the release archive, for a machine that has none. */
#ifndef SYS_TERMINFO_H
#define SYS_TERMINFO_H

/* If lib/terminfo lies beside the executable, adds it to $TERMINFO_DIRS, where curses will look. */
void terminfo_offer_bundled(void);

#endif
