#include "cli/commands.h"

#include "base/buf.h"
#include "cli/spelling.h"

const struct command_spec *const all_commands[] = {
    &command_classic,  &command_nodes,   &command_gpus,  &command_pods, &command_by,
    &command_why,      &command_fit,     &command_check, &command_idle, &command_groups,
    &command_snapshot, &command_version, &command_help,  NULL,
};

const struct command_spec *command_find(struct str word)
{
    for (const struct command_spec *const *command = all_commands; *command; command++)
        if (word.len && str_is(word, (*command)->name))
            return *command;
    return NULL;
}

const char *command_guess(struct str word)
{
    struct guess guess = {.typed = word};
    for (const struct command_spec *const *command = all_commands + 1; *command; command++)
        guess_consider(&guess, (*command)->name);
    return guess.best;
}

str_list command_choices(struct arena *arena, const struct command_spec *command,
                         const struct flag *flag)
{
    unsigned lacked = flag->groups == FLAGS_OUTPUT ? command->lacked_formats : 0;
    str_list names = {0};
    for (const struct choice *choice = flag->choices; choice && choice->name; choice++)
        if (!(lacked & FORMAT_BIT(choice->value)))
            VEC_PUSH(arena, &names, str_from(choice->name));
    return names;
}

struct str either_of(struct arena *arena, str_list names)
{
    struct buf text = {0};
    for (size_t i = 0; i < names.len; i++) {
        if (i)
            buf_add_text(&text, i + 1 < names.len ? ", " : " or ");
        buf_add(&text, names.items[i]);
    }
    return buf_finish(&text, arena);
}
