#include "report/history.h"

#include "report/builder.h"
#include "report/document.h"
#include "text/timestamp.h"

/* What a row of the table is about. */
struct history_line {
    const struct history *history;
    const struct history_row *row;
};

static const struct history_row *past(const struct row *row)
{
    return row->history_line->row;
}

static bool is_total(const struct row *row)
{
    return past(row) == &row->history_line->history->total;
}

/* What is not nothing stays so. */
static struct amount hundredths(struct amount thousandths)
{
    struct amount rounded = amount_div(amount_add(thousandths, amount_of(5)), amount_of(10));
    return thousandths.value ? amount_max(rounded, amount_of(1)) : rounded;
}

static struct cell cell_decimal(struct amount thousandths, bool is_lower_bound)
{
    return (struct cell){.value = hundredths(thousandths), .is_lower_bound = is_lower_bound};
}

static struct cell get_name(const struct row *row)
{
    return is_total(row) ? cell_text(STR("TOTAL"), STYLE_HEADING)
                         : cell_text(past(row)->name, STYLE_PLAIN);
}

static struct cell get_hours(const struct row *row)
{
    return cell_decimal(row_gpu_hours(past(row)), past(row)->unconverted.len);
}

static struct cell get_meter(const struct row *row)
{
    return (struct cell){.value = row_gpu_hours(past(row)),
                         .total = row_gpu_hours(&row->history_line->history->total),
                         .style = STYLE_GOOD};
}

static struct cell get_idle(const struct row *row)
{
    return cell_decimal(row_idle_hours(past(row)),
                        row_is_partly_measured(past(row)) || past(row)->unconverted.len);
}

static struct cell get_mean(const struct row *row)
{
    return cell_amount(
        amount_div(amount_add(row_mean_percent(past(row)), amount_of(500)), amount_of(1000)));
}

static struct cell get_peak(const struct row *row)
{
    return (struct cell){.value = row_peak(past(row)),
                         .is_lower_bound = past(row)->unconverted.len};
}

/* A bill's total is the sum of its lines as they are printed. */
static struct cell get_cost(const struct row *row)
{
    struct cell cell = cell_decimal(row_cost(past(row)), row_unpriced_hours(past(row)).value ||
                                                             past(row)->unconverted.len);
    if (!is_total(row))
        return cell;
    cell.value.value = 0;
    FOR_EACH (struct history_row *const, line, row->history_line->history->rows)
        cell.value = amount_add(cell.value, amount_of(hundredths(row_cost(*line)).value));
    return cell;
}

static struct cell get_unpriced(const struct row *row)
{
    bool is_priced = row->history_line->history->is_priced;
    return cell_decimal(is_priced ? row_unpriced_hours(past(row)) : AMOUNT_UNKNOWN, false);
}

static struct cell get_unconverted(const struct row *row)
{
    return cell_decimal(thousandths_of(past(row)->unconverted_pod_hours), false);
}

static struct cell get_unmeasured(const struct row *row)
{
    return cell_decimal(row_unmeasured_hours(past(row)), false);
}

static struct cell get_models(const struct row *row)
{
    str_list parts = {0};
    FOR_EACH (const struct hours, model, past(row)->models)
        str_list_add(row->arena, &parts, "%s=%s", model->name.len ? model->name.ptr : "unknown",
                     format_cards(row->arena, thousandths_of(model->hours)).ptr);
    return cell_text(str_join(row->arena, parts, " "), STYLE_PLAIN);
}

static struct cell get_from(const struct row *row)
{
    return cell_text(timestamp_format(row->arena, row->history_line->history->period.from),
                     STYLE_PLAIN);
}

static struct cell get_to(const struct row *row)
{
    return cell_text(timestamp_format(row->arena, row->history_line->history->period.to),
                     STYLE_PLAIN);
}

static struct cell get_covered(const struct row *row)
{
    return cell_amount(amount_of(row->history_line->history->covered_seconds));
}

#define IF_ANY (IF_FILLED | IF_NOT_ZERO)

