/* CEL's functions and operators. Each library is a table of them. */
#ifndef CEL_FUNCTION_H
#define CEL_FUNCTION_H

#include "cel/value.h"

#define CEL_MAX_ARGUMENTS 3
#define CEL_MAX_TEXT_BYTES (4 * KIB) /* of a string that a function takes */

/* What one evaluation may use. */
struct cel_budget {
    struct arena *arena;
    size_t steps_left;
};

/* False if there were not that many left. Whatever is evaluated from then on is unknown. */
MUST_CHECK bool cel_spend(struct cel_budget *budget, size_t steps);

#define CEL_TOO_COSTLY cel_unknown(STR("it takes too many steps"))
#define CEL_NO_OVERLOAD cel_error(STR("no such overload"))

struct cel_call {
    const struct cel_function *function;
    struct cel_budget *budget;
    struct cel_value args[CEL_MAX_ARGUMENTS]; /* a method's receiver is the first */
    size_t count;
};

struct cel_function {
    const char *name; /* that of a method starts with a dot */
    struct cel_value (*call)(const struct cel_call *call);
    cel_types result, parameters[CEL_MAX_ARGUMENTS];
    bool is_uniform;  /* the type checker wants both arguments of one type */
    bool is_lazy;     /* only a failure of the first argument is sure to be the result */
    bool needs_ascii; /* CEL counts in code points, and we in bytes */
};

/* Each ends in a row with no name. */
extern const struct cel_function cel_operators[], cel_conversions[], cel_string_functions[],
    cel_quantity_functions[], cel_semver_functions[];

/* Passes on a failed argument, checks the types of the others, and then calls the function. */
struct cel_value cel_apply(const struct cel_call *call);

#endif
