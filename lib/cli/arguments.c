#include "cli/arguments.h"

#include "base/version.h"
#include "cli/commands.h"
#include "codec/shell.h"
#include "codec/url.h"
#include "source/files.h"
#include "sys/file.h"
#include "text/spelling.h"
#include "text/timestamp.h"

#include <string.h>

#define LEAST_RATE 1e-3
#define MOST_RATE 1e9

struct given {
    const struct flag *flag;
    struct str value;
};

struct parser {
    struct arena *arena;
    str_list rest;
    struct options *options;
    struct err *err;
    VEC(struct given) given;
    struct line_end end;
};

static const struct command_spec *command_of(const struct parser *parser)
{
    return parser->options->command ? parser->options->command : parser->options->commands[0];
}

/* A flag may come before its command, so those of all commands are known. */
static const struct flag *known_flag(const struct parser *parser, struct str name)
{
    const struct flag *flag = flag_find(shared_flags, name);
    for (const struct command_spec *const *each = parser->options->commands; *each && !flag; each++)
        flag = flag_find((*each)->own_flags, name);
    return flag;
}

static const char *choices_of(const struct parser *parser, const struct flag *flag)
{
    return either_of(parser->arena, command_choices(parser->arena, command_of(parser), flag)).ptr;
}

static bool parse_switch(struct str text, bool *out)
{
    *out = str_matches_any(text, GO_TRUE);
    return *out || str_matches_any(text, GO_FALSE);
}

static bool parse_choice(const struct flag *flag, struct str text, void *out)
{
    for (const struct choice *choice = flag->choices; choice->name; choice++) {
        if (str_equal_ignoring_case(text, str_from(choice->name))) {
            memcpy(out, &choice->value, sizeof choice->value);
            return true;
        }
    }
    return false;
}

static bool parse_rate(struct str text, double *out)
{
    return str_to_double(text, out) && (*out == 0 || (*out >= LEAST_RATE && *out <= MOST_RATE));
}

static bool parse_pair(struct arena *arena, struct str text, pair_list *out)
{
    struct pair *pair = VEC_PUSH(arena, out, (struct pair){0});
    return str_cut(text, '=', &pair->key, &pair->value) && pair->key.len;
}

/* Returns NULL, or else what the value should have been. */
static const char *parse_value(struct parser *parser, const struct flag *flag, struct str value)
{
    struct arena *arena = parser->arena;
    void *member = (char *)(flag->groups ? parser->options : parser->options->own) + flag->offset;
    switch (flag->type) {
    case FLAG_SWITCH:
        return parse_switch(value, member) ? NULL : "true or false";
    case FLAG_TEXT:
        *(struct str *)member = value;
        return NULL;
    case FLAG_TEXTS:
        VEC_PUSH(arena, (str_list *)member, value);
        return NULL;
    case FLAG_PAIRS:
        return parse_pair(arena, value, member) ? NULL : "KEY=VALUE";
    case FLAG_CHOICE:
        return parse_choice(flag, value, member) ? NULL : choices_of(parser, flag);
    case FLAG_COUNT:
        return str_to_int(value, member) && *(int64_t *)member >= 0 ? NULL : "a whole number";
    case FLAG_RATE:
        return parse_rate(value, member) ? NULL : "a number above 0, or 0 for no cap";
    case FLAG_DURATION:
        return duration_parse(value, member) ? NULL : "a duration such as 30s or 1m30s";
    case FLAG_IGNORED:
        break;
    }
    return NULL;
}

static bool store(struct parser *parser, const struct flag *flag, struct str value)
{
    const char *expected = parse_value(parser, flag, value);
    return !expected || err_set(parser->err, ERR_USAGE, "--%s takes %s, not \"%.*s\"", flag->name,
                                expected, STR_ARG(value));
}

/* Once the command is known. */
static bool store_own_flags(struct parser *parser)
{
    const struct command_spec *command = parser->options->command;
    parser->options->own = arena_alloc(parser->arena, command->own_size);
    FOR_EACH (const struct given, given, parser->given) {
        const struct flag *flag = flag_find(command->own_flags, str_from(given->flag->name));
        parser->end.has_own_flags |= flag != NULL;
        if (flag && !store(parser, flag, given->value))
            return false;
    }
    return true;
}

static struct str take_word(struct parser *parser)
{
    parser->rest.len--;
    return *parser->rest.items++;
}

