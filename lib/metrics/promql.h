/* Asks a Prometheus server for the exporters' metrics. It knows nothing of the kubeconfig, so no
 * credential of a cluster can reach that server. */
#ifndef METRICS_PROMQL_H
#define METRICS_PROMQL_H

#include "base/log.h"
#include "model/usage.h"
#include "sys/http.h"

struct promql_options {
    struct str url, token_file;
    int64_t peak_seconds; /* 0 for the latest samples */
    int64_t timeout_ms;   /* 0 for the default */
    const char *user_agent;
    struct log log;
};

struct promql;

/* Whether the URL and the token file will do. */
MUST_CHECK bool promql_check(const struct promql_options *options, struct err *err);

/* If one query fails, the usage gets a gap and no samples. The token file is read each time, since
 * a token may be replaced. */
struct promql *promql_start(struct http *http, const struct promql_options *options,
                            struct usage_record *usage);
bool promql_is_done(const struct promql *promql);
void promql_free(struct promql *promql);

#endif
