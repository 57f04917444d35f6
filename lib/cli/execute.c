#include "cli/execute.h"

#include "cli/console.h"
#include "cli/help.h"
#include "cli/live.h"
#include "cli/watch.h"

#include <unistd.h>

static bool read_flags(struct arena *arena, struct run *run, struct err *err)
{
    const struct options *options = &run->options;
    const struct command_spec *command = options->command;
    struct filter *filter = &run->asked.filter;
    run->asked.names_contexts = options->source.contexts.len || options->source.all_contexts;
    if (command->candidates == CANDIDATES_NODES)
        filter->node_names = options->arguments;
    filter->scheme = options->scheme;
    filter->uuid = options->uuid;
    filter->gpu_index = options->gpu_index;
    if (!options->all_namespaces)
        filter->namespace = options->source.connection.namespace;

    str_list names = scheme_names(arena);
    if (filter->scheme.len && !str_list_has(names, filter->scheme)) {
        err_record(err, ERR_USAGE, "there is no scheme \"%.*s\"", STR_ARG(filter->scheme));
        return err_hint(err, "there are %s", str_join(arena, names, ", ").ptr);
    }
    selector *listed = command->lists_pods ? &filter->pod_labels : &filter->node_labels;
    return selector_parse(arena, options->selector, listed, err) &&
           selector_parse(arena, options->node_selector, &filter->node_labels, err) &&
           (!command->columns ||
            sort_order_parse(*command->columns, options->sort_by, &run->order, err));
}

static bool open_source(struct arena *arena, struct run *run, struct err *err)
{
    struct source_options options = run->options.source;
    options.node_names = run->asked.filter.node_names;
    options.log.write = console_log;
    options.progress = console_progress;

    run->read_set = schemes_read_set(arena);
    if (run->is_live)
        pages_needs(arena, &run->read_set);
    else if (run->options.command->needs)
        run->options.command->needs(arena, &run->read_set);
    /* The pods of named nodes are fetched by those names. */
    run->read_set.wants_all_pods &= options.node_names.len == 0;

    console_progress_begin();
    run->source = source_open(arena, &options, &run->read_set, &run->snapshots, err);
    console_progress_end();
    if (run->source)
        run->asked.capi = *source_capi_settings(run->source);
    return run->source;
}

/* A long document goes out as it is written. By then nothing can fail but the writing. */
static void print_early(void *context, struct str bytes)
{
    struct run *run = context;
    run->has_lost_output = run->has_lost_output || !console_print(bytes);
}

static enum exit_status inspect(struct arena *arena, struct run *run)
{
    const struct command_spec *command = run->options.command;
    struct err err;
    if ((command->prepare && !command->prepare(arena, run, &err)) ||
        !read_flags(arena, run, &err) || !open_source(arena, run, &err))
        return fail_with(&err);
    if (run->options.source.watch)
        return run->is_live ? live_run(run) : watch_run(run);
    run->output = (struct buf){.drain = print_early, .drain_context = run};
    run_answer(run);
    return run_print(run);
}

enum exit_status execute(struct arena *arena, const struct options *options)
{
    if (options->wants_help)
        return help_run(arena, options);
    if (options->command->run)
        return options->command->run(arena, options);

    struct run run = {
        .options = *options,
        .look = console_look(options),
        .is_live = options->source.watch && !options->has_output && isatty(STDIN_FILENO) &&
                   isatty(STDOUT_FILENO),
        .tab = options->command->tab,
        .arena = &(struct arena){0},
    };
    enum exit_status status = inspect(arena, &run);
    run_free(&run);
    return status;
}
