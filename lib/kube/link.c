#include "kube/link.h"

#include "base/macros.h"
#include "sys/clock.h"

#define SLOW_MS 30
#define MOST_ROUND_TRIPS_TO_CONNECT 4 /* TCP, a proxy and TLS 1.2 */

/* A smaller reply comes in one burst, at any bandwidth. */
#define LEAST_TELLING_BYTES ((int64_t)(64 * KIB))

/* A smaller one seems slow after one hiccup. */
#define LEAST_PROVING_BYTES ((int64_t)(256 * KIB))

#define NARROW_BYTES_PER_MS 30e3 /* half of what the server can compress */
#define BUSY_SERVER_BYTES_PER_MS 15000
#define GUESS_IF_FAR_BYTES_PER_MS 12.5e3
#define GUESS_IF_NEAR_BYTES_PER_MS 125e3

void link_note_connection(struct link *link, int64_t setup_ms, int64_t now_ms)
{
    if (!link->is_connected)
        *link = (struct link){.is_connected = true, .connected_ms = now_ms, .setup_ms = setup_ms};
}

void link_note_answer(struct link *link, int64_t wait_ms)
{
    link->wait_ms = link->has_answered ? MIN(link->wait_ms, wait_ms) : wait_ms;
    link->has_answered = true;
}

static double pace_of(int64_t bytes, int64_t ms)
{
    return (double)bytes / (double)MAX(ms, 1);
}

void link_note_reply(struct link *link, struct link_reply reply)
{
    if (reply.wire_bytes < LEAST_TELLING_BYTES)
        return;
    link->has_been_wide |= pace_of(reply.wire_bytes, reply.body_ms) >= NARROW_BYTES_PER_MS;
    if (reply.wire_bytes > link->largest.wire_bytes)
        link->largest = reply;
}

/* A busy machine takes long to connect too, but no answer crosses a distance at once. */
static bool is_far(const struct link *link)
{
    return link->setup_ms >= SLOW_MS &&
           (!link->has_answered || link->wait_ms >= SLOW_MS / MOST_ROUND_TRIPS_TO_CONNECT);
}

static bool has_proved_slow(const struct link *link)
{
    return is_far(link) || link->wait_ms >= SLOW_MS;
}

int64_t link_slow_at_ms(const struct link *link)
{
    return link->is_connected && !link->has_answered ? link->connected_ms + SLOW_MS : CLOCK_NEVER;
}

bool link_is_slow(const struct link *link, int64_t now_ms)
{
    return has_proved_slow(link) || now_ms >= link_slow_at_ms(link);
}

size_t link_connections(const struct link *link, int64_t now_ms)
{
    return link_is_slow(link, now_ms) ? CONNECTIONS_ON_SLOW_LINK : CONNECTIONS_ON_FAST_LINK;
}

/* Setting up takes at least one round trip, and so does an answer. */
bool link_has_gateway(const struct link *link)
{
    return link->wait_ms >= link->setup_ms + SLOW_MS;
}

/* A busy server sends slowly too, and gzip would slow it further. But some of its replies come at
 * once, which none does over a narrow link. */
bool link_is_narrow(const struct link *link)
{
    bool may_be_busy = !has_proved_slow(link) &&
                       (link->has_been_wide || link->largest.wire_bytes < LEAST_PROVING_BYTES);
    return is_far(link) || (!may_be_busy && link_bytes_per_ms(link) < NARROW_BYTES_PER_MS);
}

/* A server may encode a whole list before it sends any. On a slow link, that time is lost among the
 * link's own changes of pace. A wait that even a busy server would not need was spent in a queue.
 */
double link_bytes_per_ms(const struct link *link)
{
    const struct link_reply *reply = &link->largest;
    if (reply->wire_bytes == 0)
        return is_far(link) ? GUESS_IF_FAR_BYTES_PER_MS : GUESS_IF_NEAR_BYTES_PER_MS;
    int64_t encoding_ms = has_proved_slow(link) ? 0 : reply->wait_ms - link->wait_ms;
    encoding_ms = MIN(encoding_ms, reply->wire_bytes / BUSY_SERVER_BYTES_PER_MS);
    return pace_of(reply->wire_bytes, encoding_ms + reply->body_ms);
}
