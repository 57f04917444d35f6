/* When a request may go out: the rate cap, and the retry policy. Times are monotonic ms. */
#ifndef KUBE_PACING_H
#define KUBE_PACING_H

#include "base/err.h"
#include "sys/http.h"

/* Set qps and burst, and zero the rest. A qps of 0 is no cap. */
struct rate_cap {
    double qps;
    int64_t burst;
    double debt; /* requests not yet paid off at the rate */
    int64_t updated_ms;
};

/* Returns 0 and counts a request if one may go now, else how long to wait. */
int64_t rate_cap_take(struct rate_cap *cap, int64_t now_ms);

/* Set most, and zero the rest. */
struct retries {
    unsigned most, made;
    int64_t give_up_ms;

    /* Our own requests have used up a limit. A 429 is then waited out for as long as such limits
     * last, whether or not it says for how long. */
    bool is_rationed;
    unsigned made_while_rationed;
    int64_t ration_ends_ms;
};

/* Returns how long to wait before trying again, or -1 if that is not worth it. */
int64_t retries_take(struct retries *retries, const struct http_response *response,
                     const struct err *failure, int64_t now_ms);

/* For what is tried for ever. Set seed to any number, and zero the rest. */
struct backoff {
    uint64_t seed;
    int64_t step_ms, last_ms;
};

/* How long to wait after a failure, as client-go has it: 0.8 s doubling to 30 s, plus up to as much
 * again, and back to the start after two minutes without one. */
int64_t backoff_take(struct backoff *backoff, int64_t now_ms);
void backoff_reset(struct backoff *backoff);

#endif
