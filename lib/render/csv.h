/* A table as RFC 4180 CSV, with every column and bare numbers: memory in MiB unless the look says
 * GiB, and ages in seconds. What is unknown is empty. */
#ifndef RENDER_CSV_H
#define RENDER_CSV_H

#include "base/buf.h"
#include "render/look.h"
#include "table/table.h"

void render_csv(struct buf *out, const struct table *table, const struct look *look);

#endif
