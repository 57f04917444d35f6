/* Places in a text, for the errors of its readers. */
#ifndef CODEC_POSITION_H
#define CODEC_POSITION_H

#include "base/err.h"
#include "base/str.h"

/* Counted from 1. */
struct position {
    size_t line, column;
};

#define POSITION_START ((struct position){1, 1})

/* Where a text ends that starts at start. Columns are bytes. */
struct position position_after(struct position start, struct str text);

/* As err_set and err_wrap, with the place in front. Both return false. */
bool position_fail(struct err *err, enum err_kind kind, struct position at, const char *problem);
bool position_wrap(struct err *err, struct position at);

/* The same for the line of a value in a tree, which is 0 if it is not known. Its reader will then
 * not add the place of the whole tree. */
bool position_wrap_line(struct err *err, size_t line);

#endif
