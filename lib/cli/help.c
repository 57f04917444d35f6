#include "cli/help.h"

#include "base/version.h"
#include "cli/console.h"
#include "render/tabbed.h"
#include "text/spelling.h"

/* What is left of 80 columns beside a topic's name, and beside a flag. */
#define NAMES_WIDTH 66
#define CHOICES_WIDTH 54

/* These stand in full on a command's page, after its own. Each other group has a topic. */
#define MAIN_FLAGS (FLAGS_WATCH | FLAGS_OUTPUT | FLAGS_OUTPUT_FILE)

struct topic {
    const char *name;
    const char *summary;
    void (*add)(struct tabbed *page, const struct topic *topic, const struct command_spec *command);
    unsigned flag_groups;
    const char *in_brief; /* on a command's page, in place of the names of many flags */
};

static void add_line(struct tabbed *page, struct str text)
{
    tabbed_end_line(page, text, STYLE_PLAIN);
}

static void add_heading(struct tabbed *page, struct str heading)
{
    add_line(page, STR(""));
    add_line(page, heading);
}

static void add_entry(struct tabbed *page, struct str term, struct str meaning)
{
    tabbed_cell(page, STR(""), STYLE_PLAIN);
    tabbed_cell(page, term, STYLE_PLAIN);
    add_line(page, meaning);
}

static void add_names(struct tabbed *page, struct str term, str_list names, size_t width)
{
    struct buf line = {0};
    FOR_EACH (const struct str, name, names) {
        if (line.len + 1 + name->len > width) {
            add_entry(page, term, buf_finish(&line, page->arena));
            term = STR("");
        }
        buf_format(&line, "%s%.*s", line.len ? " " : "", STR_ARG(*name));
    }
    add_entry(page, term, buf_finish(&line, page->arena));
}

static void add_flag(struct tabbed *page, const struct flag *flag,
                     const struct command_spec *command)
{
    struct arena *arena = page->arena;
    struct buf term = {0};
    if (flag->letter)
        buf_format(&term, "-%c, ", flag->letter);
    buf_format(&term, "--%s", flag->name);
    if (flag->value_name)
        buf_format(&term, " %s", flag->value_name);

    if (!flag->choices) {
        add_entry(page, buf_finish(&term, arena), str_from(flag->help));
        return;
    }
    struct str meaning = str_format(arena, "%s %s", flag->help,
                                    either_of(arena, command_choices(arena, command, flag)).ptr);
    add_names(page, buf_finish(&term, arena), str_split(arena, meaning, ' '), CHOICES_WIDTH);
}

static void add_flags(struct tabbed *page, unsigned groups, const struct command_spec *command)
{
    FOR_EACH (const struct flag, flag, shared_flags)
        if (flag->groups & groups)
            add_flag(page, flag, command);
}

static void add_flag_topic(struct tabbed *page, const struct topic *topic,
                           const struct command_spec *command)
{
    add_line(page, str_format(page->arena, "%s:", topic->summary));
    unsigned taken = topic->flag_groups & command->flag_groups;
    add_flags(page, taken ? taken : topic->flag_groups, command);
}

static void add_columns(struct tabbed *page, const struct topic *topic,
                        const struct command_spec *command)
{
    if (!command->columns) {
        add_line(page, str_format(page->arena, "%s prints no table.", command->name));
        return;
    }
    add_line(page, str_format(page->arena, "%s:", topic->summary));
    FOR_EACH (const struct column, column, *command->columns)
        add_entry(page, str_from(column->name), str_from(column->help));
}

static void add_usage(struct tabbed *page, const struct topic *topic,
                      const struct command_spec *command);

static const struct topic topics[] = {
    {"flags", "The flags of a command", .add = add_usage},
    {"table", "How a table looks", add_flag_topic, .flag_groups = FLAGS_TABLE | FLAGS_LABELS},
    {"filters", "What is shown", add_flag_topic, .flag_groups = ALL_FILTERS},
    {"sources", "What is read", add_flag_topic, .flag_groups = FLAGS_SOURCE,
     .in_brief = "--contexts, --from, --demo and more"},
    {"usage", "Real usage", add_flag_topic, .flag_groups = FLAGS_USAGE | FLAGS_PROMETHEUS},
    {"kubelet", "The kubelet's view", add_flag_topic, .flag_groups = FLAGS_KUBELET},
    {"scaling", "Cluster API's node groups", add_flag_topic, .flag_groups = FLAGS_GROUPS,
     .in_brief = "--management-context and more, for Cluster API"},
    {"connection", "The connection, as for kubectl", add_flag_topic,
     .flag_groups = FLAGS_CONNECTION,
     .in_brief = "--kubeconfig, --context and more, as for kubectl"},
    {"login", "Logging in, as for kubectl", add_flag_topic, .flag_groups = FLAGS_LOGIN,
     .in_brief = "--token, --as and more, as for kubectl"},
    {"columns", "The columns, which --sort-by takes", .add = add_columns},
};

pair_list help_topics(struct arena *arena)
{
    pair_list list = {0};
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        VEC_PUSH(arena, &list,
                 (struct pair){str_from(topics[i].name), str_from(topics[i].summary)});
    return list;
}

