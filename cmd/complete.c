/* Shell completion, in the protocol that kubectl expects of a plugin: the words so far come as
 * arguments, and each candidate goes on a line with its description, followed by a directive. */
#include "cmd/complete.h"

#include "cmd/arguments.h"
#include "cmd/console.h"

#define ALLOW_FILE_NAMES 0
#define NO_FILE_NAMES 4

struct completion {
    struct arena *arena;
    const struct command_spec *command;
    bool has_argument;
    const struct flag *open_flag; /* the one whose value is being typed */
    struct str typed;
    struct buf output;
};

static void offer(struct completion *completion, struct str candidate, const char *description)
{
    if (!str_equal_ignoring_case(str_slice(candidate, 0, completion->typed.len), completion->typed))
        return;
    buf_format(&completion->output, "%.*s%s%s\n", STR_ARG(candidate), description ? "\t" : "",
               description ? description : "");
}

static const struct flag *flag_in(struct str word)
{
    if (!str_strip_prefix(&word, STR("-")))
        return NULL;
    str_strip_prefix(&word, STR("-"));
    return flag_find(word);
}

static void read_word(struct completion *completion, struct str word)
{
    const struct flag *flag = flag_in(word);
    if (completion->open_flag) {
        completion->open_flag = NULL;
    } else if (str_starts_with(word, STR("-"))) {
        completion->open_flag = flag && flag->type != FLAG_SWITCH ? flag : NULL;
    } else if (!completion->has_argument) {
        completion->has_argument = true;
        completion->command = command_find(word) ? command_find(word) : completion->command;
    }
}

static void offer_values(struct completion *completion, const struct flag *flag)
{
    const column_list *columns = completion->command->columns;
    for (const struct choice *choice = flag->choices; choice && choice->name; choice++)
        offer(completion, str_from(choice->name), NULL);
    if (flag->offset == offsetof(struct options, sort_by) && columns)
        FOR_EACH (const struct column, column, *columns)
            offer(completion, str_from(column->name), column->help);
    if (flag->offset == offsetof(struct options, scheme)) {
        str_list names = scheme_names(completion->arena);
        FOR_EACH (const struct str, name, names)
            offer(completion, *name, NULL);
    }
}

static void offer_all(struct completion *completion)
{
    if (completion->open_flag) {
        offer_values(completion, completion->open_flag);
    } else if (str_starts_with(completion->typed, STR("-"))) {
        FOR_EACH (const struct flag, flag, all_flags)
            if (flag->groups & completion->command->flag_groups)
                offer(completion, str_format(completion->arena, "--%s", flag->name), flag->help);
    } else if (!completion->has_argument || completion->command == &command_help) {
        for (const struct command_spec *const *command = all_commands + 1; *command; command++)
            offer(completion, str_from((*command)->name), (*command)->summary);
    }
}

enum exit_status complete(struct arena *arena, str_list words)
{
    struct completion completion = {.arena = arena, .command = &command_classic};
    for (size_t i = 0; i + 1 < words.len; i++)
        read_word(&completion, words.items[i]);
    if (words.len)
        completion.typed = words.items[words.len - 1];

    struct str name, value;
    if (!completion.open_flag && str_cut(completion.typed, '=', &name, &value)) {
        completion.open_flag = flag_in(name);
        completion.typed = completion.open_flag ? value : completion.typed;
    }
    offer_all(&completion);

    const struct flag *flag = completion.open_flag;
    bool takes_file = flag && str_is(STR("FILE"), flag->value_name);
    buf_format(&completion.output, ":%d\n", takes_file ? ALLOW_FILE_NAMES : NO_FILE_NAMES);
    bool ok = console_print(buf_view(&completion.output));
    buf_free(&completion.output);
    return ok ? EXIT_ANSWERED : EXIT_NO_ANSWER;
}
