#include "base/version.h"
#include "cli/arguments.h"
#include "cli/complete.h"
#include "cli/console.h"
#include "cli/execute.h"
#include "cmd/commands.h"
#include "sys/charset.h"

#include <signal.h>

static enum exit_status run(struct arena *arena, struct str program, str_list words)
{
    struct str file_name;
    if (str_starts_with(str_cut_last(program, '/', NULL, &file_name) ? file_name : program,
                        STR(COMPLETE_PROGRAM_PREFIX)))
        return complete(arena, all_commands, words);
    if (words.len && str_is(words.items[0], COMPLETE_WORD))
        return complete(arena, all_commands, (str_list){words.items + 1, words.len - 1});

    struct options options = {.commands = all_commands};
    struct err err;
    enum exit_status status = EXIT_USAGE;
    if (arguments_parse(arena, words, &options, &err))
        status = execute(arena, &options);
    else
        console_error(&err);

    /* A mistyped command passes for a node's name, so only a failure gives it away. */
    if (options.likely_command && (status == EXIT_NO_ANSWER || status == EXIT_USAGE))
        console_hint(
            str_format(arena, "did you mean '" INVOCATION " %s'?", options.likely_command));
    return status;
}

int main(int argc, char **argv)
{
    charset_adopt();
    /* A closed socket or pipe is then an error of the write, and is handled there. */
    (void)signal(SIGPIPE, SIG_IGN);

    struct arena arena = {0};
    str_list words = {0};
    for (int i = 1; i < argc; i++)
        VEC_PUSH(&arena, &words, str_from(argv[i]));
    enum exit_status status = run(&arena, str_from(argv[0]), words);
    arena_free(&arena);
    return (int)status;
}
