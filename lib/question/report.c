#include "question/report.h"

#include "account/evidence.h"
#include "question/card_doubts.h"
#include "question/nearest.h"
#include "scheme/notices.h"

/* "No GPUs" would say too much if a list that marks nodes could not be read. */
static const char *caveat(struct arena *arena, const struct cluster *cluster)
{
    const struct api_resource *list = missing_discovery(&cluster->common);
    return list ? str_format(arena, ", unless in %s, which could not be listed", list->resource).ptr
                : "";
}

static bool is_accounted(cluster_list clusters, struct str name)
{
    FOR_EACH (const struct cluster *const, cluster, clusters)
        FOR_EACH (const struct gpu_node, node, (*cluster)->common.ledger->nodes)
            if (str_equal(node->name, name))
                return true;
    return false;
}

/* Returns false if the node is known not to exist. */
static bool note_why_absent(struct answer *answer, struct str name)
{
    bool may_exist = false;
    FOR_EACH (const struct cluster *const, cluster, answer->clusters) {
        const struct snapshot *snapshot = (*cluster)->common.snapshot;
        enum list_state nodes = snapshot_list(snapshot, NODE_LIST).state;
        may_exist |= snapshot->failure.len || (nodes != LIST_READ && nodes != LIST_UNREAD);
        if (snapshot_node(snapshot, name)) {
            answer_note(answer, "node %.*s has no GPUs%s", STR_ARG(name),
                        caveat(answer->arena, *cluster));
            return true;
        }
    }
    if (may_exist)
        answer_note(answer, "no GPU pod is in sight on node %.*s", STR_ARG(name));
    return may_exist;
}

static void check_names(struct answer *answer)
{
    struct arena *arena = answer->arena;
    str_list missing = {0};
    FOR_EACH (const struct str, name, answer->options->filter.node_names)
        if (!is_accounted(answer->clusters, *name) && !note_why_absent(answer, *name))
            str_list_add(arena, &missing, "\"%.*s\"", STR_ARG(*name));
    if (missing.len == 0)
        return;
    err_record(&answer->failure, ERR_ABSENT, "node%s %s not found", missing.len > 1 ? "s" : "",
               str_join(arena, missing, ", ").ptr);
    err_advise(&answer->failure, "%s",
               str_has_any_of(missing.items[0], "/")
                   ? "only nodes can be named here; the command 'why' takes a pod or a job"
                   : "the command 'nodes' lists the GPU nodes, and --help the commands");
}

static void note_candidates(struct answer *answer)
{
    struct str_set seen = {0};
    str_list names = {0};
    FOR_EACH (const struct cluster *const, cluster, answer->clusters) {
        const struct scheme_handle *common = &(*cluster)->common;
        MAP_FOR_EACH (const struct node, node, &common->snapshot->objects[KIND_NODE]) {
            str_list candidates = evidence_candidates(answer->arena, common->vendors, node);
            FOR_EACH (const struct str, name, candidates)
                if (str_set_add(&seen, *name).len)
                    VEC_PUSH(answer->arena, &names, *name);
        }
    }
    str_set_free(&seen);
    VEC_SORT(&names, str_compare_items);
    if (names.len)
        answer_note(answer, "its nodes offer %s; --resource NAME counts such a resource as GPUs",
                    format_some(answer->arena, names).ptr);
}

static void note_if_no_gpus(struct answer *answer)
{
    size_t node_count = 0;
    const char *unless = "";
    FOR_EACH (const struct cluster *const, cluster, answer->clusters) {
        const struct snapshot *snapshot = (*cluster)->common.snapshot;
        if (snapshot_list(snapshot, NODE_LIST).state != LIST_READ ||
            (*cluster)->common.ledger->nodes.len)
            return;
        node_count += snapshot->objects[KIND_NODE].len;
        unless = unless[0] ? unless : caveat(answer->arena, *cluster);
    }
    answer_note(answer, "no GPUs found: the cluster has %s, and no GPU nodes%s",
                format_count(answer->arena, node_count, "node").ptr, unless);
    note_candidates(answer);
}

