#include "cli/complete.h"

#include "base/map.h"
#include "cli/arguments.h"
#include "cli/complete_live.h"
#include "cli/console.h"
#include "cli/help.h"
#include "text/terminal.h"
#include "view/breakdown.h"

enum directive {
    ALLOW_FILE_NAMES = 0,
    NO_SPACE_AFTER = 1 << 1,
    NO_FILE_NAMES = 1 << 2,
};

struct completion {
    struct arena *arena;
    struct options options; /* as far as they were typed */
    bool has_conflict;

    /* The word so far is a stem, which each candidate repeats, and then the start of a name. */
    struct str stem, typed;

    struct map offered; /* or on the line already */
    struct buf output;
    bool is_unfinished; /* the last candidate is only the start of a word */
};

/* Some releases of kubectl's shell scripts expand what they are given, and insert it unquoted. */
#define SHELL_SYNTAX "!\"#$&'()*;<>?[\\]^`{|}~"

static bool is_harmless(struct arena *arena, struct str name)
{
    struct buf shown = {0};
    term_add(&shown, name);
    return str_equal(buf_finish(&shown, arena), name) && !str_has_any_of(name, SHELL_SYNTAX);
}

/* Flags that the command would refuse could send a credential to the wrong cluster. */
static pair_list look_up(const struct completion *completion, enum candidates kind)
{
    if (completion->has_conflict)
        return (pair_list){0};
    return live_candidates(completion->arena, &completion->options, kind);
}

static void offer(struct completion *completion, struct str name, struct str description)
{
    if (!str_equal_ignoring_case(str_slice(name, 0, completion->typed.len), completion->typed) ||
        map_get(&completion->offered, name) || !is_harmless(completion->arena, name))
        return;
    map_put(&completion->offered, name, completion);
    buf_format(&completion->output, "%.*s%.*s%s", STR_ARG(completion->stem), STR_ARG(name),
               description.len ? "\t" : "");
    term_add(&completion->output, description);
    buf_add_char(&completion->output, '\n');
    completion->is_unfinished = str_ends_with(name, STR(":"));
}

static void offer_names(struct completion *completion, str_list names)
{
    FOR_EACH (const struct str, name, names)
        offer(completion, *name, STR(""));
}

static void offer_pairs(struct completion *completion, pair_list pairs)
{
    FOR_EACH (const struct pair, pair, pairs)
        offer(completion, pair->key, pair->value);
}

static void move_to_stem(struct completion *completion, size_t len)
{
    completion->stem = str_slice(completion->typed, 0, len);
    completion->typed = str_after(completion->typed, len);
}

static void offer_commands(struct completion *completion, const struct command_spec *parent)
{
    for (const struct command_spec *const *command = completion->options.commands + 1; *command;
         command++)
        if (command_word(*command, parent).len)
            offer(completion, command_word(*command, parent), str_from((*command)->summary));
}

static void offer_flags(struct completion *completion)
{
    flag_list flags = command_flags(completion->arena, completion->options.command);
    FOR_EACH (const struct flag, flag, flags)
        offer(completion, str_format(completion->arena, "--%s", flag->name), str_from(flag->help));
}

/* In the case that was typed, or the shell would drop them. */
static void offer_columns(struct completion *completion)
{
    const column_list *columns = completion->options.command->columns;
    move_to_stem(completion, str_starts_with(completion->typed, STR("-")));
    bool is_lower = str_has_any_of(completion->typed, "abcdefghijklmnopqrstuvwxyz");
    FOR_EACH (const struct column, column, columns ? *columns : (column_list){0}) {
        struct str name = str_from(column->name);
        offer(completion, is_lower ? str_lower(completion->arena, name) : name,
              str_from(column->help));
    }
}

static void offer_entries(struct completion *completion, enum kubeconfig_section section)
{
    struct kubeconfig config = {0};
    if (kubeconfig_load(completion->arena, completion->options.source.connection.kubeconfig,
                        &config, &(struct err){0}))
        FOR_EACH (const struct kubeconfig_entry, entry, config.sections[section])
            offer(completion, entry->name, STR(""));
}

static void offer_next_context(struct completion *completion)
{
    struct str earlier;
    if (str_cut_last(completion->typed, ',', &earlier, NULL))
        move_to_stem(completion, earlier.len + 1);
    offer_entries(completion, KUBECONFIG_CONTEXTS);
}

