/* The live view's pages against the commands, on every case. Each side reads the case by itself,
 * with its own needs, as it does in the product. */
#include "cli/arguments.h"
#include "cli/run.h"
#include "cmd/commands.h"
#include "codec/json.h"
#include "render/csv.h"
#include "report/jobs.h"
#include "report/models.h"
#include "tests/unit/support.h"
#include "tui/recount.h"

#include <glob.h>

struct comparison {
    struct arena arena;
    struct str flags; /* that both are given */
    struct run live;
    struct world world;
    struct sheet sheet;
};

/* So that the test cannot pass for want of anything to compare. */
static struct {
    size_t nodes, group_findings, growth_remarks, leavers;
} seen;

static void open_run(struct arena *arena, struct run *run, struct str line)
{
    struct err err;
    run->arena = arena;
    run->options.commands = all_commands;
    if (!arguments_parse(arena, str_split(arena, line, ' '), &run->options, &err) ||
        !run_open(run, &err))
        fail_msg("%s: %s", line.ptr, err.text);
}

static struct str output_of(struct comparison *both, const char *command)
{
    struct run run = {0};
    open_run(&both->arena, &run, str_format(&both->arena, "%s %s", command, both->flags.ptr));
    /* A plain file is as of the moment at which it is read. */
    for (size_t i = 0; i < run.snapshots.len; i++)
        run.snapshots.items[i]->now = both->live.snapshots.items[i]->now;
    run_answer(&run);
    assert_int_equal(run.answer.failure.kind, ERR_NONE);
    struct str output = str_copy(&both->arena, buf_view(&run.output));
    run_free(&run);
    return output;
}

static const struct doc *document_of(struct comparison *both, const char *command)
{
    const struct doc *document = json_try_parse(&both->arena, output_of(both, command));
    assert_non_null(document);
    return document;
}

static row_list rows_of(struct comparison *both, enum page page, const struct subject *about)
{
    arena_absorb(&both->arena, &both->sheet.arena);
    both->sheet = (struct sheet){.world = &both->world};
    page_fill(page, about, &both->sheet);
    if (both->sheet.question)
        both->sheet.question(&both->sheet, about);
    return both->sheet.table.rows;
}

static void expect_same(const struct comparison *both, struct str live, struct str command)
{
    if (!str_equal(live, command))
        fail_msg("%s: the live view has\n%.*s\nand the command\n%.*s", both->flags.ptr,
                 STR_ARG(live), STR_ARG(command));
}

static void expect_part(const struct comparison *both, struct str live, struct str part)
{
    if (!str_contains(live, part))
        fail_msg("%s: the live view has\n%.*s\nwithout the command's\n%.*s", both->flags.ptr,
                 STR_ARG(live), STR_ARG(part));
}

static struct str text_at(const struct doc *object, const char *key)
{
    return doc_text(doc_get(object, key));
}

static struct str pod_at(struct arena *arena, const struct doc *object)
{
    return pod_key(arena, text_at(object, "namespace"), text_at(object, "name"));
}

static void compare_table(struct comparison *both, enum page page, const char *command)
{
    struct buf csv = {0};
    rows_of(both, page, NULL);
    render_csv(&csv, &both->sheet.table, &(struct look){0});
    expect_same(both, buf_finish(&csv, &both->arena), output_of(both, command));
}

#define FINDING_LINE "%.*s|%.*s|%.*s|%.*s|%.*s|%.*s\n"