static void note_filtered(struct answer *answer)
{
    size_t before = 0, note_count = answer->notes.len;
    FOR_EACH (const struct cluster *const, cluster, answer->clusters)
        before += (*cluster)->common.ledger->nodes.len;
    note_card_doubts(answer);
    note_nearest(answer);
    if (before && answer->view.nodes.len == 0 && answer->notes.len == note_count)
        answer_note(answer, "none of the %s matches the filters",
                    format_count(answer->arena, before, "GPU node").ptr);
}

/* The live view goes on with what was counted, so the view says it too. */
static bool check_card_count(struct answer *answer)
{
    size_t count = 0;
    FOR_EACH (const struct cluster *const, cluster, answer->clusters)
        count += (*cluster)->common.ledger->card_count;
    if (count <= LEDGER_MAX_CARDS)
        return true;
    struct str excess =
        str_format(answer->arena, "the nodes have more than %zu cards in all", LEDGER_MAX_CARDS);
    answer->view.is_partial = true;
    VEC_PUSH(answer->arena, &answer->view.notices,
             (struct notice){NOTICE_PARTIAL, .message = excess});
    err_record(&answer->failure, ERR_LIMIT, "%s", excess.ptr);
    return err_hint(&answer->failure, "name the nodes that you want to see");
}

/* People copy a UUID with its "GPU-" or without. */
static bool begins_uuid(struct str start, struct str uuid)
{
    struct str rest = {0};
    str_cut(uuid, '-', NULL, &rest);
    return str_equal_ignoring_case(start, str_slice(uuid, 0, start.len)) ||
           str_equal_ignoring_case(start, str_slice(rest, 0, start.len));
}

/* Sorted, and only the one if that is all of it. */
static str_list uuids_beginning(struct arena *arena, cluster_list clusters, struct str start)
{
    str_list uuids = {0}, exact = {0};
    FOR_EACH (const struct cluster *const, cluster, clusters)
        FOR_EACH (const struct gpu_node, node, (*cluster)->common.ledger->nodes)
            FOR_EACH (const struct gpu, gpu, node->gpus)
                if (begins_uuid(start, gpu->uuid))
                    VEC_PUSH(arena, &uuids, gpu->uuid);
    VEC_SORT(&uuids, str_compare_items);
    VEC_KEEP(struct str, uuid, &uuids, uuid == uuids.items || !str_equal(*uuid, uuid[-1]));
    FOR_EACH (const struct str, uuid, uuids)
        if (uuid->len == start.len || str_ends_with(*uuid, start))
            VEC_PUSH(arena, &exact, *uuid);
    return exact.len == 1 ? exact : uuids;
}

static void complete_uuid(struct answer *answer)
{
    struct str start = answer->options->filter.uuid;
    str_list uuids = uuids_beginning(answer->arena, answer->clusters, start);
    if (uuids.len > 1) {
        err_record(&answer->failure, ERR_USAGE, "the UUIDs of %zu cards start with \"%.*s\"",
                   uuids.len, STR_ARG(start));
        err_advise(&answer->failure, "they are %s", format_some(answer->arena, uuids).ptr);
    } else if (uuids.len) {
        struct question_options *options = ARENA_NEW(answer->arena, struct question_options);
        *options = *answer->options;
        options->filter.uuid = uuids.items[0];
        answer->options = options;
    }
}

struct answer ask_report(struct arena *arena, cluster_list clusters,
                         const struct question_options *options)
{
    struct answer answer = {arena, clusters, .options = options};
    if (options->filter.uuid.len)
        complete_uuid(&answer);
    answer.view = filter_view(arena, &answer.options->filter, clusters);
    answer.view.names_contexts = options->names_contexts || clusters.len > 1;
    if (!check_card_count(&answer))
        return answer;
    if (options->filter.node_names.len)
        check_names(&answer);
    else
        note_if_no_gpus(&answer);
    note_filtered(&answer);
    return answer;
}
