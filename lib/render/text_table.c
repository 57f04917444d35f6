#include "render/text_table.h"

#include "render/layout.h"
#include "render/markdown.h"
#include "render/prose.h"
#include "text/terminal.h"

#include <inttypes.h>

/* Returns the width written, which is at most cells. */
static size_t write_spans(struct buf *out, span_list spans, size_t cells, bool is_prose,
                          const struct look *look)
{
    size_t width = 0;
    enum style open = STYLE_PLAIN;
    FOR_EACH (const struct span, span, spans) {
        if (look->has_color && span->style != open) {
            style_end(out, open);
            style_begin(out, open = span->style);
        }
        width += (is_prose ? term_add_cut : term_add_fitted)(out, span->text, cells - width);
    }
    style_end(out, open);
    return width;
}

/* owed is the padding that is due before the next text, so that no line ends in blanks. */
static void write_cell(struct buf *out, const struct laid_column *laid, span_list spans,
                       const struct look *look, size_t *owed)
{
    size_t width = spans_width(spans);
    size_t indent = paint_aligns_right(laid->column->kind) ? laid->width - width : 0;
    buf_add_repeated(out, ' ', *owed + indent);
    *owed = laid->width - indent -
            write_spans(out, spans, laid->width, laid->places & IS_PROSE, look) + LAYOUT_GAP;
}

static void write_header(struct buf *out, table_layout layout, const struct look *look)
{
    size_t owed = 0;
    FOR_EACH (const struct laid_column, laid, layout) {
        struct span name = {str_slice(str_from(laid->column->name), 0, laid->width), STYLE_HEADING};
        write_cell(out, laid, (span_list){&name, 1}, look, &owed);
    }
    buf_add_char(out, '\n');
}

void render_table(struct buf *out, const struct table *table, const struct look *look)
{
    if (look->is_markdown) {
        markdown_table(out, table, look);
        return;
    }
    struct arena arena = {0};
    table_layout layout = layout_table(&arena, table, look);
    if (!look->hides_headers)
        write_header(out, layout, look);
    struct arena scratch = {0};
    FOR_EACH (const struct row, row, table->rows) {
        size_t owed = 0;
        buf_checkpoint(out);
        FOR_EACH (const struct laid_column, laid, layout) {
            struct cell cell = layout_cell(&scratch, row, laid->column);
            cell.text = abridged(laid->short_forms, cell.text);
            write_cell(out, laid, paint_cell(&scratch, laid->column->kind, &cell, look->unit), look,
                       &owed);
        }
        buf_add_char(out, '\n');
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    arena_free(&arena);
}

static const char *cards(struct arena *arena, struct sum portions)
{
    struct cell cell = cell_sum(portions);
    return paint_cell(arena, CELL_GPUS, &cell, UNIT_AUTOMATIC).items->text.ptr;
}

struct str supply_text(struct arena *arena, const struct model *total, size_t node_count)
{
    struct buf text = {0};
    bool knows_all = sum_amount(total->gpus).known && !total->has_uncounted_holders;
    struct amount allocated = sum_amount(total->allocated);
    if (allocated.known)
        buf_format(&text, "%s%s", cards(arena, total->allocated), knows_all ? " of " : " GPUs");
    if (knows_all)
        buf_format(&text, "%s GPU%s", cards(arena, total->gpus),
                   total->gpus.known == WHOLE_CARD && !total->gpus.has_gaps ? "" : "s");
    if (allocated.known)
        buf_add_text(&text, " allocated");
    struct amount permille = model_permille(total);
    if (permille.known)
        buf_format(&text, " (%" PRId64 "%%)", permille.value / 10);
    buf_format(&text, "%s%s", text.len ? " on " : "", format_count(arena, node_count, "node").ptr);
    if (sum_amount(total->free).known)
        buf_format(&text, "; %s free", cards(arena, total->free));
    str_list provisos = {0};
    if (total->tainted_free.known)
        str_list_add(arena, &provisos, "%s tainted", cards(arena, total->tainted_free));
    if (total->partitioned_free)
        str_list_add(arena, &provisos, "%s partitioned",
                     cards(arena, (struct sum){.known = total->partitioned_free}));
    if (provisos.len)
        buf_format(&text, " (%s)", str_join(arena, provisos, ", ").ptr);
    return buf_finish(&text, arena);
}

void render_footer(struct buf *out, const struct table *table, const struct ledger *ledger,
                   model_list models, const struct look *look)
{
    struct arena arena = {0};
    struct model total = models_total(models);
    struct str text = supply_text(&arena, &total, ledger->nodes.len);
    if (ledger->waiting.len)
        text = str_format(&arena, "%s; %s waiting", text.ptr,
                          format_count(&arena, ledger->waiting.len, "pod").ptr);
    struct prose prose = {out, .look = look};
    prose_skip_line(&prose);
    prose_write(&prose, (struct paragraph){.text = text});
    FOR_EACH (const struct column, column, table->columns) {
        if (column->kind == CELL_CARDS) {
            if (look->is_markdown)
                markdown_legend(out, paint_legend(&arena));
            else
                write_spans(out, paint_legend(&arena), look->width, false, look);
            buf_add_char(out, '\n');
        }
    }
    arena_free(&arena);
}