static void compare_findings(struct comparison *both)
{
    struct buf live = {0}, command = {0};
    row_list rows = rows_of(both, PAGE_FINDINGS, NULL);
    FOR_EACH (const struct row, row, rows) {
        const struct remark *remark = row->remark;
        struct str pod = subject_pod(&both->arena, &remark->subject);
        buf_format(&live, FINDING_LINE, STR_ARG(remark->label), STR_ARG(remark->code),
                   STR_ARG(remark->subject.node), STR_ARG(pod), STR_ARG(remark->text),
                   STR_ARG(remark->advice));
    }
    const struct doc *document = document_of(both, "check -o json");
    size_t errors = 0;
    DOC_FOR_EACH (finding, doc_get(document, "findings")) {
        errors += str_is(text_at(finding, "severity"), "error");
        seen.group_findings += str_is(text_at(finding, "code"), "invalid-bounds");
        buf_format(&command, FINDING_LINE, STR_ARG(text_at(finding, "severity")),
                   STR_ARG(text_at(finding, "code")), STR_ARG(text_at(finding, "node")),
                   STR_ARG(text_at(finding, "pod")), STR_ARG(text_at(finding, "message")),
                   STR_ARG(text_at(finding, "advice")));
    }
    assert_int_equal(both->world.troubles.error_count, errors);
    DOC_FOR_EACH (gap, doc_get(document, "notChecked"))
        buf_format(&command, "|not checked|||%.*s|\n", STR_ARG(doc_text(gap)));
    expect_same(both, buf_finish(&live, &both->arena), buf_finish(&command, &both->arena));
}

static void expect_advice(struct comparison *both, struct str advice, const struct doc *pod)
{
    DOC_FOR_EACH (remark, doc_get(pod, "remarks")) {
        seen.growth_remarks += str_contains(doc_text(remark), STR("A new node of group"));
        expect_part(both, advice, doc_text(remark));
    }
    DOC_FOR_EACH (leaver, doc_get(pod, "makeRoom")) {
        seen.leavers++;
        expect_part(both, advice, text_at(leaver, "node"));
        expect_part(both, advice, pod_at(&both->arena, leaver));
    }
}

static void compare_pod_page(struct comparison *both, const struct subject *about,
                             const struct doc *pod)
{
    struct arena *arena = &both->arena;
    str_list live = {0}, command = {0}, notes = {0};
    row_list rows = rows_of(both, PAGE_POD, about);
    /* A pod that is already charged to a card shows that share. */
    if (rows.len && rows.items->share)
        return;
    FOR_EACH (const struct row, row, rows)
        VEC_PUSH(arena, &live,
                 str_format(arena, "%.*s: %.*s", STR_ARG(row->remark->subject.node),
                            STR_ARG(row->remark->text)));
    DOC_FOR_EACH (node, doc_get(pod, "nodes")) {
        str_list reasons = {0};
        DOC_FOR_EACH (reason, doc_get(node, "reasons"))
            VEC_PUSH(arena, &reasons, doc_text(reason));
        VEC_PUSH(arena, &command,
                 str_format(arena, "%.*s: %s", STR_ARG(text_at(node, "name")),
                            str_join(arena, reasons, "; ").ptr));
    }
    VEC_SORT(&live, str_compare_items);
    VEC_SORT(&command, str_compare_items);
    expect_same(both, str_join(arena, live, "\n"), str_join(arena, command, "\n"));

    FOR_EACH (const struct span, note, both->sheet.notes)
        VEC_PUSH(arena, &notes, note->text);
    struct str text = str_join(arena, notes, "\n");
    expect_advice(both, text, pod);
    DOC_FOR_EACH (gap, doc_get(pod, "notChecked"))
        expect_part(both, text, doc_text(gap));
}

static void compare_waiting(struct comparison *both)
{
    struct arena *arena = &both->arena;
    row_list rows = rows_of(both, PAGE_WAITING, NULL);
    size_t count = 0;
    DOC_FOR_EACH (pod, doc_get(document_of(both, "why -o json"), "pods")) {
        assert_true(count < rows.len);
        const struct remark *remark = rows.items[count++].remark;
        struct str name = subject_pod(arena, &remark->subject);
        expect_same(both, remark->label, text_at(pod, "verdict"));
        expect_same(both, str_format(arena, "%s %.*s", name.ptr, STR_ARG(remark->text)),
                    text_at(pod, "summary"));
        expect_advice(both, remark->advice, pod);
        compare_pod_page(both, &remark->subject, pod);
    }
    assert_int_equal(count, rows.len);
}

