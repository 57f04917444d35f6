#include "support.h"
#include "support_stage.h"
#include "tui/keys.h"

#define ESC "\x1b"
#define CLUSTER "a/2 b/1 c/4 web=4@a:0 api=6@a:1 job=8@a:1 big=16@b:0 late=99"

#define assert_selected(name) assert_str(stage_selected(&stage), name)
#define assert_shows(text) assert_true(str_contains(stage_draw(&stage, 80, 24), STR(text)))

TEST(the_cursor_stops_at_both_ends)
{
    struct stage stage = {0};
    stage_set(&stage, CLUSTER);
    stage_type(&stage, "k");
    assert_selected("a");
    stage_type(&stage, "jjjjj");
    assert_selected("c");
    stage_type(&stage, "gj");
    assert_selected("b");
    stage_type(&stage, "G");
    assert_selected("c");
    stage_free(&stage);
}

TEST(a_page_is_as_many_rows_as_are_on_show)
{
    struct stage stage = {0};
    stage_set(&stage, "n/40");
    stage_type(&stage, "2");
    stage_draw(&stage, 80, 24); /* 5 lines above the heading, and 1 below the rows */
    browser_press(&stage.browser, PRESS_PAGE_DOWN);
    assert_selected("n:17");
    stage_draw(&stage, 80, 24);
    assert_int_equal(browser_page(&stage.browser)->viewport.top, 17);
    browser_press(&stage.browser, PRESS_PAGE_UP);
    assert_selected("n:0");
    stage_free(&stage);
}

TEST(the_cursor_stays_on_its_object_as_rows_come_and_go)
{
    struct stage stage = {0};
    stage_set(&stage, "n/1 m=1@n:0 p=1@n:0 z=1@n:0");
    stage_type(&stage, "3j");
    stage_set(&stage, "n/1 a=1@n:0 b=1@n:0 m=1@n:0 p=1@n:0 z=1@n:0");
    assert_selected("p");
    stage_set(&stage, "n/1 p=1@n:0 y=1@n:0 z=1@n:0");
    assert_selected("p");
    stage_set(&stage, "n/1 y=1@n:0 z=1@n:0");
    assert_selected("y");
    stage_set(&stage, "n/1");
    assert_selected("");
    stage_free(&stage);
}

TEST(the_cursor_follows_a_waiting_pod_to_its_node)
{
    struct stage stage = {0};
    stage_set(&stage, "n/1 p=1");
    stage_type(&stage, "3");
    stage_set(&stage, "n/1 a=1@n:0 p=1@n:0");
    assert_selected("p");
    stage_free(&stage);
}

TEST(enter_goes_from_node_to_card_to_pod_and_escape_comes_back)
{
    struct stage stage = {0};
    stage_set(&stage, CLUSTER);
    stage_type(&stage, "\nj\nj\n");
    assert_shows("a › a:1 › ml/job");
    stage_type(&stage, ESC);
    assert_selected("job");
    stage_type(&stage, ESC);
    assert_selected("a:1");
    stage_type(&stage, ESC ESC);
    assert_selected("a");
    stage_free(&stage);
}

TEST(an_open_page_outlives_its_object)
{
    struct stage stage = {0};
    stage_set(&stage, CLUSTER);
    stage_type(&stage, "\nj\n\n");
    stage_set(&stage, "a/1");
    assert_shows("This pod is gone");
    stage_type(&stage, "\nsS" ESC);
    assert_shows("This card is gone");
    stage_set(&stage, "b/1");
    stage_type(&stage, ESC);
    assert_shows("This node is gone");
    stage_set(&stage, CLUSTER);
    assert_shows("ml/web");
    stage_free(&stage);
}

TEST(pods_with_no_card_have_a_row_on_their_node)
{
    struct stage stage = {0};
    stage_set(&stage, "n/1 placed=1@n:0 stray=2@n");
    stage_type(&stage, "\nG\n");
    assert_shows("n › no card");
    assert_selected("stray");
    stage_free(&stage);
}

TEST(a_filter_needs_every_word_and_can_exclude)
{
    struct stage stage = {0};
    stage_set(&stage, CLUSTER);
    stage_type(&stage, "3/RUNNING a:");
    assert_int_equal(stage.browser.sheet.table.rows.len, 3);
    stage_type(&stage, " !api !web\n");
    assert_int_equal(stage.browser.sheet.table.rows.len, 1);
    assert_selected("job");
    stage_type(&stage, "13");
    assert_int_equal(stage.browser.sheet.table.rows.len, 1);
    stage_type(&stage, ESC);
    assert_int_equal(stage.browser.sheet.table.rows.len, 5);
    assert_selected("job");
    stage_free(&stage);
}

TEST(typing_takes_every_letter_and_erases_whole_characters)
{
    struct stage stage = {0};
    stage_set(&stage, CLUSTER);
    stage_type(&stage, "/qp?学\x7f");
    assert_str(page_filter(browser_page(&stage.browser)), "qp?");
    assert_shows("Nothing matches");
    for (int i = 0; i < 2 * FILTER_MAX_BYTES; i++)
        stage_type(&stage, "x");
    assert_int_equal(browser_page(&stage.browser)->filter_len, FILTER_MAX_BYTES);
    stage_type(&stage, ESC);
    assert_false(stage.browser.wants_out);
    stage_type(&stage, "q");
    assert_true(stage.browser.wants_out);
    stage_free(&stage);
}

