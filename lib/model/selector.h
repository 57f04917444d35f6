/* Label selectors, as objects have them and as kubectl's -l takes them. */
#ifndef MODEL_SELECTOR_H
#define MODEL_SELECTOR_H

#include "base/err.h"
#include "model/object.h"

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

/* "a=b,c!=d,e in (f,g),h,!i,j>1". {0} selects all. */
typedef VEC(struct requirement) selector;

/* Adds the text's requirements, as views into it, to those that the selector has. */
MUST_CHECK bool selector_parse(struct arena *arena, struct str text, selector *out,
                               struct err *err);

bool requirement_holds(const struct requirement *requirement, pair_list labels);
bool selector_matches(selector requirements, pair_list labels);

bool label_selector_matches(const struct label_selector *wanted, pair_list labels);
bool label_selector_is_empty(const struct label_selector *wanted);
bool node_selector_matches(const struct node_selector *wanted, const struct node *node);

/* As -l would take it: "app=web,tier in (a,b)". */
struct str label_selector_text(struct arena *arena, const struct label_selector *wanted);

#endif
