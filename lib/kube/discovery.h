/* Asks a server which APIs it has. It tells every user, while it refuses one without the right to a
 * list whether that exists or not. */
#ifndef KUBE_DISCOVERY_H
#define KUBE_DISCOVERY_H

#include "base/str_set.h"
#include "codec/list_sink.h"
#include "kube/client.h"

struct discovery;

/* It takes one request. */
struct discovery *discovery_start(struct client *client);

bool discovery_is_over(const struct discovery *discovery);

/* True only if that is certain, so never after a failure. The discovery may be NULL. */
bool discovery_lacks(const struct discovery *discovery, const char *api_version,
                     const char *resource);

/* Cancels it, if it is still under way. */
void discovery_free(struct discovery *discovery);

/* Adds what a reply names: "group/version/resource", or "group/version" if that may have any. */
struct list_sink discovery_sink(struct str_set *served);

#endif
