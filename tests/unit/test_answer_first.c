/* What `why` has to get into the first lines of a narrow terminal, for every pod of every case. */
#include "advice/cause.h"
#include "cli/arguments.h"
#include "cli/run.h"
#include "cmd/commands.h"
#include "question/why.h"
#include "render/placement_text.h"
#include "report/placement.h"
#include "tests/unit/support.h"

#include <glob.h>

#define WIDTH 80
#define LINES 5

/* Joined by blanks, as they were before they were broken. */
static struct str first_lines(struct answer *answer, const struct explanation *explanation)
{
    struct buf text = {0};
    struct reasons reasons = {.pods = {&explanation, 1}, OF_A_POD};
    struct table table = explanations_table(answer->arena, &answer->view, &reasons);
    render_explanations(&text, &reasons, &table, &(struct look){.width = WIDTH});
    str_list lines = str_split(answer->arena, buf_finish(&text, answer->arena), '\n');
    lines.len = MIN(lines.len, LINES);
    return str_join(answer->arena, lines, " ");
}

static size_t check_case(const char *path)
{
    struct err err;
    struct arena arena = {0};
    struct run run = {.arena = &arena, .options.commands = all_commands};
    str_list words = str_split(&arena, str_format(&arena, "why --from %s", path), ' ');
    if (!arguments_parse(&arena, words, &run.options, &err) || !run_open(&run, &err))
        fail_msg("%s: %s", path, err.text);
    run_report(&run);

    explanation_list explanations = ask_why(&run.answer, (struct job_name){0}).pods;
    for (size_t i = 0; i < explanations.len; i++) {
        const struct diagnosis *diagnosis = explanations.items[i]->diagnosis;
        struct str lines = first_lines(&run.answer, explanations.items[i]);
        struct str verdict =
            str_format(&arena, "%s (%s)", verdict_name(diagnosis->verdict), diagnosis->cause);
        if (!str_starts_with(lines, verdict) ||
            !str_contains(lines, diagnosis_remedy(&arena, diagnosis)))
            fail_msg("%s: the answer does not come first in: %s", path, lines.ptr);
    }
    run_free(&run);
    arena_free(&arena);
    return explanations.len;
}

TEST(verdict_cause_and_remedy_come_first)
{
    glob_t cases;
    size_t pod_count = 0;
    assert_int_equal(glob("tests/cases/*.*", 0, NULL, &cases), 0);
    for (size_t i = 0; i < cases.gl_pathc; i++)
        pod_count += check_case(cases.gl_pathv[i]);
    globfree(&cases);
    assert_true(pod_count > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdict_cause_and_remedy_come_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