/* Whether a shell's wildcard could have made the word along with the file before it. A bare name
 * with no ending is more likely a node's or a pod's, and so is NAMESPACE/POD after a dump's file.
 */
static bool is_further_file(struct arena *arena, struct str before, struct str word)
{
    struct str folder = {0}, own_folder = {0}, name = word;
    bool is_beside = str_cut_last(before, '/', &folder, NULL);
    if (str_has_any_of(word, "/"))
        str_cut_last(word, '/', &own_folder, &name);
    is_beside &= str_equal(folder, own_folder);
    return !str_starts_with(word, STR("-")) && (is_beside || str_has_any_of(name, ".")) &&
           file_exists(str_copy(arena, word).ptr);
}

static bool give(struct parser *parser, const struct flag *flag, struct str value)
{
    VEC_PUSH(parser->arena, &parser->given, (struct given){flag, value});
    return !flag->groups || store(parser, flag, value);
}

/* attached is the value that came in the flag's own word, if any. */
static bool apply(struct parser *parser, const struct flag *flag, const struct str *attached)
{
    bool takes_next = !attached && flag->type != FLAG_SWITCH;
    if (takes_next && parser->rest.len == 0) {
        parser->end.open_flag = flag;
        return err_set(parser->err, ERR_USAGE, "--%s needs a value", flag->name);
    }
    struct str value = attached ? *attached : takes_next ? take_word(parser) : STR("true");
    bool ok = give(parser, flag, value);

    /* As in --from *.json. */
    bool takes_files = flag->type == FLAG_TEXTS && flag->candidates == CANDIDATES_FILES;
    while (ok && takes_files && parser->rest.len &&
           is_further_file(parser->arena, value, parser->rest.items[0]))
        ok = give(parser, flag, take_word(parser));
    return ok;
}

static bool parse_long_flag(struct parser *parser, struct str word)
{
    struct str name, value;
    bool has_value = str_cut(word, '=', &name, &value);
    const struct flag *flag = known_flag(parser, name);
    if (!flag)
        return err_set(parser->err, ERR_USAGE, "unknown flag --%.*s", STR_ARG(name));
    return apply(parser, flag, has_value ? &value : NULL);
}

static bool parse_short_flags(struct parser *parser, struct str letters)
{
    while (letters.len) {
        const struct flag *flag = known_flag(parser, str_slice(letters, 0, 1));
        if (!flag)
            return err_set(parser->err, ERR_USAGE, "unknown flag -%c", letters.ptr[0]);
        letters = str_after(letters, 1);
        if (str_strip_prefix(&letters, STR("=")) || (letters.len && flag->type != FLAG_SWITCH))
            return apply(parser, flag, &letters);
        if (!apply(parser, flag, NULL))
            return false;
    }
    return true;
}

/* It covers a long flag with one dash, and a command with two. */
static void suggest_flag(const struct parser *parser, struct str word)
{
    struct str name;
    str_cut(word, '=', &name, NULL);
    bool has_two_dashes = str_strip_prefix(&name, STR("--"));
    str_strip_prefix(&name, STR("-"));
    if ((has_two_dashes || name.len == 1) && known_flag(parser, name))
        return; /* it is the value that is wrong */

    struct guess guess = {.typed = name};
    flag_list flags = command_flags(parser->arena, command_of(parser));
    FOR_EACH (const struct flag, flag, flags)
        guess_consider(&guess, flag->name);
    if (command_find(parser->options, name) && !parser->options->command)
        err_advise(parser->err, "did you mean '" INVOCATION " %.*s'?", STR_ARG(name));
    else if (guess.best && name.len > 1)
        err_advise(parser->err, "did you mean --%s?", guess.best);
}

static bool parse_flags(struct parser *parser, struct str word)
{
    if (word.ptr[1] == '-' ? parse_long_flag(parser, str_after(word, 2))
                           : parse_short_flags(parser, str_after(word, 1)))
        return true;
    suggest_flag(parser, word);
    return false;
}

