#include "base/intern.h"
#include "tests/unit/support.h"

TEST(a_copy_lasts_until_its_last_holder_lets_go)
{
    struct intern_pool pool = {0};
    char text[] = "gpu";
    const char *first = intern(&pool, text, sizeof text);
    assert_ptr_equal(intern(&pool, "gpu", sizeof text), first);
    assert_ptr_not_equal(intern(&pool, "gpu", sizeof text - 1), first);
    assert_null(intern(&pool, text, 0));
    text[0] = 'c';

    intern_release(&pool, first);
    assert_string_equal(first, "gpu");
    assert_int_equal(pool.len, 2);
    intern_release(&pool, first);
    assert_int_equal(pool.len, 1);
    intern_pool_free(&pool);
}

TEST(copies_stay_in_place_while_others_come_and_go)
{
    struct intern_pool pool = {0};
    const size_t *copies[1000];
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        copies[i] = intern(&pool, &i, sizeof i);
    for (size_t i = 0; i < COUNT_OF(copies); i += 2)
        intern_release(&pool, copies[i]);
    for (size_t i = 1; i < COUNT_OF(copies); i += 2) {
        assert_int_equal(*copies[i], i);
        assert_ptr_equal(intern(&pool, &i, sizeof i), copies[i]);
        intern_release(&pool, copies[i]);
        intern_release(&pool, copies[i]);
    }
    assert_null(pool.buckets);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_lasts_until_its_last_holder_lets_go),
        cmocka_unit_test(copies_stay_in_place_while_others_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
