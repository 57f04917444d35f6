#include "render/history_chart.h"

#include "account/portion.h"
#include "table/load.h"
#include "text/terminal.h"

#define LINES ((size_t)4)
#define LEVELS ((size_t)8)
#define MOST_BARS ((size_t)120)
#define LEAST_WIDTH ((size_t)50)

/* For the scale, which ends with a blank. */
#define MOST_MARGIN ((size_t)10)

#define DAY_MINUTES ((size_t)1440)

#define GAP_MARK '?'

struct chart {
    struct period time;
    int64_t bar_seconds;
    size_t bar_width, bar_count;
    struct amount bars[MOST_BARS]; /* the mean of what was held; unknown without data */
    int64_t highest;
};

static size_t bars_for(size_t minutes, size_t each)
{
    return (minutes + each - 1) / each;
}

/* The shortest round length with which the bars fit. */
static size_t bar_minutes_for(size_t minutes, size_t room)
{
    static const size_t round[] = {1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720};
    for (size_t i = 0; i < COUNT_OF(round); i++)
        if (bars_for(minutes, round[i]) <= room)
            return round[i];
    return bars_for(bars_for(minutes, DAY_MINUTES), room) * DAY_MINUTES;
}

static struct amount mean_of(const struct history *history, size_t first, size_t end)
{
    double sum = 0, covered = 0;
    for (size_t i = first; i < end; i++) {
        sum += (double)history->minutes.items[i].held;
        covered += history->minutes.items[i].is_covered;
    }
    return covered > 0 ? amount_of((int64_t)(sum / covered)) : AMOUNT_UNKNOWN;
}

/* From the first data to the last, since a server may keep far less than was asked for. */
static struct chart make_chart(const struct history *history, size_t room)
{
    size_t first = 0, end = history->minutes.len;
    while (first + 1 < end && !history->minutes.items[first].is_covered)
        first++;
    while (first + 1 < end && !history->minutes.items[end - 1].is_covered)
        end--;
    int64_t origin = history->period.from / MINUTE_SECONDS;
    size_t each = bar_minutes_for(end - first, room);
    struct chart chart = {
        {(origin + (int64_t)first) * MINUTE_SECONDS, (origin + (int64_t)end) * MINUTE_SECONDS},
        (int64_t)each * MINUTE_SECONDS,
        .bar_count = bars_for(end - first, each),
    };
    chart.bar_width = room / chart.bar_count;
    for (size_t i = 0; i < chart.bar_count; i++) {
        chart.bars[i] = mean_of(history, first + i * each, MIN(first + (i + 1) * each, end));
        chart.highest = MAX(chart.highest, chart.bars[i].value);
    }
    return chart;
}

/* Lines count from the bottom. */
static const char *mark_of(const struct chart *chart, struct amount bar, size_t line)
{
    static const char *const utf8[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    static const char *const ascii[] = {" ", "_", "_", ".", ".", ":", ":", "#", "#"};
    static const char no_data[] = {GAP_MARK, 0};
    if (!bar.known)
        return line ? " " : no_data;
    size_t height = load_cells(bar.value, chart->highest, LINES * LEVELS);
    return (term_is_utf8() ? utf8 : ascii)[MIN(height - MIN(height, line * LEVELS), LEVELS)];
}

static void write_line(struct buf *out, const struct chart *chart, size_t line,
                       const struct look *look)
{
    for (size_t i = 0; i < chart->bar_count; i++) {
        enum style style = chart->bars[i].known ? STYLE_GOOD : STYLE_FAINT;
        const char *mark = mark_of(chart, chart->bars[i], line);
        style = look->has_color && mark[0] != ' ' ? style : STYLE_PLAIN;
        style_begin(out, style);
        for (size_t cell = 0; cell < chart->bar_width; cell++)
            buf_add_text(out, mark);
        style_end(out, style);
    }
    while (str_ends_with(buf_view(out), STR(" ")))
        out->len--;
    buf_add_char(out, '\n');
}

void render_history_chart(struct buf *out, const struct history *history, const struct look *look)
{
    if (look->width < LEAST_WIDTH)
        return;
    struct chart chart = make_chart(history, MIN(look->width - MOST_MARGIN, MOST_BARS));
    if (chart.highest == 0)
        return;
    struct arena arena = {0};
    bool has_gaps = false;
    for (size_t i = 0; i < chart.bar_count; i++)
        has_gaps |= !chart.bars[i].known;
    buf_format(out, "\nGPUs held, as the mean of each %s",
               format_length(&arena, chart.bar_seconds).ptr);
    if (has_gaps)
        buf_format(out, " (%c no data)", GAP_MARK);
    buf_add_char(out, '\n');

    struct str top = format_cards(&arena, portion_thousandths(amount_of(chart.highest)));
    for (size_t line = LINES; line-- > 0;) {
        buf_format(out, "%*s ", (int)top.len, line == LINES - 1 ? top.ptr : line ? "" : "0");
        write_line(out, &chart, line, look);
    }
    struct str from = format_minute(&arena, chart.time.from);
    size_t width = MAX(chart.bar_count * chart.bar_width, 2 * from.len + 2);
    buf_format(out, "%*s %s%*s\n", (int)top.len, "", from.ptr, (int)(width - from.len),
               format_minute(&arena, MIN(chart.time.to, history->period.to)).ptr);
    arena_free(&arena);
}
