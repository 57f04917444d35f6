#include "tests/unit/support.h"

#include <string.h>

static void assert_filled(const unsigned char *bytes, size_t size, unsigned char value)
{
    for (size_t i = 0; i < size; i++)
        assert_int_equal(bytes[i], value);
}

TEST(allocations_are_zeroed_aligned_and_apart)
{
    static const size_t sizes[] = {0, 1, 7, 4 * KIB, 3, MIB, 9, 4 * KIB - 1};
    struct arena arena = {0};
    unsigned char *starts[COUNT_OF(sizes)];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        starts[i] = arena_alloc(&arena, sizes[i]);
        assert_int_equal((uintptr_t)starts[i] % _Alignof(int64_t), 0);
        assert_filled(starts[i], sizes[i], 0);
        memset(starts[i], (int)i, sizes[i]);
    }
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_filled(starts[i], sizes[i], (unsigned char)i);
    arena_free(&arena);
}

TEST(a_reset_arena_serves_the_same_memory_zeroed)
{
    struct arena arena = {0};
    arena_reset(&arena);
    void *first = memset(arena_alloc(&arena, 100), 0xFF, 100);
    arena_reset(&arena);
    unsigned char *second = arena_alloc(&arena, 100);
    assert_ptr_equal(second, first);
    assert_filled(second, 100, 0);
    arena_free(&arena);
}

TEST(what_is_absorbed_outlives_its_first_arena)
{
    struct arena arena = {0}, other = {0};
    struct str own = str_copy(&arena, STR("own")), taken = str_copy(&other, STR("taken"));
    arena_absorb(&arena, &other);
    assert_null(other.newest);
    arena_absorb(&arena, &other);
    memset(arena_alloc(&arena, KIB), 0xFF, KIB);
    assert_str(own, "own");
    assert_str(taken, "taken");
    arena_free(&arena);
}

TEST(a_vector_keeps_its_items_as_it_grows_and_after_it_is_shortened)
{
    VEC(size_t) numbers = {0};
    for (size_t i = 0; i < 100; i++)
        VEC_PUSH(&test_arena, &numbers, i);
    numbers.len = 3;
    for (size_t i = 3; i < 1000; i++)
        VEC_PUSH(&test_arena, &numbers, i);
    for (size_t i = 0; i < 1000; i++)
        assert_int_equal(numbers.items[i], i);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(allocations_are_zeroed_aligned_and_apart),
        cmocka_unit_test(a_reset_arena_serves_the_same_memory_zeroed),
        cmocka_unit_test(what_is_absorbed_outlives_its_first_arena),
        cmocka_unit_test(a_vector_keeps_its_items_as_it_grows_and_after_it_is_shortened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
