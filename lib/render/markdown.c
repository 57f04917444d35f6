#include "render/markdown.h"

#include "codec/markdown.h"
#include "render/layout.h"
#include "render/prose.h"
#include "text/terminal.h"
#include "text/timestamp.h"

/* Room for every column that a terminal could show. */
#define PAGE_WIDTH (SIZE_MAX / 2)

/* Some renderers want three hyphens under a header, and one cell is for the colon. */
#define LEAST_COLUMN_WIDTH ((size_t)4)

void markdown_title(struct buf *out, struct str title, int64_t now)
{
    struct arena arena = {0};
    struct str time = timestamp_format(&arena, now);
    buf_add_text(out, "# ");
    markdown_add(out, title);
    buf_format(out, "\n\nAs of %.10s %.8s UTC.\n", time.ptr, time.ptr + strlen("2006-01-02T"));
    arena_free(&arena);
}

void markdown_partial(struct buf *out)
{
    buf_add_text(out, "\n**This report is partial:** something could not be read, or is out of "
                      "date. The end of the page says what.\n");
}

/* Marks of our own, which need a font of fixed width. */
static void write_drawing(struct buf *out, span_list spans)
{
    buf_add_char(out, '`');
    FOR_EACH (const struct span, span, spans)
        buf_add(out, span->text);
    buf_add_char(out, '`');
}

void markdown_legend(struct buf *out, span_list legend)
{
    buf_add_char(out, '\n');
    write_drawing(out, legend);
}

static bool is_drawn(enum cell_kind kind)
{
    return kind == CELL_METER || kind == CELL_CARDS;
}

/* The padding is for those who read the source. */
static void write_cell(struct buf *out, const struct laid_column *laid, struct str markup)
{
    size_t padding = laid->width - MIN(laid->width, term_width(markup));
    bool aligns_right = paint_aligns_right(laid->column->kind);
    buf_add_text(out, "| ");
    buf_add_repeated(out, ' ', aligns_right ? padding : 0);
    buf_add(out, markup);
    buf_add_repeated(out, ' ', aligns_right ? 1 : 1 + padding);
}

static struct str markup_of(struct arena *arena, span_list spans, bool is_drawing)
{
    struct buf markup = {0}, text = {0};
    FOR_EACH (const struct span, span, spans)
        buf_add(&text, span->text);
    if (is_drawing)
        write_drawing(&markup, spans);
    else
        markdown_add(&markup, buf_view(&text));
    buf_free(&text);
    return buf_finish(&markup, arena);
}

static void write_header(struct buf *out, struct arena *arena, table_layout layout)
{
    buf_add_char(out, '\n');
    FOR_EACH (const struct laid_column, laid, layout) {
        struct span name = {.text = str_from(laid->column->name)};
        write_cell(out, laid, markup_of(arena, (span_list){&name, 1}, false));
    }
    buf_add_text(out, "|\n");
    FOR_EACH (const struct laid_column, laid, layout) {
        buf_add_text(out, "| ");
        buf_add_repeated(out, '-', laid->width - 1);
        buf_add_text(out, paint_aligns_right(laid->column->kind) ? ": " : "- ");
    }
    buf_add_text(out, "|\n");
}

void markdown_table(struct buf *out, const struct table *table, const struct look *look)
{
    struct arena arena = {0}, scratch = {0};
    struct look roomy = *look;
    roomy.width = PAGE_WIDTH;
    table_layout layout = layout_table(&arena, table, &roomy);
    FOR_EACH (struct laid_column, laid, layout)
        laid->width = MAX(laid->width + (is_drawn(laid->column->kind) ? strlen("``") : 0),
                          LEAST_COLUMN_WIDTH);
    if (!look->hides_headers)
        write_header(out, &arena, layout);
    FOR_EACH (const struct row, row, table->rows) {
        buf_checkpoint(out);
        FOR_EACH (const struct laid_column, laid, layout) {
            enum cell_kind kind = laid->column->kind;
            struct cell cell = layout_cell(&scratch, row, laid->column);
            span_list spans = paint_cell(&scratch, kind, &cell, look->unit);
            write_cell(out, laid, markup_of(&scratch, spans, is_drawn(kind)));
        }
        buf_add_text(out, "|\n");
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    arena_free(&arena);
}

void markdown_remarks(struct buf *out, const char *heading, str_list remarks)
{
    struct prose prose = {out, .look = &(struct look){.is_markdown = true}};
    if (remarks.len)
        buf_format(out, "\n## %s\n", heading);
    FOR_EACH (const struct str, remark, remarks)
        prose_write(&prose,
                    (struct paragraph){.text = prose_reason(&prose, *remark), .role = ROLE_ITEM});
    arena_free(&prose.arena);
}
