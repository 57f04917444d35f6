#include "cli/commands.h"

#include "base/buf.h"
#include "text/spelling.h"

struct str command_word(const struct command_spec *command, const struct command_spec *parent)
{
    struct str first, second;
    if (!str_cut(str_from(command->name), ' ', &first, &second))
        return parent->name[0] ? STR("") : first;
    return str_is(first, parent->name) ? second : STR("");
}

const struct command_spec *subcommand_find(const struct options *options,
                                           const struct command_spec *parent, struct str word)
{
    for (const struct command_spec *const *command = options->commands; *command; command++)
        if (word.len && str_equal(word, command_word(*command, parent)))
            return *command;
    return NULL;
}

const struct command_spec *command_find(const struct options *options, struct str word)
{
    return subcommand_find(options, options->commands[0], word);
}

const char *command_guess(const struct options *options, struct str word)
{
    struct guess guess = {.typed = word};
    for (const struct command_spec *const *command = options->commands + 1; *command; command++)
        if (command_word(*command, options->commands[0]).len)
            guess_consider(&guess, (*command)->name);
    return guess.best;
}

bool command_selects_nodes(const struct command_spec *command)
{
    return command->candidates == CANDIDATES_NODES && !command->reads_all_nodes;
}

bool command_takes(const struct command_spec *command, const struct flag *flag)
{
    return (flag->groups & command->flag_groups) ||
           flag_find(command->own_flags, str_from(flag->name));
}

bool command_takes_files(const struct command_spec *command)
{
    return command->candidates == CANDIDATES_FILES;
}

bool command_writes(const struct command_spec *command, enum output_format format)
{
    if (format == OUTPUT_JSON || format == OUTPUT_YAML)
        return command->document;
    if (format == OUTPUT_OVERVIEW || format == OUTPUT_CLASSIC)
        return !command->name[0];
    return format == OUTPUT_PROMETHEUS ? command->metrics != NULL : command->table != NULL;
}

flag_list command_flags(struct arena *arena, const struct command_spec *command)
{
    VEC(struct flag) flags = {0};
    VEC_PUSH_ALL(arena, &flags, command->own_flags);
    FOR_EACH (const struct flag, flag, shared_flags)
        if (flag->groups & command->flag_groups)
            VEC_PUSH(arena, &flags, *flag);
    return (flag_list){flags.items, flags.len};
}

str_list command_choices(struct arena *arena, const struct command_spec *command,
                         const struct flag *flag)
{
    str_list names = {0};
    for (const struct choice *choice = flag->choices; choice && choice->name; choice++)
        if (flag->groups != FLAGS_OUTPUT ||
            command_writes(command, (enum output_format)choice->value))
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
