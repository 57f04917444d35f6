#include "tui/recount.h"

#include "sys/clock.h"

/* After a count there is a rest of so many times its length. */
#define REST_FACTOR 200
#define MOST_REST_MS 30000

static void count(void *context)
{
    struct recount *recount = context;
    struct arena scratch = {0};
    const struct answer *report = recount->report;
    struct answer answer = ask_report(&scratch, report->clusters, report->options);
    recount->result = ask_troubles(&answer);
    answer_free(&answer);
    arena_free(&scratch);
}

void recount_outdate(struct recount *recount, struct world *world)
{
    recount->report = world->report;
    recount->is_outdated = !world_is_small(world);
    if (recount->is_outdated)
        return;
    count(recount);
    world->troubles = recount->result;
}

bool recount_attend(struct recount *recount, struct world *world, int64_t now_ms)
{
    if (now_ms >= recount_due_ms(recount) && !world->is_changing) {
        recount->is_outdated = false;
        recount->began_ms = now_ms;
        if (worker_start(&recount->worker, count, recount))
            return false;
        count(recount);
    } else if (!worker_collect(&recount->worker)) {
        return false;
    }
    recount->rests_until_ms =
        now_ms + MIN((now_ms - recount->began_ms) * REST_FACTOR, MOST_REST_MS);
    world->troubles = recount->result;
    return true;
}

int64_t recount_due_ms(const struct recount *recount)
{
    return recount->is_outdated ? recount->rests_until_ms : CLOCK_NEVER;
}
