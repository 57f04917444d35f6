/* Text as a word of a command that is printed for someone to paste. */
#ifndef CODEC_SHELL_H
#define CODEC_SHELL_H

#include "base/str.h"

/* Quoted unless it is plain, so that sh, bash, zsh and fish all read one word with just that text.
 * It ends in a NUL. Put no quotes around such a command: let it end its sentence, after a colon. */
struct str shell_word(struct arena *arena, struct str text);

#endif