static void compare_jobs(struct comparison *both)
{
    compare_table(both, PAGE_JOBS, "jobs -o csv");
    size_t waiting = 0;
    FOR_EACH (const struct row, row, both->sheet.table.rows)
        waiting += str_matches_any(row_cell(row, column_find(job_columns, STR("STATE"))).text,
                                   PATTERNS("waiting", "partial"));
    assert_int_equal(both->world.troubles.waiting_job_count, waiting);
}

/* Each model's page has as many nodes as its row says. */
static void compare_models(struct comparison *both)
{
    compare_table(both, PAGE_MODELS, "models -o csv");
    row_list models = rows_of(both, PAGE_MODELS, NULL);
    FOR_EACH (const struct row, row, models)
        assert_int_equal(rows_of(both, PAGE_MODEL, &row->remark->subject).len,
                         row_cell(row, column_find(model_columns, STR("NODES"))).value.value);
}

/* `why` and `by` take no node names and no usage, so the caller says whether they go along. Returns
 * the first pod's row, by name. */
static struct subject compare(struct str flags, bool suits_all)
{
    struct comparison both = {.flags = flags, .live.is_live = true};
    open_run(&both.arena, &both.live, flags);
    run_report(&both.live);
    world_set_labels(&both.world, &both.arena, both.live.label_columns);
    world_take(&both.world, &both.live.answer, report_supply(&both.live.answer));
    recount_outdate(&(struct recount){0}, &both.world);
    seen.nodes += both.world.ledger->nodes.len;

    compare_findings(&both);
    if (suits_all) {
        compare_waiting(&both);
        compare_jobs(&both);
        compare_table(&both, PAGE_NAMESPACES, "by namespace -o csv");
    }
    if (!both.live.asked.filter.namespace.len && !filter_narrows_cards(&both.live.asked.filter))
        compare_models(&both);
    /* Last, since the questions above must have left the clusters as they were. */
    compare_table(&both, PAGE_NODES, "nodes -o csv");
    compare_table(&both, PAGE_CARDS, "gpus -o csv");
    compare_table(&both, PAGE_PODS, "pods -o csv");
    row_list pods = both.sheet.table.rows;
    struct subject first = pods.len ? subject_of_row(pods.items) : (struct subject){0};
    first = subject_copy(&test_arena, &first);
    run_free(&both.live);
    arena_free(&both.sheet.arena);
    arena_free(&both.arena);
    return first;
}

TEST(the_tabs_agree_with_the_commands_on_every_case)
{
    glob_t cases;
    assert_int_equal(glob("tests/cases/*.*", 0, NULL, &cases), 0);
    for (size_t i = 0; i < cases.gl_pathc; i++) {
        struct str from = str_format(&test_arena, "--from %s", cases.gl_pathv[i]);
        struct subject pod = compare(from, true);
        if (pod.namespace.len)
            compare(str_format(&test_arena, "%s -n %s", from.ptr, pod.namespace.ptr), true);
        if (pod.node.len)
            compare(str_format(&test_arena, "%s %s", from.ptr, pod.node.ptr), false);
    }
    globfree(&cases);
    assert_true(seen.nodes && seen.group_findings && seen.growth_remarks && seen.leavers);
}

TEST(they_agree_under_filters_and_with_usage)
{
    compare(STR("--demo"), true);
    compare(STR("--demo -n vision"), true);
    compare(STR("--demo --scheme hami"), true);
    compare(STR("--demo --usage"), false);
    compare(STR("--demo --model t4"), false);
    compare(STR("--demo t4-1"), false);
    compare(STR("--demo a100-1:1"), false);
    compare(STR("--demo --node-selector pool=shared"), false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tabs_agree_with_the_commands_on_every_case),
        cmocka_unit_test(they_agree_under_filters_and_with_usage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
