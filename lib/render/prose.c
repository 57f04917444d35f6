#include "render/prose.h"

#include "base/utf8.h"
#include "codec/markdown.h"
#include "text/redact.h"
#include "text/terminal.h"

/* Longer lines are hard to read, and shorter ones not worth breaking. */
#define WIDEST_LINE 110
#define LEAST_TEXT_WIDTH 20

static size_t write_styled(struct buf *out, const struct look *look, struct str text,
                           enum style style)
{
    style_begin(out, look->has_color ? style : STYLE_PLAIN);
    size_t width = term_add(out, text);
    style_end(out, look->has_color ? style : STYLE_PLAIN);
    return width;
}

/* As many words as fit, and at least one. */
static struct str take_line(struct str *text, size_t cells)
{
    struct str line, rest, word, after;
    str_cut(*text, ' ', &line, &rest);
    for (size_t width = term_width(line); rest.len; rest = after) {
        str_cut(rest, ' ', &word, &after);
        width += 1 + term_width(word);
        if (width > cells)
            break;
        line.len += 1 + word.len;
    }
    *text = rest;
    return line;
}

static const struct block {
    const char *mark;
    bool joins_its_like;
} blocks[] = {
    [ROLE_TEXT] = {"", false},  [ROLE_HEADING] = {"## ", false}, [ROLE_QUOTE] = {"> ", false},
    [ROLE_ITEM] = {"- ", true}, [ROLE_CODE] = {"    ", true},
};

static void write_marked_up(struct buf *out, struct paragraph paragraph)
{
    struct str lead = str_trim(paragraph.lead);
    bool is_heading = paragraph.role == ROLE_HEADING;
    /* A colour marks the sentence that is the answer. */
    bool is_strong =
        !is_heading && paragraph.style != STYLE_PLAIN && paragraph.style != STYLE_FAINT;
    if (lead.len && !str_is(lead, "-")) {
        const char *emphasis = is_heading ? "" : "**";
        buf_add_text(out, emphasis);
        markdown_add(out, lead);
        buf_format(out, "%s%s ", str_ends_with(lead, STR(":")) ? "" : ":", emphasis);
        markdown_add(out, paragraph.text);
    } else {
        buf_add_text(out, is_strong ? "**" : "");
        markdown_add_first(out, paragraph.text);
        buf_add_text(out, is_strong ? "**" : "");
    }
}

static void write_block(struct prose *prose, struct paragraph paragraph)
{
    struct buf *out = prose->out;
    const struct block *block = &blocks[paragraph.role];
    if (!block->joins_its_like || paragraph.role != prose->last_role)
        buf_add_char(out, '\n');
    prose->last_role = paragraph.role;
    buf_add_text(out, block->mark);
    if (paragraph.role == ROLE_CODE)
        utf8_add_printable(out, paragraph.text);
    else
        write_marked_up(out, paragraph);
    buf_add_char(out, '\n');
}

void prose_write(struct prose *prose, struct paragraph paragraph)
{
    struct buf *out = prose->out;
    const struct look *look = prose->look;
    if (look->is_markdown) {
        write_block(prose, paragraph);
        return;
    }
    bool wraps = look->width && paragraph.role != ROLE_CODE;
    size_t width = MAX(MIN(look->width, WIDEST_LINE), paragraph.indent + LEAST_TEXT_WIDTH);
    size_t column = write_styled(out, look, paragraph.lead, paragraph.lead_style);
    size_t start = MAX(paragraph.indent, column ? column + 1 : 0);
    do {
        size_t cells = wraps ? width - MIN(start, width) : SIZE_MAX;
        buf_add_repeated(out, ' ', paragraph.text.len ? start - column : 0);
        if (paragraph.text.len)
            write_styled(out, look, take_line(&paragraph.text, cells), paragraph.style);
        buf_add_char(out, '\n');
        column = 0;
        start = paragraph.indent;
    } while (paragraph.text.len);
}

size_t prose_line_count(const struct prose *prose, struct paragraph paragraph)
{
    struct buf text = {0};
    prose_write(&(struct prose){.out = &text, prose->look}, paragraph);
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++)
        count += text.bytes[i] == '\n';
    buf_free(&text);
    return count;
}

void prose_say(struct prose *prose, size_t indent, enum style style, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str text = str_vformat(&prose->arena, format, args);
    va_end(args);
    prose_write(prose, (struct paragraph){indent, .text = text, .style = style});
}

void prose_suggest(struct prose *prose, struct follow_up follow_up)
{
    if (follow_up.words.len == 0)
        return;
    struct str command = follow_up_command(&prose->arena, follow_up, prose->look->source_flags);
    prose_say(prose, 0, STYLE_PLAIN, "%s:", follow_up.purpose);
    prose_write(prose, (struct paragraph){2, .text = command, .role = ROLE_CODE});
}

void prose_skip_line(struct prose *prose)
{
    if (!prose->look->is_markdown)
        buf_add_char(prose->out, '\n');
}

struct str prose_name(struct prose *prose, struct str context, struct str name)
{
    return prose->names_contexts && context.len
               ? str_format(&prose->arena, "%.*s (%.*s)", STR_ARG(name), STR_ARG(context))
               : name;
}

void prose_say_all(struct prose *prose, size_t indent, str_list sentences)
{
    FOR_EACH (const struct str, sentence, sentences)
        prose_write(prose, (struct paragraph){indent, .text = *sentence,
                                              .role = indent ? ROLE_ITEM : ROLE_TEXT});
}

void prose_quote(struct prose *prose, const char *introduction, struct str words)
{
    prose_say(prose, 0, STYLE_PLAIN, "%s", introduction);
    prose_write(prose, (struct paragraph){2, .text = words, STYLE_FAINT, ROLE_QUOTE});
}

struct str prose_reason(struct prose *prose, struct str text)
{
    return prose->look->is_markdown ? redact_message(&prose->arena, text) : text;
}

void prose_say_not_checked(struct prose *prose, size_t indent, str_list gaps)
{
    if (gaps.len)
        prose_say(prose, indent, STYLE_FAINT, "Not checked: %s.",
                  prose_reason(prose, str_join(&prose->arena, gaps, "; ")).ptr);
}
