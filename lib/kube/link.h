/* What the replies of one server show of the way to it. Times are monotonic ms.
 *
 * A connection that is quick to set up proves little: it may end at a gateway next door, such as
 * `kubectl proxy`, which takes its time over each answer. */
#ifndef KUBE_LINK_H
#define KUBE_LINK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CONNECTIONS_ON_FAST_LINK ((size_t)4)
#define CONNECTIONS_ON_SLOW_LINK ((size_t)32)

/* One that has come whole. */
struct link_reply {
    int64_t wait_ms; /* from the request to the first byte */
    int64_t body_ms; /* from there to the last */
    int64_t wire_bytes;
};

/* {0} is a link that has not been tried. */
struct link {
    bool is_connected, has_answered;
    int64_t connected_ms, setup_ms; /* of the first connection */
    int64_t wait_ms;                /* the shortest for an answer, so what any request costs */
    struct link_reply largest;
    bool has_been_wide;
};

void link_note_connection(struct link *link, int64_t setup_ms, int64_t now_ms);
void link_note_answer(struct link *link, int64_t wait_ms);
void link_note_reply(struct link *link, struct link_reply reply);

/* Whether requests spend their time in waiting, so that many should be under way at once. */
bool link_is_slow(const struct link *link, int64_t now_ms);

/* When that will be so unless an answer comes first, or CLOCK_NEVER. */
int64_t link_slow_at_ms(const struct link *link);

size_t link_connections(const struct link *link, int64_t now_ms);

/* Whether answers take longer than the distance explains. */
bool link_has_gateway(const struct link *link);

/* Whether gzip saves more time on the way than it costs the server. */
bool link_is_narrow(const struct link *link);

/* The pace of the largest reply, or a guess while there is none to go by. Never 0. */
double link_bytes_per_ms(const struct link *link);

#endif
