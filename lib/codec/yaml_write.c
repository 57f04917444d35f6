#include "codec/yaml_write.h"

#include "codec/json_write.h"
#include "codec/yaml_plain.h"

#define INDENT 2

/* Starting with a letter rules out numbers and dates in all their spellings. */
static bool needs_no_quotes(struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        bool may_follow = ascii_is_digit(text.ptr[i]) || ascii_is_one_of(text.ptr[i], "-_./");
        if (!ascii_is_letter(text.ptr[i]) && !(i && may_follow))
            return false;
    }
    return yaml_plain_type(text) == DOC_STRING;
}

/* One scalar, quoted unless it is plain in a block and in braces alike. */
static void yaml_write_string(struct buf *out, struct str text)
{
    if (needs_no_quotes(text))
        buf_add(out, text);
    else
        json_write_string(out, text);
}

/* The first line is already indented. */
static void write_value(struct buf *out, const struct doc *doc, size_t indent)
{
    if (doc->type == DOC_STRING)
        yaml_write_string(out, doc->text);
    else if (!doc_first(doc))
        json_write(out, doc, JSON_ONE_LINE);
    if (!doc_first(doc))
        buf_add_char(out, '\n');

    DOC_FOR_EACH (child, doc) {
        buf_add_repeated(out, ' ', child == doc->first ? 0 : indent);
        size_t inner = indent + INDENT;
        if (doc->type == DOC_ARRAY) {
            buf_add_text(out, "- ");
        } else {
            yaml_write_string(out, child->key);
            inner = child->type == DOC_ARRAY ? indent : inner; /* as kubectl lays lists out */
            buf_add_text(out, doc_first(child) ? ":\n" : ": ");
            buf_add_repeated(out, ' ', doc_first(child) ? inner : 0);
        }
        buf_checkpoint(out);
        struct arena scratch = {0};
        write_value(out, doc_realise(&scratch, child), inner);
        arena_free(&scratch);
    }
}

void yaml_write(struct buf *out, const struct doc *doc)
{
    write_value(out, doc, 0);
}
