#include "tui/canvas.h"

#include "base/alloc.h"
#include "base/utf8.h"
#include "text/terminal.h"

#include <stdlib.h>

void canvas_reset(struct canvas *canvas, size_t width, size_t height)
{
    size_t count = size_mul(width, height);
    canvas->spots = xrealloc(canvas->spots, size_mul(count, sizeof *canvas->spots));
    canvas->width = width;
    canvas->height = height;
    for (size_t i = 0; i < count; i++)
        canvas->spots[i] = (struct spot){.code_points = {' '}};
}

const struct spot *canvas_at(const struct canvas *canvas, size_t x, size_t y)
{
    return &canvas->spots[y * canvas->width + x];
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->spots);
    *canvas = (struct canvas){0};
}

struct strip canvas_line(struct canvas *canvas, size_t y)
{
    return (struct strip){canvas, y, .end = y < canvas->height ? canvas->width : 0};
}

size_t strip_room(const struct strip *strip)
{
    return strip->end - strip->x;
}

struct strip strip_take(struct strip *strip, size_t cells)
{
    struct strip part = *strip;
    part.end = strip->x += MIN(cells, strip_room(strip));
    return part;
}

struct strip strip_take_last(struct strip *strip, size_t cells)
{
    struct strip part = *strip;
    part.x = strip->end -= MIN(cells, strip_room(strip));
    return part;
}

static struct spot *next_spot(struct strip *strip)
{
    return &strip->canvas->spots[strip->y * strip->canvas->width + strip->x++];
}

/* Marks beyond what a spot holds are dropped. */
static void add_mark(struct spot *spot, uint32_t mark)
{
    for (size_t i = 1; i < SPOT_CODE_POINTS; i++) {
        if (spot->code_points[i] == 0) {
            spot->code_points[i] = mark;
            return;
        }
    }
}

static void put_safe(struct strip *strip, struct str text, enum ink ink)
{
    struct spot *last = NULL;
    while (text.len) {
        struct character character = utf8_take(&text);
        size_t width = term_width(character.bytes);
        if (width > strip_room(strip))
            return;
        if (width) {
            last = next_spot(strip);
            *last = (struct spot){{character.code_point}, ink};
        } else if (last) {
            add_mark(last, character.code_point);
        }
        for (; width > 1; width--)
            *next_spot(strip) = (struct spot){.ink = ink};
    }
}

void strip_put(struct strip *strip, struct str text, enum ink ink)
{
    struct buf safe = {0};
    bool is_cut = term_add(&safe, text) > strip_room(strip);
    struct strip last = strip_take_last(strip, is_cut ? 1 : 0);
    put_safe(strip, buf_view(&safe), ink);
    strip->end = last.end;
    if (is_cut) {
        put_safe(strip, glyph_or("…", "~"), ink);
        strip->x = strip->end;
    }
    buf_free(&safe);
}

void strip_put_name(struct strip *strip, struct str name, enum ink ink)
{
    struct buf safe = {0};
    term_add_fitted(&safe, name, strip_room(strip));
    put_safe(strip, buf_view(&safe), ink);
    buf_free(&safe);
}

void strip_repeat(struct strip *strip, struct str glyph, size_t count, enum ink ink)
{
    struct spot spot = {{utf8_take(&glyph).code_point}, ink};
    for (; count && strip_room(strip); count--)
        *next_spot(strip) = spot;
}

void strip_recolor(struct strip strip, enum ink ink)
{
    while (strip_room(&strip))
        next_spot(&strip)->ink = ink;
}

struct str glyph_or(const char *utf8, const char *ascii)
{
    return str_from(term_is_utf8() ? utf8 : ascii);
}

struct str text_take_line(struct str *text, size_t cells)
{
    size_t end = 0, last_blank = 0, width = 0;
    for (struct str rest = *text; rest.len; end = text->len - rest.len) {
        struct character character = utf8_take(&rest);
        width += term_width(character.bytes);
        if (character.code_point == ' ')
            last_blank = end;
        if (width > cells && end) {
            end = last_blank ? last_blank : end;
            break;
        }
    }
    struct str line = str_slice(*text, 0, end);
    *text = str_trim(str_after(*text, end));
    return line;
}
