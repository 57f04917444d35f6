/* Snapshots from --from and --demo. */
#ifndef CLI_SOURCE_FILES_H
#define CLI_SOURCE_FILES_H

#include "cli/options.h"

/* Reads the demo or the files, as the options say. */
MUST_CHECK bool read_files(struct arena *arena, const struct options *options,
                           const struct read_set *read_set, snapshot_set *snapshots,
                           struct err *err);

#endif
