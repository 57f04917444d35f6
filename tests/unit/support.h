/* cmocka, and what the unit tests share. */
#ifndef TESTS_UNIT_SUPPORT_H
#define TESTS_UNIT_SUPPORT_H

#include "base/amount.h"
#include "base/str.h"

/* cmocka.h needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Lives until the end of the test program. */
extern struct arena test_arena;

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_str(actual, expected)                                                               \
    assert_string_equal(str_copy(&test_arena, actual).ptr, expected)

#define assert_amount(actual, expected)                                                            \
    do {                                                                                           \
        assert_true((actual).known);                                                               \
        assert_int_equal((actual).value, expected);                                                \
    } while (0)

#define assert_unknown(actual) assert_false((actual).known)

#endif
