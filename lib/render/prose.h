/* Sentences as lines of text. On a terminal they break between words; into a pipe each stays on one
 * line, for grep. All text is made safe. */
#ifndef RENDER_PROSE_H
#define RENDER_PROSE_H

#include "base/buf.h"
#include "render/look.h"
#include "text/style.h"

struct paragraph {
    size_t indent;   /* of every line */
    struct str lead; /* stands before the first line, in the indent as far as that goes */
    enum style lead_style;
    struct str text;
    enum style style;
};

void prose_write(struct buf *out, const struct look *look, struct paragraph paragraph);

#endif
