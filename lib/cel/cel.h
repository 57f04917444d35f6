/* The part of the Common Expression Language that docs/placement.md lists, as Kubernetes 1.34
 * evaluates it. An expression has three kinds of outcome: a value; CEL_ERROR, where Kubernetes too
 * would fail while evaluating; and CEL_UNKNOWN, where we cannot tell what it would do. */
#ifndef CEL_CEL_H
#define CEL_CEL_H

#include "cel/value.h"

#define CEL_MAX_BYTES (10 * KIB) /* as the API server has it */
#define CEL_MAX_DEPTH 64
#define CEL_MAX_STEPS 20000 /* of one evaluation */

struct cel_program {
    const struct cel_expr *root;
    struct str doubt; /* the first part that is not understood, which Kubernetes might refuse */
};

/* Compiles an expression in one variable, and borrows its text. It never fails: what is malformed,
 * ill-typed, too large or outside the subset evaluates to unknown. */
struct cel_program cel_compile(struct arena *arena, struct str expression, const char *variable);

/* The result may point into the scratch arena, the program and the variable. */
struct cel_value cel_evaluate(struct arena *scratch, const struct cel_program *program,
                              struct cel_value variable);

/* A string literal with that text. It ends in a NUL. */
struct str cel_quote(struct arena *arena, struct str text);

#endif
