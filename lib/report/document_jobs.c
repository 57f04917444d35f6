#include "judge/story.h"
#include "report/document.h"
#include "report/jobs.h"
#include "text/timestamp.h"

static struct doc *make_job(struct arena *arena, const void *source)
{
    const struct judgement *judgement = source;
    const struct job *job = judgement->job;
    struct builder to = {arena, doc_new(arena, DOC_OBJECT)};
    put_optional(to, "context", job->snapshot->context);
    put_text(to, "namespace", job->namespace);
    put_text(to, "kind", job->owner.kind);
    put_text(to, "name", job->owner.name);
    put_optional(to, "createdAt",
                 job->created_at ? timestamp_format(arena, job->created_at) : STR(""));
    put_optional(to, "state", str_from(job_state_name(job_state(job))));
    put_optional(to, "queue", judgement->ticket->queue_name);
    put_amount(to, "position", judgement->ticket->position);
    put_amount(to, "localPosition", judgement->ticket->local_position);
    put_amount(to, "wantedPods", job->wanted);
    put_amount(to, "placedPods", job_placed(job));
    put_optional(to, "request", judgement->request);
    put_texts(to, "models", judgement->models);
    put_optional(to, "verdict", judgement_verdict_name(judgement));
    put_optional(to, "cause", str_from(judgement->cause));
    put_optional(to, "reason", judgement_brief(arena, judgement));
    return to.object;
}

static struct doc *make_explained_job(struct arena *arena, const void *source)
{
    const struct judgement *judgement = source;
    struct builder to = {arena, make_job(arena, judgement)};
    struct story story = judgement_story(arena, judgement);
    put_text(
        to, "summary",
        str_format(arena, "%s %.*s", job_key(arena, judgement->job).ptr, STR_ARG(story.summary)));
    put_amount(to, "placeablePods", judgement->placeable);
    put_optional(to, "remedy", story.remedy);
    put_texts(to, "remarks", story.remarks);
    put_optional(to, "queueSaid", story.message);
    return to.object;
}

static void put_jobs(struct builder top, judgement_list jobs, doc_maker *make)
{
    struct doc *array = put_array(top, "jobs");
    FOR_EACH (struct judgement *const, judgement, jobs)
        doc_append(array, doc_new_deferred(top.arena, make, *judgement));
}

struct doc *document_jobs(struct arena *arena, const struct ledger *ledger, judgement_list jobs)
{
    struct builder top = {arena, document_begin(arena, "Jobs", ledger)};
    put_jobs(top, jobs, make_job);
    return top.object;
}

void put_explained_jobs(struct builder top, judgement_list jobs)
{
    put_jobs(top, jobs, make_explained_job);
}