static bool parse_word(struct parser *parser)
{
    struct options *options = parser->options;
    struct str word = take_word(parser);
    bool is_literal = parser->end.is_literal;
    bool may_be_command = !is_literal && !options->arguments.len;
    if (!is_literal && str_is(word, "--")) {
        parser->end.is_literal = true;
    } else if (!is_literal && word.len > 1 && word.ptr[0] == '-') {
        return parse_flags(parser, word);
    } else if (may_be_command && subcommand_find(options, command_of(parser), word)) {
        options->command = subcommand_find(options, command_of(parser), word);
    } else if (command_takes_files(command_of(parser)) || !str_list_has(options->arguments, word)) {
        VEC_PUSH(parser->arena, &options->arguments, word);
        if (may_be_command && !options->command)
            options->likely_command = command_guess(options, word);
    }
    return true;
}

static bool was_given(const struct parser *parser, const char *const *names, const char **found)
{
    FOR_EACH (const struct given, given, parser->given) {
        *found = given->flag->name;
        if (str_matches_any(str_from(*found), names))
            return true;
    }
    return false;
}

static bool check_conflicts(const struct parser *parser)
{
    /* The last of these also keeps one cluster's credential from going to the others. */
    const struct {
        const char *const *any, *const *others;
    } conflicts[] = {
        {PATTERNS("demo"), PATTERNS("from")},
        {PATTERNS("contexts"), PATTERNS("all-contexts")},
        {PATTERNS("contexts", "all-contexts"),
         PATTERNS("demo", "from", "context", "cluster", "server", "user", "token", "password",
                  "client-key")},
    };
    for (size_t i = 0; i < COUNT_OF(conflicts); i++) {
        const char *first, *second;
        if (was_given(parser, conflicts[i].any, &first) &&
            was_given(parser, conflicts[i].others, &second))
            return err_set(parser->err, ERR_USAGE, "--%s cannot go with --%s", first, second);
    }
    return true;
}

static bool refuse_flag(const struct parser *parser, const struct flag *flag)
{
    const char *name = parser->options->command->name;
    err_record(parser->err, ERR_USAGE, "--%s does not apply to %s", flag->name,
               name[0] ? name : "the report with no command");
    str_list takers = {0};
    for (const struct command_spec *const *command = parser->options->commands + 1; *command;
         command++)
        if (command_takes(*command, flag))
            VEC_PUSH(parser->arena, &takers, str_from((*command)->name));
    if (takers.len)
        err_advise(parser->err, "it goes with %s", either_of(parser->arena, takers).ptr);
    return false;
}

/* Only a snapshot is fit to take the place of what it was made from. */
static bool spares_inputs(const struct parser *parser)
{
    const struct options *options = parser->options;
    const char *output = str_copy(parser->arena, options->output_file).ptr;
    FOR_EACH (const struct given, given, parser->given) {
        const struct flag *flag = given->flag;
        bool is_input = flag->candidates == CANDIDATES_FILES &&
                        !(flag->groups & FLAGS_OUTPUT_FILE) &&
                        (options->command->table || flag->groups != FLAGS_SOURCE);
        if (is_input && files_include(parser->arena, given->value, output))
            return err_set(parser->err, ERR_USAGE, "--output-file would replace what --%s reads",
                           flag->name);
    }
    FOR_EACH (const struct str, path, options->arguments)
        if (command_takes_files(options->command) && files_include(parser->arena, *path, output))
            return err_set(parser->err, ERR_USAGE, "--output-file would replace what %s reads",
                           options->command->name);
    return true;
}

static bool check_usage(const struct parser *parser)
{
    const struct options *options = parser->options;
    const struct command_spec *command = options->command;
    struct err *err = parser->err;
    if (command->has_subcommands)
        return err_set(err, ERR_USAGE, "%s takes one of %s", command->name, command->arguments);
    FOR_EACH (const struct given, given, parser->given)
        if (!command_takes(command, given->flag))
            return refuse_flag(parser, given->flag);
    /* A command without a table takes "table" for its own default. */
    if (options->output != OUTPUT_TABLE && !command_writes(command, options->output))
        return err_set(err, ERR_USAGE, "%s is written as %s", command->name,
                       choices_of(parser, known_flag(parser, STR("output"))));

    /* As from an unset variable. What was meant for a file must not end up in a log. */
    const char *found;
    if (options->output_file.len == 0 && was_given(parser, PATTERNS("output-file"), &found))
        return err_set(err, ERR_USAGE, "--output-file takes the name of a file");

    size_t count = options->arguments.len;
    if (count < command->least_arguments || count > command->most_arguments)
        return err_set(err, ERR_USAGE, "%s takes %s", command->name,
                       command->arguments[0] ? command->arguments : "no arguments");
    return check_conflicts(parser) && spares_inputs(parser);
}

