#include "cli/flags.h"

#include "cli/options.h"

#define AT(member) offsetof(struct options, member)
#define OF_PROMETHEUS (FLAGS_USAGE | FLAGS_PROMETHEUS)

static const struct choice formats[] = {
    {"table", OUTPUT_TABLE},
    {"wide", OUTPUT_WIDE},
    {"json", OUTPUT_JSON},
    {"yaml", OUTPUT_YAML},
    {"csv", OUTPUT_CSV},
    {"markdown", OUTPUT_MARKDOWN},
    {"prometheus", OUTPUT_PROMETHEUS},
    {"overview", OUTPUT_OVERVIEW},
    {"classic", OUTPUT_CLASSIC},
    {0},
};
static const struct choice units[] = {{"GiB", UNIT_GIB}, {"MiB", UNIT_MIB}, {0}};
static const struct choice colors[] = {
    {"auto", COLOR_AUTOMATIC}, {"always", COLOR_ALWAYS}, {"never", COLOR_NEVER}, {0}};

_Static_assert(sizeof(enum output_format) == sizeof(int), "FLAG_CHOICE stores an int");

static const struct flag shared[] = {
    {"watch", 'w', FLAGS_WATCH, FLAG_SWITCH, AT(source.watch),
     .help = "the live view, or a report after each change"},
    {"output", 'o', FLAGS_OUTPUT, FLAG_CHOICE, AT(output), "FORMAT", "as", .choices = formats},
    {"output-file", 0, FLAGS_OUTPUT | FLAGS_OUTPUT_FILE, FLAG_TEXT, AT(output_file), "FILE",
     .help = "write there; an old file stays until the new is whole",
     .candidates = CANDIDATES_FILES},
    {"no-headers", 0, FLAGS_TABLE, FLAG_SWITCH, AT(no_headers),
     .help = "print a table's rows only"},
    {"sort-by", 0, FLAGS_TABLE, FLAG_TEXT, AT(sort_by), "[-]COLUMN",
     .help = "sort rows; with -, the largest first", .candidates = CANDIDATES_COLUMNS},
    {"label-columns", 'L', FLAGS_LABELS, FLAG_TEXTS, AT(label_columns), "KEYS",
     .help = "show these labels as columns"},
    {"notes", 0, FLAGS_TABLE | FLAGS_SOURCE, FLAG_SWITCH, AT(wants_all_notes),
     .help = "print every warning and note"},
    {"unit", 0, FLAGS_TABLE, FLAG_CHOICE, AT(unit), "UNIT", "show memory in", .choices = units},
    {"color", 0, FLAGS_TABLE, FLAG_CHOICE, AT(color), "WHEN", "use colour:", .choices = colors},

    {"selector", 'l', FLAGS_FILTER, FLAG_TEXT, AT(selector), "LABELS",
     .help = "only these nodes, or pods in a list of pods"},
    {"node-selector", 0, FLAGS_NODE_FILTER, FLAG_TEXT, AT(node_selector), "LABELS",
     .help = "only these nodes"},
    {"scheme", 0, FLAGS_FILTER, FLAG_TEXT, AT(scheme), "NAME",
     .help = "only nodes that share in this way", .candidates = CANDIDATES_SCHEMES},
    {"model", 0, FLAGS_MODEL_FILTER, FLAG_TEXT, AT(model), "TEXT",
     .help = "only cards whose model has this in its name", .candidates = CANDIDATES_MODELS},
    {"uuid", 0, FLAGS_CARD_FILTER, FLAG_TEXT, AT(uuid), "UUID", .help = "only this card",
     .candidates = CANDIDATES_UUIDS},
    {"namespace", 'n', FLAGS_NAMESPACE | FLAGS_CONNECTION, FLAG_TEXT,
     AT(source.connection.namespace), "NAME", .help = "show only its pods; the others still count",
     .candidates = CANDIDATES_NAMESPACES},
    {"all-namespaces", 'A', FLAGS_NAMESPACE, FLAG_SWITCH, AT(all_namespaces),
     .help = "show all pods, as is the default"},

    {"contexts", 0, FLAGS_SOURCE, FLAG_TEXTS, AT(source.contexts), "A,B",
     .help = "read several clusters", .candidates = CANDIDATES_CONTEXT_LIST},
    {"all-contexts", 0, FLAGS_SOURCE, FLAG_SWITCH, AT(source.all_contexts),
     .help = "read every cluster of the kubeconfig"},
    {"from", 0, FLAGS_SOURCE, FLAG_TEXTS, AT(source.files), "FILE",
     .help = "read saved objects: files, folders, - for stdin", .candidates = CANDIDATES_FILES},
    {"demo", 0, FLAGS_SOURCE, FLAG_SWITCH, AT(source.demo),
     .help = "read the built-in sample cluster"},
    {"consistent", 0, FLAGS_SOURCE, FLAG_SWITCH, AT(source.consistent),
     .help = "read past the API server's cache; slower"},
    {"gpushare-unit", 0, FLAGS_SOURCE, FLAG_CHOICE, AT(schemes.gpushare_unit), "UNIT",
     "take aliyun.com/gpu-mem as", .choices = units},
    {"resource", 0, FLAGS_SOURCE, FLAG_TEXTS, AT(schemes.resources), "NAME",
     .help = "count this extended resource as GPUs; repeatable"},

    {"usage", 0, FLAGS_USAGE, FLAG_SWITCH, AT(source.usage.from_exporters),
     .help = "add real usage, from the exporter pods"},
    {"prometheus", 0, OF_PROMETHEUS, FLAG_TEXT, AT(source.usage.prometheus.url), "URL",
     .help = "ask the Prometheus server at this address"},
    {"prometheus-service", 0, OF_PROMETHEUS, FLAG_TEXT, AT(source.usage.prometheus.service),
     "SERVICE", .help = "or via the API server: auto or NS/NAME[:PORT]"},
    {"prometheus-selector", 0, OF_PROMETHEUS, FLAG_TEXTS, AT(source.usage.prometheus.selectors),
     "LABELS", .help = "only these of its series, as in cluster=prod"},
    {"prometheus-header", 0, OF_PROMETHEUS, FLAG_TEXTS, AT(source.usage.prometheus.headers),
     "HEADER", .help = "send it 'Name: value'; repeatable"},
    {"prometheus-token-file", 0, OF_PROMETHEUS, FLAG_TEXT, AT(source.usage.prometheus.token_file),
     "FILE", .help = "a bearer token for it", .candidates = CANDIDATES_FILES},
    {"since", 0, FLAGS_USAGE, FLAG_DURATION, AT(source.usage.since_ms), "DURATION",
     .help = "take its peak over that time"},
    {"metrics", 0, FLAGS_USAGE, FLAG_TEXTS, AT(source.usage.metrics_files), "FILE",
     .help = "or from saved exposition text; repeatable", .candidates = CANDIDATES_FILES},

    {"query-kubelet", 0, FLAGS_KUBELET, FLAG_SWITCH, AT(source.kubelet.is_queried),
     .help = "take the named node's pods from its kubelet"},
    {"kubelet-address", 0, FLAGS_KUBELET, FLAG_TEXT, AT(source.kubelet.address), "HOST",
     .help = "dial it there, not through the API server"},
    {"kubelet-port", 0, FLAGS_KUBELET, FLAG_COUNT, AT(source.kubelet.port), "PORT",
     .help = "its port; 10250 by default"},

    {"management-kubeconfig", 0, FLAGS_GROUPS, FLAG_TEXT, AT(source.groups.management_kubeconfig),
     "FILE", .help = "Cluster API's management cluster", .candidates = CANDIDATES_FILES},
    {"management-context", 0, FLAGS_GROUPS, FLAG_TEXT, AT(source.groups.management_context), "NAME",
     .help = "its context", .candidates = CANDIDATES_CONTEXTS},
    {"node-group-auto-discovery", 0, FLAGS_GROUPS, FLAG_TEXTS, AT(source.groups.auto_discovery),
     "SPEC", .help = "as the autoscaler's flag; repeatable"},

    {"kubeconfig", 0, FLAGS_CONNECTION, FLAG_TEXT, AT(source.connection.kubeconfig), "FILE",
     .help = "the only kubeconfig to read", .candidates = CANDIDATES_FILES},
    {"context", 0, FLAGS_CONNECTION, FLAG_TEXT, AT(source.connection.context), "NAME",
     .help = "the context to use", .candidates = CANDIDATES_CONTEXTS},
    {"cluster", 0, FLAGS_CONNECTION, FLAG_TEXT, AT(source.connection.cluster_name), "NAME",
     .help = "another cluster than the context's", .candidates = CANDIDATES_CLUSTERS},
    {"server", 's', FLAGS_CONNECTION, FLAG_TEXT, AT(source.connection.cluster.server), "URL",
     .help = "the API server"},
    {"tls-server-name", 0, FLAGS_CONNECTION, FLAG_TEXT,
     AT(source.connection.cluster.tls_server_name), "NAME",
     .help = "the name to expect in its certificate"},
    {"certificate-authority", 0, FLAGS_CONNECTION, FLAG_TEXT, AT(source.connection.cluster.ca_file),
     "FILE", .help = "the only CA to trust", .candidates = CANDIDATES_FILES},
    {"insecure-skip-tls-verify", 0, FLAGS_CONNECTION, FLAG_SWITCH,
     AT(source.connection.cluster.insecure), .help = "do not verify the server"},
    {"request-timeout", 0, FLAGS_CONNECTION, FLAG_DURATION, AT(source.request_timeout_ms),
     "DURATION", .help = "the limit for a request with its retries"},
    {"disable-compression", 0, FLAGS_CONNECTION, FLAG_SWITCH,
     AT(source.connection.cluster.disable_compression), .help = "never ask for gzip"},
    {"qps", 0, FLAGS_CONNECTION, FLAG_RATE, AT(source.qps), "N",
     .help = "at most N requests a second; no cap by default"},
    {"burst", 0, FLAGS_CONNECTION, FLAG_COUNT, AT(source.burst), "N",
     .help = "how many at once under --qps; 1 by default"},
    {"cache-dir", 0, FLAGS_CONNECTION, FLAG_IGNORED, 0, "DIR",
     .help = "ignored: nothing is cached"},
    {"v", 'v', FLAGS_CONNECTION, FLAG_COUNT, AT(source.log.verbosity), "LEVEL",
     .help = "log decisions from 1, and requests from 6"},

    {"user", 0, FLAGS_LOGIN, FLAG_TEXT, AT(source.connection.user_name), "NAME",
     .help = "another user than the context's", .candidates = CANDIDATES_USERS},
    {"client-certificate", 0, FLAGS_LOGIN, FLAG_TEXT, AT(source.connection.user.certificate_file),
     "FILE", .help = "a certificate to log in with", .candidates = CANDIDATES_FILES},
    {"client-key", 0, FLAGS_LOGIN, FLAG_TEXT, AT(source.connection.user.key_file), "FILE",
     .help = "its key", .candidates = CANDIDATES_FILES},
    {"token", 0, FLAGS_LOGIN, FLAG_TEXT, AT(source.connection.user.token), "TOKEN",
     .help = "a bearer token to log in with", .is_secret = true},
    {"username", 0, FLAGS_LOGIN, FLAG_TEXT, AT(source.connection.user.username), "NAME",
     .help = "a user for basic authentication"},
    {"password", 0, FLAGS_LOGIN, FLAG_TEXT, AT(source.connection.user.password), "PASSWORD",
     .help = "that user's password", .is_secret = true},
    {"kuberc", 0, FLAGS_LOGIN, FLAG_TEXT, AT(source.connection.kuberc), "FILE",
     .help = "says which credential plugins may run", .candidates = CANDIDATES_FILES},
    {"as", 0, FLAGS_LOGIN, FLAG_TEXT, AT(source.connection.user.as), "USER",
     .help = "a user to impersonate"},
    {"as-uid", 0, FLAGS_LOGIN, FLAG_TEXT, AT(source.connection.user.as_uid), "UID",
     .help = "a UID to impersonate"},
    {"as-group", 0, FLAGS_LOGIN, FLAG_TEXTS, AT(source.connection.user.as_groups), "GROUP",
     .help = "a group to impersonate; repeatable"},
    {"as-user-extra", 0, FLAGS_LOGIN, FLAG_PAIRS, AT(source.connection.user.as_extra), "KEY=VALUE",
     .help = "an extra to impersonate; repeatable"},

    {"help", 'h', FLAGS_GENERAL, FLAG_SWITCH, AT(wants_help), .help = "show help"},
    {"version", 0, FLAGS_GENERAL, FLAG_SWITCH, AT(wants_version), .help = "print the version"},
};

const flag_list shared_flags = {shared, COUNT_OF(shared)};

static bool is_spelling_of(struct str typed, const char *name)
{
    size_t i = 0;
    while (i < typed.len && name[i] &&
           (typed.ptr[i] == name[i] || (typed.ptr[i] == '_' && name[i] == '-')))
        i++;
    return i == typed.len && !name[i];
}

const struct flag *flag_find(flag_list flags, struct str name)
{
    FOR_EACH (const struct flag, flag, flags)
        if (name.len == 1 ? name.ptr[0] == flag->letter : is_spelling_of(name, flag->name))
            return flag;
    return NULL;
}
