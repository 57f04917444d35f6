#include "tui/panel.h"

#include "render/layout.h"

size_t panel_room(const struct panel *panel)
{
    return panel->end - panel->y;
}

size_t panel_width(const struct panel *panel)
{
    size_t width = panel->canvas->width, margins = (size_t)2 * PANEL_MARGIN;
    return width > margins ? width - margins : 0;
}

struct panel panel_take(struct panel *panel, size_t lines)
{
    struct panel part = *panel;
    part.end = panel->y += MIN(lines, panel_room(panel));
    return part;
}

struct panel panel_take_last(struct panel *panel, size_t lines)
{
    struct panel part = *panel;
    part.y = panel->end -= MIN(lines, panel_room(panel));
    return part;
}

struct strip panel_line(struct panel *panel)
{
    struct strip line = canvas_line(panel->canvas, panel_room(panel) ? panel->y++ : SIZE_MAX);
    strip_take(&line, PANEL_MARGIN);
    strip_take_last(&line, PANEL_MARGIN);
    return line;
}

void panel_put_paragraph(struct panel *panel, struct str text, enum ink ink)
{
    while (text.len && panel_room(panel)) {
        struct strip line = panel_line(panel);
        strip_put(&line, panel_room(panel) ? text_take_line(&text, strip_room(&line)) : text, ink);
    }
}

void strip_put_value(struct strip *strip, enum cell_kind kind, span_list spans)
{
    if (kind != CELL_TEXT && spans_width(spans) > strip_room(strip)) {
        strip_put(strip, glyph_or("…", "~"), INK_FAINT);
        return;
    }
    FOR_EACH (const struct span, span, spans)
        strip_put_name(strip, span->text, (enum ink)span->style);
}
