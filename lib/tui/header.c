#include "tui/header.h"

#include "account/portion.h"
#include "model/gaps.h"
#include "render/layout.h"
#include "table/load.h"
#include "text/terminal.h"
#include "text/timestamp.h"
#include "text/units.h"

#include <inttypes.h>

#define SPARK_LEVELS 6       /* a taller block would touch the meter above it */
#define SPARK_LEAST_RANGE 50 /* tenths of a percent, so that a ripple does not look like a wave */
#define MOST_BAR_CELLS ((size_t)40)
#define MOST_NAMESPACE_CELLS 20

static void put_last(struct strip *line, struct str text, enum ink ink)
{
    struct strip place = strip_take_last(line, term_width(text));
    strip_put(&place, text, ink);
    strip_take_last(line, 1);
}

static void put_freshness(struct strip *line, struct arena *arena, const struct browser *browser)
{
    const struct world *world = browser->world;
    if (world->stale_seconds.known)
        put_last(line,
                 str_format(arena, " stale %s ", format_age(arena, world->stale_seconds.value).ptr),
                 INK_ALARM);
    if (browser->is_paused)
        put_last(line, STR(" paused "), INK_TAB);
    else if (world->is_static)
        put_last(line, str_format(arena, "as of %s", timestamp_format(arena, world->now).ptr),
                 INK_FAINT);
    else if (!world->stale_seconds.known)
        put_last(line, glyph_or("● live", "live"), INK_GOOD);
}

static struct str source_text(struct arena *arena, cluster_list clusters)
{
    if (clusters.len > 1)
        return format_count(arena, clusters.len, "context");
    return str_or(clusters.len ? clusters.items[0]->common.snapshot->context : STR(""),
                  STR("file"));
}

/* Whole or not at all, since part of a number is another number. */
static void put_whole(struct strip *line, struct str text, enum ink ink)
{
    if (term_width(text) + LAYOUT_GAP > strip_room(line))
        return;
    strip_take(line, LAYOUT_GAP);
    strip_put(line, text, ink);
}

static void put_all(struct strip *line, span_list spans)
{
    FOR_EACH (const struct span, span, spans)
        put_whole(line, span->text, (enum ink)span->style);
}

/* What must not be missed, however long the context's name is. */
static span_list urgent_words(struct arena *arena, const struct world *world)
{
    const struct filter *filter = &world->report->options->filter;
    struct troubles troubles = world->troubles;
    span_list words = {0};
    if (troubles.error_count)
        VEC_PUSH(arena, &words,
                 (struct span){format_count(arena, troubles.error_count, "error"), STYLE_BAD});
    size_t jobs = troubles.waiting_job_count;
    if (jobs)
        VEC_PUSH(arena, &words,
                 (struct span){
                     troubles.more_may_wait
                         ? str_format(arena, "%zu+ jobs waiting", jobs)
                         : str_format(arena, "%s waiting", format_count(arena, jobs, "job").ptr),
                     STYLE_CAUTION});
    if (filter_narrows_nodes(filter) || filter->pod_labels.len)
        VEC_PUSH(arena, &words, (struct span){STR("filtered"), STYLE_FAINT});
    if (filter->namespace.len) {
        struct buf text = {0};
        buf_add_text(&text, "-n ");
        term_add_fitted(&text, filter->namespace, MOST_NAMESPACE_CELLS);
        VEC_PUSH(arena, &words, (struct span){buf_finish(&text, arena), STYLE_FAINT});
    }
    return words;
}

static struct str cards_text(struct arena *arena, struct sum cards)
{
    struct cell cell = cell_sum(cards);
    return paint_cell(arena, CELL_GPUS, &cell, UNIT_AUTOMATIC).items[0].text;
}

void header_draw_title(struct panel *panel, const struct browser *browser)
{
    struct arena *arena = panel->arena;
    const struct world *world = browser->world;
    struct strip line = panel_line(panel);
    put_freshness(&line, arena, browser);

    span_list urgent = urgent_words(arena, world);
    size_t reserved = spans_width(urgent) + urgent.len * LAYOUT_GAP;
    struct strip start = line;
    strip_take_last(&start, MIN(reserved, strip_room(&line) * 7 / 8));
    struct str source = source_text(arena, world->report->clusters);
    struct strip place = strip_take(&start, MIN(term_width(source), strip_room(&line) / 2));
    strip_put_name(&place, source, INK_ACCENT);
    put_whole(&start, format_count(arena, world->ledger->nodes.len, "node"), INK_PLAIN);

    line.x = start.x;
    put_all(&line, urgent);
}

