/* Finds what --prometheus-service leaves open: the port of a Service, or the Service itself. */
#ifndef METRICS_PROMETHEUS_SEARCH_H
#define METRICS_PROMETHEUS_SEARCH_H

#include "base/doc.h"
#include "metrics/prometheus_call.h"

struct prometheus_search;

struct search_outcome {
    struct service_port service;
    struct err failure; /* of no kind after a success */
};

struct prometheus_search *prometheus_search_start(const struct prometheus_options *options);

/* Call it in each step of the loop. NULL until it is over; the outcome lasts as long as it does. */
const struct search_outcome *prometheus_search_step(struct prometheus_search *search);

/* Takes NULL. */
void prometheus_search_free(struct prometheus_search *search);

/* "NAMESPACE/NAME:PORT", as the flag takes it. */
struct str service_port_format(struct arena *arena, const struct service_port *service);

/* The port of a Service on which Prometheus would be. False if that cannot be told. */
bool service_port_read(struct arena *arena, const struct doc *object, struct service_port *service);

#endif
