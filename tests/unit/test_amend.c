/* An amended ledger against one that is made afresh, as each pod of each case goes and comes. */
#include "account/amend.h"
#include "cli/arguments.h"
#include "cli/run.h"
#include "cmd/commands.h"
#include "codec/json_write.h"
#include "model/kept.h"
#include "tests/unit/support.h"

#include <glob.h>

/* Of a case with more, only some are tried. */
#define MOST_PODS 8

struct generation {
    struct arena arena;
    cluster_list clusters;
};

struct watch {
    struct arena arena;
    struct str line;
    struct run run;
    struct generation *last;
    size_t amended_count;
};

static void generation_free(struct generation *generation)
{
    clusters_free(generation->clusters);
    arena_free(&generation->arena);
}

static struct str document_of(struct watch *watch, cluster_list clusters)
{
    struct run *run = &watch->run;
    const struct command_spec *command = run->options.command;
    struct arena scratch = {0};
    struct buf text = {0};
    run->answer = ask_report(&scratch, clusters, &run->asked);
    if (command->ask)
        command->ask(run);
    if (!run->answer.failure.kind)
        json_write(&text, command->document(run), JSON_ONE_LINE);
    answer_free(&run->answer);
    run->answer = (struct answer){0};
    arena_free(&scratch);
    return buf_finish(&text, &watch->arena);
}

static struct generation *account_after(struct watch *watch, cluster_list last)
{
    struct generation *next = ARENA_NEW(&watch->arena, struct generation);
    next->clusters = clusters_account_again(&next->arena, last, watch->run.snapshots, (str_list){0},
                                            &watch->run.options.schemes);
    return next;
}

static void move_on(struct watch *watch, struct generation *next)
{
    if (watch->last)
        generation_free(watch->last);
    watch->last = next;
    FOR_EACH (struct snapshot *const, snapshot, watch->run.snapshots)
        snapshot_begin_journal(*snapshot);
}

/* Returns whether the ledger was amended. */
static bool expect_as_afresh(struct watch *watch, struct str change)
{
    watch->run.snapshots.items[0]->now++;
    move_on(watch, account_after(watch, watch->last->clusters));
    if (watch->last->clusters.items[0]->amended_count == 0)
        return false;
    watch->amended_count++;
    struct generation *afresh = account_after(watch, (cluster_list){0});
    struct str got = document_of(watch, watch->last->clusters);
    struct str wanted = document_of(watch, afresh->clusters);
    if (!str_equal(got, wanted))
        fail_msg("%s, after a change of %.*s: amended\n%s\nand afresh\n%s", watch->line.ptr,
                 STR_ARG(change), got.ptr, wanted.ptr);
    generation_free(afresh);
    return true;
}

/* Or a case of one node would have only every other ledger amended. */
static void start_afresh(struct watch *watch)
{
    move_on(watch, account_after(watch, (cluster_list){0}));
}

static void watch_open(struct watch *watch, struct str line)
{
    struct err err;
    *watch = (struct watch){.line = line, .run.options.commands = all_commands};
    watch->run.arena = &watch->arena;
    if (!arguments_parse(&watch->arena, str_split(&watch->arena, line, ' '), &watch->run.options,
                         &err) ||
        !run_open(&watch->run, &err))
        fail_msg("%s: %s", line.ptr, err.text);
    start_afresh(watch);
}

static void watch_free(struct watch *watch)
{
    generation_free(watch->last);
    run_free(&watch->run);
    arena_free(&watch->arena);
}

static void try_each_pod(struct watch *watch, bool keeps_amending)
{
    struct snapshot *snapshot = watch->run.snapshots.items[0];
    object_list pods = snapshot_sorted(&watch->arena, snapshot, KIND_POD);
    for (size_t i = 0; i < pods.len; i += keeps_amending ? 1 : pods.len / MOST_PODS + 1) {
        struct meta *copy = kept_clone(KIND_POD, pods.items[i]);
        snapshot_remove(snapshot, KIND_POD, copy->key);
        expect_as_afresh(watch, copy->key);
        if (!keeps_amending)
            start_afresh(watch);
        snapshot_put(snapshot, KIND_POD, copy);
        expect_as_afresh(watch, copy->key);
        if (!keeps_amending)
            start_afresh(watch);
    }
}

static size_t amendments_in(struct str source, bool keeps_amending)
{
    size_t count = 0;
    for (const char *const *command = PATTERNS("nodes", "why", "check"); *command; command++) {
        struct watch watch;
        watch_open(&watch, str_format(&test_arena, "%s -o json %s", *command, source.ptr));
        try_each_pod(&watch, keeps_amending);
        count += watch.amended_count;
        watch_free(&watch);
    }
    return count;
}

TEST(an_amended_ledger_gives_the_same_answers_on_every_case)
{
    glob_t cases;
    size_t count = 0;
    assert_int_equal(glob("tests/cases/*.*", 0, NULL, &cases), 0);
    for (size_t i = 0; i < cases.gl_pathc; i++)
        count += amendments_in(str_format(&test_arena, "--from %s", cases.gl_pathv[i]), false);
    assert_true(count > cases.gl_pathc);
    globfree(&cases);
}

TEST(so_does_one_that_is_amended_again_and_again)
{
    assert_true(amendments_in(STR("--demo"), true) > 0);
}

static const struct pod *first_holder(const struct watch *watch, const char *scheme)
{
    FOR_EACH (const struct gpu_node, node, watch->last->clusters.items[0]->common.ledger->nodes)
        FOR_EACH (const struct gpu, gpu, node->gpus)
            if (gpu->shares.len && str_is(str_from(node->scheme), scheme))
                return gpu->shares.items->pod;
    fail_msg("no pod of %s", scheme);
    return NULL;
}

static bool is_amended_after(struct watch *watch, enum object_kind kind, const struct meta *object)
{
    snapshot_put(watch->run.snapshots.items[0], kind, kept_clone(kind, object));
    return expect_as_afresh(watch, STR("one object"));
}

TEST(only_a_change_that_stays_on_its_node_is_amended)
{
    struct watch watch;
    watch_open(&watch, STR("nodes -o json --demo"));
    struct snapshot *snapshot = watch.run.snapshots.items[0];
    assert_true(is_amended_after(&watch, KIND_POD, &first_holder(&watch, "gpushare")->meta));
    assert_false(is_amended_after(&watch, KIND_POD, &first_holder(&watch, "dra")->meta));
    const struct meta *node = snapshot_sorted(&watch.arena, snapshot, KIND_NODE).items[0];
    assert_false(is_amended_after(&watch, KIND_NODE, node));

    snapshot->is_stale = true;
    assert_false(expect_as_afresh(&watch, STR("the link")));
    snapshot->is_stale = false;
    assert_false(expect_as_afresh(&watch, STR("the link")));
    assert_true(expect_as_afresh(&watch, STR("the time")));
    snapshot_set_list(snapshot, POD_LIST, LIST_FAILED, STR("no reply"));
    assert_false(expect_as_afresh(&watch, STR("a list")));
    watch_free(&watch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_amended_ledger_gives_the_same_answers_on_every_case),
        cmocka_unit_test(so_does_one_that_is_amended_again_and_again),
        cmocka_unit_test(only_a_change_that_stays_on_its_node_is_amended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
