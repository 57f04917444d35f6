/* The flags that commands share. Parsing, help and completion all walk this table, and a command's
 * own. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "base/str.h"

#include <stddef.h>

/* Each names the type of the member that the flag sets. */
enum flag_type {
    FLAG_SWITCH,   /* bool */
    FLAG_TEXT,     /* struct str; the last wins */
    FLAG_TEXTS,    /* str_list; repeatable */
    FLAG_PAIRS,    /* pair_list, from KEY=VALUE; repeatable */
    FLAG_CHOICE,   /* an enum */
    FLAG_COUNT,    /* int64_t, not negative */
    FLAG_RATE,     /* double, not negative */
    FLAG_DURATION, /* int64_t, in milliseconds */
    FLAG_IGNORED,  /* none: taken so that kubectl's command lines carry over */
};

/* A command says which groups it takes. Its own flags are in none. */
enum flag_group {
    FLAGS_GENERAL = 1 << 0,
    FLAGS_OUTPUT = 1 << 1,
    FLAGS_SOURCE = 1 << 2,
    FLAGS_CONNECTION = 1 << 3,
    FLAGS_TABLE = 1 << 4,
    FLAGS_FILTER = 1 << 5,
    FLAGS_WATCH = 1 << 6,
    FLAGS_USAGE = 1 << 7,
    FLAGS_KUBELET = 1 << 8,
    FLAGS_GROUPS = 1 << 9,
    FLAGS_LOGIN = 1 << 10,
    FLAGS_NODE_FILTER = 1 << 11,
    FLAGS_CARD_FILTER = 1 << 12,
    FLAGS_NAMESPACE = 1 << 13,
    FLAGS_OUTPUT_FILE = 1 << 14,
    FLAGS_PROMETHEUS = 1 << 15, /* the part of FLAGS_USAGE that says how to reach the server */
    FLAGS_MODEL_FILTER = 1 << 16,
    FLAGS_LABELS = 1 << 17,

    ALL_FILTERS =
        FLAGS_NAMESPACE | FLAGS_FILTER | FLAGS_NODE_FILTER | FLAGS_CARD_FILTER | FLAGS_MODEL_FILTER,
    KUBECTL_FLAGS = FLAGS_CONNECTION | FLAGS_LOGIN,
};

/* What completes a flag's value or a command's argument. */
enum candidates {
    CANDIDATES_NONE,
    CANDIDATES_FILES,

    /* From the tables. */
    CANDIDATES_HELP,
    CANDIDATES_COLUMNS,
    CANDIDATES_SCHEMES,
    CANDIDATES_GROUPINGS,

    /* From the kubeconfig. */
    CANDIDATES_CLUSTERS,
    CANDIDATES_USERS,
    CANDIDATES_CONTEXTS,
    CANDIDATES_CONTEXT_LIST,

    /* From the cluster. */
    CANDIDATES_NODES,
    CANDIDATES_NAMESPACES,
    CANDIDATES_WAITING,
    CANDIDATES_UUIDS,
    CANDIDATES_MODELS,
};

struct choice {
    const char *name;
    int value;
};

struct flag {
    const char *name;
    char letter; /* or 0 */
    unsigned groups;
    enum flag_type type;
    unsigned offset; /* in struct options, or in the command's own struct */
    const char *value_name;
    const char *help;
    const struct choice *choices; /* ends in a NULL name */
    enum candidates candidates;
    bool is_secret; /* its value is never printed */
};

typedef VEC(const struct flag) flag_list;

extern const flag_list shared_flags;

/* NULL if the list has none. A name of one character is taken for a flag's letter, and as with
 * kubectl a '_' stands for a '-'. */
const struct flag *flag_find(flag_list flags, struct str name);

#endif
