/* Decides what stays of a freshly decoded object. Whatever no scheme needs is dropped here, which
 * saves memory and keeps foreign annotations and command lines, secrets included, out of the rest
 * of the product.
 *
 * Each function may change the object and use the scratch arena. It returns a copy from kept.h,
 * or NULL if nothing is to be kept. */
#ifndef MODEL_KEEP_H
#define MODEL_KEEP_H

#include "model/needs.h"
#include "model/object.h"

struct meta *keep_node(const struct read_set *read_set, struct node *node);

/* Sets the pod's key even if it is dropped. */
struct meta *keep_pod(const struct read_set *read_set, struct pod *pod, struct arena *scratch);

/* The same for a template in another object, which stays a tree in the scratch arena. */
struct doc *keep_template(const struct read_set *read_set, const struct doc *template,
                          struct arena *scratch);

struct meta *keep_unstructured(const struct read_set *read_set, struct unstructured *object,
                               struct arena *scratch);

#endif