/* With -n a name will do. Without, it is offered only to one who has begun to type it. */
static void offer_waiting(struct completion *completion)
{
    const struct options *options = &completion->options;
    bool has_namespace = options->source.connection.namespace.len && !options->all_namespaces;
    pair_list pods = look_up(completion, CANDIDATES_WAITING);
    FOR_EACH (const struct pair, pod, pods) {
        struct str namespace, name;
        str_cut(pod->key, '/', &namespace, &name);
        if (has_namespace && !str_equal(namespace, options->source.connection.namespace))
            continue;
        if (has_namespace || completion->typed.len)
            offer(completion, name, namespace);
        if (!has_namespace || str_has_any_of(completion->typed, "/"))
            offer(completion, pod->key, STR(""));
    }
}

static void offer_help(struct completion *completion)
{
    const struct options *options = &completion->options;
    const struct command_spec *parent =
        options->arguments.len == 1 ? command_find(options, options->arguments.items[0]) : NULL;
    if (parent || options->arguments.len == 0)
        offer_commands(completion, parent ? parent : options->commands[0]);
    offer_pairs(completion, help_topics(completion->arena));
}

static void offer_candidates(struct completion *completion, enum candidates kind)
{
    struct arena *arena = completion->arena;
    switch (kind) {
    case CANDIDATES_NONE:
    case CANDIDATES_FILES:
        break;
    case CANDIDATES_HELP:
        offer_help(completion);
        break;
    case CANDIDATES_COLUMNS:
        offer_columns(completion);
        break;
    case CANDIDATES_SCHEMES:
        offer_names(completion, scheme_names(arena));
        break;
    case CANDIDATES_GROUPINGS:
        offer_names(completion, grouping_names(arena));
        break;
    case CANDIDATES_CLUSTERS:
        offer_entries(completion, KUBECONFIG_CLUSTERS);
        break;
    case CANDIDATES_USERS:
        offer_entries(completion, KUBECONFIG_USERS);
        break;
    case CANDIDATES_CONTEXTS:
        offer_entries(completion, KUBECONFIG_CONTEXTS);
        break;
    case CANDIDATES_CONTEXT_LIST:
        offer_next_context(completion);
        break;
    case CANDIDATES_WAITING:
        offer_waiting(completion);
        break;
    case CANDIDATES_NODES:
    case CANDIDATES_NAMESPACES:
    case CANDIDATES_UUIDS:
    case CANDIDATES_MODELS:
        offer_pairs(completion, look_up(completion, kind));
        break;
    }
}

static void offer_values(struct completion *completion, const struct flag *flag)
{
    offer_names(completion, command_choices(completion->arena, completion->options.command, flag));
    offer_candidates(completion, flag->candidates);
}

/* Where a command may stand, the cluster is asked for nodes only if it cannot be one. */
static void offer_arguments(struct completion *completion, struct line_end end)
{
    const struct options *options = &completion->options;
    if (!options->arguments.len && !end.has_own_flags && !end.is_literal)
        offer_commands(completion, options->command);
    FOR_EACH (const struct str, argument, options->arguments)
        map_put(&completion->offered, *argument, completion);
    if (completion->output.len == 0 && options->arguments.len < options->command->most_arguments)
        offer_candidates(completion, options->command->candidates);
}

static bool lacks_a_file(const struct options *options)
{
    return command_takes_files(options->command) &&
           options->arguments.len < options->command->most_arguments;
}

enum exit_status complete(struct arena *arena, const struct command_spec *const *commands,
                          str_list words)
{
    struct completion completion = {arena, .options.commands = commands};
    if (words.len)
        completion.typed = words.items[--words.len];
    struct line_end end = arguments_skim(arena, words, &completion.options);
    completion.has_conflict = end.has_conflict;
    bool is_flag = !end.open_flag && !end.is_literal && str_starts_with(completion.typed, STR("-"));

    /* Of --flag=value, the shell wants the value alone. */
    struct str name, value;
    if (is_flag && str_cut(completion.typed, '=', &name, &value)) {
        struct options alone = {.commands = commands};
        end.open_flag = arguments_skim(arena, (str_list){&name, 1}, &alone).open_flag;
        completion.typed = end.open_flag ? value : completion.typed;
    }

    if (end.open_flag)
        offer_values(&completion, end.open_flag);
    else if (is_flag)
        offer_flags(&completion);
    else
        offer_arguments(&completion, end);

    unsigned directive = NO_FILE_NAMES;
    if (end.open_flag ? end.open_flag->candidates == CANDIDATES_FILES
                      : !is_flag && lacks_a_file(&completion.options))
        directive = ALLOW_FILE_NAMES;
    if (completion.offered.len == 1 && completion.is_unfinished)
        directive |= NO_SPACE_AFTER;
    buf_format(&completion.output, ":%u\n", directive);
    map_free(&completion.offered);
    return console_print(buf_finish(&completion.output, arena)) ? EXIT_ANSWERED : EXIT_NO_ANSWER;
}
