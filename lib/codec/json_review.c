#include "codec/json_review.h"

struct cursor {
    const char *at, *end;
    size_t line;
};

static bool is_punctuation(char c)
{
    return (unsigned char)c <= ' ' || c == ',' || c == ':' || c == ']' || c == '}';
}

static void advance(struct cursor *cursor)
{
    if (cursor->at < cursor->end)
        cursor->line += *cursor->at++ == '\n';
}

/* Passes the next key, scalar or opening bracket, and returns its line. */
static size_t pass_token(struct cursor *cursor)
{
    while (cursor->at < cursor->end && is_punctuation(*cursor->at))
        advance(cursor);
    size_t line = cursor->line;
    char first = cursor->at < cursor->end ? *cursor->at : '[';
    advance(cursor);
    if (first == '"') {
        for (; cursor->at < cursor->end && *cursor->at != '"'; advance(cursor))
            if (*cursor->at == '\\')
                advance(cursor);
        advance(cursor);
    } else if (first != '[' && first != '{') {
        while (cursor->at < cursor->end && !is_punctuation(*cursor->at))
            advance(cursor);
    }
    return line;
}

static void note(struct cursor *cursor, struct doc *doc, bool has_key)
{
    doc_set_line(doc, pass_token(cursor));
    if (has_key)
        pass_token(cursor);
    for (struct doc *child = doc_is_container(doc) ? doc->first : NULL; child; child = child->next)
        note(cursor, child, doc->type == DOC_OBJECT);
    if (doc->type == DOC_OBJECT)
        doc_drop_overridden(doc);
}

void json_review(struct doc *tree, struct str text, size_t line)
{
    note(&(struct cursor){text.ptr, text.ptr + text.len, line}, tree, false);
}