TEST(sorting_walks_the_filled_columns_and_comes_round)
{
    struct stage stage = {0};
    stage_set(&stage, CLUSTER);
    stage_type(&stage, "S");
    assert_selected("c");
    stage_type(&stage, "sss"); /* STATUS, SCHEME, and past the empty MODEL */
    assert_shows("CARDS↓");
    assert_selected("b");
    stage_type(&stage, "s");
    assert_shows("FREE↓");
    assert_selected("c");
    stage_type(&stage, "S");
    assert_selected("b");
    stage_type(&stage, "ssss");
    assert_null(browser_page(&stage.browser)->order.column);
    stage_free(&stage);
}

TEST(the_changes_show_the_newest_until_the_cursor_moves)
{
    struct stage stage = {0};
    stage_set(&stage, "n/1");
    stage_type(&stage, "7");
    stage_set(&stage, "n/1 a=1");
    stage_set(&stage, "n/1 a=1 b=1");
    assert_selected("b");
    stage_type(&stage, "j");
    stage_set(&stage, "n/1 a=1 b=1 c=1");
    assert_selected("a");
    stage_free(&stage);
}

TEST(every_key_is_bound_once)
{
    FOR_EACH (const struct binding, binding, bindings)
        for (const int *key = binding->keys; *key; key++)
            assert_int_equal(action_of_key(*key), binding->action);
}

/* Reading the plugin's settings meets the broken config a second time. */
TEST(a_tab_that_is_opened_again_has_the_same_rows)
{
    struct stage stage = {0};
    stage_load(&stage, STR("kind: ConfigMap\n"
                           "metadata: {name: volcano-vgpu-device-config, namespace: kube-system}\n"
                           "data: {device-config.yaml: 'nvidia: ['}\n"
                           "---\nkind: Node\nmetadata:\n  name: a\n"
                           "  annotations: {volcano.sh/node-vgpu-register: 'G,10,2302,A10,true:'}\n"
                           "status: {allocatable: {volcano.sh/vgpu-number: 10}}\n"
                           "---\nkind: Pod\nspec: {nodeName: a}\n"
                           "metadata: {name: plugin, labels: {name: volcano-device-plugin}}\n"));
    stage_type(&stage, "6");
    size_t count = stage.browser.all_row_count;
    assert_true(str_contains(stage_draw(&stage, 200, 40), STR("volcano-vgpu-device-config")));
    stage_type(&stage, "16");
    assert_int_equal(stage.browser.all_row_count, count);
    stage_free(&stage);
}

/* A draft counts as under way until it is collected, however soon its thread ends. */
static void await_draft(struct stage *stage)
{
    assert_true(browser_is_drafting(&stage->browser));
    while (browser_is_drafting(&stage->browser))
        browser_attend(&stage->browser);
}

TEST(in_a_huge_cluster_a_new_page_says_that_it_is_coming)
{
    struct stage stage = {0};
    stage_set(&stage, CLUSTER);
    stage.world.is_huge = true;
    stage_type(&stage, "2sS\n3");
    assert_shows(SHEET_IS_COMING);
    await_draft(&stage);
    assert_selected("api");
    assert_shows(" 1/5");
    stage_type(&stage, "4"); /* it ends with a draft under way */
    stage_free(&stage);
}

TEST(in_a_huge_cluster_the_rows_stay_until_the_last_key_is_worked_in)
{
    struct stage stage = {0};
    stage_set(&stage, CLUSTER);
    stage_type(&stage, "3");
    stage.world.is_huge = true;
    stage_type(&stage, "/!late !we\nssS");
    assert_shows("updating 1/5");
    await_draft(&stage);
    assert_selected("job");
    assert_shows("  1/3");
    stage_free(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cursor_stops_at_both_ends),
        cmocka_unit_test(a_page_is_as_many_rows_as_are_on_show),
        cmocka_unit_test(the_cursor_stays_on_its_object_as_rows_come_and_go),
        cmocka_unit_test(the_cursor_follows_a_waiting_pod_to_its_node),
        cmocka_unit_test(enter_goes_from_node_to_card_to_pod_and_escape_comes_back),
        cmocka_unit_test(an_open_page_outlives_its_object),
        cmocka_unit_test(pods_with_no_card_have_a_row_on_their_node),
        cmocka_unit_test(a_filter_needs_every_word_and_can_exclude),
        cmocka_unit_test(typing_takes_every_letter_and_erases_whole_characters),
        cmocka_unit_test(sorting_walks_the_filled_columns_and_comes_round),
        cmocka_unit_test(the_changes_show_the_newest_until_the_cursor_moves),
        cmocka_unit_test(every_key_is_bound_once),
        cmocka_unit_test(a_tab_that_is_opened_again_has_the_same_rows),
        cmocka_unit_test(in_a_huge_cluster_a_new_page_says_that_it_is_coming),
        cmocka_unit_test(in_a_huge_cluster_the_rows_stay_until_the_last_key_is_worked_in),
    };
    return cmocka_run_group_tests(tests, use_utf8_locale, NULL);
}
