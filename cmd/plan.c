#include "render/plan.h"
#include "cli/request.h"
#include "codec/url.h"
#include "question/jobs.h"
#include "question/named.h"
#include "question/plan_room.h"
#include "question/plan_waiting.h"

struct own {
    struct request_options request;
    struct job_name wanted;
    str_list next;        /* each may be a list with commas */
    struct str max_moves; /* as typed */
    int64_t most_moves;
    struct move_plan plan;
};

/* Those that led to this cluster as this user, and hold no secret. */
static str_list kubectl_flags(const struct run *run)
{
    const struct connection_flags *given = &run->options.source.connection;
    const struct pair flags[] = {
        {STR("kubeconfig"), given->kubeconfig},
        {STR("cluster"), given->cluster_name},
        {STR("server"), url_without_userinfo(run->arena, given->cluster.server)},
        {STR("user"), given->user_name},
        {STR("as"), given->user.as},
    };
    str_list words = {0};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i].value.len)
            str_list_add(run->arena, &words, "--%.*s=%.*s", STR_ARG(flags[i].key),
                         STR_ARG(flags[i].value));
    FOR_EACH (const struct str, group, given->user.as_groups)
        str_list_add(run->arena, &words, "--as-group=%.*s", STR_ARG(*group));
    return words;
}

static const struct move_plan *plan_of(const struct run *run)
{
    return &((const struct own *)run->options.own)->plan;
}

static struct doc *document(struct run *run)
{
    return document_plan(run->answer.arena, &run->answer.view, plan_of(run));
}

static void metrics(struct run *run)
{
    prometheus_plan(&run->output, plan_of(run));
}

static struct table table(struct run *run)
{
    return plan_table(run->answer.arena, &run->answer.view, plan_of(run));
}

static bool text(struct run *run)
{
    if (!run->look.hides_headers)
        render_plan(&run->output, plan_of(run), run_arrange(run, table(run)), &run->look);
    return !run->look.hides_headers;
}

#define PLAN_FLAGS (READS_A_CLUSTER | FLAGS_OUTPUT | FLAGS_TABLE)
#define NODE_FILTERS (FLAGS_FILTER | FLAGS_NODE_FILTER | FLAGS_MODEL_FILTER)

#define PRINTS_A_PLAN                                                                              \
    .columns = &plan_columns, .own_size = sizeof(struct own), .document = document,                \
    .metrics = metrics, .table = table, .text = text

static const struct flag drain_flags[] = {
    {"then", 0, 0, FLAG_TEXTS, offsetof(struct own, next), "NODES",
     .help = "spare these if possible, since they are next", .candidates = CANDIDATES_NODES},
};

static void ask_drain(struct run *run)
{
    struct own *own = run->options.own;
    str_list next = str_split_each(run->arena, own->next, ',');
    own->plan = ask_plan_drain(&run->answer, run->options.arguments, next, kubectl_flags(run));
}

const struct command_spec command_plan_drain = {
    .name = "plan drain",
    .arguments = "NODE...",
    .summary = "Say whether nodes can be emptied, and where their pods would go.",
    .examples = PATTERNS("plan drain t4-2", "status 3 if it cannot", "plan drain t4-1 t4-2",
                         "together, or in turn"),
    .flag_groups = PLAN_FLAGS,
    .own_flags = {drain_flags, COUNT_OF(drain_flags)},
    .least_arguments = 1,
    .most_arguments = SIZE_MAX,
    .candidates = CANDIDATES_NODES,
    .reads_all_nodes = true,
    .needs = move_plan_needs,
    .ask = ask_drain,
    PRINTS_A_PLAN,
};

static bool prepare_room(struct run *run, struct err *err)
{
    struct own *own = run->options.own;
    if (run->options.arguments.len == 0)
        return request_prepare(run, err);
    if (request_is_given(&own->request))
        return err_set(err, ERR_USAGE,
                       "give the name of what waits, or flags for a new pod, not both");
    jobs_needs(run->arena, &run->read_set);
    return job_name_parse(run->options.arguments.items[0], &own->wanted, err);
}

static void ask_room(struct run *run)
{
    struct own *own = run->options.own;
    own->plan = own->wanted.name.len
                    ? ask_plan_room_for(&run->answer, own->wanted, kubectl_flags(run))
                    : ask_plan_room(&run->answer, &own->request.question, kubectl_flags(run));
}

const struct command_spec command_plan_room = {
    .name = "plan room",
    .arguments = "[POD | KIND/NAME]",
    .summary = "Say what has to move for a pod or a job to fit.",
    .examples = PATTERNS("plan room --gpus 4", "for a new pod", "plan room vision/train-0",
                         "for one that waits"),
    .flag_groups = PLAN_FLAGS | NODE_FILTERS | FLAGS_NAMESPACE,
    .own_flags = {request_flags, REQUEST_FLAG_COUNT},
    .most_arguments = 1,
    .candidates = CANDIDATES_WAITING,
    .prepare = prepare_room,
    .needs = move_plan_needs,
    .amend = request_amend,
    .ask = ask_room,
    PRINTS_A_PLAN,
};

static const struct flag compact_flags[] = {
    {"max-moves", 0, 0, FLAG_TEXT, offsetof(struct own, max_moves), "N",
     .help = "move no more pods than this"},
};

static bool prepare_compact(struct run *run, struct err *err)
{
    struct own *own = run->options.own;
    struct amount limit = own->max_moves.ptr ? amount_parse(own->max_moves) : amount_of(INT64_MAX);
    own->most_moves = limit.value;
    return (limit.known && limit.value >= 0) ||
           err_set(err, ERR_USAGE, "--max-moves takes a whole number from 0 up, not \"%.*s\"",
                   STR_ARG(own->max_moves));
}

static void ask_compact(struct run *run)
{
    struct own *own = run->options.own;
    own->plan = ask_plan_compact(&run->answer, own->most_moves, kubectl_flags(run));
}

const struct command_spec command_plan_compact = {
    .name = "plan compact",
    .arguments = "",
    .summary = "Say how to empty the most GPUs' worth of nodes.",
    .examples = PATTERNS("plan compact", "as many as can be", "plan compact --max-moves 10",
                         "the best ten moves"),
    .flag_groups = PLAN_FLAGS | NODE_FILTERS,
    .own_flags = {compact_flags, COUNT_OF(compact_flags)},
    .prepare = prepare_compact,
    .needs = move_plan_needs,
    .ask = ask_compact,
    PRINTS_A_PLAN,
};

const struct command_spec command_plan = {
    .name = "plan",
    .arguments = "drain|room|compact",
    .summary = "Say what to move to empty nodes, or make room.",
    .examples = PATTERNS("plan drain t4-2", "empty a node", "plan room --gpus 4",
                         "let such a pod in", "plan compact", "free whole nodes"),
    .flag_groups = FLAGS_GENERAL,
    .columns = &plan_columns,
    .has_subcommands = true,
};
