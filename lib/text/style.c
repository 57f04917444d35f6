#include "text/style.h"

static const char *const sgr_codes[] = {
    [STYLE_HEADING] = "1",  [STYLE_FAINT] = "2",  [STYLE_GOOD] = "32",
    [STYLE_CAUTION] = "33", [STYLE_BAD] = "1;31",
};

void style_begin(struct buf *out, enum style style)
{
    if (style != STYLE_PLAIN)
        buf_format(out, "\033[%sm", sgr_codes[style]);
}

void style_end(struct buf *out, enum style style)
{
    if (style != STYLE_PLAIN)
        buf_add_text(out, "\033[0m");
}
