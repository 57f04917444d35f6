/* How text output should look. The caller has asked the terminal; renderers never do. */
#ifndef RENDER_LOOK_H
#define RENDER_LOOK_H

#include "advice/follow_up.h"
#include "text/units.h"

struct look {
    size_t width; /* of the terminal in cells; 0 for a pipe or a file */
    bool has_color;
    bool hides_headers;
    bool is_wide;
    bool is_markdown;
    enum memory_unit unit;
    struct source_flags source_flags; /* for follow-ups */
};

#endif
