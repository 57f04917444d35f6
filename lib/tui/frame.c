#include "tui/frame.h"

#include "render/layout.h"
#include "text/terminal.h"
#include "tui/grid.h"
#include "tui/header.h"
#include "tui/help.h"

#include <string.h>

/* A window with fewer lines than these goes without that part. */
#define LINES_FOR_TITLE 2
#define LINES_FOR_FOOTER 4
#define LINES_FOR_TABS 6
#define LINES_FOR_TOTALS 12
#define LINES_FOR_SPACING 20

#define REMARK_LINES ((size_t)8)
#define FACT_GAP 3

/* What the line of tabs shows, from the roomiest. */
static const struct tab_look {
    bool has_numbers, has_names, is_padded;
} tab_looks[] = {
    {true, true, true}, {false, true, true}, {false, true, false}, {true, false, true}};

struct tab_label {
    struct str number, name;
};

static struct tab_label tab_label(struct arena *arena, enum page tab, enum page current,
                                  const struct tab_look *look)
{
    /* Without padding, the gap after the current tab is that tab's own. */
    const char *before = look->is_padded || tab != current + 1 ? " " : "";
    const char *after = look->is_padded || tab == current ? " " : "";
    return (struct tab_label){
        look->has_numbers ? str_format(arena, " %c", TAB_KEYS[tab]) : STR(""),
        look->has_names || tab == current
            ? str_format(arena, "%s%s%s", before, page_title(arena, tab, NULL).ptr, after)
            : STR(" "),
    };
}

static size_t tabs_width(struct arena *arena, enum page current, const struct tab_look *look)
{
    size_t width = 0;
    for (enum page tab = 0; tab < TAB_COUNT; tab++) {
        struct tab_label label = tab_label(arena, tab, current, look);
        width += label.number.len + label.name.len;
    }
    return width;
}

static void draw_tabs(struct panel *panel, enum page current)
{
    struct strip line = canvas_line(panel->canvas, panel_line(panel).y);
    const struct tab_look *look = tab_looks;
    while (look->has_names && tabs_width(panel->arena, current, look) > line.end)
        look++;
    for (enum page tab = 0; tab < TAB_COUNT; tab++) {
        struct tab_label label = tab_label(panel->arena, tab, current, look);
        strip_put(&line, label.number, tab == current ? INK_TAB : INK_FAINT);
        strip_put(&line, label.name, tab == current ? INK_TAB : INK_PLAIN);
    }
}

/* The way here, without as many of its first steps as it takes to fit. */
static void draw_trail(struct panel *panel, const struct browser *browser)
{
    struct strip line = panel_line(panel);
    struct str titles[BROWSER_MAX_DEPTH], separator = glyph_or(" › ", " > ");
    size_t first = browser->depth, width = 0;
    while (first) {
        const struct page_state *state = &browser->opened[first - 1];
        titles[first - 1] = page_title(panel->arena, state->page, &state->about);
        width += term_width(titles[first - 1]) + term_width(separator);
        if (width > strip_room(&line) && first < browser->depth)
            break;
        first--;
    }
    for (size_t i = first; i < browser->depth; i++) {
        bool is_last = i == browser->depth - 1;
        strip_put_name(&line, titles[i], is_last ? INK_ACCENT : INK_PLAIN);
        strip_put(&line, is_last ? STR("") : separator, INK_FAINT);
    }
}

static void draw_facts(struct panel *panel, const struct sheet *sheet)
{
    struct strip line = {0};
    FOR_EACH (const struct fact, fact, sheet->facts) {
        if (fact->label.len + 1 + spans_width(fact->value) > strip_room(&line))
            line = panel_line(panel);
        strip_put(&line, fact->label, INK_FAINT);
        strip_take(&line, 1);
        strip_put_value(&line, fact->kind, fact->value);
        strip_take(&line, FACT_GAP);
    }
}

/* It takes no more than half of the panel from a table. */
static void draw_summary(struct panel *panel, const struct sheet *sheet, bool is_spaced)
{
    struct panel part = *panel;
    if (sheet->table.rows.len)
        part = panel_take(&part, panel_room(panel) / 2);
    draw_facts(&part, sheet);
    FOR_EACH (const struct meter, meter, sheet->meters)
        meter_draw(panel_line(&part), meter);
    FOR_EACH (const struct span, note, sheet->notes)
        panel_put_paragraph(&part, note->text, (enum ink)note->style);
    if (part.y > panel->y)
        panel_take(panel, part.y - panel->y + is_spaced);
}

