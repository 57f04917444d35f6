/* Colours by meaning. They are the terminal's own eight, which suit dark and light backgrounds. */
#ifndef TEXT_STYLE_H
#define TEXT_STYLE_H

#include "base/buf.h"

enum style {
    STYLE_PLAIN,
    STYLE_HEADING,
    STYLE_FAINT,
    STYLE_GOOD, /* from here on, each is worse than the last */
    STYLE_CAUTION,
    STYLE_BAD,
};

/* Both do nothing for STYLE_PLAIN. */
void style_begin(struct buf *out, enum style style);
void style_end(struct buf *out, enum style style);

#endif
