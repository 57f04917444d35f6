/* Label selectors, as kubectl's -l takes them: "a=b,c!=d,e in (f,g),h,!i,j>1". {0} selects all. */
#ifndef MODEL_SELECTOR_H
#define MODEL_SELECTOR_H

#include "base/err.h"
#include "base/str.h"

enum selector_operator {
    SELECT_IN,
    SELECT_NOT_IN,
    SELECT_EXISTS,
    SELECT_MISSING,
    SELECT_GREATER,
    SELECT_LESS,
};

struct requirement {
    struct str key;
    enum selector_operator test;
    str_list values;
};

typedef VEC(struct requirement) selector;

/* Adds the text's requirements, as views into it, to those that the selector has. */
MUST_CHECK bool selector_parse(struct arena *arena, struct str text, selector *out,
                               struct err *err);

bool requirement_holds(const struct requirement *requirement, pair_list labels);
bool selector_matches(selector requirements, pair_list labels);

#endif
