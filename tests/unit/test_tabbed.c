#include "render/tabbed.h"
#include "tests/unit/support.h"

/* Takes text as tabwriter does, with tabs and newlines. */
static struct tabbed tabbed_of(struct str text, enum style style)
{
    struct tabbed tabbed = {.arena = &test_arena};
    for (struct str line, cell; str_cut(text, '\n', &line, &text);) {
        while (str_cut(line, '\t', &cell, &line))
            tabbed_cell(&tabbed, cell, style);
        tabbed_end_line(&tabbed, cell, style);
    }
    return tabbed;
}

static struct str aligned(const char *text, bool has_color)
{
    struct tabbed tabbed = tabbed_of(str_from(text), STYLE_GOOD);
    struct buf out = {0};
    tabbed_align(&tabbed);
    tabbed_write(&out, &tabbed, has_color);
    return buf_finish(&out, &test_arena);
}

TEST(pads_cells_to_the_widest_above_or_below_and_never_the_tail)
{
    assert_str(aligned("a\tb\tlong tail\nccc\t\td\ne\tff\t\n", false), "a    b   long tail\n"
                                                                       "ccc      d\n"
                                                                       "e    ff  \n");
}

TEST(a_line_without_a_column_ends_its_block)
{
    assert_str(aligned("a\twide\tx\nbb\ttail only\nc\td\tx\n-\ne\tx\n", false), "a   wide  x\n"
                                                                                "bb  tail only\n"
                                                                                "c   d  x\n"
                                                                                "-\n"
                                                                                "e  x\n");
}

TEST(escapes_take_room_and_colours_do_not)
{
    assert_str(aligned("\x1b\tx\na\tx\n", false), "\\x1b  x\na     x\n");
    assert_str(aligned("a\t\t\n", true), "\x1b[32ma\x1b[0m    \n");
}

TEST(measures_a_line_in_bytes_and_the_table_without_its_rules)
{
    struct tabbed tabbed = tabbed_of(STR("abc\tx\n--------------------\n"), STYLE_PLAIN);
    assert_int_equal(tabbed_align(&tabbed), 6);
    tabbed_cell(&tabbed, STR("\u00e9"), STYLE_PLAIN);
    assert_int_equal(tabbed_end_line(&tabbed, STR("x"), STYLE_PLAIN), 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pads_cells_to_the_widest_above_or_below_and_never_the_tail),
        cmocka_unit_test(a_line_without_a_column_ends_its_block),
        cmocka_unit_test(escapes_take_room_and_colours_do_not),
        cmocka_unit_test(measures_a_line_in_bytes_and_the_table_without_its_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
