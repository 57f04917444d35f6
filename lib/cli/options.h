/* All that the command line can say. What it does not say is zero. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "account/schemes.h"
#include "advice/follow_up.h"
#include "source/options.h"

enum output_format {
    OUTPUT_TABLE,
    OUTPUT_WIDE,
    OUTPUT_JSON,
    OUTPUT_YAML,
    OUTPUT_CSV,
    OUTPUT_MARKDOWN,
    OUTPUT_PROMETHEUS,
    OUTPUT_OVERVIEW, /* these two only with no command */
    OUTPUT_CLASSIC,
};

enum color_mode {
    COLOR_AUTOMATIC,
    COLOR_ALWAYS,
    COLOR_NEVER,
};

struct options {
    const struct command_spec *const *commands; /* the default first; it ends in NULL */
    const struct command_spec *command;
    void *own; /* the command's own struct, with its own flags */
    str_list arguments;
    str_list question_flags; /* as words: its own flags and the filters, which hold no secret */
    struct source_flags source_flags;
    const char *likely_command; /* if the first word is none, and comes close to one */
    bool wants_help, wants_version;

    struct source_options source;
    struct scheme_options schemes;

    bool has_output; /* -o was given */
    enum output_format output;
    struct str output_file;
    bool no_headers;
    struct str sort_by;
    str_list label_columns;
    bool wants_all_notes;
    enum memory_unit unit;
    enum color_mode color;

    struct str selector, node_selector, scheme, model, uuid;
    struct amount gpu_index; /* from an argument NODE:INDEX */
    bool all_namespaces;
};

#endif
