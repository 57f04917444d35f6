/* The lines of YAML that give a pod what a recipe's pod has. */
#ifndef ADVICE_RECIPE_TEXT_H
#define ADVICE_RECIPE_TEXT_H

#include "base/doc.h"
#include "model/object.h"

/* An object that the pod needs comes first, as a document of its own; it may be NULL. */
struct str recipe_text(struct arena *arena, const struct doc *object, const struct pod *pod);

#endif
