/* From objects to the answers about jobs and queues. */
#include "codec/json.h"
#include "codec/json_write.h"
#include "question/queues.h"
#include "question/report.h"
#include "question/why.h"
#include "render/placement_text.h"
#include "render/text_table.h"
#include "report/jobs.h"
#include "report/queues.h"
#include "tests/fuzz/fuzz.h"

static void require_sound_jobs(struct answer *answer, struct buf *out)
{
    judgement_list jobs = ask_jobs(answer);
    FOR_EACH (struct judgement *const, each, jobs) {
        const struct job *job = (*each)->job;
        REQUIRE(!amount_exceeds(job_placed(job), job->wanted));
        REQUIRE(((*each)->hold == HOLD_NONE) == (job_state(job) == JOB_RUNNING));
    }
    json_write(out, document_jobs(answer->arena, &answer->view, jobs), JSON_INDENTED);
    REQUIRE(json_try_parse(answer->arena, buf_view(out)));
    struct table table = jobs_table(answer->arena, &answer->view, jobs);
    render_table(out, &table, &(struct look){.width = 60});
}

static void require_sound_answers(struct arena *arena, cluster_list clusters)
{
    struct question_options options = {0};
    struct answer answer = ask_report(arena, clusters, &options);
    struct buf out = {0};
    require_sound_jobs(&answer, &out);

    struct table tree = queues_table(arena, &answer.view, ask_queues(&answer), QUEUES_AS_TREE);
    render_table(&out, &tree, &(struct look){.width = 60});
    struct reasons reasons = ask_why(&answer, (struct job_name){0});
    struct table table = explanations_table(arena, &answer.view, &reasons);
    render_explanations(&out, &reasons, &table, &(struct look){.is_wide = true});
    require_harmless(buf_finish(&out, arena), "\n");
    answer_free(&answer);
}

void fuzz_clusters(struct arena *arena, struct str input, void (*ask)(struct arena *, cluster_list))
{
    static const struct scheme_options defaults;
    struct read_set read_set = schemes_read_set(arena, &defaults);
    why_needs(arena, &read_set);
    snapshot_set snapshots = {0};
    if (fuzz_read_saved(arena, &read_set, input, &snapshots)) {
        cluster_list clusters = clusters_account(arena, snapshots, (str_list){0}, &defaults);
        ask(arena, clusters);
        clusters_free(clusters);
    }
    snapshots_free(&snapshots);
}

void fuzz_jobs(struct arena *arena, struct str input)
{
    fuzz_clusters(arena, input, require_sound_answers);
}
