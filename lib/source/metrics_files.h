/* Usage from exposition text that was saved. It replaces any that was there. */
#ifndef SOURCE_METRICS_FILES_H
#define SOURCE_METRICS_FILES_H

#include "model/usage.h"

/* "-" is stdin. A file with no GPU metric is an error. */
MUST_CHECK bool read_metrics_files(str_list paths, struct usage_record *usage, struct err *err);

MUST_CHECK bool read_demo_metrics(struct usage_record *usage, struct err *err);

#endif
