#include "render/page.h"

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

void page_write(struct page *page, struct paragraph paragraph)
{
    struct buf *out = page->out;
    const struct look *look = page->look;
    size_t width = MAX(MIN(look->width, WIDEST_LINE), paragraph.indent + LEAST_TEXT_WIDTH);
    size_t column = write_styled(out, look, paragraph.lead, paragraph.lead_style);
    size_t start = MAX(paragraph.indent, column ? column + 1 : 0);
    do {
        size_t cells = look->width ? width - MIN(start, width) : SIZE_MAX;
        buf_add_repeated(out, ' ', paragraph.text.len ? start - column : 0);
        if (paragraph.text.len)
            write_styled(out, look, take_line(&paragraph.text, cells), paragraph.style);
        buf_add_char(out, '\n');
        column = 0;
        start = paragraph.indent;
    } while (paragraph.text.len);
}

void page_say(struct page *page, size_t indent, enum style style, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct str text = str_vformat(&page->arena, format, args);
    va_end(args);
    page_write(page, (struct paragraph){indent, .text = text, .style = style});
}

void page_skip_line(struct page *page)
{
    buf_add_char(page->out, '\n');
}

struct str page_name(struct page *page, struct str context, struct str name)
{
    return page->names_contexts && context.len
               ? str_format(&page->arena, "%.*s (%.*s)", STR_ARG(name), STR_ARG(context))
               : name;
}

void page_say_all(struct page *page, size_t indent, str_list sentences)
{
    FOR_EACH (const struct str, sentence, sentences)
        page_say(page, indent, STYLE_PLAIN, "%.*s", STR_ARG(*sentence));
}

void page_say_not_checked(struct page *page, size_t indent, str_list gaps)
{
    if (gaps.len)
        page_say(page, indent, STYLE_FAINT, "Not checked: %s.",
                 str_join(&page->arena, gaps, "; ").ptr);
}
