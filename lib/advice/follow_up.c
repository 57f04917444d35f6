#include "advice/follow_up.h"

#include "base/buf.h"
#include "base/version.h"
#include "codec/shell.h"

static void add_words(struct buf *command, str_list words)
{
    FOR_EACH (const struct str, word, words)
        buf_format(command, " %.*s", STR_ARG(*word));
}

struct str follow_up_command(struct arena *arena, struct follow_up follow_up,
                             struct source_flags flags)
{
    struct buf command = {0};
    buf_format(&command, INVOCATION " %.*s", STR_ARG(follow_up.words));
    if (flags.contexts.len && follow_up.context.len)
        buf_format(&command, " --context %s", shell_word(arena, follow_up.context).ptr);
    else
        add_words(&command, flags.contexts);
    add_words(&command, flags.others);
    return buf_finish(&command, arena);
}
