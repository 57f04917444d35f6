#include "kube/pacing.h"
#include "tests/unit/support.h"

#define NO_RETRY_AFTER (-1)

static int64_t take(struct retries *retries, enum err_kind kind, long status, int64_t asked_ms,
                    int64_t now_ms)
{
    struct http_response response = {.status = status, .retry_after_ms = asked_ms};
    return retries_take(retries, &response, &(struct err){.kind = kind}, now_ms);
}

TEST(no_rate_is_no_cap)
{
    struct rate_cap cap = {.burst = 1};
    for (int i = 0; i < 1000; i++)
        assert_int_equal(rate_cap_take(&cap, 5), 0);
}

TEST(a_burst_goes_at_once_and_idling_saves_up_no_more)
{
    struct rate_cap cap = {.qps = 2, .burst = 3};
    for (int64_t now_ms = 1000; now_ms < 200000; now_ms += 100000) {
        for (int i = 0; i < 3; i++)
            assert_int_equal(rate_cap_take(&cap, now_ms), 0);
        assert_in_range(rate_cap_take(&cap, now_ms), 500, 501);
        assert_in_range(rate_cap_take(&cap, now_ms + 400), 100, 101);
    }
}

TEST(the_rate_holds_however_often_it_is_asked)
{
    struct rate_cap cap = {.qps = 8, .burst = 5};
    int sent = 0;
    for (int64_t now_ms = 0; now_ms < 10060; now_ms++)
        sent += rate_cap_take(&cap, now_ms) == 0;
    assert_int_equal(sent, 5 + 80);
}

TEST(a_tiny_rate_waits_long_and_does_not_overflow)
{
    struct rate_cap cap = {.qps = 1e-300, .burst = 1};
    assert_int_equal(rate_cap_take(&cap, 0), 0);
    assert_in_range(rate_cap_take(&cap, 0), 60000, INT32_MAX);
}

TEST(the_wait_doubles_for_five_retries)
{
    static const int64_t waits[] = {100, 200, 400, 800, 1600, -1};
    struct retries retries = {.most = 5};
    int64_t now_ms = 7000;
    for (size_t i = 0; i < COUNT_OF(waits); now_ms += waits[i++])
        assert_int_equal(take(&retries, ERR_TRUNCATED, 0, NO_RETRY_AFTER, now_ms), waits[i]);
}

TEST(slow_failures_use_up_the_five_seconds)
{
    struct retries retries = {.most = 5};
    assert_int_equal(take(&retries, ERR_SERVER, 504, NO_RETRY_AFTER, 60000), 100);
    assert_int_equal(take(&retries, ERR_SERVER, 504, NO_RETRY_AFTER, 64800), 200);
    assert_int_equal(take(&retries, ERR_SERVER, 504, NO_RETRY_AFTER, 65000), -1);
}

TEST(time_that_the_server_asks_for_comes_on_top)
{
    struct retries retries = {.most = 5};
    for (int64_t i = 0; i < 5; i++)
        assert_int_equal(take(&retries, ERR_SERVER, 429, 60000, i * 60000), 60000);
    assert_int_equal(take(&retries, ERR_SERVER, 429, 60000, 300000), -1);
    assert_int_equal(take(&(struct retries){.most = 5}, ERR_SERVER, 429, 0, 0), 100);
    assert_int_equal(take(&(struct retries){.most = 5}, ERR_SERVER, 429, 61000, 0), -1);
}

TEST(what_would_fail_again_is_not_retried)
{
    static const struct {
        enum err_kind kind;
        long status;
    } cases[] = {
        {ERR_SERVER, 429},    {ERR_SERVER, 400}, {ERR_SERVER, 302}, {ERR_FORBIDDEN, 403},
        {ERR_EXPIRED, 410},   {ERR_DECODE, 200}, {ERR_LIMIT, 200},  {ERR_TIMEOUT, 200},
        {ERR_UNREACHABLE, 0}, {ERR_TLS, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(
            take(&(struct retries){.most = 5}, cases[i].kind, cases[i].status, NO_RETRY_AFTER, 0),
            -1);
}

TEST(a_ration_is_waited_for_over_a_minute_and_then_given_up)
{
    struct retries retries = {.most = 2, .is_rationed = true};
    int64_t now_ms = 0, tries = 0;
    for (int64_t wait_ms;
         (wait_ms = take(&retries, ERR_SERVER, 429, NO_RETRY_AFTER, now_ms)) > 0;) {
        assert_int_equal(wait_ms, tries < 5 ? 100 << tries : 3200);
        now_ms += wait_ms;
        tries++;
    }
    assert_int_equal(now_ms, 3100 + 20 * 3200);
}

TEST(a_ration_leaves_the_other_rules_alone)
{
    struct retries retries = {.most = 1, .is_rationed = true};
    assert_int_equal(take(&retries, ERR_SERVER, 429, 2000, 0), 2000);
    assert_int_equal(take(&retries, ERR_SERVER, 502, NO_RETRY_AFTER, 2000), 100);
    assert_int_equal(take(&retries, ERR_SERVER, 502, NO_RETRY_AFTER, 2100), -1);
    assert_int_equal(take(&retries, ERR_SERVER, 429, 3600000, 2100), -1);
    assert_int_equal(take(&(struct retries){.is_rationed = true}, ERR_SERVER, 429, 0, 0), -1);
}

TEST(the_back_off_doubles_to_its_cap_and_starts_over_after_a_calm)
{
    static const int64_t steps_ms[] = {800, 1600, 3200, 6400, 12800, 25600, 30000, 30000};
    struct backoff backoff = {0};
    for (size_t i = 0; i < COUNT_OF(steps_ms); i++) {
        int64_t wait_ms = backoff_take(&backoff, 1000);
        assert_in_range(wait_ms, steps_ms[i], 2 * steps_ms[i]);
    }
    assert_in_range(backoff_take(&backoff, 122000), 800, 1600);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_rate_is_no_cap),
        cmocka_unit_test(a_burst_goes_at_once_and_idling_saves_up_no_more),
        cmocka_unit_test(the_rate_holds_however_often_it_is_asked),
        cmocka_unit_test(a_tiny_rate_waits_long_and_does_not_overflow),
        cmocka_unit_test(the_wait_doubles_for_five_retries),
        cmocka_unit_test(slow_failures_use_up_the_five_seconds),
        cmocka_unit_test(time_that_the_server_asks_for_comes_on_top),
        cmocka_unit_test(what_would_fail_again_is_not_retried),
        cmocka_unit_test(a_ration_is_waited_for_over_a_minute_and_then_given_up),
        cmocka_unit_test(a_ration_leaves_the_other_rules_alone),
        cmocka_unit_test(the_back_off_doubles_to_its_cap_and_starts_over_after_a_calm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
