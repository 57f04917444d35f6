/* The why command. */
#include "advice/growth.h"
#include "base/version.h"
#include "cli/placement.h"
#include "render/placement_text.h"

/* As typed. The name is empty for all that wait. */
struct pod_name {
    struct str namespace, name;
};

static pod_list pods_named(struct arena *arena, const struct snapshot *snapshot, struct str name)
{
    pod_list named = {0};
    object_list pods = snapshot_sorted(arena, snapshot, KIND_POD);
    for (size_t i = 0; i < pods.len; i++)
        if (str_equal(pods.items[i]->name, name))
            VEC_PUSH(arena, &named, (const struct pod *)pods.items[i]);
    return named;
}

static const struct pod *pod_in(pod_list pods, struct str namespace)
{
    for (size_t i = 0; i < pods.len; i++)
        if (str_equal(pods.items[i]->meta.namespace, namespace))
            return pods.items[i];
    return NULL;
}

static void refuse_ambiguous(struct inspection *inspection, pod_list named)
{
    str_list keys = {0};
    for (size_t i = 0; i < named.len; i++)
        VEC_PUSH(inspection->arena, &keys, named.items[i]->meta.key);
    err_record(&inspection->failure, ERR_USAGE, "%zu pods are called \"%.*s\"", named.len,
               STR_ARG(named.items[0]->meta.name));
    err_advise(&inspection->failure, "name one of %s", format_some(inspection->arena, keys).ptr);
}

/* NULL if this cluster has none, or with a failure if it has several. */
static const struct pod *look_up(struct inspection *inspection, const struct snapshot *snapshot)
{
    const struct pod_name *wanted = inspection->question;
    pod_list named = pods_named(inspection->arena, snapshot, wanted->name);
    if (wanted->namespace.len)
        return pod_in(named, wanted->namespace);

    const struct pod *pod = pod_in(named, inspection->filter.namespace);
    if (!pod)
        pod = pod_in(named, str_or(snapshot->home_namespace, STR("default")));
    if (!pod && named.len > 1)
        refuse_ambiguous(inspection, named);
    return !pod && named.len == 1 ? named.items[0] : pod;
}

/* A controller's pods have its name, and then an ending that nobody remembers. */
static void advise_on_missing(struct inspection *inspection)
{
    const struct pod_name *wanted = inspection->question;
    str_list similar = {0};
    FOR_EACH (const struct waiting_pod, waiting, inspection->ledger.waiting)
        if (str_starts_with(waiting->pod->meta.name, wanted->name))
            VEC_PUSH(inspection->arena, &similar, waiting->pod->meta.key);
    if (str_is(wanted->namespace, "pod") || str_is(wanted->namespace, "pods"))
        err_advise(&inspection->failure, "what comes before a / is a namespace; try 'why %.*s'",
                   STR_ARG(wanted->name));
    else if (similar.len)
        err_advise(&inspection->failure, "did you mean %s?",
                   format_some(inspection->arena, similar).ptr);
    else
        err_advise(&inspection->failure,
                   "'" INVOCATION " why' lists those that wait\n"
                   "if it was never created, 'fit -f MANIFEST' checks its quota");
}

static explanation_list explain_named(struct inspection *inspection, placer_list placers)
{
    explanation_list explanations = {0};
    bool sees_all = true;
    for (size_t i = 0; i < placers.len; i++) {
        const struct snapshot *snapshot = placers.items[i]->snapshot;
        const struct pod *pod = look_up(inspection, snapshot);
        sees_all &= snapshot_list(snapshot, POD_LIST).state == LIST_READ;
        if (pod)
            VEC_PUSH(inspection->arena, &explanations, explain(placers.items[i], pod));
    }
    if (explanations.len || inspection->failure.kind)
        return explanations;
    err_record(&inspection->failure, ERR_ABSENT,
               "pod \"%.*s\" not found among those that wait or run on a GPU node%s",
               STR_ARG(inspection->options->arguments.items[0]),
               sees_all ? "" : ", though not all could be read");
    advise_on_missing(inspection);
    return explanations;
}

