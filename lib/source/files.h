/* Snapshots from --from and --demo. */
#ifndef SOURCE_FILES_H
#define SOURCE_FILES_H

#include "model/needs.h"
#include "model/snapshot.h"
#include "source/options.h"

/* Reads the demo or the files, as the options say. */
MUST_CHECK bool read_files(struct arena *arena, const struct source_options *options,
                           const struct read_set *read_set, snapshot_set *snapshots,
                           struct err *err);

#endif
