/* A compiled expression is a tree of these. */
#ifndef CEL_EXPR_H
#define CEL_EXPR_H

#include "cel/function.h"

enum cel_form {
    CEL_LITERAL,
    CEL_VARIABLE,
    CEL_CALL,
    CEL_LIST_OF,
    CEL_AND, /* of any number of operands */
    CEL_OR,
    /* These set a variable from their first operand, and evaluate the second with it. */
    CEL_BIND,
    CEL_ALL,
    CEL_EXISTS,
    CEL_EXISTS_ONE,
    CEL_FILTER,
    CEL_TRANSFORM, /* the macro map() */
};

typedef VEC(const struct cel_expr *) cel_operands;

struct cel_expr {
    enum cel_form form;
    cel_types types; /* what it may yield, failures apart */
    int height;      /* of the tree under it: at most CEL_MAX_DEPTH */
    cel_operands operands;
    union {
        struct cel_value value;
        const struct cel_function *function;
        size_t slot; /* of the variable that it reads or sets: how many others are in scope there */
    };
};

#endif
