/* The help and version commands. They need no kubeconfig. */
#include "cmd/arguments.h"
#include "cmd/commands.h"
#include "cmd/console.h"
#include "cmd/version.h"
#include "render/tabbed.h"

#define CONNECTION_TOPIC "connection"

static void add_line(struct tabbed *page, struct str text)
{
    tabbed_end_line(page, text, STYLE_PLAIN);
}

static void add_heading(struct tabbed *page, const char *heading)
{
    add_line(page, STR(""));
    add_line(page, str_from(heading));
}

static void add_entry(struct tabbed *page, struct str term, struct str meaning)
{
    tabbed_cell(page, STR(""), STYLE_PLAIN);
    tabbed_cell(page, term, STYLE_PLAIN);
    add_line(page, meaning);
}

static void add_flag(struct tabbed *page, const struct flag *flag)
{
    struct buf term = {0};
    if (flag->letter)
        buf_format(&term, "-%c, ", flag->letter);
    buf_format(&term, "--%s", flag->name);
    if (flag->value_name)
        buf_format(&term, " %s", flag->value_name);

    struct str meaning = str_from(flag->help);
    if (flag->choices)
        meaning = str_format(page->arena, "%s %s", flag->help, flag_choices(page->arena, flag).ptr);
    add_entry(page, buf_finish(&term, page->arena), meaning);
}

static void add_flags(struct tabbed *page, unsigned groups)
{
    FOR_EACH (const struct flag, flag, all_flags)
        if (flag->groups & groups)
            add_flag(page, flag);
}

static struct str usage_of(struct arena *arena, const struct command_spec *command)
{
    return str_trim(str_format(arena, "%s %s", command->name, command->arguments));
}

static void add_command_help(struct tabbed *page, const struct command_spec *command)
{
    struct arena *arena = page->arena;
    add_line(page, str_from(command->summary));
    if (command->examples)
        add_heading(page, "Examples:");
    for (const char *const *example = command->examples; example && *example; example += 2)
        add_entry(page, str_format(arena, INVOCATION " %s", example[0]), str_from(example[1]));

    add_line(page, STR(""));
    add_line(page, str_format(arena, "Usage: " INVOCATION " %.*s [FLAG...]",
                              STR_ARG(usage_of(arena, command))));
    if (command == &command_classic) {
        add_heading(page, "Commands:");
        for (const struct command_spec *const *other = all_commands + 1; *other; other++)
            add_entry(page, usage_of(arena, *other), str_from((*other)->summary));
    }
    if (command->columns && command->name[0]) {
        add_heading(page, "Columns:");
        FOR_EACH (const struct column, column, *command->columns)
            add_entry(page, str_from(column->name), str_from(column->help));
    }
    if (command->flag_groups & FLAGS_SOURCE) {
        add_heading(page, "Flags:");
        add_flags(page, command->flag_groups & ~(unsigned)FLAGS_CONNECTION);
        add_heading(page,
                    "For --kubeconfig, --context and more: " INVOCATION " help " CONNECTION_TOPIC);
    }
}

static enum exit_status print(struct buf *text)
{
    bool ok = console_print(buf_view(text));
    buf_free(text);
    return ok ? EXIT_ANSWERED : EXIT_NO_ANSWER;
}

/* It also serves --help after any command. */
static enum exit_status run_help(struct arena *arena, const struct options *options)
{
    const struct command_spec *command = options->wants_help ? options->command : &command_classic;
    struct str topic = {0};
    if (!options->wants_help && options->arguments.len) {
        topic = options->arguments.items[0];
        command = command_find(topic);
    }

    struct tabbed page = {.arena = arena};
    if (command) {
        add_command_help(&page, command);
    } else if (str_is(topic, CONNECTION_TOPIC)) {
        add_line(&page, STR("Flags for the connection, which mean what they mean to kubectl:"));
        add_flags(&page, FLAGS_CONNECTION);
    } else {
        struct err err;
        err_record(&err, ERR_USAGE, "there is no command \"%.*s\"", STR_ARG(topic));
        err_advise(&err, "see '" INVOCATION " --help'");
        console_error(&err);
        return EXIT_USAGE;
    }

    struct buf text = {0};
    tabbed_align(&page);
    tabbed_write(&text, &page, false);
    return print(&text);
}

static enum exit_status run_version(struct arena *arena, const struct options *options)
{
    (void)arena, (void)options;
    struct buf text = {0};
    buf_add_text(&text, PROGRAM " " VERSION "\n");
    return print(&text);
}

const struct command_spec command_version = {
    .name = "version",
    .arguments = "",
    .summary = "Print the version.",
    .flag_groups = FLAGS_GENERAL | FLAGS_CONNECTION,
    .run = run_version,
};

const struct command_spec command_help = {
    .name = "help",
    .arguments = "[COMMAND]",
    .summary = "Explain a command.",
    .flag_groups = FLAGS_GENERAL | FLAGS_CONNECTION,
    .most_arguments = 1,
    .run = run_help,
};
