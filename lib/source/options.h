/* Where to read objects and usage from, and how. What the command line does not say is zero. */
#ifndef SOURCE_OPTIONS_H
#define SOURCE_OPTIONS_H

#include "base/log.h"
#include "login/target.h"
#include "metrics/prometheus_access.h"
#include "model/usage.h"

struct usage_flags {
    bool from_exporters;
    struct prometheus_flags prometheus;
    bool is_for_history; /* Prometheus is not asked for usage, but for the past */
    int64_t since_ms;
    enum tenure_scope tenures;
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

struct source_options {
    str_list contexts; /* each may be a list with commas */
    bool all_contexts;
    str_list files;
    bool demo;
    int64_t demo_seconds; /* without a watch: so much of its script has been played */
    bool watch;
    bool consistent;

    struct usage_flags usage;
    struct kubelet_flags kubelet;
    struct group_flags groups;

    struct connection_flags connection;
    int64_t request_timeout_ms;
    double qps;
    int64_t burst;

    /* The caller sets the rest, but for the log's verbosity. */
    str_list node_names; /* only their objects are fetched; empty for all */
    struct log log;
    bool shows_staleness; /* itself, so a cluster that is lost need not make the report partial */

    /* Is told what the first read waits for. Returns the monotonic time at which to call again. */
    PRINTF_LIKE(1, 2) int64_t (*progress)(const char *format, ...);
};

static inline bool usage_is_asked_for(const struct source_options *options)
{
    const struct usage_flags *flags = &options->usage;
    return flags->from_exporters || flags->metrics_files.len ||
           (prometheus_is_named(&flags->prometheus) && !flags->is_for_history);
}

#endif