static const struct column columns[] = {
    {"NAME", CELL_TEXT, IN_ALL | IS_PREFERRED, get_name, "what the pods have in common"},
    {"GPU-HOURS", CELL_DECIMAL, IN_ALL, get_hours, "cards that they held, times hours"},
    {"SHARE", CELL_METER, IN_ROOMY | IN_WIDE, get_meter, "their part of all rows' GPU-hours"},
    {"IDLE-HOURS", CELL_DECIMAL, IN_ALL | IF_FILLED, get_idle, "those of them under 5 % busy"},
    {"UTIL", CELL_PERCENT, IN_ALL | IF_FILLED | YIELDS_TO_NAMES, get_mean,
     "how busy the cards were on average"},
    {"PEAK", CELL_GPUS, IN_ALL | YIELDS_TO_NAMES, get_peak, "the most cards at one time"},
    {"COST", CELL_DECIMAL, IN_ALL | IF_FILLED, get_cost, "GPU-hours times their prices"},
    {"UNPRICED", CELL_DECIMAL, IN_ALL | IF_ANY | YIELDS_TO_NAMES, get_unpriced,
     "GPU-hours that have no price"},
    {"UNCONVERTED", CELL_DECIMAL, IN_ALL | IF_ANY, get_unconverted,
     "hours of pods whose cards are unknown"},
    {"UNMEASURED", CELL_DECIMAL, IN_DATA, get_unmeasured, "GPU-hours whose use is unknown"},
    {"MODELS", CELL_TEXT, IN_DATA, get_models, "GPU-hours by model"},
    {"FROM", CELL_TEXT, IN_CSV, get_from, "the start of the period"},
    {"TO", CELL_TEXT, IN_CSV, get_to, "its end"},
    {"COVERED", CELL_AGE, IN_CSV, get_covered, "how much of it has data"},
};

const column_list history_columns = {columns, COUNT_OF(columns)};

static void add_line(struct arena *arena, struct table *table, const struct history *history,
                     const struct history_row *row)
{
    struct history_line *line = ARENA_NEW(arena, struct history_line);
    *line = (struct history_line){history, row};
    table_add_row(arena, table, (struct row){.context = row->context, .history_line = line});
}

struct table history_table(struct arena *arena, const struct ledger *ledger,
                           const struct history *history)
{
    struct table table = {history_columns, .names_contexts = ledger->names_contexts};
    FOR_EACH (struct history_row *const, row, history->rows)
        add_line(arena, &table, history, *row);
    table_sort(&table, (struct sort_order){column_find(history_columns, STR("GPU-HOURS")), true});
    return table;
}

void history_table_add_total(struct arena *arena, struct table *table,
                             const struct history *history)
{
    add_line(arena, table, history, &history->total);
}

static void put_figures(struct builder to, const struct history_row *row)
{
    put_thousandths(to, "gpuHours", row_gpu_hours(row));
    put_thousandths(to, "idleGpuHours", row_idle_hours(row));
    put_thousandths(to, "peakGpus", row_peak(row));
    put_thousandths(to, "meanUtilizationPercent", row_mean_percent(row));
    put_thousandths(to, "cost", row_cost(row));
    put_thousandths(to, "unmeasuredGpuHours", row_unmeasured_hours(row));
    put_thousandths(to, "unpricedGpuHours", row_unpriced_hours(row));
    put_thousandths(to, "unconvertedPodHours", thousandths_of(row->unconverted_pod_hours));
    struct doc *models = put_array(to, "models");
    FOR_EACH (const struct hours, model, row->models) {
        struct builder entry = add_object(to.arena, models);
        put_optional(entry, "name", model->name);
        put_thousandths(entry, "gpuHours", thousandths_of(model->hours));
        put_thousandths(entry, "cost", model_cost(model));
    }
    struct doc *unconverted = put_array(to, "unconverted");
    FOR_EACH (const struct hours, asked, row->unconverted) {
        struct builder entry = add_object(to.arena, unconverted);
        put_text(entry, "unit", asked->name);
        put_thousandths(entry, "hours", thousandths_of(asked->hours));
    }
}

static struct doc *make_row(struct arena *arena, const void *source)
{
    const struct history_row *row = source;
    struct builder to = {arena, doc_new(arena, DOC_OBJECT)};
    put_optional(to, "context", row->context);
    put_optional(to, "name", row->name);
    put_figures(to, row);
    return to.object;
}

struct doc *document_history(struct arena *arena, const struct ledger *ledger,
                             const struct history *history, struct str grouping)
{
    struct builder to = {arena, document_begin(arena, "History", ledger)};
    put_text(to, "by", grouping);
    put_text(to, "from", timestamp_format(arena, history->period.from));
    put_text(to, "to", timestamp_format(arena, history->period.to));
    put_amount(to, "coveredSeconds", amount_of(history->covered_seconds));
    put_amount(to, "stepSeconds", amount_of(history->step_seconds));
    put_texts(to, "sources", history->sources);
    struct doc *rows = put_array(to, "rows");
    FOR_EACH (struct history_row *const, row, history->rows)
        doc_append(rows, doc_new_deferred(arena, make_row, *row));
    put_figures(put_object(to, "total"), &history->total);
    return to.object;
}
