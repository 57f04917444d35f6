#include "cli/live.h"

#include "sys/clock.h"
#include "tui/frame.h"
#include "tui/keys.h"
#include "tui/recount.h"
#include "tui/screen.h"
#include "tui/update.h"

#include <time.h>

/* For each new ledger, changes gather for so many times what it cost, within these bounds. Some of
 * the quiet time before it counts toward that, so an occasional change never has to wait. */
#define REST_FACTOR 16
#define REST_CREDIT_MS 2000
#define LEAST_REST_MS 50
#define MOST_REST_MS 2000

/* Some findings depend on the time alone. */
#define LEDGER_LIFE_MS 30000

/* How often to see whether the answer for a page has come. */
#define WORK_CHECK_MS 20

#define MS_PER_SECOND 1000

struct live {
    struct run *run;

    struct updater updater;
    struct changes changes;
    struct world world;
    struct recount recount;
    struct browser browser;
    struct canvas canvas;

    int64_t accounted_at_ms, paid_until_ms, rests_until_ms, ticks_at_ms;
    clock_t paid_clock; /* processor time up to which rest has been taken */
    bool needs_frame;
};

static bool take_report(struct live *live)
{
    if (!update_collect(&live->updater, &live->world, &live->changes))
        return false;
    recount_outdate(&live->recount, &live->world);
    live->accounted_at_ms = clock_monotonic_ms();
    return true;
}

static void draw(struct live *live)
{
    int64_t now_ms = clock_monotonic_ms();
    struct source_status status = source_status(live->run->source);
    struct world *world = &live->world;
    world->stale_reason = status.stale_reason;
    world->stale_seconds = status.stale_since_ms
                               ? amount_of((now_ms - status.stale_since_ms) / MS_PER_SECOND)
                               : AMOUNT_UNKNOWN;
    if (!world->is_static) {
        bool is_current = !status.stale_since_ms && !live->browser.is_paused;
        changes_sample(&live->changes, is_current ? model_permille(&world->supply) : AMOUNT_UNKNOWN,
                       now_ms);
        world->seconds_on = (now_ms - live->accounted_at_ms) / MS_PER_SECOND;
        live->ticks_at_ms = now_ms + MS_PER_SECOND;
    }
    screen_prepare(&live->canvas);
    frame_draw(&live->canvas, &live->browser);
    screen_show(&live->canvas);
    live->needs_frame = false;
}

/* Processor time decides how long changes gather, so that a busy machine does not make the view
 * slower still. */
static void take_rest(struct live *live, int64_t from_ms)
{
    clock_t cost = clock() - live->paid_clock;
    int64_t rest_ms = (int64_t)cost * REST_FACTOR * MS_PER_SECOND / CLOCKS_PER_SEC;
    live->paid_clock += cost;
    live->paid_until_ms =
        MAX(live->paid_until_ms, from_ms - REST_CREDIT_MS) + MIN(rest_ms, MOST_REST_MS);
    live->rests_until_ms = MAX(live->paid_until_ms, from_ms + LEAST_REST_MS);
}

static void begin_update(struct live *live)
{
    live->paid_clock = clock();
    source_apply(live->run->source);
    update_begin(&live->updater, &live->world);
}

static void attend_update(struct live *live)
{
    if (!take_report(live))
        return;
    browser_refresh(&live->browser);
    draw(live);
    take_rest(live, live->accounted_at_ms);
}

static bool is_working(const struct live *live)
{
    return live->world.is_changing || browser_is_working(&live->browser) ||
           live->recount.worker.is_busy;
}

static int64_t update_due_ms(const struct live *live)
{
    if (live->browser.is_paused || live->world.is_static || is_working(live))
        return CLOCK_NEVER;
    return source_status(live->run->source).has_changes ? live->rests_until_ms
                                                        : live->accounted_at_ms + LEDGER_LIFE_MS;
}

static void read_keys(struct live *live)
{
    for (int key; !live->browser.wants_out && (key = screen_next_key()) != PRESS_NONE;) {
        if (action_of_key(key) == ACTION_REDRAW)
            screen_forget();
        browser_press(&live->browser, key);
        live->needs_frame = true;
    }
}

static void serve(struct live *live)
{
    while (screen_attend(&live->needs_frame)) {
        read_keys(live);
        if (live->browser.wants_out)
            return;
        int64_t now_ms = clock_monotonic_ms();
        if (browser_attend(&live->browser)) {
            take_rest(live, now_ms);
            live->needs_frame = true;
        }
        /* A count takes its own rest, so that no change has to wait for that. */
        live->needs_frame |= recount_attend(&live->recount, &live->world, now_ms);
        if (now_ms >= update_due_ms(live))
            begin_update(live);
        attend_update(live);
        if (live->needs_frame || now_ms >= live->ticks_at_ms)
            draw(live);
        int64_t due_ms = is_working(live)
                             ? now_ms + WORK_CHECK_MS
                             : MIN(update_due_ms(live), recount_due_ms(&live->recount));
        source_wait(live->run->source, screen_fds(), SCREEN_FD_COUNT,
                    MIN(due_ms, live->ticks_at_ms));
    }
}

enum exit_status live_run(struct run *run)
{
    struct live live = {run, .ticks_at_ms = CLOCK_NEVER};
    live.updater = (struct updater){run->snapshots, &run->options.schemes, &run->asked,
                                    .unit = run->options.unit};
    live.world = (struct world){
        .changes = &live.changes,
        .unit = run->options.unit,
        .is_static = source_status(run->source).is_static,
    };
    world_set_labels(&live.world, run->arena, run->label_columns);
    update_begin(&live.updater, &live.world);
    take_report(&live);
    struct err err = live.world.report->failure;
    if (err.kind || !screen_open(run->look.has_color, &err)) {
        updater_free(&live.updater);
        return fail_with(&err);
    }
    source_set_login_hooks(run->source, (struct login_hooks){screen_leave, screen_enter});
    browser_open(&live.browser, &live.world, run->tab, run->order);
    serve(&live);

    screen_close();
    worker_stop(&live.recount.worker);
    browser_free(&live.browser);
    updater_free(&live.updater);
    changes_free(&live.changes);
    canvas_free(&live.canvas);
    return EXIT_ANSWERED;
}
