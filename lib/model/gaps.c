#include "model/gaps.h"

#define MAX_GAPS 64

void gaps_add(struct arena *arena, str_list *gaps, str_list texts)
{
    FOR_EACH (const struct str, text, texts)
        if (gaps->len < MAX_GAPS && !str_list_has(*gaps, *text))
            VEC_PUSH(arena, gaps, str_copy(arena, *text));
}

void gaps_format(struct arena *arena, str_list *gaps, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str text = str_vformat(arena, format, args);
    va_end(args);
    gaps_add(arena, gaps, (str_list){&text, 1});
}

struct str gap_of_list(struct arena *arena, struct list_status status, const char *resource,
                       const char *effect)
{
    if (status.state == LIST_UNREAD)
        return str_format(arena, "the input holds no %s, so %s", resource, effect);
    if (status.state == LIST_FORBIDDEN)
        return str_format(arena, "you lack the right to list %s, so %s", resource, effect);
    if (status.namespace.len)
        return str_format(arena, "you lack the right to list %s outside \"%.*s\", so %s", resource,
                          STR_ARG(status.namespace), effect);
    return str_format(arena, "%s could not be listed, so %s: %.*s", resource, effect,
                      STR_ARG(status.reason));
}

struct str gap_in_context(struct arena *arena, struct str context, struct str gap)
{
    return context.len ? str_format(arena, "context %.*s: %.*s", STR_ARG(context), STR_ARG(gap))
                       : gap;
}
