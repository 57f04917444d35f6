#include "codec/protobuf.h"
#include "tests/unit/support.h"

TEST(reads_each_wire_type)
{
    struct str input = STR("\x08\x96\x01"
                           "\x11"
                           "12345678"
                           "\x1d"
                           "1234"
                           "\x8a\x01\x02"
                           "hi"
                           "\x28\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01");
    static const struct protobuf_field expected[] = {
        {.number = 1, .value = 150},
        {.number = 2},
        {.number = 3},
        {17, true, 2, STR_INIT("hi")},
        {.number = 5, .value = UINT64_MAX},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        struct protobuf_field field;
        assert_int_equal(protobuf_next(&input, &field), PROTOBUF_OK);
        assert_int_equal(field.number, expected[i].number);
        assert_int_equal(field.value, expected[i].value);
        assert_true(str_equal(field.payload, expected[i].payload));
    }
    assert_int_equal(input.len, 0);
}

static void assert_not_taken(struct str input, enum protobuf_result expected)
{
    struct str rest = input;
    assert_int_equal(protobuf_next(&rest, &(struct protobuf_field){0}), expected);
    assert_int_equal(rest.len, input.len);
}

TEST(a_field_that_is_not_whole_is_left_alone)
{
    struct str field = STR("\x8a\x01\x02"
                           "hi");
    for (size_t len = 0; len < field.len; len++)
        assert_not_taken(str_slice(field, 0, len), PROTOBUF_SHORT);
    assert_not_taken(STR("\x0a\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01x"), PROTOBUF_SHORT);
}

TEST(refuses_field_zero_groups_and_overlong_numbers)
{
    assert_not_taken(STR("\x00\x00"), PROTOBUF_MALFORMED);
    assert_not_taken(STR("\x0b\x0c"), PROTOBUF_MALFORMED);
    assert_not_taken(STR("\x80\x80\x80\x80\x10\x00"), PROTOBUF_MALFORMED);
    assert_not_taken(STR("\x08\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x00"), PROTOBUF_MALFORMED);
}

TEST(the_last_payload_wins_unless_the_message_is_bad)
{
    assert_str(protobuf_payload(STR("\x0a\x01x\x12\x01y\x0a\x01z"), 1), "z");
    assert_str(protobuf_payload(STR("\x0a\x01x"), 2), "");
    assert_str(protobuf_payload(STR("\x0a\x01x\x12\x05y"), 1), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_wire_type),
        cmocka_unit_test(a_field_that_is_not_whole_is_left_alone),
        cmocka_unit_test(refuses_field_zero_groups_and_overlong_numbers),
        cmocka_unit_test(the_last_payload_wins_unless_the_message_is_bad),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