static void draw_remark(struct panel panel, const struct remark *remark)
{
    struct strip rule = panel_line(&panel);
    strip_repeat(&rule, glyph_or("─", "-"), SIZE_MAX, INK_FAINT);
    panel_put_paragraph(&panel, remark->text, INK_PLAIN);
    panel_put_paragraph(&panel, remark->advice, INK_FAINT);
}

static void draw_page(struct panel panel, struct browser *browser, bool is_spaced)
{
    const struct row *row = browser_row(browser);
    if (browser->depth && panel_room(&panel) > 2)
        draw_trail(&panel, browser);
    draw_summary(&panel, &browser->sheet, is_spaced);
    if (row && browser->sheet.row_extra == EXTRA_REMARK) {
        size_t room = panel_room(&panel);
        size_t unused = room - MIN(room, browser->sheet.table.rows.len + 1);
        size_t lines = MIN(MAX(room / 3, unused), REMARK_LINES);
        if (lines > 1)
            draw_remark(panel_take_last(&panel, lines), row->remark);
    }
    grid_draw(panel, browser);
}

static void put_hint(struct strip *line, const char *key, const char *meaning)
{
    if (strlen(key) + 1 + strlen(meaning) > strip_room(line))
        return;
    strip_put(line, str_from(key), INK_ACCENT);
    strip_take(line, 1);
    strip_put(line, str_from(meaning), INK_FAINT);
    strip_take(line, LAYOUT_GAP);
}

static void put_hints(struct strip *line, const struct browser *browser)
{
    if (browser->is_typing) {
        put_hint(line, "Enter", "keep");
        put_hint(line, "Esc", "clear");
        return;
    }
    put_hint(line, "?", "help");
    put_hint(line, "q", "quit");
    if (browser->depth || browser->shows_help)
        put_hint(line, "Esc", "back");
    if (browser->shows_help)
        return;
    if (browser->depth || browser->tab != PAGE_QUEUES)
        put_hint(line, "Enter", "open");
    put_hint(line, "/", "filter");
    put_hint(line, "s", "sort");
    if (!browser->world->is_static)
        put_hint(line, "p", browser->is_paused ? "go on" : "pause");
}

static void draw_footer(struct panel panel, struct browser *browser)
{
    struct strip line = panel_line(&panel);
    const struct page_state *state = browser_page(browser);
    size_t row_count = browser->sheet.table.rows.len;
    if (row_count && !browser->shows_help) {
        struct str position = str_format(panel.arena, " %zu/%zu", state->cursor + 1, row_count);
        struct strip place = strip_take_last(&line, position.len);
        strip_put(&place, position, INK_FAINT);
    }
    if (row_count && (browser->sheet.awaits_answer || browser_is_drafting(browser))) {
        struct str word = STR(" updating");
        struct strip place = strip_take_last(&line, word.len);
        strip_put(&place, word, INK_FAINT);
    }
    if (browser->is_typing || state->filter_len) {
        strip_put(&line, STR("/"), INK_CAUTION);
        strip_put_name(&line, page_filter(state), INK_CAUTION);
        strip_repeat(&line, STR(" "), browser->is_typing, INK_CURSOR);
        strip_take(&line, LAYOUT_GAP);
    }
    put_hints(&line, browser);
}

void frame_draw(struct canvas *canvas, struct browser *browser)
{
    struct arena arena = {0};
    struct panel panel = {canvas, &arena, .end = canvas->height};
    size_t lines = canvas->height;
    if (lines >= LINES_FOR_TITLE)
        header_draw_title(&panel, browser);
    if (lines >= LINES_FOR_TOTALS)
        header_draw_totals(&panel, browser->world);
    if (lines >= LINES_FOR_TABS) {
        size_t before = panel.y;
        header_draw_caveat(&panel, browser->world);
        panel_take(&panel, lines >= LINES_FOR_SPACING && panel.y == before);
        draw_tabs(&panel, browser->tab);
    }
    if (lines >= LINES_FOR_FOOTER)
        draw_footer(panel_take_last(&panel, 1), browser);

    if (browser->shows_help) {
        panel_take(&panel, lines >= LINES_FOR_SPACING);
        help_draw(panel, &browser->help_top);
    } else {
        draw_page(panel, browser, lines >= LINES_FOR_SPACING);
    }
    arena_free(&arena);
}
