/* Snapshots from --from and --demo. */
#ifndef CMD_SOURCE_FILES_H
#define CMD_SOURCE_FILES_H

#include "cmd/options.h"

/* Reads the demo or the files, as the options say. */
MUST_CHECK bool read_files(struct arena *arena, const struct options *options,
                           const struct interest *interest, snapshot_group *snapshots,
                           struct err *err);

#endif
