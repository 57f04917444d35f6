/* The lines of YAML that give a pod what a recipe's pod has. */
#ifndef ADVICE_RECIPE_TEXT_H
#define ADVICE_RECIPE_TEXT_H

#include "model/object.h"

/* An object that the pod needs comes first, as a document of its own; it may be empty. */
struct str recipe_text(struct arena *arena, struct str object, const struct pod *pod);

#endif
