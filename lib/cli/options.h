/* All that the command line can say. What it does not say is zero. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "login/target.h"
#include "scheme/scheme.h"

enum output_format {
    OUTPUT_TABLE,
    OUTPUT_WIDE,
    OUTPUT_JSON,
    OUTPUT_YAML,
    OUTPUT_CSV,
    OUTPUT_PROMETHEUS,
};

enum color_mode {
    COLOR_AUTOMATIC,
    COLOR_ALWAYS,
    COLOR_NEVER,
};

/* As typed: the command reads them, and says what is wrong with one. */
struct fit_flags {
    struct str memory, gpus, cores, replicas, manifest;
};

struct usage_flags {
    bool from_exporters;
    struct str prometheus_url, prometheus_token_file;
    int64_t since_ms;
    str_list metrics_files;
};

struct kubelet_flags {
    bool is_queried;
    struct str address;
    int64_t port;
};

struct group_flags {
    struct str management_kubeconfig, management_context;
    str_list auto_discovery;
};

struct options {
    const struct command_spec *command;
    str_list arguments;
    const char *likely_command; /* if the first word is none, and comes close to one */
    bool wants_help;

    struct fit_flags fit;
    struct usage_flags usage;
    struct kubelet_flags kubelet;
    struct group_flags groups;

    bool details;
    bool watch;
    bool has_output; /* -o was given */
    enum output_format output;
    bool no_headers;
    struct str sort_by;
    enum memory_unit unit;
    enum color_mode color;

    struct str selector, node_selector, scheme, uuid;
    struct amount gpu_index; /* from an argument NODE:INDEX */
    bool all_namespaces;

    str_list contexts; /* each may be a list with commas */
    bool all_contexts;
    str_list files;
    bool demo;
    bool consistent;
    struct scheme_options schemes;

    struct connection_flags connection;
    int64_t request_timeout_ms;
    double qps;
    int64_t burst;
    int64_t verbosity;
};

#endif
