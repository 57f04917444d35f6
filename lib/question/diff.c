#include "question/diff.h"

#include "diff/nodes.h"
#include "diff/pairing.h"
#include "diff/pods.h"
#include "model/gaps.h"

#define ANYWAY "if they are one cluster, add --same-cluster"

static struct str context_of(const struct cluster *cluster)
{
    return cluster->common.snapshot->context;
}

static str_list contexts_of(struct arena *arena, cluster_list clusters)
{
    str_list names = {0};
    FOR_EACH (const struct cluster *const, cluster, clusters)
        if (context_of(*cluster).len)
            VEC_PUSH(arena, &names, context_of(*cluster));
    return names;
}

static const char *described(struct arena *arena, cluster_list clusters)
{
    str_list names = contexts_of(arena, clusters);
    if (names.len == 0)
        return "no context";
    return str_format(arena, "context%s %s", names.len > 1 ? "s" : "",
                      format_some(arena, names).ptr)
        .ptr;
}

static bool refuse_contexts(struct answer *answer, const struct diff_question *question)
{
    struct arena *arena = answer->arena;
    struct err *err = &answer->failure;
    str_list saved = contexts_of(arena, question->old);
    err_record(err, ERR_CONFIG,
               "these are different clusters: OLD is of %s, %s of %s, and they share no node",
               described(arena, question->old), question->is_live ? "the live cluster" : "NEW",
               described(arena, answer->clusters));
    if (question->is_live && saved.len)
        return err_hint(err, "to compare OLD with its own cluster, add --context%s %s",
                        saved.len > 1 ? "s" : "", str_join(arena, saved, ",").ptr);
    return question->old.len == 1 && answer->clusters.len == 1 && err_hint(err, ANYWAY);
}

static bool refuse_pair(struct answer *answer, const struct cluster_pair *pair)
{
    if (pair->kinship == KINSHIP_OLDER_NODES)
        err_record(&answer->failure, ERR_CONFIG,
                   "these are different clusters, though both are of context %.*s: they share no "
                   "node, and the later one has nodes that are older than the earlier snapshot",
                   STR_ARG(context_of(pair->new)));
    else
        err_record(&answer->failure, ERR_CONFIG,
                   "these seem to be different clusters: they share no node and no pod");
    return err_hint(&answer->failure, ANYWAY);
}

static bool check_pairs(struct answer *answer, const struct diff_question *question,
                        cluster_pairs pairs)
{
    bool has_pair = false;
    FOR_EACH (const struct cluster_pair, pair, pairs) {
        has_pair |= pair->old && pair->new;
        if (question->is_same_cluster || pair->kinship < KINSHIP_OTHER_CONTEXT)
            continue;
        return pair->kinship == KINSHIP_OTHER_CONTEXT ? refuse_contexts(answer, question)
                                                      : refuse_pair(answer, pair);
    }
    return has_pair || refuse_contexts(answer, question);
}

static bool check_card_count(struct answer *answer, cluster_list old)
{
    size_t count = 0;
    FOR_EACH (const struct cluster *const, cluster, old)
        count += (*cluster)->common.ledger->card_count;
    return count <= LEDGER_MAX_CARDS ||
           err_set(&answer->failure, ERR_LIMIT, "the nodes of OLD have more than %zu cards in all",
                   LEDGER_MAX_CARDS);
}

static void warn(struct answer *answer, struct str context, struct str message)
{
    VEC_PUSH(answer->arena, &answer->view.notices,
             (struct notice){NOTICE_UNREAD, context, .message = message});
}

/* What is wrong in a cluster is for check to say, unless it has changed. */
static void pass_on_warnings(struct answer *answer, const struct side *side)
{
    answer->view.is_partial |= side->own->is_partial;
    FOR_EACH (const struct notice, notice, side->own->notices) {
        if (!notice_qualifies_all(notice) && notice->code != NOTICE_UNREADABLE_OBJECT &&
            notice->code != NOTICE_UNREADABLE_ANNOTATION)
            continue;
        struct notice *copy = VEC_PUSH(answer->arena, &answer->view.notices, *notice);
        copy->message =
            str_format(answer->arena, "in %s, %.*s", side->name, STR_ARG(notice->message));
    }
}

static struct amount time_of(const struct snapshot *snapshot, bool is_live)
{
    return is_live || snapshot->format_version ? amount_of(snapshot->now) : AMOUNT_UNKNOWN;
}

