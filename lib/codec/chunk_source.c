#include "codec/chunk_source.h"

static bool take_all(void *context, struct str *chunk, struct err *err)
{
    (void)err;
    struct str *text = context;
    *chunk = *text;
    *text = (struct str){0};
    return true;
}

struct chunk_source chunk_source_of(struct str *text)
{
    return (struct chunk_source){take_all, text};
}
