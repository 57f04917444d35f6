#include "history/history.h"

#include "account/portion.h"

/* Less is left over by the order of additions. */
#define NO_HOURS 1e-6

/* Two exporters seldom begin or end at the same moment. */
#define NEGLIGIBLE_PART 0.01

/* Where what a row holds rises or falls. */
struct edge {
    struct history_row *row;
    int64_t at, change;
};

static size_t minute_of(const struct history *history, int64_t seconds)
{
    int64_t passed = seconds / MINUTE_SECONDS - history->period.from / MINUTE_SECONDS;
    return MIN((size_t)MAX(passed, 0), history->minutes.len);
}

struct history history_open(struct arena *arena, struct period period)
{
    struct history history = {arena, period, .covered_seconds = period.to - period.from};
    history.minutes.len =
        (size_t)((period.to - 1) / MINUTE_SECONDS - period.from / MINUTE_SECONDS + 1);
    /* One more, for the end of what lasts to the end. */
    history.minutes.items = arena_array(arena, history.minutes.len + 1, sizeof(struct minute));
    return history;
}

static struct history_row *row_for(struct history *history, struct str context, struct str name)
{
    struct arena scratch = {0};
    struct str key =
        str_format(&scratch, "%zu %.*s%.*s", context.len, STR_ARG(context), STR_ARG(name));
    struct history_row *row = map_get(&history->by_name, key);
    if (!row) {
        key = str_copy(history->arena, key);
        row = ARENA_NEW(history->arena, struct history_row);
        *row = (struct history_row){context, .name = str_after(key, key.len - name.len)};
        map_put(&history->by_name, key, row);
        VEC_PUSH(history->arena, &history->rows, row);
    }
    arena_free(&scratch);
    return row;
}

static void add_hours(struct arena *arena, hours_list *list, struct str name, double hours)
{
    FOR_EACH (struct hours, each, *list) {
        if (str_equal(each->name, name)) {
            each->hours += hours;
            return;
        }
    }
    VEC_PUSH(arena, list, (struct hours){str_copy(arena, name), .hours = hours});
}

static void add_to_row(struct arena *arena, struct history_row *row, const struct spell *spell)
{
    const struct stake *stake = spell->stake;
    double hours = (double)(spell->time.to - spell->time.from) / HOUR_SECONDS;
    if (!stake->portion.known) {
        add_hours(arena, &row->unconverted, stake->unit, stake->units * hours);
        row->unconverted_pod_hours += spell->pod_hours;
        return;
    }
    hours *= cards_of(stake->portion);
    add_hours(arena, &row->models, stake->model, hours);
    row->gpu_hours += hours;
    row->use.measured += spell->use.measured;
    row->use.idle += spell->use.idle;
    row->use.averaged += spell->use.averaged;
    row->use.percent_sum += spell->use.percent_sum;
}

void node_set_add(struct history *history, struct node_set *set, struct str name)
{
    struct str kept = str_set_add(&set->seen, name);
    if (kept.len)
        VEC_PUSH(history->arena, &set->names, str_copy(history->arena, kept));
}

void history_add(struct history *history, const struct spell *spell)
{
    struct history_row *row = row_for(history, spell->context, spell->name);
    add_to_row(history->arena, row, spell);
    add_to_row(history->arena, &history->total, spell);
    int64_t portion = spell->stake->portion.value;
    if (!spell->stake->portion.known)
        node_set_add(history, &history->unknown_nodes, spell->stake->node);
    VEC_PUSH(&history->scratch, &history->edges, (struct edge){row, spell->time.from, portion});
    VEC_PUSH(&history->scratch, &history->edges, (struct edge){row, spell->time.to, -portion});
    history->minutes.items[minute_of(history, spell->time.from)].held += portion;
    history->minutes.items[minute_of(history, spell->time.to)].held -= portion;
}

void history_cover(struct history *history, struct period time)
{
    for (size_t i = minute_of(history, time.from); i < minute_of(history, time.to); i++)
        history->minutes.items[i].is_covered = true;
}

static int64_t seconds_of(const struct history *history, size_t minutes, size_t all)
{
    return (history->period.to - history->period.from) * (int64_t)minutes / (int64_t)MAX(all, 1);
}

void history_add_coverage(struct history *history, struct coverage coverage, int64_t step_seconds)
{
    int64_t seconds = seconds_of(history, coverage.covered, coverage.minutes);
    int64_t blind = seconds - seconds_of(history, coverage.with_requests, coverage.minutes);
    history->covered_seconds = MIN(history->covered_seconds, seconds);
    history->step_seconds = MAX(history->step_seconds, step_seconds);
    if ((double)blind > (double)seconds * NEGLIGIBLE_PART)
        history->blind_seconds = MAX(history->blind_seconds, blind);
}

