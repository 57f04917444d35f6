/* The flags of a device plugin, out of a command line that may be a whole shell script. */
#ifndef TEXT_PLUGIN_FLAGS_H
#define TEXT_PLUGIN_FLAGS_H

#include "base/str.h"

/* Those that match a known pattern, each as "--name=value". A pattern that ends in '=' takes a
 * value. One that only a shell could work out becomes "$?". */
str_list plugin_flags_of(struct arena *arena, str_list command, str_list args,
                         const char *const *known);

#endif
