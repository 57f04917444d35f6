#include "question/queues.h"

void all_queues_needs(struct arena *arena, struct read_set *read_set)
{
    read_set->judged.are_jobs = true;
    read_set->wants_details = true;
    queues_needs(arena, read_set);
}

static void add_shown(struct answer *answer, const struct queues *queues, queue_list *shown)
{
    struct str namespace = answer->options->filter.namespace;
    struct map chosen = {0};
    FOR_EACH (struct queue *const, each, queues->all)
        if (namespace.len == 0 || queue_serves(*each, namespace))
            for (struct queue *const *queue = each; *queue; queue = &(*queue)->parent)
                map_put(&chosen, pointer_key(queue), *queue);
    FOR_EACH (struct queue *const, queue, queues->all)
        if (map_get(&chosen, pointer_key(queue)))
            VEC_PUSH(answer->arena, shown, *queue);
    map_free(&chosen);
}

queue_list ask_queues(struct answer *answer)
{
    queue_list shown = {0};
    FOR_EACH (const struct cluster *const, cluster, answer->clusters) {
        const struct queues *queues = answer_queues(answer, *cluster);
        answer->view.is_partial |= queues->is_partial;
        add_shown(answer, queues, &shown);
    }
    return shown;
}
