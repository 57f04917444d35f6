#include "support.h"
#include "support_stage.h"

static struct str told_of(const char *before, const char *after)
{
    struct stage stage = {0};
    str_list lines = {0};
    stage_set(&stage, before);
    stage_set(&stage, after);
    FOR_EACH (const struct remark, change, stage.changes.log) {
        struct str place = subject_place(&test_arena, &change->subject);
        VEC_PUSH(&test_arena, &lines,
                 str_format(&test_arena, "%.*s %.*s@%.*s %.*s", STR_ARG(change->label),
                            STR_ARG(change->subject.pod), STR_ARG(place), STR_ARG(change->text)));
    }
    stage_free(&stage);
    return str_join(&test_arena, lines, "|");
}

TEST(the_same_cluster_has_no_changes)
{
    const char *cluster = "a/2 b/1 p=4@a:1 q=4@a:0 stray=1@a w=8";
    assert_str(told_of(cluster, cluster), "");
}

TEST(a_pod_waits_is_placed_and_is_released)
{
    assert_str(told_of("n/2", "n/2 p=4"), "Waiting p@ ");
    assert_str(told_of("n/2 p=4", "n/2 p=4@n:1"), "Placed p@n:1 4Gi");
    assert_str(told_of("n/2 p=4@n:1", "n/2 p=6@n:1"), "Resized p@n:1 6Gi");
    assert_str(told_of("n/2 p=4@n:1 stray=1@n", "n/2 stray=1@n"), "Released p@n:1 4Gi");
    assert_str(told_of("n/2 p=4", "n/2"), "Withdrawn p@ ");
}

TEST(a_node_is_told_of_once_and_a_card_when_it_is_in_trouble)
{
    assert_str(told_of("a/8 c/1", "b/8 c/1"), "Removed @a |Added @b ");
    assert_str(told_of("n/1 p=9@n:0", "n/1 p=9@n:0 q=9@n:0"), "Overfull @n:0 |Placed q@n:0 9Gi");
    assert_str(told_of("n/1 p=9@n:0 q=9@n:0", "n/1 p=9@n:0"), "Recovered @n:0 |Released q@n:0 9Gi");
}

TEST(only_the_latest_changes_are_kept)
{
    struct stage stage = {0};
    stage_set(&stage, "n/1");
    for (int i = 0; i < 1200; i++) {
        stage_set(&stage, str_format(&stage.arena, "n/1 p%04d=1", i).ptr);
        assert_true(stage.changes.log.len <= 2 * CHANGES_KEPT);
    }
    stage_type(&stage, "7");
    assert_int_equal(stage.browser.sheet.table.rows.len, CHANGES_KEPT);
    assert_str(stage_selected(&stage), "p1199");
    stage_type(&stage, "G"); /* each round withdraws one pod and adds the next */
    assert_str(stage_selected(&stage), "p0949");
    stage_free(&stage);
}

TEST(samples_keep_their_pace_and_gaps_stay_unknown)
{
    struct changes changes = {0};
    changes_sample(&changes, amount_of(100), 10000);
    changes_sample(&changes, amount_of(200), 11000);
    changes_sample(&changes, amount_of(300), 16000);
    assert_int_equal(changes.sample_count, 4);
    assert_amount(changes.samples[0], 200);
    assert_unknown(changes.samples[2]);
    assert_amount(changes.samples[3], 300);

    changes_sample(&changes, amount_of(400), INT64_MAX);
    assert_int_equal(changes.sample_count, TREND_SAMPLES);
    assert_amount(changes.samples[TREND_SAMPLES - 1], 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_cluster_has_no_changes),
        cmocka_unit_test(a_pod_waits_is_placed_and_is_released),
        cmocka_unit_test(a_node_is_told_of_once_and_a_card_when_it_is_in_trouble),
        cmocka_unit_test(only_the_latest_changes_are_kept),
        cmocka_unit_test(samples_keep_their_pace_and_gaps_stay_unknown),
    };
    return cmocka_run_group_tests(tests, use_utf8_locale, NULL);
}
