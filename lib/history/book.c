#include "history/book.h"

#include "account/portion.h"
#include "history/names.h"
#include "history/use.h"

/* The pods of KAI's fractions request nothing. One of its own takes each of their cards. */
#define KAI_NAMESPACES "kai-resource-reservation", "runai-reservation"

/* The work on one window. */
struct work {
    const struct booking *booking;
    const struct window *window;
    struct eras eras;
    struct naming naming;
};

static bool shows_namespace(const struct filter *filter, struct str namespace)
{
    return filter->namespace.len == 0 || str_equal(namespace, filter->namespace);
}

static struct past_use part_of_use(struct past_use use, double part)
{
    return (struct past_use){use.measured * part, use.idle * part, use.averaged * part,
                             use.percent_sum * part};
}

/* Nothing about the pod or its node changes between those steps. */
static void book_steps(struct work *work, const struct past_subject *pod, size_t first, size_t end)
{
    struct history *history = work->booking->history;
    stake_list stakes = stakes_at(work->naming.arena, &work->eras, pod, first);
    struct past_use use = use_between(work->naming.arena, work->window, pod, first, end, stakes);
    double cards = stakes_cards(stakes);
    struct period time = {window_time_of(work->window, first), window_time_of(work->window, end)};
    double hours = (double)(time.to - time.from) / HOUR_SECONDS, pod_hours = hours;
    FOR_EACH (const struct stake, stake, stakes) {
        if (!filter_shows_model(work->booking->filter, stake->model)) {
            history->has_hidden_unknown_model |= stake->model.len == 0;
            continue;
        }
        struct row_name name = row_name_of(&work->naming, pod, first, stake);
        double part = stake->portion.value ? cards_of(stake->portion) / cards : 0;
        history_add(history, &(struct spell){work->naming.snapshot->context, name.text, time, stake,
                                             part_of_use(use, part), pod_hours});
        pod_hours = stake->portion.known ? pod_hours : 0;
        history->unproven_hours += name.is_unproven ? hours * cards_of(stake->portion) : 0;
        if (stake->portion.known && stake->node.len &&
            !snapshot_node(work->naming.snapshot, stake->node))
            node_set_add(history, &history->absent_nodes, stake->node);
        history->has_kai_reservations |= str_matches_any(pod->namespace, PATTERNS(KAI_NAMESPACES));
    }
}

static void book_pod(struct work *work, const struct past_subject *pod)
{
    const struct window *window = work->window;
    struct step_set changes = {0};
    subject_add_changes(window, pod, &changes);
    subject_add_changes(window, window_find(window, OF_NAMESPACE, STR(""), pod->namespace),
                        &changes);
    FOR_EACH_TRACE (trace, pod) {
        if (trace->node.len)
            subject_add_changes(window, window_find(window, OF_NODE, STR(""), trace->node),
                                &changes);
        if (trace->metric->fact == FACT_CLAIM || trace->metric->fact == FACT_GRANT)
            subject_add_changes(window, window_find(window, OF_CARD, STR(""), trace->item),
                                &changes);
    }
    for (size_t step = window->first_step, end; step < window->end_step; step = end) {
        end = window_next_change(window, &changes, step);
        book_steps(work, pod, step, end);
        arena_reset(work->naming.arena);
    }
}

static int compare_pods(const void *a, const void *b)
{
    const struct past_subject *first = *(const struct past_subject *const *)a;
    const struct past_subject *second = *(const struct past_subject *const *)b;
    int order = str_compare(first->namespace, second->namespace);
    return order ? order : str_compare(first->name, second->name);
}

static void book_coverage(struct history *history, const struct window *window,
                          struct coverage *coverage)
{
    struct step_set covered = window_covered(window, NULL);
    struct step_set with_requests = window_covered(window, KUBE_STATE_METRICS);
    size_t minutes = (size_t)(window->step_seconds / MINUTE_SECONDS);
    coverage->minutes += minutes * (window->end_step - window->first_step);
    coverage->covered += minutes * window_count_steps(window, &covered);
    coverage->with_requests += minutes * window_count_steps(window, &with_requests);
    for (size_t step = window->first_step; step < window->end_step; step++)
        if (has_step(covered.words, step))
            history_cover(history, (struct period){window_time_of(window, step),
                                                   window_time_of(window, step + 1)});
}

