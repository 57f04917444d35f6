#include "tui/subject.h"

#include <inttypes.h>

struct subject subject_of_row(const struct row *row)
{
    if (row->remark)
        return row->remark->subject;
    struct subject subject = {.context = row->context};
    if (row->node)
        subject.node = row->node->name;
    if (row->gpu)
        subject.gpu = amount_of(row->gpu->index);
    if (row->subtotal)
        subject.namespace = row->subtotal->name;
    if (row->pod) {
        subject.namespace = row->pod->meta.namespace;
        subject.pod = row->pod->meta.name;
    }
    return subject;
}

struct subject subject_copy(struct arena *arena, const struct subject *subject)
{
    return (struct subject){
        .context = str_copy(arena, subject->context),
        .node = str_copy(arena, subject->node),
        .gpu = subject->gpu,
        .namespace = str_copy(arena, subject->namespace),
        .pod = str_copy(arena, subject->pod),
        .topic = str_copy(arena, subject->topic),
    };
}

static int64_t rank_in_node(const struct subject *subject)
{
    if (subject->gpu.known)
        return subject->gpu.value;
    return subject->pod.len ? LEDGER_MAX_GPUS : -1;
}

int subject_compare(const struct subject *a, const struct subject *b)
{
    int order = str_compare(a->context, b->context);
    order = order ? order : str_compare(a->node, b->node);
    order = order ? order : COMPARE(rank_in_node(a), rank_in_node(b));
    order = order ? order : str_compare(a->namespace, b->namespace);
    order = order ? order : str_compare(a->pod, b->pod);
    return order ? order : str_compare(a->topic, b->topic);
}

struct str subject_place(struct arena *arena, const struct subject *subject)
{
    if (!subject->gpu.known)
        return subject->node;
    return str_format(arena, "%.*s:%" PRId64, STR_ARG(subject->node), subject->gpu.value);
}

struct str subject_pod(struct arena *arena, const struct subject *subject)
{
    return subject->pod.len ? pod_key(arena, subject->namespace, subject->pod) : STR("");
}