/* What the topic has for the command. */
static str_list names_in(struct arena *arena, const struct topic *topic,
                         const struct command_spec *command)
{
    str_list names = {0};
    if (topic->add == add_columns && command->columns)
        FOR_EACH (const struct column, column, *command->columns)
            VEC_PUSH(arena, &names, str_from(column->name));
    FOR_EACH (const struct flag, flag, shared_flags)
        if (flag->groups & topic->flag_groups & command->flag_groups)
            VEC_PUSH(arena, &names,
                     flag->letter ? str_format(arena, "-%c", flag->letter)
                                  : str_format(arena, "--%s", flag->name));
    return names;
}

static struct str words_of(struct arena *arena, const char *first, const char *second)
{
    return str_copy(arena, str_trim(str_format(arena, "%s %s", first, second)));
}

static void add_usage(struct tabbed *page, const struct topic *topic,
                      const struct command_spec *command)
{
    (void)topic;
    struct arena *arena = page->arena;
    bool has_flags = command->own_flags.len || command->flag_groups & MAIN_FLAGS;
    add_line(page, str_format(arena, "Usage: " INVOCATION " %s%s",
                              words_of(arena, command->name, command->arguments).ptr,
                              has_flags ? " [FLAG...]" : ""));
    if (!has_flags)
        return;
    FOR_EACH (const struct flag, flag, command->own_flags)
        add_flag(page, flag, command);
    add_flags(page, command->flag_groups & MAIN_FLAGS, command);
    add_line(page, str_format(arena, "More, with '" INVOCATION " %s TOPIC':",
                              words_of(arena, "help", command->name).ptr));
    for (const struct topic *other = topics; other < topics + COUNT_OF(topics); other++) {
        str_list names = names_in(arena, other, command);
        if (names.len && other->in_brief)
            add_entry(page, str_from(other->name), str_from(other->in_brief));
        else if (names.len)
            add_names(page, str_from(other->name), names, NAMES_WIDTH);
    }
}

static void add_commands(struct tabbed *page, const struct options *options)
{
    add_line(page, STR("Usage: " INVOCATION " [NODE... | COMMAND] [FLAG...]"));
    /* Those that read no cluster share the last line. */
    for (const struct command_spec *const *command = options->commands + 1; *command; command++)
        if (!(*command)->run && command_word(*command, options->commands[0]).len)
            add_entry(page, words_of(page->arena, (*command)->name, (*command)->arguments),
                      str_from((*command)->summary));
    add_line(
        page,
        STR("Also: version, help COMMAND, and help flags for -o, -n, --context and the rest."));
}

static void add_command(struct tabbed *page, const struct options *options,
                        const struct command_spec *command)
{
    add_line(page, str_from(command->summary));
    add_heading(page, STR("Examples:"));
    for (const char *const *example = command->examples; *example; example += 2)
        add_entry(page, words_of(page->arena, INVOCATION, example[0]), str_from(example[1]));
    if (command == options->commands[0]) {
        add_commands(page, options); /* with no empty line, so that they fit a screen */
    } else {
        add_line(page, STR(""));
        add_usage(page, NULL, command);
    }
    for (const struct command_spec *const *each = options->commands; *each; each++)
        if (command->has_subcommands && command_word(*each, command).len)
            add_entry(page, command_word(*each, command), str_from((*each)->summary));
}

static const struct topic *topic_find(struct str word)
{
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        if (str_is(word, topics[i].name))
            return &topics[i];
    return NULL;
}

static enum exit_status refuse(const struct options *options, struct str word)
{
    struct guess guess = {.typed = word, .best = NULL};
    for (size_t i = 0; i < COUNT_OF(topics); i++)
        guess_consider(&guess, topics[i].name);
    const char *meant = command_guess(options, word) ? command_guess(options, word) : guess.best;

    struct err err;
    err_record(&err, ERR_USAGE, "there is no command or topic \"%.*s\"", STR_ARG(word));
    if (meant)
        err_advise(&err, "did you mean '%s'?", meant);
    else
        err_advise(&err, "see '" INVOCATION " --help'");
    console_error(&err);
    return EXIT_USAGE;
}

enum exit_status help_run(struct arena *arena, const struct options *options)
{
    const struct command_spec *command =
        options->wants_help ? options->command : options->commands[0];
    const struct topic *topic = NULL;
    FOR_EACH (const struct str, word, options->wants_help ? (str_list){0} : options->arguments) {
        if (subcommand_find(options, command, *word))
            command = subcommand_find(options, command, *word);
        else if (command_find(options, *word))
            command = command_find(options, *word);
        else if (topic_find(*word))
            topic = topic_find(*word);
        else
            return refuse(options, *word);
    }

    struct tabbed page = {.arena = arena};
    if (topic)
        topic->add(&page, topic, command);
    else
        add_command(&page, options, command);
    tabbed_align(&page);
    struct buf text = {0};
    tabbed_write(&text, &page, false);
    /* A --help at the end of a long command line must not cost the file that it names. */
    struct str path = options->wants_help ? STR("") : options->output_file;
    return console_print_to(arena, path, buf_finish(&text, arena)) ? EXIT_ANSWERED : EXIT_NO_ANSWER;
}
