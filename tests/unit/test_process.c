#include "sys/process.h"
#include "tests/unit/support.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>

static struct command shell(const char *script)
{
    struct command command = {.max_output_bytes = MIB};
    VEC_PUSH(&test_arena, &command.argv, STR("sh"));
    VEC_PUSH(&test_arena, &command.argv, STR("-c"));
    VEC_PUSH(&test_arena, &command.argv, str_from(script));
    return command;
}

static struct str outcome(struct command command)
{
    struct str output;
    struct err err;
    bool ok = process_run(&test_arena, &command, &output, &err);
    return ok ? output : str_copy(&test_arena, str_from(err.text));
}

TEST(a_program_gives_its_output_or_the_reason_why_not)
{
    assert_str(outcome(shell("echo a; echo b")), "a\nb\n");
    assert_str(outcome(shell("echo a; exit 3")), "it failed with exit status 3");
    assert_str(outcome(shell("kill -9 $$")), "it was ended by signal 9");
    assert_str(outcome(shell("exec yes")), "reading its output: it is larger than 1 MiB");
}

static void *call_off_soon(void *is_called_off)
{
    poll(NULL, 0, 100);
    atomic_store((atomic_bool *)is_called_off, true);
    return NULL;
}

/* Returns how the program ended. */
static int call_off(struct command command)
{
    atomic_bool is_called_off = false;
    pthread_t thread;
    int status = 0;
    command.is_called_off = &is_called_off;
    assert_int_equal(pthread_create(&thread, NULL, call_off_soon, &is_called_off), 0);
    struct str text = outcome(command);
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_str(text, "it was called off");
    assert_true(wait(&status) > 0);
    return status;
}

TEST(a_program_that_hangs_can_be_called_off)
{
    static const char *const scripts[] = {"exec sleep 60", "exec sleep 60 >&-"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        int status = call_off(shell(scripts[i]));
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    }
}

TEST(one_that_must_finish_is_left_to)
{
    struct command command = shell("exit 7");
    command.must_finish = true;
    atomic_bool is_called_off = true;
    command.is_called_off = &is_called_off;
    assert_str(outcome(command), "it was called off");
    int status = 0;
    assert_true(wait(&status) > 0);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_gives_its_output_or_the_reason_why_not),
        cmocka_unit_test(a_program_that_hangs_can_be_called_off),
        cmocka_unit_test(one_that_must_finish_is_left_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
