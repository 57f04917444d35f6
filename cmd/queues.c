#include "question/queues.h"
#include "cli/run.h"
#include "render/prometheus.h"
#include "report/queues.h"

static queue_list shown(const struct run *run)
{
    return *(const queue_list *)run->options.own;
}

static void ask(struct run *run)
{
    *(queue_list *)run->options.own = ask_queues(&run->answer);
}

static struct doc *document(struct run *run)
{
    return document_queues(run->answer.arena, &run->answer.view, shown(run));
}

static void metrics(struct run *run)
{
    prometheus_queues(&run->output, &run->answer.view, shown(run));
}

static void add_notes(struct answer *answer, queue_list queues)
{
    str_list stopped = {0};
    FOR_EACH (struct queue *const, queue, queues)
        if ((*queue)->is_stopped)
            VEC_PUSH(answer->arena, &stopped, (*queue)->name);
    if (stopped.len)
        answer_note(answer, "stopped, and taking no jobs: %s",
                    format_some(answer->arena, stopped).ptr);
    if (queues.len == 0)
        answer_note(answer, "no queue or quota of GPUs is in sight");
}

static struct table table(struct run *run)
{
    bool is_drawn = run->look.width && !run->order.column && run->options.output != OUTPUT_CSV;
    add_notes(&run->answer, shown(run));
    return queues_table(run->answer.arena, &run->answer.view, shown(run),
                        is_drawn ? QUEUES_AS_TREE : QUEUES_FLAT);
}

const struct command_spec command_queues = {
    .name = "queues",
    .arguments = "",
    .summary = "Show each queue's or quota's standing in GPUs.",
    .examples =
        PATTERNS("queues", "who has how much left", "queues -n ml", "those that one team can use"),
    .flag_groups = READS_A_CLUSTER | FLAGS_OUTPUT | FLAGS_TABLE | FLAGS_NAMESPACE | FLAGS_WATCH,
    .columns = &queue_columns,
    .own_size = sizeof(queue_list),
    .tab = PAGE_QUEUES,
    .needs = all_queues_needs,
    .ask = ask,
    .document = document,
    .metrics = metrics,
    .table = table,
};
