/* Reads a device plugin's command line as Go's flag package does: one dash or two, and a value
 * after '=' or, for a flag that takes one, in the next word. */
#ifndef MODEL_PLUGIN_FLAGS_H
#define MODEL_PLUGIN_FLAGS_H

#include "model/needs.h"

/* The schemes whose plugin a pod is. */
typedef VEC(const struct needs *) plugin_list;

/* Each as "--name=value", and only those that one of the schemes knows. */
str_list plugin_flags_of(struct arena *arena, const struct container *container,
                         plugin_list plugins);

#endif
