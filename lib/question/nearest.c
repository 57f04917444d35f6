#include "question/nearest.h"

#include "base/str_set.h"
#include "question/models.h"
#include "text/spelling.h"

typedef VEC(pair_list) label_sets;

static label_sets labels_of_nodes(const struct answer *answer)
{
    label_sets sets = {0};
    FOR_EACH (const struct cluster *const, cluster, answer->clusters)
        FOR_EACH (const struct gpu_node, node, (*cluster)->common.ledger->nodes)
            if (node->node)
                VEC_PUSH(answer->arena, &sets, node->node->meta.labels);
    return sets;
}

static label_sets labels_of_pods(const struct answer *answer)
{
    struct arena *arena = answer->arena;
    label_sets sets = {0};
    FOR_EACH (const struct cluster *const, cluster, answer->clusters) {
        const struct ledger *ledger = (*cluster)->common.ledger;
        FOR_EACH (const struct waiting_pod, waiting, ledger->waiting)
            VEC_PUSH(arena, &sets, waiting->pod->meta.labels);
        FOR_EACH (const struct gpu_node, node, ledger->nodes) {
            FOR_EACH (const struct share, share, node->unplaced)
                VEC_PUSH(arena, &sets, share->pod->meta.labels);
            FOR_EACH (const struct gpu, gpu, node->gpus)
                FOR_EACH (const struct share, share, gpu->shares)
                    VEC_PUSH(arena, &sets, share->pod->meta.labels);
        }
    }
    return sets;
}

static bool holds_for_any(const struct requirement *requirement, label_sets sets)
{
    FOR_EACH (const pair_list, labels, sets)
        if (requirement_holds(requirement, *labels))
            return true;
    return false;
}

/* The first that asks for a label which none has, or NULL. */
static const struct requirement *unmet(selector wanted, label_sets sets)
{
    FOR_EACH (const struct requirement, requirement, wanted)
        if ((requirement->test == SELECT_IN || requirement->test == SELECT_EXISTS) &&
            !holds_for_any(requirement, sets))
            return requirement;
    return NULL;
}

/* With its value only if one is wanted. */
static struct str label_text(struct arena *arena, const struct requirement *wanted,
                             struct pair label)
{
    return wanted->values.len
               ? str_format(arena, "%.*s=%.*s", STR_ARG(label.key), STR_ARG(label.value))
               : label.key;
}

static size_t distance_of(const struct requirement *wanted, const struct pair *label)
{
    return spelling_distance(wanted->key, label->key) +
           (wanted->values.len ? spelling_distance(wanted->values.items[0], label->value) : 0);
}

/* Empty if there are no labels at all. */
static struct str nearest_label(struct arena *arena, const struct requirement *wanted,
                                label_sets sets)
{
    struct arena scratch = {0};
    struct str_set seen = {0};
    struct str nearest = {0};
    size_t least = SIZE_MAX;
    FOR_EACH (const pair_list, labels, sets) {
        arena_reset(&scratch);
        FOR_EACH (const struct pair, label, *labels) {
            struct str text = str_set_add(&seen, label_text(&scratch, wanted, *label));
            size_t distance = text.len ? distance_of(wanted, label) : SIZE_MAX;
            if (text.len &&
                (distance < least || (distance == least && str_compare(text, nearest) < 0))) {
                nearest = text;
                least = distance;
            }
        }
    }
    nearest = str_copy(arena, nearest);
    str_set_free(&seen);
    arena_free(&scratch);
    return nearest;
}

static struct str wanted_text(struct arena *arena, const struct requirement *wanted)
{
    return label_text(arena, wanted,
                      (struct pair){wanted->key, str_join(arena, wanted->values, " or ")});
}

static void note_label(struct answer *answer, const char *noun, const struct requirement *wanted,
                       label_sets sets)
{
    struct str nearest = nearest_label(answer->arena, wanted, sets);
    if (nearest.len)
        answer_note(answer, "no GPU %s has the label %.*s; the nearest is %s", noun,
                    STR_ARG(wanted_text(answer->arena, wanted)), nearest.ptr);
}

static void note_node_labels(struct answer *answer, selector wanted)
{
    label_sets sets = labels_of_nodes(answer);
    const struct requirement *missing = unmet(wanted, sets);
    if (missing && holds_for_any(missing, labels_of_pods(answer)))
        answer_note(answer, "%.*s is a label of pods, and selects no node; give it to 'pods -l'",
                    STR_ARG(wanted_text(answer->arena, missing)));
    else if (missing)
        note_label(answer, "node", missing, sets);
}

static void note_pod_labels(struct answer *answer, selector wanted)
{
    label_sets sets = labels_of_pods(answer);
    const struct requirement *missing = unmet(wanted, sets);
    if (missing && holds_for_any(missing, labels_of_nodes(answer)))
        answer_note(answer,
                    "%.*s is a label of nodes; here -l selects pods, and --node-selector nodes",
                    STR_ARG(wanted_text(answer->arena, missing)));
    else if (missing)
        note_label(answer, "pod", missing, sets);
}

static void note_model(struct answer *answer, const struct filter *filter)
{
    struct answer unfiltered = *answer;
    unfiltered.options = &(struct question_options){0};
    model_list models = ask_supply(&unfiltered);
    str_list names = {0};
    FOR_EACH (const struct model, model, models) {
        if (filter_shows_model(filter, model->name))
            return;
        if (model->name.len)
            str_list_add_once(answer->arena, &names, model->name);
    }
    if (names.len)
        answer_note(answer, "no model has \"%.*s\" in its name; there are %s",
                    STR_ARG(filter->model), str_join(answer->arena, names, ", ").ptr);
    else if (models.len)
        answer_note(answer, "no label or annotation tells the model of any card");
}

void note_nearest(struct answer *answer)
{
    const struct filter *filter = &answer->options->filter;
    bool shows_none = answer->view.nodes.len == 0;
    if (filter->node_labels.len && shows_none)
        note_node_labels(answer, filter->node_labels);
    if (filter->model.len && shows_none)
        note_model(answer, filter);
    if (filter->pod_labels.len)
        note_pod_labels(answer, filter->pod_labels);
}
