#include "cmd/arguments.h"
#include "cmd/commands.h"
#include "cmd/complete.h"
#include "cmd/console.h"

#include <locale.h>
#include <signal.h>

static enum exit_status run(struct arena *arena, str_list words)
{
    if (words.len && str_is(words.items[0], COMPLETE_WORD))
        return complete(arena, (str_list){words.items + 1, words.len - 1});

    struct options options;
    struct err err;
    if (!arguments_parse(arena, words, &options, &err)) {
        console_error(&err);
        return EXIT_USAGE;
    }
    return (options.wants_help ? &command_help : options.command)->run(arena, &options);
}

int main(int argc, char **argv)
{
    /* Only the character set, so that a decimal point stays a point. */
    (void)setlocale(LC_CTYPE, "");
    /* A closed socket or pipe is then an error of the write, and is handled there. */
    (void)signal(SIGPIPE, SIG_IGN);

    struct arena arena = {0};
    str_list words = {0};
    for (int i = 1; i < argc; i++)
        VEC_PUSH(&arena, &words, str_from(argv[i]));
    enum exit_status status = run(&arena, words);
    arena_free(&arena);
    return (int)status;
}
