/* The expected times are worked out by hand from the constants in link.c and forecast.c. */
#include "kube/forecast.h"
#include "tests/unit/support.h"

#define START_MS 1000

/* A node list of 4 MB has come. */
static struct link link_with(int64_t setup_ms, int64_t wait_ms, int64_t body_ms)
{
    struct link link = {0};
    link_note_connection(&link, setup_ms, 1);
    link_note_answer(&link, wait_ms);
    link_note_reply(&link, (struct link_reply){wait_ms, body_ms, 4000000});
    return link;
}

/* 1,000 nodes, with pods of 5,000 bytes. */
static struct forecast forecast_on(const struct link *link, size_t pods_per_node)
{
    return (struct forecast){link, link_is_narrow(link), .node_count = 1000,
                             .pod_count = 1000 * pods_per_node};
}

static void assert_estimate(struct forecast *forecast, size_t lists, int64_t now_ms,
                            double by_node_ms, double one_list_ms, bool prefers_one_list)
{
    struct estimate estimate = forecast_estimate(forecast, lists, now_ms);
    assert_float_equal(estimate.by_node_ms, by_node_ms, 1);
    assert_float_equal(estimate.one_list_ms, one_list_ms, 1);
    assert_int_equal(estimate.prefers_one_list, prefers_one_list);
}

TEST(silence_makes_a_link_slow_until_a_quick_answer_comes)
{
    struct link link = {0};
    assert_false(link_is_slow(&link, 5000));
    link_note_connection(&link, 2, 5000);
    assert_int_equal(link_connections(&link, 5029), 4);
    assert_int_equal(link_connections(&link, 5030), 32);
    link_note_answer(&link, 200);
    assert_true(link_is_slow(&link, 5200) && link_has_gateway(&link));
    link_note_answer(&link, 3);
    link_note_answer(&link, 500);
    assert_false(link_is_slow(&link, 6000) || link_has_gateway(&link));
}

TEST(distance_is_no_gateway)
{
    struct link link = link_with(80, 41, 320);
    assert_true(link_is_slow(&link, START_MS) && link_is_narrow(&link));
    assert_false(link_has_gateway(&link));
}

TEST(a_quick_answer_outweighs_a_slow_handshake)
{
    struct link link = {0};
    link_note_connection(&link, 80, 1);
    assert_true(link_is_slow(&link, 1) && link_is_narrow(&link));
    link_note_answer(&link, 2);
    link_note_reply(&link, (struct link_reply){2, 40, 100000});
    assert_false(link_is_slow(&link, START_MS) || link_is_narrow(&link));
}

TEST(a_gateway_gets_gzip_only_if_its_replies_trickle)
{
    struct link wide = link_with(2, 200, 20), narrow = link_with(2, 200, 320);
    assert_false(link_is_narrow(&wide));
    assert_true(link_is_narrow(&narrow));
}

TEST(a_busy_server_is_told_from_a_narrow_link)
{
    struct link link = link_with(2, 2, 400);
    link_note_reply(&link, (struct link_reply){2, 0, 1000});
    assert_true(link_is_narrow(&link));
    link_note_reply(&link, (struct link_reply){2, 1, 100000});
    assert_false(link_is_narrow(&link));
    assert_float_equal(link_bytes_per_ms(&link), 10000, 0);
}

TEST(the_time_before_the_first_byte_counts_as_far_as_encoding_explains_it)
{
    struct link link = link_with(2, 2, 20);
    link_note_reply(&link, (struct link_reply){2 + 80, 20, 6000000});
    assert_float_equal(link_bytes_per_ms(&link), 6e6 / (80 + 20), 1);
    link_note_reply(&link, (struct link_reply){2 + 9000, 20, 7500000});
    assert_float_equal(link_bytes_per_ms(&link), 7.5e6 / (500 + 20), 1);
}

TEST(on_a_fast_link_it_goes_by_node)
{
    struct link link = link_with(2, 1, 20);
    struct forecast forecast = forecast_on(&link, 30);
    assert_estimate(&forecast, 250, START_MS, 63 + 250 + 2, 1 + 1000, false);
}

TEST(behind_a_gateway_one_list_wins_unless_few_nodes_have_gpus)
{
    struct link link = link_with(2, 200, 20);
    struct forecast forecast = forecast_on(&link, 30);
    assert_estimate(&forecast, 250, START_MS, 8 * 200 + 250 + 2, 200 + 1000, true);
    assert_estimate(&forecast, 100, START_MS, 4 * 200 + 100 + 2, 200 + 1000, true);
    assert_estimate(&forecast, 64, START_MS, 2 * 200 + 64 + 2, 200 + 1000, false);
}

/* 12,500 bytes a ms. Compressed, the server's 70,000 are the limit. */
TEST(on_a_slow_link_it_turns_on_whether_the_pods_of_a_node_come_compressed)
{
    struct link link = link_with(80, 40, 320);
    struct forecast forecast = forecast_on(&link, 28);
    assert_estimate(&forecast, 250, START_MS, 8 * 40 + 500 + 80, 40 + 2000, false);
    assert_estimate(&forecast, 1000, START_MS, 32 * 40 + 2000 + 80, 40 + 2000, true);

    forecast = forecast_on(&link, 14);
    assert_estimate(&forecast, 250, START_MS, 8 * 40 + 1400 + 80, 40 + 1000, true);
    forecast.by_node = (struct traffic){3, 3, 42, 210000};
    assert_estimate(&forecast, 250, START_MS, 8 * 40 + 250 + 80, 40 + 1000, false);
}

TEST(a_short_pause_changes_nothing_and_a_slow_lap_does)
{
    struct link link = link_with(2, 1, 20);
    struct forecast forecast = forecast_on(&link, 30);
    assert_int_equal(forecast_estimate(&forecast, 250, START_MS).again_ms, START_MS + 250);
    forecast.by_node = (struct traffic){46, 0, 1380, 6900000};
    assert_estimate(&forecast, 204, START_MS + 249, 51 + 204, 1001, false);
    assert_estimate(&forecast, 204, START_MS + 250, 204 * 5, 1001, false);
    forecast.by_node = (struct traffic){52, 0, 1560, 7800000};
    assert_estimate(&forecast, 198, START_MS + 500, 198 * 25, 1001, true);
    assert_false(forecast_estimate(&forecast, FEW_LISTS, START_MS + 9000).prefers_one_list);
}

TEST(named_nodes_say_nothing_of_the_size_of_the_cluster)
{
    struct link link = link_with(2, 200, 20);
    assert_false(
        forecast_estimate(&(struct forecast){.link = &link}, 500, START_MS).prefers_one_list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(silence_makes_a_link_slow_until_a_quick_answer_comes),
        cmocka_unit_test(distance_is_no_gateway),
        cmocka_unit_test(a_quick_answer_outweighs_a_slow_handshake),
        cmocka_unit_test(a_gateway_gets_gzip_only_if_its_replies_trickle),
        cmocka_unit_test(a_busy_server_is_told_from_a_narrow_link),
        cmocka_unit_test(the_time_before_the_first_byte_counts_as_far_as_encoding_explains_it),
        cmocka_unit_test(on_a_fast_link_it_goes_by_node),
        cmocka_unit_test(behind_a_gateway_one_list_wins_unless_few_nodes_have_gpus),
        cmocka_unit_test(on_a_slow_link_it_turns_on_whether_the_pods_of_a_node_come_compressed),
        cmocka_unit_test(a_short_pause_changes_nothing_and_a_slow_lap_does),
        cmocka_unit_test(named_nodes_say_nothing_of_the_size_of_the_cluster),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
