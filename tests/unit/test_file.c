#include "sys/file.h"
#include "tests/unit/support.h"

TEST(a_path_starts_from_the_folder_of_a_file)
{
    static const char *const cases[][3] = {
        {"/a/config", "", ""},
        {"/a/config", "/b/../c", "/b/../c"},
        {"/a/config", "b//./c", "/a/b/c"},
        {"/a/b/config", "../c", "/a/c"},
        {"/config", "c", "/c"},
        {"a/config", "c", "a/c"},
        {"a/config", "../c", "./c"},
        {"../a/config", "../../c", "../../c"},
        {"config", "./c", "./c"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_str(path_beside(&test_arena, str_from(cases[i][0]), str_from(cases[i][1])),
                   cases[i][2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_starts_from_the_folder_of_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