static struct str spark(int64_t value, int64_t low, int64_t high)
{
    static const char *const utf8[SPARK_LEVELS] = {"▁", "▂", "▃", "▄", "▅", "▆"};
    static const char *const ascii[SPARK_LEVELS] = {"_", ".", ".", "-", "-", "^"};
    double part = (double)(value - low) / (double)MAX(high - low, SPARK_LEAST_RANGE);
    size_t level = (size_t)(part * (SPARK_LEVELS - 1) + 0.5);
    return glyph_or(utf8[level], ascii[level]);
}

/* The latest samples, scaled to their own range, which is then stated. */
static void draw_trend(struct strip line, struct arena *arena, const struct changes *changes,
                       size_t cells)
{
    size_t count = MIN(cells, changes->sample_count);
    const struct amount *samples = changes->samples + changes->sample_count - count;
    int64_t low = INT64_MAX, high = 0;
    for (size_t i = 0; i < count; i++) {
        low = samples[i].known ? MIN(low, samples[i].value) : low;
        high = MAX(high, samples[i].value);
    }
    strip_repeat(&line, glyph_or("·", " "), cells - count, INK_FAINT);
    for (size_t i = 0; i < count; i++)
        strip_put(&line, samples[i].known ? spark(samples[i].value, low, high) : STR(" "),
                  INK_SHARE + 1);
    if (low > high)
        return;
    int64_t seconds = (int64_t)count * TREND_SAMPLE_MS / 1000;
    struct str range = low / 10 == high / 10
                           ? str_format(arena, "%" PRId64 "%%", low / 10)
                           : str_format(arena, "%" PRId64 "-%" PRId64 "%%", low / 10, high / 10);
    put_whole(&line, str_format(arena, "%s over %s", range.ptr, format_age(arena, seconds).ptr),
              INK_FAINT);
}

static struct strip labelled_line(struct panel *panel, const char *label)
{
    struct strip line = panel_line(panel);
    struct strip place = strip_take(&line, sizeof "Trend");
    strip_put(&place, str_from(label), INK_FAINT);
    return line;
}

void header_draw_totals(struct panel *panel, const struct world *world)
{
    struct arena *arena = panel->arena;
    const struct model *supply = &world->supply;
    struct meter load = {.may_hold_more = supply->allocated.has_gaps,
                         .allocated = sum_amount(supply->allocated),
                         .total = sum_amount(supply->gpus)};
    if (!load.total.value)
        return;

    struct strip line = labelled_line(panel, "Cards");
    size_t cells = MIN(strip_room(&line) / 4, MOST_BAR_CELLS);
    meter_draw_plain(strip_take(&line, cells), &load,
                     (enum ink)load_style(load.allocated, load.total));
    struct amount permille = model_permille(&world->supply);
    if (permille.known)
        put_whole(&line, str_format(arena, "%" PRId64 "%%", permille.value / 10), INK_HEADING);
    put_whole(&line,
              str_format(arena, "%.*s of %.*s allocated",
                         STR_ARG(cards_text(arena, supply->allocated)),
                         STR_ARG(cards_text(arena, supply->gpus))),
              INK_PLAIN);
    struct str free = str_format(arena, "%.*s free", STR_ARG(cards_text(arena, supply->free)));
    /* In one piece, or a narrow window could keep the first half alone. */
    if (supply->tainted_free.known)
        free = str_format(arena, "%s (%.*s tainted)", free.ptr,
                          STR_ARG(cards_text(arena, supply->tainted_free)));
    if (sum_amount(supply->free).known)
        put_whole(&line, free,
                  supply->free.known > supply->tainted_free.known ? INK_GOOD : INK_PLAIN);
    if (supply->offline.known)
        put_whole(&line,
                  str_format(arena, "%.*s offline", STR_ARG(cards_text(arena, supply->offline))),
                  INK_CAUTION);
    if (!world->is_static)
        draw_trend(labelled_line(panel, "Trend"), arena, world->changes, cells);
}

/* A list that only some nodes depend on has a plain notice, and may still be the reason. */
static struct str partial_reason(struct arena *arena, const struct ledger *ledger)
{
    const struct notice *best = NULL;
    FOR_EACH (const struct notice, notice, ledger->notices)
        if (notice->code == NOTICE_PARTIAL ? !best || best->code != NOTICE_PARTIAL
                                           : notice->code == NOTICE_UNREAD && !best)
            best = notice;
    if (!best)
        return STR("not everything could be read");
    return ledger->names_contexts ? gap_in_context(arena, best->context, best->message)
                                  : best->message;
}

void header_draw_caveat(struct panel *panel, const struct world *world)
{
    bool is_stale = world->stale_seconds.known;
    if (!is_stale && !world->ledger->is_partial)
        return;
    struct strip line = panel_line(panel);
    enum ink ink = is_stale ? INK_BAD : INK_CAUTION;
    strip_put(&line, is_stale ? STR("Reconnecting: ") : STR("Partial: "), ink);
    strip_put(&line, is_stale ? world->stale_reason : partial_reason(panel->arena, world->ledger),
              ink);
}
