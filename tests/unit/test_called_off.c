/* The live view calls a slow question off once nobody waits for its answer. */
#include "cli/arguments.h"
#include "cli/run.h"
#include "cmd/commands.h"
#include "question/why.h"
#include "tests/unit/support.h"

static size_t count_judged(bool is_called_off)
{
    struct err err;
    struct arena arena = {0};
    struct run run = {.arena = &arena, .options.commands = all_commands};
    str_list words = str_split(&arena, STR("why --demo"), ' ');
    assert_true(arguments_parse(&arena, words, &run.options, &err) && run_open(&run, &err));
    run_report(&run);

    atomic_bool flag = is_called_off;
    run.answer.is_called_off = &flag;
    struct reasons reasons = ask_why(&run.answer, (struct job_name){0});
    size_t count = reasons.jobs.len + reasons.pods.len + ask_jobs(&run.answer).len;
    run_free(&run);
    arena_free(&arena);
    return count;
}

TEST(nothing_is_judged_once_it_is_called_off)
{
    assert_true(count_judged(false) > 0);
    assert_int_equal(count_judged(true), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_judged_once_it_is_called_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
