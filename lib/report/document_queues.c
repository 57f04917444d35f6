#include "report/builder.h"
#include "report/document.h"
#include "report/queues.h"

static void put_resource(struct builder to, const struct queue_resource *resource)
{
    put_text(to, "name", resource->name);
    put_optional(to, "flavor", resource->flavor);
    put_thousandths(to, "guaranteed", resource->guaranteed);
    put_thousandths(to, "limit", resource->limit);
    put_thousandths(to, "used", resource->used);
    put_thousandths(to, "borrowed", resource->borrowed);
    put_thousandths(to, "available", resource->available);
}

static void put_queue(struct builder to, const struct queue *queue)
{
    put_optional(to, "context", queue->context);
    put_text(to, "system", str_from(queue->system));
    put_optional(to, "namespace", queue->namespace);
    put_text(to, "name", queue->name);
    put_optional(to, "parent", queue->parent_name);
    put_truth(to, "stopped", true, queue->is_stopped);
    put_amount(to, "waitingJobs", queue->waiting_jobs);
    struct doc *resources = put_array(to, "resources");
    FOR_EACH (const struct queue_resource, resource, queue->resources)
        put_resource(add_object(to.arena, resources), resource);
}

struct doc *document_queues(struct arena *arena, const struct ledger *ledger, queue_list queues)
{
    struct builder to = {arena, document_begin(arena, "Queues", ledger)};
    struct doc *array = put_array(to, "queues");
    FOR_EACH (struct queue *const, queue, queues)
        if (queue_has_rows(*queue))
            put_queue(add_object(arena, array), *queue);
    return to.object;
}
