#include "codec/position.h"

struct position position_after(struct position start, struct str text)
{
    for (struct str rest; str_cut(text, '\n', NULL, &rest); text = rest)
        start = (struct position){start.line + 1, 1};
    start.column += text.len;
    return start;
}

bool position_fail(struct err *err, enum err_kind kind, struct position at, const char *problem)
{
    err_record(err, kind, "%s", problem);
    return position_wrap(err, at);
}

bool position_wrap(struct err *err, struct position at)
{
    return !err->has_place && err_wrap(err, "line %zu, column %zu", at.line, at.column);
}

bool position_wrap_line(struct err *err, size_t line)
{
    err->has_place = line;
    return line && err_wrap(err, "line %zu", line);
}