/* NODE:INDEX is how the pods view writes a card. No node's name has a colon. */
static bool take_card(struct options *options, struct err *err)
{
    FOR_EACH (struct str, argument, options->arguments) {
        struct str node, index;
        if (!command_selects_nodes(options->command) || !str_cut(*argument, ':', &node, &index))
            continue;
        options->gpu_index = amount_parse(index);
        if (node.len == 0 || !options->gpu_index.known || options->gpu_index.value < 0)
            return err_set(err, ERR_USAGE, "\"%.*s\" is not NODE or NODE:INDEX",
                           STR_ARG(*argument));
        if (options->arguments.len > 1)
            return err_set(err, ERR_USAGE, "a card is named alone, without other cards or nodes");
        *argument = node;
    }
    return true;
}

static str_list question_flags(const struct parser *parser)
{
    str_list words = {0};
    FOR_EACH (const struct given, given, parser->given) {
        const struct flag *flag = given->flag;
        bool shapes_answer = !flag->groups || flag->groups & ALL_FILTERS;
        /* A path tells a page's reader nothing but its writer's folders. */
        if (!shapes_answer || flag->candidates == CANDIDATES_FILES)
            continue;
        str_list_add(parser->arena, &words, "--%s", flag->name);
        if (flag->type != FLAG_SWITCH)
            VEC_PUSH(parser->arena, &words, given->value);
    }
    return words;
}

/* A secret gives way to its name. Without the flag, the command would log in as someone else. */
static struct str repeated_value(struct arena *arena, const struct given *given)
{
    if (given->flag->is_secret)
        return str_from(given->flag->value_name);
    bool is_url = str_is(str_from(given->flag->name), "server");
    return shell_word(arena, is_url ? url_without_userinfo(arena, given->value) : given->value);
}

static struct source_flags source_flags(const struct parser *parser)
{
    struct arena *arena = parser->arena;
    struct source_flags flags = {0};
    FOR_EACH (const struct given, given, parser->given) {
        const struct flag *flag = given->flag;
        struct str name = str_from(flag->name);
        if (!(flag->groups & (FLAGS_SOURCE | KUBECTL_FLAGS)) ||
            str_matches_any(name, PATTERNS("notes", "v")))
            continue;
        str_list *words = str_matches_any(name, PATTERNS("contexts", "all-contexts"))
                              ? &flags.contexts
                              : &flags.others;
        if (flag->type == FLAG_SWITCH && str_is(given->value, "true"))
            str_list_add(arena, words, "--%s", flag->name);
        else
            str_list_add(arena, words, "--%s%c%s", flag->name,
                         flag->type == FLAG_SWITCH ? '=' : ' ', repeated_value(arena, given).ptr);
    }
    return flags;
}

bool arguments_parse(struct arena *arena, str_list words, struct options *options, struct err *err)
{
    struct parser parser = {.arena = arena, .rest = words, .options = options, .err = err};
    bool ok = true;
    while (ok && parser.rest.len)
        ok = parse_word(&parser);
    options->command = command_of(&parser);
    const char *found;
    options->has_output = was_given(&parser, PATTERNS("output"), &found);
    options->question_flags = question_flags(&parser);
    options->source_flags = source_flags(&parser);
    if (ok && options->wants_version && !options->wants_help)
        options->command = command_find(options, STR("version"));
    if (ok && store_own_flags(&parser) &&
        (options->wants_help || options->wants_version ||
         (check_usage(&parser) && take_card(options, err))))
        return true;

    const char *name = options->command->name;
    struct str advice = str_copy(arena, str_from(err->hint));
    return err_hint(err, "%s\nsee '" INVOCATION " %s%s--help'", advice.ptr, name,
                    name[0] ? " " : "");
}

struct line_end arguments_skim(struct arena *arena, str_list words, struct options *options)
{
    struct err ignored;
    struct parser parser = {.arena = arena, .rest = words, .options = options, .err = &ignored};
    while (parser.rest.len)
        parse_word(&parser);
    options->command = command_of(&parser);
    store_own_flags(&parser);
    parser.end.has_conflict = !check_conflicts(&parser);
    return parser.end;
}
