#include "kube/pacing.h"

#define FIRST_RETRY_MS INT64_C(100) /* doubling: five waits make 3.1 s */
#define LONGEST_PAUSE_MS 3600000.0  /* then the cap is asked again */
#define RETRY_WINDOW_MS 5000
#define LONGEST_RETRY_AFTER_MS 60000

#define RATION_WINDOW_MS 70000 /* limits are mostly by the second or the minute */
#define RATION_DOUBLINGS 5U

#define BACKOFF_FIRST_MS 800
#define BACKOFF_LONGEST_MS 30000
#define BACKOFF_RESET_MS 120000

int64_t rate_cap_take(struct rate_cap *cap, int64_t now_ms)
{
    if (cap->qps <= 0)
        return 0;
    double paid = (double)(now_ms - cap->updated_ms) * cap->qps / 1000;
    cap->debt = MAX(cap->debt - paid, 0);
    cap->updated_ms = now_ms;

    double excess = cap->debt + 1 - (double)cap->burst;
    if (excess > 0)
        return (int64_t)MIN(excess * 1000 / cap->qps, LONGEST_PAUSE_MS) + 1;
    cap->debt++;
    return 0;
}

static bool is_passing(const struct http_response *response, const struct err *failure)
{
    if (failure->kind == ERR_TRUNCATED)
        return true;
    if (failure->kind != ERR_SERVER)
        return false;
    return response->status / 100 == 5 ||
           (response->status == 429 && response->retry_after_ms >= 0);
}

static int64_t wait_for_ration(struct retries *retries, int64_t asked_ms, int64_t now_ms)
{
    if (retries->made_while_rationed == 0)
        retries->ration_ends_ms = now_ms + RATION_WINDOW_MS;
    unsigned doublings = MIN(retries->made_while_rationed, RATION_DOUBLINGS);
    int64_t wait_ms = MAX(FIRST_RETRY_MS << doublings, asked_ms);
    retries->made_while_rationed++;
    return now_ms + wait_ms <= retries->ration_ends_ms ? wait_ms : -1;
}

int64_t retries_take(struct retries *retries, const struct http_response *response,
                     const struct err *failure, int64_t now_ms)
{
    int64_t asked_ms = MAX(response->retry_after_ms, 0);
    if (retries->is_rationed && response->status == 429 && retries->most)
        return wait_for_ration(retries, asked_ms, now_ms);
    if (retries->made == retries->most || !is_passing(response, failure) ||
        asked_ms > LONGEST_RETRY_AFTER_MS)
        return -1;
    if (retries->made == 0)
        retries->give_up_ms = now_ms + RETRY_WINDOW_MS;

    /* Time that the server asks for is not charged to the window. */
    retries->give_up_ms += asked_ms;
    int64_t wait_ms = MAX(FIRST_RETRY_MS << retries->made, asked_ms);
    if (now_ms + wait_ms > retries->give_up_ms)
        return -1;
    retries->made++;
    return wait_ms;
}

int64_t backoff_take(struct backoff *backoff, int64_t now_ms)
{
    if (backoff->step_ms == 0 || now_ms - backoff->last_ms > BACKOFF_RESET_MS)
        backoff->step_ms = BACKOFF_FIRST_MS;
    else
        backoff->step_ms = MIN(2 * backoff->step_ms, BACKOFF_LONGEST_MS);
    backoff->last_ms = now_ms;

    /* Knuth's generator for MMIX. It only has to keep clients out of step. */
    backoff->seed = backoff->seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return backoff->step_ms + (int64_t)(backoff->seed >> 33) % backoff->step_ms;
}

void backoff_reset(struct backoff *backoff)
{
    backoff->step_ms = 0;
}
