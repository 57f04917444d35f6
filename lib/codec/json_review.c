#include "codec/json_review.h"

#define INDENT 4 /* as kubectl writes it */

struct cursor {
    const char *at, *end;
    size_t line;
};

static bool is_punctuation(char c)
{
    return (unsigned char)c <= ' ' || c == ',' || c == ':' || c == ']' || c == '}';
}

/* Passes the next key, scalar or opening bracket, and returns its line. Every byte of a large file
 * comes through here, hence the locals. */
static size_t pass_token(struct cursor *cursor)
{
    const char *at = cursor->at, *end = cursor->end;
    size_t line = cursor->line;
    for (; at < end && is_punctuation(*at); at++) {
        line += *at == '\n';
        while (end - at > INDENT && memcmp(at + 1, "    ", INDENT) == 0)
            at += INDENT;
    }
    if (at < end && *at == '"') {
        for (at++; end - at > 1 && *at != '"'; at++)
            at += *at == '\\';
    } else if (at < end && *at != '[' && *at != '{') {
        while (end - at > 1 && !is_punctuation(at[1]))
            at++;
    }
    *cursor = (struct cursor){at + (at < end), end, line};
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