void history_add_source(struct history *history, const char *source)
{
    str_list_add_once(history->arena, &history->sources, str_from(source));
}

static int compare_rows(const void *a, const void *b)
{
    const struct history_row *first = *(struct history_row *const *)a;
    const struct history_row *second = *(struct history_row *const *)b;
    int order = first == second ? 0 : str_compare(first->context, second->context);
    return order || first == second ? order : str_compare(first->name, second->name);
}

/* What ends at a moment goes before what begins then. */
static int compare_edges(const void *a, const void *b)
{
    const struct edge *first = a, *second = b;
    int order = compare_rows(&first->row, &second->row);
    order = order ? order : COMPARE(first->at, second->at);
    return order ? order : COMPARE(first->change, second->change);
}

void history_find_peaks(struct history *history)
{
    VEC_SORT(&history->edges, compare_edges);
    int64_t held = 0; /* it is back at nothing after each row */
    FOR_EACH (const struct edge, edge, history->edges) {
        held += edge->change;
        edge->row->peak = MAX(edge->row->peak, held);
    }
    arena_reset(&history->scratch);
    history->edges.items = NULL;
    history->edges.len = 0;
}

static void finish_row(struct history_row *row, price_list prices)
{
    VEC_SORT(&row->models, str_compare_items);
    VEC_SORT(&row->unconverted, str_compare_items);
    FOR_EACH (struct hours, model, row->models) {
        model->price = price_of(prices, model->name);
        if (model->price) {
            row->cost += model->hours * model->price->per_hour;
            row->priced_hours += model->hours;
        }
    }
}

void history_finish(struct history *history, price_list prices)
{
    history_find_peaks(history);
    history->is_priced = prices.len;
    VEC_SORT(&history->sources, str_compare_items);
    VEC_SORT(&history->unknown_nodes.names, str_compare_items);
    VEC_SORT(&history->absent_nodes.names, str_compare_items);
    VEC_SORT(&history->rows, compare_rows);
    FOR_EACH (struct history_row *const, row, history->rows)
        finish_row(*row, prices);
    finish_row(&history->total, prices);
    int64_t held = 0;
    FOR_EACH (struct minute, minute, history->minutes) {
        minute->held = held += minute->held;
        history->total.peak = MAX(history->total.peak, held);
    }
}

void history_free(struct history *history)
{
    map_free(&history->by_name);
    str_set_free(&history->unknown_nodes.seen);
    str_set_free(&history->absent_nodes.seen);
    arena_free(&history->scratch);
}

struct amount thousandths_of(double figure)
{
    if (figure < NO_HOURS)
        return amount_of(0);
    return figure < 1e15 ? amount_of(MAX((int64_t)(figure * 1000 + 0.5), 1)) : AMOUNT_UNKNOWN;
}

static struct amount if_any(double hours, struct amount figure)
{
    return hours > 0 ? figure : AMOUNT_UNKNOWN;
}

static struct amount unless_unconverted(const struct history_row *row, struct amount figure)
{
    return row->unconverted.len ? if_any(row->gpu_hours, figure) : figure;
}

struct amount row_gpu_hours(const struct history_row *row)
{
    return unless_unconverted(row, thousandths_of(row->gpu_hours));
}

struct amount row_peak(const struct history_row *row)
{
    return unless_unconverted(row, portion_thousandths(amount_of(row->peak)));
}

struct amount row_idle_hours(const struct history_row *row)
{
    return if_any(row->use.measured, thousandths_of(row->use.idle));
}

struct amount row_mean_percent(const struct history_row *row)
{
    return row->use.averaged > 0 ? thousandths_of(row->use.percent_sum / row->use.averaged)
                                 : AMOUNT_UNKNOWN;
}

struct amount row_cost(const struct history_row *row)
{
    return if_any(row->priced_hours, thousandths_of(row->cost));
}

struct amount row_unmeasured_hours(const struct history_row *row)
{
    return unless_unconverted(row, thousandths_of(row->gpu_hours - row->use.measured));
}

struct amount row_unpriced_hours(const struct history_row *row)
{
    return unless_unconverted(row, thousandths_of(row->gpu_hours - row->priced_hours));
}

struct amount model_cost(const struct hours *model)
{
    return model->price ? thousandths_of(model->hours * model->price->per_hour) : AMOUNT_UNKNOWN;
}

bool row_is_partly_measured(const struct history_row *row)
{
    return row->gpu_hours - row->use.measured > row->gpu_hours * NEGLIGIBLE_PART;
}
