/* What a CEL expression reads and yields. A value borrows all that it points to. */
#ifndef CEL_VALUE_H
#define CEL_VALUE_H

#include "base/str.h"

/* Bits, so that a set of them can say what a function takes or an expression may yield. */
enum cel_type {
    CEL_UNKNOWN = 0,
    CEL_ERROR = 1 << 0,
    CEL_BOOL = 1 << 1,
    CEL_INT = 1 << 2,
    CEL_DOUBLE = 1 << 3,
    CEL_STRING = 1 << 4,
    CEL_QUANTITY = 1 << 5,
    CEL_SEMVER = 1 << 6,
    CEL_LIST = 1 << 7,
    CEL_MAP = 1 << 8,
    CEL_OPTIONAL = 1 << 9,
    CEL_REGEX = 1 << 10, /* ours: a compiled pattern, on its way to matches() */
};

typedef unsigned cel_types;

#define CEL_NUMBER (CEL_INT | CEL_DOUBLE)
#define CEL_ANY (~0U)

struct cel_quantity {
    int64_t milli;
    bool is_plain; /* sure to be held as an integer by Kubernetes, and not as a decimal */
    bool is_sum;   /* made by add() or sub() */
};

typedef VEC(struct cel_value) cel_list;

struct cel_value {
    enum cel_type type;
    union {
        bool boolean;
        int64_t integer;
        double real;     /* never NaN */
        struct str text; /* a string, a valid version, or the reason for an error or an unknown */
        struct cel_quantity quantity;
        cel_list list;
        const struct cel_map *map;
        const struct cel_value *present; /* of an optional: NULL if it is empty */
        const struct cel_regex *regex;
    };
};

struct cel_entry {
    struct str key;
    struct cel_value value;
};

struct cel_map {
    VEC(struct cel_entry) entries;
    const struct cel_value *fallback; /* if set, what any other key gives */
    bool is_partial;                  /* it may have other keys, which are out of sight */
};

struct cel_value cel_unknown(struct str reason);
struct cel_value cel_error(struct str reason);
struct cel_value cel_bool(bool boolean);
struct cel_value cel_int(int64_t integer);
struct cel_value cel_string(struct str text);
struct cel_value cel_map(const struct cel_map *map);

/* Whether it is an error or unknown. */
bool cel_is_failure(struct cel_value value);

/* Among the entries alone. NULL if there is none. */
const struct cel_value *cel_map_find(const struct cel_map *map, struct str key);

#endif