static void book_sources(struct history *history, const struct window *window)
{
    for (size_t kind = 0; kind < SUBJECT_KIND_COUNT; kind++) {
        MAP_FOR_EACH (const struct past_subject, subject, &window->subjects[kind]) {
            FOR_EACH_TRACE (trace, subject)
                history_add_source(history, trace->metric->source);
        }
    }
}

void book_window(const struct booking *booking, const struct window *window,
                 const struct gpu_resources *resources, struct coverage *coverage)
{
    struct arena arena = {0}, scratch = {0};
    struct work work = {
        booking,
        window,
        eras_open(window, booking->cluster, resources),
        {&scratch, window, booking->cluster->common.snapshot, booking->grouping},
    };
    /* In a fixed order, since that of a sum shows in its last digit. */
    VEC(const struct past_subject *) pods = {0};
    MAP_FOR_EACH (const struct past_subject, pod, &window->subjects[OF_POD])
        if (shows_namespace(booking->filter, pod->namespace))
            VEC_PUSH(&arena, &pods, pod);
    VEC_SORT(&pods, compare_pods);
    FOR_EACH (const struct past_subject *const, pod, pods)
        book_pod(&work, *pod);
    history_find_peaks(booking->history);

    book_coverage(booking->history, window, coverage);
    book_sources(booking->history, window);
    booking->history->has_claims |= window_has_fact(window, OF_CARD, FACT_CLAIM);
    eras_free(&work.eras);
    arena_free(&scratch);
    arena_free(&arena);
}

static struct past_use steady_use(struct amount busy_percent, double hours)
{
    if (!busy_percent.known)
        return (struct past_use){0};
    return (struct past_use){hours, busy_percent.value < IDLE_BELOW_PERCENT ? hours : 0, hours,
                             hours * (double)busy_percent.value};
}

static void book_holding(const struct booking *booking, struct arena *arena,
                         const struct gpu_node *node, const struct holding *holding, int64_t now)
{
    const struct pod *pod = holding->share->pod;
    struct period period = booking->history->period;
    int64_t start = now - (node->now - pod->meta.created_at);
    struct period time = {MAX(period.from, start) / MINUTE_SECONDS * MINUTE_SECONDS,
                          period.to / MINUTE_SECONDS * MINUTE_SECONDS};
    struct stake stake = {share_counted_portion(node, holding->gpu, holding->share),
                          holding_model(node, holding->gpu, pod), .scheme = node->scheme};
    if (time.from >= time.to || !stake.portion.value || !filter_shows_pod(booking->filter, pod) ||
        !filter_shows_model(booking->filter, stake.model))
        return;
    struct naming naming = {arena, &(struct window){.word_count = 0}, node->snapshot,
                            booking->grouping};
    struct past_subject subject = {pod->meta.namespace, .name = pod->meta.name};
    double hours = (double)(time.to - time.from) / HOUR_SECONDS * cards_of(stake.portion);
    history_add(booking->history,
                &(struct spell){node->context, row_name_of(&naming, &subject, 0, &stake).text, time,
                                &stake,
                                .use = steady_use(share_use(holding->share)->busy_percent, hours)});
}

void book_present(const struct booking *booking, int64_t now)
{
    struct history *history = booking->history;
    struct arena arena = {0};
    FOR_EACH (const struct gpu_node, node, booking->cluster->common.ledger->nodes) {
        holding_list holdings = gpu_node_holdings(&arena, node);
        FOR_EACH (const struct holding, holding, holdings)
            book_holding(booking, &arena, node, holding, now);
    }
    arena_free(&arena);
    history_cover(history, history->period);
    history_add_source(history, "demo");
    history_add_coverage(history, (struct coverage){1, 1, 1}, MINUTE_SECONDS);
    history->has_claims = true;
}
