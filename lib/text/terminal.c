#include "text/terminal.h"

#include "base/utf8.h"

#include <langinfo.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

/* How one character shows: as itself, or as an escape. */
struct glyph {
    struct str source;
    char escape[sizeof "\\U0010ffff"];
    size_t width;
};

bool term_is_utf8(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

static int width_of(uint32_t code_point)
{
    if (code_point == UTF8_INVALID || unicode_is_control(code_point))
        return -1;
    if (code_point < 0x80)
        return 1;
    return term_is_utf8() ? wcwidth((wchar_t)code_point) : -1;
}

static struct glyph next_glyph(struct str *text)
{
    struct glyph glyph = {.source = *text};
    uint32_t code_point = utf8_next(text);
    glyph.source.len -= text->len;

    int width = width_of(code_point);
    if (width < 0 && glyph.source.len == 1)
        width = snprintf(glyph.escape, sizeof glyph.escape, "\\x%02x",
                         (unsigned char)glyph.source.ptr[0]);
    else if (width < 0)
        width = snprintf(glyph.escape, sizeof glyph.escape,
                         code_point > 0xFFFF ? "\\U%08x" : "\\u%04x", (unsigned)code_point);
    glyph.width = (size_t)width;
    return glyph;
}

static size_t add_glyph(struct buf *out, const struct glyph *glyph)
{
    buf_add(out, glyph->escape[0] ? str_from(glyph->escape) : glyph->source);
    return glyph->width;
}

size_t term_add(struct buf *out, struct str text)
{
    size_t width = 0;
    while (text.len) {
        struct glyph glyph = next_glyph(&text);
        width += add_glyph(out, &glyph);
    }
    return width;
}

size_t term_width(struct str text)
{
    size_t width = 0;
    while (text.len)
        width += next_glyph(&text).width;
    return width;
}

size_t term_add_fitted(struct buf *out, struct str text, size_t cells)
{
    size_t remaining = term_width(text);
    if (remaining <= cells)
        return term_add(out, text);
    if (cells == 0)
        return 0;

    size_t width = 0;
    for (struct str rest = text;; text = rest) {
        struct glyph glyph = next_glyph(&rest);
        if (width + glyph.width > cells / 2)
            break;
        width += add_glyph(out, &glyph);
    }
    remaining -= width;
    width += term_add(out, term_is_utf8() ? STR("\u2026") : STR("~"));
    while (remaining > cells - width)
        remaining -= next_glyph(&text).width;
    return width + term_add(out, text);
}