static void take_times(struct answer *answer, const struct diff_question *question,
                       const struct sides *sides, struct diff *diff)
{
    struct amount from = time_of(sides->old.snapshot, false);
    struct amount to = time_of(sides->new.snapshot, question->is_live);
    diff->from = amount_min(amount_or(diff->from, from), from);
    diff->to = amount_max(amount_or(diff->to, to), to);
    if (amount_exceeds(from, to))
        warn(answer, sides->new.snapshot->context,
             str_format(answer->arena, "OLD is %s newer than NEW, so the changes run backwards",
                        format_age(answer->arena, from.value - to.value).ptr));
}

static void note_kinship(struct answer *answer, const struct cluster_pair *pair)
{
    struct str old = context_of(pair->old), new = context_of(pair->new);
    if (pair->kinship == KINSHIP_REPLACED)
        warn(answer, new,
             STR("every node has been replaced, or the context now names another cluster"));
    else if (pair->kinship == KINSHIP_SHOWN && old.len && new.len && !str_equal(old, new))
        answer_note(answer,
                    "contexts %.*s and %.*s share a node, so they are taken for one cluster",
                    STR_ARG(old), STR_ARG(new));
}

/* A pod that waits is on no node, of no scheme and on no model. */
static bool shows(const struct filter *filter, const struct sighting *sighting)
{
    const struct gpu_node *node = sighting->node;
    if (sighting->pod ? !filter_shows_pod(filter, sighting->pod) : !node)
        return false;
    if (!node)
        return !filter_narrows_nodes(filter);
    return filter_shows_node(filter, node) &&
           (filter_shows_model(filter, sighting->model) || !sighting->model.len);
}

static void take_results(struct answer *answer, struct sides *sides, struct str context,
                         struct diff *diff)
{
    const struct filter *filter = &answer->options->filter;
    FOR_EACH (struct change *const, change, sides->changes)
        if (shows(filter, &(*change)->before) || shows(filter, &(*change)->after))
            (*VEC_PUSH(answer->arena, &diff->changes, *change))->context = context;
    supply_list supplies = diff_supply(sides, filter);
    FOR_EACH (const struct supply, supply, supplies)
        VEC_PUSH(answer->arena, &diff->supplies, *supply)->context = context;
    VEC_SORT(&sides->gaps, str_compare_items);
    FOR_EACH (const struct str, gap, sides->gaps)
        VEC_PUSH(
            answer->arena, &diff->not_checked,
            gap_in_context(answer->arena, answer->view.names_contexts ? context : STR(""), *gap));
    VEC_PUSH(answer->arena, &diff->clusters, (struct compared){context, sides->gaps.len});
}

static void compare_pair(struct answer *answer, const struct diff_question *question,
                         const struct cluster_pair *pair, struct diff *diff)
{
    struct sides sides;
    sides_open(&sides, answer->arena, pair->old, pair->new);
    pass_on_warnings(answer, &sides.old);
    pass_on_warnings(answer, &sides.new);
    take_times(answer, question, &sides, diff);
    note_kinship(answer, pair);
    diff_nodes(&sides);
    diff_pods(&sides);
    take_results(answer, &sides, str_or(context_of(pair->new), context_of(pair->old)), diff);
    sides_close(&sides);
}

static void pass_over(struct answer *answer, const struct cluster_pair *pair, struct diff *diff)
{
    const struct cluster *alone = pair->old ? pair->old : pair->new;
    str_list_add(answer->arena, &diff->not_checked, "%s, which only %s has",
                 context_of(alone).len ? described(answer->arena, (cluster_list){&alone, 1})
                                       : "a cluster with no context",
                 pair->old ? "OLD" : "NEW");
}

static int compare_supplies(const void *a, const void *b)
{
    const struct supply *first = a, *second = b;
    int order = str_compare(first->context, second->context);
    return order ? order : str_compare(first->model, second->model);
}

struct diff ask_diff(struct answer *answer, const struct diff_question *question)
{
    struct diff diff = {0};
    cluster_pairs pairs = clusters_pair(answer->arena, question->old, answer->clusters);
    if (!check_card_count(answer, question->old) || !check_pairs(answer, question, pairs))
        return diff;

    /* The report's notes on what it lacks hold only if the old side has nothing to show either. */
    str_list report_notes = answer->notes;
    answer->notes = (str_list){0};
    answer->view.notices.len = 0;
    answer->view.is_partial = false;
    FOR_EACH (const struct cluster_pair, pair, pairs) {
        if (pair->old && pair->new)
            compare_pair(answer, question, pair, &diff);
        else
            pass_over(answer, pair, &diff);
    }
    if (diff.supplies.len == 0)
        gaps_add(answer->arena, &answer->notes, report_notes);
    changes_sort(diff.changes);
    VEC_SORT(&diff.supplies, compare_supplies);
    return diff;
}
