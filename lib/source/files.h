/* Saved objects, from --from, and saved metrics. The path "-" is stdin. */
#ifndef SOURCE_FILES_H
#define SOURCE_FILES_H

#include "source/options.h"

struct fleet;

MUST_CHECK bool files_open(struct fleet *fleet, struct err *err);

/* Whether reading objects from the path, which may be a folder, would read that file. */
bool files_include(struct arena *arena, struct str path, const char *file);

/* Those of --metrics replace the usage. A file with no GPU metric is an error. */
MUST_CHECK bool files_read_metrics(const struct source_options *options, struct usage_record *usage,
                                   struct err *err);

#endif
