#include "tests/unit/support.h"
#include "text/timestamp.h"

static struct amount parsed(bool (*parse)(struct str, int64_t *), const char *text)
{
    int64_t value;
    return parse(str_from(text), &value) ? amount_of(value) : AMOUNT_UNKNOWN;
}

TEST(reads_times_around_leap_days_and_in_any_zone)
{
    assert_amount(parsed(timestamp_parse, "1970-01-01T00:00:00Z"), 0);
    assert_amount(parsed(timestamp_parse, "1969-12-31T23:59:59Z"), -1);
    assert_amount(parsed(timestamp_parse, "0001-01-01T00:00:00Z"), -62135596800);
    assert_amount(parsed(timestamp_parse, "2000-02-29T00:00:00Z"), 951782400);
    assert_amount(parsed(timestamp_parse, "2100-03-01T00:00:00Z"), 4107542400);
    assert_amount(parsed(timestamp_parse, "2038-01-19T03:14:08.999999999Z"), INT64_C(1) << 31);
    assert_amount(parsed(timestamp_parse, "1970-01-01T05:30:00+05:30"), 0);
    assert_amount(parsed(timestamp_parse, "1970-01-01 00:00:00-01:00"), 3600);
}

TEST(refuses_what_is_no_time)
{
    static const char *const cases[] = {
        "",
        "2026-01-05",
        "2026-01-05T08:00:00",
        "2026-1-05T08:00:00Z",
        "2026-00-05T08:00:00Z",
        "2026-13-05T08:00:00Z",
        "2026-04-31T08:00:00Z",
        "2026-12-32T08:00:00Z",
        "2100-02-29T08:00:00Z",
        "2026-01-05T24:00:00Z",
        "2026-01-05T08:00:00.Z",
        "2026-01-05T08:00:00+0100",
        "2026-01-05T08:00:00+01:00 ",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_unknown(parsed(timestamp_parse, cases[i]));
}

TEST(reads_durations_and_rounds_up)
{
    assert_amount(parsed(duration_parse, "0"), 0);
    assert_amount(parsed(duration_parse, "30"), 30000);
    assert_amount(parsed(duration_parse, "1h1m1s1ms"), 3661001);
    assert_amount(parsed(duration_parse, "1.1s"), 1100);
    assert_amount(parsed(duration_parse, ".5m"), 30000);
    assert_amount(parsed(duration_parse, "1ns"), 1);
    assert_amount(parsed(duration_parse, "1500\u00b5s"), 2);
    assert_amount(parsed(duration_parse, "7d12h"), 648000000);
    assert_amount(parsed(duration_parse, "8760h"), 31536000000);
}

TEST(refuses_what_is_no_duration)
{
    static const char *const cases[] = {
        "", "s", ".s", "-1", "-1s", "1.5", "1m30", "1 s", "9000h", "99999999999999999999s",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_unknown(parsed(duration_parse, cases[i]));
}

TEST(a_time_reads_back_as_it_was_written)
{
    for (int64_t seconds = -62167219200; seconds < 253402300800; seconds += 25000003)
        assert_amount(parsed(timestamp_parse, timestamp_format(&test_arena, seconds).ptr), seconds);
    assert_str(timestamp_format(&test_arena, -1), "1969-12-31T23:59:59Z");
    assert_str(timestamp_format(&test_arena, 951782400), "2000-02-29T00:00:00Z");
    assert_str(timestamp_format(&test_arena, INT64_MIN), "0000-01-01T00:00:00Z");
    assert_str(timestamp_format(&test_arena, INT64_MAX), "9999-12-31T23:59:59Z");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_times_around_leap_days_and_in_any_zone),
        cmocka_unit_test(refuses_what_is_no_time),
        cmocka_unit_test(reads_durations_and_rounds_up),
        cmocka_unit_test(refuses_what_is_no_duration),
        cmocka_unit_test(a_time_reads_back_as_it_was_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
