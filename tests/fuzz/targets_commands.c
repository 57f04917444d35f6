/* The targets that take a case, as tests/tools/run-cases describes it: objects, with command lines
 * and manifests beside them. */
#include "cli/arguments.h"
#include "cli/request.h"
#include "cmd/commands.h"
#include "codec/json.h"
#include "codec/yaml.h"
#include "model/wishes.h"
#include "question/plan_room.h"
#include "render/placement_text.h"
#include "source/applied.h"
#include "tests/fuzz/fuzz.h"

#define MOST_LINES 12

static const char *const usual_lines[] = {"check", "groups", "snapshot", "by queue", "idle", ""};

static const struct doc *case_of(struct arena *arena, struct str input)
{
    const struct doc *doc;
    return yaml_parse(arena, input, &doc, &(struct err){0}) ? doc : NULL;
}

static bool stays_in_memory(const struct options *options)
{
    const struct command_spec *command = options->command;
    const struct request_options *request = options->own;
    return !options->wants_help && command->document && !command_takes_files(command) &&
           !str_is(STR("history"), command->name) &&
           !(command->own_flags.items == request_flags && request->paths.len);
}

/* In the place of source_open. */
static bool read_objects(struct run *run, struct str input)
{
    FOR_EACH (const struct str, spec, run->options.source.groups.auto_discovery)
        if (!capi_add_discovery(run->arena, *spec, &run->asked.capi, &(struct err){0}))
            return false;
    if (run->read_set.wants_node_groups)
        node_groups_needs(run->arena, &run->read_set, &run->asked.capi);
    return fuzz_read_saved(run->arena, &run->read_set, input, &run->snapshots);
}

/* As a fetch for one job does, between its rounds. */
static void follow_job(struct run *run)
{
    const struct judged_pods *judged = &run->read_set.judged;
    struct wishes wishes = {.arena = run->arena};
    if (judged->of_job.name.len)
        FOR_EACH (struct snapshot *const, snapshot, run->snapshots)
            judged->follow_job(run->arena, *snapshot, judged->of_job, &wishes);
}

static void require_sound_output(struct run *run)
{
    run->look = (struct look){.width = 60,
                              .is_wide = run->options.output == OUTPUT_WIDE,
                              .is_markdown = run->options.output == OUTPUT_MARKDOWN};
    run_answer(run);
    require_harmless(buf_view(&run->output), "\r\n");
    if (run->options.output == OUTPUT_JSON && run->snapshots.len == 1 && run->output.len)
        REQUIRE(json_try_parse(run->arena, buf_view(&run->output)));
}

static void run_line(struct arena *arena, str_list words, struct str input)
{
    struct run run = {arena, .options.commands = all_commands};
    struct err err;
    str_list_add(arena, &words, "--from=input");
    FOR_EACH (struct str, word, words)
        *word = str_from(str_copy(arena, *word).ptr);
    if (arguments_parse(arena, words, &run.options, &err) && stays_in_memory(&run.options) &&
        run_prepare(&run, &err) && read_objects(&run, input)) {
        enum output_format format = input.len % (OUTPUT_PROMETHEUS + 1);
        if (!run.options.has_output && command_writes(run.options.command, format))
            run.options.output = format;
        follow_job(&run);
        require_sound_output(&run);
    }
    run_free(&run);
}

void fuzz_commands(struct arena *arena, struct str input)
{
    str_list usual = {0};
    for (struct str line = str_from(usual_lines[input.len % COUNT_OF(usual_lines)]); line.len;)
        VEC_PUSH(arena, &usual, str_take_word(&line));
    run_line(arena, usual, input);

    size_t count = 0;
    DOC_FOR_EACH (entry, doc_get(case_of(arena, input), "expect")) {
        str_list words = {0};
        DOC_FOR_EACH (word, doc_get(entry, "run"))
            VEC_PUSH(arena, &words, doc_text(word));
        if (count++ < MOST_LINES)
            run_line(arena, words, input);
    }
}

static void require_sound_fit(struct arena *arena, cluster_list clusters,
                              const struct fit_question *question)
{
    struct question_options options = {0};
    struct answer answer = ask_report(arena, clusters, &options);
    struct fit fit = ask_fit(&answer, question);
    if (!answer.failure.kind) {
        FOR_EACH (const struct fit_workload, workload, fit.workloads)
            REQUIRE(!amount_exceeds(workload->placed, workload->requested));
        struct buf out = {0};
        render_fit(&out, &fit, fit_table(arena, &answer.view, &fit), &(struct look){.width = 60});
        require_harmless(buf_finish(&out, arena), "\n");
        struct move_plan plan = ask_plan_room(&answer, question, (str_list){0});
        REQUIRE(plan.is_feasible || plan.steps.len == 0);
    }
    answer_free(&answer);
}

static void try_manifest(struct arena *arena, const struct manifest *manifest, struct str input)
{
    static const struct scheme_options defaults;
    struct fit_question question = {manifest, .namespace = manifest_namespace(manifest)};
    struct read_set read_set = schemes_read_set(arena, &defaults);
    fit_needs(arena, &read_set, &question);
    move_plan_needs(arena, &read_set);
    snapshot_set snapshots = {0};
    if (fuzz_read_saved(arena, &read_set, input, &snapshots)) {
        FOR_EACH (struct snapshot *const, snapshot, snapshots)
            FOR_EACH (const struct doc *const, object, manifest->others)
                applied_add(*snapshot, &read_set, fit_namespace(&question, *snapshot), *object);
        cluster_list clusters = clusters_account(arena, snapshots, (str_list){0}, &defaults);
        require_sound_fit(arena, clusters, &question);
        clusters_free(clusters);
    }
    snapshots_free(&snapshots);
}

void fuzz_manifest(struct arena *arena, struct str input)
{
    size_t count = 0;
    DOC_FOR_EACH (file, doc_get(case_of(arena, input), "files")) {
        struct manifest manifest = {0};
        struct err err = {0};
        if (!manifest_read(arena, doc_text(file), &manifest, &err))
            REQUIRE(err.kind && err.text[0]);
        else if (count++ < MOST_LINES)
            try_manifest(arena, &manifest, input);
    }
}
