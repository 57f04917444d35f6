/* Builds the tree for the parser. It finds functions, checks types as far as they are plain to see,
 * and evaluates what is constant. A part that it does not understand becomes an unknown literal. */
#ifndef CEL_CHECKER_H
#define CEL_CHECKER_H

#include "cel/expr.h"

struct cel_checker {
    struct cel_budget budget; /* for all constants together; the tree lives in its arena */
    struct str doubt;         /* the reason for the first unknown literal */
};

const struct cel_expr *cel_check_literal(struct cel_checker *checker, struct cel_value value);

/* The name is as in struct cel_function. */
const struct cel_expr *cel_check_call(struct cel_checker *checker, struct str name,
                                      cel_operands arguments);

/* Any other form. */
const struct cel_expr *cel_check(struct cel_checker *checker, enum cel_form form,
                                 cel_operands operands, size_t slot);

#endif
