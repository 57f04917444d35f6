#include "codec/json_write.h"

#include "base/utf8.h"

#define INDENT 2

static size_t plain_prefix_len(struct str text)
{
    size_t len = 0;
    while (len < text.len && text.ptr[len] >= ' ' && text.ptr[len] <= '~' && text.ptr[len] != '"' &&
           text.ptr[len] != '\\')
        len++;
    return len;
}

static void write_special(struct buf *out, struct character character)
{
    uint32_t code_point = character.code_point;
    if (code_point == '"' || code_point == '\\')
        buf_format(out, "\\%c", (char)code_point);
    else if (code_point == '\n')
        buf_add_text(out, "\\n");
    else if (code_point == UTF8_INVALID)
        buf_add_text(out, UTF8_REPLACEMENT);
    else if (!utf8_is_printable(character))
        buf_format(out, "\\u%04x", (unsigned)code_point);
    else
        buf_add(out, character.bytes);
}

void json_write_string(struct buf *out, struct str text)
{
    buf_add_char(out, '"');
    while (text.len) {
        size_t plain = plain_prefix_len(text);
        buf_add(out, str_slice(text, 0, plain));
        text = str_after(text, plain);
        if (text.len)
            write_special(out, utf8_take(&text));
    }
    buf_add_char(out, '"');
}

static void break_line(struct buf *out, enum json_layout layout, size_t depth)
{
    if (layout == JSON_ONE_LINE)
        return;
    buf_add_char(out, '\n');
    buf_add_repeated(out, ' ', depth * INDENT);
}

static void write_value(struct buf *out, const struct doc *doc, enum json_layout layout,
                        size_t depth)
{
    if (doc->type == DOC_STRING) {
        json_write_string(out, doc->text);
        return;
    }
    if (!doc_is_container(doc)) {
        buf_add(out, doc->type == DOC_NULL ? STR("null") : doc->text);
        return;
    }

    bool is_object = doc->type == DOC_OBJECT;
    buf_add_char(out, is_object ? '{' : '[');
    DOC_FOR_EACH (child, doc) {
        break_line(out, layout, depth + 1);
        if (is_object) {
            json_write_string(out, child->key);
            buf_add(out, layout == JSON_INDENTED ? STR(": ") : STR(":"));
        }
        buf_checkpoint(out);
        struct arena scratch = {0};
        write_value(out, doc_realise(&scratch, child), layout, depth + 1);
        arena_free(&scratch);
        if (child->next)
            buf_add_char(out, ',');
        else
            break_line(out, layout, depth);
    }
    buf_add_char(out, is_object ? '}' : ']');
}

void json_write(struct buf *out, const struct doc *doc, enum json_layout layout)
{
    write_value(out, doc, layout, 0);
}
