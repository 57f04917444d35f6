/* The server's figures are those of the cluster in docs/performance.md. */
#include "kube/forecast.h"

#include "base/macros.h"
#include "sys/clock.h"

#define SERVER_BYTES_PER_MS 150e3
#define SERVER_GZIP_BYTES_PER_MS 70e3
#define GZIP_RATIO 8
#define LEAST_COMPRESSED_BYTES (128.0 * KIB) /* the server sends a smaller reply as it is */

/* Until a reply tells. Kubernetes' own limits are 150,000 pods on 5,000 nodes. */
#define USUAL_PODS_PER_NODE 30.0
#define USUAL_POD_BYTES 5e3

/* A gateway may ration requests, and then those that were spent are missed for the one list. */
#define GATEWAY_WEIGHT 2

#define LEAST_GAIN_MS 50

/* A lap outlasts a pause of the server's, and wastes only a part of what one list would take. */
#define LEAST_LAP_MS 250.0
#define LAPS_IN_ONE_LIST 4
#define ANSWERS_IN_A_LAP 2

void traffic_add(struct traffic *sum, struct traffic more)
{
    sum->lists += more.lists;
    sum->compressed_lists += more.compressed_lists;
    sum->items += more.items;
    sum->bytes += more.bytes;
}

static double mean_or(size_t sum, size_t count, double guess)
{
    return count ? (double)sum / (double)count : guess;
}

static double bytes_of_a_pod(const struct forecast *forecast)
{
    struct traffic all = forecast->first_pods;
    traffic_add(&all, forecast->by_node);
    return mean_or(all.bytes, all.items, USUAL_POD_BYTES);
}

static double pods_of_a_node(const struct forecast *forecast)
{
    double mean = forecast->pod_count
                      ? mean_or(forecast->pod_count, forecast->node_count, USUAL_PODS_PER_NODE)
                      : USUAL_PODS_PER_NODE;
    return mean_or(forecast->by_node.items, forecast->by_node.lists, mean);
}

/* That share of the bytes comes compressed. */
static double transfer_ms(const struct forecast *forecast, double bytes, double share)
{
    double on_link = link_bytes_per_ms(forecast->link);
    return bytes * share / MIN(on_link * GZIP_RATIO, SERVER_GZIP_BYTES_PER_MS) +
           bytes * (1 - share) / MIN(on_link, SERVER_BYTES_PER_MS);
}

static double one_list_ms(const struct forecast *forecast)
{
    double pods = forecast->pod_count ? (double)forecast->pod_count
                                      : (double)forecast->node_count * pods_of_a_node(forecast);
    return (double)forecast->link->wait_ms +
           transfer_ms(forecast, pods * bytes_of_a_pod(forecast), forecast->is_compressed);
}

static double by_node_ms(const struct forecast *forecast, size_t lists, size_t connections)
{
    const struct traffic *seen = &forecast->by_node;
    double bytes_each = pods_of_a_node(forecast) * bytes_of_a_pod(forecast);
    double share = !forecast->is_compressed ? 0
                   : seen->lists            ? mean_or(seen->compressed_lists, seen->lists, 0)
                                            : bytes_each >= LEAST_COMPRESSED_BYTES;
    size_t rounds = (lists + connections - 1) / connections;
    double ms = (double)rounds * (double)forecast->link->wait_ms +
                transfer_ms(forecast, (double)lists * bytes_each, share);
    if (seen->lists < FEW_LISTS) /* most connections have yet to be made */
        ms += (double)forecast->link->setup_ms;
    if (forecast->qps > 0)
        ms = MAX(ms, (double)lists * 1000 / forecast->qps);
    return ms;
}

/* The real pace shows what no single reply does: a gateway that takes a few requests at a time, or
 * one that has slowed down. Lists under way count as done. Returns when the lap ends. */
static int64_t time_lap(struct forecast *forecast, double one_list, size_t connections,
                        int64_t now_ms)
{
    struct lap *lap = &forecast->lap;
    double least_ms = MAX(LEAST_LAP_MS, (double)forecast->link->wait_ms * ANSWERS_IN_A_LAP);
    int64_t lap_ms = (int64_t)MIN(MAX(least_ms, one_list / LAPS_IN_ONE_LIST), INT32_MAX);
    size_t lists = forecast->by_node.lists;
    if (lap->start_ms == 0)
        *lap = (struct lap){now_ms, lists, 0};
    if (now_ms - lap->start_ms >= lap_ms)
        *lap = (struct lap){now_ms, lists,
                            (double)(now_ms - lap->start_ms) /
                                (double)(lists - lap->lists_before + connections)};
    return lap->start_ms + lap_ms;
}

struct estimate forecast_estimate(struct forecast *forecast, size_t lists_left, int64_t now_ms)
{
    if (lists_left <= FEW_LISTS || (forecast->node_count == 0 && forecast->pod_count == 0))
        return (struct estimate){.again_ms = CLOCK_NEVER};

    size_t connections = link_connections(forecast->link, now_ms);
    struct estimate estimate = {.one_list_ms = one_list_ms(forecast)};
    estimate.again_ms = time_lap(forecast, estimate.one_list_ms, connections, now_ms);
    double expected_ms = by_node_ms(forecast, lists_left, connections);
    estimate.by_node_ms = MAX(expected_ms, (double)lists_left * forecast->lap.ms_per_list);

    bool may_be_rationed = link_has_gateway(forecast->link) && lists_left > connections;
    estimate.prefers_one_list = estimate.by_node_ms * (may_be_rationed ? GATEWAY_WEIGHT : 1) >
                                estimate.one_list_ms + LEAST_GAIN_MS;
    return estimate;
}
