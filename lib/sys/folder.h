/* The files beneath a folder. */
#ifndef SYS_FOLDER_H
#define SYS_FOLDER_H

#include "base/err.h"
#include "base/str.h"

/* It also ends a circle of links. */
#define FOLDER_MAX_DEPTH 16

bool folder_exists(const char *path);

/* Adds the paths of those with a wanted name, at any depth, sorted bytewise within each folder.
 * Names that start with a dot are passed over. An error names the folder that it is about. */
MUST_CHECK bool folder_list(struct arena *arena, struct str path,
                            bool (*is_wanted)(struct str name), str_list *paths, struct err *err);

#endif