static explanation_list explain_waiting(struct inspection *inspection, placer_list placers)
{
    explanation_list explanations = {0};
    for (size_t i = 0; i < placers.len; i++) {
        const struct map *pods = &placers.items[i]->snapshot->objects[KIND_POD];
        FOR_EACH (const struct waiting_pod, waiting, inspection->ledger.waiting)
            if (map_get(pods, waiting->pod->meta.key) == waiting->pod)
                VEC_PUSH(inspection->arena, &explanations, explain(placers.items[i], waiting->pod));
    }
    if (explanations.len == 0)
        inspection_note(inspection, "no pod %sis waiting for a GPU",
                        filter_narrows_pods(&inspection->filter) ? "that matches the filters "
                        : inspection->ledger.more_may_wait       ? "in sight "
                                                                 : "");
    return explanations;
}

/* Each placer holds the diagnoses that it has made, each once. */
static void add_growth(const struct inspection *inspection, placer_list placers)
{
    FOR_EACH (struct placer *const, placer, placers) {
        struct group_survey survey =
            node_groups_survey(inspection->arena, source_capi_settings(inspection->source),
                               (*placer)->snapshot, &(*placer)->ledger);
        size_t cursor = 0;
        for (struct diagnosis *diagnosis; (diagnosis = map_next(&(*placer)->diagnoses, &cursor));)
            growth_explain(&survey, diagnosis);
    }
}

static void put_explanations(struct inspection *inspection, explanation_list explanations)
{
    struct arena *arena = inspection->arena;
    make_room(arena, explanations);
    if (inspection_wants_document(inspection)) {
        inspection_put_document(inspection,
                                document_explanations(arena, &inspection->ledger, explanations));
        return;
    }
    struct table table = explanations_table(arena, &inspection->ledger, explanations);
    if (inspection->options->output == OUTPUT_CSV || inspection->look.hides_headers) {
        inspection_put_table(inspection, table);
        return;
    }
    table_sort(arena, &table, inspection->order);
    render_explanations(&inspection->output, &table, &inspection->look);
}

static void answer(struct inspection *inspection)
{
    const struct pod_name *wanted = inspection->question;
    placer_list placers = placers_open(inspection);
    explanation_list explanations = wanted->name.len ? explain_named(inspection, placers)
                                                     : explain_waiting(inspection, placers);
    add_growth(inspection, placers);
    if (!inspection->failure.kind)
        put_explanations(inspection, explanations);
    placers_close(placers);
}

static bool read_question(const struct options *options, struct pod_name *wanted, struct err *err)
{
    if (options->arguments.len == 0)
        return true;
    struct str typed = options->arguments.items[0];
    if (!str_cut(typed, '/', &wanted->namespace, &wanted->name))
        *wanted = (struct pod_name){.name = typed};
    if (wanted->name.len == 0 || str_has_any_of(wanted->name, "/"))
        return err_set(err, ERR_USAGE, "\"%.*s\" is not POD or NAMESPACE/POD", STR_ARG(typed));
    if (options->selector.len)
        return err_set(err, ERR_USAGE, "give a pod's name or -l, not both");
    return true;
}

static enum exit_status run(struct arena *arena, const struct options *options)
{
    struct pod_name wanted = {0};
    struct err err;
    if (!read_question(options, &wanted, &err))
        return fail_with(&err);

    /* It is where a user who may not list all pods has to look. */
    struct options scoped = *options;
    scoped.source.connection.namespace =
        str_or(wanted.namespace, options->source.connection.namespace);
    return inspect(arena, &scoped,
                   &(struct inquiry){.question = &wanted, .widen = placer_widen, .answer = answer});
}

const struct command_spec command_why = {
    .name = "why",
    .arguments = "[[NAMESPACE/]POD]",
    .summary = "Say why a pod waits, and what would make room.",
    .examples = PATTERNS("why", "every pod that waits for a GPU", "why vision/train-0",
                         "one pod, node by node"),
    /* It looks at every node, as the scheduler does. */
    .flag_groups = (PRINTS_A_VIEW & ~(FLAGS_NODE_FILTER | FLAGS_CARD_FILTER)) | FLAGS_GROUPS,
    .lacked_formats = FORMAT_BIT(OUTPUT_PROMETHEUS),
    .most_arguments = 1,
    .candidates = CANDIDATES_WAITING_PODS,
    .columns = &explanation_columns,
    .lists_pods = true,
    .run = run,
};
