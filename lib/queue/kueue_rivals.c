#include "queue/kueue_rivals.h"

#include "base/str_set.h"
#include "queue/kueue_queues.h"
#include "workload/needs.h"

static struct str cluster_queue_of(struct arena *scratch, const struct meta *local_queue)
{
    return doc_text_at(unstructured_body(scratch, local_queue), "spec.clusterQueue");
}

/* The LocalQueue that an object of the job names, if any. */
static struct str queue_named_by(struct arena *scratch, const struct meta *object)
{
    if (((const struct unstructured *)object)->resource == &kueue_workloads)
        return doc_text_at(unstructured_body(scratch, object), "spec.queueName");
    return pairs_get(object->labels, STR(KUEUE_QUEUE_LABEL));
}

void kueue_follow(const struct snapshot *snapshot, const struct trail *trail, struct wishes *wishes)
{
    const char *list = kueue_lists[LOCAL_QUEUES].name;
    struct arena scratch = {0};
    struct str_set shared = {0};
    wishes_add(wishes, (struct list_part){&kueue_workloads, .namespace = trail->namespace});
    FOR_EACH (const struct meta *const, object, trail->objects) {
        const struct unstructured *own =
            snapshot_object(snapshot, list, trail->namespace, queue_named_by(&scratch, *object));
        if (own)
            str_set_add(&shared, cluster_queue_of(&scratch, &own->meta));
    }
    object_list local_queues = snapshot_objects(&scratch, snapshot, list);
    FOR_EACH (const struct meta *const, other, local_queues)
        if (str_set_has(&shared, cluster_queue_of(&scratch, *other)))
            wishes_add(wishes,
                       (struct list_part){&kueue_workloads, .namespace = (*other)->namespace});
    str_set_free(&shared);
    arena_free(&scratch);
}
