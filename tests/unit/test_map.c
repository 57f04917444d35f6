#include "base/map.h"
#include "tests/unit/support.h"

TEST(an_empty_map_has_nothing)
{
    struct map map = {0};
    size_t cursor = 0;
    assert_null(map_get(&map, STR("a")));
    assert_null(map_remove(&map, STR("a")));
    assert_null(map_next(&map, &cursor));
    map_free(&map);
}

TEST(a_replaced_entry_lets_go_of_its_old_key)
{
    struct map map = {0};
    char old_key[] = "key";
    int first, second;
    assert_null(map_put(&map, str_from(old_key), &first));
    assert_ptr_equal(map_put(&map, STR("key"), &second), &first);
    old_key[0] = 'x';
    assert_ptr_equal(map_get(&map, STR("key")), &second);
    assert_int_equal(map.len, 1);
    map_free(&map);
}

struct entry {
    struct str key;
    bool is_in;
};

static void assert_holds_exactly(const struct map *map, const struct entry *entries, size_t count)
{
    size_t expected = 0, walked = 0, cursor = 0;
    for (size_t i = 0; i < count; i++) {
        assert_ptr_equal(map_get(map, entries[i].key), entries[i].is_in ? &entries[i] : NULL);
        expected += entries[i].is_in;
    }
    for (const struct entry *entry; (entry = map_next(map, &cursor)); walked++)
        assert_true(entry->is_in);
    assert_int_equal(walked, expected);
    assert_int_equal(map->len, expected);
}

/* Small maps make the probes collide, and wrap round the end. */
TEST(agrees_with_an_array_through_growth_and_removal)
{
    uint32_t random = 1;
    for (size_t count = 5; count <= 320; count *= 2) {
        struct map map = {0};
        struct entry *entries = arena_array(&test_arena, count, sizeof *entries);
        for (size_t i = 0; i < count; i++)
            entries[i].key = str_format(&test_arena, "pod-%zu", i);

        for (int step = 0; step < 2000; step++) {
            random = random * 1664525 + 1013904223;
            struct entry *entry = &entries[(random >> 16) % count];
            if (entry->is_in)
                assert_ptr_equal(map_remove(&map, entry->key), entry);
            else
                assert_null(map_put(&map, entry->key, entry));
            entry->is_in = !entry->is_in;
            assert_holds_exactly(&map, entries, count);
        }
        map_free(&map);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_map_has_nothing),
        cmocka_unit_test(a_replaced_entry_lets_go_of_its_old_key),
        cmocka_unit_test(agrees_with_an_array_through_growth_and_removal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
