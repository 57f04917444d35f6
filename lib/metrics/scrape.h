/* Asks each exporter pod of a cluster for its metrics, through the API server's pod proxy. */
#ifndef METRICS_SCRAPE_H
#define METRICS_SCRAPE_H

#include "kube/client.h"
#include "model/snapshot.h"

struct scrape;

/* With node_names, only the exporters there. The snapshot is free to change afterwards. An exporter
 * that fails adds a gap to the usage, and none of its samples. */
struct scrape *scrape_start(struct client *client, const struct snapshot *snapshot,
                            str_list node_names, struct usage_record *usage);
bool scrape_is_done(const struct scrape *scrape);

/* Before the client is freed. */
void scrape_free(struct scrape *scrape);

#endif
